//! There are no use lists. [`Body::replace`] only records where an instruction's users should look instead;
//! [`Body::resolve`] follows such records, and [`Body::commit_replacements`] rewrites all operands in one sweep.

use crate::{Body, EntityRef, Inst, Operands, Value};
use std::hint::select_unpredictable;

/// By instruction, what stands for it, or [`Value::NOTHING`]. The last entry is that for all other values. The table is
/// empty while nothing has been replaced.
type Table = [Value];

#[inline(always)]
fn replacement(table: &Table, value: Value) -> Value {
    table.len().checked_sub(1).map_or(Value::NOTHING, |last| table[value.inst_index().min(last)])
}

#[inline(always)]
fn has_replaced(table: &Table, operands: &Operands) -> bool {
    let mut common = Value::NOTHING.inst_index();
    operands.for_each_padded(|operand| common &= replacement(table, operand).inst_index());
    common != Value::NOTHING.inst_index()
}

#[inline(never)]
fn resolve_each(table: &mut Table, operands: &mut Operands) {
    operands.map_padded(|operand| {
        let next = replacement(table, operand);
        select_unpredictable(next == Value::NOTHING, operand, next)
    });
    // What stands for an instruction has seldom been replaced itself.
    if has_replaced(table, operands) {
        operands.iter_mut().for_each(|operand| *operand = resolve(table, *operand));
    }
}

#[inline]
fn resolve(table: &mut Table, value: Value) -> Value {
    let mut last = value;
    while replacement(table, last) != Value::NOTHING {
        last = table[last.inst_index()];
    }
    // Shorten the chain, so that long ones are walked once.
    let mut link = value;
    while link != last {
        link = std::mem::replace(&mut table[link.inst_index()], last);
    }
    last
}

impl Body {
    /// Removes an instruction, and has its users use `value`.
    pub fn replace(&mut self, inst: Inst, value: Value) {
        let value = self.resolve(value);
        assert_ne!(value, inst.into(), "an instruction cannot replace itself");
        self.remove(inst);
        if self.replacements.len() <= inst.index() + 1 {
            self.replacements.resize(self.insts.len() + 1, Value::NOTHING);
        }
        self.replacements[inst.index()] = value;
    }

    /// What has taken the place of `value`, or `value` itself.
    #[inline]
    pub fn resolve(&mut self, value: Value) -> Value {
        resolve(&mut self.replacements, value)
    }

    #[inline]
    pub fn resolve_operands(&mut self, inst: Inst) {
        if !self.replacements.is_empty() && has_replaced(&self.replacements, &self.insts[inst.index()].operands) {
            self.cache.note_edit();
            resolve_each(&mut self.replacements, &mut self.insts[inst.index()].operands);
        }
    }

    #[inline]
    pub fn commit_replacements(&mut self) {
        if !self.replacements.is_empty() {
            self.resolve_all_operands();
        }
    }

    fn resolve_all_operands(&mut self) {
        self.cache.note_edit();
        let table = &mut std::mem::take(&mut self.replacements)[..];
        let is_placed = self.inst_links.membership(self.insts.len());
        for (index, data) in self.insts.iter_mut().enumerate() {
            if is_placed(index) & has_replaced(table, &data.operands) {
                resolve_each(table, &mut data.operands);
            }
        }
    }
}
