//! From the ids of a [`Fork`] to those of the module that it is joined to.

use crate::*;

/// How many entries each table has.
#[derive(Clone, Copy)]
pub(super) struct TableSizes {
    symbols: usize,
    types: usize,
    attributes: usize,
    paths: usize,
    globals: usize,
    calls: usize,
    constants: usize,
    nodes: usize,
    attachments: usize,
}

impl TableSizes {
    pub fn of(module: &Module) -> TableSizes {
        TableSizes {
            symbols: module.symbols.count(),
            types: module.types.layouts.len(),
            attributes: module.attributes.count(),
            paths: module.paths.count(),
            globals: module.globals.len(),
            calls: module.calls.count(),
            constants: module.constants.count(),
            nodes: module.metadata.nodes.len(),
            attachments: module.metadata.attachments.count(),
        }
    }

    pub fn total(self) -> usize {
        let TableSizes { symbols, types, attributes, paths, globals, calls, constants, nodes, attachments } = self;
        symbols + types + attributes + paths + globals + calls + constants + nodes + attachments
    }
}

/// The ids of one table. Those from before the fork stay as they are.
struct Ids<K> {
    shared: usize,
    added: Vec<K>,
}

impl<K: EntityRef> Ids<K> {
    fn after(shared: usize) -> Self {
        Ids { shared, added: Vec::new() }
    }

    /// Those below `count` that have no new id yet.
    fn unknown(&self, count: usize) -> impl Iterator<Item = K> + use<K> {
        (self.shared + self.added.len()..count).map(K::new)
    }

    #[inline]
    fn of(&self, id: K) -> K {
        id.index().checked_sub(self.shared).map_or(id, |index| self.added[index])
    }

    fn of_some(&self, id: Option<K>) -> Option<K> {
        id.map(|id| self.of(id))
    }

    /// Says whether the id is now another.
    #[inline]
    fn update(&self, id: &mut K) -> bool {
        id.index() >= self.shared && std::mem::replace(id, self.of(*id)) != *id
    }

    #[inline]
    fn update_some(&self, id: &mut Option<K>) -> bool {
        id.as_mut().is_some_and(|id| self.update(id))
    }

    fn of_all<C: FromIterator<K>>(&self, ids: &[K]) -> C {
        ids.iter().map(|&id| self.of(id)).collect()
    }
}

pub(super) struct Renumbering {
    symbols: Ids<Symbol>,
    types: Ids<Type>,
    attributes: Ids<AttrSet>,
    paths: Ids<PathId>,
    globals: Ids<GlobalId>,
    calls: Ids<CallId>,
    constants: Ids<Const>,
    nodes: Ids<Md>,
    attachments: Ids<Attachments>,
}

impl Renumbering {
    /// Gives `module` all that `fork` has beyond the `shared` entries. Each table comes after those that it names, but
    /// the nodes' ids are known from the start.
    pub fn adopt(module: &mut Module, fork: &Module, shared: TableSizes) -> Renumbering {
        let sizes = TableSizes::of(fork);
        let mut ids = Renumbering {
            symbols: Ids::after(shared.symbols),
            types: Ids::after(shared.types),
            attributes: Ids::after(shared.attributes),
            paths: Ids::after(shared.paths),
            globals: Ids::after(shared.globals),
            calls: Ids::after(shared.calls),
            constants: Ids::after(shared.constants),
            nodes: Ids::after(shared.nodes),
            attachments: Ids::after(shared.attachments),
        };
        ids.nodes.added.extend((module.metadata.nodes.len()..).take(sizes.nodes - shared.nodes).map(Md::new));
        for id in ids.symbols.unknown(sizes.symbols) {
            ids.symbols.added.push(module.symbols.intern(&fork.symbols[id]));
        }
        for id in ids.types.unknown(sizes.types) {
            ids.types.added.push(module.types.intern(ids.type_data(&fork.types[id])));
        }
        for id in ids.attributes.unknown(sizes.attributes) {
            let set: Vec<_> = fork.attributes[id].iter().map(|&attribute| ids.attribute(attribute)).collect();
            ids.attributes.added.push(module.attributes.intern(&set));
        }
        for id in ids.paths.unknown(sizes.paths) {
            ids.paths.added.push(module.paths.intern(fork.paths[id].clone()));
        }
        for id in ids.attachments.unknown(sizes.attachments) {
            let pair = |&(kind, node): &(Symbol, Md)| (ids.symbols.of(kind), ids.nodes.of(node));
            ids.attachments.added.push(module.metadata.attach(&fork.metadata[id].iter().map(pair).collect::<Vec<_>>()));
        }
        for id in ids.calls.unknown(sizes.calls) {
            ids.calls.added.push(module.calls.intern(ids.call(&fork.calls[id])));
        }
        for id in ids.constants.unknown(sizes.constants) {
            // A variable comes after its contents, and before its address.
            if let ConstKind::Global(global) = fork.constants[id].kind {
                ids.adopt_globals(module, fork, global.index() + 1);
            }
            ids.constants.added.push(module.constants.intern(ids.constant(&fork.constants[id])));
        }
        ids.adopt_globals(module, fork, sizes.globals);
        for node in fork.metadata.nodes.values().skip(shared.nodes) {
            module.metadata.nodes.push(ids.node(node));
        }
        ids
    }

