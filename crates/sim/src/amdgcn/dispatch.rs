//! What the loader, the runtime and the hardware do before a kernel's first instruction.

use super::execute::{Registers, Scratch, Wave};
use super::instruction::{Code, EXEC, FIRST_VGPR};
use super::text::{Addresses, Descriptor, Hidden, InitialValue, Signature, Symbols, Variable};
use super::{JUNK, LANES};
use crate::{Kernel, Memory, Parameter, Place, Segment, Shape, Warp, lanes};
use rustc_hash::FxHashMap;
use warpglass_ir::{Diagnostic, Result, Span};

const MAX_THREADS: u32 = 1024;
const MAX_SHARED_BYTES: u64 = 64 << 10;

pub struct Program {
    pub span: Span,
    pub descriptor: Descriptor,
    pub signature: Signature,
    pub code: Code,
    pub entry: usize,
    pub symbols: Symbols,
    pub variables: Vec<Variable>,
}

/// A program, and what its launch has added.
pub struct Dispatch {
    pub program: Program,
    /// The values of the code's relocations.
    pub literals: Vec<u32>,
    pub shared_size: u64,
    pub private_layout: Segment,
    kernarg_address: u64,
    packet_address: u64,
}

impl Dispatch {
    pub fn new(program: Program) -> Self {
        let (literals, private_layout) = Default::default();
        Dispatch { program, literals, shared_size: 0, private_layout, kernarg_address: 0, packet_address: 0 }
    }

    fn check_block(&self, shape: Shape) -> Result<()> {
        let signature = &self.program.signature;
        let (most, span) =
            signature.max_threads.filter(|most| most.0 < MAX_THREADS).unwrap_or((MAX_THREADS, self.span()));
        if shape.threads_per_block() > most {
            let message = format!("the kernel allows {most} threads in a block, not {}", shape.threads_per_block());
            return Err(Diagnostic::error("launch", span, message));
        }
        match &signature.required_block {
            Some((block, span)) if *block != shape.block => {
                Err(Diagnostic::error("launch", *span, format!("the kernel needs blocks of {block:?}")))
            }
            _ => Ok(()),
        }
    }

    /// Puts the variables in memory, and fills in everything that depends on their addresses.
    fn link(&mut self, memory: &mut Memory) -> Result<()> {
        let Program { code, symbols, variables, .. } = &self.program;
        let allocate = |variable: &Variable| memory.allocate(&variable.name, 1, variable.bytes.clone());
        let starts: Vec<u64> = variables.iter().map(allocate).collect();
        let evaluate = |expression: &_, table_entries: &_, here| {
            let addresses = Addresses { instructions: &code.addresses, variables: &starts, table_entries, here };
            symbols.evaluate(expression, &addresses)
        };
        let mut table = FxHashMap::default();
        for symbol in code.relocations.iter().filter_map(|relocation| relocation.0.table_entry()) {
            if !table.contains_key(symbol.name()) {
                let contents = evaluate(&symbol, &table, 0)?.to_le_bytes().to_vec();
                table.insert(symbol.name().to_owned(), memory.allocate("global offset table", 8, contents));
            }
        }
        for (variable, start) in variables.iter().zip(&starts) {
            for (offset, size, expression) in &variable.relocations {
                let here = start + *offset as u64;
                let value = evaluate(expression, &table, here)?.to_le_bytes();
                let place = memory.global(here, *size as u64, 1);
                place.map_err(|fault| Diagnostic::bug(expression.span, fault.target))?.copy_from_slice(&value[..*size]);
            }
        }
        let literal = |(expression, here): &(_, u64)| Ok(evaluate(expression, &table, *here)? as u32);
        self.literals = code.relocations.iter().map(literal).collect::<Result<_>>()?;
        Ok(())
    }

    fn kernarg_segment(&self, shape: Shape, arguments: &[Vec<u8>]) -> Vec<u8> {
        let signature = &self.program.signature;
        // Scalar loads come in powers of two, and may read past the last argument.
        let size = (signature.kernarg_size as usize).next_multiple_of(64);
        let mut segment = JUNK.to_le_bytes().repeat(size / 4);
        let mut arguments = arguments.iter();
        for slot in &signature.slots {
            let hidden = slot.hidden.map(|hidden| match hidden {
                Hidden::BlockCount(axis) => shape.grid[axis].to_le_bytes(),
                Hidden::BlockSize(axis) => shape.block[axis].to_le_bytes(),
                Hidden::Dimensions => dimensions(shape).to_le_bytes(),
                Hidden::DynamicSharedSize => shape.dynamic_shared_bytes.to_le_bytes(),
                Hidden::Zero => [0; 4],
            });
            let value = hidden.as_ref().map(|bytes| &bytes[..]).or_else(|| arguments.next().map(Vec::as_slice));
            let padded = value.unwrap_or_default().iter().chain(std::iter::repeat(&0));
            segment[slot.offset..][..slot.size].iter_mut().zip(padded).for_each(|(byte, value)| *byte = *value);
        }
        segment
    }

