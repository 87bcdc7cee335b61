//! Running loads, stores and atomics. They take effect at once; the hazard checks see to it that nobody can tell.

use super::registers::{Registers, Row};
use crate::amdgcn::LANES;
use crate::amdgcn::instruction::*;
use crate::amdgcn::number::{Kind, Type};
use crate::definedness::{JUNK, Shadow};
use crate::engine::{lanes_where, ones};
use crate::memory::{self, Located, Verb};
use crate::{Context, Site, Space, lanes};

const BUFFER_BASE_MASK: u64 = (1 << 48) - 1;
const BUFFER_SWIZZLE: u64 = 1 << 63;

/// How a wave finds its private memory.
///
/// The hardware interleaves the lanes' bytes, so whatever is added to the base of a wave's scratch, as a stack pointer
/// is, counts 64 times for each byte of a lane.
pub struct Scratch {
    /// What the kernel has to add to [`Scratch::BASE`]. It is never zero, so that forgetting it shows.
    pub wave_offset: u32,
}

impl Scratch {
    pub const BASE: u64 = 0x7d00_ffff_0000;
    /// Swizzled, of the greatest size, with an index stride of 64 and the lane added to the index.
    pub const DESCRIPTOR: u128 = 0x00e0_0000_ffff_ffff << 64 | (BUFFER_SWIZZLE | Self::BASE) as u128;

    pub fn new(private_size: u32, wave: usize) -> Self {
        Scratch { wave_offset: (wave as u32 + 1) * (private_size * LANES as u32).next_multiple_of(1024) }
    }

    pub fn own_base(&self) -> u64 {
        Self::BASE + u64::from(self.wave_offset)
    }

    /// The private address that a base in the wave's scratch stands for.
    fn offset_of(&self, base: u64) -> Result<u64, String> {
        match base.checked_sub(self.own_base()) {
            Some(offset) if offset >> 32 == 0 && offset % (4 * LANES as u64) == 0 => Ok(offset / LANES as u64),
            _ => Err(format!("accesses scratch from the base {base:#x}, which is not its wave's")),
        }
    }
}

/// Which of the two units that a flat instruction can reach have served an access.
#[derive(Clone, Copy, Default)]
pub struct Served {
    pub by_lds: bool,
    pub by_vector_memory: bool,
}

/// An error says what the wave does wrong.
pub fn vector(
    access: &Access,
    site: Site,
    registers: &mut Registers,
    scratch: &Scratch,
    context: &mut Context,
) -> Result<Served, String> {
    let (exec, addresses, size) = (registers.exec(), registers.row(access.vector_address), access.bytes as u64);
    for part in [access.vector_address, access.scalar_address] {
        context.report_uses(site, registers.undefined_lanes(part) & exec, "takes an address from", |lane| {
            registers.shadow(part, lane)
        });
    }
    // Under HSA the hardware splits unaligned accesses, unless they are atomic.
    let (verb, align) = match access.transfer {
        Transfer::Load { .. } => (Verb::Read, 1),
        Transfer::Store { .. } => (Verb::Write, 1),
        Transfer::Atomic { .. } => (Verb::Update, size),
    };
    let mut served = Served::default();
    for &(offset, data) in access.elements.iter().filter(|_| exec != 0) {
        let mut pointers = addresses.map(|address| address.wrapping_add_signed(offset));
        let (space, mask) = route(access, &mut pointers, registers, scratch)?;
        let request = memory::Access { align, atomic: access.atomic, ..memory::Access::plain(site, verb, space, size) };
        let located = context.locate(request, &pointers, mask);
        served.by_lds |= located.shared != 0;
        served.by_vector_memory |= located.shared != exec;
        transfer(access, &located, data, registers, context);
    }
    Ok(served)
}

