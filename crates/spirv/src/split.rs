//! 64-bit integers as pairs of words, since WebGPU has none. Halves that nothing needs, as in most indices, die.
//!
//! What remains of `i64` is a parameter's `trunc`, and the `trunc` of its `lshr` by 32.

use warpglass_gpu::{halves, mul_high_by_halves, rewrite_each};
use warpglass_ir::BinaryOp::*;
use warpglass_ir::IntPredicate::{Eq, Ne, Ult};
use warpglass_ir::*;
use warpglass_opt::{Pass, Remarks, Run, remove_dead_code};

pub static SPLIT_I64: Pass = Pass {
    name: "split-i64",
    summary: "Computes with pairs of 32-bit words in place of 64-bit integers",
    run: Run::Function(|module, _, body, remarks| run(module, body, remarks)),
};

/// The low word and the high one.
type Pair = [Value; 2];

#[derive(Default)]
struct Splitter {
    pairs: SecondaryMap<Inst, Option<Pair>>,
}

fn run(module: &mut Module, body: &mut Body, remarks: &mut Remarks) -> Result<bool> {
    let wanted = |module: &Module, body: &Body, data: &InstData| {
        data.ty == Type::I64
            || data.operands.iter().any(|&operand| module.type_of(body, operand) == Type::I64)
                && !matches!(data.op, Op::Alloca { .. })
            || module.intrinsic(data) == Some(Intrinsic::MulHigh)
    };
    let (mut splitter, mut phis) = (Splitter::default(), Vec::new());
    let changed = rewrite_each(module, body, wanted, |builder, inst, data| {
        phis.extend((data.op == Op::Phi).then_some(inst));
        let result = match data.ty {
            Type::I64 => {
                splitter.wide_result(builder, data).map(|pair| splitter.pairs[inst] = Some(pair)).map(|()| None)
            }
            _ => splitter.narrow_result(builder, data).map(Some),
        };
        result.ok_or_else(|| Diagnostic::unsupported(data.span, format!("a 64-bit `{}` in SPIR-V", data.op.mnemonic())))
    })?;
    for phi in phis {
        let mut done = rustc_hash::FxHashMap::<Block, Pair>::default();
        for (value, from) in body[phi].clone().incoming() {
            let mut builder = Builder::before(module, body, body.terminator(from));
            let incoming = *done.entry(from).or_insert_with(|| splitter.pair(&mut builder, value));
            for (half, value) in splitter.pair(&mut builder, phi.into()).into_iter().zip(incoming) {
                half.as_inst().into_iter().for_each(|half| builder.body[half].add_incoming(value, from));
            }
        }
    }
    let changed = remove_dead_code(module, body) | changed;
    for inst in (0..body.inst_capacity()).map(Inst::new) {
        let high = splitter.pairs[inst].and_then(|pair| pair[1].as_inst()).filter(|&high| body.parent(high).is_some());
        if high.is_some() && matches!(body[inst].op, Op::Binary(_)) {
            remarks.applied("emulated", body[inst].span, || {
                "WebGPU has no 64-bit integers, so this takes a pair of words".into()
            });
        }
    }
    Ok(changed)
}

impl Splitter {
    fn pair(&self, builder: &mut Builder<'_>, value: Value) -> Pair {
        match value.kind() {
            ValueKind::Const(_) => {
                [0, 32].map(|shift| builder.i32((builder.module.as_int(value).unwrap_or(0) >> shift) as u32))
            }
            _ => value.as_inst().and_then(|inst| self.pairs[inst]).unwrap_or_else(|| halves(builder, value)),
        }
    }

