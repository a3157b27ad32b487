//! The sentences around each chosen one.

use foldhash::HashSet;

use super::sections::Heading;
use super::{Costs, Order, Selection};
use crate::support::id::Id;
use crate::text::{Corpus, SentenceId};

/// Neighbours that take this many times the room one by one are not measured together.
const MOST_OVERCOUNT: usize = 3;

pub(super) struct Surroundings<'a> {
    corpus: &'a Corpus,
    /// The body's sentences, then those and the asides together, each in reading order.
    runs: [Vec<SentenceId>; 2],
    /// How many sentences to add on each side.
    reach: usize,
    stays_in_section: bool,
    order: Order,
}

impl<'a> Surroundings<'a> {
    pub fn new(corpus: &'a Corpus, reach: usize, stays_in_section: bool, order: Order) -> Self {
        let mut with_asides = corpus.reading_order();
        with_asides.retain(|&span| !corpus.is_heading(span));
        let runs = [corpus.sentences().collect(), with_asides];
        Self { corpus, runs, reach, stays_in_section, order }
    }

    /// Shortens the reach until `best` fits with its context, as it must not give way to a worse
    /// sentence with shorter neighbours.
    pub fn narrow_to_fit(&mut self, best: SentenceId, limit: usize, costs: &mut impl Costs) {
        let reaches: Vec<usize> = (1..=self.reach.min(self.runs[1].len())).collect();
        self.reach = reaches.partition_point(|&reach| {
            cost_of(self.within(best, reach).iter().copied(), limit, costs).is_some()
        });
    }

    pub fn add_to(&self, selection: &mut Selection) {
        let chosen: HashSet<SentenceId> = selection.chosen.iter().copied().collect();
        selection.chosen = self.around_all(&selection.chosen);
        selection.context.extend(selection.chosen.iter().filter(|own| !chosen.contains(own)));
    }

    fn around_all(&self, chosen: &[SentenceId]) -> Vec<SentenceId> {
        let mut is_new = vec![true; self.corpus.spans.len()];
        let all = chosen.iter().flat_map(|&sentence| self.within(sentence, self.reach)).copied();
        let mut all: Vec<_> = all.filter(|&own| std::mem::take(&mut is_new[own])).collect();
        if self.order == Order::Document {
            all.sort_unstable_by_key(|&own| self.corpus.position(own));
        }
        all
    }

    /// A sentence and its neighbours. Only an aside, which a query found, has asides among them.
    fn within(&self, sentence: SentenceId, reach: usize) -> &[SentenceId] {
        let corpus = self.corpus;
        let run = &self.runs[usize::from(!corpus.is_body(sentence))];
        let at = run.partition_point(|&own| corpus.position(own) < corpus.position(sentence));
        let home = |own: SentenceId| {
            let section = self.stays_in_section.then(|| corpus.section(own));
            (corpus.spans[own].document, section.flatten().map(Id::index))
        };
        let near = &run[at.saturating_sub(reach)..run.len().min((at + 1).saturating_add(reach))];
        let own_home = home(sentence);
        let start = near.partition_point(|&own| home(own) < own_home);
        &near[start..near.partition_point(|&own| home(own) <= own_home)]
    }
}

fn cost_of(
    sentences: impl Iterator<Item = SentenceId> + Clone,
    left: usize,
    costs: &mut impl Costs,
) -> Option<usize> {
    // One by one, neighbours each pay for a heading that they share. Together, they pay for one
    // that is printed already. Neither is ever too little.
    let hopeless = left.saturating_mul(MOST_OVERCOUNT);
    let apart = sentences
        .clone()
        .try_fold(0, |sum, own| Some(sum + costs.of_next(own, hopeless - sum)?))?;
    Some(apart.min(costs.of_all(&sentences.collect::<Vec<_>>()))).filter(|&cost| cost <= left)
}

/// Costs in which each sentence pays for its context.
pub(super) struct WithContext<'a, C> {
    surroundings: &'a Surroundings<'a>,
    costs: &'a mut C,
    is_paid: Vec<bool>,
}

impl<'a, C> WithContext<'a, C> {
    pub fn new(surroundings: &'a Surroundings, costs: &'a mut C) -> Self {
        Self { surroundings, costs, is_paid: vec![false; surroundings.corpus.spans.len()] }
    }
}

impl<C: Costs> Costs for WithContext<'_, C> {
    fn of_next(&mut self, sentence: SentenceId, left: usize) -> Option<usize> {
        let near = self.surroundings.within(sentence, self.surroundings.reach);
        cost_of(near.iter().copied().filter(|&own| !self.is_paid[own]), left, self.costs)
    }

    fn take(&mut self, sentence: SentenceId) {
        for &own in self.surroundings.within(sentence, self.surroundings.reach) {
            if !std::mem::replace(&mut self.is_paid[own], true) {
                self.costs.take(own);
            }
        }
    }

    fn of_outline(&self, headings: &[Heading], chosen: &[SentenceId]) -> usize {
        self.costs.of_outline(headings, &self.surroundings.around_all(chosen))
    }

    fn of_bare(&self, sentence: SentenceId, text: &str) -> usize {
        self.costs.of_bare(sentence, text)
    }

    fn of_indent(&self, depth: usize) -> usize {
        self.costs.of_indent(depth)
    }
}
