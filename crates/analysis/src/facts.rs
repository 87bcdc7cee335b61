//! Known bits and ranges of a body's integers, worked out on demand from their definitions.

use crate::Known;
use crate::built_ins::{BuiltIn, built_in};
use std::cell::RefCell;
use warpglass_ir::*;

/// How many definitions a question looks through. Answers are kept, so asking in order sees further.
const DEPTH: u32 = 8;
/// A phi with more entries than this is not looked into.
const ENTRIES: usize = 4;

pub struct Facts(RefCell<Answers>);

/// Few instructions are asked about, so only those take the room of an answer.
struct Answers {
    positions: SecondaryMap<Inst, Option<u32>>,
    known: Vec<Known>,
}

struct Query<'a> {
    module: &'a Module,
    body: &'a Body,
    answers: &'a mut Answers,
}

impl Facts {
    /// They are not kept with the body, since the answers depend on what was asked before.
    pub fn new(body: &Body) -> Facts {
        let positions = SecondaryMap::with_capacity(body.inst_capacity());
        Facts(Answers { positions, known: Vec::with_capacity(body.inst_count()) }.into())
    }

    /// `None` unless the value is an integer of at most 64 bits.
    #[inline]
    pub fn get(&self, module: &Module, body: &Body, value: Value) -> Option<Known> {
        Query { module, body, answers: &mut self.0.borrow_mut() }.value(value, DEPTH)
    }

    /// For an instruction that has been rewritten.
    pub fn forget(&self, inst: Inst) {
        self.0.borrow_mut().positions[inst] = None;
    }
}

impl Query<'_> {
    #[inline(always)]
    fn value(&mut self, value: Value, depth: u32) -> Option<Known> {
        let Some(inst) = value.as_inst() else { return self.given(value) };
        match self.answers.positions[inst] {
            Some(position) => Some(self.answers.known[position as usize]),
            None => self.work_out(inst, depth),
        }
    }

    #[inline]
    fn width(&self, ty: Type) -> Option<u32> {
        self.module.types.int_bits(ty).filter(|&bits| bits <= 64)
    }

    /// A constant or a parameter.
    #[inline(never)]
    fn given(&self, value: Value) -> Option<Known> {
        match value.as_const().map(|constant| &self.module.constants[constant]) {
            Some(&ConstData { ty, kind: ConstKind::Int(bits) }) => Some(Known::exactly(self.width(ty)?, bits)),
            _ => self.width(self.module.type_of(self.body, value)).map(Known::anything),
        }
    }

    #[inline(never)]
    fn work_out(&mut self, inst: Inst, depth: u32) -> Option<Known> {
        let any = Known::anything(self.width(self.body[inst].ty)?);
        if depth == 0 {
            return Some(any);
        }
        // A cycle ends at this first answer.
        let position = self.answers.known.len();
        self.answers.positions[inst] = Some(position as u32);
        self.answers.known.push(any);
        let known = self.definition(inst, any, depth - 1).unwrap_or(any);
        self.answers.known[position] = known;
        Some(known)
    }

    #[inline(always)]
    fn definition(&mut self, inst: Inst, any: Known, depth: u32) -> Option<Known> {
        let (module, data) = (self.module, &self.body[inst]);
        let mut operand = |index: usize| self.value(data.operands[index], depth);
        Some(match data.op {
            Op::Binary(op) => Known::binary(op, data.flags, operand(0)?, operand(1)?),
            Op::Cast(op @ (CastOp::ZExt | CastOp::SExt | CastOp::Trunc)) => operand(0)?.resized(op, any.width),
            Op::Select => operand(1)?.or_else(operand(2)?),
            Op::ICmp(predicate) => Known::exactly(1, Known::compare(predicate, operand(0)?, operand(1)?)?.into()),
            Op::Phi if data.operands.len() <= 2 * ENTRIES => self.phi(inst, any, depth)?,
            Op::Call(_) => match (module.intrinsic(data), built_in(module, data)) {
                (Some(it @ (Intrinsic::SMin | Intrinsic::SMax | Intrinsic::UMin | Intrinsic::UMax)), _) => {
                    Known::extremum(it, operand(1)?, operand(2)?)
                }
                (Some(Intrinsic::CtPop | Intrinsic::Ctlz | Intrinsic::Cttz), _) if any.width > 2 => {
                    any.within((0, any.width.into()))
                }
                (Some(Intrinsic::Abs), _) if module.as_int(data.operands[2]) == Some(1) => {
                    any.within((0, any.max.into()))
                }
                (_, Some(BuiltIn::Multiply24 { signed })) if any.width >= 32 && data.operands.len() == 3 => {
                    let extension = if signed { CastOp::SExt } else { CastOp::ZExt };
                    let [left, right] = [operand(1)?, operand(2)?].map(|it| (it.width == 32).then_some(it));
                    let factor = |whole: Known| whole.resized(CastOp::Trunc, 24).resized(extension, any.width);
                    Known::binary(BinaryOp::Mul, Flags::empty(), factor(left?), factor(right?))
                }
                (_, Some(BuiltIn::Grid(query))) if any.width >= 32 => any.within(match query {
                    GridQuery::ThreadId => (0, i128::from(limits::BLOCK_THREADS) - 1),
                    GridQuery::BlockDim => (1, limits::BLOCK_THREADS.into()),
                    GridQuery::BlockId => (0, i128::from(limits::GRID_SIDE) - 1),
                    GridQuery::GridDim => (1, limits::GRID_SIDE.into()),
                }),
                _ => return None,
            },
            _ => return None,
        })
    }

    #[inline(never)]
    fn phi(&mut self, phi: Inst, any: Known, depth: u32) -> Option<Known> {
        let (body, mut steps, mut start) = (self.body, smallvec::SmallVec::<[&InstData; 2]>::new(), None);
        for (value, _) in body[phi].incoming() {
            match body.definition(value).filter(|it| matches!(it.op, Op::Binary(_)) && it.operands[0] == phi.into()) {
                Some(step) => steps.push(step),
                None => start = self.value(value, depth).map(|it| start.map_or(it, |start| it.or_else(start))),
            }
        }
        match steps[..] {
            [] => start,
            [step] => Some(recurrence(start?, step, self.value(step.operands[1], depth)?, any)),
            _ => None,
        }
    }
}

/// What holds for `start`, and for all that repeating `step` by `amount` makes of it.
fn recurrence(start: Known, step: &InstData, amount: Known, any: Known) -> Known {
    use BinaryOp::*;
    let Op::Binary(op) = step.op else { return any };
    let (rising, falling) = ((start.min.into(), any.max.into()), (any.min.into(), start.max.into()));
    let is_exact = step.flags.contains(Flags::NSW);
    let multiple = |zeros: u32| any.with_bits(1u64.checked_shl(zeros).unwrap_or(0).wrapping_sub(1), 0);
    let known = match op {
        Add | Sub => multiple(start.trailing_zeros().min(amount.trailing_zeros())),
        Mul | Shl => multiple(start.trailing_zeros()),
        _ => any,
    };
    match op {
        Add if is_exact && amount.min >= 0 => known.within(rising),
        Add if is_exact && amount.max <= 0 => known.within(falling),
        Sub if is_exact && amount.min >= 0 => known.within(falling),
        Shl if is_exact && start.min >= 0 => known.within(rising),
        Mul if is_exact && start.min >= 0 && amount.min >= 1 => known.within(rising),
        LShr | AShr | UDiv | And if start.min >= 0 => known.within((0, start.max.into())),
        SDiv if start.min >= 0 && amount.min >= 1 => known.within((0, start.max.into())),
        _ => known,
    }
}
