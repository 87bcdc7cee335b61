//! Instructions: an operation, with everything about it that is not a value, and a list of operands.

use crate::{AddressSpace, Attachments, AttrList, Block, EntityRef, Operands, Span, Symbol, Type, Value, id};
use std::hash::{Hash, Hasher};
use std::mem::discriminant;
use strum::{EnumString, IntoStaticStr};

id!(pub struct CallId);
id! {
    /// An interned `extractvalue` or `insertvalue` path.
    pub struct PathId
}

macro_rules! keywords {
    ($($(#[$doc:meta])* pub enum $name:ident { $($body:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumString, IntoStaticStr)]
        #[strum(serialize_all = "lowercase")]
        pub enum $name { $($body)* }

        impl $name {
            pub fn keyword(self) -> &'static str {
                self.into()
            }
        }
    )*};
}

keywords! {
    pub enum BinaryOp { Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor, FAdd, FSub, FMul, FDiv, FRem }

    pub enum CastOp {
        Trunc, ZExt, SExt, FpTrunc, FpExt, FpToUi, FpToSi, UiToFp, SiToFp, PtrToInt, PtrToAddr, IntToPtr, Bitcast,
        AddrSpaceCast,
    }

    pub enum IntPredicate { Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle }

    /// In LLVM's order, where the bits from the lowest up mean: equal, greater, less, unordered.
    pub enum FloatPredicate { False, Oeq, Ogt, Oge, Olt, Ole, One, Ord, Uno, Ueq, Ugt, Uge, Ult, Ule, Une, True }

    pub enum Ordering {
        Unordered, Monotonic, Acquire, Release,
        #[strum(serialize = "acq_rel")] AcqRel,
        #[strum(serialize = "seq_cst")] SeqCst,
    }

    pub enum RmwOp {
        Xchg, Add, Sub, And, Nand, Or, Xor, Max, Min, UMax, UMin, FAdd, FSub, FMax, FMin, FMaximum, FMinimum,
        #[strum(serialize = "uinc_wrap")] UIncWrap,
        #[strum(serialize = "udec_wrap")] UDecWrap,
        #[strum(serialize = "usub_cond")] USubCond,
        #[strum(serialize = "usub_sat")] USubSat,
    }

    pub enum TailKind { Tail, MustTail, NoTail }

    pub enum DebugRecord {
        Value, Declare, Assign, Label,
        #[strum(serialize = "declare_value")] DeclareValue,
    }
}

impl BinaryOp {
    pub fn is_float(self) -> bool {
        self >= BinaryOp::FAdd
    }

    pub fn is_commutative(self) -> bool {
        use BinaryOp::*;
        matches!(self, Add | Mul | And | Or | Xor | FAdd | FMul)
    }

    pub fn is_int_division(self) -> bool {
        matches!(self, BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr)
    }
}

impl IntPredicate {
    pub fn is_signed(self) -> bool {
        self >= IntPredicate::Sgt
    }

    /// The predicate that gives the same answer with the operands exchanged.
    pub fn swapped(self) -> Self {
        use IntPredicate::*;
        [Eq, Ne, Ult, Ule, Ugt, Uge, Slt, Sle, Sgt, Sge][self as usize]
    }

    /// The predicate that gives the opposite answer.
    pub fn inverse(self) -> Self {
        use IntPredicate::*;
        [Ne, Eq, Ule, Ult, Uge, Ugt, Sle, Slt, Sge, Sgt][self as usize]
    }

    /// Whether it holds for equal operands.
    pub fn accepts_equal(self) -> bool {
        use IntPredicate::*;
        matches!(self, Eq | Uge | Ule | Sge | Sle)
    }

    /// Whether it holds when the left operand is the smaller.
    pub fn accepts_less(self) -> bool {
        use IntPredicate::*;
        matches!(self, Ne | Ult | Ule | Slt | Sle)
    }

    pub fn is_equality(self) -> bool {
        self <= IntPredicate::Ne
    }

    pub fn unsigned(self) -> Self {
        use IntPredicate::*;
        [Eq, Ne, Ugt, Uge, Ult, Ule, Ugt, Uge, Ult, Ule][self as usize]
    }
}

