//! Decoding the patterns of `_dpp` instructions and of `ds_swizzle_b32`. A wave has four rows, and a row four banks of four lanes.

use super::operands::Line;
use crate::amdgcn::LANES;
use crate::amdgcn::instruction::Shuffle;
use crate::amdgcn::text::Text;
use std::ops::RangeInclusive;
use warpglass_ir::Result;

/// The lane that a lane reads, given the modifier's number.
type Pattern = fn(i64, i64) -> Option<i64>;

const PATTERNS: [(&str, RangeInclusive<i64>, Pattern); 11] = [
    ("row_share", 0..=15, |lane, chosen| Some(lane & !15 | chosen)),
    ("row_xmask", 0..=15, |lane, mask| Some(lane ^ mask)),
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
        reads_inactive: line.offset("fi", 0..=1)? == 1,
    })
}

fn pattern(line: &mut Line<'_>) -> Result<(Pattern, i64)> {
    if line.flag("row_mirror") {
        return Ok((|lane, _| Some(lane ^ 15), 0));
    } else if line.flag("row_half_mirror") {
        return Ok((|lane, _| Some(lane ^ 7), 0));
    } else if let Some(value) = line.modifier("dpp8") {
        let items = value.between("[", "]").map(Text::list).filter(|items| items.len() == 8);
        let add = |choices: i64, &lane: &Text<'_>| line.in_range(lane, 0..=7).map(|lane| choices << 3 | lane);
        let choices = items.ok_or_else(|| value.expected("eight lanes"))?.iter().try_rfold(0, add)?;
        return Ok((|lane, choices| Some(lane & !7 | choices >> (lane % 8 * 3) & 7), choices));
    } else if let Some(value) = line.modifier("quad_perm") {
        let items = value.between("[", "]").map(Text::list).filter(|items| items.len() == 4);
        let choices = choices(line, &items.ok_or_else(|| value.expected("four lanes"))?)?;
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

/// The offset of `ds_swizzle_b32`, which may be written `swizzle(MODE, …)`.
pub fn swizzle(line: &mut Line<'_>) -> Result<u64> {
    let Some(value) = line.modifier("offset") else { return Ok(0) };
    let arguments = value.between("swizzle(", ")").map(Text::list).unwrap_or_default();
    let masks = |and: i64, or: i64, xor: i64| and | or << 5 | xor << 10;
    let rule = match arguments.split_first().map(|(mode, rest)| (mode.text, rest)) {
        // Higher offsets are the rotating and FFT modes.
        None => line.in_range(value, 0..=0xbfff)?,
        Some(("QUAD_PERM", lanes @ [_, _, _, _])) => 0x8000 | choices(line, lanes)?,
        Some(("SWAP", &[size])) => masks(31, 0, line.in_range(size, 1..=16)?),
        Some(("REVERSE", &[size])) => masks(31, 0, line.in_range(size, 2..=32)? - 1),
        Some(("BROADCAST", &[size, lane])) => masks(32 - line.in_range(size, 2..=32)?, line.in_range(lane, 0..=31)?, 0),
        Some(("BITMASK_PERM", &[bits])) => {
            let letters = bits.between("\"", "\"").map(|letters| letters.text);
            let letters = letters.filter(|text| text.len() == 5 && text.chars().all(|letter| "01pi".contains(letter)));
            let letters = letters.ok_or_else(|| bits.expected("five of `0`, `1`, `p` and `i` in quotes"))?;
            let mask = |set: &str| letters.chars().fold(0, |mask, letter| mask << 1 | i64::from(set.contains(letter)));
            masks(mask("pi"), mask("1"), mask("i"))
        }
        _ => return Err(value.unsupported("the pattern")),
    };
    Ok(rule as u64)
}

/// Two bits for each lane of four.
fn choices(line: &Line<'_>, lanes: &[Text<'_>]) -> Result<i64> {
    lanes.iter().try_rfold(0, |choices, &lane| Ok(choices << 2 | line.in_range(lane, 0..=3)?))
}
