//! `call`, `invoke` and `callbr`.

use super::Parser;
use crate::text::lexer::Token;
use crate::*;

const CONVENTIONS: &str = "ptx_kernel ptx_device amdgpu_kernel spir_kernel spir_func ccc fastcc coldcc tailcc swiftcc \
    swifttailcc ghccc graalcc hhvmcc hhvm_ccc anyregcc preserve_mostcc preserve_allcc preserve_nonecc cxx_fast_tlscc \
    cfguard_checkcc win64cc intel_ocl_bicc amdgpu_cs amdgpu_cs_chain amdgpu_cs_chain_preserve amdgpu_vs amdgpu_ls \
    amdgpu_hs amdgpu_es amdgpu_gs amdgpu_ps amdgpu_gfx amdgpu_gfx_whole_wave x86_stdcallcc x86_fastcallcc \
    x86_thiscallcc x86_vectorcallcc x86_regcallcc x86_intrcc x86_64_sysvcc arm_apcscc arm_aapcscc arm_aapcs_vfpcc \
    aarch64_vector_pcs aarch64_sve_vector_pcs aarch64_sme_preservemost_from_x0 aarch64_sme_preservemost_from_x1 \
    aarch64_sme_preservemost_from_x2 riscv_vector_cc riscv_vls_cc avr_intrcc avr_signalcc msp430_intrcc m68k_rtdcc \
    cheriot_compartmentcallcc cheriot_compartmentcalleecc cheriot_librarycallcc";

/// For what a word that stands where a type should was meant to be.
pub(super) fn conventions<'a>() -> impl Iterator<Item = &'a str> {
    CONVENTIONS.split(' ')
}

impl Parser<'_> {
    pub(super) fn convention(&mut self) -> Result<Option<Symbol>> {
        let word = self.word();
        let is_numbered = word.strip_prefix("cc").is_some_and(|number| number.parse::<u32>().is_ok());
        let is_named = (word.ends_with("cc") || word.contains('_')) && conventions().any(|known| known == word);
        if !is_numbered && !is_named && word != "cc" {
            return Ok(None);
        }
        self.advance();
        let text = match word {
            "cc" => format!("cc{}", self.unsigned::<u32>("a convention's number")?),
            "riscv_vls_cc" if self.token == Token::OpenParen => format!("{word}({})", self.bracketed_text()?),
            _ => word.to_owned(),
        };
        let name = match text.as_str() {
            "ccc" | "cc0" => return Ok(None),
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
        let (arguments, forwards) = self.parameter_list(|parser| {
            let ty = parser.ty()?;
            Ok((ty, parser.attributes()?, parser.value(ty)?))
        })?;
        if forwards && tail != Some(TailKind::MustTail) {
            return Err(Diagnostic::error("call-arguments", self.previous, "only a `musttail` call passes on `...`"));
        }
        operands.extend(arguments.iter().map(|argument| argument.2));
        if arguments.iter().any(|argument| argument.1 != AttrSet::EMPTY) {
            attributes.params = arguments.iter().map(|argument| argument.1).collect();
        }
        let argument_types: smallvec::SmallVec<[_; 8]> = arguments.iter().map(|argument| argument.0).collect();
        let (signature, result) = match self.module.types.signature(written_type) {
            Some(written) => (written_type, written.result),
            None => (self.module.types.function(written_type, &argument_types), written_type),
        };
        if let Some(callee) = self.module.as_global(operands[0]) {
            let (first, _) = *self.globals.implied.entry(callee).or_insert((signature, convention));
            self.globals.has_overloads |= first != signature;
        }
        attributes.function = self.function_attributes(&mut None)?;
        let bundles = self.bundles(&mut operands)?;
        let argument_count = arguments.len();
        let info = CallInfo { signature, argument_count, convention, tail, space, attributes, bundles };
        let data = InstData::new(make(self.module.calls.intern(info)), result, &operands, Span::NONE);
        self.with_sound_flags(InstData { flags, ..data })
    }

    fn bundles(&mut self, operands: &mut Operands) -> Result<Vec<(Symbol, usize)>> {
        if !self.eat(Token::OpenBracket) {
            return Ok(Vec::new());
        }
        if self.token == Token::CloseBracket {
            return Err(self.expected("an operand bundle"));
        }
        self.list(Token::CloseBracket, |parser| {
            let tag = parser.string()?;
            parser.expect(Token::OpenParen)?;
            let values = parser.list(Token::CloseParen, Self::typed_value)?;
            operands.extend(values.iter().copied());
            Ok((tag, values.len()))
        })
    }
}
