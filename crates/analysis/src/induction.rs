//! A loop's shape, its induction variables, and the tests on them that end it.

use warpglass_ir::*;

#[derive(Clone, Copy)]
pub struct Loop<'a> {
    pub flow: &'a Flow,
    pub header: Block,
    /// The one block outside that leads to the header.
    pub entering: Block,
    /// The one block inside that does.
    pub latch: Block,
}

/// A phi that changes by the same amount in each iteration.
#[derive(Clone, Copy, Debug)]
pub struct Induction {
    pub phi: Inst,
    pub start: Value,
    /// The `add` or `sub` that gives the next value.
    pub next: Inst,
    pub step: Value,
    pub subtracts: bool,
}

impl Induction {
    pub fn constant_step(&self, module: &Module) -> Option<i64> {
        module.as_signed(self.step).and_then(|step| if self.subtracts { step.checked_neg() } else { Some(step) })
    }
}

/// The loop goes on while `predicate` holds between an induction variable and an invariant bound.
#[derive(Clone, Copy, Debug)]
pub struct ExitTest {
    pub induction: Induction,
    /// Whether the variable's next value is tested, and not its current one.
    pub tests_next: bool,
    pub predicate: IntPredicate,
    pub bound: Value,
}

impl<'a> Loop<'a> {
    /// `None` unless one edge enters the loop and one repeats it, as after `loop-simplify`.
    pub fn new(flow: &'a Flow, header: Block) -> Option<Loop<'a>> {
        let &[first, second] = flow.cfg.predecessors(header) else { return None };
        let (entering, latch) = if flow.loops().contains(header, first) { (second, first) } else { (first, second) };
        Some(Loop { flow, header, entering, latch })
    }

    pub fn blocks(&self) -> &'a [Block] {
        self.flow.loops().blocks(self.header)
    }

    /// Its blocks but those of inner loops.
    pub fn own_blocks(&self) -> impl Iterator<Item = Block> + use<'a> {
        let (loops, header) = (self.flow.loops(), self.header);
        self.blocks().iter().copied().filter(move |&block| loops.innermost(block) == Some(header))
    }

    pub fn is_innermost(&self) -> bool {
        self.own_blocks().count() == self.blocks().len()
    }

    pub fn contains(&self, block: Block) -> bool {
        self.flow.loops().contains(self.header, block)
    }

    pub fn is_invariant(&self, body: &Body, value: Value) -> bool {
        value.as_inst().is_none_or(|inst| body.parent(inst).is_some_and(|block| !self.contains(block)))
    }

    /// The edges that leave it.
    pub fn exits(&self, body: &Body) -> Vec<(Block, Block)> {
        let edges = self.blocks().iter().flat_map(|&from| body.successors(from).map(move |to| (from, to)));
        edges.filter(|edge| !self.contains(edge.1)).collect()
    }

    /// Whether each iteration that is followed by another runs the block exactly once.
    pub fn always_runs(&self, block: Block) -> bool {
        let loops = self.flow.loops();
        loops.innermost(block) == Some(self.header)
            && self.flow.dominates(block, self.latch)
            && loops.irreducible_edge.is_none()
    }

    /// For a block that always runs and may leave: its condition, and the value of that with which the loop goes on.
    pub fn decision(&self, body: &Body, block: Block) -> Option<(Value, bool)> {
        let (condition, targets) = body[body.terminator(block)].fork().filter(|_| self.always_runs(block))?;
        (self.contains(targets[0]) != self.contains(targets[1])).then(|| (condition, self.contains(targets[0])))
    }

    pub fn induction(&self, body: &Body, phi: Value) -> Option<Induction> {
        let phi = phi.as_inst().filter(|&phi| body[phi].op == Op::Phi && body.parent(phi) == Some(self.header))?;
        let (start, next) = (body[phi].incoming_from(self.entering)?, body[phi].incoming_from(self.latch)?.as_inst()?);
        let (step, subtracts) = match (body[next].op, &body[next].operands[..]) {
            (Op::Binary(BinaryOp::Add), &[own, step] | &[step, own]) if own == phi.into() => (step, false),
            (Op::Binary(BinaryOp::Sub), &[own, step]) if own == phi.into() => (step, true),
            _ => return None,
        };
        self.is_invariant(body, step).then_some(Induction { phi, start, next, step, subtracts })
    }

    pub fn inductions(&self, body: &Body) -> Vec<Induction> {
        body.phis(self.header).filter_map(|phi| self.induction(body, phi.into())).collect()
    }

    /// The induction variable of which `value` is the current or the next value, and whether it is the next.
    pub fn induction_behind(&self, body: &Body, value: Value) -> Option<(Induction, bool)> {
        let steps_to_it = |&phi: &Value| self.induction(body, phi).filter(|it| value == it.next.into());
        let as_next = || body.definition(value)?.operands.iter().take(2).find_map(steps_to_it);
        self.induction(body, value).map(|it| (it, false)).or_else(|| Some((as_next()?, true)))
    }

    pub fn exit_test(&self, body: &Body, block: Block) -> Option<ExitTest> {
        let (condition, goes_on) = self.decision(body, block)?;
        let data = body.definition(condition)?;
        let Op::ICmp(predicate) = data.op else { return None };
        let predicate = if goes_on { predicate } else { predicate.inverse() };
        [(0, predicate), (1, predicate.swapped())].into_iter().find_map(|(side, predicate)| {
            let bound = Some(data.operands[1 - side]).filter(|&bound| self.is_invariant(body, bound))?;
            let (induction, tests_next) = self.induction_behind(body, data.operands[side])?;
            Some(ExitTest { induction, tests_next, predicate, bound })
        })
    }

    /// The operands of the loop's `!llvm.loop` entry of this name, such as `llvm.loop.unroll.count`.
    pub fn hint<'m>(&self, module: &'m Module, body: &Body, name: &str) -> Option<&'m [MdField]> {
        let list = module.attachment(body[body.terminator(self.latch)].metadata, "llvm.loop")?;
        module.metadata[list].fields.iter().find_map(|field| {
            let MdOperand::Node(entry) = field.value else { return None };
            let (key, rest) = module.metadata[entry].fields.split_first()?;
            matches!(key.value, MdOperand::String(key) if &module.symbols[key] == name).then_some(rest)
        })
    }
}
