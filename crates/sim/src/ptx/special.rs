//! The special registers. All of them keep their values while a warp runs.

use super::WIDTH;
use crate::simt::Special;

pub fn named(name: &str) -> Option<Special> {
    if let Some((vector, axis)) = name.split_once('.') {
        let axis = ["x", "y", "z"].iter().position(|&it| it == axis)?;
        return Some(match vector {
            "%tid" => Box::new(move |place, lane| place.thread_id(lane)[axis]),
            "%ntid" => Box::new(move |place, _| place.shape.block[axis]),
            "%ctaid" => Box::new(move |place, _| place.block_id[axis]),
            "%nctaid" => Box::new(move |place, _| place.shape.grid[axis]),
            _ => return None,
        });
    }
    Some(match name {
        "WARP_SZ" => Box::new(|_, _| WIDTH as u32),
        "%laneid" => Box::new(|_, lane| lane as u32),
        "%warpid" => Box::new(|place, _| place.first_thread / WIDTH as u32),
        "%lanemask_eq" => Box::new(|_, lane| 1 << lane),
        "%lanemask_lt" => Box::new(|_, lane| !(u32::MAX << lane)),
        "%lanemask_le" => Box::new(|_, lane| !(u32::MAX << lane << 1)),
        "%lanemask_ge" => Box::new(|_, lane| u32::MAX << lane),
        "%lanemask_gt" => Box::new(|_, lane| u32::MAX << lane << 1),
        "%dynamic_smem_size" => Box::new(|place, _| place.shape.dynamic_shared_bytes),
        // Blocks run one after another, as if on one multiprocessor.
        "%smid" => Box::new(|_, _| 0),
        "%nsmid" => Box::new(|_, _| 1),
        _ => return None,
    })
}
