//! Assembly text: code, kernel descriptors, variables, and the metadata that the runtime reads.

use crate::Kernel;
use crate::mir::{Bank, Code, INLINE_FLOATS, Instruction, Operand};
use warpglass_gpu::{AssemblyNames, variable_align};
use warpglass_ir::*;

const TARGET: &str = "amdgcn-amd-amdhsa--gfx90a";
/// Beyond those that are numbered: `vcc` and the XNACK mask.
const SPECIAL_SCALAR_REGISTERS: u16 = 4;

/// Whether the assembler would read a symbol of this name as a register or an operand.
pub fn is_reserved(name: &str) -> bool {
    let is_numbered = ["s", "v", "a", "acc", "ttmp"]
        .iter()
        .any(|bank| name.strip_prefix(bank).is_some_and(|it| it.parse::<u32>().is_ok()));
    let base = name.trim_start_matches("src_").trim_end_matches("_lo").trim_end_matches("_hi");
    let special = "exec vcc vccz execz scc m0 null off pc tba tma flat_scratch xnack_mask lds_direct shared_base \
        shared_limit private_base private_limit pops_exiting_wave_id abs neg sext lit";
    is_numbered || special.split(' ').any(|word| word == base)
}

pub struct Printer<'a> {
    module: &'a Module,
    names: &'a AssemblyNames,
    out: Listing,
    metadata: Listing,
    kernel_count: usize,
}

impl<'a> Printer<'a> {
    pub fn new(module: &'a Module, names: &'a AssemblyNames) -> Self {
        let mut out = Listing::default();
        out.line(Span::NONE, format_args!("\t.amdgcn_target \"{TARGET}\""));
        out.line(Span::NONE, "\t.amdhsa_code_object_version 5");
        Printer { module, names, out, metadata: Listing::default(), kernel_count: 0 }
    }

    pub fn kernel(&mut self, kernel: &Kernel) {
        let (name, span) = (&self.names[kernel.id], self.module[kernel.id].span);
        self.out.blank_line();
        self.out.line(span, "\t.text");
        self.symbol(kernel.id, "function", 8);
        let mut is_target = vec![false; kernel.code.label_count];
        let instructions = kernel.code.blocks.iter().flat_map(|block| &block.instructions);
        instructions.filter_map(Instruction::target).for_each(|label| is_target[label.index()] = true);
        for block in &kernel.code.blocks {
            if is_target[block.label.index()] {
                self.operand(&kernel.code, Operand::Label(block.label));
                self.out.line(block.instructions.first().map_or(span, |first| first.span), ":");
            }
            block.instructions.iter().for_each(|instruction| self.instruction(&kernel.code, instruction));
        }
        self.out.line(span, format_args!("\t.size {name}, .-{name}"));
        self.descriptor(kernel);
        self.kernel_metadata(kernel);
        self.kernel_count += 1;
    }

    fn symbol(&mut self, id: GlobalId, kind: &str, log_align: u32) {
        let (name, global) = (&self.names[id], &self.module[id]);
        if !global.linkage.is_local() || global.function().is_some() {
            self.out.line(global.span, format_args!("\t.protected {name}"));
            self.out.line(global.span, format_args!("\t.globl {name}"));
        }
        self.out.line(global.span, format_args!("\t.p2align {log_align}"));
        self.out.line(global.span, format_args!("\t.type {name},@{kind}"));
        self.out.line(global.span, format_args!("{name}:"));
    }

    fn instruction(&mut self, code: &Code, instruction: &Instruction) {
        self.out.push("\t");
        self.out.push(instruction.opcode);
        for (index, &operand) in instruction.operands.iter().enumerate() {
            self.out.push(if index == 0 { " " } else { ", " });
            self.operand(code, operand);
        }
        let modifiers = instruction.modifiers;
        for (name, count) in ["vmcnt", "lgkmcnt"].into_iter().zip(modifiers.counts) {
            count.into_iter().for_each(|count| write!(self.out, " {name}({count})"));
        }
        self.out.push(if modifiers.offen { " offen" } else { "" });
        if modifiers.offset != 0 {
            write!(self.out, " offset:{}", modifiers.offset);
        }
        self.out.push(if modifiers.glc { " glc" } else { "" });
        self.out.end_line(instruction.span);
    }

