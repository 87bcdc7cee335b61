//! The runtime of CUDA and of HIP. There is one device, and each call is done by the time that it returns, so streams and
//! events order nothing that is not in order already.

use super::properties::{self, DYNAMIC_SHARED_BYTES, LARGEST_BLOCK, LARGEST_GRID};
use crate::host::access::Reach;
use crate::host::calls::{Arguments, DONE, Routine, Served, value};
use crate::host::code::Cell;
use crate::host::device::KernelFacts;
use crate::host::heap::{Block, MOST_BYTES, Role, Side};
use crate::host::machine::{Halting, Machine};
use crate::{FindingKind, ParameterKind, Shape};
use warpglass_ir::Diagnostic;
use warpglass_ir::limits::BLOCK_THREADS;

/// An attribute of a kernel.
const MOST_DYNAMIC_SHARED: u64 = 8;

const INVALID_VALUE: u32 = 1;
const OUT_OF_MEMORY: u32 = 2;
const INVALID_CONFIGURATION: u32 = 9;
const INVALID_SYMBOL: u32 = 13;
const INVALID_DIRECTION: u32 = 21;
const INVALID_FUNCTION: u32 = 98;
const INVALID_DEVICE: u32 = 101;
const INVALID_HANDLE: u32 = 400;

/// Each with its name and its description.
const ERRORS: [(u32, &str, &str); 9] = [
    (0, "cudaSuccess", "no error"),
    (INVALID_VALUE, "cudaErrorInvalidValue", "invalid argument"),
    (OUT_OF_MEMORY, "cudaErrorMemoryAllocation", "out of memory"),
    (INVALID_CONFIGURATION, "cudaErrorInvalidConfiguration", "invalid configuration argument"),
    (INVALID_SYMBOL, "cudaErrorInvalidSymbol", "invalid device symbol"),
    (INVALID_DIRECTION, "cudaErrorInvalidMemcpyDirection", "invalid copy direction for memcpy"),
    (INVALID_FUNCTION, "cudaErrorInvalidDeviceFunction", "invalid device function"),
    (INVALID_DEVICE, "cudaErrorInvalidDevice", "invalid device ordinal"),
    (INVALID_HANDLE, "cudaErrorInvalidResourceHandle", "invalid resource handle"),
];

#[derive(Default)]
pub struct State {
    last_error: u32,
    /// By the addresses of the kernels that have asked for more than is usual.
    shared_limits: rustc_hash::FxHashMap<u64, u64>,
    /// Whether the program may have learnt where a `__device__` variable lies.
    may_know_symbols: bool,
}

impl Machine {
    /// A call that the runtime turns down. The program hears of it, and goes on.
    fn turn_down(&mut self, code: u32, kind: FindingKind, action: &str) -> Served {
        self.report(kind, None, &|_| action.to_owned());
        self.fail(code)
    }

    fn after_waiting(&mut self) -> &mut Machine {
        self.synchronise();
        self
    }

    fn fail(&mut self, code: u32) -> Served {
        self.library.cuda.last_error = code;
        value(code)
    }
}

/// Allocates for the pointer at `place`, and names the memory after it.
pub fn allocate_at(machine: &mut Machine, place: u64, size: u64, side: Side) -> Halting<u64> {
    let name = machine.heap.live(place).map(|_| machine.name_element(place).replace('`', "").into());
    let start = machine.allocate_named(name, size, side)?;
    machine.store(place, 8, start).map(|()| start)
}

fn allocate(machine: &mut Machine, place: u64, size: u64, side: Side) -> Served {
    if allocate_at(machine, place, size, side)? == 0 { machine.fail(OUT_OF_MEMORY) } else { DONE }
}

/// Whether a copy's kind has its target and its source on the device, unless the pointers are to tell.
fn check_direction(machine: &mut Machine, [to, from]: [u64; 2], kind: u64) -> Option<Served> {
    if kind > 4 {
        return Some(machine.turn_down(INVALID_DIRECTION, FindingKind::InvalidCall, "copies in no known direction"));
    }
    let ends = [(from, kind & 2 != 0), (to, kind & 1 != 0)];
    let fault = ends.into_iter().find_map(|end| machine.misplaced(end.0, end.1)).filter(|_| kind != 4)?;
    let [source, target] = ends.map(|end| if end.1 { "device" } else { "host" });
    let action = format!("copies from {source} to {target}, but {fault}");
    Some(machine.turn_down(INVALID_VALUE, FindingKind::WrongMemory, &action))
}

fn copy(machine: &mut Machine, [to, from, size, kind]: [u64; 4]) -> Served {
    machine.library.cuda.may_know_symbols |= machine.misplaced(from, false).is_some();
    if size == 0 {
        return DONE;
    }
    check_direction(machine, [to, from], kind).unwrap_or_else(|| machine.transfer(to, from, size).and(DONE))
}

