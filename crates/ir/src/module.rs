//! The module: every table, and the questions that need more than one of them.

use crate::intern::Interner;
use crate::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::ops::{Index, IndexMut};

#[derive(Clone, Default)]
pub struct Module {
    pub source_filename: Option<Symbol>,
    pub data_layout: Option<Symbol>,
    pub triple: Option<Symbol>,
    /// The place of the `target` lines, for errors about the module as a whole.
    pub target_span: Span,
    pub asm: Vec<Symbol>,
    /// The entries of a ThinLTO summary, as text.
    pub summary: Vec<Symbol>,
    pub comdats: Vec<Comdat>,
    pub symbols: Symbols,
    pub types: Types,
    pub constants: Constants,
    pub attributes: Attributes,
    pub metadata: Metadata,
    pub calls: Interner<CallId, CallInfo>,
    pub paths: Interner<PathId, Box<[u32]>>,
    pub block_addresses: Vec<(GlobalId, Block)>,
    /// How many instructions unrolling has added, which has a limit.
    pub unrolled_insts: u64,
    /// A shortcut into `constants`.
    pub(crate) recent_integers: [[Option<Const>; 32]; 8],
    pub(crate) use_orders: Vec<use_order::UseOrder>,
    pub(crate) globals: PrimaryMap<GlobalId, Global>,
    /// The globals that are part of the module, in the order that they are printed.
    pub(crate) order: Vec<GlobalId>,
    pub(crate) by_name: FxHashMap<Symbol, GlobalId>,
}

impl Index<GlobalId> for Module {
    type Output = Global;

    #[inline]
    fn index(&self, id: GlobalId) -> &Global {
        &self.globals[id]
    }
}

impl IndexMut<GlobalId> for Module {
    fn index_mut(&mut self, id: GlobalId) -> &mut Global {
        &mut self.globals[id]
    }
}

/// Globals.
impl Module {
    pub fn globals(&self) -> &[GlobalId] {
        &self.order
    }

    /// The functions that have a body.
    pub fn definitions(&self) -> Vec<GlobalId> {
        self.order.iter().copied().filter(|&id| self[id].body().is_some()).collect()
    }

    /// Of all bodies together.
    pub fn inst_count(&self) -> usize {
        self.order.iter().filter_map(|&id| self[id].body()).map(Body::inst_count).sum()
    }

    /// Empty for a numbered global.
    pub fn name(&self, id: GlobalId) -> &str {
        self[id].name.map_or("", |name| &self.symbols[name])
    }

    pub fn find_global(&self, name: &str) -> Option<GlobalId> {
        self.by_name.get(&self.symbols.find(name)?).copied()
    }

    /// The name must be free.
    pub fn add_global(&mut self, global: Global) -> GlobalId {
        let name = global.name;
        let id = self.globals.push(global);
        self.order.push(id);
        self.by_name.extend(name.map(|name| (name, id)));
        id
    }

    /// Drops the other globals, and the debug records that name them. Only metadata may still refer to them, and it will print `null`.
    pub fn retain_globals(&mut self, keep: impl Fn(GlobalId) -> bool) {
        self.forget_use_orders();
        self.order.retain(|&id| keep(id));
        self.by_name.retain(|_, id| keep(*id));
        for id in self.definitions() {
            let Some(body) = self[id].body().filter(|_| self[id].metadata != Attachments::NONE) else { continue };
            let is_lost = |&operand: &Value| operand.as_const().is_some_and(|it| self.names_any(it, &|id| !keep(id)));
            let is_stale = |&inst: &Inst| body[inst].op.is_debug() && body[inst].operands.iter().any(is_lost);
            let stale: Vec<_> = body.all_insts().filter(is_stale).collect();
            self.edit_body(id, |_, body| stale.into_iter().for_each(|record| body.remove(record)));
        }
    }

    /// Changes the order that they are printed in.
    pub fn sort_globals_by_key<K: Ord>(&mut self, key: impl Fn(&Global) -> K) {
        self.order.sort_by_key(|&id| key(&self.globals[id]));
    }

