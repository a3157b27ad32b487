//! The offers of a brief: each sentence comes with those that it needs, or not at all.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Selector;
use super::coverage::Coverage;
use super::fill::{Offers, Passage, Progress};
use crate::discourse::stance::Stance;
use crate::discourse::{Needs, Role, plain_correction};
use crate::query::Standing;
use crate::support::rounding::descending;
use crate::text::{SentenceId, count_words};

/// What is left of the worth of a sentence with a surname or an acronym that is never explained.
const UNINTRODUCED_WEIGHT: f64 = 0.6;
/// And of a passage with a pronoun, which the sentences that come with it may not explain.
const PRONOUN_WEIGHT: f64 = 0.7;
/// And of a sentence that is too short to stand alone, where its source has nothing better.
const INCOMPLETE_WEIGHT: f64 = 0.01;
/// A passage that only pads a budget must be worth this share of the last one that did not.
const LEAST_PADDING_SHARE: f64 = 0.2;
/// A passage is weighed by this power of the probability that it has no claim that misleads.
const TRUST_EXPONENT: i32 = 4;
/// After this many passages in a row have not fitted, nothing worth having will.
pub(super) const MOST_MISSES: usize = 200;
/// While sources wait for their turn, one may use this many times its share of a budget.
const LARGEST_SHARE: f64 = 1.3;
/// With more sources than this, not all can have a turn, and each may use this part of the length.
const MOST_TURNS: usize = 8;

/// What the rounds of a brief share.
pub(super) struct Brief<'a> {
    pub standing: &'a Standing,
    pub needs: Needs<'a>,
    pub coverage: Coverage<'a>,
    /// Once it has a statement of purpose, it takes nothing from before that.
    pub opening: SentenceId,
}

impl<'a> Brief<'a> {
    pub fn new(standing: &'a Standing) -> Self {
        let (needs, coverage) = (standing.discourse().needs(), Coverage::new(standing.corpus()));
        Self { standing, needs, coverage, opening: SentenceId::default() }
    }

    /// Whether `sentence` would say anything that the brief has not.
    pub fn lacks(&self, sentence: SentenceId, progress: &Progress) -> bool {
        sentence >= self.opening && !progress.is_taken[sentence] && !self.coverage.is_said(sentence)
    }

    /// `sentence` with all that it still needs, if that can be had. That includes a later sentence
    /// which plainly takes it back.
    pub fn complete(&self, sentence: SentenceId, progress: &Progress) -> Option<Vec<SentenceId>> {
        let passage = self.needs.passage(sentence, |needed| self.has(needed, progress))?;
        let corrections =
            passage.iter().filter_map(|&member| plain_correction(self.standing.corpus(), member));
        let corrections = corrections.filter(|&found| !self.has(found, progress)).collect();
        let passage = joined(passage, corrections);
        (!passage.iter().any(|&member| self.standing.is_duplicate(member))).then_some(passage)
    }

    /// Whether `sentence` is taken, or the one that it repeats.
    fn has(&self, sentence: SentenceId, progress: &Progress) -> bool {
        progress.is_taken[self.standing.duplicates.original(sentence).unwrap_or(sentence)]
    }
}

/// The sentences of two passages, in order.
pub(super) fn joined(mut passage: Vec<SentenceId>, more: Vec<SentenceId>) -> Vec<SentenceId> {
    passage.extend(more);
    passage.sort_unstable();
    passage.dedup();
    passage
}

/// Sentences that are offered together, for the sake of one of them.
#[derive(Default)]
struct Candidate {
    core: SentenceId,
    sentences: Vec<SentenceId>,
    /// Their mean score by word, less what the brief's coverage takes off.
    worth: f64,
}

/// Offers passages by falling worth.
pub(super) struct Round<'r, 'a> {
    brief: &'r mut Brief<'a>,
    selector: &'r Selector<'a>,
    /// Whether only sources that the brief has not yet quoted take part.
    takes_turns: bool,
    best_first: Vec<SentenceId>,
    /// Positions in `best_first`, by a bound on their worth. That starts as the sentence's score,
    /// so few passages are ever worked out.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    /// Taken off each score, so that none is negative.
    lowest_score: f64,
    offered: Candidate,
    /// Whether a passage has not fitted the budget, so that later ones only pad it.
    is_padding: bool,
    /// The worth of the last passage that was taken before that.
    last_worth: f64,
}

impl<'r, 'a> Round<'r, 'a> {
    pub fn new(brief: &'r mut Brief<'a>, selector: &'r Selector<'a>) -> Self {
        let standing = brief.standing;
        let best_first: Vec<SentenceId> = standing.best_first().collect();
        let lowest_score = best_first.last().map_or(0.0, |&last| standing.score(last).min(0.0));
        let bound = |&sentence: &SentenceId| descending(standing.score(sentence) - lowest_score);
        let queue = best_first.iter().map(bound).zip(0..).map(Reverse).collect();
        let (takes_turns, offered, is_padding, last_worth) = Default::default();
        Self {
            brief,
            selector,
            takes_turns,
            best_first,
            queue,
            lowest_score,
            offered,
            is_padding,
            last_worth,
        }
    }

