//! Tasks, their dependences and their groups. A task stays on the thread that starts it.

use super::task_reductions::{self, Reduction};
use super::{BoxedRest, after_others, require_room, wait};
use crate::FindingKind;
use crate::host::access::Reach;
use crate::host::calls::{Arguments, DONE, Routine, Served, call_back, value};
use crate::host::heap::{Role, Side};
use crate::host::machine::{Halting, Machine};
use crate::host::race::Clock;
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use warpglass_ir::Diagnostic;

/// Beyond so many that wait, a thread does its new tasks itself.
const LONGEST_QUEUE: usize = 64;
const FINAL: u64 = 2;
const HAS_DESTRUCTORS: u64 = 8;
/// The kinds of dependence whose tasks need not wait for each other, and the one that all others count as.
const IN: u64 = 1;
const IN_OUT_SET: u64 = 8;
const OUT: u64 = 3;

/// Some tasks: how many are unfinished, and what the finished ones knew.
#[derive(Clone, Default)]
pub struct Latch(Rc<RefCell<(usize, Clock)>>);

impl Latch {
    pub fn is_open(&self) -> bool {
        self.0.borrow().0 == 0
    }

    pub fn clock(&self) -> Clock {
        self.0.borrow().1.clone()
    }
}

#[derive(Default)]
pub struct Group {
    tasks: Latch,
    is_cancelled: Cell<bool>,
    /// Those of the groups around it come first.
    pub reductions: RefCell<Vec<Rc<Reduction>>>,
    pub inherited: usize,
}

#[derive(Clone, Copy)]
pub struct Draft {
    flags: u64,
    entry: u64,
    /// Of the descriptor, which the captures follow, and of both.
    own_bytes: u64,
    bytes: u64,
}

pub struct Task {
    address: u64,
    draft: Draft,
    /// What its creator knew.
    known: Clock,
    counted_in: Vec<Latch>,
    predecessors: Vec<Latch>,
    group: Option<Rc<Group>>,
}

/// The tasks that depend on one address in the same way and can run together, and those that they wait for.
#[derive(Default)]
struct Phase {
    kind: u64,
    tasks: Latch,
    before: Latch,
}

/// A task that has begun, or a thread's own part of a region.
#[derive(Default)]
pub struct Running {
    task: Option<Task>,
    children: Latch,
    phases: FxHashMap<u64, Phase>,
    own_groups: Vec<Rc<Group>>,
    /// An untied task starts itself again for each of its parts.
    has_next_part: bool,
}

impl Running {
    pub fn group(&self) -> Option<&Rc<Group>> {
        self.own_groups.last().or(self.task.as_ref().and_then(|task| task.group.as_ref()))
    }

    pub fn is_final(&self) -> bool {
        self.task.as_ref().is_some_and(|task| task.draft.flags & FINAL != 0)
    }
}

impl Machine {
    pub fn running(&mut self) -> &mut Running {
        self.member().running.last_mut().expect("a thread's own part stays")
    }
}

pub fn take_ready(queue: &mut VecDeque<Task>, may_run: impl Fn(&Task) -> bool) -> Option<Task> {
    queue.remove(queue.iter().position(|task| may_run(task) && task.predecessors.iter().all(Latch::is_open))?)
}

pub fn cancel_group(machine: &mut Machine, requests: bool) -> bool {
    let group = machine.running().group().inspect(|group| group.is_cancelled.update(|old| old | requests));
    group.is_some_and(|group| group.is_cancelled.get())
}

fn begin(machine: &mut Machine, task: Task) {
    machine.learn(&task.known);
    task.predecessors.iter().for_each(|latch| machine.learn(&latch.0.borrow().1));
    machine.member().running.push(Running { task: Some(task), ..Running::default() });
    machine.wake_all();
}

fn complete(machine: &mut Machine) -> Served {
    let running = &mut machine.member().running;
    let Some(task) = running.pop_if(|it| it.task.is_some()).and_then(|it| it.task) else {
        return Err(machine.fault(FindingKind::InvalidCall, "completes a task that it has not begun"));
    };
    let known = machine.knowledge();
    for latch in &task.counted_in {
        let (unfinished, clock) = &mut *latch.0.borrow_mut();
        *unfinished -= 1;
        clock.join(&known);
    }
    machine.free(task.address);
    machine.wake_all();
    DONE
}

