//! How much of the question the text around a sentence has.

use std::ops::RangeInclusive;

use super::{Describer, MOST_WORDS};
use crate::language::Lists;
use crate::query::likeness::Likeness;
use crate::query::question::MOST_TERMS;
use crate::support::features::FeatureSink;
use crate::support::network::{add_scaled, dot};

/// How far a paragraph or a stretch of text is followed on each side.
const REACH: isize = 6;
/// What is left of a match for each sentence that it is away, and how far that is followed.
const FADING: f32 = 0.8;
const FADING_REACH: isize = 8;
/// A term that this many sentences around have counts for half.
const HALF_DENSITY: f32 = 1.5;

impl Describer<'_> {
    pub(super) fn surroundings(&self, place: usize, sink: &mut impl FeatureSink) {
        let (search, unit) = (self.search, self.search.units[place]);
        let at = |distance| search.around(place, [distance]);
        let gain = |other: Likeness| search.cover(unit.own.or(other)) - search.cover(unit.own);
        let paragraph = (-REACH..=REACH).filter(|&distance| self.shares_block(place, distance));
        let paragraph = search.around(place, paragraph);
        let said = search.around(place, -2 * REACH..0);
        let mut words = search.corpus.words(unit.span).take(MOST_WORDS);
        let has_pronoun = words.any(|word| word.traits.lists.contains(Lists::PRONOUN));
        sink(
            "around",
            &[
                ("previous", search.cover(at(-1))),
                ("previous_gain", gain(at(-1))),
                ("earlier_gain", gain(search.around(place, -3..0))),
                (
                    "earlier_gain_by_pronoun",
                    f32::from(has_pronoun) * gain(search.around(place, -2..0)),
                ),
                ("fresh", search.cover(unit.own.or(said)) - search.cover(said)),
                ("fading_back", self.fading_cover(place, -FADING_REACH..=0)),
                ("fading", self.fading_cover(place, -FADING_REACH..=FADING_REACH)),
                ("density", self.density(place)),
                ("next", search.cover(at(1))),
                ("next_gain", gain(at(1))),
                ("later_gain", gain(search.around(place, 1..=3))),
                ("paragraph", search.cover(paragraph)),
                ("exact_paragraph", dot(&paragraph.exact(), &search.exact_weights)),
                // The training texts have too few headings to give them weights of their own.
                ("stretch", search.cover(search.around(place, -REACH..=REACH).or(unit.headings))),
                ("cover_of_best", search.cover_in_place(place) / self.best_covers.1),
                ("cosine", self.cosine(place, -2..=2)),
            ],
        );
    }

    fn fading_cover(&self, place: usize, distances: RangeInclusive<isize>) -> f32 {
        let mut best = [0.0_f32; MOST_TERMS];
        for distance in distances {
            let left = FADING.powi(distance.abs() as i32);
            let sharp = self.search.around(place, [distance]).sharp();
            best.iter_mut().zip(sharp).for_each(|(best, own)| *best = best.max(left * own));
        }
        dot(&best, &self.search.weights)
    }

    /// Whether the text around keeps to the question's terms, and does not only mention them.
    fn density(&self, place: usize) -> f32 {
        let mut counts = [0.0; MOST_TERMS];
        for distance in -FADING_REACH..=FADING_REACH {
            let sharp = self.search.around(place, [distance]).sharp();
            add_scaled(&mut counts, &sharp.map(|own| own * own), 1.0);
        }
        dot(&counts.map(|count| count / (count + HALF_DENSITY)), &self.search.weights)
    }
}
