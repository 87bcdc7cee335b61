//! Removes the control flow that allocation has left with nothing to do.

use crate::isa::{Kind, Op, REJOINS, S_CBRANCH_EXECZ};
use crate::mir::{Code, Instruction};

/// A jump costs about as much as this many instructions without an active lane.
const SHORT_ARM: usize = 6;

pub fn tidy(code: &mut Code) -> bool {
    let (mut changed, mut following): (bool, Option<Op>) = (false, None);
    for at in (0..code.blocks.len()).rev() {
        let is_harmless = |it: &Instruction| matches!(it.op.kind, Kind::Scalar | Kind::Vector);
        let is_needless = code.blocks[at].instructions.last().is_some_and(|last| match last.target() {
            Some(target) if target == at + 2 => {
                let arm = &code.blocks[at + 1].instructions;
                let skips_lanes = last.op.names == S_CBRANCH_EXECZ.names;
                arm.is_empty() || skips_lanes && arm.len() <= SHORT_ARM && arm.iter().all(is_harmless)
            }
            target => target == Some(at + 1),
        });
        let instructions = &mut code.blocks[at].instructions;
        // Lanes need not come back only for more to come back, or for the wave to end.
        let next = instructions.iter().rposition(|it| it.op.is(REJOINS)).and_then(|position| {
            let next = instructions.get(position + 1).map(|it| it.op).or(following)?;
            (next.is(REJOINS) || next.kind == Kind::End).then_some(position)
        });
        let needless = next.or(is_needless.then(|| instructions.len() - 1));
        changed |= needless.map(|position| instructions.remove(position)).is_some();
        following = instructions.first().map(|first| first.op).or(following);
    }
    changed
}
