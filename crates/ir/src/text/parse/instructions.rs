//! Instructions, without their names and metadata.

use super::Parser;
use crate::text::lexer::Token;
use crate::*;

/// For finding where a statement starts after an error, and what a misspelt one was meant to be.
pub(super) const VOID_INSTRUCTIONS: [&str; 11] =
    ["store", "br", "ret", "call", "tail", "switch", "fence", "unreachable", "invoke", "resume", "indirectbr"];
pub(super) const VALUE_INSTRUCTIONS: [&str; 48] = [
    "add",
    "sub",
    "mul",
    "udiv",
    "sdiv",
    "urem",
    "srem",
    "shl",
    "lshr",
    "ashr",
    "and",
    "or",
    "xor",
    "fadd",
    "fsub",
    "fmul",
    "fdiv",
    "frem",
    "fneg",
    "trunc",
    "zext",
    "sext",
    "fptrunc",
    "fpext",
    "fptoui",
    "fptosi",
    "uitofp",
    "sitofp",
    "ptrtoint",
    "inttoptr",
    "bitcast",
    "addrspacecast",
    "icmp",
    "fcmp",
    "phi",
    "select",
    "freeze",
    "alloca",
    "load",
    "getelementptr",
    "cmpxchg",
    "atomicrmw",
    "extractelement",
    "insertelement",
    "shufflevector",
    "extractvalue",
    "insertvalue",
    "landingpad",
];

fn make(op: Op, ty: Type, operands: &[Value]) -> Result<InstData> {
    Ok(InstData::new(op, ty, operands, Span::NONE))
}

