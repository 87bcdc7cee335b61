//! Runs a warp, one step for all of its active lanes at a time.

use super::step::{Action, Address, Edge, Program, Slot, Step};
use super::values::convert_pointer;
use crate::{Context, Fault, Finding, FindingKind, Memory, Pause, Place, Space, Warp, lanes};
use warpglass_ir::arith::{self, Scalar};
use warpglass_ir::{BinaryOp, GridQuery, Span};

/// Lanes that are at the same step.
#[derive(Clone, Copy)]
struct Group {
    step: u32,
    mask: u64,
}

pub struct IrWarp<'a> {
    program: &'a Program,
    place: Place,
    width: usize,
    /// A slot's lanes lie together.
    slots: Vec<u64>,
    /// Each lane's private memory, one after another.
    private: Vec<u8>,
    /// With the lowest step last.
    ready: Vec<Group>,
    at_barrier: Vec<Group>,
    vote: bool,
    scratch: Vec<u64>,
}

fn read(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

fn write(bytes: &mut [u8], bits: u64) {
    bytes.iter_mut().zip(bits.to_le_bytes()).for_each(|(byte, new)| *byte = new);
}

impl Warp for IrWarp<'_> {
    fn run(&mut self, context: &mut Context<'_>, until: u64) -> Result<Pause, Finding> {
        if self.ready.is_empty() {
            std::mem::take(&mut self.at_barrier).into_iter().for_each(|group| self.schedule(group.step, group.mask));
        }
        while let Some(Group { step: mut at, mask }) = self.ready.pop() {
            // Run on until control flow, or until other lanes are waiting at the same step.
            let join = self.ready.last().map_or(u32::MAX, |group| group.step);
            loop {
                let step = &self.program.steps[at as usize];
                context.instructions += u64::from(step.counts);
                at += 1;
                if !self.compute(step, mask, context)? {
                    self.transfer_control(step, at, mask)?;
                    break;
                }
                if at == join {
                    self.schedule(at, mask);
                    break;
                }
            }
            if context.instructions >= until && !self.ready.is_empty() {
                return Ok(Pause::Yield);
            }
        }
        Ok(if self.at_barrier.is_empty() {
            Pause::Done
        } else {
            Pause::Barrier { vote: std::mem::take(&mut self.vote) }
        })
    }

    fn span(&self) -> Span {
        self.ready
            .last()
            .or(self.at_barrier.last())
            .map_or(Span::NONE, |group| self.program.steps[group.step as usize].span)
    }
}

impl<'a> IrWarp<'a> {
    pub fn new(program: &'a Program, place: Place, width: usize) -> Self {
        let slots = program.initial.iter().flat_map(|&bits| std::iter::repeat_n(bits, width)).collect();
        let (private, ready) =
            (vec![0; program.private.size() * width], vec![Group { step: program.entry, mask: place.mask }]);
        IrWarp {
            program,
            place,
            width,
            slots,
            private,
            ready,
            at_barrier: Vec::new(),
            vote: false,
            scratch: Vec::new(),
        }
    }

    fn schedule(&mut self, step: u32, mask: u64) {
        match self.ready.binary_search_by(|group| step.cmp(&group.step)) {
            Ok(position) => self.ready[position].mask |= mask,
            Err(position) => self.ready.insert(position, Group { step, mask }),
        }
    }

    #[inline]
    fn get(&self, slot: Slot, lane: usize) -> u64 {
        self.slots[slot as usize * self.width + lane]
    }

    #[inline]
    fn set(&mut self, slot: Slot, lane: usize, bits: u64) {
        self.slots[slot as usize * self.width + lane] = bits;
    }

    #[inline]
    fn map(&mut self, step: &Step, mask: u64, compute: impl Fn([u64; 3]) -> u64) {
        lanes(mask).for_each(|lane| self.set(step.output, lane, compute(step.inputs.map(|slot| self.get(slot, lane)))));
    }

    fn lanes_where(&self, mask: u64, slot: Slot, holds: impl Fn(u64) -> bool) -> u64 {
        lanes(mask).filter(|&lane| holds(self.get(slot, lane))).fold(0, |found, lane| found | 1 << lane)
    }

