//! The general passes that run before and after, on one function and without remarks.

use warpglass_ir::*;
use warpglass_opt::{PASSES, Remarks, Run};

/// These keep loops as they are written, and move nothing out of them.
pub const BEFORE: &[&str] =
    &["sroa", "instcombine", "simplifycfg", "early-cse", "instcombine", "simplifycfg", "lower-switch", "dce", "lcssa"];
pub const AFTER: &[&str] = &["mem2reg", "instcombine", "simplifycfg", "early-cse", "instcombine", "simplifycfg", "dce"];

pub fn clean(module: &mut Module, id: GlobalId, names: &[&str]) -> Result<()> {
    for pass in names.iter().flat_map(|&name| PASSES.iter().filter(move |pass| pass.name == name)) {
        if let Run::Function(run) = pass.run {
            module.edit_body(id, |module, body| run(module, id, body, &mut Remarks::default()))?;
        }
    }
    module.edit_body(id, |_, body| body.compact());
    Ok(())
}
