//! Decoding the instructions that start with `v_`.
//!
//! Sub-dword addressing, `op_sel`, packed and mixed-precision forms all come down to [`Field`]s of sources and target.

use super::operands::{Bank, Line, split_half};
use crate::amdgcn::instruction::*;
use crate::amdgcn::number::{Kind, Type};
use crate::amdgcn::operations::operand_type;
use crate::amdgcn::operations::vector::{self, Operation};
use smallvec::smallvec;
use warpglass_ir::Result;

pub fn decode(line: &mut Line<'_>, name: &str) -> Result<Action> {
    let (name, encoding) = match name.rsplit_once('_') {
        Some((name, encoding @ ("e32" | "e64" | "sdwa" | "dpp"))) => (name.trim_end_matches("_e64"), encoding),
        _ => (name, ""),
    };
    let mut alu = match name {
        "nop" => return Ok(Action::Idle(1)),
        "readlane_b32" | "readfirstlane_b32" => {
            let (target, source) = (line.target(Bank::Scalar, 1)?, line.register_operand(Bank::Vector, 1)?);
            let lane = (name == "readlane_b32").then(|| line.source(Bank::Scalar, Type::U32)).transpose()?;
            return Ok(Action::ReadLane { target, source, lane });
        }
        "writelane_b32" => {
            let (target, source) = (line.target(Bank::Vector, 1)?, line.source(Bank::Scalar, Type::U32)?);
            return Ok(Action::WriteLane { target, source, lane: line.source(Bank::Scalar, Type::U32)? });
        }
        "swap_b32" | "swap_b16" => {
            let mut side =
                || Ok::<_, Box<_>>((16 * u32::from(line.half() == Some(true)), line.target(Bank::Vector, 1)?));
            let sides = [side()?, side()?].map(|(shift, register)| (register, shift));
            return Ok(Action::Swap(sides, operand_type('t', name).mask()));
        }
        "permlane16_b32" | "permlanex16_b32" | "permlane64_b32" if line.is_rdna => return permute(line, name),
        "movrels_b32" | "movreld_b32" | "movrelsd_b32" if line.is_rdna => {
            line.implicit(M0, 1);
            let relative = u64::from(name != "movreld_b32") | u64::from(name != "movrels_b32") << 3;
            VectorAlu { relative, ..plain(line, "mov_b32", encoding)? }
        }
        _ if name.starts_with("dual_") && line.is_rdna && line.mask_words == 1 => return dual(line, name),
        "pk_mov_b32" => packed_move(line)?,
        "fma_mix_f32" | "fma_mixlo_f16" | "fma_mixhi_f16" => mixed(line, name)?,
        _ => match name.strip_prefix("pk_") {
            Some(name) => packed(line, name)?,
            None => plain(line, name, encoding)?,
        },
    };
    if scalar_inputs(&alu) + usize::from(line.has_literal) > 1 + usize::from(line.is_rdna) {
        let limit = if line.is_rdna { "two scalar registers or literals" } else { "one scalar register or literal" };
        return Err(line.mnemonic.error(format!("a vector instruction can read only {limit}")));
    }
    let can_clamp = alu.operation.can_saturate || alu.result_type.kind == Kind::Float;
    alu.clamps = can_clamp && line.flag("clamp");
    Ok(Action::Vector(Box::new(alu)))
}

/// Two operations in one instruction, with `::` between them.
fn dual(line: &mut Line<'_>, name: &str) -> Result<Action> {
    let first = plain(line, &name["dual_".len()..], "dual")?;
    let (separator, mnemonic) = (line.word()?, line.word()?);
    let name = mnemonic.text.strip_prefix("v_dual_").filter(|_| separator.text == "::");
    let name = super::rdna::older_name("v", name.ok_or_else(|| separator.expected("`:: v_dual_…`"))?);
    line.mnemonic = mnemonic;
    Ok(Action::Dual(Box::new([first, plain(line, &name, "dual")?])))
}

fn permute(line: &mut Line<'_>, name: &str) -> Result<Action> {
    let (target, source) = (line.target(Bank::Vector, 1)?, line.register_operand(Bank::Vector, 1)?);
    let [reads_inactive, reads_zero, ..] = line.switches("op_sel", false)?;
    let (selectors, flip, reads_inactive) = match name {
        "permlane64_b32" => {
            ([0x7654_3210, 0xfedc_ba98].map(Operand::Constant), 32 * usize::from(line.mask_words - 1), true)
        }
        _ => {
            let selectors = [line.source(Bank::Scalar, Type::U32)?, line.source(Bank::Scalar, Type::U32)?];
            (selectors, 16 * usize::from(name.contains('x')), reads_inactive)
        }
    };
    Ok(Action::Permute(Box::new(Permute { target, source, selectors, flip, reads_inactive, reads_zero })))
}

