//! Keeping near repeats out of a list of phrases.

use super::candidates::Occurrence;
use crate::text::{Analysis, TermId};

/// The phrases listed so far, found by their stems.
#[derive(Default)]
pub(super) struct PhraseList {
    phrases: Vec<Vec<TermId>>,
    by_stem: foldhash::HashMap<TermId, Vec<usize>>,
}

impl PhraseList {
    /// Lists a phrase unless its words are all in a listed one, or it only adds a word to one.
    pub fn add_if_new(&mut self, analysis: &Analysis, phrase: &Occurrence) -> bool {
        let mut stems: Vec<TermId> = phrase.words(analysis).map(|word| word.term).collect();
        stems.sort_unstable();
        stems.dedup();
        let is_near = |other: &Vec<TermId>| {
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