impl Parser<'_> {
    /// The flags that an operation like `op` may have.
    pub(super) fn flags(&mut self, op: Op) -> Flags {
        let (allowed, mut flags) = (op.allowed_flags(), Flags::empty());
        let find = |word: &str| Flags::KEYWORDS.iter().find(|entry| allowed.contains(entry.1) && entry.0 == word);
        while let Some(&(_, flag)) = (!allowed.is_empty()).then(|| find(self.word())).flatten() {
            flags |= flag;
            self.advance();
        }
        flags
    }

    pub(super) fn instruction(&mut self) -> Result<InstData> {
        if self.token != Token::Word {
            return Err(self.expected("an instruction"));
        }
        let (word, span) = (self.slice(), self.advance());
        match word {
            "load" => self.load(),
            "store" => self.store(),
            "call" => self.call(Op::Call, None),
            "tail" | "musttail" | "notail" => {
                self.expect_word("call").and_then(|()| self.call(Op::Call, word.parse().ok()))
            }
            "br" => self.branch(),
            "alloca" => self.alloca(),
            "getelementptr" => self.with_flags(Op::Gep { source: Type::I8 }, |parser, _| parser.gep()),
            "icmp" => self.with_flags(Op::ICmp(IntPredicate::Eq), Self::compare),
            "fcmp" => self.with_flags(Op::FCmp(FloatPredicate::Oeq), Self::compare),
            "phi" => self.with_flags(Op::Phi, |parser, _| parser.phi()),
            "select" => self.with_flags(Op::Select, |parser, op| parser.typed_like_operand::<3>(op, 1)),
            "fneg" => self.with_flags(Op::FNeg, |parser, op| parser.typed_like_operand::<1>(op, 0)),
            "freeze" => self.typed_like_operand::<1>(Op::Freeze, 0),
            "ret" => match self.any_type()? {
                Type::VOID => make(Op::Ret, Type::VOID, &[]),
                ty => make(Op::Ret, Type::VOID, &[self.value(ty)?]),
            },
            "switch" => self.switch(),
            "unreachable" => make(Op::Unreachable, Type::VOID, &[]),
            "fence" => make(Op::Fence(self.atomic_part(false)?), Type::VOID, &[]),
            "cmpxchg" => self.cmpxchg(),
            "atomicrmw" => self.atomicrmw(),
            "insertelement" => self.typed_like_operand::<3>(Op::InsertElement, 0),
            "extractelement" => {
                let (start, operands) = (self.span, self.typed_values::<2>()?);
                if self.module.types.shape(self.type_of(operands[0])).is_none() {
                    return Err(Diagnostic::error(
                        "aggregate-indices",
                        start.to(self.previous),
                        "`extractelement` needs a vector",
                    )
                    .with_help("`extractvalue` reads arrays and structs"));
                }
                make(Op::ExtractElement, self.module.types.scalar(self.type_of(operands[0])), &operands)
            }
            "shufflevector" => {
                let operands = self.typed_values::<3>()?;
                let element = self.module.types.scalar(self.type_of(operands[0]));
                make(Op::ShuffleVector, self.module.types.in_shape_of(self.type_of(operands[2]), element), &operands)
            }
            "extractvalue" | "insertvalue" => self.member_access(word == "insertvalue"),
            "va_arg" => {
                let list = self.typed_value()?;
                self.expect(Token::Comma)?;
                make(Op::VaArg, self.ty()?, &[list])
            }
            _ => match (word.parse(), word.parse()) {
                (Ok(op), _) => self.with_flags(Op::Binary(op), Self::binary),
                (_, Ok(op)) => self.with_flags(Op::Cast(op), Self::cast),
                _ => self.unwinding_or_computed(word, span),
            },
        }
    }

    fn with_flags(&mut self, op: Op, rest: impl FnOnce(&mut Self, Op) -> Result<InstData>) -> Result<InstData> {
        let flags = self.flags(op);
        let data = InstData { flags, ..rest(self, op)? };
        if matches!(op, Op::Phi | Op::Select) { self.with_sound_flags(data) } else { Ok(data) }
    }

    /// For the operations that work on any type, and take fast-math flags only for floats.
    pub(super) fn with_sound_flags(&self, data: InstData) -> Result<InstData> {
        if data.flags.is_empty() || self.module.types.is_made_of_floats(data.ty) {
            return Ok(data);
        }
        let message = format!("fast-math flags need a float result, not `{}`", self.describe(data.ty));
        Err(Diagnostic::error("flags", self.previous, message))
    }

    fn typed_values<const N: usize>(&mut self) -> Result<[Value; N]> {
        let mut values = [self.typed_value()?; N];
        for value in &mut values[1..] {
            self.expect(Token::Comma)?;
            *value = self.typed_value()?;
        }
        Ok(values)
    }

    /// `N` operands, one of which has the result's type.
    fn typed_like_operand<const N: usize>(&mut self, op: Op, index: usize) -> Result<InstData> {
        let operands = self.typed_values::<N>()?;
        make(op, self.type_of(operands[index]), &operands)
    }

    fn binary(&mut self, op: Op) -> Result<InstData> {
        let ty = self.ty()?;
        let left = self.value(ty)?;
        self.expect(Token::Comma)?;
        make(op, ty, &[left, self.value(ty)?])
    }

    fn compare(&mut self, kind: Op) -> Result<InstData> {
        let op = match kind {
            Op::ICmp(_) => Op::ICmp(self.keyword("a predicate such as `slt`")?),
            _ => Op::FCmp(self.keyword("a predicate such as `olt`")?),
        };
        let data = self.binary(op)?;
        Ok(InstData { ty: self.module.types.in_shape_of(data.ty, Type::I1), ..data })
    }

    fn cast(&mut self, op: Op) -> Result<InstData> {
        let value = self.typed_value()?;
        self.expect_word("to")?;
        make(op, self.ty()?, &[value])
    }

    fn phi(&mut self) -> Result<InstData> {
        let (ty, mut operands) = (self.ty()?, Operands::new());
        let mut more = self.token == Token::OpenBracket;
        while more {
            self.expect(Token::OpenBracket)?;
            operands.push(self.value(ty)?);
            self.expect(Token::Comma)?;
            operands.push(self.value(Type::LABEL)?);
            self.expect(Token::CloseBracket)?;
            more = self.eat_comma_before_more();
        }
        make(Op::Phi, ty, &operands)
    }

    fn branch(&mut self) -> Result<InstData> {
        let first = self.typed_value()?;
        if first.as_block().is_some() {
            return make(Op::Br, Type::VOID, &[first]);
        }
        let mut target = || self.expect(Token::Comma).and_then(|()| self.label());
        make(Op::CondBr, Type::VOID, &[first, target()?, target()?])
    }

    fn switch(&mut self) -> Result<InstData> {
        let mut operands = self.typed_values::<2>()?.to_vec();
        self.expect(Token::OpenBracket)?;
        while !self.eat(Token::CloseBracket) {
            operands.extend(self.typed_values::<2>()?);
        }
        make(Op::Switch, Type::VOID, &operands)
    }

    fn member_access(&mut self, is_insert: bool) -> Result<InstData> {
        let start = self.span;
        let operands = if is_insert { self.typed_values::<2>()?.to_vec() } else { vec![self.typed_value()?] };
        let mut path = Vec::new();
        while self.eat_comma_before_more() {
            path.push(self.unsigned("an index")?);
        }
        let whole = self.type_of(operands[0]);
        let Some(member) = self.module.types.at_path(whole, &path).filter(|_| !path.is_empty()) else {
            let message = format!("these indices name no member of `{}`", self.describe(whole));
            return Err(Diagnostic::error("aggregate-indices", start.to(self.previous), message));
        };
        let path = self.module.paths.intern(path.into());
        let (op, ty) = if is_insert { (Op::InsertValue(path), whole) } else { (Op::ExtractValue(path), member) };
        make(op, ty, &operands)
    }
}

