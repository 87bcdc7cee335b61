//! Register allocation: live ranges, coalescing, and then first fit for each bank, spilling what finds no place.
//!
//! Scalar registers go first, since they spill into the lanes of vector registers. Spilling is by priority, after Chow
//! and Hennessy (1990) but without splitting. Each round keeps twice the headroom of the last, so there are few.

mod assign;
mod checker;
mod coalesce;
mod ranges;
mod spill;
mod timeline;

pub use spill::Spills;

use crate::abi::{Abi, Convention, FIRST_KEPT_SCALAR, STACK_POINTER};
use crate::arch::Arch;
use crate::isa::Kind;
use crate::mir::{Bank, Code, Operand, VCC};
use assign::{Assigner, Supply};
use ranges::Ranges;
use timeline::RegisterSet;
use warpglass_ir::{Diagnostic, EntityRef, Result, Span};

/// Any one instruction's vector operands fit in this many registers.
const WIDEST_INSTRUCTION: u32 = 10;

#[derive(Clone, Copy, Debug, Default)]
pub struct Allocation {
    /// For each bank, one more than the highest register that is used, `vcc` aside.
    pub used: [u32; 2],
    pub spills: [Spills; 2],
    pub is_done: bool,
}

impl Allocation {
    /// The scalar registers that a function has to give back as it found them.
    pub fn saved_scalars(&self, abi: &Abi) -> std::ops::Range<u32> {
        if abi.is_kernel { 0..0 } else { FIRST_KEPT_SCALAR.into()..self.used[0].max(FIRST_KEPT_SCALAR.into()) }
    }

    /// How many vector registers hold spilled and saved scalar ones.
    pub fn lane_registers(&self, abi: &Abi, arch: Arch) -> u32 {
        (self.spills[0].words + self.saved_scalars(abi).len() as u32).div_ceil(arch.lanes())
    }
}

/// For each instruction, how many scalar and vector registers are live there.
pub fn pressure(code: &Code) -> Vec<[u32; 2]> {
    Ranges::new(code).pressure(code)
}

/// `pressure` is filled in from the coalesced code. Debug builds, and so all tests, check the outcome.
pub fn allocate(
    code: &mut Code,
    arch: Arch,
    abi: &Abi,
    convention: &Convention,
    pressure: Option<&mut Vec<(Span, [u32; 2])>>,
) -> Result<Allocation> {
    let original = cfg!(debug_assertions).then(|| code.clone());
    coalesce::coalesce(code, arch);
    let (mut allocation, mut ranges) = (Allocation::default(), Ranges::new(code));
    if let Some(pressure) = pressure {
        pressure.extend(code.instructions().map(|it| it.span).zip(ranges.pressure(code)));
    }
    for bank in Bank::ALL {
        let mut supply = Supply {
            limit: abi.limits[bank as usize] as usize,
            first_kept: convention.first_kept(bank).into(),
            reserved: RegisterSet::default(),
        };
        match bank {
            // The stack pointer and its spare will come after the rest.
            Bank::Scalar if abi.is_kernel && !abi.makes_calls => supply.limit -= 2,
            Bank::Scalar => supply.reserved = RegisterSet::of(STACK_POINTER.into()..FIRST_KEPT_SCALAR.into()),
            Bank::Vector => {
                let (left, kept) =
                    (supply.limit as u32, if abi.is_kernel && !abi.makes_calls { 0 } else { supply.first_kept });
                let left = left.checked_sub(allocation.lane_registers(abi, arch));
                let left = left.filter(|&left| left >= WIDEST_INSTRUCTION.max(kept as u32));
                supply.limit = left.ok_or_else(|| shortage(code, &ranges, Bank::Scalar))? as usize;
            }
        }
        let places = assign_bank(code, &mut ranges, arch, bank, supply, &mut allocation.spills[bank as usize])?;
        allocation.used[bank as usize] = rewrite(code, bank, &places);
    }
    let is_needless =
        |kind: Kind, copy: Option<(Operand, Operand)>| kind == Kind::Undefined || copy.is_some_and(|it| it.0 == it.1);
    code.blocks.iter_mut().for_each(|block| block.instructions.retain(|it| !is_needless(it.op.kind, it.as_copy())));
    if let Some(original) = original {
        let rules =
            checker::Rules { arch, limits: abi.limits, first_kept: Bank::ALL.map(|bank| convention.first_kept(bank)) };
        checker::check(&original, code, rules)?;
    }
    Ok(Allocation { is_done: true, ..allocation })
}

fn assign_bank(
    code: &mut Code,
    ranges: &mut Ranges,
    arch: Arch,
    bank: Bank,
    supply: Supply,
    spills: &mut Spills,
) -> Result<Vec<Option<u8>>> {
    let mut headroom = 2;
    loop {
        let (mut assigner, mut places) = (Assigner::new(code, ranges, arch, bank), vec![None; code.registers.len()]);
        assigner.sort_for_packing();
        if assigner.assign(supply, 0, &mut places).is_empty() {
            return Ok(places);
        }
        assigner.sort_for_spilling();
        if spills.registers > 0 && assigner.assign(supply, 0, &mut places).is_empty() {
            return Ok(places);
        }
        let mut victims = assigner.assign(supply, headroom, &mut places);
        if victims.is_empty() {
            return Ok(places);
        } else if victims.iter().any(|victim| code.registers[victim.reg].is_transient) {
            return Err(shortage(code, ranges, bank));
        }
        spill::spill(code, &mut victims, spills);
        (*ranges, headroom) = (Ranges::new(code), 2 * headroom);
    }
}

/// Points at where the most is live.
fn shortage(code: &Code, ranges: &Ranges, bank: Bank) -> Box<Diagnostic> {
    let peak = code.instructions().zip(ranges.pressure(code)).max_by_key(|entry| entry.1[bank as usize]);
    let what = if bank == Bank::Scalar { "uniform values and conditions" } else { "values" };
    let message = format!("more {what} are live here than the registers can hold, even with spilling");
    Diagnostic::too_large(peak.map_or(Span::NONE, |entry| entry.0.span), message)
        .with_help("a higher cap on registers, or a smaller bound on the block's size, leaves more")
}

/// Puts physical registers in the place of a bank's virtual ones, and gives one more than the highest.
fn rewrite(code: &mut Code, bank: Bank, places: &[Option<u8>]) -> u32 {
    let mut used = 0;
    for instruction in code.blocks.iter_mut().flat_map(|block| &mut block.instructions) {
        for operand in instruction.operands_mut() {
            let Some(slice) = operand.slice().filter(|slice| slice.bank == bank) else { continue };
            let first = places[slice.reg.index()].unwrap_or(0) + slice.first;
            *operand = Operand::physical(bank, first, slice.width);
            if bank == Bank::Vector || first < VCC {
                used = used.max(u32::from(first) + u32::from(slice.width));
            }
        }
    }
    used
}

#[cfg(test)]
mod tests;
