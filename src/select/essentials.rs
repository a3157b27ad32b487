//! What a brief has before anything else: a long text's purpose, and how the matter ended.

use super::brief::{Brief, joined};
use super::fill::{Offers, Passage, Progress};
use crate::discourse::{Role, lists_of, purposes, stated_decision, stated_status};
use crate::language::Lists;
use crate::text::SentenceId;

/// A brief has up to this many outcomes, each at least this likely, if the text is this likely to
/// have any.
const MOST_OUTCOMES: usize = 2;
const LEAST_OUTCOME_PROBABILITY: f64 = 0.05;
const LEAST_PROBABILITY_OF_ANY: f64 = 0.5;
/// A doubtful one may be a closing formula. Its probability, times its share of the best score, must
/// reach this.
const LEAST_OUTCOME_WORTH: f64 = 0.005;
/// A section on the decision states it within this many sentences.
const DECISION_REACH: usize = 3;
/// An outcome with no more terms does not say what it decides.
const MOST_TERMS_OF_VERDICT: usize = 3;

/// Offers its candidates in turn, until as many are taken as it wants.
pub(super) struct Essentials<'r, 'a> {
    brief: &'r mut Brief<'a>,
    /// The best last.
    candidates: Vec<SentenceId>,
    wanted: usize,
    is_opening: bool,
    core: SentenceId,
    offered: Vec<SentenceId>,
}

impl<'r, 'a> Essentials<'r, 'a> {
    pub fn purpose(brief: &'r mut Brief<'a>) -> Self {
        let (standing, corpus) = (brief.standing, brief.standing.corpus());
        let mut candidates = purposes(corpus, 0..corpus.sentence_count);
        candidates.retain(|&sentence| standing.role(sentence) != Role::Incomplete);
        candidates.sort_by(|&a, &b| standing.score(a).total_cmp(&standing.score(b)));
        Self { is_opening: true, ..Self::new(brief, candidates, 1) }
    }

    pub fn outcome(brief: &'r mut Brief<'a>) -> Self {
        let outcomes = brief.standing.discourse().outcomes();
        let total: f64 = outcomes.iter().map(|(_, probability)| probability).sum();
        let standing = brief.standing;
        let share = |sentence| standing.score(sentence) / standing.ranking().largest_magnitude;
        let corpus = standing.corpus();
        let is_likely = |&&(sentence, probability): &&(SentenceId, f64)| {
            let is_worthy = probability * share(sentence) >= LEAST_OUTCOME_WORTH
                && !lists_of(corpus, sentence).contains(Lists::BOILERPLATE);
            probability >= LEAST_OUTCOME_PROBABILITY
                && total >= LEAST_PROBABILITY_OF_ANY
                && (probability > 0.5 || is_worthy)
        };
        let likely = outcomes.iter().rev().filter(is_likely).map(|&(sentence, _)| sentence);
        // Its first sentence may only announce a table.
        let decision = SentenceId::range(stated_decision(corpus))
            .take(DECISION_REACH)
            .find(|&sentence| brief.needs.passage(sentence, |_| false).is_some());
        let candidates = likely.chain(decision).chain(stated_status(corpus)).collect();
        Self::new(brief, candidates, MOST_OUTCOMES)
    }

    fn new(brief: &'r mut Brief<'a>, candidates: Vec<SentenceId>, wanted: usize) -> Self {
        let (is_opening, core, offered) = Default::default();
        Self { brief, candidates, wanted, is_opening, core, offered }
    }

    /// A line such as "Carried." comes with the sentence that it decides, if that is beside it.
    fn passage(&self, sentence: SentenceId, progress: &Progress) -> Vec<SentenceId> {
        let (brief, corpus) = (&*self.brief, self.brief.standing.corpus());
        let passage = brief.complete(sentence, progress).unwrap_or(vec![sentence]);
        let is_bare =
            corpus.terms(sentence).nth(MOST_TERMS_OF_VERDICT).is_none() && passage.len() == 1;
        let decided = corpus
            .beside(sentence, -1)
            .filter(|&before| is_bare && corpus.is_body(before) && brief.lacks(before, progress));
        joined(
            passage,
            decided.and_then(|before| brief.complete(before, progress)).unwrap_or_default(),
        )
    }
}

impl Offers for Essentials<'_, '_> {
    fn next(&mut self, progress: &Progress) -> Option<Passage<'_>> {
        if self.offered.len() > 1
            && self.brief.complete(self.core, progress).is_some_and(|passage| passage.len() == 1)
        {
            self.offered = vec![self.core];
        } else {
            let is_new = |&sentence: &SentenceId| {
                self.brief.lacks(sentence, progress) && !self.brief.standing.is_duplicate(sentence)
            };
            self.core = std::iter::from_fn(|| self.candidates.pop())
                .find(is_new)
                .filter(|_| self.wanted > 0)?;
            self.offered = self.passage(self.core, progress);
        }
        Some(Passage::new(&self.offered))
    }

    fn confirm(&mut self) -> bool {
        self.brief.coverage.take(self.core);
        if self.is_opening {
            self.brief.opening = self.offered[0];
        }
        self.wanted -= 1;
        self.offered.clear();
        true
    }
}
