//! The debugger. It lists all that one warp of a launch does, and goes to any of those steps by running the launch
//! again, so going back needs no log of changes. A scene shows the state just after its step.

mod accesses;
mod memory;
mod notation;
mod registers;

pub use accesses::{AccessPicture, Reach, Slot};
pub use memory::{MemoryWindow, ObjectInfo};
pub use notation::{Notation, Shown};
pub use registers::RegisterRow;

use crate::{Engine, Failure, Request, playground::Run};
use serde::{Deserialize, Serialize};
use warpglass_ir::LineIndex;
use warpglass_sim::{Issue, Simulation, WarpId};

/// Of one warp.
const MOST_STEPS: usize = 200_000;
/// How many steps' lanes a scene has, up to its own.
const HISTORY: usize = 48;

/// Links hold this. All count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Spot {
    pub launch: u32,
    pub block: u32,
    pub warp: u32,
    pub step: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Move {
    #[default]
    Stay,
    Step,
    Back,
    /// To the first step that comes from another source line.
    NextLine,
    NextBreakpoint,
    LastBreakpoint,
    NextBarrier,
    NextAccess,
    /// To the first time that there is a finding of this kind at this line, in whichever warp.
    Finding(String, u32),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Probe {
    pub from: Spot,
    pub movement: Move,
    /// Lines of the source, and of the code that runs.
    pub breakpoints: [Vec<u32>; 2],
    /// Without one, the registers are those of the latest instructions.
    pub filter: String,
    pub notation: Notation,
    /// An object and its first element to show. Without one, memory follows the accesses.
    pub object: Option<(usize, u64)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub spot: Spot,
    pub steps: u32,
    pub blocks: u64,
    pub warps: u32,
    pub block_id: [u32; 3],
    /// The code that runs, and the step's line in it and in the source.
    pub code: String,
    pub code_line: u32,
    pub line: u32,
    /// For each lane that has a thread, its index in the block.
    pub threads: Vec<[u32; 3]>,
    /// The lanes of the latest steps. The last is this one's.
    pub masks: Vec<u64>,
    pub accesses: Vec<AccessPicture>,
    pub registers: Vec<RegisterRow>,
    pub memory: MemoryWindow,
    /// Those that this step is the first to have.
    pub findings: Vec<String>,
    /// Why the move ended short of its goal.
    pub note: Option<String>,
}

#[derive(Clone, Copy)]
struct Step {
    issue: Issue,
    code_line: u32,
    line: u32,
}

#[derive(Default)]
struct Trace {
    /// With a step of 0.
    of: Option<Spot>,
    steps: Vec<Step>,
    code: String,
    findings: Vec<String>,
}

pub struct Debugger<'a> {
    request: &'a Request,
    engine: Engine,
    /// With the number of the launch that it is in.
    run: Option<(Run<'a>, u32)>,
    trace: Trace,
    /// The object and the element that were last touched.
    touched: (usize, u64),
}

fn warp_of(spot: Spot) -> WarpId {
    (spot.block.into(), spot.warp as usize)
}

impl<'a> Debugger<'a> {
    pub fn new(request: &'a Request, engine: Engine) -> Debugger<'a> {
        Debugger { request, engine, run: None, trace: Trace::default(), touched: (0, 0) }
    }

    /// A run that is in a launch, and not yet past a time.
    fn run_before(&mut self, launch: u32, time: u64) -> Result<&mut Run<'a>, Failure> {
        let is_early = |it: &(Run<'_>, u32)| it.1 == launch && it.0.simulation().is_some_and(|it| it.0.time() <= time);
        let run = match self.run.take().filter(is_early) {
            Some((run, _)) => run,
            None => {
                let mut run = Run::legible(self.request, self.engine)?;
                if !run.reach_launch(launch) {
                    return Err(Failure::in_options(match run.finish()?.launches {
                        0 => "this launches no kernel, and the debugger steps through kernels only".to_owned(),
                        count => format!("there is no such launch: the last is number {count}"),
                    }));
                }
                run
            }
        };
        Ok(&mut self.run.insert((run, launch)).0)
    }

    /// Gives the spot with a block and a warp that exist.
    fn trace(&mut self, wanted: Spot) -> Result<Spot, Failure> {
        if self.trace.of == Some(Spot { step: 0, ..wanted }) {
            return Ok(wanted);
        }
        let run = self.run_before(wanted.launch, 0)?;
        let simulation = run.launch();
        let (shape, width) = (simulation.shape(), simulation.warp_width());
        let block = u64::from(wanted.block).min(shape.blocks() - 1) as u32;
        let spot = Spot { block, warp: wanted.warp.min((shape.threads_per_block() - 1) / width), ..wanted };
        let issues = simulation.trace(warp_of(spot), MOST_STEPS);
        let findings = simulation.findings().to_vec();
        if issues.is_empty() {
            let cause = findings.last().map_or(String::new(), |finding| format!(": {}", finding.message));
            return Err(Failure::in_options(format!("the launch ends before this warp starts{cause}")));
        }
        let code = run.code();
        let lines = LineIndex::new(&code);
        let step = |issue: Issue| Step { issue, code_line: lines.line(issue.span.start), line: run.line(issue.span) };
        let steps = issues.into_iter().map(step).collect();
        let findings = findings.into_iter().map(|it| run.locate(it)).map(|it| format!("{}: {}", it.kind, it.message));
        self.trace = Trace { of: Some(Spot { step: 0, ..spot }), steps, findings: findings.collect(), code };
        Ok(spot)
    }

    fn find(&mut self, kind: &str, line: u32) -> Result<Spot, Failure> {
        let (mut run, mut launch) = (Run::legible(self.request, self.engine)?, 0);
        while run.reach_launch(launch) {
            if let Some(((block, warp), position)) = run.seek_finding(kind, line) {
                let spot = self.trace(Spot { launch, block: block as u32, warp: warp as u32, step: 0 })?;
                let step = self.trace.steps.partition_point(|step| step.issue.findings.1 <= position);
                return Ok(Spot { step: step as u32, ..spot });
            }
            launch += 1;
        }
        Err(Failure::in_options("no kernel has this finding, and the debugger steps through kernels only"))
    }

    /// `None` if no step is a goal of the move.
    fn goal(&self, spot: Spot, probe: &Probe) -> Option<usize> {
        let (steps, at) = (&self.trace.steps, (spot.step as usize).min(self.trace.steps.len() - 1));
        let [in_source, in_code] = &probe.breakpoints;
        let is_breakpoint = |&index: &usize| {
            let enters_line = index == 0 || steps[index - 1].line != steps[index].line;
            enters_line && in_source.contains(&steps[index].line) || in_code.contains(&steps[index].code_line)
        };
        let mut later = at + 1..steps.len();
        match probe.movement {
            Move::Stay | Move::Finding(..) => Some(spot.step as usize).filter(|&step| step == at),
            Move::Step => later.next(),
            Move::Back => at.checked_sub(1),
            Move::NextLine => later.find(|&index| ![0, steps[at].line].contains(&steps[index].line)),
            Move::NextBreakpoint => later.find(is_breakpoint),
            Move::LastBreakpoint => (0..at).rfind(is_breakpoint),
            Move::NextBarrier => later.find(|&index| steps[index].issue.is_barrier),
            Move::NextAccess => later.find(|&index| steps[index].issue.is_access),
        }
    }

    pub fn look(&mut self, probe: &Probe) -> Result<Scene, Failure> {
        let spot = match &probe.movement {
            Move::Finding(kind, line) => self.find(kind, *line)?,
            _ => self.trace(probe.from)?,
        };
        let (count, is_backward) =
            (self.trace.steps.len(), matches!(probe.movement, Move::Back | Move::LastBreakpoint));
        let (at, note) = match self.goal(spot, probe) {
            Some(at) => (at, None),
            None if is_backward => (0, Some("This is the warp's first step.".to_owned())),
            None if count == MOST_STEPS => {
                (count - 1, Some(format!("The debugger follows the first {MOST_STEPS} steps of a warp.")))
            }
            None => (count - 1, Some("This is the warp's last step.".to_owned())),
        };
        Ok(Scene { note, ..self.scene(Spot { step: at as u32, ..spot }, probe)? })
    }

    fn scene(&mut self, spot: Spot, probe: &Probe) -> Result<Scene, Failure> {
        let (at, warp) = (spot.step as usize, warp_of(spot));
        let Step { issue, code_line, line } = self.trace.steps[at];
        self.run_before(spot.launch, issue.time)?;
        let (run, trace) = (&mut self.run.as_mut().expect("a run has been kept").0, &self.trace);
        let buffers = run.buffer_types();
        let simulation: &mut Simulation = run.launch();
        simulation.advance(issue.time - simulation.time());
        let before = simulation.registers(warp, issue.site).unwrap_or_default();
        let window = |simulation: &Simulation, touched, touches: &[_]| {
            memory::window(simulation, probe.object.unwrap_or(touched), touches, (&buffers, probe.notation))
        };
        let earlier_memory = window(simulation, self.touched, &[]);
        let touches = simulation.watch_instruction();
        self.touched = memory::first_touched(simulation, &touches).unwrap_or(self.touched);
        // A block's last step takes its registers and its shared memory with it.
        let (after, memory) = match simulation.registers(warp, issue.site) {
            Some(after) => (after, window(simulation, self.touched, &touches)),
            None => (before.clone(), earlier_memory),
        };
        let lines: Vec<_> = trace.code.lines().collect();
        let latest = trace.steps[..=at].iter().rev().filter_map(|step| lines.get(step.code_line as usize - 1).copied());
        let (shape, width) = (simulation.shape(), simulation.warp_width());
        let threads =
            (0..simulation.lanes_of(warp.1).count_ones()).map(|lane| shape.thread_id(spot.warp * width + lane));
        Ok(Scene {
            spot,
            steps: trace.steps.len() as u32,
            blocks: shape.blocks(),
            warps: shape.threads_per_block().div_ceil(width),
            block_id: shape.block_id(warp.0),
            code: trace.code.clone(),
            code_line,
            line,
            threads: threads.collect(),
            masks: trace.steps[(at + 1).saturating_sub(HISTORY)..=at].iter().map(|step| step.issue.lanes).collect(),
            accesses: touches.iter().map(|touch| accesses::picture(touch, width)).collect(),
            registers: registers::rows(simulation, [before, after], latest, probe),
            memory,
            findings: trace.findings[issue.findings.0..issue.findings.1].to_vec(),
            note: None,
        })
    }
}
