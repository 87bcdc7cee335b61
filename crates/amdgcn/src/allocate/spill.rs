//! Keeps a register in the frame: it is stored after each write and loaded before each read, through a transient one.
//! A constant is made again instead.

use super::assign::Candidate;
use crate::isa::{COPY, Kind};
use crate::mir::{Area, Code, Instruction, Operand, Slice, slices};
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use warpglass_ir::EntityRef;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Home {
    Register,
    Slot(u32),
    Constants,
}

/// What spilling has taken in one bank.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spills {
    pub registers: u32,
    pub words: u32,
}

/// For each register, the constant that each unit holds, if it has only such.
fn constants(code: &Code, victims: &[Candidate]) -> Vec<Option<SmallVec<[Option<i32>; 2]>>> {
    let mut constants = vec![None; code.registers.len()];
    for victim in victims {
        constants[victim.reg.index()] = Some(smallvec::smallvec![None; code.registers[victim.reg].width.into()]);
    }
    for instruction in code.instructions() {
        for result in slices(instruction.results()) {
            let entry: &mut Option<SmallVec<[Option<i32>; 2]>> = &mut constants[result.reg.index()];
            match (entry.as_mut(), instruction.as_copy()) {
                (Some(units), Some((_, Operand::Imm(bits))))
                    if result.width == 1 && units[result.units()] == [None] =>
                {
                    units[result.units()].fill(Some(bits))
                }
                _ => *entry = None,
            }
        }
    }
    constants
}

/// Registers whose lives lie apart share their slots.
fn homes(
    code: &Code,
    victims: &mut [Candidate],
    is_constant: impl Fn(usize) -> bool,
    spills: &mut Spills,
) -> Vec<Home> {
    let mut homes = vec![Home::Register; code.registers.len()];
    let mut by_width: [BinaryHeap<Reverse<(u32, u32)>>; 9] = Default::default();
    victims.sort_by_key(|victim| victim.start);
    for victim in victims {
        if is_constant(victim.reg.index()) {
            homes[victim.reg.index()] = Home::Constants;
            continue;
        }
        let width = code.registers[victim.reg].width;
        let used = &mut by_width[usize::from(width)];
        let freed = used.peek().is_some_and(|Reverse((end, _))| *end <= victim.start).then(|| used.pop()).flatten();
        let slot = freed.map_or(spills.words, |Reverse((_, slot))| slot);
        spills.words = spills.words.max(slot + u32::from(width));
        spills.registers += u32::from(width);
        used.push(Reverse((victim.end, slot)));
        homes[victim.reg.index()] = Home::Slot(slot);
    }
    homes
}

pub fn spill(code: &mut Code, victims: &mut [Candidate], spills: &mut Spills) {
    let constants = constants(code, victims);
    let homes = homes(code, victims, |reg| constants[reg].is_some(), spills);
    let home = |operand: Operand| operand.slice().map_or(Home::Register, |slice| homes[slice.reg.index()]);
    let in_frame = |operand: Operand| match (home(operand), operand) {
        (Home::Slot(slot), Operand::Reg(slice)) => Operand::Frame(Area::Spills, slot + u32::from(slice.first)),
        _ => operand,
    };
    let mut transients = Code { blocks: Vec::new(), registers: std::mem::take(&mut code.registers) };
    let mut transient = |like: Slice| {
        let register = transients.new_register(like.bank, like.width);
        slices(&[register]).for_each(|slice| transients.registers[slice.reg].is_transient = true);
        register
    };
    code.expand(
        |_| true,
        |mut instruction, out| {
            let (span, result_count) = (instruction.span, instruction.results().len());
            let copy = |to: Operand, from: Operand| Instruction::new(COPY, &[to], &[from], span);
            let is_slot = |operand: Operand| matches!(home(operand), Home::Slot(_));
            match (instruction.results().first().map(|&result| home(result)), instruction.as_copy()) {
                (Some(Home::Constants), _) => return,
                (Some(Home::Slot(_)), _) if instruction.op.kind == Kind::Undefined => return,
                (_, Some((to, from)))
                    if to.bank() == from.bank() && is_slot(to) != is_slot(from) && home(from) != Home::Constants =>
                {
                    return out.push(copy(in_frame(to), in_frame(from)));
                }
                _ => {}
            }
            let (mut loaded, mut stores) =
                (SmallVec::<[(Slice, Operand); 3]>::new(), SmallVec::<[Instruction; 2]>::new());
            for (index, operand) in instruction.operands_mut().iter_mut().enumerate() {
                let Some(slice) = operand.slice().filter(|_| home(*operand) != Home::Register) else { continue };
                // A source that is named twice stays one register, as the limit on scalar sources may require.
                let earlier = loaded.iter().find(|entry| entry.0 == slice).map(|entry| entry.1);
                let register = earlier.unwrap_or_else(|| transient(slice));
                match &constants[slice.reg.index()] {
                    _ if earlier.is_some() => {}
                    _ if index < result_count => stores.push(copy(in_frame(*operand), register)),
                    Some(units) => out.extend(
                        units[slice.units()]
                            .iter()
                            .zip(0..)
                            .map(|(bits, at)| copy(register.part(at, 1), Operand::Imm(bits.unwrap_or(0)))),
                    ),
                    None => out.push(copy(register, in_frame(*operand))),
                }
                loaded.extend((index >= result_count).then_some((slice, register)));
                *operand = register;
            }
            out.push(instruction);
            out.extend(stores);
        },
    );
    code.registers = transients.registers;
}
