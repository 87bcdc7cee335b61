//! The instructions that we emit, with their names on each processor and what later stages need to know of them.

use warpglass_ir::RmwOp;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Scalar,
    Vector,
    ScalarMemory,
    /// Global and scratch memory.
    VectorMemory,
    Lds,
    /// Either of the two before, depending on the address.
    Flat,
    /// Barriers, waits, traps and cache control.
    Control,
    Branch,
    Jump,
    /// Goes to another function, or back.
    Transfer,
    End,

    // The rest are no instructions of the hardware.
    /// Between registers, a constant or the frame. Allocation removes most.
    Copy,
    /// Starts a register's life without a value.
    Undefined,
    /// Narrows `exec` to the lanes whose condition is `sense`, and keeps the old mask.
    If {
        sense: bool,
    },
    Else,
    /// Repeats with the lanes whose condition is `sense`.
    Loop {
        sense: bool,
    },
    /// Brings back the lanes that a selection or a loop turned off.
    Rejoin,
    /// The address of a variable.
    Address,
    /// Adds the stack pointer to an offset in the frame.
    FrameAddress,
    Call,
    Return,
    /// Waits for whatever is outstanding on some counters.
    Drain,
}

/// When a vector instruction has a 32-bit encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// It has one encoding only.
    Single,
    /// When its second source, if any, is a vector register, and its masks are `vcc`.
    Short,
    /// The same on gfx90a, and never on gfx1100.
    ShortOnCdna,
    /// Under this name, when the addend is the result.
    Accumulating(&'static str),
}

pub const COMMUTES: u16 = 1;
pub const WRITES_SCC: u16 = 1 << 1;
pub const READS_SCC: u16 = 1 << 2;
pub const TRANSCENDENTAL: u16 = 1 << 3;
/// It has a 16-bit operand, for which gfx1100's short encoding reaches only 128 registers.
pub const HALF: u16 = 1 << 4;
pub const PACKED: u16 = 1 << 5;
/// Its last source is a mask of lanes.
pub const TAKES_MASK: u16 = 1 << 6;
/// Its last source is `vcc`, which the text leaves out.
pub const HIDES_VCC: u16 = 1 << 7;
/// Its last source chooses a lane.
pub const SELECTS_LANE: u16 = 1 << 8;
/// It reads only one scalar source on gfx1100 too.
pub const NARROW_BUS: u16 = 1 << 9;
/// It gives `exec` back the lanes of an enclosing region.
pub const REJOINS: u16 = 1 << 10;

#[derive(Clone, Copy, Debug)]
pub struct Opcode {
    /// On gfx90a and on gfx1100. Operations on masks differ in their width.
    pub names: [&'static str; 2],
    pub kind: Kind,
    pub form: Form,
    /// How many registers the first result takes. 0 stands for a mask.
    pub width: u8,
    traits: u16,
    /// The same operation with its sources exchanged.
    pub reversed: Option<Op>,
}

pub type Op = &'static Opcode;

impl Opcode {
    pub fn is(&self, traits: u16) -> bool {
        self.traits & traits != 0
    }

    const fn renamed(self, rdna: &'static str) -> Opcode {
        Opcode { names: [self.names[0], rdna], ..self }
    }

    const fn with(self, traits: u16) -> Opcode {
        Opcode { traits: self.traits | traits, ..self }
    }

    const fn width(self, width: u8) -> Opcode {
        Opcode { width, ..self }
    }

    const fn form(self, form: Form) -> Opcode {
        Opcode { form, ..self }
    }

