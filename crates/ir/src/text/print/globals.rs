//! The module's outline: its header, globals, functions, attribute groups and metadata.

use super::constants::ellipsis;
use super::{LocalNames, Printer};
use crate::*;

impl<'a> Printer<'a> {
    pub(super) fn module(&mut self) {
        let module = self.module;
        let mut globals = module.globals().to_vec();
        globals.sort_by_key(|&id| match module[id].kind {
            GlobalKind::Variable(_) => 0,
            GlobalKind::Alias(_) => 1,
            GlobalKind::IFunc(_) => 2,
            GlobalKind::Function(_) => 3,
        });
        self.global_numbers = globals.iter().copied().filter(|&id| module[id].name.is_none()).zip(0..).collect();
        // Numbering these first keeps the numbers steady while passes add and drop attachments.
        let named_nodes = module.metadata.named.iter().flat_map(|entry| &entry.1);
        self.nodes.extend(named_nodes.filter(|&&node| !module.metadata[node].inline));

        for order in module.printable_use_orders() {
            self.use_orders.entry(order.function.filter(|_| !order.is_outside)).or_default().push(order);
        }

        let header = [
            ("source_filename = ", module.source_filename),
            ("target datalayout = ", module.data_layout),
            ("target triple = ", module.triple),
        ];
        let header = header.into_iter().filter_map(|(keyword, text)| Some((keyword, text?)));
        self.section(header.chain(module.asm.iter().map(|&line| ("module asm ", line))), |printer, (keyword, text)| {
            printer.list(keyword, [text], "", Self::quoted);
            Span::NONE
        });
        self.section(&module.types.named, Self::type_definition);
        self.section(&module.comdats, |printer, comdat| {
            printer.name("$", comdat.name);
            printer.list(" = comdat ", [comdat.selection], "", Self::symbol);
            Span::NONE
        });
        self.section(globals.iter().copied().filter(|&id| module[id].function().is_none()), Self::global);
        for &id in &globals {
            self.section(module[id].function(), |printer, function| printer.function(id, function));
        }
        self.use_orders(None);
        self.section(self.groups.clone().into_iter().enumerate(), |printer, (number, attributes)| {
            write!(printer.out, "attributes #{number} = {{");
            printer.attributes(attributes, true);
            printer.push(" }");
            Span::NONE
        });
        self.metadata();
        self.section(&module.summary, |printer, &entry| {
            printer.symbol(entry);
            Span::NONE
        });
    }

    /// A line for each item, which gives its origin, and a blank line before them all.
    fn section<T>(&mut self, items: impl IntoIterator<Item = T>, line: impl Fn(&mut Self, T) -> Span) {
        for (index, item) in items.into_iter().enumerate() {
            if index == 0 && !self.out.text.is_empty() {
                self.out.blank_line();
            }
            let origin = line(self, item);
            self.out.end_line(origin);
        }
    }

    fn type_definition(&mut self, (&ty, body): (&Type, &Option<StructBody>)) -> Span {
        self.list("", [ty], " = type ", Self::ty);
        match body {
            Some(body) => self.struct_body(body),
            None => self.push("opaque"),
        }
        Span::NONE
    }

    fn metadata(&mut self) {
        self.section(&self.module.metadata.named, |printer, (name, nodes)| {
            write!(printer.out, "!{}", &printer.module.symbols[*name]);
            printer.list(" = !{", nodes.iter().copied(), "}", Self::node_reference);
            Span::NONE
        });
        if !self.nodes.is_empty() {
            self.out.blank_line();
        }
        // Printing a node may bring in more.
        let mut number = 0;
        while let Some(&node) = self.nodes.get_index(number) {
            self.list(&format!("!{number} = "), [node], "", Self::node_contents);
            self.out.end_line(self.module.metadata[node].span);
            number += 1;
        }
    }

    /// Each with a space before it.
    pub(super) fn words(&mut self, words: impl IntoIterator<Item = Symbol>) {
        words.into_iter().for_each(|word| self.list(" ", [word], "", Self::symbol));
    }

    fn prefix(&mut self, global: &Global) {
        if global.linkage != Linkage::External || (global.is_declaration() && global.function().is_none()) {
            write!(self.out, " {}", <&str>::from(global.linkage));
        }
        self.words(global.qualifiers.iter().copied());
    }

