//! Decoding the instructions that start with `s_`.

use super::operands::{Bank, Line};
use crate::amdgcn::instruction::*;
use crate::amdgcn::number::Type;
use crate::amdgcn::operations::{operand_type, scalar};
use crate::amdgcn::text::Text;
use warpglass_ir::Result;

pub fn decode(line: &mut Line<'_>, name: &str) -> Result<Action> {
    if let Some(condition) = branch_condition(name) {
        if let BranchCondition::Mask(register, _) = condition {
            line.implicit(register, line.mask_words);
        }
        return Ok(Action::Branch { condition, target: line.symbols.instruction(line.word()?)? });
    } else if let Some((compute, saves_old)) = scalar::find_exec_update(name) {
        let ty = operand_type('t', name);
        let (target, source) = ((line.target(Bank::Scalar, ty.words())?, ty.words()), line.source(Bank::Scalar, ty)?);
        line.writes.extend(EXEC..EXEC + ty.words());
        return Ok(Action::UpdateExec { target, source, compute, saves_old });
    }
    Ok(match name {
        "endpgm" => Action::End,
        "barrier" => Action::Barrier,
        "trap" => line.number(0..=0xffff).map(|_| Action::Trap)?,
        "nop" => Action::Idle((line.number(0..=0xffff)? as u32 & 15) + 1),
        "code_end" => Action::Trap,
        // These are the rest of LLVM's trap, which does not rely on `s_trap` alone.
        "sethalt" | "sendmsg_rtn_b32" => {
            line.remaining_words();
            Action::Trap
        }
        "sendmsg" => match line.word()? {
            message if message.text == "sendmsg(MSG_DEALLOC_VGPRS)" => Action::Idle(1),
            message if message.text == "sendmsg(MSG_INTERRUPT)" => Action::Trap,
            message => return Err(message.unsupported("the message")),
        },
        // The hardware interlocks these dependences, and the hint only lets it switch waves.
        "delay_alu" if line.is_rdna => {
            line.remaining_words();
            Action::Idle(1)
        }
        "waitcnt_depctr" if line.is_rdna => {
            let symbols = line.symbols;
            let drains = |word: Text<'_>| {
                word.text == "depctr_va_vdst(0)" || symbols.constant(word).is_ok_and(|it| it & 0xf000 == 0)
            };
            if line.remaining_words().into_iter().any(drains) { Action::DrainVectorAlu } else { Action::Idle(1) }
        }
        "waitcnt_vscnt" | "waitcnt_expcnt" | "waitcnt_vmcnt" | "waitcnt_lgkmcnt" if line.is_rdna => {
            line.flag("null");
            let count = Some(line.number(0..=63)? as u32).filter(|&count| count < 63);
            Action::Wait {
                vector_memory: count.filter(|_| name == "waitcnt_vmcnt"),
                lds_and_scalar: count.filter(|_| name == "waitcnt_lgkmcnt"),
            }
        }
        "denorm_mode" if line.is_rdna => Action::SetDenormalMode(Operand::Constant(line.number(12..=15)? as u64)),
        "round_mode" if line.is_rdna => line.number(0..=0).map(|_| Action::Idle(1))?,
        "sleep" | "setprio" | "clause" | "set_inst_prefetch_distance" | "inst_prefetch" => {
            line.number(0..=0xffff).map(|_| Action::Idle(1))?
        }
        "dcache_inv" | "dcache_inv_vol" | "dcache_wb" | "dcache_wb_vol" | "icache_inv" | "gl1_inv" => Action::Idle(1),
        "waitcnt" => wait(line)?,
        "getpc_b64" => Action::Jump { link: Some(line.target(Bank::Scalar, 2)?), target: None },
        "setpc_b64" => Action::Jump { link: None, target: Some(line.register_operand(Bank::Scalar, 2)?) },
        "swappc_b64" => Action::Jump {
            link: Some(line.target(Bank::Scalar, 2)?),
            target: Some(line.register_operand(Bank::Scalar, 2)?),
        },
        "set_gpr_idx_on" => Action::Index(Some((line.source(Bank::Scalar, Type::U32)?, indexed_operands(line)?))),
        "movrels_b32" | "movrels_b64" | "movreld_b32" | "movreld_b64" => {
            let (ty, indexes_source) = (operand_type('t', name), name.starts_with("movrels"));
            let (target, source) = (line.target(Bank::Scalar, ty.words())?, line.source(Bank::Scalar, ty)?);
            line.implicit(M0, 1);
            Action::MoveRelative { target, source, words: ty.words(), indexes_source }
        }
        "set_gpr_idx_off" => Action::Index(None),
        "setreg_b32" | "setreg_imm32_b32" => {
            let field = line.word()?;
            if field.text.replace(' ', "") != "hwreg(HW_REG_MODE,4,2)" {
                return Err(field.unsupported("setting"));
            }
            Action::SetDenormalMode(line.source(Bank::Scalar, Type::U32)?)
        }
        "load_dword" => load(line, 1)?,
        "load_dwordx2" => load(line, 2)?,
        "load_dwordx4" => load(line, 4)?,
        "load_dwordx8" => load(line, 8)?,
        "load_dwordx16" => load(line, 16)?,
        _ => alu(line, name)?,
    })
}

