//! The two bytes that the word table has for a word, shared with the build script that fills it.
//!
//! - The low byte has one bit each for noun, verb, adjective and adverb, then the number of the
//!   usual one, then [`IRREGULAR`].
//! - The next byte turns the word into its Snowball stem: how many letters to drop, times four,
//!   plus which of [`STEM_ENDINGS`] to add. Stemming would otherwise be a quarter of all the work.

/// Where the two bits that number the usual part of speech start.
pub const USUAL_SHIFT: u8 = 4;
/// Set if the word is in `irregular.txt`.
pub const IRREGULAR: u8 = 1 << 6;
pub const STEM_ENDINGS: [&str; 3] = ["", "e", "i"];
/// A second byte that names no ending: the stemmer has to be run.
pub const NO_STEM: u8 = 3;
