//! WebGPU refuses a barrier unless it can prove that all threads of the workgroup reach it, and the barriers of emulated
//! warp operations stand wherever those did. Here all threads walk through the enclosing constructs, and a flag says which of them do the work:
//!
//! ```text
//! if (c) { A; barrier; B }           if (c) A;  barrier;  if (c) B
//! do { A; barrier } while (c)        on = true;  do { if (on) A;  barrier;  on = on && c } while (any thread is on)
//! ```
//!
//! Meanwhile all values that cross blocks are kept in stack slots, which a thread that is off leaves as they were.

use warpglass_analysis::{Node, Structure, Uniformity};
use warpglass_ir::*;
use warpglass_opt::{Remarks, promote, structurize};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pointers {
    /// They are values like any other.
    Physical,
    /// As in SPIR-V: no slot can hold one, nor what is left of `i16` and `i64`.
    Logical,
}

fn is_barrier(module: &Module, body: &Body, inst: Inst) -> bool {
    module.intrinsic(&body[inst]) == Some(Intrinsic::Barrier)
}

/// The blocks that end in the branches of constructs which hold a barrier, and of those that need predication.
#[derive(Default)]
struct Survey {
    has_barrier: SecondaryMap<Block, bool>,
    doubtful: std::collections::BTreeSet<Block>,
}

impl Survey {
    fn visit(&mut self, module: &Module, body: &Body, uniformity: &Uniformity, nodes: &[Node]) -> bool {
        let mut any = false;
        for node in nodes {
            let (branch, condition, parts): (_, _, &[&[Node]]) = match node {
                Node::Block(block) => {
                    any |= body.insts(*block).any(|inst| is_barrier(module, body, inst));
                    continue;
                }
                Node::If { head, condition, then, otherwise, .. } => (*head, *condition, &[then, otherwise]),
                Node::Loop { latch, condition, body, .. } => (*latch, *condition, &[body]),
            };
            self.has_barrier[branch] =
                parts.iter().fold(false, |any, part| self.visit(module, body, uniformity, part) | any);
            self.doubtful.extend((self.has_barrier[branch] && !uniformity.is_uniform(condition)).then_some(branch));
            any |= self.has_barrier[branch];
        }
        any
    }
}

/// The body must be structured, and stays so. `uniformity` is what the target can rely on across a block.
pub fn uniform_barriers(
    module: &mut Module,
    id: GlobalId,
    body: &mut Body,
    remarks: &mut Remarks,
    pointers: Pointers,
    uniformity: impl FnOnce(&Module, &Body) -> Uniformity,
) -> Result<bool> {
    if !body.all_insts().any(|inst| is_barrier(module, body, inst)) {
        return Ok(false);
    }
    let (structure, mut survey) = (Structure::new(body)?, Survey::default());
    survey.visit(module, body, &uniformity(module, body), &structure.nodes);
    if survey.doubtful.is_empty() {
        return Ok(false);
    }
    for &branch in &survey.doubtful {
        remarks.applied("predicated-barrier", body[body.terminator(branch)].span, || {
            "a barrier depends on this branch, which is not provably uniform, so all threads follow it under a flag"
                .into()
        });
    }
    let origins = origins_of_phis(body);
    let (old_blocks, first): (Vec<_>, _) = (body.blocks().collect(), body.entry());
    let entry = body.add_block(None, Span::NONE, Some(first));
    let mut walker = Walker {
        builder: Builder::at_end(module, body, entry, Span::NONE),
        survey,
        pointers,
        slots: Vec::new(),
        births: SecondaryMap::new(),
    };
    walker.demote(&old_blocks, &origins);
    walker.builder.position = Position::End(entry);
    walker.sequence(&structure.nodes, None);
    walker.builder.inst(Op::Ret, Type::VOID, &[]);
    let slots = walker.slots;
    old_blocks.into_iter().for_each(|block| body.remove_block(block));
    promote(module, body, &slots);
    structurize(module, id, body, remarks)?;
    Ok(true)
}