    /// Each with `separator` before it.
    fn properties(&mut self, separator: &str, global: &Global) {
        global.placement.iter().for_each(|&text| self.list(separator, [text], "", Self::symbol));
        if let Some(comdat) = global.comdat {
            write!(self.out, "{separator}comdat");
            if global.name != Some(comdat) {
                self.list("(", [comdat], ")", |printer, name| printer.name("$", name));
            }
        }
        if let Some(align) = global.align {
            write!(self.out, "{separator}align {}", align.bytes());
        }
    }

    fn global(&mut self, id: GlobalId) -> Span {
        let global = &self.module[id];
        self.list("", [id], " =", Self::global_name);
        self.prefix(global);
        self.words(global.unnamed_addr);
        if let Some(variable) = global.variable() {
            if global.space != AddressSpace::GENERIC {
                write!(self.out, " addrspace({})", global.space.0);
            }
            self.push_if(variable.externally_initialized, " externally_initialized");
            self.list(if variable.constant { " constant " } else { " global " }, [global.value_type], "", Self::ty);
            variable.initializer.into_iter().for_each(|value| self.list(" ", [value], "", Self::constant));
        } else {
            let keyword = if matches!(global.kind, GlobalKind::Alias(_)) { " alias " } else { " ifunc " };
            self.list(keyword, [global.value_type], ", ", Self::ty);
            self.list("", global.operands(), "", Self::alias_target);
        }
        self.properties(", ", global);
        self.attachments(", ", global.metadata);
        self.attribute_group(global.variable().map_or(AttrSet::EMPTY, |variable| variable.attributes));
        global.span
    }

    fn alias_target(&mut self, target: Const) {
        match self.module.constants[target].kind {
            ConstKind::Expr(_) => self.constant(target),
            _ => self.typed_constant(target),
        }
    }

    fn function(&mut self, id: GlobalId, function: &'a Function) -> Span {
        self.locals = function.body.as_ref().map(|body| (body, LocalNames::new(self.module, body)));
        let global = &self.module[id];
        let Some(body) = &function.body else {
            self.push("declare");
            self.attachments(" ", global.metadata);
            self.function_header(id, function);
            return global.span;
        };
        self.push("define");
        self.function_header(id, function);
        self.attachments(" ", global.metadata);
        self.out.line(global.span, " {");
        for block in body.blocks() {
            if block != body.entry() {
                self.out.blank_line();
            }
            if block != body.entry() || body[block].name.is_some() {
                self.local_name(block.into());
                self.out.line(body[block].span, ":");
            }
            body.insts(block).for_each(|inst| self.instruction(inst, &body[inst]));
        }
        self.use_orders(Some(id));
        self.push("}");
        Span::NONE
    }

    fn use_orders(&mut self, function: Option<GlobalId>) {
        let orders = self.use_orders.remove(&function).unwrap_or_default();
        self.section(orders, |printer, order| {
            match (order.function.zip(order.value.as_block()), order.value.as_const()) {
                _ if function.is_some() => printer.list("  uselistorder ", [order.value], "", Self::typed_value),
                (Some(block), _) => printer.list("uselistorder_bb ", [block], "", Self::function_and_label),
                (_, constant) => printer.list("uselistorder ", constant, "", Self::typed_constant),
            }
            printer.list(", { ", &order.positions, " }", |printer, position| write!(printer.out, "{position}"));
            Span::NONE
        });
    }

    fn function_header(&mut self, id: GlobalId, function: &Function) {
        let global = &self.module[id];
        let Some(signature) = self.module.types.signature(global.value_type) else { return };
        self.prefix(global);
        self.words(function.convention);
        self.attribute_set(function.attributes.result);
        self.list(" ", [signature.result], " ", Self::ty);
        self.global_name(id);
        self.list("(", signature.params.iter().enumerate(), ellipsis(signature), |printer, (index, &ty)| {
            printer.ty(ty);
            printer.attribute_set(function.attributes.param(index));
            if function.body.is_some() {
                printer.list(" ", [Value::param(index)], "", Self::value);
            }
        });
        self.words(global.unnamed_addr);
        if global.space != self.module.types.data_layout().program_space {
            write!(self.out, " addrspace({})", global.space.0);
        }
        self.attribute_group(function.attributes.function);
        self.properties(" ", global);
        function.gc.into_iter().for_each(|name| self.list(" gc ", [name], "", Self::quoted));
        for &(keyword, value) in &function.operands {
            self.words([keyword]);
            self.list(" ", [value], "", Self::typed_constant);
        }
    }
}
