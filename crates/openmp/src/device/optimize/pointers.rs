//! What each pointer of a kernel may point into: stack slots, globalised variables, or anything outside those.
//!
//! The analysis follows calls and memory, regardless of order and offset. A variable *escapes* once its address gets
//! anywhere that we do not follow; from then on a pointer to the outside may be one to it.

use super::scope::{is_amenable, known_callee};
use crate::device::calls::{Entry, body_of, fork, function_behind};
use rustc_hash::FxHashMap;
use warpglass_analysis::Uses;
use warpglass_ir::*;

/// An instruction and its function. As a variable, it is the `alloca` or the call to `__kmpc_alloc_shared`.
pub type Site = (GlobalId, Inst);

/// Bounds the sweeps over the functions, and the variables that one pointer may be into.
const ROUNDS: usize = 48;
const CHOICES: usize = 32;

#[derive(Clone, Default, PartialEq)]
pub struct Targets {
    pub variables: Vec<Site>,
    pub is_outside: bool,
}

const OUTSIDE: Targets = Targets { variables: Vec::new(), is_outside: true };

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Value(GlobalId, Value),
    Result(GlobalId),
    Contents(Site),
}

#[derive(Default)]
pub struct Pointers {
    held: FxHashMap<Holder, Targets>,
    /// For each variable that escapes, an instruction where it does.
    pub escapes: FxHashMap<Site, Site>,
    has_changed: bool,
}

fn holds_pointer(module: &Module, ty: Type) -> bool {
    let types = &module.types;
    types.address_space(types.scalar(ty)).is_some() || types.shape(ty).is_none() && types.member_count(ty).is_some()
}

/// Whether a value is wide enough to be an address in disguise.
fn could_hide_pointer(module: &Module, ty: Type) -> bool {
    module.types.int_bits(module.types.scalar(ty)).is_some() && module.types.size_of(ty) >= 8
}

impl Pointers {
    /// The first function is the kernel. `None` if the code is too tangled.
    pub fn of(module: &Module, functions: &[GlobalId]) -> Option<Pointers> {
        let mut pointers = Pointers::default();
        pointers.open_parameters(module, functions[0]);
        for _ in 0..ROUNDS {
            pointers.has_changed = false;
            for &id in functions {
                let body = body_of(module, id);
                body.snapshot(body.flow().cfg.order().iter().copied()).into_iter().for_each(|inst| {
                    pointers.visit(module, body, (id, inst));
                });
            }
            if !pointers.has_changed {
                return Some(pointers);
            }
        }
        None
    }

    pub fn targets(&self, module: &Module, function: GlobalId, value: Value) -> Targets {
        match module.const_kind(value) {
            Some(ConstKind::Zero | ConstKind::Undef | ConstKind::Poison | ConstKind::Int(_) | ConstKind::Float(_)) => {
                Targets::default()
            }
            Some(_) => OUTSIDE,
            None => self.held.get(&Holder::Value(function, value)).cloned().unwrap_or_default(),
        }
    }

    /// What the pointers that are stored there may point into.
    pub fn contents(&self, place: &Targets) -> Targets {
        let mut all = Targets { is_outside: place.is_outside, ..Targets::default() };
        for variable in &place.variables {
            all.is_outside |= self.escapes.contains_key(variable);
            self.held.get(&Holder::Contents(*variable)).into_iter().for_each(|it| _ = all.include(it));
        }
        all
    }

    fn add(&mut self, holder: Holder, targets: &Targets, site: Site) {
        if *targets == Targets::default() {
            return;
        }
        let held = self.held.entry(holder).or_default();
        if held.variables.len() + targets.variables.iter().filter(|it| !held.variables.contains(it)).count() <= CHOICES
        {
            self.has_changed |= held.include(targets);
        } else {
            self.has_changed |= held.include(&OUTSIDE);
            self.escape(targets, site);
        }
    }

    fn escape(&mut self, targets: &Targets, site: Site) {
        let mut work = targets.variables.to_vec();
        while let Some(variable) = work.pop() {
            if let std::collections::hash_map::Entry::Vacant(place) = self.escapes.entry(variable) {
                place.insert(site);
                self.has_changed = true;
                work.extend(self.held.get(&Holder::Contents(variable)).into_iter().flat_map(|it| &it.variables));
            }
        }
    }

    fn store(&mut self, value: &Targets, place: &Targets, site: Site) {
        place.variables.iter().for_each(|&variable| self.add(Holder::Contents(variable), value, site));
        if place.is_outside || place.variables.iter().any(|variable| self.escapes.contains_key(variable)) {
            self.escape(value, site);
        }
    }

    fn open_parameters(&mut self, module: &Module, id: GlobalId) {
        for (index, _) in body_of(module, id).params.iter().enumerate().filter(|it| holds_pointer(module, it.1.ty)) {
            self.has_changed |= self.held.entry(Holder::Value(id, Value::param(index))).or_default().include(&OUTSIDE);
        }
    }