pub fn run(machine: &mut Machine, task: Task, rest: BoxedRest) -> Served {
    let (address, draft) = (task.address, task.draft);
    let is_dropped = task.group.as_ref().is_some_and(|group| group.is_cancelled.get());
    begin(machine, task);
    machine.running().has_next_part = !is_dropped;
    run_parts(machine, address, draft, rest)
}

fn run_parts(machine: &mut Machine, address: u64, draft: Draft, rest: BoxedRest) -> Served {
    let arguments = [machine.current as u64, address];
    if std::mem::take(&mut machine.running().has_next_part) {
        return call_back(draft.entry, &arguments, move |machine, _| run_parts(machine, address, draft, rest));
    }
    let end = |machine: &mut Machine, _| complete(machine).and_then(|_| after_others(rest));
    if draft.flags & HAS_DESTRUCTORS == 0 {
        end(machine, 0)
    } else {
        call_back(machine.load(address + 24, 8)?, &arguments, end)
    }
}

/// Waits for some tasks. Meanwhile the thread does its own children and those tasks, unless an idle thread will.
fn wait_for(machine: &mut Machine, latches: Vec<Latch>, rest: BoxedRest) -> Served {
    if latches.iter().all(Latch::is_open) {
        latches.iter().for_each(|latch| machine.learn(&latch.0.borrow().1));
        return rest(machine);
    }
    let (team, children) = (machine.team(), machine.running().children.clone());
    let is_wanted = |latch: &Latch| latches.iter().chain([&children]).any(|it| Rc::ptr_eq(&it.0, &latch.0));
    let has_idle = !team.borrow().idle.is_empty();
    let task = take_ready(&mut team.borrow_mut().queue, |task| !has_idle && task.counted_in.iter().any(is_wanted));
    let again = move |machine: &mut Machine| wait_for(machine, latches, rest);
    machine.steps += team.borrow().queue.len() as u64;
    match task {
        Some(task) => run(machine, task, Box::new(again)),
        None => wait(again),
    }
}

fn allocate(machine: &mut Machine, draft: Draft) -> Halting<u64> {
    let address = machine.allocate("a task's own data".into(), draft.bytes, 1, Side::Host, Role::Variable)?;
    machine.library.openmp.drafts.insert(address, draft);
    Ok(address)
}

fn allocate_new(machine: &mut Machine, arguments: &Arguments) -> Served {
    let own_bytes = arguments[3].clamp(40, 1 << 40).next_multiple_of(16);
    let draft =
        Draft { flags: arguments[2], entry: arguments[5], own_bytes, bytes: own_bytes.saturating_add(arguments[4]) };
    let address = allocate(machine, draft)?;
    let header = [address + own_bytes, draft.entry, 0].map(u64::to_le_bytes);
    machine.write_bytes(address, header.as_flattened(), &[], Reach::Host).and(value(address))
}

/// Gives the tasks that a list of dependences has to wait for, and those that its own task would count among.
fn depend(machine: &mut Machine, (count, list): (i32, u64)) -> Halting<[Vec<Latch>; 2]> {
    let mut kinds = BTreeMap::new();
    for entry in (0..count.max(0) as u64).map(|at| list.wrapping_add(24 * at)) {
        let (address, kind) = (machine.load(entry, 8)?, machine.load(entry.wrapping_add(16), 1)?);
        if kind > IN_OUT_SET {
            return Err(Diagnostic::unsupported(machine.span(), "a dependence on all memory").into());
        }
        kinds.entry(address).and_modify(|old| *old = if *old == kind { kind } else { OUT }).or_insert(kind);
        machine.steps += 8;
    }
    let known = machine.running().phases.len();
    require_room(machine, known)?;
    let phases = &mut machine.running().phases;
    let join = |(address, kind): (u64, u64)| {
        let phase = phases.entry(address).or_default();
        if kind != phase.kind || !matches!(kind, IN | IN_OUT_SET) {
            *phase = Phase { kind, tasks: Latch::default(), before: phase.tasks.clone() };
        }
        (phase.before.clone(), phase.tasks.clone())
    };
    let (before, own) = kinds.into_iter().map(join).unzip();
    Ok([before, own])
}