    const fn reversed(self, reversed: Op) -> Opcode {
        Opcode { reversed: Some(reversed), ..self }
    }
}

const fn new(kind: Kind, name: &'static str) -> Opcode {
    Opcode { names: [name; 2], kind, form: Form::Single, width: 1, traits: 0, reversed: None }
}

const fn scalar(name: &'static str) -> Opcode {
    new(Kind::Scalar, name)
}

const fn flagging(name: &'static str) -> Opcode {
    scalar(name).with(WRITES_SCC)
}

const fn on_masks(wide: &'static str, narrow: &'static str) -> Opcode {
    flagging(wide).renamed(narrow).width(0)
}

const fn long(name: &'static str) -> Opcode {
    new(Kind::Vector, name)
}

const fn short(name: &'static str) -> Opcode {
    long(name).form(Form::Short)
}

const fn commuting(name: &'static str) -> Opcode {
    short(name).with(COMMUTES)
}

const fn control(name: &'static str) -> Opcode {
    new(Kind::Control, name)
}

macro_rules! opcodes {
    ($($name:ident = $opcode:expr;)*) => { $(pub const $name: Op = &$opcode;)* };
}

opcodes! {
    COPY = new(Kind::Copy, "COPY");
    UNDEFINED = new(Kind::Undefined, "UNDEFINED");
    IF = new(Kind::If { sense: true }, "IF");
    IF_NOT = new(Kind::If { sense: false }, "IF_NOT");
    ELSE = new(Kind::Else, "ELSE");
    LOOP_WHILE = new(Kind::Loop { sense: true }, "LOOP_WHILE");
    LOOP_UNTIL = new(Kind::Loop { sense: false }, "LOOP_UNTIL");
    REJOIN = new(Kind::Rejoin, "REJOIN");
    ADDRESS = new(Kind::Address, "ADDRESS").width(2).with(WRITES_SCC);
    FRAME_ADDRESS = new(Kind::FrameAddress, "FRAME_ADDRESS").with(WRITES_SCC);
    CALL = new(Kind::Call, "CALL");
    RETURN = new(Kind::Return, "RETURN");
    DRAIN = new(Kind::Drain, "DRAIN");

    S_BRANCH = new(Kind::Jump, "s_branch");
    S_CBRANCH_SCC0 = new(Kind::Branch, "s_cbranch_scc0").with(READS_SCC);
    S_CBRANCH_SCC1 = new(Kind::Branch, "s_cbranch_scc1").with(READS_SCC);
    S_CBRANCH_EXECZ = new(Kind::Branch, "s_cbranch_execz");
    S_CBRANCH_EXECNZ = new(Kind::Branch, "s_cbranch_execnz");
    S_SWAPPC = new(Kind::Transfer, "s_swappc_b64");
    S_SETPC = new(Kind::Transfer, "s_setpc_b64");
    S_ENDPGM = new(Kind::End, "s_endpgm");
    S_BARRIER = control("s_barrier");
    S_TRAP = control("s_trap");
    S_NOP = control("s_nop");
    S_WAITCNT = control("s_waitcnt");
    S_WAITCNT_VSCNT = control("s_waitcnt_vscnt");
    S_WAITCNT_DEPCTR = control("s_waitcnt_depctr");
    WRITE_BACK_L2 = control("buffer_wbl2");
    INVALIDATE_L2 = control("buffer_invl2");
    INVALIDATE_L1 = control("buffer_wbinvl1_vol").renamed("buffer_gl1_inv");
    INVALIDATE_L0 = control("buffer_gl0_inv");

    MASK_MOV = scalar("s_mov_b64").renamed("s_mov_b32").width(0);
    MASK_SELECT = scalar("s_cselect_b64").renamed("s_cselect_b32").width(0).with(READS_SCC);
    MASK_AND = on_masks("s_and_b64", "s_and_b32");
    MASK_OR = on_masks("s_or_b64", "s_or_b32");
    MASK_XOR = on_masks("s_xor_b64", "s_xor_b32");
    MASK_AND_NOT = on_masks("s_andn2_b64", "s_and_not1_b32");
    MASK_OR_NOT = on_masks("s_orn2_b64", "s_or_not1_b32");
    MASK_REJOIN = on_masks("s_or_b64", "s_or_b32").with(REJOINS);
    AND_SAVEEXEC = on_masks("s_and_saveexec_b64", "s_and_saveexec_b32");
    AND_NOT_SAVEEXEC = on_masks("s_andn1_saveexec_b64", "s_and_not0_saveexec_b32");
    OR_SAVEEXEC = on_masks("s_or_saveexec_b64", "s_or_saveexec_b32");

    S_MOV = scalar("s_mov_b32");
    S_MOV_64 = scalar("s_mov_b64").width(2);
    S_GETPC = scalar("s_getpc_b64").width(2);
    S_CSELECT = scalar("s_cselect_b32").with(READS_SCC);
    S_ADD = flagging("s_add_i32");
    S_SUB = flagging("s_sub_i32");
    S_ADD_CARRYING = flagging("s_add_u32");
    S_ADD_CARRIED = flagging("s_addc_u32").with(READS_SCC);
    S_SUB_CARRYING = flagging("s_sub_u32");
    S_SUB_CARRIED = flagging("s_subb_u32").with(READS_SCC);
    S_MUL = scalar("s_mul_i32");
    S_MUL_HI_U = scalar("s_mul_hi_u32");
    S_MUL_HI_I = scalar("s_mul_hi_i32");
    S_AND = flagging("s_and_b32");
    S_OR = flagging("s_or_b32");
    S_XOR = flagging("s_xor_b32");
    S_LSHL = flagging("s_lshl_b32");
    S_LSHR = flagging("s_lshr_b32");
    S_ASHR = flagging("s_ashr_i32");
    S_LSHL_64 = flagging("s_lshl_b64").width(2);
    S_LSHR_64 = flagging("s_lshr_b64").width(2);
    S_ASHR_64 = flagging("s_ashr_i64").width(2);
    S_MIN_I = flagging("s_min_i32");
    S_MAX_I = flagging("s_max_i32");
    S_MIN_U = flagging("s_min_u32");
    S_MAX_U = flagging("s_max_u32");
    S_BFE_U = flagging("s_bfe_u32");
    S_BFE_I = flagging("s_bfe_i32");
    S_BREV = scalar("s_brev_b32");
    S_BCNT = flagging("s_bcnt1_i32_b32");
    S_CLZ = scalar("s_flbit_i32_b32").renamed("s_clz_i32_u32");
    S_CTZ = scalar("s_ff1_i32_b32").renamed("s_ctz_i32_b32");
    S_PACK = scalar("s_pack_ll_b32_b16");

    V_MOV = short("v_mov_b32");
    V_CNDMASK = short("v_cndmask_b32").with(TAKES_MASK);
    V_READFIRSTLANE = long("v_readfirstlane_b32");
    V_READLANE = long("v_readlane_b32").with(SELECTS_LANE);
    V_WRITELANE = long("v_writelane_b32").with(SELECTS_LANE);
    V_MBCNT_LO = long("v_mbcnt_lo_u32_b32");
    V_MBCNT_HI = long("v_mbcnt_hi_u32_b32");
    V_ADD = commuting("v_add_u32").renamed("v_add_nc_u32");
    V_SUBREV = short("v_subrev_u32").renamed("v_subrev_nc_u32");
    V_SUB = short("v_sub_u32").renamed("v_sub_nc_u32").reversed(V_SUBREV);
    V_ADD_CARRYING = commuting("v_add_co_u32").form(Form::ShortOnCdna);
    V_ADD_CARRIED = commuting("v_addc_co_u32").renamed("v_add_co_ci_u32").with(TAKES_MASK);
    V_SUB_CARRYING = short("v_sub_co_u32").form(Form::ShortOnCdna);
    V_SUB_CARRIED = short("v_subb_co_u32").renamed("v_sub_co_ci_u32").with(TAKES_MASK);
    V_MUL_LO = long("v_mul_lo_u32");
    V_MUL_HI_U = long("v_mul_hi_u32");
    V_MUL_HI_I = long("v_mul_hi_i32");
    V_MUL_U24 = commuting("v_mul_u32_u24");
    V_MUL_I24 = commuting("v_mul_i32_i24");
    V_MUL_HI_U24 = commuting("v_mul_hi_u32_u24");
    V_MUL_HI_I24 = commuting("v_mul_hi_i32_i24");
    V_MAD_U24 = long("v_mad_u32_u24");
    V_MAD_I24 = long("v_mad_i32_i24");
    V_MAD_U64 = long("v_mad_u64_u32").width(2);
    V_MAD_I64 = long("v_mad_i64_i32").width(2);
    V_AND = commuting("v_and_b32");
    V_OR = commuting("v_or_b32");
    V_XOR = commuting("v_xor_b32");
    V_LSHLREV = short("v_lshlrev_b32");
    V_LSHRREV = short("v_lshrrev_b32");
    V_ASHRREV = short("v_ashrrev_i32");
    V_LSHLREV_64 = long("v_lshlrev_b64").width(2).with(NARROW_BUS);
    V_LSHRREV_64 = long("v_lshrrev_b64").width(2).with(NARROW_BUS);
    V_ASHRREV_64 = long("v_ashrrev_i64").width(2).with(NARROW_BUS);
    V_MIN_I = commuting("v_min_i32");
    V_MAX_I = commuting("v_max_i32");
    V_MIN_U = commuting("v_min_u32");
    V_MAX_U = commuting("v_max_u32");
    V_ADD3 = long("v_add3_u32");
    V_OR3 = long("v_or3_b32");
    V_LSHL_ADD = long("v_lshl_add_u32");
    V_ADD_LSHL = long("v_add_lshl_u32");
    V_LSHL_OR = long("v_lshl_or_b32");
    V_AND_OR = long("v_and_or_b32");
    V_XOR_ADD = long("v_xad_u32");
    V_BFE_U = long("v_bfe_u32");
    V_BFE_I = long("v_bfe_i32");
    V_BFI = long("v_bfi_b32");
    V_ALIGNBIT = long("v_alignbit_b32");
    V_PERM = long("v_perm_b32");
    V_BREV = short("v_bfrev_b32");
    V_BCNT = long("v_bcnt_u32_b32");
    V_CLZ = short("v_ffbh_u32").renamed("v_clz_i32_u32");
    V_CTZ = short("v_ffbl_b32").renamed("v_ctz_i32_b32");

    V_SUBREV_F16 = short("v_subrev_f16").with(HALF);
    V_SUB_F16 = short("v_sub_f16").with(HALF).reversed(V_SUBREV_F16);
    V_SUBREV_F32 = short("v_subrev_f32");
    V_SUB_F32 = short("v_sub_f32").reversed(V_SUBREV_F32);
    V_EXP_F32 = short("v_exp_f32").with(TRANSCENDENTAL);
    V_LOG_F32 = short("v_log_f32").with(TRANSCENDENTAL);
    V_SIN_F32 = short("v_sin_f32").with(TRANSCENDENTAL);
    V_COS_F32 = short("v_cos_f32").with(TRANSCENDENTAL);
    V_FREXP_EXP_F32 = short("v_frexp_exp_i32_f32");
    V_CVT_F16_F32 = short("v_cvt_f16_f32").with(HALF);
    V_CVT_F32_F16 = short("v_cvt_f32_f16").with(HALF);
    V_CVT_F32_F64 = short("v_cvt_f32_f64");
    V_CVT_F64_F32 = short("v_cvt_f64_f32").width(2);

    DS_BPERMUTE = new(Kind::Lds, "ds_bpermute_b32");
}

/// An operation on `half`, `float` and `double`.
pub type Floats = &'static [Opcode; 3];

macro_rules! floats {
    ($($name:ident = $make:ident $stem:literal, $double:ident, $traits:expr;)*) => {$(
        pub const $name: Floats = &[
            $make(concat!($stem, "_f16")).with($traits | HALF),
            $make(concat!($stem, "_f32")).with($traits),
            $double(concat!($stem, "_f64")).with($traits).width(2),
        ];
    )*};
}

floats! {
    V_FADD = commuting "v_add", long, 0;
    V_FMUL = commuting "v_mul", long, 0;
    V_FMIN = commuting "v_min", long, 0;
    V_FMAX = commuting "v_max", long, 0;
    V_FLOOR = short "v_floor", short, 0;
    V_CEIL = short "v_ceil", short, 0;
    V_TRUNC = short "v_trunc", short, 0;
    V_RNDNE = short "v_rndne", short, 0;
    V_FRACT = short "v_fract", short, 0;
    V_FREXP_MANT = short "v_frexp_mant", short, 0;
    V_RCP = short "v_rcp", short, TRANSCENDENTAL;
    V_RSQ = short "v_rsq", short, TRANSCENDENTAL;
    V_SQRT = short "v_sqrt", short, TRANSCENDENTAL;
    V_DIV_FIXUP = long "v_div_fixup", long, 0;
}

pub const V_FMA: Floats =
    &[long("v_fma_f16"), long("v_fma_f32").form(Form::Accumulating("v_fmac_f32")), long("v_fma_f64").width(2)];
pub const V_CLASS: Floats = &[
    short("v_cmp_class_f16").width(0).with(HALF),
    short("v_cmp_class_f32").width(0),
    short("v_cmp_class_f64").width(0),
];

/// An operation on `float` and `double`.
pub type Wider = &'static [Opcode; 2];

pub const V_LDEXP: Wider = &[long("v_ldexp_f32"), long("v_ldexp_f64").width(2)];
pub const V_DIV_SCALE: Wider = &[long("v_div_scale_f32"), long("v_div_scale_f64").width(2)];
pub const V_DIV_FMAS: Wider = &[
    long("v_div_fmas_f32").with(TAKES_MASK | HIDES_VCC),
    long("v_div_fmas_f64").with(TAKES_MASK | HIDES_VCC).width(2),
];
pub const V_FROM_UNSIGNED: Wider = &[short("v_cvt_f32_u32"), short("v_cvt_f64_u32").width(2)];
pub const V_FROM_SIGNED: Wider = &[short("v_cvt_f32_i32"), short("v_cvt_f64_i32").width(2)];
pub const V_TO_UNSIGNED: Wider = &[short("v_cvt_u32_f32"), short("v_cvt_u32_f64")];
pub const V_TO_SIGNED: Wider = &[short("v_cvt_i32_f32"), short("v_cvt_i32_f64")];

/// An operation on two `half`s, and on two `float`s, which only gfx90a has.
pub type Packed = &'static [Opcode; 2];

macro_rules! packed {
    ($($name:ident = $stem:literal;)*) => {$(
        pub const $name: Packed =
            &[long(concat!($stem, "_f16")).with(PACKED), long(concat!($stem, "_f32")).with(PACKED).width(2)];
    )*};
}

packed! {
    V_PK_ADD = "v_pk_add";
    V_PK_MUL = "v_pk_mul";
    V_PK_FMA = "v_pk_fma";
}

opcodes! {
    V_PK_MIN_F16 = long("v_pk_min_f16").with(PACKED);
    V_PK_MAX_F16 = long("v_pk_max_f16").with(PACKED);
}

const fn comparing(name: &'static str) -> Opcode {
    short(name).width(0)
}

/// In the order of `IntPredicate`.
macro_rules! integer_comparisons {
    ($make:ident $prefix:literal, $not_equal:literal, $bits:literal) => {
        integer_comparisons!($make $prefix $bits: "eq_u", $not_equal, "gt_u", "ge_u", "lt_u", "le_u", "gt_i", "ge_i", "lt_i", "le_i")
    };
    ($make:ident $prefix:literal $bits:literal: $($name:literal),*) => { [$($make(concat!($prefix, $name, $bits))),*] };
}

/// In the order of `FloatPredicate`, without the two that are constant.
macro_rules! float_comparisons {
    ($suffix:literal, $traits:expr) => {
        float_comparisons!($suffix, $traits; "eq", "gt", "ge", "lt", "le", "lg", "o", "u", "nlg", "nle", "nlt", "nge", "ngt", "neq")
    };
    ($suffix:literal, $traits:expr; $($name:literal),*) => { [$(comparing(concat!("v_cmp_", $name, $suffix)).with($traits)),*] };
}

/// By width, 32 or 64 bits. The scalar unit tests only the equality of 64.
pub const S_CMP: &[[Opcode; 10]; 2] =
    &[integer_comparisons!(flagging "s_cmp_", "lg_u", "32"), integer_comparisons!(flagging "s_cmp_", "lg_u", "64")];
pub const V_CMP: &[[Opcode; 10]; 2] =
    &[integer_comparisons!(comparing "v_cmp_", "ne_u", "32"), integer_comparisons!(comparing "v_cmp_", "ne_u", "64")];
pub const V_FCMP: &[[Opcode; 14]; 3] =
    &[float_comparisons!("_f16", HALF), float_comparisons!("_f32", 0), float_comparisons!("_f64", 0)];

/// By the logarithm of the number of words.
pub const S_LOAD: &[Opcode; 4] = &[
    new(Kind::ScalarMemory, "s_load_dword").renamed("s_load_b32"),
    new(Kind::ScalarMemory, "s_load_dwordx2").renamed("s_load_b64"),
    new(Kind::ScalarMemory, "s_load_dwordx4").renamed("s_load_b128"),
    new(Kind::ScalarMemory, "s_load_dwordx8").renamed("s_load_b256"),
];

/// The kinds of vector memory instruction, in the order of [`Accesses`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Global,
    Flat,
    Scratch,
    Lds,
}

