//! Checks an allocation by running the code from before it and after it side by side, on symbols.
//!
//! It knows nothing of live ranges or of what the allocator decided. Copies aside, both have the same instructions in
//! the same order, and at each of those every physical operand has to hold the value of the virtual one:
//!
//! ```text
//! %v7 = v_add …      v2 = v_add …      v2 holds {%v7}
//! %v8 = COPY %v7                       v2 holds {%v7, %v8}
//!                    spill.0 = COPY v2     and so does spill.0
//! ```
//!
//! Where ways meet, only what holds on all of them is kept. The idea is that of regalloc2's checker.

use crate::arch::Arch;
use crate::isa::Kind;
use crate::mir::{Area, Bank, Code, Instruction, Operand, Reg, Slice, VCC, slices};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::BTreeSet;
use warpglass_ir::{Diagnostic, EntityRef, Result};

#[derive(Clone, Copy)]
pub struct Rules {
    pub arch: Arch,
    pub limits: [u32; 2],
    pub first_kept: [u8; 2],
}

/// A unit of a register in the original code.
type Name = (Reg, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Place {
    /// Where a name without a value is: any register will do for it.
    Anywhere,
    Register(usize),
    Slot(u32),
    Constant(i32),
}

/// What holds between blocks, in order.
type Facts = Vec<(Name, Place)>;

/// Within a block, names and places are linked by numbered values, so that a copy is one step.
struct State {
    values: FxHashMap<Name, u32>,
    contents: FxHashMap<Place, SmallVec<[u32; 2]>>,
    next_value: u32,
}

pub fn check(original: &Code, allocated: &Code, rules: Rules) -> Result<()> {
    let (mut last_reader, mut earliest) =
        (vec![None; original.registers.len()], Vec::from_iter(1..=original.blocks.len()));
    for (block, data) in original.blocks.iter().enumerate() {
        data.instructions
            .iter()
            .flat_map(|it| slices(it.inputs()))
            .for_each(|it| last_reader[it.reg.index()] = Some(block));
        for top in original.successors(block, Bank::Scalar).filter(|&top| top <= block) {
            earliest[top..=block].fill(top);
        }
    }
    for bank in Bank::ALL {
        let mut entries: Vec<Option<Facts>> = vec![None; original.blocks.len()];
        entries[0] = Some((0..256).map(|number| ((bank.file(), number), Place::Register(number))).collect());
        let mut work = BTreeSet::from([0]);
        // Facts only ever shrink, so what fails on an early visit would fail on the last.
        while let Some(block) = work.pop_first() {
            let mut state = State::new(entries[block].iter().flatten());
            state.run(&original.blocks[block].instructions, &allocated.blocks[block].instructions, bank, rules)?;
            // Forgetting what no block ahead reads saves time, and could at worst raise a false alarm.
            // A scalar may change in blocks that a lane skips, so what was copied from one is known only within a block.
            let is_wanted = |(reg, _): Name| {
                original.registers[reg].bank == bank && last_reader[reg.index()] >= Some(earliest[block])
            };
            let facts = state.facts(is_wanted);
            for next in original.successors(block, bank) {
                let met = entries[next].as_ref().map_or_else(|| facts.clone(), |known| meet(known, &facts));
                work.extend((entries[next].as_ref() != Some(&met)).then_some(next));
                entries[next] = Some(met);
            }
        }
    }
    Ok(())
}

fn meet(first: &Facts, second: &Facts) -> Facts {
    let holds = |facts: &Facts, &(name, place): &(Name, Place)| {
        [place, Place::Anywhere].iter().any(|&it| facts.binary_search(&(name, it)).is_ok())
    };
    let both = first.iter().filter(|fact| holds(second, fact)).chain(second.iter().filter(|fact| holds(first, fact)));
    in_order(both.copied().collect())
}

fn in_order(mut facts: Facts) -> Facts {
    facts.sort();
    facts.dedup();
    facts
}

/// Whether an instruction only moves a value within one bank, or leaves one undefined.
fn is_move(instruction: &Instruction) -> bool {
    match instruction.as_copy() {
        Some((Operand::Reg(to), Operand::Reg(from))) => to.bank == from.bank,
        Some(sides) => [sides.0, sides.1]
            .iter()
            .all(|it| matches!(it, Operand::Reg(_) | Operand::Imm(_) | Operand::Frame(Area::Spills, _))),
        None => instruction.op.kind == Kind::Undefined,
    }
}

fn names(slice: Slice) -> impl Iterator<Item = Name> {
    slice.units().map(move |unit| (slice.reg, unit))
}

fn place(operand: Operand, word: usize) -> Place {
    match operand {
        Operand::Reg(slice) => Place::Register(usize::from(slice.first) + word),
        Operand::Frame(_, first) => Place::Slot(first + word as u32),
        Operand::Imm(bits) => Place::Constant(if word == 0 { bits } else { bits >> 31 }),
        _ => Place::Anywhere,
    }
}

impl State {
    fn new<'a>(facts: impl Iterator<Item = &'a (Name, Place)>) -> State {
        let mut state = State { values: FxHashMap::default(), contents: FxHashMap::default(), next_value: 0 };
        for &(name, place) in facts {
            let value = state.values.get(&name).copied().unwrap_or_else(|| state.define(name));
            state.contents.entry(place).or_default().push(value);
        }
        state
    }

    fn facts(&self, is_wanted: impl Fn(Name) -> bool) -> Facts {
        let mut places = vec![SmallVec::<[Place; 2]>::new(); self.next_value as usize];
        for (&place, values) in &self.contents {
            values.iter().for_each(|&value| places[value as usize].push(place));
        }
        let wanted = self.values.iter().filter(|entry| is_wanted(*entry.0));
        in_order(wanted.flat_map(|(&name, &value)| places[value as usize].iter().map(move |&it| (name, it))).collect())
    }

    fn define(&mut self, name: Name) -> u32 {
        self.values.insert(name, self.next_value);
        self.next_value += 1;
        self.next_value - 1
    }

    fn holds(&self, place: Place, name: Name) -> bool {
        let has = |place: Place| {
            self.contents.get(&place).zip(self.values.get(&name)).is_some_and(|(all, it)| all.contains(it))
        };
        has(place) || has(Place::Anywhere)
    }

    fn run(&mut self, original: &[Instruction], allocated: &[Instruction], bank: Bank, rules: Rules) -> Result<()> {
        let is_ours = |it: &&Instruction| slices(it.operands()).any(|slice| slice.bank == bank);
        let (mut original, mut allocated) = (original.iter().peekable(), allocated.iter().peekable());
        loop {
            std::iter::from_fn(|| original.next_if(|it| is_move(it))).for_each(|it| self.rename(it));
            for instruction in std::iter::from_fn(|| allocated.next_if(|it| is_move(it))).filter(is_ours) {
                check_shape(instruction, bank, rules)?;
                self.carry(instruction);
            }
            match (original.next(), allocated.next()) {
                (None, None) => return Ok(()),
                (Some(before), Some(after))
                    if before.op.names == after.op.names && before.modifiers == after.modifiers =>
                {
                    check_shape(after, bank, rules)?;
                    self.execute(before, after, bank, rules)?;
                }
                (Some(odd), _) | (_, Some(odd)) => return Err(fault(odd, "is not in both versions of the code")),
            }
        }
    }

    /// A move of the original code.
    fn rename(&mut self, instruction: &Instruction) {
        let source = instruction.inputs().first().copied();
        for (word, name) in slices(instruction.results()).flat_map(names).enumerate() {
            let known =
                source.and_then(Operand::slice).and_then(|from| self.values.get(&names(from).nth(word)?)).copied();
            match (known, source) {
                (Some(value), _) => _ = self.values.insert(name, value),
                (None, Some(Operand::Reg(_))) => _ = self.values.remove(&name),
                _ => {
                    let value = self.define(name);
                    self.contents.entry(source.map_or(Place::Anywhere, |it| place(it, word))).or_default().push(value);
                }
            }
        }
    }

    /// A move of the allocated code.
    fn carry(&mut self, instruction: &Instruction) {
        let Some((to, from)) = instruction.as_copy() else { return };
        for word in 0..to.width().max(from.width()).into() {
            let values = self.contents.get(&place(from, word)).cloned().unwrap_or_default();
            self.contents.insert(place(to, word), values);
        }
    }

    fn execute(&mut self, before: &Instruction, after: &Instruction, bank: Bank, rules: Rules) -> Result<()> {
        let is_alike = |(old, new): (&Operand, &Operand)| match (old.slice(), new.slice()) {
            (Some(old), Some(new)) if !old.is_physical() => (old.bank, old.width) == (new.bank, new.width),
            _ => old == new,
        };
        if before.operands().len() != after.operands().len()
            || !before.operands().iter().zip(after.operands()).all(is_alike)
        {
            return Err(fault(after, "has other operands than it had"));
        }
        let units = |old, new| {
            let pairs = slices(old).zip(slices(new)).filter(|pair: &(Slice, Slice)| pair.0.bank == bank);
            pairs.flat_map(|(old, new)| names(old).zip(new.units().map(Place::Register)))
        };
        if let Some((_, place)) = units(before.inputs(), after.inputs()).find(|&(name, place)| !self.holds(place, name))
        {
            return Err(fault(after, &format!("reads {bank:?} {place:?}, which may hold another value")));
        }
        if before.op.kind == Kind::Call {
            let is_lost = |number: usize| {
                number < rules.first_kept[bank as usize].into() || bank == Bank::Scalar && number >= VCC.into()
            };
            self.contents.retain(|place, _| !matches!(*place, Place::Register(number) if is_lost(number)));
        }
        for name in slices(before.results()).filter(|slice| slice.bank != bank).flat_map(names) {
            self.values.remove(&name);
        }
        // Two copies of one scalar to vector registers are the same value.
        let source = before.as_copy().and_then(|copy| copy.1.slice()).filter(|from| from.bank == Bank::Scalar);
        let mut sources = source.into_iter().flat_map(names);
        for (name, place) in units(before.results(), after.results()) {
            let value = match sources.next() {
                Some(source) => self.values.get(&source).copied().unwrap_or_else(|| self.define(source)),
                None => self.define(name),
            };
            self.values.insert(name, value);
            self.contents.insert(place, smallvec::smallvec![value]);
        }
        Ok(())
    }
}

/// Each tuple is physical, aligned and within the limit, and results keep clear of what they must.
fn check_shape(instruction: &Instruction, bank: Bank, rules: Rules) -> Result<()> {
    for (index, operand) in instruction.operands().iter().enumerate() {
        let Some(slice) = operand.slice().filter(|slice| slice.bank == bank) else { continue };
        let is_vcc = bank == Bank::Scalar && slice.first == VCC;
        let is_aligned = u32::from(slice.first).is_multiple_of(rules.arch.alignment(bank, slice.width.into()));
        if !slice.is_physical() || !is_aligned || !is_vcc && slice.units().end > rules.limits[bank as usize] as usize {
            return Err(fault(instruction, "names registers that it cannot have"));
        }
        let last = if instruction.clobbers_early { instruction.operands() } else { instruction.results() }.len();
        if index < instruction.results().len()
            && slices(&instruction.operands()[index + 1..last]).any(|it| it.overlaps(slice))
        {
            return Err(fault(instruction, "overwrites one of its own operands"));
        }
    }
    Ok(())
}

fn fault(instruction: &Instruction, what: &str) -> Box<Diagnostic> {
    Diagnostic::bug(instruction.span, format!("after register allocation, `{}` {what}", instruction.op.names[0]))
}
