//! PTX text.

use crate::code::{Class, Function, Instruction, Label, Operand, Piece};
use crate::select::memory_type;
use crate::{Arch, Program};
use warpglass_gpu::{AssemblyNames, block_bounds, is_cuda_service, is_dynamic_shared, variable_align};
use warpglass_ir::*;

pub fn header(program: &Program<'_>, arch: Arch, out: &mut Listing) -> Result<()> {
    let (version, target) = match arch {
        Arch::Sm80 => ("7.0", "sm_80"),
        Arch::Sm90 => ("7.8", "sm_90"),
    };
    // Inline assembly may use anything that CUDA 12 came with.
    let version = if has_assembly(program.module) { "8.0" } else { version };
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
    let module = program.module;
    let is_callee =
        |&&id: &&GlobalId| module[id].body().is_some() && !module.is_kernel(id) || is_cuda_service(module, id);
    for &id in module.globals().iter().filter(is_callee) {
        out.blank_line();
        heading(program, id, out);
        out.line(module[id].span, ");");
    }
    Ok(())
}

fn has_assembly(module: &Module) -> bool {
    let is_assembly = |data: &InstData| module.callee(data).is_none();
    let mut bodies = module.globals().iter().filter_map(|&id| module[id].body());
    bodies.any(|body| warpglass_analysis::has_call(module, body, is_assembly))
}

/// All but the closing bracket.
fn heading(program: &Program<'_>, id: GlobalId, out: &mut Listing) {
    let (module, name, global) = (program.module, &program.names[id], &program.module[id]);
    let Some(signature) = module.types.signature(global.value_type) else { return };
    out.push(match global.body() {
        _ if module.is_kernel(id) => ".visible .entry ",
        Some(_) => ".func ",
        None => ".extern .func ",
    });
    if signature.result != Type::VOID {
        write!(out, "(.param {} {name}$result) ", Class::of(module, signature.result).bits());
    }
    out.line(global.span, format_args!("{name}("));
    for (index, &ty) in signature.params.iter().enumerate() {
        match module.passed_by_value(id, index) {
            Some(contents) => {
                let stated = module.param_attribute(id, index, "align");
                let align =
                    if let Some(AttrValue::Int(bytes)) = stated { bytes } else { module.types.align_of(contents) };
                write!(
                    out,
                    "\t.param .align {align} .b8 {name}$param{index}[{}]",
                    module.types.size_of(contents).max(1)
                );
            }
            None if module.is_kernel(id) => write!(out, "\t.param {} {name}$param{index}", memory_type(module, ty)),
            None => write!(out, "\t.param {} {name}$param{index}", Class::of(module, ty).bits()),
        }
        out.push(if index + 1 < signature.params.len() { "," } else { "" });
        let param = global.body().map(|body| &body.params[index]);
        if let Some(name) = param.and_then(|param| param.name) {
            write!(out, "\t// {}", AssemblyNames::identifier(&module.symbols[name]));
        }
        out.end_line(param.map_or(global.span, |param| param.span));
    }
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
    opcodes: &'a str,
    /// Registers and labels are numbered as they first appear. Zero is "not yet".
    registers: Vec<u32>,
    counts: [u32; 6],
    blocks: SecondaryMap<Block, u32>,
    out: Listing,
}

pub fn function(program: &Program<'_>, id: GlobalId, body: &Body, code: &Function<'_>, out: &mut Listing) {
    let (module, name, span) = (program.module, &program.names[id], program.module[id].span);
    let (registers, blocks) = (vec![0; code.register_count], SecondaryMap::new());
    let mut printer = Printer {
        program,
        name,
        opcodes: &code.opcodes,
        registers,
        counts: [0; 6],
        blocks,
        out: Listing::for_lines(code.instructions.len()),
    };
    body.blocks().zip(0..).for_each(|(block, number)| printer.blocks[block] = number);
    code.instructions.iter().for_each(|instruction| printer.instruction(instruction));

    out.blank_line();
    heading(program, id, out);
    out.line(span, ")");
    let bounds = if module.is_kernel(id) { block_bounds(module, id) } else { Default::default() };
    match (bounds.required, bounds.most_threads) {
        (Some([x, y, z]), _) => out.line(span, format_args!(".reqntid {x}, {y}, {z}")),
        (_, Some(threads @ ..1024)) => out.line(span, format_args!(".maxntid {threads}, 1, 1")),
        _ => {}
    }
    let is_bounded = bounds.required.is_some() || bounds.most_threads.is_some_and(|threads| threads < 1024);
    if let Some(blocks) = bounds.least_blocks.filter(|_| is_bounded) {
        out.line(span, format_args!(".minnctapersm {blocks}"));
    }
    if let Some(registers) = bounds.most_registers {
        out.line(span, format_args!(".maxnreg {registers}"));
    }
    out.line(span, "{");
    if code.depot.align > 0 {
        out.line(
            span,
            format_args!("\t.local .align {} .b8 {name}$depot[{}];", code.depot.align, code.depot.size.max(1)),
        );
    }
    for (class, count) in
        Class::ALL.into_iter().map(|class| (class, printer.counts[class as usize])).filter(|entry| entry.1 > 0)
    {
        out.line(span, format_args!("\t.reg {} {}<{}>;", class.bits(), class.prefix(), count + 1));
    }
    out.blank_line();
    out.append(&printer.out);
    out.line(Span::NONE, "}");
}

