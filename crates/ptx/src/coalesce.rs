//! Gives the two ends of a phi's copy one register, unless both hold different values at some point (Chaitin, 1981).

use crate::code::{Instruction, Label, Operand};
use rustc_hash::{FxHashMap, FxHashSet};

/// How many steps each instruction may cost. Beyond that the copies stay, and the time stays linear.
const BUDGET: usize = 64;

/// Disjoint sets of registers.
struct Sets(Vec<usize>);

impl Sets {
    fn find(&mut self, mut register: usize) -> usize {
        while self.0[register] != register {
            self.0[register] = self.0[self.0[register]];
            register = self.0[register];
        }
        register
    }

    fn join(&mut self, kept: usize, other: usize) {
        let other = self.find(other);
        self.0[other] = self.find(kept);
    }
}

fn register(operand: &Operand) -> Option<usize> {
    if let &Operand::Register(index, _) = operand { Some(index) } else { None }
}

fn copy(instruction: &Instruction) -> Option<(usize, usize)> {
    let (true, [to, from]) = (instruction.is_phi_copy, &instruction.operands[..]) else { return None };
    register(to).zip(register(from))
}

fn written(instruction: &Instruction) -> impl Iterator<Item = usize> {
    let count = if instruction.verbatim.is_empty() { instruction.result_count() } else { instruction.operands.len() };
    instruction.operands[..count].iter().filter_map(register)
}

fn read(instruction: &Instruction) -> impl Iterator<Item = usize> {
    let guard = instruction.guard.iter().map(|guard| &guard.0);
    instruction.operands[instruction.result_count()..].iter().chain(guard).filter_map(register)
}

pub fn coalesce(code: &mut Vec<Instruction>, registers: usize) {
    let copies: Vec<_> = code.iter().filter_map(copy).collect();
    if copies.is_empty() {
        return;
    }
    let (mut webs, mut is_copied) = (Sets((0..registers).collect()), vec![false; registers]);
    for &(to, from) in &copies {
        webs.join(to, from);
        (is_copied[to], is_copied[from]) = (true, true);
    }
    let web_of: Vec<_> = (0..registers).map(|it| is_copied[it].then(|| webs.find(it))).collect();
    let Some(mut rivals) = interference(code, &web_of) else { return };
    let mut merged = Sets((0..registers).collect());
    // Back edges come late, and their copies run most often.
    for &(to, from) in copies.iter().rev() {
        let mut pair = [to, from].map(|it| merged.find(it));
        pair.sort_by_key(|it| rivals.get(it).map_or(0, Vec::len));
        let [small, large] = pair;
        if small != large && rivals.get(&small).is_none_or(|all| all.iter().all(|&it| merged.find(it) != large)) {
            merged.join(large, small);
            let inherited = rivals.remove(&small).unwrap_or_default();
            rivals.entry(large).or_default().extend(inherited);
        }
    }
    for instruction in code.iter_mut() {
        for operand in instruction.operands.iter_mut().chain(instruction.guard.iter_mut().map(|guard| &mut guard.0)) {
            if let Operand::Register(index, _) = operand {
                *index = merged.find(*index);
            }
        }
    }
    code.retain(|instruction| copy(instruction).is_none_or(|(to, from)| to != from));
}

/// Stretches of code that are entered only at the top and left only at the bottom, each with its predecessors.
fn stretches(code: &[Instruction]) -> Vec<(&[Instruction], Vec<usize>)> {
    let all: Vec<_> = code.chunk_by(|first, second| !first.is_jump() && !second.is_label()).collect();
    let starts: FxHashMap<Label, usize> = all
        .iter()
        .enumerate()
        .filter(|it| it.1[0].is_label())
        .filter_map(|it| Some((it.1[0].label()?, it.0)))
        .collect();
    let mut predecessors = vec![Vec::new(); all.len() + 1];
    for (index, last) in all.iter().enumerate().filter_map(|(index, stretch)| Some((index, stretch.last()?))) {
        last.target().into_iter().for_each(|label| predecessors[starts[&label]].push(index));
        predecessors[index + 1].extend((!last.is_jump() || last.guard.is_some()).then_some(index));
    }
    all.into_iter().zip(predecessors).collect()
}

/// For each copied register, those of its web that are live where it is written, and the other way round.
fn interference(code: &[Instruction], web_of: &[Option<usize>]) -> Option<FxHashMap<usize, Vec<usize>>> {
    let (stretches, mut budget) = (stretches(code), BUDGET * code.len());
    let (mut writes, mut work) = (FxHashSet::default(), Vec::new());
    for (index, (stretch, _)) in stretches.iter().enumerate() {
        for instruction in *stretch {
            let is_exposed = |&it: &usize| web_of[it].is_some() && !writes.contains(&(index, it));
            work.extend(read(instruction).filter(is_exposed).map(|it| (index, it)));
            writes.extend(written(instruction).filter(|&it| web_of[it].is_some()).map(|it| (index, it)));
        }
    }
    let (mut live_out, mut seen) = (vec![Vec::new(); stretches.len()], FxHashSet::default());
    while let Some((index, register)) = work.pop() {
        for &before in stretches[index].1.iter().filter(|&&before| seen.insert((before, register))) {
            budget = budget.checked_sub(1)?;
            live_out[before].push(register);
            work.extend((!writes.contains(&(before, register))).then_some((before, register)));
        }
    }
    let (mut rivals, mut live) = (FxHashMap::<usize, Vec<usize>>::default(), FxHashMap::<usize, Vec<usize>>::default());
    for ((stretch, _), out) in stretches.into_iter().zip(live_out) {
        live.clear();
        out.into_iter().for_each(|it| live.entry(web_of[it].unwrap_or(it)).or_default().push(it));
        for instruction in stretch.iter().rev() {
            let source = copy(instruction).map(|pair| pair.1);
            for (result, web) in written(instruction).filter_map(|it| Some((it, web_of[it]?))) {
                let others = live.entry(web).or_default();
                budget = budget.checked_sub(others.len())?;
                others.retain(|&other| other != result);
                // The results of one instruction cannot share a register either.
                let beside = written(instruction).filter(|&it| it != result && web_of[it] == Some(web));
                for other in others.iter().copied().filter(|&other| Some(other) != source).chain(beside) {
                    rivals.entry(result).or_default().push(other);
                    rivals.entry(other).or_default().push(result);
                }
            }
            for (input, web) in read(instruction).filter_map(|it| Some((it, web_of[it]?))) {
                let others = live.entry(web).or_default();
                budget = budget.checked_sub(others.len())?;
                others.extend((!others.contains(&input)).then_some(input));
            }
        }
    }
    Some(rivals)
}
