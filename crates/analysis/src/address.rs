//! A pointer as `base + Σ scale × index + offset`. Pointers that differ only in the offset are one *family*.
//!
//! An index is taken apart through additions, constant factors and extensions, as far as its flags say that nothing
//! wraps. So `a[i]` and `a[i + 1]` are one family, four bytes apart, if the addition is `nsw`.

use crate::Object;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use warpglass_ir::*;

/// How many definitions of an index are looked through, and how many terms an address may have.
const DEPTH: u32 = 6;
const TERMS: usize = 8;
/// How many pointers the search for a phi's or a select's object may visit.
const CHOICES: usize = 32;
/// Few kernels have more.
const USUAL_FAMILIES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Family(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    pub family: Family,
    pub offset: i64,
}

/// How an integer becomes as wide as a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Extension {
    /// It is that wide already.
    None,
    Signed,
    Unsigned,
}

impl Extension {
    /// Whether extending the result of this arithmetic is the same as doing it on extended operands.
    pub fn passes_through(self, data: &InstData) -> bool {
        match (data.op, self) {
            (Op::Binary(BinaryOp::Or), _) => data.flags.contains(Flags::DISJOINT),
            (Op::Binary(BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Shl), _) => {
                data.flags.contains(match self {
                    Extension::None => Flags::empty(),
                    Extension::Signed => Flags::NSW,
                    Extension::Unsigned => Flags::NUW,
                })
            }
            _ => false,
        }
    }

    /// For a cast that is extended in this way, the one extension of its operand that does the same.
    pub fn through_cast(self, data: &InstData) -> Option<Extension> {
        match data.op {
            Op::Cast(CastOp::ZExt) if !data.flags.contains(Flags::NNEG) => Some(Extension::Unsigned),
            Op::Cast(CastOp::ZExt) => Some(Extension::Signed),
            Op::Cast(CastOp::SExt) if self != Extension::Unsigned => Some(Extension::Signed),
            _ => None,
        }
    }

    pub fn of_constant(self, module: &Module, value: Value) -> Option<u64> {
        if self == Extension::Unsigned { module.as_int(value) } else { module.as_signed(value).map(|it| it as u64) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term {
    pub index: Value,
    pub extension: Extension,
    pub scale: u64,
}

pub(crate) type Terms = SmallVec<[Term; 2]>;

pub(crate) struct FamilyData {
    pub base: Value,
    pub terms: Terms,
    pub object: Object,
}

#[derive(Default)]
pub(crate) struct Addresses {
    families: Vec<FamilyData>,
    numbers: FxHashMap<(Value, Terms), Family>,
    of_insts: SecondaryMap<Inst, Option<Address>>,
    of_others: FxHashMap<Value, Address>,
}

/// The instruction or constant expression that makes a pointer from another by an offset or a cast.
fn derivation(module: &Module, body: &Body, pointer: Value) -> Option<(Op, Operands)> {
    let (op, operands) = match (body.definition(pointer), module.const_kind(pointer)) {
        (Some(data), _) if matches!(data.op, Op::Gep { .. } | Op::Cast(_)) => (data.op, data.operands.clone()),
        (_, Some(ConstKind::Expr(expr))) => (expr.op, expr.operands.iter().map(|&it| it.into()).collect()),
        _ => return None,
    };
    let keeps_object = matches!(op, Op::Gep { .. } | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast));
    let is_scalar = |value: Value| module.space_of(body, value).is_some();
    (keeps_object && is_scalar(pointer) && is_scalar(operands[0])).then_some((op, operands))
}

/// The one pointer that all of a phi's or a select's choices are made from, or else the pointer itself.
fn common_root(module: &Module, body: &Body, pointer: Value) -> Value {
    if !body.definition(pointer).is_some_and(|data| matches!(data.op, Op::Select | Op::Phi)) {
        return pointer;
    }
    let (mut seen, mut next, mut root) = (SmallVec::<[Value; 8]>::from_slice(&[pointer]), 0, None);
    while let Some(&value) = seen.get(next) {
        next += 1;
        let sources: Operands = match (derivation(module, body, value), body.definition(value)) {
            (Some((_, operands)), _) => operands[..1].into(),
            (_, Some(data)) if data.op == Op::Select => data.operands[1..].into(),
            (_, Some(data)) if data.op == Op::Phi => data.incoming().map(|entry| entry.0).take(CHOICES + 1).collect(),
            _ if root.replace(value).is_some() => return pointer,
            _ => continue,
        };
        if seen.len() + sources.len() > CHOICES {
            return pointer;
        }
        sources.iter().copied().for_each(|source| seen.extend((!seen.contains(&source)).then_some(source)));
    }
    // A root that is computed may have been computed anew since the choice was made.
    root.filter(|&root| body.definition(root).is_none_or(|it| matches!(it.op, Op::Alloca { .. }))).unwrap_or(pointer)
}

struct Sum<'a> {
    module: &'a Module,
    body: &'a Body,
    pointer_bits: u32,
    terms: Terms,
    offset: u64,
}

impl Sum<'_> {
    fn add(&mut self, index: Value, extension: Extension, scale: u64, depth: u32) {
        let width = self.module.types.int_bits(self.module.type_of(self.body, index));
        let extension = if width >= Some(self.pointer_bits) { Extension::None } else { extension };
        if let Some(constant) = extension.of_constant(self.module, index) {
            return self.offset = self.offset.wrapping_add(constant.wrapping_mul(scale));
        }
        if depth > 0
            && self.body.definition(index).and_then(|it| self.expand(it, extension, scale, depth - 1)).is_some()
        {
            return;
        }
        match self.terms.iter_mut().find(|term| (term.index, term.extension) == (index, extension)) {
            Some(term) => term.scale = term.scale.wrapping_add(scale),
            None => self.terms.push(Term { index, extension, scale }),
        }
    }

