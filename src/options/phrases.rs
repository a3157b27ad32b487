//! The options of key phrases.

use serde::{Deserialize, Serialize};

use crate::keywords::{DEFAULT_COUNT, DEFAULT_MAX_WORDS, DEFAULT_WINDOW, KeywordExtractor};
use crate::support::error::{Error, Result};
use crate::support::table::table;
use crate::text::PartOfSpeech::{self, Adjective, Adverb, Noun, Verb};

table! {
    /// The words that a key phrase may hold.
    pub enum WordClass("part of speech"): &'static [PartOfSpeech];

    Noun "noun" "Nouns and names" => &[Noun];
    Verb "verb" "Verbs" => &[Verb];
    Adjective "adjective" "Adjectives" => &[Adjective];
    All "all" "Every word but the stop words" => &[Noun, Verb, Adjective, Adverb];
}

/// The settings of a [`KeywordExtractor`], as options spell them.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PhraseOptions {
    /// The most phrases to list.
    pub count: usize,
    /// How many kept words share a window.
    pub window: usize,
    /// The words to keep. Only English tells them apart.
    pub pos: Vec<WordClass>,
    /// The most words in a phrase.
    pub max_words: usize,
}

impl Default for PhraseOptions {
    fn default() -> Self {
        let pos = vec![WordClass::Noun, WordClass::Adjective];
        Self { count: DEFAULT_COUNT, window: DEFAULT_WINDOW, pos, max_words: DEFAULT_MAX_WORDS }
    }
}

impl PhraseOptions {
    pub(crate) fn extractor(&self) -> Result<KeywordExtractor> {
        let counts = [("count", self.count), ("max-words", self.max_words)];
        if let Some((name, _)) = counts.iter().find(|&&(_, count)| count == 0) {
            return Err(Error::Setting(format!("--{name} must be at least 1")));
        }
        let parts: Vec<_> = self.pos.iter().flat_map(|class| *class.row()).copied().collect();
        let extractor = KeywordExtractor::new().parts_of_speech(&parts);
        extractor.count(self.count).max_words(self.max_words).window(self.window)
    }
}