    fn operand(&mut self, code: &Code, operand: Operand) {
        match operand {
            Operand::Reg(slice) => {
                let (bank, first) = (if slice.bank == Bank::Scalar { 's' } else { 'v' }, code.first_place(slice));
                match slice.width {
                    1 => write!(self.out, "{bank}{first}"),
                    width => write!(self.out, "{bank}[{first}:{}]", first + usize::from(width) - 1),
                }
            }
            Operand::Imm(small @ -16..=64) => write!(self.out, "{small}"),
            Operand::Imm(bits) => match INLINE_FLOATS.iter().find(|entry| Operand::float(entry.0) == operand) {
                Some((_, spelling)) => self.out.push(spelling),
                None => write!(self.out, "{bits:#x}"),
            },
            Operand::Label(label) => write!(self.out, ".LBB{}_{}", self.kernel_count, label.index()),
            // The distances are those of the two literals from the end of `s_getpc_b64`.
            Operand::Relative { variable, high } => {
                write!(self.out, "{}@rel32@{}", &self.names[variable], if high { "hi+12" } else { "lo+4" });
            }
            Operand::Named(name) => self.out.push(name),
        }
    }

    fn descriptor(&mut self, kernel: &Kernel) {
        let (abi, span) = (&kernel.abi, self.module[kernel.id].span);
        let (scalar, vector) = register_counts(kernel);
        let fields: [(&str, u32); 17] = [
            ("group_segment_fixed_size", abi.shared.size),
            ("private_segment_fixed_size", abi.private.size.next_multiple_of(4)),
            ("kernarg_size", abi.kernarg_size),
            ("user_sgpr_count", abi.user_register_count().into()),
            ("user_sgpr_private_segment_buffer", abi.has_scratch().into()),
            ("user_sgpr_kernarg_segment_ptr", 1),
            ("system_sgpr_private_segment_wavefront_offset", abi.has_scratch().into()),
            ("system_sgpr_workgroup_id_x", abi.block_ids[0].into()),
            ("system_sgpr_workgroup_id_y", abi.block_ids[1].into()),
            ("system_sgpr_workgroup_id_z", abi.block_ids[2].into()),
            ("system_vgpr_workitem_id", abi.last_thread_axis as u32),
            ("next_free_vgpr", vector.into()),
            ("next_free_sgpr", scalar.into()),
            ("accum_offset", vector.next_multiple_of(4).into()),
            ("reserve_vcc", 1),
            ("reserve_flat_scratch", 0),
            ("float_denorm_mode_32", 3),
        ];
        self.out.blank_line();
        self.out.line(span, "\t.section .rodata,\"a\",@progbits");
        self.out.line(span, "\t.p2align 6");
        self.out.line(span, format_args!("\t.amdhsa_kernel {}", &self.names[kernel.id]));
        fields.into_iter().for_each(|(name, value)| self.out.line(span, format_args!("\t\t.amdhsa_{name} {value}")));
        self.out.line(span, "\t.end_amdhsa_kernel");
    }

