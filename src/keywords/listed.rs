//! Keeping near repeats out of a list of phrases.

use super::candidates::Occurrence;
use crate::text::Text;

/// The phrases listed so far, found by their stems.
#[derive(Default)]
pub(super) struct Listed {
    phrases: Vec<Vec<u32>>,
    by_stem: foldhash::HashMap<u32, Vec<usize>>,
}

impl Listed {
    /// Lists a phrase unless its words are all in a listed one, or it only adds a word to one.
    pub fn admits(&mut self, text: &Text, phrase: &Occurrence) -> bool {
        let mut stems: Vec<u32> = phrase.words(text).map(|word| word.stem).collect();
        stems.sort_unstable();
        stems.dedup();
        let is_near = |other: &Vec<u32>| {
            let shared = stems.iter().filter(|stem| other.contains(stem)).count();
            shared == stems.len()
                || shared == other.len() && shared >= 2 && stems.len() == shared + 1
        };
        let mut sharing = stems.iter().filter_map(|stem| self.by_stem.get(stem)).flatten();
        if sharing.any(|&other| is_near(&self.phrases[other])) {
            return false;
        }
        stems
            .iter()
            .for_each(|&stem| self.by_stem.entry(stem).or_default().push(self.phrases.len()));
        self.phrases.push(stems);
        true
    }
}
