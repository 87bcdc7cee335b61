//! A launch that will probably work for a kernel.

use crate::launch::{Array, Convention, FieldProblem, host_functions, problem};
use crate::pipeline::Pipeline;
use crate::run::run_within;
use crate::signature::{KernelInfo, ParameterInfo, describe};
use crate::{ElementType, Engine, Failure, Finding, Request, assembly};
use serde::{Deserialize, Serialize};
use serde_json::json;
use warpglass_analysis::reached_globals;
use warpglass_gpu::{BlockBounds, block_bounds, is_dynamic_shared};
use warpglass_ir::*;
use warpglass_sim::Limits;

/// How many functions are searched for a launch.
const MOST_TRIED: usize = 16;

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
    arrays: Vec<Array>,
    /// How many parameters at the end the compiler has added, and does not use.
    spare: usize,
}

fn gather_clues(module: &Module, body: &Body, bounds: BlockBounds) -> Clues {
    let has_dynamic_shared = module.globals().iter().any(|&id| is_dynamic_shared(module, id));
    let usage = |param: &Param| Usage { element_type: element_type(&module.types, param.ty), is_loaded: false };
    let mut clues = Clues {
        parameters: body.params.iter().map(usage).collect(),
        bounds,
        axes: 1,
        has_dynamic_shared,
        arrays: Vec::new(),
        spare: 0,
    };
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
        } else if module.types.address_space(data.ty).is_some()
            || matches!(data.op, Op::Cast(CastOp::PtrToInt) | Op::Binary(BinaryOp::Add))
        {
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
        arrays: Vec::new(),
        spare: 0,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    /// The host functions that are meant to be called from outside.
    pub functions: Vec<KernelInfo>,
    /// The request's own launch, if that has the form of a kernel's parameters; otherwise one that is made up.
    pub launch: String,
    pub is_made_up: bool,
    pub problem: Option<FieldProblem>,
}

/// Whether a launch is meant for this kernel or function, which it would name under `key`. Its numbers may still be wrong, and running it will say so.
fn is_meant_for(launch: &serde_json::Value, key: &str, kernel: &KernelInfo, is_only_one: bool) -> bool {
    let fits = |name: &str| crate::pipeline::is_same_name(name, &kernel.name) || name == kernel.source_name;
    let is_named = launch[key].as_str().map_or(is_only_one, fits);
    // Whether each of an argument's parameters is a pointer.
    let pointers = |argument: &serde_json::Value| {
        let numbers = vec![false; 2 * argument["shape"].as_array().map_or(1, Vec::len)];
        match Convention::deserialize(&argument["as"]) {
            Ok(Convention::Numba) => [vec![true, true, false, false, true], numbers].concat(),
            Ok(Convention::Memref) => [vec![true, true, false], numbers].concat(),
            Err(_) => vec![["len", "shape", "data", "alias"].iter().any(|key| argument.get(key).is_some())],
        }
    };
    let arguments = launch["args"].as_array().into_iter().flatten();
    let needs_none = (key, &kernel.name[..]) == ("function", "main");
    is_named
        && (needs_none
            || arguments.flat_map(pointers).eq(kernel.parameters.iter().map(|parameter| parameter.is_buffer)))
}

/// The kernels, the host functions that are meant to be called from outside, and the likeliest to run.
fn entries(module: &Module) -> Result<(Vec<GlobalId>, Vec<GlobalId>, GlobalId)> {
    let found = warpglass_gpu::kernels(module);
    let kernels = found.as_ref().cloned().unwrap_or_default();
    let on_device = reached_globals(module, kernels.iter().copied());
    let is_plain = |&id: &GlobalId| {
        let takes = |param: &Param| param.ty == Type::PTR || element_type(&module.types, param.ty).is_some();
        module[id].linkage == Linkage::External && module[id].body().is_some_and(|body| body.params.iter().all(takes))
    };
    let mut functions: Vec<_> = host_functions(module).into_iter().filter(is_plain).collect();
    functions.retain(|id| !on_device.contains(id) && !module.name(*id).contains("__device_stub__"));
    let main = functions.iter().find(|&&id| module.name(id) == "main");
    let launches = |id: &&GlobalId| reached_globals(module, [**id]).iter().any(|reached| kernels.contains(reached));
    let launcher = || functions.iter().rev().take(MOST_TRIED).find(launches);
    match main.or_else(launcher).or(kernels.first()).or(functions.last()).copied() {
        Some(likeliest) => Ok((kernels, functions, likeliest)),
        None => Err(found.err().unwrap_or_else(|| Diagnostic::bug(Span::NONE, "kernels were found and lost"))),
    }
}

