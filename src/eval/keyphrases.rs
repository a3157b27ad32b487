//! Key phrases against a list of expected ones.

use foldhash::HashSet;

use super::{Score, porter};
use crate::language::Language;

/// Precision, recall and F of the first phrases of a list, compared by their stems.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct KeyphraseScores {
    /// The first 5.
    pub at5: Score,
    /// The first 10.
    pub at10: Score,
    /// The first 15.
    pub at15: Score,
}

impl KeyphraseScores {
    /// How many phrases are scored.
    pub const DEPTH: usize = 15;

    /// Scores `found`, which has the best phrase first.
    pub fn new(
        found: &[impl AsRef<str>],
        expected: &[impl AsRef<str>],
        language: Language,
    ) -> Self {
        let (found, expected) =
            (distinct_stems(found, language), distinct_stems(expected, language));
        let [at5, at10, at15] = [5, 10, Self::DEPTH].map(|depth| {
            let first = &found[..found.len().min(depth)];
            Score::new(
                first.iter().filter(|phrase| expected.contains(phrase)).count(),
                first.len(),
                expected.len(),
            )
        });
        Self { at5, at10, at15 }
    }

    /// The three scores, with their names in JSON.
    pub fn named(&self) -> [(&'static str, Score); 3] {
        [("at5", self.at5), ("at10", self.at10), ("at15", self.at15)]
    }
}

fn distinct_stems(phrases: &[impl AsRef<str>], language: Language) -> Vec<Vec<String>> {
    let stem = |word: &str| {
        let mut stem = language.fold(word).into_owned();
        if language != Language::ENGLISH {
            return language.stem(&stem).into_owned();
        }
        porter::stem(&mut stem);
        stem
    };
    let stems = |phrase: &str| {
        phrase
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(stem)
            .collect()
    };
    let mut seen = HashSet::default();
    phrases
        .iter()
        .map(|phrase| stems(phrase.as_ref()))
        .filter(|stems: &Vec<String>| !stems.is_empty() && seen.insert(stems.clone()))
        .collect()
}
