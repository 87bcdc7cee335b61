//! Variables, aliases, comdats and function headers.

use super::{Name, Parser, Pending, in_order};
use crate::text::lexer::Token;
use crate::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::OnceCell;

/// At most one of each list, in this order.
const QUALIFIERS: [&[&str]; 3] =
    [&["dso_local", "dso_preemptable"], &["default", "hidden", "protected"], &["dllimport", "dllexport"]];
const PLACEMENT_FLAGS: &[&str] =
    &["no_sanitize_address", "no_sanitize_hwaddress", "sanitize_address_dyninit", "sanitize_memtag"];

#[derive(Default)]
pub(super) struct Globals {
    by_name: FxHashMap<Name, GlobalId>,
    pub pending: Pending<GlobalId>,
    /// The type and convention that each function was first called with.
    pub implied: FxHashMap<GlobalId, (Type, Option<Symbol>)>,
    /// Whether one function was called with two types.
    pub has_overloads: bool,
    pub has_declaration: bool,
    /// How many globals the text itself has.
    pub defined_count: usize,
    pub names_compared: usize,
    next_number: u32,
    comdats: FxHashSet<Symbol>,
    /// Constant expressions, which can be checked only once all types are known.
    pub expressions: Pending<Const>,
    block_addresses: Pending<(GlobalId, Name)>,
    labels: Vec<((GlobalId, Name), Block)>,
    /// The same by name, which few modules ask for.
    label_index: OnceCell<FxHashMap<(GlobalId, Name), Block>>,
}

