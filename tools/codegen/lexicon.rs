//! The table of English words: their parts of speech and stems.

#[path = "../../src/text/lexicon/facts.rs"]
mod facts;

use std::collections::HashSet;
use std::fs;

use rust_stemmers::{Algorithm, Stemmer};

use crate::Result;
use crate::packed_table::PackedTable;

pub fn table() -> Result<Vec<u8>> {
    let irregular = fs::read_to_string("data/english/irregular.txt")?;
    let irregular: HashSet<&str> = pairs(&irregular).map(|(form, _)| form).collect();
    let words = fs::read_to_string("data/english/words.txt")?;
    let entry = |(word, parts)| {
        let lemma = if irregular.contains(word) { facts::IRREGULAR } else { 0 };
        (word, u32::from(stem_edit(word)) << 8 | u32::from(encode(parts) | lemma))
    };
    Ok(PackedTable::build(&pairs(&words).map(entry).collect::<Vec<_>>()))
}

/// The endings by which a word that is not listed is judged, as Rust source.
pub fn endings() -> Result<String> {
    let endings = fs::read_to_string("data/english/endings.txt")?;
    let endings: Vec<_> = pairs(&endings).map(|(end, part)| (end, encode(part))).collect();
    Ok(format!("{endings:?}"))
}

fn pairs(list: &str) -> impl Iterator<Item = (&str, &str)> {
    let entries = list.lines().filter(|line| !line.starts_with('#'));
    entries.filter_map(|line| line.split_once(' '))
}

fn stem_edit(word: &str) -> u8 {
    let stem = Stemmer::create(Algorithm::English).stem(word);
    let edit = |(number, ending): (u8, &str)| {
        let dropped = word.strip_prefix(stem.strip_suffix(ending)?)?;
        Some(dropped.len() as u8 * 4 + number)
    };
    (0..).zip(facts::STEM_ENDINGS).find_map(edit).unwrap_or(facts::NO_STEM)
}

fn encode(parts: &str) -> u8 {
    let mut numbers = parts.chars().filter_map(|part| "nvar".find(part)).peekable();
    let usual = numbers.peek().map_or(0, |&number| number as u8);
    numbers.fold(usual << facts::USUAL_SHIFT, |bits, number| bits | 1 << number)
}