    fn names_any(&self, constant: Const, is_wanted: &dyn Fn(GlobalId) -> bool) -> bool {
        match &self.constants[constant].kind {
            &ConstKind::Global(id) => is_wanted(id),
            other => other.operands().iter().any(|&operand| self.names_any(operand, is_wanted)),
        }
    }

    /// Lends out a function's body, so that it and the module can be edited together. Until it is returned, the
    /// function appears to have an empty one.
    pub fn take_body(&mut self, id: GlobalId) -> Body {
        self[id].function_mut().and_then(|function| function.body.as_mut()).map(std::mem::take).unwrap_or_default()
    }

    pub fn return_body(&mut self, id: GlobalId, body: Body) {
        body.cache.drop_stale();
        if let Some(function) = self[id].function_mut() {
            function.body = Some(body);
        }
    }

    /// Takes a body, edits it, commits its replacements and returns it.
    pub fn edit_body<T>(&mut self, id: GlobalId, edit: impl FnOnce(&mut Module, &mut Body) -> T) -> T {
        let mut body = self.take_body(id);
        let result = edit(self, &mut body);
        body.commit_replacements();
        self.return_body(id, body);
        result
    }

    /// The function with this name, declared first if need be.
    pub fn declare(&mut self, name: &str, signature: Type, attributes: &[&str]) -> GlobalId {
        self.find_global(name).unwrap_or_else(|| {
            let mut function = Function { intrinsic: Intrinsic::from_name(name), ..Function::default() };
            function.attributes.function = self.flag_attributes(attributes);
            let name = self.symbols.intern(name);
            self.add_global(Global::new(Some(name), signature, GlobalKind::Function(Box::new(function))))
        })
    }

    pub fn declare_intrinsic(&mut self, intrinsic: Intrinsic, result: Type, params: &[Type]) -> GlobalId {
        let mut name = intrinsic.base_name().to_owned();
        for ty in intrinsic.overloaded_types(result, params) {
            name.push('.');
            self.mangle(ty, &mut name);
        }
        // LLVM supplies the attributes of its own intrinsics, but has to be told about ours.
        let attributes: &[&str] = match intrinsic {
            _ if name.starts_with("llvm.") => &[],
            _ if intrinsic.is_convergent() => &["convergent", "nounwind"],
            _ if intrinsic.is_pure() => &["nounwind", "readnone", "speculatable", "willreturn"],
            _ => &[],
        };
        let signature = self.types.function(result, params);
        self.declare(&name, signature, attributes)
    }

    /// Appends a type as the name of an overloaded intrinsic spells it.
    pub fn mangle(&self, ty: Type, name: &mut String) {
        if let Some((len, scalable)) = self.types.shape(ty) {
            name.push_str(&format!("{}v{len}", if scalable { "nx" } else { "" }));
        }
        name.push_str(&match self.types[self.types.scalar(ty)] {
            TypeData::Int(bits) => format!("i{bits}"),
            TypeData::Ptr(space) => format!("p{}", space.0),
            TypeData::Float(FloatKind::BFloat) => "bf16".to_owned(),
            TypeData::Float(kind) => format!("f{}", kind.bits()),
            _ => "any".to_owned(),
        });
    }

    /// The node that is attached as `!kind`.
    pub fn attachment(&self, all: Attachments, kind: &str) -> Option<Md> {
        self.metadata[all].iter().find(|pair| &self.symbols[pair.0] == kind).map(|pair| pair.1)
    }

    /// The attachments whose kinds `keep` accepts.
    #[inline]
    pub fn filter_attachments(&mut self, all: Attachments, keep: impl Fn(&str) -> bool) -> Attachments {
        if all == Attachments::NONE {
            return all;
        }
        self.metadata.filter(all, |kind, _| keep(&self.symbols[kind]))
    }

    /// The attachments with `node`, or with nothing, as their `!kind`.
    pub fn with_attachment(&mut self, all: Attachments, kind: &str, node: Option<Md>) -> Attachments {
        let kind = self.symbols.intern(kind);
        let others = self.metadata[all].iter().copied().filter(|pair| pair.0 != kind);
        let pairs: Vec<_> = others.chain(node.map(|node| (kind, node))).collect();
        self.metadata.attach(&pairs)
    }

