//! Scores and a length to chosen sentences, once for every method. It is told what each
//! sentence costs, and prints nothing.

mod answer;
mod brief;
mod context;
mod coverage;
mod cut;
mod headings;
mod length;
mod outline;
mod sections;
mod shape;
mod topics;

use foldhash::HashSet;

pub(crate) use cut::shortened;
pub use length::Length;
pub(crate) use outline::Outline;
pub use sections::Label;
pub(crate) use sections::{Heading, under_headings};
pub(crate) use shape::Shape;

use brief::Brief;

use crate::discourse::Role;
use crate::rank::Ranking;
use crate::text::{Corpus, SentenceId};

/// The order in which a summary gives its sentences.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// As they stand in the text.
    #[default]
    Document,
    /// The best first.
    Rank,
}

#[derive(Debug, Default)]
pub(crate) struct Selection {
    /// The chosen sentences, in the order in which they are printed.
    pub chosen: Vec<SentenceId>,
    /// Those of them that are there only as the neighbours of others.
    pub context: Vec<SentenceId>,
    /// The headings of an outline.
    pub headings: Vec<Heading>,
    /// Nothing fitted with its headings and list mark, so the best sentence stands without them.
    pub is_bare: bool,
    /// If even that did not fit, the bytes that are kept of it.
    pub cut: Option<usize>,
}

/// What sentences use of a length, in its unit.
pub(crate) trait Costs {
    /// Whether the length is a most, which may be left unused, and not a number that is asked for.
    const IS_BUDGET: bool = true;

    /// What taking `sentence` would add, unless that is more than `left`.
    fn of_next(&mut self, sentence: SentenceId, left: usize) -> Option<usize>;

    /// Notes that `sentence` is taken. What it shares with others, such as a heading, is now paid.
    fn take(&mut self, _sentence: SentenceId) {}

    /// What `chosen` use together, which may differ from the sum of their costs.
    fn of_all(&self, chosen: &[SentenceId]) -> usize {
        self.of_outline(&[], chosen)
    }

    /// What `chosen` use together with the `headings` of an outline.
    fn of_outline(&self, headings: &[Heading], chosen: &[SentenceId]) -> usize;

    /// What it adds to a sentence of an outline to be under `depth` headings.
    fn of_indent(&self, _depth: usize) -> usize {
        0
    }

    /// What a sentence, or the start of one, uses if it is the whole summary.
    fn of_bare(&self, sentence: SentenceId, text: &str) -> usize;
}

/// Every sentence costs 1.
pub(crate) struct OneEach;

impl Costs for OneEach {
    const IS_BUDGET: bool = false;

    fn of_next(&mut self, _: SentenceId, left: usize) -> Option<usize> {
        (left > 0).then_some(1)
    }

    fn of_outline(&self, _: &[Heading], chosen: &[SentenceId]) -> usize {
        chosen.len()
    }

    fn of_bare(&self, _: SentenceId, _: &str) -> usize {
        1
    }
}

pub(crate) struct Selector<'a> {
    pub corpus: &'a Corpus,
    pub discourse: &'a crate::discourse::Discourse,
    pub ranking: &'a Ranking,
    pub best_first: &'a [SentenceId],
    pub limit: usize,
    pub order: Order,
    pub is_brief: bool,
    /// Whether the scores are those of a query that matched.
    pub is_answer: bool,
    /// Whether the user set the length, so that even weak answers are to fill it.
    pub is_length_set: bool,
}

impl Selector<'_> {
    pub fn select(&self, costs: &mut impl Costs) -> Selection {
        let mut taken = if self.is_brief { Brief::new(self).take(costs) } else { Vec::new() };
        if taken.is_empty() {
            taken = self.take_best(costs);
        }
        while !taken.is_empty() {
            let mut chosen: Vec<SentenceId> = taken.iter().map(|&(sentence, _)| sentence).collect();
            if self.order == Order::Document {
                // The body is numbered in reading order, so the second sort has little to do.
                chosen.sort_unstable();
                chosen.sort_by_key(|&own| self.corpus.position(own));
            }
            // Tokens do not quite add up, and in rank order a heading may be printed twice.
            let mut excess = costs.of_all(&chosen).saturating_sub(self.limit);
            if excess == 0 {
                return Selection { chosen, ..Selection::default() };
            }
            while let Some((_, cost)) = taken.pop_if(|_| excess > 0) {
                excess = excess.saturating_sub(cost);
            }
        }
        self.bare(costs)
    }

    /// The best sentence alone, cut if it must be.
    fn bare(&self, costs: &impl Costs) -> Selection {
        let Some(&best) = self.best_first.first() else { return Selection::default() };
        let (raw, fits) = (self.corpus.raw(best), |text: &str| {
            costs.of_bare(best, &self.corpus.document(best).text.unpadded(text)) <= self.limit
        });
        let cut = (!fits(raw)).then(|| cut::fitting_bytes(raw, fits));
        Selection { chosen: vec![best], is_bare: true, cut, ..Selection::default() }
    }

    /// Takes sentences best first, passing over those that do not fit. Gives each with its cost.
    fn take_best(&self, costs: &mut impl Costs) -> Vec<(SentenceId, usize)> {
        let (mut taken, mut taken_texts, mut left) = (Vec::new(), HashSet::default(), self.limit);
        // Once a sentence has been passed over, what is left of the budget is only being filled.
        let (mut is_taken, mut is_filling) = (vec![false; self.ranking.scores.len()], false);
        for &sentence in self.best_first {
            let may_fill = || match self.ranking.role(sentence) {
                Role::Whole => true,
                Role::Follower => sentence.previous().is_some_and(|previous| is_taken[previous]),
                Role::Incomplete => false,
            };
            if left == 0 {
                break;
            } else if is_filling && !may_fill() {
                continue;
            }
            let Some(cost) = costs.of_next(sentence, left) else {
                is_filling = true;
                continue;
            };
            if self.ranking.is_pruned && self.corpus.is_body(sentence)
                || taken_texts.insert(self.corpus.printed(sentence))
            {
                (left, is_taken[sentence]) = (left - cost, true);
                costs.take(sentence);
                taken.push((sentence, cost));
            }
        }
        taken
    }
}
