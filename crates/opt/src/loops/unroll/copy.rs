//! Copies of a loop's iterations. The original loop is left as it was: unreachable, or as the loop for the remainder.

use super::plan::{Plan, Tests, countdown};
use crate::loops::{before_loop, copy_mapped, edit_hints};
use warpglass_analysis::{ExitTest, Loop};
use warpglass_ir::*;

/// What each of the loop's instructions and blocks is in the latest copy.
#[derive(Default)]
pub(super) struct Copies {
    insts: SecondaryMap<Inst, Option<Value>>,
    blocks: SecondaryMap<Block, Option<Block>>,
}

impl Copies {
    fn of(&self, value: Value) -> Value {
        value.as_inst().and_then(|inst| self.insts[inst]).unwrap_or(value)
    }
}

struct Unroller<'a> {
    builder: Builder<'a>,
    of: &'a Loop<'a>,
    copies: &'a mut Copies,
    /// The header's phis, each with its value on entry and from the latch.
    phis: Vec<(Inst, Value, Value)>,
    /// For each edge that leaves the loop, the phis at its end and what they get.
    leaving: rustc_hash::FxHashMap<Block, Vec<(Inst, Value)>>,
}

pub(super) fn unroll(module: &mut Module, body: &mut Body, of: &Loop<'_>, plan: Plan, copies: &mut Copies) {
    let ends = |phi: Inst| Some((phi, body[phi].incoming_from(of.entering)?, body[phi].incoming_from(of.latch)?));
    let phis: Vec<_> = body.phis(of.header).filter_map(ends).collect();
    let mut exits: Vec<_> = of.exits(body).into_iter().map(|exit| exit.1).collect();
    exits.sort_unstable();
    exits.dedup();
    let mut leaving = rustc_hash::FxHashMap::<Block, Vec<_>>::default();
    for phi in exits.into_iter().flat_map(|exit| body.phis(exit)) {
        body[phi].incoming().for_each(|(value, from)| leaving.entry(from).or_default().push((phi, value)));
    }
    let mut unroller = Unroller { builder: before_loop(module, body, of), of, copies, phis, leaving };
    match plan {
        Plan::Full(trips) => unroller.fully(trips.count, trips.exiting),
        Plan::Partial { factor, tests } => unroller.in_part(factor, tests),
    }
}

