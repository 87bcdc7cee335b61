//! Types. A typed pointer, such as `float addrspace(3)*`, is read as a `ptr` in that space.

use super::calls::conventions;
use super::recovery::suggest;
use super::{Name, Parser, in_order};
use crate::text::lexer::Token;
use crate::*;

impl Parser<'_> {
    /// `%name = type …`
    pub(super) fn type_definition(&mut self) -> Result<()> {
        let (ty, span) = (self.type_name()?, self.previous);
        self.expect(Token::Equals)?;
        self.expect_word("type")?;
        if let Some(first) = self.type_spans.insert(ty, span) {
            return Err(self.redefined(span, first));
        }
        let body = if self.eat_word("opaque") {
            None
        } else {
            let meaning = self.ty()?;
            let TypeData::Struct(body) = self.module.types[meaning].clone() else {
                self.type_aliases.insert(ty, meaning);
                return Ok(());
            };
            Some(body)
        };
        self.pending_types.swap_remove(&ty);
        self.module.types.named.insert(ty, body);
        Ok(())
    }

    pub(super) fn finish_types(&mut self) {
        for span in in_order(&self.pending_types).map(|entry| entry.1) {
            self.report_undefined("type", span, |parser, error| {
                let types = &parser.module.types;
                parser.suggest_name(
                    error,
                    types
                        .named
                        .keys()
                        .filter_map(|&ty| if let TypeData::Named { name, .. } = types[ty] { Some(name) } else { None }),
                )
            });
        }
        if let Err(error) = self.lay_out_types() {
            self.recovery.has_lost_layout = true;
            self.report(error);
        }
    }

    fn lay_out_types(&mut self) -> Result<()> {
        self.module.types.set_data_layout(self.module.types.data_layout.clone()).map_err(|mut ty| {
            // An unnamed type has no place of its own, so blame the named struct inside it.
            let types = &self.module.types;
            while let (false, Some(inner)) = (self.type_spans.contains_key(&ty), types.member(ty, 0)) {
                ty = inner;
            }
            let message = format!("this type contains itself, or nests more than {} deep", limits::NESTING);
            Diagnostic::error("recursive-type", self.type_spans.get(&ty).copied().unwrap_or_default(), message)
        })
    }

    pub(super) fn type_name(&mut self) -> Result<Type> {
        let (name, numbered) = match self.name()? {
            Name::Text(name) => (name, false),
            Name::Number(number) => (self.module.symbols.intern(&number.to_string()), true),
        };
        Ok(self.module.types.intern(TypeData::Named { name, numbered }))
    }

    /// The type of a value.
    pub(super) fn ty(&mut self) -> Result<Type> {
        let start = self.span;
        let ty = self.any_type()?;
        if self.module.types.is_first_class(ty) {
            return Ok(ty);
        }
        let message = format!("no value can have type `{}`", self.describe(ty));
        Err(Diagnostic::error("invalid-type", start.to(self.previous), message))
    }

    /// Takes `void` and function types too.
    #[inline]
    pub(super) fn any_type(&mut self) -> Result<Type> {
        let ty = match self.spelling() {
            _ if self.depth == limits::NESTING => return self.rarer_type(),
            b"ptr" => Type::PTR,
            b"i32" => Type::I32,
            b"i64" => Type::I64,
            b"float" => Type::F32,
            b"label" => Type::LABEL,
            _ => return self.rarer_type(),
        };
        self.advance();
        match self.token {
            Token::Local | Token::Comma | Token::Number => Ok(ty),
            _ if ty == Type::PTR => self.pointer_type().and_then(|ty| self.with_suffixes(ty)),
            _ => self.with_suffixes(ty),
        }
    }

    fn rarer_type(&mut self) -> Result<Type> {
        self.nested(Self::base_type).and_then(|ty| self.with_suffixes(ty))
    }

    /// What follows `ptr`.
    fn pointer_type(&mut self) -> Result<Type> {
        Ok(self.address_space()?.map_or(Type::PTR, |space| self.module.types.ptr(space)))
    }

    fn with_suffixes(&mut self, mut ty: Type) -> Result<Type> {
        loop {
            ty = match self.token {
                Token::Star => self.star(ty, AddressSpace::GENERIC)?,
                Token::Word if self.is_word("addrspace") => {
                    let space = self.address_space()?.unwrap_or_default();
                    self.star(ty, space)?
                }
                Token::OpenParen if self.module.types.signature(ty).is_none() => {
                    self.nested(|parser| parser.function_type(ty))?
                }
                _ => return Ok(ty),
            };
        }
    }

    fn star(&mut self, pointee: Type, space: AddressSpace) -> Result<Type> {
        let before = self.previous;
        if !self.eat(Token::Star) {
            return Err(self.expected("`*`"));
        }
        if matches!(pointee, Type::VOID | Type::LABEL) || self.text.get(before.range()) == Some("ptr") {
            let error = Diagnostic::error("invalid-type", before.to(self.previous), "there is no such pointer type");
            return Err(if space == AddressSpace::GENERIC { error.with_replacement("ptr".to_owned()) } else { error });
        }
        Ok(self.module.types.ptr(space))
    }

    fn function_type(&mut self, result: Type) -> Result<Type> {
        self.advance();
        let (params, variadic) = self.parameter_list(Self::ty)?;
        Ok(self.module.types.intern(TypeData::Function(Signature { result, params: params.into(), variadic })))
    }

    /// Items up to and including `)`, and whether `...` came last.
    pub(super) fn parameter_list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<(Vec<T>, bool)> {
        let (mut items, mut variadic) = (Vec::new(), false);
        self.list(Token::CloseParen, |parser| {
            if variadic {
                return Err(parser.expected("nothing after `...`"));
            }
            variadic = parser.eat_word("...");
            if variadic { Ok(()) } else { item(parser).map(|item| items.push(item)) }
        })?;
        Ok((items, variadic))
    }

    pub(super) fn address_space(&mut self) -> Result<Option<AddressSpace>> {
        if !self.eat_word("addrspace") {
            return Ok(None);
        }
        self.parenthesised(|parser| {
            let layout = parser.module.types.data_layout();
            let space = match parser.slice() {
                "\"A\"" => Some(layout.alloca_space),
                "\"G\"" => Some(layout.globals_space),
                "\"P\"" => Some(layout.program_space),
                number => number.parse().ok().filter(|&space| space < 1 << 24).map(AddressSpace),
            };
            let space = space.ok_or_else(|| parser.expected("an address space"))?;
            parser.advance();
            Ok(Some(space))
        })
    }

    fn base_type(&mut self) -> Result<Type> {
        let data = match self.token {
            Token::Word => return self.keyword_type(),
            Token::Local => {
                let ty = self.type_name()?;
                if !self.type_spans.contains_key(&ty) {
                    self.pending_types.entry(ty).or_insert(self.previous);
                }
                return Ok(self.type_aliases.get(&ty).copied().unwrap_or(ty));
            }
            Token::OpenBrace => self.struct_type(false)?,
            Token::OpenAngle if self.peek().0 == Token::OpenBrace => {
                self.advance();
                let data = self.struct_type(true)?;
                self.expect(Token::CloseAngle).map(|()| data)?
            }
            Token::OpenAngle => self.vector_type()?,
            Token::OpenBracket => {
                self.advance();
                let len = self.unsigned("an array length")?;
                self.expect_word("x")?;
                let element = self.member_type()?;
                self.expect(Token::CloseBracket).map(|()| TypeData::Array { len, element })?
            }
            _ => return Err(self.expected("a type")),
        };
        Ok(self.module.types.intern(data))
    }

    fn member_type(&mut self) -> Result<Type> {
        match self.ty()? {
            Type::LABEL | Type::METADATA | Type::TOKEN => {
                Err(Diagnostic::error("invalid-type", self.previous, "a struct or array cannot hold this type"))
            }
            ty => Ok(ty),
        }
    }

    fn struct_type(&mut self, packed: bool) -> Result<TypeData> {
        self.advance();
        Ok(TypeData::Struct(StructBody { fields: self.list(Token::CloseBrace, Self::member_type)?.into(), packed }))
    }

    fn vector_type(&mut self) -> Result<TypeData> {
        let start = self.advance();
        let scalable = self.eat_word("vscale");
        if scalable {
            self.expect_word("x")?;
        }
        let len = self.unsigned("a vector length")?;
        self.expect_word("x")?;
        let element = self.ty()?;
        self.expect(Token::CloseAngle)?;
        if len == 0 || self.module.types.scalar_bits(element).is_none() {
            let message = "a vector holds one or more integers, floats or pointers";
            return Err(Diagnostic::error("invalid-type", start.to(self.previous), message));
        }
        Ok(TypeData::Vector { len, scalable, element })
    }

    fn keyword_type(&mut self) -> Result<Type> {
        let ty = match self.slice() {
            "void" => Type::VOID,
            "label" => Type::LABEL,
            "metadata" => Type::METADATA,
            "token" => Type::TOKEN,
            "x86_amx" => self.module.types.intern(TypeData::X86Amx),
            "target" => return self.target_type(),
            "ptr" => {
                self.advance();
                return self.pointer_type();
            }
            word => match (word.strip_prefix('i').and_then(|bits| bits.parse().ok()), word.parse()) {
                (Some(bits @ 1..=limits::INTEGER_BITS), _) => self.module.types.int(bits),
                (_, Ok(kind)) => self.module.types.intern(TypeData::Float(kind)),
                _ => {
                    let types = ["float", "double", "half", "bfloat", "void", "ptr", "label", "metadata", "token"];
                    return Err(suggest(self.expected("a type"), word, types.into_iter().chain(conventions())));
                }
            },
        };
        self.advance();
        Ok(ty)
    }

    fn target_type(&mut self) -> Result<Type> {
        self.advance();
        self.parenthesised(|parser| {
            let (name, mut types, mut integers) = (parser.string()?, Vec::new(), Vec::new());
            while parser.eat(Token::Comma) {
                if parser.token == Token::Number || !integers.is_empty() {
                    integers.push(parser.unsigned("an integer")?);
                } else {
                    types.push(parser.any_type()?);
                }
            }
            Ok(parser.module.types.intern(TypeData::Target { name, types: types.into(), integers: integers.into() }))
        })
    }
}
