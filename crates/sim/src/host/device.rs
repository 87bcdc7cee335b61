//! The device, as a host program sees it: kernels that can be launched, and memory that is lent to each launch.

use super::access::Reach;
use super::calls::{Reply, Served};
use super::heap::{InFlight, Role, Side};
use super::machine::{Halting, Machine};
use crate::memory::{Object, Usage, Verb};
use crate::{FindingKind, Memory, Parameter, Shape};
use rustc_hash::FxHashMap;
use std::rc::Rc;
use warpglass_gpu::{BlockBounds, source_name};
use warpglass_ir::{GlobalId, Module, Span};

const MOST_EVENTS: usize = 1000;
/// What setting up a launch counts towards the host's limit.
const LAUNCH_STEPS: u64 = 10_000;

pub struct KernelFacts {
    pub id: GlobalId,
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub bounds: BlockBounds,
    pub warp_width: u32,
    pub region: Option<TargetRegion>,
}

/// What the kernel environment of an OpenMP target region says. A limit that is not positive is none.
#[derive(Clone, Copy, Default)]
pub struct TargetRegion {
    /// Whether it needs a further warp for its main thread.
    pub is_generic: bool,
    /// Whether it was written in generic mode, where a team does one iteration at a time.
    pub is_loop_per_team: bool,
    pub most_threads: i32,
    pub most_teams: i32,
}

impl TargetRegion {
    fn of(module: &Module, kernel: GlobalId) -> Option<TargetRegion> {
        let environment = module.find_global(&format!("{}_kernel_environment", module.name(kernel)))?;
        let settings = *module.constants[module[environment].variable()?.initializer?].kind.operands().first()?;
        let field =
            |at: usize| Some(module.as_signed((*module.constants[settings].kind.operands().get(at)?).into())? as i32);
        let mode = field(2)?;
        Some(TargetRegion {
            is_generic: mode == 1,
            is_loop_per_team: mode != 2,
            most_threads: field(4)?,
            most_teams: field(6)?,
        })
    }
}

impl KernelFacts {
    pub fn of(module: &Module, id: GlobalId) -> KernelFacts {
        let (name, parameters) = (source_name(module.name(id)).to_owned(), crate::ir::parameters(module, id));
        let (bounds, warp_width) = (warpglass_gpu::block_bounds(module, id), warpglass_gpu::warp_width(module, id));
        KernelFacts { id, name, parameters, bounds, warp_width, region: TargetRegion::of(module, id) }
    }
}

/// A launch that a host program waits for.
#[derive(Clone, Debug)]
pub struct KernelCall {
    pub kernel: GlobalId,
    pub shape: Shape,
    /// The bytes of each, with a pointer as its address.
    pub arguments: Vec<Vec<u8>>,
    pub span: Span,
}

/// A launch, or a copy to, from or within the device.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub is_launch: bool,
    pub span: Span,
    pub description: String,
}

/// A variable that kernels use.
pub struct Resident {
    pub id: GlobalId,
    /// What kernels call it.
    pub name: String,
    pub address: u64,
    /// One whose initialiser holds an address is all zeros until a launch that uses it has been linked.
    pub is_filled: bool,
}

#[derive(Default)]
pub struct Device {
    /// By their addresses.
    pub kernels: FxHashMap<u64, Rc<KernelFacts>>,
    pub residents: Vec<Resident>,
    /// From a host variable to the device's copy of it.
    pub twins: FxHashMap<u64, u64>,
    pub pending: Option<KernelCall>,
    pub events: Vec<Event>,
    /// The steps of all launches so far.
    pub steps: u64,
}

impl Machine {
    fn record(&mut self, is_launch: bool, description: impl FnOnce(&Machine) -> String) {
        if self.device.events.len() < MOST_EVENTS {
            self.device.events.push(Event { is_launch, span: self.span(), description: description(self) });
        }
    }

    /// Stops the program until the launch has been served.
    pub fn launch(
        &mut self,
        (kernel, shape): (&KernelFacts, Shape),
        arguments: Vec<Vec<u8>>,
        then: impl FnOnce(&mut Machine, u64) -> Served + 'static,
    ) -> Served {
        let sizes = |sizes: [u32; 3]| {
            let used = sizes.iter().rposition(|&size| size != 1).unwrap_or(0);
            sizes[..=used].iter().map(u32::to_string).collect::<Vec<_>>().join("×")
        };
        self.record(true, |_| {
            format!("`{}` with a grid of {} and blocks of {}", kernel.name, sizes(shape.grid), sizes(shape.block))
        });
        self.device.pending = Some(KernelCall { kernel: kernel.id, shape, arguments, span: self.span() });
        self.steps += LAUNCH_STEPS + 16 * self.heap.blocks[0].len() as u64;
        Ok(Reply::Yield(Box::new(then)))
    }

