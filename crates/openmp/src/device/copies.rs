//! Gives a kernel functions of its own, which can then be changed to suit it. Only those are copied that other code may
//! use too: another kernel, the host, or another module.

use rustc_hash::{FxHashMap, FxHashSet};
use warpglass_analysis::reached_globals;
use warpglass_ir::*;

/// Some of a function's operands, each as its instruction and position.
pub type Edges = fn(&Module, &Body) -> Vec<(Inst, usize)>;

pub const ALL_OPERANDS: Edges = |_, body| constant_operands(body, |_, _| true);

pub fn constant_operands(body: &Body, is_wanted: impl Fn(&InstData, usize) -> bool) -> Vec<(Inst, usize)> {
    let insts = body.all_insts().filter(|&inst| !body[inst].op.is_debug());
    let all = insts.flat_map(|inst| (0..body[inst].operands.len()).map(move |index| (inst, index)));
    all.filter(|&(inst, index)| body[inst].operands[index].as_const().is_some() && is_wanted(&body[inst], index))
        .collect()
}

fn globals_in(module: &Module, constant: Const, visit: &mut dyn FnMut(GlobalId)) {
    match &module.constants[constant].kind {
        &ConstKind::Global(id) => visit(id),
        other => other.operands().iter().for_each(|&operand| globals_in(module, operand, visit)),
    }
}

/// The globals that a function's `edges` or a variable's contents name, once for each mention.
pub fn references(module: &Module, id: GlobalId, edges: Edges) -> Vec<GlobalId> {
    let mut found = Vec::new();
    module[id].operands().into_iter().for_each(|constant| globals_in(module, constant, &mut |it| found.push(it)));
    let Some(body) = module[id].body() else { return found };
    let constants = edges(module, body).into_iter().filter_map(|(inst, index)| body[inst].operands[index].as_const());
    constants.for_each(|constant| globals_in(module, constant, &mut |it| found.push(it)));
    found
}

pub struct Copies {
    /// Never too low.
    mentions: SecondaryMap<GlobalId, u32>,
    /// What may have lost its last use.
    doubtful: FxHashSet<GlobalId>,
}

impl Copies {
    pub fn new(module: &Module) -> Copies {
        let mut copies = Copies { mentions: SecondaryMap::new(), doubtful: FxHashSet::default() };
        module.globals().iter().for_each(|&id| copies.count(module, id));
        copies
    }

    fn count(&mut self, module: &Module, id: GlobalId) {
        references(module, id, ALL_OPERANDS).into_iter().for_each(|it| self.mentions[it] += 1);
    }

    /// Makes `members` reachable only by `edges` from the kernel and from each other, and gives them as they then are.
    pub fn separate(
        &mut self,
        module: &mut Module,
        kernel: GlobalId,
        members: &[GlobalId],
        edges: Edges,
    ) -> Vec<GlobalId> {
        let mut inside = FxHashMap::<GlobalId, u32>::default();
        let links: FxHashMap<_, _> =
            members.iter().chain([&kernel]).map(|&id| (id, references(module, id, edges))).collect();
        links.values().flatten().for_each(|&id| *inside.entry(id).or_default() += 1);
        let is_used_elsewhere =
            |id: &GlobalId| !module[*id].linkage.is_local() || inside.get(id).is_none_or(|&it| it < self.mentions[*id]);
        let (mut work, mut shared): (Vec<_>, _) =
            (members.iter().copied().filter(is_used_elsewhere).collect(), FxHashSet::default());
        while let Some(id) = work.pop() {
            if let Some(next) = links.get(&id).filter(|_| id != kernel && shared.insert(id)) {
                work.extend(next);
            }
        }
        let mut heirs = FxHashMap::default();
        for &id in members.iter().filter(|id| shared.contains(id)) {
            let heir = copy(module, id);
            heirs.insert(id, heir);
            self.count(module, heir);
            self.doubtful.insert(id);
        }
        let own: Vec<_> = members.iter().map(|id| *heirs.get(id).unwrap_or(id)).collect();
        if !heirs.is_empty() {
            own.iter().chain([&kernel]).for_each(|&id| self.redirect(module, id, &heirs, edges));
        }
        own
    }

    fn redirect(&mut self, module: &mut Module, id: GlobalId, heirs: &FxHashMap<GlobalId, GlobalId>, edges: Edges) {
        if let Some(old) = module[id].variable().and_then(|variable| variable.initializer) {
            let new = self.redirected(module, old, heirs);
            if let GlobalKind::Variable(variable) = &mut module[id].kind {
                variable.initializer = Some(new);
            }
        }
        let Some(edges) = module[id].body().map(|body| edges(module, body)) else { return };
        module.edit_body(id, |module, body| {
            for (inst, index) in edges {
                if let Some(old) = body[inst].operands[index].as_const() {
                    body[inst].operands[index] = self.redirected(module, old, heirs).into();
                }
            }
        });
    }

    fn redirected(&mut self, module: &mut Module, old: Const, heirs: &FxHashMap<GlobalId, GlobalId>) -> Const {
        let ConstData { ty, ref kind } = module.constants[old];
        let kind = match *kind {
            ConstKind::Global(id) if heirs.contains_key(&id) => {
                self.mentions[id] = self.mentions[id].saturating_sub(1);
                self.mentions[heirs[&id]] += 1;
                ConstKind::Global(heirs[&id])
            }
            _ if kind.operands().is_empty() => return old,
            _ => {
                let mut kind = kind.clone();
                kind.operands_mut().iter_mut().for_each(|operand| *operand = self.redirected(module, *operand, heirs));
                kind
            }
        };
        module.constant(ty, kind)
    }

    pub fn may_be_unused(&mut self, id: GlobalId) {
        self.doubtful.insert(id);
    }

    /// Drops the originals that nothing uses any more.
    pub fn finish(mut self, module: &mut Module) {
        self.doubtful.retain(|&id| module[id].linkage.is_local() || module[id].is_declaration());
        let roots = module.globals().iter().copied().filter(|id| !self.doubtful.contains(id));
        let live: FxHashSet<_> = reached_globals(module, roots).into_iter().collect();
        module.retain_globals(|id| live.contains(&id));
    }
}

/// Two functions cannot share their debug information, so the copy has none.
fn copy(module: &mut Module, id: GlobalId) -> GlobalId {
    let name = Some(module.free_name(&format!("{}.own", module.name(id))));
    let (linkage, metadata) = (Linkage::Internal, Attachments::NONE);
    let heir = Global { name, linkage, metadata, qualifiers: Vec::new(), comdat: None, ..module[id].clone() };
    let heir = module.add_global(heir);
    if module[id].metadata != Attachments::NONE && module[id].body().is_some() {
        module.edit_body(heir, |module, body| {
            for inst in body.snapshot(body.blocks()) {
                let metadata = body[inst].metadata;
                body[inst].metadata = module.filter_attachments(metadata, |kind| !matches!(kind, "dbg" | "DIAssignID"));
                if body[inst].op.is_debug() {
                    body.remove(inst);
                }
            }
        });
    }
    heir
}