fn copy_later(machine: &mut Machine, [to, from, size, kind]: [u64; 4]) -> Served {
    let is_managed = machine.heap.live(to).is_some_and(|block| block.side == Side::Managed);
    let before = if is_managed { machine.read_bytes(to, size, Reach::BothSides)?.0 } else { Vec::new() };
    // With ordinary host memory, the call waits after all.
    if machine.heap.live(to).is_some_and(|block| block.side == Side::Host) {
        machine.synchronise();
    }
    let reply = copy(machine, [to, from, size, kind])?;
    (!before.is_empty()).then(|| machine.mark_in_flight(to, &before));
    Ok(reply)
}

fn copy_rows(machine: &mut Machine, arguments: &Arguments) -> Served {
    let [to, to_pitch, from, from_pitch, width, rows, kind] = std::array::from_fn(|at| arguments[at]);
    if width > to_pitch.min(from_pitch) {
        return machine.turn_down(
            INVALID_VALUE,
            FindingKind::InvalidCall,
            "copies rows that are wider than their pitch",
        );
    }
    check_direction(machine, [to, from], kind).unwrap_or_else(|| {
        let at = |start: u64, pitch: u64, row: u64| start.wrapping_add(pitch.wrapping_mul(row));
        let mut rows = 0..if width == 0 { 0 } else { rows };
        rows.try_for_each(|row| machine.transfer(at(to, to_pitch, row), at(from, from_pitch, row), width)).and(DONE)
    })
}

fn set(machine: &mut Machine, to: u64, byte: u64, size: u64) -> Served {
    match machine.misplaced(to, true) {
        Some(fault) => {
            machine.turn_down(INVALID_VALUE, FindingKind::WrongMemory, &format!("fills device memory, but {fault}"))
        }
        None => machine.set_bytes(to, byte.into(), size, Reach::BothSides).and(DONE),
    }
}

/// Goes on with the address and the size of a variable on the device.
fn with_symbol(machine: &mut Machine, symbol: u64, then: impl FnOnce(&mut Machine, u64, u64) -> Served) -> Served {
    let address = machine.twin_of(symbol).unwrap_or(symbol);
    match machine
        .heap
        .live(address)
        .filter(|it| it.side != Side::Host && matches!(it.role, Role::Variable | Role::Constant))
    {
        Some(block) => {
            let size = block.size;
            then(machine, address, size)
        }
        None => {
            machine.turn_down(INVALID_SYMBOL, FindingKind::InvalidCall, "names a symbol that is no device variable")
        }
    }
}

fn shape_fault(kernel: &KernelFacts, shape: Shape, (shared_bytes, granted): (u64, Option<u64>)) -> Option<String> {
    let threads = shape.block.iter().fold(1u64, |threads, &size| threads.saturating_mul(size.into()));
    let most = kernel.bounds.most_threads.unwrap_or(BLOCK_THREADS);
    let most_shared = granted.unwrap_or(if kernel.warp_width == 64 { 64 << 10 } else { 48 << 10 });
    let beyond = |sizes: [u32; 3], largest: [u32; 3]| {
        (0..3).find(|&axis| sizes[axis] > largest[axis]).map(|axis| (sizes[axis], ["x", "y", "z"][axis], largest[axis]))
    };
    Some(if threads == 0 || shape.blocks() == 0 {
        "an empty grid or block".to_owned()
    } else if threads > most.into() {
        format!("{threads} threads in a block, but the most is {most}")
    } else if let Some((size, axis, most)) = beyond(shape.block, LARGEST_BLOCK) {
        format!("blocks of {size} threads along {axis}, but the most is {most}")
    } else if let Some((size, axis, most)) = beyond(shape.grid, LARGEST_GRID) {
        format!("{size} blocks along {axis}, but the most is {most}")
    } else if shared_bytes > DYNAMIC_SHARED_BYTES.into() {
        format!("{shared_bytes} bytes of shared memory, but the most is {DYNAMIC_SHARED_BYTES}")
    } else if shared_bytes > most_shared {
        format!(
            "{shared_bytes} bytes of shared memory, but the most is {most_shared} unless `cudaFuncSetAttribute` raises it"
        )
    } else {
        format!(
            "other blocks than the {:?} that it needs",
            kernel.bounds.required.filter(|&block| block != shape.block)?
        )
    })
}

/// In host code, a `__device__` variable's name is only a handle, though ours is its address too.
fn report_symbols(machine: &mut Machine, kernel: &KernelFacts, values: &[Vec<u8>]) {
    for (_, bytes) in kernel.parameters.iter().zip(values).filter(|it| it.0.kind == ParameterKind::Buffer) {
        let block = bytes.first_chunk().and_then(|&word| machine.heap.live(u64::from_le_bytes(word)));
        let is_symbol = |it: &&Block| it.side == Side::Device && it.role == Role::Variable;
        if let Some(name) =
            block.filter(is_symbol).map(|it| it.name.clone()).filter(|_| !machine.library.cuda.may_know_symbols)
        {
            let action = format!(
                "passes the device variable `{name}` to a kernel, but only `cudaGetSymbolAddress` gives its address"
            );
            machine.report(FindingKind::WrongMemory, None, &|_| action.clone());
        }
    }
}

