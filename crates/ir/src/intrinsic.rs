//! The declared functions whose meaning we know: LLVM's target-independent ones, and our neutral `gpu.*` operations.

use crate::{BinaryOp, MathFunction, RmwOp, Signature, Type, TypeData, Types};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    X,
    Y,
    Z,
}

impl Axis {
    pub const ALL: [Axis; 3] = [Axis::X, Axis::Y, Axis::Z];

    pub fn letter(self) -> &'static str {
        ["x", "y", "z"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GridQuery {
    ThreadId,
    BlockId,
    BlockDim,
    GridDim,
}

/// How `llvm.vector.reduce.*` combines two lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reduction {
    Binary(BinaryOp),
    Extremum(&'static Intrinsic),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WarpOp {
    /// Orders the lanes' accesses to memory, which the others do not.
    Sync,
    /// Takes a word and a lane, and gives that lane's word.
    Shuffle,
    /// Gives the lanes that bring a true.
    Ballot,
    /// Gives the lanes that bring the same value.
    Match,
    Reduce(RmwOp),
}

/// An operation on two values.
#[derive(Clone, Copy, Debug)]
pub enum Combiner {
    Operator(BinaryOp),
    Intrinsic(Intrinsic),
}

impl RmwOp {
    /// What the update does to the old value and the operand, if that is one operation.
    pub fn combiner(self) -> Option<Combiner> {
        let math = |stem| MathFunction::from_stem(stem).map(|function| Combiner::Intrinsic(Math(function)));
        Some(match self {
            RmwOp::Add => Combiner::Operator(BinaryOp::Add),
            RmwOp::Sub => Combiner::Operator(BinaryOp::Sub),
            RmwOp::And => Combiner::Operator(BinaryOp::And),
            RmwOp::Or => Combiner::Operator(BinaryOp::Or),
            RmwOp::Xor => Combiner::Operator(BinaryOp::Xor),
            RmwOp::FAdd => Combiner::Operator(BinaryOp::FAdd),
            RmwOp::FSub => Combiner::Operator(BinaryOp::FSub),
            RmwOp::Max => Combiner::Intrinsic(SMax),
            RmwOp::Min => Combiner::Intrinsic(SMin),
            RmwOp::UMax => Combiner::Intrinsic(UMax),
            RmwOp::UMin => Combiner::Intrinsic(UMin),
            RmwOp::FMax => Combiner::Intrinsic(MaxNum),
            RmwOp::FMin => Combiner::Intrinsic(MinNum),
            RmwOp::USubSat => Combiner::Intrinsic(USubSat),
            RmwOp::FMaximum => math("maximum")?,
            RmwOp::FMinimum => math("minimum")?,
            RmwOp::Xchg | RmwOp::Nand | RmwOp::UIncWrap | RmwOp::UDecWrap | RmwOp::USubCond => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Intrinsic {
    Assume,
    Expect,
    LifetimeStart,
    LifetimeEnd,
    NoAliasScope,
    DoNothing,
    Trap,
    MemCpy,
    MemMove,
    MemSet,
    Abs,
    SMin,
    SMax,
    UMin,
    UMax,
    SCmp,
    UCmp,
    CtPop,
    Ctlz,
    Cttz,
    ByteSwap,
    BitReverse,
    FunnelLeft,
    FunnelRight,
    UAddSat,
    USubSat,
    SAddSat,
    SSubSat,
    WithOverflow {
        op: BinaryOp,
        signed: bool,
    },
    FAbs,
    CopySign,
    Sqrt,
    Fma,
    FMulAdd,
    MinNum,
    MaxNum,
    Floor,
    Ceil,
    FTrunc,
    RoundEven,
    IsFpClass,
    Math(MathFunction),
    Ldexp,
    SaturatingToInt {
        signed: bool,
    },
    Reduce(Reduction),
    Grid(GridQuery, Axis),
    /// Waits for the block's threads, and orders their accesses to shared and global memory.
    Barrier,
    /// A barrier that also tells every thread whether any thread's argument was true.
    BarrierAny,
    /// A barrier that also tells every thread how many threads' arguments were true.
    BarrierCount,
    /// Takes a barrier's number, and how many threads meet there or 0 for all. They may be at different instructions.
    NamedBarrier {
        waits: bool,
    },
    LaneId,
    /// The address of the buffer that AMD's runtime prints from.
    PrintBuffer,
    /// A mask of the lanes that make the call together.
    ActiveLanes,
    /// These take a mask of the lanes that meet, all of which have to come or have exited.
    Warp(WarpOp),
    /// An edge of a runtime's own, for the race check: what a thread did before the first of these comes before what
    /// follows the second, if both name the same address.
    HappensBefore,
    HappensAfter,
    /// The upper half of the unsigned product.
    MulHigh,
}

use Intrinsic::*;

/// Names without their type suffixes.
const NAMES: &[(&str, Intrinsic)] = &[
    ("llvm.assume", Assume),
    ("llvm.expect", Expect),
    ("llvm.lifetime.start", LifetimeStart),
    ("llvm.lifetime.end", LifetimeEnd),
    ("llvm.experimental.noalias.scope.decl", NoAliasScope),
    ("llvm.donothing", DoNothing),
    ("llvm.trap", Trap),
    ("llvm.memcpy", MemCpy),
    ("llvm.memmove", MemMove),
    ("llvm.memset", MemSet),
    ("llvm.abs", Abs),
    ("llvm.smin", SMin),
    ("llvm.smax", SMax),
    ("llvm.umin", UMin),
    ("llvm.umax", UMax),
    ("llvm.scmp", SCmp),
    ("llvm.ucmp", UCmp),
    ("llvm.ctpop", CtPop),
    ("llvm.ctlz", Ctlz),
    ("llvm.cttz", Cttz),
    ("llvm.bswap", ByteSwap),
    ("llvm.bitreverse", BitReverse),
    ("llvm.fshl", FunnelLeft),
    ("llvm.fshr", FunnelRight),
    ("llvm.uadd.sat", UAddSat),
    ("llvm.usub.sat", USubSat),
    ("llvm.sadd.sat", SAddSat),
    ("llvm.ssub.sat", SSubSat),
    ("llvm.uadd.with.overflow", WithOverflow { op: BinaryOp::Add, signed: false }),
    ("llvm.usub.with.overflow", WithOverflow { op: BinaryOp::Sub, signed: false }),
    ("llvm.umul.with.overflow", WithOverflow { op: BinaryOp::Mul, signed: false }),
    ("llvm.sadd.with.overflow", WithOverflow { op: BinaryOp::Add, signed: true }),
    ("llvm.ssub.with.overflow", WithOverflow { op: BinaryOp::Sub, signed: true }),
    ("llvm.smul.with.overflow", WithOverflow { op: BinaryOp::Mul, signed: true }),
    ("llvm.fabs", FAbs),
    ("llvm.copysign", CopySign),
    ("llvm.sqrt", Sqrt),
    ("llvm.fma", Fma),
    ("llvm.fmuladd", FMulAdd),
    ("llvm.minnum", MinNum),
    ("llvm.maxnum", MaxNum),
    ("llvm.floor", Floor),
    ("llvm.ceil", Ceil),
    ("llvm.trunc", FTrunc),
    ("llvm.roundeven", RoundEven),
    ("llvm.rint", RoundEven),
    ("llvm.nearbyint", RoundEven),
    ("llvm.is.fpclass", IsFpClass),
    ("llvm.ldexp", Ldexp),
    ("llvm.fptosi.sat", SaturatingToInt { signed: true }),
    ("llvm.fptoui.sat", SaturatingToInt { signed: false }),
    ("llvm.vector.reduce.add", Reduce(Reduction::Binary(BinaryOp::Add))),
    ("llvm.vector.reduce.mul", Reduce(Reduction::Binary(BinaryOp::Mul))),
    ("llvm.vector.reduce.and", Reduce(Reduction::Binary(BinaryOp::And))),
    ("llvm.vector.reduce.or", Reduce(Reduction::Binary(BinaryOp::Or))),
    ("llvm.vector.reduce.xor", Reduce(Reduction::Binary(BinaryOp::Xor))),
    ("llvm.vector.reduce.fadd", Reduce(Reduction::Binary(BinaryOp::FAdd))),
    ("llvm.vector.reduce.fmul", Reduce(Reduction::Binary(BinaryOp::FMul))),
    ("llvm.vector.reduce.smin", Reduce(Reduction::Extremum(&SMin))),
    ("llvm.vector.reduce.smax", Reduce(Reduction::Extremum(&SMax))),
    ("llvm.vector.reduce.umin", Reduce(Reduction::Extremum(&UMin))),
    ("llvm.vector.reduce.umax", Reduce(Reduction::Extremum(&UMax))),
    ("llvm.vector.reduce.fmin", Reduce(Reduction::Extremum(&MinNum))),
    ("llvm.vector.reduce.fmax", Reduce(Reduction::Extremum(&MaxNum))),
    ("gpu.thread.id.x", Grid(GridQuery::ThreadId, Axis::X)),
    ("gpu.thread.id.y", Grid(GridQuery::ThreadId, Axis::Y)),
    ("gpu.thread.id.z", Grid(GridQuery::ThreadId, Axis::Z)),
    ("gpu.block.id.x", Grid(GridQuery::BlockId, Axis::X)),
    ("gpu.block.id.y", Grid(GridQuery::BlockId, Axis::Y)),
    ("gpu.block.id.z", Grid(GridQuery::BlockId, Axis::Z)),
    ("gpu.block.dim.x", Grid(GridQuery::BlockDim, Axis::X)),
    ("gpu.block.dim.y", Grid(GridQuery::BlockDim, Axis::Y)),
    ("gpu.block.dim.z", Grid(GridQuery::BlockDim, Axis::Z)),
    ("gpu.grid.dim.x", Grid(GridQuery::GridDim, Axis::X)),
    ("gpu.grid.dim.y", Grid(GridQuery::GridDim, Axis::Y)),
    ("gpu.grid.dim.z", Grid(GridQuery::GridDim, Axis::Z)),
    ("gpu.barrier", Barrier),
    ("gpu.barrier.any", BarrierAny),
    ("gpu.barrier.count", BarrierCount),
    ("gpu.barrier.sync", NamedBarrier { waits: true }),
    ("gpu.barrier.arrive", NamedBarrier { waits: false }),
    ("gpu.lane.id", LaneId),
    ("gpu.print.buffer", PrintBuffer),
    ("gpu.warp.active", ActiveLanes),
    ("gpu.warp.sync", Warp(WarpOp::Sync)),
    ("gpu.warp.shuffle", Warp(WarpOp::Shuffle)),
    ("gpu.warp.ballot", Warp(WarpOp::Ballot)),
    ("gpu.warp.match", Warp(WarpOp::Match)),
    ("gpu.warp.add", Warp(WarpOp::Reduce(RmwOp::Add))),
    ("gpu.warp.and", Warp(WarpOp::Reduce(RmwOp::And))),
    ("gpu.warp.or", Warp(WarpOp::Reduce(RmwOp::Or))),
    ("gpu.warp.xor", Warp(WarpOp::Reduce(RmwOp::Xor))),
    ("gpu.warp.min", Warp(WarpOp::Reduce(RmwOp::Min))),
    ("gpu.warp.max", Warp(WarpOp::Reduce(RmwOp::Max))),
    ("gpu.warp.umin", Warp(WarpOp::Reduce(RmwOp::UMin))),
    ("gpu.warp.umax", Warp(WarpOp::Reduce(RmwOp::UMax))),
    ("gpu.happens.before", HappensBefore),
    ("gpu.happens.after", HappensAfter),
    ("gpu.mul.high", MulHigh),
];

/// Whether `part` spells a type in an overloaded name, as `i32`, `v4f32`, `bf16` and `p0i8` do.
fn is_type_suffix(part: &str) -> bool {
    let rest = ["nxv", "ppcf", "bf", "i", "f", "v", "p"].iter().find_map(|prefix| part.strip_prefix(prefix));
    rest.is_some_and(|rest| rest.starts_with(|character: char| character.is_ascii_digit()))
}

impl Intrinsic {
    pub fn from_name(name: &str) -> Option<Intrinsic> {
        if !name.starts_with("llvm.") && !name.starts_with("gpu.") {
            return None;
        }
        let mut base = name;
        while let Some((front, _)) = base.rsplit_once('.').filter(|(_, last)| is_type_suffix(last)) {
            base = front;
        }
        NAMES
            .iter()
            .find(|entry| entry.0 == base)
            .map(|entry| entry.1)
            .or_else(|| MathFunction::from_name(base).map(Math))
    }

    pub fn base_name(self) -> &'static str {
        let Math(function) = self else {
            return NAMES.iter().find(|entry| entry.1 == self).map_or("llvm.unknown", |entry| entry.0);
        };
        function.name()
    }

    /// Whether the call only tells the optimiser something, so that dropping it changes no result.
    pub fn is_hint(self) -> bool {
        matches!(self, Assume | LifetimeStart | LifetimeEnd | NoAliasScope | DoNothing)
    }

    /// Whether the result depends on the arguments and the thread alone, and there is no other effect.
    pub fn is_pure(self) -> bool {
        !self.is_hint()
            && !self.is_convergent()
            && !matches!(self, Trap | MemCpy | MemMove | MemSet | HappensBefore | HappensAfter)
    }

    /// Whether it matters which other threads make the call.
    pub fn is_convergent(self) -> bool {
        matches!(self, Barrier | BarrierAny | BarrierCount | NamedBarrier { .. } | ActiveLanes | Warp(_))
    }

    /// The types that the name's suffix spells.
    pub(crate) fn overloaded_types(self, result: Type, params: &[Type]) -> Vec<Type> {
        match self {
            Assume | NoAliasScope | DoNothing | Trap | Grid(..) | LaneId | HappensBefore | HappensAfter => Vec::new(),
            _ if self.is_convergent() || self == PrintBuffer => Vec::new(),
            Ldexp => params.to_vec(),
            MemCpy | MemMove => params[..3].to_vec(),
            MemSet => vec![params[0], params[2]],
            SCmp | UCmp | SaturatingToInt { .. } => vec![result, params[0]],
            LifetimeStart | LifetimeEnd | Reduce(_) => params[params.len() - 1..].to_vec(),
            _ => vec![params[0]],
        }
    }

    /// Whether a declaration has a type that this intrinsic can have.
    pub fn accepts(self, types: &Types, signature: &Signature) -> bool {
        let (result, params) = (signature.result, &signature.params[..]);
        let bits = |ty: Type| types.int_bits(types.scalar(ty));
        let is_int = |ty: Type| bits(ty).is_some();
        let is_float = |ty: Type| types.float_kind(types.scalar(ty)).is_some();
        let is_ptr = |ty: Type| types.address_space(ty).is_some();
        let is_mask_for = |mask: Type, ty: Type| bits(mask) == Some(1) && types.shape(mask) == types.shape(ty);
        let closed = |count: usize| params.len() == count && params.iter().all(|&param| param == result);
        let void = result == Type::VOID;
        let fits = match self {
            Assume => void && params == [Type::I1],
            NoAliasScope => void && params == [Type::METADATA],
            DoNothing | Trap | Barrier => void && params.is_empty(),
            BarrierAny => result == Type::I1 && closed(1),
            BarrierCount => result == Type::I32 && params == [Type::I1],
            NamedBarrier { .. } => void && params == [Type::I32; 2],
            Grid(..) | LaneId => result == Type::I32 && params.is_empty(),
            PrintBuffer => is_ptr(result) && params.is_empty(),
            ActiveLanes => result == Type::I64 && params.is_empty(),
            Warp(WarpOp::Sync) => void && params == [Type::I64],
            Warp(WarpOp::Shuffle) => result == Type::I32 && params == [Type::I64, Type::I32, Type::I32],
            Warp(WarpOp::Ballot) => result == Type::I64 && params == [Type::I64, Type::I1],
            Warp(WarpOp::Match) => result == Type::I64 && closed(2),
            Warp(WarpOp::Reduce(_)) => result == Type::I32 && params == [Type::I64, Type::I32],
            HappensBefore | HappensAfter => void && params == [Type::PTR],
            Math(function) => is_float(result) && closed(function.arity()),
            Ldexp => matches!(*params, [value, exponent] if value == result && is_float(value) && is_int(exponent)),
            SaturatingToInt { .. } => {
                matches!(*params, [value] if is_float(value) && is_int(result) && types.shape(value) == types.shape(result))
            }
            LifetimeStart | LifetimeEnd => void && matches!(*params, [ptr] | [Type::I64, ptr] if is_ptr(ptr)),
            MemCpy | MemMove | MemSet => {
                let source_fits = |ty: Type| if self == MemSet { ty == Type::I8 } else { is_ptr(ty) };
                void && matches!(*params, [to, from, len, Type::I1] | [to, from, len, Type::I32, Type::I1]
                    if is_ptr(to) && source_fits(from) && types.int_bits(len).is_some())
            }
            Abs => is_int(result) && params == [result, Type::I1],
            Ctlz | Cttz => is_int(result) && (params == [result, Type::I1] || closed(1)),
            CtPop | BitReverse => is_int(result) && closed(1),
            ByteSwap => bits(result).is_some_and(|bits| bits % 16 == 0) && closed(1),
            Expect | SMin | SMax | UMin | UMax | UAddSat | USubSat | SAddSat | SSubSat => is_int(result) && closed(2),
            MulHigh => result == Type::I32 && closed(2),
            FunnelLeft | FunnelRight => is_int(result) && closed(3),
            SCmp | UCmp => matches!(*params, [left, right]
                if left == right && is_int(left) && bits(result) >= Some(2) && types.shape(left) == types.shape(result)),
            WithOverflow { .. } => matches!((params, types.struct_body(result).map(|body| &body.fields[..])),
                (&[left, right], Some(&[value, flag]))
                if left == right && left == value && is_int(left) && is_mask_for(flag, left)),
            FAbs | Sqrt | Floor | Ceil | FTrunc | RoundEven => is_float(result) && closed(1),
            CopySign | MinNum | MaxNum => is_float(result) && closed(2),
            Fma | FMulAdd => is_float(result) && closed(3),
            IsFpClass => matches!(*params, [value, Type::I32] if is_float(value) && is_mask_for(result, value)),
            Reduce(reduction) => {
                let has_start = matches!(reduction, Reduction::Binary(op) if op.is_float());
                let on_floats = has_start || matches!(reduction, Reduction::Extremum(MinNum | MaxNum));
                params.split_last().is_some_and(|(&vector, start)| {
                    matches!(types[vector], TypeData::Vector { element, .. } if element == result)
                        && (if has_start { start == [result] } else { start.is_empty() })
                        && (if on_floats { is_float(result) } else { is_int(result) })
                })
            }
        };
        fits && !signature.variadic
    }
}
