//! Small edits that the linker and the optimiser share.

use warpglass_ir::*;
use warpglass_opt::{Pass, Remarks, Run};

pub fn add_variable(module: &mut Module, name: &str, contents: Const, space: AddressSpace, span: Span) -> GlobalId {
    let variable = GlobalKind::Variable(Variable { initializer: Some(contents), ..Variable::default() });
    let global = Global::new(Some(module.free_name(name)), module.constants[contents].ty, variable);
    module.add_global(Global { space, linkage: Linkage::Internal, span, ..global })
}

pub fn add_shared(module: &mut Module, name: &str, ty: Type, span: Span) -> GlobalId {
    let contents = module.constant(ty, ConstKind::Undef);
    add_variable(module, name, contents, AddressSpace::SHARED, span)
}

pub fn generic_address(module: &mut Module, id: GlobalId) -> Value {
    let address = module.address_of(id);
    let Some(inner) = address.as_const().filter(|_| module[id].space != AddressSpace::GENERIC) else { return address };
    let (op, operands) = (Op::Cast(CastOp::AddrSpaceCast), [inner].into());
    let cast = ConstExpr { op, flags: Flags::empty(), operands, in_range: None };
    module.constant(Type::PTR, ConstKind::Expr(Box::new(cast))).into()
}

/// A generic pointer to a new stack slot.
pub fn add_slot(builder: &mut Builder<'_>, ty: Type, align: Option<Align>, name: Option<Symbol>) -> Value {
    let space = builder.module.types.data_layout().alloca_space;
    let slot = builder.alloca(ty, align, space);
    builder.body[slot].name = name;
    if space == AddressSpace::GENERIC {
        slot.into()
    } else {
        builder.cast(CastOp::AddrSpaceCast, slot.into(), Type::PTR)
    }
}

/// Calls an entry point, which is declared first if need be.
pub fn runtime_call(builder: &mut Builder<'_>, name: &str, result: Type, arguments: &[Value]) -> Result<Value> {
    let params: Vec<_> = arguments.iter().map(|&argument| builder.type_of(argument)).collect();
    let signature = builder.module.types.function(result, &params);
    let callee = builder.module.declare(name, signature, &["convergent", "nounwind"]);
    if builder.module[callee].value_type != signature || builder.module[callee].function().is_none() {
        return Err(Diagnostic::error(
            "openmp",
            builder.module[callee].span,
            format!("`{name}` has another type in the runtime"),
        ));
    }
    Ok(builder.call(callee, arguments))
}

/// Gives a call another signature and other arguments. The attributes of those that it had stay in their places.
pub fn rewrite_call(module: &mut Module, data: &mut InstData, signature: Type, arguments: &[Value]) {
    let (Op::Call(call) | Op::Invoke(call) | Op::CallBr(call)) = &mut data.op else { return };
    let old = module.calls[*call].clone();
    let rest = data.operands[1 + old.argument_count..].to_vec();
    data.operands.truncate(1);
    data.operands.extend(arguments.iter().copied().chain(rest));
    let function = without_effects(module, old.attributes.function);
    let attributes = AttrList { function, ..old.attributes };
    *call = module.calls.intern(CallInfo { signature, argument_count: arguments.len(), tail: None, attributes, ..old });
}

/// Drops what a function promised about memory and other threads, and makes it `convergent`.
pub fn without_effects(module: &mut Module, set: AttrSet) -> AttrSet {
    let promises = ["memory", "readnone", "readonly", "writeonly", "argmemonly", "inaccessiblememonly"];
    let promises = [&promises[..], &["inaccessiblemem_or_argmemonly", "nosync", "speculatable"]].concat();
    module.edit_attributes(set, &promises, &[("convergent", AttrValue::Flag)])
}

/// Runs passes on one function, without remarks.
pub fn tidy(module: &mut Module, id: GlobalId, passes: &[&Pass]) -> Result<()> {
    for pass in passes {
        if let Run::Function(run) = pass.run {
            module.edit_body(id, |module, body| run(module, id, body, &mut Remarks::default()))?;
        }
    }
    Ok(())
}
