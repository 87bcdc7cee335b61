//! Intrinsics: special registers, barriers, warp operations, and functions that are one instruction.

use super::Selector;
use crate::code::{Class, Operand};
use warpglass_ir::Intrinsic::*;
use warpglass_ir::*;

/// `ex2` and `rsqrt` are within 2 ULP. The other approximations have absolute errors, and so need `afn`.
fn maths(function: MathFunction, flags: Flags) -> Option<&'static str> {
    Some(match (function.stem(), flags.contains(Flags::AFN)) {
        ("exp2", _) => "ex2.approx",
        ("rsqrt", _) => "rsqrt.approx",
        ("minimum", _) => "min.NaN",
        ("maximum", _) => "max.NaN",
        ("log2", true) => "lg2.approx",
        ("sin", true) => "sin.approx",
        ("cos", true) => "cos.approx",
        ("tanh", true) => "tanh.approx",
        _ => return None,
    })
}

pub fn has_instruction(intrinsic: Intrinsic, ty: Type, flags: Flags) -> bool {
    match (intrinsic, ty) {
        (Math(function), Type::F32) => maths(function, flags).is_some(),
        (Fma | FAbs | MinNum | MaxNum, Type::F16) | (CopySign, Type::F32 | Type::F64) => true,
        (SMin | SMax | UMin | UMax | Abs | CtPop | Ctlz | BitReverse, Type::I64) => true,
        (Abs | FunnelLeft | FunnelRight | ByteSwap, Type::I32) => true,
        _ => false,
    }
}