fn launch(machine: &mut Machine, arguments: &Arguments) -> Served {
    let Some(kernel) = machine.device.kernels.get(&arguments[0]).cloned() else {
        return machine.turn_down(INVALID_FUNCTION, FindingKind::InvalidCall, "launches something that is no kernel");
    };
    let sizes = |at: usize| [arguments[at] as u32, (arguments[at] >> 32) as u32, arguments[at + 1] as u32];
    let shape = Shape { grid: sizes(1), block: sizes(3), dynamic_shared_bytes: arguments[6] as u32 };
    let granted = machine.library.cuda.shared_limits.get(&arguments[0]).copied();
    if let Some(fault) = shape_fault(&kernel, shape, (arguments[6], granted)) {
        let action = format!("launches `{}` with {fault}", kernel.name);
        return machine.turn_down(INVALID_CONFIGURATION, FindingKind::InvalidCall, &action);
    }
    let mut values = Vec::new();
    for (position, parameter) in (0..).zip(&kernel.parameters) {
        let address = machine.load(arguments[5].wrapping_add(8 * position), 8)?;
        // A struct may have fields that the kernel has no use for.
        if parameter.kind != ParameterKind::Other || parameter.size == 4 {
            let cell = machine.load_as(address, parameter.size.clamp(1, 8), None)?;
            machine.defined(Cell { undefined: cell.undefined & 1, ..cell }, "launches a kernel with");
        }
        values.push(machine.read_bytes(address, parameter.size, Reach::Host)?.0);
    }
    report_symbols(machine, &kernel, &values);
    let before = machine.managed_contents();
    machine.launch((&kernel, shape), values, move |machine, _| {
        before.iter().for_each(|(start, bytes)| machine.mark_in_flight(*start, bytes));
        DONE
    })
}

/// An event is a word of memory that holds the time when it was recorded.
fn with_event(machine: &mut Machine, event: u64, then: impl FnOnce(&mut Machine) -> Served) -> Served {
    match machine.heap.live(event).is_some_and(|block| block.start == event && block.role == Role::Allocated) {
        true => then(machine),
        false => {
            machine.turn_down(INVALID_HANDLE, FindingKind::InvalidCall, "uses an event or stream that does not exist")
        }
    }
}

fn elapsed_time(machine: &mut Machine, arguments: &Arguments) -> Served {
    with_event(machine, arguments[1], |machine| {
        with_event(machine, arguments[2], |machine| {
            let (start, end) = (machine.load_as(arguments[1], 8, None)?, machine.load_as(arguments[2], 8, None)?);
            if start.undefined | end.undefined != 0 {
                return machine.turn_down(
                    INVALID_HANDLE,
                    FindingKind::InvalidCall,
                    "times an event that was never recorded",
                );
            }
            let milliseconds = end.bits.wrapping_sub(start.bits) as i64 as f32 / 1e6;
            machine.store(arguments[0], 4, milliseconds.to_bits().into()).and(DONE)
        })
    })
}

fn describe_error(machine: &mut Machine, code: u64, is_name: bool) -> Served {
    let known = ERRORS.iter().find(|entry| u64::from(entry.0) == code);
    value(machine.constant_text(known.map_or("unrecognized error code", |it| if is_name { it.1 } else { it.2 }))?)
}

