//! Brings memory operations down to aligned loads and stores of 1, 2, 4 or 8 bytes, and addresses down to variables.

use crate::control::{branch_around, repeat};
use crate::rewrite_calls;
use rustc_hash::FxHashMap;
use warpglass_analysis::Census;
use warpglass_ir::*;
use warpglass_opt::{Pass, Run};

pub(crate) static EXPAND_MEMORY: Pass = Pass {
    name: "expand-memory",
    summary: "Expands memcpy, memset and constant expressions",
    run: Run::Function(|module, _, body, _| {
        let is_bulk = |module: &Module, _: &Body, data: &InstData| {
            matches!(module.intrinsic(data), Some(Intrinsic::MemCpy | Intrinsic::MemMove | Intrinsic::MemSet))
        };
        Ok(rewrite_calls(module, body, is_bulk, expand_bulk)? | expand_expressions(module, body))
    }),
};

/// Up to this many accesses are written out; more become a loop.
const UNROLLED: u64 = 64;

/// Turns constant expressions into instructions at the start of the function.
fn expand_expressions(module: &mut Module, body: &mut Body) -> bool {
    fn expand(builder: &mut Builder<'_>, made: &mut FxHashMap<Value, Value>, value: Value) -> Value {
        let Some(ConstKind::Expr(expr)) = builder.module.const_kind(value) else { return value };
        if let Some(&inst) = made.get(&value) {
            return inst;
        }
        let expr = expr.clone();
        let operands: Operands = expr.operands.iter().map(|&operand| expand(builder, made, operand.into())).collect();
        let inst = builder.flagged(expr.op, expr.flags, builder.type_of(value), &operands);
        made.insert(value, inst);
        inst
    }
    let is_expression = |&operand: &Value| matches!(module.const_kind(operand), Some(ConstKind::Expr(_)));
    if !Census::of(module, body).constants.iter().any(|&constant| is_expression(&constant.into())) {
        return false;
    }
    let users: Vec<_> = body.all_insts().filter(|&inst| body[inst].operands.iter().any(is_expression)).collect();
    let (first, mut made) = (body.first_non_phi(body.entry()), FxHashMap::default());
    for inst in users {
        let mut builder = Builder { span: body[inst].span, ..Builder::before(module, body, first) };
        for index in 0..builder.body[inst].operands.len() {
            let operand = builder.body[inst].operands[index];
            builder.body[inst].operands[index] = expand(&mut builder, &mut made, operand);
        }
    }
    !made.is_empty()
}

fn expand_bulk(builder: &mut Builder<'_>, call: Inst, data: &InstData) -> Result<Option<Value>> {
    let (intrinsic, arguments) = (builder.module.intrinsic(data), builder.module.arguments(data));
    let (to, from, length) = (arguments[0], arguments[1], arguments[2]);
    let is_fill = intrinsic == Some(Intrinsic::MemSet);
    let align_of = |index: usize| builder.module.argument_align(data, index).bytes();
    let known_length = builder.module.as_int(length);
    let granule =
        Align::dividing(align_of(0) | if is_fill { 0 } else { align_of(1) } | length_multiple(builder, length) | 4);
    let (step, unit) = (granule.bytes(), builder.module.types.int(8 * granule.bytes() as u32));
    let access = Access {
        volatile: arguments.last().and_then(|&it| builder.module.as_int(it)) != Some(0),
        ..Access::aligned(granule)
    };
    let pattern = is_fill.then(|| {
        let byte = builder.resize(from, unit, false);
        builder.binary_imm(BinaryOp::Mul, byte, 0x0101_0101)
    });
    let read = |builder: &mut Builder<'_>, at: Value| {
        pattern.unwrap_or_else(|| {
            let source = builder.offset(from, at);
            builder.load(unit, source, access)
        })
    };
    let write = |builder: &mut Builder<'_>, at: Value, value: Value| {
        let target = builder.offset(to, at);
        builder.store(value, target, access);
    };
    if let Some(length) = known_length.filter(|length| length / step <= UNROLLED) {
        // Reading everything first makes this right for overlapping ranges too.
        let offsets: Vec<_> = (0..length).step_by(step as usize).map(|at| builder.i32(at as u32)).collect();
        let values: Vec<_> = offsets.iter().map(|&at| read(builder, at)).collect();
        offsets.into_iter().zip(values).for_each(|(at, value)| write(builder, at, value));
    } else {
        let length = builder.resize(length, Type::I64, false);
        let (start, has_work) = (builder.like(length, 0), builder.icmp_imm(IntPredicate::Ne, length, 0));
        let is_backwards = (intrinsic == Some(Intrinsic::MemMove)).then(|| is_above(builder, to, from)).flatten();
        let copy = |builder: &mut Builder<'_>| {
            repeat(builder, "bytes", [start], |builder, [done]| {
                let next = builder.binary_imm(BinaryOp::Add, done, step);
                let at = is_backwards.map_or(done, |is_backwards| {
                    let from_end = builder.sub(length, next);
                    builder.select(is_backwards, from_end, done)
                });
                let value = read(builder, at);
                write(builder, at, value);
                ([next], builder.icmp(IntPredicate::Ult, next, length))
            });
            None
        };
        branch_around(builder, has_work, copy, |_| None);
    }
    builder.body.remove(call);
    Ok(None)
}