    /// An HSA kernel dispatch packet.
    fn packet(&self, shape: Shape) -> Vec<u8> {
        const KERNEL_DISPATCH: u32 = 2;
        let [width, height, depth] = shape.block;
        let mut words = vec![dimensions(shape) << 16 | KERNEL_DISPATCH, height << 16 | width, depth];
        words.extend((0..3).map(|axis| shape.grid[axis].wrapping_mul(shape.block[axis])));
        words.extend([self.program.descriptor.private_size, self.shared_size as u32, 0, 0]);
        words.extend([self.kernarg_address as u32, (self.kernarg_address >> 32) as u32, 0, 0, 0, 0]);
        words.into_iter().flat_map(u32::to_le_bytes).collect()
    }

    fn initial_value(&self, value: InitialValue, place: Place, scratch: &Scratch) -> u128 {
        let waves = place.shape.threads_per_block().div_ceil(LANES as u32);
        match value {
            InitialValue::ScratchDescriptor => Scratch::DESCRIPTOR,
            InitialValue::DispatchPacket => self.packet_address.into(),
            InitialValue::Queue | InitialValue::DispatchId => 0,
            InitialValue::Kernarg => self.kernarg_address.into(),
            InitialValue::FlatScratch => Scratch::BASE.into(),
            InitialValue::PrivateSize => self.program.descriptor.private_size.next_multiple_of(4).into(),
            InitialValue::BlockId(axis) => place.block_id[axis].into(),
            InitialValue::BlockInfo => (u32::from(place.first_thread == 0) << 31 | waves).into(),
            InitialValue::ScratchOffset => scratch.wave_offset.into(),
        }
    }
}

fn dimensions(shape: Shape) -> u32 {
    (1..3).rfind(|&axis| shape.grid[axis] > 1 || shape.block[axis] > 1).map_or(1, |axis| axis as u32 + 1)
}

impl Kernel for Dispatch {
    fn warp_width(&self) -> u32 {
        LANES as u32
    }

    fn span(&self) -> Span {
        self.program.span
    }

    fn parameters(&self) -> Vec<Parameter> {
        let visible = self.program.signature.slots.iter().filter(|slot| slot.hidden.is_none());
        visible.map(|slot| Parameter { size: slot.size as u64, span: slot.span }).collect()
    }

    fn prepare(&mut self, shape: Shape, arguments: &[Vec<u8>], memory: &mut Memory) -> Result<Segment> {
        self.check_block(shape)?;
        self.link(memory)?;
        let Program { descriptor, span, .. } = &self.program;
        self.shared_size = u64::from(descriptor.shared_size) + u64::from(shape.dynamic_shared_bytes);
        if self.shared_size > MAX_SHARED_BYTES {
            let message = format!("a block has 64 KiB of LDS, but this launch needs {} bytes", self.shared_size);
            return Err(Diagnostic::error("launch", *span, message));
        }
        let mut shared_layout = Segment::default();
        shared_layout.add("LDS", self.shared_size, 1, 1, *span)?;
        self.private_layout = Segment::default();
        self.private_layout.add("scratch", descriptor.private_size.into(), 1, 1, *span)?;
        self.kernarg_address = memory.allocate("kernel arguments", 1, self.kernarg_segment(shape, arguments));
        self.packet_address = memory.allocate("dispatch packet", 1, self.packet(shape));
        Ok(shared_layout)
    }

    fn start(&self, place: Place) -> Box<dyn Warp + '_> {
        let descriptor = &self.program.descriptor;
        let mut registers = Registers::new(descriptor, &self.literals);
        let scratch = Scratch::new(&self.private_layout, place.first_thread / LANES as u32);
        for (value, range) in &descriptor.initial_sgprs {
            let value = self.initial_value(*value, place, &scratch);
            for (at, register) in range.clone().enumerate() {
                registers.set_scalar(register as u16, 1, (value >> (32 * at)) as u64);
            }
        }
        registers.set_scalar(EXEC, 2, place.mask);
        for lane in lanes(place.mask) {
            let coordinates = &place.thread_id(lane)[..descriptor.thread_id_count];
            registers.vector_mut(FIRST_VGPR)[lane] = coordinates.iter().rfold(0, |packed, id| packed << 10 | id);
        }
        Box::new(Wave::new(self, place, registers, scratch))
    }
}
