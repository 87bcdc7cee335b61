//! `call`, `invoke` and `callbr`.

use super::Parser;
use crate::text::lexer::Token;
use crate::*;

const CONVENTION_PREFIXES: &[&str] =
    &["amdgpu_", "ptx_", "spir_", "x86_", "arm_", "aarch64_", "riscv_", "avr_", "msp430_", "m68k_", "intel_"];

impl Parser<'_> {
    pub(super) fn convention(&mut self) -> Result<Option<Symbol>> {
        let word = self.word();
        let is_numbered = word.strip_prefix("cc").is_some_and(|number| number.parse::<u32>().is_ok());
        let has_prefix = CONVENTION_PREFIXES.iter().any(|prefix| word.starts_with(prefix));
        let is_type = matches!(word, "x86_fp80" | "x86_amx" | "x86_mmx");
        if !(is_numbered || word.ends_with("cc") || has_prefix && !is_type) {
            return Ok(None);
        }
        self.advance();
        let text = match word {
            "ccc" => return Ok(None),
            "cc" => format!("cc{}", self.unsigned::<u32>("a convention's number")?),
            _ if self.token == Token::OpenParen => format!("{word}({})", self.bracketed_text()?),
            _ => word.to_owned(),
        };
        let name = match text.as_str() {
            "cc71" => "ptx_kernel",
            "cc76" => "spir_kernel",
            "cc91" => "amdgpu_kernel",
            other => other,
        };
        Ok(Some(self.module.symbols.intern(name)))
    }

    /// What follows the keyword, up to an `invoke`'s or `callbr`'s labels.
    pub(super) fn call(&mut self, make: fn(CallId) -> Op, tail: Option<TailKind>) -> Result<InstData> {
        let flags = self.flags(Op::FNeg);
        let convention = self.convention()?;
        let mut attributes = AttrList { result: self.attributes()?, ..AttrList::default() };
        let space = self.address_space()?;
        let written_type = self.any_type()?;
        let debug_record = self.slice().strip_prefix("@llvm.dbg.").and_then(|kind| kind.parse().ok());
        if let Some(record) = debug_record {
            return self.debug_call(record);
        }
        let program_space = self.module.types.data_layout().program_space;
        let callee_type = self.module.types.ptr(space.unwrap_or(program_space));
        let mut operands = Operands::from_slice(&[self.value(callee_type)?]);

        self.expect(Token::OpenParen)?;
        let (arguments, _) = self.parameter_list(|parser| {
            let ty = parser.ty()?;
            Ok((ty, parser.attributes()?, parser.value(ty)?))
        })?;
        operands.extend(arguments.iter().map(|argument| argument.2));
        if arguments.iter().any(|argument| argument.1 != AttrSet::EMPTY) {
            attributes.params = arguments.iter().map(|argument| argument.1).collect();
        }
        let argument_types: Vec<_> = arguments.iter().map(|argument| argument.0).collect();
        let (signature, result) = match self.module.types.signature(written_type) {
            Some(written) => (written_type, written.result),
            None => (self.module.types.function(written_type, &argument_types), written_type),
        };
        if let Some(callee) = self.module.as_global(operands[0]) {
            self.globals.implied_signatures.entry(callee).or_insert(signature);
        }
        attributes.function = self.function_attributes()?;
        let bundles = self.bundles(&mut operands)?;
        let argument_count = arguments.len();
        let info = CallInfo { signature, argument_count, convention, tail, space, attributes, bundles };
        Ok(InstData { flags, ..InstData::new(make(self.module.calls.intern(info)), result, &operands, Span::NONE) })
    }

    fn bundles(&mut self, operands: &mut Operands) -> Result<Vec<(Symbol, usize)>> {
        if !self.eat(Token::OpenBracket) {
            return Ok(Vec::new());
        }
        self.list(Token::CloseBracket, |parser| {
            let tag = parser.string()?;
            parser.expect(Token::OpenParen)?;
            let values = parser.list(Token::CloseParen, Self::typed_value)?;
            operands.extend_from_slice(&values);
            Ok((tag, values.len()))
        })
    }
}
