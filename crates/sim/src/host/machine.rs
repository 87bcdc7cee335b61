//! The state of a host program, and the turns of its threads.

use super::access::Origins;
use super::calls::{Callee, Frame, Then};
use super::code::{Cell, Code};
use super::device::Device;
use super::heap::Heap;
use super::library::Library;
use super::race::{MOST_THREADS, Order};
use crate::context::STDOUT_BYTES;
use crate::finding::Findings;
use crate::{Finding, FindingKind};
use rustc_hash::FxHashMap;
use std::rc::Rc;
use warpglass_ir::{Diagnostic, Span};

/// Turns are short, so that a race also shows in the results.
const TURN: u64 = 61;

/// Why a program ends before its first thread does.
pub enum Halt {
    Fault(Finding),
    Refusal(Box<Diagnostic>),
    Exit(i32),
}

pub type Halting<T> = Result<T, Box<Halt>>;

impl From<Box<Diagnostic>> for Box<Halt> {
    fn from(error: Box<Diagnostic>) -> Box<Halt> {
        Box::new(Halt::Refusal(error))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Activity {
    #[default]
    Ended,
    Ready,
    /// Until another thread changes something in a runtime.
    Waiting,
}

#[derive(Default)]
pub struct Thread {
    pub activity: Activity,
    /// Its next step, while another thread has the turn.
    pub at: usize,
    /// The slots of all its calls.
    pub cells: Vec<Cell>,
    pub frames: Vec<Frame>,
    /// The addresses of its stack objects, and their bytes.
    pub objects: Vec<u64>,
    pub stack_bytes: u64,
    /// The rest of a library function, which comes before its next step.
    pub pending: Option<Then>,
    /// Its copies of variables, by the addresses of the first thread's. They outlast it, for the next in its place.
    pub locals: FxHashMap<u64, u64>,
}

#[derive(Default)]
pub struct Machine {
    pub code: Rc<Code>,
    /// By the positions that their addresses give.
    pub callees: Rc<Vec<Callee>>,
    pub relatives: Vec<u64>,
    /// What each variable that threads have copies of holds at first, by its address.
    pub thread_locals: FxHashMap<u64, Vec<u8>>,
    pub heap: Heap,
    pub order: Order,
    pub origins: Origins,
    pub threads: Vec<Thread>,
    pub live_threads: usize,
    /// The thread whose turn it is, its step, and the count of steps at which its turn ends.
    pub current: usize,
    pub at: usize,
    pub turn_end: u64,
    pub steps: u64,
    pub findings: Findings,
    /// Standard output and standard error.
    pub streams: [Vec<u8>; 2],
    pub is_output_cut: bool,
    pub library: Library,
    pub device: Device,
}

impl Machine {
    pub fn span(&self) -> Span {
        self.code.spans.get(self.at).copied().unwrap_or_default()
    }

    #[inline]
    pub fn thread(&mut self) -> &mut Thread {
        &mut self.threads[self.current]
    }

    /// `action` is what the thread did, such as "divides by zero".
    fn finding(&self, kind: FindingKind, action: &str, other: Option<Span>) -> Finding {
        let subject = if self.live_threads > 1 { format!("thread {}", self.current) } else { "the host".to_owned() };
        Finding { kind, span: self.span(), message: format!("{subject} {action}"), other, count: 1 }
    }

    /// A finding that ends the run.
    #[cold]
    pub fn fault(&self, kind: FindingKind, action: &str) -> Box<Halt> {
        self.fault_with(kind, action, None)
    }

    #[cold]
    pub fn fault_with(&self, kind: FindingKind, action: &str, other: Option<Span>) -> Box<Halt> {
        Box::new(Halt::Fault(self.finding(kind, action, other)))
    }

    /// Records a finding that the run survives.
    #[cold]
    pub fn report(&mut self, kind: FindingKind, other: Option<Span>, action: &dyn Fn(&Machine) -> String) {
        if self.findings.is_new(kind, self.span(), other) {
            self.findings.add(self.finding(kind, &action(self), other));
        }
    }

    pub fn print(&mut self, stream: usize, bytes: &[u8]) {
        let room = STDOUT_BYTES - self.streams[stream].len();
        self.is_output_cut |= bytes.len() > room;
        self.streams[stream].extend(&bytes[..bytes.len().min(room)]);
        self.steps += bytes.len() as u64;
    }

    /// Starts a thread that knows all that the current one has done, and gives its position.
    pub fn spawn(&mut self, start: Then) -> Halting<usize> {
        let free = self.threads.iter().position(|thread| thread.activity == Activity::Ended);
        let position = free.unwrap_or(self.threads.len());
        if position == MOST_THREADS {
            return Err(
                Diagnostic::too_large(self.span(), format!("the simulator runs {MOST_THREADS} host threads")).into()
            );
        }
        self.threads.extend(free.is_none().then(Thread::default));
        let known = if position == 0 { Default::default() } else { self.order.release(self.current) };
        self.order.start(position, &known);
        let thread = &mut self.threads[position];
        (thread.activity, thread.at, thread.pending) = (Activity::Ready, self.at, Some(start));
        (self.live_threads, self.turn_end) = (self.live_threads + 1, self.turn_end.min(self.steps));
        self.steps += 100;
        Ok(position)
    }

    /// Lets each thread that waits look again at what it waits for.
    pub fn wake_all(&mut self) {
        let waiting = self.threads.iter_mut().filter(|thread| thread.activity == Activity::Waiting);
        waiting.for_each(|thread| thread.activity = Activity::Ready);
        self.steps += self.threads.len() as u64;
    }

    /// Runs until so many steps are counted, or a kernel is to be launched.
    pub fn run(&mut self, until: u64) -> Halting<()> {
        while self.steps < until && self.device.pending.is_none() {
            if self.steps >= self.turn_end || self.thread().activity != Activity::Ready {
                self.next_turn()?;
            }
            match self.thread().pending.take() {
                Some(rest) => rest(self, 0).and_then(|reply| self.settle(reply))?,
                None => self.execute(until)?,
            }
        }
        Ok(())
    }

    fn next_turn(&mut self) -> Halting<()> {
        self.threads[self.current].at = self.at;
        let count = self.threads.len();
        let with = |activity: Activity, first: usize| {
            (first..first + count).map(|at| at % count).find(|&at| self.threads[at].activity == activity)
        };
        let ready = with(Activity::Ready, self.current + 1);
        self.current = ready.or_else(|| with(Activity::Waiting, self.current)).unwrap_or(0);
        self.at = self.threads[self.current].at;
        self.turn_end = if self.live_threads > 1 { self.steps + TURN } else { u64::MAX };
        ready
            .map(drop)
            .ok_or_else(|| self.fault(FindingKind::Deadlock, "waits here, and no thread is left to let it go on"))
    }
}
