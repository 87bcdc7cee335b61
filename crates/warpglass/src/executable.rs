//! A kernel in the form that one of the simulator's engines takes.

use crate::pipeline::{Pipeline, ir_lowering, lowering};
use crate::{Failure, Target};
use std::collections::BTreeSet;
use warpglass_ir::{self as ir, GlobalId, LineIndex, Module, Span};
use warpglass_sim as sim;

/// Leads from the text that runs back to the source: where each of its lines starts, and what it was made from.
#[derive(Default)]
pub(crate) struct Origins(Vec<(u32, Span)>);

impl Origins {
    fn new(listing: &ir::Listing) -> Origins {
        let lines = LineIndex::new(&listing.text);
        Origins((1..).zip(&listing.origins).map(|(line, &origin)| (lines.offset(line, 1) as u32, origin)).collect())
    }

    pub fn of(&self, span: Span) -> Span {
        self.0[..self.0.partition_point(|line| line.0 <= span.start)].last().map_or(span, |line| line.1)
    }

    pub fn moved(&self, error: ir::Diagnostic) -> Box<ir::Diagnostic> {
        let labels = if self.0.is_empty() { error.labels } else { Vec::new() };
        Box::new(ir::Diagnostic { span: self.of(error.span), labels, ..error })
    }
}

enum Form {
    /// With the text that it was read from, if a debugger needs one.
    Ir(Box<Module>, GlobalId, String),
    Ptx(String),
    /// With the places where the source has atomic or volatile accesses, and whether all its barriers are aligned.
    Amdgcn(String, BTreeSet<u32>, bool),
}

pub(crate) struct Executable {
    form: Form,
    pub origins: Origins,
}

fn atomic_places(module: &Module, kernel: GlobalId) -> BTreeSet<u32> {
    let all = module[kernel].body().into_iter().flat_map(|body| body.all_insts().map(move |inst| &body[inst]));
    all.filter(|data| data.op.memory_access().is_some_and(|it| !it.1.is_plain())).map(|data| data.span.start).collect()
}

fn has_aligned_barriers(module: &Module) -> bool {
    let bodies = module.globals().iter().filter_map(|&id| module[id].body());
    let mut all = bodies.flat_map(|body| body.all_insts().map(move |inst| &body[inst]));
    !all.any(|data| matches!(module.intrinsic(data), Some(ir::Intrinsic::NamedBarrier { .. })))
}

impl Executable {
    /// Uses up the pipeline's module, which has no other kernel. Without a target it stays IR.
    pub fn new(pipeline: &mut Pipeline<'_>, kernel: GlobalId, target: Option<Target>) -> Result<Executable, Failure> {
        let Some(target) = target else {
            pipeline.apply_all(&ir_lowering())?;
            if pipeline.is_legible {
                return pipeline.locate(Executable::from_text_of(&pipeline.module, kernel));
            }
            let form = Form::Ir(Box::new(std::mem::take(&mut pipeline.module)), kernel, String::new());
            return Ok(Executable { form, origins: Origins::default() });
        };
        pipeline.apply_all(&lowering(pipeline.request, target))?;
        let (atomics, emitted) = (atomic_places(&pipeline.module, kernel), pipeline.emit(target, None)?);
        let listing = pipeline.text(target, emitted)?;
        let origins = Origins::new(&listing);
        let form = if target == Target::Ptx {
            Form::Ptx(listing.text)
        } else {
            Form::Amdgcn(listing.text, atomics, has_aligned_barriers(&pipeline.module))
        };
        Ok(Executable { form, origins })
    }

    fn from_text_of(module: &Module, kernel: GlobalId) -> ir::Result<Executable> {
        let listing = ir::text::print(module);
        let lost = || ir::Diagnostic::bug(module[kernel].span, "the kernel's IR cannot be read back");
        let again = ir::text::parse(&listing.text, ir::text::Strictness::Lenient).map_err(|_| lost())?.module;
        let kernel = again.find_global(module.name(kernel)).ok_or_else(lost)?;
        Ok(Executable { origins: Origins::new(&listing), form: Form::Ir(Box::new(again), kernel, listing.text) })
    }

    pub fn text(&self) -> &str {
        let (Form::Ir(.., text) | Form::Ptx(text) | Form::Amdgcn(text, ..)) = &self.form;
        text
    }

    pub fn load(&self) -> ir::Result<Box<dyn sim::Kernel + '_>> {
        match &self.form {
            Form::Ir(module, kernel, _) => Ok(sim::ir::load(module, *kernel)),
            Form::Ptx(text) => sim::ptx::load(text, &|_| Ok(0)),
            &Form::Amdgcn(ref text, ref atomics, has_aligned_barriers) => {
                let is_atomic = &|span| atomics.contains(&self.origins.of(span).start);
                sim::amdgcn::load(text, &|_| Ok(0), Some(sim::amdgcn::Source { is_atomic, has_aligned_barriers }))
            }
        }
    }
}
