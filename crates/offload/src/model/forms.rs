//! Integers and addresses as polynomials in counters and parameters.
//!
//! A value always equals its form modulo its width. Where more is needed, as in a comparison or an extension, and no
//! `nsw` promises it, the form records the range that it has to be in. That is assumed only where the form is used.

use super::walk::Modeller;
use crate::sets::{Affine, Meaning, Polynomial};
use warpglass_ir::*;

/// How long a chain of operations is followed.
const DEPTH: u32 = 48;
const MOST_CHOICES: usize = 4;
const MOST_NEEDS: usize = 32;

#[derive(Clone, Debug, Default)]
pub struct Form {
    /// What an address is relative to, in bytes.
    pub base: Option<Value>,
    /// The value is the least or the greatest of these.
    pub choices: Vec<Polynomial>,
    pub is_greatest: bool,
    /// Whether it is the value itself, read as signed.
    pub is_exact: bool,
    pub needs: Vec<(Polynomial, [Option<i64>; 2])>,
}

impl Form {
    pub fn exactly(value: impl Into<Polynomial>) -> Form {
        Form { choices: vec![value.into()], is_exact: true, ..Form::default() }
    }

    pub fn single(&self) -> Option<&Polynomial> {
        if let [only] = &self.choices[..] { Some(only) } else { None }
    }

    fn constant(&self) -> Option<i64> {
        self.single()?.as_constant()
    }

    /// Whether it is below or above anything only if all its choices are.
    pub fn is_extreme(&self, greatest: bool) -> bool {
        self.choices.len() == 1 || self.is_greatest == greatest
    }

    pub fn within(mut self, range: [Option<i64>; 2]) -> Form {
        self.needs.extend(self.choices.iter().map(|choice| (choice.clone(), range)));
        self
    }

    /// The parameters' limit keeps 64 bits from wrapping.
    pub fn signed(self, bits: u32) -> Form {
        let range = [Some(-1 << (bits - 1)), Some(!(-1 << (bits - 1)))];
        Form { is_exact: true, ..if self.is_exact || bits == 64 { self } else { self.within(range) } }
    }

    pub fn natural(self, bits: u32) -> Form {
        self.signed(bits).within([Some(0), None])
    }

    fn unsigned(self, bits: u32) -> Form {
        let largest = (!self.is_exact && bits < 62).then(|| (1 << bits) - 1);
        Form { is_exact: true, ..self.within([Some(0), largest]) }
    }

    /// With both forms' needs.
    fn joined(&self, other: &Form, choices: Vec<Polynomial>, is_greatest: bool) -> Option<Form> {
        let mut needs = self.needs.clone();
        needs.extend(other.needs.iter().filter(|need| !self.needs.contains(need)).cloned());
        let is_small = choices.len() <= MOST_CHOICES && needs.len() <= MOST_NEEDS;
        is_small.then_some(Form {
            base: self.base,
            choices,
            is_greatest,
            is_exact: self.is_exact && other.is_exact,
            needs,
        })
    }

    pub fn plus(&self, other: &Form, scale: i64) -> Option<Form> {
        let is_greatest = if self.choices.len() > 1 { self.is_greatest } else { other.is_greatest == (scale > 0) };
        let sums = self.choices.iter().flat_map(|left| other.choices.iter().map(move |right| left.plus(right, scale)));
        other.is_extreme(is_greatest == (scale > 0)).then_some(())?;
        self.joined(other, sums.collect::<Option<_>>()?, is_greatest)
    }

    pub fn times(&self, other: &Form) -> Option<Form> {
        match (self.constant(), other.constant()) {
            (Some(scale), _) => self.joined(self, vec![0.into()], false)?.plus(other, scale),
            (_, Some(_)) => other.times(self),
            _ => self.joined(other, vec![self.single()?.times(other.single()?)?], false),
        }
    }
}

/// The error is the instruction that stands in the way.
type Reading = std::result::Result<Form, Option<Inst>>;

impl Modeller<'_, '_> {
    pub(super) fn form(&mut self, value: Value) -> Reading {
        self.form_within(value, DEPTH)
    }

