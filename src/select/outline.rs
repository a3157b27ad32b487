//! Sharing a length among the sections of an outline.

use foldhash::HashSet;

use super::sections::{self, Heading};
use super::{Costs, Length, Selection, Selector};
use crate::discourse::Role;
use crate::text::{Corpus, SentenceId};

/// A section may settle for the shortest of this many best sentences, to leave room for others.
const CHOICES: usize = 4;
/// Headings that have no sentence are left out if all would take more than this share of a budget.
const MOST_FOR_HEADINGS: f64 = 0.6;

pub(crate) struct Outline {
    headings: Vec<Heading>,
    /// Whether the ranking answers a query, and so counts for more than an even spread.
    follows_query: bool,
}

/// A heading that may be printed, or the text before them all, with what is folded into it.
struct Part<'a> {
    heading: Option<&'a Heading>,
    parent: Option<usize>,
    /// Its sentences, the best first, each with its place in the ranking.
    candidates: Vec<(usize, SentenceId)>,
}

/// A sentence that was taken, with its part and its cost.
type Pick = (SentenceId, usize, usize);

impl Outline {
    pub fn new(corpus: &Corpus, follows_query: bool) -> Self {
        Self { headings: sections::find(corpus), follows_query }
    }

    /// A sentence for each section that has any.
    pub fn own_length(&self, corpus: &Corpus, best_first: &[SentenceId]) -> Length {
        Length::Sentences(count_filled(&self.parts(corpus, best_first, usize::MAX)).max(1))
    }

    pub(super) fn select(&self, selector: &Selector, costs: &mut impl Costs) -> Selection {
        let (parts, reserves) = self.deepest_that_fits(selector, costs);
        let heading_costs: Vec<usize> = parts.iter().map(|part| part.heading_cost(costs)).collect();
        let for_headings: usize = heading_costs.iter().sum();
        let shows_all =
            reserves.is_some() || for_headings as f64 <= MOST_FOR_HEADINGS * selector.limit as f64;
        let mut sharing = Sharing {
            selector,
            parts: &parts,
            unpaid: if shows_all { vec![0; parts.len()] } else { heading_costs },
            left: selector.limit - if shows_all { for_headings } else { 0 },
            picks: Vec::new(),
        };
        sharing.give_each_one(reserves.unwrap_or_else(|| vec![0; parts.len()]), costs);
        sharing.give_the_rest(self.follows_query, costs);

        let mut picks = sharing.picks;
        while !picks.is_empty() {
            let selection = assemble(selector.corpus, &parts, &picks, shows_all);
            // Tokens do not quite add up.
            let used = costs.of_outline(&selection.headings, &selection.chosen);
            let mut excess = used.saturating_sub(selector.limit);
            if excess == 0 {
                return selection;
            }
            while let Some((.., cost)) = picks.pop_if(|_| excess > 0) {
                excess = excess.saturating_sub(cost);
            }
        }
        let bare_headings = assemble(selector.corpus, &parts, &[], shows_all);
        let fits = costs.of_outline(&bare_headings.headings, &[]) <= selector.limit;
        if fits && bare_headings.headings.len() > 1 { bare_headings } else { selector.bare(costs) }
    }

    /// The parts down to the deepest level at which each has room for a sentence, and that room.
    /// If there is no such level, the parts of the first that divides the text.
    fn deepest_that_fits(
        &self,
        selector: &Selector,
        costs: &mut impl Costs,
    ) -> (Vec<Part<'_>>, Option<Vec<usize>>) {
        let deepest = self.headings.iter().map(|heading| heading.depth).max().unwrap_or(0);
        let mut too_long = None;
        for depth in (0..=deepest).rev() {
            let mut parts = self.parts(selector.corpus, selector.best_first, depth);
            let headed = count_filled(&parts[1..]);
            if let Some(deeper) = too_long.take_if(|_| headed < 2) {
                return (deeper, None);
            }
            if !self.follows_query {
                // No sentence comes before a section's first, so that one must stand alone.
                let leans = |own: SentenceId| selector.ranking.role(own) != Role::Whole;
                parts.iter_mut().for_each(|part| part.candidates.sort_by_key(|own| leans(own.1)));
            }
            let reserves: Vec<usize> = parts.iter().map(|part| part.least_cost(costs)).collect();
            let for_headings: usize = parts.iter().map(|part| part.heading_cost(costs)).sum();
            if for_headings + reserves.iter().sum::<usize>() <= selector.limit {
                return (parts, Some(reserves));
            }
            too_long = Some(parts);
        }
        (too_long.unwrap_or_default(), None)
    }

