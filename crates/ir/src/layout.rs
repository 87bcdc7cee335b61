//! Sizes, alignments and field offsets, as the module's `target datalayout` fixes them.

use crate::{AddressSpace, EntityRef, Type, TypeData, Types, limits};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Bytes that a store writes. Sizes saturate, so an absurd type is merely too large to run.
    pub store_size: u64,
    /// Bytes between the elements of an array.
    pub size: u64,
    pub align: u64,
    is_scalable: bool,
    field_offsets: Box<[u64]>,
}

#[derive(Clone, Debug)]
pub struct DataLayout {
    pub big_endian: bool,
    pub alloca_space: AddressSpace,
    pub program_space: AddressSpace,
    pub globals_space: AddressSpace,
    /// The spaces whose pointers have no stable integer value.
    pub non_integral: Vec<AddressSpace>,
    /// Bits and alignment, by address space.
    pointers: BTreeMap<u32, (u32, u64)>,
    /// Alignments, by width.
    integers: BTreeMap<u32, u64>,
    floats: BTreeMap<u32, u64>,
    vectors: BTreeMap<u32, u64>,
}

impl Default for DataLayout {
    fn default() -> Self {
        DataLayout {
            big_endian: false,
            alloca_space: AddressSpace::GENERIC,
            program_space: AddressSpace::GENERIC,
            globals_space: AddressSpace::GENERIC,
            non_integral: Vec::new(),
            pointers: [(0, (64, 8))].into(),
            integers: [(1, 1), (8, 1), (16, 2), (32, 4), (64, 4)].into(),
            floats: BTreeMap::new(),
            vectors: BTreeMap::new(),
        }
    }
}

impl DataLayout {
    /// What a triple implies if we know nothing more of it.
    pub const USUAL: &str = "i64:64-i128:128";

    /// Fails with the part that it could not read.
    pub fn parse(text: &str) -> Result<DataLayout, &str> {
        let mut layout = DataLayout::default();
        for part in text.split('-').filter(|_| !text.is_empty()) {
            layout.apply(part).ok_or(part)?;
        }
        Ok(layout)
    }

    /// What a module that states no layout gets.
    pub fn implied_by(triple: &str) -> DataLayout {
        let text = match triple.split('-').next().unwrap_or_default() {
            "" => "",
            "nvptx" => "p:32:32-i64:64-i128:128",
            amd if amd.starts_with("amdg") => "p2:32:32-p3:32:32-p5:32:32-p6:32:32-i64:64-A5-G1",
            _ => DataLayout::USUAL,
        };
        DataLayout::parse(text).unwrap_or_default()
    }

    fn apply(&mut self, part: &str) -> Option<()> {
        let (letter, rest) = part.split_at_checked(1)?;
        let rest = if letter == "p" { rest.trim_start_matches(['e', 'u']) } else { rest };
        let fields: Vec<_> = rest.split(':').collect();
        let field = |index: usize| fields.get(index)?.parse::<u32>().ok().filter(|&value| value < 1 << 24);
        let align = |index: usize| field(index).map(|bits| u64::from(bits / 8)).filter(|bytes| bytes.is_power_of_two());
        let count = fields.len();
        // A preferred alignment, which we do not use, is no less than the one that is required.
        let first = if letter == "p" { 2 } else { 1 };
        let is_sound = match letter {
            "p" | "i" | "f" | "v" => count <= first + 1 || align(first + 1) >= align(first),
            "e" | "E" => rest.is_empty(),
            "m" => matches!(rest.as_bytes(), [b':', style] if b"elomxwa".contains(style)),
            "n" => (usize::from(rest.starts_with("i:"))..count).all(|index| field(index) > Some(0)),
            "S" => count == 1 && (align(0).is_some() || field(0) == Some(0)),
            _ => true,
        };
        match letter {
            _ if !is_sound => return None,
            "e" | "E" => self.big_endian = letter == "E",
            "A" => self.alloca_space = AddressSpace(field(0)?),
            "P" => self.program_space = AddressSpace(field(0)?),
            "G" => self.globals_space = AddressSpace(field(0)?),
            "p" => _ = self.pointers.insert(field(0).unwrap_or(0), (field(1).filter(|&bits| bits > 0)?, align(2)?)),
            "i" => _ = self.integers.insert(field(0)?, align(1)?),
            "f" => _ = self.floats.insert(field(0)?, align(1)?),
            "v" => _ = self.vectors.insert(field(0)?, align(1)?),
            "n" if rest.starts_with("i:") => self.non_integral = (1..).map_while(field).map(AddressSpace).collect(),
            "a" | "m" | "n" | "s" | "S" | "F" => {}
            _ => return None,
        }
        Some(())
    }

    fn pointer(&self, space: AddressSpace) -> (u32, u64) {
        *self.pointers.get(&space.0).unwrap_or(&self.pointers[&0])
    }

    pub fn pointer_bits(&self, space: AddressSpace) -> u32 {
        self.pointer(space).0
    }

    fn integer_align(&self, bits: u32) -> u64 {
        self.integers.range(bits..).next().or(self.integers.last_key_value()).map_or(1, |(_, &align)| align)
    }
}

