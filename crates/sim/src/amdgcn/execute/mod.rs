//! Running a wave.

mod access;
mod alu;
mod counters;
mod lanes;
mod registers;
mod wait_states;

pub use access::Scratch;
pub use registers::Registers;

use super::dispatch::Dispatch;
use super::instruction::*;
use crate::barrier::{Arrival, Tally};
use crate::context::tuple;
use crate::definedness::Shadow;
use crate::{Context, Finding, FindingKind, Pause, Site, Warp};
use access::Served;
use counters::Counters;
use std::rc::Rc;
use wait_states::WaitStates;

pub struct Wave {
    dispatch: Rc<Dispatch>,
    /// The positions of the instruction that was issued last, and of the next.
    site: Site,
    next: usize,
    is_waiting: bool,
    /// The lanes that were off at the last barrier, and that barrier. They had better have exited.
    absent: (u64, Site),
    registers: Registers,
    scratch: Scratch,
    counters: Counters,
    wait_states: WaitStates,
    denormal_mode: u32,
    is_indexing: bool,
}

impl Wave {
    pub fn new(dispatch: Rc<Dispatch>, registers: Registers, scratch: Scratch) -> Self {
        let descriptor = &dispatch.program.descriptor;
        Wave {
            site: dispatch.program.entry as Site,
            next: dispatch.program.entry,
            is_waiting: false,
            absent: (0, 0),
            counters: Counters::new(registers.end(), descriptor.is_rdna),
            wait_states: WaitStates::new(registers.end(), descriptor.is_rdna),
            registers,
            scratch,
            denormal_mode: descriptor.denormal_mode,
            is_indexing: false,
            dispatch,
        }
    }

    /// `action` is what the whole wave did in its last instruction.
    fn finding(&self, context: &Context, kind: FindingKind, action: &str) -> Finding {
        let message = format!("wave {} of block {} {action}", context.place.warp, tuple(context.place.block_id));
        Finding { kind, span: context.span(self.site), message, other: None, count: 1 }
    }

    fn first_active_lane(&self) -> usize {
        self.registers.exec().trailing_zeros() as usize % super::LANES
    }

    /// A wave without active lanes may compute what it likes.
    fn require_defined(&self, context: &mut Context, shadow: Shadow, usage: &str) {
        if shadow.bits != 0 && self.registers.exec() != 0 {
            context.report_use(self.site, self.first_active_lane(), usage, shadow);
        }
    }

    fn check_hazards(&mut self, instruction: &Instruction) -> Result<(), String> {
        if let Some(register) = instruction.unallocated {
            return Err(format!("uses {}, which the kernel's descriptor does not ask for", register_name(register)));
        }
        self.counters.check(instruction)?;
        self.wait_states.issue(instruction)
    }

    fn step(&mut self, instruction: &Instruction, context: &mut Context) -> Result<Option<Pause>, Finding> {
        let (first_lane, descriptor) = (self.first_active_lane(), &self.dispatch.program.descriptor);
        let registers = &mut self.registers;
        let (m0, lane_in) = (Operand::Registers(M0, 1), |registers: &Registers, lane| {
            (registers.scalar(lane) % u64::from(descriptor.lanes)) as usize
        });
        match instruction.action {
            Action::Scalar(ref alu) => alu::scalar(alu, registers),
            Action::Vector(ref alu) if self.is_indexing || alu.relative != 0 => {
                let m0 = registers.scalar(m0);
                let (index, operands) = if self.is_indexing { (m0 & 0xff, m0 >> 12) } else { (m0, alu.relative) };
                context.steps +=
                    alu::vector(&alu::indexed(alu, index, operands, descriptor.vgprs), registers, self.denormal_mode)
                        .commit(registers);
            }
            Action::Vector(ref alu) => {
                context.steps += alu::vector(alu, registers, self.denormal_mode).commit(registers)
            }
            Action::Dual(ref pair) => {
                for results in pair.each_ref().map(|alu| alu::vector(alu, registers, self.denormal_mode)) {
                    context.steps += results.commit(registers);
                }
            }
            Action::ScalarLoad { target, words, base, offsets } => {
                let parts = [Operand::Registers(base, 2), offsets[0], offsets[1]].map(|part| registers.get(part, 0));
                let address = parts.iter().fold(0, |sum: u64, part| sum.wrapping_add(part.0));
                parts.into_iter().for_each(|part| self.require_defined(context, part.1, "takes an address from"));
                access::scalar_load((target, words), address, self.site, &mut self.registers, context);
                self.counters.issue(instruction, Served::default());
            }
            Action::Access(ref access) => {
                let served = access::vector(access, self.site, registers, &self.scratch, context);
                let served = served.map_err(|action| self.finding(context, FindingKind::OutOfBounds, &action))?;
                self.counters.issue(instruction, served);
            }
            Action::UpdateExec { target, source, compute, saves_old } => {
                alu::update_exec(target, source, compute, saves_old, registers)
            }
            Action::ReadLane { target, source, lane } => {
                let lane = lane.map_or(first_lane, |lane| lane_in(registers, lane));
                registers.set((target, 1), 0, registers.get(source, lane));
            }
            Action::WriteLane { target, source, lane } => {
                registers.set((target, 1), lane_in(registers, lane), registers.get(source, 0))
            }
            Action::Exchange { target, source, pattern } => {
                lanes::exchange(target, source, pattern, if descriptor.is_rdna { 32 } else { 64 }, registers);
                self.counters.issue(instruction, Served::default());
            }
            Action::Permute(ref permute) => lanes::permute(permute, registers),
            Action::Swap(sides, bits) => lanes::swap(sides, bits, registers),
            Action::MoveRelative { target, source, words, indexes_source } => {
                // Beyond the allocation, a source is s0 and a result is lost.
                let m0 = registers.scalar(m0);
                let moved = |first: Register| {
                    (m0 + u64::from(first + words) <= descriptor.sgprs.into()).then(|| first + m0 as u16)
                };
                let source = match source {
                    Operand::Registers(first, _) if indexes_source => {
                        Operand::Registers(moved(first).unwrap_or(0), words)
                    }
                    _ => source,
                };
                if let Some(target) = if indexes_source { Some(target) } else { moved(target) } {
                    registers.set((target, words), 0, registers.get(source, 0));
                }
            }
            Action::Branch { condition, target } => self.branch(condition, target, context),
            Action::Jump { link, target } => self.jump(link, target, context)?,
            Action::Index(setting) => {
                self.is_indexing = setting.is_some();
                if let Some((index, operands)) = setting {
                    let kept = registers.scalar(m0) & !0xf0ff;
                    registers.set_scalar(M0, 1, kept | u64::from(operands) << 12 | registers.scalar(index) & 0xff);
                }
            }
            Action::SetDenormalMode(mode) => self.denormal_mode = registers.scalar(mode) as u32 & 3,
            Action::Wait { vector_memory, lds_and_scalar } => self.counters.wait(vector_memory, lds_and_scalar),
            Action::Idle(_) | Action::DrainVectorAlu => {}
            Action::Barrier => {
                self.arrive(context);
                return Ok(Some(Pause::Waiting));
            }
            Action::Trap => return Err(context.finding(FindingKind::Trap, self.site, first_lane, "traps")),
            Action::End => {
                context.exit(context.place.mask);
                return Ok(Some(Pause::Done));
            }
        }
        Ok(None)
    }