    fn expand(&mut self, data: &InstData, extension: Extension, scale: u64, depth: u32) -> Option<()> {
        if let Some(inner) = extension.through_cast(data) {
            self.add(data.operands[0], inner, scale, depth);
            return Some(());
        }
        let (Op::Binary(op), true) = (data.op, extension.passes_through(data)) else { return None };
        let (left, right) = (data.operands[0], data.operands[1]);
        let (left_scale, right_scale) = match op {
            BinaryOp::Mul => (scale.wrapping_mul(extension.of_constant(self.module, right)?), None),
            BinaryOp::Shl => (scale.checked_shl(self.module.as_int(right)?.try_into().ok()?)?, None),
            BinaryOp::Sub => (scale, Some(scale.wrapping_neg())),
            _ => (scale, Some(scale)),
        };
        self.add(left, extension, left_scale, depth);
        right_scale.into_iter().for_each(|scale| self.add(right, extension, scale, depth));
        Some(())
    }
}

impl Addresses {
    pub fn family(&self, family: Family) -> &FamilyData {
        &self.families[family.0 as usize]
    }

    fn intern(&mut self, base: Value, terms: Terms, object: Object) -> Family {
        *self.numbers.entry((base, terms)).or_insert_with_key(|(_, terms)| {
            self.families.push(FamilyData { base, terms: Terms::from_slice(terms), object });
            Family(self.families.len() as u32 - 1)
        })
    }

    /// The pointer must be one that reachable code uses, since only elsewhere can offsets go round in a circle.
    #[inline]
    pub fn of(&mut self, module: &Module, function: GlobalId, body: &Body, pointer: Value) -> Address {
        self.known(pointer).unwrap_or_else(|| self.work_out(module, function, body, pointer))
    }

    #[inline]
    fn known(&self, pointer: Value) -> Option<Address> {
        pointer.as_inst().map_or_else(|| self.of_others.get(&pointer).copied(), |inst| self.of_insts[inst])
    }

    fn remember(&mut self, pointer: Value, address: Address) -> Address {
        match pointer.as_inst() {
            Some(inst) => self.of_insts[inst] = Some(address),
            None => _ = self.of_others.insert(pointer, address),
        }
        address
    }

    fn work_out(&mut self, module: &Module, function: GlobalId, body: &Body, mut pointer: Value) -> Address {
        if self.families.is_empty() {
            // Growing these step by step would cost more than most bodies' questions do.
            self.of_insts = SecondaryMap::with_capacity(body.inst_capacity());
            self.families.reserve(USUAL_FAMILIES);
            self.numbers.reserve(USUAL_FAMILIES);
            self.of_others.reserve(body.params.len());
        }
        let mut chain = SmallVec::<[(Value, Op, Operands); 4]>::new();
        let mut address = loop {
            if let Some(address) = self.known(pointer) {
                break address;
            }
            let Some((op, operands)) = derivation(module, body, pointer) else {
                let object = Object::at(module, function, body, common_root(module, body, pointer));
                let address = Address { family: self.intern(pointer, Terms::new(), object), offset: 0 };
                break self.remember(pointer, address);
            };
            chain.push((std::mem::replace(&mut pointer, operands[0]), op, operands));
        };
        for &(pointer, op, ref operands) in chain.iter().rev() {
            let moved = match op {
                Op::Gep { source } if !module.types.is_scalable(source) => {
                    self.moved(module, body, address, pointer, module.gep_terms(source, &operands[1..]))
                }
                Op::Cast(CastOp::Bitcast) => Some(address),
                _ => None,
            };
            let object = self.family(address.family).object;
            address =
                moved.unwrap_or_else(|| Address { family: self.intern(pointer, Terms::new(), object), offset: 0 });
            self.remember(pointer, address);
        }
        address
    }

    fn moved(&mut self, module: &Module, body: &Body, from: Address, pointer: Value, by: GepTerms) -> Option<Address> {
        let pointer_bits = module.types.data_layout().pointer_bits(module.space_of(body, pointer)?);
        if pointer_bits > 64 {
            return None;
        }
        let offset = from.offset.wrapping_add(by.constant) as u64;
        if by.scaled.is_empty() {
            return Some(Address { offset: arith::sign_extend(offset, pointer_bits), ..from });
        }
        let FamilyData { base, ref terms, object } = *self.family(from.family);
        let mut sum = Sum { module, body, pointer_bits, terms: Terms::from_slice(terms), offset };
        by.scaled.iter().for_each(|&(index, scale)| sum.add(index, Extension::Signed, scale, DEPTH));
        sum.terms.retain(|term| term.scale != 0);
        sum.terms.sort_unstable();
        let offset = arith::sign_extend(sum.offset, pointer_bits);
        (sum.terms.len() <= TERMS).then(|| Address { family: self.intern(base, sum.terms, object), offset })
    }
}
