//! Moves the instructions of the old blocks into new, structured ones.

use super::slots::new_slot;
use super::{DEPTH, Plan, too_deep};
use rustc_hash::FxHashMap;
use warpglass_ir::*;

/// Where a thread may be on its way to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Target {
    Block(Block),
    /// The next iteration of the loop with this header.
    Repeat(Block),
    Return,
}

struct Emitter<'a> {
    /// Always at the end of the newest block, which has no terminator yet.
    builder: Builder<'a>,
    plan: &'a Plan<'a>,
    flags: FxHashMap<Target, Inst>,
    /// The name of the blocks that stand for none of the old ones.
    flow: Symbol,
    depth: u32,
    return_span: Span,
}

/// `result` is the slot that holds what the function returns. Gives the slots of the flags.
pub(super) fn rebuild(
    module: &mut Module,
    body: &mut Body,
    plan: &Plan<'_>,
    result: Option<(Inst, Type)>,
) -> Result<Vec<Inst>> {
    let (old_blocks, old_entry): (Vec<_>, _) = (body.blocks().collect(), body.entry());
    let entry = body.add_block(None, Span::NONE, Some(old_entry));
    let flow = module.symbols.intern("flow");
    let builder = Builder::at_end(module, body, entry, Span::NONE);
    let mut emitter = Emitter { builder, plan, flags: FxHashMap::default(), flow, depth: 0, return_span: Span::NONE };
    emitter.sequence(old_entry, false)?;
    emitter.builder.span = emitter.return_span.or(emitter.builder.span);
    let result = result.map(|(slot, ty)| emitter.builder.load(ty, slot.into(), Access::default()));
    emitter.builder.inst(Op::Ret, Type::VOID, result.as_slice());
    let mut flags: Vec<_> = emitter.flags.into_values().collect();
    flags.sort_unstable();
    old_blocks.into_iter().for_each(|block| body.remove_block(block));
    Ok(flags)
}

fn add_all(targets: &mut Vec<Target>, more: Vec<Target>) {
    for target in more {
        if !targets.contains(&target) {
            targets.push(target);
        }
    }
}

