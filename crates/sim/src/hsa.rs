//! What AMD's runtime leaves in memory for a kernel to read its launch from.

use crate::Shape;

pub fn dimensions(shape: Shape) -> u32 {
    (1..3).rfind(|&axis| shape.grid[axis] > 1 || shape.block[axis] > 1).map_or(1, |axis| axis as u32 + 1)
}

fn as_bytes(words: impl IntoIterator<Item = u32>) -> Vec<u8> {
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

/// A kernel dispatch packet.
pub fn packet(shape: Shape, [private_size, shared_size]: [u32; 2], kernarg_address: u64) -> Vec<u8> {
    const KERNEL_DISPATCH: u32 = 2;
    let [width, height, depth] = shape.block;
    let mut words = vec![dimensions(shape) << 16 | KERNEL_DISPATCH, height << 16 | width, depth];
    words.extend((0..3).map(|axis| shape.grid[axis].wrapping_mul(shape.block[axis])));
    words.extend([private_size, shared_size, 0, 0, kernarg_address as u32, (kernarg_address >> 32) as u32, 0, 0, 0, 0]);
    as_bytes(words)
}

/// The implicit arguments of code object version 5, up to the pointers to services that the simulator lacks.
pub fn implicit_arguments(shape: Shape) -> Vec<u8> {
    let [width, height, depth] = shape.block;
    as_bytes(shape.grid.into_iter().chain([height << 16 | width, depth]).chain([0; 11]).chain([dimensions(shape)]))
}
