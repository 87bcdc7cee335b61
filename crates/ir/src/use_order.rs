//! `uselistorder` directives. We keep no use lists, so they mean nothing to us, but they are printed again.
//!
//! LLVM refuses a directive whose length is not the value's number of uses, so uses are counted here as it counts them.

use crate::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::RangeInclusive;

#[derive(Clone)]
pub(crate) struct UseOrder {
    /// The function that the value is part of; `None` for a constant.
    pub function: Option<GlobalId>,
    pub value: Value,
    pub positions: Vec<u32>,
    /// Whether the directive stands outside any body.
    pub is_outside: bool,
}

pub(crate) struct UseCount {
    /// In the text that we print, up to its metadata.
    pub printed: u32,
    /// In text that is ordered otherwise, or that LLVM rewrites as it reads.
    pub possible: RangeInclusive<u32>,
}

#[derive(Default)]
pub(crate) struct UseCounts {
    uses: FxHashMap<(Option<GlobalId>, Value), u32>,
    /// The constants whose operands have been counted.
    reached: FxHashSet<Const>,
    /// How often a constant is part of one that only numbered metadata holds.
    late_uses: FxHashMap<Const, u32>,
    addressed: FxHashSet<(GlobalId, Block)>,
}

/// What LLVM makes of a cast to the same type, or an offset of zero.
fn folded(module: &Module, mut constant: Const) -> Const {
    while let ConstData { ty, kind: ConstKind::Expr(expr) } = &module.constants[constant] {
        let Some((&base, indices)) = expr.operands.split_first() else { break };
        let stays_put = matches!(expr.op, Op::Gep { .. } | Op::Cast(CastOp::Bitcast))
            && expr.in_range.is_none()
            && indices.iter().all(|&index| module.as_int(index.into()) == Some(0));
        if !stays_put || module.constants[base].ty != *ty {
            break;
        }
        constant = base;
    }
    constant
}

/// Numbers, `null` and the like have no use list, and LLVM takes any directive for them.
fn has_use_list(module: &Module, constant: Const) -> bool {
    let kind = &module.constants[constant].kind;
    matches!(kind, ConstKind::Global(_) | ConstKind::BlockAddress(_) | ConstKind::Expr(_) | ConstKind::InlineAsm(_))
        || !kind.operands().is_empty()
}

impl UseCounts {
    pub fn new(module: &Module) -> UseCounts {
        let mut counts =
            UseCounts { addressed: module.block_addresses.iter().copied().collect(), ..Default::default() };
        for &id in module.globals() {
            module[id].operands().into_iter().for_each(|constant| counts.add(module, id, constant.into()));
            let Some(body) = module[id].body() else { continue };
            body.all_insts().for_each(|inst| counts.add_operands(module, id, &body[inst]));
        }
        for constant in module.constants.keys().filter(|constant| !counts.reached.contains(constant)) {
            for &operand in module.constants[constant].kind.operands() {
                *counts.late_uses.entry(folded(module, operand)).or_default() += 1;
            }
        }
        counts
    }

    fn add_operands(&mut self, module: &Module, function: GlobalId, data: &InstData) {
        let signature = data.op.call().and_then(|call| module.types.signature(module.calls[call].signature));
        for (index, &operand) in data.operands.iter().enumerate() {
            let param = signature.zip(index.checked_sub(1)).and_then(|(signature, index)| signature.params.get(index));
            if data.op.is_debug() || param == Some(&Type::METADATA) {
                operand.as_const().into_iter().for_each(|constant| self.reach(module, folded(module, constant)));
            } else if data.op != Op::Phi || index % 2 == 0 {
                self.add(module, function, operand);
            }
        }
    }

    fn add(&mut self, module: &Module, function: GlobalId, value: Value) {
        match value.as_const() {
            Some(constant) => self.add_constant(module, constant),
            None => *self.uses.entry((Some(function), value)).or_default() += 1,
        }
    }

    fn add_constant(&mut self, module: &Module, constant: Const) {
        let constant = folded(module, constant);
        *self.uses.entry((None, constant.into())).or_default() += 1;
        self.reach(module, constant);
    }

    fn reach(&mut self, module: &Module, constant: Const) {
        if self.reached.insert(constant) {
            module.constants[constant].kind.operands().iter().for_each(|&operand| self.add_constant(module, operand));
        }
    }

    /// `None` where any length will do.
    pub fn of(&self, module: &Module, order: &UseOrder) -> Option<UseCount> {
        let Some(constant) = order.value.as_const().map(|constant| folded(module, constant)) else {
            let uses = self.uses.get(&(order.function, order.value)).copied().unwrap_or(0);
            let block = order.function.zip(order.value.as_block());
            let printed = uses + u32::from(block.is_some_and(|block| self.addressed.contains(&block)));
            return Some(UseCount { printed, possible: uses..=printed });
        };
        let printed = self.uses.get(&(None, constant.into())).copied().unwrap_or(0);
        // Calls of `llvm.dbg.*` have become records, and LLVM may fold or merge constants that we keep apart.
        let is_plain = module.as_global(constant.into()).is_some_and(|id| !module.name(id).starts_with("llvm.dbg."));
        let most = printed + self.late_uses.get(&constant).copied().unwrap_or(0);
        let possible = if is_plain { printed..=most } else { 0..=u32::MAX };
        has_use_list(module, constant).then_some(UseCount { printed, possible })
    }
}

impl Module {
    /// For whoever has changed the module.
    pub fn forget_use_orders(&mut self) {
        self.use_orders.clear();
    }

    /// The directives that LLVM will accept in what we print.
    pub(crate) fn printable_use_orders(&self) -> Vec<&UseOrder> {
        if self.use_orders.is_empty() {
            return Vec::new();
        }
        let counts = UseCounts::new(self);
        let fits =
            |order: &&UseOrder| counts.of(self, order).is_none_or(|it| it.printed as usize == order.positions.len());
        self.use_orders.iter().filter(fits).collect()
    }
}
