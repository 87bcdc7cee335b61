//! The functions that need their thread's state: those that call the runtime, and all that lead to one.

use crate::device::calls::{Entry, fork, function_behind};
use crate::device::copies::{ALL_OPERANDS, Edges, constant_operands, references};
use rustc_hash::{FxHashMap, FxHashSet};
use warpglass_analysis::reached_globals;
use warpglass_ir::text::describe_global;
use warpglass_ir::*;

pub struct Users {
    /// Functions, and the constants that hold their addresses. The kernel is not among them.
    pub members: Vec<GlobalId>,
    /// The types of those whose address is taken. Every function pointer of such a type leads to a member.
    pub pointer_types: FxHashSet<Type>,
}

/// The type of an indirect call.
pub fn pointer_type(module: &Module, data: &InstData) -> Option<Type> {
    let is_direct = module.callee(data).is_some()
        || matches!(data.operands.first().and_then(|&it| module.const_kind(it)), Some(ConstKind::InlineAsm(_)));
    data.op.call().filter(|_| !is_direct).map(|call| module.calls[call].signature)
}

const TAKES_ADDRESS: Edges = |module, body| {
    constant_operands(body, |data, index| match index {
        0 => module.callee(data).is_none(),
        fork::OUTLINED => Entry::of(module, data) != Some(Entry::Fork),
        _ => true,
    })
};

impl Users {
    pub fn of(module: &Module, kernel: GlobalId) -> Result<Users> {
        let reached = reached_globals(module, [kernel]);
        let (mut referrers, mut work) = (FxHashMap::<GlobalId, Vec<GlobalId>>::default(), Vec::new());
        // For each type, the functions whose address is taken and those that call through a pointer.
        let (mut by_type, mut taken) = (FxHashMap::<Type, Vec<GlobalId>>::default(), FxHashSet::default());
        for &id in &reached {
            references(module, id, ALL_OPERANDS).into_iter().for_each(|it| referrers.entry(it).or_default().push(id));
            for target in references(module, id, TAKES_ADDRESS) {
                if module[target].function().is_some() && taken.insert(target) {
                    by_type.entry(module[target].value_type).or_default().push(target);
                }
            }
            for data in module[id].body().into_iter().flat_map(|body| body.all_insts().map(move |inst| &body[inst])) {
                pointer_type(module, data).into_iter().for_each(|ty| by_type.entry(ty).or_default().push(id));
                if Entry::of(module, data).is_some() {
                    work.push(id);
                    work.extend(module.arguments(data).iter().filter_map(|&it| function_behind(module, it)));
                }
            }
        }
        let (mut found, mut pointer_types) = (FxHashSet::default(), FxHashSet::default());
        while let Some(id) = work.pop() {
            if found.insert(id) {
                work.extend(referrers.get(&id).into_iter().flatten());
                if taken.contains(&id) && pointer_types.insert(module[id].value_type) {
                    work.extend(&by_type[&module[id].value_type]);
                }
            }
        }
        if let Some(&caller) = referrers.get(&kernel).and_then(|all| all.first()) {
            return Err(Diagnostic::unsupported(module[caller].span, "device code that names its own OpenMP kernel"));
        }
        let members: Vec<_> = reached.into_iter().filter(|&id| id != kernel && found.contains(&id)).collect();
        members.iter().try_for_each(|&id| check(module, id))?;
        Ok(Users { members, pointer_types })
    }
}

fn check(module: &Module, id: GlobalId) -> Result<()> {
    let global = &module[id];
    let why = match (&global.kind, module.types.signature(global.value_type)) {
        (GlobalKind::Variable(variable), _) if variable.constant => return Ok(()),
        (GlobalKind::Variable(_), _) => "which is not constant and points to a function that uses OpenMP",
        (_, Some(signature)) if signature.variadic => "which is variadic and uses OpenMP",
        _ if global.body().is_some_and(|body| !body.has_block_addresses) => return Ok(()),
        _ => "which may stand for a function that uses OpenMP",
    };
    Err(Diagnostic::unsupported(global.span, format!("in a target region, `{}`, {why},", describe_global(module, id))))
}
