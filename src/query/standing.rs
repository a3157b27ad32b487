//! Where each sentence stands: the matches of a query first, then the rest by the method.

use std::iter::once_with;
use std::sync::Arc;

use super::relevance::{Match, Relevance};
use crate::discourse::{Discourse, Framing, Role};
use crate::rank::{Criteria, Duplicates, Ranking, Rankings, Status};
use crate::support::cache::Cached;
use crate::support::id::Id;
use crate::support::rounding::round_score;
use crate::text::{Corpus, SentenceId};

/// A match is reported with this score plus its share, which is above every other sentence's.
const MATCH_BASE: f64 = 2.0;

/// The method runs only once something is asked that the matches cannot tell.
#[derive(Debug)]
pub(crate) struct Standing {
    pub rankings: Arc<Rankings>,
    pub criteria: Criteria,
    pub duplicates: Arc<Duplicates>,
    /// Without a query, it has no matches and is not weak.
    pub relevance: Relevance,
    /// For each span, its place among the matches. Empty if none is one.
    places: Vec<Option<u32>>,
    ranking: Cached<Arc<Ranking>>,
}

impl Standing {
    pub fn new(rankings: Arc<Rankings>, criteria: Criteria) -> Self {
        let (relevance, places, ranking) = Default::default();
        let duplicates = rankings.duplicates(criteria);
        Self { rankings, criteria, duplicates, relevance, places, ranking }
    }

    /// The same sentences, with the matches of `relevance` first.
    pub fn with(self, relevance: Relevance) -> Self {
        let count = if relevance.matches.is_empty() { 0 } else { self.corpus().spans.len() };
        let mut places = vec![None; count];
        relevance
            .matches
            .iter()
            .zip(0..)
            .for_each(|(found, place)| places[found.span] = Some(place));
        Self { relevance, places, ..self }
    }

    pub fn discourse(&self) -> &Discourse {
        &self.rankings.discourse
    }

    pub fn corpus(&self) -> &Corpus {
        &self.discourse().corpus
    }

    pub fn ranking(&self) -> &Ranking {
        self.ranking.get_or_init(|| self.rankings.get(self.criteria))
    }

    pub fn has_matches(&self) -> bool {
        !self.places.is_empty()
    }

    pub fn framing(&self) -> Framing {
        if self.has_matches() && !self.relevance.is_chosen {
            Framing::Needed
        } else {
            Framing::WithParts
        }
    }

    /// The spans that may be chosen.
    pub fn best_first(&self) -> impl Iterator<Item = SentenceId> {
        let ranked =
            once_with(|| &self.ranking().best_first).take(usize::from(!self.relevance.is_chosen));
        let ranked = ranked.flatten().copied();
        let matches = self.relevance.matches.iter().map(|found| found.span);
        matches.chain(ranked.filter(|&sentence| self.as_match(sentence).is_none()))
    }

    /// A number that never rises along [`Self::best_first`]. Any other span has 0.
    pub fn score(&self, span: SentenceId) -> f64 {
        if let Some(Match { share, .. }) = self.as_match(span) {
            return round_score(MATCH_BASE + share);
        }
        let ranking = self.ranking();
        let score = ranking.scores.get(span.index()).copied().unwrap_or(0.0);
        if self.has_matches() { round_score(score / ranking.largest_magnitude) } else { score }
    }

    pub fn status(&self, span: SentenceId) -> Status {
        match self.corpus() {
            corpus if corpus.is_body(span) => self.ranking().statuses[span],
            corpus if corpus.is_heading(span) => Status::Heading,
            _ => Status::Aside,
        }
    }

    /// Every span is whole to a ranking that does not mind roles, and to a language model.
    pub fn role(&self, span: SentenceId) -> Role {
        let roles = if self.relevance.is_chosen { &[] } else { self.rankings.roles(self.criteria) };
        roles.get(span.index()).copied().unwrap_or(Role::Whole)
    }

    pub fn is_duplicate(&self, span: SentenceId) -> bool {
        self.duplicates.original(span).is_some()
    }

    pub fn as_match(&self, span: SentenceId) -> Option<Match> {
        Some(self.relevance.matches[(*self.places.get(span.index())?)? as usize])
    }
}
