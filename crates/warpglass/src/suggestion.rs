//! A launch that will probably work for a kernel.

use crate::pipeline::Pipeline;
use crate::run::run_within;
use crate::signature::{KernelInfo, ParameterInfo, describe};
use crate::{ElementType, Engine, Failure, Request, assembly};
use serde::{Deserialize, Serialize};
use serde_json::json;
use warpglass_gpu::{BlockBounds, block_bounds, is_dynamic_shared};
use warpglass_ir::*;
use warpglass_sim::Limits;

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

/// How a kernel uses one parameter.
#[derive(Clone, Copy, Default)]
struct Usage {
    element_type: Option<ElementType>,
    /// Whether the kernel wants something in it. An atomic counter is better off empty.
    is_loaded: bool,
}

/// What a launch is guessed from.
struct Clues {
    parameters: Vec<Usage>,
    bounds: BlockBounds,
    axes: usize,
    has_dynamic_shared: bool,
}

fn gather_clues(module: &Module, body: &Body, bounds: BlockBounds) -> Clues {
    let has_dynamic_shared = module.globals().iter().any(|&id| is_dynamic_shared(module, id));
    let usage = |param: &Param| Usage { element_type: element_type(&module.types, param.ty), is_loaded: false };
    let mut clues = Clues { parameters: body.params.iter().map(usage).collect(), bounds, axes: 1, has_dynamic_shared };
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
            let usage = &mut clues.parameters[index];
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

/// Assembly has few types left, so these are little more than guesses.
fn guess_clues(text: &str, kernel: &KernelInfo) -> Clues {
    let usage = |parameter: &ParameterInfo| {
        let element_type = match (parameter.is_buffer, parameter.is_float, parameter.size) {
            (true, ..) => Some(if text.contains("f32") { ElementType::F32 } else { ElementType::I32 }),
            (_, true, size) => {
                [ElementType::F16, ElementType::F32, ElementType::F64].into_iter().find(|ty| ty.size() as u64 == size)
            }
            (_, _, size) => [ElementType::U8, ElementType::I16, ElementType::I32, ElementType::I64]
                .into_iter()
                .find(|ty| ty.size() as u64 == size),
        };
        Usage { element_type, is_loaded: true }
    };
    let is_used =
        |axis: &&str| [format!("id.{axis}"), format!("workgroup_id_{axis} 1")].iter().any(|sign| text.contains(sign));
    Clues {
        parameters: kernel.parameters.iter().map(usage).collect(),
        bounds: BlockBounds::default(),
        axes: 1 + ["y", "z"].into_iter().take_while(is_used).count(),
        has_dynamic_shared: text.contains(".extern .shared") || text.contains("hidden_dynamic_lds_size"),
    }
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
    let is_buffer =
        |argument: &serde_json::Value| ["len", "data", "alias"].iter().any(|key| argument.get(key).is_some());
    let arguments = launch["args"].as_array().into_iter().flatten();
    is_named && arguments.map(is_buffer).eq(kernel.parameters.iter().map(|parameter| parameter.is_buffer))
}

/// A launch that the page can run at once: for the request's kernel, or else the first.
pub fn suggest_launch(request: &Request) -> std::result::Result<Suggestion, Failure> {
    let kernels: Vec<_> = match request.language.is_assembly() {
        false => {
            let pipeline = Pipeline::new(request)?;
            let kernels = pipeline.locate(warpglass_gpu::kernels(&pipeline.module))?;
            kernels.into_iter().map(|id| describe(&pipeline.module, id)).collect()
        }
        true => assembly::check(request)?,
    };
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

fn study(request: &Request) -> std::result::Result<(KernelInfo, Clues), Failure> {
    if request.language.is_assembly() {
        let mut kernels = assembly::check(request)?;
        let info =
            kernels.swap_remove(kernels.iter().position(|it| Some(&it.name) == request.kernel.as_ref()).unwrap_or(0));
        let clues = guess_clues(&request.source, &info);
        return Ok((info, clues));
    }
    let mut pipeline = Pipeline::new(request)?;
    let kernel = pipeline.focus(None)?;
    let (info, bounds) = (describe(&pipeline.module, kernel), block_bounds(&pipeline.module, kernel));
    // The clues are clearest once calls are inlined, but a kernel that cannot be lowered still gets a launch.
    let _ = pipeline.apply_all(warpglass_gpu::TO_NEUTRAL);
    let clues = gather_clues(&pipeline.module, pipeline.module[kernel].body().unwrap_or(&Body::default()), bounds);
    Ok((info, clues))
}

/// A few sizes are tried in the simulator, and the first that runs cleanly wins.
fn make_up_launch(request: &Request) -> std::result::Result<String, Failure> {
    let (info, clues) = study(request)?;
    let bounds = clues.bounds;
    let (grid, usual_block) =
        [([2, 1, 1], [128, 1, 1]), ([2, 2, 1], [16, 16, 1]), ([2, 2, 2], [4, 4, 4])][clues.axes - 1];
    let fits = |block: &[u32; 3]| bounds.most_threads.is_none_or(|most| block.iter().product::<u32>() <= most);
    let small = [bounds.most_threads.unwrap_or(32).min(32), 1, 1];
    let block = bounds.required.or(Some(usual_block).filter(fits)).unwrap_or(small);
    let launch = |(block, count, len): ([u32; 3], u32, u32)| {
        let argument = |(index, parameter): (usize, &ParameterInfo)| {
            let (name, usage) = (&parameter.name, clues.parameters[index]);
            match usage.element_type.filter(|ty| ty.size() as u64 == parameter.size) {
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
    let narrow = |width: u32| bounds.required.unwrap_or([block[0].min(width), block[1].min(4), block[2]]);
    let runs_cleanly = |launch: &String| {
        let trial = Request { launch: Some(launch.clone()), passes: Some(vec!["O2".to_owned()]), ..request.clone() };
        let outcome = run_within(&trial, Engine::Ir, Limits { per_block: 200_000, per_launch: 200_000 });
        // If the simulator cannot run the kernel at all, other sizes will not help.
        outcome.map_or_else(|failure| failure.diagnostics[0].rule != "launch", |result| result.findings.is_empty())
    };
    Ok([sizes(block), sizes(narrow(64)), sizes(narrow(32))]
        .into_iter()
        .flatten()
        .map(launch)
        .find(runs_cleanly)
        .unwrap_or_else(|| launch(sizes(block)[0])))
}
