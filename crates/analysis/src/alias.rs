//! Whether two accesses may touch the same bytes, by address space, object and offset. Types play no part: GPU code
//! breaks C's rule about them too often.
//!
//! An answer compares two pointers while the values that they are made from stay the same. It says nothing of different
//! iterations of a loop, unless one of the two is invariant in it.

use crate::address::{Addresses, Terms};
use crate::effects::Behaviour;
use crate::{Address, Family, Object, ObjectKind};
use std::sync::{Arc, OnceLock};
use warpglass_ir::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    pub address: Address,
    /// `None` stands for any part of the object.
    pub size: Option<u64>,
}

impl Location {
    pub fn covers(self, other: Location) -> bool {
        let end = |it: Location| Some(i128::from(it.address.offset) + i128::from(it.size?));
        self.address.family == other.address.family
            && self.address.offset <= other.address.offset
            && end(self).zip(end(other)).is_some_and(|(own, others)| own >= others)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlap {
    /// With the reason.
    No(&'static str),
    Maybe,
    Same,
}

pub struct Aliasing {
    function: GlobalId,
    addresses: Memo<Addresses>,
    /// For each slot, whether its address goes anywhere but into accesses.
    escapes: OnceLock<SecondaryMap<Inst, bool>>,
}

fn find_escapes(module: &Module, body: &Body) -> SecondaryMap<Inst, bool> {
    let (mut escapes, mut work) = (SecondaryMap::new(), Vec::new());
    let derives = |op: Op| matches!(op, Op::Gep { .. } | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast));
    let is_pointer = |inst: &Inst| module.types.address_space(body[*inst].ty).is_some();
    for (user, data) in body.all_insts().map(|user| (user, &body[user])) {
        use Intrinsic::*;
        let is_harmless = data.op.is_debug()
            || derives(data.op) && is_pointer(&user)
            || matches!(module.intrinsic(data), Some(LifetimeStart | LifetimeEnd | MemCpy | MemMove | MemSet));
        let accessed = data.op.memory_access().map(|access| access.0);
        let passed_on = data.operands.iter().enumerate().filter(|it| !is_harmless && Some(it.0) != accessed);
        work.extend(passed_on.filter_map(|it| it.1.as_inst()).filter(is_pointer));
    }
    while let Some(pointer) = work.pop() {
        if !std::mem::replace(&mut escapes[pointer], true) && derives(body[pointer].op) {
            work.extend(body[pointer].operands[0].as_inst());
        }
    }
    escapes
}

impl Aliasing {
    pub fn of(function: GlobalId, body: &Body) -> Arc<Aliasing> {
        body.cached(|| Aliasing { function, addresses: Memo::default(), escapes: OnceLock::new() })
    }

    pub fn address(&self, module: &Module, body: &Body, pointer: Value) -> Address {
        self.addresses.lock().of(module, self.function, body, pointer)
    }

    pub fn object(&self, family: Family) -> Object {
        self.addresses.lock().family(family).object
    }

    /// A family's base, and what is added to it.
    pub fn parts(&self, family: Family) -> (Value, Terms) {
        let addresses = self.addresses.lock();
        (addresses.family(family).base, Terms::from_slice(&addresses.family(family).terms))
    }

    /// What a load, a store or an atomic operation accesses.
    pub fn location(&self, module: &Module, body: &Body, data: &InstData) -> Option<Location> {
        let (index, _) = data.op.memory_access()?;
        let ty = if let Op::Load(_) = data.op { data.ty } else { module.type_of(body, data.operands[1 - index]) };
        let size = module.types.layout(ty).filter(|_| !module.types.is_scalable(ty));
        let address = self.address(module, body, data.operands[index]);
        Some(Location { address, size: size.map(|_| module.types.store_size_of(ty)) })
    }

    /// What a call may access through an argument.
    pub fn argument(&self, module: &Module, body: &Body, data: &InstData, index: usize) -> Location {
        let is_bulk =
            matches!(module.intrinsic(data), Some(Intrinsic::MemCpy | Intrinsic::MemMove | Intrinsic::MemSet));
        let size = is_bulk.then(|| module.as_int(module.arguments(data)[2])).flatten();
        Location { address: self.address(module, body, module.arguments(data)[index]), size }
    }

    /// Whether it is a slot that only this function's own accesses can reach.
    pub fn is_unshared(&self, module: &Module, body: &Body, object: Object) -> bool {
        let slot = object.root.as_inst().filter(|_| object.kind == ObjectKind::Slot);
        slot.is_some_and(|slot| !self.escapes.get_or_init(|| find_escapes(module, body))[slot])
    }

    pub fn overlap(&self, module: &Module, body: &Body, first: Location, second: Location) -> Overlap {
        let addresses = self.addresses.lock();
        let [a, b] = [first, second].map(|it| addresses.family(it.address.family));
        if let Some(reason) = a.object.separation(b.object) {
            return Overlap::No(reason);
        }
        if a.object.root != b.object.root && [a, b].iter().any(|it| self.is_unshared(module, body, it.object)) {
            return Overlap::No("a variable whose address goes nowhere");
        }
        let Some(sizes) = first.size.zip(second.size).filter(|_| a.base == b.base) else { return Overlap::Maybe };
        // Whatever the indices are, they move the pointers by multiples of this.
        let scales = a.terms.iter().chain(&b.terms).filter(|_| first.address.family != second.address.family);
        let width = module.space_of(body, a.base).map_or(0, |space| module.types.data_layout().pointer_bits(space));
        let period = 1i128 << scales.map(|term| term.scale.trailing_zeros()).fold(width.min(64), u32::min);
        let distance = (i128::from(second.address.offset) - i128::from(first.address.offset)).rem_euclid(period);
        match distance >= sizes.0.into() && distance + i128::from(sizes.1) <= period {
            true => Overlap::No("different offsets"),
            false if first == second => Overlap::Same,
            false => Overlap::Maybe,
        }
    }

    fn may_touch(&self, module: &Module, body: &Body, data: &InstData, place: Location, by_writing: bool) -> bool {
        let (may, object) = (Behaviour::of(module, data), self.object(place.address.family));
        let touches = if by_writing { may.writes } else { may.reads };
        if by_writing && object.is_read_only {
            return false;
        }
        // An exception takes memory as it is to code that we do not see.
        let is_open = may.synchronises || touches && may.reaches_further || !by_writing && may.may_stop();
        if is_open && !self.is_unshared(module, body, object) {
            return true;
        }
        let overlaps = |own: Location| !matches!(self.overlap(module, body, own, place), Overlap::No(_));
        let through = |index: usize| overlaps(self.argument(module, body, data, index));
        match (self.location(module, body, data), module.intrinsic(data)) {
            _ if !touches => false,
            (Some(own), _) => overlaps(own),
            (_, Some(Intrinsic::MemCpy | Intrinsic::MemMove | Intrinsic::MemSet)) => through(usize::from(!by_writing)),
            _ => module.arguments(data).iter().enumerate().any(|(index, &argument)| {
                let ty = module.type_of(body, argument);
                module.types.address_space(module.types.scalar(ty)).is_some() && through(index)
            }),
        }
    }

    /// Whether the place may hold something else after the instruction, by its doing or by another thread's.
    pub fn may_write(&self, module: &Module, body: &Body, data: &InstData, place: Location) -> bool {
        self.may_touch(module, body, data, place, true)
    }

    /// Whether the instruction may see what the place holds, or let another thread see it.
    pub fn may_read(&self, module: &Module, body: &Body, data: &InstData, place: Location) -> bool {
        self.may_touch(module, body, data, place, false)
    }
}
