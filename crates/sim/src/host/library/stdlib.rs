//! Allocation, the end of a program, random numbers, sorting and clocks.

use crate::FindingKind;
use crate::host::access::Reach;
use crate::host::calls::{Arguments, DONE, Routine, Served, call_back, value};
use crate::host::heap::{Role, Side};
use crate::host::machine::{Halt, Halting, Machine};
use std::collections::VecDeque;

/// No machine has so many bytes, so asking for them fails as it would anywhere.
pub const IMPOSSIBLE_BYTES: u64 = 1 << 40;
/// The seconds since 1970 at which every program starts.
const EPOCH: u64 = 1_700_000_000;
const BILLION: u64 = 1_000_000_000;
const MOST_EXIT_HANDLERS: usize = 1 << 16;

#[derive(Default)]
pub struct State {
    /// The last 31 words of `rand`'s sequence; none before it is seeded.
    random: VecDeque<u32>,
    rand48: u64,
    /// Each function with its argument.
    exit_handlers: Vec<[u64; 2]>,
    errno: u64,
}

impl State {
    /// The sequence is glibc's: each word is the sum of those 3 and 31 places before it.
    fn seed(&mut self, seed: u32) {
        let next = |&word: &i32| Some((16807 * i64::from(word)).rem_euclid(i32::MAX.into()) as i32);
        self.random = std::iter::successors(Some(seed.max(1) as i32), next).take(31).map(|word| word as u32).collect();
        self.random.rotate_left(3);
        (0..310).for_each(|_| _ = self.random());
    }

    fn random(&mut self) -> u32 {
        if self.random.is_empty() {
            self.seed(1);
        }
        let word = self.random[0].wrapping_add(self.random[28]);
        self.random.pop_front();
        self.random.push_back(word);
        word >> 1
    }

    fn random48(&mut self) -> u64 {
        self.rand48 = self.rand48.wrapping_mul(0x5_deec_e66d).wrapping_add(11) % (1 << 48);
        self.rand48
    }
}

impl Machine {
    /// Null if no machine would have the room.
    pub fn allocate_named(&mut self, name: Option<std::rc::Rc<str>>, size: u64, side: Side) -> Halting<u64> {
        if size >= IMPOSSIBLE_BYTES {
            return Ok(0);
        }
        self.allocate(name.unwrap_or_else(|| "an allocation".into()), size, 0, side, Role::Allocated)
    }

    /// Frees what was allocated on the host, or else on the device. Says whether that was right; if not, it is reported.
    pub fn release(&mut self, address: u64, is_on_host: bool) -> bool {
        let block = self.heap.nearest(address).filter(|block| block.is_meant_by(address));
        let (kind, fault, other) = match block {
            _ if address == 0 => return true,
            None => (FindingKind::InvalidCall, "an address that belongs to nothing".to_owned(), None),
            Some(block) => {
                let (kind, why) = match block {
                    _ if block.role != Role::Allocated => (FindingKind::InvalidCall, "which was not allocated"),
                    _ if block.freed_at.is_some() => (FindingKind::UseAfterFree, "which has been freed"),
                    _ if is_on_host && block.side != Side::Host => {
                        (FindingKind::WrongMemory, "which a GPU runtime allocated")
                    }
                    _ if !is_on_host && block.side == Side::Host => (FindingKind::WrongMemory, "which is host memory"),
                    _ if block.start != address => (FindingKind::InvalidCall, "but not by the address of its start"),
                    _ => {
                        self.free(address);
                        return true;
                    }
                };
                (kind, format!("`{}`, {why}", block.name), block.freed_at)
            }
        };
        self.report(kind, other, &|_| format!("frees {fault}"));
        false
    }
}

pub fn allocate(machine: &mut Machine, arguments: &Arguments, size: u64) -> Halting<u64> {
    machine.allocate_named(arguments.destination.clone(), size, Side::Host)
}

