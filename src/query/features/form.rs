//! The form of a sentence, and what holds for all the candidates of a question.

use super::{Describer, MOST_WORDS};
use crate::language::Lists;
use crate::support::features::{FeatureSink, rough_ln_1p};
use crate::text::TermId;

impl Describer<'_> {
    pub(super) fn form(&self, place: usize, sink: &mut impl FeatureSink) {
        let (search, span) = (self.search, self.search.units[place].span);
        let corpus = search.corpus;
        let opens_with = |lists: Lists| {
            f32::from(corpus.words(span).take(2).any(|word| word.traits.lists.intersects(lists)))
        };
        let previous_ends_with = |marks: [char; 2]| {
            let previous = search.neighbour(place, -1);
            f32::from(previous.is_some_and(|unit| corpus.raw(unit.span).ends_with(marks)))
        };
        let is_new = |term: &TermId| !search.question.words.contains(&Some(*term));
        let new_terms = corpus.terms(span).take(MOST_WORDS).filter(is_new).count();
        let pronoun = opens_with(Lists::PRONOUN);
        sink(
            "form",
            &[
                ("words", rough_ln_1p(corpus.word_ids(span).len() as f32)),
                ("new_terms", rough_ln_1p(new_terms as f32)),
                ("commas", rough_ln_1p(corpus.raw(span).matches([',', '，']).count() as f32)),
                ("opens_block", f32::from(!self.shares_block(place, -1))),
                ("closes_block", f32::from(!self.shares_block(place, 1))),
                ("pronoun", pronoun),
                ("pronoun_after_match", pronoun * search.cover(search.around(place, [-1]))),
                ("connective", opens_with(Lists::CONNECTIVE)),
                ("asks", f32::from(corpus.raw(span).contains(['?', '？']))),
                ("replies", previous_ends_with(['?', '？']).max(previous_ends_with([':', '：']))),
            ],
        );
        sink(
            "question",
            &[
                ("terms", rough_ln_1p(search.question.terms.len() as f32)),
                ("has_focus", f32::from(search.question.focus.is_some())),
                ("best_cover", self.best_covers.0),
                ("best_cover_in_place", self.best_covers.1),
                ("has_vectors", f32::from(self.has_vectors)),
            ],
        );
    }
}
