//! Decoding the modifiers of `_dpp` instructions. A wave has four rows, and a row four banks of four lanes.

use super::operands::Line;
use crate::amdgcn::LANES;
use crate::amdgcn::instruction::Shuffle;
use crate::amdgcn::text::Text;
use std::ops::RangeInclusive;
use warpglass_ir::Result;

/// The lane that a lane reads, given the modifier's number.
type Pattern = fn(i64, i64) -> Option<i64>;

const PATTERNS: [(&str, RangeInclusive<i64>, Pattern); 9] = [
    ("row_shl", 1..=15, |lane, by| (lane % 16 + by < 16).then_some(lane + by)),
    ("row_shr", 1..=15, |lane, by| (lane % 16 >= by).then_some(lane - by)),
    ("row_ror", 1..=15, |lane, by| Some(lane & !15 | (lane - by) & 15)),
    ("row_newbcast", 0..=15, |lane, chosen| Some(lane & !15 | chosen)),
    ("wave_shl", 1..=1, |lane, _| (lane < 63).then_some(lane + 1)),
    ("wave_shr", 1..=1, |lane, _| (lane > 0).then_some(lane - 1)),
    ("wave_rol", 1..=1, |lane, _| Some((lane + 1) & 63)),
    ("wave_ror", 1..=1, |lane, _| Some((lane - 1) & 63)),
    ("row_bcast", 15..=31, |lane, last| (lane > last).then_some((lane & !last) - 1)),
];

pub fn decode(line: &mut Line<'_>) -> Result<Shuffle> {
    let (pattern, number) = pattern(line)?;
    let mut mask = |name| line.modifier(name).map_or(Ok(15), |value| line.in_range(value, 0..=15));
    let (rows, banks) = (mask("row_mask")?, mask("bank_mask")?);
    let is_enabled = |lane: usize| (rows >> (lane / 16) & banks >> (lane / 4 % 4) & 1) as u64;
    // For historical reasons, both 0 and 1 turn it on.
    let reads_zero = line.modifier("bound_ctrl").map(|value| line.in_range(value, 0..=1)).transpose()?.is_some();
    Ok(Shuffle {
        source_lanes: std::array::from_fn(|lane| pattern(lane as i64, number).map(|source| source as u8)),
        enabled_lanes: (0..LANES).map(|lane| is_enabled(lane) << lane).sum(),
        reads_zero,
    })
}

fn pattern(line: &mut Line<'_>) -> Result<(Pattern, i64)> {
    if line.flag("row_mirror") {
        return Ok((|lane, _| Some(lane ^ 15), 0));
    } else if line.flag("row_half_mirror") {
        return Ok((|lane, _| Some(lane ^ 7), 0));
    } else if let Some(value) = line.modifier("quad_perm") {
        let items = value.between("[", "]").map(Text::list).filter(|items| items.len() == 4);
        let mut choices = 0;
        for item in items.ok_or_else(|| value.expected("four lanes"))?.into_iter().rev() {
            choices = choices << 2 | line.in_range(item, 0..=3)?;
        }
        return Ok((|lane, choices| Some(lane & !3 | choices >> (lane % 4 * 2) & 3), choices));
    }
    for (name, range, pattern) in PATTERNS {
        if let Some(value) = line.modifier(name) {
            let number = line.in_range(value, range)?;
            let is_valid = name != "row_bcast" || number % 16 == 15;
            return if is_valid { Ok((pattern, number)) } else { Err(value.expected("15 or 31")) };
        }
    }
    Err(line.mnemonic.error("this instruction needs a pattern of lanes, such as `row_shr:1`"))
}