fn reallocate(machine: &mut Machine, arguments: &Arguments) -> Served {
    let (old, size) = (arguments[0], arguments[1]);
    let block = machine.heap.live(old).filter(|block| block.start == old && block.side == Side::Host);
    let (name, kept) =
        block.map_or((arguments.destination.clone(), 0), |it| (Some(it.name.clone()), it.size.min(size)));
    let new = machine.allocate_named(name, size, Side::Host)?;
    if new != 0 {
        machine.copy(new, old, kept, Reach::Host)?;
        machine.release(old, true);
    }
    value(new)
}

/// Runs the handlers, the latest first.
pub fn exit(machine: &mut Machine, status: i32) -> Served {
    match machine.library.stdlib.exit_handlers.pop() {
        Some([handler, argument]) => call_back(handler, &[argument], move |it, _| exit(it, status)),
        None => Err(Box::new(Halt::Exit(status))),
    }
}

/// A stable merge sort from the bottom up, which stops at each comparison. It orders addresses, and then moves the elements.
struct Sort {
    start: u64,
    size: u64,
    compare: u64,
    order: Vec<u64>,
    merged: Vec<u64>,
    /// The length of the runs that are sorted, and what is left of the two that are being merged.
    width: usize,
    runs: [std::ops::Range<usize>; 2],
}

impl Sort {
    fn proceed(mut self: Box<Self>, machine: &mut Machine) -> Served {
        let count = self.order.len();
        while self.runs.iter().any(|run| run.is_empty()) {
            self.merged.extend(std::mem::take(&mut self.runs).into_iter().flatten().map(|at| self.order[at]));
            if self.merged.len() == count {
                (self.order, self.width) = (std::mem::take(&mut self.merged), 2 * self.width);
            }
            if self.width >= count {
                return self.finish(machine);
            }
            let [first, middle, end] = [0, 1, 2].map(|runs| count.min(self.merged.len() + runs * self.width));
            self.runs = [first..middle, middle..end];
        }
        let pair = self.runs.clone().map(|run| self.order[run.start]);
        call_back(self.compare, &pair, move |machine, verdict| {
            let taken = self.runs[usize::from(verdict as i32 > 0)].next();
            self.merged.extend(taken.map(|at| self.order[at]));
            self.proceed(machine)
        })
    }

    fn finish(&self, machine: &mut Machine) -> Served {
        let (bytes, undefined) = machine.read_bytes(self.start, self.size * self.order.len() as u64, Reach::Host)?;
        let arrange = |all: &[u8]| -> Vec<u8> {
            let element = |&address: &u64| all.iter().skip((address - self.start) as usize).take(self.size as usize);
            self.order.iter().flat_map(element).copied().collect()
        };
        machine.write_bytes(self.start, &arrange(&bytes), &arrange(&undefined), Reach::Host).and(DONE)
    }
}

fn sort(machine: &mut Machine, arguments: &Arguments) -> Served {
    let [start, count, size, compare] = [0, 1, 2, 3].map(|at| arguments[at]);
    machine.read_bytes(start, count.saturating_mul(size), Reach::Host)?;
    machine.steps += count.saturating_mul(size);
    let order = (0..if size == 0 { 0 } else { count }).map(|at| start + at * size).collect();
    Box::new(Sort { start, size, compare, order, merged: Vec::new(), width: 1, runs: [0..0, 0..0] }).proceed(machine)
}

fn search([key, start, count, size, compare]: [u64; 5]) -> Served {
    let middle = start.wrapping_add((count / 2).wrapping_mul(size));
    if count == 0 {
        return DONE;
    }
    call_back(compare, &[key, middle], move |_, verdict| match verdict as i32 {
        0 => value(middle),
        ..0 => search([key, start, count / 2, size, compare]),
        _ => search([key, middle.wrapping_add(size), (count - 1) / 2, size, compare]),
    })
}

/// Fills a `timespec` or a `timeval`, whose fraction counts so many nanoseconds.
fn tell_time(machine: &mut Machine, address: u64, unit: u64) -> Served {
    let now = machine.nanoseconds();
    machine.store(address, 8, EPOCH + now / BILLION)?;
    machine.store(address.wrapping_add(8), 8, now % BILLION / unit).and(DONE)
}