impl FloatPredicate {
    pub fn holds_for_nan(self) -> bool {
        self >= FloatPredicate::Uno
    }

    /// The predicate that gives the opposite answer, for NaN too.
    pub fn inverse(self) -> Self {
        use FloatPredicate::*;
        [True, Une, Ule, Ult, Uge, Ugt, Ueq, Uno, Ord, One, Ole, Olt, Oge, Ogt, Oeq, False][self as usize]
    }
}

impl Ordering {
    pub fn acquires(self) -> bool {
        matches!(self, Ordering::Acquire | Ordering::AcqRel | Ordering::SeqCst)
    }

    pub fn releases(self) -> bool {
        self >= Ordering::Release
    }
}

impl RmwOp {
    pub fn is_float(self) -> bool {
        (RmwOp::FAdd..=RmwOp::FMinimum).contains(&self)
    }
}

bitflags::bitflags! {
    /// Promises that make a result poison when broken, and fast-math licences. Any may be dropped.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u16 {
        const INBOUNDS = 1;
        const NUSW = 1 << 1;
        const NUW = 1 << 2;
        const NSW = 1 << 3;
        const EXACT = 1 << 4;
        const DISJOINT = 1 << 5;
        const NNEG = 1 << 6;
        const SAMESIGN = 1 << 7;
        const REASSOC = 1 << 8;
        const NNAN = 1 << 9;
        const NINF = 1 << 10;
        const NSZ = 1 << 11;
        const ARCP = 1 << 12;
        const CONTRACT = 1 << 13;
        const AFN = 1 << 14;
        const FAST = 0x7f << 8;
    }
}

impl Flags {
    /// In printing order. `fast` comes before the flags that it stands for.
    pub const KEYWORDS: [(&'static str, Flags); 16] = [
        ("inbounds", Flags::INBOUNDS),
        ("nusw", Flags::NUSW),
        ("nuw", Flags::NUW),
        ("nsw", Flags::NSW),
        ("exact", Flags::EXACT),
        ("disjoint", Flags::DISJOINT),
        ("nneg", Flags::NNEG),
        ("samesign", Flags::SAMESIGN),
        ("fast", Flags::FAST),
        ("reassoc", Flags::REASSOC),
        ("nnan", Flags::NNAN),
        ("ninf", Flags::NINF),
        ("nsz", Flags::NSZ),
        ("arcp", Flags::ARCP),
        ("contract", Flags::CONTRACT),
        ("afn", Flags::AFN),
    ];
}

/// A power of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Align(u8);

impl Align {
    /// The largest alignment that `bytes` is a multiple of.
    pub fn dividing(bytes: u64) -> Align {
        Align(bytes.trailing_zeros().min(32) as u8)
    }

    pub fn bytes(self) -> u64 {
        1 << self.0
    }

    /// What is left of this alignment `offset` bytes further on.
    pub fn at_offset(self, offset: u64) -> Align {
        self.min(Align::dividing(offset))
    }
}

/// How an instruction touches memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Access {
    /// `None` means the type's own alignment.
    pub align: Option<Align>,
    pub volatile: bool,
    /// `None` unless atomic.
    pub ordering: Option<Ordering>,
    /// `None` is the whole system.
    pub scope: Option<Symbol>,
}

impl Access {
    pub fn aligned(align: Align) -> Access {
        Access { align: Some(align), ..Access::default() }
    }

    /// Neither volatile nor atomic.
    #[inline]
    pub fn is_plain(self) -> bool {
        !self.volatile && self.ordering.is_none()
    }
}

/// All of a call but its operands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CallInfo {
    pub signature: Type,
    pub argument_count: usize,
    pub convention: Option<Symbol>,
    pub tail: Option<TailKind>,
    pub space: Option<AddressSpace>,
    pub attributes: AttrList,
    /// Each operand bundle's tag, and how many operands it has.
    pub bundles: Vec<(Symbol, usize)>,
}

