//! Pairs the scalar operations on neighbouring lanes of a vector, for the packed instructions.
//!
//! Legalisation has split every vector, and joining accesses has brought some back. From those this works forward: an
//! operation on an even lane waits for its twin on the odd one, and the result of the two is again a vector.

use crate::Arch;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use warpglass_analysis::Uses;
use warpglass_ir::BinaryOp::{FAdd, FMul, FSub, LShr};
use warpglass_ir::*;
use warpglass_opt::{Remarks, remove_dead_code};

/// What twins have in common at one operand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    /// Two lanes from `first` on. The vector may also be a word that holds two halves.
    Lanes {
        vector: Value,
        first: u64,
        is_negated: bool,
    },
    Same(Value),
    Constants,
    /// Two `float` phis can share a pair of registers at no cost.
    Phis(Block),
}

/// A call's `Op` is left out, since calls to one intrinsic may differ in it.
type Shape = (Block, Option<Op>, Option<Intrinsic>, SmallVec<[Part; 3]>);

struct Packer<'a> {
    builder: Builder<'a>,
    /// For each operation that has been paired, the vector and the lane that it has become.
    packed: FxHashMap<Value, (Value, u64)>,
}

fn is_packable(module: &Module, data: &InstData, arch: Arch) -> bool {
    (data.ty == Type::F16 || data.ty == Type::F32 && !arch.is_rdna())
        && match module.intrinsic(data) {
            Some(Intrinsic::MinNum | Intrinsic::MaxNum) => data.ty == Type::F16,
            Some(intrinsic) => intrinsic == Intrinsic::Fma,
            None => matches!(data.op, Op::Binary(FAdd | FSub | FMul)),
        }
}

fn inputs(data: &InstData) -> &[Value] {
    &data.operands[usize::from(data.op.call().is_some())..]
}

pub fn pack(module: &mut Module, body: &mut Body, remarks: &mut Remarks, arch: Arch) -> bool {
    let may_have_lanes = |inst: Inst| body[inst].op == Op::ExtractElement || body[inst].ty == Type::F16;
    if !body.all_insts().any(may_have_lanes) {
        return false;
    }
    let mut work: Vec<_> = body.all_insts().filter(|&inst| is_packable(module, &body[inst], arch)).collect();
    let positions: FxHashMap<Inst, usize> = work.iter().copied().zip(0..).collect();
    let (uses, entry, mut waiting) = (Uses::of(body), body.entry(), FxHashMap::<Shape, [Option<Inst>; 2]>::default());
    let mut packer = Packer { builder: Builder::at_end(module, body, entry, Span::NONE), packed: FxHashMap::default() };
    work.reverse();
    while let Some(inst) = work.pop() {
        let Some((shape, side)) = packer.shape(inst) else { continue };
        let sides = waiting.entry(shape.clone()).or_default();
        sides[side] = Some(inst);
        let is_open = |twin: Inst| packer.builder.body.parent(twin).is_some();
        let [Some(even), Some(odd)] = sides.map(|twin| twin.filter(|&twin| is_open(twin))) else { continue };
        remarks
            .applied("packed", packer.builder.body[even].span, || "two lanes take one packed instruction".to_owned());
        packer.join([even, odd], if positions[&even] < positions[&odd] { even } else { odd }, &shape);
        for &user in [even, odd].iter().flat_map(|&twin| uses.users(twin)) {
            let through = if packer.builder.body[user].op == Op::FNeg { uses.users(user) } else { &[user][..] };
            work.extend(through.iter().filter(|user| positions.contains_key(user)));
        }
    }
    let changed = !packer.packed.is_empty();
    if changed {
        remove_dead_code(module, body);
    }
    changed
}

