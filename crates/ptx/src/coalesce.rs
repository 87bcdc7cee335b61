//! Gives the two ends of a phi's copy one register, unless both hold different values at some point (Chaitin, 1981).

use crate::code::{Code, Instruction, Label, Operand, Role};
use smallvec::SmallVec;
use warpglass_ir::SecondaryMap;

/// How many steps each instruction may cost. Beyond that the copies stay, and the time stays linear.
const BUDGET: usize = 64;

type Registers = SmallVec<[usize; 4]>;

/// Cloning an empty `SmallVec`, as `vec!` would, is slow.
fn filled<T>(count: usize, new: fn() -> T) -> Vec<T> {
    (0..count).map(|_| new()).collect()
}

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
    let (Role::PhiCopy, [to, from]) = (instruction.role, &instruction.operands[..]) else { return None };
    register(to).zip(register(from))
}

/// The registers that phis' copies name. All else here knows them by their positions in this.
struct Copied {
    registers: Vec<usize>,
    positions: Vec<Option<u32>>,
}

impl Copied {
    fn add(&mut self, register: usize) -> usize {
        *self.positions[register].get_or_insert_with(|| {
            self.registers.push(register);
            self.registers.len() as u32 - 1
        }) as usize
    }

    fn find(&self, operand: &Operand) -> Option<usize> {
        self.positions[register(operand)?].map(|position| position as usize)
    }
}

/// The registers that an instruction writes and reads, as far as they are in a web.
#[derive(Default)]
struct Touch {
    written: SmallVec<[usize; 2]>,
    read: SmallVec<[usize; 2]>,
    /// What it copies, if it is a phi's copy.
    source: Option<usize>,
}

impl Touch {
    fn of(instruction: &Instruction, copied: &Copied) -> Option<Touch> {
        let in_web = |operand: &Operand| copied.find(operand);
        let (operands, guard) = (&instruction.operands[..], instruction.guard.as_ref().and_then(|it| in_web(&it.0)));
        guard.or_else(|| operands.iter().find_map(in_web))?;
        let results = instruction.result_count();
        let mut touch = Touch { source: copy(instruction).and_then(|_| in_web(&operands[1])), ..Touch::default() };
        for (index, register) in operands.iter().enumerate().filter_map(|it| Some((it.0, in_web(it.1)?))) {
            if index < results || instruction.role == Role::Verbatim {
                touch.written.push(register);
            }
            if index >= results {
                touch.read.push(register);
            }
        }
        guard.into_iter().for_each(|guard| touch.read.push(guard));
        Some(touch)
    }
}

pub fn coalesce(code: &mut Code<'_>, registers: usize) {
    let mut copied = Copied { registers: Vec::new(), positions: vec![None; registers] };
    let copies: Vec<_> =
        code.iter().filter_map(|it| copy(it)).map(|(to, from)| (copied.add(to), copied.add(from))).collect();
    if copies.is_empty() {
        return;
    }
    let count = copied.registers.len();
    let [mut webs, mut merged] = [(); 2].map(|()| Sets((0..count).collect()));
    copies.iter().for_each(|&(to, from)| webs.join(to, from));
    let web_of: Vec<_> = (0..count).map(|it| webs.find(it)).collect();
    let Some(mut rivals) = interference(code, &copied, &web_of) else { return };
    // Back edges come late, and their copies run most often.
    for &(to, from) in copies.iter().rev() {
        let mut pair = [to, from].map(|it| merged.find(it));
        pair.sort_by_key(|&it| rivals[it].len());
        let [small, large] = pair;
        if small != large && rivals[small].iter().all(|&it| merged.find(it) != large) {
            merged.join(large, small);
            let inherited = std::mem::take(&mut rivals[small]);
            rivals[large].extend_from_slice(&inherited);
        }
    }
    for instruction in code.iter_mut() {
        let mut rename = |operand: &mut Operand| {
            if let (Some(position), Operand::Register(index, _)) = (copied.find(operand), operand) {
                *index = copied.registers[merged.find(position)];
            }
        };
        instruction.operands.iter_mut().for_each(&mut rename);
        instruction.guard.iter_mut().for_each(|guard| rename(&mut guard.0));
    }
    code.retain(|instruction| copy(instruction).is_none_or(|(to, from)| to != from));
}

/// Code that is entered only at the top and left only at the bottom, with its predecessors.
type Stretch<'a, 'b> = (&'a [&'b mut Instruction], SmallVec<[usize; 2]>);

