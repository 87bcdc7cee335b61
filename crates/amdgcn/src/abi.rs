//! What a kernel finds when it starts, under code object version 5, and our own convention for calls.
//!
//! | Registers | In a call |
//! |---|---|
//! | `v0` up | The arguments, a word each, and then the result. What does not fit starts the callee's frame. |
//! | `v31` | The thread's ids |
//! | `s[0:5]` | The launch's shape, the block's ids, and where dynamic LDS starts |
//! | `s[30:31]` | The return address |
//! | `s32`, `s33` | The start of the frame, and a spare for reaching far into it |
//! | `v32` up, `s34` up | Kept by the callee |
//!
//! Under a cap of less than 64 vector registers, the callee keeps the upper half.

use crate::Options;
use crate::arch::{Arch, SIMDS};
use crate::mir::Bank;
use warpglass_gpu::{BlockBounds, Frame, block_bounds, is_dynamic_shared, is_narrow, variables_of};
use warpglass_ir::*;

const LDS_BYTES: u32 = 64 << 10;
/// A wave of 64 may have 8 MiB less 1 KiB of scratch.
pub const SCRATCH_BYTES: u32 = ((8 << 20) - 1024) / 64;
/// The runtime fills a block of this size after the explicit arguments.
const HIDDEN_BYTES: u32 = 256;
/// The offset and size of the hidden argument that points to it.
pub const PRINT_BUFFER: (u32, u32) = (72, 8);
/// Any one instruction fits in these, with some to spare for spilling.
const FEWEST_REGISTERS: [u32; 2] = [24, 16];

pub const CONTEXT_WIDTH: u8 = 6;
pub const RETURN_ADDRESS: u8 = 30;
pub const STACK_POINTER: u8 = 32;
pub const FIRST_KEPT_SCALAR: u8 = 34;

/// What code asks about the launch.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    /// How many of the thread's ids, from x on.
    pub thread_axes: usize,
    pub block_ids: [bool; 3],
    /// Any of the hidden arguments.
    pub shape: bool,
    pub print_buffer: bool,
    pub dynamic_shared: bool,
}

impl Needs {
    fn add(&mut self, module: &Module, body: &Body) {
        for inst in body.all_insts() {
            match module.intrinsic(&body[inst]) {
                Some(Intrinsic::Grid(GridQuery::ThreadId, axis)) => {
                    self.thread_axes = self.thread_axes.max(axis as usize + 1)
                }
                Some(Intrinsic::Grid(GridQuery::BlockId, axis)) => self.block_ids[axis as usize] = true,
                Some(Intrinsic::Grid(..)) => self.shape = true,
                Some(Intrinsic::PrintBuffer) => (self.shape, self.print_buffer) = (true, true),
                _ => {}
            }
        }
    }
}

/// What the functions of a module and the kernels that call them agree on.
pub struct Convention {
    pub needs: Needs,
    /// The shared variables that functions name, which have the same address in every kernel that makes calls.
    shared: Frame,
    limits: [u32; 2],
    pub first_kept_vector: u8,
    pub stack_align: u32,
    /// The null pointer of the two narrow address spaces. AMDGPU's is all ones; the other flavours take it for zero.
    pub narrow_null: i32,
    pub warp_width: u32,
}

fn makes_calls(module: &Module, body: &Body) -> bool {
    warpglass_analysis::has_call(module, body, |data| {
        module.callee(data).is_some_and(|callee| module[callee].body().is_some())
    })
}

/// Whether a pointer into a narrow space may be compared with null.
fn meets_narrow_null(module: &Module, body: &Body) -> bool {
    body.all_insts().map(|inst| &body[inst]).any(|data| {
        let is_narrow_value = |&value: &Value| is_narrow(module, module.type_of(body, value));
        match data.op {
            Op::Cast(CastOp::AddrSpaceCast) | Op::ICmp(_) => data.operands.iter().any(is_narrow_value),
            _ => false,
        }
    })
}

