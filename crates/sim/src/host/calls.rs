//! Calls and returns. A library function that calls back or waits gives the rest of its work as a closure, so the engine
//! never recurses, and can stop anywhere.

use super::access::Reach;
use super::code::{Call, Cell, Function, Step};
use super::heap::{Role, Side};
use super::machine::{Activity, Halting, Machine};
use crate::FindingKind;
use crate::simt::{Slot, function_position};
use smallvec::SmallVec;
use std::rc::Rc;
use warpglass_ir::arith::{self, Scalar};
use warpglass_ir::{Diagnostic, Intrinsic};

/// For a thread's stack objects.
const STACK_BYTES: u64 = 64 << 20;
const MOST_SLOTS: usize = 1 << 22;
const DEEPEST: usize = 200_000;

pub type Cells = SmallVec<[Cell; 8]>;
/// Gets what a function that was called back has returned.
pub type Then = Box<dyn FnOnce(&mut Machine, u64) -> Served>;
pub type Served = Halting<Reply>;
pub type Routine = fn(&mut Machine, &Arguments) -> Served;

/// What a library function does next.
pub enum Reply {
    Value(u64),
    Call(u64, Vec<Cell>, Then),
    /// Goes on once another thread has called [`Machine::wake_all`].
    Wait(Then),
    /// Goes on at the thread's next turn.
    Yield(Then),
}

pub const DONE: Served = Ok(Reply::Value(0));

pub fn value(bits: impl Into<u64>) -> Served {
    Ok(Reply::Value(bits.into()))
}

pub fn call_back(function: u64, arguments: &[u64], then: impl FnOnce(&mut Machine, u64) -> Served + 'static) -> Served {
    Ok(Reply::Call(function, arguments.iter().map(|&bits| bits.into()).collect(), Box::new(then)))
}

pub enum Callee {
    Defined(Function),
    Library(Routine),
    /// Calls to these are decoded as operations, but a program can take their addresses too.
    Maths(Intrinsic, Scalar),
    /// Each of these with its name.
    Kernel(String),
    Missing(String),
}

/// Of a library function. Those that a call lacks are 0.
#[derive(Default)]
pub struct Arguments {
    pub cells: Cells,
    pub destination: Option<Rc<str>>,
}

impl std::ops::Index<usize> for Arguments {
    type Output = u64;

    fn index(&self, position: usize) -> &u64 {
        self.cells.get(position).map_or(&0, |cell| &cell.bits)
    }
}

impl Arguments {
    pub fn int(&self, position: usize) -> i32 {
        self[position] as i32
    }

    pub fn from(&self, position: usize) -> &[Cell] {
        self.cells.get(position..).unwrap_or_default()
    }
}

pub struct Frame {
    /// Where its slots and its stack objects start among the thread's.
    pub base: usize,
    pub objects: usize,
    /// The step that called it, itself or through a library function.
    caller: usize,
    then: Option<Then>,
    /// The address of its variable arguments.
    pub variadic: u64,
}

impl Machine {
    pub fn push_object(&mut self, name: Rc<str>, size: u64, element_size: u64) -> Halting<u64> {
        if size > STACK_BYTES - self.thread().stack_bytes {
            return Err(self.overflow());
        }
        let start = self.allocate(name, size, element_size, Side::Host, Role::Stack)?;
        self.thread().stack_bytes += size;
        self.thread().objects.push(start);
        Ok(start)
    }

    pub fn pop_objects(&mut self, kept: usize) {
        while let Some(start) = (self.thread().objects.len() > kept).then(|| self.thread().objects.pop()).flatten() {
            self.thread().stack_bytes -= self.heap.nearest(start).map_or(0, |block| block.size);
            self.free(start);
        }
    }

    fn overflow(&self) -> Box<super::machine::Halt> {
        let depth = self.threads[self.current].frames.len();
        self.fault(FindingKind::Trap, &format!("overflows its stack, {depth} calls deep"))
    }

    pub fn call(&mut self, call: &Call, base: usize) -> Halting<()> {
        let own = &self.threads[self.current].cells[base..];
        let (callee, cells): (_, Cells) = (own[call.callee], call.arguments.iter().map(|&slot| own[slot]).collect());
        let (address, callees) = (self.defined(callee, "calls"), self.callees.clone());
        match callees.get(function_position(address)) {
            Some(Callee::Defined(function)) => self.enter(function, &cells, &call.by_value, None),
            callee => {
                cells[..call.fixed].iter().for_each(|&cell| _ = self.defined(cell, "passes"));
                let reply = self.serve(callee, &Arguments { cells, destination: call.destination.clone() })?;
                self.settle(reply)
            }
        }
    }

    fn serve(&mut self, callee: Option<&Callee>, arguments: &Arguments) -> Served {
        self.steps += 8;
        match callee {
            Some(Callee::Library(routine)) => routine(self, arguments),
            Some(&Callee::Maths(function, scalar)) => {
                value(arith::intrinsic(function, scalar, &[0, 1, 2].map(|at| arguments[at])).unwrap_or(0))
            }
            Some(Callee::Missing(name)) if name.ends_with("PushCallConfiguration") => {
                let error =
                    Diagnostic::unsupported(self.span(), "launching from the host's half of a CUDA or HIP program");
                Err(error.with_help("paste the source, or give clang `--cuda-device-only` for the kernels").into())
            }
            Some(Callee::Missing(name)) => {
                Err(Diagnostic::unsupported(self.span(), format!("in the simulator, calling `{name}`")).into())
            }
            Some(Callee::Kernel(name)) => {
                Err(self.fault(FindingKind::InvalidCall, &format!("calls the kernel `{name}` without launching it")))
            }
            _ => Err(self.fault(FindingKind::Trap, "calls an address that is no function")),
        }
    }