    fn visit(&mut self, module: &Module, body: &Body, site: Site) {
        let (id, inst) = site;
        let (data, own) = (&body[inst], Holder::Value(id, inst.into()));
        let operand = |this: &Self, index: usize| this.targets(module, id, data.operands[index]);
        match (data.op, data.op.memory_access()) {
            (Op::Alloca { .. }, _) => self.add(own, &Targets::only(site), site),
            (_, Some((position, _))) => {
                let place = operand(self, position);
                if !matches!(data.op, Op::Load(_)) {
                    let index = if position == 0 { data.operands.len() - 1 } else { 0 };
                    let is_disguised = could_hide_pointer(module, module.type_of(body, data.operands[index]));
                    self.store(&if is_disguised { OUTSIDE } else { operand(self, index) }, &place, site);
                }
                if holds_pointer(module, data.ty) {
                    self.add(own, &self.contents(&place), site);
                } else if could_hide_pointer(module, data.ty) {
                    self.escape(&self.contents(&place), site);
                }
            }
            (op, _) if op.call().is_some() => self.call(module, site, data),
            (Op::Cast(CastOp::IntToPtr), _) => self.add(own, &OUTSIDE, site),
            (Op::Cast(CastOp::PtrToInt | CastOp::PtrToAddr), _) if !is_only_compared(body, inst) => {
                self.escape(&operand(self, 0), site);
            }
            (Op::Ret, _) if !data.operands.is_empty() => self.add(Holder::Result(id), &operand(self, 0), site),
            (Op::VaArg | Op::LandingPad { .. }, _) => self.add(own, &OUTSIDE, site),
            (op, _) if holds_pointer(module, data.ty) => {
                let sources = if matches!(op, Op::Gep { .. }) { 1 } else { data.operands.len() };
                (0..sources).for_each(|index| self.add(own, &operand(self, index), site));
            }
            _ => {}
        }
    }

    fn call(&mut self, module: &Module, site: Site, data: &InstData) {
        let (id, own) = (site.0, Holder::Value(site.0, site.1.into()));
        let arguments: Vec<_> = module.arguments(data).iter().map(|&it| self.targets(module, id, it)).collect();
        let mut result = OUTSIDE;
        match (Entry::of(module, data), module.intrinsic(data), known_callee(module, data)) {
            (Some(Entry::Alloc), ..) => result = Targets::only(site),
            (Some(Entry::Fork), ..) => {
                self.escape(&self.contents(&arguments[fork::SLOTS - 1]), site);
                let outlined = function_behind(module, data.operands[fork::OUTLINED]);
                outlined.into_iter().for_each(|outlined| self.open_parameters(module, outlined));
            }
            (Some(Entry::Other), ..) => arguments.iter().for_each(|place| self.store(&OUTSIDE, place, site)),
            (Some(_), ..) => {}
            (_, Some(Intrinsic::MemCpy | Intrinsic::MemMove), _) => {
                self.store(&self.contents(&arguments[1]), &arguments[0], site);
            }
            (_, Some(_), _) => {}
            (.., Some(callee)) => {
                for (index, argument) in arguments.iter().enumerate() {
                    self.add(Holder::Value(callee, Value::param(index)), argument, site);
                }
                result = self.held.get(&Holder::Result(callee)).cloned().unwrap_or_default();
            }
            _ => {
                for (index, argument) in arguments.iter().enumerate() {
                    if may_capture(module, data, index) {
                        self.escape(argument, site);
                    }
                    self.escape(&self.contents(argument), site);
                    self.store(&OUTSIDE, argument, site);
                }
            }
        }
        if holds_pointer(module, data.ty) {
            self.add(own, &result, site);
        }
    }

    /// Where a variable escapes, unless that is to a call that has promised to be fit for SPMD mode.
    pub fn harmful_escape(&self, module: &Module, variable: Site) -> Option<Site> {
        self.escapes.get(&variable).copied().filter(|&(id, inst)| !is_amenable(module, &body_of(module, id)[inst]))
    }
}

fn may_capture(module: &Module, call: &InstData, index: usize) -> bool {
    let on_call = call.op.call().map(|info| module.calls[info].attributes.param(index));
    let on_callee = module.callee(call).and_then(|id| module[id].function()).map(|it| it.attributes.param(index));
    !on_call.into_iter().chain(on_callee).any(|set| match module.attribute(set, "captures") {
        Some(AttrValue::Arguments(what)) => &module.symbols[what] == "none",
        _ => module.attribute(set, "nocapture").is_some(),
    })
}

/// Whether an address is only compared with others, or subtracted from them.
fn is_only_compared(body: &Body, cast: Inst) -> bool {
    let is_address = |&value: &Value| body.definition(value).is_some_and(|data| data.op == body[cast].op);
    Uses::of(body).users(cast).iter().all(|&user| {
        matches!(body[user].op, Op::ICmp(_) | Op::Binary(BinaryOp::Sub)) && body[user].operands.iter().all(is_address)
    })
}

impl Targets {
    fn only(variable: Site) -> Targets {
        Targets { variables: vec![variable], is_outside: false }
    }

    /// Says whether that added anything.
    fn include(&mut self, other: &Targets) -> bool {
        let before = (self.variables.len(), self.is_outside);
        for variable in &other.variables {
            if !self.variables.contains(variable) {
                self.variables.push(*variable);
            }
        }
        self.is_outside |= other.is_outside;
        before != (self.variables.len(), self.is_outside)
    }
}

/// The operand that an instruction writes through, and for a copy, the one that it reads through.
pub fn written(module: &Module, data: &InstData) -> Option<(Value, Option<Value>)> {
    match (data.op.memory_access(), module.intrinsic(data)) {
        (Some((position, _)), _) if !matches!(data.op, Op::Load(_)) => Some((data.operands[position], None)),
        (_, Some(Intrinsic::MemSet)) => Some((data.operands[1], None)),
        (_, Some(Intrinsic::MemCpy | Intrinsic::MemMove)) => Some((data.operands[1], Some(data.operands[2]))),
        _ => None,
    }
}
