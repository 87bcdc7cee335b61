//! Sharing a loop's iterations among the threads of a team, and ordering them.

use super::{after_others, require_room, wait_until};
use crate::FindingKind;
use crate::host::calls::{Arguments, DONE, Routine, Served, value};
use crate::host::machine::{Halting, Machine};
use crate::host::race::Clock;
use rustc_hash::FxHashMap;
use std::ops::Range;
use warpglass_ir::Diagnostic;
use warpglass_ir::arith::{sign_extend, truncate};

/// The schedules that need a name here, by libomp's numbers. Those of ordered loops are 32 more.
const STATIC_CHUNKED: u64 = 33;
const STATIC: u64 = 34;
const DYNAMIC: u64 = 35;
const GUIDED: u64 = 36;
const RUNTIME: u64 = 37;
const RUNTIME_SIMD: u64 = 47;
const DISTRIBUTE_CHUNKED: u64 = 91;
const DISTRIBUTE: u64 = 92;

const MOST_POSTS: usize = 1 << 22;

/// What a team's threads share of one loop.
#[derive(Default)]
pub struct Work {
    /// The first iteration that has not been handed out, and the one whose ordered part is next.
    next: u64,
    next_ordered: u64,
    ordered: Clock,
    /// The iterations that others can depend on.
    posted: FxHashMap<Vec<i64>, Clock>,
    threads_done: usize,
}

/// A thread's own part of the loop that it is in.
#[derive(Default)]
pub struct Share {
    loops_met: u64,
    /// The loop's position among those that the team has met.
    work: Option<u64>,
    space: Space,
    schedule: u64,
    chunk: u64,
    chunks_taken: u64,
    iteration: u64,
    has_done_ordered: bool,
    /// For a nest with dependences: its position, and each loop's first and last counter.
    nest: (u64, Vec<[i64; 2]>),
}

/// A loop's iterations, which are numbered from 0.
#[derive(Clone, Copy, Default)]
struct Space {
    first: u64,
    step: u64,
    count: u64,
    /// Of its counter.
    bytes: u64,
}

impl Space {
    /// The bounds are inclusive. A count that does not fit the type is 0, which is how builders spell an empty loop.
    fn new([first, last, step]: [u64; 3], bytes: u64, is_signed: bool) -> Space {
        let width = 8 * bytes as u32;
        let number =
            |bits: u64| if is_signed { sign_extend(bits, width).into() } else { i128::from(truncate(bits, width)) };
        let (step, distance) = (sign_extend(step, width), number(last) - number(first));
        let count =
            if step == 0 || distance * i128::from(step.signum()) < 0 { 0 } else { distance / i128::from(step) + 1 };
        Space { first, step: step as u64, count: truncate(count as u64, width), bytes }
    }

    fn counter(self, iteration: u64) -> u64 {
        self.first.wrapping_add(iteration.wrapping_mul(self.step))
    }

    /// One of so many parts, whose sizes differ by one at most.
    fn block(self, [number, parts]: [u64; 2]) -> Range<u64> {
        let start = |number: u64| number * (self.count / parts) + number.min(self.count % parts);
        start(number)..start(number + 1)
    }

    /// Tells a thread its iterations, through the pointers to the flag of the last one, the bounds and the stride.
    fn tell(
        self,
        machine: &mut Machine,
        places: [u64; 4],
        part: Range<u64>,
        is_last: bool,
        stride: u64,
    ) -> Halting<()> {
        if places[0] != 0 {
            machine.store(places[0], 4, is_last.into())?;
        }
        let values = [self.counter(part.start), self.counter(part.end.wrapping_sub(1)), stride.wrapping_mul(self.step)];
        let mut wanted = places[1..].iter().zip(values).filter(|entry| *entry.0 != 0);
        wanted.try_for_each(|(&place, bits)| machine.store(place, self.bytes, bits))
    }
}

/// Without the modifiers, and without whether it is ordered.
fn schedule_of(bits: u64) -> u64 {
    match bits & 0x7f {
        ordered @ 65..=79 => ordered - 32,
        other => other,
    }
}

fn share_statically(machine: &mut Machine, space: Space, places: [u64; 4], schedule: u64, chunk: u64) -> Halting<()> {
    let (member, chunk) = (machine.member(), sign_extend(chunk, 8 * space.bytes as u32).max(1) as u64);
    let is_among_teams = matches!(schedule, DISTRIBUTE | DISTRIBUTE_CHUNKED);
    let [number, parts] =
        if is_among_teams { member.league } else { [member.number, member.size()] }.map(|it| it as u64);
    if space.count == 0 {
        return space.tell(machine, [places[0], 0, 0, places[3]], 0..0, false, 1);
    } else if matches!(schedule, STATIC | DISTRIBUTE) {
        let part = space.block([number, parts]);
        return space.tell(machine, places, part.clone(), !part.is_empty() && part.end == space.count, space.count);
    }
    let chunk = chunk.min(space.count);
    let chunks = space.count.div_ceil(chunk);
    let part =
        if number < chunks { number * chunk..(number + 1).wrapping_mul(chunk) } else { space.count..space.count };
    space.tell(machine, places, part, number == (chunks - 1) % parts, chunk.wrapping_mul(parts.min(chunks)))
}

