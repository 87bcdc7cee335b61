//! Instruction selection. A kernel is walked backwards, so that a value which all of its users have folded into
//! themselves is known to be unneeded by the time that it is reached.

mod arithmetic;
mod calls;
mod control;
mod intrinsics;
mod memory;

pub use intrinsics::has_instruction;
pub use memory::{atomic_name, memory_type};

use crate::Program;
use crate::code::{Class, Function, Instruction, Label, Operand, Operands, Role};
use rustc_hash::FxHashMap;
use warpglass_analysis::{SoleUsers, Uses, effects::is_removable};
use warpglass_gpu::Frame;
use warpglass_ir::*;

/// The limits of `sm_80` and later, for static allocations.
const SHARED_BYTES: u32 = 48 << 10;
const LOCAL_BYTES: u32 = 512 << 10;

struct Selector<'a> {
    program: &'a Program<'a>,
    module: &'a Module,
    id: GlobalId,
    body: &'a Body,
    parameters: Vec<memory::Parameter>,
    /// The pointers into by-value parameters.
    in_parameters: SecondaryMap<Inst, bool>,
    sole_users: std::sync::Arc<SoleUsers>,
    depot: Frame,
    /// For each register, whether anything reads it.
    needed: Vec<bool>,
    /// The shuffles that write straight to the register of their only user, a `bitcast`.
    forwarded: SecondaryMap<Inst, Option<Operand>>,
    /// In runs, one for each IR instruction, of which the last comes first.
    code: &'a mut Vec<Instruction>,
    opcodes: String,
    /// What each phi with many entries gets from each block.
    crowded: FxHashMap<(Inst, Block), Value>,
    span: Span,
}

pub fn function<'a>(
    program: &Program<'_>,
    id: GlobalId,
    body: &Body,
    code: &'a mut Vec<Instruction>,
) -> Result<Function<'a>> {
    code.clear();
    let module = program.module;
    Frame::shared(module, body, SHARED_BYTES)?;
    let (depot, needed) =
        (Frame::private(module, body, LOCAL_BYTES)?, vec![false; body.inst_capacity() + body.params.len()]);
    let parameters: Vec<_> = (0..body.params.len()).map(|index| memory::Parameter::of(module, id, index)).collect();
    let mut selector = Selector {
        program,
        module,
        id,
        body,
        in_parameters: memory::into_parameters(body, &parameters),
        parameters,
        sole_users: SoleUsers::of(body),
        depot,
        needed,
        forwarded: SecondaryMap::new(),
        code,
        opcodes: String::with_capacity(12 * body.inst_count()),
        crowded: control::crowded_phis(body),
        span: Span::NONE,
    };
    let (cfg, mut runs) = (&body.flow().cfg, Vec::with_capacity(body.inst_count() + body.block_capacity()));
    for (position, &block) in cfg.order().iter().enumerate().rev() {
        let next = cfg.order().get(position + 1).copied();
        for inst in body.insts_backwards(block) {
            if selector.needed[inst.index()] || !is_removable(module, &body[inst]) {
                selector.span = body[inst].span;
                runs.push(selector.code.len());
                selector.instruction(inst, next)?;
            }
        }
        if position > 0 {
            selector.span = body[block].span;
            runs.push(selector.code.len());
            selector.label(Label::Block(block));
        }
    }
    runs.push(selector.code.len());
    selector.parameters();
    let (register_count, opcodes, depot) = (selector.needed.len(), selector.opcodes, selector.depot);
    let (mut instructions, mut rest) = (Vec::with_capacity(code.len()), &mut code[..]);
    for &start in runs.iter().rev() {
        rest.split_off_mut(start..).into_iter().flatten().for_each(|instruction| instructions.push(instruction));
    }
    Ok(Function { instructions, opcodes, register_count, depot })
}

