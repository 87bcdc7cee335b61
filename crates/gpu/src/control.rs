//! Building branches and loops in the middle of a block.

use warpglass_ir::*;

const STRETCH: usize = 512;

/// Cuts the block at the builder's position. The builder stays at the end of the first half; this is the second.
fn cut(builder: &mut Builder<'_>, name: &str) -> Block {
    let (head, name) = (builder.block(), builder.module.symbols.intern(name));
    let Position::Before(next) = builder.position else {
        unreachable!("control flow is built ahead of an instruction")
    };
    let mut rest: Vec<_> = std::iter::successors(Some(next), |&inst| builder.body.next_inst(inst)).collect();
    // Stack slots have to stay in the entry block.
    for slot in rest.extract_if(.., |&mut inst| matches!(builder.body[inst].op, Op::Alloca { .. })).collect::<Vec<_>>()
    {
        builder.body.place_before(slot, builder.body.first_non_phi(head));
    }
    // A cut moves all that follows it, so a very long block is first broken up, from its end.
    for &first in rest.iter().step_by(STRETCH).skip(1).rev() {
        if !matches!(builder.body[first].op, Op::ExtractValue(_)) {
            let stretch = builder.body.split_block(first, None);
            Builder::at_end(builder.module, builder.body, head, builder.span).br(stretch);
        }
    }
    builder.position = Position::End(head);
    builder.body.split_block(next, Some(name))
}

/// A selection that is being built: first the arm for true, then the one for false.
pub(crate) struct Fork {
    resume: Position,
    join: Block,
    /// The branch that ends each arm.
    ends: [Inst; 2],
}

impl Fork {
    pub fn open(builder: &mut Builder<'_>, condition: Value) -> Fork {
        let resume = builder.position;
        let join = cut(builder, "join");
        let (second, first) = (builder.new_block("else"), builder.new_block("then"));
        builder.cond_br(condition, first, second);
        let ends = [first, second].map(|arm| {
            builder.position = Position::End(arm);
            builder.br(join)
        });
        builder.position = Position::Before(ends[0]);
        Fork { resume, join, ends }
    }

    pub fn turn(&self, builder: &mut Builder<'_>) {
        builder.position = Position::Before(self.ends[1]);
    }

    pub fn close(&self, builder: &mut Builder<'_>) {
        builder.position = self.resume;
    }

    pub fn join(&self, builder: &mut Builder<'_>, if_true: Value, if_false: Value) -> Value {
        let phi = builder.phi(self.join, builder.type_of(if_true));
        let [from_true, from_false] = self.ends.map(|end| builder.body.block_of(end).into());
        builder.body[phi].operands.extend([if_true, from_true, if_false, from_false]);
        phi.into()
    }
}

/// `condition ? then() : otherwise()`, where only the chosen side runs. Both give a value, or neither does.
pub fn branch_around(
    builder: &mut Builder<'_>,
    condition: Value,
    then: impl FnOnce(&mut Builder<'_>) -> Option<Value>,
    otherwise: impl FnOnce(&mut Builder<'_>) -> Option<Value>,
) -> Option<Value> {
    let fork = Fork::open(builder, condition);
    let if_true = then(builder);
    fork.turn(builder);
    let if_false = otherwise(builder);
    fork.close(builder);
    Some(fork.join(builder, if_true?, if_false?))
}

/// A loop that is being built.
pub(crate) struct Cycle<const N: usize> {
    resume: Position,
    phis: [Inst; N],
    latch: Inst,
}

impl<const N: usize> Cycle<N> {
    pub fn open(builder: &mut Builder<'_>, name: &str, start: [Value; N]) -> Self {
        let (resume, entry) = (builder.position, builder.block());
        let exit = cut(builder, &format!("{name}.done"));
        let header = builder.new_block(name);
        builder.br(header);
        builder.position = Position::End(header);
        let undecided = builder.module.bool(false);
        let latch = builder.cond_br(undecided, header, exit);
        builder.position = Position::Before(latch);
        let phis = start.map(|value| {
            let phi = builder.phi(header, builder.type_of(value));
            builder.body[phi].add_incoming(value, entry);
            phi
        });
        Cycle { resume, phis, latch }
    }

    pub fn state(&self) -> [Value; N] {
        self.phis.map(Value::from)
    }

    pub fn close(&self, builder: &mut Builder<'_>, next: [Value; N], again: Value) {
        let from = builder.body.block_of(self.latch);
        builder.body[self.latch].operands[0] = again;
        self.phis.into_iter().zip(next).for_each(|(phi, value)| builder.body[phi].add_incoming(value, from));
        builder.position = self.resume;
    }
}

/// A loop that runs at least once. `step` gives the next state and whether to go again; this gives the last state.
pub(crate) fn repeat<const N: usize>(
    builder: &mut Builder<'_>,
    name: &str,
    start: [Value; N],
    step: impl FnOnce(&mut Builder<'_>, [Value; N]) -> ([Value; N], Value),
) -> [Value; N] {
    let cycle = Cycle::open(builder, name, start);
    let (next, again) = step(builder, cycle.state());
    cycle.close(builder, next, again);
    next
}
