//! Keeps start-up short: compiles the English word lists into a table that is searched in place.

#[path = "src/text/lexicon/slot.rs"]
mod slot;

use std::collections::HashSet;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use snowball_stemmers_rs::{Algorithm, Stemmer};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=data/english");
    let out = env::var("OUT_DIR")?;
    let irregular = fs::read_to_string("data/english/irregular.txt")?;
    let irregular: HashSet<&str> = pairs(&irregular).map(|(form, _)| form).collect();

    let mut slots = vec![0_u64; slot::COUNT];
    for (word, parts) in pairs(&fs::read_to_string("data/english/words.txt")?) {
        let (mut index, fingerprint) = slot::locate(word);
        while slots[index] != 0 {
            index = (index + 1) % slot::COUNT;
        }
        let lemma = if irregular.contains(word) { slot::IRREGULAR } else { 0 };
        slots[index] =
            fingerprint | u64::from(stem_edit(word)) << 8 | u64::from(encode(parts) | lemma);
    }
    assert!(slots.iter().filter(|&&slot| slot == 0).count() > slot::COUNT / 5, "raise slot::COUNT");
    let table: Vec<u8> = slots.iter().flat_map(|slot| slot.to_le_bytes()).collect();
    fs::write(Path::new(&out).join("lexicon.bin"), table)?;

    let endings = fs::read_to_string("data/english/endings.txt")?;
    let endings: Vec<_> = pairs(&endings).map(|(end, part)| (end, encode(part))).collect();
    fs::write(Path::new(&out).join("endings.rs"), format!("{endings:?}"))?;
    Ok(())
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
    (0..).zip(slot::STEM_ENDINGS).find_map(edit).unwrap_or(slot::NO_STEM)
}

fn encode(parts: &str) -> u8 {
    let mut numbers = parts.chars().filter_map(|part| "nvar".find(part)).peekable();
    let usual = numbers.peek().map_or(0, |&number| number as u8);
    numbers.fold(usual << slot::USUAL_SHIFT, |bits, number| bits | 1 << number)
}
