//! A value, and the operations on it.

use super::{Code, Format};
use crate::expand_intrinsics::build;
use smallvec::SmallVec;
use std::ops;
use warpglass_ir::arith::Scalar;
use warpglass_ir::*;

#[derive(Clone, Copy)]
pub(crate) struct Term<'a> {
    pub code: &'a Code<'a>,
    pub value: Value,
}

/// A term, or a number that takes the type of the term beside it.
pub(crate) trait Operand<'a>: Copy {
    fn as_term(self, code: &'a Code<'a>, ty: Type) -> Term<'a>;
}

impl<'a> Operand<'a> for Term<'a> {
    fn as_term(self, _: &'a Code<'a>, _: Type) -> Term<'a> {
        self
    }
}

impl<'a> Operand<'a> for f64 {
    fn as_term(self, code: &'a Code<'a>, ty: Type) -> Term<'a> {
        code.build(|builder| {
            let bits = Scalar::of(&builder.module.types, ty).map_or(0, |scalar| scalar.encode(self));
            builder.module.number(ty, bits)
        })
    }
}

macro_rules! integer_operands {
    ($($integer:ty),*) => {$(
        impl<'a> Operand<'a> for $integer {
            fn as_term(self, code: &'a Code<'a>, ty: Type) -> Term<'a> {
                code.build(|builder| builder.module.number(ty, self as u64))
            }
        }
    )*};
}

integer_operands!(i32, u32, u64);

macro_rules! operators {
    ($($name:ident $method:ident $on_integers:ident $on_floats:ident;)*) => {$(
        impl<'a, Right: Operand<'a>> ops::$name<Right> for Term<'a> {
            type Output = Term<'a>;

            fn $method(self, right: Right) -> Term<'a> {
                self.binary(if self.is_float() { BinaryOp::$on_floats } else { BinaryOp::$on_integers }, right)
            }
        }

        impl<'a> ops::$name<Term<'a>> for f64 {
            type Output = Term<'a>;

            fn $method(self, right: Term<'a>) -> Term<'a> {
                right.like(self).$method(right)
            }
        }
    )*};
}

operators! {
    Add add Add FAdd;
    Sub sub Sub FSub;
    Mul mul Mul FMul;
    Div div UDiv FDiv;
    BitAnd bitand And And;
    BitOr bitor Or Or;
    BitXor bitxor Xor Xor;
    Shl shl Shl Shl;
    Shr shr LShr LShr;
}

impl<'a> ops::Neg for Term<'a> {
    type Output = Term<'a>;

    fn neg(self) -> Term<'a> {
        match self.is_float() {
            true => self.code.build(|builder| builder.value(Op::FNeg, builder.type_of(self.value), &[self.value])),
            false => self.like(0) - self,
        }
    }
}

impl<'a> ops::Not for Term<'a> {
    type Output = Term<'a>;

    fn not(self) -> Term<'a> {
        self ^ u64::MAX
    }
}

