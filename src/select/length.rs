//! How long a summary may be.

use crate::support::error::{Error, Result};
use crate::text::{Corpus, count_words};

/// In floating point 0.35 × 90 is just under 31.5, and without this would be rounded down.
const NUDGE: f64 = 1e-9;

/// The words of the shortest and the longest brief, each with the words of a text that gets it.
const SHORT_BRIEF: (f64, f64) = (60.0, 700.0);
const LONG_BRIEF: (f64, f64) = (250.0, 100_000.0);

/// In a merge, each source adds room for a sentence.
const WORDS_PER_SOURCE: f64 = 30.0;

/// How much of a text to keep.
///
/// Words, characters and tokens are budgets. They count the summary as printed, and are never
/// exceeded.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Length {
    /// This share of the sentences, above 0 and up to 1, and at least one sentence.
    Ratio(f64),
    /// This many sentences.
    Sentences(usize),
    /// Runs between white space or, in scripts written without spaces, real words.
    Words(usize),
    /// Unicode scalar values, with the line ends.
    Chars(usize),
    /// Tokens in the `o200k_base` encoding.
    Tokens(usize),
}

impl Length {
    /// The paper's share of the sentences.
    pub const DEFAULT: Self = Self::Ratio(0.4);

    /// A brief grows with the logarithm of its text, and with the number of its sources.
    pub(crate) fn of_brief(corpus: &Corpus) -> Self {
        let words: usize = corpus.sentences().map(|sentence| corpus.word_ids(sentence).len()).sum();
        let share =
            (words as f64 / SHORT_BRIEF.1).log(LONG_BRIEF.1 / SHORT_BRIEF.1).clamp(0.0, 1.0);
        let for_sources = (WORDS_PER_SOURCE * corpus.documents.len() as f64).min(LONG_BRIEF.0);
        Self::Words(for_sources.max(SHORT_BRIEF.0 + share * (LONG_BRIEF.0 - SHORT_BRIEF.0)) as usize)
    }

    pub(crate) fn checked(self) -> Result<Self> {
        match self {
            Self::Ratio(ratio) if ratio > 1.0 && ratio <= 100.0 => Err(Error::Setting(format!(
                "a ratio is at most 1; for a percentage, write --ratio {ratio}%"
            ))),
            Self::Ratio(ratio) if !(ratio > 0.0 && ratio <= 1.0) => {
                Err(Error::Setting(format!("a ratio must be above 0 and at most 1, not {ratio}")))
            }
            Self::Tokens(_) if !cfg!(feature = "tokens") => Err(Error::missing_feature("tokens")),
            _ if self.limit(1) == 0 => Err(Error::Setting("a length must be at least 1".into())),
            _ => Ok(self),
        }
    }

    /// The most that may be used of a text of `sentences`, in the unit of the length.
    pub(crate) fn limit(self, sentences: usize) -> usize {
        match self {
            Self::Ratio(ratio) => ((ratio * sentences as f64 + NUDGE).round() as usize).max(1),
            Self::Sentences(limit)
            | Self::Words(limit)
            | Self::Chars(limit)
            | Self::Tokens(limit) => limit,
        }
    }

    /// About how many words of English `limit` is, in the unit of this length.
    pub(crate) fn in_words(self, limit: usize) -> usize {
        match self {
            Self::Ratio(_) | Self::Sentences(_) => limit.saturating_mul(20),
            Self::Words(_) => limit,
            Self::Chars(_) => limit.div_ceil(6),
            Self::Tokens(_) => limit - limit / 4,
        }
    }

    /// What `printed` uses of a budget.
    pub(crate) fn measure(self, printed: &str) -> usize {
        match self {
            Self::Words(_) => count_words(printed),
            #[cfg(feature = "tokens")]
            Self::Tokens(_) => crate::text::count_tokens(printed),
            _ => printed.chars().count(),
        }
    }

    pub(crate) fn is_budget(self) -> bool {
        !matches!(self, Self::Ratio(_) | Self::Sentences(_))
    }
}
