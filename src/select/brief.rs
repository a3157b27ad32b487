//! Choosing a brief: each sentence comes with those that it needs, or not at all.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::answer::{code_or_lead_in, is_enough, is_stray, rest_of_row, sequel};
use super::coverage::Coverage;
use super::{Costs, Selector};
use crate::discourse::{Needs, Role};
use crate::rank::Ranking;
use crate::support::rounding::descending;
use crate::text::SentenceId;

/// What is left of the worth of a sentence with a surname or an acronym that is never explained.
const UNINTRODUCED_WEIGHT: f64 = 0.6;
/// What only fills the rest of a budget must be worth this share of what came before it.
const LEAST_FILLING_SHARE: f64 = 0.2;
/// Nor may it have so few terms.
const MOST_CRUMB_TERMS: usize = 4;
/// After this many passages in a row were passed over, nothing worth having will fit.
const MOST_MISSES: usize = 200;
/// While sources wait for their turn, one may use this many times its share of what is left.
const LARGEST_SHARE: f64 = 1.3;
/// With more sources than this, not all can have a turn, and each may use this part of the length.
const MOST_TURNS: usize = 8;

/// Sentences that are taken together, for the sake of one of them.
struct Passage {
    sentences: Vec<SentenceId>,
    /// For its length.
    worth: f64,
}

pub(super) struct Brief<'a> {
    selector: &'a Selector<'a>,
    needs: Needs<'a>,
    coverage: Coverage<'a>,
    /// Taken off each score, so that none is negative.
    floor: f64,
    is_taken: Vec<bool>,
    taken: Vec<(SentenceId, usize)>,
    left: usize,
}

impl<'a> Brief<'a> {
    pub fn new(selector: &'a Selector) -> Self {
        let Selector { corpus, ranking, limit, .. } = *selector;
        Self {
            selector,
            needs: selector.discourse.needs(),
            coverage: Coverage::new(corpus),
            floor: ranking.scores.iter().copied().fold(0.0, f64::min),
            is_taken: vec![false; corpus.first_heading()],
            taken: Vec::new(),
            left: limit,
        }
    }

    /// The sentences in the order of their taking, each with its cost.
    pub fn take(mut self, costs: &mut impl Costs) -> Vec<(SentenceId, usize)> {
        if self.selector.is_answer {
            self.take_answers(costs);
            if !self.selector.is_length_set {
                return self.taken;
            }
        } else if self.coverage.waiting_count() > 1 {
            self.take_round(costs, true);
        }
        self.take_round(costs, false);
        self.taken
    }

    /// Takes the matches of a query, best first, each with as much of its passage as fits.
    fn take_answers(&mut self, costs: &mut impl Costs) {
        let Selector { corpus, ranking, best_first, is_length_set, .. } = *self.selector;
        let (mut answers, mut misses) = (0, 0);
        let is_match = |own: &&SentenceId| ranking.scores[**own] > Ranking::BEST_UNMATCHED;
        for &sentence in best_first.iter().take_while(is_match) {
            let gap = ranking.scores[best_first[0]] - ranking.scores[sentence];
            let is_over = !is_length_set && is_enough(answers, gap);
            if self.left == 0 || misses > MOST_MISSES || is_over {
                break;
            } else if self.is_taken[sentence]
                || self.coverage.is_said(sentence)
                || !is_length_set && is_stray(corpus, sentence, best_first[0], gap)
            {
                continue;
            }
            let mut whole = self.complete(sentence).unwrap_or(vec![sentence]);
            let sequel = sequel(corpus, sentence, &self.needs).filter(|_| !is_length_set);
            let added = code_or_lead_in(corpus, sentence).into_iter().chain(sequel);
            let added = added.chain(rest_of_row(corpus, sentence));
            whole.extend(
                added.filter(|&own| !self.is_taken[own] && ranking.original(own).is_none()),
            );
            whole.sort_unstable_by_key(|&own| corpus.position(own));
            whole.dedup();
            if self.try_take(&whole, self.left, costs)
                || self.try_take(&[sentence], self.left, costs)
            {
                self.coverage.take(sentence);
                (answers, misses) = (answers + 1, 0);
            } else {
                misses += 1;
            }
        }
    }

