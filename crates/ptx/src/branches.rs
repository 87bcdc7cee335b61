//! Tidies the branches that are left once the copies on their edges have gone.

use crate::code::{Code, Instruction, Label, Operand, Role};
use warpglass_ir::SecondaryMap;

/// How far a chain of jumps is followed. It may be a cycle.
const HOPS: usize = 8;

/// Up to this many instructions take a predicate in place of a branch around them.
const PREDICATED: usize = 3;

pub fn tidy(code: &mut Code<'_>, opcodes: &str) {
    if !code.iter().any(|instruction| instruction.is_label()) {
        return;
    }
    thread_jumps(code);
    drop_unreached(code);
    fall_through(code);
    drop_unreached(code);
    predicate(code, opcodes);
    drop_unreached(code);
}

fn thread_jumps(code: &mut Code<'_>) {
    let (mut onwards, mut next) = (SecondaryMap::<Label, Option<Label>>::new(), None);
    for instruction in code.iter().rev() {
        match instruction.is_label().then(|| instruction.label()).flatten() {
            Some(label) => next = Some(*onwards[label].get_or_insert(next.unwrap_or(label))),
            None => next = instruction.target().filter(|_| instruction.guard.is_none()),
        }
    }
    for instruction in code.iter_mut().filter(|instruction| instruction.target().is_some()) {
        let last = std::iter::successors(instruction.target(), |&label| onwards[label]).take(HOPS).last();
        last.into_iter().for_each(|label| instruction.operands[0] = Operand::Label(label));
    }
}

/// Drops the labels that nothing names, and then what follows a jump without one.
fn drop_unreached(code: &mut Code<'_>) {
    let (mut is_target, mut is_reached) = (SecondaryMap::new(), true);
    code.iter().filter_map(|it| it.target()).for_each(|label| is_target[label] = true);
    code.retain(|instruction| {
        let is_kept =
            if instruction.is_label() { instruction.label().is_some_and(|it| is_target[it]) } else { is_reached };
        if is_kept {
            is_reached = !instruction.is_jump() || instruction.guard.is_some();
        }
        is_kept
    });
}

/// `bra next; next:` needs no jump, and `@p bra next; bra far; next:` only one.
fn fall_through(code: &mut Code<'_>) {
    let mut kept = 0;
    for index in 0..code.len() {
        if let Some(label) = code[index].is_label().then(|| code[index].label()).flatten() {
            while code[..kept].last().is_some_and(|last| last.target() == Some(label)) {
                kept -= 1;
            }
            if let [.., first, second] = &mut code[..kept]
                && let (Some((predicate, when)), None, Some(far)) = (first.guard, second.guard, second.target())
                && first.target() == Some(label)
            {
                (first.guard, first.operands[0]) = (Some((predicate, !when)), Operand::Label(far));
                kept -= 1;
            }
        }
        if kept < index {
            code.swap(kept, index);
        }
        kept += 1;
    }
    code.truncate(kept);
}

fn predicate(code: &mut Code<'_>, opcodes: &str) {
    let mut is_dropped = vec![false; code.len()];
    for index in 0..code.len() {
        let (Some(label), Some((predicate, when))) = (code[index].target(), code[index].guard) else { continue };
        let is_simple = |it: &Instruction| {
            let is_collective = |opcode: &str| {
                ["bar", "shfl", "vote", "match", "redux", "active"].iter().any(|it| opcode.starts_with(it))
            };
            matches!(it.role, Role::Plain | Role::PhiCopy)
                && !is_collective(&opcodes[it.opcode.clone()])
                && it.guard.is_none()
                && !it.operands.contains(&predicate)
        };
        let count = code[index + 1..].iter().take(PREDICATED).take_while(|it| is_simple(it)).count();
        if code.get(index + 1 + count).is_some_and(|next| next.is_label() && next.label() == Some(label)) {
            code[index + 1..][..count].iter_mut().for_each(|skipped| skipped.guard = Some((predicate, !when)));
            is_dropped[index] = true;
        }
    }
    let mut is_dropped = is_dropped.into_iter();
    code.retain(|_| is_dropped.next() == Some(false));
}
