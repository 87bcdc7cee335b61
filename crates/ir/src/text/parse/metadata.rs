//! Metadata nodes, attachments and debug records.

use super::Parser;
use crate::text::lexer::Token;
use crate::*;
use smallvec::SmallVec;

impl Parser<'_> {
    /// `!0 = …`
    pub(super) fn metadata_definition(&mut self) -> Result<()> {
        let (node, span) = (self.numbered_node()?, self.previous);
        if !self.pending_metadata.contains_key(&node) {
            return Err(self.redefined(span, self.module.metadata[node].span));
        }
        self.expect(Token::Equals)?;
        let contents = self.node_contents()?;
        self.module.metadata.nodes[node] = MdNode { span: span.to(self.previous), inline: false, ..contents };
        self.pending_metadata.swap_remove(&node);
        Ok(())
    }

    /// `!name = !{…}`
    pub(super) fn named_metadata(&mut self) -> Result<()> {
        let name = self.metadata_name();
        self.expect(Token::Equals)?;
        if !self.eat(Token::Bang) || !self.eat(Token::OpenBrace) {
            return Err(self.expected("`!{`"));
        }
        let nodes = self.list(Token::CloseBrace, |parser| match parser.token {
            Token::MetadataNumber => parser.node(),
            _ if parser.slice() == "!DIExpression" => parser.node(),
            _ => Err(parser.expected("a numbered node such as `!0`")),
        })?;
        self.module.metadata.named.push((name, nodes));
        Ok(())
    }

    pub(super) fn metadata_name(&mut self) -> Symbol {
        let name = self.intern_from(self.span.start as usize + 1);
        self.advance();
        name
    }

    fn numbered_node(&mut self) -> Result<Md> {
        let number = self.slice()[1..].parse().map_err(|_| self.expected("a smaller number"))?;
        let span = self.advance();
        Ok(*self.numbered_metadata.entry(number).or_insert_with(|| {
            let node = self.module.metadata.nodes.push(MdNode::default());
            self.pending_metadata.insert(node, span);
            node
        }))
    }

    fn node(&mut self) -> Result<Md> {
        if self.token == Token::MetadataNumber {
            return self.numbered_node();
        }
        let contents = self.nested(Self::node_contents)?;
        Ok(self.module.metadata.nodes.push(contents))
    }

    fn node_contents(&mut self) -> Result<MdNode> {
        let start = self.span;
        let distinct = self.eat_word("distinct");
        let (kind, fields) = match self.token {
            Token::MetadataName => {
                let (kind, fields) = self.specialised_node(distinct)?;
                (Some(kind), fields)
            }
            Token::Bang => {
                self.advance();
                self.expect(Token::OpenBrace)?;
                (None, self.tuple_members()?)
            }
            _ => return Err(self.expected("a metadata node")),
        };
        Ok(MdNode { kind, distinct, inline: !distinct, fields, span: start.to(self.previous) })
    }

    /// What follows the opening brace.
    pub(super) fn tuple_members(&mut self) -> Result<Vec<MdField>> {
        self.list(Token::CloseBrace, |parser| Ok(MdField { name: None, value: parser.metadata_operand()? }))
    }

    pub(super) fn metadata_operand(&mut self) -> Result<MdOperand> {
        Ok(match self.token {
            Token::Bang if self.peek().0 == Token::String => {
                self.advance();
                MdOperand::String(self.string()?)
            }
            Token::Bang | Token::MetadataNumber | Token::MetadataName => MdOperand::Node(self.node()?),
            _ if self.word() == "null" => {
                self.advance();
                MdOperand::Null
            }
            _ => MdOperand::Const(self.typed_constant()?),
        })
    }

    /// What follows the type `metadata`. A wrapped value, as in `metadata i32 %x`, is simply that value.
    pub(super) fn metadata_value(&mut self) -> Result<Value> {
        if !matches!(self.token, Token::Bang | Token::MetadataNumber | Token::MetadataName) {
            return self.nested(Self::typed_value);
        }
        let operand = self.metadata_operand()?;
        Ok(self.module.constant(Type::METADATA, ConstKind::Metadata(operand)).into())
    }

    pub(super) fn attachment(&mut self) -> Result<(Symbol, Md)> {
        Ok((self.metadata_name(), self.node()?))
    }

    /// `!kind !node` pairs, for as long as `more` finds another.
    pub(super) fn attachments(&mut self, more: impl Fn(&mut Self) -> bool) -> Result<Attachments> {
        let mut pairs = SmallVec::<[(Symbol, Md); 4]>::new();
        while more(self) {
            if self.token != Token::MetadataName {
                return Err(self.expected("metadata such as `!dbg !0`"));
            }
            pairs.push(self.attachment()?);
        }
        Ok(self.module.metadata.attach(&pairs))
    }

    /// `#dbg_value(…)`
    pub(super) fn debug_record(&mut self) -> Result<InstData> {
        let record = self.slice()["#dbg_".len()..].parse().map_err(|_| self.expected("a kind of debug record"))?;
        self.advance();
        self.debug_operands(record, false)
    }

    /// `call void @llvm.dbg.value(…), !dbg !0` is read as a record, whose last operand is that location.
    pub(super) fn debug_call(&mut self, record: DebugRecord) -> Result<InstData> {
        let start = self.advance();
        let mut data = self.debug_operands(record, true)?;
        self.function_attributes(&mut None)?;
        let attachments = self.attachments(|parser| parser.eat(Token::Comma))?;
        let location = self.module.symbols.find("dbg").and_then(|dbg| self.module.metadata.attached(attachments, dbg));
        let location = location.map_or(MdOperand::Null, MdOperand::Node);
        if location == MdOperand::Null {
            self.warn("dbg-location", start, "this call has no `!dbg` location, so it is ignored");
        }
        data.operands.push(self.module.constant(Type::METADATA, ConstKind::Metadata(location)).into());
        Ok(data)
    }

    /// Whether this is what `debug_call` makes of a call without a location.
    pub(super) fn lacks_location(&self, data: &InstData) -> bool {
        let is_null = |&last: &Value| self.module.const_kind(last) == Some(&ConstKind::Metadata(MdOperand::Null));
        data.op.is_debug() && data.operands.last().is_some_and(is_null)
    }

    fn debug_operands(&mut self, record: DebugRecord, typed: bool) -> Result<InstData> {
        let (mut operands, mut argument_list) = (Vec::new(), None);
        self.expect(Token::OpenParen)?;
        self.list(Token::CloseParen, |parser| {
            // Before LLVM 6 `llvm.dbg.value` had an offset, which was always zero.
            if typed && !parser.eat_word("metadata") {
                return parser.typed_constant().map(drop);
            }
            if operands.is_empty() && argument_list.is_none() && parser.slice() == "!DIArgList" {
                parser.advance();
                parser.expect(Token::OpenParen)?;
                operands = parser.list(Token::CloseParen, Self::typed_value)?;
                argument_list = Some(u16::try_from(operands.len()).map_err(|_| parser.expected("a shorter list"))?);
            } else {
                operands.push(parser.metadata_value()?);
            }
            Ok(())
        })?;
        Ok(InstData::new(Op::Debug { record, argument_list }, Type::VOID, &operands, Span::NONE))
    }
}
