//! Scoring sentences; one file a method.

mod duplicates;
mod frequency;
mod improved_pagerank;
mod isolation;
mod keyword;
mod lead;
mod lexrank;
mod matrix;
mod method;
mod modified_pagerank;
mod similarity_join;
mod textrank;

use std::cell::LazyCell;

use serde::Serialize;

pub(crate) use frequency::count_at_mean;
pub use method::Method;

use crate::pagerank::{DEFAULT_DAMPING, round_score};
use crate::text::Text;
use crate::{Error, Result};
use matrix::Matrix;

/// What became of a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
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

/// The numbers that the methods leave open.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tuning {
    /// A sentence is isolated if no cosine with another is above this. Default: 0.15.
    pub min_similarity: f64,
    /// A sentence is a duplicate if a cosine with an earlier one reaches this. Default: 0.9.
    pub max_similarity: f64,
    /// PageRank's damping factor. Default: 0.85.
    pub damping: f64,
}

impl Tuning {
    /// The values of the paper.
    pub const DEFAULT: Self =
        Self { min_similarity: 0.15, max_similarity: 0.9, damping: DEFAULT_DAMPING };

    pub(crate) fn checked(self) -> Result<Self> {
        let Self { min_similarity: min, max_similarity: max, damping } = self;
        if !(damping > 0.0 && damping <= 0.99) {
            Err(Error::Setting(format!(
                "the damping must be above 0 and at most 0.99, not {damping}"
            )))
        } else if !(0.0 <= min && min < max && max <= 1.0) {
            Err(Error::Setting(format!(
                "the similarities must have 0 ≤ min < max ≤ 1, not min {min} and max {max}"
            )))
        } else {
            Ok(self)
        }
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// A score and a status for each sentence.
#[derive(Debug)]
pub(crate) struct Ranking {
    pub scores: Vec<f64>,
    pub statuses: Vec<Status>,
    /// Whether the candidates are known to differ in their text.
    pub is_distinct: bool,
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

    /// The candidates by falling score; a tie goes to the earlier one.
    pub fn best_first(&self) -> Vec<u32> {
        // No score is negative, so their bits sort as they do.
        let key = |sentence: u32| {
            u128::from(!self.scores[sentence as usize].to_bits()) << 32 | u128::from(sentence)
        };
        let mut keys: Vec<u128> = self.candidates().into_iter().map(key).collect();
        keys.sort_unstable();
        keys.into_iter().map(|key| key as u32).collect()
    }
}

pub(crate) fn rank(text: &Text, method: Method, tuning: Tuning) -> Ranking {
    let count = text.sentence_count;
    let matrix = LazyCell::new(|| Matrix::new(text));
    let is_distinct = method == Method::ImprovedPagerank;
    let mut ranking =
        Ranking { scores: Vec::new(), statuses: vec![Status::Ranked; count], is_distinct };
    if is_distinct {
        for (sentence, original) in
            duplicates::originals(text, &matrix, tuning.max_similarity).into_iter().enumerate()
        {
            if original as usize != sentence {
                ranking.statuses[sentence] = Status::Duplicate;
            }
        }
    }
    let all = || (0..count as u32).collect::<Vec<_>>();
    ranking.scores = match method {
        Method::ImprovedPagerank => improved_pagerank::scores(text, &matrix, tuning, &mut ranking),
        Method::ModifiedPagerank => {
            modified_pagerank::scores(text, &matrix, &all(), tuning.damping)
        }
        Method::Textrank => textrank::scores(text, tuning.damping),
        Method::Lexrank => lexrank::scores(&matrix, &all(), tuning.damping),
        Method::Frequency => frequency::scores(text),
        Method::Keyword => keyword::scores(text, tuning.damping),
        Method::Lead => lead::scores(text),
    };
    ranking.scores.iter_mut().for_each(|score| *score = round_score(*score));
    ranking
}