    /// If a pointer is on the wrong side, says so as the end of a sentence.
    pub fn misplaced(&self, address: u64, is_for_device: bool) -> Option<String> {
        let block = self.heap.nearest(address)?;
        let wrong = [(Side::Device, "device"), (Side::Host, "host")][usize::from(is_for_device)];
        (block.side == wrong.0).then(|| format!("`{}` is {} memory", block.name, wrong.1))
    }

    /// A copy that can reach both sides.
    pub fn transfer(&mut self, to: u64, from: u64, size: u64) -> Halting<()> {
        if size == 0 {
            return Ok(());
        }
        self.copy(to, from, size, Reach::BothSides)?;
        let end = |machine: &Machine, address: u64| {
            let block = machine.heap.nearest(address);
            let side = if block.is_some_and(|it| it.side == Side::Device) { "device" } else { "host" };
            format!("`{}` on the {side}", block.map_or("", |it| &it.name))
        };
        self.record(false, |machine| format!("{size} bytes from {} to {}", end(machine, from), end(machine, to)));
        Ok(())
    }

    /// Each managed block's start and bytes, to tell afterwards what the device has changed.
    pub fn managed_contents(&mut self) -> Vec<(u64, Vec<u8>)> {
        let managed = self.heap.blocks[0].iter().filter(|block| block.side == Side::Managed && block.usable > 0);
        let all: Vec<_> = managed.map(|block| (block.start, block.region.bytes(0, block.size).to_vec())).collect();
        self.steps += all.iter().map(|entry| entry.1.len() as u64 / 16).sum::<u64>();
        all
    }

    /// Of bytes from `address` on that held `before`. A real device might not have changed them yet.
    pub fn mark_in_flight(&mut self, address: u64, before: &[u8]) {
        let span = self.span();
        let Some(block) = self.heap.nearest_mut(address).filter(|block| block.side == Side::Managed) else { return };
        let (offset, size) = ((address - block.start) as usize, block.size as usize);
        let now = block.region.bytes(offset as u32, before.len() as u64);
        if now != before {
            let marks =
                block.in_flight.get_or_insert_with(|| Box::new(InFlight { is_changed: vec![false; size], span }));
            marks.is_changed[offset..]
                .iter_mut()
                .zip(now.iter().zip(before))
                .for_each(|(mark, (a, b))| *mark |= a != b);
            marks.span = span;
        }
    }

    /// The host waits for the device.
    pub fn synchronise(&mut self) {
        self.heap.blocks[0].iter_mut().for_each(|block| block.in_flight = None);
        self.steps += self.heap.blocks[0].len() as u64;
    }

    #[cold]
    pub fn check_in_flight(&mut self, address: u64, size: u64, verb: Verb) {
        let found =
            self.heap.nearest(address).and_then(|block| Some((block.in_flight.as_ref()?, address - block.start)));
        if let Some((marks, _)) =
            found.filter(|(marks, at)| marks.is_changed[*at as usize..][..size as usize].contains(&true))
        {
            let action = |it: &Machine| {
                format!("{} {} without waiting for the device, which writes it", verb.word(), it.name_element(address))
            };
            self.report(FindingKind::Race, Some(marks.span), &action);
        }
    }

    /// The device's address for one in a variable that both sides have.
    pub fn twin_of(&self, address: u64) -> Option<u64> {
        let start = self.heap.live(address)?.start;
        Some(self.device.twins.get(&start)?.wrapping_add(address.wrapping_sub(start)))
    }

    /// Moves the device's blocks into the memory of a launch.
    pub fn lend_memory(&mut self, call: &KernelCall) -> Memory {
        let mut memory = Memory::default();
        for block in &mut self.heap.blocks[0] {
            let (mut object, usage) =
                (block.object(), if block.role == Role::Constant { Usage::Constant } else { Usage::Data });
            if block.freed_at.is_some() {
                memory.forbidden.push((
                    block.start,
                    FindingKind::UseAfterFree,
                    format!("`{}`, which has been freed", block.name),
                ));
                object = Object { size: 0, ..object };
            }
            memory.adopt(object, std::mem::take(&mut block.region), usage);
        }
        let words = call.arguments.iter().flat_map(|bytes| bytes.as_chunks().0).map(|&word| u64::from_le_bytes(word));
        let hosts = words.filter_map(|word| self.heap.live(word)).filter(|block| block.side == Side::Host);
        let describe = |name: &str| format!("`{name}`, which is host memory");
        memory.forbidden.extend(hosts.map(|block| (block.start, FindingKind::WrongMemory, describe(&block.name))));
        memory
    }

    pub fn reclaim_memory(&mut self, memory: &mut Memory) {
        for (block, (object, region)) in self.heap.blocks[0].iter_mut().zip(memory.release()) {
            (block.region, block.element_size) = (region, object.element_size);
        }
    }
}
