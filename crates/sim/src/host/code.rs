//! Decoded host code. A step works on the slots of its own call, so threads and recursion need nothing more.

use crate::simt::{Action, Slot};
use smallvec::SmallVec;
use std::rc::Rc;
use warpglass_ir::{Diagnostic, Span};

pub type Slots = SmallVec<[Slot; 2]>;

/// A value of up to 64 bits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    pub bits: u64,
    pub undefined: u64,
    /// Of the undefined bits: one more than a position among the loads that brought such in, or 0.
    pub origin: u32,
}

impl From<u64> for Cell {
    #[inline]
    fn from(bits: u64) -> Cell {
        Cell { bits, undefined: 0, origin: 0 }
    }
}

pub enum Step {
    /// One that kernels have too, other than a call or a collective operation.
    Common(Action),
    Allocate(Box<Allocation>),
    Call(Box<Call>),
    Return(Slots),
    /// What cannot be done is an error only if the run comes to it.
    Refuse(Box<Diagnostic>),
}

pub struct Allocation {
    pub result: Slot,
    pub name: Rc<str>,
    pub count: Slot,
    pub size: u64,
    pub element_size: u64,
}

pub struct Call {
    pub callee: Slot,
    pub arguments: Vec<Slot>,
    /// How many arguments come before the variable ones.
    pub fixed: usize,
    /// The positions and sizes of variable arguments that point to a struct which is passed by value.
    pub by_value: Vec<(usize, u64)>,
    /// Each with the bits that it has.
    pub results: SmallVec<[(Slot, u64); 1]>,
    /// The variable that the result is stored in, after which new memory is named.
    pub destination: Option<Rc<str>>,
}

#[derive(Default)]
pub struct Function {
    pub entry: usize,
    pub initial: Vec<Cell>,
    pub parameters: Vec<Slot>,
    pub is_variadic: bool,
    /// The slots that start with the address of a `thread_local` variable.
    pub thread_locals: Vec<Slot>,
}

#[derive(Default)]
pub struct Code {
    pub steps: Vec<Step>,
    pub spans: Vec<Span>,
}
