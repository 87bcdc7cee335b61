//! Verifying, optimising and compiling.

use crate::launch::Launch;
use crate::pipeline::{Emitted, Pipeline, check_arch, chosen_passes, lowering, o2};
use crate::{Diagnostic, Failure, Listing, Remark, Request, Resources, Target, layout};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Output {
    /// For SPIR-V, its disassembly.
    pub listing: Listing,
    /// For SPIR-V, the module itself.
    #[serde(with = "serde_bytes")]
    pub binary: Option<Vec<u8>>,
    /// For SPIR-V and WGSL, what a host has to bind, as the JSON of `warpglass compile --layout`.
    pub layout: Option<String>,
    /// Warnings.
    pub diagnostics: Vec<Diagnostic>,
    pub remarks: Vec<Remark>,
    /// For AMDGCN, what each kernel takes.
    #[serde(default)]
    pub resources: Vec<Resources>,
}

/// Checks that the source is valid LLVM IR, and gives any warnings.
pub fn verify(request: &Request) -> Result<Vec<Diagnostic>, Failure> {
    Pipeline::strict(request).map(|pipeline| pipeline.warnings)
}

/// Runs the request's passes, and gives LLVM IR.
pub fn optimize(request: &Request) -> Result<Output, Failure> {
    check_arch(request, None)?;
    let passes = chosen_passes(request, &[])?;
    let mut pipeline = Pipeline::strict(request)?;
    pipeline.apply_all(&passes)?;
    Ok(Output {
        listing: pipeline.print(),
        binary: None,
        layout: None,
        remarks: pipeline.take_remarks(),
        diagnostics: pipeline.warnings,
        resources: pipeline.resources,
    })
}

/// Compiles every kernel, or the one that the request or its launch is about.
pub fn compile(request: &Request, target: Target) -> Result<Output, Failure> {
    check_arch(request, Some(target))?;
    let (passes, mut launch) = (chosen_passes(request, &o2())?, Launch::of_kernel(request)?);
    let mut pipeline = Pipeline::new(request)?;
    // A kernel that offloading makes can be named too.
    let making =
        passes.iter().rposition(|pass| pass.name == warpglass_offload::GPU_OFFLOAD.name).map_or(0, |at| at + 1);
    pipeline.apply_all(&passes[..making])?;
    if request.kernel.is_some() || launch.is_some() {
        pipeline.focus(launch.as_mut())?;
    }
    pipeline.apply_all(&passes[making..])?;
    pipeline.merge_aliases(target, launch.as_ref());
    pipeline.apply_all(&lowering(request, target))?;
    let mut emitted = pipeline.emit(target, launch.as_ref())?;
    let (binary, kernels) = match &mut emitted {
        Emitted::Spirv(spirv) => {
            let binary =
                (target == Target::Spirv).then(|| spirv.words().into_iter().flat_map(u32::to_le_bytes).collect());
            (binary, Some(std::mem::take(&mut spirv.kernels)))
        }
        Emitted::Assembly(_) => (None, None),
    };
    let listing = pipeline.listing(pipeline.text(target, emitted)?);
    let wgsl = (target == Target::Wgsl).then_some(&listing.text[..]);
    let layout = kernels.map(|kernels| layout::to_json(&kernels, wgsl, &pipeline.locator));
    Ok(Output {
        listing,
        binary,
        layout,
        remarks: pipeline.take_remarks(),
        diagnostics: pipeline.warnings,
        resources: pipeline.resources,
    })
}
