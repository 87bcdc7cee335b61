//! `asm` statements, whose PTX the back ends read.

use super::*;

impl Compiler {
    pub(super) fn assembly(&mut self) -> Result<()> {
        let keyword = self.next();
        if self.frame.side == Side::Host {
            return Err(Diagnostic::unsupported(keyword.span, "assembly for the host"));
        }
        let is_volatile = self.eat("volatile") || self.eat("__volatile__");
        self.expect("(")?;
        let text = String::from_utf8_lossy(&self.string_bytes()?).into_owned();
        // Outputs, inputs, and what else changes.
        let (mut lists, mut section) = ([const { Vec::new() }; 3], 0);
        while !self.is(")") {
            section += if self.is("::") || self.is(":") {
                self.next().text.len()
            } else {
                return Err(self.expected("`:` or `)`"));
            };
            let list = lists.get_mut(section - 1).ok_or_else(|| self.expected("`)`"))?;
            while self.token().kind == TokenKind::String {
                let constraint = String::from_utf8_lossy(&self.string_bytes()?).into_owned();
                list.push((
                    constraint,
                    if section < 3 { self.bracketed("(", Self::expression)? } else { Expr::nothing(keyword.span) },
                ));
                self.eat(",");
            }
        }
        self.next();
        self.frame.span = self.since(keyword.span);
        let [outputs, inputs, clobbers] = lists;
        let mut constraints: Vec<_> = outputs.iter().map(|output| output.0.replace('+', "=")).collect();
        let tied = outputs
            .iter()
            .enumerate()
            .filter(|it| it.1.0.starts_with('+'))
            .map(|(index, it)| (index.to_string(), it.1.clone()));
        let mut values = Vec::new();
        for (constraint, input) in inputs.into_iter().chain(tied) {
            values.push(self.scalar(input)?.0);
            constraints.push(constraint);
        }
        constraints.extend(clobbers.iter().map(|clobber| format!("~{{{}}}", clobber.0)));
        let results: Vec<_> = outputs.iter().map(|output| self.value_type(&output.1.ty)).collect();
        let result = if results.len() > 1 {
            self.module.types.tuple(&results)
        } else {
            results.first().copied().unwrap_or(Type::VOID)
        };
        let params: Vec<_> = values.iter().map(|&value| self.type_of(value)).collect();
        let qualifiers =
            (is_volatile || results.is_empty()).then(|| self.module.symbols.intern("sideeffect")).into_iter().collect();
        let text = if section == 0 { text.replace('$', "$$") } else { template(&text) };
        let (text, constraints) =
            (self.module.symbols.intern(&text), self.module.symbols.intern(&constraints.join(",")));
        let callee = self
            .module
            .constant(Type::PTR, ConstKind::InlineAsm(Box::new(InlineAsm { qualifiers, text, constraints })));
        let signature = self.module.types.function(result, &params);
        let function = self.module.edit_attributes(AttrSet::EMPTY, &[], &[("convergent", AttrValue::Flag)]);
        let outcome = self.emit_call(callee.into(), signature, AttrList { function, ..AttrList::default() }, &values);
        for (index, (_, output)) in outputs.into_iter().enumerate() {
            let place = Some(self.assignable(&output)?)
                .filter(|_| !output.ty.is_aggregate())
                .ok_or_else(|| mistyped(output.span, "a struct does not fit in a register"))?;
            let value = if results.len() > 1 { self.builder().extract_value(outcome, index as u32) } else { outcome };
            self.store(place, &output.ty, Expr::value(output.ty.plain(), output.span, value))?;
        }
        self.expect(";")
    }
}

/// LLVM writes an operand as `$0`, where C has `%0`.
fn template(text: &str) -> String {
    let part = |part: &str| {
        let pieces = part.replace('$', "$$");
        let mark = |piece: &str| if piece.starts_with(|it: char| it.is_ascii_digit()) { '$' } else { '%' };
        pieces
            .split('%')
            .enumerate()
            .map(|(index, piece)| if index == 0 { piece.to_owned() } else { format!("{}{piece}", mark(piece)) })
            .collect::<String>()
    };
    text.split("%%").map(part).collect::<Vec<_>>().join("%")
}
