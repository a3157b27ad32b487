//! Sharing a length among the sections of an outline.

use std::borrow::Cow;

use foldhash::HashSet;

use super::fill::{Filling, Offers, Passage, Progress};
use super::sections::{self, Heading};
use super::{Costs, Length, Selection};
use crate::discourse::Role;
use crate::query::Standing;
use crate::text::SentenceId;

/// A section may settle for the shortest of this many best sentences, to leave room for others.
const CHOICES: usize = 4;
/// Headings that have no sentence are left out if all would take more than this share of a budget.
const MOST_FOR_HEADINGS: f64 = 0.6;

pub(super) struct Outline {
    headings: Vec<Heading>,
    /// The position in the text at which each heading's section starts.
    starts: Vec<usize>,
    /// The sentences that may be chosen, the best first, each with its position in the text.
    candidates: Vec<(SentenceId, usize)>,
}

/// A heading that may be printed, or the text before them all, with what is folded into it.
#[derive(Default)]
struct Part<'a> {
    heading: Option<&'a Heading>,
    parent: Option<usize>,
    /// Its sentences, the best first, each after its rank in the whole text.
    candidates: Vec<(usize, SentenceId)>,
    heading_cost: usize,
    /// What the indent adds to each of its sentences.
    indent_cost: usize,
    /// What is kept back for its first sentence while other parts choose theirs.
    reserve: usize,
}

impl Outline {
    pub fn new(standing: &Standing) -> Self {
        let (corpus, headings) = (standing.corpus(), sections::find(standing.corpus()));
        let starts = headings.iter().map(|heading| corpus.position(heading.first)).collect();
        let candidates = standing.best_first().map(|span| (span, corpus.position(span))).collect();
        Self { headings, starts, candidates }
    }

    /// A sentence for each section that has any.
    pub fn default_length(&self) -> Length {
        Length::Sentences(count_filled(&self.parts(usize::MAX)).max(1))
    }

    /// The headings alone.
    pub fn contents(&self) -> Selection {
        Selection { headings: self.headings.clone(), ..Selection::default() }
    }

    /// The outline, unless not even two headings fit.
    pub fn select(
        &self,
        standing: &Standing,
        limit: usize,
        costs: &mut dyn Costs,
    ) -> Option<Selection> {
        let (parts, all_fit) = self.deepest_that_fits(standing, limit, costs);
        let for_headings: usize = parts.iter().map(|part| part.heading_cost).sum();
        let shows_all = all_fit || for_headings as f64 <= MOST_FOR_HEADINGS * limit as f64;
        let left = limit - if shows_all { for_headings } else { 0 };

        let mut sharing = Sharing::new(standing, &parts, shows_all);
        let mut filling = Filling::new(costs, left, standing.corpus().spans.len());
        filling.fill(sharing.offering(first_sentences(&parts, all_fit)));
        filling.fill(sharing.offering(further_sentences(&parts, standing.has_matches())));
        filling.finish(limit, |taken| sharing.arrange(taken)).or_else(|| {
            let bare = sharing.arrange(&[]);
            (bare.headings.len() > 1 && costs.of_all(&bare.headings, &[]) <= limit).then_some(bare)
        })
    }

    /// The parts down to the deepest level at which each has room for a sentence, and true.
    /// If there is no such level, the parts of the first that divides the text, and false.
    fn deepest_that_fits(
        &self,
        standing: &Standing,
        limit: usize,
        costs: &mut dyn Costs,
    ) -> (Vec<Part<'_>>, bool) {
        let deepest = self.headings.iter().map(|heading| heading.depth).max().unwrap_or(0);
        let mut too_long = None;
        for depth in (0..=deepest).rev() {
            let mut parts = self.parts(depth);
            if let Some(deeper) = too_long.take_if(|_| count_filled(&parts[1..]) < 2) {
                return (deeper, false);
            }
            for part in &mut parts {
                if !standing.has_matches() {
                    // No sentence comes before a section's first, so that one must stand alone.
                    part.candidates.sort_by_key(|&(_, span)| standing.role(span) != Role::Whole);
                }
                part.price(costs);
            }
            if parts.iter().map(|part| part.heading_cost + part.reserve).sum::<usize>() <= limit {
                return (parts, true);
            }
            too_long = Some(parts);
        }
        (too_long.unwrap_or_default(), false)
    }

    fn parts(&self, depth: usize) -> Vec<Part<'_>> {
        let (mut parts, mut lineage, mut starts) = (vec![Part::default()], Vec::new(), Vec::new());
        let headings = self.headings.iter().zip(&self.starts);
        for (heading, &start) in headings.filter(|(heading, _)| heading.depth <= depth) {
            lineage.truncate(heading.depth);
            let parent = lineage.last().copied();
            lineage.push(parts.len());
            starts.push(start);
            parts.push(Part { heading: Some(heading), parent, ..Part::default() });
        }
        for (rank, &(sentence, position)) in self.candidates.iter().enumerate() {
            let part = starts.partition_point(|&start| start <= position);
            parts[part].candidates.push((rank, sentence));
        }
        parts
    }
}

fn count_filled(parts: &[Part]) -> usize {
    parts.iter().filter(|part| !part.candidates.is_empty()).count()
}

