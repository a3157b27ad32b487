//! English parts of speech and irregular forms, from WordNet. Nothing is loaded at start-up.

mod facts;

use std::borrow::Cow;

use crate::language::Language;
use crate::support::packed_table::PackedTable;

static TABLE: PackedTable = PackedTable(include_bytes!(concat!(env!("OUT_DIR"), "/lexicon.bin")));
static ENDINGS: &[(&str, u8)] = &include!(concat!(env!("OUT_DIR"), "/endings.rs"));
static IRREGULAR: &str = include_str!("../../../data/english/irregular.txt");

/// A class of content words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PartOfSpeech {
    /// A common or proper noun.
    Noun,
    /// A main verb.
    Verb,
    /// An adjective, or a participle used as one.
    Adjective,
    /// An adverb.
    Adverb,
}

/// What the table knows of a word, out of context.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Entry {
    facts: u8,
    stem_edit: u8,
}

/// Reads the table through once on each thread. Before many look-ups, that is quicker than
/// waiting for memory at each.
pub(crate) fn warm_up_for(language: Language, words: usize) {
    const MANY_WORDS: usize = 680;
    thread_local!(static READ: u8 = TABLE.0.iter().step_by(64).fold(0, |sum, byte| sum ^ byte));
    if language == Language::ENGLISH && words > MANY_WORDS {
        READ.with(|&sum| std::hint::black_box(sum));
    }
}

impl Entry {
    /// What a word is taken for when nothing is known of it.
    pub const NOUN: Self = Self { facts: 1, stem_edit: facts::NO_STEM };

    /// Looks up a word in lower case; one that is not listed is judged by its ending.
    pub fn of(word: &str) -> Self {
        if let Some(found) = TABLE.get(word.as_bytes()) {
            return Self { facts: found as u8, stem_edit: (found >> 8) as u8 };
        }
        let guess = ENDINGS.iter().find(|(ending, _)| word.ends_with(ending));
        guess.map_or(Self::NOUN, |&(_, facts)| Self { facts, ..Self::NOUN })
    }

    pub fn allows(self, part: PartOfSpeech) -> bool {
        self.facts & 1 << part as u8 != 0
    }

    pub fn is_irregular(self) -> bool {
        self.facts & facts::IRREGULAR != 0
    }

    pub fn usual(self) -> PartOfSpeech {
        use PartOfSpeech::{Adjective, Adverb, Noun, Verb};
        [Noun, Verb, Adjective, Adverb][usize::from(self.facts >> facts::USUAL_SHIFT & 3)]
    }

    /// The Snowball stem of this entry's `word`, if the table has it and the word is regular.
    pub fn stem(self, word: &str) -> Option<Cow<'_, str>> {
        let ending = facts::STEM_ENDINGS
            .get(usize::from(self.stem_edit % 4))
            .filter(|_| !self.is_irregular())?;
        let kept = word.get(..word.len().checked_sub(usize::from(self.stem_edit / 4))?)?;
        Some(if ending.is_empty() { kept.into() } else { [kept, ending].concat().into() })
    }

    /// The lemma of this entry's `word` if it is irregular, or else the word.
    pub fn lemma(self, word: &str) -> &str {
        let mut rest = if self.is_irregular() { IRREGULAR } else { "" };
        while !rest.is_empty() {
            let start = rest[..rest.len() / 2].rfind('\n').map_or(0, |end| end + 1);
            let (line, after) = rest[start..].split_once('\n').unwrap_or_default();
            match line.trim_end().split_once(' ').unwrap_or_default() {
                (form, lemma) if form == word => return lemma,
                (form, _) if form < word => rest = after,
                _ => rest = &rest[..start],
            }
        }
        word
    }
}

#[cfg(test)]
mod tests {
    use rust_stemmers::{Algorithm, Stemmer};

    use super::*;

    #[test]
    fn every_irregular_form_finds_its_lemma() {
        for (form, lemma) in IRREGULAR.lines().filter_map(|line| line.split_once(' ')) {
            assert_eq!(Entry::of(form).lemma(form), lemma);
        }
        assert_eq!(Entry::of("ground").lemma("ground"), "ground");
    }

    #[test]
    fn stored_stems_are_the_stemmers() {
        let listed = include_str!("../../../data/english/words.txt").lines();
        for word in listed.filter_map(|line| line.split(' ').next()) {
            let (stem, expected) =
                (Entry::of(word).stem(word), Stemmer::create(Algorithm::English).stem(word));
            assert!(stem.is_none_or(|stem| stem == expected), "{word}");
            assert_eq!(Language::ENGLISH.stem(word), expected);
        }
        assert_eq!(Entry::of("families").stem("families").unwrap(), "famili");
    }

    #[test]
    fn listed_and_unlisted_words_have_their_usual_part_of_speech() {
        let usual = |word| Entry::of(word).usual();
        assert_eq!(usual("large"), PartOfSpeech::Adjective);
        assert_eq!(usual("family"), PartOfSpeech::Noun);
        assert_eq!(usual("went"), PartOfSpeech::Verb);
        assert_eq!(usual("glorpily"), PartOfSpeech::Adverb);
    }
}
