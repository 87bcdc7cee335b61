//! Variables, aliases, comdats and function headers.

use super::{Name, Parser, Pending, in_order};
use crate::text::lexer::Token;
use crate::*;
use rustc_hash::FxHashMap;

const QUALIFIERS: &[&str] =
    &["dso_local", "dso_preemptable", "default", "hidden", "protected", "dllimport", "dllexport"];
const PLACEMENT_FLAGS: &[&str] =
    &["no_sanitize_address", "no_sanitize_hwaddress", "sanitize_address_dyninit", "sanitize_memtag"];

#[derive(Default)]
pub(super) struct Globals {
    by_name: FxHashMap<Name, GlobalId>,
    pending: Pending<GlobalId>,
    /// The type that each function was called with before any declaration.
    pub implied_signatures: FxHashMap<GlobalId, Type>,
    /// Constant expressions, which can be checked only once all types are known.
    pub expressions: Pending<Const>,
    block_addresses: Vec<(GlobalId, Name, Span)>,
    labels: FxHashMap<(GlobalId, Name), Block>,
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
        undefined.into_iter().for_each(|(id, span)| self.declare_by_use(id, span));
        for (function, label, span) in std::mem::take(&mut self.globals.block_addresses) {
            let Some(&block) = self.globals.labels.get(&(function, label)) else {
                self.report_undefined("label", span, |_, error| error);
                continue;
            };
            self.module.block_addresses.push((function, block));
            if let Some(body) = self.module[function].function_mut().and_then(|function| function.body.as_mut()) {
                body.has_block_addresses = true;
            }
        }
        let is_whole = self.recovery.errors.is_empty();
        for (expression, span) in in_order(&self.globals.expressions).filter(|_| is_whole) {
            verify::check_expression(&self.module, expression, span).unwrap_or_else(|error| self.report(error));
        }
    }

    /// As in LLVM, calling an intrinsic declares it.
    fn declare_by_use(&mut self, id: GlobalId, span: Span) {
        let (name, is_intrinsic) = (self.module.name(id), self.module.name(id).starts_with("llvm."));
        // A function's own name, misspelt, is more likely than a declaration that is missing.
        let is_from_library = ["__", "_Z", "gpu.", "vprintf"].iter().any(|front| name.starts_with(front));
        let signature = self.globals.implied_signatures.get(&id).copied();
        let Some((signature, symbol)) =
            signature.zip(self.module[id].name).filter(|_| is_intrinsic || (self.is_lenient && is_from_library))
        else {
            return self.report_undefined("global", span, |parser, error| parser.suggest_global(error, signature));
        };
        let function = Function { intrinsic: Intrinsic::from_name(name), ..Function::default() };
        self.module[id] =
            Global { span, ..Global::new(Some(symbol), signature, GlobalKind::Function(function.into())) };
        self.module.by_name.insert(symbol, id);
        self.module.order.push(id);
        if !is_intrinsic {
            self.warn(
                "filtered-declaration",
                span,
                "declarations are missing, as if a viewer had filtered them out; the calls give the types",
            );
        }
    }

    /// The nearest name, or else the declaration that a call with this signature needs.
    fn suggest_global(&self, error: Box<Diagnostic>, signature: Option<Type>) -> Box<Diagnostic> {
        let error = self.suggest_name(error, self.module.order.iter().filter_map(|&id| self.module[id].name));
        let Some(signature) = signature.and_then(|ty| self.module.types.signature(ty)).filter(|_| error.fix.is_none())
        else {
            return error;
        };
        let params: Vec<_> = signature
            .params
            .iter()
            .map(|&ty| self.describe(ty))
            .chain(signature.variadic.then(|| "...".to_owned()))
            .collect();
        let line = format!(
            "declare {} {}({})",
            self.describe(signature.result),
            &self.text[error.span.range()],
            params.join(", ")
        );
        error.with_fix(Span::new(self.text.len()..self.text.len()), format!("\n{line}\n"), format!("add `{line}`"))
    }

    /// `blockaddress(@function, %label)`
    pub(super) fn block_address(&mut self) -> Result<ConstKind> {
        self.advance();
        self.parenthesised(|parser| {
            if parser.token != Token::Global {
                return Err(parser.expected("a function"));
            }
            let function = parser.global_reference(None)?;
            parser.expect(Token::Comma)?;
            if parser.token != Token::Local {
                return Err(parser.expected("a label"));
            }
            let label = parser.name()?;
            parser.globals.block_addresses.push((function, label, parser.previous));
            Ok(ConstKind::BlockAddress(parser.globals.block_addresses.len() as u32 - 1))
        })
    }

    /// `$name = comdat any`
    pub(super) fn comdat_definition(&mut self) -> Result<()> {
        let name = self.comdat_name()?;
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
        global.qualifiers = std::iter::from_fn(|| self.eat_any(QUALIFIERS)).collect();
        if self.eat_word("thread_local") {
            let model =
                if self.token == Token::OpenParen { format!("({})", self.bracketed_text()?) } else { "".into() };
            global.qualifiers.push(self.module.symbols.intern(&format!("thread_local{model}")));
        }
        Ok((global, linkage.is_some()))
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
        while self.eat_comma_before_more() {
            if !self.global_property(&mut global)? {
                return Err(self.expected("`align`, `section` or `comdat`"));
            }
        }
        global.metadata = self.attachments(|parser| parser.eat(Token::Comma))?;
        if let (GlobalKind::Variable(variable), Token::AttributeGroup | Token::String) = (&mut global.kind, self.token)
        {
            variable.attributes = self.function_attributes()?;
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
        let leading_metadata = self.attachments(has_attachment)?;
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

        function.attributes.function = self.function_attributes()?;
        while self.global_property(&mut global)? {}
        function.gc = if self.eat_word("gc") { Some(self.string()?) } else { None };
        while let Some(keyword) = self.eat_any(&["prefix", "prologue", "personality"]) {
            function.operands.push((keyword, self.typed_constant()?));
        }
        if is_definition {
            global.metadata = self.attachments(has_attachment)?;
            function.body = Some(self.body(params)?);
            let labels = self.locals.by_name.iter().filter_map(|(&name, value)| Some(((id, name), value.as_block()?)));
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