fn static_init<const BYTES: u64, const IS_SIGNED: bool>(machine: &mut Machine, a: &Arguments) -> Served {
    let space = Space::new([machine.load(a[4], BYTES)?, machine.load(a[5], BYTES)?, a[7]], BYTES, IS_SIGNED);
    share_statically(machine, space, [a[3], a[4], a[5], a[6]], schedule_of(a[2]), a[8]).and(DONE)
}

/// Among the teams, and then among each team's threads.
fn distribute_init<const BYTES: u64, const IS_SIGNED: bool>(machine: &mut Machine, a: &Arguments) -> Served {
    let whole = Space::new([machine.load(a[4], BYTES)?, machine.load(a[5], BYTES)?, a[8]], BYTES, IS_SIGNED);
    let part = whole.block(machine.member().league.map(|it| it as u64));
    whole.tell(machine, [0, a[4], a[5], 0], part.clone(), false, 0)?;
    whole.tell(machine, [0, 0, a[6], 0], part.clone(), false, 0)?;
    let own = Space { first: whole.counter(part.start), count: part.end - part.start, ..whole };
    share_statically(machine, own, [a[3], a[4], a[5], a[7]], schedule_of(a[2]), a[9])?;
    if part.end != whole.count && a[3] != 0 { machine.store(a[3], 4, 0).and(DONE) } else { DONE }
}

fn dispatch_init<const BYTES: u64, const IS_SIGNED: bool>(machine: &mut Machine, a: &Arguments) -> Served {
    let member = machine.member();
    let (schedule, chunk) = match (schedule_of(a[2]), member.settings.schedule) {
        (RUNTIME | RUNTIME_SIMD, (kind, chunk)) => {
            let fixed = if chunk > 0 { STATIC_CHUNKED } else { STATIC };
            (*[fixed, fixed, DYNAMIC].get(kind as u8 as usize).unwrap_or(&GUIDED), chunk.into())
        }
        (schedule, _) => (schedule, sign_extend(a[6], 8 * BYTES as u32)),
    };
    let (space, share) = (Space::new([a[3], a[4], a[5]], BYTES, IS_SIGNED), &mut member.share);
    share.loops_met += 1;
    (share.work, share.space, share.schedule) = (Some(share.loops_met), space, schedule);
    (share.chunk, share.chunks_taken) = (chunk.max(1) as u64, 0);
    let unfinished = member.team.borrow().work.len();
    require_room(machine, unfinished).and(DONE)
}

/// With the shared part of the loop at this position.
fn with_work<T>(machine: &mut Machine, position: u64, action: impl FnOnce(&mut Work, &mut Share) -> T) -> T {
    let member = machine.member();
    action(member.team.borrow_mut().work.entry(position).or_default(), &mut member.share)
}

fn leave(machine: &mut Machine, position: u64) {
    let size = machine.member().size();
    let is_last = with_work(machine, position, |work, _| {
        work.threads_done += 1;
        work.threads_done == size
    });
    if is_last {
        machine.team().borrow_mut().work.remove(&position);
    }
}

fn dispatch_next(machine: &mut Machine, arguments: &Arguments) -> Served {
    let member = machine.member();
    let (Some(position), number, size) = (member.share.work, member.number as u64, member.size() as u64) else {
        return DONE;
    };
    let (part, space) = with_work(machine, position, |work, share| {
        let (space, taken) = (share.space, share.chunks_taken);
        let from = |start: u64, length: u64| start..start.saturating_add(length).min(space.count);
        let part = match share.schedule {
            STATIC if taken == 0 => space.block([number, size]),
            STATIC => 0..0,
            STATIC_CHUNKED => from((taken * size + number).saturating_mul(share.chunk), share.chunk),
            DYNAMIC => from(work.next, share.chunk),
            _ => from(work.next, share.chunk.max(space.count.saturating_sub(work.next) / (2 * size))),
        };
        (work.next, share.chunks_taken) = (work.next.max(part.end), taken + 1);
        (share.iteration, share.has_done_ordered) = (part.start, false);
        (part, space)
    });
    if part.is_empty() {
        machine.member().share.work = None;
        leave(machine, position);
        return DONE;
    }
    space.tell(machine, [2, 3, 4, 5].map(|at| arguments[at]), part.clone(), part.end == space.count, 1)?;
    after_others(|_| value(true))
}

