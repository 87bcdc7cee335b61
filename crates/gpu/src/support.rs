//! The one place that says what the back ends take. Whatever passes here, the rest of the lowering can handle.

use crate::long_integers::{is_long, is_splittable, touches_long};
use crate::{Abilities, is_cuda_service};
use warpglass_analysis::has_type;
use warpglass_ir::text::{describe_global, describe_type};
use warpglass_ir::*;

/// The most scalars that one vector, struct or array value may hold.
const SCALARS: u64 = 1024;

/// How many scalars a value holds, if we can compute with all of them.
fn scalar_count(types: &Types, ty: Type) -> Option<u64> {
    let count = match types[ty] {
        TypeData::Void | TypeData::Label | TypeData::Int(..=128) => 1,
        TypeData::Float(kind) if kind.bits() <= 64 => 1,
        TypeData::Ptr(AddressSpace(0 | 1 | 3..=5)) => 1,
        TypeData::Array { element, .. } | TypeData::Vector { element, .. } => {
            types.member_count(ty)?.max(1).checked_mul(scalar_count(types, element)?)?
        }
        _ => types
            .struct_body(ty)?
            .fields
            .iter()
            .try_fold(1, |sum, &field| Some(sum + scalar_count(types, field)?).filter(|&it| it <= SCALARS))?,
    };
    (count <= SCALARS).then_some(count)
}

pub(crate) fn check(module: &Module, id: GlobalId, body: &Body, target: &Abilities) -> Result<()> {
    let is_kernel = module.is_kernel(id);
    if is_kernel
        && module.types.signature(module[id].value_type).is_some_and(|signature| signature.result != Type::VOID)
    {
        return Err(Diagnostic::unsupported(module[id].span, "a kernel that returns a value"));
    }
    let has_rare_type = has_type(module, body, |ty| is_long(module, ty) || scalar_count(&module.types, ty).is_none());
    for inst in body.all_insts() {
        let data = &body[inst];
        if has_rare_type && touches_long(module, body, data) && !is_splittable(module, data) {
            let what = format!("this `{}` with an integer of over 64 bits", data.op.mnemonic());
            return Err(Diagnostic::unsupported(data.span, what));
        }
        check_operation(module, body, inst, target).map_err(|what| Diagnostic::unsupported(data.span, what))?;
        if has_rare_type {
            check_type(module, data.ty, data.span)?;
        }
        for &operand in &data.operands[usize::from(data.op.call().is_some())..] {
            match operand.as_const() {
                Some(constant) if module.as_bits(operand).is_none() => check_constant(module, constant, data.span)?,
                _ if has_rare_type => check_type(module, module.type_of(body, operand), data.span)?,
                _ => {}
            }
        }
    }
    for (index, param) in body.params.iter().enumerate() {
        check_type(module, param.ty, param.span)?;
        let is_odd = module.types.int_bits(param.ty).is_some_and(|bits| ![1, 8, 16, 32, 64].contains(&bits));
        let is_on_chip = matches!(module.types.address_space(param.ty), Some(AddressSpace(3 | 5)));
        if is_kernel && (is_odd || is_on_chip && module.passed_by_value(id, index).is_none()) {
            let what = format!("a kernel parameter of type `{}`", describe_type(module, param.ty));
            return Err(Diagnostic::unsupported(param.span, what));
        }
    }
    Ok(())
}

fn check_type(module: &Module, ty: Type, span: Span) -> Result<()> {
    // These are the usual numbers and the generic pointer.
    if ty > Type::TOKEN && ty <= Type::PTR {
        return Ok(());
    }
    scalar_count(&module.types, ty).map(drop).ok_or_else(|| {
        Diagnostic::unsupported(span, format!("a value of type `{}`", describe_type(module, ty))).with_help(format!(
            "the back ends take integers of up to 128 bits, floats of up to 64, pointers, and vectors and aggregates of up to {SCALARS} of those"
        ))
    })
}