    fn wide_result(&self, builder: &mut Builder<'_>, data: &InstData) -> Option<Pair> {
        Some(match (data.op, &data.operands[..]) {
            (Op::Phi, _) => [(); 2].map(|()| builder.phi(builder.block(), Type::I32).into()),
            (Op::Freeze, &[value]) => {
                self.pair(builder, value).map(|half| builder.value(Op::Freeze, Type::I32, &[half]))
            }
            (Op::Cast(CastOp::Bitcast), &[parameter]) if builder.type_of(parameter) == Type::F64 => {
                let bits = builder.reinterpret(parameter, Type::I64);
                halves(builder, bits)
            }
            (Op::Cast(CastOp::Bitcast), &[value]) => self.pair(builder, value),
            (Op::Cast(CastOp::ZExt), &[value]) => [builder.resize(value, Type::I32, false), builder.i32(0)],
            (Op::Cast(CastOp::SExt), &[value]) => [value, builder.binary_imm(AShr, value, 31)],
            (Op::Select, &[condition, if_true, if_false]) => {
                let (if_true, if_false) = (self.pair(builder, if_true), self.pair(builder, if_false));
                [0, 1].map(|half| builder.select(condition, if_true[half], if_false[half]))
            }
            (Op::Binary(op), &[left, right]) => {
                let (left, right) = (self.pair(builder, left), self.pair(builder, right));
                binary(builder, op, left, right)?
            }
            _ => return None,
        })
    }

    fn narrow_result(&self, builder: &mut Builder<'_>, data: &InstData) -> Option<Value> {
        Some(match (data.op, &data.operands[..]) {
            (Op::Call(_), &[_, left, right]) => mul_high_by_halves(builder, left, right),
            (Op::Cast(CastOp::Trunc), &[value]) if data.ty == Type::I32 => self.pair(builder, value)[0],
            (Op::ICmp(predicate), &[left, right]) => {
                let (left, right) = (self.pair(builder, left), self.pair(builder, right));
                let (by_low, by_high) =
                    (builder.icmp(predicate.unsigned(), left[0], right[0]), builder.icmp(predicate, left[1], right[1]));
                let is_tie = builder.icmp(Eq, left[1], right[1]);
                builder.select(is_tie, by_low, by_high)
            }
            _ => return None,
        })
    }
}

fn binary(builder: &mut Builder<'_>, op: BinaryOp, left: Pair, right: Pair) -> Option<Pair> {
    if op.is_shift() {
        return Some(shift(builder, op, left, right[0]));
    }
    let low = builder.binary(op, left[0], right[0]);
    let high = match op {
        And | Or | Xor => builder.binary(op, left[1], right[1]),
        Add | Sub => {
            let carries =
                if op == Add { builder.icmp(Ult, low, left[0]) } else { builder.icmp(Ult, left[0], right[0]) };
            let (high, carry) = (builder.binary(op, left[1], right[1]), builder.resize(carries, Type::I32, false));
            builder.binary(op, high, carry)
        }
        Mul => [(left[0], right[1]), (left[1], right[0])].into_iter().fold(
            mul_high_by_halves(builder, left[0], right[0]),
            |sum, (first, second)| {
                let cross = builder.mul(first, second);
                builder.add(sum, cross)
            },
        ),
        _ => return None,
    };
    Some([low, high])
}

/// Bits move from the `giver` half to the `taker`.
fn shift(builder: &mut Builder<'_>, op: BinaryOp, value: Pair, amount: Value) -> Pair {
    let ([giver, taker], along, against) =
        if op == Shl { (value, Shl, LShr) } else { ([value[1], value[0]], LShr, Shl) };
    let (within, by_word) = (builder.binary_imm(And, amount, 31), builder.binary_imm(And, amount, 32));
    let (is_far, rest) = (builder.icmp_imm(Ne, by_word, 0), builder.binary_imm(Xor, within, 31));
    // Two steps, so that an amount of zero moves nothing across.
    let crossing = builder.binary_imm(against, giver, 1);
    let (crossing, staying) = (builder.binary(against, crossing, rest), builder.binary(along, taker, within));
    let (near, moved) = (builder.or(staying, crossing), builder.binary(op, giver, within));
    let fill = if op == AShr { builder.binary_imm(AShr, giver, 31) } else { builder.i32(0) };
    let (giver, taker) = (builder.select(is_far, fill, moved), builder.select(is_far, moved, near));
    if op == Shl { [giver, taker] } else { [taker, giver] }
}
