//! How values enter kernels and functions.
//!
//! A kernel finds a struct, array or vector in constant memory. A function takes and gives scalars of 32 or 64 bits, and
//! all else through its caller's stack.

use crate::long_integers::is_long;
use crate::{Abilities, rewrite_calls};
use rustc_hash::{FxHashMap, FxHashSet};
use warpglass_analysis::Uses;
use warpglass_ir::*;

pub(crate) fn lower(module: &mut Module, target: &Abilities) -> Result<bool> {
    let (definitions, mut changed) = (module.definitions(), false);
    let mut functions = FxHashSet::default();
    for &id in &definitions {
        if module.is_kernel(id) {
            changed |= module.edit_body(id, |module, body| lower_kernel(module, id, body));
        } else if target.calls {
            module.edit_body(id, |module, body| lower_function(module, id, body));
            functions.insert(id);
        }
    }
    let callee = |module: &Module, data: &InstData| {
        data.op.call().and_then(|_| module.as_global(data.operands[0])).filter(|id| functions.contains(id))
    };
    for id in definitions.into_iter().filter(|_| !functions.is_empty()) {
        module.edit_body(id, |module, body| {
            let wanted = |module: &Module, _: &Body, data: &InstData| callee(module, data).is_some();
            rewrite_calls(module, body, wanted, |builder, inst, data| {
                Ok(callee(builder.module, data).and_then(|callee| lower_call(builder, inst, data, callee)))
            })
        })?;
    }
    Ok(changed || !functions.is_empty())
}

fn is_compound(module: &Module, ty: Type) -> bool {
    module.types.member_count(ty).is_some() || is_long(module, ty)
}

/// Has the instructions from before the parameters changed use what `arrivals` made of them.
fn redirect(body: &mut Body, old: Vec<Inst>, arrivals: &[Value]) {
    for inst in old {
        for operand in &mut body[inst].operands {
            if let ValueKind::Param(index) = operand.kind() {
                *operand = arrivals[index];
            }
        }
    }
}

fn set_signature(module: &mut Module, id: GlobalId, body: &Body, result: Type) {
    let params: Vec<_> = body.params.iter().map(|param| param.ty).collect();
    module[id].value_type = module.types.function(result, &params);
}

fn stated_align(module: &Module, id: GlobalId, index: usize, ty: Type) -> Align {
    let stated = module.param_attribute(id, index, "align");
    Align::dividing(if let Some(AttrValue::Int(bytes)) = stated { bytes } else { module.types.align_of(ty) })
}

/// A private copy of what `source` points to, as a pointer of type `pointer`.
fn own_copy(builder: &mut Builder<'_>, source: Value, ty: Type, align: Align, pointer: Type) -> Value {
    let copy = builder.alloca(ty, Some(align), AddressSpace::PRIVATE).into();
    let size = builder.module.number(Type::I64, builder.module.types.size_of(ty));
    builder.copy_bytes(copy, source, size, Some(align));
    in_space(builder, copy, pointer)
}

fn in_space(builder: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    if builder.type_of(value) == ty { value } else { builder.cast(CastOp::AddrSpaceCast, value, ty) }
}

fn is_only_read(module: &Module, body: &Body, uses: &Uses, param: Value) -> bool {
    let mut work: Vec<_> =
        body.all_insts().filter(|&it| body[it].operands.contains(&param)).map(|it| (param, it)).collect();
    while let Some((pointer, user)) = work.pop() {
        let data = &body[user];
        match data.op {
            Op::Gep { .. } | Op::Cast(CastOp::AddrSpaceCast) if !is_compound(module, data.ty) => {
                work.extend(uses.users(user).iter().map(|&next| (user.into(), next)));
            }
            Op::Load(access) if access.is_plain() => {}
            _ if module.intrinsic(data) == Some(Intrinsic::MemCpy) && data.operands[1] != pointer => {}
            _ => return false,
        }
    }
    true
}

fn lower_kernel(module: &mut Module, id: GlobalId, body: &mut Body) -> bool {
    let contents = |index: usize| {
        let direct = Some(body.params[index].ty).filter(|&ty| is_compound(module, ty));
        let ty = direct.or(module.passed_by_value(id, index))?;
        let is_read = direct.is_none() && is_only_read(module, body, &Uses::of(body), Value::param(index));
        Some((index, ty, is_read))
    };
    let by_value: Vec<_> = (0..body.params.len()).filter_map(contents).collect();
    if by_value.is_empty() {
        return false;
    }
    let (old, first) = (body.snapshot(body.blocks()), body.first_non_phi(body.entry()));
    let mut arrivals: Vec<_> = (0..body.params.len()).map(Value::param).collect();
    let mut builder = Builder::before(module, body, first);
    for (index, ty, is_read) in by_value {
        let (param, align) = (Value::param(index), stated_align(builder.module, id, index, ty));
        let constant = builder.module.types.ptr(AddressSpace::CONSTANT);
        let declared = std::mem::replace(&mut builder.body.params[index].ty, constant);
        builder.span = builder.body.params[index].span;
        arrivals[index] = match is_read {
            _ if is_compound(builder.module, declared) => builder.load(ty, param, Access::aligned(align)),
            true if declared == Type::PTR || declared == constant => in_space(&mut builder, param, declared),
            _ if declared == constant => copy_for_generic_uses(&mut builder, &old, param, ty, align),
            _ => own_copy(&mut builder, param, ty, align, declared),
        };
        let attributes = [("byref", AttrValue::Type(ty)), ("align", AttrValue::Int(align.bytes()))];
        let attributes = builder.module.edit_attributes(AttrSet::EMPTY, &[], &attributes);
        if let Some(AttrList { params, .. }) = builder.module[id].function_mut().map(|it| &mut it.attributes) {
            params.resize(params.len().max(index + 1), AttrSet::EMPTY);
            params[index] = attributes;
        }
    }
    redirect(body, old, &arrivals);
    set_signature(module, id, body, Type::VOID);
    true
}

