//! Parallel regions, leagues of teams, barriers, cancellation, and the constructs that one thread of a team does.

use super::loops::{Share, Work};
use super::queries::Settings;
use super::tasks::{self, Latch, Running, Task};
use super::{BoxedRest, Rest, wait, wait_until};
use crate::FindingKind;
use crate::host::calls::{Arguments, DONE, Reply, Routine, Served, call_back, value};
use crate::host::code::Cell;
use crate::host::heap::Role;
use crate::host::machine::Machine;
use crate::host::race::Clock;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use warpglass_ir::Diagnostic;

const DEFAULT_TEAMS: usize = 2;
const MOST_TEAMS: usize = 128;
const DEEPEST: usize = 1 << 16;
const CANCEL_PARALLEL: u64 = 1;
const CANCEL_TASKGROUP: u64 = 4;

#[derive(Default)]
pub struct Team {
    pub size: usize,
    /// How many threads wait at a barrier, and how many at the end of the region.
    arrived: usize,
    ended: usize,
    /// How many are yet to leave, once it is over.
    present: usize,
    barriers_done: u64,
    /// What those that have arrived know, and what the last barrier made known to all.
    gathered: Clock,
    released: Clock,
    is_cancelled: bool,
    was_cancelled_at_barrier: bool,
    is_work_cancelled: bool,
    singles_done: u64,
    copied_from: u64,
    /// The loops that are under way, by their positions in the region.
    pub work: FxHashMap<u64, Work>,
    pub tasks: Latch,
    pub queue: VecDeque<Task>,
    /// The threads that have nothing to do, the longest idle first.
    pub idle: VecDeque<usize>,
}

/// A thread's part in a team.
pub struct Member {
    pub team: Rc<RefCell<Team>>,
    pub number: usize,
    pub settings: Settings,
    /// The thread's number and the team's size at each enclosing level, and at this one.
    pub ancestry: Rc<[[usize; 2]]>,
    /// The position of its team among those of a league, and their number.
    pub league: [usize; 2],
    pub running: Vec<Running>,
    pub share: Share,
    singles_met: u64,
    /// What clauses ask of the next region: threads or teams, and a limit on the threads of each team.
    requested: [usize; 2],
}

impl Member {
    fn new(team: Rc<RefCell<Team>>, number: usize, settings: Settings, ancestry: Rc<[[usize; 2]]>) -> Member {
        let (running, share) = (vec![Running::default()], Share::default());
        Member { team, number, settings, ancestry, league: [0, 1], running, share, singles_met: 0, requested: [0; 2] }
    }

    pub fn size(&self) -> usize {
        self.team.borrow().size
    }

    pub fn active_levels(&self) -> usize {
        self.ancestry.iter().filter(|level| level[1] > 1).count()
    }

    /// A member of a team that this one starts.
    fn child(&self, team: &Rc<RefCell<Team>>, number: usize) -> Member {
        let ancestry = self.ancestry.iter().copied().chain([[number, team.borrow().size]]).collect();
        Member { league: self.league, ..Member::new(team.clone(), number, self.settings, ancestry) }
    }
}

fn new_team(size: usize) -> Rc<RefCell<Team>> {
    Rc::new(RefCell::new(Team { size, present: size, ..Team::default() }))
}

impl Machine {
    fn memberships(&mut self, thread: usize) -> &mut Vec<Member> {
        let all = &mut self.library.openmp.memberships;
        all.resize_with(all.len().max(thread + 1), Vec::new);
        &mut all[thread]
    }

    /// Outside any region, the program is a team of one.
    pub fn member(&mut self) -> &mut Member {
        let own = self.memberships(self.current);
        if own.is_empty() {
            own.push(Member::new(new_team(1), 0, Settings::default(), Rc::new([[0, 1]])));
        }
        own.last_mut().expect("there is one now")
    }

    pub fn team(&mut self) -> Rc<RefCell<Team>> {
        self.member().team.clone()
    }

    /// All that the current thread has done or knows of.
    pub fn knowledge(&mut self) -> Clock {
        self.steps += self.threads.len() as u64 / 4;
        self.order.release(self.current)
    }

    pub fn learn(&mut self, news: &Clock) {
        self.order.acquire(self.current, news);
    }

    fn enter_team(&mut self, thread: usize, member: Member) -> Served {
        self.steps += member.ancestry.len() as u64;
        if member.ancestry.len() * self.memberships(thread).len() > DEEPEST {
            return Err(Diagnostic::too_large(self.span(), "parallel regions nest too deeply for the simulator").into());
        }
        self.memberships(thread).push(member);
        DONE
    }
}

