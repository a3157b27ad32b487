//! One word to its term: case, contractions, stop words, lemma and stem.

use std::cell::RefCell;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::lexicon::Entry;
use crate::language::{Language, Lists};
use crate::support::key::Key;
use crate::support::numbering::Numbering;

/// Any odd number but 1 gives a negative number another hash than its positive.
const NEGATIVE_FACTOR: u32 = 3;

/// Everything that follows from a word's spelling alone.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Normalized {
    pub stem: Key,
    pub traits: Traits,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Traits {
    /// For a number, a unit or a word that reverses meaning, a hash of it; otherwise 0. Sentences that
    /// differ in these are never duplicates.
    pub fact_hash: u32,
    pub lists: Lists,
    pub entry: Entry,
}

impl Traits {
    pub fn is_stop(&self) -> bool {
        self.lists.contains(Lists::STOP)
    }
}

pub(crate) fn normalize(spelling: &str, language: Language) -> Normalized {
    if let Some(word) =
        language.plain_lower_case(spelling, &mut [0; _]).filter(|&word| word != "cannot")
    {
        return reduce(word, Lists::empty(), language);
    }
    let folded = language.fold(spelling);
    let signed = folded.trim_matches(['_', ' ']);
    let (word, is_negated) = expand(signed.trim_start_matches(['-', '−']), language);
    let has_digit = word.contains(char::is_numeric);
    let implied = match word {
        _ if has_digit => Lists::NUMBER,
        "" => Lists::STOP,
        _ => Lists::empty(),
    };
    let mut normalized = reduce(word, implied, language);
    if is_negated {
        normalized.traits.fact_hash = fact_hash("not");
        normalized.traits.lists |= Lists::NEGATION;
    } else if has_digit && signed.starts_with(['-', '−']) {
        normalized.traits.fact_hash = normalized.traits.fact_hash.wrapping_mul(NEGATIVE_FACTOR);
    }
    normalized
}

/// Looks up and stems a folded word that is on the `implied` lists too.
fn reduce(word: &str, implied: Lists, language: Language) -> Normalized {
    let lists = language.word_lists().get(word) | implied;
    let entry = if language == Language::ENGLISH { Entry::of(word) } else { Entry::NOUN };
    let stem = if lists.contains(Lists::STOP) {
        word.into()
    } else {
        entry.stem(word).unwrap_or_else(|| language.stem(entry.lemma(word)))
    };
    let fact_hash = if lists.intersects(Lists::NUMBER | Lists::REVERSAL | Lists::UNIT) {
        fact_hash(&stem)
    } else {
        0
    };
    Normalized { stem: Key::new(&stem), traits: Traits { fact_hash, lists, entry } }
}

fn fact_hash(stem: &str) -> u32 {
    FixedState::default().hash_one(stem) as u32 | 1
}

/// The main word of a contraction, and whether the other is a negation. All others are stop words.
fn expand(word: &str, language: Language) -> (&str, bool) {
    let is_english = language == Language::ENGLISH;
    let Some((head, tail)) = word.split_once('\'') else {
        return if is_english && word == "cannot" { ("can", true) } else { (word, false) };
    };
    if is_english {
        return match (head, tail.split('\'').next()) {
            ("can", Some("t")) => ("can", true),
            ("won", Some("t")) => ("will", true),
            ("shan", Some("t")) => ("shall", true),
            ("ain", Some("t")) => ("is", true),
            (_, Some("t")) if head.ends_with('n') => (&head[..head.len() - 1], true),
            (_, Some("s" | "d" | "m" | "ll" | "re" | "ve")) => (head, false),
            _ => (word.strip_suffix("'s").unwrap_or(word), false),
        };
    }
    let lists = language.word_lists().get(head);
    if lists.contains(Lists::ELISION) {
        (tail, lists.contains(Lists::REVERSAL))
    } else {
        (word, false)
    }
}

/// A thread's recent words, so that a batch does not stem the same ones in every document.
#[derive(Default)]
pub(crate) struct RecentWords {
    numbers: Numbering,
    words: Vec<Normalized>,
}

impl RecentWords {
    /// Past this many words, all are forgotten.
    const MOST_WORDS: usize = 1 << 16;
    /// A batch seldom has more languages than this.
    const MOST_LANGUAGES: usize = 4;

    /// What [`normalize`] gives for each of `spellings`, which have `keys`.
    pub fn normalize(keys: &[Key], spellings: &[&str], language: Language) -> Vec<Normalized> {
        thread_local!(static RECENT: RefCell<Vec<(Language, RecentWords)>> = RefCell::default());
        RECENT.with_borrow_mut(|recent| {
            let Some((_, cache)) = recent.iter_mut().find(|(known, _)| *known == language) else {
                // Nothing is kept of a first text, since most runs have no second.
                recent.truncate(Self::MOST_LANGUAGES - 1);
                recent.insert(0, (language, Self::default()));
                super::lexicon::warm_up_for(language, spellings.len());
                return spellings.iter().map(|word| normalize(word, language)).collect();
            };
            if cache.words.len() > Self::MOST_WORDS {
                *cache = Self::default();
            }
            let mut numbers = cache.numbers.quick_numbers(keys);
            for (at, number) in numbers.iter_mut().enumerate().filter(|(_, slot)| slot.is_none()) {
                let add = || cache.words.push(normalize(spellings[at], language));
                *number = Some(cache.numbers.number(keys[at], add));
            }
            numbers.iter().map(|number| cache.words[number.unwrap_or(0) as usize]).collect()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn english(word: &str) -> Normalized {
        normalize(word, Language::ENGLISH)
    }

    #[test]
    fn spellings_of_one_word_share_a_term() {
        let pairs = [
            ("MICE", "mouse"),
            ("went", "going"),
            ("won", "wins"),
            ("ﬁshing", "fish"),
            ("cafe\u{301}", "CAFÉ"),
            ("otter’s", "otters"),
            ("_river_", "ri\u{AD}ver"),
            ("O'Hara's", "o’hara"),
        ];
        for (left, right) in pairs {
            assert_eq!(english(left).stem, english(right).stem, "{left}");
        }
    }

    #[test]
    fn recent_words_are_those_of_their_own_language() {
        let spellings = ["chats", "The", "die", "mice"];
        for code in ["en", "fr", "en", "de", "en", "fr", "es", "it", "nl", "en", "en"] {
            let language = code.parse().unwrap();
            let recent = RecentWords::normalize(&spellings.map(Key::new), &spellings, language);
            assert_eq!(recent, spellings.map(|word| normalize(word, language)));
        }
    }

    #[test]
    fn a_negative_contraction_is_a_stop_word_that_reverses_as_not_does() {
        for word in ["don't", "Isn’t", "won't", "can't", "cannot"] {
            assert!(english(word).traits.is_stop(), "{word}");
            assert_eq!(english(word).traits.fact_hash, english("not").traits.fact_hash);
        }
    }
}
