//! The computation inside a statement, and which reads and writes are needed at all.

use super::walk::Modeller;
use super::{Attempt, Induction, Refusal, Scop};
use rustc_hash::FxHashSet;
use warpglass_ir::text::describe_type;
use warpglass_ir::*;

const EXACT_MATHS: &[&str] =
    &["fabs", "copysign", "sqrt", "fma", "fmin", "fmax", "floor", "ceil", "trunc", "rint", "nearbyint", "fmod"];

/// The C library's maths functions count, since a kernel has no `errno`.
pub fn is_pure_call(module: &Module, body: &Body, data: &InstData) -> bool {
    let Some(callee) = module.callee(data).filter(|&callee| module[callee].is_declaration()) else { return false };
    let (name, arguments) = (module.name(callee), module.arguments(data));
    let is_closed = !arguments.is_empty() && arguments.iter().all(|&it| module.type_of(body, it) == data.ty);
    let stem = if data.ty == Type::F32 { name.strip_suffix('f').unwrap_or_default() } else { name };
    let is_maths = || EXACT_MATHS.contains(&stem) || MathFunction::from_stem(stem).is_some();
    match module.intrinsic(data) {
        Some(Intrinsic::Grid(..) | Intrinsic::LaneId) => false,
        Some(intrinsic) => intrinsic.is_pure(),
        None if matches!(data.ty, Type::F32 | Type::F64) => is_closed && is_maths() || name.starts_with("llvm.powi."),
        None => is_closed && matches!(name, "abs" | "labs" | "llabs"),
    }
}

impl Scop<'_> {
    /// What a step computes from. A read has nothing.
    pub fn inputs(&self, module: &Module, inst: Inst) -> Vec<Value> {
        let data = &self.body[inst];
        match (self.inductions.get(&inst), data.op, module.intrinsic(data)) {
            (Some(&Induction::Stepping { initial, step, .. }), ..) => vec![initial, step],
            (_, Op::Phi | Op::Load(_), _) | (.., Some(Intrinsic::MemCpy)) => Vec::new(),
            (.., Some(Intrinsic::MemSet)) => vec![data.operands[2]],
            (_, Op::Call(_), _) => module.arguments(data).to_vec(),
            _ => data.operands.to_vec(),
        }
    }

    /// The instructions that the values take, each after its inputs, and without invariants.
    pub fn steps(&self, module: &Module, roots: &[Value]) -> Vec<Inst> {
        let (mut steps, mut seen) = (Vec::new(), FxHashSet::default());
        let mut work: Vec<_> = roots.iter().rev().map(|&root| (root, false)).collect();
        while let Some((value, is_ready)) = work.pop() {
            let Some(inst) = value.as_inst().filter(|_| !self.region.is_invariant(self.body, value)) else { continue };
            if is_ready {
                steps.push(inst);
            } else if seen.insert(inst) {
                work.push((value, true));
                work.extend(self.inputs(module, inst).into_iter().rev().map(|input| (input, false)));
            }
        }
        steps
    }
}

impl Modeller<'_, '_> {
    pub(super) fn check_type(&self, ty: Type, span: Span) -> Attempt<()> {
        match ty {
            Type::I1 | Type::I8 | Type::I16 | Type::I32 | Type::I64 | Type::F16 | Type::F32 | Type::F64 => Ok(()),
            _ => Err(Refusal::new("type", span, format!("it computes with `{}`", describe_type(self.module, ty)))),
        }
    }

    /// Keeps what leads to memory or to a result, which all has to be fit for a kernel.
    pub(super) fn drop_unused(&mut self) -> Attempt<()> {
        let mut work: Vec<_> = (0..self.scop.arrays.len()).filter(|&array| self.scop.is_visible(array)).collect();
        let (mut live, mut used) = (FxHashSet::from_iter(work.iter().copied()), FxHashSet::default());
        while let Some(array) = work.pop() {
            for (event, value) in self.writes.iter().filter(|write| write.0.place.array == array) {
                self.check_type(event.place.ty, event.place.span)?;
                let tested = event.guards.iter().flat_map(|guard| &guard.literals).map(|literal| literal.value);
                for step in self.scop.steps(self.module, &Vec::from_iter(tested.chain([*value]))) {
                    self.check_step(step)?;
                    used.insert(step);
                    let source = self.reads.get(&step).map(|read| read.place.array);
                    work.extend(source.filter(|&source| live.insert(source)));
                }
            }
        }
        self.writes.retain(|write| live.contains(&write.0.place.array));
        self.reads.retain(|inst, _| used.contains(inst));
        Ok(())
    }

    fn check_step(&self, step: Inst) -> Attempt<()> {
        let data = &self.body[step];
        if let Some(refusal) = self.unreadable.get(&step) {
            return Err(refusal.clone());
        }
        let types = self.scop.inputs(self.module, step).into_iter().map(|input| self.type_of(input)).chain([data.ty]);
        types.filter(|&ty| ty != Type::VOID).try_for_each(|ty| self.check_type(ty, data.span))
    }
}
