//! A call that is being rewritten, and the steps that many rewrites share.

use warpglass_ir::arith::Scalar;
use warpglass_ir::*;

/// Nothing that runs or compiles takes longer vectors.
const MOST_LANES: u32 = 2048;

pub(super) struct Call<'a, 'b> {
    pub builder: &'a mut Builder<'b>,
    pub arguments: Vec<Value>,
    pub ty: Type,
    pub warp_width: u32,
}

impl Call<'_, '_> {
    /// The first arguments. The form has made sure that there are enough.
    pub fn take<const COUNT: usize>(&self) -> [Value; COUNT] {
        std::array::from_fn(|position| self.arguments[position])
    }

    pub fn constant(&self, position: usize) -> Option<u64> {
        self.builder.module.as_int(self.arguments[position])
    }

    /// A float of the same type as `model`.
    pub fn float(&mut self, model: Value, value: f64) -> Value {
        let types = &self.builder.module.types;
        let scalar = Scalar::of(types, types.scalar(self.builder.type_of(model)));
        self.builder.like(model, scalar.map_or(0, |scalar| scalar.encode(value)))
    }

    /// An intrinsic whose result has its first argument's type.
    pub fn apply(&mut self, intrinsic: Intrinsic, arguments: &[Value]) -> Value {
        self.builder.intrinsic(intrinsic, self.builder.type_of(arguments[0]), arguments)
    }

    pub fn math(&mut self, stem: &str, arguments: &[Value]) -> Option<Value> {
        Some(self.apply(Intrinsic::Math(MathFunction::from_stem(stem)?), arguments))
    }

    /// `element` with as many lanes as `model` has.
    pub fn shaped(&mut self, model: Value, element: Type) -> Type {
        let model = self.builder.type_of(model);
        self.builder.module.types.in_shape_of(model, element)
    }

    pub fn lane_bits(&self, ty: Type) -> u32 {
        let types = &self.builder.module.types;
        types.scalar_bits(types.scalar(ty)).unwrap_or(0)
    }

    /// Extends or truncates integers, in vectors too.
    pub fn resize(&mut self, value: Value, to: Type, is_signed: bool) -> Value {
        match self.lane_bits(self.builder.type_of(value)).cmp(&self.lane_bits(to)) {
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => self.builder.cast(CastOp::Trunc, value, to),
            _ => self.builder.cast(if is_signed { CastOp::SExt } else { CastOp::ZExt }, value, to),
        }
    }

    pub fn compare(&mut self, predicate: FloatPredicate, left: Value, right: Value) -> Value {
        let ty = self.shaped(left, Type::I1);
        self.builder.value(Op::FCmp(predicate), ty, &[left, right])
    }

    pub fn lanes(&mut self, value: Value) -> Vec<Value> {
        let (ty, builder) = (self.builder.type_of(value), &mut *self.builder);
        let Some((count, _)) = builder.module.types.shape(ty) else { return vec![value] };
        let mut lane = |index| {
            let index = builder.i32(index);
            builder.value(Op::ExtractElement, builder.module.types.scalar(ty), &[value, index])
        };
        (0..count.min(MOST_LANES)).map(&mut lane).collect()
    }

    /// A vector of type `ty`, or else the one lane.
    pub fn gather(&mut self, ty: Type, lanes: &[Value]) -> Value {
        if self.builder.module.types.shape(ty).is_none() {
            return lanes[0];
        }
        lanes.iter().zip(0..).fold(self.builder.module.poison(ty), |vector, (&lane, index)| {
            let index = self.builder.i32(index);
            self.builder.value(Op::InsertElement, ty, &[vector, lane, index])
        })
    }

    /// A scalar in as many lanes as `model` has.
    pub fn spread(&mut self, value: Value, model: Type) -> Value {
        let (ty, types) = (self.builder.type_of(value), &mut self.builder.module.types);
        match (types.shape(ty), types.shape(model)) {
            (None, Some((count, _))) => {
                let vector = types.in_shape_of(model, ty);
                self.gather(vector, &vec![value; count.min(MOST_LANES) as usize])
            }
            _ => value,
        }
    }

    pub fn fence(&mut self, scope: Option<&str>) -> Value {
        let scope = scope.map(|scope| self.builder.module.symbols.intern(scope));
        let access = Access { ordering: Some(Ordering::SeqCst), scope, ..Access::default() };
        self.builder.value(Op::Fence(access), Type::VOID, &[])
    }

    pub fn atomic(&mut self, ordering: Ordering, scope: &str) -> Access {
        Access { ordering: Some(ordering), scope: Some(self.builder.module.symbols.intern(scope)), ..Access::default() }
    }

    /// A query whose axis is the first argument. Beyond the third axis, ids are 0 and sizes 1.
    pub fn on_axis(&mut self, beyond: u32, query: impl Fn(&mut Builder<'_>, Axis) -> Value) -> Value {
        let mut value = self.builder.i32(beyond);
        for axis in Axis::ALL {
            match self.constant(0) {
                Some(chosen) if chosen != axis as u64 => {}
                Some(_) => value = query(self.builder, axis),
                None => {
                    let is_chosen = self.builder.icmp_imm(IntPredicate::Eq, self.arguments[0], axis as u64);
                    let answer = query(self.builder, axis);
                    value = self.builder.select(is_chosen, answer, value);
                }
            }
        }
        self.builder.resize(value, self.ty, false)
    }

    /// A value of any width from another lane, word by word.
    pub fn shuffle(&mut self, members: Value, value: Value, lane: Value) -> Value {
        let (ty, bits) = (self.builder.type_of(value), self.builder.bits_of(value));
        let integer = self.builder.module.types.int(bits);
        let (whole, mut result) = (self.builder.reinterpret(value, integer), None);
        for shift in (0..u64::from(bits)).step_by(32) {
            let part = if shift == 0 { whole } else { self.builder.binary_imm(BinaryOp::LShr, whole, shift) };
            let word = self.builder.resize(part, Type::I32, false);
            let word = self.builder.intrinsic(Intrinsic::Warp(WarpOp::Shuffle), Type::I32, &[members, word, lane]);
            let part = self.builder.resize(word, integer, false);
            result = Some(result.map_or(part, |lower| {
                let upper = self.builder.binary_imm(BinaryOp::Shl, part, shift);
                self.builder.or(lower, upper)
            }));
        }
        self.builder.reinterpret(result.unwrap_or(whole), ty)
    }
}
