//! The layout of the word table, shared with the build script that fills it.
//!
//! A slot is 48 bits of a word's hash over two bytes, or zero if empty.
//! - The low byte has one bit each for noun, verb, adjective and adverb, then the number of the
//!   usual one, then [`IRREGULAR`].
//! - The next byte turns the word into its Snowball stem: how many letters to drop, times four,
//!   plus which of [`STEM_ENDINGS`] to add. Stemming would otherwise be a quarter of all the work.

pub const COUNT: usize = 81_920;
/// The bits of a slot that identify its word.
pub const FINGERPRINT: u64 = !0xFFFF;
/// Where the two bits that number the usual part of speech start.
pub const USUAL_SHIFT: u8 = 4;
/// Set if the word is in `irregular.txt`.
pub const IRREGULAR: u8 = 1 << 6;
pub const STEM_ENDINGS: [&str; 3] = ["", "e", "i"];
/// A second byte that names no ending: the stemmer has to be run.
pub const NO_STEM: u8 = 3;

/// The slot at which the search for `word` starts, and its fingerprint.
pub fn locate(word: &str) -> (usize, u64) {
    let mix = |hash: u64, byte: u8| {
        (hash.rotate_left(23) ^ u64::from(byte)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    let hash = word.bytes().fold(0, mix);
    let index = ((mix(hash, 0) >> 32) * COUNT as u64) >> 32;
    (index as usize, hash & FINGERPRINT)
}
