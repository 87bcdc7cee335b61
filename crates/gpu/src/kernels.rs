//! Finding a module's kernels, and cutting the module down to what they reach.

use rustc_hash::FxHashSet;
use warpglass_analysis::reached_globals;
use warpglass_ir::*;
use warpglass_opt::{Pass, Run};

pub(crate) static GPU_KERNELS: Pass = Pass {
    name: "gpu-kernels",
    summary: "Marks the kernels, and drops all that none of them reaches",
    run: Run::Module(|module, _| {
        let kernels = kernels(module)?;
        Ok(keep_only(module, &kernels))
    }),
};

pub(crate) static GPU_INLINE: Pass = Pass {
    name: "gpu-inline",
    summary: "Inlines every call into the kernels",
    run: Run::Module(|module, remarks| crate::functions::inline(module, remarks, &crate::Abilities::NONE)),
};

/// The entries of `!nvvm.annotations`, by which clang before 20 marks kernels and their bounds.
fn annotations(module: &Module) -> impl Iterator<Item = (GlobalId, &str, u64)> {
    let entries = module.named_metadata("nvvm.annotations").filter_map(|node| {
        let (MdField { value: MdOperand::Const(subject), .. }, pairs) = node.fields.split_first()? else {
            return None;
        };
        Some((module.as_global((*subject).into())?, pairs))
    });
    entries.flat_map(move |(id, pairs)| {
        pairs.chunks_exact(2).filter_map(move |pair| match (pair[0].value, pair[1].value) {
            (MdOperand::String(key), MdOperand::Const(value)) => {
                Some((id, &module.symbols[key], module.as_int(value.into())?))
            }
            _ => None,
        })
    })
}

/// The module's kernels, of which there must be one.
pub fn kernels(module: &Module) -> Result<Vec<GlobalId>> {
    let annotated: FxHashSet<_> =
        annotations(module).filter(|it| it.1 == "kernel" && it.2 == 1).map(|it| it.0).collect();
    let definitions = module.definitions();
    let kernels: Vec<_> =
        definitions.iter().copied().filter(|&id| module.is_kernel(id) || annotated.contains(&id)).collect();
    if !kernels.is_empty() {
        return Ok(kernels);
    }
    let is_host_side = definitions.iter().any(|&id| module.name(id).contains("__device_stub__"));
    let help = match is_host_side {
        true => "this is the host side of a CUDA or HIP program; give clang `--cuda-device-only` for the kernels",
        false => "a kernel is defined with `ptx_kernel` or `amdgpu_kernel`, as in `define ptx_kernel void @name(…)`",
    };
    let span = definitions.first().map_or(module.target_span, |&id| module[id].span);
    Err(Diagnostic::error("no-kernel", span, "the module has no kernel").with_help(help))
}

/// Makes `kernels` kernels by calling convention, and drops all that they do not reach.
pub fn keep_only(module: &mut Module, kernels: &[GlobalId]) -> bool {
    let (before, convention) = (module.globals().len(), module.symbols.intern("ptx_kernel"));
    let unmarked: Vec<_> = kernels.iter().copied().filter(|&id| !module.is_kernel(id)).collect();
    unmarked
        .iter()
        .for_each(|&id| module[id].function_mut().into_iter().for_each(|it| it.convention = Some(convention)));
    let reached: FxHashSet<_> = reached_globals(module, kernels.iter().copied()).into_iter().collect();
    module.retain_globals(|id| reached.contains(&id));
    let comdats: FxHashSet<_> = reached.iter().filter_map(|&id| module[id].comdat).collect();
    module.comdats.retain(|comdat| comdats.contains(&comdat.name));
    module.globals().len() < before || !unmarked.is_empty()
}

/// SPIR numbers its address spaces otherwise: 0 is private, 2 constant and 4 generic.
pub fn is_spir(module: &Module, kernel: GlobalId) -> bool {
    module.triple().starts_with("spir") || module.triple().is_empty() && module.convention(kernel) == "spir_kernel"
}

/// The width belongs to the module: AMDGPU input has its processor's.
pub fn warp_width(module: &Module, kernel: GlobalId) -> u32 {
    let is_amd = module.triple().starts_with("amdg") || module.convention(kernel) == "amdgpu_kernel";
    let attribute = |key| module.string_attribute(kernel, key).unwrap_or_default();
    let is_rdna =
        attribute("target-cpu").strip_prefix("gfx1").is_some_and(|rest| rest.len() >= 3 || rest.contains('-'));
    let features = attribute("target-features");
    let is_wave32 = features.contains("+wavefrontsize32") || is_rdna && !features.contains("+wavefrontsize64");
    if is_amd && !is_wave32 { 64 } else { 32 }
}

/// That of the first kernel, which the dialect's rewrites go by.
pub fn module_warp_width(module: &Module) -> u32 {
    let first = module.globals().iter().find(|&&id| module.is_kernel(id));
    first.map_or(32, |&kernel| warp_width(module, kernel))
}

/// What a kernel's attributes say about the blocks that it is launched in.
#[derive(Clone, Copy, Debug, Default)]
pub struct BlockBounds {
    pub required: Option<[u32; 3]>,
    pub most_threads: Option<u32>,
    /// How many should fit on one multiprocessor.
    pub least_blocks: Option<u32>,
    pub most_registers: Option<u32>,
}

pub fn block_bounds(module: &Module, kernel: GlobalId) -> BlockBounds {
    let shape = |sizes: Vec<u32>| {
        let shape = [0, 1, 2].map(|axis| sizes.get(axis).copied().unwrap_or(1));
        let threads = shape.iter().try_fold(1u32, |product, &size| product.checked_mul(size));
        (!sizes.is_empty() && matches!(threads, Some(1..=1024))).then_some(shape)
    };
    let listed = |key: &str| {
        module.string_attribute(kernel, key)?.split(',').map(|it| it.trim().parse().ok()).collect::<Option<Vec<u32>>>()
    };
    let attached = module
        .symbols
        .find("reqd_work_group_size")
        .and_then(|kind| module.metadata.attached(module[kernel].metadata, kind));
    let attached = attached.and_then(|node| {
        let size = |field: &MdField| {
            if let MdOperand::Const(size) = field.value { module.as_int(size.into())?.try_into().ok() } else { None }
        };
        module.metadata[node].fields.iter().map(size).collect()
    });
    let flat = listed("amdgpu-flat-work-group-size").and_then(|range| Some(vec![*range.get(1)?]));
    let annotated = |key: &str| {
        let entry = annotations(module).find(|entry| entry.0 == kernel && entry.1 == key);
        entry.and_then(|entry| u32::try_from(entry.2).ok())
    };
    // An annotation has the attribute's name without its prefix.
    let is_annotated = annotations(module).next().is_some();
    let sizes = |key: &str| {
        listed(key).or_else(|| {
            let size = |axis: Axis| annotated(&format!("{}{}", &key["nvvm.".len()..], axis.letter()));
            let sizes = is_annotated.then(|| Axis::ALL.map(size))?;
            sizes.iter().any(Option::is_some).then(|| sizes.map(|size| size.unwrap_or(1)).to_vec())
        })
    };
    let count =
        |key: &str| listed(key).map(|it| it[0]).or_else(|| annotated(&key["nvvm.".len()..])).filter(|&it| it > 0);
    BlockBounds {
        required: sizes("nvvm.reqntid").or(attached).and_then(shape),
        most_threads: sizes("nvvm.maxntid").or(flat).and_then(shape).map(|shape| shape.iter().product()),
        least_blocks: count("nvvm.minctasm"),
        most_registers: count("nvvm.maxnreg"),
    }
}