impl Unroller<'_> {
    fn new_block(&mut self, like: Block) -> Block {
        let BlockData { name, span, .. } = self.builder.body[like];
        self.builder.body.add_block(name, span, Some(self.of.header))
    }

    fn next_values(&self) -> Vec<Value> {
        self.phis.iter().map(|phi| self.copies.of(phi.2)).collect()
    }

    fn fully(&mut self, count: u64, exiting: Block) {
        let entry = self.builder.body.terminator(self.of.entering);
        self.builder.body.remove(entry);
        let (mut open, mut values) = (self.of.entering, self.phis.iter().map(|phi| phi.1).collect::<Vec<_>>());
        for iteration in 1..=count {
            open = self.iteration(open, &values, Some((exiting, iteration < count)), None);
            values = self.next_values();
        }
        self.builder.position = Position::End(open);
        self.builder.inst(Op::Unreachable, Type::VOID, &[]);
    }

    fn in_part(&mut self, factor: u64, tests: Tests) {
        let (of, top) = (self.of, self.new_block(self.of.header));
        let back = self.builder.body.terminator(of.latch);
        let hints = self.builder.module.attachment(self.builder.body[back].metadata, "llvm.loop");
        let forbid_more = |branch: Inst, builder: &mut Builder<'_>| {
            let hints =
                edit_hints(builder.module, hints, |name| !name.contains(".unroll."), Some("llvm.loop.unroll.disable"));
            builder.body[branch].metadata =
                builder.module.with_attachment(builder.body[branch].metadata, "llvm.loop", Some(hints));
        };
        self.builder.span = self.builder.body[back].span;
        let remainder =
            countdown(self.builder.module, self.builder.body, of, factor).filter(|_| tests == Tests::InRemainder);
        let entry = self.builder.body.terminator(of.entering);
        let limit = remainder.map(|(test, reach)| self.guard(test, reach, top));
        if limit.is_none() {
            self.builder.br(top);
        }
        self.builder.body.remove(entry);

        let mut phis = Vec::new();
        for &(old, start, _) in self.phis.iter().rev() {
            let data = InstData { operands: [start, of.entering.into()][..].into(), ..self.builder.body[old].clone() };
            phis.insert(0, self.builder.body.create(data));
            self.builder.body.place(phis[0], top, self.builder.body.first_inst(top));
        }
        let (mut open, mut values) = (top, phis.iter().map(|&phi| phi.into()).collect::<Vec<Value>>());
        for _ in 1..factor {
            open = self.iteration(open, &values, (tests != Tests::Kept).then_some((of.latch, true)), None);
            values = self.next_values();
        }
        let latch = match remainder.zip(limit) {
            None => self.iteration(open, &values, None, Some(top)),
            Some(((test, _), limit)) => {
                let latch = self.iteration(open, &values, Some((of.latch, true)), None);
                self.leave_to_remainder(latch, top, test, limit);
                forbid_more(back, &mut self.builder);
                latch
            }
        };
        forbid_more(self.builder.body.terminator(latch), &mut self.builder);
        phis.into_iter()
            .zip(self.next_values())
            .for_each(|(phi, next)| self.builder.body[phi].add_incoming(next, latch));
    }

    /// Enters the copies if `reach` more steps all pass the test. Gives the bound within which that is so again.
    fn guard(&mut self, test: ExitTest, reach: i64, top: Block) -> Value {
        let (builder, start) = (&mut self.builder, test.induction.start);
        let limit = builder.binary_imm(BinaryOp::Add, test.bound, reach.wrapping_neg() as u64);
        let (last, first) = if reach > 0 { (test.bound, start) } else { (start, test.bound) };
        let (starts_within, distance) = (builder.icmp(test.predicate, start, test.bound), builder.sub(last, first));
        let longer = if test.predicate.accepts_equal() { IntPredicate::Uge } else { IntPredicate::Ugt };
        let is_long = builder.icmp_imm(longer, distance, reach.unsigned_abs());
        let enters = builder.and(starts_within, is_long);
        builder.cond_br(enters, top, self.of.header);
        limit
    }

    fn leave_to_remainder(&mut self, latch: Block, top: Block, test: ExitTest, limit: Value) {
        let (rest, back) = (self.new_block(self.of.latch), self.builder.body.terminator(self.of.latch));
        self.builder.body[rest].name = Some(self.builder.module.symbols.intern("remainder"));
        (self.builder.position, self.builder.span) = (Position::End(latch), self.builder.body[back].span);
        let goes_on = self.builder.icmp(test.predicate, self.copies.of(test.induction.next.into()), limit);
        self.builder.cond_br(goes_on, top, rest);
        self.builder.position = Position::End(rest);
        let mut branch = self.builder.body[back].clone();
        branch.operands[0] = self.copies.of(branch.operands[0]);
        branch.metadata = self.builder.module.filter_attachments(branch.metadata, |kind| kind == "dbg");
        self.builder.insert(branch);
        self.feed_exits(self.of.latch, rest);
        self.phis.iter().for_each(|&(phi, _, next)| self.builder.body[phi].add_incoming(self.copies.of(next), rest));
    }

    fn feed_exits(&mut self, original: Block, copy: Block) {
        for &(phi, value) in self.leaving.get(&original).into_iter().flatten() {
            self.builder.body[phi].add_incoming(self.copies.of(value), copy);
        }
    }

    /// Copies one iteration, starting at the end of `open`, with `values` for the header's phis. `known` names a block,
    /// and whether its branch stays in the loop this time.
    ///
    /// With `repeat_at`, the back edge goes there and this gives the latch. Otherwise it gives the block, as yet without
    /// a terminator, in which the next iteration starts.
    fn iteration(
        &mut self,
        open: Block,
        values: &[Value],
        known: Option<(Block, bool)>,
        repeat_at: Option<Block>,
    ) -> Block {
        let of = self.of;
        self.phis.iter().zip(values).for_each(|(phi, &value)| self.copies.insts[phi.0] = Some(value));
        for &block in of.blocks() {
            self.copies.blocks[block] = Some(if block == of.header { open } else { self.new_block(block) });
        }
        let (mut inner_phis, mut next) = (Vec::new(), repeat_at);
        for &block in of.blocks() {
            let copy = self.copies.blocks[block].unwrap_or(open);
            self.builder.position = Position::End(copy);
            let (mut cursor, end) = (self.builder.body.first_inst(block), self.builder.body.terminator(block));
            while let Some(inst) = cursor.filter(|&inst| inst != end) {
                cursor = self.builder.body.next_inst(inst);
                let data = self.builder.body[inst].clone();
                self.copies.insts[inst] = Some(match data.op {
                    Op::Phi if block == of.header => continue,
                    Op::Phi => (*inner_phis.push_mut(self.builder.insert(data))).into(),
                    _ => copy_mapped(&mut self.builder, data, |value| self.copies.of(value)),
                });
            }
            let mut branch = self.builder.body[end].clone();
            let stays = known.filter(|known| known.0 == block).map(|known| known.1);
            if let Some(target) = stays.and_then(|stays| branch.successors().find(|&it| of.contains(it) == stays)) {
                branch = InstData::new(Op::Br, Type::VOID, &[target.into()], branch.span);
            }
            if repeat_at.is_none() && branch.op == Op::Br && branch.operands[0] == of.header.into() {
                next = Some(copy);
                continue;
            }
            if block == of.latch && repeat_at.is_none() {
                branch.metadata = self.builder.module.with_attachment(branch.metadata, "llvm.loop", None);
                next = Some(self.new_block(of.header));
            }
            for operand in &mut branch.operands {
                *operand = match operand.as_block() {
                    Some(target) if target == of.header => next.map_or(*operand, Value::from),
                    Some(target) if of.contains(target) => self.copies.blocks[target].map_or(*operand, Value::from),
                    _ => self.copies.of(*operand),
                };
            }
            self.builder.insert(branch);
            if stays != Some(true) {
                self.feed_exits(block, copy);
            }
        }
        for phi in inner_phis {
            for operand in &mut self.builder.body[phi].operands {
                let block = operand.as_block().and_then(|block| self.copies.blocks[block]);
                *operand = block.map_or(self.copies.of(*operand), Value::from);
            }
        }
        match repeat_at {
            Some(_) => self.copies.blocks[of.latch].unwrap_or(open),
            None => next.unwrap_or(open),
        }
    }
}