/// An operation in each family. Scratch has no atomics, so their third is the LDS form that returns nothing.
pub type Accesses = [Opcode; 4];

macro_rules! access {
    ($cdna:expr, $rdna:expr, $lds_cdna:expr, $lds_rdna:expr) => {
        access!(
            $cdna,
            $rdna,
            $lds_cdna,
            $lds_rdna,
            new(Kind::VectorMemory, concat!("scratch_", $cdna)).renamed(concat!("scratch_", $rdna))
        )
    };
    ($cdna:expr, $rdna:expr, $lds_cdna:expr, $lds_rdna:expr, $third:expr) => {
        [
            new(Kind::VectorMemory, concat!("global_", $cdna)).renamed(concat!("global_", $rdna)),
            new(Kind::Flat, concat!("flat_", $cdna)).renamed(concat!("flat_", $rdna)),
            $third,
            new(Kind::Lds, concat!("ds_", $lds_cdna)).renamed(concat!("ds_", $lds_rdna)),
        ]
    };
}

/// By the logarithm of the number of bytes.
pub const LOADS: &[Accesses; 5] = &[
    access!("load_ubyte", "load_u8", "read_u8", "load_u8"),
    access!("load_ushort", "load_u16", "read_u16", "load_u16"),
    access!("load_dword", "load_b32", "read_b32", "load_b32"),
    access!("load_dwordx2", "load_b64", "read_b64", "load_b64"),
    access!("load_dwordx4", "load_b128", "read_b128", "load_b128"),
];
pub const SIGNED_LOADS: &[Accesses; 2] = &[
    access!("load_sbyte", "load_i8", "read_i8", "load_i8"),
    access!("load_sshort", "load_i16", "read_i16", "load_i16"),
];
pub const STORES: &[Accesses; 5] = &[
    access!("store_byte", "store_b8", "write_b8", "store_b8"),
    access!("store_short", "store_b16", "write_b16", "store_b16"),
    access!("store_dword", "store_b32", "write_b32", "store_b32"),
    access!("store_dwordx2", "store_b64", "write_b64", "store_b64"),
    access!("store_dwordx4", "store_b128", "write_b128", "store_b128"),
];