    /// Does a step, unless it is control flow.
    fn compute(&mut self, step: &Step, mask: u64, context: &mut Context<'_>) -> Result<bool, Finding> {
        match step.action {
            Action::Nothing => {}
            Action::Copy => self.map(step, mask, |[value, ..]| value),
            Action::Binary(op, scalar) => self.binary(step, mask, op, scalar)?,
            Action::Cast(op, from, to) => self.map(step, mask, |[value, ..]| arith::cast(op, from, to, value)),
            Action::ICmp(predicate, width) => {
                self.map(step, mask, |[left, right, _]| arith::icmp(predicate, width, left, right).into())
            }
            Action::FCmp(predicate, scalar) => {
                self.map(step, mask, |[left, right, _]| arith::fcmp(predicate, scalar, left, right).into())
            }
            Action::Select => {
                self.map(step, mask, |[condition, if_true, if_false]| if condition != 0 { if_true } else { if_false })
            }
            Action::Intrinsic(intrinsic, scalar, width) => {
                self.map(step, mask, |inputs| {
                    arith::truncate(arith::intrinsic(intrinsic, scalar, &inputs).unwrap_or(0), width)
                });
            }
            Action::Overflows { op, signed, width } => {
                self.map(step, mask, |[left, right, _]| overflows(op, signed, width, left, right).into())
            }
            Action::Index { scale, index_width, width } => self.map(step, mask, |[base, index, _]| {
                arith::truncate(
                    base.wrapping_add((arith::sign_extend(index, index_width) as u64).wrapping_mul(scale)),
                    width,
                )
            }),
            Action::InsertBits { from, to, count } => {
                self.map(step, mask, |[rest, source, _]| rest | arith::truncate(source >> from, count) << to)
            }
            Action::ConvertPointer(from, to) => {
                self.map(step, mask, |[address, ..]| convert_pointer(address, from, to))
            }
            Action::Grid(query, axis) => {
                for lane in lanes(mask) {
                    let Place { shape, block_id, .. } = self.place;
                    let axes = match query {
                        GridQuery::ThreadId => self.place.thread_id(lane),
                        GridQuery::BlockId => block_id,
                        GridQuery::BlockDim => shape.block,
                        GridQuery::GridDim => shape.grid,
                    };
                    self.set(step.output, lane, axes[axis as usize].into());
                }
            }
            Action::Vote => self.map(step, mask, |_| context.vote.into()),
            Action::Load(..) | Action::Store(..) | Action::Rmw(..) | Action::Exchange(..) | Action::Bulk { .. } => {
                lanes(mask).try_for_each(|lane| self.access(step, lane, context))?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// What LLVM leaves undefined gives zero, but for a division by zero, which is a finding.
    fn binary(&mut self, step: &Step, mask: u64, op: BinaryOp, scalar: Scalar) -> Result<(), Finding> {
        if let Some(lane) =
            op.is_int_division().then(|| lanes(self.lanes_where(mask, step.inputs[1], |it| it == 0)).next()).flatten()
        {
            return Err(self.place.finding(FindingKind::DivisionByZero, step.span, lane, "divides by zero"));
        }
        self.map(step, mask, |[left, right, _]| arith::binary(op, scalar, left, right).unwrap_or(0));
        Ok(())
    }

    fn bytes<'m>(
        &'m mut self,
        memory: &'m mut Memory,
        address: Address,
        lane: usize,
        size: u64,
    ) -> Result<&'m mut [u8], Fault> {
        let pointer = self.get(address.slot, lane).wrapping_add(address.offset);
        match address.target.map_or_else(|| Space::of_generic(pointer), |space| (space, pointer)) {
            (Space::Global, pointer) => memory.global(pointer, size, address.align),
            (Space::Shared, pointer) => memory.shared(pointer, size, address.align),
            (Space::Private, pointer) => {
                let layout = &self.program.private;
                layout.access(&mut self.private[lane * layout.size()..], pointer, size, address.align)
            }
        }
    }

    fn access(&mut self, step: &Step, lane: usize, context: &mut Context<'_>) -> Result<(), Finding> {
        let (place, [first, second, _]) = (self.place, step.inputs.map(|slot| self.get(slot, lane)));
        let fails = |verb: &'static str| move |fault| place.bad_access(fault, step.span, lane, verb);
        let (address, scalar, verb) = match step.action {
            Action::Load(address, scalar) => (address, scalar, "reads"),
            Action::Store(address, scalar) => (address, scalar, "writes"),
            Action::Rmw(address, scalar, _) | Action::Exchange(address, scalar) => (address, scalar, "updates"),
            Action::Bulk { to, from } if second > 0 => {
                let copied =
                    from.map(|from| self.bytes(context.memory, from, lane, second).map(|bytes| bytes.to_vec()));
                let copied = copied.transpose().map_err(fails("reads"))?;
                let bytes = self.bytes(context.memory, to, lane, second).map_err(fails("writes"))?;
                match copied {
                    Some(copied) => bytes.copy_from_slice(&copied),
                    None => bytes.fill(first as u8),
                }
                // A long copy counts as many instructions, so that the step limit bounds time.
                context.instructions += second / 4096;
                return Ok(());
            }
            _ => return Ok(()),
        };
        let bytes = self.bytes(context.memory, address, lane, scalar.bits().div_ceil(8).into()).map_err(fails(verb))?;
        let old = arith::truncate(read(bytes), scalar.bits());
        match step.action {
            Action::Store(..) => {
                write(bytes, first);
                return Ok(());
            }
            Action::Rmw(_, _, op) => write(bytes, arith::atomic_rmw(op, scalar, old, first).unwrap_or(old)),
            Action::Exchange(..) if old == first => write(bytes, second),
            _ => {}
        }
        self.set(step.output, lane, old);
        Ok(())
    }

    fn transfer_control(&mut self, step: &Step, next: u32, mut mask: u64) -> Result<(), Finding> {
        let [selector, ..] = step.inputs;
        match &step.action {
            Action::Branch { cases, edges } => {
                for (&case, edge) in cases.iter().zip(&edges[1..]) {
                    let taking = self.lanes_where(mask, selector, |value| value == case);
                    self.follow(edge, taking);
                    mask &= !taking;
                }
                self.follow(&edges[0], mask);
            }
            Action::Call(edge) => {
                self.map(step, mask, |_| next.into());
                self.follow(edge, mask);
            }
            Action::Return => lanes(mask).for_each(|lane| self.schedule(self.get(selector, lane) as u32, 1 << lane)),
            Action::Barrier => {
                self.vote |= self.lanes_where(mask, selector, |vote| vote != 0) != 0;
                self.at_barrier.push(Group { step: next, mask });
            }
            Action::Trap(action) => {
                return Err(self.place.finding(FindingKind::Trap, step.span, mask.trailing_zeros() as usize, action));
            }
            _ => {}
        }
        Ok(())
    }

    fn follow(&mut self, edge: &Edge, mask: u64) {
        let mut values = std::mem::take(&mut self.scratch);
        for lane in lanes(mask).filter(|_| !edge.copies.is_empty()) {
            values.extend(edge.copies.iter().map(|copy| self.get(copy.1, lane)));
            edge.copies.iter().zip(values.drain(..)).for_each(|(copy, value)| self.set(copy.0, lane, value));
        }
        self.scratch = values;
        if mask != 0 {
            self.schedule(edge.step, mask);
        }
    }
}

fn overflows(op: BinaryOp, signed: bool, width: u32, left: u64, right: u64) -> bool {
    let extend = |bits: u64| if signed { i128::from(arith::sign_extend(bits, width)) } else { i128::from(bits) };
    let exact = match op {
        BinaryOp::Add => extend(left).checked_add(extend(right)),
        BinaryOp::Sub => extend(left).checked_sub(extend(right)),
        _ => extend(left).checked_mul(extend(right)),
    };
    exact.is_none_or(|exact| exact != extend(arith::truncate(exact as u64, width)))
}