/// Completes the lanes' own parts of the addresses. Gives their space, and the lanes that are not beyond a buffer's end.
fn route(
    access: &Access,
    pointers: &mut Row,
    registers: &Registers,
    scratch: &Scratch,
) -> Result<(Option<Space>, u64), String> {
    let (scalar, mut mask) = (registers.scalar(access.scalar_address), registers.exec());
    let own_scratch = || scratch.offset_of(registers.pair(FLAT_SCRATCH));
    let (space, base, own_bits, sum_bits) = match access.route {
        Route::Global => (Space::Global, scalar, 64, 64),
        Route::Shared => (Space::Shared, 0, 32, 32),
        Route::Scratch => (Space::Private, own_scratch()?.wrapping_add(scalar), 32, 32),
        Route::Flat => {
            for lane in lanes(lanes_where(mask, |lane| Space::of_generic(pointers[lane]).0 == Space::Private)) {
                pointers[lane] += own_scratch()?;
            }
            return Ok((None, mask));
        }
        Route::Buffer(descriptor) => {
            let (low, high) = (registers.pair(descriptor), registers.pair(descriptor + 2));
            let base = (low & BUFFER_BASE_MASK).wrapping_add(scalar);
            match low & !BUFFER_BASE_MASK {
                BUFFER_SWIZZLE if high == (Scratch::DESCRIPTOR >> 64) as u64 => {
                    (Space::Private, scratch.offset_of(base)?, 32, 32)
                }
                0 => {
                    mask = lanes_where(mask, |lane| {
                        Type::U32.widen(pointers[lane]) + access.bytes as u64 <= Type::U32.widen(high)
                    });
                    (Space::Global, base, 32, 64)
                }
                _ => return Err("uses a descriptor that is neither scratch's nor a raw buffer's".to_owned()),
            }
        }
    };
    *pointers = pointers.map(|pointer| (pointer & ones(own_bits)).wrapping_add(base) & ones(sum_bits));
    Ok((Some(space), mask))
}

fn transfer(access: &Access, located: &Located<'_>, data: Register, registers: &mut Registers, context: &mut Context) {
    let (exec, size) = (registers.exec(), access.bytes as u64);
    let words = (data..).zip((0..size).step_by(4).map(|offset| (offset, (size - offset).min(4))));
    match access.transfer {
        Transfer::Load { is_signed, half } => {
            for (register, piece) in words {
                let ty = Type::new(if is_signed { Kind::Signed } else { Kind::Unsigned }, 8 * piece.1 as u32);
                let mut values = [0; LANES];
                let undefined = context.read(located, piece, exec, &mut values);
                let slow = if half.is_some() { exec } else { undefined };
                registers.set_row(register, 1, &values.map(|bits| ty.widen(bits)), exec & !slow);
                for lane in lanes(slow) {
                    let loaded =
                        if undefined >> lane & 1 == 1 { context.shadow(located, piece, lane) } else { Shadow::DEFINED };
                    let ((old, kept), (shift, field)) = (
                        registers.get(Operand::Registers(register, 1), lane),
                        half.map_or((0, ones(32)), |shift| (shift, 0xffff << shift)),
                    );
                    let place = |bits: u64| ty.widen(bits) << shift & field;
                    let shadow = loaded.with_bits(place(loaded.bits)).or(kept.with_bits(kept.bits & !field));
                    registers.set((register, 1), lane, (old & !field | place(values[lane]), shadow));
                }
            }
        }
        Transfer::Store { shift } => {
            for (register, piece) in words.map(|(register, piece)| (Operand::Registers(register, 1), piece)) {
                let shadow = |lane| {
                    Some(registers.shadow(register, lane)).map_or(Shadow::DEFINED, |it| it.with_bits(it.bits >> shift))
                };
                let values = registers.row(register).map(|bits| bits >> shift);
                context.write(located, piece, (exec, registers.undefined_lanes(register)), &values, &shadow);
            }
        }
        Transfer::Atomic { compute, ty, second, target } => {
            for lane in lanes(exec) {
                let operands =
                    [Operand::Registers(data, ty.words()), second].map(|operand| registers.get(operand, lane));
                let update = |inputs: [u64; 3]| {
                    let [old, operand, second] = inputs.map(|raw| ty.widen(raw) as i64);
                    ty.narrow(compute(old, operand, second) as u64)
                };
                let old = context.update(located, lane, operands, &update);
                target.into_iter().for_each(|target| registers.set((target, ty.words()), lane, old));
            }
        }
    }
}

/// Compilers widen a scalar load as far as its alignment allows, since that cannot reach another page. So a load that
/// is aligned to its size may run past the end of its object, and finds undefined bytes there.
pub fn scalar_load(
    (target, words): (Register, u16),
    address: u64,
    site: Site,
    registers: &mut Registers,
    context: &mut Context,
) {
    let (size, room, pointers) = (4 * u64::from(words), context.memory.contents_from(address).len() as u64, [address]);
    let present = if address.is_multiple_of(size) && room > 0 { size.min(room) } else { size };
    let request = memory::Access { align: 4, ..memory::Access::plain(site, Verb::Read, Some(Space::Global), present) };
    let located = context.locate(request, &pointers, 1);
    for (register, offset) in (target..).zip((0..size).step_by(4)) {
        let (bytes, mut value) = (present.saturating_sub(offset).min(4), [0]);
        if bytes > 0 {
            context.read(&located, (offset, bytes), 1, &mut value);
        }
        let missing = u64::MAX << (8 * bytes);
        registers.set((register, 1), 0, (value[0] | JUNK & missing, Shadow::UNSET.with_bits(missing)));
    }
}
