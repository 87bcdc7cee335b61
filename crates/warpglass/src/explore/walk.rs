//! Going through the stages once, and taking from each what the question needs.

use super::trim::{self, Syntax};
use super::{Exploration, Form, Question, Stage, Tally, diff, graph, machine_graph, nests, placement, usage};
use crate::launch::Launch;
use crate::pipeline::{Emitted, Pipeline, chosen_passes, lowering};
use crate::{Failure, Language, Listing, Request, Target, signature};
use warpglass_c::Step;
use warpglass_ir::GlobalId;
use warpglass_ir::text::{Strictness, describe_global};
use warpglass_offload::GPU_OFFLOAD;

struct Collector<'a> {
    question: &'a Question,
    into: &'a mut Exploration,
    finished: &'a mut dyn FnMut(&str, Option<usize>),
    baseline: Option<usize>,
    before: Listing,
    /// How many stages have been looked at.
    seen: usize,
}

impl Collector<'_> {
    fn counts(&self) -> bool {
        self.question.counts || !self.question.search.is_empty()
    }

    fn wants_text(&self) -> bool {
        let is_shown = self.seen == self.into.shown_stage && !matches!(self.question.form, Form::Graph(_));
        is_shown || Some(self.seen) == self.baseline || !self.question.search.is_empty()
    }

    fn take(&mut self, text: Option<(Listing, Syntax)>, instructions: usize) {
        let listing = text.map(|(listing, syntax)| trim::trim(listing, syntax, self.question)).unwrap_or_default();
        if self.counts() {
            let matches =
                if self.question.search.is_empty() { 0 } else { listing.text.matches(&self.question.search).count() };
            self.into.tallies.push(Tally { instructions, matches });
        }
        if Some(self.seen) == self.baseline {
            self.before = listing.clone();
        }
        if self.seen == self.into.shown_stage {
            self.into.ir = listing;
        }
        self.seen += 1;
        (self.finished)("print", None);
    }

    fn look_at_ir(&mut self, pipeline: &Pipeline<'_>) {
        let (module, is_shown) = (&pipeline.module, self.seen == self.into.shown_stage);
        let name_of = |id: GlobalId| describe_global(module, id)[1..].to_owned();
        let all = if is_shown || self.counts() { module.definitions() } else { Vec::new() };
        let chosen =
            self.question.function.as_ref().and_then(|name| all.iter().copied().find(|&id| name_of(id) == *name));
        if is_shown {
            self.into.functions = all.iter().copied().map(name_of).collect();
            let first = chosen.or(all.iter().copied().find(|&id| module.is_kernel(id))).or(all.first().copied());
            if let (Form::Graph(_), Some(id)) = (&self.question.form, first) {
                self.into.graph = graph::of_function(pipeline, id);
            }
        }
        let counted = all.iter().filter(|&&id| chosen.is_none_or(|chosen| chosen == id));
        let instructions = counted.map(|&id| module.size_of(id)).sum();
        self.take(self.wants_text().then(|| (pipeline.print(), Syntax::Ir)), instructions);
    }

    fn look_at_machine(&mut self, print: impl FnOnce() -> Listing) {
        let is_shown = self.seen == self.into.shown_stage;
        let Some(listing) = (is_shown || self.counts() || self.wants_text()).then(print) else {
            return self.take(None, 0);
        };
        let chosen = trim::function_lines(&listing.text, Syntax::Machine, self.question.function.as_deref());
        if is_shown {
            self.into.functions = listing.text.lines().filter_map(trim::machine_function).map(str::to_owned).collect();
            if let Form::Graph(_) = self.question.form {
                let first = chosen.clone().or_else(|| {
                    trim::function_lines(
                        &listing.text,
                        Syntax::Machine,
                        self.into.functions.first().map(String::as_str),
                    )
                });
                self.into.graph = first.map(|lines| machine_graph::of_lines(&listing, lines));
            }
        }
        let is_counted = |(index, line): &(usize, &str)| {
            line.starts_with('\t') && chosen.as_ref().is_none_or(|lines| lines.contains(index))
        };
        let instructions = listing.text.lines().enumerate().filter(is_counted).count();
        self.take(Some((listing, Syntax::Machine)), instructions);
    }

    fn note(&mut self, changed: bool, remarks: Vec<crate::Remark>) {
        let stage = &mut self.into.stages[self.seen - 1];
        stage.changed = Some(changed);
        (self.finished)(&stage.name, Some(self.seen - 1));
        self.into.remarks.extend(remarks.into_iter().map(|remark| (self.seen, remark)));
    }
}

