//! The kernel descriptor: what a kernel asks the hardware to set up.

use super::{KernelBlock, Symbols, Text};
use rustc_hash::FxHashMap;
use warpglass_ir::Result;

/// What a wave finds in its first scalar registers.
#[derive(Clone, Copy, Debug)]
pub enum InitialValue {
    ScratchDescriptor,
    DispatchPacket,
    Queue,
    Kernarg,
    DispatchId,
    FlatScratch,
    PrivateSize,
    BlockId(usize),
    BlockInfo,
    ScratchOffset,
}

/// Directive, default, value and size in registers, in the order that the hardware packs them.
const USER_SGPRS: [(&str, u32, InitialValue, u32); 7] = [
    ("user_sgpr_private_segment_buffer", 0, InitialValue::ScratchDescriptor, 4),
    ("user_sgpr_dispatch_ptr", 0, InitialValue::DispatchPacket, 2),
    ("user_sgpr_queue_ptr", 0, InitialValue::Queue, 2),
    ("user_sgpr_kernarg_segment_ptr", 0, InitialValue::Kernarg, 2),
    ("user_sgpr_dispatch_id", 0, InitialValue::DispatchId, 2),
    ("user_sgpr_flat_scratch_init", 0, InitialValue::FlatScratch, 2),
    ("user_sgpr_private_segment_size", 0, InitialValue::PrivateSize, 1),
];
const SYSTEM_SGPRS: [(&str, u32, InitialValue, u32); 5] = [
    ("system_sgpr_workgroup_id_x", 1, InitialValue::BlockId(0), 1),
    ("system_sgpr_workgroup_id_y", 0, InitialValue::BlockId(1), 1),
    ("system_sgpr_workgroup_id_z", 0, InitialValue::BlockId(2), 1),
    ("system_sgpr_workgroup_info", 0, InitialValue::BlockInfo, 1),
    ("system_sgpr_private_segment_wavefront_offset", 0, InitialValue::ScratchOffset, 1),
];

/// The settings of which only the default is simulated.
const FIXED: [(&str, u32); 18] = [
    ("shared_vgpr_count", 0),
    ("memory_ordered", 1),
    ("user_sgpr_kernarg_preload_length", 0),
    ("user_sgpr_kernarg_preload_offset", 0),
    ("float_round_mode_32", 0),
    ("float_round_mode_16_64", 0),
    ("float_denorm_mode_16_64", 3),
    ("dx10_clamp", 1),
    ("ieee_mode", 1),
    ("fp16_overflow", 0),
    ("tg_split", 0),
    ("exception_fp_ieee_invalid_op", 0),
    ("exception_fp_denorm_src", 0),
    ("exception_fp_ieee_div_zero", 0),
    ("exception_fp_ieee_overflow", 0),
    ("exception_fp_ieee_underflow", 0),
    ("exception_fp_ieee_inexact", 0),
    ("exception_int_div_zero", 0),
];

/// The private bytes added for a kernel that cannot tell how deep its stack gets.
const DYNAMIC_STACK_BYTES: u32 = 16 << 10;

pub struct Descriptor {
    pub is_rdna: bool,
    pub lanes: u32,
    pub shared_size: u32,
    pub private_size: u32,
    pub kernarg_size: u32,
    /// Each value with its registers.
    pub initial_sgprs: Vec<(InitialValue, std::ops::Range<usize>)>,
    /// How many of a thread's coordinates v0 holds.
    pub thread_id_count: usize,
    pub sgprs: u16,
    pub vgprs: u16,
    pub agprs: u16,
    pub has_vcc: bool,
    pub has_flat_scratch: bool,
    /// Bit 0 keeps subnormal f32 operands, and bit 1 subnormal results.
    pub denormal_mode: u32,
}

/// The directives that have not been asked for yet.
struct Fields<'a> {
    kernel: Text<'a>,
    unread: FxHashMap<&'a str, (Text<'a>, Text<'a>)>,
    symbols: &'a Symbols,
}

