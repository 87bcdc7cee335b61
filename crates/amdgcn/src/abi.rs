//! What a kernel finds when it starts, under code object version 5: its arguments, and its first registers.

use warpglass_gpu::{Frame, block_bounds};
use warpglass_ir::*;

const LDS_BYTES: u32 = 64 << 10;
/// A wave may have 8 MiB less 1 KiB of scratch.
const SCRATCH_BYTES: u32 = ((8 << 20) - 1024) / 64;
/// The runtime fills a block of this size after the explicit arguments.
const HIDDEN_BYTES: u32 = 256;

pub struct Abi {
    /// Each parameter's offset and size in the kernarg segment.
    pub arguments: Vec<(u32, u32)>,
    /// Where the hidden arguments start, if the kernel reads the launch's shape.
    pub hidden_offset: Option<u32>,
    pub kernarg_size: u32,
    pub shared: Frame,
    pub private: Frame,
    /// By axis, whether the block's id is delivered. The first always is.
    pub block_ids: [bool; 3],
    /// The last axis whose thread id is delivered.
    pub last_thread_axis: Axis,
    pub bounds: warpglass_gpu::BlockBounds,
}

impl Abi {
    pub fn new(module: &Module, id: GlobalId, body: &Body) -> Result<Abi> {
        let (mut block_ids, mut last_thread_axis, mut reads_shape) = ([true, false, false], 0, false);
        for inst in body.all_insts() {
            match module.intrinsic(&body[inst]) {
                Some(Intrinsic::Grid(GridQuery::ThreadId, axis)) => {
                    last_thread_axis = last_thread_axis.max(axis as usize)
                }
                Some(Intrinsic::Grid(GridQuery::BlockId, axis)) => block_ids[axis as usize] = true,
                Some(Intrinsic::Grid(..)) => reads_shape = true,
                _ => {}
            }
        }
        let (mut arguments, mut end) = (Vec::new(), 0u32);
        for size in body.params.iter().map(|param| module.types.store_size_of(param.ty) as u32) {
            arguments.push((end.next_multiple_of(size), size));
            end = end.next_multiple_of(size) + size;
        }
        let hidden_offset = reads_shape.then_some(end.next_multiple_of(8));
        Ok(Abi {
            arguments,
            hidden_offset,
            kernarg_size: hidden_offset.map_or(end.next_multiple_of(4), |offset| offset + HIDDEN_BYTES),
            shared: Frame::shared(module, body, LDS_BYTES)?,
            private: Frame::private(module, body, SCRATCH_BYTES)?,
            block_ids,
            last_thread_axis: Axis::ALL[last_thread_axis],
            bounds: block_bounds(module, id),
        })
    }

    /// Scratch is reached through a buffer descriptor in `s[0:3]`.
    pub fn has_scratch(&self) -> bool {
        self.private.size > 0
    }

    pub fn kernarg_register(&self) -> u16 {
        if self.has_scratch() { 4 } else { 0 }
    }

    pub fn user_register_count(&self) -> u16 {
        self.kernarg_register() + 2
    }

    pub fn block_id_register(&self, axis: usize) -> u16 {
        self.user_register_count() + self.block_ids[..axis].iter().filter(|&&delivered| delivered).count() as u16
    }

    pub fn scratch_offset_register(&self) -> u16 {
        self.block_id_register(3)
    }

    /// How many scalar registers the hardware fills in.
    pub fn input_register_count(&self) -> u16 {
        self.scratch_offset_register() + u16::from(self.has_scratch())
    }

    /// The offset and size of a hidden argument.
    pub fn hidden(&self, query: GridQuery, axis: Axis) -> (u32, u32) {
        let (start, size) = if query == GridQuery::GridDim { (0, 4) } else { (12, 2) };
        (self.hidden_offset.unwrap_or(0) + start + size * axis as u32, size)
    }
}
