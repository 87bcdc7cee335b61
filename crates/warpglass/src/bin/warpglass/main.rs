//! The `warpglass` command.

mod arguments;
mod files;
mod render;

use anstream::{eprint, eprintln};
use arguments::{Arguments, Command, Input, Options, Outputs};
use clap::{CommandFactory, Parser};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use warpglass::playground::{self, CheckedRun, Run};
use warpglass::{Diagnostic, Failure, Language, Output, Request, RunResult, Target, permalink};

/// The system's allocator and its page faults were a quarter of a large compile.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Why a command ends early.
pub enum Stop {
    Failed(String),
    /// The reason has been printed; this is the exit status.
    Reported(u8),
}

fn main() -> ExitCode {
    match execute(Arguments::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Stop::Reported(status)) => ExitCode::from(status),
        Err(Stop::Failed(message)) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn execute(command: Command) -> Result<(), Stop> {
    match command {
        Command::Verify { input } => {
            let job = Job::new(&input, None)?;
            job.report(warpglass::verify(&job.request)).map(|warnings| job.print(&warnings))
        }
        Command::Opt { input, options, outputs } => {
            let job = Job::new(&input, None)?.with(options, None, outputs.remarks.is_some());
            job.write_output(&outputs, job.report(warpglass::optimize(&job.request))?)
        }
        Command::Compile { input, target, options, launch, outputs, resources, layout } => {
            if layout.is_some() && !matches!(target, Target::Spirv | Target::Wgsl) {
                eprintln!("error: only the targets spirv and wgsl have a `--layout`");
                return Err(Stop::Reported(2));
            }
            let mut job = Job::new(&input, launch.launch)?.with(options, launch.kernel, outputs.remarks.is_some());
            job.request.origins = resources;
            let output = job.report(warpglass::compile(&job.request, target))?;
            for kernel in output.resources.iter().filter(|_| resources) {
                eprint!("{}", render::resources(kernel, &job.request.source));
            }
            if let Some((path, json)) = layout.zip(output.layout.as_ref()) {
                files::write(Some(&path), json.as_bytes())?;
            }
            job.write_output(&outputs, output)
        }
        Command::Run { input, launch, on, options, json, lines, check_passes } => {
            let job = Job::new(&input, launch.launch)?.with(options, launch.kernel, false);
            let result = match check_passes {
                true => announce(job.report(playground::check_passes(&job.request, on))?),
                false => job.report(Run::new(&job.request, on).and_then(run_with_progress))?,
            };
            job.print(&result.warnings);
            let table = if lines { render::line_table(&result, &job.request.source) } else { String::new() };
            files::write(
                None,
                if json { result.to_json() + "\n" } else { render::summary(&result) + &table }.as_bytes(),
            )?;
            if !json {
                eprint!("{}", render::errors_and_status(&result));
            }
            for finding in &result.findings {
                eprintln!("{}", render::finding(finding, (&job.source_name, &job.request.source)));
            }
            if result.findings.is_empty() && result.exit_status == 0 { Ok(()) } else { Err(Stop::Reported(1)) }
        }
        Command::Analyze { input, passes } => {
            let mut job = Job::new(&input, None)?;
            job.request.passes = passes.names();
            files::write(None, render::analyses(&job.report(playground::analyze(&job.request))?).as_bytes())
        }
        Command::Passes => {
            let lines: String = playground::passes().map(|(name, summary)| format!("{name:23}{summary}\n")).collect();
            files::write(None, lines.as_bytes())
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "warpglass", &mut script);
            files::write(None, &script)
        }
        Command::Link { input, launch, base } => {
            let (Request { source, launch, .. }, mut state) =
                (Job::new(&input, launch)?.request, permalink::State::default());
            (state.source, state.shows_run, state.launch) = (source, launch.is_some(), launch);
            let fragment = permalink::encode(&state).map_err(|error| Stop::Failed(error.to_string()))?;
            files::write(None, format!("{}#{fragment}\n", base.split('#').next().unwrap_or_default()).as_bytes())
        }
    }
}

fn announce(CheckedRun { result, harmless_passes }: CheckedRun) -> RunResult {
    if result.findings.is_empty() {
        eprintln!("the result is the same after each of {harmless_passes} passes");
    }
    result
}

/// On a terminal, a long run says how far it has come.
fn run_with_progress(mut run: Run<'_>) -> Result<RunResult, Failure> {
    const INSTRUCTIONS: u64 = 100_000;
    const PATIENCE: Duration = Duration::from_millis(300);
    let (is_terminal, mut last_word, mut width) = (std::io::stderr().is_terminal(), Instant::now(), 0);
    while run.advance(INSTRUCTIONS) {
        if is_terminal && last_word.elapsed() > PATIENCE {
            let line = format!("running {}", run.progress());
            (last_word, width) = (Instant::now(), line.len());
            eprint!("\r{line}");
        }
    }
    if width > 0 {
        eprint!("\r{:width$}\r", "");
    }
    run.finish()
}

/// A request, and the names of the files that it came from.
struct Job {
    request: Request,
    source_name: String,
    launch_name: String,
}

fn language_of(file: &Path) -> Language {
    match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("ptx") => Language::Ptx,
        Some("s") => Language::Amdgcn,
        Some("c") => Language::C,
        Some("cu" | "cuh" | "hip" | "cpp" | "cc") => Language::Cuda,
        _ => Language::Ll,
    }
}

impl Job {
    fn new(input: &Input, launch: Option<PathBuf>) -> Result<Job, Stop> {
        let mut request = Request::new(files::read_text(&input.file)?);
        request.language = input.language.unwrap_or_else(|| language_of(&input.file));
        request.launch = launch.as_deref().map(files::read_text).transpose()?;
        Ok(Job {
            request,
            source_name: files::display_name(&input.file),
            launch_name: files::display_name(&launch.unwrap_or_default()),
        })
    }

    fn with(mut self, options: Options, kernel: Option<String>, remarks: bool) -> Job {
        (self.request.passes, self.request.max_registers) = (options.passes.names(), options.max_registers);
        (self.request.arch, self.request.kernel, self.request.remarks) = (options.arch, kernel, remarks);
        self
    }

    fn write_output(&self, outputs: &Outputs, output: Output) -> Result<(), Stop> {
        self.print(&output.diagnostics);
        if let Some(path) = &outputs.remarks {
            files::write(
                Some(path),
                (serde_json::to_string_pretty(&output.remarks).unwrap_or_default() + "\n").as_bytes(),
            )?;
        }
        let binary = output.binary.filter(|_| outputs.output.is_some());
        files::write(outputs.output.as_deref(), &binary.unwrap_or(output.listing.text.into_bytes()))
    }

    fn print(&self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            let file = match diagnostic.input {
                warpglass::Input::Source => Some((&self.source_name[..], &self.request.source[..])),
                warpglass::Input::Launch => self.request.launch.as_deref().map(|text| (&self.launch_name[..], text)),
                _ => None,
            };
            eprintln!("{}", render::diagnostic(diagnostic, file));
        }
    }

    fn report<T>(&self, outcome: Result<T, Failure>) -> Result<T, Stop> {
        outcome.map_err(|failure| {
            self.print(&failure.diagnostics);
            Stop::Reported(if failure.diagnostics.iter().all(|it| it.input == warpglass::Input::Options) {
                2
            } else {
                1
            })
        })
    }
}
