//! Loops in the one form that all transformations take and give.

use super::emit::*;
use super::*;

/// Counts an unsigned number from 0 up to a trip count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loop {
    pub preheader: Block,
    /// Has only the counter's phi.
    pub header: Block,
    /// Compares the counter with the trip count.
    pub cond: Block,
    pub body: Block,
    /// Adds 1.
    pub latch: Block,
    pub exit: Block,
    pub after: Block,
}

/// The values from `start` to `stop`, all of one integer type. A signed `step` may be negative.
#[derive(Clone, Copy)]
pub struct Range {
    pub start: Value,
    pub stop: Value,
    pub step: Value,
    pub is_signed: bool,
    pub is_inclusive: bool,
}

/// Nothing on the way overflows, and constants give a constant.
pub fn trip_count(builder: &mut Builder<'_>, range: Range) -> Value {
    use BinaryOp::*;
    let (zero, Range { start: mut low, stop: mut high, mut step, .. }) = (builder.like(range.step, 0), range);
    if range.is_signed {
        let (is_down, negated) = (compare(builder, IntPredicate::Slt, step, zero), binary(builder, Sub, zero, step));
        (low, high, step) = (
            select(builder, is_down, high, low),
            select(builder, is_down, low, high),
            select(builder, is_down, negated, step),
        );
    }
    let predicate = if range.is_inclusive { IntPredicate::Slt } else { IntPredicate::Sle };
    let is_empty = compare(builder, if range.is_signed { predicate } else { predicate.unsigned() }, high, low);
    let mut count = binary(builder, Sub, high, low);
    if range.is_inclusive || builder.module.as_int(step) != Some(1) {
        count = binary_imm(builder, Sub, count, (!range.is_inclusive).into());
        count = binary(builder, UDiv, count, step);
        count = binary_imm(builder, Add, count, 1);
    }
    let count = select(builder, is_empty, zero, count);
    named(builder, "trips", count)
}

/// `body` gets the counter.
pub fn canonical_loop<C: Client>(
    client: &mut C,
    trip_count: Value,
    body: impl FnOnce(&mut C, Value) -> Result<()>,
) -> Result<Loop> {
    note_function(client);
    let (handle, counter) = build(client, |builder| open(builder, "loop", trip_count));
    call_back(client, |client| body(client, counter))?;
    build(client, |builder| handle.close(builder));
    Ok(handle)
}

/// Goes into a new loop, and leaves the builder in its body. Gives the counter too.
pub(super) fn open(builder: &mut Builder<'_>, stem: &str, trip_count: Value) -> (Loop, Value) {
    let [preheader, header, cond, body, latch, exit, after] =
        blocks(builder, stem, ["preheader", "header", "cond", "body", "inc", "exit", "after"]);
    [preheader, header].into_iter().for_each(|block| go_to(builder, block));
    let (phi, zero, one) =
        (builder.phi(header, builder.type_of(trip_count)), builder.like(trip_count, 0), builder.like(trip_count, 1));
    let counter = named(builder, &format!("{stem}.iv"), phi.into());
    go_to(builder, cond);
    let goes_on = builder.icmp(IntPredicate::Ult, counter, trip_count);
    builder.cond_br(goes_on, body, exit);
    builder.position = Position::End(latch);
    let next = builder.flagged(Op::Binary(BinaryOp::Add), Flags::NUW, builder.type_of(counter), &[counter, one]);
    builder.br(header);
    builder.body[phi].operands.extend([zero, preheader.into(), next, latch.into()]);
    builder.position = Position::End(exit);
    builder.br(after);
    builder.position = Position::End(body);
    (Loop { preheader, header, cond, body, latch, exit, after }, counter)
}

pub(super) fn first(body: &Body, block: Block) -> Inst {
    body.first_inst(block).expect("a loop's own blocks are complete")
}

/// Takes away a block's jump, and goes on there.
pub(super) fn reopen(builder: &mut Builder<'_>, block: Block) {
    builder.body.remove(builder.body.terminator(block));
    builder.position = Position::End(block);
}

impl Loop {
    pub(super) fn close(self, builder: &mut Builder<'_>) {
        builder.br(self.latch);
        builder.position = Position::End(self.after);
    }

    pub fn counter(self, body: &Body) -> Value {
        first(body, self.header).into()
    }

    pub fn trip_count(self, body: &mut Body) -> Value {
        body.resolve(body[first(body, self.cond)].operands[1])
    }

    pub(super) fn set_trip_count(self, body: &mut Body, count: Value) {
        let test = first(body, self.cond);
        body[test].operands[1] = count;
    }

    pub(super) fn add_property(self, builder: &mut Builder<'_>, name: &str, values: &[MdOperand]) {
        let jump = builder.body.terminator(self.latch);
        builder.body[jump].metadata = builder.module.with_loop_property(builder.body[jump].metadata, name, values);
    }
}
