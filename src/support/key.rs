//! A word as a fixed-size key, so that tables need neither pointers nor allocation.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use foldhash::quality::FixedState;
use wide::u8x16;

use super::scan::{window, within};

/// Up to sixteen bytes as they are; anything longer as 120 bits of hash. A word has the same key
/// in every process.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Key([u64; 2]);

impl Key {
    #[inline]
    pub fn new(word: &str) -> Self {
        let bytes = word.as_bytes();
        // Two overlapping loads cover any length, without a call to copy the bytes.
        let shift = |length: usize| 8 * (bytes.len() - length) as u32;
        match (
            bytes.first_chunk().zip(bytes.last_chunk()),
            bytes.first_chunk().zip(bytes.last_chunk()),
        ) {
            _ if bytes.len() > 16 => Self::hashed(word),
            (Some((&low, &high)), _) => Self([
                u64::from_le_bytes(low),
                u64::from_le_bytes(high).unbounded_shr(64 - shift(8)),
            ]),
            (_, Some((&low, &high))) => Self([
                u64::from(u32::from_le_bytes(low))
                    | u64::from(u32::from_le_bytes(high)) << shift(4),
                0,
            ]),
            _ => Self([bytes.iter().rfold(0, |key, &byte| key << 8 | u64::from(byte)), 0]),
        }
    }

    /// The key of the word at `range`. With `caseless`, ASCII capitals mostly share it.
    #[inline(always)]
    pub fn at(text: &str, range: Range<usize>, caseless: bool) -> Self {
        if range.len() > 16 {
            return Self::hashed(&text[range]);
        }
        /// Sixteen lanes from `16 - n` keep the first `n` bytes.
        const KEPT: [[u8; 16]; 2] = [[0xFF; 16], [0; 16]];
        let kept = u8x16::from_array(window(KEPT.as_flattened(), 16 - range.len()));
        let lanes = u8x16::from_array(window(text.as_bytes(), range.start));
        let case_bits = within(lanes, 0, 0x7F) & u8x16::splat(if caseless { 0x20 } else { 0 });
        let bytes = u128::from_le_bytes(((lanes | case_bits) & kept).to_array());
        Self([bytes as u64, (bytes >> 64) as u64])
    }

    /// A hash that is never zero. Models store it, so it must not change with a library's version.
    pub fn stable_hash(self) -> u32 {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let mix = |hash: u64| (hash ^ hash >> 32).wrapping_mul(GOLDEN_RATIO);
        ((mix(mix(self.0[0]) ^ self.0[1]) >> 32) as u32).max(1)
    }

    /// The word's bytes and then zeros, unless it was too long to keep.
    pub fn padded_bytes(self) -> Option<[u8; 16]> {
        let bytes = (u128::from(self.0[1]) << 64 | u128::from(self.0[0])).to_le_bytes();
        (bytes[0] != 0xFF).then_some(bytes)
    }

    fn hashed(word: &str) -> Self {
        let hash = |seed: u64| FixedState::with_seed(seed).hash_one(word);
        // No UTF-8 starts with 0xFF, so this is no short word's key.
        Self([hash(1) | 0xFF, hash(2)])
    }
}

impl Hash for Key {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0[0]);
        hasher.write_u64(self.0[1]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_has_one_key_alone_and_within_a_text() {
        let text = "abcdefghijklmnopqrstuvwxyz";
        for length in 0..20 {
            assert_eq!(Key::new(&text[..length]), Key::at(text, 0..length, true));
        }
    }
}
