//! A place that a loop stores to at a fixed address lives in a register meanwhile: one load before the loop, and one store
//! at each exit. The loop must be sure to store it, or other threads could see a store that the program never made.

use super::Mover;
use crate::accesses::PATIENCE;
use crate::loops::before_loop;
use warpglass_analysis::Location;
use warpglass_ir::*;

impl Mover<'_> {
    /// Adds the slots that stand for the places, which the caller turns into SSA values.
    pub(super) fn keep_in_registers(&mut self, slots: &mut Vec<Inst>) -> bool {
        let known = slots.len();
        if self.accesses.len() > PATIENCE {
            return false;
        }
        for (store, is_sure) in std::mem::take(&mut self.own) {
            let data = &self.body[store];
            let is_fixed = |pointer: Value| {
                self.of.is_invariant(self.body, pointer)
                    && pointer.as_inst().is_none_or(|it| slots.binary_search(&it).is_err())
            };
            if !matches!(data.op, Op::Store(access) if access.is_plain() && is_fixed(data.operands[1])) {
                continue;
            }
            let Some(place) = self.aliasing.location(self.module, self.body, data) else { continue };
            let (span, ty) = (data.span, self.module.type_of(self.body, data.operands[0]));
            let unsure = || "the loop may end without storing it".to_owned();
            match self.accesses_to(place, ty).and_then(|members| is_sure.then_some(members).ok_or_else(unsure)) {
                Ok(members) => {
                    for &member in &members {
                        self.remarks.applied("promoted", self.body[member].span, || {
                            "this place is kept in a register while the loop runs".into()
                        });
                    }
                    slots.push(self.redirect(store, ty, &members));
                }
                Err(reason) => {
                    self.remarks.missed("not-promoted", span, || format!("not kept in a register: {reason}"))
                }
            }
        }
        slots.len() > known
    }

    /// The loop's loads and stores of exactly this place, if nothing else in it can tell what the place holds.
    fn accesses_to(&self, place: Location, ty: Type) -> std::result::Result<Vec<Inst>, String> {
        let (module, body, mut members) = (&*self.module, &*self.body, Vec::new());
        for &inst in self.accesses.iter().filter(|&&inst| self.of.contains(body.block_of(inst))) {
            let data = &body[inst];
            let is_alike = match data.op {
                Op::Load(access) => access.is_plain() && data.ty == ty,
                Op::Store(access) => access.is_plain() && module.type_of(body, data.operands[0]) == ty,
                _ => false,
            };
            if is_alike && self.aliasing.location(module, body, data) == Some(place) {
                members.push(inst);
            } else if self.aliasing.may_read(module, body, data, place)
                || self.aliasing.may_write(module, body, data, place)
            {
                return Err(format!("{} may use the same memory", self.remarks.cite(module, data)));
            }
        }
        Ok(members)
    }

    fn redirect(&mut self, store: Inst, ty: Type, members: &[Inst]) -> Inst {
        let (InstData { op, span, .. }, pointer) = (self.body[store].clone(), self.body[store].operands[1]);
        let access = op.memory_access().map_or(Access::default(), |it| it.1);
        let mut exits: Vec<_> = self.of.exits(self.body).into_iter().map(|exit| exit.1).collect();
        exits.sort_unstable();
        exits.dedup();
        let mut builder = Builder { span, ..before_loop(self.module, self.body, self.of) };
        let slot = builder.alloca(ty, None, AddressSpace::PRIVATE);
        builder.body[slot].name = Some(builder.module.symbols.intern("kept"));
        if members.iter().any(|&member| matches!(builder.body[member].op, Op::Load(_))) {
            let start = builder.load(ty, pointer, access);
            builder.store(start, slot.into(), Access::default());
        }
        for exit in exits {
            builder.position = Position::Before(builder.body.first_non_phi(exit));
            let last = builder.load(ty, slot.into(), Access::default());
            builder.store(last, pointer, access);
        }
        for &member in members {
            self.body[member].operands.last_mut().into_iter().for_each(|pointer| *pointer = slot.into());
        }
        slot
    }
}