    /// Carries out what the library function that was called at the current step has replied.
    pub fn settle(&mut self, reply: Reply) -> Halting<()> {
        let (rest, activity) = {
            match reply {
                Reply::Value(bits) => return self.deliver(&[bits.into()]),
                Reply::Wait(rest) => (rest, Activity::Waiting),
                Reply::Yield(rest) => (rest, Activity::Ready),
                Reply::Call(address, cells, then) => match self.callees.clone().get(function_position(address)) {
                    Some(Callee::Defined(function)) => return self.enter(function, &cells, &[], Some(then)),
                    callee => match self.serve(callee, &Arguments { cells: cells.into(), destination: None })? {
                        Reply::Value(bits) => {
                            (Box::new(move |it: &mut Machine, _| then(it, bits)) as Then, Activity::Ready)
                        }
                        _ => {
                            return Err(
                                Diagnostic::unsupported(self.span(), "this library function as a callback").into()
                            );
                        }
                    },
                },
            }
        };
        (self.thread().pending, self.thread().activity, self.turn_end) = (Some(rest), activity, 0);
        Ok(())
    }

    /// Ends the call at the current step, or the thread if that was all that it had to do.
    fn deliver(&mut self, results: &[Cell]) -> Halting<()> {
        let thread = &mut self.threads[self.current];
        let Some(frame) = thread.frames.last() else {
            (thread.activity, self.live_threads) = (Activity::Ended, self.live_threads - 1);
            self.wake_all();
            return Ok(());
        };
        if let Step::Call(call) = &self.code.steps[self.at] {
            for (at, &(slot, mask)) in call.results.iter().enumerate() {
                let cell = results.get(at).copied().unwrap_or(Cell { bits: 0, undefined: u64::MAX, origin: 0 });
                thread.cells[frame.base + slot] =
                    Cell { bits: cell.bits & mask, undefined: cell.undefined & mask, ..cell };
            }
        }
        self.at += 1;
        Ok(())
    }

    fn enter(
        &mut self,
        function: &Function,
        arguments: &[Cell],
        by_value: &[(usize, u64)],
        then: Option<Then>,
    ) -> Halting<()> {
        let (caller, thread) = (self.at, self.thread());
        let (base, objects) = (thread.cells.len(), thread.objects.len());
        if base > MOST_SLOTS || thread.frames.len() == DEEPEST {
            return Err(self.overflow());
        }
        thread.cells.extend_from_slice(&function.initial);
        function.parameters.iter().zip(arguments).for_each(|(&slot, &cell)| thread.cells[base + slot] = cell);
        for &slot in &function.thread_locals {
            self.thread().cells[base + slot].bits = self.own_copy(function.initial[slot].bits)?;
        }
        let first = function.parameters.len();
        let variadic = if function.is_variadic { self.spill(arguments, first, by_value)? } else { 0 };
        self.thread().frames.push(Frame { base, objects, caller, then, variadic });
        (self.at, self.steps) = (function.entry, self.steps + function.initial.len() as u64 / 16);
        Ok(())
    }

    /// Lays out the arguments from the `first` on, as x86-64 does with those that are not in registers.
    fn spill(&mut self, arguments: &[Cell], first: usize, by_value: &[(usize, u64)]) -> Halting<u64> {
        let copied = |at: usize| by_value.iter().find(|entry| entry.0 == at).map(|entry| entry.1.min(STACK_BYTES));
        let room = |at: usize| copied(at).unwrap_or(8).next_multiple_of(8);
        let start = self.push_object("variable arguments".into(), (first..arguments.len()).map(room).sum(), 8)?;
        let mut next = start;
        for (at, &cell) in arguments.iter().enumerate().skip(first) {
            match copied(at) {
                Some(size) => self.copy(next, cell.bits, size, Reach::Host)?,
                None => self.store_as(next, 8, cell, None)?,
            }
            next += room(at);
        }
        Ok(start)
    }

    /// The current thread's address for the first thread's, in a variable that each has a copy of.
    pub fn own_copy(&mut self, address: u64) -> Halting<u64> {
        let Some(block) = self.heap.nearest(address).filter(|_| self.current != 0) else { return Ok(address) };
        let original = block.start;
        if !self.threads[self.current].locals.contains_key(&original) {
            let start =
                self.allocate(block.name.clone(), block.size, block.element_size, Side::Host, Role::Variable)?;
            self.heap.fill(start, self.thread_locals.get(&original).map_or(&[], |bytes| bytes));
            self.thread().locals.insert(original, start);
        }
        Ok(self.thread().locals[&original].wrapping_add(address.wrapping_sub(original)))
    }

    pub fn leave(&mut self, slots: &[Slot]) -> Halting<()> {
        let thread = self.thread();
        let Some(Frame { base, objects, caller, then, .. }) = thread.frames.pop() else { return Ok(()) };
        let results: SmallVec<[Cell; 2]> = slots.iter().map(|&slot| thread.cells[base + slot]).collect();
        thread.cells.truncate(base);
        self.pop_objects(objects);
        let bits = results.first().filter(|_| then.is_some()).map_or(0, |&cell| self.defined(cell, "returns"));
        self.at = caller;
        match then {
            Some(then) => then(self, bits).and_then(|reply| self.settle(reply)),
            None => self.deliver(&results),
        }
    }
}