    fn parts(&self, corpus: &Corpus, best_first: &[SentenceId], depth: usize) -> Vec<Part<'_>> {
        let mut parts = vec![Part { heading: None, parent: None, candidates: Vec::new() }];
        let (mut lineage, mut starts) = (Vec::new(), Vec::new());
        for heading in self.headings.iter().filter(|heading| heading.depth <= depth) {
            lineage.truncate(heading.depth);
            let parent = lineage.last().copied();
            lineage.push(parts.len());
            starts.push(corpus.position(heading.first));
            parts.push(Part { heading: Some(heading), parent, candidates: Vec::new() });
        }
        for (place, &sentence) in best_first.iter().enumerate() {
            let part = starts.partition_point(|&start| start <= corpus.position(sentence));
            parts[part].candidates.push((place, sentence));
        }
        parts
    }
}

fn count_filled(parts: &[Part]) -> usize {
    parts.iter().filter(|part| !part.candidates.is_empty()).count()
}

impl Part<'_> {
    fn heading_cost(&self, costs: &impl Costs) -> usize {
        self.heading.map_or(0, |heading| costs.of_outline(std::slice::from_ref(heading), &[]))
    }

    fn cost(&self, sentence: SentenceId, left: usize, costs: &mut impl Costs) -> Option<usize> {
        let indent = self.heading.map_or(0, |heading| costs.of_indent(heading.depth + 1));
        Some(indent + costs.of_next(sentence, left.checked_sub(indent)?)?)
    }

    fn choices(&self) -> impl Iterator<Item = SentenceId> {
        self.candidates.iter().take(CHOICES).map(|&(_, sentence)| sentence)
    }

    fn least_cost(&self, costs: &mut impl Costs) -> usize {
        self.choices().filter_map(|own| self.cost(own, usize::MAX, costs)).min().unwrap_or(0)
    }
}

struct Sharing<'a> {
    selector: &'a Selector<'a>,
    parts: &'a [Part<'a>],
    /// For each part, what its heading will cost once it has a sentence.
    unpaid: Vec<usize>,
    left: usize,
    picks: Vec<Pick>,
}

impl Sharing<'_> {
    /// Gives each part its best sentence that leaves the other parts their `reserves`.
    fn give_each_one(&mut self, reserves: Vec<usize>, costs: &mut impl Costs) {
        let mut order: Vec<usize> = (0..self.parts.len()).collect();
        order.sort_by_key(|&part| self.parts[part].candidates.first().copied());
        let mut reserved: usize = reserves.iter().sum();
        for part in order {
            reserved -= reserves[part];
            self.parts[part].choices().any(|own| self.try_take(own, part, reserved, costs));
        }
    }

    /// Shares what is left in proportion to the parts' sizes.
    fn give_the_rest(&mut self, follows_query: bool, costs: &mut impl Costs) {
        let Selector { corpus, ranking, .. } = self.selector;
        let mut queue = Vec::new();
        for (number, Part { candidates, .. }) in self.parts.iter().enumerate() {
            for (turn, &(place, sentence)) in candidates.iter().enumerate() {
                let share = ((turn as u64) << u32::BITS) / candidates.len() as u64;
                queue.push((if follows_query { 0 } else { share }, place, sentence, number));
            }
        }
        queue.sort_unstable();
        let mut texts: HashSet<_> = self.picks.iter().map(|own| corpus.printed(own.0)).collect();
        let mut is_filling = false;
        for (.., sentence, part) in queue {
            if self.left == 0 {
                break;
            }
            let is_crumb = is_filling && ranking.role(sentence) != Role::Whole;
            if !is_crumb && texts.insert(corpus.printed(sentence)) {
                is_filling |= !self.try_take(sentence, part, 0, costs);
            }
        }
    }

    fn try_take(
        &mut self,
        sentence: SentenceId,
        part: usize,
        reserved: usize,
        costs: &mut impl Costs,
    ) -> bool {
        let for_headings: usize = lineage(self.parts, part).map(|own| self.unpaid[own]).sum();
        let room = self.left.checked_sub(reserved + for_headings);
        let Some(cost) = room.and_then(|room| self.parts[part].cost(sentence, room, costs)) else {
            return false;
        };
        lineage(self.parts, part).for_each(|own| self.unpaid[own] = 0);
        self.left -= for_headings + cost;
        costs.take(sentence);
        self.picks.push((sentence, part, for_headings + cost));
        true
    }
}

fn lineage(parts: &[Part], part: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(part), |&own| parts[own].parent)
}

fn assemble(corpus: &Corpus, parts: &[Part], picks: &[Pick], shows_all: bool) -> Selection {
    let mut is_shown = vec![shows_all; parts.len()];
    picks.iter().flat_map(|pick| lineage(parts, pick.1)).for_each(|own| is_shown[own] = true);
    let shown = parts.iter().zip(is_shown).filter(|&(_, is_shown)| is_shown);
    let mut chosen: Vec<SentenceId> = picks.iter().map(|pick| pick.0).collect();
    chosen.sort_unstable_by_key(|&own| corpus.position(own));
    let headings = shown.filter_map(|(part, _)| part.heading.cloned()).collect();
    Selection { chosen, headings, ..Selection::default() }
}
