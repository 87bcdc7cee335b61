//! Running loads, stores and atomics. They take effect at once; the hazard checks see to it that nobody can tell.

use super::registers::Registers;
use crate::amdgcn::instruction::*;
use crate::amdgcn::number::{Kind, Type};
use crate::amdgcn::{JUNK, LANES};
use crate::{Fault, FindingKind, Memory, Segment, Space, lanes};

const BUFFER_BASE_MASK: u64 = (1 << 48) - 1;
const BUFFER_SWIZZLE: u64 = 1 << 63;

/// A wave's private memory.
///
/// The hardware interleaves the lanes' bytes, so whatever is added to the base of a wave's scratch, as a stack pointer
/// is, counts 64 times for each byte of a lane.
pub struct Scratch<'a> {
    layout: &'a Segment,
    /// Lane after lane, from the first access on.
    bytes: Vec<u8>,
    /// What the kernel has to add to [`Scratch::BASE`]. It is never zero, so that forgetting it shows.
    pub wave_offset: u32,
}

impl<'a> Scratch<'a> {
    pub const BASE: u64 = 0x7d00_ffff_0000;
    /// Swizzled, of the greatest size, with an index stride of 64 and the lane added to the index.
    pub const DESCRIPTOR: u128 = 0x00e0_0000_ffff_ffff << 64 | (BUFFER_SWIZZLE | Self::BASE) as u128;

    pub fn new(layout: &'a Segment, wave: u32) -> Self {
        let stride = (layout.size() * LANES).next_multiple_of(1024) as u32;
        Scratch { layout, bytes: Vec::new(), wave_offset: (wave + 1) * stride }
    }

    /// The private address that a base in the wave's scratch stands for.
    fn offset_of(&self, base: u64) -> Result<u64, Fault> {
        match base.checked_sub(Self::BASE + u64::from(self.wave_offset)) {
            Some(offset) if offset >> 32 == 0 && offset % (4 * LANES as u64) == 0 => Ok(offset / LANES as u64),
            _ => Err(stray(format!("scratch from the base {base:#x}, which is not its wave's"))),
        }
    }

    fn access(&mut self, lane: usize, address: u64, size: u64, align: u64) -> Result<&mut [u8], Fault> {
        let lane_size = self.layout.size();
        if self.bytes.is_empty() {
            self.bytes = JUNK.to_le_bytes().repeat(lane_size * LANES / 4);
        }
        self.layout.access(&mut self.bytes[lane * lane_size..][..lane_size], address, size, align)
    }
}

fn stray(target: String) -> Fault {
    Fault { kind: FindingKind::OutOfBounds, target }
}

/// Which of the two units that a flat instruction can reach have served an access.
#[derive(Clone, Copy, Default)]
pub struct Served {
    pub by_lds: bool,
    pub by_vector_memory: bool,
}

/// An error names the lane.
pub fn vector(
    access: &Access,
    registers: &mut Registers<'_>,
    memory: &mut Memory,
    scratch: &mut Scratch<'_>,
) -> Result<Served, (usize, Fault)> {
    let (addresses, size) = (registers.row(access.vector_address), access.bytes as u64);
    // Under HSA the hardware splits unaligned accesses, unless they are atomic.
    let (align, seconds) = match access.transfer {
        Transfer::Atomic { second, .. } => (size, registers.row(second)),
        _ => (1, [0; LANES]),
    };
    let mut served = Served::default();
    for &(offset, data) in &access.elements {
        for lane in lanes(registers.exec()) {
            let address = addresses[lane].wrapping_add_signed(offset);
            let bytes = locate(access, address, registers, scratch).and_then(|(space, address)| {
                served.by_lds |= space == Space::Shared;
                served.by_vector_memory |= space != Space::Shared;
                match space {
                    Space::Global => memory.global(address, size, align),
                    Space::Shared => memory.shared(address, size, align),
                    Space::Private => scratch.access(lane, address, size, align),
                }
            });
            transfer(access.transfer, bytes.map_err(|fault| (lane, fault))?, registers, (data, lane), seconds[lane]);
        }
    }
    Ok(served)
}

