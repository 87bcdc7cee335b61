//! Sparse conditional constant propagation (Wegman and Zadeck, 1991). It assumes that no block runs and every value is
//! constant until it sees otherwise, and so finds constants that hold only because some branch is never taken.

use crate::edges::{branch_only_to, settle_phis};
use crate::fold::{fold, target_for};
use crate::{Pass, Remarks, Run, remove_unreachable_blocks};
use rustc_hash::FxHashSet;
use warpglass_analysis::Uses;
use warpglass_ir::*;

pub static SCCP: Pass = Pass {
    name: "sccp",
    summary: "Propagates constants along the branches that can be taken",
    run: Run::Function(|module, _, body, remarks| Ok(run(module, body, remarks))),
};

/// A phi is looked at again for each of its entries, so one with more than this many is given up at once.
const ENTRIES: usize = 64;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Unreached,
    Constant(Value),
    Varies,
}

impl State {
    fn meet(self, other: State) -> State {
        match (self, other) {
            (State::Unreached, state) | (state, State::Unreached) => state,
            _ if self == other => self,
            _ => State::Varies,
        }
    }
}

struct Solver<'a> {
    module: &'a mut Module,
    body: &'a Body,
    states: SecondaryMap<Inst, State>,
    runs: SecondaryMap<Block, bool>,
    taken: FxHashSet<(Block, Block)>,
    arrivals: Vec<Block>,
}

fn run(module: &mut Module, body: &mut Body, remarks: &mut Remarks) -> bool {
    let (states, runs) = (SecondaryMap::with_capacity(body.inst_capacity()), SecondaryMap::new());
    let taken = FxHashSet::with_capacity_and_hasher(2 * (body.block_count() - 1), Default::default());
    let mut solver = Solver { module, body, states, runs, taken, arrivals: vec![body.entry()] };
    solver.solve();
    let (states, mut bereft, mut changed) = (solver.states, Vec::new(), false);
    for inst in body.all_insts().filter(|&inst| matches!(states[inst], State::Constant(_))).collect::<Vec<_>>() {
        let State::Constant(constant) = states[inst] else { continue };
        let span = body[inst].span;
        changed = true;
        let Some(target) = constant.as_block() else {
            if body[inst].op == Op::Phi {
                remarks.applied("constant", span, || {
                    "this phi is the same constant on every way that can be taken".into()
                });
            }
            body.replace(inst, constant);
            continue;
        };
        remarks.applied("branch-folded", span, || "this branch always goes the same way".into());
        bereft.extend(branch_only_to(module, body, body.block_of(inst), target));
    }
    settle_phis(body, bereft, |from| from);
    changed | (body.has_plain_control_flow() && remove_unreachable_blocks(module, body))
}

impl Solver<'_> {
    fn state(&self, value: Value) -> State {
        match value.kind() {
            ValueKind::Inst(inst) => self.states[inst],
            ValueKind::Const(_) if !self.module.is_undefined(value) => State::Constant(value),
            _ => State::Varies,
        }
    }

    fn solve(&mut self) {
        let (body, uses, mut lowered) = (self.body, Uses::of(self.body), Vec::new());
        while let Some(block) = self.arrivals.pop() {
            let is_first_time = !std::mem::replace(&mut self.runs[block], true);
            for inst in body.insts(block).take_while(|&inst| is_first_time || body[inst].op == Op::Phi) {
                if self.update(inst) {
                    lowered.push(inst);
                }
            }
            while let Some(inst) = lowered.pop() {
                for &user in uses.users(inst) {
                    let may_change = self.states[user] != State::Varies && self.runs[body.block_of(user)];
                    if may_change && self.update(user) {
                        lowered.push(user);
                    }
                }
            }
        }
    }

    /// Says whether the state changed. A terminator's constant is the block that it always goes to.
    fn update(&mut self, inst: Inst) -> bool {
        let (old, body) = (self.states[inst], self.body);
        let new = if old == State::Varies { old } else { old.meet(self.evaluate(inst)) };
        self.states[inst] = new;
        if new != old && body[inst].op.is_terminator() {
            let is_possible = |&target: &Block| new == State::Varies || new == State::Constant(target.into());
            let targets = body[inst].successors().filter(is_possible);
            self.arrivals.extend(targets.filter(|&target| self.taken.insert((body.block_of(inst), target))));
        }
        new != old
    }

    fn evaluate(&mut self, inst: Inst) -> State {
        let (data, block) = (&self.body[inst], self.body.block_of(inst));
        let first = data.operands.first().map_or(State::Varies, |&first| self.state(first));
        match (data.op, first) {
            (Op::Phi, _) if data.operands.len() <= 2 * ENTRIES => {
                let entries = data.incoming().filter(|entry| self.taken.contains(&(entry.1, block)));
                entries.map(|entry| self.state(entry.0)).fold(State::Unreached, State::meet)
            }
            (Op::CondBr | Op::Switch | Op::Select, State::Unreached) => first,
            (Op::CondBr | Op::Switch, State::Constant(value)) => {
                target_for(self.module, data, value).map_or(State::Varies, |target| State::Constant(target.into()))
            }
            (Op::Select, _) => {
                let choice = if let State::Constant(value) = first { self.module.as_int(value) } else { None };
                let either = || self.state(data.operands[1]).meet(self.state(data.operands[2]));
                choice.map_or_else(either, |bit| self.state(data.operands[2 - bit as usize]))
            }
            (op, _) if op.is_pure() || self.module.intrinsic(data).is_some_and(Intrinsic::is_pure) => {
                let mut operands = Operands::new();
                for &operand in &data.operands {
                    let State::Constant(constant) = self.state(operand) else { return self.state(operand) };
                    operands.push(constant);
                }
                fold(self.module, self.body, &InstData { operands, ..*data }).map_or(State::Varies, State::Constant)
            }
            _ => State::Varies,
        }
    }
}
