//! Instruction selection, from structured IR, in one walk forward.
//!
//! An operation runs on the scalar unit when it has a scalar form and none of its operands is in a vector register.
//! Uniformity decides the rest: which bank a phi lives in, and whether a branch jumps or masks lanes.
//!
//! A value is an operand for each of its words, so that a word can be a constant or be dropped. The upper bits of a
//! narrower value mean nothing. An `i1` is a mask with a bit for each lane, of which those of inactive lanes mean nothing.
//! An instruction may fold in the one that made its operand; dead code then removes that one.

mod calls;
mod clobbers;
mod conditions;
mod control;
mod convert;
mod emit;
mod float;
mod inputs;
mod integer;
mod memory;
mod ordering;
mod vectors;
mod warps;
mod wide;

pub use memory::has_atomic;

use crate::abi::{Abi, Convention, words_of};
use crate::arch::Arch;
use crate::isa::S_TRAP;
use crate::mir::{Code, Operand, ZERO};
use crate::native::Native;
use std::sync::Arc;
use warpglass_analysis::{Facts, Known, Structure, Uniformity, Uses};
use warpglass_gpu::is_narrow;
use warpglass_ir::*;

/// The low and the high half. A value of 32 bits or fewer has a high half of zero.
type Pair = [Operand; 2];
/// A vector has up to four.
type Words = [Operand; 4];

struct Selector<'a> {
    module: &'a Module,
    body: &'a Body,
    arch: Arch,
    abi: &'a Abi,
    convention: &'a Convention,
    uniformity: Uniformity,
    uses: Arc<Uses>,
    facts: Facts,
    clobbers: clobbers::Clobbers,
    code: Code,
    /// The block and the place that the next instructions come from.
    block: Block,
    span: Span,
    values: Vec<Words>,
    /// For each phi, the register that its predecessors write.
    phi_inputs: SecondaryMap<Inst, Option<Operand>>,
    inputs: inputs::Inputs,
    copies: emit::Copies,
    /// The condition that `scc` holds, and whether it holds it as it is and not negated.
    scc: Option<(Value, bool)>,
}

pub fn select(
    module: &Module,
    id: GlobalId,
    body: &Body,
    arch: Arch,
    abi: &Abi,
    convention: &Convention,
) -> Result<Code> {
    let structure = Structure::new(body)?;
    let is_param = |operand: &Value| matches!(operand.kind(), ValueKind::Param(_));
    let mut selector = Selector {
        module,
        body,
        arch,
        abi,
        convention,
        uniformity: Uniformity::of_kernel(module, body, |inst| {
            !abi.is_kernel && body[inst].operands.iter().any(is_param)
        }),
        uses: Uses::of(body),
        facts: Facts::new(body),
        clobbers: clobbers::Clobbers::new(id, body, abi.is_kernel),
        code: Code::default(),
        block: body.entry(),
        span: module[id].span,
        values: vec![[ZERO; 4]; body.inst_capacity()],
        phi_inputs: SecondaryMap::new(),
        inputs: inputs::Inputs::default(),
        copies: emit::Copies::default(),
        scc: None,
    };
    selector.start_block();
    selector.prologue();
    selector.sequence(&structure.nodes)?;
    let end = &body[body.terminator(selector.block)];
    selector.span = end.span;
    selector.epilogue(end.operands.first().copied());
    Ok(selector.code)
}

/// The intrinsics that selection takes beyond those that every target has, by the type of their first argument.
pub fn has_instruction(intrinsic: Intrinsic, ty: Type, flags: Flags) -> bool {
    use Intrinsic::*;
    match (intrinsic, ty) {
        (Math(function), Type::F32) => match function.stem() {
            "log2" | "sin" | "cos" => flags.contains(Flags::AFN),
            stem => matches!(stem, "exp2" | "rsqrt"),
        },
        (FAbs | Sqrt | Fma | MinNum | MaxNum | Floor | Ceil | FTrunc | RoundEven, Type::F16) => true,
        (CopySign | IsFpClass, Type::F16 | Type::F32 | Type::F64) | (Ldexp, Type::F32 | Type::F64) => true,
        (Cttz | ByteSwap | FunnelLeft | FunnelRight, Type::I32) => true,
        _ => false,
    }
}

fn widened([low, high]: Pair) -> Words {
    [low, high, ZERO, ZERO]
}

impl<'a> Selector<'a> {
    fn instructions(&mut self, block: Block) -> Result<()> {
        self.block = block;
        for inst in self.body.insts(block).filter(|&inst| !self.body[inst].op.is_terminator()) {
            let data = &self.body[inst];
            self.span = data.span;
            let words = match data.op {
                Op::Phi => Some(self.phi(inst)),
                Op::ExtractElement => self.extract_element(data),
                op if op.memory_access().is_some() => self.access(inst, data),
                _ if self.is_vector_type(data.ty) => self.vector_operation(data),
                _ => self.scalar_operation(inst, data).map(widened),
            };
            let what = || format!("this form of `{}` on {}", data.op.mnemonic(), self.arch.name());
            self.values[inst.index()] = words.ok_or_else(|| Diagnostic::unsupported(data.span, what()))?;
            self.clobbers.note(self.module, self.body, data);
        }
        Ok(())
    }

