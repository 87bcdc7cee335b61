//! Running a list of passes.
//!
//! In a large module, the passes that work on one function at a time take a batch of functions all the way before the
//! next, which saves fetching every body from memory for every pass. Runs of batches go to different threads, each with a
//! [`Fork`] of the module. The batches do not depend on the number of threads, and so neither does the result.

use crate::{Pass, Remarks, Run};
use warpglass_analysis::set_aside;
use warpglass_ir::*;

/// About as many instructions as stay in a processor's own cache, with their analyses.
const BATCH: usize = 2048;

/// Applies each of the passes.
pub fn apply_all(passes: &[&Pass], module: &mut Module, remarks: &mut Remarks) -> Result<()> {
    let is_local = |pass: &Pass| matches!(pass.run, Run::Function(_));
    for group in passes.chunk_by(|first, second| is_local(first) && is_local(second)) {
        match is_local(group[0]) {
            true => group[0].apply_as(module, remarks, |module, remarks| apply_in_batches(group, module, remarks))?,
            false => group[0].apply(module, remarks)?,
        };
    }
    Ok(())
}

struct Batch<'a> {
    functions: &'a [GlobalId],
    size: usize,
    /// Its part of what unrolling may still add, since it cannot know what the others take.
    unroll_allowance: u64,
}

fn batches<'a>(module: &Module, functions: &'a [GlobalId]) -> Vec<Batch<'a>> {
    let (total, left) = (module.inst_count() as u64, limits::UNROLLED_INSTS - module.unrolled_insts);
    let (mut batches, mut start, mut size) = (Vec::new(), 0, 0);
    for (&id, end) in functions.iter().zip(1..) {
        size += module.size_of(id);
        if size >= BATCH || end == functions.len() {
            batches.push(Batch {
                functions: &functions[start..end],
                size,
                unroll_allowance: left * size as u64 / total,
            });
            (start, size) = (end, 0);
        }
    }
    batches
}

/// What one thread has done.
struct Outcome {
    changed: Result<bool>,
    /// For each pass.
    remarks: Vec<Remarks>,
}

fn apply_in_batches(passes: &[&Pass], module: &mut Module, remarks: &mut Remarks) -> Result<bool> {
    let functions = module.definitions();
    let shares = threads::shares(batches(module, &functions), |batch| passes.len() * batch.size, Fork::cost(module));
    let mut outcomes = match &shares[..] {
        [own, others @ ..] if threads::ARE_AVAILABLE && !others.is_empty() => {
            let lent = |share: &[Batch<'_>]| share.iter().flat_map(|batch| batch.functions).copied().collect();
            let mut forks: Vec<_> = others.iter().map(|share| module.fork(lent(share))).collect();
            let modules = forks.iter_mut().map(|fork| &mut fork.module);
            let jobs = std::iter::once((own, &mut *module)).chain(others.iter().zip(modules)).collect();
            let outcomes = threads::map(jobs, |(share, module)| apply_to_share(passes, share, module, remarks));
            forks.into_iter().for_each(|fork| module.join(fork));
            outcomes
        }
        _ => vec![apply_to_share(passes, &shares[0], module, remarks)],
    };
    for position in 0..passes.len() {
        outcomes.iter_mut().for_each(|outcome| remarks.append(&mut outcome.remarks[position]));
    }
    outcomes.into_iter().try_fold(false, |changed, outcome| Ok(changed | outcome.changed?))
}

fn apply_to_share(passes: &[&Pass], share: &[Batch<'_>], module: &mut Module, earlier: &Remarks) -> Outcome {
    let mut remarks: Vec<_> = passes.iter().map(|pass| earlier.continuation(pass.name)).collect();
    let changed = share.iter().try_fold(false, |mut changed, batch| {
        module.unroll_ceiling = Some(module.unrolled_insts + batch.unroll_allowance);
        for (pass, remarks) in passes.iter().zip(&mut remarks) {
            changed |= pass.run_on(batch.functions, module, remarks)?;
            pass.check(|| errors_in(module, batch.functions))?;
        }
        batch.functions.iter().filter_map(|&id| module[id].body()).for_each(|body| set_aside(module, body));
        Ok(changed)
    });
    module.unroll_ceiling = None;
    Outcome { changed, remarks }
}