/// Whether the first pointer is the higher, unless they are in different memories.
fn is_above(builder: &mut Builder<'_>, first: Value, second: Value) -> Option<Value> {
    let mut pointers = [first, second];
    let types = pointers.map(|pointer| builder.type_of(pointer));
    if types[0] != types[1] {
        let side = 1 - types.iter().position(|&ty| ty == Type::PTR)?;
        pointers[side] = builder.cast(CastOp::AddrSpaceCast, pointers[side], Type::PTR);
    }
    Some(builder.icmp(IntPredicate::Ugt, pointers[0], pointers[1]))
}

/// A number that `length` is known to be a multiple of.
fn length_multiple(builder: &Builder<'_>, length: Value) -> u64 {
    let shift = builder.body.definition(length).filter(|data| data.op == Op::Binary(BinaryOp::Shl));
    let shift = shift.and_then(|data| builder.module.as_int(data.operands[1]));
    builder.module.as_int(length).unwrap_or(1 << shift.unwrap_or(0).min(2))
}

/// Whether a load or store has to be split or retyped by [`split_access`].
pub(crate) fn is_awkward_access(module: &Module, body: &Body, data: &InstData) -> bool {
    let (ty, access) = match data.op {
        Op::Load(access) => (data.ty, access),
        Op::Store(access) => (module.type_of(body, data.operands[0]), access),
        _ => return false,
    };
    let is_whole = matches!(ty, Type::I8 | Type::I16 | Type::I32 | Type::I64 | Type::F16 | Type::F32 | Type::F64);
    !is_whole || module.align_of_access(access, ty).bytes() < module.types.store_size_of(ty)
}

/// Does a load or store in aligned integer pieces.
pub(crate) fn split_access(builder: &mut Builder<'_>, inst: Inst, data: &InstData) -> Result<Option<Value>> {
    let Some((index, access)) = data.op.memory_access() else { return Ok(None) };
    let stored = (index == 1).then(|| data.operands[0]);
    let ty = stored.map_or(data.ty, |value| builder.type_of(value));
    let (size, align) = (builder.module.types.store_size_of(ty), builder.module.align_of_access(access, ty));
    let exact = builder.module.types.int(builder.module.types.scalar_bits(ty).unwrap_or(8));
    let whole = builder.module.types.int(8 * size as u32);
    let stored = stored.map(|value| builder.reinterpret(value, exact)).map(|bits| builder.resize(bits, whole, false));
    let (mut at, mut loaded) = (0, builder.module.zero(whole));
    while at < size {
        let piece = align.at_offset(at).min(Align::dividing(1 << (size - at).ilog2()));
        let unit = builder.module.types.int(8 * piece.bytes() as u32);
        let (pointer, access) =
            (builder.offset_imm(data.operands[index], at as i64), Access { align: Some(piece), ..access });
        if let Some(bits) = stored {
            let part = builder.binary_imm(BinaryOp::LShr, bits, 8 * at);
            let part = builder.resize(part, unit, false);
            builder.store(part, pointer, access);
        } else {
            let part = builder.load(unit, pointer, access);
            let part = builder.resize(part, whole, false);
            let part = builder.binary_imm(BinaryOp::Shl, part, 8 * at);
            loaded = builder.or(loaded, part);
        }
        at += piece.bytes();
    }
    if stored.is_some() {
        builder.body.remove(inst);
        return Ok(None);
    }
    let bits = builder.resize(loaded, exact, false);
    Ok(Some(builder.reinterpret(bits, ty)))
}
