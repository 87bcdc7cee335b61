//! The two processors, in numbers.

use crate::mir::Bank;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arch {
    /// CDNA 2, in waves of 64.
    #[default]
    Gfx90a,
    /// RDNA 3, in waves of 32.
    Gfx1100,
}

/// A block's waves are spread over this many SIMDs.
pub(crate) const SIMDS: u32 = 4;

impl Arch {
    pub const fn name(self) -> &'static str {
        ["gfx90a", "gfx1100"][self as usize]
    }

    pub(crate) fn pick<T>(self, cdna: T, rdna: T) -> T {
        if self.is_rdna() { rdna } else { cdna }
    }

    pub(crate) fn is_rdna(self) -> bool {
        self == Arch::Gfx1100
    }

    pub(crate) fn lanes(self) -> u32 {
        self.pick(64, 32)
    }

    /// How many scalar registers hold a bit for each lane.
    pub(crate) fn mask_width(self) -> u8 {
        self.pick(2, 1)
    }

    /// How many registers an instruction can name.
    pub(crate) fn registers(self, bank: Bank) -> u32 {
        if bank == Bank::Vector { 256 } else { self.pick(102, 106) }
    }

    /// A tuple starts at a multiple of this.
    pub(crate) fn alignment(self, bank: Bank, width: u32) -> u32 {
        width.next_power_of_two().min(if bank == Bank::Scalar { 4 } else { self.pick(2, 1) })
    }

    /// `vcc`, and on gfx90a the base of scratch and the XNACK mask.
    pub(crate) fn unnumbered_scalars(self) -> u32 {
        self.pick(6, 2)
    }

    /// gfx90a's SIMD has 800. On gfx1100 every wave has all that it can name.
    pub(crate) fn waves_with_scalar_registers(self, count: u32) -> u32 {
        self.pick(800 / count.max(1), u32::MAX)
    }

    /// What the blocks on those SIMDs share.
    pub(crate) fn lds_bytes(self) -> u32 {
        self.pick(64, 128) << 10
    }

    /// The most waves that a SIMD takes turns among.
    pub(crate) fn most_waves(self) -> u32 {
        self.pick(8, 16)
    }

    /// A SIMD's vector registers for each lane, and the step in which a wave is given them.
    fn vector_file(self) -> (u32, u32) {
        self.pick((512, 8), (1536, 24))
    }

    pub(crate) fn waves_with_vector_registers(self, count: u32) -> u32 {
        let (size, step) = self.vector_file();
        size / count.max(1).next_multiple_of(step)
    }

    pub(crate) fn vector_registers_for_waves(self, waves: u32) -> u32 {
        let (size, step) = self.vector_file();
        (size / waves.clamp(1, self.most_waves()) / step * step).min(self.registers(Bank::Vector))
    }
}