/// The registers of each bank that a kernel may use. Unless told otherwise, it has to run in the largest block.
fn register_limits(module: &Module, kernel: GlobalId, options: Options) -> [u32; 2] {
    let number = |key: &str| module.string_attribute(kernel, key)?.split(',').next()?.trim().parse::<u32>().ok();
    let (arch, threads) = (options.arch, most_threads(block_bounds(module, kernel)));
    let waves = threads.div_ceil(arch.lanes()).div_ceil(SIMDS).max(number("amdgpu-waves-per-eu").unwrap_or(0));
    let caps = [[number("amdgpu-num-sgpr"), None], [number("amdgpu-num-vgpr"), options.max_registers]];
    let hardware = [arch.registers(Bank::Scalar), arch.vector_registers_for_waves(waves)];
    [0, 1].map(|bank| {
        caps[bank]
            .into_iter()
            .flatten()
            .filter(|&cap| cap > 0)
            .fold(hardware[bank], u32::min)
            .max(FEWEST_REGISTERS[bank])
    })
}

pub fn most_threads(bounds: BlockBounds) -> u32 {
    bounds.required.map(|shape| shape.iter().product()).or(bounds.most_threads).unwrap_or(1024)
}

impl Convention {
    pub fn new(module: &Module, options: Options) -> Result<Convention> {
        let bodies = module.definitions().into_iter().filter_map(|id| Some((id, module[id].body()?)));
        let (kernels, functions): (Vec<_>, Vec<_>) = bodies.partition(|entry| module.is_kernel(entry.0));
        let mut convention = Convention {
            needs: Needs::default(),
            shared: Frame::default(),
            limits: Bank::ALL.map(|bank| options.arch.registers(bank)),
            first_kept_vector: 0,
            stack_align: 16,
            narrow_null: if module.triple().starts_with("amdg") { -1 } else { 0 },
            warp_width: warpglass_gpu::module_warp_width(module),
        };
        let mut variables = Vec::new();
        for &(_, body) in &functions {
            convention.needs.add(module, body);
            convention.stack_align = convention.stack_align.max(Frame::private(module, body, SCRATCH_BYTES)?.align);
            variables.extend(variables_of(module, body));
        }
        convention.needs.dynamic_shared = variables.iter().any(|&id| is_dynamic_shared(module, id));
        convention.shared.size = u32::from(convention.narrow_null == 0);
        convention.shared.add_shared(
            module,
            variables.into_iter().filter(|&id| !is_dynamic_shared(module, id)),
            LDS_BYTES,
        )?;
        for &(id, _) in kernels.iter().filter(|kernel| !functions.is_empty() && makes_calls(module, kernel.1)) {
            convention.limits[1] = convention.limits[1].min(register_limits(module, id, options)[1]);
        }
        convention.first_kept_vector = (convention.limits[1] / 2).min(32) as u8;
        Ok(convention)
    }

    /// How many words of arguments go in registers. The thread's ids come next.
    pub fn argument_registers(&self) -> u8 {
        self.first_kept_vector - 1
    }

    pub fn first_kept(&self, bank: Bank) -> u8 {
        if bank == Bank::Scalar { FIRST_KEPT_SCALAR } else { self.first_kept_vector }
    }
}

/// How many registers a scalar takes, unless it is an `i1`.
pub fn words_of(module: &Module, ty: Type) -> u8 {
    match ty {
        Type::VOID => 0,
        Type::I64 | Type::F64 | Type::PTR => 2,
        _ => 1 + u8::from(ty > Type::PTR && module.types.address_space(ty).is_some() && !is_narrow(module, ty)),
    }
}

/// One kernel's or function's side of all this.
pub struct Abi {
    pub is_kernel: bool,
    pub makes_calls: bool,
    pub needs: Needs,
    /// Each parameter's offset and size in the kernarg segment.
    pub arguments: Vec<(u32, u32)>,
    /// Where the hidden arguments start, if the kernel reads the launch's shape.
    pub hidden_offset: Option<u32>,
    pub kernarg_size: u32,
    pub kernarg_align: u32,
    pub shared: Frame,
    pub private: Frame,
    /// Where the stack slots start in the frame.
    pub private_start: u32,
    pub bounds: BlockBounds,
    pub limits: [u32; 2],
}