/// Memory.
impl Parser<'_> {
    fn gep(&mut self) -> Result<InstData> {
        let source = self.ty()?;
        self.expect(Token::Comma)?;
        let mut operands = Operands::from_slice(&[self.typed_value()?]);
        let mut ty = self.type_of(operands[0]);
        while self.eat_comma_before_more() {
            let index = self.typed_value()?;
            if self.module.types.shape(ty).is_none() {
                ty = self.module.types.in_shape_of(self.type_of(index), ty);
            }
            operands.push(index);
        }
        make(Op::Gep { source }, ty, &operands)
    }

    fn alloca(&mut self) -> Result<InstData> {
        let (inalloca, swifterror, allocated) = (self.eat_word("inalloca"), self.eat_word("swifterror"), self.ty()?);
        let (mut count, mut align, mut space) = (None, None, None);
        while space.is_none() && self.eat_comma_before_more() {
            if align.is_none() && self.eat_word("align") {
                align = Some(self.alignment()?);
            } else if self.word() == "addrspace" {
                space = self.address_space()?;
            } else if align.is_none() && count.is_none() {
                count = Some(self.typed_value()?);
            } else {
                return Err(self.expected("`addrspace` or metadata"));
            }
        }
        let space = space.unwrap_or_default();
        make(Op::Alloca { allocated, align, inalloca, swifterror }, self.module.types.ptr(space), count.as_slice())
    }

    /// `syncscope("…") ordering`
    fn atomic_part(&mut self, volatile: bool) -> Result<Access> {
        let scope = if self.eat_word("syncscope") { Some(self.parenthesised(Self::string)?) } else { None };
        Ok(Access { align: None, volatile, scope, ordering: Some(self.keyword("an ordering such as `monotonic`")?) })
    }

    fn with_alignment(&mut self, mut access: Access) -> Result<Access> {
        while self.eat_comma_before_more() {
            self.expect_word("align")?;
            access.align = Some(self.alignment()?);
        }
        Ok(access)
    }

    fn access(&mut self, atomic: bool, volatile: bool) -> Result<Access> {
        let access = if atomic { self.atomic_part(volatile)? } else { Access { volatile, ..Access::default() } };
        self.with_alignment(access)
    }

    fn load(&mut self) -> Result<InstData> {
        let (atomic, volatile, ty) = (self.eat_word("atomic"), self.eat_word("volatile"), self.ty()?);
        self.expect(Token::Comma)?;
        let pointer = self.typed_value()?;
        make(Op::Load(self.access(atomic, volatile)?), ty, &[pointer])
    }

    fn store(&mut self) -> Result<InstData> {
        let (atomic, volatile, operands) =
            (self.eat_word("atomic"), self.eat_word("volatile"), self.typed_values::<2>()?);
        make(Op::Store(self.access(atomic, volatile)?), Type::VOID, &operands)
    }

    fn cmpxchg(&mut self) -> Result<InstData> {
        let (weak, volatile, operands) = (self.eat_word("weak"), self.eat_word("volatile"), self.typed_values::<3>()?);
        let (access, failure) = (self.atomic_part(volatile)?, self.keyword("the ordering for failure")?);
        let op = Op::CmpXchg { access: self.with_alignment(access)?, failure, weak };
        make(op, self.module.types.tuple(&[self.type_of(operands[1]), Type::I1]), &operands)
    }

    fn atomicrmw(&mut self) -> Result<InstData> {
        let (volatile, op) = (self.eat_word("volatile"), self.keyword("an operation such as `add`")?);
        let operands = self.typed_values::<2>()?;
        make(Op::AtomicRmw(op, self.access(true, volatile)?), self.type_of(operands[1]), &operands)
    }
}

