//! `amdgpu-codegenprepare`: the rewrites that need facts about a whole function, made just before selection.
//!
//! Replacements are committed only at the end. So every question is asked of the original instructions, about which
//! the analyses know most.

mod classes;
mod division;
mod floats;
mod fract;
mod integers;
mod memory;
mod phis;

pub(crate) use division::{by_magnitudes, divide_magnitudes, divide_words, upper_half_of_product};

use std::sync::Arc;
use warpglass_analysis::{Facts, Known, Uniformity, Uses};
use warpglass_ir::*;
use warpglass_opt::{Pass, Remarks, Run, remove_dead_code};

pub static CODEGEN_PREPARE: Pass = Pass {
    name: "amdgpu-codegenprepare",
    summary: "Expands divisions, narrows multiplies and picks float forms for AMD's instructions",
    run: Run::Function(|module, id, body, remarks| Ok(run(module, id, body, remarks))),
};

/// A longer vector is left whole.
const MOST_LANES: u32 = 1024;

struct Preparer<'a> {
    builder: Builder<'a>,
    function: GlobalId,
    remarks: &'a mut Remarks,
    facts: Facts,
    /// Only where some instruction will ask.
    uniformity: Option<Arc<Uniformity>>,
    uses: Arc<Uses>,
    /// Whether the function lets `float` denormals be taken for zero.
    flushes: bool,
}

fn run(module: &mut Module, function: GlobalId, body: &mut Body, remarks: &mut Remarks) -> bool {
    let mut insts = body.snapshot(body.flow().cfg.order().iter().copied());
    insts.retain(|&inst| may_be_rewritten(module, body, &body[inst]));
    let Some(&first) = insts.first() else { return false };
    let mode = ["denormal-fp-math-f32", "denormal-fp-math"].map(|key| module.string_attribute(function, key));
    let flushes = mode[0].or(mode[1]).is_some_and(|mode| mode.split(',').all(|part| part == "preserve-sign"));
    let (facts, uses) = (Facts::new(body), Uses::of(body));
    let is_asked = insts.iter().any(|&inst| depends_on_uniformity(module, body, &facts, &body[inst]));
    let uniformity = is_asked.then(|| Uniformity::of(module, function, body));
    let builder = Builder::before(module, body, first);
    let mut preparer = Preparer { builder, function, remarks, facts, uniformity, uses, flushes };
    let mut changed = false;
    for &inst in &insts {
        let data = preparer.builder.body[inst].clone();
        (preparer.builder.position, preparer.builder.span) = (Position::Before(inst), data.span);
        if let Some(value) = preparer.rewrite(inst, &data) {
            preparer.builder.replace(inst, value);
            changed = true;
        }
    }
    preparer.builder.body.commit_replacements();
    insts.retain(|&inst| preparer.builder.body[inst].op == Op::Phi);
    changed |= preparer.break_phis(&insts);
    if changed {
        remove_dead_code(module, body);
    }
    changed
}

/// A quick look, which spares most functions the analyses.
fn may_be_rewritten(module: &Module, body: &Body, data: &InstData) -> bool {
    let is_select = |&operand: &Value| {
        let uncast = body.definition(operand).filter(|it| matches!(it.op, Op::Cast(_))).map(|it| it.operands[0]);
        body.definition(uncast.unwrap_or(operand)).is_some_and(|it| it.op == Op::Select)
    };
    let is_narrow = |ty: Type| matches!(module.types.int_bits(ty), Some(2..=16));
    match data.op {
        Op::Binary(BinaryOp::Mul | BinaryOp::FDiv) | Op::Cast(CastOp::AddrSpaceCast) => true,
        Op::Binary(op) => op.is_int_division() || is_narrow(data.ty) || data.operands.iter().any(is_select),
        Op::ICmp(_) => is_narrow(module.type_of(body, data.operands[0])),
        Op::Select => is_narrow(data.ty) || module.types.float_kind(module.types.scalar(data.ty)).is_some(),
        Op::Load(_) => matches!(module.space_of(body, data.operands[0]), Some(AddressSpace(4 | 6))),
        Op::Phi => module.types.shape(data.ty).is_some(),
        _ => matches!(module.intrinsic(data), Some(Intrinsic::BitReverse | Intrinsic::Sqrt | Intrinsic::MinNum)),
    }
}

fn depends_on_uniformity(module: &Module, body: &Body, facts: &Facts, data: &InstData) -> bool {
    let is_short =
        |&value: &Value| facts.get(module, body, value).is_none_or(|it| it.fits(24, false) || it.fits(24, true));
    let is_narrow = |ty: Type| matches!(module.types.int_bits(ty), Some(2..=16));
    match data.op {
        Op::Load(_) => module.types.store_size_of(data.ty) < 4,
        Op::Binary(BinaryOp::Mul) => data.operands.iter().all(is_short),
        op => matches!(op, Op::ICmp(_)) || is_narrow(data.ty),
    }
}