fn fail_assertion(machine: &mut Machine, arguments: &Arguments) -> Served {
    let mut text = |at: usize| machine.string(arguments[at], 1000).map(|it| String::from_utf8_lossy(&it).into_owned());
    let action = format!("fails the assertion `{}` of {}:{}", text(0)?, text(1)?, arguments[2]);
    Err(machine.fault(FindingKind::Assertion, &action))
}

pub fn routine(name: &str) -> Option<Routine> {
    Some(match name {
        "malloc" | "_Znwm" | "_Znam" => |it, a| value(allocate(it, a, a[0])?),
        "aligned_alloc" | "memalign" => |it, a| value(allocate(it, a, a[1])?),
        "calloc" | "omp_calloc" => |it, a| {
            let size = a[0].saturating_mul(a[1]);
            let start = allocate(it, a, size)?;
            it.set_bytes(start, 0.into(), if start == 0 { 0 } else { size }, Reach::Host).and(value(start))
        },
        "posix_memalign" => |it, a| {
            super::cuda::allocate_at(it, a[0], a[2], Side::Host)
                .map(|start| if start == 0 { 12u64 } else { 0 })
                .and_then(value)
        },
        "realloc" => reallocate,
        "free" | "_ZdlPv" | "_ZdaPv" | "_ZdlPvm" | "_ZdaPvm" => |it, a| value(it.release(a[0], true)),
        "exit" => |it, a| exit(it, a.int(0)),
        "_Exit" | "_exit" | "quick_exit" => |_, a| Err(Box::new(Halt::Exit(a.int(0)))),
        "atexit" | "__cxa_atexit" => |it, a| {
            let handlers = &mut it.library.stdlib.exit_handlers;
            let is_full = handlers.len() == MOST_EXIT_HANDLERS;
            handlers.extend((!is_full).then_some([a[0], a[1]]));
            value(is_full)
        },
        "abort" => |it, _| Err(it.fault(FindingKind::Trap, "aborts")),
        "__assert_fail" => fail_assertion,
        "getenv" => |_, _| DONE,
        "__errno_location" => |it, _| {
            if it.library.stdlib.errno == 0 {
                it.library.stdlib.errno = it.allocate_filled("errno", &[0; 4], Role::Variable)?;
                it.thread_locals.insert(it.library.stdlib.errno, vec![0; 4]);
            }
            value(it.own_copy(it.library.stdlib.errno)?)
        },
        "rand" | "random" => |it, _| value(it.library.stdlib.random()),
        "srand" | "srandom" => |it, a| {
            it.library.stdlib.seed(a[0] as u32);
            it.steps += 400;
            DONE
        },
        "rand_r" => |it, a| {
            let mut state = it.load(a[0], 4)? as u32;
            let bits = [11, 10, 10].into_iter().fold(0, |bits, count| {
                state = state.wrapping_mul(1_103_515_245).wrapping_add(12345);
                (bits << count) | ((state >> 16) % (1 << count))
            });
            it.store(a[0], 4, state.into()).and(value(bits))
        },
        "drand48" => |it, _| value((it.library.stdlib.random48() as f64 / (1u64 << 48) as f64).to_bits()),
        "lrand48" => |it, _| value(it.library.stdlib.random48() >> 17),
        "srand48" => |it, a| {
            it.library.stdlib.rand48 = u64::from(a[0] as u32) << 16 | 0x330e;
            DONE
        },
        "qsort" => sort,
        "bsearch" => |_, a| search([0, 1, 2, 3, 4].map(|at| a[at])),
        "clock" => |it, _| value(it.nanoseconds() / 1000),
        "time" => |it, a| {
            let seconds = EPOCH + it.nanoseconds() / BILLION;
            if a[0] == 0 { Ok(()) } else { it.store(a[0], 8, seconds) }.and(value(seconds))
        },
        "difftime" => |_, a| value((a[0].wrapping_sub(a[1]) as i64 as f64).to_bits()),
        "clock_gettime" => |it, a| tell_time(it, a[1], 1),
        "gettimeofday" => |it, a| tell_time(it, a[0], 1000),
        "sleep" | "usleep" | "nanosleep" | "sched_yield" => |it, _| {
            it.turn_end = 0;
            DONE
        },
        _ => return None,
    })
}