impl Packer<'_> {
    fn as_lane(&self, value: Value) -> Option<(Value, u64)> {
        let Builder { module, body, .. } = &self.builder;
        let source =
            |value: Value, op: Op| body.definition(value).filter(|data| data.op == op).map(|data| &data.operands[..]);
        if let Some(&[vector, index]) = source(value, Op::ExtractElement) {
            return Some((vector, module.as_int(index)?));
        }
        let bits = source(value, Op::Cast(CastOp::Bitcast)).filter(|_| self.builder.type_of(value) == Type::F16);
        let Some(&[word]) = bits.and_then(|bits| source(bits[0], Op::Cast(CastOp::Trunc))) else {
            return self.packed.get(&value).copied();
        };
        match source(word, Op::Binary(LShr)) {
            _ if self.builder.type_of(word) != Type::I32 => None,
            Some(&[word, amount]) if module.as_int(amount) == Some(16) => Some((word, 1)),
            _ => Some((word, 0)),
        }
    }

    /// What an operation has in common with its twin, and whether it is the odd one.
    fn shape(&self, inst: Inst) -> Option<(Shape, usize)> {
        let Builder { module, body, .. } = &self.builder;
        let (data, block, mut side, mut parts) = (&body[inst], body.parent(inst)?, None, SmallVec::new());
        for &input in inputs(data) {
            let negated = body.definition(input).filter(|it| it.op == Op::FNeg).map(|it| it.operands[0]);
            let phi = input.as_inst().filter(|&it| body[it].op == Op::Phi && data.ty == Type::F32);
            parts.push(match (self.as_lane(negated.unwrap_or(input)), phi) {
                (Some((vector, lane)), _) if *side.get_or_insert(lane % 2) == lane % 2 => {
                    Part::Lanes { vector, first: lane & !1, is_negated: negated.is_some() }
                }
                (_, Some(phi)) => Part::Phis(body.block_of(phi)),
                _ if input.as_const().is_some() => Part::Constants,
                _ => Part::Same(input),
            });
        }
        let op = Some(data.op).filter(|op| op.call().is_none());
        Some(((block, op, module.intrinsic(data), parts), side? as usize))
    }

    /// All that the later twin takes is there for the earlier, so the pair goes in the earlier's place.
    fn join(&mut self, twins: [Inst; 2], earlier: Inst, (_, _, intrinsic, parts): &Shape) {
        let builder = &mut self.builder;
        let [even, odd] = twins.map(|twin| builder.body[twin].clone());
        (builder.position, builder.span) = (Position::Before(earlier), even.span);
        let ty = builder.module.types.intern(TypeData::Vector { len: 2, scalable: false, element: even.ty });
        let extract = |builder: &mut Builder<'_>, vector: Value, lane: u64| {
            let index = builder.i32(lane as u32);
            builder.value(Op::ExtractElement, even.ty, &[vector, index])
        };
        let gather = |builder: &mut Builder<'_>, lanes: [Value; 2]| {
            lanes.into_iter().zip(0..).fold(builder.module.poison(ty), |vector, (lane, index)| {
                let index = builder.i32(index);
                builder.value(Op::InsertElement, ty, &[vector, lane, index])
            })
        };
        let operand = |(index, &part): (usize, &Part)| {
            let Part::Lanes { vector, first, is_negated } = part else {
                return gather(builder, [inputs(&even)[index], inputs(&odd)[index]]);
            };
            let pair = match builder.type_of(vector) {
                Type::I32 => builder.cast(CastOp::Bitcast, vector, ty),
                same if same == ty => vector,
                _ => {
                    let lanes = [first, first + 1].map(|lane| extract(builder, vector, lane));
                    gather(builder, lanes)
                }
            };
            if is_negated { builder.value(Op::FNeg, ty, &[pair]) } else { pair }
        };
        let operands: Operands = parts.iter().enumerate().map(operand).collect();
        let result = match intrinsic {
            Some(intrinsic) => builder.intrinsic(*intrinsic, ty, &operands),
            None => builder.flagged(even.op, even.flags & odd.flags, ty, &operands),
        };
        for ((twin, value), lane) in twins.into_iter().zip([0, 1].map(|lane| extract(builder, result, lane))).zip(0..) {
            builder.replace(twin, value);
            self.packed.insert(twin.into(), (result, lane));
        }
    }
}
