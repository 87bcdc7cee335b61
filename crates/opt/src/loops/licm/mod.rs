//! Loop-invariant code motion. What is harmless moves to the preheader from anywhere in the loop. A load or a division
//! moves only if the first iteration is sure to run it, and a load only if nothing in the loop can change what it reads.

mod promotion;

use super::with_loops;
use crate::accesses::{PATIENCE, how_it_changes};
use crate::{Pass, Remarks, Run, promote};
use warpglass_analysis::effects::{Behaviour, Effect, effect, forget_promises, is_speculatable};
use warpglass_analysis::{Aliasing, Loop, Memory};
use warpglass_ir::*;

pub static LICM: Pass = Pass {
    name: "licm",
    summary: "Moves work that is the same in every iteration out of its loop",
    run: Run::Function(|module, function, body, remarks| {
        Ok(with_loops(module, body, remarks, |module, body, loops, remarks| {
            let (aliasing, mut slots) = (&*Aliasing::of(function, body), Vec::new());
            let mut changed = false;
            for of in loops {
                let mut mover = Mover::new(module, function, body, of, aliasing, remarks);
                changed |= mover.hoist() | mover.keep_in_registers(&mut slots);
            }
            promote(module, body, &slots);
            changed
        }))
    }),
};

struct Mover<'a> {
    module: &'a mut Module,
    body: &'a mut Body,
    of: &'a Loop<'a>,
    aliasing: &'a Aliasing,
    remarks: &'a mut Remarks,
    /// The instructions of the loop's own blocks, each with whether the first iteration is sure to run it.
    own: Vec<(Inst, bool)>,
    /// Those of all its blocks that touch memory or may not return, and of these the ones that may change memory.
    accesses: Vec<Inst>,
    writers: Vec<Inst>,
}

impl<'a> Mover<'a> {
    fn new(
        module: &'a mut Module,
        function: GlobalId,
        body: &'a mut Body,
        of: &'a Loop<'a>,
        aliasing: &'a Aliasing,
        remarks: &'a mut Remarks,
    ) -> Self {
        let (mut own, mut accesses, mut writers, mut is_sure) =
            (Vec::with_capacity(64), Vec::with_capacity(16), Vec::new(), true);
        let loops = of.flow.loops();
        for &block in of.blocks() {
            let is_own = loops.innermost(block) == Some(of.header);
            let ends = || Loop::new(of.flow, block).is_some_and(|inner| inner.is_finite(module, function, body));
            is_sure = is_sure && (is_own || !loops.is_header(block) || ends());
            let always_runs = of.always_runs(block);
            for inst in body.insts(block) {
                let may = Behaviour::of(module, &body[inst]);
                own.extend(is_own.then_some((inst, is_sure && always_runs)));
                accesses.extend((may.touches_memory() || may.may_stop()).then_some(inst));
                writers.extend(may.changes_memory().then_some(inst));
                // A loop that waits for another thread is not among those that are promised to end.
                is_sure &= !may.may_stop() && (is_own || !may.synchronises);
            }
            is_sure &= body.successors(block).all(|target| of.contains(target));
        }
        Mover { module, body, of, aliasing, remarks, own, accesses, writers }
    }

    fn hoist(&mut self) -> bool {
        let (end, mut changed) = (self.body.terminator(self.of.entering), false);
        for position in 0..self.own.len() {
            let (inst, is_sure) = self.own[position];
            let data = &self.body[inst];
            if !data.operands.iter().all(|&it| self.of.is_invariant(self.body, it))
                || effect(self.module, data) == Effect::Any
            {
                continue;
            }
            let span = data.span;
            if let Some(reason) = self.obstacle(data, is_sure) {
                self.remarks.missed("not-hoisted", span, || format!("not hoisted: {reason}"));
                continue;
            }
            if !is_sure {
                forget_promises(self.module, &mut self.body[inst]);
            }
            self.remarks.applied("hoisted", span, || "hoisted: it is the same in every iteration".into());
            self.body.place_before(inst, end);
            changed = true;
        }
        changed
    }

    fn obstacle(&self, data: &InstData, is_sure: bool) -> Option<String> {
        let (module, body) = (&*self.module, &*self.body);
        if is_speculatable(module, data) {
            return None;
        }
        let place = self.aliasing.location(module, body, data);
        let object = place.map(|place| self.aliasing.object(place.address.family));
        if effect(module, data) == Effect::Reads && !object.is_some_and(|object| object.is_read_only) {
            if self.writers.len() > PATIENCE {
                return Some("the loop writes to memory in too many places".into());
            }
            let changes_it =
                |writer: &&InstData| place.is_none_or(|it| self.aliasing.may_write(module, body, writer, it));
            if let Some(writer) = self.writers.iter().map(|&writer| &body[writer]).find(changes_it) {
                return Some(format!("{} {}", self.remarks.cite(module, writer), how_it_changes(module, writer)));
            }
        }
        // A needless load of what other threads write would be a race, so only others are made on a guess.
        let is_harmless =
            place.zip(object).zip(data.op.memory_access()).is_some_and(|((place, object), (_, access))| {
                let (base, terms) = self.aliasing.parts(place.address.family);
                let end =
                    u64::try_from(place.address.offset).ok().zip(place.size).and_then(|it| it.0.checked_add(it.1));
                (object.is_read_only || object.memory == Some(Memory::Private))
                    && base == object.root
                    && terms.is_empty()
                    && end.zip(object.size(module, body)).is_some_and(|(end, size)| end <= size)
                    && module.align_of_access(access, data.ty)
                        <= object.align(module, body).at_offset(place.address.offset as u64)
            });
        (!is_sure && !is_harmless).then(|| "it may fail, and the loop may end without running it".into())
    }
}
