//! Building branches and loops in the middle of a block.

use warpglass_ir::*;

/// Cuts the block at the builder's position. The builder stays at the end of the first half; this is the second.
fn cut(builder: &mut Builder<'_>, name: &str) -> Block {
    let (head, name) = (builder.block(), builder.module.symbols.intern(name));
    let Position::Before(next) = builder.position else {
        unreachable!("control flow is built ahead of an instruction")
    };
    builder.position = Position::End(head);
    builder.body.split_block(next, Some(name))
}

/// Builds one arm of a selection, and gives its value and the block that it ends in.
fn arm(
    builder: &mut Builder<'_>,
    block: Block,
    join: Block,
    build: impl FnOnce(&mut Builder<'_>) -> Option<Value>,
) -> (Option<Value>, Block) {
    builder.position = Position::End(block);
    builder.position = Position::Before(builder.br(join));
    (build(builder), builder.block())
}

/// `condition ? then() : otherwise()`, where only the chosen side runs. Both give a value, or neither does.
pub fn branch_around(
    builder: &mut Builder<'_>,
    condition: Value,
    then: impl FnOnce(&mut Builder<'_>) -> Option<Value>,
    otherwise: impl FnOnce(&mut Builder<'_>) -> Option<Value>,
) -> Option<Value> {
    let resume = builder.position;
    let join = cut(builder, "join");
    let (second, first) = (builder.new_block("else"), builder.new_block("then"));
    builder.cond_br(condition, first, second);
    let ((if_true, from_true), (if_false, from_false)) =
        (arm(builder, first, join, then), arm(builder, second, join, otherwise));
    builder.position = resume;
    let (if_true, if_false) = if_true.zip(if_false)?;
    let phi = builder.phi(join, builder.type_of(if_true));
    builder.body[phi].operands.extend([if_true, from_true.into(), if_false, from_false.into()]);
    Some(phi.into())
}

/// A loop that runs at least once. `step` gives the next state and whether to go again; this gives the last state.
pub(crate) fn repeat<const N: usize>(
    builder: &mut Builder<'_>,
    name: &str,
    start: [Value; N],
    step: impl FnOnce(&mut Builder<'_>, [Value; N]) -> ([Value; N], Value),
) -> [Value; N] {
    let (resume, entry) = (builder.position, builder.block());
    let exit = cut(builder, &format!("{name}.done"));
    let header = builder.new_block(name);
    builder.br(header);
    builder.position = Position::End(header);
    let phis = start.map(|value| builder.phi(header, builder.type_of(value)));
    let (next, again) = step(builder, phis.map(Value::from));
    builder.cond_br(again, header, exit);
    for (index, phi) in phis.into_iter().enumerate() {
        builder.body[phi].operands.extend([start[index], entry.into(), next[index], header.into()]);
    }
    builder.position = resume;
    next
}
