//! How much of the question the text around a sentence has.

use std::ops::RangeInclusive;

use super::{Describer, MOST_WORDS};
use crate::language::Lists;
use crate::query::question::MOST_TERMS;
use crate::query::similarity::Similarities;
use crate::support::features::FeatureSink;
use crate::support::network::{add_scaled, dot};

/// How many sentences of a paragraph, or of a stretch of text, count on each side.
const PARAGRAPH_REACH: isize = 6;
/// A match is multiplied by this for each sentence of distance.
const FADING: f32 = 0.8;
/// At a greater distance it is ignored.
const FADING_REACH: isize = 8;
/// A term's density is a half when this many of the sentences around have it.
const HALF_DENSITY: f32 = 1.5;

impl Describer<'_> {
    pub(super) fn surroundings(&self, place: usize, sink: &mut impl FeatureSink) {
        let (search, unit) = (self.search, self.search.units[place]);
        let at = |distance| search.around(place, [distance]);
        let gain = |context: Similarities| {
            search.coverage(unit.similarities.max(context)) - search.coverage(unit.similarities)
        };
        let paragraph = (-PARAGRAPH_REACH..=PARAGRAPH_REACH)
            .filter(|&distance| self.shares_block(place, distance));
        let paragraph = search.around(place, paragraph);
        let said = search.around(place, -2 * PARAGRAPH_REACH..0);
        let mut words = search.corpus.words(unit.span).take(MOST_WORDS);
        let has_pronoun = words.any(|word| word.is_on(Lists::PRONOUN));
        sink(
            "around",
            &[
                ("previous", search.coverage(at(-1))),
                ("previous_gain", gain(at(-1))),
                ("earlier_gain", gain(search.around(place, -3..0))),
                (
                    "earlier_gain_by_pronoun",
                    f32::from(has_pronoun) * gain(search.around(place, -2..0)),
                ),
                ("fresh", search.coverage(unit.similarities.max(said)) - search.coverage(said)),
                ("fading_back", self.fading_coverage(place, -FADING_REACH..=0)),
                ("fading", self.fading_coverage(place, -FADING_REACH..=FADING_REACH)),
                ("density", self.density(place)),
                ("next", search.coverage(at(1))),
                ("next_gain", gain(at(1))),
                ("later_gain", gain(search.around(place, 1..=3))),
                ("paragraph", search.coverage(paragraph)),
                ("exact_paragraph", dot(&paragraph.exact(), &search.exact_weights)),
                (
                    "stretch",
                    search.coverage(
                        search.around(place, -PARAGRAPH_REACH..=PARAGRAPH_REACH).max(unit.headings),
                    ),
                ),
                ("coverage_of_best", search.coverage_in_context(place) / self.best_coverages.1),
                ("cosine", self.cosine(place, -2..=2)),
            ],
        );
    }

    fn fading_coverage(&self, place: usize, distances: RangeInclusive<isize>) -> f32 {
        let mut best = [0.0_f32; MOST_TERMS];
        for distance in distances {
            let left = FADING.powi(distance.abs() as i32);
            let strengths = self.search.around(place, [distance]).strengths();
            best.iter_mut()
                .zip(strengths)
                .for_each(|(best, strength)| *best = best.max(left * strength));
        }
        dot(&best, &self.search.weights)
    }

    /// Whether the text around keeps to the question's terms, and does not only mention them.
    fn density(&self, place: usize) -> f32 {
        let mut counts = [0.0; MOST_TERMS];
        for distance in -FADING_REACH..=FADING_REACH {
            let strengths = self.search.around(place, [distance]).strengths();
            add_scaled(&mut counts, &strengths.map(|strength| strength * strength), 1.0);
        }
        dot(&counts.map(|count| count / (count + HALF_DENSITY)), &self.search.weights)
    }
}