/// `address` is the lane's own part with the instruction's offset.
#[inline]
fn locate(
    access: &Access,
    address: u64,
    registers: &Registers<'_>,
    scratch: &Scratch<'_>,
) -> Result<(Space, u64), Fault> {
    let scalar = registers.scalar(access.scalar_address);
    let private =
        |base: u64, address: u64| Ok((Space::Private, Type::U32.widen(scratch.offset_of(base)?.wrapping_add(address))));
    match access.route {
        Route::Global => Ok((Space::Global, scalar.wrapping_add(address))),
        Route::Shared => Ok((Space::Shared, Type::U32.widen(address))),
        Route::Scratch => private(registers.pair(FLAT_SCRATCH), scalar.wrapping_add(address)),
        Route::Flat => match Space::of_generic(address) {
            (Space::Private, address) => private(registers.pair(FLAT_SCRATCH), address),
            other => Ok(other),
        },
        Route::Buffer(descriptor) => {
            let (low, high) = (registers.pair(descriptor), registers.pair(descriptor + 2));
            let (base, address) = ((low & BUFFER_BASE_MASK).wrapping_add(scalar), Type::U32.widen(address));
            match low & !BUFFER_BASE_MASK {
                BUFFER_SWIZZLE if high == (Scratch::DESCRIPTOR >> 64) as u64 => private(base, address),
                0 if address + access.bytes as u64 <= Type::U32.widen(high) => {
                    Ok((Space::Global, base.wrapping_add(address)))
                }
                0 => Err(stray(format!("byte {address} of a buffer whose descriptor gives it {}", high as u32))),
                _ => Err(stray("memory through a descriptor that is neither scratch's nor a raw buffer's".to_owned())),
            }
        }
    }
}

#[inline]
fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte))
}

#[inline]
fn transfer(
    kind: Transfer,
    bytes: &mut [u8],
    registers: &mut Registers<'_>,
    (data, lane): (Register, usize),
    second: u64,
) {
    let load = |registers: &mut Registers<'_>, first: Register, bytes: &[u8]| {
        for (register, word) in (first..).zip(bytes.chunks(4)) {
            registers.vector_mut(register)[lane] = little_endian(word) as u32;
        }
    };
    match kind {
        Transfer::Load { is_signed: false } => load(registers, data, bytes),
        Transfer::Load { is_signed: true } => {
            let ty = Type::new(Kind::Signed, 8 * bytes.len() as u32);
            registers.vector_mut(data)[lane] = ty.widen(little_endian(bytes)) as u32;
        }
        Transfer::Store { shift } => {
            for (register, word) in (data..).zip(bytes.chunks_mut(4)) {
                word.copy_from_slice(&(registers.vector(register)[lane] >> shift).to_le_bytes()[..word.len()]);
            }
        }
        Transfer::Atomic { compute, ty, target, .. } => {
            let words = (data..data + ty.words()).map(|register| u64::from(registers.vector(register)[lane]));
            let operand = words.rfold(0, |value, word| value << 32 | word);
            let [old, operand, second] = [little_endian(bytes), operand, second].map(|raw| ty.widen(raw) as i64);
            if let Some(target) = target {
                load(registers, target, bytes);
            }
            bytes.copy_from_slice(&ty.narrow(compute(old, operand, second) as u64).to_le_bytes()[..bytes.len()]);
        }
    }
}

/// Compilers widen a scalar load as far as its alignment allows, since that cannot reach another page. So a load that
/// is aligned to its size may run past the end of its object, and finds junk there.
pub fn scalar_load(
    (target, words): (Register, u16),
    address: u64,
    registers: &mut Registers<'_>,
    memory: &mut Memory,
) -> Result<(), Fault> {
    let size = 4 * u64::from(words);
    let mut present = size;
    while present > 1 && address.is_multiple_of(size) && memory.global(address, present, 4).is_err() {
        present -= 1;
    }
    let mut loaded = [JUNK.to_le_bytes(); 16];
    loaded.as_flattened_mut()[..present as usize].copy_from_slice(memory.global(address, present, 4)?);
    for (register, word) in (target..target + words).zip(loaded) {
        registers.set_scalar(register, 1, u32::from_le_bytes(word).into());
    }
    Ok(())
}
