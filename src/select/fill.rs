//! The one loop that fills a length. What kind of summary results depends on who offers passages.

use super::Selection;
use super::costs::Costs;
use crate::text::SentenceId;

/// Sentences that are taken together or not at all.
pub(super) struct Passage<'a> {
    pub sentences: &'a [SentenceId],
    /// The most that it may use of what is left.
    pub room: usize,
    /// What it uses beside its sentences, such as an outline's heading.
    pub overhead: usize,
}

impl<'a> Passage<'a> {
    /// A passage that may use all that is left.
    pub fn new(sentences: &'a [SentenceId]) -> Self {
        Self { sentences, room: usize::MAX, overhead: 0 }
    }
}

/// Passages, the most wanted first.
pub(super) trait Offers {
    fn next(&mut self, progress: &Progress) -> Option<Passage<'_>>;

    /// Called if the last offer fits. It is taken unless this returns false.
    fn confirm(&mut self) -> bool;
}

/// What an offer may depend on.
pub(super) struct Progress {
    pub left: usize,
    pub is_taken: Vec<bool>,
    /// How many of these offers in a row have not fitted.
    pub misses: usize,
    /// Whether any has not. Later ones only pad the length, and so have more to prove.
    pub has_missed: bool,
}

pub(super) struct Filling<'a> {
    costs: &'a mut dyn Costs,
    progress: Progress,
    /// In the order of their taking.
    taken: Vec<SentenceId>,
    /// What each of them used.
    used: Vec<usize>,
}

impl<'a> Filling<'a> {
    pub fn new(costs: &'a mut dyn Costs, left: usize, span_count: usize) -> Self {
        let is_taken = vec![false; span_count];
        let progress = Progress { left, is_taken, misses: 0, has_missed: false };
        Self { costs, progress, taken: Vec::new(), used: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.taken.is_empty()
    }

    /// Takes each offer that fits, until the length is full or the offers end.
    pub fn fill(&mut self, offers: &mut impl Offers) {
        (self.progress.misses, self.progress.has_missed) = (0, false);
        let mut sentences = Vec::new();
        while self.progress.left > 0
            && let Some(passage) = offers.next(&self.progress)
        {
            let Some(cost) = self.cost(&passage) else {
                self.progress.misses += 1;
                self.progress.has_missed = true;
                continue;
            };
            let mut overhead = passage.overhead;
            passage.sentences.clone_into(&mut sentences);
            if !offers.confirm() {
                continue;
            }
            for &sentence in &sentences {
                // What several sentences share, such as a heading, is paid by the first alone.
                let left = self.progress.left - overhead;
                let cost = match sentences.len() {
                    1 => cost,
                    _ => self.costs.of_next(sentence, left).unwrap_or(left),
                };
                self.take(sentence, cost + std::mem::take(&mut overhead));
            }
        }
    }

    /// What the sentences of `passage` would use, if it fits.
    fn cost(&mut self, passage: &Passage) -> Option<usize> {
        let room = passage.room.min(self.progress.left).checked_sub(passage.overhead)?;
        self.costs.of_each(passage.sentences, room)
    }

    fn take(&mut self, sentence: SentenceId, cost: usize) {
        self.costs.take(sentence);
        self.progress.left -= cost;
        self.progress.is_taken[sentence] = true;
        self.progress.misses = 0;
        self.taken.push(sentence);
        self.used.push(cost);
    }

    /// What `arrange` makes of the sentences that were taken, unless none is left.
    ///
    /// The whole may use more than its parts: tokens do not quite add up, and in rank order a
    /// heading may be printed twice. Then the last sentences are given back.
    pub fn finish(
        mut self,
        limit: usize,
        arrange: impl Fn(&[SentenceId]) -> Selection,
    ) -> Option<Selection> {
        while !self.used.is_empty() {
            let selection = arrange(&self.taken[..self.used.len()]);
            let used = self.costs.of_all(&selection.headings, &selection.chosen);
            let mut excess = used.saturating_sub(limit);
            if excess == 0 {
                return Some(selection);
            }
            while let Some(cost) = self.used.pop_if(|_| excess > 0) {
                excess = excess.saturating_sub(cost);
            }
        }
        None
    }
}
