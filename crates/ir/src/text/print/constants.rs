//! Types, constants, attributes and metadata operands.

use super::Printer;
use super::names::{LocalNames, write_name};
use crate::text::float;
use crate::*;

impl Printer<'_> {
    pub(super) fn ty(&mut self, ty: Type) {
        match &self.module.types[ty] {
            TypeData::Void => self.push("void"),
            TypeData::Label => self.push("label"),
            TypeData::Metadata => self.push("metadata"),
            TypeData::Token => self.push("token"),
            TypeData::X86Amx => self.push("x86_amx"),
            TypeData::Int(bits) => write!(self.out, "i{bits}"),
            TypeData::Float(kind) => self.push(kind.into()),
            TypeData::Ptr(AddressSpace::GENERIC) => self.push("ptr"),
            TypeData::Ptr(space) => write!(self.out, "ptr addrspace({})", space.0),
            &TypeData::Vector { len, scalable, element } => {
                write!(self.out, "<{}{len} x ", if scalable { "vscale x " } else { "" });
                self.ty(element);
                self.push(">");
            }
            &TypeData::Array { len, element } => {
                write!(self.out, "[{len} x ");
                self.ty(element);
                self.push("]");
            }
            TypeData::Struct(body) => self.struct_body(body),
            &TypeData::Named { name, numbered: true } => write!(self.out, "%{}", &self.module.symbols[name]),
            &TypeData::Named { name, numbered: false } => self.name("%", name),
            TypeData::Function(signature) => {
                self.ty(signature.result);
                self.list(" (", signature.params.iter().copied(), ellipsis(signature), Self::ty);
            }
            TypeData::Target { name, types, integers } => {
                self.push("target(");
                self.quoted(*name);
                self.list(if types.is_empty() { "" } else { ", " }, types.iter().copied(), "", Self::ty);
                integers.iter().for_each(|integer| write!(self.out, ", {integer}"));
                self.push(")");
            }
        }
    }

    pub(super) fn struct_body(&mut self, body: &StructBody) {
        let (open, close) = struct_brackets(body);
        self.list(open, body.fields.iter().copied(), close, Self::ty);
    }

    pub(super) fn name(&mut self, sigil: &str, name: Symbol) {
        self.push(sigil);
        write_name(&mut self.out, &self.module.symbols[name], 0);
    }

    pub(super) fn global_name(&mut self, id: GlobalId) {
        match self.module[id].name {
            Some(name) => self.name("@", name),
            None => write!(self.out, "@{}", self.global_numbers.get(&id).unwrap_or(&0)),
        }
    }

    pub(super) fn flags(&mut self, mut flags: Flags) {
        for (keyword, flag) in Flags::KEYWORDS {
            if flags.contains(flag) {
                flags -= flag;
                write!(self.out, " {keyword}");
            }
        }
    }

    pub(super) fn typed_constant(&mut self, constant: Const) {
        self.ty(self.module.constants[constant].ty);
        self.push(" ");
        self.constant(constant);
    }

    pub(super) fn constant(&mut self, constant: Const) {
        let module = self.module;
        let ConstData { ty, kind } = &module.constants[constant];
        let data = &module.types[*ty];
        match kind {
            ConstKind::Int(bit) if *ty == Type::I1 => self.push(if *bit == 0 { "false" } else { "true" }),
            ConstKind::Int(_) => write!(self.out, "{}", module.as_signed(constant.into()).unwrap_or(0)),
            ConstKind::Float(bits) => {
                self.push(&float::print(module.types.float_kind(*ty).unwrap_or(FloatKind::Double), *bits));
            }
            ConstKind::Wide(text) => self.symbol(*text),
            ConstKind::Zero if matches!(data, TypeData::Ptr(_)) => self.push("null"),
            ConstKind::Zero => self.push(if *ty == Type::TOKEN { "none" } else { "zeroinitializer" }),
            ConstKind::Undef => self.push("undef"),
            ConstKind::Poison => self.push("poison"),
            ConstKind::Global(id) => self.global_name(*id),
            ConstKind::Aggregate(members) => {
                let otherwise = if module.types.shape(*ty).is_some() { ("<", ">") } else { ("[", "]") };
                let (open, close) = module.types.struct_body(*ty).map_or(otherwise, struct_brackets);
                self.list(open, members.iter().copied(), close, Self::typed_constant);
            }
            ConstKind::Bytes(bytes) => self.bytes(bytes),
            ConstKind::Splat(lane) => self.list("splat (", [*lane], ")", Self::typed_constant),
            ConstKind::PtrAuth(parts) => self.list("ptrauth (", parts.iter().copied(), ")", Self::typed_constant),
            ConstKind::Expr(expr) => self.expression(expr, *ty),
            ConstKind::BlockAddress(index) => {
                self.list("blockaddress(", [module.block_addresses[*index as usize]], ")", Self::function_and_label);
            }
            ConstKind::Qualified(keyword, inner) => {
                write!(self.out, "{} ", &module.symbols[*keyword]);
                self.constant(*inner);
            }
            ConstKind::InlineAsm(asm) => {
                self.push("asm ");
                asm.qualifiers.iter().for_each(|&word| write!(self.out, "{} ", &module.symbols[word]));
                self.list("", [asm.text, asm.constraints], "", Self::quoted);
            }
            ConstKind::Metadata(operand) => self.metadata_operand(*operand),
        }
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.push("c\"");
        for &byte in bytes {
            match byte {
                b' '..=b'~' if byte != b'"' && byte != b'\\' => self.out.text.push(byte.into()),
                _ => symbol::escape(&[byte], &mut self.out.text),
            }
        }
        self.push("\"");
    }

    fn expression(&mut self, expr: &ConstExpr, ty: Type) {
        self.push(expr.op.mnemonic());
        self.flags(expr.flags);
        if let Some(range) = expr.in_range {
            write!(self.out, " inrange({})", &self.module.symbols[range]);
        }
        self.push(" (");
        if let Op::Gep { source } = expr.op {
            self.list("", [source], ", ", Self::ty);
        }
        self.list("", expr.operands.iter().copied(), "", Self::typed_constant);
        if let Op::Cast(_) = expr.op {
            self.list(" to ", [ty], "", Self::ty);
        }
        self.push(")");
    }

    pub(super) fn function_and_label(&mut self, (function, block): (GlobalId, Block)) {
        let module = self.module;
        self.list("", [function], ", %", Self::global_name);
        if let Some(body) = module[function].body() {
            let names = self.foreign_names.entry(function).or_insert_with(|| LocalNames::new(module, body));
            names.write(&mut self.out, &module.symbols, block.into());
        }
    }

    /// Each attribute with a space before it.
    pub(super) fn attributes(&mut self, attributes: &[Attribute], in_group: bool) {
        for &Attribute { key, value } in attributes {
            let key = &self.module.symbols[key];
            match value {
                AttrValue::Flag => write!(self.out, " {key}"),
                AttrValue::Int(bytes) if in_group && key.starts_with("align") => write!(self.out, " {key}={bytes}"),
                AttrValue::Int(bytes) if key == "align" => write!(self.out, " align {bytes}"),
                AttrValue::Int(number) => write!(self.out, " {key}({number})"),
                AttrValue::Type(ty) => self.list(&format!(" {key}("), [ty], ")", Self::ty),
                AttrValue::Arguments(text) => write!(self.out, " {key}({})", &self.module.symbols[text]),
                AttrValue::String(None) => write!(self.out, " \"{key}\""),
                AttrValue::String(Some(text)) => write!(self.out, " \"{key}\"=\"{}\"", &self.module.symbols[text]),
            }
        }
    }

    pub(super) fn attribute_set(&mut self, set: AttrSet) {
        self.attributes(&self.module.attributes[set], false);
    }

    pub(super) fn attribute_group(&mut self, set: AttrSet) {
        let attributes = &self.module.attributes[set];
        if !attributes.is_empty() {
            write!(self.out, " #{}", self.groups.insert_full(attributes).0);
        }
    }

    /// Each attachment with `separator` before it.
    pub(super) fn attachments(&mut self, separator: &str, attachments: Attachments) {
        for &(kind, node) in &self.module.metadata[attachments] {
            write!(self.out, "{separator}!{} ", &self.module.symbols[kind]);
            self.node_reference(node);
        }
    }

    pub(super) fn node_reference(&mut self, node: Md) {
        if self.module.metadata[node].inline {
            self.node_contents(node);
        } else {
            write!(self.out, "!{}", self.nodes.insert_full(node).0);
        }
    }

    pub(super) fn node_contents(&mut self, node: Md) {
        let node = &self.module.metadata[node];
        self.push(if node.distinct { "distinct !" } else { "!" });
        node.kind.into_iter().for_each(|kind| self.symbol(kind));
        let (open, close) = if node.kind.is_some() { ("(", ")") } else { ("{", "}") };
        self.list(open, &node.fields, close, Self::field);
    }

    fn field(&mut self, field: &MdField) {
        let name = field.name.map(|name| &self.module.symbols[name]);
        name.into_iter().for_each(|name| write!(self.out, "{name}: "));
        match (name, field.value) {
            // `!GenericDINode` alone writes a list without the `!`.
            (Some("operands"), MdOperand::Node(list)) => {
                self.list("{", &self.module.metadata[list].fields, "}", Self::field)
            }
            (_, value) => self.metadata_operand(value),
        }
    }

    fn metadata_operand(&mut self, operand: MdOperand) {
        match operand {
            MdOperand::Node(node) => self.node_reference(node),
            MdOperand::String(text) => self.list("!", [text], "", Self::quoted),
            MdOperand::Text(text) => self.quoted(text),
            MdOperand::Word(word) => self.symbol(word),
            MdOperand::Const(constant) if self.is_in_module(constant) => self.typed_constant(constant),
            MdOperand::Const(_) | MdOperand::Null => self.push("null"),
        }
    }

    /// Metadata does not keep a global alive, so it may name one that has been dropped.
    fn is_in_module(&self, constant: Const) -> bool {
        match &self.module.constants[constant].kind {
            &ConstKind::Global(id) => match self.module[id].name {
                Some(name) => self.module.by_name.get(&name) == Some(&id),
                None => self.global_numbers.contains_key(&id),
            },
            other => other.operands().iter().all(|&operand| self.is_in_module(operand)),
        }
    }
}

/// How a parameter list ends.
pub(super) fn ellipsis(signature: &Signature) -> &'static str {
    match signature {
        Signature { variadic: false, .. } => ")",
        Signature { params, .. } if params.is_empty() => "...)",
        _ => ", ...)",
    }
}

fn struct_brackets(body: &StructBody) -> (&'static str, &'static str) {
    match (body.packed, body.fields.is_empty()) {
        (false, false) => ("{ ", " }"),
        (false, true) => ("{", "}"),
        (true, false) => ("<{ ", " }>"),
        (true, true) => ("<{", "}>"),
    }
}