    fn scalar_operation(&mut self, inst: Inst, data: &InstData) -> Option<Pair> {
        Some(match (data.op, &data.operands[..]) {
            (Op::Freeze | Op::ExtractValue(_), &[value]) => self.pair(value),
            (Op::Binary(op), &[left, right]) if op.is_float() => self.float_binary(op, data, left, right)?,
            (Op::Binary(op), &[left, right]) if data.ty == Type::I1 => [self.logic(op, left, right)?, ZERO],
            (Op::Binary(op), &[left, right]) if data.ty == Type::I64 => self.wide_binary(inst, op, left, right)?,
            (Op::Binary(op), &[left, right]) => [self.integer_binary(op, left, right)?, ZERO],
            (Op::Gep { source: Type::I8 }, &[base, offset]) if is_narrow(self.module, data.ty) => {
                [self.integer_binary(BinaryOp::Add, base, offset)?, ZERO]
            }
            (Op::Gep { source: Type::I8 }, &[base, offset]) => self.wide_sum(base, offset),
            (Op::FNeg, &[value]) => self.with_sign_bit(BinaryOp::Xor, value)?,
            (Op::ICmp(predicate), &[left, right]) => [self.icmp(predicate, left, right), ZERO],
            (Op::FCmp(predicate), &[left, right]) => [self.fcmp(predicate, left, right)?, ZERO],
            (Op::Select, &[condition, if_true, if_false]) if data.ty != Type::I1 => {
                let (if_true, if_false) = (self.pair(if_true), self.pair(if_false));
                [0, 1].map(|half| self.choose_by(condition, if_true[half], if_false[half]))
            }
            (Op::Cast(op), &[value]) => self.cast(op, value, data.ty)?,
            (Op::Alloca { .. }, _) => [self.slot_address(inst)?, ZERO],
            (Op::Fence(access), _) => {
                self.release(access, access.ordering);
                self.acquire(access, access.ordering);
                [ZERO; 2]
            }
            (Op::Call(_), [_, arguments @ ..]) => match (self.module.intrinsic(data), Native::of(self.module, data)) {
                (Some(intrinsic), _) => self.intrinsic(intrinsic, data, arguments)?,
                (_, Some(native)) => self.native(native, data, arguments)?,
                _ => self.call(self.module.callee(data)?, arguments, data.ty),
            },
            _ => return None,
        })
    }

    fn intrinsic(&mut self, intrinsic: Intrinsic, data: &InstData, arguments: &[Value]) -> Option<Pair> {
        match intrinsic {
            Intrinsic::Grid(query, axis) => return Some([self.inputs.grid[query as usize][axis as usize]?, ZERO]),
            Intrinsic::LaneId | Intrinsic::ActiveLanes | Intrinsic::Warp(_) => {
                return self.warp_operation(intrinsic, arguments);
            }
            Intrinsic::PrintBuffer => return self.inputs.print_buffer,
            Intrinsic::Trap => _ = self.emit(S_TRAP, &[], &[Operand::Imm(2)]),
            Intrinsic::Barrier | Intrinsic::NamedBarrier { .. } => self.barrier(),
            _ if self.type_of(*arguments.first()?) == Type::I32 => {
                return Some([self.integer_intrinsic(intrinsic, arguments)?, ZERO]);
            }
            _ => return self.float_intrinsic(intrinsic, data, arguments),
        }
        Some([ZERO; 2])
    }

    fn native(&mut self, native: Native, data: &InstData, arguments: &[Value]) -> Option<Pair> {
        match (native, arguments) {
            (Native::MulU24 | Native::MulI24, &[left, right]) => Some(self.multiply_24(native, left, right, data.ty)),
            (Native::NonNullCast, &[pointer]) => self.cast_pointer(pointer, data.ty, false),
            _ => self.native_float(native, arguments),
        }
    }

    fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.body, value)
    }

    fn is_vector_type(&self, ty: Type) -> bool {
        ty > Type::PTR && self.module.types.shape(ty).is_some()
    }

    fn is_wide(&self, ty: Type) -> bool {
        words_of(self.module, ty) == 2
    }

    fn is_uniform(&self, value: Value) -> bool {
        self.uniformity.is_uniform(value) && (self.abi.is_kernel || !matches!(value.kind(), ValueKind::Param(_)))
    }

    fn known(&self, value: Value) -> Option<Known> {
        self.facts.get(self.module, self.body, value)
    }

    fn definition(&self, value: Value) -> Option<&'a InstData> {
        self.body.definition(value)
    }

    /// The definition of a value that has no other user and comes from this block, so that folding it in saves work.
    fn foldable(&self, value: Value) -> Option<&'a InstData> {
        let is_private = |&inst: &Inst| self.uses.users(inst).len() == 1 && self.body.parent(inst) == Some(self.block);
        value.as_inst().filter(is_private).map(|inst| &self.body[inst])
    }

    /// The operands of a foldable `op`.
    fn folded(&self, value: Value, op: BinaryOp) -> Option<[Value; 2]> {
        self.foldable(value).filter(|data| data.op == Op::Binary(op)).map(|data| [data.operands[0], data.operands[1]])
    }

    /// Undefined values read as zero.
    fn pair(&mut self, value: Value) -> Pair {
        match (value.kind(), self.module.as_global(value)) {
            (ValueKind::Inst(inst), _) => [self.values[inst.index()][0], self.values[inst.index()][1]],
            (ValueKind::Param(index), _) => self.inputs.arguments[index],
            (_, Some(variable)) if self.module[variable].space == AddressSpace::SHARED => {
                let offset = self.abi.shared.offset(value).map(|offset| Operand::Imm(offset as i32));
                [offset.or(self.inputs.dynamic_shared).unwrap_or(ZERO), ZERO]
            }
            (_, Some(variable)) => self.address_of(variable).halves(),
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
}