fn check_constant(module: &Module, constant: Const, span: Span) -> Result<()> {
    let ConstData { ty, kind } = &module.constants[constant];
    check_type(module, *ty, span)?;
    let what = match *kind {
        ConstKind::Global(id) if module[id].variable().is_none() => {
            format!("taking the address of `{}`", describe_global(module, id))
        }
        ConstKind::Global(id) if module[id].is_declaration() && module[id].space != AddressSpace::SHARED => {
            format!("using `{}`, which is defined in another module,", describe_global(module, id))
        }
        ConstKind::Global(id) if module[id].space == AddressSpace::PRIVATE => "a global in private memory".into(),
        ConstKind::BlockAddress(_) | ConstKind::Qualified(..) | ConstKind::PtrAuth(_) | ConstKind::InlineAsm(_) => {
            "this constant".into()
        }
        ConstKind::Expr(ref expr)
            if module.types.shape(*ty).is_some()
                || expr.op == Op::ExtractElement
                || expr.operands.iter().any(|&it| module.types.shape(module.constants[it].ty).is_some()) =>
        {
            "a constant expression on vectors".into()
        }
        _ => return kind.operands().iter().try_for_each(|&operand| check_constant(module, operand, span)),
    };
    Err(Diagnostic::unsupported(span, what))
}

/// Fails with a description of the operation.
fn check_operation(module: &Module, body: &Body, inst: Inst, target: &Abilities) -> std::result::Result<(), String> {
    let data = &body[inst];
    let atomic_type = match data.op {
        Op::Call(_) => return check_call(module, body, data, target),
        Op::Alloca { .. }
            if body.block_of(inst) != body.entry()
                || data.operands.iter().any(|&count| module.as_int(count).is_none()) =>
        {
            return Err("an `alloca` that is outside the entry block or has no fixed size".into());
        }
        Op::Alloca { .. } if module.types.address_space(data.ty) != Some(AddressSpace::PRIVATE) => {
            return Err("an `alloca` outside private memory".into());
        }

        Op::Load(access) if access.ordering.is_some() => data.ty,
        Op::Store(access) if access.ordering.is_some() => module.type_of(body, data.operands[0]),
        Op::AtomicRmw(..) | Op::CmpXchg { .. } => module.type_of(body, data.operands[1]),
        Op::Load(_) | Op::Store(_) | Op::Fence(_) | Op::Alloca { .. } | Op::Phi => return Ok(()),
        op if op.is_pure() || op.is_plain_terminator() => return Ok(()),
        op => return Err(format!("`{}`", op.mnemonic())),
    };
    let size = module.types.store_size_of(atomic_type);
    match data.op.memory_access() {
        _ if size > 8 => Err(format!("an atomic access to `{}`", describe_type(module, atomic_type))),
        Some((_, access)) if access.align.is_none_or(|align| align.bytes() >= size) => Ok(()),
        _ => Err("a misaligned atomic access".into()),
    }
}

fn check_call(module: &Module, body: &Body, data: &InstData, target: &Abilities) -> std::result::Result<(), String> {
    let arguments = module.arguments(data);
    match (module.intrinsic(data), module.const_kind(data.operands[0])) {
        (Some(Intrinsic::WithOverflow { .. }), _) if module.types.member(data.ty, 1) != Some(Type::I1) => {
            Err("overflow checking on vectors".into())
        }
        (Some(Intrinsic::IsFpClass), _) if module.as_int(arguments[1]).is_none() => {
            Err("a class test that is not constant".into())
        }
        (Some(Intrinsic::NamedBarrier { waits }), _)
            if !(target.named_barriers && target.runs_warps_of(module))
                && (!waits || arguments.iter().any(|&it| module.as_int(it) != Some(0))) =>
        {
            Err(format!("a named barrier on {}", target.name))
        }
        (Some(_), _) => Ok(()),
        (_, Some(ConstKind::InlineAsm(_))) if target.cuda && !module.triple().starts_with("amdg") => {
            let results = module.types.struct_body(data.ty).map_or(vec![data.ty], |body| body.fields.to_vec());
            let mut types = arguments.iter().map(|&argument| module.type_of(body, argument)).chain(results);
            match types.find(|&ty| ty > Type::PTR && module.types.address_space(ty).is_none()) {
                Some(ty) => Err(format!("inline assembly on `{}`", describe_type(module, ty))),
                None => Ok(()),
            }
        }
        (_, Some(ConstKind::InlineAsm(_))) => Err(format!("this inline assembly on {}", target.name)),
        (_, Some(&ConstKind::Global(id))) if module.callee(data).is_none() => {
            Err(format!("calling `{}` with another type than its own", describe_global(module, id)))
        }
        (_, Some(&ConstKind::Global(id))) if module[id].body().is_some() && !module.is_kernel(id) => Ok(()),
        (_, Some(&ConstKind::Global(id))) if target.cuda && is_cuda_service(module, id) => Ok(()),
        (_, Some(&ConstKind::Global(id))) => {
            Err(format!("calling `{}` on {}", describe_global(module, id), target.name))
        }
        _ => Err("an indirect call".into()),
    }
}
