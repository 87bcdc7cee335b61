//! Lays out the frame, and turns what is left of the pseudo-instructions into real ones.
//!
//! ```text
//! stack pointer ─▶ arguments │ stack slots │ spilled vector registers │ saved vector registers │ the callee's frame
//! ```
//!
//! Spilled scalar registers go in the lanes of vector registers that nothing else uses.

use crate::abi::{self, Abi, Convention, RETURN_ADDRESS, SCRATCH_BYTES};
use crate::allocate::Allocation;
use crate::arch::Arch;
use crate::isa::*;
use crate::mir::{Area, Bank, Code, EXEC, Instruction, OFF, ONES, Operand, STACK_POINTER, Special, ZERO};
use std::ops::Range;
use warpglass_ir::{Diagnostic, Result, Span};

/// One more than the largest offset that a scratch instruction holds.
pub const SCRATCH_REACH: i32 = 4096;

/// What a function takes, its callees aside.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub registers: [u32; 2],
    pub frame_bytes: u32,
    pub has_stack: bool,
}

struct Lowering<'a> {
    arch: Arch,
    abi: &'a Abi,
    stack_pointer: Operand,
    spare: Operand,
    spills_start: u32,
    saves_start: u32,
    size: u32,
    spilled_scalars: u32,
    saved_scalars: Range<u32>,
    saved_vectors: Range<u32>,
    lane_registers: Range<u32>,
}

/// Appends instructions that all come from one place.
struct Out<'a>(&'a mut Vec<Instruction>, Span);

impl Out<'_> {
    fn emit(&mut self, op: Op, results: &[Operand], inputs: &[Operand]) -> &mut Instruction {
        self.0.push_mut(Instruction::new(op, results, inputs, self.1))
    }

    /// The three stay together, since the distances count on their lengths.
    fn address(&mut self, register: Operand, symbol: Operand) {
        let Operand::Symbol(symbol) = symbol else { return };
        self.emit(S_GETPC, &[register], &[]);
        for (half, (op, is_high)) in register.halves().into_iter().zip([(S_ADD_CARRYING, false), (S_ADD_CARRIED, true)])
        {
            self.emit(op, &[half], &[half, Operand::Relative { symbol, is_high }]);
        }
    }
}

fn scalar(number: u32, width: u8) -> Operand {
    Operand::physical(Bank::Scalar, number as u8, width)
}

fn vector(number: u32) -> Operand {
    Operand::physical(Bank::Vector, number as u8, 1)
}

pub fn lower(
    code: &mut Code,
    arch: Arch,
    abi: &Abi,
    convention: &Convention,
    allocation: &Allocation,
    span: Span,
) -> Result<Usage> {
    let (is_alone, first_kept) = (abi.is_kernel && !abi.makes_calls, u32::from(convention.first_kept_vector));
    let ([scalars, vectors], lane_count) = (allocation.used, allocation.lane_registers(abi, arch));
    let first_lanes = if is_alone || lane_count == 0 { vectors.max(1) } else { vectors.max(first_kept) };
    let (lane_registers, saved_vectors) =
        (first_lanes..first_lanes + lane_count, first_kept..if abi.is_kernel { 0 } else { vectors });
    let spills_start = (abi.private_start + abi.private.size).next_multiple_of(4);
    let saves_start = spills_start + 4 * allocation.spills[1].words;
    let end = saves_start + if abi.is_kernel { 0 } else { 4 * (saved_vectors.len() as u32 + lane_count) };
    if end > SCRATCH_BYTES {
        return Err(Diagnostic::too_large(
            span,
            format!("with its spills, this needs over {SCRATCH_BYTES} bytes of private memory"),
        ));
    }
    let (size, has_stack) =
        (if is_alone { end } else { end.next_multiple_of(convention.stack_align) }, end > 0 || !is_alone);
    let filled = if abi.is_kernel {
        u32::from(abi.block_id_register(arch, 3)) + u32::from(has_stack && !arch.is_rdna())
    } else {
        0
    };
    let first_free = if is_alone { scalars.max(filled) } else { abi::STACK_POINTER.into() };
    let lowering = Lowering {
        arch,
        abi,
        stack_pointer: scalar(first_free, 1),
        spare: scalar(first_free + 1, 1),
        spills_start,
        saves_start,
        size,
        spilled_scalars: allocation.spills[0].words,
        saved_scalars: allocation.saved_scalars(abi),
        saved_vectors,
        lane_registers,
    };
    let changes = |it: &Instruction| {
        use Kind::*;
        matches!(it.op.kind, Copy | Address | FrameAddress | Call | Return) || it.operands().contains(&STACK_POINTER)
    };
    code.expand(changes, |instruction, out| lowering.expand(instruction, &mut Out(out, instruction.span)));
    let mut prologue = Vec::new();
    match abi.is_kernel {
        true if has_stack => lowering.set_up_scratch(&mut Out(&mut prologue, span)),
        true => {}
        false => lowering.save(&mut Out(&mut prologue, span)),
    }
    code.blocks[0].instructions.splice(0..0, prologue);
    let scalars = scalars.max(filled).max(if has_stack { first_free + 2 } else { 0 });
    Ok(Usage { registers: [scalars, lowering.lane_registers.end], frame_bytes: size, has_stack })
}