impl Selector<'_> {
    fn instruction(&mut self, inst: Inst, next_block: Option<Block>) -> Result<()> {
        let data = &self.body[inst];
        let result = self.forwarded[inst].unwrap_or(Operand::Register(inst.index(), Class::of(self.module, data.ty)));
        match data.op {
            op if op.is_terminator() => self.terminator(inst, next_block),
            Op::Cast(CastOp::Bitcast) if let Some(shuffle) = self.own_shuffle(data.operands[0]) => {
                (self.forwarded[shuffle], self.needed[shuffle.index()]) = (Some(result), true);
                Some(())
            }
            Op::Phi | Op::InsertElement => Some(()),
            // The load or the assembly writes to this instruction's register.
            Op::ExtractElement | Op::ExtractValue(_) => {
                data.operands[0].as_inst().map(|whole| self.needed[whole.index()] = true)
            }
            Op::Call(_) => match self.module.intrinsic(data) {
                Some(intrinsic) => self.intrinsic(intrinsic, data, result),
                None => return self.call(inst, result),
            },
            Op::Alloca { .. } | Op::Fence(_) => self.memory(inst, result),
            op if op.memory_access().is_some() => self.memory(inst, result),
            _ => self.arithmetic(data, result),
        }
        .ok_or_else(|| Diagnostic::unsupported(data.span, format!("this form of `{}` in PTX", data.op.mnemonic())))
    }

    fn emit(&mut self, parts: &[&'static str], operands: &[Operand]) -> &mut Instruction {
        let (role, start) = (Role::of(parts.first().unwrap_or(&"")), self.opcodes.len());
        parts.iter().filter(|part| !part.is_empty()).for_each(|part| self.opcodes.push_str(part));
        let operands = match *operands {
            [a] => Operands::from_buf_and_len([a; 4], 1),
            [a, b] => Operands::from_buf_and_len([a, b, b, b], 2),
            [a, b, c] => Operands::from_buf_and_len([a, b, c, c], 3),
            _ => Operands::from_slice(operands),
        };
        let (opcode, span) = (start..self.opcodes.len(), self.span);
        self.code.push_mut(Instruction { role, opcode, operands, span, ..Instruction::default() })
    }

    /// Emits an instruction into a new register.
    fn compute(&mut self, class: Class, parts: &[&'static str], inputs: &[Operand]) -> Operand {
        let result = self.temporary(class);
        self.emit(parts, &[result]).operands.extend_from_slice(inputs);
        result
    }

    /// `result = parts(inputs)`
    fn apply(&mut self, parts: &[&'static str], result: Operand, inputs: &[Value]) -> Option<()> {
        let mut operands = Operands::new();
        operands.push(result);
        inputs.iter().for_each(|&input| operands.push(self.operand(input)));
        self.emit(parts, &operands);
        Some(())
    }

    /// The low word of a 64-bit integer.
    fn low_word(&mut self, value: Value) -> Operand {
        let extended = [CastOp::ZExt, CastOp::SExt].into_iter().find_map(|op| self.operands_of(value, Op::Cast(op)));
        match extended.map(|it| it[0]).filter(|&it| self.module.type_of(self.body, it) == Type::I32) {
            Some(word) => self.operand(word),
            None => match self.operand(value) {
                Operand::Integer(bits) => Operand::Integer((bits as i32).into()),
                wide => self.compute(Class::Word, &["cvt.u32.u64"], &[wide]),
            },
        }
    }

    /// For each member of an instruction's result, the register of the instruction that extracts it.
    fn members(&mut self, inst: Inst) -> Vec<Operand> {
        let (module, body, uses) = (self.module, self.body, Uses::of(self.body));
        let position = |user: Inst| match body[user].op {
            Op::ExtractValue(path) => Some(module.paths[path][0].into()),
            _ => module.as_int(*body[user].operands.get(1)?),
        };
        let member = |index: u64| {
            let class = Class::of(module, module.types.member(body[inst].ty, index).unwrap_or(Type::I32));
            let user = uses.users(inst).iter().find(|&&user| position(user) == Some(index));
            user.map_or_else(|| self.temporary(class), |user| Operand::Register(user.index(), class))
        };
        (0..module.types.member_count(body[inst].ty).unwrap_or(0)).map(member).collect()
    }

    fn temporary(&mut self, class: Class) -> Operand {
        self.needed.push(true);
        Operand::Register(self.needed.len() - 1, class)
    }

    fn class(&self, value: Value) -> Class {
        Class::of(self.module, self.module.type_of(self.body, value))
    }

    /// The value that `value` merely renames.
    fn original(&self, mut value: Value) -> Value {
        while let Some(data) = self.body.definition(value) {
            let is_loaded = |inner: Value| {
                self.body.definition(inner).is_none_or(|it| matches!(it.op, Op::Load(_) | Op::ExtractElement))
            };
            let is_alias = match data.op {
                Op::Freeze => true,
                Op::ExtractValue(_) => {
                    self.body.definition(data.operands[0]).is_some_and(|it| matches!(it.op, Op::CmpXchg { .. }))
                }
                Op::Cast(CastOp::Trunc | CastOp::Bitcast | CastOp::PtrToInt | CastOp::IntToPtr) => true,
                Op::Cast(CastOp::ZExt) => is_loaded(data.operands[0]),
                _ => false,
            };
            if !is_alias || !matches!(data.op, Op::ExtractValue(_)) && self.class(data.operands[0]) != self.class(value)
            {
                break;
            }
            value = data.operands[0];
        }
        value
    }

    /// A register or an immediate.
    fn operand(&mut self, value: Value) -> Operand {
        let (class, value) = (self.class(value), self.original(value));
        let index = match (value.kind(), self.module.as_global(value)) {
            (ValueKind::Inst(inst), _) => inst.index(),
            (ValueKind::Param(index), _) => self.body.inst_capacity() + index,
            (_, Some(id)) => return self.address_of(id, class),
            _ if class == Class::Float => return Operand::Float(self.module.as_bits(value).unwrap_or(0) as u32),
            _ if class == Class::Double => return Operand::Double(self.module.as_bits(value).unwrap_or(0)),
            // No instruction on halves takes an immediate.
            _ if class == Class::Half => {
                let bits = Operand::Integer(self.module.as_bits(value).unwrap_or(0) as i64);
                return self.compute(class, &["mov.b16"], &[bits]);
            }
            _ => return Operand::Integer(self.module.as_signed(value).unwrap_or(0)),
        };
        self.needed[index] = true;
        Operand::Register(index, class)
    }

    fn register(&mut self, value: Value) -> Operand {
        match (self.operand(value), self.class(value)) {
            (register @ Operand::Register(..), _) => register,
            (immediate, class) => self.compute(class, &["mov", class.bits()], &[immediate]),
        }
    }

    fn address_of(&mut self, id: GlobalId, class: Class) -> Operand {
        let opcode = if self.module[id].space == AddressSpace::GENERIC { "cvta.global" } else { "mov" };
        self.compute(class, &[opcode, class.unsigned()], &[Operand::Variable(id)])
    }

    /// The operands of `value`, if it is an `op`.
    fn operands_of(&self, value: Value, op: Op) -> Option<&[Value]> {
        self.body.definition(value).filter(|data| data.op == op).map(|data| &data.operands[..])
    }
}
