//! The host's OpenMP runtime, with the entry points of LLVM's libomp and libomptarget.
//!
//! Each thread of a team is a thread of the machine. Whatever orders two threads also hands a clock from one to the other,
//! and nothing else does, so the race check sees exactly OpenMP's rules.

mod locks;
mod loops;
mod mapping;
mod queries;
mod target;
mod task_reductions;
mod tasks;
mod teams;

use crate::host::calls::{Reply, Routine, Served};
use crate::host::machine::{Halting, Machine};
use rustc_hash::FxHashMap;
use teams::Member;
use warpglass_ir::Diagnostic;

#[derive(Default)]
pub struct State {
    /// For each thread, the teams that it is in, the innermost last.
    memberships: Vec<Vec<Member>>,
    locks: FxHashMap<u64, locks::Lock>,
    /// The tasks that have their memory but have not been started, by its address.
    drafts: FxHashMap<u64, tasks::Draft>,
    mappings: mapping::Table,
}

pub fn routine(name: &str) -> Option<Routine> {
    let groups = [teams::routine, loops::routine, locks::routine, tasks::routine, task_reductions::routine];
    groups.into_iter().chain([queries::routine, target::routine]).find_map(|group| group(name))
}

/// For the tables that a program can grow without allocating anything.
fn require_room(machine: &Machine, entries: usize) -> Halting<()> {
    let message = "the simulator keeps track of a million locks, task groups, dependences or unfinished loops";
    if entries > 1 << 20 { Err(Diagnostic::too_large(machine.span(), message).into()) } else { Ok(()) }
}

/// The rest of a runtime function.
trait Rest: FnOnce(&mut Machine) -> Served + 'static {}
impl<T: FnOnce(&mut Machine) -> Served + 'static> Rest for T {}
type BoxedRest = Box<dyn FnOnce(&mut Machine) -> Served>;

fn wait(rest: impl Rest) -> Served {
    Ok(Reply::Wait(Box::new(|machine, _| rest(machine))))
}

fn wait_until(machine: &mut Machine, holds: impl Fn(&mut Machine) -> bool + 'static, rest: impl Rest) -> Served {
    if holds(machine) { rest(machine) } else { wait(|machine| wait_until(machine, holds, rest)) }
}

/// Gives the other threads a turn first, so that work spreads over them and none starves.
fn after_others(rest: impl Rest) -> Served {
    Ok(Reply::Yield(Box::new(|machine, _| rest(machine))))
}
