//! The `omp_*` functions that ask for things and set them, and OpenMP's allocators.

use crate::FindingKind;
use crate::host::calls::{DONE, Routine, Served, value};
use crate::host::library::stdlib::allocate;
use crate::host::machine::Machine;
use crate::host::race::MOST_THREADS;

/// The size of a team that nothing else sets.
const PROCESSORS: usize = 4;
const MOST_LEVELS: usize = 255;

/// OpenMP's control variables. A team's threads start with those of the thread that starts it.
#[derive(Clone, Copy)]
pub struct Settings {
    pub threads: usize,
    pub thread_limit: usize,
    pub most_active_levels: usize,
    /// 0 unless it is set.
    pub teams: usize,
    /// An `omp_sched_t` and a chunk size.
    pub schedule: (u32, i32),
    pub device: i32,
    is_dynamic: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        let (threads, thread_limit) = (PROCESSORS, MOST_THREADS);
        Settings {
            threads,
            thread_limit,
            most_active_levels: 1,
            teams: 0,
            schedule: (1, 0),
            device: 0,
            is_dynamic: false,
        }
    }
}

fn count(number: usize) -> Served {
    value(number as u64)
}

fn set(machine: &mut Machine, change: impl FnOnce(&mut Settings)) -> Served {
    change(&mut machine.member().settings);
    DONE
}

/// The thread's number or the team's size at a level, or -1.
fn at_level(machine: &mut Machine, level: u64, which: usize) -> Served {
    value(machine.member().ancestry.get(level as usize).map_or(u64::MAX, |level| level[which] as u64))
}

fn seconds(nanoseconds: u64) -> Served {
    value((nanoseconds as f64 / 1e9).to_bits())
}

pub fn routine(name: &str) -> Option<Routine> {
    Some(match name {
        "omp_get_thread_num" => |it, _| count(it.member().number),
        "omp_get_num_threads" => |it, _| count(it.member().size()),
        "omp_get_max_threads" => |it, _| count(it.member().settings.threads),
        "omp_set_num_threads" => |it, a| set(it, |settings| settings.threads = a.int(0).max(1) as usize),
        "omp_get_thread_limit" | "omp_get_teams_thread_limit" => |it, _| count(it.member().settings.thread_limit),
        "omp_get_num_procs" => |_, _| count(PROCESSORS),
        "omp_in_parallel" => |it, _| value(it.member().active_levels() > 0),
        "omp_get_level" => |it, _| count(it.member().ancestry.len().saturating_sub(1)),
        "omp_get_active_level" => |it, _| count(it.member().active_levels()),
        "omp_get_ancestor_thread_num" => |it, a| at_level(it, a[0], 0),
        "omp_get_team_size" => |it, a| at_level(it, a[0], 1),
        "omp_get_dynamic" => |it, _| value(it.member().settings.is_dynamic),
        "omp_set_dynamic" => |it, a| set(it, |settings| settings.is_dynamic = a[0] != 0),
        "omp_get_nested" => |it, _| value(it.member().settings.most_active_levels > 1),
        "omp_set_nested" => |it, a| set(it, |it| it.most_active_levels = if a[0] == 0 { 1 } else { MOST_LEVELS }),
        "omp_get_max_active_levels" => |it, _| count(it.member().settings.most_active_levels),
        "omp_set_max_active_levels" => |it, a| set(it, |it| it.most_active_levels = MOST_LEVELS.min(a[0] as usize)),
        "omp_get_supported_active_levels" => |_, _| count(MOST_LEVELS),
        "omp_set_schedule" => |it, a| set(it, |settings| settings.schedule = (a[0] as u32, a.int(1).max(0))),
        "omp_get_schedule" => |it, a| {
            let (kind, chunk) = it.member().settings.schedule;
            it.store(a[0], 4, kind.into())?;
            it.store(a[1], 4, chunk as u64).and(DONE)
        },
        "omp_get_team_num" => |it, _| count(it.member().league[0]),
        "omp_get_num_teams" => |it, _| count(it.member().league[1]),
        "omp_get_max_teams" => |it, _| count(it.member().settings.teams),
        "omp_set_num_teams" => |it, a| set(it, |settings| settings.teams = a.int(0).max(0) as usize),
        "omp_in_final" => |it, _| value(it.running().is_final()),
        "omp_in_explicit_task" => |it, _| value(it.member().running.len() > 1),
        "omp_get_default_device" => |it, _| value(it.member().settings.device as u32),
        "omp_set_default_device" => |it, a| set(it, |settings| settings.device = a.int(0)),
        // The one GPU is device 0, and the host comes after it.
        "omp_get_num_devices" | "omp_get_initial_device" | "omp_get_device_num" => |_, _| count(1),
        "omp_is_initial_device" | "omp_get_cancellation" => |_, _| value(true),
        "omp_get_proc_bind" | "omp_get_num_places" | "omp_get_max_task_priority" => |_, _| count(0),
        "omp_get_wtime" => |it, _| seconds(it.nanoseconds()),
        "omp_get_wtick" => |_, _| seconds(1),
        "omp_alloc" => |it, a| value(allocate(it, a, a[0])?),
        "omp_aligned_alloc" | "__kmpc_alloc" => |it, a| value(allocate(it, a, a[1])?),
        "__kmpc_aligned_alloc" => |it, a| value(allocate(it, a, a[2])?),
        "omp_free" => |it, a| value(it.release(a[0], true)),
        "__kmpc_free" => |it, a| value(it.release(a[1], true)),
        "__kmpc_error" => |it, a| {
            let message = if a[2] == 0 { Vec::new() } else { it.string(a[2], 1000)? };
            if a[1] == 1 {
                it.print(1, &[&message, &b"\n"[..]].concat());
                return DONE;
            }
            Err(it.fault(
                FindingKind::Trap,
                &format!("comes to an `error` directive: {}", String::from_utf8_lossy(&message)),
            ))
        },
        _ => return None,
    })
}
