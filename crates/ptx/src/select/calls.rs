//! Calls by PTX's calling convention, and inline assembly.

use super::Selector;
use crate::code::{Class, Operand, Piece};
use warpglass_ir::*;

fn text(text: impl Into<String>) -> Piece {
    Piece::Text(text.into())
}

impl Selector<'_> {
    fn verbatim(&mut self, pieces: Vec<Piece>, operands: &[Operand]) {
        let instruction = self.emit(&[], operands);
        (instruction.role, instruction.verbatim) = (crate::code::Role::Verbatim, Some(pieces.into()));
    }

    pub(super) fn give_result(&mut self, value: Value) {
        let (bits, name, value) = (self.class(value).bits(), &self.program.names[self.id], self.register(value));
        self.verbatim(vec![text(format!("st.param{bits} [{name}$result], ")), Piece::Operand(0), text(";")], &[value]);
    }

    pub(super) fn call(&mut self, inst: Inst, result: Operand) -> Result<()> {
        let (data, module) = (&self.body[inst], self.module);
        let callee = match module.const_kind(data.operands[0]) {
            Some(ConstKind::InlineAsm(assembly)) => return self.assembly(inst, assembly, result),
            Some(&ConstKind::Global(id)) => &self.program.names[id],
            _ => return Err(Diagnostic::bug(data.span, "an indirect call is left")),
        };
        let (mut pieces, mut operands, mut names) = (vec![text("{\n")], Vec::new(), Vec::new());
        for (index, &argument) in module.arguments(data).iter().enumerate() {
            let (bits, name) = (self.class(argument).bits(), format!("call$arg{index}"));
            pieces.extend([
                text(format!(".param {bits} {name};\nst.param{bits} [{name}], ")),
                Piece::Operand(index),
                text(";\n"),
            ]);
            operands.push(self.register(argument));
            names.push(name);
        }
        let (bits, names) = (Class::of(module, data.ty).bits(), names.join(", "));
        if data.ty == Type::VOID {
            pieces.push(text(format!("call {callee}, ({names});\n}}")));
        } else {
            let call = format!(".param {bits} call$result;\ncall (call$result), {callee}, ({names});\nld.param{bits} ");
            pieces.extend([text(call), Piece::Operand(operands.len()), text(", [call$result];\n}")]);
            operands.push(result);
        }
        self.verbatim(pieces, &operands);
        Ok(())
    }

    fn assembly(&mut self, inst: Inst, assembly: &InlineAsm, result: Operand) -> Result<()> {
        let (module, data) = (self.module, &self.body[inst]);
        let unsupported = |what: &str| Diagnostic::unsupported(data.span, format!("inline assembly with {what}"));
        let results = match data.ty {
            Type::VOID => Vec::new(),
            ty if module.types.member_count(ty).is_some() => self.members(inst),
            _ => vec![result],
        };
        let (mut results, mut arguments) = (results.into_iter(), module.arguments(data).iter());
        let (mut operands, mut outputs) = (Vec::<Operand>::new(), Vec::new());
        for constraint in
            module.symbols[assembly.constraints].split(',').filter(|it| !it.is_empty() && !it.starts_with('~'))
        {
            let unknown = || unsupported(&format!("the constraint `{constraint}`"));
            let letter = constraint.trim_start_matches(['=', '&']);
            let operand = if constraint.starts_with('=') {
                let register = self.temporary(class_of(letter).ok_or_else(unknown)?);
                outputs.push((results.next().ok_or_else(unknown)?, register));
                register
            } else {
                let &argument = arguments.next().ok_or_else(unknown)?;
                if matches!(letter, "n" | "i") {
                    Some(self.operand(argument)).filter(|_| module.as_bits(argument).is_some()).ok_or_else(unknown)?
                } else {
                    let tied = letter.parse().ok().and_then(|index: usize| outputs.get(index)).map(|output| output.1);
                    let register = tied.or_else(|| Some(self.temporary(class_of(letter)?))).ok_or_else(unknown)?;
                    let source = self.register(argument);
                    self.transfer(register, source).ok_or_else(unknown)?;
                    register
                }
            };
            operands.push(operand);
        }
        let label = self.id.index() << 20 | inst.index();
        let pieces =
            pieces(&String::from_utf8_lossy(&text::unescape(&module.symbols[assembly.text])), operands.len(), label);
        self.verbatim(pieces.ok_or_else(|| unsupported("a `$` that names no operand"))?, &operands);
        for (result, register) in outputs {
            self.transfer(result, register)
                .ok_or_else(|| unsupported("a result of another size than its constraint"))?;
        }
        Ok(())
    }

    /// The same bits in a register of another class.
    fn transfer(&mut self, to: Operand, from: Operand) -> Option<()> {
        use Class::*;
        let (Operand::Register(_, to_class), Operand::Register(_, from_class)) = (to, from) else { return None };
        let opcode = match (to_class, from_class) {
            (Predicate, Predicate) => "mov.pred",
            (Half, Half) => "mov.b16",
            (Word | Float, Word | Float) => "mov.b32",
            (Long | Double, Long | Double) => "mov.b64",
            (Half, Word) => "cvt.u16.u32",
            (Word, Half) => "cvt.u32.u16",
            (Long, Word) => "cvt.u64.u32",
            (Word, Long) => "cvt.u32.u64",
            _ => return None,
        };
        self.emit(&[opcode], &[to, from]);
        Some(())
    }
}

fn class_of(constraint: &str) -> Option<Class> {
    Some(match constraint {
        "b" => Class::Predicate,
        "c" | "h" => Class::Half,
        "r" => Class::Word,
        "l" | "N" => Class::Long,
        "f" => Class::Float,
        "d" => Class::Double,
        _ => return None,
    })
}

/// LLVM's escapes: `$1` and `${1}` for operands, `$$` for a dollar, `$(`, `$|` and `$)`, and `${:uid}` for a number.
fn pieces(mut template: &str, operands: usize, unique: usize) -> Option<Vec<Piece>> {
    let mut pieces = vec![text("// inline assembly\n")];
    while let Some((before, rest)) = template.split_once('$') {
        let digits = rest.find(|character: char| !character.is_ascii_digit()).unwrap_or(rest.len());
        let (name, after) = match rest.strip_prefix('{') {
            Some(inner) => inner.split_once('}')?,
            None => rest.split_at_checked(digits.max(1))?,
        };
        let piece = match name {
            "$" | "|" => text(name),
            "(" => text("{"),
            ")" => text("}"),
            ":uid" => text(unique.to_string()),
            _ => Piece::Operand(name.split(':').next()?.parse().ok().filter(|&index| index < operands)?),
        };
        pieces.extend([text(before), piece]);
        template = after;
    }
    pieces.push(text(template.trim_end()));
    Some(pieces)
}
