//! Stack slots to SSA values (Cytron et al., 1991), with phis only where the variable is live.

use crate::{Pass, Remarks, Run};
use smallvec::SmallVec;
use warpglass_ir::*;

pub static MEM2REG: Pass = Pass {
    name: "mem2reg",
    summary: "Turns variables on the stack into SSA values",
    run: Run::Function(|module, _, body, remarks| Ok(run(module, body, remarks))),
};

/// The entry block's slots that hold one value of a known size.
pub(crate) fn static_slots(module: &Module, body: &Body) -> Vec<(Inst, Type)> {
    let slot = |inst: Inst| match body[inst].op {
        Op::Alloca { allocated, inalloca: false, swifterror: false, .. } => {
            body[inst].operands.iter().all(|&count| module.as_int(count) == Some(1)).then_some((inst, allocated))
        }
        _ => None,
    };
    body.insts(body.entry()).filter_map(slot).collect()
}

pub(crate) fn is_lifetime_marker(module: &Module, data: &InstData) -> bool {
    matches!(module.intrinsic(data), Some(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd))
}

fn run(module: &mut Module, body: &mut Body, remarks: &mut Remarks) -> bool {
    let slots = static_slots(module, body);
    let is_whole = accessed_whole(module, body, &slots, |slot, culprit| {
        let who = remarks.cite(module, culprit);
        remarks.missed("address-taken", body[slot].span, || {
            format!("this variable stays in memory: {who} does more than load or store it whole")
        });
    });
    let promotable: Vec<_> = slots.into_iter().map(|slot| slot.0).filter(|&slot| is_whole(slot)).collect();
    promote(module, body, &promotable);
    !promotable.is_empty()
}

/// Which of the slots are only loaded and stored whole. `refuse` hears of the first other user of each of the rest.
pub(crate) fn accessed_whole(
    module: &Module,
    body: &Body,
    slots: &[(Inst, Type)],
    mut refuse: impl FnMut(Inst, &InstData),
) -> Box<dyn Fn(Inst) -> bool> {
    let mut candidates = vec![None; slots.iter().map(|slot| slot.0.index() + 1).max().unwrap_or(0)];
    slots.iter().for_each(|&(slot, ty)| candidates[slot.index()] = Some(ty));
    for data in body.all_insts().map(|user| &body[user]) {
        for (index, slot) in data.operands.iter().map(|operand| operand.inst_index()).enumerate() {
            let Some(&Some(ty)) = candidates.get(slot) else { continue };
            let is_whole_access = match data.op {
                Op::Load(access) => !access.volatile && data.ty == ty,
                Op::Store(access) => !access.volatile && index == 1 && module.type_of(body, data.operands[0]) == ty,
                op => op.is_debug() || is_lifetime_marker(module, data),
            };
            if !is_whole_access {
                candidates[slot] = None;
                refuse(Inst::new(slot), data);
            }
        }
    }
    Box::new(move |slot| candidates[slot.index()].is_some())
}

struct Variable {
    slot: Inst,
    ty: Type,
    stored_in: SmallVec<[Block; 2]>,
    /// The blocks that load it before they store it.
    needed_in: SmallVec<[Block; 4]>,
    declarations: SmallVec<[Inst; 1]>,
}

struct Promotion<'a> {
    module: &'a mut Module,
    body: &'a mut Body,
    variables: Vec<Variable>,
    /// For a slot, or a new phi, its variable.
    numbers: SecondaryMap<Inst, Option<u32>>,
}

/// Replaces `slots`, which may only be loaded and stored whole, by SSA values.
pub fn promote(module: &mut Module, body: &mut Body, slots: &[Inst]) {
    if slots.is_empty() {
        return;
    }
    body.commit_replacements();
    let (variables, numbers) = (Vec::with_capacity(slots.len()), SecondaryMap::with_capacity(body.inst_capacity()));
    let mut promotion = Promotion { module, body, variables, numbers };
    for (&slot, number) in slots.iter().zip(0..) {
        let Op::Alloca { allocated: ty, .. } = promotion.body[slot].op else { continue };
        let (stored_in, needed_in, declarations) = Default::default();
        promotion.variables.push(Variable { slot, ty, stored_in, needed_in, declarations });
        promotion.numbers[slot] = Some(number);
    }
    let flow = promotion.body.flow();
    promotion.survey(&flow.cfg);
    let phis = promotion.place_phis(&flow);
    promotion.rename(&flow.cfg, flow.dominators(), &phis);
    for &slot in slots {
        let poison = module.poison(body[slot].ty);
        body.replace(slot, poison);
    }
    body.commit_replacements();
}

