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
mod query;
mod salience;
mod similarity_join;
mod textrank;

use std::cell::LazyCell;

use serde::Serialize;

pub(crate) use frequency::count_at_mean;
pub use method::Method;
pub use salience::training;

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
    /// Empty if the method does not judge them.
    roles: Vec<Role>,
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

pub(crate) fn rank(text: &Text, method: Method, tuning: Tuning, query: Option<&str>) -> Ranking {
    let count = text.sentence_count;
    let matrix = LazyCell::new(|| Matrix::new(text));
    let is_distinct =
        matches!(method, Method::ImprovedPagerank | Method::Salience) || text.documents.len() > 1;
    // How many documents say each sentence: none if it is a duplicate.
    let sources = if is_distinct {
        duplicates::sources(text, &matrix, tuning.max_similarity)
    } else {
        vec![1; count]
    };
    let statuses = sources
        .iter()
        .map(|&sources| if sources == 0 { Status::Duplicate } else { Status::Ranked })
        .collect();
    let mut ranking = Ranking {
        scores: Vec::new(),
        statuses,
        roles: Vec::new(),
        is_distinct,
        is_query_unmatched: false,
    };

    let all = || (0..count as u32).collect::<Vec<_>>();
    let scores = match method {
        Method::ImprovedPagerank => {
            improved_pagerank::scores(text, &matrix, &sources, tuning, &mut ranking)
        }
        Method::Salience => salience::scores(text, &matrix, &mut ranking),
        Method::ModifiedPagerank => {
            modified_pagerank::scores(text, &matrix, &all(), tuning.damping)
        }
        Method::Textrank => textrank::scores(text, tuning.damping),
        Method::Lexrank => lexrank::scores(&matrix, &all(), tuning.damping),
        Method::Frequency => frequency::scores(text),
        Method::Keyword => keyword::scores(text, tuning.damping),
        Method::Lead => lead::scores(text),
    };
    ranking.scores =
        scores.iter().zip(sources).map(|(score, sources)| score * f64::from(sources)).collect();
    salience::keep_openers_first(&mut ranking.scores, &ranking.roles);
    round_all(&mut ranking.scores);
    if let Some(query) = query {
        ranking.is_query_unmatched = !query::favour(text, query, &mut ranking);
        round_all(&mut ranking.scores);
    }
    ranking
}

fn round_all(scores: &mut [f64]) {
    scores.iter_mut().for_each(|score| *score = round_score(*score));
}
