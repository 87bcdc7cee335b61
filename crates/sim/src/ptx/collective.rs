//! Instructions in which the lanes of a member mask wait for each other and exchange values.

use super::instruction::Instruction;
use super::types::{Kind, Type};
use crate::lanes;
use crate::simt::{Action, Collective, Output, Slot, ZERO};
use warpglass_ir::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Exchange {
    Up,
    Down,
    Butterfly,
    Index,
    All,
    Any,
    Uniform,
    Ballot,
    MatchAny,
    MatchAll,
    Sum,
    Least(Type),
    Greatest(Type),
    And,
    Or,
    Xor,
}

impl Exchange {
    /// `truth` is what a voting lane's predicate holds if it votes yes.
    fn step(
        self,
        it: &Instruction<'_, '_>,
        [members, value]: [Slot; 2],
        truth: u64,
        outputs: [Output; 2],
    ) -> Collective {
        let exchange = Box::new(move |values: &[u64], members, lane, controls| {
            self.results(values, members, lane, controls, truth)
        });
        Collective {
            kind: it.opcode().to_owned(),
            members,
            value,
            controls: [ZERO; 2],
            outputs,
            exchange: Some(exchange),
        }
    }

    /// What `lane` gets, where `values` has what each of the `members` brought.
    fn results(self, values: &[u64], members: u64, lane: usize, controls: [u64; 2], truth: u64) -> Option<[u64; 2]> {
        let all = || lanes(members).map(|lane| values[lane]);
        let holding = |value| lanes(members).filter(|&it| values[it] == value).fold(0, |mask, it| mask | 1 << it);
        let value = match self {
            Exchange::Up | Exchange::Down | Exchange::Butterfly | Exchange::Index => {
                let source = self.source_lane(lane, controls);
                let from = source.unwrap_or(lane);
                return (members >> from & 1 == 1).then_some([values[from], source.is_some().into()]);
            }
            Exchange::All => (holding(truth) == members).into(),
            Exchange::Any => (holding(truth) != 0).into(),
            Exchange::Uniform => (holding(values[lane]) == members).into(),
            Exchange::Ballot => holding(truth),
            Exchange::MatchAny => holding(values[lane]),
            Exchange::MatchAll => return Some(if holding(values[lane]) == members { [members, 1] } else { [0, 0] }),
            Exchange::Sum => all().fold(0, u64::wrapping_add),
            Exchange::Least(ty) => all().min_by_key(|&bits| ty.value(bits)).unwrap_or(0),
            Exchange::Greatest(ty) => all().max_by_key(|&bits| ty.value(bits)).unwrap_or(0),
            Exchange::And => all().fold(u64::MAX, |a, b| a & b),
            Exchange::Or => all().fold(0, |a, b| a | b),
            Exchange::Xor => all().fold(0, |a, b| a ^ b),
        };
        Some([value, 0])
    }

    /// The lane that a shuffle reads, if it is within bounds.
    fn source_lane(self, lane: usize, [operand, bounds]: [u64; 2]) -> Option<usize> {
        let [operand, clamp, segment] = [operand, bounds, bounds >> 8].map(|bits| bits as usize & 31);
        let first = lane & segment;
        let bound = first | clamp & !segment;
        let source = match self {
            Exchange::Up => return lane.checked_sub(operand).filter(|&source| source >= bound),
            Exchange::Down => lane + operand,
            Exchange::Butterfly => lane ^ operand,
            _ => first | operand & !segment,
        };
        (source <= bound).then_some(source)
    }
}

fn exchange(it: &mut Instruction<'_, '_>, table: &[(&str, Exchange)]) -> Result<Exchange> {
    it.require(&["sync"])?;
    it.choice(table).ok_or_else(|| it.unknown())
}

pub fn synchronise(it: &mut Instruction<'_, '_>) -> Result<Action> {
    it.require(&["sync"])?;
    let [members] = it.operands()?;
    let (kind, members, outputs) = (it.opcode().to_owned(), it.source(members, Type::B32)?, [Output::NONE; 2]);
    Ok(Action::Collective(Box::new(Collective {
        kind,
        members,
        value: ZERO,
        controls: [ZERO; 2],
        outputs,
        exchange: None,
    })))
}

pub fn shuffle(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let modes =
        [("up", Exchange::Up), ("down", Exchange::Down), ("bfly", Exchange::Butterfly), ("idx", Exchange::Index)];
    let (exchange, ty) = (exchange(it, &modes)?, it.ty(|ty| ty == Type::B32)?);
    let [destination, value, lane, bounds, members] = it.operands()?;
    let (inputs, outputs) = ([it.source(members, ty)?, it.source(value, ty)?], it.output_pair(destination, ty)?);
    let controls = [it.source(lane, ty)?, it.source(bounds, ty)?];
    Ok(Action::Collective(Box::new(Collective { controls, ..exchange.step(it, inputs, 1, outputs) })))
}

pub fn vote(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let modes =
        [("all", Exchange::All), ("any", Exchange::Any), ("uni", Exchange::Uniform), ("ballot", Exchange::Ballot)];
    let exchange = exchange(it, &modes)?;
    let ty = it.ty(|ty| ty == if exchange == Exchange::Ballot { Type::B32 } else { Type::PRED })?;
    let [destination, condition, members] = it.operands()?;
    let (condition, outputs) = (it.condition(condition)?, [it.output(destination, ty)?, Output::NONE]);
    let inputs = [it.source(members, Type::B32)?, condition.slot];
    Ok(Action::Collective(Box::new(exchange.step(it, inputs, (!condition.is_negated).into(), outputs))))
}

/// The form `d, value, members`.
fn on_value(it: &mut Instruction<'_, '_>, exchange: Exchange, ty: Type) -> Result<Action> {
    let [destination, value, members] = it.operands()?;
    let outputs = it.output_pair(destination, Type::B32)?;
    let inputs = [it.source(members, Type::B32)?, it.source(value, ty)?];
    Ok(Action::Collective(Box::new(exchange.step(it, inputs, 1, outputs))))
}

pub fn matching(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let exchange = exchange(it, &[("any", Exchange::MatchAny), ("all", Exchange::MatchAll)])?;
    let ty = it.ty(|ty| ty.kind == Kind::Bits && ty.bits >= 32)?;
    on_value(it, exchange, ty)
}

pub fn reduce(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let ty = it.ty(|ty| ty.format().is_none() && ty.bits == 32)?;
    let operations = match ty.kind {
        Kind::Bits => [("and", Exchange::And), ("or", Exchange::Or), ("xor", Exchange::Xor)],
        _ => [("add", Exchange::Sum), ("min", Exchange::Least(ty)), ("max", Exchange::Greatest(ty))],
    };
    let exchange = exchange(it, &operations)?;
    on_value(it, exchange, ty)
}

pub fn active_mask(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let ty = it.ty(|ty| ty == Type::B32)?;
    Ok(Action::ActiveMask(it.signature(ty, &[])?.0))
}