/// Each variant's comment gives its operands. Blocks are operands too.
#[derive(Clone, Copy, Debug, Eq)]
#[repr(u8)]
pub enum Op {
    /// `[value?]`
    Ret,
    /// `[target]`
    Br,
    /// `[condition, then, else]`
    CondBr,
    /// `[value, default, (case, target)*]`
    Switch,
    /// `[address, target*]`
    IndirectBr,
    /// A call's, then `[normal, unwind]`
    Invoke(CallId),
    /// A call's, then `[default, indirect*]`
    CallBr(CallId),
    /// `[exception]`
    Resume,
    /// `[parent, handler*, unwind?]`
    CatchSwitch {
        unwinds_to_caller: bool,
    },
    /// `[pad, target]`
    CatchRet,
    /// `[pad, unwind?]`
    CleanupRet,
    Unreachable,
    /// `[value]`
    FNeg,
    /// `[left, right]`
    Binary(BinaryOp),
    /// `[value]`
    Cast(CastOp),
    /// `[left, right]`
    ICmp(IntPredicate),
    /// `[left, right]`
    FCmp(FloatPredicate),
    /// `[condition, if true, if false]`
    Select,
    /// `[value]`
    Freeze,
    /// `[(value, predecessor)*]`
    Phi,
    /// `[vector, index]`
    ExtractElement,
    /// `[vector, element, index]`
    InsertElement,
    /// `[first, second, mask]`
    ShuffleVector,
    /// `[aggregate]`
    ExtractValue(PathId),
    /// `[aggregate, member]`
    InsertValue(PathId),
    /// `[count?]`
    Alloca {
        allocated: Type,
        align: Option<Align>,
        inalloca: bool,
        swifterror: bool,
    },
    /// `[pointer]`
    Load(Access),
    /// `[value, pointer]`
    Store(Access),
    Fence(Access),
    /// `[pointer, expected, new]`
    CmpXchg {
        failure: Ordering,
        weak: bool,
        access: Access,
    },
    /// `[pointer, value]`
    AtomicRmw(RmwOp, Access),
    /// `[base, index*]`
    Gep {
        source: Type,
    },
    /// `[callee, argument*, bundle operand*]`
    Call(CallId),
    /// `[list]`
    VaArg,
    /// `[clause*]`: an array is a filter, anything else a catch.
    LandingPad {
        cleanup: bool,
    },
    /// `[parent, argument*]`
    CatchPad,
    /// `[parent, argument*]`
    CleanupPad,
    /// `#dbg_value(…)` and its kin. The first `argument_list` operands, if any, are a `!DIArgList`.
    /// A record is no use of a value: it must never keep one alive or change what a pass decides.
    Debug {
        record: DebugRecord,
        argument_list: Option<u16>,
    },
}

/// Most comparisons are with a constant of another kind, which this settles in place.
impl PartialEq for Op {
    #[inline(always)]
    fn eq(&self, other: &Op) -> bool {
        match (self, other) {
            _ if discriminant(self) != discriminant(other) => false,
            (Op::Binary(own), Op::Binary(others)) => own == others,
            (Op::Cast(own), Op::Cast(others)) => own == others,
            (_, Op::Phi | Op::Br | Op::CondBr | Op::Select) => true,
            _ => self.details() == other.details(),
        }
    }
}

impl Hash for Op {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (discriminant(self), self.details()).hash(state);
    }
}

