//! The start of a kernel: arguments and ids. All are fetched here, and dead code removes those that nothing uses.

use super::{Pair, Selector, ZERO};
use crate::mir::{Bank, Operand, Unit};
use warpglass_ir::*;

#[derive(Default)]
pub(super) struct Inputs {
    pub arguments: Vec<Pair>,
    /// By query and axis.
    pub grid: [[Option<Operand>; 3]; 4],
    pub scratch: Option<Operand>,
}

impl Selector<'_> {
    fn input_register(&mut self, bank: Bank, width: u8, place: u16) -> Operand {
        let register = self.new_register(bank, width);
        register.slice().into_iter().for_each(|slice| self.code.registers[slice.reg].place = Some(place));
        register
    }

    pub(super) fn prologue(&mut self) {
        let (abi, body) = (self.abi, self.body);
        let mut spans = [[Span::NONE; 3]; 4];
        for inst in body.all_insts() {
            if let Some(Intrinsic::Grid(query, axis)) = self.module.intrinsic(&body[inst]) {
                spans[query as usize][axis as usize] = spans[query as usize][axis as usize].or(body[inst].span);
            }
        }
        let shape =
            [GridQuery::GridDim, GridQuery::BlockDim].into_iter().flat_map(|query| Axis::ALL.map(|axis| (query, axis)));
        let shape: Vec<_> = shape.filter(|_| abi.hidden_offset.is_some()).collect();
        let explicit = abi.arguments.iter().zip(&body.params).map(|(&place, param)| (place, param.span));
        let hidden = shape.iter().map(|&(query, axis)| (abi.hidden(query, axis), spans[query as usize][axis as usize]));
        let mut values = self.load_arguments(&explicit.chain(hidden).collect::<Vec<_>>());
        for ((query, axis), value) in shape.into_iter().zip(values.split_off(body.params.len())) {
            self.inputs.grid[query as usize][axis as usize] = Some(value[0]);
        }
        for (value, param) in values.iter_mut().zip(&body.params).filter(|entry| entry.1.ty == Type::I1) {
            self.span = param.span;
            value[0] = self.mask_of(value[0]);
        }
        self.inputs.arguments = values;
        self.ids(&spans[GridQuery::ThreadId as usize]);
        if abi.has_scratch() {
            self.set_up_scratch();
        }
    }

    /// All loads issue before any is waited for.
    fn load_arguments(&mut self, places: &[((u32, u32), Span)]) -> Vec<Pair> {
        let segment = self.input_register(Bank::Scalar, 2, self.abi.kernarg_register());
        let mut loaded: Vec<Operand> = Vec::new();
        for &((offset, size), span) in places {
            self.span = span;
            let (opcode, width) = if size == 8 { ("s_load_dwordx2", 2) } else { ("s_load_dword", 1) };
            let register = self.new_register(Bank::Scalar, width);
            self.emit(Unit::ScalarMemory, opcode, &[register], &[segment, Operand::Imm(offset as i32 & !3)]);
            loaded.push(register);
        }
        let unpack = |(&((offset, size), span), register): (&((u32, u32), Span), Operand)| {
            self.span = span;
            match size {
                8 => register.halves(),
                4 => [register, ZERO],
                _ => [
                    self.scalar(
                        "s_bfe_u32",
                        1,
                        [register, Operand::Imm(((8 * size) << 16 | (8 * (offset % 4))) as i32)],
                    ),
                    ZERO,
                ],
            }
        };
        places.iter().zip(loaded).map(unpack).collect()
    }

    /// The thread's ids arrive packed in `v0`, ten bits each.
    fn ids(&mut self, spans: &[Span; 3]) {
        let packed = self.input_register(Bank::Vector, 1, 0);
        for (axis, &span) in spans.iter().enumerate() {
            self.span = span;
            let field = [packed, Operand::Imm(10 * axis as i32), Operand::Imm(10)];
            let is_alone = self.abi.last_thread_axis == Axis::X;
            let thread_id = if is_alone { packed } else { self.vop3("v_bfe_u32", (Bank::Vector, 1), &field) };
            self.inputs.grid[GridQuery::ThreadId as usize][axis] = Some(thread_id);
            let block_id = self.abi.block_ids[axis]
                .then(|| self.input_register(Bank::Scalar, 1, self.abi.block_id_register(axis)));
            self.inputs.grid[GridQuery::BlockId as usize][axis] = block_id;
        }
    }

    /// Moves the descriptor's base to this wave's part of the scratch memory.
    fn set_up_scratch(&mut self) {
        self.span = self
            .body
            .insts(self.body.entry())
            .map(|inst| &self.body[inst])
            .find(|it| matches!(it.op, Op::Alloca { .. }))
            .map_or(Span::NONE, |it| it.span);
        let descriptor = self.input_register(Bank::Scalar, 4, 0);
        let (offset, [low, high]) =
            (self.input_register(Bank::Scalar, 1, self.abi.scratch_offset_register()), descriptor.halves());
        self.emit(Unit::Scalar, "s_add_u32", &[low], &[low, offset]).is_pure = false;
        self.emit(Unit::Scalar, "s_addc_u32", &[high], &[high, ZERO]).is_pure = false;
        self.inputs.scratch = Some(descriptor);
    }
}