    /// The attachments of a loop's back edge, with one more property in their `!llvm.loop`.
    pub fn with_loop_property(&mut self, all: Attachments, name: &str, values: &[MdOperand]) -> Attachments {
        let field = |value: MdOperand| MdField { name: None, value };
        let key = MdOperand::String(self.symbols.intern(name));
        let fields = [&[key], values].concat().into_iter().map(field).collect();
        let property = self.metadata.nodes.push(MdNode { fields, ..MdNode::default() });
        let mut fields = vec![field(MdOperand::Node(self.metadata.nodes.next_key()))];
        fields
            .extend(self.attachment(all, "llvm.loop").iter().flat_map(|&old| self.metadata[old].fields.iter().skip(1)));
        fields.push(field(MdOperand::Node(property)));
        let node = self.metadata.nodes.push(MdNode { distinct: true, fields, ..MdNode::default() });
        self.with_attachment(all, "llvm.loop", Some(node))
    }

    /// The nodes that `!name = !{…}` lists.
    pub fn named_metadata<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a MdNode> {
        let lists = self.metadata.named.iter().filter(move |entry| &self.symbols[entry.0] == name);
        lists.flat_map(|entry| &entry.1).map(|&node| &self.metadata[node])
    }

    pub fn triple(&self) -> &str {
        self.triple.map_or("", |triple| &self.symbols[triple])
    }

    /// A function's calling convention; empty for the default.
    pub fn convention(&self, id: GlobalId) -> &str {
        self[id].function().and_then(|function| function.convention).map_or("", |name| &self.symbols[name])
    }

    /// Whether this is a definition with a kernel's calling convention.
    pub fn is_kernel(&self, id: GlobalId) -> bool {
        self[id].body().is_some() && matches!(self.convention(id), "ptx_kernel" | "amdgpu_kernel" | "spir_kernel")
    }
}

/// Attributes.
impl Module {
    fn flag_attributes(&mut self, keys: &[&str]) -> AttrSet {
        let flags: Vec<_> =
            keys.iter().map(|key| Attribute { key: self.symbols.intern(key), value: AttrValue::Flag }).collect();
        self.attributes.intern(&flags)
    }

    pub fn attribute(&self, set: AttrSet, key: &str) -> Option<AttrValue> {
        self.attributes.find(&self.symbols, set, key)
    }

    /// The set without the attributes named in `removed`, and with `added` in the place of any of the same name.
    pub fn edit_attributes(&mut self, set: AttrSet, removed: &[&str], added: &[(&str, AttrValue)]) -> AttrSet {
        let is_gone = |key: &str| removed.contains(&key) || added.iter().any(|entry| entry.0 == key);
        let kept = self.attributes[set].iter().copied().filter(|it| !is_gone(&self.symbols[it.key]));
        let (strings, mut all): (Vec<_>, Vec<_>) = kept.partition(|it| matches!(it.value, AttrValue::String(_)));
        all.extend(added.iter().map(|&(key, value)| Attribute { key: self.symbols.intern(key), value }).chain(strings));
        self.attributes.intern(&all)
    }

    /// The alignment that a call promises for a pointer argument.
    pub fn argument_align(&self, call: &InstData, index: usize) -> Align {
        match call.op.call().and_then(|call| self.attribute(self.calls[call].attributes.param(index), "align")) {
            Some(AttrValue::Int(bytes)) => Align::dividing(bytes),
            _ => Align::dividing(1),
        }
    }

    pub fn function_attribute(&self, id: GlobalId, key: &str) -> Option<AttrValue> {
        self.attribute(self[id].function()?.attributes.function, key)
    }

    pub fn param_attribute(&self, id: GlobalId, index: usize, key: &str) -> Option<AttrValue> {
        self.attribute(self[id].function()?.attributes.param(index), key)
    }

    /// The type of what a pointer parameter points to, if the caller passes that and not the pointer.
    pub fn passed_by_value(&self, id: GlobalId, index: usize) -> Option<Type> {
        let attribute = ["byval", "byref"].iter().find_map(|key| self.param_attribute(id, index, key));
        if let Some(AttrValue::Type(ty)) = attribute { Some(ty) } else { None }
    }

