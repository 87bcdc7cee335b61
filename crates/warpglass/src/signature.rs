//! What a kernel takes, and a launch that will probably work for it.

use crate::pipeline::Pipeline;
use crate::run::run_within;
use crate::{ElementType, Engine, Failure, Request};
use serde::{Deserialize, Serialize};
use serde_json::json;
use warpglass_gpu::{block_bounds, is_dynamic_shared};
use warpglass_ir::*;
use warpglass_sim::Limits;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParameterInfo {
    pub name: String,
    pub is_buffer: bool,
    /// In bytes; for a buffer, a pointer's.
    pub size: u64,
    pub is_float: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KernelInfo {
    pub name: String,
    pub source_name: String,
    pub parameters: Vec<ParameterInfo>,
}

pub(crate) fn describe(module: &Module, kernel: GlobalId) -> KernelInfo {
    let describe = |(index, param): (usize, &Param)| {
        let name = param
            .name
            .map_or(format!("arg{index}"), |name| module.symbols[name].trim_end_matches(".coerce").to_owned());
        let ty = module.passed_by_value(kernel, index).unwrap_or(param.ty);
        let (is_buffer, is_float) = (module.types.address_space(ty).is_some(), module.types.float_kind(ty).is_some());
        ParameterInfo { name, is_buffer, size: module.types.store_size_of(ty), is_float }
    };
    let parameters = module[kernel].body().iter().flat_map(|body| &body.params).enumerate().map(describe).collect();
    KernelInfo {
        name: module.name(kernel).to_owned(),
        source_name: warpglass_gpu::source_name(module.name(kernel)).to_owned(),
        parameters,
    }
}

fn element_type(types: &Types, ty: Type) -> Option<ElementType> {
    Some(match types.scalar(ty) {
        Type::I1 | Type::I8 => ElementType::U8,
        Type::I16 => ElementType::I16,
        Type::I32 => ElementType::I32,
        Type::I64 => ElementType::I64,
        Type::F16 => ElementType::F16,
        Type::F32 => ElementType::F32,
        Type::F64 => ElementType::F64,
        _ => return None,
    })
}

/// How a kernel uses one buffer.
#[derive(Clone, Copy, Default)]
struct Usage {
    element_type: Option<ElementType>,
    /// Whether the kernel wants something in it. An atomic counter is better off empty.
    is_loaded: bool,
}

/// What a launch is guessed from.
struct Clues {
    buffers: Vec<Usage>,
    axes: usize,
    has_dynamic_shared: bool,
}

fn gather_clues(module: &Module, body: &Body) -> Clues {
    let has_dynamic_shared = module.globals().iter().any(|&id| is_dynamic_shared(module, id));
    let mut clues = Clues { buffers: vec![Usage::default(); body.params.len()], axes: 1, has_dynamic_shared };
    let mut bases = SecondaryMap::<Inst, Option<usize>>::new();
    for inst in body.snapshot(Cfg::new(body).order().iter().copied()) {
        let data = &body[inst];
        let base = |value: Value| match value.kind() {
            ValueKind::Param(index) => module.space_of(body, value).map(|_| index),
            _ => bases[value.as_inst()?],
        };
        if let Some((position, index)) =
            data.op.memory_access().and_then(|(position, _)| Some((position, base(data.operands[position])?)))
        {
            let is_load = matches!(data.op, Op::Load(_));
            let ty = if is_load { data.ty } else { module.type_of(body, data.operands[1 - position]) };
            let usage = &mut clues.buffers[index];
            // Clang copies floats as integers, so a float anywhere wins.
            let found = element_type(&module.types, ty);
            usage.element_type = found.filter(|it| it.is_float()).or(usage.element_type).or(found);
            usage.is_loaded |= is_load;
        } else if let Some(Intrinsic::Grid(GridQuery::ThreadId | GridQuery::BlockId, axis)) = module.intrinsic(data) {
            clues.axes = clues.axes.max(axis as usize + 1);
        } else if module.types.address_space(data.ty).is_some() {
            bases[inst] = data.operands.iter().find_map(|&operand| base(operand));
        }
    }
    clues
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    pub kernels: Vec<KernelInfo>,
    /// The request's own launch, if that has the form of a kernel's parameters; otherwise one that is made up.
    pub launch: String,
    pub is_made_up: bool,
}

/// Whether a launch is meant for this kernel. Its numbers may still be wrong, and running it will say so.
fn is_meant_for(launch: &serde_json::Value, kernel: &KernelInfo, is_only_kernel: bool) -> bool {
    let is_named =
        launch["kernel"].as_str().map_or(is_only_kernel, |name| name == kernel.name || name == kernel.source_name);
    let is_buffer = |argument: &serde_json::Value| argument.get("len").or(argument.get("data")).is_some();
    let arguments = launch["args"].as_array().into_iter().flatten();
    is_named && arguments.map(is_buffer).eq(kernel.parameters.iter().map(|parameter| parameter.is_buffer))
}

/// A launch that the page can run at once: for the request's kernel, or else the first.
pub fn suggest_launch(request: &Request) -> std::result::Result<Suggestion, Failure> {
    let pipeline = Pipeline::new(request)?;
    let kernels = pipeline.locate(warpglass_gpu::kernels(&pipeline.module))?;
    let kernels: Vec<_> = kernels.into_iter().map(|id| describe(&pipeline.module, id)).collect();
    let fits = |text: &String| {
        let launch = serde_json::from_str(text).unwrap_or_default();
        kernels.iter().any(|kernel| is_meant_for(&launch, kernel, kernels.len() == 1))
    };
    let own = request.launch.as_deref().map(crate::launch::tidy).filter(fits);
    let is_made_up = own.is_none();
    let kernel = request.kernel.clone().or(Some(kernels[0].name.clone()));
    let launch = own.map_or_else(|| make_up_launch(&Request { kernel, ..request.clone() }), Ok)?;
    Ok(Suggestion { kernels, launch, is_made_up })
}

/// A few sizes are tried in the simulator, and the first that runs cleanly wins.
fn make_up_launch(request: &Request) -> std::result::Result<String, Failure> {
    let mut pipeline = Pipeline::new(request)?;
    let kernel = pipeline.focus(None)?;
    let (info, bounds) = (describe(&pipeline.module, kernel), block_bounds(&pipeline.module, kernel));
    // The clues are clearest once calls are inlined, but a kernel that cannot be lowered still gets a launch.
    let _ = pipeline.apply_all(warpglass_gpu::TO_NEUTRAL);
    let Some(body) = pipeline.module[kernel].body() else { return Ok(String::new()) };
    let clues = gather_clues(&pipeline.module, body);
    let (grid, usual_block) =
        [([2, 1, 1], [128, 1, 1]), ([2, 2, 1], [16, 16, 1]), ([2, 2, 2], [4, 4, 4])][clues.axes - 1];
    let fits = |block: &[u32; 3]| bounds.most_threads.is_none_or(|most| block.iter().product::<u32>() <= most);
    let small = [bounds.most_threads.unwrap_or(32).min(32), 1, 1];
    let block = bounds.required.or(Some(usual_block).filter(fits)).unwrap_or(small);
    let launch = |(block, count, len): ([u32; 3], u32, u32)| {
        let argument = |(index, parameter): (usize, &ParameterInfo)| {
            let (name, usage) = (&parameter.name, clues.buffers[index]);
            match element_type(&pipeline.module.types, body.params[index].ty) {
                _ if parameter.is_buffer => {
                    let (ty, fill) = (
                        usage.element_type.unwrap_or(ElementType::F32),
                        if usage.is_loaded { "iota" } else { "zeros" },
                    );
                    json!({"name": name, "type": ty, "len": len, "fill": fill})
                }
                Some(ElementType::U8) => json!({"name": name, "type": "u8", "value": 1}),
                Some(ty) => json!({"name": name, "type": ty, "value": if ty.is_float() { 2 } else { count }}),
                None => json!({"name": name, "type": "u8", "bytes": vec![0; parameter.size.min(4096) as usize]}),
            }
        };
        let arguments: Vec<_> = info.parameters.iter().enumerate().map(argument).collect();
        let shared_bytes = if clues.has_dynamic_shared { 4096 } else { 0 };
        json!({"kernel": info.name, "grid": grid, "block": block, "shared_bytes": shared_bytes, "args": arguments})
            .to_string()
    };
    let sizes = |block: [u32; 3]| {
        let (width, threads) = (grid[0] * block[0], (0..3).map(|axis| grid[axis] * block[axis]).product());
        [(block, width, threads), (block, width, 4 * threads), (block, 8, 4096)]
    };
    let narrow = bounds.required.unwrap_or([block[0].min(32), block[1].min(4), block[2]]);
    let runs_cleanly = |launch: &String| {
        let trial = Request { launch: Some(launch.clone()), passes: Some(vec!["O2".to_owned()]), ..request.clone() };
        let outcome = run_within(&trial, Engine::Ir, Limits { per_block: 200_000, per_launch: 200_000 });
        // If the simulator cannot run it at all, other sizes will not help.
        outcome.map_or(true, |result| result.findings.is_empty())
    };
    Ok([sizes(block), sizes(narrow)]
        .into_iter()
        .flatten()
        .map(launch)
        .find(runs_cleanly)
        .unwrap_or_else(|| launch(sizes(block)[0])))
}
