//! The module: every table, and its globals. The files beside this have the questions that need more than one table.

mod attributes;
mod constants;
mod declarations;
mod fork;
mod instructions;
mod metadata;
mod renumbering;

pub use fork::Fork;
pub use instructions::GepTerms;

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
    /// While the limit is divided among batches of functions, how far the one at hand may take that count.
    pub unroll_ceiling: Option<u64>,
    /// Counts changes to globals other than to their bodies, which a [`Fork`] would lose.
    pub global_edits: u64,
    /// A shortcut into `constants`.
    recent_integers: [[Option<Const>; 32]; 8],
    /// A shortcut to declarations, by the types of the result and the parameters.
    intrinsics: FxHashMap<(Intrinsic, SmallVec<[Type; 4]>), GlobalId>,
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
        self.global_edits += 1;
        &mut self.globals[id]
    }
}

impl Module {
    pub fn globals(&self) -> &[GlobalId] {
        &self.order
    }

    /// The functions that have a body.
    pub fn definitions(&self) -> Vec<GlobalId> {
        self.order.iter().copied().filter(|&id| self[id].body().is_some()).collect()
    }

    /// How many instructions a function has; none for any other global.
    pub fn size_of(&self, id: GlobalId) -> usize {
        self[id].body().map_or(0, Body::inst_count)
    }

    /// Of all bodies together.
    pub fn inst_count(&self) -> usize {
        self.order.iter().map(|&id| self.size_of(id)).sum()
    }

    /// Empty for a numbered global.
    pub fn name(&self, id: GlobalId) -> &str {
        self[id].name.map_or("", |name| &self.symbols[name])
    }

    pub fn find_global(&self, name: &str) -> Option<GlobalId> {
        self.by_name.get(&self.symbols.find(name)?).copied()
    }

    /// `name`, or the first of `name.1`, `name.2` and so on that no global has.
    pub fn free_name(&mut self, name: &str) -> Symbol {
        // Counting on from the number of globals finds a free one at once.
        let numbers = [1, 2, 3].into_iter().chain(self.globals().len()..);
        let mut names = [name.to_owned()].into_iter().chain(numbers.map(|number| format!("{name}.{number}")));
        let free = names.find(|name| self.find_global(name).is_none()).expect("there are more names than globals");
        self.symbols.intern(&free)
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
        self.global_edits += 1;
        self.forget_use_orders();
        for id in self.order.extract_if(.., |&mut id| !keep(id)) {
            let body = self.globals[id].function_mut().and_then(|function| function.body.as_mut());
            body.into_iter().for_each(Body::empty);
        }
        self.by_name.retain(|_, id| keep(*id));
        self.intrinsics.retain(|_, id| keep(*id));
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
        self.global_edits += 1;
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
        let body = self.globals[id].function_mut().and_then(|function| function.body.as_mut());
        body.map(std::mem::take).unwrap_or_default()
    }

    pub fn return_body(&mut self, id: GlobalId, mut body: Body) {
        body.cache.drop_stale();
        if let Some(function) = self.globals[id].function_mut() {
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
