//! The IR engine's host side: one process with threads, the C library, and the CUDA and OpenMP runtimes.
//!
//! It stops at each launch, so that its caller can have any engine, or a GPU, serve that. `docs/host.md` has the interface
//! that programs see.

mod access;
mod calls;
pub(crate) mod code;
mod device;
mod execute;
mod heap;
mod library;
mod link;
mod machine;
mod race;

pub use device::{Event, KernelCall};

use crate::{Argument, Counts, FindingKind, Kernel, Limits, Outcome, Simulation};
use calls::{Served, call_back};
use device::Resident;
use heap::{Role, Side};
use machine::{Halt, Halting, Machine};
use rustc_hash::FxHashMap;
use warpglass_ir::{AttrSet, AttrValue, Diagnostic, GlobalId, GlobalKind, Linkage, Module, Result, Span};

/// The call that a program starts with.
pub struct Entry {
    pub function: GlobalId,
    /// Without any, `main` gets a command line of one word.
    pub arguments: Vec<Argument>,
    /// Whether kernels can use the buffers too.
    pub is_managed: bool,
}

/// A host program under way. Where it is paused makes no difference to what it does.
pub struct Host {
    machine: Machine,
    limits: Limits,
    buffers: Vec<u64>,
    is_main: bool,
    end: Option<Box<Halt>>,
    counts: FxHashMap<(u32, u32), (Span, Counts)>,
    caveats: Vec<&'static str>,
    launches: u32,
    most_threads: u64,
}

pub struct HostOutcome {
    /// With the counts of the kernels.
    pub outcome: Outcome,
    pub stderr: String,
    /// What `main` returned, or `exit` was given.
    pub exit_status: i32,
    pub launches: u32,
    /// Of the largest launch.
    pub threads: u64,
    pub events: Vec<Event>,
}

fn refusal(halt: Halt) -> Box<Diagnostic> {
    if let Halt::Refusal(error) = halt { error } else { Diagnostic::bug(Span::NONE, "a program ended before it began") }
}

/// Calls the constructors, and the last function with the arguments.
fn start(mut functions: std::vec::IntoIter<u64>, arguments: Vec<u64>, is_main: bool) -> Served {
    match (functions.next().unwrap_or(0), functions.len()) {
        (entry, 0) => {
            call_back(entry, &arguments, move |it, status| library::exit(it, if is_main { status as i32 } else { 0 }))
        }
        (constructor, _) => call_back(constructor, &[], move |_, _| start(functions, arguments, is_main)),
    }
}

impl Host {
    pub fn new(module: Module, entry: Entry, limits: Limits) -> Result<Host> {
        let (is_main, (machine, buffers, end, counts, caveats, launches, most_threads)) =
            (module.name(entry.function) == "main", Default::default());
        let mut host = Host { machine, limits, buffers, is_main, end, counts, caveats, launches, most_threads };
        host.load(module, entry).map_err(|halt| refusal(*halt))?;
        Ok(host)
    }

