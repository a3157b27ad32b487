//! The layout of the word table, shared with the build script that fills it.
//!
//! A slot is 24 bits of a word's hash over one byte of facts, or zero if empty. The low four
//! bits say whether the word can be a noun, a verb, an adjective or an adverb.

pub const COUNT: usize = 49_152;
/// Where the two bits that number the usual part of speech start.
pub const USUAL_SHIFT: u8 = 4;
/// Set if the word is in `irregular.txt`.
pub const IRREGULAR: u8 = 1 << 6;

/// The slot at which the search for `word` starts, and the high bits that identify it.
pub fn locate(word: &str) -> (usize, u32) {
    let hash = word.bytes().fold(0_u64, |hash, byte| {
        (hash.rotate_left(23) ^ u64::from(byte)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    });
    let index = ((hash >> 32) * COUNT as u64) >> 32;
    (index as usize, (hash >> 8) as u32 & !0xFF | 0x100)
}
