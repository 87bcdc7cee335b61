//! `printf` as a record in the buffer that AMD's runtime prints once the kernel is done.
//!
//! The buffer starts with two words: how many bytes after them are taken, and how many there are. A record is a word
//! with four times its size, the format, and the arguments. Numbers take eight bytes, and strings a multiple of that.

use crate::branch_around;
use crate::control::repeat;
use warpglass_ir::*;

/// For each argument that the format reads, whether it is a string.
fn string_fields(format: &[u8]) -> Vec<bool> {
    let (mut fields, mut is_open) = (Vec::new(), false);
    for &byte in format.iter().take_while(|&&byte| byte != 0) {
        match byte {
            b'%' => is_open = !is_open,
            b'*' if is_open => fields.push(false),
            _ if is_open && b"diouxXfFeEgGaAcspn".contains(&byte) => (is_open, ()) = (false, fields.push(byte == b's')),
            _ => {}
        }
    }
    fields
}

/// The bytes of the constant whose address this is, through any casts.
fn constant_text(module: &Module, body: &Body, pointer: Value) -> Option<Vec<u8>> {
    let source = |&value: &Value| match (module.const_kind(value), body.definition(value)) {
        (Some(ConstKind::Expr(expr)), _) if matches!(expr.op, Op::Cast(_)) => Some(expr.operands[0].into()),
        (_, Some(data)) if matches!(data.op, Op::Cast(CastOp::AddrSpaceCast)) => Some(data.operands[0]),
        _ => None,
    };
    let id = module.as_global(std::iter::successors(Some(pointer), source).last()?)?;
    module[id].variable().filter(|variable| variable.constant)?;
    module.initial_bytes(id).ok()
}

/// With its last zero.
fn string_size(builder: &mut Builder<'_>, string: Value) -> Value {
    if let Some(length) =
        constant_text(builder.module, builder.body, string).and_then(|text| text.iter().position(|&byte| byte == 0))
    {
        return builder.i32(length as u32 + 1);
    }
    let zero = builder.i32(0);
    repeat(builder, "strlen", [zero], |builder, [count]| {
        let place = builder.offset(string, count);
        let byte = builder.load(Type::I8, place, Access::default());
        ([builder.binary_imm(BinaryOp::Add, count, 1)], builder.icmp_imm(IntPredicate::Ne, byte, 0))
    })[0]
}

pub(crate) fn print(builder: &mut Builder<'_>, call: &InstData) -> Result<Option<Value>> {
    let arguments = builder.module.arguments(call).to_vec();
    let is_pointer = |builder: &Builder<'_>, value| builder.module.space_of(builder.body, value).is_some();
    let Some(&format) = arguments.first().filter(|&&format| is_pointer(builder, format)) else { return Ok(None) };
    let fields = match constant_text(builder.module, builder.body, format) {
        Some(text) => string_fields(&text),
        None if !arguments[1..].iter().any(|&argument| is_pointer(builder, argument)) => Vec::new(),
        None => {
            return Err(Diagnostic::unsupported(
                call.span,
                "on AMDGCN, printing a pointer by a format that is not constant",
            ));
        }
    };
    // Each with its offset, and its size if it is a string.
    let (mut parts, mut end) = (Vec::new(), builder.i32(4));
    for (index, &argument) in arguments.iter().enumerate() {
        if builder.bits_of(argument) > 64 || builder.bits_of(argument) == 0 {
            let what =
                format!("printing `{}` in AMDGCN", text::describe_type(builder.module, builder.type_of(argument)));
            return Err(Diagnostic::unsupported(call.span, what));
        }
        let is_string = is_pointer(builder, argument) && (index == 0 || fields.get(index - 1) == Some(&true));
        let size = is_string.then(|| string_size(builder, argument));
        parts.push((argument, end, size));
        let padded = size.map(|size| builder.binary_imm(BinaryOp::Add, size, 7)).unwrap_or_else(|| builder.i32(8));
        let padded = builder.binary_imm(BinaryOp::And, padded, !7);
        end = builder.add(end, padded);
    }
    let (global, word) = (builder.module.types.ptr(AddressSpace::GLOBAL), Access::aligned(Align::dividing(4)));
    let buffer = builder.intrinsic(Intrinsic::PrintBuffer, global, &[]);
    let claim = Op::AtomicRmw(RmwOp::Add, Access { ordering: Some(Ordering::Monotonic), ..word });
    let (start, limit) = (builder.value(claim, Type::I32, &[buffer, end]), builder.offset_imm(buffer, 4));
    let (taken, room) =
        (builder.intrinsic(Intrinsic::UAddSat, Type::I32, &[start, end]), builder.load(Type::I32, limit, word));
    let fits = builder.icmp(IntPredicate::Ule, taken, room);
    let write = |builder: &mut Builder<'_>| {
        let (records, control) = (builder.offset_imm(buffer, 8), builder.binary_imm(BinaryOp::Shl, end, 2));
        let record = builder.offset(records, start);
        builder.store(control, record, word);
        for (value, offset, size) in parts {
            let place = builder.offset(record, offset);
            match size {
                Some(size) => builder.copy_bytes(place, value, size, None),
                None => {
                    let value = if matches!(builder.type_of(value), Type::F16 | Type::F32) {
                        builder.cast(CastOp::FpExt, value, Type::F64)
                    } else {
                        value
                    };
                    let integer = builder.module.types.int(builder.bits_of(value));
                    let bits = builder.reinterpret(value, integer);
                    let bits = builder.resize(bits, Type::I64, false);
                    builder.store(bits, place, word);
                }
            }
        }
        None
    };
    branch_around(builder, fits, write, |_| None);
    Ok(Some(builder.i32(arguments.len() as u32 - 1)))
}