    pub fn one_for_each_source(self) -> Self {
        Self { takes_turns: true, ..self }
    }

    /// The best way to print `sentence`, if it adds anything and can be made to stand.
    fn candidate(&self, sentence: SentenceId, progress: &Progress) -> Option<Candidate> {
        let brief = &*self.brief;
        if !brief.lacks(sentence, progress) {
            return None;
        }
        let sentences = brief.complete(sentence, progress)?;
        if sentences.len() == 1 && brief.standing.role(sentence) == Role::Incomplete {
            // A source of mere notes still has its turn.
            return self.takes_turns.then(|| self.weighed(sentence, sentences, INCOMPLETE_WEIGHT));
        }
        let is_missing =
            |other: &SentenceId| !brief.has(*other, progress) && !sentences.contains(other);
        let Some(introduction) = brief.needs.introduction(sentence).filter(is_missing) else {
            return Some(self.weighed(sentence, sentences, 1.0));
        };
        let introduced = brief
            .complete(introduction, progress)
            .map(|more| self.weighed(sentence, joined(more, sentences.clone()), 1.0));
        let bare = self.weighed(sentence, sentences, UNINTRODUCED_WEIGHT);
        Some(introduced.filter(|whole| whole.worth >= bare.worth).unwrap_or(bare))
    }

    fn weighed(&self, core: SentenceId, sentences: Vec<SentenceId>, weight: f64) -> Candidate {
        let standing = self.brief.standing;
        let score = |sentence: SentenceId| standing.score(sentence) - self.lowest_score;
        let words = |&member: &SentenceId| standing.corpus().word_ids(member).len().max(1) as f64;
        let total: f64 = sentences.iter().map(|member| score(*member) * words(member)).sum();
        let mean = total / sentences.iter().map(words).sum::<f64>();
        let doubt = |&member: &SentenceId| {
            if standing.corpus().is_body(member) {
                1.0 - Stance::of(standing.corpus(), member).claim
            } else {
                1.0
            }
        };
        let has_pronoun = sentences.iter().any(|&member| self.brief.needs.has_open_pronoun(member));
        let weight = if has_pronoun { weight * PRONOUN_WEIGHT } else { weight };
        let trust: f64 = sentences.iter().map(doubt).product();
        let worth = mean.min(score(core))
            * weight
            * self.brief.coverage.weight(core)
            * trust.powi(TRUST_EXPONENT);
        Candidate { core, sentences, worth }
    }

    /// The most that one passage may use.
    fn room(&self, left: usize) -> usize {
        let sharers = if self.takes_turns { self.brief.coverage.waiting_count() } else { 1 };
        let share = match self.selector.length.is_budget() {
            true => (left as f64 * LARGEST_SHARE / sharers as f64).ceil() as usize,
            false => left / sharers,
        };
        share.max(self.selector.limit / MOST_TURNS).max(1)
    }
}

impl Offers for Round<'_, '_> {
    fn next(&mut self, progress: &Progress) -> Option<Passage<'_>> {
        let (standing, coverage) = (self.brief.standing, &self.brief.coverage);
        if progress.misses > MOST_MISSES || self.takes_turns && coverage.waiting_count() == 0 {
            return None;
        }
        // A number of sentences is asked for in full, and a budget may be left unused.
        self.is_padding = progress.has_missed && self.selector.length.is_budget();
        let least_worth = match self.is_padding && !self.takes_turns {
            true => LEAST_PADDING_SHARE * self.last_worth,
            false => 0.0,
        };
        loop {
            let Reverse((bound, rank)) = self.queue.pop()?;
            let sentence = self.best_first[rank];
            if self.takes_turns && !coverage.is_waiting(sentence) {
                continue;
            }
            // Most sentences of a long text are ruled out here, without working out their passages.
            let most_worth =
                (standing.score(sentence) - self.lowest_score) * coverage.weight(sentence);
            if descending(most_worth) > bound {
                self.queue.push(Reverse((descending(most_worth), rank)));
                continue;
            } else if most_worth < least_worth {
                return None;
            } else if self.is_padding
                && count_words(standing.corpus().raw(sentence)) > progress.left
            {
                continue;
            }
            let Some(candidate) = self.candidate(sentence, progress) else { continue };

            if descending(candidate.worth) > bound {
                self.queue.push(Reverse((descending(candidate.worth), rank)));
            } else if candidate.worth < least_worth {
                return None;
            } else {
                self.offered = candidate;
                let room = self.room(progress.left);
                return Some(Passage { room, ..Passage::new(&self.offered.sentences) });
            }
        }
    }

    fn confirm(&mut self) -> bool {
        self.brief.coverage.take(self.offered.core);
        if !self.is_padding {
            self.last_worth = self.offered.worth;
        }
        true
    }
}
