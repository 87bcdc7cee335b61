//! The start of a kernel or a function: arguments and ids. Dead code removes those that nothing uses.

use super::{Pair, Selector};
use crate::abi::{PRINT_BUFFER, hidden_argument};
use crate::isa::*;
use crate::mir::{Bank, Operand, ZERO};
use warpglass_ir::{Axis, BinaryOp, GridQuery, IntPredicate, Intrinsic, Span, Type, ValueKind};

/// A wide load may take this many words that nothing needs between two that are needed.
const GAP: u32 = 1;

#[derive(Default)]
pub(super) struct Inputs {
    pub arguments: Vec<Pair>,
    /// By query and axis.
    pub grid: [[Option<Operand>; 3]; 4],
    /// What a callee is given: the address of the hidden arguments, the thread's packed ids, and the start of dynamic LDS.
    pub hidden: Option<Pair>,
    pub thread_ids: Option<Operand>,
    pub dynamic_shared: Option<Operand>,
    pub return_address: Option<Operand>,
    pub print_buffer: Option<Pair>,
}

/// A value in the kernarg segment, with its offset and its size.
#[derive(Clone, Copy)]
struct Field {
    offset: u32,
    size: u32,
    span: Span,
}

impl Selector<'_> {
    /// A copy of what a physical register holds at the start.
    pub(super) fn arrival(&mut self, bank: Bank, first: u8, width: u8) -> Operand {
        let register = self.code.new_register(bank, width);
        self.copy(register, Operand::physical(bank, first, width));
        register
    }

    pub(super) fn prologue(&mut self) {
        let (abi, body) = (self.abi, self.body);
        let (mut spans, mut is_used) = ([[None; 3]; 4], vec![false; body.params.len()]);
        for data in body.all_insts().map(|inst| &body[inst]) {
            if let Some(Intrinsic::Grid(query, axis)) = self.module.intrinsic(data) {
                spans[query as usize][axis as usize].get_or_insert(data.span);
            }
            for operand in &data.operands {
                if let ValueKind::Param(index) = operand.kind() {
                    is_used[index] = true;
                }
            }
        }
        let segment = self.arrival(Bank::Scalar, 0, 2);
        let ids = if abi.is_kernel { 0 } else { self.convention.argument_registers() };
        self.inputs.thread_ids = (abi.needs.thread_axes > 0).then(|| self.arrival(Bank::Vector, ids, 1));
        for axis in (0..3).filter(|&axis| abi.needs.block_ids[axis]) {
            let number = if abi.is_kernel { abi.block_id_register(self.arch, axis) } else { 2 + axis as u8 };
            self.inputs.grid[GridQuery::BlockId as usize][axis] = Some(self.arrival(Bank::Scalar, number, 1));
        }
        if abi.is_kernel {
            self.inputs.dynamic_shared = Some(Operand::Imm(abi.shared.size as i32));
        } else {
            self.receive_arguments();
        }
        self.read_kernarg_segment(segment, &spans, &is_used);
        for (axis, span) in spans[GridQuery::ThreadId as usize].into_iter().enumerate() {
            let Some((span, packed)) = span.zip(self.inputs.thread_ids) else { continue };
            self.span = span;
            // The ids have ten bits each, and those that are not asked for are zero.
            let id = match axis + 1 == abi.needs.thread_axes && abi.is_kernel {
                true => self.with_constant(BinaryOp::LShr, packed, 10 * axis as i32),
                false => self.field(packed, 10 * axis as u32, 10, false),
            };
            self.inputs.grid[GridQuery::ThreadId as usize][axis] = Some(id);
        }
    }

    /// A function's `segment` is the hidden arguments alone.
    fn read_kernarg_segment(&mut self, segment: Operand, spans: &[[Option<Span>; 3]; 4], is_used: &[bool]) {
        let (abi, params) = (self.abi, &self.body.params);
        let hidden_offset = abi.hidden_offset.unwrap_or(0);
        let is_in_place = |index: usize| self.module.passed_by_value(self.clobbers.function, index).is_some();
        let loaded: Vec<usize> =
            (0..abi.arguments.len()).filter(|&index| is_used[index] && !is_in_place(index)).collect();
        let in_place: Vec<usize> = (0..abi.arguments.len()).filter(|&index| is_in_place(index)).collect();
        let shape =
            [GridQuery::GridDim, GridQuery::BlockDim].into_iter().flat_map(|query| Axis::ALL.map(|axis| (query, axis)));
        let shape: Vec<_> =
            shape.filter_map(|(query, axis)| Some((query, axis, spans[query as usize][axis as usize]?))).collect();
        let explicit = loaded.iter().map(|&index| (abi.arguments[index], params[index].span));
        let hidden = shape.iter().map(|&(query, axis, span)| (hidden_argument(query, axis), span));
        let asks_for_buffer = |&inst: &_| self.module.intrinsic(&self.body[inst]) == Some(Intrinsic::PrintBuffer);
        let printing = self.body.all_insts().take_while(|_| abi.needs.print_buffer).find(asks_for_buffer);
        let hidden = hidden.chain(printing.map(|inst| (PRINT_BUFFER, self.body[inst].span)));
        let hidden = hidden.map(|((offset, size), span)| ((hidden_offset + offset, size), span));
        let fields: Vec<_> =
            explicit.chain(hidden).map(|((offset, size), span)| Field { offset, size, span }).collect();
        let values = self.load_fields(segment, &fields);

        self.inputs.print_buffer = printing.and(values.last().copied());
        self.inputs.arguments.resize(params.len(), [ZERO; 2]);
        for (&index, &[low, high]) in loaded.iter().zip(&values) {
            self.span = params[index].span;
            let is_flag = params[index].ty == Type::I1;
            self.inputs.arguments[index] =
                [if is_flag { self.compare_lanes(IntPredicate::Ne, [low, ZERO], false) } else { low }, high];
        }
        for ((query, axis, _), value) in shape.into_iter().zip(&values[loaded.len()..]) {
            self.inputs.grid[query as usize][axis as usize] = Some(value[0]);
        }
        let mut inside = |offset: u32| self.carrying(true, segment.halves(), [Operand::Imm(offset as i32), ZERO]);
        let (hidden, addresses): (_, Vec<_>) =
            (inside(hidden_offset), in_place.iter().map(|&index| inside(abi.arguments[index].0)).collect());
        in_place.into_iter().zip(addresses).for_each(|(index, address)| self.inputs.arguments[index] = address);
        self.inputs.hidden = abi.needs.shape.then_some(hidden);
    }

    /// The fields come in order. Neighbours share a load, and all loads issue before any is waited for.
    fn load_fields(&mut self, segment: Operand, fields: &[Field]) -> Vec<Pair> {
        let end_word = |field: &Field| (field.offset + field.size).div_ceil(4);
        let (mut rest, mut places) = (fields, Vec::new());
        while let Some(first) = rest.first() {
            let mut run =
                1 + rest.windows(2).take(32).take_while(|pair| pair[1].offset / 4 <= end_word(&pair[0]) + GAP).count();
            // Pairs have to start at even registers, and a load is at least three quarters needed.
            let extent = |run: usize| {
                let start = (first.offset / 4) & !u32::from(rest[..run].iter().any(|field| field.size == 8));
                (start, end_word(&rest[run - 1]) - start)
            };
            let is_fitting = |(start, words): (u32, u32)| {
                let width = words.next_power_of_two();
                width <= 8 && 4 * words >= 3 * width && (width == words || 4 * (start + width) <= self.abi.kernarg_size)
            };
            while run > 1 && !is_fitting(extent(run)) {
                run -= 1;
            }
            let (start, width) = (extent(run).0, extent(run).1.next_power_of_two());
            let register = self.code.new_register(Bank::Scalar, width as u8);
            self.span = first.span;
            self.emit(&S_LOAD[width.ilog2() as usize], &[register], &[segment, Operand::Imm(4 * start as i32)])
                .clobbers_early = true;
            places.extend(rest[..run].iter().map(|field| register.part((field.offset / 4 - start) as u8, 1)));
            rest = &rest[run..];
        }
        let unpack = |(field, word): (&Field, Operand)| {
            self.span = field.span;
            match field.size {
                8 => word.halves(),
                size => [self.field(word, 8 * (field.offset % 4), 8 * size, false), ZERO],
            }
        };
        fields.iter().zip(places).map(unpack).collect()
    }
}