impl Parser<'_> {
    /// The global of this name, used as a value of type `ty` if that is known.
    pub(super) fn global_reference(&mut self, ty: Option<Type>) -> Result<GlobalId> {
        let (name, span) = (self.name()?, self.previous);
        let space = ty.map(|ty| self.module.types.address_space(ty));
        let id = *self.globals.by_name.entry(name).or_insert_with(|| {
            let mut stand_in = Global::new(name.text(), Type::I8, GlobalKind::Variable(Variable::default()));
            stand_in.space = space.flatten().unwrap_or(self.module.types.data_layout().program_space);
            let id = self.module.globals.push(stand_in);
            self.globals.pending.insert(id, span);
            id
        });
        match ty.filter(|_| space != Some(Some(self.module[id].space))) {
            Some(ty) => {
                let found = self.module.types.ptr(self.module[id].space);
                Err(self.wrong_type(span, found, ty).with_label(self.module[id].span, "defined here"))
            }
            None => Ok(id),
        }
    }

    /// Gives a definition its id. The caller stores the finished global there.
    fn claim_global(&mut self, name: Name, global: &Global) -> Result<GlobalId> {
        if let Name::Number(number) = name {
            let next = std::mem::replace(&mut self.globals.next_number, number + 1);
            if number + 1 < next {
                let message = format!("`@{number}` is out of order: the next free number is {next}");
                self.report(Diagnostic::error("numbering", global.span, message));
            }
        }
        let id = match self.globals.by_name.get(&name) {
            None => self.module.globals.push(global.clone()),
            Some(&id) => {
                let used_at = self.globals.pending.swap_remove(&id);
                let used_at = used_at.ok_or_else(|| self.redefined(global.span, self.module[id].span))?;
                if self.module[id].space != global.space {
                    let [found, wanted] = [global.space, self.module[id].space].map(|it| self.module.types.ptr(it));
                    return Err(self.wrong_type(used_at, found, wanted).with_label(global.span, "defined here"));
                }
                id
            }
        };
        self.globals.by_name.insert(name, id);
        self.module.by_name.extend(name.text().map(|name| (name, id)));
        self.module.order.push(id);
        Ok(id)
    }

    pub(super) fn finish_globals(&mut self) {
        // LLVM adds the declarations in the order of their names.
        let mut undefined: Vec<_> = in_order(&self.globals.pending).collect();
        undefined.sort_by_key(|entry| self.module.name(entry.0));
        self.globals.defined_count = self.module.order.len();
        undefined.into_iter().for_each(|(id, span)| self.declare_by_use(id, span));
        if self.globals.has_overloads {
            self.separate_overloads();
        }
        for ((function, label), span) in std::mem::take(&mut self.globals.block_addresses) {
            let Some(block) = self.block_named(function, label) else {
                self.report_undefined("label", span, |_, error| error);
                continue;
            };
            self.module.block_addresses.push((function, block));
            if let Some(body) = self.module[function].function_mut().and_then(|function| function.body.as_mut()) {
                body.has_block_addresses = true;
                if block == body.entry() {
                    self.report(Diagnostic::error("entry-no-predecessors", span, "the entry block has no address"));
                }
            }
        }
        let is_whole = self.recovery.errors.is_empty();
        for (expression, span) in in_order(&self.globals.expressions).filter(|_| is_whole) {
            verify::check_expression(&self.module, expression, span).unwrap_or_else(|error| self.report(error));
        }
    }

    /// For when all functions have been read.
    pub(super) fn block_named(&self, function: GlobalId, label: Name) -> Option<Block> {
        let index = self.globals.label_index.get_or_init(|| self.globals.labels.iter().copied().collect());
        index.get(&(function, label)).copied()
    }

    /// `@function, %label`
    pub(super) fn function_and_label(&mut self) -> Result<(GlobalId, Name)> {
        if self.token != Token::Global {
            return Err(self.expected("a function"));
        }
        let function = self.global_reference(None)?;
        self.expect(Token::Comma)?;
        if self.token != Token::Local {
            return Err(self.expected("a label"));
        }
        Ok((function, self.name()?))
    }

    /// `blockaddress(@function, %label)`
    pub(super) fn block_address(&mut self) -> Result<ConstKind> {
        self.advance();
        self.parenthesised(|parser| {
            let key = parser.function_and_label()?;
            let entry = parser.globals.block_addresses.entry(key);
            let index = entry.index() as u32;
            entry.or_insert(parser.previous);
            Ok(ConstKind::BlockAddress(index))
        })
    }

    /// `$name = comdat any`
    pub(super) fn comdat_definition(&mut self) -> Result<()> {
        let name = self.comdat_name()?;
        if !self.globals.comdats.insert(name) {
            return Err(self.redefined(self.previous, Span::NONE));
        }
        self.expect(Token::Equals)?;
        self.expect_word("comdat")?;
        let selection = self.eat_any(&["any", "exactmatch", "largest", "nodeduplicate", "samesize"]);
        let selection = selection.ok_or_else(|| self.expected("a selection kind such as `any`"))?;
        self.module.comdats.push(Comdat { name, selection });
        Ok(())
    }

    fn comdat_name(&mut self) -> Result<Symbol> {
        let name = if self.token == Token::Comdat { self.name()?.text() } else { None };
        name.ok_or_else(|| self.expected("a comdat's name"))
    }

    /// A global with what stands between its name, or `define`, and its kind; and whether a linkage was written.
    fn global_prefix(&mut self) -> Result<(Global, bool)> {
        let mut global = Global::new(None, Type::VOID, GlobalKind::Variable(Variable::default()));
        let linkage = self.eat_keyword();
        global.linkage = linkage.unwrap_or_default();
        global.qualifiers = QUALIFIERS.into_iter().filter_map(|words| self.eat_any(words)).collect();
        Ok((global, linkage.is_some()))
    }

    fn thread_local(&mut self) -> Result<Option<Symbol>> {
        let Some(plain) = self.eat_any(&["thread_local"]) else { return Ok(None) };
        if !self.eat(Token::OpenParen) {
            return Ok(Some(plain));
        }
        let model = self.word();
        self.eat_any(&["localdynamic", "initialexec", "localexec"])
            .ok_or_else(|| self.expected("`localdynamic`, `initialexec` or `localexec`"))?;
        self.expect(Token::CloseParen)?;
        Ok(Some(self.module.symbols.intern(&format!("thread_local({model})"))))
    }

    fn unnamed_addr(&mut self) -> Option<Symbol> {
        self.eat_any(&["unnamed_addr", "local_unnamed_addr"])
    }

    /// Takes one of the properties that follow a variable's initialiser or a function's attributes.
    fn global_property(&mut self, global: &mut Global) -> Result<bool> {
        let word = self.word();
        if let Some(flag) = self.eat_any(PLACEMENT_FLAGS) {
            global.placement.push(flag);
        } else if self.eat_any(&["section", "partition", "code_model"]).is_some() {
            let value = self.string()?;
            let text = format!("{word} \"{}\"", &self.module.symbols[value]);
            global.placement.push(self.module.symbols.intern(&text));
        } else if self.eat_word("comdat") {
            let is_named = self.token == Token::OpenParen;
            global.comdat = if is_named { Some(self.parenthesised(Self::comdat_name)?) } else { global.name };
            global.comdat.ok_or_else(|| self.expected("a comdat's name, since the global has none"))?;
        } else if self.eat_word("align") {
            global.align = Some(self.alignment()?);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// `@name = …`
    pub(super) fn global_definition(&mut self) -> Result<()> {
        let (name, span) = (self.name()?, self.previous);
        self.expect(Token::Equals)?;
        let (mut global, has_linkage) = self.global_prefix()?;
        global.qualifiers.extend(self.thread_local()?);
        (global.name, global.span, global.unnamed_addr) = (name.text(), span, self.unnamed_addr());
        global.space = self.address_space()?.unwrap_or_default();
        let externally_initialized = self.eat_word("externally_initialized");
        let keyword = self.word();
        self.eat_any(&["global", "constant", "alias", "ifunc"])
            .ok_or_else(|| self.expected("`global` or `constant`"))?;
        let id = if matches!(keyword, "alias" | "ifunc") {
            global.value_type = self.any_type()?;
            self.expect(Token::Comma)?;
            let target = self.alias_target()?;
            global.space = self.module.types.address_space(self.module.constants[target].ty).unwrap_or_default();
            global.kind = if keyword == "alias" { GlobalKind::Alias(target) } else { GlobalKind::IFunc(target) };
            self.claim_global(name, &global)?
        } else {
            global.value_type = self.ty()?;
            let id = self.claim_global(name, &global)?;
            let is_declaration = has_linkage && matches!(global.linkage, Linkage::External | Linkage::ExternWeak);
            let initializer = if is_declaration { None } else { Some(self.constant(global.value_type)?) };
            let variable = Variable { initializer, constant: keyword == "constant", ..Variable::default() };
            global.kind = GlobalKind::Variable(Variable { externally_initialized, ..variable });
            id
        };
        let mut attachments = Vec::new();
        while self.eat(Token::Comma) {
            if global.variable().is_none() && self.word() != "partition" && self.token != Token::MetadataName {
                return Err(self.expected("`partition`"));
            } else if self.token == Token::MetadataName {
                attachments.push(self.attachment()?);
            } else if !self.global_property(&mut global)? {
                return Err(self.expected("`align`, `section` or `comdat`"));
            }
        }
        global.metadata = self.module.metadata.attach(&attachments);
        if let GlobalKind::Variable(variable) = &mut global.kind {
            variable.attributes = self.function_attributes(&mut None)?;
        }
        self.module[id] = global;
        Ok(())
    }

    /// Some expressions stand here without their type.
    fn alias_target(&mut self) -> Result<Const> {
        if !matches!(self.word(), "getelementptr" | "bitcast" | "addrspacecast" | "inttoptr") {
            return self.typed_constant();
        }
        let (is_cast, start) = (self.word() != "getelementptr", (self.lexer.clone(), self.token, self.span));
        while !self.eat(Token::End) && !self.eat(Token::OpenParen) {
            self.advance();
        }
        if is_cast {
            self.typed_constant()?;
        } else {
            self.ty()?;
        }
        self.advance();
        let ty = self.ty()?;
        (self.lexer, self.token, self.span) = start;
        self.constant(ty)
    }

    /// `define …` or `declare …`
    pub(super) fn function(&mut self) -> Result<()> {
        let (is_definition, _) = (self.word() == "define", self.advance());
        let has_attachment = |parser: &mut Self| parser.token == Token::MetadataName;
        self.globals.has_declaration |= !is_definition;
        let leading_metadata = if is_definition { Attachments::NONE } else { self.attachments(has_attachment)? };
        let (mut global, _) = self.global_prefix()?;
        let mut function = Function { convention: self.convention()?, ..Function::default() };
        function.attributes.result = self.attributes()?;
        let result = self.any_type()?;
        if self.token != Token::Global {
            return Err(self.expected("the function's name"));
        }
        let name = self.name()?;
        (global.name, global.span) = (name.text(), self.previous);
        self.expect(Token::OpenParen)?;
        let (params, variadic) = self.parameter_list(Self::parameter)?;
        let (params, attributes): (Vec<_>, _) = params.into_iter().unzip();
        function.attributes.params = attributes;
        let signature = Signature { result, params: params.iter().map(|(param, _)| param.ty).collect(), variadic };
        global.value_type = self.module.types.intern(TypeData::Function(signature));
        global.unnamed_addr = self.unnamed_addr();
        global.space = self.address_space()?.unwrap_or(self.module.types.data_layout().program_space);
        let id = self.claim_global(name, &global)?;

        function.attributes.function = self.function_attributes(&mut global.align)?;
        while self.global_property(&mut global)? {}
        function.gc = if self.eat_word("gc") { Some(self.string()?) } else { None };
        for word in ["prefix", "prologue", "personality"] {
            let Some(keyword) = self.eat_any(&[word]) else { continue };
            let operand = self.typed_constant()?;
            function.operands.push((keyword, operand));
            if let Some(routine) = self.module.as_global(operand.into()).filter(|_| word == "personality") {
                let any = Signature { result: Type::I32, params: Box::default(), variadic: true };
                self.globals
                    .implied
                    .entry(routine)
                    .or_insert((self.module.types.intern(TypeData::Function(any)), None));
            }
        }
        self.name_parameters(params)?;
        if is_definition {
            global.metadata = self.attachments(has_attachment)?;
            function.body = Some(self.body(id)?);
            let labels = self.locals.by_name.iter().filter_map(|(name, value)| Some(((id, name), value.as_block()?)));
            self.globals.labels.extend(labels);
        } else {
            global.metadata = leading_metadata;
            function.intrinsic = global.name.and_then(|name| Intrinsic::from_name(&self.module.symbols[name]));
        }
        self.module[id] = Global { kind: GlobalKind::Function(Box::new(function)), ..global };
        Ok(())
    }

    fn parameter(&mut self) -> Result<((Param, Option<Name>), AttrSet)> {
        let (start, ty, attributes) = (self.span, self.ty()?, self.attributes()?);
        let name = if self.token == Token::Local { Some(self.name()?) } else { None };
        let span = if name.is_some() { self.previous } else { start.to(self.previous) };
        Ok(((Param { ty, name: None, span }, name), attributes))
    }
}