impl Abi {
    pub fn new(module: &Module, id: GlobalId, body: &Body, convention: &Convention, options: Options) -> Result<Abi> {
        let (is_kernel, makes_calls) = (module.is_kernel(id), makes_calls(module, body));
        let is_alone = is_kernel && !makes_calls;
        let mut abi = Abi {
            is_kernel,
            makes_calls,
            needs: if is_alone { Needs::default() } else { convention.needs },
            arguments: Vec::new(),
            hidden_offset: None,
            kernarg_size: 0,
            kernarg_align: 8,
            shared: if is_alone { Frame::default() } else { convention.shared.clone() },
            private: Frame::private(module, body, SCRATCH_BYTES)?,
            private_start: 0,
            bounds: block_bounds(module, id),
            limits: if is_alone { register_limits(module, id, options) } else { convention.limits },
        };
        if !is_kernel {
            let words: u32 = body.params.iter().map(|param| u32::from(words_of(module, param.ty))).sum();
            let on_stack = words.saturating_sub(convention.argument_registers().into());
            abi.private_start = (4 * on_stack).next_multiple_of(abi.private.align.max(1));
            return Ok(abi);
        }
        abi.needs.add(module, body);
        abi.needs.block_ids[0] = true;
        let variables = variables_of(module, body);
        let has_objects = abi.private.size > 0 || !variables.is_empty();
        // No object may start where a pointer would be taken for null.
        if convention.narrow_null == 0 && (makes_calls || has_objects && meets_narrow_null(module, body)) {
            abi.private_start = if abi.private.size > 0 || makes_calls { abi.private.align.max(4) } else { 0 };
            abi.shared.size = abi.shared.size.max(1);
        }
        let is_wanted = |&id: &GlobalId| abi.needs.dynamic_shared && is_dynamic_shared(module, id);
        let for_callees = module.globals().iter().take_while(|_| abi.needs.dynamic_shared).copied().filter(is_wanted);
        let variables: Vec<_> = variables.into_iter().chain(for_callees).collect();
        abi.shared.add_shared(module, variables, LDS_BYTES)?;
        if abi.shared.align == 0 {
            abi.shared.size = 0;
        }
        abi.lay_out_arguments(module, id, body)?;
        Ok(abi)
    }

    fn lay_out_arguments(&mut self, module: &Module, id: GlobalId, body: &Body) -> Result<()> {
        // A scalar load's offset has 20 bits.
        const KERNARG_BYTES: u64 = (1 << 20) - 2 * HIDDEN_BYTES as u64;
        let mut end = 0u64;
        for (index, param) in body.params.iter().enumerate() {
            let (size, align) = match (module.passed_by_value(id, index), module.param_attribute(id, index, "align")) {
                (Some(ty), Some(AttrValue::Int(align))) => (module.types.size_of(ty), align),
                (Some(ty), _) => (module.types.size_of(ty), module.types.align_of(ty)),
                _ => (module.types.store_size_of(param.ty), module.types.store_size_of(param.ty)),
            };
            let start = end.next_multiple_of(align);
            end = start.saturating_add(size);
            if end.max(align) > KERNARG_BYTES {
                return Err(Diagnostic::too_large(param.span, "with this, the kernel's arguments take a megabyte"));
            }
            self.arguments.push((start as u32, size as u32));
            self.kernarg_align = self.kernarg_align.max(align as u32);
        }
        self.hidden_offset = self.needs.shape.then_some((end as u32).next_multiple_of(8));
        self.kernarg_size = self.hidden_offset.map_or((end as u32).next_multiple_of(4), |at| at + HIDDEN_BYTES);
        Ok(())
    }

    fn block_id_count(&self, below_axis: usize) -> u8 {
        self.needs.block_ids[..below_axis].iter().filter(|&&is_needed| is_needed).count() as u8
    }

    /// The kernarg pointer is in `s[0:1]`. On gfx90a the base of scratch has its place after that whether or not it is
    /// asked for, so that spilling moves nothing. gfx1100 sets a wave up wrongly unless it fills in sixteen registers.
    pub fn user_register_count(&self, arch: Arch) -> u8 {
        arch.pick(4, 16 - self.block_id_count(3))
    }

    /// After the last axis comes the wave's offset in scratch, on gfx90a.
    pub fn block_id_register(&self, arch: Arch, axis: usize) -> u8 {
        self.user_register_count(arch) + self.block_id_count(axis)
    }
}

/// The offset of a hidden argument among those, and its size.
pub fn hidden_argument(query: GridQuery, axis: Axis) -> (u32, u32) {
    let (start, size) = if query == GridQuery::GridDim { (0, 4) } else { (12, 2) };
    (start + size * axis as u32, size)
}
