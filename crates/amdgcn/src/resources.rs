//! What a kernel takes of the machine, and how many of its waves therefore run side by side.

use crate::Function;
use crate::abi::{SCRATCH_BYTES, most_threads};
use crate::arch::{Arch, SIMDS};
use rustc_hash::FxHashMap;
use std::fmt;
use warpglass_ir::{Diagnostic, GlobalId, Result, Span};

#[derive(Clone, Debug)]
pub struct Resources {
    pub kernel: GlobalId,
    /// `vcc` and its like included.
    pub scalar_registers: u32,
    pub vector_registers: u32,
    pub lds_bytes: u32,
    /// For each thread. Recursion needs more, which the runtime supplies.
    pub scratch_bytes: u32,
    pub is_recursive: bool,
    pub scalar_spills: u32,
    pub vector_spills: u32,
    /// How many waves a SIMD holds, in blocks of the largest size allowed; and how many it could.
    pub waves: u32,
    pub most_waves: u32,
    /// What keeps out more waves.
    pub limited_by: Option<&'static str>,
    /// For each machine instruction, its origin and the scalar and vector registers that are live there.
    pub pressure: Vec<(Span, [u32; 2])>,
}

type ById<'a, 'b> = &'b dyn Fn(GlobalId) -> &'a Function;

/// A kernel and the functions that it reaches; the deepest stack that they build without recursion; and whether they
/// have any.
fn reach<'a>(kernel: &'a Function, function_of: ById<'a, '_>) -> (Vec<&'a Function>, u32, bool) {
    // A function has no depth yet while it is on the path.
    let mut depths = FxHashMap::from_iter([(kernel.id, None::<u32>)]);
    let (mut reached, mut path, mut is_recursive) = (vec![kernel], vec![(kernel, kernel.callees.iter())], false);
    while let Some((function, callees)) = path.last_mut() {
        let Some(callee) = callees.next() else {
            let deepest = function.callees.iter().filter_map(|callee| depths[callee]).max().unwrap_or(0);
            depths.insert(function.id, Some(deepest.saturating_add(function.usage.frame_bytes)));
            path.pop();
            continue;
        };
        is_recursive |= depths.get(callee) == Some(&None);
        depths.entry(*callee).or_insert_with(|| {
            reached.push(function_of(*callee));
            path.push((function_of(*callee), function_of(*callee).callees.iter()));
            None
        });
    }
    (reached, depths[&kernel.id].unwrap_or(0), is_recursive)
}

impl Resources {
    pub(crate) fn of<'a>(kernel: &'a Function, function_of: ById<'a, '_>, arch: Arch) -> Result<Resources> {
        let (reached, scratch_bytes, is_recursive) = reach(kernel, function_of);
        if scratch_bytes > SCRATCH_BYTES {
            let message = format!("with its spills and calls, this needs over {SCRATCH_BYTES} bytes of private memory");
            return Err(Diagnostic::too_large(kernel.span, message));
        }
        let [scalars, vector_registers] =
            [0, 1].map(|bank| reached.iter().map(|it| it.usage.registers[bank]).max().unwrap_or(0));
        let [scalar_spills, vector_spills] =
            [0, 1].map(|bank| reached.iter().map(|it| it.allocation.spills[bank].registers).sum());
        let (scalar_registers, lds_bytes) = (scalars + arch.unnumbered_scalars(), kernel.abi.shared.size);
        let waves_per_block = most_threads(kernel.abi.bounds).div_ceil(arch.lanes());
        let blocks = arch.lds_bytes().checked_div(lds_bytes.next_multiple_of(512));
        let limits = [
            (arch.most_waves(), None),
            (arch.waves_with_vector_registers(vector_registers), Some("vector registers")),
            (arch.waves_with_scalar_registers(scalar_registers), Some("scalar registers")),
            (blocks.map_or(u32::MAX, |blocks| (blocks * waves_per_block).div_ceil(SIMDS)), Some("LDS")),
        ];
        let (waves, limited_by) = limits.into_iter().min_by_key(|limit| limit.0).unwrap_or(limits[0]);
        Ok(Resources {
            kernel: kernel.id,
            scalar_registers,
            vector_registers,
            lds_bytes,
            scratch_bytes,
            is_recursive,
            scalar_spills,
            vector_spills,
            waves,
            most_waves: arch.most_waves(),
            limited_by,
            pressure: reached.iter().flat_map(|function| &function.pressure).copied().collect(),
        })
    }
}

impl fmt::Display for Resources {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Resources {
            scalar_registers,
            vector_registers,
            lds_bytes,
            scratch_bytes,
            scalar_spills,
            vector_spills,
            ..
        } = self;
        let more = if self.is_recursive { " and a stack" } else { "" };
        write!(formatter, "{scalar_registers} scalar and {vector_registers} vector registers, ")?;
        write!(formatter, "{lds_bytes} bytes of LDS, {scratch_bytes} of scratch{more}, ")?;
        write!(formatter, "{scalar_spills} scalar and {vector_spills} vector spills; ")?;
        write!(formatter, "{} of {} waves per SIMD", self.waves, self.most_waves)?;
        self.limited_by.iter().try_for_each(|limit| write!(formatter, ", limited by {limit}"))
    }
}
