//! Statements that fold a value into their element with an operation whose order does not matter.
//!
//! The old value has to reach the new one exactly once, through that operation and selects alone. Then the statement,
//! run on the operation's identity, gives its own share.

use crate::model::{Scop, Statement};
use rustc_hash::FxHashMap;
use warpglass_ir::*;

/// Only for words and double words: a narrower atomic operation would touch its neighbours.
pub fn reduction_of(module: &Module, scop: &Scop<'_>, statement: &Statement) -> Option<RmwOp> {
    // The values that hold the old one, each with the operation so far.
    let mut carriers = FxHashMap::<Value, Option<RmwOp>>::default();
    carriers.extend(statement.reads.iter().filter(|read| read.1 == statement.write).map(|read| (read.0.into(), None)));
    for step in scop.steps(module, &statement.roots()) {
        let (data, inputs) = (&scop.body[step], scop.inputs(module, step));
        let carrying: Vec<_> = (0..inputs.len()).filter(|&index| carriers.contains_key(&inputs[index])).collect();
        let own = match (data.op, &carrying[..]) {
            (_, []) => continue,
            (Op::Select, [1, 2]) => None,
            (_, &[index]) => Some(operation(module, data, index)?),
            _ => return None,
        };
        let mut all = carrying.iter().filter_map(|&index| carriers[&inputs[index]]).chain(own);
        let first = all.next();
        all.all(|other| Some(other) == first).then_some(())?;
        carriers.insert(step.into(), first);
    }
    let is_tested = statement.guard.literals.iter().any(|literal| carriers.contains_key(&literal.value));
    carriers
        .get(&statement.value)
        .copied()
        .flatten()
        .filter(|_| !is_tested && module.types.size_of(statement.write.ty) >= 4)
}

/// What an instruction does to its input at `index`.
fn operation(module: &Module, data: &InstData, index: usize) -> Option<RmwOp> {
    use {BinaryOp::*, Intrinsic::*};
    let op = match (data.op, module.intrinsic(data), index) {
        (Op::Binary(Add), ..) | (Op::Binary(Sub), _, 0) => RmwOp::Add,
        (Op::Binary(And), ..) => RmwOp::And,
        (Op::Binary(Or), ..) => RmwOp::Or,
        (Op::Binary(Xor), ..) => RmwOp::Xor,
        (Op::Binary(FAdd), ..) | (Op::Binary(FSub), _, 0) | (_, Some(FMulAdd | Fma), 2) => RmwOp::FAdd,
        (_, Some(SMin), _) => RmwOp::Min,
        (_, Some(SMax), _) => RmwOp::Max,
        (_, Some(UMin), _) => RmwOp::UMin,
        (_, Some(UMax), _) => RmwOp::UMax,
        (_, Some(MinNum), _) => RmwOp::FMin,
        (_, Some(MaxNum), _) => RmwOp::FMax,
        _ => return None,
    };
    (!op.is_float() || data.flags.contains(Flags::REASSOC)).then_some(op)
}

/// The bits of the value that changes nothing.
pub fn identity(op: RmwOp, bits: u32) -> u64 {
    let (sign, nan) = (1 << (bits - 1), if bits == 32 { f32::NAN.to_bits().into() } else { f64::NAN.to_bits() });
    match op {
        RmwOp::And | RmwOp::UMin => u64::MAX,
        RmwOp::Max | RmwOp::FAdd => sign,
        RmwOp::Min => sign - 1,
        RmwOp::FMin | RmwOp::FMax => nan,
        _ => 0,
    }
}
