//! The sentences that match a query.

use super::question::Question;
use super::standing::Standing;
use super::{answers, topic};
use crate::support::rounding::descending;
use crate::text::SentenceId;

/// A sentence or an aside that bears on a query.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Match {
    pub span: SentenceId,
    /// Its relevance, as a share of the best match's.
    pub share: f64,
}

/// What a query finds in a text.
#[derive(Debug, Default)]
pub(crate) struct Relevance {
    /// The most relevant first.
    pub matches: Vec<Match>,
    /// Whether the text may not answer the query, as when nothing matches.
    pub is_weak: bool,
}

impl Relevance {
    /// Only a topic asks `standing` for its ranking, to decide among like matches.
    pub fn find(query: &str, standing: &Standing) -> Self {
        let question = Question::new(standing.corpus(), query);
        let of_topic = question.is_topic.then(|| topic::matches(query, standing));
        match of_topic.filter(|matches| !matches.is_empty()) {
            Some(matches) => Self::new(matches, false),
            None => {
                let answers = answers::find(standing.corpus(), &question, &standing.duplicates);
                Self::new(answers.matches, answers.is_weak)
            }
        }
    }

    /// The `relevances` may be on any scale, and in any order.
    pub(super) fn new(relevances: Vec<(SentenceId, f64)>, is_weak: bool) -> Self {
        let best = relevances.iter().map(|&(_, value)| value).fold(f64::MIN_POSITIVE, f64::max);
        let scaled = |(span, value): (_, f64)| Match { span, share: value / best };
        let mut matches: Vec<Match> = relevances.into_iter().map(scaled).collect();
        matches.sort_unstable_by_key(|found| (descending(found.share), found.span));
        Self { is_weak: is_weak || matches.is_empty(), matches }
    }
}
