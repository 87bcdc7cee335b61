//! Aliases and ifuncs: what they lead to.

use super::globals::Subject;
use crate::*;

/// The first global that a constant is made from.
pub(super) fn base(module: &Module, constant: Const) -> Option<GlobalId> {
    let operands = module.constants[constant].kind.operands();
    module.as_global(constant.into()).or_else(|| operands.iter().find_map(|&operand| base(module, operand)))
}

pub(super) fn check(module: &Module) -> Result<()> {
    // For each alias that has been passed, the one that the walk began at.
    let mut walks = SecondaryMap::<GlobalId, Option<GlobalId>>::new();
    for &start in module.globals() {
        if let GlobalKind::IFunc(resolver) = module[start].kind {
            let resolves = base(module, resolver).is_some_and(|id| is_resolver(module, &module[id]));
            let complaint = "needs a resolver: a function that is defined here and returns a pointer";
            Subject { module, id: start }.require(resolves, "alias-target", complaint)?;
        }
        let mut current = start;
        while let (&GlobalKind::Alias(target), None) = (&module[current].kind, walks[current]) {
            walks[current] = Some(start);
            let require = |holds, complaint| Subject { module, id: current }.require(holds, "alias-target", complaint);
            let ConstData { ty, kind } = &module.constants[target];
            let is_address = matches!(kind, ConstKind::Global(_) | ConstKind::Expr(_));
            require(is_address && module.types.address_space(*ty).is_some(), "must be an alias of an address")?;
            let Some(next) = base(module, target) else { break };
            let [is_copy, leads_to_copy] = [current, next].map(|id| module[id].linkage == Linkage::AvailableExternally);
            require(!module[next].is_declaration(), "is an alias of something that is only declared")?;
            require(is_copy == leads_to_copy, "is `available_externally` exactly if its target is")?;
            require(walks[next] != Some(start), "is one of a cycle of aliases")?;
            let may_change =
                matches!(module[next].kind, GlobalKind::Alias(_)) && module[next].linkage.is_interposable();
            require(!may_change, "is an alias of an alias that the linker may replace")?;
            current = next;
        }
    }
    Ok(())
}

fn is_resolver(module: &Module, global: &Global) -> bool {
    let result = module.types.signature(global.value_type).map(|signature| signature.result);
    matches!(global.kind, GlobalKind::Alias(_))
        || (global.body().is_some() && result.is_some_and(|ty| module.types.address_space(ty).is_some()))
}