    fn form_within(&mut self, value: Value, depth: u32) -> Reading {
        if let Some(known) = self.forms.get(&value) {
            return known.clone();
        }
        let computed = match (value.as_inst(), self.module.const_kind(value)) {
            _ if depth == 0 => Err(value.as_inst()),
            (Some(inst), _) => self.compute(&self.body[inst], depth - 1).map_err(|cause| cause.or(Some(inst))),
            (_, Some(ConstKind::Expr(expression))) if matches!(expression.op, Op::Gep { .. }) => {
                let operands: Vec<Value> = expression.operands.iter().map(|&it| it.into()).collect();
                self.compute(&InstData::new(expression.op, self.type_of(value), &operands, Span::NONE), depth - 1)
            }
            _ => Err(None),
        };
        let form = computed.or_else(|cause| self.opaque(value).ok_or(cause));
        self.forms.insert(value, form.clone());
        form
    }

    /// An invariant, without a look inside.
    pub(super) fn opaque(&mut self, value: Value) -> Option<Form> {
        let ty = self.type_of(value);
        if !self.is_invariant(value) || self.module.is_undefined(value) {
            return None;
        } else if ty == Type::PTR {
            return Some(Form { base: Some(value), ..Form::exactly(0) });
        }
        self.module.types.int_bits(ty).filter(|&bits| bits <= 64)?;
        let name = self.scop.name_of(self.module, value).unwrap_or_else(|| format!("p{}", self.forms.len()));
        let parameter = || self.scop.space.var(Meaning::Parameter(value), |_| name).into();
        Some(Form::exactly(self.module.as_signed(value).map_or_else(parameter, Affine::from)))
    }

