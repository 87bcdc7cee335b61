//! Integers of 65 to 128 bits as pairs of `i64`. The bits beyond the type's width are anything.

use crate::formula::{Code, Term, write};
use crate::{mul_high_by_halves, rewrite_each};
use warpglass_analysis::has_type;
use warpglass_ir::BinaryOp::*;
use warpglass_ir::*;
use warpglass_opt::{Pass, Run, remove_dead_code};

pub(crate) static SPLIT_I128: Pass = Pass {
    name: "split-i128",
    summary: "Computes with pairs of 64-bit integers in place of longer ones",
    run: Run::Function(|module, _, body, _| run(module, body)),
};

/// The low 128 bits of an integer as LLVM writes it.
pub fn wide_bits(text: &str) -> Option<u128> {
    let (digits, radix) = text.strip_prefix("u0x").map_or((text.trim_start_matches('-'), 10), |digits| (digits, 16));
    let add = |sum: u128, digit: char| Some(sum.wrapping_mul(radix.into()).wrapping_add(digit.to_digit(radix)?.into()));
    digits.chars().try_fold(0, add).map(|bits| if text.starts_with('-') { bits.wrapping_neg() } else { bits })
}

pub(crate) fn is_long(module: &Module, ty: Type) -> bool {
    ty > Type::PTR && module.types.int_bits(module.types.scalar(ty)).is_some_and(|bits| bits > 64)
}

pub(crate) fn touches_long(module: &Module, body: &Body, data: &InstData) -> bool {
    is_long(module, data.ty) || data.operands.iter().any(|&operand| is_long(module, module.type_of(body, operand)))
}

/// Whether this pass, or one before it, can take an instruction that touches such an integer.
pub(crate) fn is_splittable(module: &Module, data: &InstData) -> bool {
    use {CastOp::*, Intrinsic::*};
    match (data.op, module.intrinsic(data)) {
        (_, Some(intrinsic)) => matches!(intrinsic, SMin | SMax | UMin | UMax | Abs | Expect),
        (Op::Cast(op), _) => matches!(op, Trunc | ZExt | SExt | Bitcast),
        (Op::Gep { .. } | Op::Switch | Op::ExtractElement | Op::InsertElement | Op::Alloca { .. }, _) => false,
        _ => true,
    }
}

#[derive(Clone, Copy)]
struct Pair<'a> {
    low: Term<'a>,
    high: Term<'a>,
}

type Halves = SecondaryMap<Inst, Option<[Value; 2]>>;

fn run(module: &mut Module, body: &mut Body) -> Result<bool> {
    if !has_type(module, body, |ty| is_long(module, ty)) {
        return Ok(false);
    }
    let (mut halves, mut old) = (Halves::new(), Vec::new());
    let changed = rewrite_each(module, body, touches_long, |builder, inst, data| {
        let results = write(builder, |code| split(code, &halves, data));
        match results
            .ok_or_else(|| Diagnostic::unsupported(data.span, "this operation on an integer of over 64 bits"))?[..]
        {
            [narrow] => return Ok(Some(narrow)),
            [low, high] => halves[inst] = Some([low, high]),
            _ => {}
        }
        old.push(inst);
        Ok(None)
    })?;
    for &inst in &old {
        let data = body[inst].clone();
        for (value, from) in data.incoming().filter(|_| data.op == Op::Phi) {
            let incoming = known_halves(module, &halves, value);
            let phis = halves[inst].into_iter().flatten().filter_map(Value::as_inst);
            phis.zip(incoming).for_each(|(phi, half)| body[phi].add_incoming(half, from));
        }
    }
    old.iter().for_each(|&inst| body.remove(inst));
    let changed = changed || !old.is_empty();
    if changed {
        remove_dead_code(module, body);
    }
    Ok(changed)
}