fn branch_condition(name: &str) -> Option<BranchCondition> {
    Some(match name {
        "branch" => BranchCondition::Always,
        "cbranch_scc0" => BranchCondition::Scc(false),
        "cbranch_scc1" => BranchCondition::Scc(true),
        "cbranch_vccz" => BranchCondition::Mask(VCC, false),
        "cbranch_vccnz" => BranchCondition::Mask(VCC, true),
        "cbranch_execz" => BranchCondition::Mask(EXEC, false),
        "cbranch_execnz" => BranchCondition::Mask(EXEC, true),
        _ => return None,
    })
}

fn wait(line: &mut Line<'_>) -> Result<Action> {
    // A field's largest value waits for nothing.
    let most = if line.is_rdna { 63 } else { 15 };
    let (mut vector_memory, mut lds_and_scalar) = (63, most);
    let first = line.word()?;
    for word in std::iter::once(first).chain(line.remaining_words()) {
        if let Some(count) = word.between("vmcnt(", ")") {
            vector_memory = line.symbols.bounded(count, 63)?;
        } else if let Some(count) = word.between("lgkmcnt(", ")") {
            lds_and_scalar = line.symbols.bounded(count, most)?;
        } else if let Some(count) = word.between("expcnt(", ")") {
            line.symbols.bounded(count, 7)?;
        } else if word.text != "&" {
            let fields = line.symbols.bounded(word, 0xffff)?;
            (vector_memory, lds_and_scalar) = if line.is_rdna {
                (fields >> 10, fields >> 4 & 63)
            } else {
                (fields & 15 | fields >> 14 << 4, fields >> 8 & 15)
            };
        }
    }
    Ok(Action::Wait {
        vector_memory: (vector_memory < 63).then_some(vector_memory),
        lds_and_scalar: (lds_and_scalar < most).then_some(lds_and_scalar),
    })
}

fn indexed_operands(line: &mut Line<'_>) -> Result<u32> {
    let word = line.word()?;
    let Some(names) = word.between("gpr_idx(", ")") else { return line.symbols.bounded(word, 15) };
    let add = |set: u32, name: Text<'_>| {
        let position = ["SRC0", "SRC1", "SRC2", "DST"].iter().position(|&operand| operand == name.text);
        Ok(set | 1 << position.ok_or_else(|| name.expected("`SRC0`, `SRC1`, `SRC2` or `DST`"))?)
    };
    names.list().into_iter().try_fold(0, add)
}

fn load(line: &mut Line<'_>, words: u16) -> Result<Action> {
    const OFFSETS: std::ops::RangeInclusive<i64> = -(1 << 20)..=(1 << 20) - 1;
    line.flag("glc");
    line.flag("dlc");
    let extra = Operand::Constant(line.offset("offset", OFFSETS)? as u64);
    let (target, base, word) = (line.target(Bank::Scalar, words)?, line.registers(Bank::Scalar, 2)?, line.word()?);
    let offset = match super::operands::registers(word.text).is_some() || word.text == "null" {
        true => line.operand(word, Bank::Scalar, Type::U32, 1)?,
        false => Operand::Constant(line.in_range(word, OFFSETS)? as u64),
    };
    Ok(Action::ScalarLoad { target, words, base, offsets: [offset, extra] })
}

fn alu(line: &mut Line<'_>, name: &str) -> Result<Action> {
    let (form, flag, compute) = scalar::find(name).ok_or_else(|| line.unknown())?;
    let (results, letters) = form.split_once('=').unwrap_or_default();
    let mut alu = ScalarAlu { compute, flag, target: None, sources: [(Operand::ZERO, Type::U32); 2] };
    if let Some(ty) = results.chars().next().map(|letter| operand_type(letter, name)) {
        alu.target = Some((line.target(Bank::Scalar, ty.words())?, ty));
    }
    for (source, letter) in alu.sources.iter_mut().zip(letters.chars()) {
        let ty = operand_type(letter, name);
        *source = match (letter, alu.target) {
            ('a', Some((target, _))) => (line.implicit(target, ty.words()), ty),
            ('k', _) => (Operand::Constant(line.number(-0x8000..=0xffff)? as u64), Type::new(ty.kind, 16)),
            _ => (line.source(Bank::Scalar, ty)?, ty),
        };
    }
    Ok(Action::Scalar(alu))
}