fn create(machine: &mut Machine, address: u64, [predecessors, mut counted_in]: [Vec<Latch>; 2]) -> Halting<Task> {
    let draft = machine.library.openmp.drafts.remove(&address);
    let mut draft =
        draft.ok_or_else(|| machine.fault(FindingKind::InvalidCall, "starts something that is no new task"))?;
    let (known, team, parent) = (machine.knowledge(), machine.team(), machine.running());
    let group = parent.group().cloned();
    draft.flags |= FINAL * u64::from(parent.is_final());
    counted_in
        .extend([&parent.children, &team.borrow().tasks].into_iter().chain(group.iter().map(|it| &it.tasks)).cloned());
    counted_in.iter().for_each(|latch| latch.0.borrow_mut().0 += 1);
    Ok(Task { address, draft, known, counted_in, predecessors, group })
}

fn submit(machine: &mut Machine, address: u64, dependences: (i32, u64), can_defer: bool, rest: BoxedRest) -> Served {
    let running = machine.running();
    if running.task.as_ref().is_some_and(|task| task.address == address) {
        running.has_next_part = true;
        return rest(machine);
    }
    let (is_final, latches) = (running.is_final(), depend(machine, dependences)?);
    let (task, team) = (create(machine, address, latches)?, machine.team());
    if !can_defer || is_final || team.borrow().size == 1 || team.borrow().queue.len() >= LONGEST_QUEUE {
        return wait_for(machine, task.predecessors.clone(), Box::new(|machine| run(machine, task, rest)));
    }
    team.borrow_mut().queue.push_back(task);
    machine.wake_all();
    after_others(rest)
}

/// What a task that is not deferred does first. It leaves a phase that is over, which knows of all before it.
fn await_dependences(machine: &mut Machine, arguments: &Arguments) -> Served {
    let [before, own] = depend(machine, (arguments.int(2), arguments[3]))?;
    let pairs: Vec<_> = before.iter().cloned().zip(own).collect();
    let pass_on = move |machine: &mut Machine| {
        pairs.iter().for_each(|(before, own)| own.0.borrow_mut().1.join(&before.clock()));
        machine.steps += pairs.len() as u64;
        DONE
    };
    wait_for(machine, before, Box::new(pass_on))
}

pub fn begin_group(machine: &mut Machine) -> Served {
    let reductions = machine.running().group().map(|outer| outer.reductions.clone()).unwrap_or_default();
    let inherited = reductions.borrow().len();
    machine.steps += 100 + inherited as u64;
    machine.running().own_groups.push(Rc::new(Group { reductions, inherited, ..Group::default() }));
    let depth = machine.running().own_groups.len();
    require_room(machine, depth * (1 + inherited)).and(DONE)
}

pub fn end_group(machine: &mut Machine) -> Served {
    let Some(group) = machine.running().own_groups.pop() else {
        return Err(machine.fault(FindingKind::InvalidCall, "ends a task group that it has not begun"));
    };
    wait_for(machine, vec![group.tasks.clone()], Box::new(move |machine| task_reductions::finish(machine, &group)))
}

/// A loop that is cut into copies of one task.
#[derive(Clone, Copy)]
struct TaskLoop {
    pattern: u64,
    draft: Draft,
    /// Where a task has its first and its last counter.
    offsets: [u64; 2],
    first: u64,
    step: u64,
    iterations: u64,
    tasks: u64,
    /// If each task but the last has to have just so many iterations.
    grain: Option<u64>,
    duplicate: u64,
    can_defer: bool,
    has_group: bool,
}