impl Fields<'_> {
    fn optional(&mut self, name: &str, most: u32) -> Result<Option<u32>> {
        self.unread.remove(name).map(|(_, value)| self.symbols.bounded(value, most)).transpose()
    }

    fn or(&mut self, name: &str, default: u32, most: u32) -> Result<u32> {
        Ok(self.optional(name, most)?.unwrap_or(default))
    }

    fn required(&mut self, name: &str, most: u32) -> Result<u16> {
        let value = self.optional(name, most)?.map(|value| value as u16);
        value.ok_or_else(|| self.kernel.error(format!("this kernel needs `.amdhsa_{name}`")))
    }

    fn initial_sgprs(&mut self) -> Result<Vec<(InitialValue, std::ops::Range<usize>)>> {
        let (mut values, mut next) = (Vec::new(), 0);
        for group in [&USER_SGPRS[..], &SYSTEM_SGPRS] {
            for &(name, default, value, size) in group {
                if self.or(name, default, 1)? == 1 {
                    values.push((value, next as usize..(next + size) as usize));
                    next += size;
                }
            }
            let declared = self.or("user_sgpr_count", next, 16)?;
            if declared < next {
                return Err(self.kernel.error(format!("this kernel enables {next} user SGPRs, but counts {declared}")));
            }
            next = declared;
        }
        Ok(values)
    }
}

impl Descriptor {
    pub fn read(kernel: &KernelBlock<'_>, symbols: &Symbols, is_rdna: bool) -> Result<Self> {
        let mut fields = Fields { kernel: kernel.name, unread: FxHashMap::default(), symbols };
        for &(directive, value) in &kernel.fields {
            let name = directive.text.strip_prefix(".amdhsa_").ok_or_else(|| directive.expected("`.amdhsa_…`"))?;
            if let Some(&(_, only)) = FIXED.iter().find(|fixed| fixed.0 == name) {
                if symbols.constant(value)? != i64::from(only) {
                    return Err(directive.unsupported(&format!("a value other than {only} for")));
                }
            } else if fields.unread.insert(name, (directive, value)).is_some() {
                return Err(directive.error("this directive is repeated"));
            }
        }
        // Accumulation registers take the part of the vector registers from `accum_offset` on.
        let all_vgprs = fields.required("next_free_vgpr", if is_rdna { 256 } else { 512 })?;
        let first_agpr = if is_rdna { 256 } else { fields.required("accum_offset", 256)? };
        let stack = fields.or("uses_dynamic_stack", 0, 1)? * DYNAMIC_STACK_BYTES;
        let mut descriptor = Descriptor {
            is_rdna,
            lanes: if is_rdna && fields.or("wavefront_size32", 1, 1)? == 1 { 32 } else { 64 },
            shared_size: fields.or("group_segment_fixed_size", 0, 64 << 10)?,
            private_size: fields.or("private_segment_fixed_size", 0, 128 << 10)? + stack,
            kernarg_size: fields.or("kernarg_size", 0, 1 << 20)?,
            initial_sgprs: fields.initial_sgprs()?,
            thread_id_count: fields.or("system_vgpr_workitem_id", 0, 2)? as usize + 1,
            sgprs: fields.required("next_free_sgpr", if is_rdna { 106 } else { 102 })?,
            vgprs: all_vgprs.min(first_agpr),
            agprs: all_vgprs.saturating_sub(first_agpr).min(256),
            has_vcc: fields.or("reserve_vcc", 1, 1)? == 1,
            has_flat_scratch: !is_rdna && fields.or("reserve_flat_scratch", 1, 1)? == 1,
            denormal_mode: fields.or("float_denorm_mode_32", 0, 3)?,
        };
        let unseen = ["reserve_xnack_mask", "workgroup_processor_mode", "forward_progress", "inst_pref_size"];
        unseen.into_iter().try_for_each(|name| fields.optional(name, 255).map(drop))?;
        if is_rdna && fields.or("enable_private_segment", 0, 1)? == 0 {
            descriptor.private_size = 0;
        }
        match fields.unread.values().min_by_key(|field| field.0.start) {
            Some((directive, _)) => Err(directive.unsupported("the directive")),
            None => Ok(descriptor),
        }
    }
}
