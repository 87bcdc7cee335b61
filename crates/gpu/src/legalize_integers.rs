//! Computes with 32 or 64 bits what the program computes with fewer.
//!
//! Each operation on an odd width becomes `trunc(op(extend a, extend b))`. By then every odd operand is itself such
//! a `trunc`, so extending it needs only a mask or two shifts, and the `trunc`s die.

use crate::expand_memory::{is_awkward_access, split_access};
use crate::rewrite_each;
use rustc_hash::FxHashMap;
use warpglass_ir::BinaryOp::*;
use warpglass_ir::*;
use warpglass_opt::{Pass, Run, remove_dead_code};

pub static LEGALIZE_INTEGERS: Pass = Pass {
    name: "legalize-integers",
    summary: "Widens narrow integers to 32 or 64 bits, and splits misaligned accesses",
    run: Run::Function(|module, _, body, _| run(module, body)),
};

fn run(module: &mut Module, body: &mut Body) -> Result<bool> {
    let mut changed = rewrite_each(module, body, is_awkward_access, split_access)?;
    changed |= widen_phis(module, body);
    changed |= rewrite_each(module, body, needs_widening, |builder, inst, data| Ok(widen(builder, inst, data)))?;
    if changed {
        remove_dead_code(module, body);
    }
    Ok(changed)
}

/// The legal type that holds an integer of an odd width. `i1` is legal only for logic.
fn container(module: &Module, ty: Type) -> Option<Type> {
    if matches!(ty, Type::I32 | Type::I64) {
        return None;
    }
    match module.types.int_bits(ty)? {
        ..32 => Some(Type::I32),
        _ => Some(Type::I64),
    }
}

fn needs_widening(module: &Module, body: &Body, data: &InstData) -> bool {
    let is_odd = |ty: Type| container(module, ty).is_some();
    let has_odd_operand = || data.operands.iter().any(|&operand| is_odd(module.type_of(body, operand)));
    match data.op {
        Op::Binary(And | Or | Xor) | Op::Select | Op::Freeze => is_odd(data.ty) && data.ty != Type::I1,
        Op::Binary(_) => is_odd(data.ty),
        Op::ICmp(_) | Op::Gep { .. } => has_odd_operand(),
        Op::Cast(CastOp::Bitcast) if data.ty != module.type_of(body, data.operands[0]) => false,
        Op::Cast(_) => is_odd(data.ty) || has_odd_operand(),
        _ => false,
    }
}

/// Leaves casts around each phi, for the main rewrite to remove.
fn widen_phis(module: &mut Module, body: &mut Body) -> bool {
    let is_odd_phi = |&inst: &Inst| body[inst].ty != Type::I1;
    let phis = body.blocks().flat_map(|block| body.phis(block));
    let phis: Vec<_> = phis.filter(is_odd_phi).filter_map(|it| Some((it, container(module, body[it].ty)?))).collect();
    for &(phi, ty) in &phis {
        let (data, block) = (body[phi].clone(), body.block_of(phi));
        let mut builder = Builder::before(module, body, phi);
        let (wide, mut casts) = (builder.phi(block, ty), FxHashMap::default());
        for (value, from) in data.incoming() {
            builder.position = Position::Before(builder.body.terminator(from));
            // Two edges from one block must carry the same value.
            let value = *casts.entry(from).or_insert_with(|| builder.cast(CastOp::ZExt, value, ty));
            builder.body[wide].add_incoming(value, from);
        }
        builder.position = Position::Before(builder.body.first_non_phi(block));
        let narrow = builder.cast(CastOp::Trunc, wide.into(), data.ty);
        builder.body[wide].name = data.name;
        builder.body.replace(phi, narrow);
    }
    body.commit_replacements();
    !phis.is_empty()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Upper {
    Anything,
    Zeros,
    Sign,
}

/// A value in its container, with the upper bits as asked. Values of legal types come back as they are.
fn extend(builder: &mut Builder<'_>, value: Value, upper: Upper) -> Value {
    let Some(ty) = container(builder.module, builder.type_of(value)) else { return value };
    let width = builder.bits_of(value);
    if value.as_const().is_some() {
        let bits = builder.module.as_int(value).unwrap_or(0);
        return builder
            .module
            .number(ty, if upper == Upper::Zeros { bits } else { arith::sign_extend(bits, width) as u64 });
    }
    let truncated = builder.body.definition(value).filter(|data| data.op == Op::Cast(CastOp::Trunc));
    let (wide, has) = match truncated.map(|data| data.operands[0]) {
        Some(source) => (builder.resize(source, ty, false), Upper::Anything),
        None => (builder.cast(CastOp::ZExt, value, ty), Upper::Zeros),
    };
    match upper {
        Upper::Sign => {
            let padding = u64::from(builder.bits_of(wide) - width);
            let raised = builder.binary_imm(Shl, wide, padding);
            builder.binary_imm(AShr, raised, padding)
        }
        Upper::Zeros if has != Upper::Zeros => builder.binary_imm(And, wide, arith::truncate(u64::MAX, width)),
        _ => wide,
    }
}

/// A legal integer as one of type `to`, which is no wider.
fn narrow(builder: &mut Builder<'_>, value: Value, to: Type) -> Value {
    if to != Type::I1 {
        return builder.resize(value, to, false);
    }
    let bit = builder.binary_imm(And, value, 1);
    builder.icmp_imm(IntPredicate::Ne, bit, 0)
}

fn widen(builder: &mut Builder<'_>, inst: Inst, data: &InstData) -> Option<Value> {
    use CastOp::*;
    let upper = match data.op {
        Op::Binary(SDiv | SRem | AShr) | Op::Cast(SExt | SiToFp) | Op::Gep { .. } => Upper::Sign,
        Op::ICmp(predicate) if predicate.is_signed() => Upper::Sign,
        Op::Binary(UDiv | URem | LShr) | Op::Cast(ZExt | UiToFp | IntToPtr) | Op::ICmp(_) => Upper::Zeros,
        _ => Upper::Anything,
    };
    let operand = |(index, &value): (usize, &Value)| match (data.op, index) {
        (Op::Select, 0) => value,
        (Op::Binary(op), 1) if op.is_shift() => extend(builder, value, Upper::Zeros),
        _ => extend(builder, value, upper),
    };
    let operands: Operands = data.operands.iter().enumerate().map(operand).collect();
    let ty = container(builder.module, data.ty).unwrap_or(data.ty);
    let wide = match data.op {
        Op::ICmp(_) | Op::Gep { .. } => {
            (builder.body[inst].operands, builder.body[inst].flags) = (operands, data.flags & Flags::INBOUNDS);
            return None;
        }
        Op::Cast(ZExt | SExt | Trunc | Bitcast) => builder.resize(operands[0], ty, upper == Upper::Sign),
        op => builder.value(op, ty, &operands),
    };
    Some(if ty == data.ty { wide } else { narrow(builder, wide, data.ty) })
}