/// A launch that the page can run at once: for the kernel or function that the request names, or else the likeliest.
pub fn suggest_launch(request: &Request) -> std::result::Result<Suggestion, Failure> {
    let pipeline = (!request.language.is_assembly()).then(|| Pipeline::new(request)).transpose()?;
    let (kernels, functions, likeliest): (Vec<_>, Vec<_>, _) = match &pipeline {
        Some(pipeline) => {
            let (kernels, functions, likeliest) = pipeline.locate(entries(&pipeline.module))?;
            let [kernels, functions] =
                [kernels, functions].map(|ids| ids.into_iter().map(|id| describe(&pipeline.module, id)).collect());
            (kernels, functions, pipeline.module.name(likeliest).to_owned())
        }
        None => assembly::check(request).map(|kernels| (kernels.clone(), Vec::new(), kernels[0].name.clone()))?,
    };
    let fits = |text: &String| {
        let launch: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
        let (key, candidates) =
            if launch.get("function").is_some() { ("function", &functions) } else { ("kernel", &kernels) };
        candidates.iter().any(|it| is_meant_for(&launch, key, it, candidates.len() == 1))
    };
    let own = request.launch.as_deref().map(crate::launch::tidy).filter(fits);
    let (is_made_up, name) = (own.is_none(), request.kernel.clone().unwrap_or(likeliest));
    let problem =
        own.clone().and_then(|own| problem(&Request { launch: Some(own), ..request.clone() }, pipeline.as_ref()));
    let launch = match (own, functions.iter().find(|function| function.name == name)) {
        (Some(own), _) => own,
        (None, Some(function)) => make_up_call(request, function)?,
        (None, None) => make_up_launch(&Request { kernel: Some(name), ..request.clone() })?,
    };
    Ok(Suggestion { functions, launch, is_made_up, problem })
}

/// Integers are `count`, and buffers have `len` elements.
fn make_up_arguments(info: &KernelInfo, clues: &Clues, count: u32, len: u32) -> Vec<serde_json::Value> {
    let argument = |(parameter, usage): (&ParameterInfo, &Usage)| {
        let name = &parameter.name;
        match usage.element_type.filter(|ty| ty.size() as u64 == parameter.size) {
            _ if parameter.is_buffer => {
                let (ty, fill) =
                    (usage.element_type.unwrap_or(ElementType::F32), if usage.is_loaded { "iota" } else { "zeros" });
                json!({"name": name, "type": ty, "len": len, "fill": fill})
            }
            Some(ElementType::U8) => json!({"name": name, "type": "u8", "value": 1}),
            Some(ty) => json!({"name": name, "type": ty, "value": if ty.is_float() { 2 } else { count }}),
            None => json!({"name": name, "type": "u8", "bytes": vec![0; parameter.size.min(4096) as usize]}),
        }
    };
    let grouped = |(index, plain): (usize, serde_json::Value)| match clues
        .arrays
        .iter()
        .find(|it| it.parameters().contains(&index))
    {
        Some(array) if array.data() == index => {
            let name = plain["name"].as_str().map(|name| name.trim_end_matches(".4"));
            let shape = if array.rank == 1 { vec![len] } else { vec![count.min(1 << (12 / array.rank)); array.rank] };
            Some(
                json!({"name": name, "type": plain["type"], "as": array.convention, "shape": shape, "fill": plain["fill"]}),
            )
        }
        Some(_) => None,
        None if index + clues.spare >= info.parameters.len() => {
            Some(json!({"name": format!("unused{index}"), "type": "u8", "len": 0}))
        }
        None => Some(plain),
    };
    info.parameters.iter().zip(&clues.parameters).map(argument).enumerate().filter_map(grouped).collect()
}

/// Whether a short trial finds none of the faults that `matters`.
fn runs_cleanly(request: &Request, launch: &str, matters: fn(&Finding) -> bool) -> bool {
    let trial = Request { launch: Some(launch.to_owned()), passes: Some(vec!["O2".to_owned()]), ..request.clone() };
    let outcome = run_within(&trial, Engine::Ir, Limits { per_block: 200_000, per_launch: 200_000 });
    // If the simulator cannot run it at all, other sizes will not help.
    outcome
        .map_or_else(|failure| failure.diagnostics[0].rule != "launch", |result| !result.findings.iter().any(matters))
}

