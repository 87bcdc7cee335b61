//! Finds generic pointers that can only point into one address space, and gives them that space's type.
//!
//! Knowledge starts at casts from a specific space and at a kernel's parameters, which are global, and flows through
//! `getelementptr`, `select` and `phi`. Those instructions are retyped in place. A user that needs the generic
//! pointer after all gets a cast back.

use crate::{Pass, Run, remove_dead_code};
use rustc_hash::FxHashMap;
use warpglass_ir::*;

pub static INFER_ADDRESS_SPACES: Pass = Pass {
    name: "infer-address-spaces",
    summary: "Replaces generic pointers by global, shared, constant or private ones",
    run: Run::Function(|module, id, body, _| Ok(run(module, id, body))),
};

/// `None` while nothing is known, which is also what `undef` stays. `GENERIC` means "may be several".
type Known = Option<AddressSpace>;
const SEVERAL: Known = Some(AddressSpace::GENERIC);

fn join(first: Known, second: Known) -> Known {
    if first.zip(second).is_some_and(|(first, second)| first != second) { SEVERAL } else { first.or(second) }
}

struct Inference<'a> {
    module: &'a mut Module,
    body: &'a mut Body,
    spaces: SecondaryMap<Inst, Known>,
    /// For each generic parameter that is known to be global, its cast, once one is needed.
    global_params: Vec<Option<Option<Value>>>,
    /// The casts back for a phi, by the block that they are in. Two edges from one block must carry the same value.
    on_edges: FxHashMap<(Inst, Block), Value>,
}

/// The operands that an instruction's pointer is made from, if it is one that passes knowledge on.
fn sources(data: &InstData) -> Option<impl Iterator<Item = usize> + use<>> {
    let (range, step) = match data.op {
        _ if data.ty != Type::PTR => return None,
        Op::Gep { .. } | Op::Freeze | Op::Cast(CastOp::Bitcast) => (0..1, 1),
        Op::Select => (1..3, 1),
        Op::Phi => (0..data.operands.len(), 2),
        _ => return None,
    };
    Some(range.step_by(step))
}

fn run(module: &mut Module, id: GlobalId, body: &mut Body) -> bool {
    // Other targets give these numbers other meanings.
    let triple = module.triple();
    if !(triple.is_empty() || triple.starts_with("amdg") || triple.starts_with("nvptx"))
        || !body.has_plain_control_flow()
    {
        return false;
    }
    let is_global = |index: usize| {
        module.is_kernel(id) && body.params[index].ty == Type::PTR && module.passed_by_value(id, index).is_none()
    };
    let global_params = (0..body.params.len()).map(|index| is_global(index).then_some(None)).collect();
    let (spaces, on_edges) = (SecondaryMap::with_capacity(body.inst_capacity()), FxHashMap::default());
    let mut inference = Inference { module, body, spaces, global_params, on_edges };
    let all = inference.body.snapshot(inference.body.blocks());
    inference.solve(&all);
    let changed = inference.rewrite(&all);
    if changed {
        remove_dead_code(module, body);
    }
    changed
}

