//! Specialised metadata such as `!DILocation(…)`: which fields each kind has, and what each field holds.

use super::Parser;
use super::dwarf::{self, Vocabulary};
use super::recovery::suggest;
use crate::text::lexer::Token;
use crate::*;
use rustc_hash::FxHashMap;

/// A field with `!` after it must be given.
#[rustfmt::skip]
const KINDS: &[(&str, &str)] = &[
    ("DILocation", "line column scope! inlinedAt isImplicitCode atomGroup atomRank"),
    ("DIExpression", ""),
    ("DILocalVariable", "name arg scope! file line type flags align annotations"),
    ("DIDerivedType", "tag! name scope file line baseType! size align offset flags extraData dwarfAddressSpace \
        annotations ptrAuthKey ptrAuthIsAddressDiscriminated ptrAuthExtraDiscriminator ptrAuthIsaPointer \
        ptrAuthAuthenticatesNullValues"),
    ("DISubprogram", "name linkageName scope file line type scopeLine flags spFlags unit retainedNodes declaration \
        templateParams containingType virtuality virtualIndex thisAdjustment thrownTypes annotations targetFuncName \
        keyInstructions isLocal isDefinition isOptimized"),
    ("DISubroutineType", "flags cc types!"),
    ("DILexicalBlock", "scope! file line column"),
    ("DILexicalBlockFile", "scope! file discriminator!"),
    ("DICompositeType", "tag! name scope file line baseType size align offset flags elements templateParams identifier \
        runtimeLang enumKind vtableHolder discriminator dataLocation associated allocated rank annotations \
        num_extra_inhabitants specification bitStride"),
    ("DICompileUnit", "language sourceLanguageName sourceLanguageVersion file! producer isOptimized flags runtimeVersion \
        emissionKind enums retainedTypes globals imports macros dwoId splitDebugFilename splitDebugInlining \
        debugInfoForProfiling nameTableKind rangesBaseAddress sysroot sdk"),
    ("DIFile", "filename! directory! checksumkind checksum source"),
    ("DIBasicType", "tag name size align dataSize encoding flags num_extra_inhabitants"),
    ("DIEnumerator", "name! value! isUnsigned"),
    ("DIGlobalVariable", "name linkageName scope file line type isLocal isDefinition declaration templateParams align \
        annotations"),
    ("DIGlobalVariableExpression", "var! expr!"),
    ("DIImportedEntity", "tag! name scope! entity file line elements"),
    ("DILabel", "scope! name! file! line! column isArtificial coroSuspendIdx"),
    ("DINamespace", "name scope! exportSymbols"),
    ("DIModule", "scope! name! configMacros includePath apinotes file line isDecl"),
    ("DICommonBlock", "scope! declaration name file line"),
    ("DITemplateTypeParameter", "name type! defaulted"),
    ("DITemplateValueParameter", "tag name type defaulted value!"),
    ("DIMacro", "type! line name! value"),
    ("DIMacroFile", "type line file! nodes"),
    ("GenericDINode", "tag! header operands"),
    ("DISubrange", "count lowerBound upperBound stride"),
    ("DIGenericSubrange", "count lowerBound upperBound stride"),
    ("DISubrangeType", "name scope file line baseType size align flags lowerBound upperBound stride bias"),
    ("DIStringType", "tag name size align encoding stringLength stringLengthExpression stringLocationExpression"),
    ("DIFixedPointType", "tag name size align encoding flags kind factor numerator denominator"),
    ("DIObjCProperty", "name file line getter setter attributes type"),
    ("DIAssignID", ""),
];

