//! Loads that the scalar unit can do once they are widened, and casts that need no test for null.

use super::Preparer;
use crate::native::Native;
use warpglass_analysis::Memory;
use warpglass_gpu::mark_widened;
use warpglass_ir::*;

/// How many values the search for a pointer's objects looks at.
const PATIENCE: usize = 32;

impl Preparer<'_> {
    /// An aligned word cannot reach into another page, so the extra bytes do no harm.
    pub(super) fn widen_load(&mut self, inst: Inst, data: &InstData, access: Access) -> Option<Value> {
        let (is_uniform, builder, ty) = (self.is_uniform(inst)?, &mut self.builder, data.ty);
        let module = &mut *builder.module;
        let space = module.space_of(builder.body, data.operands[0])?;
        let lanes = module.types.shape(ty).map_or(Some(1), |(count, scalable)| (!scalable).then_some(count))?;
        let bits = module.types.scalar_bits(module.types.scalar(ty))?.checked_mul(lanes).filter(|&bits| bits < 32)?;
        let is_constant = Memory::of_space(module, space) == Some(Memory::Constant)
            || space.0 == 6 && module.triple().starts_with("amdg");
        let is_aligned = module.align_of_access(access, ty).bytes() >= 4;
        let is_number = module.types.address_space(module.types.scalar(ty)).is_none();
        if !(is_constant && is_aligned && is_number && access.is_plain() && is_uniform) {
            return None;
        }
        // Nothing is known of the added bits.
        let narrow = module.types.int(bits);
        let kept = module.filter_attachments(data.metadata, |kind| !matches!(kind, "range" | "noundef" | "nofpclass"));
        let metadata = mark_widened(module, kept, narrow);
        let word = builder.insert(InstData { ty: Type::I32, metadata, name: None, ..data.clone() });
        let value = builder.cast(CastOp::Trunc, word.into(), narrow);
        let value = if narrow == ty { value } else { builder.cast(CastOp::Bitcast, value, ty) };
        self.remark("widened", "this uniform load takes a whole word, so that the scalar unit can do it");
        Some(value)
    }

    /// Null is zero in the flat space and all ones in the two narrow ones, so a cast between them has to test for it.
    pub(super) fn cast_non_null(&mut self, data: &InstData) -> Option<Value> {
        let (Builder { module, body, .. }, source) = (&self.builder, data.operands[0]);
        let mut spaces = [module.space_of(body, source)?, module.types.address_space(data.ty)?];
        spaces.sort_unstable();
        let is_narrow = matches!(Memory::of_space(module, spaces[1]), Some(Memory::Shared | Memory::Private));
        if spaces[0] != AddressSpace::GENERIC || !is_narrow || !self.is_never_null(source) {
            return None;
        }
        self.remark("nonnull", "this pointer cannot be null, so its cast needs no test");
        Some(Native::NonNullCast.call(&mut self.builder, data.ty, &[source]))
    }

    fn is_never_null(&self, pointer: Value) -> bool {
        let Builder { module, body, .. } = &self.builder;
        let (mut seen, mut next) = (vec![pointer], 0);
        while let Some(&value) = seen.get(next) {
            let sources: Vec<Value> = match (body.definition(value), module.const_kind(value)) {
                _ if self.is_object(value) => Vec::new(),
                (Some(data), _) if data.op == Op::Phi => data.incoming().map(|entry| entry.0).collect(),
                (Some(data), _) if data.op == Op::Select => data.operands[1..].to_vec(),
                (Some(data), _) if keeps_object(data.op) => vec![data.operands[0]],
                (_, Some(ConstKind::Expr(expr))) if keeps_object(expr.op) => vec![expr.operands[0].into()],
                _ => return false,
            };
            if seen.len() + sources.len() > PATIENCE {
                return false;
            }
            for source in sources {
                seen.extend((!seen.contains(&source)).then_some(source));
            }
            next += 1;
        }
        true
    }

    /// Whether a pointer is known to be no null without a look at other pointers.
    fn is_object(&self, pointer: Value) -> bool {
        let Builder { module, body, .. } = &self.builder;
        match (pointer.kind(), module.const_kind(pointer)) {
            (ValueKind::Param(index), _) => module.param_attribute(self.function, index, "nonnull").is_some(),
            (ValueKind::Inst(inst), _) if body[inst].op == Op::Cast(CastOp::IntToPtr) => {
                let Some(known) = self.facts.get(module, body, body[inst].operands[0]) else { return false };
                let is_flat = body[inst].ty == Type::PTR;
                if is_flat { known.ones != 0 } else { known.zeros as u32 != 0 && module.triple().starts_with("amdg") }
            }
            (ValueKind::Inst(inst), _) => matches!(body[inst].op, Op::Alloca { .. }),
            (_, Some(&ConstKind::Global(id))) => module[id].linkage != Linkage::ExternWeak,
            (_, kind) => matches!(kind, Some(ConstKind::BlockAddress(_))),
        }
    }
}

fn keeps_object(op: Op) -> bool {
    matches!(op, Op::Gep { .. } | Op::Cast(CastOp::AddrSpaceCast | CastOp::Bitcast))
}
