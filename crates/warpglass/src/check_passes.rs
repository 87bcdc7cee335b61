//! Finding the pass that changes what a launch gives.

use crate::agreement::{Agreement, agreement};
use crate::launch::Launch;
use crate::pipeline::{Pipeline, chosen_passes, o2, spelling};
use crate::{Engine, Failure, Finding, Request, RunResult, run};

#[derive(serde::Serialize, serde::Deserialize)]
pub struct CheckedRun {
    /// Of the last run. If a pass changed the result, its first finding says which.
    pub result: RunResult,
    /// How many passes were found to keep the result.
    pub harmless_passes: usize,
}

/// Runs the launch before any pass, and after each that changes the IR. Without passes named, they are those of `-O2`.
///
/// A launch that has findings from the start has no one right result, so it is not followed further.
pub fn check_passes(request: &Request, engine: Engine) -> Result<CheckedRun, Failure> {
    let passes = chosen_passes(request, &o2())?;
    let run_after = |count: usize| {
        let passes = Some(passes[..count].iter().map(|pass| spelling(request, pass)).collect());
        run(&Request { passes, ..request.clone() }, engine)
    };
    let mut pipeline = Pipeline::new(request)?;
    let mut launch = Launch::or_main(Launch::of(request)?, &pipeline)?;
    let entry = match launch.function {
        Some(_) => pipeline.locate(launch.host_function(&pipeline.module))?,
        None => pipeline.focus(Some(&mut launch))?,
    };
    let line = pipeline.locator.line(pipeline.module[entry].span);
    let mut result = run_after(0)?;
    for (done, pass) in passes.iter().enumerate() {
        if !result.findings.is_empty() {
            return Ok(CheckedRun { result, harmless_passes: 0 });
        }
        if pipeline.apply(pass)? {
            let before = std::mem::replace(&mut result, run_after(done + 1)?);
            if let Some(change) = difference(&before, &result) {
                let message =
                    format!("`{}`, pass {} of {}, changes the result: {change}", pass.name, done + 1, passes.len());
                result
                    .findings
                    .insert(0, Finding { kind: "changed-by-pass".into(), line, message, other_line: None, count: 1 });
                return Ok(CheckedRun { result, harmless_passes: done });
            }
        }
    }
    Ok(CheckedRun { result, harmless_passes: passes.len() })
}

fn difference(before: &RunResult, after: &RunResult) -> Option<String> {
    let in_findings = after.findings.first().map(|finding| format!("there is now a finding, `{}`", finding.kind));
    in_findings.or(match agreement(before, after) {
        Agreement::Same => None,
        Agreement::Close(it) | Agreement::Different(it) => {
            Some(format!("{} was {}, and is now {}", it.place, it.values[0], it.values[1]))
        }
    })
}
