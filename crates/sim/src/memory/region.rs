//! A stretch of bytes, with what the checks know about each.

use crate::definedness::{JUNK, Origin};
use crate::race::History;
use rustc_hash::FxHashMap;

/// Follows the last byte, so that any access can go by a whole word.
const SLACK: usize = 8;

#[derive(Default)]
pub struct Region {
    bytes: Vec<u8>,
    /// The undefined bits of each byte. Empty in a launch's buffers and in variables, which are always defined.
    undefined: Vec<u8>,
    /// For undefined bytes that were stored. The others have never been written.
    pub origins: FxHashMap<u32, Origin>,
    /// `None` where no other thread can write.
    pub history: Option<History>,
}

#[inline]
fn word(bytes: &[u8], offset: u32) -> u64 {
    bytes[offset as usize..].first_chunk().copied().map_or(0, u64::from_le_bytes)
}

#[inline]
fn blend(bytes: &mut [u8], offset: u32, mask: u64, bits: u64) {
    let blended = word(bytes, offset) & !mask | bits & mask;
    bytes[offset as usize..][..8].copy_from_slice(&blended.to_le_bytes());
}

impl Region {
    pub fn new(mut bytes: Vec<u8>, history: Option<History>) -> Region {
        bytes.reserve_exact(SLACK);
        bytes.extend([0; SLACK]);
        Region { bytes, history, ..Region::default() }
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.undefined.clear();
        self.origins.clear();
    }

    /// Grows to at least `size` bytes. The new ones are undefined.
    pub fn reach(&mut self, size: u64) {
        let size = (size as usize + SLACK).next_multiple_of(8);
        if self.bytes.len() < size {
            let words = (size - self.bytes.len()) / 8;
            self.bytes.extend(std::iter::repeat_n(JUNK.to_le_bytes(), words).flatten());
            self.undefined.resize(size, 0xff);
        }
    }

    pub fn forget(&mut self, range: std::ops::Range<usize>) {
        let end = range.end.min(self.undefined.len());
        self.undefined[range.start.min(end)..end].fill(0xff);
        if !self.origins.is_empty() {
            self.origins.retain(|&offset, _| !range.contains(&(offset as usize)));
        }
    }

    pub fn contents(&mut self) -> &mut [u8] {
        let size = self.bytes.len() - SLACK;
        &mut self.bytes[..size]
    }

    pub fn bytes(&self, offset: u32, size: u64) -> &[u8] {
        &self.bytes[offset as usize..][..size as usize]
    }

    /// For the same bytes. Empty if all are defined.
    pub fn undefined_bytes(&self, offset: u32, size: u64) -> &[u8] {
        if self.follows_definedness() { &self.undefined[offset as usize..][..size as usize] } else { &[] }
    }

    /// `undefined` is for each byte, or empty.
    pub fn set_bytes(&mut self, offset: u32, bytes: &[u8], undefined: &[u8]) {
        self.bytes[offset as usize..][..bytes.len()].copy_from_slice(bytes);
        if self.follows_definedness() {
            let own = &mut self.undefined[offset as usize..][..bytes.len()];
            if undefined.is_empty() { own.fill(0) } else { own.copy_from_slice(undefined) }
        }
    }

    pub fn into_contents(mut self) -> Vec<u8> {
        self.bytes.truncate(self.bytes.len() - SLACK);
        self.bytes
    }

    #[inline]
    pub fn bits(&self, offset: u32) -> u64 {
        word(&self.bytes, offset)
    }

    #[inline]
    pub fn follows_definedness(&self) -> bool {
        !self.undefined.is_empty()
    }

    #[inline]
    pub fn undefined_bits(&self, offset: u32) -> u64 {
        if self.follows_definedness() { word(&self.undefined, offset) } else { 0 }
    }

    #[inline]
    pub fn set(&mut self, offset: u32, mask: u64, bits: u64, undefined: u64) {
        blend(&mut self.bytes, offset, mask, bits);
        if self.follows_definedness() {
            blend(&mut self.undefined, offset, mask, undefined);
        }
    }
}