    /// Takes passages by falling worth, from all sources or from those that are `waiting`.
    fn take_round<C: Costs>(&mut self, costs: &mut C, waiting: bool) {
        let entry = |worth: f64, place: usize| Reverse((descending(worth), place));
        let best_first = self.selector.best_first;
        // A passage is worth at most its sentence's score, so few are ever worked out.
        let mut queue: BinaryHeap<_> =
            best_first.iter().zip(0..).map(|(&own, place)| entry(self.score(own), place)).collect();
        let (mut misses, mut last_worth, mut is_filling) = (0, 0.0, false);
        while let Some(Reverse((promised, place))) = queue.pop() {
            let sentence = best_first[place];
            let is_over = waiting && self.coverage.waiting_count() == 0;
            if self.left == 0 || misses > MOST_MISSES || is_over {
                break;
            } else if waiting && !self.coverage.is_waiting(sentence) {
                continue;
            }
            let Some(passage) = self.passage(sentence) else { continue };
            if descending(passage.worth) > promised {
                queue.push(entry(passage.worth, place));
                continue;
            } else if is_filling && !waiting && passage.worth < LEAST_FILLING_SHARE * last_worth {
                break;
            } else if is_filling
                && self.selector.corpus.terms(sentence).nth(MOST_CRUMB_TERMS).is_none()
            {
                continue;
            }
            let sharers = if waiting { self.coverage.waiting_count() } else { 1 };
            let share = (self.left as f64 * LARGEST_SHARE / sharers as f64).ceil() as usize;
            let room = share.max(self.selector.limit / MOST_TURNS).clamp(1, self.left);
            if self.try_take(&passage.sentences, room, costs) {
                self.coverage.take(sentence);
                misses = 0;
                last_worth = if is_filling { last_worth } else { passage.worth };
            } else {
                (misses, is_filling) = (misses + 1, C::IS_BUDGET);
            }
        }
    }

    /// The best way to print `sentence`, if it adds anything and can be made to stand.
    fn passage(&self, sentence: SentenceId) -> Option<Passage> {
        let Selector { corpus, ranking, .. } = *self.selector;
        if self.is_taken[sentence] || self.coverage.is_said(sentence) {
            return None;
        }
        let sentences = self.complete(sentence)?;
        if sentences.len() == 1 && ranking.role(sentence) == Role::Incomplete {
            return None;
        }
        let weighed = |sentences: Vec<SentenceId>, weight: f64| {
            let words = |own: &SentenceId| corpus.word_ids(*own).len().max(1) as f64;
            let total: f64 = sentences.iter().map(|own| self.score(*own) * words(own)).sum();
            let mean = total / sentences.iter().map(words).sum::<f64>();
            let worth = mean.min(self.score(sentence)) * weight * self.coverage.weight(sentence);
            Passage { sentences, worth }
        };
        let is_missing = |own: &SentenceId| !self.is_given(*own) && !sentences.contains(own);
        let Some(introduction) = self.needs.introduction(sentence).filter(is_missing) else {
            return Some(weighed(sentences, 1.0));
        };
        let introduced = self.complete(introduction).map(|mut whole| {
            whole.extend(&sentences);
            whole.sort_unstable();
            whole.dedup();
            weighed(whole, 1.0)
        });
        let bare = weighed(sentences, UNINTRODUCED_WEIGHT);
        Some(introduced.filter(|whole| whole.worth >= bare.worth).unwrap_or(bare))
    }

    /// `sentence` with all that it still needs, if that can be had.
    fn complete(&self, sentence: SentenceId) -> Option<Vec<SentenceId>> {
        let is_duplicate = |own: &SentenceId| self.selector.ranking.original(*own).is_some();
        let passage = self.needs.passage(sentence, |own| self.is_given(own));
        passage.filter(|all| !all.iter().any(is_duplicate))
    }

    fn is_given(&self, sentence: SentenceId) -> bool {
        self.is_taken[self.selector.ranking.original(sentence).unwrap_or(sentence)]
    }

    fn try_take(&mut self, sentences: &[SentenceId], room: usize, costs: &mut impl Costs) -> bool {
        let priced =
            sentences.iter().try_fold(room, |left, &own| Some(left - costs.of_next(own, left)?));
        if priced.is_none() {
            return false;
        }
        for &sentence in sentences {
            // What they share, such as a heading, is paid once.
            let cost = costs.of_next(sentence, self.left).unwrap_or(self.left);
            costs.take(sentence);
            (self.left, self.is_taken[sentence]) = (self.left - cost, true);
            self.taken.push((sentence, cost));
        }
        true
    }

    fn score(&self, sentence: SentenceId) -> f64 {
        self.selector.ranking.scores[sentence] - self.floor
    }
}
