//! What a method says of each sentence.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::discourse::Role;
use crate::support::id::Id;
use crate::support::parallel;
use crate::support::rounding::{descending, round_score};
use crate::support::rows::TASK_ROWS;
use crate::text::SentenceId;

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
    /// It is no part of what its document says. Only a query can bring it into a summary.
    Aside,
    /// It is a heading, and is never taken.
    Heading,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ranked => "ranked",
            Self::Isolated => "isolated",
            Self::Duplicate => "duplicate",
            Self::Aside => "aside",
            Self::Heading => "heading",
        })
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A score and a status for each sentence and, after a query, each aside.
#[derive(Debug, Clone)]
pub(crate) struct Ranking {
    pub scores: Vec<f64>,
    pub statuses: Vec<Status>,
    /// The sentence that each one repeats, or else itself.
    pub(super) originals: Vec<SentenceId>,
    /// Empty if the method does not mind them.
    pub(super) roles: Vec<Role>,
    /// Whether duplicates were looked for, so that the candidates differ in their text.
    pub is_pruned: bool,
    /// How many sentences the method would keep, if it has a rule for that.
    pub own_length: Option<usize>,
    /// Whether even the best match for a query has little of it.
    pub is_match_weak: bool,
}

impl Ranking {
    /// After a query, every sentence that does not match it scores at most this.
    pub const BEST_UNMATCHED: f64 = 1.0;
    /// A match scores this plus its share of the best relevance.
    pub const MATCH_BASE: f64 = 2.0 * Self::BEST_UNMATCHED;

    /// The sentences that may be chosen, by falling score.
    pub fn best_first(&self) -> Vec<SentenceId> {
        let all = SentenceId::range(0..self.statuses.len());
        best_first(
            all.filter(|&own| match self.statuses[own] {
                Status::Aside => self.scores[own] > 0.0,
                status => status != Status::Duplicate,
            }),
            &self.scores,
        )
    }

    /// The sentence that a duplicate repeats.
    pub fn original(&self, span: SentenceId) -> Option<SentenceId> {
        self.originals.get(span.index()).copied().filter(|&original| original != span)
    }

    pub fn role(&self, sentence: SentenceId) -> Role {
        self.roles.get(sentence.index()).copied().unwrap_or(Role::Whole)
    }

    pub fn round(&mut self) {
        parallel::update(&mut self.scores, TASK_ROWS, |score| *score = round_score(*score));
    }
}

/// `sentences` by falling score; a tie goes to the earlier one.
pub(super) fn best_first(
    sentences: impl Iterator<Item = SentenceId>,
    scores: &[f64],
) -> Vec<SentenceId> {
    // Plain integers sort far faster than pairs.
    let key = |own: SentenceId| u128::from(descending(scores[own])) << 32 | u128::from(own.0);
    let mut keys = Vec::with_capacity(scores.len());
    keys.extend(sentences.map(key));
    parallel::sort(&mut keys, TASK_ROWS);
    keys.into_iter().map(|key| SentenceId(key as u32)).collect()
}