impl Preparer<'_> {
    /// `None` only where the answer makes no difference.
    fn is_uniform(&self, inst: Inst) -> Option<bool> {
        Some(self.uniformity.as_ref()?.is_uniform(inst.into()))
    }

    fn rewrite(&mut self, inst: Inst, data: &InstData) -> Option<Value> {
        match (data.op, self.builder.module.intrinsic(data)) {
            (Op::Binary(op), _) => self
                .fold_into_select(op, data)
                .or_else(|| self.promote(inst, data))
                .or_else(|| self.multiply_24(inst, data))
                .or_else(|| self.divide_integers(op, data))
                .or_else(|| self.divide_floats(data)),
            (Op::ICmp(_), _) | (_, Some(Intrinsic::BitReverse)) => self.promote(inst, data),
            (Op::Select, _) => self.promote(inst, data).or_else(|| self.guarded_fract(inst, data)),
            (Op::Load(access), _) => self.widen_load(inst, data, access),
            (Op::Cast(_), _) => self.cast_non_null(data),
            (_, Some(Intrinsic::Sqrt)) => self.square_root(inst, data),
            (_, Some(Intrinsic::MinNum)) => self.bare_fract(data),
            _ => None,
        }
    }

    fn remark(&mut self, id: &'static str, message: &str) {
        self.remarks.applied(id, self.builder.span, || message.to_owned());
    }

    fn has_one_use(&self, value: Value) -> bool {
        value.as_inst().is_some_and(|inst| self.uses.users(inst).len() == 1)
    }

    /// The type of a scalar, or of the lanes of a vector that [`Self::by_lanes`] takes.
    fn lane_type(&self, ty: Type) -> Option<Type> {
        let types = &self.builder.module.types;
        types.shape(ty).is_none_or(|(count, scalable)| !scalable && count <= MOST_LANES).then(|| types.scalar(ty))
    }

    /// The bits of a constant, or of every lane of it.
    fn splat_bits(&self, value: Value) -> Option<u64> {
        let module = &*self.builder.module;
        match module.const_kind(value)? {
            &ConstKind::Splat(lane) => module.as_bits(lane.into()),
            ConstKind::Aggregate(lanes) if lanes.iter().all(|&it| it == lanes[0]) => {
                module.as_bits((*lanes.first()?).into())
            }
            ConstKind::Zero => Some(0),
            _ => module.as_bits(value),
        }
    }

    /// What holds for an integer, or for every lane of a vector of them.
    fn known(&mut self, value: Value) -> Option<Known> {
        let Builder { module, body, .. } = &mut self.builder;
        let ty = module.type_of(body, value);
        let Some((count, _)) = module.types.shape(ty) else { return self.facts.get(module, body, value) };
        let bits_of = |ty: Type| module.types.int_bits(module.types.scalar(ty)).filter(|&bits| bits <= 64);
        let any = Known::anything(bits_of(ty)?);
        let of_constant = |module: &mut Module, vector: Value| {
            let mut lane = |index| module.constant_member(vector.as_const()?, index).and_then(|it| module.as_int(it));
            let lanes = (0..count.into()).map(|index| lane(index).map_or(any, |bits| Known::exactly(any.width, bits)));
            lanes.reduce(Known::or_else)
        };
        match body.definition(value).map(|data| (data.op, &data.operands[..])) {
            Some((Op::Cast(op @ (CastOp::ZExt | CastOp::SExt)), &[source])) => {
                Some(Known::anything(bits_of(module.type_of(body, source))?).resized(op, any.width))
            }
            Some((Op::Binary(op), &[_, right])) => {
                Some(Known::binary(op, Flags::empty(), any, of_constant(module, right)?))
            }
            _ => of_constant(module, value),
        }
    }

    /// Builds a value of type `ty` lane by lane.
    fn by_lanes<const N: usize>(
        &mut self,
        ty: Type,
        operands: [Value; N],
        mut build: impl FnMut(&mut Self, [Value; N]) -> Value,
    ) -> Value {
        let Some((count, _)) = self.builder.module.types.shape(ty) else { return build(self, operands) };
        (0..count).fold(self.builder.module.poison(ty), |vector, index| {
            let lanes = operands.map(|operand| self.lane(operand, index));
            let (lane, index) = (build(self, lanes), self.builder.i32(index));
            self.builder.value(Op::InsertElement, ty, &[vector, lane, index])
        })
    }

    fn lane(&mut self, vector: Value, index: u32) -> Value {
        let builder = &mut self.builder;
        vector.as_const().and_then(|it| builder.module.constant_member(it, index.into())).unwrap_or_else(|| {
            let (ty, index) = (builder.module.types.scalar(builder.type_of(vector)), builder.i32(index));
            builder.value(Op::ExtractElement, ty, &[vector, index])
        })
    }
}