macro_rules! comparisons {
    ($($method:ident $on_integers:ident $on_floats:ident;)*) => {$(
        pub fn $method(self, right: impl Operand<'a>) -> Term<'a> {
            let op = match self.is_float() {
                true => Op::FCmp(FloatPredicate::$on_floats),
                false => Op::ICmp(IntPredicate::$on_integers),
            };
            let operands = [self.value, self.like(right).value];
            self.code.build(|builder| builder.value(op, Type::I1, &operands))
        }
    )*};
}

macro_rules! intrinsics {
    ($($method:ident($($right:ident)?) $on_integers:ident $on_floats:ident;)*) => {$(
        pub fn $method(self $(, $right: impl Operand<'a>)?) -> Term<'a> {
            let intrinsic = if self.is_float() { Intrinsic::$on_floats } else { Intrinsic::$on_integers };
            self.apply(intrinsic, &[$(self.like($right))?])
        }
    )*};
}

impl<'a> Term<'a> {
    comparisons! {
        eq Eq Oeq;
        ne Ne Une;
        lt Ult Olt;
        le Ule Ole;
        gt Ugt Ogt;
        ge Uge Oge;
        signed_lt Slt Olt;
        signed_gt Sgt Ogt;
    }

    intrinsics! {
        abs() Abs FAbs;
        min(right) UMin MinNum;
        max(right) UMax MaxNum;
        signed_min(right) SMin MinNum;
        signed_max(right) SMax MaxNum;
    }

    pub fn ty(self) -> Type {
        self.code.with(|builder| builder.type_of(self.value))
    }

    pub fn width(self) -> u32 {
        self.code.with(|builder| builder.bits_of(self.value))
    }

    fn is_float(self) -> bool {
        self.code.with(|builder| builder.module.types.float_kind(builder.type_of(self.value)).is_some())
    }

    /// `other` with this term's type.
    pub fn like(self, other: impl Operand<'a>) -> Term<'a> {
        other.as_term(self.code, self.ty())
    }

    /// A shift's amount may have any width.
    pub fn binary(self, op: BinaryOp, right: impl Operand<'a>) -> Term<'a> {
        let right = if op.is_shift() { self.like(right).resize(self.ty()) } else { self.like(right) };
        self.code.build(|builder| builder.binary(op, self.value, right.value))
    }

    /// An intrinsic whose result has this term's type.
    pub fn apply(self, intrinsic: Intrinsic, others: &[Term<'a>]) -> Term<'a> {
        let arguments: SmallVec<[Value; 3]> = [self].iter().chain(others).map(|term| term.value).collect();
        self.code.build(|builder| build(builder, intrinsic, builder.type_of(self.value), &arguments))
    }

    pub fn cast(self, op: CastOp, to: Type) -> Term<'a> {
        self.code.build(|builder| builder.cast(op, self.value, to))
    }

    pub fn resize(self, to: Type) -> Term<'a> {
        self.code.build(|builder| builder.resize(self.value, to, false))
    }

    pub fn sign_extend(self, to: Type) -> Term<'a> {
        self.code.build(|builder| builder.resize(self.value, to, true))
    }

    pub fn reinterpret(self, to: Type) -> Term<'a> {
        self.code.build(|builder| builder.reinterpret(self.value, to))
    }

    pub fn select(self, if_true: Term<'a>, if_false: Term<'a>) -> Term<'a> {
        self.code.build(|builder| builder.select(self.value, if_true.value, if_false.value))
    }

    /// This, but `instead` where `condition` holds.
    pub fn unless(self, condition: Term<'a>, instead: impl Operand<'a>) -> Term<'a> {
        condition.select(self.like(instead), self)
    }

    pub fn frozen(self) -> Term<'a> {
        self.code.build(|builder| builder.value(Op::Freeze, builder.type_of(self.value), &[self.value]))
    }

    pub fn negated_if(self, condition: Term<'a>) -> Term<'a> {
        self.unless(condition, -self)
    }

    pub fn has_bit(self, bit: u32) -> Term<'a> {
        (self & (1u64 << bit)).ne(0)
    }

    /// As an `i32`.
    pub fn leading_zeros(self) -> Term<'a> {
        self.apply(Intrinsic::Ctlz, &[]).resize(Type::I32)
    }

    pub fn signed_shr(self, amount: impl Operand<'a>) -> Term<'a> {
        self.binary(BinaryOp::AShr, amount)
    }

    /// Sets the lowest bit if any that is shifted out was set. The amount is an `i32` of any size.
    pub fn sticky_shr(self, amount: Term<'a>) -> Term<'a> {
        let amount = amount.min(self.width() - 1);
        let kept = self >> amount;
        kept | (kept << amount).ne(self).resize(self.ty())
    }
}

/// Floats.
impl<'a> Term<'a> {
    pub fn format(self) -> Format {
        let format = self.code.with(|builder| Format::of(&builder.module.types, builder.type_of(self.value)));
        format.expect("only floats have a format")
    }

    pub fn bits(self) -> Term<'a> {
        self.reinterpret(self.format().integer())
    }

    pub fn is_nan(self) -> Term<'a> {
        self.code.build(|builder| builder.value(Op::FCmp(FloatPredicate::Uno), Type::I1, &[self.value; 2]))
    }

    pub fn is_finite(self) -> Term<'a> {
        self.abs().lt(f64::INFINITY)
    }

    pub fn has_sign(self) -> Term<'a> {
        self.bits().signed_lt(0)
    }

    pub fn with_sign_of(self, other: Term<'a>) -> Term<'a> {
        self.apply(Intrinsic::CopySign, &[other])
    }

    pub fn sqrt(self) -> Term<'a> {
        self.apply(Intrinsic::Sqrt, &[])
    }

    pub fn rint(self) -> Term<'a> {
        self.apply(Intrinsic::RoundEven, &[])
    }

    /// As a signed `i32`, which is any number if it does not fit.
    pub fn to_int(self) -> Term<'a> {
        self.cast(CastOp::FpToSi, Type::I32).frozen()
    }
}

/// An atomic load or store has to state its alignment.
fn natural(builder: &Builder<'_>, ty: Type, access: Access) -> Access {
    Access { align: access.align.or(Some(Align::dividing(builder.module.types.store_size_of(ty)))), ..access }
}

/// Pointers.
impl<'a> Term<'a> {
    /// The address of a word of an array.
    pub fn word(self, index: impl Operand<'a>) -> Term<'a> {
        let operands = [self.value, index.as_term(self.code, Type::I32).value];
        let (op, ty) = (Op::Gep { source: Type::I32 }, self.ty());
        self.code.build(|builder| builder.flagged(op, Flags::INBOUNDS, ty, &operands))
    }

    /// Reads a word.
    pub fn load(self, access: Access) -> Term<'a> {
        self.load_as(Type::I32, access)
    }

    pub fn load_as(self, ty: Type, access: Access) -> Term<'a> {
        self.code.build(|builder| builder.load(ty, self.value, natural(builder, ty, access)))
    }

    pub fn store(self, value: Term<'a>, access: Access) {
        self.code.with(|builder| {
            builder.store(value.value, self.value, natural(builder, builder.type_of(value.value), access))
        });
    }

    /// Gives the old value.
    pub fn update(self, op: RmwOp, operand: Term<'a>, access: Access) -> Term<'a> {
        let ty = operand.ty();
        self.code.build(|builder| builder.value(Op::AtomicRmw(op, access), ty, &[self.value, operand.value]))
    }
}
