//! What the loader, the runtime and the hardware do before a kernel's first instruction.

use super::execute::{Registers, Scratch, Wave};
use super::instruction::{Code, EXEC, FIRST_VGPR, FLAT_SCRATCH};
use super::text::{Addresses, Descriptor, Hidden, InitialValue, Signature, Symbols, Variable};
use crate::definedness::JUNK;
use crate::memory::Usage;
use crate::{Kernel, Linked, Memory, Parameter, Place, Segment, Shape, Warp, hsa};
use rustc_hash::FxHashMap;
use std::rc::Rc;
use warpglass_ir::limits::BLOCK_THREADS;
use warpglass_ir::{Diagnostic, Result, Span};

const MAX_SHARED_BYTES: u64 = 64 << 10;

pub struct Program {
    pub span: Span,
    pub descriptor: Descriptor,
    pub signature: Signature,
    pub code: Code,
    pub entry: usize,
    /// Whether its source says that all waves come to the same barrier, which the hardware does not ask for.
    pub has_aligned_barriers: Option<bool>,
    pub symbols: Symbols,
    pub variables: Vec<Variable>,
}

/// A program, and what its launch has added.
pub struct Dispatch {
    pub program: Program,
    /// The values of the code's relocations.
    literals: Rc<[u32]>,
    kernarg_address: u64,
    packet_address: u64,
}

