//! The standing of sentences and a length to chosen sentences, once for every method. It is told
//! what each sentence costs, and prints nothing.

mod answer;
mod best;
mod brief;
mod context;
mod costs;
mod coverage;
mod cut;
mod essentials;
mod fill;
mod headings;
mod length;
mod mode;
mod outline;
mod sections;
mod topics;

pub(crate) use costs::Costs;
pub(crate) use cut::{fitting_bytes, shortened};
#[cfg(feature = "page")]
pub(crate) use headings::worth_showing;
pub use length::Length;
pub use mode::{Mode, Order};
pub use sections::Label;
pub(crate) use sections::{Heading, under_headings};

use crate::query::Standing;
use crate::text::SentenceId;
use answer::Answers;
use brief::{Brief, Round};
use context::{Surroundings, WithContext};
use costs::OneEach;
use essentials::Essentials;
use fill::Filling;
use outline::Outline;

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

pub(crate) struct Selector<'a> {
    standing: &'a Standing,
    strategy: Strategy,
    order: Order,
    pub length: Length,
    /// The length in its unit.
    pub limit: usize,
    /// Whether a person reads the result, so that even a poor match has what it needs.
    is_for_reading: bool,
}

/// Where the passages come from.
enum Strategy {
    Best,
    Brief,
    /// The best few answers to a query, which need not fill the length.
    FewAnswers,
    Outline(Outline),
}

impl<'a> Selector<'a> {
    /// Without a `length`, the mode or else the method gives one.
    pub fn new(standing: &'a Standing, mode: Mode, length: Option<Length>, order: Order) -> Self {
        let corpus = standing.corpus();
        let (strategy, order) = match mode {
            Mode::Plain => (Strategy::Best, order),
            Mode::Brief if standing.relevance.is_chosen => (Strategy::Best, order),
            Mode::Brief if standing.has_matches() && length.is_none() => {
                (Strategy::FewAnswers, order)
            }
            Mode::Brief => (Strategy::Brief, order),
            Mode::Outline | Mode::BriefOutline => {
                (Strategy::Outline(Outline::new(standing)), Order::Document)
            }
        };
        let length = length.unwrap_or_else(|| match &strategy {
            _ if mode.is_brief() => Length::of_brief(corpus),
            Strategy::Outline(outline) => outline.default_length(),
            _ => standing.ranking().default_count.map_or(Length::DEFAULT, Length::Sentences),
        });
        Self {
            standing,
            strategy,
            order,
            length,
            limit: length.limit(corpus.sentence_count),
            is_for_reading: true,
        }
    }

    pub fn for_reading(self, is_for_reading: bool) -> Self {
        Self { is_for_reading, ..self }
    }

    /// Chooses sentences, and adds `context` neighbours on each side of each. `budget` is asked
    /// only if the length is one, and then the neighbours count toward it.
    pub fn select(&self, context: usize, budget: &mut dyn Costs) -> Selection {
        if let (Strategy::Outline(outline), 0) = (&self.strategy, self.limit) {
            return outline.contents();
        }
        if self.standing.relevance.is_question && !self.standing.has_matches() {
            return Selection::default();
        }
        let costs = if self.length.is_budget() { budget } else { &mut OneEach };
        let Some(best) = self.standing.best_first().next().filter(|_| context > 0) else {
            return self.choose(costs);
        };
        let is_outline = matches!(self.strategy, Strategy::Outline(_));
        let mut surroundings =
            Surroundings::new(self.standing.corpus(), context, is_outline, self.order);
        let mut selection = if self.length.is_budget() {
            surroundings.narrow_to_fit(best, self.limit, costs);
            self.choose(&mut WithContext::new(&surroundings, costs))
        } else {
            self.choose(costs)
        };
        if !selection.is_bare {
            surroundings.add_to(&mut selection);
        }
        selection
    }

    fn choose(&self, costs: &mut dyn Costs) -> Selection {
        let selection = match &self.strategy {
            Strategy::Outline(outline) => outline.select(self.standing, self.limit, costs),
            _ => self.choose_passages(costs),
        };
        selection.unwrap_or_else(|| self.bare(costs))
    }

    fn choose_passages(&self, costs: &mut dyn Costs) -> Option<Selection> {
        let (standing, corpus) = (self.standing, self.standing.corpus());
        let mut filling = Filling::new(costs, self.limit, corpus.spans.len());
        match self.strategy {
            Strategy::FewAnswers => filling.fill(&mut Answers::few(&mut Brief::new(standing))),
            Strategy::Brief => {
                let mut brief = Brief::new(standing);
                if standing.has_matches() {
                    filling.fill(&mut Answers::all(&mut brief, self.is_for_reading));
                } else if brief.coverage.waiting_count() > 1 {
                    filling.fill(&mut Round::new(&mut brief, self).one_for_each_source());
                } else {
                    filling.fill(&mut Essentials::purpose(&mut brief));
                    filling.fill(&mut Essentials::outcome(&mut brief));
                }
                if !standing.relevance.is_question {
                    filling.fill(&mut Round::new(&mut brief, self));
                }
            }
            _ => {}
        }
        if filling.is_empty() && (standing.relevance.is_chosen || !standing.relevance.is_question) {
            filling.fill(&mut best::offers(standing));
        }
        filling.finish(self.limit, |taken| {
            let mut chosen = taken.to_vec();
            if self.order == Order::Document {
                // The body is numbered in reading order, so the second sort has little to do.
                chosen.sort_unstable();
                chosen.sort_by_key(|&sentence| corpus.position(sentence));
            }
            Selection { chosen, ..Selection::default() }
        })
    }

    /// The best sentence alone, cut if it must be.
    fn bare(&self, costs: &dyn Costs) -> Selection {
        let Some(best) = self.standing.best_first().next() else { return Selection::default() };
        let corpus = self.standing.corpus();
        let (raw, text) = (corpus.raw(best), &corpus.document(best).text);
        let fits = |part: &str| costs.of_bare(best, &text.unpadded(part)) <= self.limit;
        let cut = (!fits(raw)).then(|| cut::fitting_bytes(raw, fits));
        Selection { chosen: vec![best], is_bare: true, cut, ..Selection::default() }
    }
}
