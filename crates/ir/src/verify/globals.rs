//! Rules about a global as a whole.

use super::{aliases, attributes, intrinsics, signatures};
use crate::text::{describe_global, describe_type};
use crate::*;

pub(super) struct Subject<'a> {
    pub module: &'a Module,
    pub id: GlobalId,
}

pub(super) fn check(module: &Module, id: GlobalId, sound: &mut attributes::Sound) -> Result<()> {
    let (subject, global) = (Subject { module, id }, &module[id]);
    subject.linkage()?;
    subject.dll_storage()?;
    for constant in global.operands() {
        intrinsics::forbid_address(module, constant, global.span)?;
    }
    match (&global.kind, module.types.signature(global.value_type)) {
        (GlobalKind::Function(function), Some(signature)) => subject.function(function, signature, sound),
        (GlobalKind::Variable(variable), _) => subject.variable(variable),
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
    pub fn require(&self, holds: bool, rule: &'static str, complaint: &str) -> Result<()> {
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

    fn dll_storage(&self) -> Result<()> {
        let global = &self.module[self.id];
        let has = |word: &str| global.qualifiers.iter().any(|&it| &self.module.symbols[it] == word);
        let is_elsewhere = global.is_declaration() || global.linkage == Linkage::AvailableExternally;
        let can_import = || is_elsewhere && !["dso_local", "hidden", "protected"].into_iter().any(has);
        self.require(
            !has("dllimport") || can_import(),
            "linkage",
            "is `dllimport`, so it must be a plain declaration",
        )?;
        let fits = !has("dllexport") || !(global.linkage.is_local() || has("hidden"));
        self.require(fits, "linkage", "is `dllexport`, so it cannot be local or `hidden`")
    }

    fn variable(&self, variable: &Variable) -> Result<()> {
        let (module, global) = (self.module, &self.module[self.id]);
        let (types, ty) = (&module.types, global.value_type);
        let is_sized = types.layout(ty).is_some() || variable.initializer.is_none();
        self.require(is_sized, "global-initializer", "has a type without a size")?;
        let is_storable =
            !matches!(ty, Type::TOKEN | Type::LABEL | Type::METADATA) && !matches!(types.shape(ty), Some((_, true)));
        self.require(is_storable, "global-initializer", "has a type that no variable can have")?;
        let (name, Some(initializer)) = (module.name(self.id), variable.initializer) else { return Ok(()) };
        let entry = types.member(ty, 0).filter(|_| global.linkage == Linkage::Appending);
        let (fits, complaint) = match name {
            "llvm.used" | "llvm.compiler.used" => {
                let members = module.constants[initializer].kind.operands();
                let are_globals = members.iter().all(|&it| aliases::base(module, it).is_some());
                (
                    entry.is_some_and(|it| types.address_space(it).is_some()) && are_globals,
                    "must be an `appending` array of globals",
                )
            }
            "llvm.global_ctors" | "llvm.global_dtors" => {
                let fields = entry.and_then(|it| types.struct_body(it)).map(|body| &body.fields[..]);
                let is_pointer = |&ty: &Type| types.address_space(ty).is_some();
                let fits =
                    matches!(fields, Some([Type::I32, rest @ ..]) if rest.len() == 2 && rest.iter().all(is_pointer));
                (fits, "must be an `appending` array of `{ i32, ptr, ptr }`")
            }
            _ => return Ok(()),
        };
        self.require(fits, "global-initializer", complaint)
    }

    fn function(&self, function: &Function, signature: &Signature, sound: &mut attributes::Sound) -> Result<()> {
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
        // LLVM replaces the attributes of its intrinsics, and looks at their types only where they are called.
        if signatures::may_exist(module.name(id)) {
            return attributes::check_position(module, function.attributes.function, module[id].span);
        }
        if function.intrinsic.is_some_and(|intrinsic| !intrinsic.accepts(&module.types, signature)) {
            let complaint = format!("cannot have type `{}`", describe_type(module, module[id].value_type));
            return self.require(false, "intrinsic-signature", &complaint);
        }
        attributes::check(module, &function.attributes, signature.result, &signature.params, module[id].span, sound)?;
        let has = |key: &str| module.function_attribute(id, key).is_some();
        self.require(!has("builtin"), "attr-position", "cannot be `builtin`; only a call can")?;
        let fits = !has("jumptable") || module[id].unnamed_addr.is_some();
        self.require(fits, "attr-conflict", "is `jumptable`, so it must be `unnamed_addr`")?;
        let any_param =
            |key: &str| (0..signature.params.len()).any(|index| module.param_attribute(id, index, key).is_some());
        self.require(
            is_reserved || !any_param("immarg"),
            "immarg-declaration",
            "is no intrinsic, so it cannot have an `immarg` parameter",
        )?;
        let fits = is_reserved || !any_param("elementtype");
        self.require(fits, "attr-position", "is no intrinsic, so it cannot have an `elementtype` parameter")?;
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
        let is_fixed = (is_entry && !matches!(convention, "amdgpu_ls" | "amdgpu_es"))
            || matches!(convention, "ptx_kernel" | "ptx_device" | "fastcc" | "coldcc" | "intel_ocl_bicc");
        self.require(!signature.variadic || !is_fixed, "kernel-no-varargs", "cannot be variadic in this convention")?;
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