impl Op {
    /// All that tells two operations of one kind apart.
    #[inline]
    pub fn details(self) -> u64 {
        use Op::*;
        let of_align = |align: Option<Align>| align.map_or(0, |align| 1 + u64::from(align.0));
        let of_access = |Access { align, volatile, ordering, scope }| {
            let (ordering, scope) =
                (ordering.map_or(0, |it| 1 + it as u64), scope.map_or(0, |it| 1 + it.index() as u64));
            scope << 32 | ordering << 24 | of_align(align) << 16 | u64::from(volatile) << 8
        };
        match self {
            Ret | Br | CondBr | Switch | IndirectBr | Resume | CatchRet | CleanupRet | Unreachable | FNeg | Select => 0,
            Freeze | Phi | ExtractElement | InsertElement | ShuffleVector | VaArg | CatchPad | CleanupPad => 0,
            Invoke(call) | CallBr(call) | Call(call) => call.index() as u64,
            CatchSwitch { unwinds_to_caller: flag } | LandingPad { cleanup: flag } => flag.into(),
            Binary(op) => op as u64,
            Cast(op) => op as u64,
            ICmp(predicate) => predicate as u64,
            FCmp(predicate) => predicate as u64,
            ExtractValue(path) | InsertValue(path) => path.index() as u64,
            Alloca { allocated, align, inalloca, swifterror } => {
                (allocated.index() as u64) << 32
                    | of_align(align) << 2
                    | u64::from(inalloca) << 1
                    | u64::from(swifterror)
            }
            Load(access) | Store(access) | Fence(access) => of_access(access),
            CmpXchg { failure, weak, access } => of_access(access) | (failure as u64) << 1 | u64::from(weak),
            AtomicRmw(op, access) => of_access(access) | op as u64,
            Gep { source } => source.index() as u64,
            Debug { record, argument_list } => argument_list.map_or(0, |it| 1 + u64::from(it)) << 8 | record as u64,
        }
    }

    #[inline]
    pub fn is_terminator(self) -> bool {
        use Op::*;
        self.is_plain_terminator()
            || matches!(self, IndirectBr | Invoke(_) | CallBr(_) | Resume | CatchSwitch { .. } | CatchRet | CleanupRet)
    }

    /// A terminator whose edges can be split and redirected freely.
    #[inline]
    pub fn is_plain_terminator(self) -> bool {
        matches!(self, Op::Ret | Op::Br | Op::CondBr | Op::Switch | Op::Unreachable)
    }

    #[inline]
    pub fn is_debug(self) -> bool {
        matches!(self, Op::Debug { .. })
    }

    /// Whether the result depends on the operands alone, and there is no other effect but perhaps a trap.
    #[inline]
    pub fn is_pure(self) -> bool {
        use Op::*;
        matches!(self, FNeg | Binary(_) | Cast(_) | ICmp(_) | FCmp(_) | Select | Freeze | Gep { .. })
            || matches!(self, ExtractElement | InsertElement | ShuffleVector | ExtractValue(_) | InsertValue(_))
    }

    #[inline]
    pub fn call(self) -> Option<CallId> {
        if let Op::Call(call) | Op::Invoke(call) | Op::CallBr(call) = self { Some(call) } else { None }
    }

    /// For an instruction that accesses memory through a pointer: that operand's position, and how.
    #[inline]
    pub fn memory_access(self) -> Option<(usize, Access)> {
        match self {
            Op::Load(access) | Op::AtomicRmw(_, access) | Op::CmpXchg { access, .. } => Some((0, access)),
            Op::Store(access) => Some((1, access)),
            _ => None,
        }
    }