    fn adopt_globals(&mut self, module: &mut Module, fork: &Module, count: usize) {
        for id in self.globals.unknown(count) {
            let (name, mut global) = (fork.name(id), fork[id].clone());
            (global.name, global.value_type) = (self.symbols.of_some(global.name), self.types.of(global.value_type));
            let adopted = match &mut global.kind {
                GlobalKind::Function(function) if function.body.is_none() => {
                    function.attributes = self.attribute_list(&function.attributes);
                    module.find_global(name).unwrap_or_else(|| module.add_global(global))
                }
                GlobalKind::Variable(variable) => {
                    variable.initializer = self.constants.of_some(variable.initializer);
                    module.own_variable(name.trim_end_matches('_'), global)
                }
                _ => unreachable!("a fork adds only declarations and variables"),
            };
            self.globals.added.push(adopted);
        }
    }

    /// A body that keeps all its ids keeps its analyses too.
    pub fn body(&self, body: &mut Body) {
        for param in &mut body.params {
            _ = (self.types.update(&mut param.ty), self.symbols.update_some(&mut param.name));
        }
        for block in (0..body.block_capacity()).map(Block::new) {
            self.symbols.update_some(&mut body[block].name);
        }
        body.edit_each(|data| {
            let mut changed = self.op(&mut data.op) | self.types.update(&mut data.ty);
            changed |= self.attachments.update(&mut data.metadata) | self.symbols.update_some(&mut data.name);
            for operand in &mut data.operands {
                let Some(mut constant) = operand.as_const() else { continue };
                if self.constants.update(&mut constant) {
                    (*operand, changed) = (constant.into(), true);
                }
            }
            changed
        });
    }

    #[inline]
    fn op(&self, op: &mut Op) -> bool {
        use Op::*;
        match op {
            Invoke(call) | CallBr(call) | Call(call) => self.calls.update(call),
            ExtractValue(path) | InsertValue(path) => self.paths.update(path),
            Alloca { allocated: ty, .. } | Gep { source: ty } => self.types.update(ty),
            Load(access) | Store(access) | Fence(access) | CmpXchg { access, .. } | AtomicRmw(_, access) => {
                self.symbols.update_some(&mut access.scope)
            }
            Ret | Br | CondBr | Switch | IndirectBr | Resume | CatchSwitch { .. } | CatchRet | CleanupRet => false,
            Unreachable | FNeg | Binary(_) | Cast(_) | ICmp(_) | FCmp(_) | Select | Freeze | Phi | VaArg => false,
            ExtractElement | InsertElement | ShuffleVector | LandingPad { .. } | CatchPad | CleanupPad => false,
            Debug { .. } => false,
        }
    }

