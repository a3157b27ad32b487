//! The sentences around each chosen one.

use foldhash::HashSet;

use super::sections::Heading;
use super::{Costs, Order, Selection};
use crate::support::id::Id;
use crate::text::{Corpus, SentenceId};

/// Neighbours whose separate costs add up to this many times the room cannot fit together either.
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
        let mut with_asides = corpus.reading_order().to_vec();
        with_asides.retain(|&span| !corpus.is_heading(span));
        let runs = [corpus.sentences().collect(), with_asides];
        Self { corpus, runs, reach, stays_in_section, order }
    }

    /// Shortens the reach until `best` fits with its context, as it must not give way to a worse
    /// sentence with shorter neighbours.
    pub fn narrow_to_fit(&mut self, best: SentenceId, limit: usize, costs: &mut dyn Costs) {
        let reaches: Vec<usize> = (1..=self.reach.min(self.runs[1].len())).collect();
        self.reach = reaches
            .partition_point(|&reach| cost_of(self.within(best, reach), limit, costs).is_some());
    }

    pub fn add_to(&self, selection: &mut Selection) {
        let chosen: HashSet<SentenceId> = selection.chosen.iter().copied().collect();
        selection.chosen = self.around_all(&selection.chosen);
        selection.context.extend(selection.chosen.iter().filter(|span| !chosen.contains(span)));
    }

    fn around_all(&self, chosen: &[SentenceId]) -> Vec<SentenceId> {
        let mut is_new = vec![true; self.corpus.spans.len()];
        let all = chosen.iter().flat_map(|&sentence| self.within(sentence, self.reach)).copied();
        let mut all: Vec<_> = all.filter(|&span| std::mem::take(&mut is_new[span])).collect();
        if self.order == Order::Document {
            all.sort_unstable_by_key(|&span| self.corpus.position(span));
        }
        all
    }

    /// A sentence and its neighbours. Only an aside, which a query found, has asides among them.
    fn within(&self, sentence: SentenceId, reach: usize) -> &[SentenceId] {
        let corpus = self.corpus;
        let run = &self.runs[usize::from(!corpus.is_body(sentence))];
        let at = run.partition_point(|&span| corpus.position(span) < corpus.position(sentence));
        let home = |span: SentenceId| {
            let section = self.stays_in_section.then(|| corpus.section(span));
            (corpus.spans[span].document, section.flatten().map(Id::index))
        };
        let near = &run[at.saturating_sub(reach)..run.len().min((at + 1).saturating_add(reach))];
        let centre = home(sentence);
        let start = near.partition_point(|&span| home(span) < centre);
        &near[start..near.partition_point(|&span| home(span) <= centre)]
    }
}

/// What neighbouring `sentences` would add, unless that is more than `left`.
fn cost_of(sentences: &[SentenceId], left: usize, costs: &mut dyn Costs) -> Option<usize> {
    // Priced one by one, they each pay for a heading that they share. Priced together, they pay
    // for one that is printed already. Both are upper bounds, so the lower is used.
    let apart = costs.of_each(sentences, left.saturating_mul(MOST_OVERCOUNT))?;
    Some(apart.min(costs.of_all(&[], sentences))).filter(|&cost| cost <= left)
}

/// Costs in which each sentence pays for its context.
pub(super) struct WithContext<'a> {
    surroundings: &'a Surroundings<'a>,
    costs: &'a mut dyn Costs,
    is_paid: Vec<bool>,
}

impl<'a> WithContext<'a> {
    pub fn new(surroundings: &'a Surroundings, costs: &'a mut dyn Costs) -> Self {
        Self { surroundings, costs, is_paid: vec![false; surroundings.corpus.spans.len()] }
    }
}

impl Costs for WithContext<'_> {
    fn of_next(&mut self, sentence: SentenceId, left: usize) -> Option<usize> {
        let mut unpaid = self.surroundings.within(sentence, self.surroundings.reach).to_vec();
        unpaid.retain(|&neighbour| !self.is_paid[neighbour]);
        cost_of(&unpaid, left, self.costs)
    }

    fn take(&mut self, sentence: SentenceId) {
        for &span in self.surroundings.within(sentence, self.surroundings.reach) {
            if !std::mem::replace(&mut self.is_paid[span], true) {
                self.costs.take(span);
            }
        }
    }

    fn of_all(&self, headings: &[Heading], chosen: &[SentenceId]) -> usize {
        self.costs.of_all(headings, &self.surroundings.around_all(chosen))
    }

    fn of_bare(&self, sentence: SentenceId, text: &str) -> usize {
        self.costs.of_bare(sentence, text)
    }

    fn of_indent(&self, depth: usize) -> usize {
        self.costs.of_indent(depth)
    }
}