#[derive(Clone, Copy)]
enum Holds {
    /// Of so many bits.
    Unsigned(u32),
    Integer,
    Bool,
    Text,
    Node,
    NodeOrNull,
    SizeOrNode,
    IntegerOrNode,
    Name(&'static Vocabulary),
    Flags(&'static Vocabulary),
    List,
}

fn holds(kind: &str, field: &str) -> Holds {
    use Holds::*;
    match (kind, field) {
        ("DILocation" | "DILocalVariable" | "DILexicalBlock" | "DILexicalBlockFile" | "DILabel", "scope") => Node,
        ("DICompileUnit", "file") => Node,
        ("DICompileUnit", "flags") | ("DIMacro", "value") => Text,
        ("DIMacro" | "DIMacroFile", "type") => Name(&dwarf::MACRO),
        ("DIEnumerator", "value") | (_, "thisAdjustment" | "factor" | "numerator" | "denominator") => Integer,
        (_, "atomRank" | "ptrAuthKey") => Unsigned(8),
        (_, "column" | "arg" | "ptrAuthExtraDiscriminator") => Unsigned(16),
        (_, "line" | "scopeLine" | "align" | "virtualIndex" | "runtimeVersion" | "dwarfAddressSpace") => Unsigned(32),
        (_, "num_extra_inhabitants" | "dataSize" | "attributes" | "sourceLanguageVersion") => Unsigned(32),
        ("DILexicalBlockFile", "discriminator") => Unsigned(32),
        (_, "atomGroup" | "dwoId" | "coroSuspendIdx") => Unsigned(64),
        (_, "size" | "offset") => SizeOrNode,
        (_, "count" | "lowerBound" | "upperBound" | "stride" | "bias" | "rank") => IntegerOrNode,
        (_, "name" | "linkageName" | "identifier" | "filename" | "directory" | "checksum" | "source" | "header") => {
            Text
        }
        (_, "producer" | "splitDebugFilename" | "sysroot" | "sdk" | "targetFuncName" | "getter" | "setter") => Text,
        (_, "configMacros" | "includePath" | "apinotes") => Text,
        (_, "defaulted" | "exportSymbols" | "keyInstructions" | "splitDebugInlining") => Bool,
        (_, "debugInfoForProfiling" | "rangesBaseAddress") => Bool,
        _ if field.starts_with("is") || field.starts_with("ptrAuth") => Bool,
        (_, "tag") => Name(&dwarf::TAG),
        (_, "encoding") => Name(&dwarf::ENCODING),
        (_, "language" | "runtimeLang") => Name(&dwarf::LANGUAGE),
        (_, "sourceLanguageName") => Name(&dwarf::LANGUAGE_NAME),
        (_, "cc") => Name(&dwarf::CONVENTION),
        (_, "virtuality") => Name(&dwarf::VIRTUALITY),
        (_, "enumKind") => Name(&dwarf::ENUM_KIND),
        (_, "emissionKind") => Name(&dwarf::EMISSION),
        (_, "nameTableKind") => Name(&dwarf::NAME_TABLE),
        (_, "checksumkind") => Name(&dwarf::CHECKSUM),
        (_, "kind") => Name(&dwarf::FIXED_POINT),
        (_, "flags") => Flags(&dwarf::FLAG),
        (_, "spFlags") => Flags(&dwarf::SUBPROGRAM_FLAG),
        (_, "operands") => List,
        _ => NodeOrNull,
    }
}

#[derive(Clone, Copy)]
struct Kind {
    name: &'static str,
    fields: &'static str,
    /// A bit for each field, by its position.
    required: u32,
}

impl Kind {
    fn field_names(self) -> impl Iterator<Item = &'static str> {
        self.fields.split_ascii_whitespace().map(|field| field.trim_end_matches('!'))
    }
}

/// What has been looked up in the table, since debug information repeats a few kinds very often.
#[derive(Default)]
pub(super) struct Schema {
    kinds: FxHashMap<Symbol, Kind>,
    fields: FxHashMap<(Symbol, Symbol), (u32, Holds)>,
}

fn fault(span: Span, message: String) -> Box<Diagnostic> {
    Diagnostic::error("dbg-node", span, message)
}

impl Parser<'_> {
    /// `!Kind(…)`
    pub(super) fn specialised_node(&mut self, distinct: bool) -> Result<(Symbol, Vec<MdField>)> {
        let (symbol, span) = (self.metadata_name(), self.previous);
        let kind = self.kind(symbol, span)?;
        self.expect(Token::OpenParen)?;
        if kind.name == "DIExpression" {
            let operation = |parser: &mut Self| {
                parser.check_name(if parser.word().starts_with("DW_ATE") {
                    &dwarf::ENCODING
                } else {
                    &dwarf::OPERATION
                })?;
                Ok(MdField { name: None, value: MdOperand::Word(parser.take_symbol()) })
            };
            return Ok((symbol, self.list(Token::CloseParen, operation)?));
        }
        let mut given = 0;
        let fields = self.list(Token::CloseParen, |parser| parser.field(symbol, kind, &mut given))?;
        let fields: Vec<_> = fields.into_iter().flatten().collect();
        let missing = kind.required & !given;
        if missing != 0 {
            let field = kind.field_names().nth(missing.trailing_zeros() as usize).unwrap_or_default();
            return Err(fault(span, format!("a `!{}` needs a `{field}`", kind.name)));
        }
        match self.inconsistency(kind.name, &fields, distinct) {
            Some(complaint) => Err(fault(span, format!("this `!{}` {complaint}", kind.name))),
            None => Ok((symbol, fields)),
        }
    }

