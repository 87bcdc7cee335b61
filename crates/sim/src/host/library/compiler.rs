//! The intrinsics that only host code has.

use crate::host::access::Reach;
use crate::host::calls::{DONE, Routine, value};

/// The offsets of x86-64's `va_list` at which no argument is left in registers.
const REGISTERS_SPENT: u64 = 176 << 32 | 48;

pub fn routine(name: &str) -> Option<Routine> {
    Some(match name.strip_prefix("llvm.")?.trim_end_matches(".p0") {
        "stacksave" => |it, _| value(it.thread().objects.len() as u64),
        "stackrestore" => |it, arguments| {
            let own = it.thread().frames.last().map_or(0, |frame| frame.objects);
            it.pop_objects(own.max(arguments[0] as usize));
            DONE
        },
        "threadlocal.address" => |_, arguments| value(arguments[0]),
        "va_start" => |it, arguments| {
            let list = [REGISTERS_SPENT, it.thread().frames.last().map_or(0, |frame| frame.variadic), 0];
            it.write_bytes(arguments[0], list.map(u64::to_le_bytes).as_flattened(), &[], Reach::Host).and(DONE)
        },
        "va_copy" => |it, arguments| it.copy(arguments[0], arguments[1], 24, Reach::Host).and(DONE),
        "va_end" => |_, _| DONE,
        "load.relative.i32" | "load.relative.i64" => |it, arguments| {
            let position = it.load(arguments[0].wrapping_add(arguments[1]), 4)?;
            value(it.relatives.get(position as usize).copied().unwrap_or(0))
        },
        _ => return None,
    })
}