/// For each block that joins, the last block before the construct that it belongs to.
fn origins_of_phis(body: &Body) -> SecondaryMap<Block, Option<Block>> {
    let (flow, mut origins) = (body.flow(), SecondaryMap::new());
    for block in body.blocks() {
        let dominator = flow.dominators().parent(block);
        let left_loop =
            dominator.and_then(|it| flow.loops().innermost(it)).filter(|&it| !flow.loops().contains(it, block));
        origins[block] = left_loop.map_or(dominator, |header| flow.dominators().parent(header));
    }
    origins
}

struct Walker<'a> {
    builder: Builder<'a>,
    survey: Survey,
    pointers: Pointers,
    slots: Vec<Inst>,
    /// By old block, the slots that hold nothing of use until then.
    births: SecondaryMap<Block, Vec<(Value, Type)>>,
}

impl Walker<'_> {
    fn new_slot(&mut self, ty: Type, birth: Option<Block>) -> Value {
        let slot = self.builder.alloca(ty, None, AddressSpace::PRIVATE);
        birth.into_iter().for_each(|block| self.births[block].push((slot.into(), ty)));
        self.slots.push(slot);
        slot.into()
    }

    fn read(&mut self, slot: Value, ty: Type) -> Value {
        self.builder.load(ty, slot, Access::default())
    }

    fn demote(&mut self, blocks: &[Block], origins: &SecondaryMap<Block, Option<Block>>) {
        for phi in blocks.iter().flat_map(|&block| self.builder.body.phis(block)).collect::<Vec<_>>() {
            let data = self.builder.body[phi].clone();
            self.builder.span = data.span;
            let slot = self.new_slot(data.ty, origins[self.builder.body.block_of(phi)]);
            for (value, from) in data.incoming() {
                self.builder.position = Position::Before(self.builder.body.terminator(from));
                self.builder.store(value, slot, Access::default());
            }
            self.builder.body[phi] = InstData::new(Op::Load(Access::default()), data.ty, &[slot], data.span);
        }
        let mut slot_of = SecondaryMap::<Inst, Option<Value>>::new();
        for user in self.builder.body.snapshot(blocks.iter().copied()) {
            if let Op::Alloca { .. } = self.builder.body[user].op {
                self.builder.body.place(user, self.builder.body.entry(), None);
            }
            self.reload_operands(user, &mut slot_of);
        }
    }

    fn reload_operands(&mut self, user: Inst, slot_of: &mut SecondaryMap<Inst, Option<Value>>) {
        for index in 0..self.builder.body[user].operands.len() {
            let Some(definition) = self.builder.body[user].operands[index].as_inst() else { continue };
            let data = self.builder.body[definition].clone();
            self.builder.span = data.span;
            // These cannot be stored, and need not be: each is a stack slot, or comes just before its user.
            let is_logical = self.pointers == Pointers::Logical;
            if matches!(data.op, Op::Alloca { .. } | Op::CmpXchg { .. })
                || is_logical && matches!(data.ty, Type::I16 | Type::I64)
            {
                continue;
            }
            let reloaded = if is_logical && matches!(data.op, Op::Gep { .. }) {
                // A barrier may come to lie between an address and its access.
                self.builder.position = Position::Before(user);
                let copy = self.builder.insert(data);
                self.reload_operands(copy, slot_of);
                copy.into()
            } else {
                let slot = slot_of[definition].unwrap_or_else(|| self.store_after(definition));
                slot_of[definition] = Some(slot);
                self.builder.position = Position::Before(user);
                self.read(slot, data.ty)
            };
            self.builder.body[user].operands[index] = reloaded;
        }
    }

    fn store_after(&mut self, definition: Inst) -> Value {
        let slot = self.new_slot(self.builder.body[definition].ty, self.builder.body.parent(definition));
        self.builder.position = self.builder.body.next_inst(definition).map_or(self.builder.position, Position::Before);
        self.builder.store(definition.into(), slot, Access::default());
        slot
    }

    /// The condition of an old block's branch, which is false for a thread that is off.
    fn condition(&mut self, branch: Block, wanted: bool, on: Option<Value>) -> Value {
        let end = self.builder.body[self.builder.body.terminator(branch)].clone();
        self.builder.span = end.span;
        let slot = self.builder.body.definition(end.operands[0]).map(|load| load.operands[0]);
        let value = slot.map_or(end.operands[0], |slot| self.read(slot, Type::I1));
        let (value, off) = (if wanted { value } else { self.builder.not(value) }, self.builder.module.bool(false));
        on.map_or(value, |on| self.builder.select(on, value, off))
    }

    /// Builds a selection. Without a condition, `then` simply runs.
    fn select(&mut self, condition: Option<Value>, then: impl FnOnce(&mut Self), otherwise: &[Node]) {
        let Some(condition) = condition else { return then(self) };
        let [merge, second, first] = ["merge", "else", "then"].map(|name| self.builder.new_block(name));
        self.builder.cond_br(condition, first, if otherwise.is_empty() { merge } else { second });
        self.builder.position = Position::End(first);
        then(self);
        self.builder.br(merge);
        self.builder.position = Position::End(second);
        self.sequence(otherwise, None);
        self.builder.br(merge);
        self.builder.position = Position::End(merge);
    }

    /// `on` tells the threads that are here in earnest, unless all are.
    fn sequence(&mut self, nodes: &[Node], on: Option<Value>) {
        for node in nodes {
            match *node {
                Node::Block(block) => self.block(block, on),
                Node::If { head: branch, .. } | Node::Loop { latch: branch, .. }
                    if on.is_some() && !self.survey.has_barrier[branch] =>
                {
                    self.select(on, |walker| walker.sequence(std::slice::from_ref(node), None), &[]);
                }
                Node::If { head, ref then, ref otherwise, .. }
                    if on.is_some() || self.survey.doubtful.contains(&head) =>
                {
                    let flags = [true, false].map(|wanted| self.condition(head, wanted, on));
                    self.sequence(then, Some(flags[0]));
                    self.sequence(otherwise, Some(flags[1]));
                }
                Node::If { head, ref then, ref otherwise, .. } => {
                    let condition = self.condition(head, true, None);
                    self.select(Some(condition), |walker| walker.sequence(then, None), otherwise);
                }
                Node::Loop { latch, repeat_if, ref body, .. } => self.repetition(latch, repeat_if, body, on),
            }
        }
    }

    fn repetition(&mut self, latch: Block, repeat_if: bool, body: &[Node], on: Option<Value>) {
        let flag = (on.is_some() || self.survey.doubtful.contains(&latch)).then(|| self.new_slot(Type::I1, None));
        let first = on.unwrap_or(self.builder.module.bool(true));
        flag.into_iter().for_each(|flag| self.builder.store(first, flag, Access::default()));
        let [exit, top] = ["done", "again"].map(|name| self.builder.new_block(name));
        self.builder.br(top);
        self.builder.position = Position::End(top);
        let on = flag.map(|flag| self.read(flag, Type::I1));
        self.sequence(body, on);
        let mut again = self.condition(latch, repeat_if, on);
        if let Some(flag) = flag {
            self.builder.store(again, flag, Access::default());
            again = self.builder.intrinsic(Intrinsic::BarrierAny, Type::I1, &[again]);
        }
        self.builder.cond_br(again, top, exit);
        self.builder.position = Position::End(exit);
    }

    fn block(&mut self, block: Block, on: Option<Value>) {
        for (slot, ty) in std::mem::take(&mut self.births[block]) {
            let undefined = self.builder.module.undef(ty);
            self.builder.store(undefined, slot, Access::default());
        }
        let mut insts: Vec<_> = self.builder.body.insts(block).collect();
        insts.pop();
        let is_barrier = |inst: &Inst| is_barrier(self.builder.module, self.builder.body, *inst);
        let runs: Vec<_> = insts
            .chunk_by(|first, second| is_barrier(first) == is_barrier(second))
            .map(|run| (is_barrier(&run[0]), run))
            .collect();
        for (are_barriers, run) in runs {
            self.builder.span = self.builder.body[run[0]].span;
            let move_run = |walker: &mut Self| {
                run.iter().for_each(|&inst| walker.builder.body.place(inst, walker.builder.block(), None))
            };
            self.select(on.filter(|_| !are_barriers), move_run, &[]);
        }
    }
}
