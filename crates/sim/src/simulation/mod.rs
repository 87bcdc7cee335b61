//! Running a launch, at once or a few instructions at a time.

mod watch;

pub use watch::{Issue, WarpId};

use crate::barrier::Barriers;
use crate::engine::ones;
use crate::memory::Usage;
use crate::race::Order;
use crate::*;
use warpglass_ir::{Diagnostic, Result, Span};

/// How many instructions a warp issues before the next gets its turn.
const TURN: u64 = 4096;
/// For the registers and private memory of all threads of a block.
const BLOCK_BYTES: u64 = 512 << 20;

/// A launch under way. Where it is paused makes no difference to what it does.
pub struct Simulation {
    context: Context,
    start: Box<dyn Fn(Place) -> Box<dyn Warp>>,
    warp_width: u32,
    limits: Limits,
    print_buffer: Option<u64>,
    buffer_count: usize,
    blocks_started: u64,
    /// Of the block that is running; none once the launch is over.
    warps: Vec<(Box<dyn Warp>, Place, Pause)>,
    /// The warp whose turn it is, and the counts of steps at which that turn and the block must end.
    turn: usize,
    turn_end: u64,
    block_end: u64,
}

pub fn run(kernel: Box<dyn Kernel + '_>, launch: Launch, limits: Limits) -> Result<Outcome> {
    let mut simulation = Simulation::new(kernel, launch, limits)?;
    simulation.advance(u64::MAX);
    Ok(simulation.finish())
}

impl Simulation {
    pub fn new(kernel: Box<dyn Kernel + '_>, launch: Launch, limits: Limits) -> Result<Simulation> {
        let (mut memory, shape, span) = (Memory::default(), launch.shape, kernel.span());
        let buffer_count = launch.arguments.iter().filter(|it| matches!(it, Argument::Buffer { .. })).count();
        let arguments = bind(&*kernel, launch.arguments, &mut memory)?;
        let linked = kernel.link(shape, &arguments, &mut memory)?;
        for (name, bytes) in launch.globals {
            let contents = memory.variable(buffer_count, &name).and_then(|contents| contents.get_mut(..bytes.len()));
            let complaint = || {
                let size = bytes.len();
                format!(
                    "the launch fills {size} bytes of `{name}`, but the kernel has no such variable, or a smaller one"
                )
            };
            contents.ok_or_else(|| Diagnostic::error("launch", span, complaint()))?.copy_from_slice(&bytes);
        }
        Ok(Simulation { buffer_count, ..Simulation::linked(linked, memory, (shape, span), limits)? })
    }

    pub(crate) fn linked(
        linked: Linked,
        mut memory: Memory,
        (shape, span): (Shape, Span),
        limits: Limits,
    ) -> Result<Simulation> {
        let Linked { warp_width, is_lockstep, shared, private, spans, register_bytes, print_buffer, start } = linked;
        let threads = shape.threads_per_block().next_multiple_of(warp_width);
        if (register_bytes + 2 * private.size()) * u64::from(threads) > BLOCK_BYTES {
            let message = "the simulator has 512 MiB for the values and private memory of a block; use a smaller one";
            return Err(Diagnostic::too_large(span, message));
        }
        memory.set_layouts(shared, private, warp_width);
        let context = Context {
            place: Place { shape, block_id: [0; 3], warp: 0, first_thread: 0, mask: 0 },
            memory,
            order: Order::new(threads, if is_lockstep { warp_width } else { 1 }),
            barriers: Barriers::default(),
            steps: 0,
            counts: vec![Counts::default(); spans.len()],
            spans,
            findings: Default::default(),
            stdout: Vec::new(),
            is_stdout_cut: false,
            issued: (0, 0),
            arrivals: 0,
            watch: Default::default(),
        };
        let (buffer_count, blocks_started, warps, turn, turn_end, block_end) = Default::default();
        let mut simulation = Simulation {
            context,
            start,
            warp_width,
            limits,
            print_buffer,
            buffer_count,
            blocks_started,
            warps,
            turn,
            turn_end,
            block_end,
        };
        simulation.start_block();
        Ok(simulation)
    }

    /// Issues up to so many instructions, and says whether the launch has more.
    pub fn advance(&mut self, instructions: u64) -> bool {
        let until = self.context.steps.saturating_add(instructions);
        while !self.warps.is_empty() && self.context.steps < until {
            self.take_turn(until);
        }
        !self.warps.is_empty()
    }

    fn take_turn(&mut self, until: u64) {
        if let Err(finding) = self.run_warp(until) {
            self.context.findings.add(finding);
            self.warps.clear();
        }
    }

    /// The blocks that are done, all blocks, and the instructions issued.
    pub fn progress(&self) -> [u64; 3] {
        let running = u64::from(!self.warps.is_empty());
        let issued = self.context.counts.iter().map(|counts| counts.instructions).sum();
        [self.blocks_started - running, self.context.place.shape.blocks(), issued]
    }

    /// What the launch has done so far.
    pub fn finish(self) -> Outcome {
        let count = self.buffer_count;
        let (outcome, mut memory, _) = self.dismantle();
        Outcome { buffers: memory.release().take(count).map(|it| it.1.into_contents()).collect(), ..outcome }
    }