    fn arrive(&mut self, context: &mut Context) {
        let (site, lanes, exec) = (self.site, context.place.mask, self.registers.exec());
        if let Some(lane) = crate::lanes(exec & self.absent.0).next() {
            let action = |_: &Context| "comes to this barrier, but was off when its wave passed the one".to_owned();
            context.report(FindingKind::BarrierDivergence, (site, lane), Some(self.absent.1), &action);
        }
        let is_aligned = self.dispatch.program.has_aligned_barriers;
        if exec != 0 && is_aligned != Some(false) {
            self.absent = (lanes & !exec, site);
        }
        let is_aligned = is_aligned == Some(true);
        context.arrive(Arrival { site, path: 0, id: 0, expected: None, lanes, votes: 0, waits: true, is_aligned });
        self.is_waiting = true;
    }

    fn branch(&mut self, condition: BranchCondition, target: usize, context: &mut Context) {
        let (registers, words) = (&self.registers, self.registers.mask_words());
        let ((bits, shadow), when_set) = match condition {
            BranchCondition::Always => ((1, Shadow::DEFINED), true),
            BranchCondition::Scc(value) => ((registers.scc.0.into(), registers.scc.1), value),
            BranchCondition::Mask(first, is_nonzero) => {
                (registers.get(Operand::Registers(first, words), 0), is_nonzero)
            }
        };
        if bits & !shadow.bits == 0 {
            self.require_defined(context, shadow, "branches on");
        }
        self.next = if (bits != 0) == when_set { target } else { self.next };
    }

    fn jump(&mut self, link: Option<Register>, target: Option<Operand>, context: &Context) -> Result<(), Finding> {
        let addresses = &self.dispatch.program.code.addresses;
        let following = addresses[self.next];
        if let Some(address) = target.map(|target| self.registers.scalar(target)) {
            let complaint = |_| format!("jumps to address {address:#x}, where no instruction starts");
            let position = addresses.binary_search(&address).map_err(complaint);
            self.next = position.map_err(|action| self.finding(context, FindingKind::OutOfBounds, &action))?;
        }
        if let Some(link) = link {
            self.registers.set_scalar(link, 2, following);
        }
        Ok(())
    }

    /// Changing exec is how lanes branch.
    fn judge_exec(&mut self, before: u64, can_diverge: bool, context: &mut Context) {
        let (words, after) = (self.registers.mask_words(), self.registers.exec());
        let shadow = self.registers.shadow(Operand::Registers(EXEC, words), 0);
        context.report_uses(self.site, shadow.bits, "branches on", |_| shadow);
        self.registers.set_scalar(EXEC, words, after);
        let is_narrowed = after != 0 && after != before && after & !before == 0;
        context.counts[self.site as usize].divergent_branches += u64::from(is_narrowed && can_diverge);
    }
}

impl Warp for Wave {
    fn run(&mut self, context: &mut Context, until: u64) -> Result<Pause, Finding> {
        let dispatch = self.dispatch.clone();
        while context.steps < until {
            let Some(instruction) = dispatch.program.code.instructions.get(self.next) else {
                return Err(self.finding(context, FindingKind::OutOfBounds, "runs past the last instruction"));
            };
            let exec = self.registers.exec();
            (self.site, self.next) = (self.next as Site, self.next + 1);
            context.issue(self.site, exec);
            self.check_hazards(instruction).map_err(|action| self.finding(context, FindingKind::Hazard, &action))?;
            if let Some(pause) = self.step(instruction, context)? {
                return Ok(pause);
            } else if let Some(can_diverge) = instruction.sets_exec {
                self.judge_exec(exec, can_diverge, context);
            }
        }
        Ok(Pause::Ready)
    }

    fn leave_barrier(&mut self, _: u64, _: Tally) {
        self.is_waiting = false;
    }

    fn position(&self) -> (Site, u64) {
        (if self.is_waiting { self.site } else { self.next as Site }, self.registers.exec())
    }

    fn registers(&self, _: Site) -> Vec<crate::Register> {
        self.registers.inspect(&self.dispatch.program.descriptor)
    }
}