/// Waits until all earlier iterations have done their ordered parts.
fn in_order(machine: &mut Machine, rest: fn(&mut Machine, u64)) -> Served {
    let Some(position) = machine.member().share.work else { return DONE };
    let is_next =
        move |machine: &mut Machine| with_work(machine, position, |work, own| work.next_ordered >= own.iteration);
    wait_until(machine, is_next, move |machine| {
        rest(machine, position);
        DONE
    })
}

fn pass_on(machine: &mut Machine, position: u64) {
    with_work(machine, position, |work, share| {
        (work.next_ordered, share.has_done_ordered) = (work.next_ordered.max(share.iteration.wrapping_add(1)), true);
    });
    machine.wake_all();
}

fn end_iteration(machine: &mut Machine, position: u64) {
    if !machine.member().share.has_done_ordered {
        pass_on(machine, position);
    }
    let share = &mut machine.member().share;
    (share.iteration, share.has_done_ordered) = (share.iteration.wrapping_add(1), false);
}

fn read_numbers(machine: &mut Machine, start: u64, count: usize) -> Halting<Vec<i64>> {
    machine.steps += count as u64;
    (0..count as u64).map(|at| Ok(machine.load(start.wrapping_add(8 * at), 8)? as i64)).collect()
}

fn begin_nest(machine: &mut Machine, arguments: &Arguments) -> Served {
    let loops = read_numbers(machine, arguments[3], 3 * arguments.int(2).clamp(0, 64) as usize)?;
    let share = &mut machine.member().share;
    share.loops_met += 1;
    share.nest = (share.loops_met, loops.chunks(3).map(|it| [it[0].min(it[1]), it[0].max(it[1])]).collect());
    let unfinished = machine.team().borrow().work.len();
    require_room(machine, unfinished).and(DONE)
}

fn read_iteration(machine: &mut Machine, address: u64) -> Halting<(u64, Vec<i64>)> {
    let (position, depth) = (machine.member().share.nest.0, machine.member().share.nest.1.len());
    if depth == 0 {
        return Err(machine.fault(FindingKind::InvalidCall, "names an iteration outside any loop with dependences"));
    }
    Ok((position, read_numbers(machine, address, depth)?))
}

fn post(machine: &mut Machine, arguments: &Arguments) -> Served {
    let ((position, iteration), known) = (read_iteration(machine, arguments[2])?, machine.knowledge());
    let count =
        with_work(machine, position, |work, _| work.posted.insert(iteration, known).map_or(work.posted.len(), |_| 0));
    if count * machine.threads.len().div_ceil(16) > MOST_POSTS {
        return Err(
            Diagnostic::too_large(machine.span(), "this loop has too many dependences for the simulator").into()
        );
    }
    machine.wake_all();
    DONE
}

fn await_post(machine: &mut Machine, arguments: &Arguments) -> Served {
    let (position, iteration) = read_iteration(machine, arguments[2])?;
    let bounds = &machine.member().share.nest.1;
    if !iteration.iter().zip(bounds).all(|(counter, &[low, high])| (low..=high).contains(counter)) {
        return DONE;
    }
    let is_posted = move |machine: &mut Machine| {
        let known = with_work(machine, position, |work, _| work.posted.get(&iteration).cloned());
        known.map(|known| machine.learn(&known)).is_some()
    };
    wait_until(machine, is_posted, |_| DONE)
}

pub fn routine(name: &str) -> Option<Routine> {
    macro_rules! by_type {
        ($function:ident, $suffix:expr) => {
            match $suffix {
                "4" => $function::<4, true>,
                "4u" => $function::<4, false>,
                "8" => $function::<8, true>,
                _ => $function::<8, false>,
            }
        };
    }
    let name = name.strip_prefix("__kmpc_")?;
    let typed = name.rsplit_once('_').filter(|parts| ["4", "4u", "8", "8u"].contains(&parts.1));
    Some(match typed.unwrap_or((name, "")) {
        ("for_static_init", suffix) => by_type!(static_init, suffix),
        ("dist_for_static_init", suffix) => by_type!(distribute_init, suffix),
        ("dispatch_init", suffix) => by_type!(dispatch_init, suffix),
        ("dispatch_next", _) => dispatch_next,
        ("dispatch_fini", _) => |it, _| in_order(it, end_iteration),
        ("for_static_fini" | "dispatch_deinit", _) => |_, _| DONE,
        ("ordered", _) => |it, _| {
            in_order(it, |it, position| {
                let known = with_work(it, position, |work, _| work.ordered.clone());
                it.learn(&known);
            })
        },
        ("end_ordered", _) => |it, _| {
            in_order(it, |it, position| {
                let known = it.knowledge();
                with_work(it, position, |work, _| work.ordered.join(&known));
                pass_on(it, position);
            })
        },
        ("doacross_init", _) => begin_nest,
        ("doacross_post", _) => post,
        ("doacross_wait", _) => await_post,
        ("doacross_fini", _) => |it, _| {
            let (position, _) = std::mem::take(&mut it.member().share.nest);
            leave(it, position);
            DONE
        },
        _ => return None,
    })
}
