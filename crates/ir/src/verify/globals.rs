//! Rules about a global as a whole.

use super::{attributes, intrinsics};
use crate::text::{describe_global, describe_type};
use crate::*;

struct Subject<'a> {
    module: &'a Module,
    id: GlobalId,
}

pub(super) fn check(module: &Module, id: GlobalId) -> Result<()> {
    let (subject, global) = (Subject { module, id }, &module[id]);
    subject.linkage()?;
    for constant in global.operands() {
        intrinsics::forbid_address(module, constant, global.span)?;
    }
    match (&global.kind, module.types.signature(global.value_type)) {
        (GlobalKind::Function(function), Some(signature)) => subject.function(function, signature),
        (GlobalKind::Variable(variable), _) => {
            let is_sized = module.types.layout(global.value_type).is_some();
            subject.require(
                is_sized || variable.initializer.is_none(),
                "global-initializer",
                "has a type without a size",
            )
        }
        _ => Ok(()),
    }
}

fn is_zero(module: &Module, constant: Const) -> bool {
    match &module.constants[constant].kind {
        ConstKind::Zero | ConstKind::Int(0) | ConstKind::Float(0) => true,
        ConstKind::Bytes(bytes) => bytes.iter().all(|&byte| byte == 0),
        ConstKind::Wide(text) => module.symbols[*text].bytes().all(|digit| b"0xKLM".contains(&digit)),
        kind @ (ConstKind::Aggregate(_) | ConstKind::Splat(_)) => kind.operands().iter().all(|&it| is_zero(module, it)),
        _ => false,
    }
}

/// Conventions that only the hardware or the driver can call.
pub(super) fn is_entry_convention(convention: &str) -> bool {
    let shaders = ["kernel", "vs", "gs", "ps", "cs", "hs", "es", "ls", "cs_chain", "cs_chain_preserve"];
    convention == "spir_kernel" || convention.strip_prefix("amdgpu_").is_some_and(|kind| shaders.contains(&kind))
}

impl Subject<'_> {
    fn require(&self, holds: bool, rule: &'static str, complaint: &str) -> Result<()> {
        let message = || format!("`{}` {complaint}", describe_global(self.module, self.id));
        if holds { Ok(()) } else { Err(Diagnostic::error(rule, self.module[self.id].span, message())) }
    }

    fn linkage(&self) -> Result<()> {
        let (module, global) = (self.module, &self.module[self.id]);
        let is_hidden = global.qualifiers.iter().any(|&word| matches!(&module.symbols[word], "hidden" | "protected"));
        let (fits, complaint) = match global.linkage {
            Linkage::External | Linkage::ExternWeak if global.is_declaration() => {
                (global.comdat.is_none(), "has no definition, so it cannot be in a comdat")
            }
            _ if global.is_declaration() => (false, "has no definition, so its linkage must be external"),
            Linkage::ExternWeak => (false, "is `extern_weak`, so it cannot be defined"),
            Linkage::Common => {
                let is_blank = global
                    .variable()
                    .is_some_and(|it| !it.constant && it.initializer.is_some_and(|it| is_zero(module, it)));
                (
                    is_blank && global.comdat.is_none(),
                    "is `common`, so it must be a variable that starts as zero, outside any comdat",
                )
            }
            Linkage::Appending => {
                let is_array = matches!(module.types[global.value_type], TypeData::Array { .. });
                (is_array && global.variable().is_some(), "is `appending`, so it must be an array")
            }
            linkage => {
                (!linkage.is_local() || !is_hidden, "is local to the module, so it cannot be `hidden` or `protected`")
            }
        };
        self.require(fits, "linkage", complaint)
    }

    fn function(&self, function: &Function, signature: &Signature) -> Result<()> {
        let (module, id) = (self.module, self.id);
        let is_reserved = module.name(id).starts_with("llvm.");
        self.require(
            !is_reserved || function.body.is_none(),
            "intrinsic-no-body",
            "is an intrinsic, so it cannot be defined",
        )?;
        let is_special = |&ty: &Type| ty == Type::LABEL || (!is_reserved && matches!(ty, Type::METADATA | Type::TOKEN));
        let is_plain = !signature.params.iter().chain([&signature.result]).any(is_special)
            && module.types.signature(signature.result).is_none();
        self.require(is_plain, "function-signature", "has a parameter or result of a type that no function can have")?;
        if !intrinsics::has_right_type(module, id, signature) {
            let complaint = format!("cannot have type `{}`", describe_type(module, module[id].value_type));
            return self.require(false, "intrinsic-signature", &complaint);
        }
        attributes::check(module, &function.attributes, signature.result, &signature.params, module[id].span)?;
        let any_param =
            |key: &str| (0..signature.params.len()).any(|index| module.param_attribute(id, index, key).is_some());
        self.require(
            is_reserved || !any_param("immarg"),
            "immarg-declaration",
            "is no intrinsic, so it cannot have an `immarg` parameter",
        )?;
        let has_sret = any_param("sret");
        self.require(
            !has_sret || signature.result == Type::VOID,
            "attr-sret",
            "has an `sret` parameter, so it must return `void`",
        )?;
        let has_personality = function.operands.iter().any(|operand| &module.symbols[operand.0] == "personality");
        self.require(
            !has_personality || function.body.is_some(),
            "personality-on-declaration",
            "has no body, so it cannot have a personality",
        )?;

        let convention = module.convention(id);
        let returns_nothing = signature.result == Type::VOID || !matches!(convention, "amdgpu_kernel" | "spir_kernel");
        self.require(returns_nothing, "kernel-returns-void", "is a kernel, so it must return `void`")?;
        let is_entry = is_entry_convention(convention);
        self.require(
            !signature.variadic || !(is_entry || convention.starts_with("ptx_")),
            "kernel-no-varargs",
            "cannot be variadic in this convention",
        )?;
        self.require(
            !has_sret || !is_entry,
            "kernel-no-sret",
            "is an entry point, so it cannot have an `sret` parameter",
        )?;
        let is_on_stack = |index: usize| {
            let space = module.types.address_space(signature.params[index]);
            module.param_attribute(id, index, "byref").is_some()
                && space == Some(module.types.data_layout().alloca_space)
        };
        let uses_stack = || {
            ["byval", "inalloca", "preallocated"].into_iter().any(any_param)
                || (0..signature.params.len()).any(is_on_stack)
        };
        let complaint = "is an AMDGPU kernel, so no parameter can be on the stack; use `byref` in `addrspace(4)`";
        self.require(convention != "amdgpu_kernel" || !uses_stack(), "amdgpu-kernel-params", complaint)
    }
}

/// Every alias leads to a definition, and none leads to itself.
pub(super) fn check_aliases(module: &Module) -> Result<()> {
    fn named(module: &Module, constant: Const) -> Option<GlobalId> {
        let kind = &module.constants[constant].kind;
        module.as_global(constant.into()).or_else(|| kind.operands().iter().find_map(|&operand| named(module, operand)))
    }
    // For each alias that has been passed, the one that the walk began at.
    let mut walks = SecondaryMap::<GlobalId, Option<GlobalId>>::new();
    for &start in module.globals() {
        let mut current = start;
        while let (GlobalKind::Alias(target), None) = (&module[current].kind, walks[current]) {
            walks[current] = Some(start);
            let subject = Subject { module, id: current };
            let Some(next) = named(module, *target) else { break };
            subject.require(
                !module[next].is_declaration(),
                "alias-target",
                "is an alias of something that is only declared",
            )?;
            subject.require(walks[next] != Some(start), "alias-target", "is one of a cycle of aliases")?;
            current = next;
        }
    }
    Ok(())
}
