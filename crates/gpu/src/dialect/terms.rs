//! The operations on terms that only dialects need: those on vectors, and those whose legal form comes later.

use crate::formula::{Code, Operand, Term};
use warpglass_ir::Intrinsic::*;
use warpglass_ir::*;

/// Nothing that runs or compiles takes longer vectors.
pub(super) const MOST_LANES: u32 = 2048;

/// Computes lane by lane. A scalar goes to every lane, and vectors must have one length.
pub(super) fn lanewise<'a>(inputs: &[Term<'a>], compute: &dyn Fn(&[Term<'a>]) -> Term<'a>) -> Option<Term<'a>> {
    let Some(count) = inputs.iter().find_map(|input| input.lane_count()) else { return Some(compute(inputs)) };
    inputs.iter().all(|input| input.lane_count().is_none_or(|other| other == count)).then(|| {
        let lane = |index| compute(&inputs.iter().map(|input| input.lane(index)).collect::<Vec<_>>());
        vector(&(0..count).map(lane).collect::<Vec<_>>())
    })
}

pub(super) fn vector<'a>(lanes: &[Term<'a>]) -> Term<'a> {
    let (code, element) = (lanes[0].code, lanes[0].ty());
    let ty = code.vector_type(element, lanes.len() as u32);
    code.build(|builder| {
        lanes.iter().zip(0..).fold(builder.module.poison(ty), |vector, (lane, index)| {
            let index = builder.i32(index);
            builder.value(Op::InsertElement, ty, &[vector, lane.value, index])
        })
    })
}

impl<'a> Code<'a> {
    pub(super) fn integer_type(&self, bits: u32) -> Type {
        self.with(|builder| builder.module.types.int(bits))
    }

    pub(super) fn vector_type(&self, element: Type, len: u32) -> Type {
        self.with(|builder| builder.module.types.intern(TypeData::Vector { len, scalable: false, element }))
    }

    pub(super) fn bytes_of(&self, ty: Type) -> u64 {
        self.with(|builder| builder.module.types.store_size_of(ty))
    }

    pub(super) fn is_float_type(&self, ty: Type) -> bool {
        self.with(|builder| builder.module.types.float_kind(builder.module.types.scalar(ty)).is_some())
    }

    /// The type of each field of a struct, or else the type itself.
    pub(super) fn fields_of(&self, ty: Type) -> Vec<Type> {
        let fields = self.with(|builder| builder.module.types.struct_body(ty).map(|body| body.fields.to_vec()));
        fields.unwrap_or_else(|| vec![ty; usize::from(ty != Type::VOID)])
    }