fn known_halves(module: &mut Module, halves: &Halves, value: Value) -> [Value; 2] {
    value.as_inst().and_then(|inst| halves[inst]).unwrap_or_else(|| {
        let bits = match module.const_kind(value) {
            Some(&ConstKind::Wide(text)) => wide_bits(&module.symbols[text]).unwrap_or(0),
            _ => 0,
        };
        [bits, bits >> 64].map(|half| module.number(Type::I64, half as u64))
    })
}

/// The result, or its two halves.
fn split<'a>(code: &'a Code<'a>, halves: &Halves, data: &InstData) -> Option<Vec<Value>> {
    let input = |index: usize| code.term(data.operands[index]);
    let pair = |index: usize| {
        let [low, high] =
            code.with(|builder| known_halves(builder.module, halves, data.operands[index])).map(|it| code.term(it));
        Pair { low, high }
    };
    let exact = |index: usize, is_signed: bool| pair(index).extended(input(index).width(), is_signed);
    let (is_long, width) =
        code.with(|builder| (is_long(builder.module, data.ty), builder.module.types.int_bits(data.ty)));
    let result = match data.op {
        Op::Phi => Pair::from([(); 2].map(|()| code.build(|builder| builder.phi(builder.block(), Type::I64).into()))),
        Op::Freeze => Pair::from([pair(0).low, pair(0).high].map(Term::frozen)),
        Op::Select => pair(2).unless(input(0), pair(1)),
        Op::Cast(CastOp::Trunc) if !is_long => return Some(vec![pair(0).low.resize(data.ty).value]),
        Op::Cast(CastOp::Trunc | CastOp::Bitcast) => pair(0),
        Op::Cast(op) if input(0).width() > 64 => exact(0, op == CastOp::SExt),
        Op::Cast(CastOp::SExt) => {
            Some(input(0).sign_extend(Type::I64)).map(|low| Pair { low, high: low.signed_shr(63) })?
        }
        Op::Cast(CastOp::ZExt) => Pair { low: input(0).resize(Type::I64), high: code.constant(Type::I64, 0) },
        Op::ICmp(predicate) => {
            let [left, right] = [0, 1].map(|index| exact(index, predicate.is_signed()));
            return Some(vec![left.compare(predicate, right).value]);
        }
        Op::Binary(op) if op.is_shift() => exact(0, op == AShr).shift(op, pair(1).low),
        Op::Binary(op) if op.is_int_division() => {
            let is_signed = matches!(op, SDiv | SRem);
            exact(0, is_signed).divide(op, exact(1, is_signed))
        }
        Op::Binary(op) => pair(0).binary(op, pair(1)),
        Op::Load(access) => {
            let places = places(input(0), width?, access);
            let [low, high] =
                places.map(|(pointer, ty, access)| code.build(|builder| builder.load(ty, pointer, access)));
            Pair { low, high: high.resize(Type::I64) }
        }
        Op::Store(access) => {
            let Pair { low, high } = exact(0, false);
            for (half, (pointer, ty, access)) in [low, high].into_iter().zip(places(input(1), input(0).width(), access))
            {
                let half = half.resize(ty).value;
                code.with(|builder| builder.store(half, pointer, access));
            }
            return Some(Vec::new());
        }
        _ => return None,
    };
    Some(vec![result.low.value, result.high.value])
}

/// The address, type and access of each half.
fn places(pointer: Term<'_>, width: u32, access: Access) -> [(Value, Type, Access); 2] {
    pointer.code.with(|builder| {
        let [whole, rest] = [width, width - 64].map(|bits| builder.module.types.int(bits));
        let align = builder.module.align_of_access(access, whole);
        [(0, Type::I64), (8, rest)].map(|(offset, ty)| {
            let access = Access { align: Some(align.at_offset(offset)), ..access };
            (builder.offset_imm(pointer.value, offset as i64), ty, access)
        })
    })
}

