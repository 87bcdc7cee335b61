//! Bounds on input, so that nothing a user writes can exhaust the stack or the id space.

/// Bytes of source text.
pub const SOURCE_BYTES: usize = 16 << 20;
/// How deeply types, constants and inline metadata may nest.
pub const NESTING: usize = 64;
/// Bits of the widest integer type, as in LLVM.
pub const INTEGER_BITS: u32 = 1 << 23;
/// Errors that one verification reports.
pub const ERRORS: usize = 20;
/// Threads in a block, and blocks along one side of a grid. No GPU takes more, and the optimiser relies on that.
pub const BLOCK_THREADS: u32 = 1024;
pub const GRID_SIDE: u32 = i32::MAX as u32;
/// Bytes of one global variable that is compiled or run. Until then a type of any size is only a type.
pub const VARIABLE_BYTES: u64 = 16 << 20;
/// Instructions that unrolling may add to a module: a few pragmas can ask for any number.
pub const UNROLLED_INSTS: u64 = 1 << 20;
