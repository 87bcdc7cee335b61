//! Rules about a global as a whole.

use crate::text::{describe_global, describe_type};
use crate::*;

pub(super) fn check(module: &Module, id: GlobalId) -> Result<()> {
    let global = &module[id];
    let require = |holds: bool, rule: &'static str, complaint: &str| match holds {
        true => Ok(()),
        false => Err(Diagnostic::error(rule, global.span, format!("`{}` {complaint}", describe_global(module, id)))),
    };
    let links_outside = matches!(global.linkage, Linkage::External | Linkage::ExternWeak);
    require(
        links_outside || !global.is_declaration(),
        "linkage",
        "has no definition, so its linkage must be external",
    )?;
    if let Some(variable) = global.variable() {
        let is_sized = module.types.layout(global.value_type).is_some();
        require(is_sized || variable.initializer.is_none(), "global-initializer", "has a type without a size")?;
    }
    let Some((function, signature)) = global.function().zip(module.types.signature(global.value_type)) else {
        return Ok(());
    };
    let is_reserved = module.name(id).starts_with("llvm.");
    require(!is_reserved || function.body.is_none(), "intrinsic-no-body", "is an intrinsic, so it cannot be defined")?;
    let mut types = signature.params.iter().chain([&signature.result]);
    let is_special = |&ty: &Type| ty == Type::LABEL || (!is_reserved && matches!(ty, Type::METADATA | Type::TOKEN));
    let is_plain = !types.any(is_special) && module.types.signature(signature.result).is_none();
    require(is_plain, "function-signature", "has a parameter or result of a type that no function can have")?;
    if function.intrinsic.is_some_and(|intrinsic| !intrinsic.accepts(&module.types, signature)) {
        let complaint = format!("cannot have type `{}`", describe_type(module, global.value_type));
        return require(false, "intrinsic-signature", &complaint);
    }
    let convention = module.convention(id);
    let returns_nothing = signature.result == Type::VOID || !matches!(convention, "amdgpu_kernel" | "spir_kernel");
    require(returns_nothing, "kernel-returns-void", "is a kernel, so it must return `void`")?;
    require(
        !signature.variadic || !convention.ends_with("_kernel"),
        "kernel-no-varargs",
        "is a kernel, so it cannot be variadic",
    )
}
