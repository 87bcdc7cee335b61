//! Instruction selection, from structured IR.
//!
//! An operation runs on the scalar unit when it has a scalar form and none of its operands is in a vector register.
//! Uniformity decides the rest: which bank a phi lives in, and whether a branch jumps or masks lanes.
//!
//! A 64-bit value is two operands, so that a half can be a constant or be dropped. An `i1` is a mask with a bit for
//! each lane, in a pair of scalar registers; the bits of inactive lanes mean nothing.

mod control;
mod emit;
mod float;
mod inputs;
mod integer;
mod memory;

pub use memory::atomic_opcodes;

use crate::abi::Abi;
use crate::mir::{self, Bank, Code, Operand};
use warpglass_analysis::{Structure, Uniformity, Uses};
use warpglass_gpu::is_narrow;
use warpglass_ir::*;

/// The low and the high half. A value of 32 bits or fewer has a high half of zero.
type Pair = [Operand; 2];

const ZERO: Operand = Operand::Imm(0);

struct Selector<'a> {
    module: &'a Module,
    body: &'a Body,
    abi: &'a Abi,
    uniformity: Uniformity,
    uses: std::rc::Rc<Uses>,
    use_scalar_unit: bool,
    code: Code,
    span: Span,
    values: SecondaryMap<Inst, Option<Pair>>,
    /// For each phi, the register that its predecessors write.
    phi_inputs: SecondaryMap<Inst, Option<Operand>>,
    inputs: inputs::Inputs,
}

pub fn kernel(module: &Module, body: &Body, abi: &Abi, use_scalar_unit: bool) -> Result<Code> {
    let structure = Structure::new(body)?;
    let uniformity = Uniformity::of_kernel(module, body, |_| !use_scalar_unit);
    let (code, span, values, phi_inputs, inputs) = Default::default();
    let uses = Uses::of(body);
    let mut selector =
        Selector { module, body, abi, uniformity, uses, use_scalar_unit, code, span, values, phi_inputs, inputs };
    let entry = selector.new_label();
    selector.start_block(entry);
    selector.prologue();
    selector.sequence(&structure.nodes)?;
    selector.control("s_endpgm", &[]);
    Ok(selector.code)
}

impl Selector<'_> {
    fn block(&mut self, block: Block) -> Result<()> {
        for inst in self.body.insts(block) {
            let data = &self.body[inst];
            self.span = data.span;
            if !data.op.is_terminator() {
                let unsupported =
                    || Diagnostic::unsupported(data.span, format!("this form of `{}` in AMDGCN", data.op.mnemonic()));
                let value = self.instruction(inst, data).ok_or_else(unsupported)?;
                self.values[inst] = Some(self.at_rest(value, data.ty));
            }
        }
        Ok(())
    }

    fn instruction(&mut self, inst: Inst, data: &InstData) -> Option<Pair> {
        let word = |operand: Operand| Some([operand, ZERO]);
        match (data.op, &data.operands[..]) {
            (Op::Phi, _) => self.phi(inst),
            (Op::Freeze | Op::ExtractValue(_), &[value]) => Some(self.pair(value)),
            (Op::Binary(op), &[left, right]) if op.is_float() => word(self.float_binary(op, data.flags, left, right)?),
            (Op::Binary(op), &[left, right]) => self.integer_binary(op, data.ty, left, right),
            (Op::Gep { source: Type::I8 }, &[base, offset]) => {
                self.integer_binary(BinaryOp::Add, data.ty, base, offset)
            }
            (Op::FNeg, &[value]) => word(self.sign_bit_operation(BinaryOp::Xor, value, i32::MIN)?),
            (Op::ICmp(predicate), &[left, right]) => word(self.icmp(predicate, left, right)),
            (Op::FCmp(predicate), &[left, right]) => word(self.fcmp(predicate, left, right)),
            (Op::Select, &[condition, if_true, if_false]) if data.ty != Type::I1 => {
                Some(self.select(condition, if_true, if_false))
            }
            (Op::Cast(op), &[value]) => self.cast(op, value, data.ty),
            (Op::Alloca { .. }, _) => word(Operand::Imm(self.abi.private.offset(inst.into())? as i32)),
            (Op::Fence(access), _) => {
                self.release(access, access.ordering);
                self.acquire(access, access.ordering);
                word(ZERO)
            }
            (Op::Call(_), [_, arguments @ ..]) => word(self.intrinsic(self.module.intrinsic(data)?, arguments)?),
            _ => self.access(inst, data),
        }
    }

    fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Value]) -> Option<Operand> {
        match intrinsic {
            Intrinsic::Grid(query, axis) => return Some(self.inputs.grid[query as usize][axis as usize]).flatten(),
            Intrinsic::Trap => self.control("s_trap", &[Operand::Imm(2)]),
            Intrinsic::Barrier => {
                self.wait_for_memory();
                self.control("s_barrier", &[]);
            }
            _ if self.type_of(*arguments.first()?) == Type::F32 => return self.float_intrinsic(intrinsic, arguments),
            _ => return self.integer_intrinsic(intrinsic, arguments),
        }
        Some(ZERO)
    }

    fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.body, value)
    }

    fn is_wide(&self, ty: Type) -> bool {
        ty == Type::I64 || (self.module.types.address_space(ty).is_some() && !is_narrow(self.module, ty))
    }

    /// A value as it is kept between instructions. Where scalar registers are short, a mask is 0 or 1 in each lane.
    fn at_rest(&mut self, value: Pair, ty: Type) -> Pair {
        let is_mask = ty == Type::I1 && !value[0].is_vector();
        if is_mask && !self.use_scalar_unit {
            let flags = self.choose(value[0], Operand::Imm(1), ZERO);
            return [self.in_bank(Bank::Vector, flags), ZERO];
        }
        value
    }

    fn mask_of(&mut self, flags: Operand) -> Operand {
        self.vop3("v_cmp_ne_u32_e64", (Bank::Scalar, 2), &[ZERO, flags])
    }

    /// Undefined values read as zero.
    fn pair(&mut self, value: Value) -> Pair {
        match (value.kind(), self.module.as_global(value)) {
            (ValueKind::Inst(inst), _) => match self.values[inst].unwrap_or([ZERO; 2]) {
                [flags, _] if self.body[inst].ty == Type::I1 && flags.is_vector() => [self.mask_of(flags), ZERO],
                pair => pair,
            },
            (ValueKind::Param(index), _) => self.inputs.arguments[index],
            (_, Some(variable)) => match self.abi.shared.offset(value) {
                Some(offset) => [Operand::Imm(offset as i32), ZERO],
                None => self.address_of(variable),
            },
            _ => {
                let bits = self.module.as_bits(value).unwrap_or(0);
                let low = if self.type_of(value) == Type::I1 { -(bits as i32) } else { bits as i32 };
                [Operand::Imm(low), Operand::Imm((bits >> 32) as i32)]
            }
        }
    }

    /// A 32-bit value, or a mask.
    fn word(&mut self, value: Value) -> Operand {
        self.pair(value)[0]
    }

    fn new_register(&mut self, bank: Bank, width: u8) -> Operand {
        let reg = self.code.registers.push(mir::RegData { bank, width, place: None });
        Operand::Reg(mir::Slice { reg, bank, first: 0, width })
    }

    /// Whether the scalar unit can work on these.
    fn are_scalar(&self, operands: &[Operand]) -> bool {
        self.use_scalar_unit && !operands.iter().any(|operand| operand.is_vector())
    }
}