    pub fn mnemonic(self) -> &'static str {
        match self {
            Op::Ret => "ret",
            Op::Br | Op::CondBr => "br",
            Op::Switch => "switch",
            Op::IndirectBr => "indirectbr",
            Op::Invoke(_) => "invoke",
            Op::CallBr(_) => "callbr",
            Op::Resume => "resume",
            Op::CatchSwitch { .. } => "catchswitch",
            Op::CatchRet => "catchret",
            Op::CleanupRet => "cleanupret",
            Op::Unreachable => "unreachable",
            Op::FNeg => "fneg",
            Op::Binary(op) => op.keyword(),
            Op::Cast(op) => op.keyword(),
            Op::ICmp(_) => "icmp",
            Op::FCmp(_) => "fcmp",
            Op::Select => "select",
            Op::Freeze => "freeze",
            Op::Phi => "phi",
            Op::ExtractElement => "extractelement",
            Op::InsertElement => "insertelement",
            Op::ShuffleVector => "shufflevector",
            Op::ExtractValue(_) => "extractvalue",
            Op::InsertValue(_) => "insertvalue",
            Op::Alloca { .. } => "alloca",
            Op::Load(_) => "load",
            Op::Store(_) => "store",
            Op::Fence(_) => "fence",
            Op::CmpXchg { .. } => "cmpxchg",
            Op::AtomicRmw(..) => "atomicrmw",
            Op::Gep { .. } => "getelementptr",
            Op::Call(_) => "call",
            Op::VaArg => "va_arg",
            Op::LandingPad { .. } => "landingpad",
            Op::CatchPad => "catchpad",
            Op::CleanupPad => "cleanuppad",
            Op::Debug { .. } => "#dbg_",
        }
    }

    /// The flags that the text form takes after this operation's keyword.
    pub fn allowed_flags(self) -> Flags {
        use BinaryOp::*;
        match self {
            Op::Binary(Add | Sub | Mul | Shl) | Op::Cast(CastOp::Trunc) => Flags::NUW | Flags::NSW,
            Op::Binary(UDiv | SDiv | LShr | AShr) => Flags::EXACT,
            Op::Binary(Or) => Flags::DISJOINT,
            Op::Cast(CastOp::ZExt | CastOp::UiToFp) => Flags::NNEG,
            Op::ICmp(_) => Flags::SAMESIGN,
            Op::Gep { .. } => Flags::INBOUNDS | Flags::NUSW | Flags::NUW,
            Op::Binary(FAdd | FSub | FMul | FDiv | FRem) | Op::Cast(CastOp::FpTrunc | CastOp::FpExt) => Flags::FAST,
            Op::FNeg | Op::FCmp(_) | Op::Select | Op::Phi | Op::Call(_) => Flags::FAST,
            _ => Flags::empty(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct InstData {
    pub op: Op,
    pub ty: Type,
    pub flags: Flags,
    pub operands: Operands,
    /// A hint for the printer, which makes names unique.
    pub name: Option<Symbol>,
    pub metadata: Attachments,
    /// The input that this instruction was made from.
    pub span: Span,
}

impl InstData {
    #[inline]
    pub fn new(op: Op, ty: Type, operands: &[Value], span: Span) -> InstData {
        let operands = Operands::from_slice(operands);
        InstData { op, ty, flags: Flags::empty(), operands, name: None, metadata: Attachments::NONE, span }
    }

    /// A terminator's targets, once for each edge.
    #[inline]
    pub fn successors(&self) -> impl DoubleEndedIterator<Item = Block> + '_ {
        self.operands.iter().filter_map(|operand| operand.as_block())
    }

    /// A phi's entries.
    #[inline]
    pub fn incoming(&self) -> impl Iterator<Item = (Value, Block)> + '_ {
        self.operands.chunks_exact(2).filter_map(|pair| Some((pair[0], pair[1].as_block()?)))
    }

    pub fn incoming_from(&self, predecessor: Block) -> Option<Value> {
        self.incoming().find(|entry| entry.1 == predecessor).map(|entry| entry.0)
    }

    pub fn add_incoming(&mut self, value: Value, predecessor: Block) {
        self.operands.push(value);
        self.operands.push(predecessor.into());
    }

    pub fn retain_incoming(&mut self, mut keep: impl FnMut(Block) -> bool) {
        let kept = self.incoming().filter(|entry| keep(entry.1));
        self.operands = kept.flat_map(|(value, block)| [value, block.into()]).collect();
    }

    /// A switch's cases.
    pub fn cases(&self) -> impl Iterator<Item = (Value, Block)> + '_ {
        self.incoming().skip(1)
    }

    /// A conditional branch's condition, and its targets for true and for false if they differ.
    pub fn fork(&self) -> Option<(Value, [Block; 2])> {
        let (Op::CondBr, &[condition, then, otherwise]) = (self.op, &self.operands[..]) else { return None };
        (then != otherwise).then_some((condition, [then.as_block()?, otherwise.as_block()?]))
    }

    pub fn replace_operand(&mut self, old: impl Into<Value>, new: impl Into<Value>) {
        let (old, new) = (old.into(), new.into());
        self.operands.iter_mut().filter(|operand| **operand == old).for_each(|operand| *operand = new);
    }
}