fn make_up_call(request: &Request, function: &KernelInfo) -> std::result::Result<String, Failure> {
    if function.name == "main" {
        return Ok(json!({"function": "main"}).to_string());
    }
    let mut pipeline = Pipeline::new(request)?;
    let _ = pipeline.apply_all(warpglass_opt::O2);
    let (module, no_body) = (&pipeline.module, Body::default());
    let mut clues = gather_clues(
        module,
        module.find_global(&function.name).and_then(|id| module[id].body()).unwrap_or(&no_body),
        BlockBounds::default(),
    );
    // Outlined regions and kernels hide most accesses, so the type that the whole module indexes most has to do.
    let usual = usual_element_type(module);
    for (usage, _) in
        clues.parameters.iter_mut().zip(&function.parameters).filter(|it| it.1.is_buffer && it.0.element_type.is_none())
    {
        *usage = Usage { element_type: usual, is_loaded: true };
    }
    let launch = |(count, len)| {
        json!({"function": function.name, "args": make_up_arguments(function, &clues, count, len)}).to_string()
    };
    let mut all = [(64, 64), (16, 256), (8, 1024)].into_iter().map(launch);
    Ok(all
        .find(|it| runs_cleanly(request, it, |finding| finding.kind == "out-of-bounds"))
        .unwrap_or_else(|| launch((64, 64))))
}

fn usual_element_type(module: &Module) -> Option<ElementType> {
    let mut seen = Vec::new();
    for body in module.globals().iter().filter_map(|&id| module[id].body()) {
        for data in body.all_insts().map(|inst| &body[inst]) {
            let Some((position, _)) = data.op.memory_access() else { continue };
            let index = body.definition(data.operands[position]).filter(|it| matches!(it.op, Op::Gep { .. }));
            if index.is_some_and(|it| it.operands[1..].iter().any(|index| index.as_const().is_none())) {
                let ty =
                    if let Op::Load(_) = data.op { data.ty } else { module.type_of(body, data.operands[1 - position]) };
                seen.extend(element_type(&module.types, ty));
            }
        }
    }
    let candidates = [ElementType::I64, ElementType::I32, ElementType::F64, ElementType::F32];
    candidates.into_iter().max_by_key(|ty| seen.iter().filter(|&it| it == ty).count())
}

/// Its kernels have a fixed block, and end with two pointers that they do not use.
fn is_triton(module: &Module, body: &Body, bounds: BlockBounds) -> bool {
    let is_spare = |index: usize| {
        let (param, mut operands) = (&body.params[index], body.all_insts().flat_map(|inst| &body[inst].operands));
        param.name.is_none()
            && module.types.address_space(param.ty) == Some(AddressSpace::GLOBAL)
            && !operands.any(|&it| it == Value::param(index))
    };
    let is_bounded = bounds.required.is_some() || bounds.most_threads.is_some();
    is_bounded && body.params.len() > 2 && (body.params.len() - 2..body.params.len()).all(is_spare)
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
    let (module, no_body) = (&pipeline.module, Body::default());
    let body = module[kernel].body().unwrap_or(&no_body);
    let (arrays, is_triton) = (Array::all_of(module, body), is_triton(module, body, bounds));
    // The clues are clearest once calls are inlined, but a kernel that cannot be lowered still gets a launch.
    let _ = pipeline.apply_all(warpglass_gpu::TO_NEUTRAL);
    let _ = pipeline.apply_all(if arrays.is_empty() { &[] } else { warpglass_opt::O2 });
    let bounds = BlockBounds {
        required: bounds.required.or(bounds.most_threads.filter(|_| is_triton).map(|most| [most, 1, 1])),
        ..bounds
    };
    let clues = gather_clues(&pipeline.module, pipeline.module[kernel].body().unwrap_or(&no_body), bounds);
    Ok((info, Clues { arrays, spare: 2 * usize::from(is_triton), ..clues }))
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
        let arguments = make_up_arguments(&info, &clues, count, len);
        let shared_bytes = if clues.has_dynamic_shared { 4096 } else { 0 };
        json!({"kernel": info.name, "grid": grid, "block": block, "shared_bytes": shared_bytes, "args": arguments})
            .to_string()
    };
    let sizes = |block: [u32; 3]| {
        let (width, threads) = (grid[0] * block[0], (0..3).map(|axis| grid[axis] * block[axis]).product());
        [(block, width, threads), (block, width, 4 * threads), (block, 8, 4096)]
    };
    let narrow = |width: u32| bounds.required.unwrap_or([block[0].min(width), block[1].min(4), block[2]]);
    Ok([sizes(block), sizes(narrow(64)), sizes(narrow(32))]
        .into_iter()
        .flatten()
        .map(launch)
        .find(|launch| runs_cleanly(request, launch, |_| true))
        .unwrap_or_else(|| launch(sizes(block)[0])))
}
