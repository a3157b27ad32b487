//! The sentences that match a query.

use super::question::Question;
use super::standing::Standing;
use super::{answers, topic};
use crate::support::rounding::descending;
use crate::text::{SentenceId, TermId};

/// A text may not answer a question unless its few best matches together are this likely to.
const LEAST_SURENESS: f64 = 0.4;
const SURE_MATCHES: usize = 3;

/// A sentence or an aside that bears on a query.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Match {
    pub span: SentenceId,
    /// The probability that it answers a question. For a topic, it is the same as `share`.
    pub relevance: f64,
    /// That, as a share of the best match's.
    pub share: f64,
}

/// What a query finds in a text.
#[derive(Debug, Default, Clone)]
pub(crate) struct Relevance {
    /// The most relevant first.
    pub matches: Vec<Match>,
    /// Whether the text may not answer the query, as when nothing matches.
    pub is_weak: bool,
    /// Whether the query asks something, so that only its matches are wanted. A topic does not.
    pub is_question: bool,
    /// Whether a language model chose the matches, so that no other sentence may be taken.
    pub is_chosen: bool,
    /// The words of the query that the text lacks.
    pub lacking: Vec<String>,
    /// Its terms that the text has.
    pub terms: Vec<TermId>,
}

impl Relevance {
    /// Only a topic asks `standing` for its ranking, to decide among like matches.
    pub fn find(query: &str, standing: &Standing) -> Self {
        let question = Question::new(standing.corpus(), query);
        let empty = Self {
            is_question: !question.is_topic,
            lacking: question.lacking.clone(),
            terms: question.terms.iter().filter_map(|term| term.id).collect(),
            ..Self::default()
        };
        let of_topic = question.is_topic.then(|| topic::matches(query, standing));
        if let Some(matches) = of_topic.filter(|matches| !matches.is_empty()) {
            let best = matches.iter().map(|&(_, value)| value).fold(f64::MIN_POSITIVE, f64::max);
            let shares = matches.into_iter().map(|(span, value)| (span, value / best));
            return Self { is_weak: false, ..empty.with(shares.collect()) };
        }
        empty.with(answers::find(standing.discourse(), &question, &standing.duplicates))
    }

    /// What a language model chose, the best first.
    pub(crate) fn chosen(spans: Vec<SentenceId>, has_query: bool) -> Self {
        let ranked = |(span, rank): (_, u32)| {
            let share = f64::from(rank).recip();
            Match { span, relevance: share, share }
        };
        let matches: Vec<Match> = spans.into_iter().zip(1..).map(ranked).collect();
        let is_weak = has_query && matches.is_empty();
        Self { matches, is_weak, is_question: true, is_chosen: true, ..Self::default() }
    }

    /// The same query with other matches. Their `relevances` may be in any order.
    pub(crate) fn with(&self, relevances: Vec<(SentenceId, f64)>) -> Self {
        let best = relevances.iter().map(|&(_, value)| value).fold(f64::MIN_POSITIVE, f64::max);
        let scaled =
            |(span, relevance): (_, f64)| Match { span, relevance, share: relevance / best };
        let mut matches: Vec<Match> = relevances.into_iter().map(scaled).collect();
        matches.sort_unstable_by_key(|found| (descending(found.share), found.span));
        let sureness: f64 = matches.iter().take(SURE_MATCHES).map(|found| found.relevance).sum();
        Self {
            is_weak: sureness < LEAST_SURENESS,
            matches,
            lacking: self.lacking.clone(),
            terms: self.terms.clone(),
            ..*self
        }
    }
}