impl TaskLoop {
    fn proceed(self, machine: &mut Machine) -> Served {
        if self.iterations == 0 {
            machine.free(self.pattern);
            return if self.has_group { end_group(machine) } else { DONE };
        }
        let count = self.grain.unwrap_or(self.iterations.div_ceil(self.tasks.max(1))).min(self.iterations);
        let (task, first) = (allocate(machine, self.draft)?, self.first.wrapping_add(count.wrapping_mul(self.step)));
        machine.copy(task, self.pattern, self.draft.bytes, Reach::Host)?;
        machine.store(task, 8, task + self.draft.own_bytes)?;
        machine.store(task.wrapping_add(self.offsets[0]), 8, self.first)?;
        machine.store(task.wrapping_add(self.offsets[1]), 8, first.wrapping_sub(self.step))?;
        let rest = TaskLoop { first, iterations: self.iterations - count, tasks: self.tasks.saturating_sub(1), ..self };
        let start =
            move |it: &mut Machine, _| submit(it, task, (0, 0), rest.can_defer, Box::new(move |it| rest.proceed(it)));
        match self.duplicate {
            0 => start(machine, 0),
            duplicate => call_back(duplicate, &[task, self.pattern, (rest.iterations == 0).into()], start),
        }
    }
}

fn task_loop(machine: &mut Machine, a: &Arguments, is_strict: bool, duplicate: u64) -> Served {
    let (pattern, first, last, step) = (a[2], machine.load(a[4], 8)?, machine.load(a[5], 8)?, a[6] as i64);
    let draft = machine.library.openmp.drafts.remove(&pattern).filter(|_| step != 0);
    let draft =
        draft.ok_or_else(|| machine.fault(FindingKind::InvalidCall, "starts something that is no loop of tasks"))?;
    let distance = i128::from(last.wrapping_sub(first) as i64) * i128::from(step.signum());
    let iterations = if distance < 0 { 0 } else { distance as u64 / step.unsigned_abs() + 1 };
    let (tasks, grain) = match (a[8], a[9].max(1)) {
        (1, grain) => (iterations / grain, is_strict.then_some(grain)),
        (2, tasks) => (tasks, None),
        _ => (10 * machine.member().size() as u64, None),
    };
    let (offsets, can_defer, has_group) = ([a[4], a[5]].map(|it| it.wrapping_sub(pattern)), a[3] != 0, a[7] == 0);
    has_group.then(|| begin_group(machine)).transpose()?;
    let step = step as u64;
    TaskLoop { pattern, draft, offsets, first, step, iterations, tasks, grain, duplicate, can_defer, has_group }
        .proceed(machine)
}

pub fn routine(name: &str) -> Option<Routine> {
    Some(match name.strip_prefix("__kmpc_")? {
        "omp_task_alloc" | "omp_target_task_alloc" => allocate_new,
        "omp_task" => |it, a| submit(it, a[2], (0, 0), true, Box::new(|_| DONE)),
        "omp_task_with_deps" => |it, a| submit(it, a[2], (a.int(3), a[4]), true, Box::new(|_| DONE)),
        "omp_task_begin_if0" => |it, a| create(it, a[2], Default::default()).map(|task| begin(it, task)).and(DONE),
        "omp_task_complete_if0" => |it, _| match it.running() {
            Running { task: Some(Task { address, draft, .. }), has_next_part: true, .. } => {
                let (address, draft) = (*address, *draft);
                run_parts(it, address, draft, Box::new(|_| DONE))
            }
            _ => complete(it),
        },
        "omp_wait_deps" | "omp_taskwait_deps_51" => await_dependences,
        "omp_taskwait" => |it, _| {
            let children = it.running().children.clone();
            wait_for(it, vec![children], Box::new(|_| DONE))
        },
        "omp_taskyield" => |_, _| after_others(|_| DONE),
        "omp_reg_task_with_affinity" => |_, _| DONE,
        "taskgroup" => |it, _| begin_group(it),
        "end_taskgroup" | "task_reduction_modifier_fini" => |it, _| end_group(it),
        "taskloop" => |it, a| task_loop(it, a, false, a[10]),
        "taskloop_5" => |it, a| task_loop(it, a, a[10] != 0, a[11]),
        _ => return None,
    })
}
