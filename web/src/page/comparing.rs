//! Runs that check the compiler: on every machine, and after every pass.

use crate::client::Client;
use crate::runner::{Machine, execute, flatten};
use crate::webgpu;
use leptos::prelude::*;
use warpglass::playground::{Agreement, CheckedRun, agreement};
use warpglass::{Engine, Failure, Request, RunResult};
use warpglass_web::Call;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Verdict {
    /// It could not be run.
    Absent,
    Same,
    Close,
    Different,
}

#[derive(Clone, PartialEq)]
pub struct Comparison {
    verdict: Verdict,
    summary: String,
    rows: Vec<(&'static str, Verdict, String)>,
}

fn findings(result: &RunResult) -> Option<String> {
    result.findings.first().map(|it| format!("line {}: {}: {}", it.line, it.kind, it.message))
}

pub async fn across_machines(client: &Client, request: Request) -> Result<Comparison, String> {
    let reference = execute(client, request.clone(), Machine::Simulator(Engine::Ir)).await?;
    let mut rows = vec![("IR", Verdict::Same, "the others are compared with this".to_owned())];
    let others = [
        ("PTX", Machine::Simulator(Engine::Ptx)),
        ("AMDGCN", Machine::Simulator(Engine::Amdgcn)),
        ("WebGPU", Machine::WebGpu),
    ];
    for (name, machine) in others {
        let (verdict, text) = match execute(client, request.clone(), machine).await {
            Ok(_) if machine == Machine::WebGpu && webgpu::adapter().await.is_none() => {
                (Verdict::Absent, "not run: this browser has no WebGPU".to_owned())
            }
            Err(message) => (Verdict::Absent, format!("not run: {message}")),
            Ok(result) => {
                match (result.warnings.iter().find(|it| it.rule == "stand-in"), agreement(&reference, &result)) {
                    (Some(warning), _) => (Verdict::Absent, format!("not run: {}", warning.message)),
                    (_, Agreement::Different(it)) => {
                        (Verdict::Different, format!("differs first {}", it.sentence("IR has", "this has")))
                    }
                    _ if reference.findings.is_empty() && !result.findings.is_empty() => {
                        (Verdict::Different, findings(&result).unwrap_or_default())
                    }
                    (_, Agreement::Close(it)) => (
                        Verdict::Close,
                        format!("differs only in rounding, first {}", it.sentence("IR has", "this has")),
                    ),
                    (_, Agreement::Same) => (Verdict::Same, "the same".to_owned()),
                }
            }
        };
        rows.push((name, verdict, text));
    }
    let ran = rows.iter().filter(|row| row.1 != Verdict::Absent).count();
    let verdict =
        rows[1..].iter().map(|row| row.1).fold(Verdict::Absent, |worst, it| if it > worst { it } else { worst });
    let who = if ran == rows.len() { "All four machines".to_owned() } else { format!("The {ran} machines that ran") };
    let mut summary = match verdict {
        Verdict::Absent => "Only the IR could be run.".to_owned(),
        Verdict::Same => format!("{who} agree."),
        Verdict::Close => format!("{who} agree, but for the rounding of floats."),
        Verdict::Different => "The machines disagree.".to_owned(),
    };
    summary.extend(
        findings(&reference).map(|it| format!(" The program has a fault, so it has no one right result: {it}.")),
    );
    Ok(Comparison { verdict, summary, rows })
}

pub async fn across_passes(client: &Client, request: Request, engine: Engine) -> Result<Comparison, String> {
    let checked = flatten(client.call::<Result<CheckedRun, Failure>>(Call::CheckPasses(request, engine)).await)?;
    let (verdict, summary) = match checked.result.findings.first() {
        None => (Verdict::Same, format!("The result is the same after each of {} passes.", checked.harmless_passes)),
        Some(it) if it.kind == "changed-by-pass" => (Verdict::Different, format!("{}.", it.message)),
        Some(_) => (
            Verdict::Different,
            format!("The program has a fault before any pass: {}.", findings(&checked.result).unwrap_or_default()),
        ),
    };
    Ok(Comparison { verdict, summary, rows: Vec::new() })
}

pub fn sign(verdict: Verdict) -> impl IntoView {
    let (class, sign) = match verdict {
        Verdict::Absent => ("sign hint", "–"),
        Verdict::Same => ("sign applied", "✓"),
        Verdict::Close => ("sign applied", "≈"),
        Verdict::Different => ("sign missed", "✕"),
    };
    view! { <span class=class aria-hidden="true">{sign}</span> }
}

#[component]
pub fn ComparisonView(comparison: Comparison) -> impl IntoView {
    let row = |(name, verdict, text): (&'static str, Verdict, String)| view! { <li>{sign(verdict)}<b>{name}</b>" "{text}</li> };
    view! {
        <p class="verdict" role="status">{sign(comparison.verdict)}" "{comparison.summary}</p>
        <ul class="verdicts" aria-label="Machines">{comparison.rows.into_iter().map(row).collect_view()}</ul>
    }
}