impl Part<'_> {
    fn price(&mut self, costs: &mut dyn Costs) {
        if let Some(heading) = self.heading {
            self.heading_cost = costs.of_all(std::slice::from_ref(heading), &[]);
            self.indent_cost = costs.of_indent(heading.depth + 1);
        }
        let least = self.choices().filter_map(|choice| costs.of_next(choice, usize::MAX)).min();
        self.reserve = least.map_or(0, |cost| self.indent_cost + cost);
    }

    fn choices(&self) -> impl Iterator<Item = SentenceId> {
        self.candidates.iter().take(CHOICES).map(|&(_, sentence)| sentence)
    }
}

/// A sentence that a part may get.
#[derive(Clone, Copy, Default)]
struct Claim {
    sentence: SentenceId,
    part: usize,
    /// If it is a choice for the part's first sentence, what it must leave to later parts.
    reserved: Option<usize>,
}

/// Each part's choices for its first sentence. The part with the best sentence chooses first.
fn first_sentences(parts: &[Part], keeps_reserves: bool) -> Vec<Claim> {
    let reserve = |part: usize| if keeps_reserves { parts[part].reserve } else { 0 };
    let mut order: Vec<usize> = (0..parts.len()).collect();
    order.sort_by_key(|&part| parts[part].candidates.first().copied());
    let mut unspent: usize = (0..parts.len()).map(reserve).sum();
    let claims = order.into_iter().flat_map(|part| {
        unspent -= reserve(part);
        let reserved = Some(unspent);
        parts[part].choices().map(move |sentence| Claim { sentence, part, reserved })
    });
    claims.collect()
}

/// All sentences, in an order that shares a length in proportion to the parts' sizes. The answers
/// to a query count for more than an even spread, and come `by_rank`.
fn further_sentences(parts: &[Part], by_rank: bool) -> Vec<Claim> {
    let mut claims = Vec::new();
    for (part, Part { candidates, .. }) in parts.iter().enumerate() {
        for (turn, &(rank, sentence)) in candidates.iter().enumerate() {
            let share_of_part = ((turn as u64) << u32::BITS) / candidates.len() as u64;
            let key = (if by_rank { 0 } else { share_of_part }, rank);
            claims.push((key, Claim { sentence, part, reserved: None }));
        }
    }
    claims.sort_unstable_by_key(|&(key, _)| key);
    claims.into_iter().map(|(_, claim)| claim).collect()
}

/// Offers claims, each with the headings that it would be the first to need.
struct Sharing<'a> {
    standing: &'a Standing,
    parts: &'a [Part<'a>],
    shows_all: bool,
    /// For each part, whether its heading is paid for.
    is_paid: Vec<bool>,
    claims: std::vec::IntoIter<Claim>,
    offered: Claim,
    /// The part of each sentence that was taken, in that order.
    taken_parts: Vec<usize>,
    taken_texts: HashSet<Cow<'a, str>>,
}

impl<'a> Sharing<'a> {
    fn new(standing: &'a Standing, parts: &'a [Part<'a>], shows_all: bool) -> Self {
        let (claims, offered, taken_parts, taken_texts) = Default::default();
        let is_paid = vec![shows_all; parts.len()];
        Self { standing, parts, shows_all, is_paid, claims, offered, taken_parts, taken_texts }
    }

    fn offering(&mut self, claims: Vec<Claim>) -> &mut Self {
        self.claims = claims.into_iter();
        self
    }

    /// A part, and those that it is under.
    fn lineage(&self, part: usize) -> impl Iterator<Item = usize> + use<'a> {
        let parts = self.parts;
        std::iter::successors(Some(part), |&below| parts[below].parent)
    }

    /// The selection of the first sentences that were taken.
    fn arrange(&self, taken: &[SentenceId]) -> Selection {
        let mut is_shown = vec![self.shows_all; self.parts.len()];
        let needed = self.taken_parts[..taken.len()].iter().flat_map(|&part| self.lineage(part));
        needed.for_each(|part| is_shown[part] = true);
        let shown = self.parts.iter().zip(is_shown).filter(|&(_, is_shown)| is_shown);
        let headings = shown.filter_map(|(part, _)| part.heading.cloned()).collect();
        let mut chosen = taken.to_vec();
        chosen.sort_unstable_by_key(|&sentence| self.standing.corpus().position(sentence));
        Selection { chosen, headings, ..Selection::default() }
    }
}

impl Offers for Sharing<'_> {
    fn next(&mut self, progress: &Progress) -> Option<Passage<'_>> {
        self.offered = self.claims.find(|&Claim { sentence, part, reserved }| match reserved {
            // A part's choices follow one another, and it takes only one of them.
            Some(_) => self.taken_parts.last() != Some(&part),
            None => {
                (!progress.has_missed || self.standing.role(sentence) == Role::Whole)
                    && !self.taken_texts.contains(&self.standing.corpus().printed(sentence))
            }
        })?;
        let Claim { ref sentence, part, reserved } = self.offered;
        let unpaid = self.lineage(part).filter(|&above| !self.is_paid[above]);
        let for_headings: usize = unpaid.map(|above| self.parts[above].heading_cost).sum();
        Some(Passage {
            sentences: std::slice::from_ref(sentence),
            room: progress.left.saturating_sub(reserved.unwrap_or(0)),
            overhead: for_headings + self.parts[part].indent_cost,
        })
    }

    fn confirm(&mut self) -> bool {
        let Claim { sentence, part, .. } = self.offered;
        self.lineage(part).for_each(|above| self.is_paid[above] = true);
        self.taken_parts.push(part);
        self.taken_texts.insert(self.standing.corpus().printed(sentence));
        true
    }
}