impl<'a> From<[Term<'a>; 2]> for Pair<'a> {
    fn from([low, high]: [Term<'a>; 2]) -> Self {
        Pair { low, high }
    }
}

impl<'a> Pair<'a> {
    fn extended(self, width: u32, is_signed: bool) -> Self {
        let spare = 128 - width;
        if spare == 0 {
            self
        } else {
            Pair { high: (self.high << spare).binary(if is_signed { AShr } else { LShr }, spare), ..self }
        }
    }

    fn unless(self, condition: Term<'a>, other: Self) -> Self {
        Pair { low: self.low.unless(condition, other.low), high: self.high.unless(condition, other.high) }
    }

    fn negated_if(self, condition: Term<'a>) -> Self {
        self.unless(condition, Pair::from([self.low.like(0); 2]).binary(Sub, self))
    }

    fn compare(self, predicate: IntPredicate, other: Self) -> Term<'a> {
        let test = |predicate, left: Term<'a>, right: Term<'a>| {
            left.code.build(|it| it.icmp(predicate, left.value, right.value))
        };
        let by_low = test(predicate.unsigned(), self.low, other.low);
        test(predicate, self.high, other.high).unless(self.high.eq(other.high), by_low)
    }

    fn binary(self, op: BinaryOp, other: Self) -> Self {
        let low = self.low.binary(op, other.low);
        let high = match op {
            Add => self.high + other.high + low.lt(self.low).resize(Type::I64),
            Sub => self.high - other.high - self.low.lt(other.low).resize(Type::I64),
            Mul => {
                let carry = low.code.build(|builder| mul_high_by_halves(builder, self.low.value, other.low.value));
                carry + self.low * other.high + self.high * other.low
            }
            _ => self.high.binary(op, other.high),
        };
        Pair { low, high }
    }

    /// Bits move from the `giver` half to the `taker`, in two steps, so that an amount of zero moves none.
    fn shift(self, op: BinaryOp, amount: Term<'a>) -> Self {
        let (giver, taker, along, against) =
            if op == Shl { (self.low, self.high, Shl, LShr) } else { (self.high, self.low, LShr, Shl) };
        let (within, is_far) = (amount & 63, amount.has_bit(6));
        let near = taker.binary(along, within) | giver.binary(against, 1).binary(against, within ^ 63);
        let (moved, fill) = (giver.binary(op, within), if op == AShr { giver.signed_shr(63) } else { giver.like(0) });
        let (giver, taker) = (moved.unless(is_far, fill), near.unless(is_far, moved));
        Pair::from(if op == Shl { [giver, taker] } else { [taker, giver] })
    }

    /// A bit at a time: the dividend moves up into the remainder, and the quotient follows it in.
    fn divide(self, op: BinaryOp, divisor: Self) -> Self {
        let (code, zero) = (self.low.code, self.low.like(0));
        let signs = [self, divisor].map(|it| it.high.signed_lt(0) & u32::from(matches!(op, SDiv | SRem)));
        let (dividend, divisor) = (self.negated_if(signs[0]), divisor.negated_if(signs[1]));
        let start = [dividend.low, dividend.high, zero, zero, code.constant(Type::I32, 128)];
        let [low, high, rest_low, rest_high, _] =
            code.repeat("divide", start, |[low, high, rest_low, rest_high, left]| {
                let rest = Pair { low: rest_low << 1 | high >> 63, high: rest_high << 1 | rest_low >> 63 };
                let fits = rest.compare(IntPredicate::Uge, divisor);
                let rest = rest.unless(fits, rest.binary(Sub, divisor));
                ([low << 1 | fits.resize(Type::I64), high << 1 | low >> 63, rest.low, rest.high, left - 1], left.ne(1))
            });
        match op {
            UDiv | SDiv => Pair { low, high }.negated_if(signs[0] ^ signs[1]),
            _ => Pair::from([rest_low, rest_high]).negated_if(signs[0]),
        }
    }
}