/// A constant pointer cannot point to the stack, so only where it is made generic does the copy take its place.
fn copy_for_generic_uses(builder: &mut Builder<'_>, old: &[Inst], param: Value, ty: Type, align: Align) -> Value {
    let copy = own_copy(builder, param, ty, align, Type::PTR);
    let mut twins = FxHashMap::from_iter([(param, copy)]);
    let resume = builder.position;
    for &inst in old {
        let data = builder.body[inst].clone();
        let Some(&twin) = data.operands.first().and_then(|base| twins.get(base)) else { continue };
        if let Op::Gep { .. } = data.op {
            builder.position = Position::Before(inst);
            let operands: Operands = [twin].into_iter().chain(data.operands[1..].iter().copied()).collect();
            twins.insert(inst.into(), builder.insert(InstData { ty: Type::PTR, operands, ..data }).into());
        } else if data.op == Op::Cast(CastOp::AddrSpaceCast) && data.ty == Type::PTR {
            builder.body[inst] = InstData::new(Op::Freeze, Type::PTR, &[twin], data.span);
        }
    }
    builder.position = resume;
    param
}

/// The type that carries a value of type `ty` in a call.
fn carrier(module: &mut Module, ty: Type) -> Type {
    match module.types.scalar_bits(ty) {
        _ if is_compound(module, ty) => module.types.ptr(AddressSpace::PRIVATE),
        Some(..=31) => Type::I32,
        Some(33..64) => Type::I64,
        _ => ty,
    }
}

fn send(builder: &mut Builder<'_>, value: Value) -> Value {
    let ty = builder.type_of(value);
    match carrier(builder.module, ty) {
        same if same == ty => value,
        _ if is_compound(builder.module, ty) => {
            let slot = builder.alloca(ty, None, AddressSpace::PRIVATE).into();
            builder.store(value, slot, Access::default());
            slot
        }
        wide => {
            let exact = builder.module.types.int(builder.bits_of(value));
            let bits = builder.reinterpret(value, exact);
            builder.resize(bits, wide, false)
        }
    }
}

fn receive(builder: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    match builder.module.types.scalar_bits(ty) {
        _ if builder.type_of(value) == ty => value,
        Some(bits) if !is_compound(builder.module, ty) => {
            let exact = builder.module.types.int(bits);
            let bits = builder.resize(value, exact, false);
            builder.reinterpret(bits, ty)
        }
        _ => builder.load(ty, value, Access::default()),
    }
}

/// The place for a compound result is one more parameter.
fn lower_function(module: &mut Module, id: GlobalId, body: &mut Body) {
    let declared = module.types.signature(module[id].value_type).map_or(Type::VOID, |it| it.result);
    let (old, first) = (body.snapshot(body.blocks()), body.first_non_phi(body.entry()));
    let (count, mut builder) = (body.params.len(), Builder::before(module, body, first));
    let mut arrive = |index: usize| {
        let (param, Param { ty, span, .. }) = (Value::param(index), builder.body.params[index].clone());
        (builder.span, builder.body.params[index].ty) = (span, carrier(builder.module, ty));
        match builder.module.param_attribute(id, index, "byval") {
            Some(AttrValue::Type(contents)) => {
                let align = stated_align(builder.module, id, index, contents);
                own_copy(&mut builder, param, contents, align, ty)
            }
            _ => receive(&mut builder, param, ty),
        }
    };
    let arrivals: Vec<_> = (0..count).map(&mut arrive).collect();
    let exits: Vec<_> = old.iter().copied().filter(|&inst| body[inst].op == Op::Ret).collect();
    redirect(body, old, &arrivals);
    let mut result = carrier(module, declared);
    let is_indirect = is_compound(module, declared);
    if is_indirect {
        let name = Some(module.symbols.intern("result"));
        body.params.push(Param { ty: std::mem::replace(&mut result, Type::VOID), name, span: module[id].span });
    }
    for exit in exits {
        let Some(value) = body[exit].operands.pop() else { continue };
        let mut builder = Builder::before(module, body, exit);
        if is_indirect {
            builder.store(value, Value::param(count), Access::default());
        } else {
            let sent = send(&mut builder, value);
            body[exit].operands.push(sent);
        }
    }
    if let Some(Function { attributes, .. }) = module[id].function_mut() {
        *attributes = AttrList { function: attributes.function, ..AttrList::default() };
    }
    // What it said of memory did not count on the new copies.
    let promises = ["memory", "readnone", "readonly", "argmemonly", "speculatable"];
    module.edit_function_attributes(id, |module, old| module.edit_attributes(old, &promises, &[]));
    set_signature(module, id, body, result);
}

fn lower_call(builder: &mut Builder<'_>, inst: Inst, data: &InstData, callee: GlobalId) -> Option<Value> {
    let mut arguments = builder.module.arguments(data).to_vec();
    arguments.iter_mut().for_each(|argument| *argument = send(builder, *argument));
    let slot =
        is_compound(builder.module, data.ty).then(|| builder.alloca(data.ty, None, AddressSpace::PRIVATE).into());
    arguments.extend(slot);
    let result = builder.call(callee, &arguments);
    if data.ty == Type::VOID {
        builder.body.remove(inst);
        return None;
    }
    Some(receive(builder, slot.unwrap_or(result), data.ty))
}