    fn compute(&mut self, data: &InstData, depth: u32) -> Reading {
        use BinaryOp::*;
        let module = self.module;
        let operands = if data.op.call().is_some() { module.arguments(data) } else { &data.operands };
        let bits = operands.first().and_then(|&first| module.types.scalar_bits(self.type_of(first))).unwrap_or(0);
        let is_plain = data.ty == Type::PTR || module.types.int_bits(data.ty).is_some_and(|bits| bits <= 64);
        if !is_plain || !(2..=64).contains(&bits) {
            return Err(None);
        }
        let is_invariant = operands.iter().all(|&operand| self.is_invariant(operand));
        let shift = self.body.definition(operands[0]).filter(|it| it.op == Op::Binary(Shl) && bits == 64);
        let shifted_up = shift.filter(|it| module.as_signed(it.operands[1]) == Some(32)).map(|it| it.operands[0]);
        let mut operand = |index: usize| self.form_within(operands[index], depth);
        let constant = operands.get(1).and_then(|&right| module.as_signed(right));
        let power =
            constant.filter(|amount| (0..i64::from(bits.min(62))).contains(amount)).map(|amount| 1i64 << amount);
        let promised = |form: Form| Form {
            is_exact: form.is_exact && data.flags.intersects(Flags::NSW | Flags::DISJOINT),
            ..form
        };
        let form = match (data.op, constant) {
            (Op::Binary(Add), _) => operand(0)?.plus(&operand(1)?, 1).map(promised),
            (Op::Binary(Or), _) if data.flags.contains(Flags::DISJOINT) => operand(0)?.plus(&operand(1)?, 1),
            (Op::Binary(Sub), _) => operand(0)?.plus(&operand(1)?, -1).map(promised),
            (Op::Binary(Xor), Some(-1)) => Form::exactly(-1).plus(&operand(0)?, -1),
            (Op::Binary(Mul), _) => operand(0)?.times(&operand(1)?).map(promised),
            (Op::Binary(Shl), _) => operand(0)?.times(&Form::exactly(power.ok_or(None)?)).map(promised),
            (Op::Binary(op @ (SDiv | UDiv | SRem | URem)), Some(divisor @ 1..)) => {
                let dividend = operand(0)?.natural(bits);
                self.divide(dividend, divisor, matches!(op, SRem | URem))
            }
            // LLVM writes `sext(trunc(x)) << k` as `(x << 32) >> (32 - k)`, and may have left constants unsigned.
            (Op::Binary(AShr), Some(amount @ 0..=32)) if let Some(inner) = shifted_up => {
                let inner = self.form_within(inner, depth)?;
                let constant = inner.single().ok_or(None)?.terms().find(|term| term.0.is_empty()).map_or(0, |it| it.1);
                let narrow = inner.plus(&Form::exactly(constant - i64::from(constant as i32)), -1).ok_or(None)?;
                Form { is_exact: false, ..narrow }.signed(32).times(&Form::exactly(1 << (32 - amount)))
            }
            (Op::Binary(op @ (AShr | LShr)), _) => {
                let dividend = if op == AShr { operand(0)?.signed(bits) } else { operand(0)?.natural(bits) };
                self.divide(dividend, power.ok_or(None)?, false)
            }
            (Op::Binary(And), Some(0xffff_ffff)) => Some(Form { is_exact: false, ..operand(0)? }.unsigned(32)),
            (Op::Binary(And), Some(mask @ 1..0x1000_0000)) if mask & (mask + 1) == 0 => {
                let dividend = operand(0)?;
                self.divide(dividend, mask + 1, true)
            }
            (Op::Cast(CastOp::SExt), _) => Some(operand(0)?.signed(bits)),
            // Half of all bytes are negative, so the extended one makes the better parameter.
            (Op::Cast(CastOp::ZExt), _) if bits >= 32 || !is_invariant => Some(operand(0)?.unsigned(bits)),
            (Op::Cast(CastOp::Trunc), _) => Some(promised(operand(0)?)),
            (Op::Gep { source }, _) => {
                let terms = module.gep_terms(source, &operands[1..]);
                let mut sum = operand(0)?.plus(&Form::exactly(terms.constant), 1);
                for (index, scale) in terms.scaled {
                    let bits = module.types.int_bits(self.type_of(index)).filter(|&bits| bits <= 64).ok_or(None)?;
                    let index = self.form_within(index, depth)?.signed(bits);
                    sum = sum.and_then(|sum| sum.plus(&index, scale.try_into().ok()?));
                }
                self.note_rows(source);
                sum
            }
            _ => {
                let (is_signed, is_greatest) = match module.intrinsic(data).filter(|_| !is_invariant) {
                    Some(Intrinsic::SMin) => (true, false),
                    Some(Intrinsic::SMax) => (true, true),
                    Some(Intrinsic::UMin) => (false, false),
                    Some(Intrinsic::UMax) => (false, true),
                    _ => return Err(None),
                };
                let [left, right] =
                    [operand(0)?, operand(1)?].map(|it| if is_signed { it.signed(bits) } else { it.natural(bits) });
                let both = left.joined(&right, [&left.choices[..], &right.choices].concat(), is_greatest);
                both.filter(|_| left.is_extreme(is_greatest) && right.is_extreme(is_greatest))
            }
        };
        form.ok_or(None)
    }

    fn divide(&mut self, form: Form, divisor: i64, wants_remainder: bool) -> Option<Form> {
        let space = &mut self.scop.space;
        let dividend =
            space.affine(form.single()?).filter(|it| space.nesting(it) < 3 && Affine::from(divisor).is_modest())?;
        let name = |space: &crate::sets::Space| match space.describe(&dividend) {
            sum if sum.contains([' ', '-']) => format!("({sum}) / {divisor}"),
            single => format!("{single} / {divisor}"),
        };
        let quotient = match dividend.terms().iter().all(|term| term.1 % divisor == 0) {
            true => Affine::new(
                dividend.terms().iter().map(|it| (it.0, it.1 / divisor)),
                dividend.constant.div_euclid(divisor),
            ),
            false => space.var(Meaning::Quotient(dividend.clone(), divisor), name).into(),
        };
        Some(Form {
            needs: form.needs,
            ..Form::exactly(if wants_remainder { dividend - quotient * divisor } else { quotient })
        })
    }

    fn note_rows(&mut self, mut ty: Type) {
        while let TypeData::Array { element, .. } = self.module.types[ty] {
            self.row_bytes.insert(self.module.types.size_of(ty) as i64);
            ty = element;
        }
    }

    pub(super) fn affine_choices(&mut self, form: &Form) -> Option<Vec<Affine>> {
        form.choices.iter().map(|choice| self.scop.space.affine(choice)).collect()
    }
}