    fn kind(&mut self, symbol: Symbol, span: Span) -> Result<Kind> {
        if let Some(&kind) = self.schema.kinds.get(&symbol) {
            return Ok(kind);
        }
        let written = &self.module.symbols[symbol];
        let Some(&(name, fields)) = KINDS.iter().find(|entry| entry.0 == written) else {
            let error =
                fault(Span { start: span.start + 1, ..span }, format!("`{}` is no kind of node", self.quote(span)));
            return Err(suggest(error, written, KINDS.iter().map(|entry| entry.0)));
        };
        let marks =
            fields.split_ascii_whitespace().enumerate().map(|(at, field)| u32::from(field.ends_with('!')) << at);
        Ok(*self.schema.kinds.entry(symbol).or_insert(Kind { name, fields, required: marks.sum() }))
    }

    /// What is wrong with fields that are each in order.
    fn inconsistency(&self, kind: &str, fields: &[MdField], distinct: bool) -> Option<&'static str> {
        let symbols = &self.module.symbols;
        let value = |name: &str| match fields.iter().find(|it| it.name.is_some_and(|it| &symbols[it] == name))?.value {
            MdOperand::Word(text) | MdOperand::Text(text) => Some(&symbols[text]),
            _ => None,
        };
        let is_definition = || match value("spFlags") {
            Some(flags) => flags.contains("DISPFlagDefinition"),
            None => value("isDefinition") != Some("false"),
        };
        Some(match kind {
            "DICompileUnit" | "DIAssignID" if !distinct => "must be `distinct`",
            "DISubprogram" if !distinct && is_definition() => "is a definition, so it must be `distinct`",
            "DICompileUnit" if value("language").is_some() == value("sourceLanguageName").is_some() => {
                "needs either a `language` or a `sourceLanguageName`"
            }
            "DIFile" if value("checksum").is_some() != value("checksumkind").is_some() => {
                "needs both a `checksum` and a `checksumkind`, or neither"
            }
            "DIGlobalVariable" if value("name") == Some("") => "cannot have an empty `name`",
            _ => return None,
        })
    }

    fn field(&mut self, kind_symbol: Symbol, kind: Kind, given: &mut u32) -> Result<Option<MdField>> {
        let Some(written) = self.slice().strip_suffix(':').filter(|_| self.token == Token::Label) else {
            return Err(self.expected("a field's name with its colon"));
        };
        let (name, span) = (self.module.symbols.intern(written), Span { end: self.span.end - 1, ..self.span });
        let (bit, wanted) = match self.schema.fields.get(&(kind_symbol, name)) {
            Some(&known) => known,
            None => {
                let Some(position) = kind.field_names().position(|field| field == written) else {
                    return self.unknown_field(kind, written, span).map(|()| None);
                };
                *self.schema.fields.entry((kind_symbol, name)).or_insert((1 << position, holds(kind.name, written)))
            }
        };
        if *given & bit != 0 {
            return Err(fault(span, format!("the field `{written}` is given twice")));
        }
        *given |= bit;
        self.advance();
        let value = match wanted {
            Holds::Name(vocabulary) => self.names(vocabulary, false)?,
            Holds::Flags(vocabulary) => self.names(vocabulary, true)?,
            _ => self.field_value(written, wanted)?,
        };
        Ok(Some(MdField { name: Some(name), value }))
    }

    /// A later LLVM has more fields. A lenient reader passes over one, unless it looks like a typo.
    fn unknown_field(&mut self, kind: Kind, written: &str, span: Span) -> Result<()> {
        let known = kind.field_names().collect::<Vec<_>>().join(", ");
        let error = fault(span, format!("a `!{}` has no field `{}`", kind.name, self.quote(span)));
        let error = suggest(error.with_help(format!("its fields are: {known}")), written, kind.field_names());
        if !self.is_lenient || error.fix.is_some() {
            return Err(error);
        }
        self.warn_with("dbg-node", |_| error.with_help("it may be from a later LLVM, and is ignored"));
        self.advance();
        match self.token {
            Token::Word | Token::Number | Token::String => _ = self.advance(),
            _ => _ = self.metadata_operand()?,
        }
        Ok(())
    }

    fn field_value(&mut self, field: &str, wanted: Holds) -> Result<MdOperand> {
        let (text, is_number) = (self.slice(), self.token == Token::Number);
        let is_unsigned = |bits: u32| text.parse::<u64>().is_ok_and(|it| 64 - it.leading_zeros() <= bits);
        let is_integer =
            || is_number && text.trim_start_matches('-').bytes().all(|it| it.is_ascii_digit()) && text != "-";
        let may_be_node = !is_number && self.token != Token::String && !matches!(text, "true" | "false");
        let (is_word, what) = match wanted {
            Holds::Text if self.token == Token::String => return Ok(MdOperand::Text(self.string()?)),
            Holds::Node if may_be_node && text != "null" => return self.metadata_operand(),
            Holds::NodeOrNull | Holds::SizeOrNode | Holds::IntegerOrNode if may_be_node => {
                return self.metadata_operand();
            }
            Holds::List if self.eat(Token::OpenBrace) => {
                let fields = self.nested(Self::tuple_members)?;
                return Ok(MdOperand::Node(self.module.metadata.nodes.push(MdNode {
                    inline: true,
                    fields,
                    ..MdNode::default()
                })));
            }
            Holds::Unsigned(bits) if is_unsigned(bits) => (true, ""),
            Holds::Unsigned(bits) => return Err(self.unfit_field(field, &format!("a number from 0 to 2^{bits} - 1"))),
            Holds::Integer => (is_integer(), "an integer"),
            Holds::IntegerOrNode => (is_integer(), "an integer or a node"),
            Holds::SizeOrNode => (is_unsigned(64), "a number of bits or a node"),
            Holds::Bool => (matches!(text, "true" | "false"), "`true` or `false`"),
            Holds::Text => (false, "a string"),
            Holds::List => (false, "a list in braces"),
            Holds::Node => (false, "a node"),
            _ => (false, "a node or `null`"),
        };
        if is_word { Ok(MdOperand::Word(self.take_symbol())) } else { Err(self.unfit_field(field, what)) }
    }

    fn unfit_field(&self, field: &str, what: &str) -> Box<Diagnostic> {
        self.expected_by("dbg-node", &format!("{what} for `{field}`"))
    }

    /// A name, and for flags any more that follow a `|`.
    fn names(&mut self, vocabulary: &Vocabulary, are_flags: bool) -> Result<MdOperand> {
        self.check_name(vocabulary)?;
        let mut text = self.slice().to_owned();
        self.advance();
        while are_flags && self.eat(Token::Bar) {
            self.check_name(vocabulary)?;
            text.extend([" | ", self.slice()]);
            self.advance();
        }
        Ok(MdOperand::Word(self.module.symbols.intern(&text)))
    }

    fn check_name(&self, vocabulary: &Vocabulary) -> Result<()> {
        if vocabulary.has(self.word()) || (self.token == Token::Number && self.slice().parse::<u64>().is_ok()) {
            return Ok(());
        }
        let names = vocabulary.all();
        let error = self.expected_by("dbg-node", &format!("a name such as `{}`", names[0]));
        Err(suggest(error, self.word(), names.iter().map(String::as_str)))
    }
}
