//! Which arrays each pointer may be into.
//!
//! An address is followed through integers and through memory, regardless of order or offset: whatever is loaded from
//! an array may be any address that is stored anywhere in it.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use warpglass_analysis::Uses;
use warpglass_gpu::{is_dynamic_shared, is_narrow};
use warpglass_ir::*;

/// The most arrays that one access may choose between.
pub const CHOICES: usize = 64;

#[derive(Clone, Default)]
pub struct Origin {
    /// Parameters, variables and stack slots; one more than [`CHOICES`] stands for any number.
    pub roots: SmallVec<[Value; 2]>,
    /// Whether it may also be a number that the kernel did not make from one of those.
    pub is_foreign: bool,
}

impl Origin {
    fn at(root: Value) -> Origin {
        Origin { roots: SmallVec::from_slice(&[root]), is_foreign: false }
    }

    /// Says whether that added anything.
    fn include(&mut self, other: &Origin) -> bool {
        let before = (self.roots.len(), self.is_foreign);
        self.roots.extend_from_slice(&other.roots);
        self.roots.sort_unstable();
        self.roots.dedup();
        self.roots.truncate(CHOICES + 1);
        self.is_foreign |= other.is_foreign;
        before != (self.roots.len(), self.is_foreign)
    }
}

#[derive(Default)]
struct Contents {
    /// Of all that is stored in the array.
    origin: Origin,
    readers: FxHashSet<Inst>,
}

#[derive(Default)]
pub struct Provenance {
    /// Whether any integer becomes a pointer. If none does, only pointers are followed.
    pub follows_numbers: bool,
    /// All dynamic shared variables are one array, which the first stands for.
    dynamic_shared: Option<Value>,
    values: SecondaryMap<Inst, Origin>,
    arrays: FxHashMap<Value, Contents>,
}

impl Provenance {
    /// In each of the `links`, the first array starts with a pointer into the second.
    pub fn new(module: &Module, body: &Body, links: &[[Value; 2]]) -> Provenance {
        let casts: Vec<_> = body.all_insts().filter(|&inst| body[inst].op == Op::Cast(CastOp::IntToPtr)).collect();
        let mut provenance = Provenance { follows_numbers: !casts.is_empty(), ..Provenance::default() };
        for &[holder, target] in links.iter().filter(|_| !casts.is_empty()) {
            provenance.arrays.entry(holder).or_default().origin.include(&Origin::at(target));
        }
        provenance.spread(module, body);
        // Only now is it plain which numbers hold no address.
        let is_foreign =
            |&cast: &Inst| provenance.values[cast].roots.is_empty() && body[cast].operands[0].as_const().is_none();
        let foreign: Vec<_> = casts.into_iter().filter(is_foreign).collect();
        if !foreign.is_empty() {
            foreign.into_iter().for_each(|cast| provenance.values[cast].is_foreign = true);
            provenance.spread(module, body);
        }
        provenance
    }

    /// The array that `value` is the start of, if it is one.
    pub fn as_root(&mut self, module: &Module, body: &Body, value: Value) -> Option<Value> {
        match (value.kind(), module.as_global(value)) {
            (_, Some(id)) if is_dynamic_shared(module, id) => Some(*self.dynamic_shared.get_or_insert(value)),
            (_, Some(id)) => module[id].variable().map(|_| value),
            (ValueKind::Param(_), _) => module.space_of(body, value).map(|_| value),
            _ => body.definition(value).filter(|data| matches!(data.op, Op::Alloca { .. })).map(|_| value),
        }
    }

    pub fn of(&mut self, module: &Module, body: &Body, value: Value) -> Origin {
        match self.as_root(module, body, value) {
            Some(root) => Origin::at(root),
            None => value.as_inst().map(|inst| self.values[inst].clone()).unwrap_or_default(),
        }
    }

    fn spread(&mut self, module: &Module, body: &Body) {
        let (uses, follows_numbers) = (Uses::of(body), self.follows_numbers);
        let matters = |&inst: &Inst| follows_numbers || module.space_of(body, inst.into()).is_some();
        let mut work: std::collections::VecDeque<_> = body.all_insts().filter(matters).collect();
        let mut is_waiting = vec![true; body.inst_capacity()];
        while let Some(inst) = work.pop_front() {
            is_waiting[inst.index()] = false;
            let (mut affected, origin) = (self.store(module, body, &body[inst]), self.result(module, body, inst));
            if self.values[inst].include(&origin) {
                affected.extend(uses.users(inst).iter().copied().filter(matters));
            }
            work.extend(affected.into_iter().filter(|it| !std::mem::replace(&mut is_waiting[it.index()], true)));
        }
    }

    /// Gives the accesses that may now read something new.
    fn store(&mut self, module: &Module, body: &Body, data: &InstData) -> Vec<Inst> {
        let (value, pointer) = match (data.op, &data.operands[..]) {
            (Op::Store(_), &[value, pointer]) => (value, pointer),
            (Op::AtomicRmw(..) | Op::CmpXchg { .. }, &[pointer, .., value]) => (value, pointer),
            _ => return Vec::new(),
        };
        let (stored, mut readers) = (self.of(module, body, value), Vec::new());
        for root in self.of(module, body, pointer).roots {
            let contents = self.arrays.entry(root).or_default();
            if contents.origin.include(&stored) {
                readers.extend(&contents.readers);
            }
        }
        readers
    }

    fn result(&mut self, module: &Module, body: &Body, inst: Inst) -> Origin {
        let (data, mut origin) = (&body[inst], Origin::default());
        let sources = match (data.op, data.op.memory_access()) {
            (Op::Store(_) | Op::ICmp(_) | Op::FCmp(_), _) => &[],
            (_, Some((position, _))) => {
                for root in self.of(module, body, data.operands[position]).roots {
                    let contents = self.arrays.entry(root).or_default();
                    contents.readers.insert(inst);
                    origin.include(&contents.origin);
                }
                return origin;
            }
            (Op::Gep { .. }, _) => &data.operands[..1],
            _ => &data.operands[..],
        };
        sources.iter().for_each(|&source| _ = origin.include(&self.of(module, body, source)));
        if data.op == Op::Cast(CastOp::IntToPtr) && origin.roots.len() <= CHOICES {
            origin.roots.retain(|&mut root| can_reach(module, data.ty, module.type_of(body, root)));
        }
        origin
    }
}

/// Whether a pointer of this type can be into an array whose address has that one. Constant memory may be global.
fn can_reach(module: &Module, pointer: Type, array: Type) -> bool {
    pointer == Type::PTR || pointer == array || !is_narrow(module, pointer) && !is_narrow(module, array)
}
