//! Functions that are called and never declared.

use super::Parser;
use super::recovery::nearest;
use crate::verify::signatures;
use crate::*;
use rustc_hash::FxHashMap;

/// The fronts of names that a compiler makes and a person does not type.
const LIBRARY_FRONTS: [&str; 4] = ["__", "_Z", "gpu.", "vprintf"];

impl Parser<'_> {
    /// As in LLVM, calling an intrinsic declares it. A lenient reader does that for other functions too, if it seems
    /// that a viewer took their declarations away.
    pub(super) fn declare_by_use(&mut self, id: GlobalId, span: Span) {
        let implied = self.globals.implied.get(&id).copied();
        let Some(((signature, convention), symbol)) =
            implied.zip(self.module[id].name).filter(|_| self.may_declare(id))
        else {
            return self.report_undefined("global", span, |parser, error| parser.suggest_global(error, implied));
        };
        let name = self.module.name(id);
        let is_intrinsic = name.starts_with("llvm.");
        let convention = convention.filter(|_| !is_intrinsic);
        let function = Function { intrinsic: Intrinsic::from_name(name), convention, ..Function::default() };
        self.module[id] =
            Global { span, ..Global::new(Some(symbol), signature, GlobalKind::Function(function.into())) };
        self.module.by_name.insert(symbol, id);
        self.module.order.push(id);
        if !is_intrinsic {
            let message = "declarations are missing, as if a viewer had filtered them out; the calls give the types";
            let rule = "filtered-declaration";
            self.warn_with(rule, |parser| {
                parser.suggest_declaration(Diagnostic::error(rule, span, message), signature, convention)
            });
        }
    }

    fn may_declare(&mut self, id: GlobalId) -> bool {
        let name = self.module.name(id);
        if name.starts_with("llvm.") {
            // A later LLVM has intrinsics that we have never heard of.
            return self.is_lenient || signatures::may_exist(name);
        }
        if !self.is_lenient || LIBRARY_FRONTS.iter().any(|front| name.starts_with(front)) {
            return self.is_lenient;
        }
        // A viewer takes all declarations or none, and a near name is more likely what was meant. The search for one
        // is bounded, so that time stays linear.
        let defined = &self.module.order[..self.globals.defined_count];
        self.globals.names_compared += defined.len();
        !self.globals.has_declaration
            && (self.globals.names_compared > 1 << 17
                || nearest(name, defined.iter().map(|&id| self.module.name(id))).is_none())
    }

    /// The nearest name, or else the declaration that the call needs.
    fn suggest_global(&self, error: Box<Diagnostic>, implied: Option<(Type, Option<Symbol>)>) -> Box<Diagnostic> {
        let error = self.suggest_name(error, self.module.order.iter().filter_map(|&id| self.module[id].name));
        let Some((signature, convention)) = implied.filter(|_| error.fix.is_none()) else { return error };
        let intrinsic = self.text[error.span.range()].strip_prefix("@llvm.").unwrap_or_default();
        let (family, rest) = intrinsic.split_at(intrinsic.find('.').unwrap_or(intrinsic.len()));
        match nearest(family, signatures::families()) {
            Some(meant) => error.with_replacement(format!("@llvm.{meant}{rest}")),
            None => self.suggest_declaration(error, signature, convention),
        }
    }

    fn suggest_declaration(&self, error: Box<Diagnostic>, ty: Type, convention: Option<Symbol>) -> Box<Diagnostic> {
        let Some(signature) = self.module.types.signature(ty) else { return error };
        let params = signature.params.iter().map(|&ty| self.describe(ty));
        let params: Vec<_> = params.chain(signature.variadic.then(|| "...".to_owned())).collect();
        let convention = convention.map_or(String::new(), |name| format!("{} ", &self.module.symbols[name]));
        let (result, name) = (self.describe(signature.result), &self.text[error.span.range()]);
        let line = format!("declare {convention}{result} {name}({})", params.join(", "));
        error.with_fix(Span::new(self.text.len()..self.text.len()), format!("\n{line}\n"), format!("add `{line}`"))
    }

    /// An undeclared intrinsic may be called with several types under one name. Each type gets a function of its own.
    pub(super) fn separate_overloads(&mut self) {
        let mut overloads = FxHashMap::default();
        for id in self.module.definitions() {
            let mut body = self.module.take_body(id);
            for inst in body.snapshot(body.blocks()) {
                let module = &mut self.module;
                let Some(signature) = body[inst].op.call().map(|call| module.calls[call].signature) else { continue };
                let callee =
                    module.as_global(body[inst].operands[0]).filter(|it| self.globals.pending.contains_key(it));
                let Some(callee) = callee.filter(|&callee| module[callee].value_type != signature) else { continue };
                let span = body[inst].span;
                let overload = overloads.entry((callee, signature)).or_insert_with(|| {
                    let name = signatures::overloaded_name(module, module.name(callee), signature)?;
                    let overload = module.declare(&name, signature, &[]);
                    if module[overload].span == Span::NONE {
                        module[overload].span = span;
                    }
                    Some(module.address_of(overload))
                });
                body[inst].operands[0] = overload.unwrap_or(body[inst].operands[0]);
            }
            self.module.return_body(id, body);
        }
    }
}
