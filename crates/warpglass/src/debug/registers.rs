//! The registers, or the IR's values, that are worth showing at a step.

use super::Probe;
use super::notation::{Notation, Reading, Shown};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use warpglass_sim::{Register, Simulation};

const MOST_ROWS: usize = 24;
/// How many instructions back names are looked for.
const LOOK_BACK: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RegisterRow {
    pub name: String,
    /// Such as `f32`, with `?` after a guess.
    pub reading: String,
    /// One for each lane, or one for all.
    pub values: Vec<Shown>,
}

/// What an instruction's text names, with `v[2:3]` as `v2` and `v3`.
fn names_in(line: &str) -> Vec<String> {
    let code = line.split([';', '/']).next().unwrap_or_default();
    let expand = |word: &str| {
        let range = word.strip_suffix(']').and_then(|it| it.split_once('[')).and_then(|(bank, range)| {
            let (first, last) = range.split_once(':')?;
            Some((bank.to_owned(), first.parse::<u8>().ok()?..=last.parse().ok()?))
        });
        match range {
            Some((bank, numbers)) => numbers.map(|number| format!("{bank}{number}")).collect(),
            None => vec![word.trim_matches(['[', ']', '-']).trim_end_matches("_lo").to_owned()],
        }
    };
    code.split([' ', '\t', ',', '(', ')', '{', '}', '+', '|', '@', '!']).flat_map(expand).collect()
}

/// `latest` has the text of the step's instruction, and then of those before it.
pub(super) fn rows<'a>(
    simulation: &Simulation,
    [before, after]: [Vec<Register>; 2],
    latest: impl Iterator<Item = &'a str>,
    probe: &Probe,
) -> Vec<RegisterRow> {
    let mut ranks = BTreeMap::new();
    for name in latest.take(LOOK_BACK).flat_map(names_in) {
        let rank = ranks.len();
        ranks.entry(name).or_insert(rank + 1);
    }
    let filter: Vec<_> = probe.filter.split([' ', ',']).filter(|part| !part.is_empty()).collect();
    let rank = |(old, new): &(Register, Register)| match ranks.get(new.name.split('[').next().unwrap_or_default()) {
        _ if !filter.is_empty() => filter.iter().position(|part| new.name.contains(part)),
        _ if old.lanes != new.lanes => Some(0),
        rank => rank.copied(),
    };
    let mut wanted: Vec<_> = before.into_iter().zip(after).filter_map(|pair| Some((rank(&pair)?, pair))).collect();
    wanted.sort_by_key(|entry| entry.0);
    let row = |(_, (old, new)): (usize, (Register, Register))| {
        let is_mask = matches!(&new.name[..], "exec" | "vcc" | "exec_lo" | "vcc_lo");
        let notation = if is_mask { Notation::Hex } else { probe.notation };
        let reading = Reading::new(notation, (new.width, new.is_float), &new.lanes);
        let may_point = notation == Notation::ByType && new.width == 64 && new.is_float != Some(true);
        let pointee = |bits: Option<u64>| simulation.name_address(bits.filter(|_| may_point)?);
        let show = |(old, &new): (&Option<u64>, &Option<u64>)| Shown {
            text: pointee(new).map_or_else(|| reading.text(new), |name| format!("→ {}", name.replace('`', ""))),
            is_changed: *old != new,
        };
        let values = old.lanes.iter().zip(&new.lanes).map(show).collect();
        let is_pointer = new.lanes.iter().any(|&bits| pointee(bits).is_some());
        RegisterRow {
            reading: if is_pointer { "ptr".to_owned() } else { reading.name.clone() },
            name: new.name,
            values,
        }
    };
    wanted.into_iter().take(MOST_ROWS).map(row).collect()
}
