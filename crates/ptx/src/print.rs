//! PTX text.

use crate::code::{Class, Instruction, Kernel, Label, Operand};
use crate::{Arch, Program};
use warpglass_gpu::{block_bounds, is_dynamic_shared, variable_align};
use warpglass_ir::*;

pub fn header(program: &Program<'_>, arch: Arch, out: &mut Listing) -> Result<()> {
    let (version, target) = match arch {
        Arch::Sm80 => ("7.0", "sm_80"),
        Arch::Sm90 => ("7.8", "sm_90"),
    };
    out.line(Span::NONE, format_args!(".version {version}"));
    out.line(Span::NONE, format_args!(".target {target}"));
    out.line(Span::NONE, ".address_size 64");
    let variables = program.module.globals().iter().filter(|&&id| program.module[id].variable().is_some());
    for (index, &id) in variables.enumerate() {
        if index == 0 {
            out.blank_line();
        }
        variable(program, id, out)?;
    }
    Ok(())
}

fn variable(program: &Program<'_>, id: GlobalId, out: &mut Listing) -> Result<()> {
    let (module, global) = (program.module, &program.module[id]);
    let space = program.state_space(global.space.max(AddressSpace::GLOBAL));
    let (name, align) = (&program.names[id], variable_align(module, id));
    if is_dynamic_shared(module, id) {
        out.line(global.span, format_args!(".extern .shared .align {align} .b8 {name}[];"));
        return Ok(());
    }
    let mut bytes = module.initial_bytes(id)?;
    let linkage = if global.linkage.is_local() || global.space == AddressSpace::SHARED { "" } else { ".visible " };
    write!(out, "{linkage}{space} .align {align} .b8 {name}[{}]", bytes.len().max(1));
    bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
    if !bytes.is_empty() && global.space != AddressSpace::SHARED {
        write!(out, " = {{{}}}", bytes.iter().map(u8::to_string).collect::<Vec<_>>().join(", "));
    }
    out.line(global.span, ";");
    Ok(())
}

struct Printer<'a> {
    program: &'a Program<'a>,
    name: &'a str,
    /// Registers and labels are numbered as they first appear. Zero is "not yet".
    registers: Vec<u32>,
    counts: [u32; 4],
    blocks: SecondaryMap<Block, u32>,
    out: Listing,
}

pub fn kernel(program: &Program<'_>, id: GlobalId, body: &Body, code: &Kernel, out: &mut Listing) {
    let (module, name, span) = (program.module, &program.names[id], program.module[id].span);
    let (registers, blocks) = (vec![0; code.register_count], SecondaryMap::new());
    let mut printer = Printer { program, name, registers, counts: [0; 4], blocks, out: Listing::default() };
    body.blocks().zip(0..).for_each(|(block, number)| printer.blocks[block] = number);
    code.instructions.iter().for_each(|instruction| printer.instruction(instruction));

    out.blank_line();
    out.line(span, format_args!(".visible .entry {name}("));
    for (index, param) in body.params.iter().enumerate() {
        let comma = if index + 1 < body.params.len() { "," } else { "" };
        write!(out, "\t.param {} {name}$param{index}{comma}", crate::select::memory_type(module, param.ty));
        param
            .name
            .into_iter()
            .for_each(|it| write!(out, "\t// {}", warpglass_gpu::AssemblyNames::identifier(&module.symbols[it])));
        out.end_line(param.span);
    }
    out.line(span, ")");
    let bounds = block_bounds(module, id);
    match (bounds.required, bounds.most_threads) {
        (Some([x, y, z]), _) => out.line(span, format_args!(".reqntid {x}, {y}, {z}")),
        (_, Some(threads @ ..1024)) => out.line(span, format_args!(".maxntid {threads}, 1, 1")),
        _ => {}
    }
    out.line(span, "{");
    if code.depot.align > 0 {
        out.line(
            span,
            format_args!("\t.local .align {} .b8 {name}$depot[{}];", code.depot.align, code.depot.size.max(1)),
        );
    }
    for (class, count) in Class::ALL.into_iter().zip(printer.counts).filter(|entry| entry.1 > 0) {
        out.line(span, format_args!("\t.reg {} {}<{}>;", class.bits(), class.prefix(), count + 1));
    }
    out.blank_line();
    out.append(&printer.out);
    out.line(Span::NONE, "}");
}

impl Printer<'_> {
    fn instruction(&mut self, instruction: &Instruction) {
        if instruction.parts.is_empty() {
            self.operand(instruction.operands[0]);
            return self.out.line(instruction.span, ":");
        }
        self.out.push("\t");
        if let Some((predicate, wanted)) = instruction.guard {
            self.out.push(if wanted { "@" } else { "@!" });
            self.operand(predicate);
            self.out.push(" ");
        }
        instruction.parts.iter().for_each(|part| self.out.push(part));
        for (index, &operand) in instruction.operands.iter().enumerate() {
            let offset = instruction.address.filter(|address| address.0 == index).map(|address| address.1);
            self.out.push(if index == 0 { " " } else { ", " });
            self.out.push(if offset.is_some() { "[" } else { "" });
            self.operand(operand);
            match offset {
                Some(0) => self.out.push("]"),
                Some(offset) => write!(self.out, "+{offset}]"),
                None => {}
            }
        }
        self.out.push(";");
        self.out.end_line(instruction.span);
    }

    fn operand(&mut self, operand: Operand) {
        match operand {
            Operand::Register(index, class) => {
                if self.registers[index] == 0 {
                    self.counts[class as usize] += 1;
                    self.registers[index] = self.counts[class as usize];
                }
                write!(self.out, "{}{}", class.prefix(), self.registers[index]);
            }
            Operand::Integer(value) => write!(self.out, "{value}"),
            Operand::Float(bits) => write!(self.out, "0f{bits:08X}"),
            Operand::Special(query, axis) => {
                write!(self.out, "%{}.{}", ["tid", "ctaid", "ntid", "nctaid"][query as usize], axis.letter());
            }
            Operand::Variable(id) => self.out.push(&self.program.names[id]),
            Operand::Parameter(index) => write!(self.out, "{}$param{index}", self.name),
            Operand::Depot => write!(self.out, "{}$depot", self.name),
            Operand::Label(Label::Block(block)) => write!(self.out, "$L_{}", self.blocks[block]),
            Operand::Label(Label::Edge(block)) => write!(self.out, "$L_{}_else", self.blocks[block]),
        }
    }
}