/// Two elements at once, each of one word or of two.
pub const DS_LOAD_TWO: &[Opcode; 2] = &[
    new(Kind::Lds, "ds_read2_b32").renamed("ds_load_2addr_b32"),
    new(Kind::Lds, "ds_read2_b64").renamed("ds_load_2addr_b64"),
];
pub const DS_STORE_TWO: &[Opcode; 2] = &[
    new(Kind::Lds, "ds_write2_b32").renamed("ds_store_2addr_b32"),
    new(Kind::Lds, "ds_write2_b64").renamed("ds_store_2addr_b64"),
];

/// An atomic operation on 32 bits and on 64.
pub type Atomics = &'static [Accesses; 2];

macro_rules! atomics {
    ($cdna:expr, $stem:literal, $sign:literal) => {
        atomics!($cdna, concat!($cdna, "_x2"), $stem, $sign, [$stem, $stem], [$stem, $stem])
    };
    ($narrow:expr, $wide:expr, $stem:literal, $sign:literal, $lds:tt, $silent:tt) => {
        const {
            &[
        atomics!(@ $narrow, $stem, $sign, "32", $lds, $silent),
        atomics!(@ $wide, $stem, $sign, "64", $lds, $silent),
            ]
        }
    };
    (@ $cdna:expr, $stem:literal, $sign:literal, $bits:literal, [$lds_cdna:literal, $lds_rdna:literal], [$silent_cdna:literal, $silent_rdna:literal]) => {
        access!(
            concat!("atomic_", $cdna),
            concat!("atomic_", $stem, "_", $sign, $bits),
            concat!($lds_cdna, "_rtn_", $sign, $bits),
            concat!($lds_rdna, "_rtn_", $sign, $bits),
            new(Kind::Lds, concat!("ds_", $silent_cdna, "_", $sign, $bits)).renamed(concat!(
                "ds_",
                $silent_rdna,
                "_",
                $sign,
                $bits
            ))
        )
    };
}