/// A thread's whole part in a region. The function gets the addresses of the thread's two numbers, and then the captures.
fn take_part(machine: &mut Machine, function: u64, captures: &[Cell]) -> Served {
    let (team, depth) = (machine.team(), machine.memberships(machine.current).len());
    let numbers = [machine.current as u32, machine.member().number as u32].map(u32::to_le_bytes);
    let numbers = machine.allocate_filled("the thread's number", numbers.as_flattened(), Role::Variable)?;
    let is_first = machine.member().number == 0;
    // Each thread of a league is the only one of its own team.
    if machine.member().ancestry.is_empty() {
        let Member { settings, league, .. } = *machine.member();
        machine.enter_team(
            machine.current,
            Member { league, ..Member::new(new_team(1), 0, settings, Rc::new([[0, 1]])) },
        )?;
    }
    let arguments = [numbers, numbers + 4].map(Cell::from).iter().chain(captures).copied().collect();
    let leave = move |machine: &mut Machine| {
        team.borrow_mut().present -= 1;
        machine.memberships(machine.current).truncate(depth - 1);
        // The next region then gets the same threads, with their `threadprivate` variables.
        wait_until(machine, move |_| !is_first || team.borrow().present == 0, |_| DONE)
    };
    let end = move |machine: &mut Machine, _| {
        machine.free(numbers);
        machine.memberships(machine.current).truncate(depth);
        meet(machine, true, leave)
    };
    Ok(Reply::Call(function, arguments, Box::new(end)))
}

fn start(machine: &mut Machine, members: impl Iterator<Item = Member>, function: u64, captures: &[Cell]) -> Served {
    let shared: Rc<[Cell]> = captures.into();
    for member in members {
        let captures = shared.clone();
        let thread = match member.number {
            0 => machine.current,
            _ => machine.spawn(Box::new(move |machine, _| take_part(machine, function, &captures)))?,
        };
        machine.enter_team(thread, member)?;
    }
    take_part(machine, function, captures)
}

fn fork(machine: &mut Machine, is_parallel: bool, function: u64, captures: &[Cell]) -> Served {
    let parent = machine.member();
    let ([requested, _], settings) = (std::mem::take(&mut parent.requested), parent.settings);
    let is_parallel = is_parallel && parent.active_levels() < settings.most_active_levels;
    let size = if requested > 0 { requested } else { settings.threads };
    let team = new_team(if is_parallel { size.min(settings.thread_limit) } else { 1 });
    let members: Vec<_> = (0..team.borrow().size).map(|number| parent.child(&team, number)).collect();
    start(machine, members.into_iter(), function, captures)
}

fn fork_teams(machine: &mut Machine, arguments: &Arguments) -> Served {
    let parent = machine.member();
    let ([count, limit], mut settings) = (std::mem::take(&mut parent.requested), parent.settings);
    let count = [count, settings.teams].into_iter().find(|&count| count > 0).unwrap_or(DEFAULT_TEAMS).min(MOST_TEAMS);
    if limit > 0 {
        (settings.thread_limit, settings.threads) = (limit.min(settings.thread_limit), limit);
    }
    let league = new_team(count);
    let member =
        |number| Member { league: [number, count], ..Member::new(league.clone(), number, settings, Rc::new([])) };
    start(machine, (0..count).map(member), arguments[2], arguments.from(3))
}

/// A barrier, or the end of the region. Threads do the team's tasks while they wait.
fn meet(machine: &mut Machine, is_end: bool, rest: impl Rest) -> Served {
    let (team, known) = (machine.team(), machine.knowledge());
    let mut state = team.borrow_mut();
    state.gathered.join(&known);
    *if is_end { &mut state.ended } else { &mut state.arrived } += 1;
    let barrier = (!is_end).then_some(state.barriers_done);
    if state.arrived + state.ended == state.size {
        machine.wake_all();
    }
    drop(state);
    wait_at_barrier(machine, team, barrier, Box::new(rest))
}

fn wait_at_barrier(machine: &mut Machine, team: Rc<RefCell<Team>>, barrier: Option<u64>, rest: BoxedRest) -> Served {
    let (mut guard, thread) = (team.borrow_mut(), machine.current);
    let state = &mut *guard;
    let is_complete = state.arrived + state.ended >= state.size && state.tasks.is_open();
    if is_complete && barrier == Some(state.barriers_done) {
        if state.ended > 0 && !state.is_cancelled {
            let action = "waits at a barrier, but others of its team have left the region without it";
            return Err(machine.fault(FindingKind::BarrierDivergence, action));
        }
        state.released = state.gathered.clone();
        state.released.join(&state.tasks.clock());
        (state.arrived, state.barriers_done) = (0, state.barriers_done + 1);
        (state.was_cancelled_at_barrier, state.is_work_cancelled) = (state.is_cancelled, false);
        state.work.clear();
        state.idle.clear();
        machine.wake_all();
    }
    match barrier {
        Some(barrier) if barrier < state.barriers_done => machine.learn(&state.released),
        None if is_complete && state.arrived == 0 => {
            machine.learn(&state.gathered);
            machine.learn(&state.tasks.clock());
        }
        _ => {
            if !state.idle.contains(&thread) {
                state.idle.push_back(thread);
            }
            // Taking tasks in turns puts them on different threads, where their races show.
            let task = (state.idle[0] == thread).then(|| tasks::take_ready(&mut state.queue, |_| true)).flatten();
            state.idle.drain(..usize::from(task.is_some()));
            drop(guard);
            let again = move |machine: &mut Machine| wait_at_barrier(machine, team, barrier, rest);
            return match task {
                Some(task) => tasks::run(machine, task, Box::new(again)),
                None => wait(again),
            };
        }
    }
    drop(guard);
    rest(machine)
}