    /// The value of a function's `"key"="value"` attribute.
    pub fn string_attribute(&self, id: GlobalId, key: &str) -> Option<&str> {
        let AttrValue::String(Some(value)) = self.function_attribute(id, key)? else { return None };
        Some(&self.symbols[value])
    }
}

/// Constants.
impl Module {
    #[inline]
    pub fn constant(&mut self, ty: Type, kind: ConstKind) -> Const {
        let ConstKind::Int(bits) = kind else { return self.constants.intern(ConstData { ty, kind }) };
        let recent = &mut self.recent_integers[(bits as usize >> 5 ^ ty.index()) % 8][bits as usize % 32];
        let is_same = |&known: &Const| {
            self.constants[known].ty == ty && matches!(self.constants[known].kind, ConstKind::Int(own) if own == bits)
        };
        recent.filter(is_same).unwrap_or_else(|| *recent.insert(self.constants.intern(ConstData { ty, kind })))
    }

    /// An integer or float with these bits, cut to the type's width; in every lane of a vector.
    pub fn number(&mut self, ty: Type, bits: u64) -> Value {
        let scalar = self.types.scalar(ty);
        let kind = match self.types[scalar] {
            TypeData::Int(width @ ..=64) => ConstKind::Int(arith::truncate(bits, width)),
            TypeData::Int(_) => ConstKind::Wide(self.symbols.intern(&bits.to_string())),
            TypeData::Float(kind) if kind.bits() <= 64 => ConstKind::Float(arith::truncate(bits, kind.bits())),
            _ => ConstKind::Zero,
        };
        let lane = self.constant(scalar, kind);
        (if scalar == ty { lane } else { self.constant(ty, ConstKind::Splat(lane)) }).into()
    }

    pub fn bool(&mut self, value: bool) -> Value {
        self.number(Type::I1, value.into())
    }

    pub fn zero(&mut self, ty: Type) -> Value {
        match self.types[ty] {
            TypeData::Int(_) | TypeData::Float(_) => self.number(ty, 0),
            _ => self.constant(ty, ConstKind::Zero).into(),
        }
    }

    pub fn undef(&mut self, ty: Type) -> Value {
        self.constant(ty, ConstKind::Undef).into()
    }

    pub fn poison(&mut self, ty: Type) -> Value {
        self.constant(ty, ConstKind::Poison).into()
    }

    pub fn address_of(&mut self, id: GlobalId) -> Value {
        let ty = self.types.ptr(self[id].space);
        self.constant(ty, ConstKind::Global(id)).into()
    }

    /// A global's address, if anything has ever used it.
    pub fn known_address_of(&self, id: GlobalId) -> Option<Value> {
        let ty = self.types.find(&TypeData::Ptr(self[id].space))?;
        self.constants.find(&ConstData { ty, kind: ConstKind::Global(id) }).map(Value::from)
    }

    #[inline]
    pub fn const_kind(&self, value: Value) -> Option<&ConstKind> {
        value.as_const().map(|constant| &self.constants[constant].kind)
    }

    /// A scalar integer constant, zero-extended.
    #[inline]
    pub fn as_int(&self, value: Value) -> Option<u64> {
        if let &ConstKind::Int(bits) = self.const_kind(value)? { Some(bits) } else { None }
    }

    /// A scalar integer constant, sign-extended.
    pub fn as_signed(&self, value: Value) -> Option<i64> {
        let width = self.types.int_bits(self.constants[value.as_const()?].ty)?;
        Some(arith::sign_extend(self.as_int(value)?, width))
    }

    /// The bits of a scalar integer or float constant.
    #[inline]
    pub fn as_bits(&self, value: Value) -> Option<u64> {
        if let &(ConstKind::Int(bits) | ConstKind::Float(bits)) = self.const_kind(value)? { Some(bits) } else { None }
    }

    #[inline]
    pub fn as_global(&self, value: Value) -> Option<GlobalId> {
        if let &ConstKind::Global(id) = self.const_kind(value)? { Some(id) } else { None }
    }