pub const COMPARE_EXCHANGE: Atomics =
    atomics!("cmpswap", "cmpswap_x2", "cmpswap", "b", ["cmpst", "cmpstore"], ["cmpst", "cmpstore"]);

/// Not every processor has each of the float ones in each family.
pub fn atomic(op: RmwOp) -> Option<Atomics> {
    Some(match op {
        RmwOp::Xchg => atomics!("swap", "swap_x2", "swap", "b", ["wrxchg", "storexchg"], ["write", "store"]),
        RmwOp::Add => atomics!("add", "add", "u"),
        RmwOp::Sub => atomics!("sub", "sub", "u"),
        RmwOp::And => atomics!("and", "and", "b"),
        RmwOp::Or => atomics!("or", "or", "b"),
        RmwOp::Xor => atomics!("xor", "xor", "b"),
        RmwOp::Max => atomics!("smax", "max", "i"),
        RmwOp::Min => atomics!("smin", "min", "i"),
        RmwOp::UMax => atomics!("umax", "max", "u"),
        RmwOp::UMin => atomics!("umin", "min", "u"),
        RmwOp::UIncWrap => atomics!("inc", "inc", "u"),
        RmwOp::UDecWrap => atomics!("dec", "dec", "u"),
        RmwOp::FAdd => atomics!("add_f32", "add_f64", "add", "f", ["add", "add"], ["add", "add"]),
        _ => return None,
    })
}
