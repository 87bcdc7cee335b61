//! Assembly text: code, kernel descriptors, variables, and the metadata that the runtime reads.

mod code;

pub use code::CodePrinter;

use crate::Function;
use crate::abi::{PRINT_BUFFER, hidden_argument, most_threads};
use crate::arch::Arch;
use crate::resources::Resources;
use warpglass_gpu::{AssemblyNames, variable_align};
use warpglass_ir::*;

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

/// Each kernel has dozens of such lines, for which `write!` is slow.
fn field<const N: usize>(out: &mut Listing, span: Span, key: [&str; N], value: u32) {
    key.into_iter().for_each(|part| out.push(part));
    out.push_number(value.into());
    out.end_line(span);
}

pub struct Printer<'a> {
    module: &'a Module,
    arch: Arch,
    names: &'a AssemblyNames,
    out: Listing,
    metadata: Listing,
}

impl<'a> Printer<'a> {
    pub fn new(module: &'a Module, arch: Arch, names: &'a AssemblyNames) -> Self {
        let mut out = Listing::for_lines(3 * module.inst_count());
        out.line(Span::NONE, format_args!("\t.amdgcn_target \"amdgcn-amd-amdhsa--{}\"", arch.name()));
        out.line(Span::NONE, "\t.amdhsa_code_object_version 5");
        Printer { module, arch, names, out, metadata: Listing::default() }
    }

    /// For functions that [`append`](Self::append) will put after this one's.
    pub fn continuation(&self) -> Self {
        Printer { out: Listing::default(), metadata: Listing::default(), ..*self }
    }

    pub fn append(&mut self, continuation: &Printer<'_>) {
        self.out.append(&continuation.out);
        self.metadata.append(&continuation.metadata);
    }

    /// Only a kernel has resources.
    pub fn function(&mut self, number: usize, function: &Function, resources: Option<&Resources>) {
        let (name, span) = (&self.names[function.id], self.module[function.id].span);
        self.out.blank_line();
        self.out.line(span, "\t.text");
        self.symbol(function.id, "function", if resources.is_some() { 8 } else { 2 });
        CodePrinter { out: &mut self.out, arch: self.arch, names: self.names, number }.code(&function.code, span, &[]);
        self.out.line(span, format_args!("\t.size {name}, .-{name}"));
        if let Some(resources) = resources {
            self.out.line(span, format_args!("; {resources}"));
            self.descriptor(function, resources);
            self.kernel_metadata(function, resources);
        }
    }

    fn symbol(&mut self, id: GlobalId, kind: &str, log_align: u32) {
        let (name, global) = (&self.names[id], &self.module[id]);
        if self.module.is_kernel(id) || global.variable().is_some() && !global.linkage.is_local() {
            self.out.line(global.span, format_args!("\t.protected {name}"));
            self.out.line(global.span, format_args!("\t.globl {name}"));
        }
        self.out.line(global.span, format_args!("\t.p2align {log_align}"));
        self.out.line(global.span, format_args!("\t.type {name},@{kind}"));
        self.out.line(global.span, format_args!("{name}:"));
    }

    fn descriptor(&mut self, kernel: &Function, resources: &Resources) {
        let (abi, span, arch) = (&kernel.abi, self.module[kernel.id].span, self.arch);
        let (has_stack, vectors) = (u32::from(kernel.usage.has_stack), resources.vector_registers);
        let common = [
            ("group_segment_fixed_size", resources.lds_bytes),
            ("private_segment_fixed_size", resources.scratch_bytes),
            ("uses_dynamic_stack", resources.is_recursive.into()),
            ("kernarg_size", abi.kernarg_size),
            ("user_sgpr_count", abi.user_register_count(arch).into()),
            ("user_sgpr_kernarg_segment_ptr", 1),
            ("system_sgpr_workgroup_id_x", abi.needs.block_ids[0].into()),
            ("system_sgpr_workgroup_id_y", abi.needs.block_ids[1].into()),
            ("system_sgpr_workgroup_id_z", abi.needs.block_ids[2].into()),
            ("system_vgpr_workitem_id", abi.needs.thread_axes.saturating_sub(1) as u32),
            ("next_free_vgpr", vectors),
            ("next_free_sgpr", resources.scalar_registers - arch.unnumbered_scalars()),
            ("reserve_vcc", 1),
            ("float_denorm_mode_32", 3),
        ];
        let cdna = [
            ("accum_offset", vectors.next_multiple_of(4)),
            ("user_sgpr_flat_scratch_init", has_stack),
            ("system_sgpr_private_segment_wavefront_offset", has_stack),
            ("reserve_flat_scratch", 1),
        ];
        let rdna = [("wavefront_size32", 1), ("enable_private_segment", has_stack)];
        self.out.blank_line();
        self.out.line(span, "\t.section .rodata,\"a\",@progbits");
        self.out.line(span, "\t.p2align 6");
        self.out.line(span, format_args!("\t.amdhsa_kernel {}", &self.names[kernel.id]));
        for (name, value) in common.iter().chain(arch.pick(&cdna[..], &rdna)) {
            field(&mut self.out, span, ["\t\t.amdhsa_", name, " "], *value);
        }
        self.out.line(span, "\t.end_amdhsa_kernel");
    }