impl Promotion<'_> {
    fn variable_at(&self, pointer: Value) -> Option<usize> {
        let slot = pointer.as_inst()?;
        self.numbers[slot].map(|number| number as usize).filter(|&number| self.variables[number].slot == slot)
    }

    fn survey(&mut self, cfg: &Cfg) {
        for &block in cfg.order() {
            for (inst, data) in self.body.insts(block).map(|inst| (inst, &self.body[inst])) {
                let pointer = match data.op {
                    Op::Load(_) | Op::Debug { record: DebugRecord::Declare, argument_list: None } => data.operands[0],
                    Op::Store(_) => data.operands[1],
                    _ => continue,
                };
                let Some(number) = self.variable_at(pointer) else { continue };
                let variable = &mut self.variables[number];
                match data.op {
                    Op::Debug { .. } => variable.declarations.push(inst),
                    _ if variable.stored_in.last() == Some(&block) => {}
                    Op::Store(_) => variable.stored_in.push(block),
                    _ if variable.needed_in.last() != Some(&block) => variable.needed_in.push(block),
                    _ => {}
                }
            }
        }
    }

    fn place_phis(&mut self, flow: &Flow) -> Lists<Block, Inst> {
        if flow.cfg.edges().is_empty() {
            return Lists::default();
        }
        // Each table holds the number of the last variable for which the block had that property.
        let [mut stores, mut live, mut has_phi] = [(); 3].map(|()| vec![usize::MAX; self.body.block_capacity()]);
        let (mut phis, mut work) = (Vec::new(), Vec::new());
        for (number, variable) in self.variables.iter().enumerate().rev() {
            if variable.needed_in.is_empty() || variable.stored_in.iter().all(|&block| flow.frontier(block).is_empty())
            {
                continue;
            }
            variable.stored_in.iter().for_each(|block| stores[block.index()] = number);
            work.extend_from_slice(&variable.needed_in);
            while let Some(block) = work.pop() {
                if std::mem::replace(&mut live[block.index()], number) != number {
                    work.extend(flow.cfg.predecessors(block).iter().filter(|from| stores[from.index()] != number));
                }
            }
            work.extend_from_slice(&variable.stored_in);
            while let Some(block) = work.pop() {
                for &join in flow.frontier(block) {
                    if live[join.index()] == number && std::mem::replace(&mut has_phi[join.index()], number) != number {
                        let InstData { name, span, .. } = self.body[variable.slot];
                        let phi = Builder::at_end(self.module, self.body, join, span).phi(join, variable.ty);
                        self.body[phi].name = name;
                        self.numbers[phi] = Some(number as u32);
                        phis.push((join, phi));
                        work.push(join);
                    }
                }
            }
        }
        Lists::new(self.body.block_capacity(), &phis)
    }

    fn rename(&mut self, cfg: &Cfg, dominators: &Dominators, phis: &Lists<Block, Inst>) {
        let mut current: Vec<_> = self.variables.iter().map(|variable| self.module.undef(variable.ty)).collect();
        // What each assignment overwrote, and the block in whose dominance it holds.
        let mut history: Vec<(Block, usize, Value)> = Vec::with_capacity(2 * current.len());
        let unreachable: Vec<_> = self.body.blocks().filter(|&block| !cfg.is_reachable(block)).collect();
        for &block in dominators.preorder().iter().chain(&unreachable) {
            while let Some((_, number, old)) = history.pop_if(|entry| !dominators.dominates(entry.0, block)) {
                current[number] = old;
            }
            let mut next = self.body.first_inst(block);
            while let Some(inst) = next {
                next = self.body.next_inst(inst);
                if let Some((number, value)) = self.rewrite(inst, &current).filter(|_| cfg.is_reachable(block)) {
                    history.push((block, number, std::mem::replace(&mut current[number], value)));
                }
            }
            let end = self.body.terminator(block);
            for index in 0..self.body[end].operands.len() {
                for &phi in self.body[end].operands[index].as_block().map_or(&[][..], |target| &phis[target]) {
                    let value = current[self.numbers[phi].unwrap_or(0) as usize];
                    self.body[phi].add_incoming(value, block);
                }
            }
        }
    }

    /// Removes an access to a variable, and says what it assigns.
    fn rewrite(&mut self, inst: Inst, current: &[Value]) -> Option<(usize, Value)> {
        let data = &self.body[inst];
        match data.op {
            Op::Phi => return Some((self.numbers[inst]? as usize, inst.into())),
            Op::Load(_) => self.body.replace(inst, current[self.variable_at(data.operands[0])?]),
            Op::Store(_) => {
                let (number, value) = (self.variable_at(data.operands[1])?, data.operands[0]);
                for &declaration in &self.variables[number].declarations {
                    let op = Op::Debug { record: DebugRecord::Value, argument_list: None };
                    let mut record = InstData { op, ..self.body[declaration].clone() };
                    record.operands[0] = value;
                    Builder::before(self.module, self.body, inst).insert(record);
                }
                self.body.remove(inst);
                return Some((number, value));
            }
            Op::Call(_) | Op::Debug { record: DebugRecord::Declare, .. } => {
                data.operands.iter().find_map(|&operand| self.variable_at(operand))?;
                self.body.remove(inst);
            }
            _ => {}
        }
        None
    }
}
