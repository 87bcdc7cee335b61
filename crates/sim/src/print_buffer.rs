//! The buffer in which an AMDGCN kernel leaves what it prints, in the form that HIP has for formats without a number.

use crate::format::{self, Arguments};

const HEADER: usize = 8;
const ROOM: u32 = 1 << 20;

pub fn empty() -> Vec<u8> {
    let mut bytes = vec![0; HEADER + ROOM as usize];
    bytes[4..HEADER].copy_from_slice(&ROOM.to_le_bytes());
    bytes
}

struct Record<'a>(&'a [u8]);

impl Arguments for Record<'_> {
    fn number(&mut self, _: u64) -> Option<u64> {
        Some(u64::from_le_bytes(self.0.split_off(..8)?.try_into().ok()?))
    }

    fn string(&mut self, most: u64) -> Option<Vec<u8>> {
        let length = self.0.iter().position(|&byte| byte == 0)?;
        Some(self.0.split_off(..(length + 1).next_multiple_of(8))?[..most.min(length as u64) as usize].to_vec())
    }
}

/// Gives each record's text to `print`, and says whether some found no room.
pub fn read(buffer: &[u8], mut print: impl FnMut(&[u8])) -> bool {
    let word = |bytes: &[u8]| bytes.first_chunk().map_or(0, |&word| u32::from_le_bytes(word));
    let mut rest = buffer.get(HEADER..).unwrap_or_default();
    while let Some(mut record) =
        rest.split_off(..word(rest) as usize >> 2).and_then(|record| record.get(4..)).map(Record)
    {
        record.string(u64::MAX).iter().for_each(|pattern| print(&format::format(pattern, &mut record)));
    }
    word(buffer) > ROOM
}