pub fn barrier(machine: &mut Machine, rest: impl Rest) -> Served {
    if machine.member().running.len() > 1 {
        return Err(machine.fault(FindingKind::InvalidCall, "comes to a barrier inside a task"));
    }
    meet(machine, false, rest)
}

/// The thread that did the `single` shows its values, and keeps them until all have copied them.
fn copy_private(machine: &mut Machine, arguments: &Arguments) -> Served {
    let (data, copy, is_source, team) = (arguments[3], arguments[4], arguments[5] != 0, machine.team());
    if is_source {
        team.borrow_mut().copied_from = data;
    }
    barrier(machine, move |_| match (is_source, team.borrow().copied_from) {
        (false, source) => call_back(copy, &[data, source], |machine, _| barrier(machine, |_| DONE)),
        _ => super::after_others(|machine| barrier(machine, |_| DONE)),
    })
}

/// Says whether a construct of this kind is cancelled, after cancelling it if `requests`.
fn cancel(machine: &mut Machine, kind: u64, requests: bool) -> Served {
    if kind == CANCEL_TASKGROUP {
        return value(tasks::cancel_group(machine, requests));
    }
    let team = machine.team();
    let state = &mut *team.borrow_mut();
    let flag = if kind == CANCEL_PARALLEL { &mut state.is_cancelled } else { &mut state.is_work_cancelled };
    *flag |= requests;
    value(*flag)
}

fn single(machine: &mut Machine, _: &Arguments) -> Served {
    let member = machine.member();
    member.singles_met += 1;
    let team = &mut *member.team.borrow_mut();
    let is_first = member.singles_met > team.singles_done;
    team.singles_done = team.singles_done.max(member.singles_met);
    value(is_first)
}

/// The copies start with what the variable holds when it is first asked for.
fn thread_private(machine: &mut Machine, arguments: &Arguments) -> Served {
    let block = machine.heap.live(arguments[2]).filter(|block| block.role == Role::Variable && block.usable > 0);
    let Some(block) = block else {
        return Err(machine.fault(FindingKind::InvalidCall, "asks for its copy of something that is no variable"));
    };
    machine.thread_locals.entry(block.start).or_insert_with(|| block.region.bytes(0, block.size).to_vec());
    value(machine.own_copy(arguments[2])?)
}

fn request(machine: &mut Machine, amounts: [i32; 2]) -> Served {
    machine.member().requested = amounts.map(|amount| amount.max(0) as usize);
    DONE
}

pub fn routine(name: &str) -> Option<Routine> {
    Some(match name.strip_prefix("__kmpc_")? {
        "global_thread_num" => |it, _| value(it.current as u64),
        "push_num_threads" | "push_num_threads_strict" => |it, a| request(it, [a.int(2), 0]),
        "push_num_teams" => |it, a| request(it, [a.int(2), a.int(3)]),
        "push_num_teams_51" => |it, a| request(it, [a.int(3), a.int(4)]),
        "fork_call" => |it, a| fork(it, true, a[2], a.from(3)),
        "fork_call_if" => |it, a| fork(it, a[3] != 0, a[2], a.from(4)),
        "fork_teams" => fork_teams,
        "serialized_parallel" => |it, _| {
            it.member().requested = [0; 2];
            let member = it.member().child(&new_team(1), 0);
            it.enter_team(it.current, member)
        },
        "end_serialized_parallel" => |it, _| {
            if it.member().size() > 1 || it.member().ancestry.len() == 1 {
                return Err(it.fault(FindingKind::InvalidCall, "ends a serial region that it has not begun"));
            }
            it.memberships(it.current).pop();
            DONE
        },
        "barrier" => |it, _| barrier(it, |_| DONE),
        "cancel_barrier" => |it, _| barrier(it, |it| value(it.team().borrow().was_cancelled_at_barrier)),
        "cancel" => |it, a| cancel(it, a[2], true),
        "cancellationpoint" => |it, a| cancel(it, a[2], false),
        "master" => |it, _| value(it.member().number == 0),
        "masked" => |it, a| value(it.member().number as u64 == a[2]),
        "single" => single,
        "copyprivate" => copy_private,
        "threadprivate_cached" => thread_private,
        "begin" | "end" | "end_master" | "end_masked" | "end_single" | "push_proc_bind" => |_, _| DONE,
        _ => return None,
    })
}
