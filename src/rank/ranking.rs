//! What a method says of each sentence.

use std::fmt;

use serde::{Serialize, Serializer};

/// What became of a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The method scored it.
    Ranked,
    /// It resembles no other sentence, and is taken only when the ranked ones run out.
    Isolated,
    /// It repeats an earlier sentence, and is never taken.
    Duplicate,
    /// It is a heading, and is never taken.
    Heading,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ranked => "ranked",
            Self::Isolated => "isolated",
            Self::Duplicate => "duplicate",
            Self::Heading => "heading",
        })
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// How well a sentence stands on its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Whole,
    /// It leans on what comes before it, and cannot open a summary.
    Follower,
    /// A fragment or boilerplate, which must not pad a budget.
    Scrap,
}

/// A score and a status for each sentence.
#[derive(Debug)]
pub(crate) struct Ranking {
    pub scores: Vec<f64>,
    pub statuses: Vec<Status>,
    /// The sentence that each one repeats, or else itself.
    pub(super) originals: Vec<u32>,
    /// Empty if the method does not judge them.
    pub(super) roles: Vec<Role>,
    /// Whether the candidates are known to differ in their text.
    pub is_distinct: bool,
    /// Whether there was a query, and no sentence has a term of it.
    pub is_query_unmatched: bool,
}

impl Ranking {
    /// The sentences that may be chosen, in document order.
    pub fn candidates(&self) -> Vec<u32> {
        let statuses = (0..).zip(&self.statuses);
        statuses
            .filter(|&(_, &status)| status != Status::Duplicate)
            .map(|(sentence, _)| sentence)
            .collect()
    }

    pub fn original(&self, span: usize) -> Option<usize> {
        self.originals
            .get(span)
            .map(|&original| original as usize)
            .filter(|&original| original != span)
    }

    pub fn role(&self, sentence: u32) -> Role {
        self.roles.get(sentence as usize).copied().unwrap_or(Role::Whole)
    }
}

/// `sentences` by falling score; a tie goes to the earlier one.
pub(crate) fn best_first(sentences: Vec<u32>, scores: &[f64]) -> Vec<u32> {
    // No score is negative, so their bits sort as they do.
    let key = |sentence: u32| {
        u128::from(!scores[sentence as usize].to_bits()) << 32 | u128::from(sentence)
    };
    let mut keys: Vec<u128> = sentences.into_iter().map(key).collect();
    keys.sort_unstable();
    keys.into_iter().map(|key| key as u32).collect()
}
