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
        let nodes = self.list(Token::CloseBrace, Self::node)?;
        self.module.metadata.named.push((name, nodes));
        Ok(())
    }

    fn metadata_name(&mut self) -> Symbol {
        let name = self.module.symbols.intern(&self.slice()[1..]);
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
                let kind = self.metadata_name();
                self.expect(Token::OpenParen)?;
                (Some(kind), self.list(Token::CloseParen, Self::field)?)
            }
            Token::Bang => {
                self.advance();
                self.expect(Token::OpenBrace)?;
                let member = |parser: &mut Self| Ok(MdField { name: None, value: parser.metadata_operand()? });
                (None, self.list(Token::CloseBrace, member)?)
            }
            _ => return Err(self.expected("a metadata node")),
        };
        Ok(MdNode { kind, distinct, inline: !distinct, fields, span: start.to(self.previous) })
    }

    fn field(&mut self) -> Result<MdField> {
        let name = (self.token == Token::Label && !self.slice().starts_with('"')).then(|| {
            let (label, _) = (self.slice(), self.advance());
            self.module.symbols.intern(label.trim_end_matches(':'))
        });
        let ends_word = |token: Token| matches!(token, Token::Comma | Token::CloseParen | Token::Bar);
        let value = match self.token {
            Token::String => MdOperand::Text(self.string()?),
            Token::Number | Token::Word if self.slice() != "null" && ends_word(self.peek().0) => self.words()?,
            Token::OpenBrace => {
                self.advance();
                let members = self.nested(|parser| parser.list(Token::CloseBrace, Self::field))?;
                let tuple = MdNode { inline: true, fields: members, ..MdNode::default() };
                MdOperand::Node(self.module.metadata.nodes.push(tuple))
            }
            _ => self.metadata_operand()?,
        };
        Ok(MdField { name, value })
    }

    fn words(&mut self) -> Result<MdOperand> {
        let mut text = String::new();
        loop {
            if !matches!(self.token, Token::Number | Token::Word) {
                return Err(self.expected("a flag"));
            }
            text.push_str(self.slice());
            self.advance();
            if !self.eat(Token::Bar) {
                return Ok(MdOperand::Word(self.module.symbols.intern(&text)));
            }
            text.push_str(" | ");
        }
    }

    fn metadata_operand(&mut self) -> Result<MdOperand> {
        Ok(match self.token {
            Token::Bang if self.peek().0 == Token::String => {
                self.advance();
                MdOperand::String(self.string()?)
            }
            Token::Bang | Token::MetadataNumber | Token::MetadataName => MdOperand::Node(self.node()?),
            _ if self.word() == "distinct" => MdOperand::Node(self.node()?),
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

    /// `!kind !node` pairs, for as long as `more` finds another.
    pub(super) fn attachments(&mut self, more: impl Fn(&mut Self) -> bool) -> Result<Attachments> {
        let mut pairs = SmallVec::<[(Symbol, Md); 4]>::new();
        while more(self) {
            if self.token != Token::MetadataName {
                return Err(self.expected("metadata such as `!dbg !0`"));
            }
            pairs.push((self.metadata_name(), self.node()?));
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
        self.advance();
        let mut data = self.debug_operands(record, true)?;
        self.function_attributes()?;
        let attachments = self.attachments(|parser| parser.eat(Token::Comma))?;
        let location = self.module.symbols.find("dbg").and_then(|dbg| self.module.metadata.attached(attachments, dbg));
        let location = location.map_or(MdOperand::Null, MdOperand::Node);
        data.operands.push(self.module.constant(Type::METADATA, ConstKind::Metadata(location)).into());
        Ok(data)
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