    fn load(&mut self, module: Module, entry: Entry) -> Halting<()> {
        let (machine, is_main) = (&mut self.machine, self.is_main);
        let (functions, mut arguments) = (link::link(machine, module, entry.function)?, Vec::<u64>::new());
        for argument in entry.arguments {
            arguments.push(match argument {
                Argument::Value(bytes) => bytes.iter().take(8).rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)),
                Argument::Alias { of, offset } => arguments[of].wrapping_add(offset),
                Argument::Buffer { name, element_size, bytes } => {
                    let side = if entry.is_managed { Side::Managed } else { Side::Host };
                    let start = machine.allocate(name.into(), bytes.len() as u64, element_size, side, Role::Buffer)?;
                    machine.heap.fill(start, &bytes);
                    self.buffers.push(start);
                    start
                }
            });
        }
        if is_main && arguments.is_empty() {
            let name = machine.allocate_filled("argv[0]", b"program\0", Role::Variable)?;
            let words =
                machine.allocate_filled("argv", [name, 0].map(u64::to_le_bytes).as_flattened(), Role::Variable)?;
            arguments = vec![1, words, words + 8];
        }
        machine.spawn(Box::new(move |_, _| start(functions.into_iter(), arguments, is_main))).map(drop)
    }

    /// Takes up to so many steps, or stops at a launch. Says whether the program has more to do.
    pub fn advance(&mut self, steps: u64) -> bool {
        let (machine, limit) = (&mut self.machine, self.limits.on_host());
        if self.end.is_none() {
            self.end = machine.run(machine.steps.saturating_add(steps).min(limit)).err();
        }
        if self.end.is_none() && machine.steps >= limit {
            let action = format!("is still running after {limit} steps; is this loop endless?");
            self.end = Some(machine.fault(FindingKind::StepLimit, &action));
        }
        self.end.is_none()
    }

    pub fn steps(&self) -> u64 {
        self.machine.steps
    }

    /// The launch that has to be served before the program can go on.
    pub fn pending(&self) -> Option<&KernelCall> {
        self.machine.device.pending.as_ref().filter(|_| self.end.is_none())
    }

    /// Marks the variables that last from launch to launch, in the module that a kernel is to be compiled from.
    pub fn expose_variables(&mut self, module: &mut Module) {
        for Resident { id, name, address, is_filled } in &mut self.machine.device.residents {
            let id = *id;
            // The addresses of functions may have become numbers by now.
            if !*is_filled && let Ok(bytes) = module.initial_bytes(id) {
                self.machine.heap.fill(*address, &bytes);
                *is_filled = true;
            }
            // Most targets refuse an initialiser that holds an address, and the error should name the user's variable.
            if !*is_filled && module[id].name.is_some() {
                *name = module.name(id).to_owned();
            }
            (module[id].name, module[id].linkage) = (Some(module.symbols.intern(name)), Linkage::External);
            let attributes =
                module.edit_attributes(AttrSet::EMPTY, &[], &[(warpglass_gpu::RESIDENT, AttrValue::String(None))]);
            if let GlobalKind::Variable(variable) = &mut module[id].kind
                && (!variable.constant || variable.externally_initialized)
            {
                (variable.externally_initialized, variable.attributes) = (true, attributes);
            }
        }
    }

    /// Starts the pending launch, which has the device's memory until it is handed to [`resume`](Self::resume).
    pub fn simulate(&mut self, kernel: Box<dyn Kernel + '_>) -> Result<Simulation> {
        let (machine, span) = (&mut self.machine, kernel.span());
        let call = machine.device.pending.clone().ok_or_else(|| Diagnostic::bug(span, "no launch is pending"))?;
        let (mut memory, residents) = (machine.lend_memory(&call), &mut machine.device.residents);
        memory.residents = residents.iter().map(|it| (it.name.clone(), it.address)).collect();
        // Linking gives variables their first contents.
        let kept: Vec<_> = residents.iter().map(|it| memory.contents_from(it.address).to_vec()).collect();
        let linked = kernel.link(call.shape, &call.arguments, &mut memory)?;
        for (resident, bytes) in residents.iter_mut().zip(&kept) {
            let contents = memory.contents_from(resident.address);
            match resident.is_filled {
                true => contents.copy_from_slice(bytes),
                false => resident.is_filled = contents != &bytes[..],
            }
        }
        machine.steps += kept.iter().map(|bytes| bytes.len() as u64 / 16).sum::<u64>() + 20 * linked.spans.len() as u64;
        let limits = Limits { per_launch: self.limits.per_launch.saturating_sub(machine.device.steps), ..self.limits };
        Simulation::linked(linked, memory, (call.shape, span), limits)
    }

    /// `origin` leads from the kernel's text to the source.
    pub fn resume(&mut self, simulation: Simulation, origin: &dyn Fn(Span) -> Span) {
        let (outcome, mut memory, steps) = simulation.dismantle();
        self.machine.reclaim_memory(&mut memory);
        self.machine.device.steps += steps;
        for (span, counts) in outcome.counts.into_iter().map(|(span, counts)| (origin(span), counts)) {
            self.counts.entry((span.start, span.end)).or_insert((span, Counts::default())).1 += counts;
        }
        self.caveats.extend(outcome.caveats);
        self.machine.print(0, outcome.stdout.as_bytes());
        let moved = |it: crate::Finding| crate::Finding { span: origin(it.span), other: it.other.map(origin), ..it };
        self.end_launch(outcome.findings.iter().any(|finding| finding.kind.ends_a_launch()));
        outcome.findings.into_iter().for_each(|finding| self.machine.findings.merge(moved(finding)));
    }

    /// The start and the bytes of the device's block that an address belongs to, for a launch that is served elsewhere.
    pub fn device_memory(&self, address: u64) -> Option<(u64, &[u8])> {
        let block = self.machine.heap.live(address).filter(|block| block.side != Side::Host)?;
        Some((block.start, block.region.bytes(0, block.size)))
    }

    pub fn set_device_memory(&mut self, start: u64, bytes: &[u8]) {
        if self.device_memory(start).is_some_and(|old| (old.0, old.1.len()) == (start, bytes.len())) {
            self.machine.heap.fill(start, bytes);
        }
    }

    /// A variable and its address, by the name that [`expose_variables`](Self::expose_variables) gave it.
    pub fn resident(&self, name: &str) -> Option<(GlobalId, u64)> {
        self.machine
            .device
            .residents
            .iter()
            .find(|resident| resident.name == name)
            .map(|resident| (resident.id, resident.address))
    }

    /// Lets the program go on after its pending launch, unless that has failed.
    pub fn end_launch(&mut self, has_failed: bool) {
        let threads = self.machine.device.pending.take().map_or(0, |call| call.shape.threads());
        (self.launches, self.most_threads) = (self.launches + 1, self.most_threads.max(threads));
        self.end = self.end.take().or(has_failed.then(|| Box::new(Halt::Exit(0))));
    }

    /// What the program has done so far, unless it has come to something that cannot be done.
    pub fn finish(mut self) -> Result<HostOutcome> {
        let (mut machine, mut exit_status) = (self.machine, 0);
        match self.end.map(|halt| *halt) {
            Some(Halt::Refusal(error)) => return Err(error),
            // Even an echo of an earlier finding has to say why the program stopped.
            Some(Halt::Fault(finding)) => machine.findings.all.push(finding),
            Some(Halt::Exit(status)) => exit_status = status,
            None => {}
        }
        let caveats = [
            (machine.order.is_spent, crate::finding::RACE_CHECK_SPENT),
            (machine.findings.is_cut_short, crate::finding::FINDINGS_CUT),
            (machine.is_output_cut, "only the first 1 MiB of the program's output is kept"),
        ];
        self.caveats.extend(caveats.into_iter().filter_map(|(applies, caveat)| applies.then_some(caveat)));
        self.caveats.sort_unstable();
        self.caveats.dedup();
        let mut contents =
            |&start: &u64| machine.heap.nearest_mut(start).map(|it| std::mem::take(&mut it.region).into_contents());
        let buffers = self.buffers.iter().filter_map(&mut contents).collect();
        let [stdout, stderr] = machine.streams.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let counts = self.counts.into_values().collect();
        let outcome = Outcome { buffers, counts, findings: machine.findings.all, stdout, caveats: self.caveats };
        let (launches, threads, events) = (self.launches, self.most_threads, machine.device.events);
        Ok(HostOutcome { outcome, stderr, exit_status, launches, threads, events })
    }
}