pub(super) fn walk(
    request: &Request,
    question: &Question,
    into: &mut Exploration,
    finished: &mut dyn FnMut(&str, Option<usize>),
) -> Result<(), Failure> {
    let (target, chosen) = (question.target, chosen_passes(request, &crate::pipeline::o2())?);
    let pipeline = Pipeline::unverified(request, Strictness::Lenient)?;
    finished("parse", None);
    let mut pipeline = pipeline.verified()?;
    finished("verify", None);
    let kernels = warpglass_gpu::kernels(&pipeline.module).unwrap_or_default();
    into.kernels = kernels.into_iter().map(|id| signature::describe(&pipeline.module, id)).collect();
    let launch = Launch::of_kernel(request).ok().flatten().filter(|launch| pipeline.kernel(Some(launch)).is_ok());
    into.uses_launch = launch.is_some();
    into.chosen_passes = chosen.iter().map(|pass| crate::pipeline::spelling(request, pass)).collect();
    if let Some((launch, kernel)) = launch.as_ref().zip(pipeline.kernel(launch.as_ref()).ok()) {
        launch.size_local_parameters(&mut pipeline.module, kernel);
    }

    let (steps, passes) = (pipeline.steps.clone(), [chosen.clone(), lowering(request, target)].concat());
    let machine_stages = if target == Target::Amdgcn { warpglass_amdgcn::STAGES } else { &[] };
    let all = steps.iter().map(|step| step.describe()).chain(passes.iter().map(|it| (it.name, it.summary)));
    let describe = |(index, (name, summary)): (usize, (&str, &str))| Stage {
        name: name.to_owned(),
        summary: summary.to_owned(),
        is_lowering: index >= steps.len() + chosen.len(),
        is_machine: index >= steps.len() + passes.len(),
        changed: (index < steps.len()).then_some(true),
        milliseconds: None,
    };
    into.stages = all.chain(machine_stages.iter().map(|it| (it.name, it.summary))).enumerate().map(describe).collect();
    into.shown_stage = question.stage.unwrap_or(steps.len() + chosen.len()).min(into.stages.len());
    let baseline = if let Form::Changes(other) = question.form {
        Some(other.unwrap_or(into.shown_stage.saturating_sub(1)))
    } else {
        None
    };
    let mut collector = Collector { question, into, finished, baseline, before: Listing::default(), seen: 0 };

    // OpenMP's steps are part of reading C, which can also stop short of each.
    for &step in [Step::None].iter().chain(&steps).take(steps.len()) {
        match collector.counts() || collector.wants_text() || collector.seen == collector.into.shown_stage {
            true => collector.look_at_ir(&Pipeline::read(request, Strictness::Lenient, step)?),
            false => collector.take(None, 0),
        }
    }
    collector.look_at_ir(&pipeline);
    let lowered = passes.iter().enumerate().try_for_each(|(index, pass)| {
        if pass.name == GPU_OFFLOAD.name && collector.seen == collector.into.shown_stage {
            collector.into.nests = nests::pictures(&pipeline);
        }
        if index == chosen.len() {
            pipeline.merge_aliases(target, launch.as_ref());
        }
        let changed = pipeline.apply(pass)?;
        collector.note(changed, pipeline.take_remarks());
        collector.look_at_ir(&pipeline);
        Ok(())
    });
    let emitted = lowered.and_then(|()| {
        if target == Target::Amdgcn {
            emit_amdgcn(&mut pipeline, &mut collector)
        } else {
            pipeline.emit(target, launch.as_ref())
        }
    });
    let Collector { into, finished, before, seen, .. } = collector;
    if into.shown_stage.max(baseline.unwrap_or(0)) >= seen {
        // The failed stage may have left the module half done, so the one before it is made again.
        let form = if let Form::Changes(other) = question.form {
            Form::Changes(other.map(|it| it.min(seen - 1)))
        } else {
            question.form.clone()
        };
        let question = Question { stage: Some(into.shown_stage.min(seen - 1)), form, ..question.clone() };
        (into.tallies, into.remarks) = (Vec::new(), Vec::new());
        return walk(request, &question, into, finished);
    }
    let output = emitted.and_then(|emitted| pipeline.text(target, emitted)).map(|listing| pipeline.listing(listing));
    if let (Ok(listing), true) = (&output, question.resources) {
        into.usage = usage::of_kernels(&pipeline, target, &listing.text);
    }
    into.output = output
        .or_else(|failure| without_kernel(&pipeline, target, failure))
        .map(|listing| trim::trim(listing, Syntax::Output(target), question));
    if let (Ok(listing), true) = (&into.output, question.resources) {
        into.pressure = usage::pressure(&pipeline, listing);
    }
    into.remarks.extend(pipeline.take_remarks().into_iter().map(|remark| (into.stages.len(), remark)));
    into.remarks.sort_by_key(|(stage, remark)| (*stage, remark.line));
    into.warnings = pipeline.warnings;
    finished("emit", None);
    match (&question.form, &mut into.graph) {
        (Form::Changes(_), _) => (into.ir, into.changes) = diff::merge(&before, &into.ir),
        (Form::Graph(earlier), Some(graph)) => placement::place(graph, earlier),
        _ => {}
    }
    Ok(())
}

fn emit_amdgcn(pipeline: &mut Pipeline<'_>, collector: &mut Collector<'_>) -> Result<Emitted, Failure> {
    let request = pipeline.request;
    pipeline.emit_amdgcn(|machine, made, locator| {
        warpglass_amdgcn::STAGES.chunks(1).try_for_each(|stage| {
            let changed = machine.apply(stage, made)?;
            collector.note(changed, made.take().into_iter().map(|remark| locator.remark(remark)).collect());
            collector.look_at_machine(|| locator.listing(request, machine.listing()));
            Ok(())
        })
    })
}

/// A program for the host alone is no mistake.
fn without_kernel(pipeline: &Pipeline<'_>, target: Target, failure: Failure) -> Result<Listing, Failure> {
    let is_program = pipeline.request.language == Language::C || pipeline.module.find_global("main").is_some();
    let comment = if matches!(target, Target::Ptx | Target::Wgsl) { "//" } else { ";" };
    match &failure.diagnostics[..] {
        [only] if only.rule == "no-kernel" && is_program => Ok(Listing {
            text: format!("{comment} This program has no kernel.\n{comment} Run takes it to the simulator's host.\n"),
            origins: Vec::new(),
        }),
        _ => Err(failure),
    }
}
