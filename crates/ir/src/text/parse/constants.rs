//! Constants.

use super::Parser;
use crate::text::float::{self, LiteralError};
use crate::text::lexer::{Token, unescape};
use crate::*;

impl Parser<'_> {
    pub(super) fn typed_constant(&mut self) -> Result<Const> {
        let ty = self.ty()?;
        self.constant(ty)
    }

    pub(super) fn constant(&mut self, ty: Type) -> Result<Const> {
        let kind = match (self.token, self.word()) {
            (Token::Global, _) => ConstKind::Global(self.global_reference(Some(ty))?),
            (Token::Number, _) | (_, "inf" | "nan" | "qnan" | "snan") => self.number(ty)?,
            (Token::Bytes, _) => self.bytes(ty)?,
            (Token::OpenBrace | Token::OpenBracket | Token::OpenAngle, _) => self.nested(|it| it.aggregate(ty))?,
            (_, "true" | "false" | "null" | "none" | "undef" | "poison" | "zeroinitializer") => self.literal(ty)?,
            (Token::Word, _) => self.nested(|parser| parser.compound_constant(ty))?,
            (Token::Local, _) => return Err(self.expected("a constant")),
            _ => return Err(self.expected("a value")),
        };
        Ok(self.module.constant(ty, kind))
    }

    fn unfit(&self, span: Span, ty: Type) -> Box<Diagnostic> {
        let message = format!("`{}` is not a value of type `{}`", self.quote(span), self.describe(ty));
        Diagnostic::error("type-mismatch", span, message)
    }

    fn literal(&mut self, ty: Type) -> Result<ConstKind> {
        let (word, span) = (self.slice(), self.advance());
        Ok(match (word, &self.module.types[ty]) {
            (_, TypeData::Label | TypeData::Metadata) => return Err(self.unfit(span, ty)),
            ("true" | "false", TypeData::Int(1)) => ConstKind::Int((word == "true").into()),
            ("null", TypeData::Ptr(_)) | ("none", TypeData::Token) => ConstKind::Zero,
            ("undef", _) => ConstKind::Undef,
            ("poison", _) => ConstKind::Poison,
            ("zeroinitializer", _) => {
                let zero = self.module.zero(ty);
                self.module.const_kind(zero).cloned().unwrap_or(ConstKind::Zero)
            }
            _ => return Err(self.unfit(span, ty)),
        })
    }

    fn number(&mut self, ty: Type) -> Result<ConstKind> {
        let (text, span) = (self.slice(), self.advance());
        let kind = match self.module.types[ty] {
            TypeData::Int(width) => integer_bits(text).map(|bits| match width {
                ..=64 => ConstKind::Int(arith::truncate(bits, width)),
                _ => ConstKind::Wide(self.module.symbols.intern(text)),
            }),
            TypeData::Float(kind) if kind.bits() > 64 => {
                float::wide(kind, text).map(|text| ConstKind::Wide(self.module.symbols.intern(&text)))
            }
            TypeData::Float(kind) => match float::parse(kind, text) {
                Ok(bits) => Some(ConstKind::Float(bits)),
                Err(LiteralError::Malformed) => None,
                Err(LiteralError::Integer) => return Err(self.unfit(span, ty).with_replacement(format!("{text}.0"))),
                Err(LiteralError::Inexact(nearest)) => {
                    let nearest = float::print(kind, nearest);
                    let help = format!("a literal must be exact; the nearest is `{nearest}`");
                    return Err(self.unfit(span, ty).with_fix(span, nearest, help));
                }
            },
            _ => None,
        };
        kind.ok_or_else(|| self.unfit(span, ty))
    }

    fn bytes(&mut self, ty: Type) -> Result<ConstKind> {
        let (text, span) = (self.slice(), self.advance());
        let bytes = unescape(&text[2..text.len() - 1]);
        if self.module.types[ty] != (TypeData::Array { len: bytes.len() as u64, element: Type::I8 }) {
            return Err(self.unfit(span, ty).with_help(format!("its type is `[{} x i8]`", bytes.len())));
        }
        Ok(ConstKind::Bytes(bytes.into()))
    }

    fn aggregate(&mut self, ty: Type) -> Result<ConstKind> {
        let (open, start) = (self.token, self.advance());
        let packed = open == Token::OpenAngle && self.eat(Token::OpenBrace);
        let types = &self.module.types;
        let is_struct = types.struct_body(ty).is_some_and(|body| body.packed == packed);
        let (close, shape_fits) = match open {
            Token::OpenBracket => (Token::CloseBracket, matches!(types[ty], TypeData::Array { .. })),
            Token::OpenAngle if !packed => (Token::CloseAngle, types.shape(ty).is_some()),
            _ => (Token::CloseBrace, is_struct),
        };
        let members = self.list(close, Self::typed_constant)?;
        if packed {
            self.expect(Token::CloseAngle)?;
        }
        let Module { types, constants, .. } = &self.module;
        let fits = shape_fits
            && types.member_count(ty) == Some(members.len() as u64)
            && members.iter().zip(0..).all(|(&member, index)| types.member(ty, index) == Some(constants[member].ty));
        if fits { Ok(ConstKind::Aggregate(members.into())) } else { Err(self.unfit(start.to(self.previous), ty)) }
    }

    fn constant_list(&mut self) -> Result<Vec<Const>> {
        self.expect(Token::OpenParen)?;
        self.list(Token::CloseParen, Self::typed_constant)
    }

    /// A constant that starts with a keyword and has parts.
    fn compound_constant(&mut self, ty: Type) -> Result<ConstKind> {
        let start = self.span;
        let is_pointer = self.module.types.address_space(ty).is_some();
        let (kind, fits) = match self.word() {
            "dso_local_equivalent" | "no_cfi" => {
                let (keyword, function) = (self.take_symbol(), self.constant(ty)?);
                (ConstKind::Qualified(keyword, function), self.module.as_global(function.into()).is_some())
            }
            "blockaddress" => (self.block_address()?, is_pointer),
            "asm" => (self.inline_asm()?, is_pointer),
            "ptrauth" => {
                self.advance();
                (ConstKind::PtrAuth(self.constant_list()?.into()), is_pointer)
            }
            "splat" => {
                self.advance();
                let lane = self.parenthesised(Self::typed_constant)?;
                let lane_type = self.module.constants[lane].ty;
                (ConstKind::Splat(lane), ty != lane_type && self.module.types.scalar(ty) == lane_type)
            }
            _ => return self.expression(ty),
        };
        if fits { Ok(kind) } else { Err(self.unfit(start.to(self.previous), ty)) }
    }

    fn inline_asm(&mut self) -> Result<ConstKind> {
        self.advance();
        let qualifiers = std::iter::from_fn(|| self.eat_any(&["sideeffect", "alignstack", "inteldialect", "unwind"]));
        let (qualifiers, text) = (qualifiers.collect(), self.string()?);
        self.expect(Token::Comma)?;
        Ok(ConstKind::InlineAsm(Box::new(InlineAsm { qualifiers, text, constraints: self.string()? })))
    }

    fn expression(&mut self, ty: Type) -> Result<ConstKind> {
        use {BinaryOp::*, CastOp::*};
        let mut op = match (self.word(), self.word().parse(), self.word().parse()) {
            (_, Ok(op @ (Add | Sub | Xor)), _) => Op::Binary(op),
            (_, _, Ok(op @ (Trunc | PtrToInt | PtrToAddr | IntToPtr | Bitcast | AddrSpaceCast))) => Op::Cast(op),
            ("getelementptr", ..) => Op::Gep { source: Type::I8 },
            ("extractelement", ..) => Op::ExtractElement,
            ("insertelement", ..) => Op::InsertElement,
            ("shufflevector", ..) => Op::ShuffleVector,
            _ => return Err(self.expected("a value")),
        };
        let start = self.advance();
        let flags = self.flags(op);
        let in_range = if self.eat_word("inrange") { Some(self.bracketed_text()?) } else { None };
        let in_range = in_range.map(|text| self.module.symbols.intern(&text));
        self.expect(Token::OpenParen)?;
        if let Op::Gep { source } = &mut op {
            *source = self.ty()?;
            self.expect(Token::Comma)?;
        }
        let operands = if let Op::Cast(_) = op {
            let operand = self.typed_constant()?;
            self.expect_word("to")?;
            if self.ty()? != ty {
                return Err(self.unfit(start.to(self.previous), ty));
            }
            self.expect(Token::CloseParen).map(|()| vec![operand])?
        } else {
            self.list(Token::CloseParen, Self::typed_constant)?
        };
        let kind = ConstKind::Expr(Box::new(ConstExpr { op, flags, operands: operands.into(), in_range }));
        let constant = self.module.constant(ty, kind.clone());
        self.globals.expressions.entry(constant).or_insert(start.to(self.previous));
        Ok(kind)
    }
}

/// The low 64 bits of an integer literal of any length.
fn integer_bits(text: &str) -> Option<u64> {
    let (digits, radix) = match text.strip_prefix("u0x").or(text.strip_prefix("s0x")) {
        Some(digits) => (digits, 16),
        None => (text.strip_prefix('-').unwrap_or(text), 10),
    };
    let push =
        |value: u64, digit: char| Some(value.wrapping_mul(radix.into()).wrapping_add(digit.to_digit(radix)?.into()));
    let value = digits.chars().try_fold(0, push).filter(|_| !digits.is_empty())?;
    Some(match text.as_bytes()[0] {
        b'-' => value.wrapping_neg(),
        // LLVM takes the highest set bit of a signed hexadecimal literal for its sign.
        b's' if value != 0 => arith::sign_extend(value, 64 - value.leading_zeros()) as u64,
        _ => value,
    })
}