impl Emitter<'_> {
    fn flag(&mut self, target: Target) -> Value {
        let name = match target {
            Target::Repeat(_) => "repeat",
            _ => "pending",
        };
        let slot = self.flags.entry(target).or_insert_with(|| {
            let name = self.builder.module.symbols.intern(name);
            new_slot(&mut self.builder, Type::I1, Some(name))
        });
        (*slot).into()
    }

    fn set_flag(&mut self, target: Target, value: Value) {
        let flag = self.flag(target);
        self.builder.store(value, flag, Access::default());
    }

    fn clear_flags(&mut self, targets: impl IntoIterator<Item = Target>) {
        let cleared = self.builder.module.bool(false);
        targets.into_iter().for_each(|target| self.set_flag(target, cleared));
    }

    fn read_flag(&mut self, target: Target) -> Value {
        let flag = self.flag(target);
        self.builder.load(Type::I1, flag, Access::default())
    }

    fn create_block(&mut self) -> Block {
        self.builder.body.create_block(Some(self.flow), self.builder.span)
    }

    fn begin(&mut self, block: Block) {
        self.builder.body.place_block(block, None);
        self.builder.position = Position::End(block);
    }

    /// Emits `first` and all that is placed under it, and gives the targets that threads may leave for.
    /// `is_loop_body` says that `first` is a header whose loop has been opened already.
    fn sequence(&mut self, first: Block, is_loop_body: bool) -> Result<Vec<Target>> {
        if self.depth == DEPTH {
            return Err(too_deep(self.builder.span));
        }
        self.depth += 1;
        let (mut to_place, mut pending) = (vec![first], vec![Target::Block(first)]);
        while let Some(block) = to_place.pop() {
            pending.retain(|&target| target != Target::Block(block));
            let leaving = if !pending.is_empty() {
                let is_wanted = self.read_flag(Target::Block(block));
                self.selection(is_wanted, [Some(block), None])?
            } else if self.plan.loops.is_header(block) && !(is_loop_body && block == first) {
                to_place.extend(self.plan.after_loop[block].iter().rev());
                self.repetition(block)?
            } else {
                to_place.extend(self.plan.after_branch[block].iter().rev());
                self.block(block, &mut to_place)?
            };
            add_all(&mut pending, leaving);
        }
        self.depth -= 1;
        Ok(pending)
    }

    fn selection(&mut self, condition: Value, arms: [Option<Block>; 2]) -> Result<Vec<Target>> {
        let (merge, span) = (self.create_block(), self.builder.span);
        let starts = arms.map(|arm| if arm.is_some() { self.create_block() } else { merge });
        self.builder.cond_br(condition, starts[0], starts[1]);
        let mut pending = Vec::new();
        for (arm, start) in arms.into_iter().zip(starts).filter_map(|(arm, start)| Some((arm?, start))) {
            self.begin(start);
            add_all(&mut pending, self.sequence(arm, false)?);
            self.builder.br(merge);
        }
        self.begin(merge);
        self.builder.span = span;
        Ok(pending)
    }

    fn repetition(&mut self, header: Block) -> Result<Vec<Target>> {
        let (top, repeat) = (self.create_block(), Target::Repeat(header));
        self.builder.br(top);
        self.begin(top);
        self.clear_flags(self.plan.after_loop[header].iter().copied().map(Target::Block).chain([repeat]));
        let mut pending = self.sequence(header, true)?;
        let (exit, again) = (self.create_block(), self.read_flag(repeat));
        self.builder.cond_br(again, top, exit);
        self.begin(exit);
        pending.retain(|&target| target != repeat);
        Ok(pending)
    }

    fn block(&mut self, block: Block, to_place: &mut Vec<Block>) -> Result<Vec<Target>> {
        let (current, body) = (self.builder.block(), &mut *self.builder.body);
        let is_unnamed = body[current].name.is_none_or(|name| name == self.flow);
        if is_unnamed {
            (body[current].name, body[current].span) = (body[block].name, body[block].span);
        }
        let end = body.terminator(block);
        while let Some(inst) = body.first_inst(block).filter(|&inst| inst != end) {
            body.place(inst, current, None);
        }
        let branch = body[end].clone();
        self.builder.span = branch.span;
        self.clear_flags(self.plan.after_branch[block].iter().copied().map(Target::Block));
        let mut targets: Vec<_> = branch.successors().collect();
        targets.dedup();
        let jump_to = |target: Block| match self.plan.loops.is_header(target) && self.plan.loops.contains(target, block)
        {
            true => Some(Target::Repeat(target)),
            false => self.plan.owners[target].map(|_| Target::Block(target)),
        };
        match targets[..] {
            [only] => {
                let (jump, always) = (jump_to(only), self.builder.module.bool(true));
                jump.into_iter().for_each(|jump| self.set_flag(jump, always));
                to_place.extend(jump.is_none().then_some(only));
                Ok(vec![jump.unwrap_or(Target::Block(only))])
            }
            [then, otherwise] => {
                let (jumps, condition) = ([jump_to(then), jump_to(otherwise)], branch.operands[0]);
                jumps[0].into_iter().for_each(|jump| self.set_flag(jump, condition));
                if let Some(jump) = jumps[1] {
                    let negated = self.builder.not(condition);
                    self.set_flag(jump, negated);
                }
                let arms = [jumps[0].is_none().then_some(then), jumps[1].is_none().then_some(otherwise)];
                let mut pending = if arms == [None; 2] { Vec::new() } else { self.selection(condition, arms)? };
                add_all(&mut pending, jumps.into_iter().flatten().collect());
                Ok(pending)
            }
            _ => {
                self.return_span = branch.span;
                Ok(vec![Target::Return])
            }
        }
    }
}