impl Selector<'_> {
    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, call: &InstData, result: Operand) -> Option<()> {
        let (class, arguments) = (Class::of(self.module, call.ty), &call.operands[1..]);
        let ty = class.signed();
        let parts = match (intrinsic, arguments) {
            (Grid(query, axis), _) => return self.only(&["mov.u32"], &[result, Operand::Special(query, axis)]),
            (LaneId, _) => return self.only(&["mov.u32"], &[result, Operand::LaneId]),
            (Trap, _) => return self.only(&["trap"], &[]),
            _ if intrinsic.is_convergent() => return self.collective(intrinsic, result, arguments),
            (CtPop | Ctlz, &[value, ..]) => {
                let (parts, value) =
                    ([if intrinsic == Ctlz { "clz" } else { "popc" }, class.bits()], self.operand(value));
                return self.word_result(&parts, result, &[value]);
            }
            (Abs, &[value, _]) => return self.apply(&["abs", ty], result, &[value]),
            (CopySign, &[magnitude, sign]) => return self.apply(&["copysign", ty], result, &[sign, magnitude]),
            (FunnelLeft | FunnelRight, &[high, low, amount]) => {
                let opcode = if intrinsic == FunnelLeft { "shf.l.wrap.b32" } else { "shf.r.wrap.b32" };
                return self.apply(&[opcode], result, &[low, high, amount]);
            }
            (ByteSwap, &[value]) => {
                let operands = [result, self.operand(value), Operand::Integer(0), Operand::Integer(0x0123)];
                return self.only(&["prmt.b32"], &operands);
            }
            (Math(function), _) => [maths(function, call.flags)?, ty, ""],
            (SMin | MinNum, _) => ["min", ty, ""],
            (SMax | MaxNum, _) => ["max", ty, ""],
            (UMin, _) => ["min", class.unsigned(), ""],
            (UMax, _) => ["max", class.unsigned(), ""],
            (BitReverse, _) => ["brev", class.bits(), ""],
            (MulHigh, _) => ["mul.hi", class.unsigned(), ""],
            (FAbs, _) => ["abs", ty, ""],
            (Sqrt, _) if class == Class::Float && call.flags.contains(Flags::AFN) => ["sqrt.approx", ty, ""],
            (Sqrt, _) => ["sqrt.rn", ty, ""],
            (Fma, _) => ["fma.rn", ty, ""],
            (Floor, _) => ["cvt.rmi", ty, ty],
            (Ceil, _) => ["cvt.rpi", ty, ty],
            (FTrunc, _) => ["cvt.rzi", ty, ty],
            (RoundEven, _) => ["cvt.rni", ty, ty],
            _ => return None,
        };
        self.apply(&parts, result, arguments)
    }

    /// The shuffle that gives this value, if that has only one user.
    pub(super) fn own_shuffle(&self, value: Value) -> Option<Inst> {
        let is_shuffle = |&inst: &Inst| self.module.intrinsic(&self.body[inst]) == Some(Warp(WarpOp::Shuffle));
        value.as_inst().filter(is_shuffle).filter(|&inst| self.sole_users.user(inst).is_some())
    }

    fn only(&mut self, parts: &[&'static str], operands: &[Operand]) -> Option<()> {
        self.emit(parts, operands);
        Some(())
    }

    /// An instruction that gives 32 bits, however many the IR wants.
    fn word_result(&mut self, parts: &[&'static str], result: Operand, inputs: &[Operand]) -> Option<()> {
        if let Operand::Register(_, Class::Word) = result {
            return self.only(parts, &[&[result], inputs].concat());
        }
        let word = self.compute(Class::Word, parts, inputs);
        self.only(&["cvt.u64.u32"], &[result, word])
    }

    fn collective(&mut self, intrinsic: Intrinsic, result: Operand, arguments: &[Value]) -> Option<()> {
        let first = Operand::Integer(0);
        match (intrinsic, arguments) {
            (Barrier, _) => self.only(&["bar.sync"], &[first]),
            (BarrierAny | BarrierCount, &[vote]) => {
                let operands = [result, first, self.register(vote)];
                self.only(&[if intrinsic == BarrierAny { "bar.red.or.pred" } else { "bar.red.popc.u32" }], &operands)
            }
            (NamedBarrier { waits }, &[number, count]) => {
                let operands = [self.operand(number), self.operand(count)];
                let given = if self.module.as_int(count) == Some(0) { &operands[..1] } else { &operands[..] };
                (waits || given.len() == 2)
                    .then(|| _ = self.emit(&[if waits { "barrier.sync" } else { "barrier.arrive" }], given))
            }
            (ActiveLanes, _) => self.word_result(&["activemask.b32"], result, &[]),
            (Warp(op), &[members, ref inputs @ ..]) => {
                let members = self.low_word(members);
                self.among(op, members, result, inputs)
            }
            _ => None,
        }
    }

    fn among(&mut self, op: WarpOp, members: Operand, result: Operand, inputs: &[Value]) -> Option<()> {
        let Some(&input) = inputs.first() else { return self.only(&["bar.warp.sync"], &[members]) };
        let word = self.operands_of(input, Op::Cast(CastOp::ZExt)).map(|it| it[0]);
        let word = word.filter(|&it| op == WarpOp::Match && self.module.type_of(self.body, it) == Type::I32);
        let float =
            self.operands_of(input, Op::Cast(CastOp::Bitcast)).map(|it| it[0]).filter(|_| op == WarpOp::Shuffle);
        let value = self.register(word.or(float).unwrap_or(input));
        let parts = match op {
            WarpOp::Shuffle => {
                let (mode, control, bound) = self.shuffle_mode(inputs[1]);
                let operands = [result, value, control, Operand::Integer(bound), members];
                return self.only(&["shfl.sync", mode, ".b32"], &operands);
            }
            WarpOp::Ballot => ["vote.sync.ballot", ".b32"],
            WarpOp::Match => ["match.any.sync", if word.is_some() { ".b32" } else { ".b64" }],
            WarpOp::Reduce(op) => ["redux.sync", super::atomic_name(op, Type::I32)?],
            WarpOp::Sync => return None,
        };
        self.word_result(&parts, result, &[value, members])
    }

    /// The mode, the operand and the bound of the shuffle that reads this lane. A relative shuffle has come to us as
    /// `select(inside(source), source, own lane)`.
    fn shuffle_mode(&mut self, lane: Value) -> (&'static str, Operand, i64) {
        let (module, body) = (self.module, self.body);
        let is_own = |value| body.definition(value).is_some_and(|it| module.intrinsic(it) == Some(LaneId));
        let is_small = |value| {
            let mask = self.operands_of(value, Op::Binary(BinaryOp::And)).map_or(value, |it| it[1]);
            module.as_int(mask).is_some_and(|bits| bits < 32)
        };
        let guarded = || {
            let &[inside, source, own] = self.operands_of(lane, Op::Select)? else { return None };
            let test = body.definition(inside).filter(|test| is_own(own) && test.operands[0] == source)?;
            let Op::ICmp(predicate) = test.op else { return None };
            let is_upper = match (predicate, module.as_signed(test.operands[1])?) {
                (IntPredicate::Slt | IntPredicate::Ult, 32) | (IntPredicate::Sle | IntPredicate::Ule, 31) => true,
                (IntPredicate::Sgt, -1) | (IntPredicate::Sge, 0) => false,
                _ => return None,
            };
            Some((source, Some(is_upper)))
        };
        let (source, limit) = guarded().unwrap_or((lane, None));
        let step = body.definition(source).and_then(|data| match (data.op, &data.operands[..]) {
            (Op::Binary(op), &[left, right]) if is_own(left) => Some((op, right)),
            (Op::Binary(op), &[left, right]) if is_own(right) && op.is_commutative() => Some((op, left)),
            _ => None,
        });
        let (mode, operand, bound) = match (step, limit) {
            (Some((BinaryOp::Xor, mask)), _) if is_small(mask) => (".bfly", mask, 31),
            (Some((BinaryOp::Add, distance)), Some(true)) if is_small(distance) => (".down", distance, 31),
            (Some((BinaryOp::Sub, distance)), Some(false)) if is_small(distance) => (".up", distance, 0),
            (Some((BinaryOp::Add, back)), Some(false)) if let Some(back @ -31..0) = module.as_signed(back) => {
                return (".up", Operand::Integer(-back), 0);
            }
            _ => (".idx", lane, 31),
        };
        (mode, self.operand(operand), bound)
    }
}