/// Exception handling and computed jumps.
impl Parser<'_> {
    fn unwinding_or_computed(&mut self, word: &str, span: Span) -> Result<InstData> {
        match word {
            "invoke" | "callbr" => {
                let mut data = self.call(if word == "invoke" { Op::Invoke } else { Op::CallBr }, None)?;
                self.expect_word("to")?;
                data.operands.push(self.label()?);
                if word == "invoke" {
                    self.expect_word("unwind")?;
                    data.operands.push(self.label()?);
                } else {
                    data.operands.extend(self.bracketed(Self::label)?);
                }
                Ok(data)
            }
            "indirectbr" => {
                let address = self.typed_value()?;
                self.expect(Token::Comma)?;
                make(Op::IndirectBr, Type::VOID, &[vec![address], self.bracketed(Self::label)?].concat())
            }
            "resume" => make(Op::Resume, Type::VOID, &[self.typed_value()?]),
            "landingpad" => {
                let (ty, cleanup, mut clauses) = (self.ty()?, self.eat_word("cleanup"), Vec::new());
                while self.eat_any(&["catch", "filter"]).is_some() {
                    clauses.push(self.typed_constant()?.into());
                }
                make(Op::LandingPad { cleanup }, ty, &clauses)
            }
            "catchswitch" => {
                let (parent, handlers, unwind) = (self.pad("within")?, self.bracketed(Self::label)?, self.unwind()?);
                let op = Op::CatchSwitch { unwinds_to_caller: unwind.is_empty() };
                make(op, Type::TOKEN, &[parent, handlers, unwind].concat())
            }
            "catchpad" | "cleanuppad" => {
                let op = if word == "catchpad" { Op::CatchPad } else { Op::CleanupPad };
                make(op, Type::TOKEN, &[self.pad("within")?, self.bracketed(Self::typed_value)?].concat())
            }
            "catchret" => {
                let pad = self.pad("from")?;
                self.expect_word("to")?;
                make(Op::CatchRet, Type::VOID, &[pad[0], self.label()?])
            }
            "cleanupret" => make(Op::CleanupRet, Type::VOID, &[self.pad("from")?, self.unwind()?].concat()),
            _ => {
                let error = Diagnostic::error("syntax", span, format!("`{}` is not an instruction", self.quote(span)));
                if self.looks_like_label(span) {
                    return Err(error.with_replacement(format!("{word}:")));
                }
                Err(super::recovery::suggest(error, word, VOID_INSTRUCTIONS.into_iter().chain(VALUE_INSTRUCTIONS)))
            }
        }
    }

    fn bracketed(&mut self, item: fn(&mut Self) -> Result<Value>) -> Result<Vec<Value>> {
        self.expect(Token::OpenBracket)?;
        self.list(Token::CloseBracket, item)
    }

    fn pad(&mut self, keyword: &str) -> Result<Vec<Value>> {
        self.expect_word(keyword)?;
        Ok(vec![self.value(Type::TOKEN)?])
    }

    fn unwind(&mut self) -> Result<Vec<Value>> {
        self.expect_word("unwind")?;
        if self.eat_word("to") { self.expect_word("caller").map(|()| Vec::new()) } else { Ok(vec![self.label()?]) }
    }
}