    fn kernel_metadata(&mut self, kernel: &Function, resources: &Resources) {
        let (module, abi, out) = (self.module, &kernel.abi, &mut self.metadata);
        let (name, span) = (&self.names[kernel.id], module[kernel.id].span);
        let fields = [
            ("group_segment_fixed_size", resources.lds_bytes),
            ("private_segment_fixed_size", resources.scratch_bytes),
            ("kernarg_segment_size", abi.kernarg_size),
            ("kernarg_segment_align", abi.kernarg_align),
            ("max_flat_workgroup_size", most_threads(abi.bounds)),
            ("sgpr_count", resources.scalar_registers),
            ("sgpr_spill_count", resources.scalar_spills),
            ("vgpr_count", resources.vector_registers),
            ("vgpr_spill_count", resources.vector_spills),
            ("wavefront_size", self.arch.lanes()),
        ];
        out.line(span, format_args!("  - .name: !str {name}"));
        out.line(span, format_args!("    .symbol: {name}.kd"));
        fields.into_iter().for_each(|(name, value)| field(out, span, ["    .", name, ": "], value));
        if resources.is_recursive {
            out.line(span, "    .uses_dynamic_stack: true");
        }
        if let Some([x, y, z]) = abi.bounds.required {
            out.line(span, format_args!("    .reqd_workgroup_size: [{x}, {y}, {z}]"));
        }
        out.line(span, if abi.arguments.is_empty() && !abi.needs.shape { "    .args: []" } else { "    .args:" });
        let mut argument = |span: Span, (offset, size): (u32, u32), kind: &str, space: Option<AddressSpace>| {
            field(out, span, ["      - .offset: "], offset);
            field(out, span, ["        .size: "], size);
            out.line(span, format_args!("        .value_kind: {kind}"));
            let space = space.map(|space| if space == AddressSpace::CONSTANT { "constant" } else { "global" });
            space.into_iter().for_each(|space| out.line(span, format_args!("        .address_space: {space}")));
        };
        let params = module[kernel.id].body().into_iter().flat_map(|body| &body.params);
        for (index, (param, &place)) in params.zip(&abi.arguments).enumerate() {
            let space =
                module.types.address_space(param.ty).filter(|_| module.passed_by_value(kernel.id, index).is_none());
            argument(param.span, place, if space.is_some() { "global_buffer" } else { "by_value" }, space);
        }
        let Some(start) = abi.hidden_offset else { return };
        for (query, kind) in [(GridQuery::GridDim, "block_count"), (GridQuery::BlockDim, "group_size")] {
            for axis in Axis::ALL {
                let (offset, size) = hidden_argument(query, axis);
                argument(span, (start + offset, size), &format!("hidden_{kind}_{}", axis.letter()), None);
            }
        }
        if abi.needs.print_buffer {
            argument(span, (start + PRINT_BUFFER.0, PRINT_BUFFER.1), "hidden_printf_buffer", None);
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
        // The instruction cache reads ahead, so valid code has to follow the last function.
        let padding = self.arch.pick("0xbf800000", "0xbf9f0000");
        for line in ["", "\t.text", &format!("\t.p2alignl 7, {padding}"), &format!("\t.fill 256, 4, {padding}")] {
            self.out.line(Span::NONE, line);
        }
        let module = self.module;
        let is_in_memory =
            |&&id: &&GlobalId| module[id].variable().is_some() && module[id].space != AddressSpace::SHARED;
        module.globals().iter().filter(is_in_memory).try_for_each(|&id| self.variable(id))?;
        let target = format!("amdhsa.target: amdgcn-amd-amdhsa--{}", self.arch.name());
        for line in ["", "\t.amdgpu_metadata", "---", "amdhsa.version: [1, 2]", &target, "amdhsa.kernels:"] {
            self.out.line(Span::NONE, line);
        }
        self.out.append(&self.metadata);
        // The runtime supplies a buffer only if some format is listed. Ours travel in their records.
        if module.find_global(Intrinsic::PrintBuffer.base_name()).is_some() {
            self.out.line(Span::NONE, "amdhsa.printf: ['0:0:ffffffff,unused']");
        }
        self.out.line(Span::NONE, "...");
        self.out.line(Span::NONE, "\t.end_amdgpu_metadata");
        Ok(self.out)
    }
}