    /// Whether the value is `undef` or `poison`.
    #[inline]
    pub fn is_undefined(&self, value: Value) -> bool {
        matches!(self.const_kind(value), Some(ConstKind::Undef | ConstKind::Poison))
    }

    /// A field, element or lane of a constant, unless that takes evaluating an expression.
    pub fn constant_member(&mut self, constant: Const, index: u64) -> Option<Value> {
        let ty = self.constants[constant].ty;
        let member = self.types.member(ty, index).filter(|_| Some(index) < self.types.member_count(ty))?;
        Some(match self.constants[constant].kind {
            ConstKind::Aggregate(ref members) => members[index as usize].into(),
            ConstKind::Bytes(ref bytes) => self.number(member, bytes[index as usize].into()),
            ConstKind::Splat(lane) => lane.into(),
            ConstKind::Zero => self.zero(member),
            ConstKind::Undef => self.undef(member),
            ConstKind::Poison => self.poison(member),
            _ => return None,
        })
    }
}

/// A `getelementptr`'s byte offset: `constant` plus each sign-extended index times its scale.
#[derive(Default)]
pub struct GepTerms {
    pub constant: i64,
    pub scaled: SmallVec<[(Value, u64); 2]>,
}

/// Instructions.
impl Module {
    #[inline]
    pub fn type_of(&self, body: &Body, value: Value) -> Type {
        match value.kind() {
            ValueKind::Inst(inst) => body[inst].ty,
            ValueKind::Param(index) => body.params[index].ty,
            ValueKind::Const(constant) => self.constants[constant].ty,
            ValueKind::Block(_) => Type::LABEL,
        }
    }

    /// The address space of a scalar pointer.
    #[inline]
    pub fn space_of(&self, body: &Body, value: Value) -> Option<AddressSpace> {
        self.types.address_space(self.type_of(body, value))
    }

    /// The function that a call names, provided that the call has the function's type.
    #[inline]
    pub fn callee(&self, data: &InstData) -> Option<GlobalId> {
        self.named_callee(data.op.call()?, data)
    }

    #[inline]
    fn named_callee(&self, call: CallId, data: &InstData) -> Option<GlobalId> {
        let id = self.as_global(data.operands[0])?;
        let global = &self[id];
        (global.value_type == self.calls[call].signature && global.function().is_some()).then_some(id)
    }

    #[inline]
    pub fn intrinsic(&self, data: &InstData) -> Option<Intrinsic> {
        let Op::Call(_) = data.op else { return None };
        self[self.callee(data)?].function()?.intrinsic
    }

    /// A call's arguments.
    #[inline]
    pub fn arguments<'a>(&self, data: &'a InstData) -> &'a [Value] {
        data.op.call().map_or(&[], |call| &data.operands[1..=self.calls[call].argument_count])
    }

    /// The alignment that an access of `ty` promises.
    pub fn align_of_access(&self, access: Access, ty: Type) -> Align {
        access.align.unwrap_or(Align::dividing(self.types.align_of(ty)))
    }

    /// Takes apart a well-formed `getelementptr`'s indices.
    pub fn gep_terms(&self, source: Type, indices: &[Value]) -> GepTerms {
        let (mut terms, mut ty) = (GepTerms::default(), source);
        for (position, &index) in indices.iter().enumerate() {
            let known = match self.const_kind(index) {
                Some(ConstKind::Zero) => Some(0),
                Some(&ConstKind::Splat(lane)) => self.as_signed(lane.into()),
                _ => self.as_signed(index),
            };
            let offset_of = |at: u64| match position {
                0 => self.types.size_of(ty).wrapping_mul(at),
                _ => self.types.member_offset(ty, at),
            };
            match known {
                Some(at) => terms.constant = terms.constant.wrapping_add(offset_of(at as u64) as i64),
                None => terms.scaled.push((index, offset_of(1))),
            }
            if position > 0 {
                ty = self.types.member(ty, known.unwrap_or(0) as u64).unwrap_or(ty);
            }
        }
        terms
    }
}
