//! Dead stores: those that every path overwrites or abandons before anything can see them, and those that store what
//! memory holds already.

use crate::accesses::{Accesses, PATIENCE};
use crate::{Pass, Remarks, Run, remove_dead_code};
use rustc_hash::{FxHashMap, FxHashSet};
use warpglass_analysis::effects::Behaviour;
use warpglass_analysis::{Location, ObjectKind};
use warpglass_ir::*;

pub static DSE: Pass = Pass {
    name: "dse",
    summary: "Removes stores that nothing can see",
    run: Run::Function(|module, id, body, remarks| Ok(run(module, id, body, remarks))),
};

struct Judge<'a> {
    module: &'a Module,
    body: &'a Body,
    accesses: &'a Accesses,
}

enum Fate {
    /// On some path, by this instruction.
    Overwritten(Inst),
    Abandoned,
    Seen(Option<Inst>),
}

fn run(module: &mut Module, function: GlobalId, body: &mut Body, remarks: &mut Remarks) -> bool {
    let accesses = &Accesses::new(module, function, body);
    let (judge, blocks) = (Judge { module, body, accesses }, accesses.flow.cfg.order());
    let writers = blocks.iter().flat_map(|&block| accesses.writers(block));
    let stores: Vec<_> = writers.filter_map(|&inst| Some((inst, judge.written(inst)?))).collect();
    // Looking ahead is worth it only where a later store starts at the same address or covers several.
    let last_at: FxHashMap<_, _> = stores.iter().map(|&(inst, place)| (place.address, inst)).collect();
    let is_bulk = |store: &&(Inst, Location)| matches!(body[store.0].op, Op::Call(_));
    let in_bulk: FxHashSet<_> = stores.iter().filter(is_bulk).map(|store| store.1.address.family).collect();
    let (loaded, mut changed) = (std::cell::OnceCell::new(), false);
    for (store, place) in stores {
        let (judge, span) = (Judge { module, body, accesses }, body[store].span);
        let object = accesses.aliasing.object(place.address.family);
        let is_repeated = last_at[&place.address] != store || in_bulk.contains(&place.address.family);
        let last = last_at[&place.address];
        let is_stored_again = || {
            let is_later =
                body.parent(last).is_some_and(|it| last != store && accesses.flow.dominates(body.block_of(store), it));
            is_later && judge.written(last).is_some_and(|later| later.covers(place))
        };
        let is_unread = || !loaded.get_or_init(|| judge.loaded_objects()).contains(&object.root);
        let reason = if judge.changes_nothing(store, place) {
            "it stores nothing new".to_owned()
        } else if accesses.aliasing.is_unshared(module, body, object) && is_unread() {
            "nothing reads its variable".to_owned()
        } else if is_repeated || object.kind == ObjectKind::Slot {
            match judge.fate(store, place) {
                Fate::Overwritten(later) => format!("{} overwrites it first", remarks.cite(module, &body[later])),
                Fate::Abandoned => "its variable ends before anything reads it".to_owned(),
                Fate::Seen(reader) => {
                    let reader = reader.filter(|_| is_stored_again()).map(|reader| remarks.cite(module, &body[reader]));
                    reader.into_iter().for_each(|who| {
                        remarks.missed("store-kept", span, || {
                            format!("kept, though it is stored again: {who} may see it")
                        });
                    });
                    continue;
                }
            }
        } else {
            continue;
        };
        remarks.applied("dead-store", span, || format!("this store is removed: {reason}"));
        body.remove(store);
        changed = true;
    }
    if changed {
        remove_dead_code(module, body);
    }
    changed
}

impl Judge<'_> {
    /// What the instruction surely overwrites, if it does nothing else that matters.
    fn written(&self, inst: Inst) -> Option<Location> {
        let (module, body, data) = (self.module, self.body, &self.body[inst]);
        match (data.op, module.intrinsic(data)) {
            (Op::Store(_), _) => self.accesses.plain(module, body, inst).map(|access| access.0),
            _ if Behaviour::of(module, data).synchronises => None,
            (_, Some(Intrinsic::MemCpy | Intrinsic::MemMove | Intrinsic::MemSet)) => {
                Some(self.accesses.aliasing.argument(module, body, data, 0)).filter(|place| place.size.is_some())
            }
            _ => None,
        }
    }

    fn loaded_objects(&self) -> FxHashSet<Value> {
        let (module, body, aliasing) = (self.module, self.body, &self.accesses.aliasing);
        let all = self.accesses.flow.cfg.order().iter().flat_map(|&block| self.accesses.within(block, None, None));
        let read = |&inst: &Inst| match module.intrinsic(&body[inst]) {
            Some(Intrinsic::MemCpy | Intrinsic::MemMove) => Some(aliasing.argument(module, body, &body[inst], 1)),
            _ => aliasing.location(module, body, &body[inst]).filter(|_| !matches!(body[inst].op, Op::Store(_))),
        };
        all.filter_map(read).map(|place| aliasing.object(place.address.family).root).collect()
    }

    /// Whether it stores `undef`, or what was loaded from the same place with no change since.
    fn changes_nothing(&self, store: Inst, place: Location) -> bool {
        let (module, body) = (self.module, self.body);
        let value = body[store].operands[0];
        let is_from_here = |&load: &Inst| self.accesses.plain(module, body, load).is_some_and(|it| it.0 == place);
        let point = |inst: Inst| (body.block_of(inst), Some(inst));
        let is_fresh =
            |load: Inst| self.accesses.change_between(module, body, place, point(load), point(store)).is_none();
        module.is_undefined(value) && matches!(body[store].op, Op::Store(_))
            || value.as_inst().filter(is_from_here).is_some_and(is_fresh)
    }

    fn fate(&self, store: Inst, place: Location) -> Fate {
        let (module, body, Accesses { flow, aliasing, .. }) = (self.module, self.body, self.accesses);
        let object = aliasing.object(place.address.family);
        let ends_life = |data: &InstData| {
            module.intrinsic(data) == Some(Intrinsic::LifetimeEnd) && data.operands.last() == Some(&object.root)
        };
        let (mut work, mut seen) = (vec![(body.block_of(store), Some(store))], FxHashSet::default());
        let (mut fate, mut steps) = (Fate::Abandoned, 0);
        'paths: while let Some((block, after)) = work.pop() {
            for &inst in self.accesses.within(block, after, None).iter().filter(|&&inst| body.parent(inst).is_some()) {
                steps += 1;
                if steps > PATIENCE || aliasing.may_read(module, body, &body[inst], place) {
                    return Fate::Seen((steps <= PATIENCE).then_some(inst));
                } else if self.written(inst).is_some_and(|later| later.covers(place)) {
                    fate = Fate::Overwritten(inst);
                    continue 'paths;
                } else if object.kind == ObjectKind::Slot && ends_life(&body[inst]) {
                    continue 'paths;
                }
            }
            // Round a loop, the same address may name another place.
            let is_open = |to: Block| {
                steps += 1;
                steps > PATIENCE || flow.retreats(block, to)
            };
            let is_last = body.successors(block).next().is_none();
            if is_last && object.kind != ObjectKind::Slot || body.successors(block).any(is_open) {
                return Fate::Seen(None);
            }
            work.extend(body.successors(block).filter(|&to| seen.insert(to)).map(|to| (to, None)));
        }
        fate
    }
}
