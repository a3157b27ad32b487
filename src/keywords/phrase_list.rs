//! Keeping near repeats out of a list of phrases.

use super::candidates::Stem;

/// The phrases listed so far, found by their stems.
#[derive(Default)]
pub(super) struct PhraseList {
    phrases: Vec<Vec<Stem>>,
    by_stem: foldhash::HashMap<Stem, Vec<usize>>,
}

impl PhraseList {
    /// Lists a phrase unless its words are all in a listed one, or it only adds a word to one.
    pub fn add_if_new(&mut self, mut stems: Vec<Stem>) -> bool {
        stems.sort_unstable();
        stems.dedup();
        let is_near = |other: &Vec<Stem>| {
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
