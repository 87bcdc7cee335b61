//! What the simulated device says of itself: a small GPU with the limits of sm_80.

use crate::host::access::Reach;
use crate::host::calls::{DONE, Served};
use crate::host::heap::MOST_BYTES;
use crate::host::machine::Machine;
use warpglass_ir::limits::{BLOCK_THREADS, GRID_SIDE};

pub const LARGEST_GRID: [u32; 3] = [GRID_SIDE, 65535, 65535];
pub const LARGEST_BLOCK: [u32; 3] = [BLOCK_THREADS, BLOCK_THREADS, 64];
/// For a kernel that asks for all of it.
pub const DYNAMIC_SHARED_BYTES: u32 = 163 << 10;

const NAME: &str = "Warpglass simulator";
const NAME_BYTES: usize = 256;

/// The fields of the C front end's `cudaDeviceProp` after its name, each with the number of its `cudaDeviceAttr`, or 0.
/// First come those of type `size_t`.
const SIZES: [(u64, u32); 6] = [
    (0, MOST_BYTES as u32),     // totalGlobalMem
    (8, 48 << 10),              // sharedMemPerBlock
    (97, DYNAMIC_SHARED_BYTES), // sharedMemPerBlockOptin
    (81, 164 << 10),            // sharedMemPerMultiprocessor
    (9, 64 << 10),              // totalConstMem
    (11, i32::MAX as u32),      // memPitch
];
const INTEGERS: [(u64, u32); 26] = [
    (10, 32),              // warpSize
    (1, BLOCK_THREADS),    // maxThreadsPerBlock
    (2, LARGEST_BLOCK[0]), // maxThreadsDim
    (3, LARGEST_BLOCK[1]),
    (4, LARGEST_BLOCK[2]),
    (5, LARGEST_GRID[0]), // maxGridSize
    (6, LARGEST_GRID[1]),
    (7, LARGEST_GRID[2]),
    (75, 8),         // major
    (76, 0),         // minor
    (16, 4),         // multiProcessorCount
    (39, 2048),      // maxThreadsPerMultiProcessor
    (106, 32),       // maxBlocksPerMultiProcessor
    (12, 64 << 10),  // regsPerBlock
    (82, 64 << 10),  // regsPerMultiprocessor
    (13, 1_000_000), // clockRate
    (36, 1_000_000), // memoryClockRate
    (37, 256),       // memoryBusWidth
    (38, 4 << 20),   // l2CacheSize
    (83, 1),         // managedMemory
    (89, 1),         // concurrentManagedAccess
    (19, 1),         // canMapHostMemory
    (41, 1),         // unifiedAddressing
    (31, 0),         // concurrentKernels
    (15, 0),         // deviceOverlap
    (40, 0),         // asyncEngineCount
];

pub fn attribute(number: u64) -> Option<u32> {
    SIZES.iter().chain(&INTEGERS).find(|field| field.0 == number && number != 0).map(|field| field.1)
}

pub fn describe(machine: &mut Machine, address: u64) -> Served {
    let mut bytes = NAME.as_bytes().to_vec();
    bytes.resize(NAME_BYTES, 0);
    bytes.extend(SIZES.iter().flat_map(|field| u64::from(field.1).to_le_bytes()));
    bytes.extend(INTEGERS.iter().flat_map(|field| field.1.to_le_bytes()));
    machine.write_bytes(address, &bytes, &[], Reach::Host).and(DONE)
}