fn stretches<'a, 'b>(code: &'a Code<'b>) -> Vec<Stretch<'a, 'b>> {
    let all: Vec<_> = code.chunk_by(|first, second| !first.is_jump() && !second.is_label()).collect();
    let mut starts = SecondaryMap::<Label, usize>::new();
    for (index, stretch) in all.iter().enumerate().filter(|it| it.1[0].is_label()) {
        stretch[0].label().into_iter().for_each(|label| starts[label] = index);
    }
    let mut predecessors = filled(all.len() + 1, SmallVec::new);
    for (index, last) in all.iter().enumerate().filter_map(|(index, stretch)| Some((index, stretch.last()?))) {
        last.target().into_iter().for_each(|label| predecessors[starts[label]].push(index));
        predecessors[index + 1].extend((!last.is_jump() || last.guard.is_some()).then_some(index));
    }
    all.into_iter().zip(predecessors).collect()
}

/// For each stretch, the registers that are live at its end.
fn live_at_ends(
    stretches: &[Stretch<'_, '_>],
    touches: &[(usize, Touch)],
    registers: usize,
    budget: &mut usize,
) -> Option<Vec<Registers>> {
    // For each register, the stretches that write it, and those that read it first.
    let mut places = filled(registers, <(Registers, Registers)>::default);
    for &(stretch, ref touch) in touches {
        for &register in &touch.read {
            let (writers, readers) = &mut places[register];
            if writers.last() != Some(&stretch) && readers.last() != Some(&stretch) {
                readers.push(stretch);
            }
        }
        touch.written.iter().for_each(|&register| places[register].0.push(stretch));
    }
    let mut live_out = filled(stretches.len(), Registers::new);
    let mut last_written = vec![usize::MAX; stretches.len()];
    for (register, (writers, mut work)) in places.into_iter().enumerate() {
        writers.iter().for_each(|&stretch| last_written[stretch] = register);
        while let Some(stretch) = work.pop() {
            for &before in &stretches[stretch].1 {
                if live_out[before].last() != Some(&register) {
                    *budget = budget.checked_sub(1)?;
                    live_out[before].push(register);
                    if last_written[before] != register {
                        work.push(before);
                    }
                }
            }
        }
    }
    Some(live_out)
}

/// For each copied register, those of its web that are live where it is written, and the other way round.
fn interference(code: &Code<'_>, copied: &Copied, web_of: &[usize]) -> Option<Vec<Registers>> {
    let (stretches, mut budget) = (stretches(code), BUDGET * code.len());
    let mut touches = Vec::with_capacity(4 * web_of.len());
    for (index, (stretch, _)) in stretches.iter().enumerate() {
        for touch in stretch.iter().filter_map(|instruction| Touch::of(instruction, copied)) {
            touches.push((index, touch));
        }
    }
    let live_out = live_at_ends(&stretches, &touches, web_of.len(), &mut budget)?;
    // By web, its live registers, and the stretch that they are live in.
    let (mut rivals, mut live) =
        (filled(web_of.len(), Registers::new), filled(web_of.len(), || (usize::MAX, Registers::new())));
    for touches in touches.chunk_by(|first, second| first.0 == second.0) {
        let (stretch, web) = (touches[0].0, |register: usize| web_of[register]);
        live_out[stretch].iter().for_each(|&it| live_in(&mut live[web(it)], stretch).push(it));
        for (_, touch) in touches.iter().rev() {
            for &result in &touch.written {
                let others = live_in(&mut live[web(result)], stretch);
                budget = budget.checked_sub(others.len())?;
                others.retain(|&mut other| other != result);
                // The results of one instruction cannot share a register either.
                let beside = touch.written.iter().filter(|&&it| it != result && web(it) == web(result));
                for &other in others.iter().filter(|&&other| Some(other) != touch.source).chain(beside) {
                    rivals[result].push(other);
                    rivals[other].push(result);
                }
            }
            for &input in &touch.read {
                let others = live_in(&mut live[web(input)], stretch);
                budget = budget.checked_sub(others.len())?;
                others.extend((!others.contains(&input)).then_some(input));
            }
        }
    }
    Some(rivals)
}

/// What was left from another stretch is dropped.
fn live_in((known, registers): &mut (usize, Registers), stretch: usize) -> &mut Registers {
    if std::mem::replace(known, stretch) != stretch {
        registers.clear();
    }
    registers
}