    /// `None` unless the members are what a struct of type `ty` holds.
    pub(super) fn structure(&'a self, ty: Type, members: &[Term<'a>]) -> Option<Term<'a>> {
        let values: Vec<_> = members.iter().map(|member| member.value).collect();
        let fits = members.len() > 1 && members.iter().map(|member| member.ty()).eq(self.fields_of(ty));
        fits.then(|| self.build(|builder| builder.aggregate(ty, &values)))
    }

    pub(super) fn undefined(&'a self, ty: Type) -> Term<'a> {
        self.build(|builder| builder.module.undef(ty))
    }

    pub(super) fn grid(&'a self, query: GridQuery, axis: Axis) -> Term<'a> {
        self.call(Grid(query, axis), Type::I32, &[])
    }

    pub(super) fn barrier(&'a self) -> Term<'a> {
        self.call(Barrier, Type::VOID, &[])
    }

    /// An empty scope is the whole system.
    pub(super) fn atomic_access(&self, ordering: Ordering, scope: &str) -> Access {
        let scope = (!scope.is_empty()).then(|| self.with(|builder| builder.module.symbols.intern(scope)));
        Access { ordering: Some(ordering), scope, ..Access::default() }
    }

    pub(super) fn fence(&'a self, ordering: Ordering, scope: &str) -> Term<'a> {
        let access = self.atomic_access(ordering, scope);
        self.build(|builder| builder.value(Op::Fence(access), Type::VOID, &[]))
    }
}

impl<'a> Term<'a> {
    pub(super) fn as_constant(self) -> Option<u64> {
        self.code.with(|builder| builder.module.as_int(self.value))
    }

    /// The operation and operands of an instruction or a constant expression.
    pub(super) fn definition(self) -> Option<(Op, Vec<Term<'a>>)> {
        let (op, operands): (Op, Vec<Value>) =
            self.code.with(|builder| match builder.module.const_kind(self.value) {
                Some(ConstKind::Expr(expr)) => Some((expr.op, expr.operands.iter().map(|&it| it.into()).collect())),
                _ => builder.body.definition(self.value).map(|data| (data.op, data.operands.to_vec())),
            })?;
        let resolved = |value| self.code.build(|builder| builder.body.resolve(value));
        Some((op, operands.into_iter().map(resolved).collect()))
    }

    /// An intrinsic whose result has this term's type, left as it is.
    pub(super) fn call(self, intrinsic: Intrinsic, others: &[Term<'a>]) -> Term<'a> {
        let no_poison = matches!(intrinsic, Abs | Ctlz | Cttz).then(|| self.code.constant(Type::I1, 0));
        self.code.call(intrinsic, self.ty(), &[&[self], others, no_poison.as_slice()].concat())
    }

    pub(super) fn compare(self, op: Op, right: impl Operand<'a>) -> Term<'a> {
        let operands = [self.value, self.like(right).value];
        self.code.build(|builder| builder.value(op, Type::I1, &operands))
    }

    pub(super) fn extend(self, to: Type, is_signed: bool) -> Term<'a> {
        match self.as_constant() {
            Some(bits) if is_signed => self.code.constant(to, arith::sign_extend(bits, self.width()) as u64),
            Some(bits) => self.code.constant(to, bits),
            None => self.code.build(|builder| builder.resize(self.value, to, is_signed)),
        }
    }

    /// The bits of a scalar or a vector, as one integer.
    pub(super) fn to_integer(self) -> Term<'a> {
        let ty = self.integer_of_size();
        match self.code.with(|builder| builder.module.as_bits(self.value)) {
            Some(bits) => self.code.constant(ty, bits),
            None => self.reinterpret(ty),
        }
    }

    /// The low bits as another type, with zeros above them if it is wider.
    pub(super) fn recast(self, to: Type) -> Term<'a> {
        if self.ty() == to {
            return self;
        }
        let bits = self.to_integer().extend(self.code.undefined(to).integer_of_size(), false);
        match bits.as_constant().filter(|_| self.code.is_float_type(to) && self.code.undefined(to).width() > 0) {
            Some(bits) => self.code.constant(to, bits),
            None => bits.reinterpret(to),
        }
    }

    fn integer_of_size(self) -> Type {
        self.code.integer_type(self.size_in_bits())
    }

    fn vector_bits(self) -> u32 {
        self.code.with(|builder| {
            let (types, ty) = (&builder.module.types, builder.type_of(self.value));
            let lane = types.scalar(ty);
            let bits = types.scalar_bits(lane).filter(|_| types.address_space(lane).is_none());
            types.shape(ty).filter(|shape| !shape.1).map_or(0, |shape| shape.0.saturating_mul(bits.unwrap_or(0)))
        })
    }

    /// Zero for what cannot be turned into an integer.
    pub(super) fn size_in_bits(self) -> u32 {
        self.width().max(self.vector_bits())
    }

    /// One of the parts that an integer is packed from, counted from the lowest.
    pub(super) fn part(self, ty: Type, index: u32) -> Term<'a> {
        let shift = index * self.code.undefined(ty).width();
        if shift == 0 { self } else { self >> shift }.recast(ty)
    }
}

/// Packs scalars of one type into an integer, from its low end.
pub(super) fn pack<'a>(parts: &[Term<'a>]) -> Term<'a> {
    let (bits, first) = (parts[0].width(), parts[0]);
    let ty = first.code.integer_type(bits * parts.len() as u32);
    parts[1..]
        .iter()
        .zip(1u32..)
        .fold(first.recast(ty), |whole, (part, index)| whole | part.recast(ty) << (index * bits))
}

/// Vectors.
impl<'a> Term<'a> {
    pub(super) fn lane_count(self) -> Option<u32> {
        self.code.with(|builder| builder.module.types.shape(builder.type_of(self.value))).map(|shape| shape.0)
    }

    /// A scalar is its own every lane.
    pub(super) fn lane(self, index: impl Operand<'a>) -> Term<'a> {
        if self.lane_count().is_none() {
            return self;
        }
        let operands = [self.value, index.as_term(self.code, Type::I32).value];
        self.code.build(|it| it.value(Op::ExtractElement, it.module.types.scalar(it.type_of(self.value)), &operands))
    }

    pub(super) fn lanes(self) -> Vec<Term<'a>> {
        (0..self.lane_count().unwrap_or(1)).map(|index| self.lane(index)).collect()
    }
}

