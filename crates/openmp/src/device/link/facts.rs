//! What the runtime asks about its kernel, and how much memory it needs there.

use crate::device::calls::{Entry, assumes, body_of, fork, function_behind};
use crate::device::copies::{ALL_OPERANDS, references};
use crate::device::kernel::{Configuration, Mode};
use rustc_hash::FxHashMap;
use warpglass_gpu::{block_bounds, warp_width};
use warpglass_ir::*;
use warpglass_opt::{RemarkKind, Remarks};

/// Stacks that take more go to global memory. WebGPU promises 16 KiB of shared memory in all.
const SHARED_STACKS: u64 = 12 << 10;
/// What the slots in global memory take together, unless one alone is larger, and the most that one may take.
const GLOBAL_STACKS: u64 = 4 << 20;
const LARGEST_SLOT: u64 = 64 << 20;
/// The room for recursion and for variables of unknown size: the initial thread's, and each other one's.
const INITIAL_SPARE: u64 = 64 << 10;
const THREAD_SPARE: u64 = 2 << 10;
/// As in `reductions.ll`.
const MAILBOXES: u64 = 32;
const LARGEST_RECORD: u64 = 64 << 10;

pub struct Facts {
    configuration: Configuration,
    has_team_barriers: bool,
    warp_size: u64,
    threads: u64,
    arguments: u64,
    record_halves: u64,
    initial_stack: u64,
    thread_stack: u64,
}

/// How deep a stack gets.
#[derive(Clone, Copy, Default)]
struct Depth {
    bytes: u64,
    is_open: bool,
}

impl Depth {
    fn max(self, other: Depth) -> Depth {
        Depth { bytes: self.bytes.max(other.bytes), is_open: self.is_open || other.is_open }
    }

    fn with_spare(self, spare: u64) -> u64 {
        self.bytes.saturating_add(if self.is_open { spare } else { 0 })
    }
}

impl Facts {
    /// `members` has all that the kernel reaches of what uses the runtime.
    pub fn gather(module: &Module, kernel: GlobalId, members: &[GlobalId], remarks: &mut Remarks) -> Result<Facts> {
        let (bounds, mut configuration) = (block_bounds(module, kernel), Configuration::of(module, kernel)?);
        let threads = bounds.required.map(|shape| shape[0]).or(bounds.most_threads).unwrap_or(1024).into();
        let (mut has_team_barriers, mut has_wrappers, mut arguments, mut record_halves) = (false, false, 0, 0);
        let (mut own, mut run_by_all, mut first) = (FxHashMap::<GlobalId, Depth>::default(), Vec::new(), Span::NONE);
        for &id in members.iter().chain([&kernel]) {
            let depth = own.entry(id).or_default();
            for data in module[id].body().into_iter().flat_map(|body| body.all_insts().map(move |inst| &body[inst])) {
                let number = |index: usize| data.operands.get(index).and_then(|&it| module.as_int(it));
                let mut push = |bytes: Option<u64>| {
                    first = first.or(data.span);
                    depth.bytes = depth.bytes.saturating_add(bytes.unwrap_or(0).min(1 << 40).next_multiple_of(16));
                    depth.is_open |= bytes.is_none();
                };
                match Entry::of(module, data) {
                    Some(Entry::Alloc) => push(number(1)),
                    Some(Entry::TaskAlloc) => [Some(16), number(4), number(5)].into_iter().for_each(push),
                    Some(Entry::Barrier | Entry::TeamReduce | Entry::Dispatch) => has_team_barriers = true,
                    Some(Entry::GridReduce) if module.arguments(data).len() == 11 && is_size(module, id, data) => {
                        let bytes =
                            number(4).filter(|bytes| (1..=LARGEST_RECORD).contains(bytes)).ok_or_else(|| {
                                Diagnostic::unsupported(data.span, "a reduction of unknown size, or of over 64 KiB,")
                            })?;
                        record_halves = record_halves.max(bytes.div_ceil(2));
                    }
                    Some(Entry::Fork) => {
                        arguments = arguments.max(slot_count(module, data)?);
                        let [outlined, wrapper] =
                            [fork::OUTLINED, fork::WRAPPER].map(|at| function_behind(module, data.operands[at]));
                        has_wrappers |= wrapper.is_some();
                        run_by_all.extend(outlined);
                    }
                    None if assumes(module, data, "ompx_spmd_amenable") => run_by_all.extend(module.callee(data)),
                    _ => {}
                }
            }
        }
        configuration.needs_worker_loop &= has_wrappers;
        run_by_all.extend((configuration.mode == Mode::Spmd).then_some(kernel));
        let depths = if first == Span::NONE { own } else { depths(module, kernel, &own) };
        let deepest = run_by_all.iter().filter_map(|id| depths.get(id)).fold(Depth::default(), |all, &it| all.max(it));
        let facts = Facts {
            configuration,
            has_team_barriers,
            warp_size: warp_width(module, kernel).into(),
            threads,
            arguments,
            record_halves,
            initial_stack: depths[&kernel].with_spare(INITIAL_SPARE),
            thread_stack: deepest.with_spare(THREAD_SPARE),
        };
        facts.explain_stacks(first, remarks).map(|()| facts)
    }

