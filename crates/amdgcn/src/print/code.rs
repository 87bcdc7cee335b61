//! Instructions as text, before allocation and after it.

use crate::arch::Arch;
use crate::isa::{Form, HALF, HIDES_VCC, PACKED, TAKES_MASK};
use crate::mir::*;
use warpglass_gpu::AssemblyNames;
use warpglass_ir::{EntityRef, Listing, Span};

pub struct CodePrinter<'a> {
    pub out: &'a mut Listing,
    pub arch: Arch,
    pub names: &'a AssemblyNames,
    /// Tells this function's labels from those of the others.
    pub number: usize,
}

impl CodePrinter<'_> {
    /// `pressure` is empty, or has an entry for each instruction.
    pub fn code(&mut self, code: &Code, span: Span, pressure: &[[u32; 2]]) {
        const COMMENT_COLUMN: usize = 56;
        let (mut is_target, mut pressure) = (vec![false; code.blocks.len()], pressure.iter());
        let ends = code.blocks.iter().filter_map(|block| block.instructions.last());
        ends.filter_map(Instruction::target).for_each(|block| is_target[block] = true);
        for (index, block) in code.blocks.iter().enumerate() {
            if is_target[index] {
                self.operand(code, Operand::Block(index as u32));
                self.out.line(block.instructions.first().map_or(span, |first| first.span), ":");
            }
            for instruction in &block.instructions {
                let start = self.out.text.len();
                self.instruction(code, instruction);
                if let Some([scalars, vectors]) = pressure.next() {
                    let padding = COMMENT_COLUMN.saturating_sub(self.out.text.len() - start);
                    write!(self.out, "{:padding$} ; live: {scalars} s, {vectors} v", "");
                }
                self.out.end_line(instruction.span);
            }
        }
    }

    fn fits_short_encoding(&self, instruction: &Instruction) -> bool {
        let (op, inputs, vcc) = (instruction.op, instruction.inputs(), Operand::vcc(self.arch));
        let masks = instruction
            .results()
            .iter()
            .filter(|it| !it.is_vector())
            .chain(inputs.last().filter(|_| op.is(TAKES_MASK)));
        let is_far = op.is(HALF) && self.arch.is_rdna() && slices(instruction.operands()).any(|it| it.first >= 128);
        instruction.modifiers == Modifiers::default()
            && inputs.get(1).is_none_or(|second| second.is_vector())
            && masks.into_iter().all(|&mask| mask == vcc)
            && !is_far
    }

    /// Gives how many operands the mnemonic implies.
    fn mnemonic(&mut self, instruction: &Instruction) -> usize {
        let (op, is_rdna) = (instruction.op, self.arch.is_rdna());
        let is_allocated = op.form != Form::Single && slices(instruction.operands()).all(Slice::is_physical);
        let (is_short, name) = (is_allocated && self.fits_short_encoding(instruction), op.names[usize::from(is_rdna)]);
        let (name, suffix, implied) = match op.form {
            Form::Accumulating(name) if is_short && instruction.inputs()[2] == instruction.results()[0] => {
                (name, "_e32", 1)
            }
            Form::ShortOnCdna if is_rdna => (name, "", 0),
            Form::Short | Form::ShortOnCdna if is_allocated => (name, if is_short { "_e32" } else { "_e64" }, 0),
            _ => (name, "", op.is(HIDES_VCC).into()),
        };
        self.out.push("\t");
        self.out.push(name);
        self.out.push(suffix);
        implied
    }

    fn instruction(&mut self, code: &Code, instruction: &Instruction) {
        let (implied, modifiers, is_packed) =
            (self.mnemonic(instruction), instruction.modifiers, instruction.op.is(PACKED));
        let (operands, first_source) = (instruction.operands(), instruction.results().len());
        for (index, &operand) in operands[..operands.len() - implied].iter().enumerate() {
            let has = |bits: u8| !is_packed && index >= first_source && bits >> (index - first_source) & 1 == 1;
            if index > 0 && !matches!(operand, Operand::Count(..)) {
                self.out.push(",");
            }
            self.out.push(" ");
            if has(modifiers.negated) {
                self.out.push("-");
            }
            if has(modifiers.absolute) {
                self.out.push("|");
            }
            self.operand(code, operand);
            if has(modifiers.absolute) {
                self.out.push("|");
            }
        }
        if modifiers == Modifiers::default() {
            return;
        }
        let switches =
            [("op_sel_hi", modifiers.low_only, 1), ("neg_lo", modifiers.negated, 0), ("neg_hi", modifiers.negated, 0)];
        for (name, bits, inverted) in switches.into_iter().filter(|it| is_packed && it.1 != 0) {
            let digits: Vec<_> =
                (0..instruction.inputs().len()).map(|at| ["0", "1"][usize::from(bits >> at & 1 ^ inverted)]).collect();
            write!(self.out, " {name}:[{}]", digits.join(","));
        }
        match (modifiers.offset, modifiers.second_offset) {
            (0, None) => {}
            (offset, None) => write!(self.out, " offset:{offset}"),
            (0, Some(second)) => write!(self.out, " offset1:{second}"),
            (first, Some(second)) => write!(self.out, " offset0:{first} offset1:{second}"),
        }
        self.out.push(if modifiers.glc { " glc" } else { "" });
        self.out.push(if modifiers.dlc { " dlc" } else { "" });
    }

    fn number(&mut self, number: usize) {
        self.out.push_number(number as u64);
    }

    fn register(&mut self, code: &Code, slice: Slice) {
        let (letter, units) = (if slice.bank == Bank::Scalar { 's' } else { 'v' }, slice.units());
        if !slice.is_physical() {
            write!(self.out, "%{letter}{}", slice.reg.index());
            match slice.width {
                width if u16::from(width) == code.registers[slice.reg].width => {}
                1 => write!(self.out, "[{}]", units.start),
                _ => write!(self.out, "[{}:{}]", units.start, units.end - 1),
            }
        } else if slice.bank == Bank::Scalar && slice.first >= VCC {
            self.out.push(if slice.width == 2 { "vcc" } else { ["vcc_lo", "vcc_hi"][usize::from(slice.first - VCC)] });
        } else if slice.width == 1 {
            self.out.text.push(letter);
            self.number(units.start);
        } else {
            self.out.text.push(letter);
            self.out.push("[");
            self.number(units.start);
            self.out.push(":");
            self.number(units.end - 1);
            self.out.push("]");
        }
    }

    fn operand(&mut self, code: &Code, operand: Operand) {
        match operand {
            Operand::Reg(slice) => self.register(code, slice),
            Operand::Imm(small @ 0..=64) => self.number(small as usize),
            Operand::Imm(small @ -16..0) => write!(self.out, "{small}"),
            Operand::Imm(bits) if operand.is_inline() => write!(self.out, "{:?}", f32::from_bits(bits as u32)),
            Operand::Imm(bits) => write!(self.out, "{bits:#x}"),
            Operand::Float(index) => write!(self.out, "{:?}", INLINE_FLOATS[usize::from(index)]),
            Operand::Block(block) => write!(self.out, ".LBB{}_{block}", self.number),
            Operand::Symbol(symbol) => self.out.push(&self.names[symbol]),
            // The distances are those of the two literals from the end of `s_getpc_b64`.
            Operand::Relative { symbol, is_high } => {
                write!(self.out, "{}@rel32@{}", &self.names[symbol], if is_high { "hi+12" } else { "lo+4" })
            }
            Operand::Frame(area, word) => {
                write!(self.out, "%{}.{word}", ["spill", "incoming", "outgoing"][area as usize])
            }
            Operand::Count(counter, count) => {
                write!(self.out, "{}({count})", ["vmcnt", "lgkmcnt", "vscnt"][counter as usize])
            }
            Operand::Special(special) => self.out.push(match special {
                Special::Exec => self.arch.pick("exec", "exec_lo"),
                Special::StackPointer => "%sp",
                Special::FlatScratchLow => "flat_scratch_lo",
                Special::FlatScratchHigh => "flat_scratch_hi",
                Special::SharedBase => "src_shared_base",
                Special::PrivateBase => "src_private_base",
                Special::Off => "off",
                Special::Null => "null",
            }),
        }
    }
}