impl Inference<'_> {
    fn solve(&mut self, all: &[Inst]) {
        let pointers: Vec<_> = all.iter().copied().filter(|&inst| self.body[inst].ty == Type::PTR).collect();
        // Each pointer with one that is made from it.
        let mut flows = Vec::new();
        for &inst in &pointers {
            let data = &self.body[inst];
            self.spaces[inst] = match sources(data) {
                Some(sources) => sources.map(|index| data.operands[index]).fold(None, |known, source| {
                    flows.extend(source.as_inst().map(|source| (source, inst)));
                    join(known, self.known(source))
                }),
                None if data.op == Op::Cast(CastOp::AddrSpaceCast) => self.cast_source(data.operands[0]),
                None => SEVERAL,
            };
        }
        let (users, mut work) = (Lists::new(self.body.inst_capacity(), &flows), pointers.clone());
        while !work.is_empty() {
            while let Some(inst) = work.pop() {
                for &user in &users[inst] {
                    let known = join(self.spaces[user], self.spaces[inst]);
                    if std::mem::replace(&mut self.spaces[user], known) != known {
                        work.push(user);
                    }
                }
            }
            // What is made from `undef` alone may be anywhere, and its users have to hear of that.
            work.extend(pointers.iter().filter(|&&inst| self.spaces[inst].is_none()));
            work.iter().for_each(|&inst| self.spaces[inst] = Some(AddressSpace::GLOBAL));
        }
    }

    fn cast_source(&self, value: Value) -> Known {
        self.module.space_of(self.body, value).filter(|space| matches!(space.0, 1 | 3..=5)).or(SEVERAL)
    }

    /// What is known of a generic pointer.
    fn known(&self, value: Value) -> Known {
        match (value.kind(), self.module.const_kind(value)) {
            (ValueKind::Inst(inst), _) => self.spaces[inst],
            (ValueKind::Param(index), _) if self.global_params[index].is_some() => Some(AddressSpace::GLOBAL),
            (_, Some(ConstKind::Undef | ConstKind::Poison)) => None,
            // Only the global space has the same null as the generic one.
            (_, Some(ConstKind::Zero)) => Some(AddressSpace::GLOBAL),
            (_, Some(ConstKind::Expr(expr))) => match expr.op {
                Op::Cast(CastOp::AddrSpaceCast) => self.cast_source(expr.operands[0].into()),
                Op::Gep { .. } | Op::Cast(CastOp::Bitcast) => self.known(expr.operands[0].into()).or(SEVERAL),
                _ => SEVERAL,
            },
            _ => SEVERAL,
        }
    }

    fn is_retyped(&self, value: Value) -> bool {
        value.as_inst().is_some_and(|inst| {
            self.spaces[inst].is_some_and(|space| space != AddressSpace::GENERIC)
                && self.body[inst].op != Op::Cast(CastOp::AddrSpaceCast)
        })
    }

    /// The specific space of what was a generic pointer.
    fn specific_space(&self, value: Value) -> Option<AddressSpace> {
        let was_generic = self.is_retyped(value) || self.module.type_of(self.body, value) == Type::PTR;
        was_generic.then(|| self.known(value)).flatten().filter(|&space| space != AddressSpace::GENERIC)
    }

    /// A generic pointer as one in `space`, where it is known to be.
    fn specific(&mut self, value: Value, space: AddressSpace) -> Value {
        let ty = self.module.types.ptr(space);
        match value.kind() {
            ValueKind::Inst(inst) if !self.is_retyped(value) => self.body[inst].operands[0],
            ValueKind::Param(index) => self.global_params[index].flatten().unwrap_or_else(|| {
                let (first, span) = (self.body.first_non_phi(self.body.entry()), self.body.params[index].span);
                let mut builder = Builder { span, ..Builder::before(self.module, self.body, first) };
                let cast = builder.cast(CastOp::AddrSpaceCast, value, ty);
                self.global_params[index] = Some(Some(cast));
                cast
            }),
            ValueKind::Const(constant) => match self.module.constants[constant].kind.clone() {
                ConstKind::Expr(expr) if expr.op == Op::Cast(CastOp::AddrSpaceCast) => expr.operands[0].into(),
                ConstKind::Expr(mut expr) => {
                    expr.operands[0] = self.specific(expr.operands[0].into(), space).as_const().unwrap_or(constant);
                    self.module.constant(ty, ConstKind::Expr(expr)).into()
                }
                kind => self.module.constant(ty, kind).into(),
            },
            _ => value,
        }
    }

    fn rewrite(&mut self, all: &[Inst]) -> bool {
        let mut changed = false;
        for &inst in all {
            let is_pointer = |&it: &Value| self.is_retyped(it) || self.module.type_of(self.body, it) == Type::PTR;
            let data = &self.body[inst];
            if matches!(data.op, Op::Binary(_) | Op::Br | Op::CondBr) || !data.operands.iter().any(is_pointer) {
                continue;
            }
            let specialised = self.operands_to_specialise(inst);
            for index in 0..self.body[inst].operands.len() {
                let operand = self.body[inst].operands[index];
                self.body[inst].operands[index] = match specialised.binary_search_by_key(&index, |entry| entry.0).ok() {
                    Some(position) => self.specific(operand, specialised[position].1),
                    None if self.is_retyped(operand) && !self.body[inst].op.is_debug() => self.generic(inst, index),
                    None => continue,
                };
                changed = true;
            }
            if !specialised.is_empty() {
                self.retype(inst);
            }
        }
        changed
    }

    /// The operands that can be specific pointers, each with its space.
    fn operands_to_specialise(&self, inst: Inst) -> smallvec::SmallVec<[(usize, AddressSpace); 2]> {
        let data = &self.body[inst];
        let own = |index: usize| Some((index, self.specific_space(data.operands[index])?));
        if let Some((sources, space)) = sources(data).zip(self.specific_space(inst.into())) {
            return sources.map(|index| (index, space)).collect();
        }
        match (data.op, self.module.intrinsic(data)) {
            (Op::ICmp(_), _) => {
                own(0).zip(own(1)).filter(|(a, b)| a.1 == b.1).into_iter().flat_map(|(a, b)| [a, b]).collect()
            }
            (Op::Cast(CastOp::AddrSpaceCast), _) => {
                // Casting a parameter is how it becomes specific, so that cast has to stay.
                let is_round_trip = |entry: &(usize, AddressSpace)| {
                    Some(entry.1) == self.module.types.address_space(data.ty) && data.operands[0].as_inst().is_some()
                };
                own(0).filter(is_round_trip).into_iter().collect()
            }
            (_, Some(Intrinsic::MemCpy | Intrinsic::MemMove | Intrinsic::MemSet)) if data.operands.len() == 5 => {
                (1..3).filter_map(own).collect()
            }
            (op, _) => op.memory_access().and_then(|(index, _)| own(index)).into_iter().collect(),
        }
    }

    /// Brings an instruction in line with its new operands.
    fn retype(&mut self, inst: Inst) {
        let data = self.body[inst].clone();
        if let Some(space) = self.specific_space(inst.into()).filter(|_| self.is_retyped(inst.into())) {
            self.body[inst].ty = self.module.types.ptr(space);
        } else if data.op == Op::Cast(CastOp::AddrSpaceCast) {
            self.body[inst].op = Op::Cast(CastOp::Bitcast);
        } else if let (Some(intrinsic), Op::Call(call)) = (self.module.intrinsic(&data), data.op) {
            let params: Vec<_> = data.operands[1..].iter().map(|&argument| self.final_type(argument)).collect();
            let callee = self.module.declare_intrinsic(intrinsic, Type::VOID, &params);
            let info = CallInfo { signature: self.module[callee].value_type, ..self.module.calls[call].clone() };
            self.body[inst].op = Op::Call(self.module.calls.intern(info));
            self.body[inst].operands[0] = self.module.address_of(callee);
        }
    }

    fn final_type(&mut self, value: Value) -> Type {
        match self.specific_space(value).filter(|_| self.is_retyped(value)) {
            Some(space) => self.module.types.ptr(space),
            None => self.module.type_of(self.body, value),
        }
    }

    /// A cast back to a generic pointer, for one operand of `user`.
    fn generic(&mut self, user: Inst, index: usize) -> Value {
        let operands = &self.body[user].operands;
        let value = operands[index];
        let Some(from) = operands.get(index + 1).and_then(|it| it.as_block()).filter(|_| self.body[user].op == Op::Phi)
        else {
            return Builder::before(self.module, self.body, user).cast(CastOp::AddrSpaceCast, value, Type::PTR);
        };
        let end = self.body.terminator(from);
        let cast = || Builder::before(self.module, self.body, end).cast(CastOp::AddrSpaceCast, value, Type::PTR);
        *self.on_edges.entry((user, from)).or_insert_with(cast)
    }
}
