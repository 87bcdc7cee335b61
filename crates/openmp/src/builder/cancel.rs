//! Barriers and cancellation, which are the ways out of a region other than its end.

use super::emit::*;
use super::*;

/// With the runtime's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cancellable {
    Parallel = 1,
    Loop,
    Sections,
    /// As seen from one of its tasks.
    Taskgroup,
}

pub(super) struct Open {
    pub kind: Cancellable,
    /// `None` if nothing in it cancels it.
    pub exit: Option<Block>,
}

/// With the flags of its `ident`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    Explicit = 0x20,
    AfterLoop = 0x40,
    AfterSections = 0xc0,
    AfterSingle = 0x140,
    /// One that a clause needs. It never leaves a cancelled region.
    Plain = 0,
}

pub(super) fn inside<C: Client, T>(client: &mut C, open: Open, body: impl FnOnce(&mut C) -> Result<T>) -> Result<T> {
    client.openmp().open.push(open);
    let outcome = call_back(client, body);
    client.openmp().open.pop();
    outcome
}

/// Lets `body`, which makes a loop or sections, be cancelled. The block is for [`Sharing::cancelled`].
pub fn cancellable<C: Client, T>(
    client: &mut C,
    kind: Cancellable,
    body: impl FnOnce(&mut C) -> Result<T>,
) -> Result<(T, Block)> {
    let [exit] = blocks(&mut client.builder(), "share", ["cancelled"]);
    Ok((inside(client, Open { kind, exit: Some(exit) }, body)?, exit))
}

fn leave_if(builder: &mut Builder<'_>, answer: Value, exit: Block, on_the_way: impl FnOnce(&mut Builder<'_>)) {
    let (is_cancelled, [leave, stay]) =
        (builder.icmp_imm(IntPredicate::Ne, answer, 0), blocks(builder, "cancel", ["leave", "stay"]));
    builder.cond_br(is_cancelled, leave, stay);
    builder.position = Position::End(leave);
    on_the_way(builder);
    builder.br(exit);
    builder.position = Position::End(stay);
}

pub fn barrier(client: &mut impl Client, kind: Barrier) {
    let region =
        client.openmp().open.iter().rfind(|open| open.kind == Cancellable::Parallel).and_then(|open| open.exit);
    let site = site(client, if kind == Barrier::Plain { 0x40 } else { kind as u32 });
    build(client, |builder| match region.filter(|_| kind != Barrier::Plain) {
        None => _ = site.call(builder, "barrier", Type::VOID, &[]),
        Some(exit) => {
            let answer = site.call(builder, "cancel_barrier", Type::I32, &[]);
            leave_if(builder, answer, exit, |_| ());
        }
    });
}

/// The innermost construct must be of this kind, and cancellable.
pub fn cancel(client: &mut impl Client, kind: Cancellable, condition: Option<Value>) -> Result<()> {
    let Some(condition) = condition else { return check(client, "cancel", kind) };
    only_if(client, "cancel", condition, |client| check(client, "cancel", kind))?;
    cancellation_point(client, kind)
}

pub fn cancellation_point(client: &mut impl Client, kind: Cancellable) -> Result<()> {
    check(client, "cancellationpoint", kind)
}

fn check(client: &mut impl Client, name: &str, kind: Cancellable) -> Result<()> {
    let Some(exit) = client.openmp().open.last().filter(|open| open.kind == kind).and_then(|open| open.exit) else {
        return Err(Diagnostic::error(
            "openmp",
            client.builder().span,
            "this is not directly inside the construct that it names",
        ));
    };
    let site = site(client, PLAIN);
    build(client, |builder| {
        let number = builder.i32(kind as u32);
        let answer = site.call(builder, name, Type::I32, &[number]);
        // The other threads may be waiting at a barrier, and learn of it there.
        leave_if(builder, answer, exit, |builder| {
            _ = (kind == Cancellable::Parallel).then(|| site.call(builder, "cancel_barrier", Type::I32, &[]))
        });
    });
    Ok(())
}