impl Lowering<'_> {
    fn set_up_scratch(&self, out: &mut Out<'_>) {
        if !self.arch.is_rdna() {
            let ([low, high], offset) =
                (scalar(2, 2).halves(), scalar(self.abi.block_id_register(self.arch, 3).into(), 1));
            out.emit(S_ADD_CARRYING, &[Operand::Special(Special::FlatScratchLow)], &[low, offset]);
            out.emit(S_ADD_CARRIED, &[Operand::Special(Special::FlatScratchHigh)], &[high, ZERO]);
        }
        out.emit(S_MOV, &[self.stack_pointer], &[ZERO]);
    }

    fn expand(&self, mut instruction: Instruction, out: &mut Out<'_>) {
        let (return_address, size) = (scalar(RETURN_ADDRESS.into(), 2), Operand::Imm(self.size as i32));
        match (instruction.op.kind, instruction.operands()) {
            (Kind::Copy, &[to, from]) => self.copy(to, from, out),
            (Kind::Address, &[register, symbol]) => out.address(register, symbol),
            (Kind::FrameAddress, &[register, offset]) => {
                _ = out.emit(S_ADD, &[register], &[self.stack_pointer, offset])
            }
            (Kind::Call, _) => {
                out.address(return_address, instruction.inputs()[0]);
                out.emit(S_ADD, &[self.stack_pointer], &[self.stack_pointer, size]);
                out.emit(S_SWAPPC, &[return_address], &[return_address]);
                out.emit(S_SUB, &[self.stack_pointer], &[self.stack_pointer, size]);
            }
            (Kind::Return, _) => {
                self.restore(out);
                out.emit(S_SETPC, &[], &[return_address]);
            }
            _ => {
                instruction
                    .operands_mut()
                    .iter_mut()
                    .filter(|it| **it == STACK_POINTER)
                    .for_each(|it| *it = self.stack_pointer);
                out.0.push(instruction);
            }
        }
    }

    fn copy(&self, to: Operand, from: Operand, out: &mut Out<'_>) {
        let (register, place, is_store) = match (to, from) {
            (Operand::Frame(area, word), _) => (from, (area, word), true),
            (_, Operand::Frame(area, word)) => (to, (area, word), false),
            _ => {
                out.emit(
                    if to.is_vector() { V_MOV } else { [S_MOV, S_MOV_64][usize::from(to.width() - 1)] },
                    &[to],
                    &[from],
                );
                return;
            }
        };
        if !register.is_vector() {
            return (0..register.width())
                .for_each(|at| self.lane(register.part(at, 1), place.1 + u32::from(at), is_store, out));
        }
        let start = match place.0 {
            Area::Spills => self.spills_start,
            Area::Incoming => 0,
            Area::Outgoing => self.size,
        };
        self.scratch(register, start + 4 * place.1, is_store, out);
    }

    fn lane(&self, register: Operand, slot: u32, is_store: bool, out: &mut Out<'_>) {
        let lanes = self.arch.lanes();
        let (holder, lane) = (vector(self.lane_registers.start + slot / lanes), Operand::Imm((slot % lanes) as i32));
        match is_store {
            true => out.emit(V_WRITELANE, &[holder], &[register, lane]),
            false => out.emit(V_READLANE, &[register], &[holder, lane]),
        };
    }

    /// This may change `scc`, which is never live across an instruction with a vector operand.
    fn scratch(&self, register: Operand, offset: u32, is_store: bool, out: &mut Out<'_>) {
        let (mut base, near) = (self.stack_pointer, offset as i32 % SCRATCH_REACH);
        if near != offset as i32 {
            out.emit(S_ADD, &[self.spare], &[base, Operand::Imm(offset as i32 - near)]);
            base = self.spare;
        }
        let (size, family) = (register.width().ilog2() as usize + 2, Family::Scratch as usize);
        let access = match is_store {
            true => out.emit(&STORES[size][family], &[], &[OFF, register, base]),
            false => out.emit(&LOADS[size][family], &[register], &[OFF, base]),
        };
        access.modifiers.offset = near;
    }

    fn save(&self, out: &mut Out<'_>) {
        self.move_vectors(true, out);
        self.move_scalars(true, out);
    }

    fn restore(&self, out: &mut Out<'_>) {
        self.move_scalars(false, out);
        self.move_vectors(false, out);
    }

    fn move_scalars(&self, is_store: bool, out: &mut Out<'_>) {
        for (number, slot) in self.saved_scalars.clone().zip(self.spilled_scalars..) {
            self.lane(scalar(number, 1), slot, is_store, out);
        }
    }

    /// Writing a lane ignores `exec`, so the registers that hold scalars are saved with every lane turned on.
    fn move_vectors(&self, is_store: bool, out: &mut Out<'_>) {
        let mut offsets = (self.saves_start..).step_by(4);
        self.saved_vectors
            .clone()
            .zip(&mut offsets)
            .for_each(|(number, at)| self.scratch(vector(number), at, is_store, out));
        if !self.lane_registers.is_empty() {
            let exec = scalar(u32::from(RETURN_ADDRESS) - 2, self.arch.mask_width());
            out.emit(OR_SAVEEXEC, &[exec], &[ONES]);
            self.lane_registers
                .clone()
                .zip(offsets)
                .for_each(|(number, at)| self.scratch(vector(number), at, is_store, out));
            out.emit(MASK_MOV, &[EXEC], &[exec]);
        }
    }
}
