//! The stages after the IR, and a module on its way through them.

use crate::abi::{Abi, Convention};
use crate::allocate::{self, Allocation};
use crate::frame::{self, Usage};
use crate::isa::Kind;
use crate::mir::{Code, Operand};
use crate::print::{self, CodePrinter};
use crate::{Options, dead_code, exec_masks, hazards, select, tidy, waits};
use warpglass_gpu::AssemblyNames;
use warpglass_ir::*;
use warpglass_opt::Remarks;

/// A pass over machine IR.
pub struct Stage {
    /// LLVM's name for the pass that does the same.
    pub name: &'static str,
    pub summary: &'static str,
    run: fn(&Context<'_>, &mut Function, &mut Remarks) -> Result<bool>,
}

/// They run in this order, each once.
pub const STAGES: &[Stage] = &[
    Stage {
        name: "amdgpu-isel",
        summary: "Selects scalar and vector instructions, on virtual registers",
        run: select_instructions,
    },
    Stage {
        name: "si-lower-control-flow",
        summary: "Turns divergent branches into operations on the mask of active lanes",
        run: |_, function, _| Ok(exec_masks::lower(&mut function.code)),
    },
    Stage {
        name: "regalloc",
        summary: "Coalesces copies, gives each value its registers, and spills what does not fit",
        run: allocate_registers,
    },
    Stage {
        name: "prologepilog",
        summary: "Lays out the frame, and writes out copies, spills and calls",
        run: |context, function, _| {
            let Function { code, abi, allocation, span, .. } = function;
            function.usage = frame::lower(code, context.options.arch, abi, &context.convention, allocation, *span)?;
            Ok(true)
        },
    },
    Stage {
        name: "si-pre-emit-peephole",
        summary: "Removes jumps over short arms, and changes of the mask that nothing sees",
        run: |_, function, _| Ok(tidy::tidy(&mut function.code)),
    },
    Stage {
        name: "si-insert-waitcnts",
        summary: "Waits for each load just before its first use",
        run: |context, function, _| Ok(waits::insert(&mut function.code, context.options.arch)),
    },
    Stage {
        name: "post-RA-hazard-rec",
        summary: "Adds the wait states that the hardware leaves to the compiler",
        run: |context, function, _| Ok(hazards::insert(&mut function.code, context.options.arch)),
    },
];

pub(crate) struct Context<'a> {
    pub module: &'a Module,
    pub options: Options,
    convention: Convention,
}

/// A kernel or a function. Each stage fills in more.
pub(crate) struct Function {
    pub id: GlobalId,
    pub span: Span,
    pub abi: Abi,
    pub code: Code,
    pub callees: Vec<GlobalId>,
    pub pressure: Vec<(Span, [u32; 2])>,
    pub allocation: Allocation,
    pub usage: Usage,
    /// How many of the [`STAGES`] it has been through.
    progress: usize,
}

impl Function {
    fn advance(&mut self, context: &Context<'_>, stages: &[Stage], remarks: &mut Remarks) -> Result<bool> {
        self.progress += stages.len();
        stages.iter().try_fold(false, |changed, stage| {
            remarks.begin(stage.name);
            Ok((stage.run)(context, self, remarks)? | changed)
        })
    }

    pub fn complete(&mut self, context: &Context<'_>, remarks: &mut Remarks) -> Result<()> {
        self.advance(context, &STAGES[self.progress..], remarks).map(drop)
    }
}

fn select_instructions(context: &Context<'_>, function: &mut Function, _: &mut Remarks) -> Result<bool> {
    let Context { module, options, convention } = context;
    let Some(body) = module[function.id].body() else { return Ok(false) };
    function.code = select::select(module, function.id, body, options.arch, &function.abi, convention)?;
    body.forget_analyses();
    dead_code::remove(&mut function.code);
    let calls = function.code.instructions().filter(|it| function.abi.makes_calls && it.op.kind == Kind::Call);
    function.callees =
        calls.filter_map(|call| if let Operand::Symbol(id) = call.inputs()[0] { Some(id) } else { None }).collect();
    Ok(true)
}

fn allocate_registers(context: &Context<'_>, function: &mut Function, remarks: &mut Remarks) -> Result<bool> {
    let Function { code, abi, pressure, span, .. } = function;
    let measure = (context.options.measures_pressure || remarks.are_wanted()).then_some(&mut *pressure);
    function.allocation = allocate::allocate(code, context.options.arch, abi, &context.convention, measure)?;
    for (bank, (kind, home)) in
        [("scalar", "the lanes of vector registers"), ("vector", "scratch")].into_iter().enumerate()
    {
        let (count, limit) = (function.allocation.spills[bank].registers, abi.limits[bank]);
        if let Some(&(peak, live)) = pressure.iter().max_by_key(|entry| entry.1[bank]).filter(|_| count > 0) {
            remarks.missed("spilled", peak.or(*span), || {
                format!(
                    "{} {kind} registers are live here and {limit} may be used, so {count} spill to {home}",
                    live[bank]
                )
            });
        }
    }
    Ok(true)
}

pub struct Machine<'a> {
    pub(crate) context: Context<'a>,
    pub(crate) names: AssemblyNames,
    pub(crate) functions: Vec<Function>,
}

impl<'a> Machine<'a> {
    /// The module must have been through [`lowering`](crate::lowering).
    pub fn new(module: &'a Module, options: Options) -> Result<Machine<'a>> {
        let (convention, mut functions) = (Convention::new(module, options)?, Vec::new());
        for (id, body) in module.definitions().into_iter().filter_map(|id| Some((id, module[id].body()?))) {
            let (abi, span) = (Abi::new(module, id, body, &convention, options)?, module[id].span);
            let (code, callees, pressure, allocation, usage) = Default::default();
            functions.push(Function { id, span, abi, code, callees, pressure, allocation, usage, progress: 0 });
        }
        let names = AssemblyNames::new(module, print::is_reserved);
        Ok(Machine { context: Context { module, options, convention }, names, functions })
    }

    /// Takes each function through the stages, and says whether that changed anything.
    pub fn apply(&mut self, stages: &[Stage], remarks: &mut Remarks) -> Result<bool> {
        let mut changed = false;
        for function in &mut self.functions {
            changed |= function.advance(&self.context, stages, remarks)?;
        }
        Ok(changed)
    }

    /// The machine IR as it stands. While registers are virtual, each line says how many are live.
    pub fn listing(&self) -> Listing {
        let (mut out, arch, names) = (Listing::default(), self.context.options.arch, &self.names);
        for (number, Function { id, span, code, allocation, .. }) in self.functions.iter().enumerate() {
            let pressure = if allocation.is_done { Vec::new() } else { allocate::pressure(code) };
            out.line(*span, format_args!("{}:", &names[*id]));
            CodePrinter { out: &mut out, arch, names, number }.code(code, *span, &pressure);
            out.blank_line();
        }
        out
    }
}
