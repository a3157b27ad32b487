//! How long a summary may be.

use crate::text::count_words;
use crate::{Error, Result};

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
    /// Tokens in the `o200k_base` encoding, whose tables are loaded at its first use.
    Tokens(usize),
}

impl Length {
    /// The paper's share of the sentences.
    pub const DEFAULT: Self = Self::Ratio(0.4);

    pub(crate) fn checked(self) -> Result<Self> {
        match self {
            Self::Ratio(ratio) if !(ratio > 0.0 && ratio <= 1.0) => {
                Err(Error::Setting(format!("a ratio must be above 0 and at most 1, not {ratio}")))
            }
            _ if self.limit(1) == 0 => Err(Error::Setting("a length must be at least 1".into())),
            _ => Ok(self),
        }
    }

    /// The most that may be used of a text of `sentences`, in the unit of the length.
    pub(super) fn limit(self, sentences: usize) -> usize {
        match self {
            // Without the nudge, 0.35 × 90 would fall just short of the half that it is.
            Self::Ratio(ratio) => ((ratio * sentences as f64 + 1e-9).round() as usize).max(1),
            Self::Sentences(limit)
            | Self::Words(limit)
            | Self::Chars(limit)
            | Self::Tokens(limit) => limit,
        }
    }

    pub(crate) fn is_budget(self) -> bool {
        !matches!(self, Self::Ratio(_) | Self::Sentences(_))
    }

    /// How much of a budget `printed` uses.
    fn measure(self, printed: &str) -> usize {
        match self {
            Self::Ratio(_) | Self::Sentences(_) => 0,
            Self::Words(_) => count_words(printed),
            Self::Chars(_) => printed.chars().count(),
            Self::Tokens(_) => tiktoken_rs::o200k_base_singleton().encode_ordinary(printed).len(),
        }
    }

    /// How much `printed` uses, if that is no more than `left`.
    pub(super) fn measure_within(self, printed: &str, left: usize) -> Option<usize> {
        // Every word takes a token, and words are far quicker to count.
        if matches!(self, Self::Tokens(_)) && printed.split_whitespace().nth(left).is_some() {
            return None;
        }
        Some(self.measure(printed)).filter(|&used| used <= left)
    }

    /// How much a whole summary uses, with its last line end or, as in JSON, without.
    pub(super) fn measure_whole(self, printed: &str) -> usize {
        let bare = printed.trim_end();
        let last_line = &printed[bare.rfind('\n').map_or(0, |end| end + 1)..];
        self.measure(printed)
            + self.measure(last_line.trim_end()).saturating_sub(self.measure(last_line))
    }
}
