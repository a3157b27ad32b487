//! A language, and everything that depends on it.

pub(crate) mod cues;
mod lists;
mod profiles;

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

pub(crate) use lists::Lists;
pub(crate) use profiles::WordLists;
use profiles::{PROFILES, Profile};

use crate::support::error::{Error, Result};
use crate::support::folding;
use crate::support::table::serde_by_name;

/// The language of a text. Parse one from its ISO 639-1 code or its English name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Language(u8);

/// Longer words are not language, and a stemmer's time grows faster than their length.
const LONGEST_STEMMED: usize = 100;

impl Language {
    /// English.
    pub const ENGLISH: Self = Self(0);

    /// Every known language.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..PROFILES.len() as u8).map(Self)
    }

    /// The ISO 639-1 code.
    pub fn code(self) -> &'static str {
        self.profile().code
    }

    /// The name in English.
    pub fn name(self) -> &'static str {
        self.profile().name
    }

    pub(crate) fn profile(self) -> &'static Profile {
        &PROFILES[usize::from(self.0)]
    }

    pub(crate) fn word_lists(self) -> &'static WordLists {
        &self.profile().lists
    }

    /// The lists of a word as the text spells it.
    pub(crate) fn lists(self, word: &str) -> Lists {
        let mut buffer = [0; _];
        match self.plain_lower_case(word, &mut buffer) {
            Some(lower) => self.word_lists().get(lower),
            None => self.word_lists().get(&self.fold(word)),
        }
    }

    /// What [`Self::fold`] gives for a short word of the letters a to z, without allocating.
    #[inline]
    pub(crate) fn plain_lower_case<'a>(
        self,
        word: &'a str,
        buffer: &'a mut [u8; 24],
    ) -> Option<&'a str> {
        let (all, any) = word.bytes().fold((true, false), |(all, any), byte| {
            (all & byte.is_ascii_alphabetic(), any | (byte < b'a'))
        });
        if !all || !any {
            return all.then_some(word);
        }
        let lower = buffer.get_mut(..word.len()).filter(|_| !self.has_dotless_i())?;
        lower.iter_mut().zip(word.bytes()).for_each(|(lower, byte)| *lower = byte | 0x20);
        str::from_utf8(lower).ok()
    }

    /// Whether `I` is the capital of a dotless `ı`, not of `i`.
    pub(crate) fn has_dotless_i(self) -> bool {
        folding::has_dotless_i(self.code())
    }

    /// Whether `3.` is how the language writes "third".
    pub(crate) fn dots_its_ordinals(self) -> bool {
        let codes =
            ["cs", "da", "de", "et", "fi", "hr", "hu", "lv", "no", "pl", "sk", "sl", "sr", "tr"];
        self != Self::ENGLISH && codes.contains(&self.code())
    }

    /// Folds case, Unicode form and apostrophes, and drops marks that are not spelling.
    pub(crate) fn fold(self, word: &str) -> Cow<'_, str> {
        folding::fold(word, self.has_dotless_i())
    }

    /// A phrase without an elided article before it or a possessive after it.
    pub(crate) fn without_clitics(self, phrase: &str) -> &str {
        let apostrophes = ['\'', '’'];
        if self == Self::ENGLISH {
            return phrase
                .strip_suffix(['s', 'S'])
                .and_then(|rest| rest.strip_suffix(apostrophes))
                .unwrap_or(phrase);
        }
        let elided = phrase
            .split_once(apostrophes)
            .filter(|(head, _)| self.lists(head).contains(Lists::ELISION));
        elided.map_or(phrase, |(_, rest)| rest)
    }

    /// The Snowball stem of a folded word, or the word where the language has no stemmer.
    pub(crate) fn stem(self, word: &str) -> Cow<'_, str> {
        // Every English suffix that the stemmer knows ends in one of these.
        let may_change = self != Self::ENGLISH
            || word.ends_with(|c| "cdegilmnrsty'".contains(c))
            || word.contains('\'');
        match self.profile().stemmer.filter(|_| may_change) {
            Some(stem) if word.len() <= LONGEST_STEMMED => {
                // Some words are all ending, and must not share the empty stem.
                Some(stem(word)).filter(|stem| !stem.is_empty()).unwrap_or(word.into())
            }
            _ => Cow::Borrowed(word),
        }
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

serde_by_name!(Language, code);

impl FromStr for Language {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let without_region = name.split(['-', '_']).next().unwrap_or(name);
        let is_named = |language: &Self| {
            language.code().eq_ignore_ascii_case(without_region)
                || language.name().eq_ignore_ascii_case(name)
        };
        Self::all().find(is_named).ok_or_else(|| {
            let mut known: Vec<_> =
                Self::all().map(|l| format!("{} ({})", l.code(), l.name())).collect();
            known.sort_unstable();
            Error::Setting(format!("unknown language; the known ones are {}", known.join(", ")))
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Words made of a language's own short words, which are rich in its letters and endings.
    fn word_of(language: Language) -> impl Strategy<Value = String> {
        let words = language.word_lists().stop_words.lines().chain([language.name()]);
        let pieces = proptest::sample::select(words.collect::<Vec<_>>());
        let piece = prop_oneof![9 => pieces.prop_map(String::from), 1 => "\\PC"];
        (proptest::collection::vec(piece, 1..4), 0..6_usize)
            .prop_map(|(pieces, skipped)| pieces.concat().chars().skip(skipped).collect())
    }

    #[test]
    fn no_stemmer_panics_or_makes_a_word_much_longer() {
        for language in Language::all().filter(|language| language.profile().stemmer.is_some()) {
            let config =
                ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), ..Default::default() };
            proptest!(config, |(word in word_of(language))| {
                let folded = language.fold(&word);
                prop_assert!(language.stem(&folded).len() <= 2 * folded.len() + 8);
            });
        }
    }

    #[test]
    fn a_greek_word_that_is_all_ending_is_stemmed() {
        assert!(!"el".parse::<Language>().unwrap().stem("αντίθετε").is_empty());
    }
}