pub fn routine(name: &str) -> Option<Routine> {
    Some(match name.strip_prefix("cuda").or(name.strip_prefix("hip"))? {
        "LaunchKernel" => launch,
        "Malloc" | "MallocAsync" => |it, a| allocate(it, a[0], a[1], Side::Device),
        // Kernels can use pinned memory too.
        "MallocManaged" | "MallocHost" | "HostAlloc" | "HostMalloc" => |it, a| allocate(it, a[0], a[1], Side::Managed),
        "MallocPitch" => |it, a| {
            let pitch = a[2].checked_next_multiple_of(512).unwrap_or(u64::MAX);
            it.store(a[1], 8, pitch)?;
            allocate(it, a[0], pitch.saturating_mul(a[3]), Side::Device)
        },
        "HostRegister" => |it, a| {
            let holds = |block: &Block| a[1] <= block.usable.saturating_sub(a[0].wrapping_sub(block.start));
            if a[1] > 0 && it.heap.live(a[0]).is_some_and(holds) { DONE } else { it.fail(INVALID_VALUE) }
        },
        "HostGetDevicePointer" => |it, a| it.store(a[0], 8, a[1]).and(DONE),
        "Free" | "FreeAsync" | "FreeHost" | "HostFree" => {
            |it, a| if it.after_waiting().release(a[0], false) { DONE } else { it.fail(INVALID_VALUE) }
        }
        "Memcpy" => |it, a| copy(it.after_waiting(), [a[0], a[1], a[2], a[3]]),
        "MemcpyAsync" => |it, a| copy_later(it, [a[0], a[1], a[2], a[3]]),
        "MemcpyHtoD" => |it, a| copy(it.after_waiting(), [a[0], a[1], a[2], 1]),
        "MemcpyDtoH" => |it, a| copy(it.after_waiting(), [a[0], a[1], a[2], 2]),
        "Memcpy2D" | "Memcpy2DAsync" => |it, a| copy_rows(it.after_waiting(), a),
        "Memset" | "MemsetAsync" => |it, a| set(it, a[0], a[1], a[2]),
        "MemcpyToSymbol" | "MemcpyToSymbolAsync" => |it, a| {
            with_symbol(it.after_waiting(), a[0], |it, start, _| copy(it, [start.wrapping_add(a[3]), a[1], a[2], a[4]]))
        },
        "MemcpyFromSymbol" | "MemcpyFromSymbolAsync" => |it, a| {
            with_symbol(it.after_waiting(), a[1], |it, start, _| copy(it, [a[0], start.wrapping_add(a[3]), a[2], a[4]]))
        },
        "GetSymbolAddress" => |it, a| {
            it.library.cuda.may_know_symbols = true;
            with_symbol(it, a[1], |it, start, _| it.store(a[0], 8, start).and(DONE))
        },
        "GetSymbolSize" => |it, a| with_symbol(it, a[1], |it, _, size| it.store(a[0], 8, size).and(DONE)),
        "GetLastError" => |it, _| value(std::mem::take(&mut it.library.cuda.last_error)),
        "PeekAtLastError" => |it, _| value(it.library.cuda.last_error),
        "GetErrorString" => |it, a| describe_error(it, a[0], false),
        "GetErrorName" => |it, a| describe_error(it, a[0], true),
        "EventCreate"
        | "EventCreateWithFlags"
        | "StreamCreate"
        | "StreamCreateWithFlags"
        | "StreamCreateWithPriority" => |it, a| allocate(it, a[0], 8, Side::Host),
        "EventDestroy" | "StreamDestroy" => |it, a| with_event(it, a[0], |it| value(!it.release(a[0], true))),
        "EventRecord" => |it, a| with_event(it, a[0], |it| it.store(a[0], 8, it.nanoseconds()).and(DONE)),
        "EventSynchronize" | "EventQuery" => |it, a| with_event(it.after_waiting(), a[0], |_| DONE),
        "EventElapsedTime" => elapsed_time,
        "GetDeviceProperties" => {
            |it, a| if a[1] == 0 { properties::describe(it, a[0]) } else { it.fail(INVALID_DEVICE) }
        }
        "DeviceGetAttribute" => |it, a| match properties::attribute(a[1]) {
            Some(bits) => it.store(a[0], 4, bits.into()).and(DONE),
            None => {
                Err(Diagnostic::unsupported(it.span(), format!("in the simulator, device attribute {}", a[1])).into())
            }
        },
        "MemGetInfo" => {
            |it, a| it.store(a[0], 8, it.heap.room()).and_then(|()| it.store(a[1], 8, MOST_BYTES)).and(DONE)
        }
        "RuntimeGetVersion" | "DriverGetVersion" => |it, a| it.store(a[0], 4, 12000).and(DONE),
        "FuncSetAttribute" => |it, a| {
            it.library.cuda.shared_limits.extend((a[1] == MOST_DYNAMIC_SHARED).then_some((a[0], a[2])));
            DONE
        },
        "GetDeviceCount" => |it, a| it.store(a[0], 4, 1).and(DONE),
        "GetDevice" => |it, a| it.store(a[0], 4, 0).and(DONE),
        "SetDevice" => |it, a| if a[0] == 0 { DONE } else { it.fail(INVALID_DEVICE) },
        "DeviceSynchronize" | "ThreadSynchronize" | "StreamSynchronize" | "StreamQuery" | "DeviceReset" => |it, _| {
            it.synchronise();
            DONE
        },
        // These order what is in order already, or only tune its speed.
        "StreamWaitEvent"
        | "MemPrefetchAsync"
        | "HostUnregister"
        | "MemAdvise"
        | "FuncSetCacheConfig"
        | "DeviceSetCacheConfig"
        | "DeviceSetLimit"
        | "SetDeviceFlags"
        | "ProfilerStart"
        | "ProfilerStop" => |_, _| DONE,
        _ => return None,
    })
}