    fn type_data(&self, data: &TypeData) -> TypeData {
        use TypeData::*;
        match *data {
            Void | Label | Metadata | Token | X86Amx | Int(_) | Float(_) | Ptr(_) => data.clone(),
            Vector { len, scalable, element } => Vector { len, scalable, element: self.types.of(element) },
            Array { len, element } => Array { len, element: self.types.of(element) },
            Struct(StructBody { ref fields, packed }) => {
                Struct(StructBody { fields: self.types.of_all(fields), packed })
            }
            Named { name, numbered } => Named { name: self.symbols.of(name), numbered },
            Function(Signature { result, ref params, variadic }) => {
                Function(Signature { result: self.types.of(result), params: self.types.of_all(params), variadic })
            }
            Target { name, ref types, ref integers } => {
                Target { name: self.symbols.of(name), types: self.types.of_all(types), integers: integers.clone() }
            }
        }
    }

    fn attribute(&self, Attribute { key, value }: Attribute) -> Attribute {
        let value = match value {
            AttrValue::Flag | AttrValue::Int(_) => value,
            AttrValue::Type(ty) => AttrValue::Type(self.types.of(ty)),
            AttrValue::Arguments(text) => AttrValue::Arguments(self.symbols.of(text)),
            AttrValue::String(text) => AttrValue::String(self.symbols.of_some(text)),
        };
        Attribute { key: self.symbols.of(key), value }
    }

    fn attribute_list(&self, AttrList { function, result, params }: &AttrList) -> AttrList {
        let sets = &self.attributes;
        AttrList { function: sets.of(*function), result: sets.of(*result), params: sets.of_all(params) }
    }

    fn call(&self, info: &CallInfo) -> CallInfo {
        let &CallInfo { signature, argument_count, convention, tail, space, ref attributes, ref bundles } = info;
        let (signature, convention) = (self.types.of(signature), self.symbols.of_some(convention));
        let (attributes, bundles) = (self.attribute_list(attributes), bundles.iter());
        let bundles = bundles.map(|&(tag, count)| (self.symbols.of(tag), count)).collect();
        CallInfo { signature, argument_count, convention, tail, space, attributes, bundles }
    }

    fn constant(&self, ConstData { ty, kind }: &ConstData) -> ConstData {
        use ConstKind::*;
        let mut kind = kind.clone();
        kind.operands_mut().iter_mut().for_each(|operand| *operand = self.constants.of(*operand));
        match &mut kind {
            Int(_) | Float(_) | Zero | Undef | Poison | Bytes(_) | BlockAddress(_) => {}
            Aggregate(_) | Splat(_) | PtrAuth(_) | Metadata(MdOperand::Const(_)) => {}
            Wide(text) | Qualified(text, _) => *text = self.symbols.of(*text),
            Global(id) => *id = self.globals.of(*id),
            Expr(expr) => _ = (self.op(&mut expr.op), self.symbols.update_some(&mut expr.in_range)),
            InlineAsm(assembly) => {
                let crate::InlineAsm { qualifiers, text, constraints } = &mut **assembly;
                qualifiers.iter_mut().chain([text, constraints]).for_each(|text| *text = self.symbols.of(*text));
            }
            Metadata(operand) => *operand = self.md_operand(*operand),
        }
        ConstData { ty: self.types.of(*ty), kind }
    }

    fn node(&self, node: &MdNode) -> MdNode {
        let field =
            |&MdField { name, value }| MdField { name: self.symbols.of_some(name), value: self.md_operand(value) };
        MdNode { kind: self.symbols.of_some(node.kind), fields: node.fields.iter().map(field).collect(), ..*node }
    }

    fn md_operand(&self, operand: MdOperand) -> MdOperand {
        match operand {
            MdOperand::Null => operand,
            MdOperand::Node(node) => MdOperand::Node(self.nodes.of(node)),
            MdOperand::Const(constant) => MdOperand::Const(self.constants.of(constant)),
            MdOperand::String(text) => MdOperand::String(self.symbols.of(text)),
            MdOperand::Text(text) => MdOperand::Text(self.symbols.of(text)),
            MdOperand::Word(text) => MdOperand::Word(self.symbols.of(text)),
        }
    }
}