/// Floats.
impl<'a> Term<'a> {
    pub(super) fn math(self, stem: &str, others: &[Term<'a>]) -> Term<'a> {
        self.call(Math(MathFunction::from_stem(stem).expect("the function is one of ours")), others)
    }

    /// Lets a target estimate the `float` function or quotient that has just been built.
    pub(super) fn approximate(self) -> Term<'a> {
        self.code.with(|builder| {
            let data = self.value.as_inst().map(|inst| &mut builder.body[inst]).filter(|data| data.ty == Type::F32);
            if let Some(data) = data.filter(|data| matches!(data.op, Op::Call(_) | Op::Binary(BinaryOp::FDiv))) {
                data.flags |= Flags::AFN;
            }
        });
        self
    }

    /// To the nearest float of another type.
    pub(super) fn convert(self, to: Type) -> Term<'a> {
        match self.width().cmp(&self.code.undefined(to).width()) {
            _ if self.ty() == to => self,
            std::cmp::Ordering::Equal => self.convert(Type::F32).convert(to),
            order => self.cast(if order.is_lt() { CastOp::FpExt } else { CastOp::FpTrunc }, to),
        }
    }

    /// What is not in range saturates, and NaN gives zero.
    pub(super) fn saturated_to(self, to: Type, signed: bool) -> Term<'a> {
        self.code.call(SaturatingToInt { signed }, to, &[self])
    }

    pub(super) fn copy_sign(self, from: Term<'a>) -> Term<'a> {
        self.call(CopySign, &[from])
    }

    pub(super) fn is_in_classes(self, classes: u32) -> Term<'a> {
        self.code.call(IsFpClass, Type::I1, &[self, self.code.constant(Type::I32, classes)])
    }

    /// Makes zero of a subnormal number.
    pub(super) fn flush(self) -> Term<'a> {
        let smallest = self.like(self.format().unit());
        self.unless(self.abs().lt(smallest), self.like(0.0).copy_sign(self))
    }

    /// Clamps to between zero and one. NaN gives zero.
    pub(super) fn saturate(self) -> Term<'a> {
        self.gt(0.0).select(self.min(1.0), self.like(0.0))
    }
}

/// Pointers.
impl<'a> Term<'a> {
    pub(super) fn space(self) -> Option<AddressSpace> {
        self.code.with(|builder| builder.module.space_of(builder.body, self.value))
    }

    pub(super) fn in_space(self, space: AddressSpace) -> Term<'a> {
        let ty = self.code.with(|builder| builder.module.types.ptr(space));
        if ty == self.ty() { self } else { self.cast(CastOp::AddrSpaceCast, ty) }
    }

    /// The count of bytes is signed.
    pub(super) fn plus_bytes(self, bytes: impl Operand<'a>) -> Term<'a> {
        match bytes.as_term(self.code, Type::I64) {
            bytes if bytes.as_constant() == Some(0) => self,
            bytes => self.code.build(|builder| builder.offset(self.value, bytes.value)),
        }
    }

    pub(super) fn read(self, ty: Type, access: Access) -> Term<'a> {
        self.code.build(|builder| builder.load(ty, self.value, access))
    }

    /// Gives the old value.
    pub(super) fn compare_exchange(self, expected: Term<'a>, new: Term<'a>, access: Access) -> Term<'a> {
        let acquires = access.ordering.is_some_and(Ordering::acquires);
        let failure = if acquires { Ordering::Acquire } else { Ordering::Monotonic };
        crate::atomics::compare_exchange(self, expected, new, access, failure)
    }

    /// The memory that a generic pointer points into, if offsets and casts lead back to something that tells.
    pub(super) fn traced_space(mut self, is_in_kernel: bool) -> Option<AddressSpace> {
        for _ in 0..32 {
            let is_parameter = matches!(self.value.kind(), ValueKind::Param(_));
            self = match (self.space()?, self.definition()) {
                (AddressSpace::GENERIC, Some((Op::Gep { .. } | Op::Cast(CastOp::AddrSpaceCast), inputs))) => inputs[0],
                (AddressSpace::GENERIC, _) => return (is_in_kernel && is_parameter).then_some(AddressSpace::GLOBAL),
                (space, _) => return Some(space),
            };
        }
        None
    }
}
