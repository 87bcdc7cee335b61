//! Running a wave.

mod access;
mod alu;
mod counters;
mod registers;
mod wait_states;

pub use access::Scratch;
pub use registers::Registers;

use super::dispatch::Dispatch;
use super::instruction::*;
use super::{JUNK, LANES};
use crate::{Context, Finding, FindingKind, Memory, Pause, Place, Warp};
use access::Served;
use counters::Counters;
use wait_states::WaitStates;
use warpglass_ir::Span;

pub struct Wave<'a> {
    dispatch: &'a Dispatch,
    place: Place,
    /// The position of the next instruction.
    next: usize,
    /// The place of the last instruction issued, and at first of the kernel's name.
    last_span: Span,
    registers: Registers<'a>,
    scratch: Scratch<'a>,
    counters: Counters,
    wait_states: WaitStates,
    denormal_mode: u32,
    is_indexing: bool,
    /// A block's first wave runs first, and fills the LDS with junk.
    has_lds_to_fill: bool,
}

impl<'a> Wave<'a> {
    pub fn new(dispatch: &'a Dispatch, place: Place, registers: Registers<'a>, scratch: Scratch<'a>) -> Self {
        Wave {
            dispatch,
            place,
            next: dispatch.program.entry,
            last_span: dispatch.program.span,
            counters: Counters::new(registers.end()),
            wait_states: WaitStates::new(registers.end()),
            registers,
            scratch,
            denormal_mode: dispatch.program.descriptor.denormal_mode,
            is_indexing: false,
            has_lds_to_fill: place.first_thread == 0,
        }
    }

    /// `action` is what the whole wave did in its last instruction.
    fn finding(&self, kind: FindingKind, action: &str) -> Finding {
        let (wave, [x, y, z]) = (self.place.first_thread / LANES as u32, self.place.block_id);
        Finding { kind, span: self.last_span, message: format!("wave {wave} of block ({x}, {y}, {z}) {action}") }
    }

    fn first_active_lane(&self) -> usize {
        self.registers.exec().trailing_zeros() as usize % LANES
    }

    fn check_hazards(&mut self, instruction: &Instruction) -> Result<(), String> {
        if let Some(register) = instruction.unallocated {
            return Err(format!("uses {}, which the kernel's descriptor does not ask for", register_name(register)));
        }
        self.counters.check(instruction)?;
        self.wait_states.issue(instruction)
    }

