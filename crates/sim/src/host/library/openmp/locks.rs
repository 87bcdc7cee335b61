//! Locks, critical sections, reductions and flushes.

use super::teams::barrier;
use super::{Rest, after_others, require_room, wait_until};
use crate::FindingKind;
use crate::host::calls::{DONE, Routine, Served, value};
use crate::host::machine::{Halting, Machine};
use crate::race::Atomic;

/// One that is held.
pub struct Lock {
    owner: usize,
    depth: u32,
}

/// Gives how often the thread then holds the lock, or 0 if it cannot have it.
fn try_take(machine: &mut Machine, address: u64, can_nest: bool) -> u32 {
    let owner = machine.current;
    let lock = machine.library.openmp.locks.entry(address).or_insert(Lock { owner, depth: 0 });
    if lock.depth > 0 && !(can_nest && lock.owner == owner) {
        return 0;
    }
    lock.depth += 1;
    machine.order.acquire_at(owner, address, Atomic::ORDERED);
    lock.depth
}

fn take(machine: &mut Machine, address: u64, can_nest: bool, result: u64) -> Served {
    require_room(machine, machine.library.openmp.locks.len())?;
    wait_until(machine, move |machine| try_take(machine, address, can_nest) > 0, move |_| value(result))
}

fn give_back(machine: &mut Machine, address: u64, rest: impl Rest) -> Served {
    let locks = &mut machine.library.openmp.locks;
    let Some(lock) = locks.get_mut(&address).filter(|lock| lock.owner == machine.current) else {
        return Err(machine.fault(FindingKind::InvalidCall, "gives back a lock that it does not hold"));
    };
    lock.depth -= 1;
    if lock.depth == 0 {
        locks.remove(&address);
    }
    machine.order.release_at(machine.current, address, Atomic::ORDERED);
    machine.wake_all();
    after_others(rest)
}

/// A lock of the program's own has a byte that `omp_init_lock` defines.
fn initialised(machine: &mut Machine, address: u64) -> Halting<u64> {
    let cell = machine.load_as(address, 1, None)?;
    machine.defined(cell, "takes for a lock");
    require_room(machine, machine.library.openmp.locks.len()).and(Ok(address))
}

pub fn routine(name: &str) -> Option<Routine> {
    Some(match name {
        "__kmpc_critical" | "__kmpc_critical_with_hint" => |it, a| take(it, a[2], false, 0),
        "__kmpc_end_critical" | "__kmpc_end_reduce_nowait" => |it, a| give_back(it, a[2], |_| DONE),
        // Each thread adds its own values, under the lock.
        "__kmpc_reduce" | "__kmpc_reduce_nowait" => |it, a| take(it, a[6], false, 1),
        "__kmpc_end_reduce" => |it, a| give_back(it, a[2], |it| barrier(it, |_| DONE)),
        "__kmpc_flush" => |it, _| {
            it.order.fence(it.current, Atomic::ORDERED);
            DONE
        },
        "omp_init_lock" | "omp_init_nest_lock" | "omp_init_lock_with_hint" | "omp_init_nest_lock_with_hint" => {
            |it, a| it.store(a[0], 1, 0).and(DONE)
        }
        "omp_destroy_lock" | "omp_destroy_nest_lock" => |it, a| initialised(it, a[0]).and(DONE),
        "omp_set_lock" => |it, a| initialised(it, a[0]).and_then(|lock| take(it, lock, false, 0)),
        "omp_set_nest_lock" => |it, a| initialised(it, a[0]).and_then(|lock| take(it, lock, true, 0)),
        "omp_test_lock" => |it, a| initialised(it, a[0]).and_then(|lock| value(try_take(it, lock, false))),
        "omp_test_nest_lock" => |it, a| initialised(it, a[0]).and_then(|lock| value(try_take(it, lock, true))),
        "omp_unset_lock" | "omp_unset_nest_lock" => |it, a| give_back(it, a[0], |_| DONE),
        _ => return None,
    })
}