    fn kernel_metadata(&mut self, kernel: &Kernel) {
        let (module, abi, out) = (self.module, &kernel.abi, &mut self.metadata);
        let (name, span) = (&self.names[kernel.id], module[kernel.id].span);
        let (scalar, vector) = register_counts(kernel);
        // A SIMD has 512 vector registers for each lane, and a block's waves are spread over four of them.
        let resident_threads = 256 * (512 / u32::from(vector).next_multiple_of(8));
        let fields: [(&str, u32); 8] = [
            ("group_segment_fixed_size", abi.shared.size),
            ("private_segment_fixed_size", abi.private.size.next_multiple_of(4)),
            ("kernarg_segment_size", abi.kernarg_size),
            ("kernarg_segment_align", 8),
            ("max_flat_workgroup_size", abi.bounds.most_threads.unwrap_or(1024).min(resident_threads)),
            ("sgpr_count", (scalar + SPECIAL_SCALAR_REGISTERS).into()),
            ("vgpr_count", vector.into()),
            ("wavefront_size", 64),
        ];
        out.line(span, format_args!("  - .name: !str {name}"));
        out.line(span, format_args!("    .symbol: {name}.kd"));
        fields.into_iter().for_each(|(name, value)| out.line(span, format_args!("    .{name}: {value}")));
        if let Some([x, y, z]) = abi.bounds.required {
            out.line(span, format_args!("    .reqd_workgroup_size: [{x}, {y}, {z}]"));
        }
        out.line(span, if abi.kernarg_size == 0 { "    .args: []" } else { "    .args:" });
        let mut argument = |span: Span, (offset, size): (u32, u32), kind: &str, space: Option<AddressSpace>| {
            out.line(span, format_args!("      - .offset: {offset}"));
            out.line(span, format_args!("        .size: {size}"));
            out.line(span, format_args!("        .value_kind: {kind}"));
            let space = space.map(|space| if space == AddressSpace::CONSTANT { "constant" } else { "global" });
            space.into_iter().for_each(|space| out.line(span, format_args!("        .address_space: {space}")));
        };
        for (param, &place) in module[kernel.id].body().iter().flat_map(|body| &body.params).zip(&abi.arguments) {
            let space = module.types.address_space(param.ty);
            argument(param.span, place, if space.is_some() { "global_buffer" } else { "by_value" }, space);
        }
        let hidden = [(GridQuery::GridDim, "block_count"), (GridQuery::BlockDim, "group_size")];
        for (query, kind) in hidden.into_iter().filter(|_| abi.hidden_offset.is_some()) {
            Axis::ALL.into_iter().for_each(|axis| {
                argument(span, abi.hidden(query, axis), &format!("hidden_{kind}_{}", axis.letter()), None)
            });
        }
    }

    fn variable(&mut self, id: GlobalId) -> Result<()> {
        let (global, bytes) = (&self.module[id], self.module.initial_bytes(id)?);
        let is_fixed = global.variable().is_some_and(|variable| variable.constant && !variable.externally_initialized);
        self.out.blank_line();
        self.out.line(global.span, if is_fixed { "\t.section .rodata,\"a\",@progbits" } else { "\t.data" });
        self.symbol(id, "object", variable_align(self.module, id).ilog2());
        let used = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        for row in bytes[..used].chunks(16) {
            self.out.line(
                global.span,
                format_args!("\t.byte {}", row.iter().map(u8::to_string).collect::<Vec<_>>().join(", ")),
            );
        }
        if used < bytes.len() {
            self.out.line(global.span, format_args!("\t.zero {}", bytes.len() - used));
        }
        self.out.line(global.span, format_args!("\t.size {}, {}", &self.names[id], bytes.len()));
        Ok(())
    }

    pub fn finish(mut self) -> Result<Listing> {
        // The instruction cache reads ahead, so valid code has to follow the last kernel.
        for line in ["", "\t.text", "\t.p2alignl 6, 0xbf800000", "\t.fill 256, 4, 0xbf800000"] {
            self.out.line(Span::NONE, line);
        }
        let module = self.module;
        let is_in_memory =
            |&&id: &&GlobalId| module[id].variable().is_some() && module[id].space != AddressSpace::SHARED;
        module.globals().iter().filter(is_in_memory).try_for_each(|&id| self.variable(id))?;
        for line in [
            "",
            "\t.amdgpu_metadata",
            "---",
            "amdhsa.version: [1, 2]",
            &format!("amdhsa.target: {TARGET}"),
            "amdhsa.kernels:",
        ] {
            self.out.line(Span::NONE, line);
        }
        self.out.append(&self.metadata);
        self.out.line(Span::NONE, "...");
        self.out.line(Span::NONE, "\t.end_amdgpu_metadata");
        Ok(self.out)
    }
}

/// The hardware writes its inputs whether or not the code reads them.
fn register_counts(kernel: &Kernel) -> (u16, u16) {
    (kernel.usage.scalar.max(kernel.abi.input_register_count()), kernel.usage.vector.max(1))
}