/// How many different scalar registers, or pairs of them, the instruction reads.
fn scalar_inputs(alu: &VectorAlu) -> usize {
    let scalar = |source: &Source| match source.operand {
        Operand::Registers(first @ ..FIRST_VGPR, _) => Some(first),
        _ => None,
    };
    let mut firsts: Vec<Register> = alu.parts.iter().flat_map(|part| &part.sources).filter_map(scalar).collect();
    firsts.sort_unstable();
    firsts.dedup();
    firsts.len()
}

fn new_alu(operation: Operation, result_type: Type) -> VectorAlu {
    VectorAlu {
        operation,
        parts: smallvec![],
        target: None,
        result_type,
        preserves: false,
        clamps: false,
        mask_target: None,
        sets_exec: false,
        reads_vcc: false,
        relative: 0,
        shuffle: None,
    }
}

fn unmodified(operand: Operand, ty: Type) -> Source {
    Source { operand, ty, field: None, is_lane_mask: false, absolute: false, negated: false }
}

fn half(is_high: bool, bits: u32) -> Option<Field> {
    Some(Field { shift: u32::from(is_high) * bits, ty: Type::new(Kind::Unsigned, bits) })
}

/// A source that may be written `-x`, `|x|`, `neg(x)` or `abs(x)` if it `has_sign`, and whether it is `sext(x)`.
fn modified(line: &mut Line<'_>, ty: Type, has_sign: bool) -> Result<(Source, bool)> {
    let whole = line.word()?;
    let after_minus =
        whole.between("-", "").filter(|rest| !rest.text.starts_with(|first: char| first.is_ascii_digit()));
    let negated = after_minus.or(whole.between("neg(", ")"));
    let word = negated.unwrap_or(whole);
    let absolute = word.between("|", "|").or(word.between("abs(", ")"));
    let word = absolute.unwrap_or(word);
    let extended = word.between("sext(", ")");
    let (negated, absolute) = (negated.is_some(), absolute.is_some());
    if (negated || absolute) && !has_sign || extended.is_some() && !line.mnemonic.text.ends_with("_sdwa") {
        return Err(whole.unsupported("here, the modifier of"));
    }
    let (word, is_high) = if line.is_rdna { split_half(word) } else { (extended.unwrap_or(word), None) };
    let (operand, field) =
        (line.operand(word, Bank::Either, ty, ty.words())?, is_high.and_then(|is_high| half(is_high, 16)));
    Ok((Source { negated, absolute, field, ..unmodified(operand, ty) }, extended.is_some()))
}

fn plain(line: &mut Line<'_>, name: &str, encoding: &str) -> Result<VectorAlu> {
    let operation = vector::find(name).ok_or_else(|| line.unknown())?;
    let (results, letters) = operation.form.split_once('=').unwrap_or_default();
    let mut alu = new_alu(operation, Type::U32);
    let mut part = Part { sources: smallvec![], field: None };
    alu.sets_exec = name.starts_with("cmpx_");
    for letter in results.chars() {
        if letter == 'c' {
            // RDNA's `v_cmpx` writes exec alone.
            alu.mask_target =
                (!alu.sets_exec || !line.is_rdna).then(|| line.target(Bank::Scalar, line.mask_words)).transpose()?;
        } else {
            if line.is_rdna && operand_type(letter, name).bits == 16 {
                (part.field, alu.preserves) = (half(line.half() == Some(true), 16), true);
            }
            alu.result_type = operand_type(letter, name);
            alu.target = Some((line.target(Bank::Vector, alu.result_type.words())?, alu.result_type.words()));
        }
    }
    if alu.sets_exec {
        line.writes.extend(EXEC..EXEC + line.mask_words);
    }
    for (position, letter) in letters.chars().enumerate() {
        let ty = operand_type(letter, name);
        part.sources.push(match (letter, alu.target) {
            ('v', _) => {
                line.implicit(VCC, line.mask_words);
                alu.reads_vcc = true;
                continue;
            }
            ('a', Some((target, words))) => {
                Source { field: part.field, ..unmodified(line.implicit(target, words), ty) }
            }
            ('m', _) => {
                let mask = if encoding == "dual" {
                    line.implicit(VCC, 1)
                } else {
                    line.source(Bank::Scalar, line.mask_type())?
                };
                Source { is_lane_mask: true, ..unmodified(mask, ty) }
            }
            _ => {
                let (mut source, is_signed) =
                    modified(line, ty, ty.kind == Kind::Float || name.starts_with("cndmask"))?;
                if encoding == "sdwa" {
                    source.field = sub_dword(line, &format!("src{position}_sel"), is_signed)?;
                }
                source
            }
        });
    }
    if encoding == "sdwa" {
        let unused = line.modifier("dst_unused");
        let is_signed;
        (alu.preserves, is_signed) = match unused.map(|value| (value.text, value)) {
            None | Some(("UNUSED_PRESERVE", _)) => (true, false),
            Some(("UNUSED_PAD", _)) => (false, false),
            Some(("UNUSED_SEXT", _)) => (false, true),
            Some((_, value)) => return Err(value.expected("`UNUSED_PAD`, `UNUSED_SEXT` or `UNUSED_PRESERVE`")),
        };
        part.field = sub_dword(line, "dst_sel", is_signed)?;
    } else if encoding == "dpp" {
        alu.shuffle = Some(Box::new(super::shuffle::decode(line)?));
    } else if operation.selects_halves || line.is_rdna && encoding != "dual" {
        let is_high = line.switches("op_sel", false)?;
        for (source, is_high) in part.sources.iter_mut().zip(is_high).filter(|(source, _)| source.ty.bits == 16) {
            source.field = source.field.filter(|_| !is_high).or(half(is_high, 16));
        }
        if alu.result_type.bits == 16 {
            (part.field, alu.preserves) =
                (half(true, 16).filter(|_| is_high[part.sources.len()]).or(part.field).or(half(false, 16)), true);
        }
    }
    alu.parts.push(part);
    Ok(alu)
}