    /// The same without the buffers, but with all memory and the steps that were taken.
    pub(crate) fn dismantle(mut self) -> (Outcome, Memory, u64) {
        if let Some(buffer) = self.print_buffer.map(|address| self.context.memory.contents_from(address).to_vec()) {
            let is_full = crate::print_buffer::read(&buffer, |text| self.context.print(text));
            self.context.is_stdout_cut |= is_full;
        }
        let Context { memory, counts, spans, findings, stdout, is_stdout_cut, steps, .. } = self.context;
        let caveats = [
            (memory.is_history_full(), crate::finding::RACE_CHECK_SPENT),
            (findings.is_cut_short, crate::finding::FINDINGS_CUT),
            (is_stdout_cut, "only the first 1 MiB of the kernel's output is kept"),
        ];
        let outcome = Outcome {
            buffers: Vec::new(),
            counts: spans.into_iter().zip(counts).filter(|entry| entry.1 != Counts::default()).collect(),
            findings: findings.all,
            stdout: String::from_utf8_lossy(&stdout).into_owned(),
            caveats: caveats.into_iter().filter_map(|(applies, caveat)| applies.then_some(caveat)).collect(),
        };
        (outcome, memory, steps)
    }

    fn start_block(&mut self) {
        let (shape, width) = (self.context.place.shape, self.warp_width);
        self.warps.clear();
        if self.blocks_started == shape.blocks() {
            return;
        }
        let (block_id, threads) = (shape.block_id(self.blocks_started), shape.threads_per_block());
        for (warp, first_thread) in (0..threads).step_by(width as usize).enumerate() {
            let place = Place { shape, block_id, warp, first_thread, mask: ones(width.min(threads - first_thread)) };
            self.warps.push(((self.start)(place), place, Pause::Ready));
        }
        self.blocks_started += 1;
        self.context.barriers = Barriers::new(width, self.warps.iter().map(|entry| entry.1.mask).collect());
        self.context.memory.start_block();
        self.context.order.start_block();
        self.block_end = self.limits.per_launch.min(self.context.steps.saturating_add(self.limits.per_block));
        self.start_turn(0);
    }

    fn start_turn(&mut self, turn: usize) {
        (self.turn, self.turn_end) = (turn, self.context.steps + TURN);
        self.context.place = self.warps[turn].1;
        self.warps[turn].0.begin_turn();
    }

    fn run_warp(&mut self, until: u64) -> std::result::Result<(), Finding> {
        let (context, warps) = (&mut self.context, &mut self.warps);
        if context.steps >= self.block_end {
            return Err(self.step_limit());
        }
        let pause = warps[self.turn].0.run(context, until.min(self.turn_end).min(self.block_end))?;
        warps[self.turn].2 = pause;
        context.complete_barriers(|warp, lanes, tally| {
            warps[warp].0.leave_barrier(lanes, tally);
            warps[warp].2 = Pause::Ready;
        });
        if pause == Pause::Ready && context.steps < self.turn_end {
            return Ok(());
        }
        let mut following = (1..=warps.len()).map(|ahead| (self.turn + ahead) % warps.len());
        match following.find(|&turn| warps[turn].2 == Pause::Ready) {
            Some(turn) => self.start_turn(turn),
            None => context.deadlock().map_or(Ok(()), Err).map(|()| self.start_block())?,
        }
        Ok(())
    }

    fn step_limit(&self) -> Finding {
        let (context, (site, lanes)) = (&self.context, self.warps[self.turn].0.position());
        let action = match self.block_end == self.limits.per_launch {
            true => format!("is here when the launch reaches its limit of {} steps", self.limits.per_launch),
            false => {
                format!("is still running after its block's {} steps; is this loop endless?", self.limits.per_block)
            }
        };
        context.finding(FindingKind::StepLimit, site, crate::lanes(lanes).next().unwrap_or(0), &action)
    }
}

/// Each argument's bytes, with buffers put in memory.
fn bind(kernel: &dyn Kernel, arguments: Vec<Argument>, memory: &mut Memory) -> Result<Vec<Vec<u8>>> {
    let parameters = kernel.parameters();
    if parameters.len() != arguments.len() {
        let message = format!(
            "the kernel has {} parameters, but the launch gives {} arguments",
            parameters.len(),
            arguments.len()
        );
        return Err(Diagnostic::error("launch", kernel.span(), message));
    }
    let mut bound = Vec::<Vec<u8>>::new();
    for (argument, parameter) in arguments.into_iter().zip(parameters) {
        let bytes = match argument {
            Argument::Value(bytes) => bytes,
            Argument::Alias { of, offset } => {
                let start = bound.get(of).and_then(|address| address[..].try_into().ok()).map_or(0, u64::from_le_bytes);
                start.wrapping_add(offset).to_le_bytes().to_vec()
            }
            Argument::Buffer { name, element_size, bytes } => {
                memory.allocate(&name, element_size, bytes, Usage::Data).to_le_bytes().to_vec()
            }
        };
        if bytes.len() as u64 != parameter.size {
            let message =
                format!("this parameter has {} bytes, but the launch gives it {}", parameter.size, bytes.len());
            return Err(Diagnostic::error("launch", parameter.span, message));
        }
        bound.push(bytes);
    }
    Ok(bound)
}
