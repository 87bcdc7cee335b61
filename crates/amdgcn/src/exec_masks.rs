//! Divergent control flow as operations on `exec`. The wave jumps only over code that no lane wants.

use crate::isa::*;
use crate::mir::{Code, EXEC, Instruction, Operand};

pub fn lower(code: &mut Code) -> bool {
    let is_pseudo =
        |it: &Instruction| matches!(it.op.kind, Kind::If { .. } | Kind::Else | Kind::Loop { .. } | Kind::Rejoin);
    if !code.instructions().any(is_pseudo) {
        return false;
    }
    code.expand(is_pseudo, |instruction, out| {
        let mut emit = |op, results: &[Operand], inputs: &[Operand]| {
            out.push(Instruction::new(op, results, inputs, instruction.span))
        };
        match (instruction.op.kind, instruction.operands()) {
            (Kind::If { sense }, &[saved, condition, target]) => {
                emit(if sense { AND_SAVEEXEC } else { AND_NOT_SAVEEXEC }, &[saved], &[condition]);
                emit(S_CBRANCH_EXECZ, &[], &[target]);
            }
            // The first arm ends with the lanes that it began with.
            (Kind::Else, &[saved, target]) => {
                emit(MASK_XOR, &[EXEC], &[EXEC, saved]);
                emit(S_CBRANCH_EXECZ, &[], &[target]);
            }
            (Kind::Loop { sense }, &[condition, target]) => {
                emit(if sense { MASK_AND } else { MASK_AND_NOT }, &[EXEC], &[EXEC, condition]);
                emit(S_CBRANCH_EXECNZ, &[], &[target]);
            }
            (Kind::Rejoin, &[saved]) => emit(MASK_REJOIN, &[EXEC], &[EXEC, saved]),
            _ => out.push(instruction),
        }
    });
    true
}
