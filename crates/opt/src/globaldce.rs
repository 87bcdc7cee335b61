//! Dead globals: those that nothing outside the module can name, and nothing alive inside it does.

use crate::{Pass, Run};
use rustc_hash::FxHashSet;
use warpglass_analysis::reached_globals;
use warpglass_ir::*;

pub static GLOBALDCE: Pass = Pass {
    name: "globaldce",
    summary: "Removes functions and variables that nothing uses",
    run: Run::Module(|module, _| Ok(remove_dead_globals(module))),
};

fn remove_dead_globals(module: &mut Module) -> bool {
    let globals = module.globals().to_vec();
    let is_visible = |id: GlobalId| !module[id].linkage.is_discardable() && !module[id].is_declaration();
    // A global that metadata names may be a kernel, by `nvvm.annotations`.
    let annotated = module.metadata.named.iter().flat_map(|entry| &entry.1).filter_map(|&node| {
        let MdOperand::Const(first) = module.metadata[node].fields.first()?.value else { return None };
        module.as_global(first.into())
    });
    let mut roots: Vec<_> = globals.iter().copied().filter(|&id| is_visible(id) || module.is_kernel(id)).collect();
    roots.extend(annotated);
    let (live, comdats) = loop {
        let live: FxHashSet<_> = reached_globals(module, roots.iter().copied()).into_iter().collect();
        // The members of a comdat stay or go together.
        let comdats: FxHashSet<_> = live.iter().filter_map(|&id| module[id].comdat).collect();
        let is_tied = |id: &GlobalId| !live.contains(id) && module[*id].comdat.is_some_and(|it| comdats.contains(&it));
        let known = roots.len();
        roots.extend(globals.iter().copied().filter(is_tied));
        if roots.len() == known {
            break (live, comdats);
        }
    };
    module.comdats.retain(|comdat| comdats.contains(&comdat.name));
    module.retain_globals(|id| live.contains(&id));
    module.globals().len() < globals.len()
}