fn align_up(offset: u64, align: u64) -> u64 {
    offset.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}

impl Layout {
    fn scalar(bits: u64, align: Option<u64>) -> Layout {
        let store_size = bits.div_ceil(8);
        let align = align.unwrap_or(store_size.next_power_of_two());
        Layout {
            store_size,
            size: align_up(store_size, align),
            align,
            is_scalable: false,
            field_offsets: Box::default(),
        }
    }
}

impl Types {
    pub fn data_layout(&self) -> &DataLayout {
        &self.data_layout
    }

    /// `None` for a type without a size. A scalable vector counts with its smallest.
    pub fn layout(&self, ty: Type) -> Option<&Layout> {
        self.layouts[ty.index()].as_ref()
    }

    /// Whether the type's size depends on `vscale`.
    pub fn is_scalable(&self, ty: Type) -> bool {
        self.layout(ty).is_some_and(|layout| layout.is_scalable)
    }

    pub fn size_of(&self, ty: Type) -> u64 {
        self.layout(ty).map_or(0, |layout| layout.size)
    }

    pub fn store_size_of(&self, ty: Type) -> u64 {
        self.layout(ty).map_or(0, |layout| layout.store_size)
    }

    pub fn align_of(&self, ty: Type) -> u64 {
        self.layout(ty).map_or(1, |layout| layout.align)
    }

    /// Where a field, an element or a lane starts, in bytes.
    pub fn member_offset(&self, ty: Type, index: u64) -> u64 {
        match self[ty] {
            TypeData::Array { element, .. } => self.size_of(element).wrapping_mul(index),
            TypeData::Vector { element, .. } => self.store_size_of(element).wrapping_mul(index),
            _ => self.layout(ty).and_then(|layout| layout.field_offsets.get(index as usize)).map_or(0, |&at| at),
        }
    }

    /// Needs the layouts of the type's members.
    pub(crate) fn compute_layout(&self, ty: Type) -> Option<Layout> {
        let rules = &self.data_layout;
        Some(match self[ty] {
            TypeData::Int(bits) => Layout::scalar(bits.into(), Some(rules.integer_align(bits))),
            TypeData::Float(kind) => Layout::scalar(kind.bits().into(), rules.floats.get(&kind.bits()).copied()),
            TypeData::Ptr(space) => Layout::scalar(rules.pointer(space).0.into(), Some(rules.pointer(space).1)),
            TypeData::Target { .. } => Layout::scalar(64, None),
            TypeData::X86Amx => Layout::scalar(8192, Some(64)),
            TypeData::Vector { len, element, scalable } => {
                let bits = u64::from(self.scalar_bits(element).unwrap_or(64)) * u64::from(len);
                let align = u32::try_from(bits).ok().and_then(|bits| rules.vectors.get(&bits).copied());
                Layout { is_scalable: scalable, ..Layout::scalar(bits, align) }
            }
            TypeData::Array { len, element } => {
                let element = self.layout(element)?;
                let size = element.size.saturating_mul(len);
                Layout { store_size: size, size, field_offsets: Box::default(), ..*element }
            }
            _ => {
                let body = self.struct_body(ty)?;
                let (mut end, mut align, mut offsets) = (0, 1, Vec::new());
                for &field in &body.fields {
                    let field = self.layout(field)?;
                    let field_align = if body.packed { 1 } else { field.align };
                    offsets.push(align_up(end, field_align));
                    end = align_up(end, field_align).saturating_add(field.size);
                    align = align.max(field_align);
                }
                let size = align_up(end, align);
                let is_scalable = body.fields.iter().any(|&field| self.is_scalable(field));
                Layout { store_size: size, size, align, is_scalable, field_offsets: offsets.into() }
            }
        })
    }

    /// Makes a space's pointers like the generic ones, unless some type has them already.
    pub fn forget_pointer_layout(&mut self, space: AddressSpace) -> bool {
        let is_used = self.all().any(|ty| self[ty] == TypeData::Ptr(space));
        !is_used && space != AddressSpace::GENERIC && self.data_layout.pointers.remove(&space.0).is_some()
    }

    /// Lays out every type anew. Fails with a type that contains itself or nests beyond the limit.
    pub(crate) fn set_data_layout(&mut self, data_layout: DataLayout) -> Result<(), Type> {
        self.data_layout = data_layout;
        let mut heights = vec![0; self.layouts.len()];
        self.all().try_for_each(|ty| self.lay_out(ty, 0, &mut heights).map(drop).ok_or(ty))
    }

    fn lay_out(&mut self, ty: Type, depth: usize, heights: &mut [usize]) -> Option<usize> {
        if heights[ty.index()] == 0 && depth <= limits::NESTING {
            let members = match self[ty] {
                TypeData::Array { element, .. } => vec![element],
                _ => self.struct_body(ty).map(|body| body.fields.to_vec()).unwrap_or_default(),
            };
            let mut height = 0;
            for member in members {
                height = height.max(self.lay_out(member, depth + 1, heights)?);
            }
            heights[ty.index()] = height + 1;
            self.layouts[ty.index()] = self.compute_layout(ty);
        }
        Some(heights[ty.index()]).filter(|height| (1..=limits::NESTING).contains(height))
    }
}
