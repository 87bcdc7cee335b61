//! Sharing out a loop's iterations among threads or teams.

use super::canonical::{first, reopen};
use super::emit::*;
use super::*;
use BinaryOp::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Schedule {
    #[default]
    Static,
    Dynamic,
    Guided,
    Runtime,
    Auto,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Among {
    #[default]
    Threads,
    /// Only statically.
    Teams,
    /// All threads of all teams take turns, as in a grid-stride loop. There is no schedule.
    Grid,
}

#[derive(Clone, Copy, Default)]
pub struct Sharing {
    pub among: Among,
    pub schedule: Schedule,
    pub chunk: Option<Value>,
    pub is_ordered: bool,
    /// `None` leaves it to the schedule.
    pub is_monotonic: Option<bool>,
    /// What [`cancellable`] gave for the loop.
    pub cancelled: Option<Block>,
}

impl Sharing {
    fn is_dispatched(&self) -> bool {
        self.is_ordered || self.schedule != Schedule::Static
    }

    /// The runtime's number for it.
    fn code(&self) -> u32 {
        let plain = match (self.among, self.schedule) {
            (Among::Teams, _) => return 92 - u32::from(self.chunk.is_some()),
            (_, Schedule::Static) => 34 - u32::from(self.chunk.is_some()),
            (_, Schedule::Dynamic) => 35,
            (_, Schedule::Guided) => 36,
            (_, Schedule::Runtime) => 37,
            (_, Schedule::Auto) => 38,
        };
        let order = self.is_monotonic.or((self.schedule != Schedule::Static && !self.is_ordered).then_some(false));
        plain
            + 32 * u32::from(self.is_ordered)
            + order.map_or(0, |is_monotonic| if is_monotonic { 1 << 29 } else { 1 << 30 })
    }
}

/// Gives the loop over one chunk, and an `i1` that says, at the client's position, whether this thread ran the last
/// iteration. No barrier follows.
pub fn workshare(client: &mut impl Client, subject: Loop, sharing: Sharing) -> (Loop, Value) {
    let (resume, is_device) = (client.builder().block(), client.is_device());
    if let Some(cancelled) = sharing.cancelled {
        let builder = &mut client.builder();
        builder.body.place_block(cancelled, Some(subject.exit));
        builder.position = Position::End(cancelled);
        builder.br(subject.exit);
    }
    if !client.openmp().takes(Step::Workshare) {
        return (subject, client.builder().module.bool(true));
    }
    let trips = subject.trip_count(client.builder().body);
    let ty = if client.builder().bits_of(trips) > 32 { Type::I64 } else { Type::I32 };
    let last = slot(client, "is_last", Type::I32);
    // The runtime's bounds are inclusive, so it cannot be told of an empty loop.
    let count = build(client, |builder| {
        reopen(builder, subject.preheader);
        let (count, [init], no) = (resize(builder, trips, ty), blocks(builder, "share", ["init"]), builder.i32(0));
        builder.store(no, last, Access::default());
        let zero = builder.like(count, 0);
        let is_empty = compare(builder, IntPredicate::Eq, count, zero);
        builder.cond_br(is_empty, subject.after, init);
        builder.position = Position::End(init);
        count
    });
    let part = if sharing.among == Among::Grid {
        by_grid(&mut client.builder(), subject, count, last)
    } else {
        let site = site(client, if sharing.among == Among::Teams { 0x800 } else { 0x200 });
        let slots = [last, slot(client, "lower", ty), slot(client, "upper", ty), slot(client, "stride", ty)];
        let calls = Calls { site, slots, suffix: if ty == Type::I64 { "8u" } else { "4u" }, sharing, count };
        let builder = &mut client.builder();
        let family = if is_device && sharing.among == Among::Teams { "distribute" } else { "for" };
        if sharing.is_dispatched() { calls.dispatched(builder, subject) } else { calls.fixed(builder, subject, family) }
    };
    client.move_to(resume);
    let builder = &mut client.builder();
    let flag = builder.load(Type::I32, last, Access::default());
    (part, builder.icmp_imm(IntPredicate::Ne, flag, 0))
}

struct Calls {
    site: Site,
    /// For whether it is the last chunk, its two bounds, and the stride.
    slots: [Value; 4],
    suffix: &'static str,
    sharing: Sharing,
    count: Value,
}

impl Calls {
    /// Where the chunk starts, and how long it is.
    fn chunk(&self, builder: &mut Builder<'_>) -> (Value, Value) {
        let [lower, upper] =
            [1, 2].map(|index| builder.load(builder.type_of(self.count), self.slots[index], Access::default()));
        let distance = builder.sub(upper, lower);
        (lower, builder.binary_imm(Add, distance, 1))
    }

    fn chunk_size(&self, builder: &mut Builder<'_>, default: u64) -> Value {
        self.sharing
            .chunk
            .map(|chunk| resize(builder, chunk, builder.type_of(self.count)))
            .unwrap_or_else(|| builder.like(self.count, default))
    }

    fn fixed(&self, builder: &mut Builder<'_>, subject: Loop, family: &str) -> Loop {
        let (zero, one, upper) =
            (builder.like(self.count, 0), builder.like(self.count, 1), binary_imm(builder, Sub, self.count, 1));
        [zero, upper, one]
            .into_iter()
            .zip(&self.slots[1..])
            .for_each(|(value, &slot)| builder.store(value, slot, Access::default()));
        let arguments =
            [&[builder.i32(self.sharing.code())], &self.slots[..], &[one, self.chunk_size(builder, 0)]].concat();
        self.site.call(builder, &format!("{family}_static_init_{}", self.suffix), Type::VOID, &arguments);
        let (start, length) = self.chunk(builder);
        let part = if self.sharing.chunk.is_some() {
            let stride = builder.load(builder.type_of(start), self.slots[3], Access::default());
            strided(builder, subject, self.count, [start, length, stride])
        } else {
            let part = narrow(builder, subject, start, length);
            builder.br(subject.exit);
            part
        };
        builder.position = Position::Before(first(builder.body, subject.exit));
        self.site.call(builder, &format!("{family}_static_fini"), Type::VOID, &[]);
        part
    }

    /// The runtime counts from 1 here.
    fn dispatched(&self, builder: &mut Builder<'_>, subject: Loop) -> Loop {
        let (code, one, chunk) =
            (builder.i32(self.sharing.code()), builder.like(self.count, 1), self.chunk_size(builder, 1));
        self.site.call(
            builder,
            &format!("dispatch_init_{}", self.suffix),
            Type::VOID,
            &[code, one, self.count, one, chunk],
        );
        let [next, take] = blocks(builder, "dispatch", ["next", "chunk"]);
        go_to(builder, next);
        let answer = self.site.call(builder, &format!("dispatch_next_{}", self.suffix), Type::I32, &self.slots);
        let has_work = builder.icmp_imm(IntPredicate::Ne, answer, 0);
        builder.cond_br(has_work, take, subject.exit);
        builder.position = Position::End(take);
        let (lower, length) = self.chunk(builder);
        let start = builder.sub(lower, one);
        let part = narrow(builder, subject, start, length);
        builder.br(next);
        if self.sharing.is_ordered {
            builder.position = Position::Before(builder.body.terminator(part.latch));
            self.site.call(builder, &format!("dispatch_fini_{}", self.suffix), Type::VOID, &[]);
        }
        part
    }
}

fn by_grid(builder: &mut Builder<'_>, subject: Loop, count: Value, last: Value) -> Loop {
    let [team, teams, thread, threads] = ["team_num", "num_teams", "thread_num", "num_threads"].map(|query| {
        let answer = external(builder, &format!("omp_get_{query}"), Type::I32, &[]);
        named(builder, query, answer);
        resize(builder, answer, builder.type_of(count))
    });
    let (before, stride, one) = (builder.mul(team, threads), builder.mul(teams, threads), builder.like(count, 1));
    let (start, highest) = (builder.add(before, thread), builder.sub(count, one));
    let owner = builder.binary(URem, highest, stride);
    let is_last = builder.icmp(IntPredicate::Eq, owner, start);
    let flag = builder.resize(is_last, Type::I32, false);
    builder.store(flag, last, Access::default());
    strided(builder, subject, count, [start, one, stride])
}

/// Runs chunks that are `stride` apart. No sum goes beyond the count, which might overflow.
fn strided(builder: &mut Builder<'_>, subject: Loop, count: Value, [first_start, length, stride]: [Value; 3]) -> Loop {
    let (entry, [head]) = (builder.block(), blocks(builder, "chunk", ["head"]));
    let has_any = builder.icmp(IntPredicate::Ult, first_start, count);
    builder.cond_br(has_any, head, subject.exit);
    builder.position = Position::End(head);
    let phi = builder.phi(head, builder.type_of(count));
    let start = named(builder, "chunk.start", phi.into());
    let left = builder.sub(count, start);
    let length = if builder.module.as_int(length) == Some(1) {
        length
    } else {
        builder.intrinsic(Intrinsic::UMin, builder.type_of(count), &[length, left])
    };
    let part = narrow(builder, subject, start, length);
    let (has_more, next) = (builder.icmp(IntPredicate::Ugt, left, stride), builder.add(start, stride));
    builder.cond_br(has_more, head, subject.exit);
    builder.body[phi].operands.extend([first_start, entry.into(), next, part.after.into()]);
    part
}

/// Enters the loop from here, for `length` iterations from `start`, and leaves the builder after it.
fn narrow(builder: &mut Builder<'_>, subject: Loop, start: Value, length: Value) -> Loop {
    let (old, [preheader]) = (first(builder.body, subject.header), blocks(builder, "part", ["preheader"]));
    let [start, length] = [start, length].map(|value| resize(builder, value, builder.body[old].ty));
    go_to(builder, preheader);
    builder.br(subject.header);
    // The body's users follow the old phi to the sum, and the loop's own two get a new phi.
    builder.position = Position::Before(old);
    let counter = builder.insert(builder.body[old].clone());
    builder.body[counter].replace_operand(subject.preheader, preheader);
    for user in [first(builder.body, subject.cond), first(builder.body, subject.latch)] {
        builder.body[user].operands[0] = counter.into();
    }
    builder.position = Position::Before(first(builder.body, subject.body));
    let position = builder.add(counter.into(), start);
    builder.body.replace(old, position);
    subject.set_trip_count(builder.body, length);
    let [exit, after] =
        ["exit", "after"].map(|name| block_before(builder, "part", name, builder.body.next_block(subject.latch)));
    builder.body.place_block(exit, Some(after));
    let test = builder.body.terminator(subject.cond);
    builder.body[test].replace_operand(subject.exit, exit);
    builder.position = Position::End(exit);
    go_to(builder, after);
    Loop { preheader, exit, after, ..subject }
}

/// A loop whose iterations are the sections, to be given to [`workshare`]. `section` makes the next one, and says
/// whether another follows.
pub fn sections<C: Client>(client: &mut C, mut section: impl FnMut(&mut C) -> Result<bool>) -> Result<Loop> {
    let (unknown, mut count) = (client.builder().i32(0), 0);
    let handle = canonical_loop(client, unknown, |client, counter| {
        let [end] = blocks(&mut client.builder(), "sections", ["end"]);
        let switch = client.builder().inst(Op::Switch, Type::VOID, &[counter, end.into()]);
        let mut has_more = true;
        while has_more {
            build(client, |builder| {
                let (block, number) = (block_before(builder, "sections", "case", Some(end)), builder.i32(count));
                builder.body[switch].operands.extend([number, block.into()]);
                builder.position = Position::End(block);
            });
            (has_more, count) = (call_back(client, &mut section)?, count + 1);
            build(client, |builder| go_to(builder, end));
        }
        Ok(())
    })?;
    let mut builder = client.builder();
    let count = builder.i32(count);
    handle.set_trip_count(builder.body, count);
    Ok(handle)
}
