//! What a method says of each sentence.

use std::fmt;

use serde::{Serialize, Serializer};

use super::ranker::Ranker;
use super::tuning::Tuning;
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

impl Status {
    /// Why a pruned sentence has this status, in the words of a picture's key.
    pub(crate) fn reason(self, tuning: Tuning) -> Option<String> {
        let Tuning { min_similarity, max_similarity, .. } = tuning;
        match self {
            Self::Isolated => Some(format!(
                "it shares few words with any other sentence (no cosine above {min_similarity}), so it is taken last"
            )),
            Self::Duplicate => Some(format!(
                "it repeats an earlier sentence (a cosine of {max_similarity} or more), so it is never taken"
            )),
            _ => None,
        }
    }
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

/// A score and a status for each sentence of the body.
#[derive(Debug)]
pub(crate) struct Ranking {
    pub scores: Vec<f64>,
    pub statuses: Vec<Status>,
    /// All but the duplicates, by falling score.
    pub best_first: Vec<SentenceId>,
    /// How far from zero any score is. It is itself above zero.
    pub largest_magnitude: f64,
    /// How many sentences to keep when no length is set, if the method has a rule for that.
    pub default_count: Option<usize>,
}

impl Ranking {
    pub(super) fn new(mut scores: Vec<f64>, statuses: Vec<Status>, ranker: &dyn Ranker) -> Self {
        parallel::update(&mut scores, TASK_ROWS, |score| *score = round_score(*score));
        let all = SentenceId::range(0..scores.len());
        let distinct = all.filter(|&sentence| statuses[sentence] != Status::Duplicate);
        Self {
            best_first: best_first(distinct, &scores),
            largest_magnitude: scores.iter().fold(f64::MIN_POSITIVE, |most, x| most.max(x.abs())),
            default_count: ranker.default_count(&scores),
            scores,
            statuses,
        }
    }
}

/// `sentences` by falling score; a tie goes to the earlier one.
pub(super) fn best_first(
    sentences: impl Iterator<Item = SentenceId>,
    scores: &[f64],
) -> Vec<SentenceId> {
    // Plain integers sort far faster than pairs.
    let key = |sentence: SentenceId| {
        u128::from(descending(scores[sentence])) << 32 | u128::from(sentence.0)
    };
    let mut keys = Vec::with_capacity(scores.len());
    keys.extend(sentences.map(key));
    parallel::sort(&mut keys, TASK_ROWS);
    keys.into_iter().map(|key| SentenceId(key as u32)).collect()
}