    fn explain_stacks(&self, span: Span, remarks: &mut Remarks) -> Result<()> {
        let (bytes, slots) = (self.slot_size(), self.stack_slots());
        if bytes > LARGEST_SLOT {
            let message = format!("a team's globalised variables take over {} MiB", LARGEST_SLOT >> 20);
            return Err(Diagnostic::too_large(span, message));
        } else if bytes > 0 {
            remarks.add(RemarkKind::Analysis, "team-stacks", span, || match slots {
                0 => format!("the variables that stay globalised take {bytes} bytes of each team's shared memory"),
                _ => format!(
                    "the variables that stay globalised take {bytes} bytes for each team, so they are in global memory, \
                     and at most {slots} teams run at a time"
                ),
            });
        }
        Ok(())
    }

    fn slot_size(&self) -> u64 {
        self.initial_stack.saturating_add(self.thread_stack.saturating_mul(self.threads))
    }

    fn stack_slots(&self) -> u64 {
        if self.slot_size() <= SHARED_STACKS { 0 } else { (GLOBAL_STACKS / self.slot_size()).max(1) }
    }

    /// What `@kernel.NAME` gives.
    pub fn value(&self, name: &str) -> u64 {
        match name {
            "is_spmd" => (self.configuration.mode != Mode::Generic).into(),
            "needs_worker_loop" => self.configuration.needs_worker_loop.into(),
            "has_team_barriers" => self.has_team_barriers.into(),
            "warp_size" => self.warp_size,
            "initial_stack" => self.initial_stack,
            "thread_stack" => self.thread_stack,
            "stack_slots" => self.stack_slots(),
            "slot_size" => self.slot_size(),
            "record_halves" => self.record_halves,
            _ => unreachable!("the runtime asks for `{name}`"),
        }
    }

    /// The length of the runtime's array of this name.
    pub fn length(&self, name: &str) -> u64 {
        match name {
            "team.arguments" => self.arguments,
            "team.lanes" => self.threads,
            "team.stacks" => self.slot_size(),
            "device.stacks" => self.slot_size() * self.stack_slots(),
            "device.stack_locks" => self.stack_slots(),
            "device.mailboxes" => self.record_halves * MAILBOXES,
            "record" => self.record_halves,
            _ => unreachable!("the runtime has an array `{name}`"),
        }
    }
}

/// Before clang 18, the count of records stands where the size does now.
fn is_size(module: &Module, function: GlobalId, call: &InstData) -> bool {
    module.type_of(body_of(module, function), call.operands[4]) == Type::I64
}

/// Checks that a fork fits its outlined function.
fn slot_count(module: &Module, call: &InstData) -> Result<u64> {
    let outlined = function_behind(module, call.operands[fork::OUTLINED]).map(|id| module[id].value_type);
    let signature = outlined.and_then(|ty| module.types.signature(ty)).filter(|it| !it.variadic);
    let is_word = |&ty: &Type| module.types.scalar_bits(ty).is_some_and(|bits| bits <= 64);
    let count = signature.and_then(|it| it.params.strip_prefix(&[Type::PTR; 2])).filter(|it| it.iter().all(is_word));
    let count =
        count.map(|slots| slots.len() as u64).filter(|&it| module.as_int(call.operands[fork::COUNT]) == Some(it));
    count.ok_or_else(|| {
        let help = "the outlined function has to be defined, and take two pointers and then one scalar for each slot";
        Diagnostic::unsupported(call.span, "a parallel region of this form").with_help(help)
    })
}

/// A function needs its own variables, and on top of them the most that anything needs which it may call.
fn depths(module: &Module, kernel: GlobalId, own: &FxHashMap<GlobalId, Depth>) -> FxHashMap<GlobalId, Depth> {
    let calls_unknown = |id: GlobalId| {
        let is_indirect = |data: &InstData| data.op.call().is_some() && data.operands[0].as_const().is_none();
        id != kernel && module[id].body().is_some_and(|body| body.all_insts().any(|inst| is_indirect(&body[inst])))
    };
    let (mut done, mut stack) = (FxHashMap::<GlobalId, Option<Depth>>::default(), vec![(kernel, None)]);
    while let Some((id, below)) = stack.pop() {
        let Some::<Vec<GlobalId>>(below) = below else {
            if let std::collections::hash_map::Entry::Vacant(place) = done.entry(id) {
                place.insert(None);
                let mut below = references(module, id, ALL_OPERANDS);
                below.retain(|it| own.contains_key(it));
                stack.push((id, Some(below.clone())));
                stack.extend(below.into_iter().map(|it| (it, None)));
            }
            continue;
        };
        // What is not finished is further up in a cycle.
        let open = Depth { bytes: 0, is_open: true };
        let start = Depth { bytes: 0, is_open: own[&id].is_open || calls_unknown(id) };
        let deepest = below.iter().fold(start, |all, it| all.max(done[it].unwrap_or(open)));
        done.insert(id, Some(Depth { bytes: deepest.bytes.saturating_add(own[&id].bytes), ..deepest }));
    }
    done.into_iter().map(|(id, depth)| (id, depth.unwrap_or_default())).collect()
}
