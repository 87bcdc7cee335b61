//! An access as a picture: lanes against the sectors of global memory, or against the banks of shared memory.

use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use warpglass_sim::{BANK_BYTES, BANKS, SECTOR_BYTES, Touch};

/// A sector, or a word in a bank. The words of one bank lie in one column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    pub column: u32,
    pub row: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reach {
    pub lane: u32,
    /// A position among the slots, and how far into that one the lane's bytes are, from 0 to 1.
    pub slot: usize,
    pub within: f32,
    pub element: String,
    pub is_good: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AccessPicture {
    pub summary: String,
    pub is_shared: bool,
    pub is_wasteful: bool,
    pub columns: u32,
    pub slots: Vec<Slot>,
    pub reaches: Vec<Reach>,
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn summary(touch: &Touch, width: u32) -> String {
    let (counts, together) = (touch.counts, BANKS as u64 / touch.size.div_ceil(BANK_BYTES).next_power_of_two().min(4));
    let cost = if touch.is_shared {
        let turns = (u64::from(width) > together).then(|| format!(", serving {together} lanes at a time"));
        counted(counts.bank_conflicts, "bank conflict") + &turns.unwrap_or_default()
    } else {
        format!("{} touched, {} needed", counted(counts.sectors_touched, "sector"), counts.sectors_needed)
    };
    let (verb, size) = (touch.verb.word(), counted(touch.size, "byte"));
    let (lanes, space) =
        (counted(touch.targets.len() as u64, "lane"), if touch.is_shared { "shared" } else { "global" });
    format!("The warp {verb} {size} of {space} memory in each of {lanes}: {cost}.")
}

pub(super) fn picture(touch: &Touch, width: u32) -> AccessPicture {
    let unit = if touch.is_shared { BANK_BYTES } else { SECTOR_BYTES };
    let numbers = Vec::from_iter(BTreeSet::from_iter(touch.targets.iter().map(|target| target.address / unit)));
    let (mut slots, mut columns) = (Vec::<Slot>::new(), if touch.is_shared { BANKS as u32 } else { 0 });
    for (index, &number) in numbers.iter().enumerate() {
        if touch.is_shared {
            let column = (number % BANKS as u64) as u32;
            slots.push(Slot { column, row: slots.iter().filter(|slot| slot.column == column).count() as u32 });
        } else {
            // One empty column stands for any gap.
            columns += 1 + u32::from(index > 0 && numbers[index - 1] + 1 != number);
            slots.push(Slot { column: columns - 1, row: 0 });
        }
    }
    let reaches = touch.targets.iter().map(|target| Reach {
        lane: target.lane as u32,
        slot: numbers.partition_point(|&number| number < target.address / unit),
        within: ((target.address % unit) as f32 + touch.size.min(unit - target.address % unit) as f32 / 2.0)
            / unit as f32,
        element: target.name.replace('`', ""),
        is_good: target.is_good,
    });
    AccessPicture {
        summary: summary(touch, width),
        is_shared: touch.is_shared,
        is_wasteful: touch.counts.bank_conflicts > 0 || touch.counts.sectors_touched > touch.counts.sectors_needed,
        columns,
        reaches: reaches.collect(),
        slots,
    }
}