fn sub_dword(line: &mut Line<'_>, name: &str, is_signed: bool) -> Result<Option<Field>> {
    let Some(value) = line.modifier(name) else { return Ok(None) };
    let (shift, bits) = match value.text {
        "DWORD" => return Ok(None),
        "WORD_0" => (0, 16),
        "WORD_1" => (16, 16),
        "BYTE_0" => (0, 8),
        "BYTE_1" => (8, 8),
        "BYTE_2" => (16, 8),
        "BYTE_3" => (24, 8),
        _ => return Err(value.expected("`BYTE_n`, `WORD_n` or `DWORD`")),
    };
    Ok(Some(Field { shift, ty: Type::new(if is_signed { Kind::Signed } else { Kind::Unsigned }, bits) }))
}

/// The target and sources of an instruction on pairs of `ty`.
fn pairs(line: &mut Line<'_>, operation: Operation, ty: Type, count: usize) -> Result<(VectorAlu, Vec<Source>)> {
    let words = (ty.bits / 16) as u16;
    let alu = VectorAlu { target: Some((line.target(Bank::Vector, words)?, words)), ..new_alu(operation, ty) };
    let mut source = || {
        let word = line.word()?;
        Ok(unmodified(line.operand(word, Bank::Either, ty, words)?, ty))
    };
    Ok((alu, (0..count).map(|_| source()).collect::<Result<_>>()?))
}

fn packed(line: &mut Line<'_>, name: &str) -> Result<VectorAlu> {
    let operation = vector::find_packed(name).ok_or_else(|| line.unknown())?;
    let ty = operand_type('t', name);
    let (mut alu, sources) = pairs(line, operation, ty, operation.form.len() - "t=".len())?;
    for (is_high, selection, negation) in [(false, "op_sel", "neg_lo"), (true, "op_sel_hi", "neg_hi")] {
        let halves = line.switches(selection, is_high)?;
        let negated = if ty.kind == Kind::Float { line.switches(negation, false)? } else { [false; 4] };
        let select = |(at, &source): (usize, &Source)| Source {
            field: half(halves[at], ty.bits),
            negated: negated[at],
            ..source
        };
        alu.parts
            .push(Part { sources: sources.iter().enumerate().map(select).collect(), field: half(is_high, ty.bits) });
    }
    Ok(alu)
}

/// Each half of the result comes from its own source.
fn packed_move(line: &mut Line<'_>) -> Result<VectorAlu> {
    let operation = vector::find("mov_b32").ok_or_else(|| line.unknown())?;
    let (mut alu, sources) = pairs(line, operation, Type::U32, 2)?;
    let halves = line.switches("op_sel", false)?;
    for (at, source) in sources.into_iter().enumerate() {
        let source = Source { field: half(halves[at], 32), ..source };
        alu.parts.push(Part { sources: smallvec![source], field: half(at == 1, 32) });
    }
    Ok(alu)
}

/// `op_sel_hi` says which sources are halves, and `op_sel` which half.
fn mixed(line: &mut Line<'_>, name: &str) -> Result<VectorAlu> {
    let operation = vector::find("fma_f32").ok_or_else(|| line.unknown())?;
    let (is_half, is_high) = (line.switches("op_sel_hi", false)?, line.switches("op_sel", false)?);
    let mut alu = new_alu(operation, operand_type('t', name));
    alu.target = Some((line.target(Bank::Vector, 1)?, 1));
    alu.preserves = alu.result_type == Type::F16;
    let mut part = Part { sources: smallvec![], field: half(name == "fma_mixhi_f16", alu.result_type.bits) };
    for at in 0..3 {
        let (source, _) = modified(line, if is_half[at] { Type::F16 } else { Type::F32 }, true)?;
        part.sources.push(Source { field: half(is_high[at], 16).filter(|_| is_half[at]), ..source });
    }
    alu.parts.push(part);
    Ok(alu)
}
