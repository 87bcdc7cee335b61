//! Target regions and device memory. A region's id is its kernel.

use super::mapping::{self, Item};
use crate::host::calls::{Arguments, DONE, Routine, Served, value};
use crate::host::device::KernelFacts;
use crate::host::heap::Side;
use crate::host::machine::{Halting, Machine};
use crate::race::Atomic;
use crate::{FindingKind, Shape};
use warpglass_ir::limits::BLOCK_THREADS;

const HOST: i64 = 1;
const DEFAULT_THREADS: u32 = 128;
const DEFAULT_TEAMS: u32 = 4;
/// Unless a clause asks for more.
const MOST_TEAMS: u64 = 128;
/// The name under which all that uses the device is ordered, as if by one lock.
const DEVICE_LOCK: u64 = 1;

/// Whether a device number means the GPU, and not the host.
fn is_gpu(machine: &mut Machine, device: i64) -> Halting<bool> {
    match if device == -1 { machine.member().settings.device.into() } else { device } {
        0 => Ok(true),
        HOST | -1 => Ok(false),
        other => Err(machine.fault(FindingKind::InvalidCall, &format!("names device {other}, but there is only one"))),
    }
}

fn move_data(machine: &mut Machine, a: &Arguments, action: fn(&mut Machine, &[Item]) -> Halting<()>) -> Served {
    if is_gpu(machine, a[1] as i64)? {
        let items = mapping::read_items(machine, a.int(2), std::array::from_fn(|at| a[3 + at]))?;
        with_device(machine, |machine| action(machine, &items))?;
    }
    DONE
}

/// Which thread's construct makes a copy depends on the counts, so copies must not race with each other.
fn with_device<T>(machine: &mut Machine, action: impl FnOnce(&mut Machine) -> Halting<T>) -> Halting<T> {
    machine.order.acquire_at(machine.current, DEVICE_LOCK, Atomic::ORDERED);
    let outcome = action(machine);
    machine.order.release_at(machine.current, DEVICE_LOCK, Atomic::ORDERED);
    outcome
}

/// `teams` is -1 for a region without any, and like `threads` 0 without a clause.
fn shape(kernel: &KernelFacts, [teams, threads]: [i32; 2], iterations: u64, dynamic_shared_bytes: u32) -> Shape {
    let positive = |number: i32| u32::try_from(number).ok().filter(|&number| number > 0);
    let region = kernel.region.unwrap_or_default();
    let workers = positive(threads).or(positive(region.most_threads)).unwrap_or(DEFAULT_THREADS).min(BLOCK_THREADS);
    let main_warp = if region.is_generic { kernel.warp_width } else { 0 };
    let block = (workers + main_warp).min(kernel.bounds.most_threads.unwrap_or(BLOCK_THREADS));
    let needed = if region.is_loop_per_team { iterations } else { iterations.div_ceil(block.into()) };
    let chosen = if iterations == 0 { DEFAULT_TEAMS } else { needed.min(MOST_TEAMS) as u32 };
    let grid = if teams < 0 { 1 } else { positive(teams).or(positive(region.most_teams)).unwrap_or(chosen) };
    Shape { grid: [grid, 1, 1], block: kernel.bounds.required.unwrap_or([block, 1, 1]), dynamic_shared_bytes }
}

/// Gives 1 if the host has to run the region itself.
fn launch(machine: &mut Machine, arguments: &Arguments) -> Served {
    let is_for_gpu = is_gpu(machine, arguments[1] as i64)?;
    let Some(kernel) = machine.device.kernels.get(&arguments[4]).filter(|_| is_for_gpu).cloned() else {
        return value(true);
    };
    let mut field = |offset: u64, size: u64| machine.load(arguments[5].wrapping_add(offset), size);
    let lists = [field(8, 8)?, field(16, 8)?, field(24, 8)?, field(32, 8)?, 0, field(48, 8)?];
    let (count, iterations, shared_bytes) = (field(4, 4)? as i32, field(56, 8)?, field(96, 4)?.min(1 << 20) as u32);
    let items = mapping::read_items(machine, count, lists)?;
    let (mut values, copies) = with_device(machine, |machine| {
        mapping::enter(machine, &items).and_then(|()| mapping::arguments(machine, &items))
    })?;
    // The runtime's own parameter comes first.
    values.splice(..0, (kernel.parameters.len() > values.len()).then_some(0));
    if kernel.parameters.len() != values.len() || kernel.parameters.iter().any(|parameter| parameter.size > 8) {
        let action = format!("launches `{}` with arguments that do not fit it", kernel.name);
        return Err(machine.fault(FindingKind::InvalidCall, &action));
    }
    let values = values
        .iter()
        .zip(&kernel.parameters)
        .map(|(bits, it)| bits.to_le_bytes()[..it.size as usize].to_vec())
        .collect();
    let shape = shape(&kernel, [arguments.int(2), arguments.int(3)], iterations, shared_bytes);
    machine.launch((&kernel, shape), values, move |machine, _| {
        copies.into_iter().for_each(|block| machine.free(block));
        with_device(machine, |machine| mapping::exit(machine, &items)).and(DONE)
    })
}

fn device_address(machine: &mut Machine, arguments: &Arguments) -> Halting<Option<u64>> {
    Ok(if is_gpu(machine, arguments.int(1).into())? {
        machine.device_address(arguments[0])
    } else {
        Some(arguments[0])
    })
}

fn copy(machine: &mut Machine, a: &Arguments) -> Served {
    let (to, from) = (a[0].wrapping_add(a[3]), a[1].wrapping_add(a[4]));
    for (address, device) in [(to, a.int(5)), (from, a.int(6))] {
        let is_for_device = is_gpu(machine, device.into())?;
        if let Some(fault) = machine.misplaced(address, is_for_device) {
            return Err(
                machine.fault(FindingKind::WrongMemory, &format!("copies as if with device {device}, but {fault}"))
            );
        }
    }
    with_device(machine, |machine| machine.transfer(to, from, a[2])).and(DONE)
}

pub fn routine(name: &str) -> Option<Routine> {
    Some(match name {
        "__tgt_target_kernel" => launch,
        "__tgt_target_data_begin_mapper" | "__tgt_target_data_begin_nowait_mapper" => |it, a| {
            move_data(it, a, |it, items| mapping::enter(it, items).and_then(|()| mapping::return_addresses(it, items)))
        },
        "__tgt_target_data_end_mapper" | "__tgt_target_data_end_nowait_mapper" => {
            |it, a| move_data(it, a, mapping::exit)
        }
        "__tgt_target_data_update_mapper" | "__tgt_target_data_update_nowait_mapper" => {
            |it, a| move_data(it, a, mapping::update)
        }
        "omp_target_alloc" => |it, a| {
            let side = if is_gpu(it, a.int(1).into())? { Side::Device } else { Side::Host };
            value(it.allocate_named(a.destination.clone(), a[0], side)?)
        },
        "omp_target_free" => |it, a| is_gpu(it, a.int(1).into()).and_then(|is_gpu| value(it.release(a[0], !is_gpu))),
        "omp_target_memcpy" => copy,
        "omp_target_is_present" => |it, a| value(device_address(it, a)?.is_some()),
        "omp_get_mapped_ptr" => |it, a| value(device_address(it, a)?.unwrap_or(0)),
        _ => return None,
    })
}