    fn step(&mut self, instruction: &Instruction, memory: &mut Memory) -> Result<Option<Pause>, Finding> {
        let first_lane = self.first_active_lane();
        let registers = &mut self.registers;
        match instruction.action {
            Action::Scalar(ref alu) => alu::scalar(alu, registers),
            Action::Vector(ref alu) if self.is_indexing => {
                let (m0, vgprs) = (registers.scalar(Operand::Registers(M0, 1)), self.dispatch.program.descriptor.vgprs);
                alu::vector(&alu::indexed(alu, m0, vgprs), registers, self.denormal_mode);
            }
            Action::Vector(ref alu) => alu::vector(alu, registers, self.denormal_mode),
            Action::ScalarLoad { target, words, base, offsets } => {
                let address =
                    offsets.iter().fold(registers.pair(base), |sum, &part| sum.wrapping_add(registers.scalar(part)));
                access::scalar_load((target, words), address, registers, memory)
                    .map_err(|fault| self.finding(fault.kind, &format!("reads {}", fault.target)))?;
                self.counters.issue(instruction, Served::default());
            }
            Action::Access(ref access) => {
                let verb = match access.transfer {
                    Transfer::Load { .. } => "reads",
                    Transfer::Store { .. } => "writes",
                    Transfer::Atomic { .. } => "updates",
                };
                let served = access::vector(access, registers, memory, &mut self.scratch)
                    .map_err(|(lane, fault)| self.place.bad_access(fault, instruction.span, lane, verb))?;
                self.counters.issue(instruction, served);
            }
            Action::UpdateExec { target, source, compute, saves_old } => {
                let old = registers.exec();
                let new = compute(registers.scalar(source) as i64, old as i64, 0) as u64;
                registers.set_scalar(target, 2, if saves_old { old } else { new });
                registers.set_scalar(EXEC, 2, new);
                registers.scc = new != 0;
            }
            Action::ReadLane { target, source, lane } => {
                let lane = lane.map_or(first_lane, |lane| registers.scalar(lane) as usize % LANES);
                registers.set_scalar(target, 1, registers.row(source)[lane]);
            }
            Action::WriteLane { target, source, lane } => {
                let (value, lane) = (registers.scalar(source) as u32, registers.scalar(lane) as usize % LANES);
                registers.vector_mut(target)[lane] = value;
            }
            Action::Exchange { target, source, pattern } => {
                alu::exchange(target, source, pattern, registers);
                self.counters.issue(instruction, Served::default());
            }
            Action::Swap(first, second) => {
                let rows = [first, second].map(|register| registers.row(Operand::Registers(register, 1)));
                registers.set_row(first, 1, &rows[1], registers.exec());
                registers.set_row(second, 1, &rows[0], registers.exec());
            }
            Action::MoveRelative { target, source, words, indexes_source } => {
                // Beyond the allocation, a source is s0 and a result is lost.
                let (m0, sgprs) = (registers.scalar(Operand::Registers(M0, 1)), self.dispatch.program.descriptor.sgprs);
                let moved =
                    |first: Register| (m0 + u64::from(first + words) <= sgprs.into()).then(|| first + m0 as u16);
                let source = match source {
                    Operand::Registers(first, _) if indexes_source => {
                        Operand::Registers(moved(first).unwrap_or(0), words)
                    }
                    _ => source,
                };
                if let Some(target) = if indexes_source { Some(target) } else { moved(target) } {
                    registers.set_scalar(target, words, registers.scalar(source));
                }
            }
            Action::Branch { condition, target } => {
                let is_taken = match condition {
                    BranchCondition::Always => true,
                    BranchCondition::Scc(value) => registers.scc == value,
                    BranchCondition::Mask(first, is_nonzero) => (registers.pair(first) != 0) == is_nonzero,
                };
                self.next = if is_taken { target } else { self.next };
            }
            Action::Jump { link, target } => self.jump(link, target)?,
            Action::Index(setting) => {
                self.is_indexing = setting.is_some();
                if let Some((index, operands)) = setting {
                    let kept = registers.scalar(Operand::Registers(M0, 1)) & !0xf0ff;
                    registers.set_scalar(M0, 1, kept | u64::from(operands) << 12 | registers.scalar(index) & 0xff);
                }
            }
            Action::SetDenormalMode(mode) => self.denormal_mode = registers.scalar(mode) as u32 & 3,
            Action::Wait { vector_memory, lds_and_scalar } => self.counters.wait(vector_memory, lds_and_scalar),
            Action::Idle(_) => {}
            Action::Barrier => return Ok(Some(Pause::Barrier { vote: false })),
            Action::Trap => return Err(self.place.finding(FindingKind::Trap, instruction.span, first_lane, "traps")),
            Action::End => return Ok(Some(Pause::Done)),
        }
        Ok(None)
    }

    fn jump(&mut self, link: Option<Register>, target: Option<Operand>) -> Result<(), Finding> {
        let addresses = &self.dispatch.program.code.addresses;
        let following = addresses[self.next];
        if let Some(address) = target.map(|target| self.registers.scalar(target)) {
            let complaint = |_| format!("jumps to address {address:#x}, where no instruction starts");
            let position = addresses.binary_search(&address).map_err(complaint);
            self.next = position.map_err(|action| self.finding(FindingKind::OutOfBounds, &action))?;
        }
        if let Some(link) = link {
            self.registers.set_scalar(link, 2, following);
        }
        Ok(())
    }
}

impl Warp for Wave<'_> {
    fn run(&mut self, context: &mut Context<'_>, until: u64) -> Result<Pause, Finding> {
        let dispatch = self.dispatch;
        if std::mem::take(&mut self.has_lds_to_fill)
            && let Ok(lds) = context.memory.shared(0, dispatch.shared_size, 1)
        {
            lds.iter_mut().zip(JUNK.to_le_bytes().into_iter().cycle()).for_each(|(byte, junk)| *byte = junk);
        }
        while context.instructions < until {
            let Some(instruction) = dispatch.program.code.instructions.get(self.next) else {
                return Err(self.finding(FindingKind::OutOfBounds, "runs past the last instruction"));
            };
            context.instructions += 1;
            (self.next, self.last_span) = (self.next + 1, instruction.span);
            self.check_hazards(instruction).map_err(|action| self.finding(FindingKind::Hazard, &action))?;
            if let Some(pause) = self.step(instruction, context.memory)? {
                return Ok(pause);
            }
        }
        Ok(Pause::Yield)
    }

    fn span(&self) -> Span {
        self.dispatch.program.code.instructions.get(self.next).map_or(self.last_span, |instruction| instruction.span)
    }
}