impl Printer<'_> {
    fn instruction(&mut self, instruction: &Instruction) {
        if let Some(pieces) = &instruction.verbatim {
            return self.verbatim(instruction, pieces);
        } else if instruction.is_label() {
            self.operand(instruction.operands[0]);
            self.out.push(":");
            return self.out.end_line(instruction.span);
        }
        self.out.push("\t");
        if let Some((predicate, wanted)) = instruction.guard {
            self.out.push(if wanted { "@" } else { "@!" });
            self.operand(predicate);
            self.out.push(" ");
        }
        self.out.push(&self.opcodes[instruction.opcode.clone()]);
        for (&operand, index) in instruction.operands.iter().zip(0..) {
            let offset = instruction.address.filter(|address| address.0 == index).map(|address| address.1);
            if index > 0 {
                self.out.push(",");
            }
            self.out.push(" ");
            let is_special = offset.is_some() || instruction.braces.is_some();
            if is_special {
                self.out.push(if offset.is_some() { "[" } else { "" });
                self.out.push(if instruction.braces.is_some_and(|it| it.0 == index) { "{" } else { "" });
            }
            self.operand(operand);
            if instruction.braces.is_some_and(|it| it.1 == index) {
                self.out.push("}");
            }
            match offset {
                Some(0) => self.out.push("]"),
                Some(offset) => {
                    self.out.push("+");
                    self.operand(Operand::Integer(offset.into()));
                    self.out.push("]");
                }
                None => {}
            }
        }
        self.out.push(";");
        self.out.end_line(instruction.span);
    }

    fn verbatim(&mut self, instruction: &Instruction, pieces: &[Piece]) {
        self.out.push("\t");
        for piece in pieces {
            match piece {
                &Piece::Operand(index) => self.operand(instruction.operands[index]),
                Piece::Text(text) => {
                    for (index, line) in text.split('\n').enumerate() {
                        if index > 0 {
                            self.out.end_line(instruction.span);
                            self.out.push("\t");
                        }
                        self.out.push(if index > 0 { line.trim_start() } else { line });
                    }
                }
            }
        }
        self.out.end_line(instruction.span);
    }

    fn operand(&mut self, operand: Operand) {
        match operand {
            Operand::Register(index, class) => {
                if self.registers[index] == 0 {
                    self.counts[class as usize] += 1;
                    self.registers[index] = self.counts[class as usize];
                }
                // Most of the text is these, and a literal is quicker to copy.
                match class {
                    Class::Word => self.out.push(Class::Word.prefix()),
                    Class::Long => self.out.push(Class::Long.prefix()),
                    Class::Float => self.out.push(Class::Float.prefix()),
                    _ => self.out.push(class.prefix()),
                }
                self.out.push_number(self.registers[index].into());
            }
            Operand::Integer(value @ 0..) => self.out.push_number(value as u64),
            Operand::Integer(value) => write!(self.out, "{value}"),
            Operand::Float(bits) => write!(self.out, "0f{bits:08X}"),
            Operand::Double(bits) => write!(self.out, "0d{bits:016X}"),
            Operand::LaneId => self.out.push("%laneid"),
            Operand::Special(query, axis) => {
                write!(self.out, "%{}.{}", ["tid", "ctaid", "ntid", "nctaid"][query as usize], axis.letter());
            }
            Operand::Variable(id) => self.out.push(&self.program.names[id]),
            Operand::Parameter(index) => write!(self.out, "{}$param{index}", self.name),
            Operand::Depot => write!(self.out, "{}$depot", self.name),
            Operand::Label(label @ (Label::Block(block) | Label::Edge(block))) => {
                self.out.push("$L_");
                self.out.push_number(self.blocks[block].into());
                self.out.push(if label == Label::Edge(block) { "_else" } else { "" });
            }
        }
    }
}