impl Dispatch {
    fn check_block(&self, shape: Shape) -> Result<()> {
        let signature = &self.program.signature;
        let (most, span) =
            signature.max_threads.filter(|most| most.0 < BLOCK_THREADS).unwrap_or((BLOCK_THREADS, self.program.span));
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
    fn relocate(&mut self, memory: &mut Memory) -> Result<()> {
        let Program { code, symbols, variables, .. } = &self.program;
        let allocate = |variable: &Variable| {
            memory.allocate(
                &variable.name,
                1,
                variable.bytes.clone(),
                if variable.is_constant { Usage::Constant } else { Usage::Data },
            )
        };
        let starts: Vec<u64> = variables.iter().map(allocate).collect();
        let evaluate = |expression: &_, table_entries: &_, here| {
            let addresses = Addresses { instructions: &code.addresses, variables: &starts, table_entries, here };
            symbols.evaluate(expression, &addresses)
        };
        let mut table = FxHashMap::default();
        for symbol in code.relocations.iter().filter_map(|relocation| relocation.0.table_entry()) {
            if !table.contains_key(symbol.name()) {
                let contents = evaluate(&symbol, &table, 0)?.to_le_bytes().to_vec();
                table.insert(
                    symbol.name().to_owned(),
                    memory.allocate("global offset table", 8, contents, Usage::Constant),
                );
            }
        }
        for (variable, start) in variables.iter().zip(&starts) {
            for (offset, size, expression) in &variable.relocations {
                let here = start + *offset as u64;
                let value = evaluate(expression, &table, here)?.to_le_bytes();
                memory.contents_from(here)[..*size].copy_from_slice(&value[..*size]);
            }
        }
        let literal = |(expression, here): &(_, u64)| Ok(evaluate(expression, &table, *here)? as u32);
        self.literals = code.relocations.iter().map(literal).collect::<Result<_>>()?;
        Ok(())
    }

    fn kernarg_segment(&self, shape: Shape, arguments: &[Vec<u8>], print_buffer: u64) -> Vec<u8> {
        let signature = &self.program.signature;
        // Scalar loads come in powers of two, and may read past the last argument.
        let size = (signature.kernarg_size as usize).next_multiple_of(64);
        let mut segment = JUNK.to_le_bytes().repeat(size / 8);
        let mut arguments = arguments.iter();
        for slot in &signature.slots {
            let hidden = slot.hidden.map(|hidden| match hidden {
                Hidden::BlockCount(axis) => shape.grid[axis].into(),
                Hidden::BlockSize(axis) => shape.block[axis].into(),
                Hidden::Dimensions => hsa::dimensions(shape).into(),
                Hidden::DynamicSharedSize => shape.dynamic_shared_bytes.into(),
                Hidden::PrintBuffer => print_buffer,
                Hidden::Zero => 0,
            });
            let hidden = hidden.map(u64::to_le_bytes);
            let value = hidden.as_ref().map(|bytes| &bytes[..]).or_else(|| arguments.next().map(Vec::as_slice));
            let padded = value.unwrap_or_default().iter().chain(std::iter::repeat(&0));
            segment[slot.offset..][..slot.size].iter_mut().zip(padded).for_each(|(byte, value)| *byte = *value);
        }
        segment
    }

    fn initial_value(&self, value: InitialValue, place: Place, scratch: &Scratch) -> u128 {
        let waves = place.shape.threads_per_block().div_ceil(self.program.descriptor.lanes);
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

    fn start(self: &Rc<Self>, place: Place) -> Box<dyn Warp> {
        let descriptor = &self.program.descriptor;
        let mut registers = Registers::new(descriptor, self.literals.clone());
        let scratch = Scratch::new(descriptor.private_size, place.warp);
        for (value, range) in &descriptor.initial_sgprs {
            let value = self.initial_value(*value, place, &scratch);
            for (at, register) in range.clone().enumerate() {
                registers.set_scalar(register as u16, 1, (value >> (32 * at)) as u64);
            }
        }
        if descriptor.is_rdna {
            registers.set_scalar(FLAT_SCRATCH, 2, scratch.own_base());
        }
        registers.set_scalar(EXEC, 2, place.mask);
        let packed = |lane| {
            place.thread_id(lane)[..descriptor.thread_id_count].iter().rfold(0, |all, &id| all << 10 | u64::from(id))
        };
        registers.set_row(FIRST_VGPR, 1, &std::array::from_fn(packed), place.mask);
        Box::new(Wave::new(self.clone(), registers, scratch))
    }
}

impl Kernel for Program {
    fn span(&self) -> Span {
        self.span
    }

    fn parameters(&self) -> Vec<Parameter> {
        let visible = self.signature.slots.iter().filter(|slot| slot.hidden.is_none());
        visible
            .map(|slot| Parameter { name: slot.name.clone(), kind: slot.kind, size: slot.size as u64, span: slot.span })
            .collect()
    }

    fn link(self: Box<Self>, shape: Shape, arguments: &[Vec<u8>], memory: &mut Memory) -> Result<Linked> {
        let (span, shared_size) =
            (self.span, u64::from(self.descriptor.shared_size) + u64::from(shape.dynamic_shared_bytes));
        if shared_size > MAX_SHARED_BYTES {
            let message = format!("a block has 64 KiB of LDS, but this launch needs {shared_size} bytes");
            return Err(Diagnostic::error("launch", span, message));
        }
        let (mut shared, mut private, warp_width) = (Segment::default(), Segment::default(), self.descriptor.lanes);
        shared.add("LDS", shared_size, 1, 1, span)?;
        private.add("scratch", self.descriptor.private_size.into(), 1, 1, span)?;
        let spans = self.code.instructions.iter().map(|instruction| instruction.span).collect();
        let mut dispatch = Dispatch { program: *self, literals: Rc::default(), kernarg_address: 0, packet_address: 0 };
        dispatch.check_block(shape)?;
        dispatch.relocate(memory)?;
        let prints =
            dispatch.program.signature.slots.iter().any(|slot| matches!(slot.hidden, Some(Hidden::PrintBuffer)));
        let print_buffer =
            prints.then(|| memory.allocate("printf's buffer", 1, crate::print_buffer::empty(), Usage::Data));
        let segment = dispatch.kernarg_segment(shape, arguments, print_buffer.unwrap_or(0));
        dispatch.kernarg_address = memory.allocate("kernel arguments", 1, segment, Usage::Constant);
        let sizes = [dispatch.program.descriptor.private_size, shared_size as u32];
        let packet = hsa::packet(shape, sizes, dispatch.kernarg_address);
        dispatch.packet_address = memory.allocate("dispatch packet", 1, packet, Usage::Constant);
        let dispatch = Rc::new(dispatch);
        let start = Box::new(move |place| dispatch.start(place));
        Ok(Linked {
            warp_width,
            is_lockstep: true,
            shared,
            private,
            spans,
            register_bytes: 4 * 512,
            print_buffer,
            start,
        })
    }
}
