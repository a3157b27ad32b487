//! What a sentence is in its document, and what the document lacks of the question.

use super::Describer;
use crate::discourse::lists_of;
use crate::discourse::stance::Stance;
use crate::document::Aside;
use crate::language::{Language, Lists};
use crate::query::cues::Kinds;
use crate::query::similarity::Similarities;
use crate::support::features::{FeatureSink, rough_ln_1p};
use crate::support::network::dot;

/// About the most that a training text has.
const MOST_UNITS: usize = 600;

impl Describer<'_> {
    pub(super) fn structure(&self, place: usize, sink: &mut impl FeatureSink) {
        let (search, unit) = (self.search, self.search.units[place]);
        let (corpus, question, span) = (search.corpus, search.question, unit.span);
        let heading = corpus.section(span).filter(|&heading| !corpus.is_title(heading));
        let distance = heading
            .map_or(f32::MAX, |heading| (corpus.position(span) - corpus.position(heading)) as f32);
        // How much of the heading the question has, where its coverage is the other way round.
        let asked_share = heading.map_or(0.0, |heading| {
            let words =
                corpus.word_ids(heading).iter().map(|&word| search.words[word].highest_strength());
            words.sum::<f32>() / corpus.terms(heading).count().max(1) as f32
        });
        let of_headings = search.coverage(unit.headings);
        let is_kind = |kinds: &[Aside]| {
            f32::from(corpus.aside(span).is_some_and(|kind| kinds.contains(&kind)))
        };
        sink(
            "structure",
            &[
                ("headings", of_headings),
                ("with_headings", search.coverage(unit.similarities.max(unit.headings))),
                ("heading_asked", asked_share),
                ("below_headings", of_headings / distance),
                ("below_asked_heading", asked_share / distance),
                (
                    "below_question",
                    asked_share
                        * f32::from(
                            heading
                                .is_some_and(|heading| corpus.raw(heading).contains(['?', '？'])),
                        ),
                ),
                ("named_speaker", unit.is_by_named_speaker.into()),
                ("is_aside", (!corpus.is_body(span)).into()),
                ("is_data", is_kind(&[Aside::Table, Aside::Code])),
                ("is_quote", is_kind(&[Aside::Quote])),
                (
                    "is_apparatus",
                    is_kind(&[Aside::Header, Aside::Signature, Aside::Reference, Aside::Notice]),
                ),
                ("share_before", place as f32 / search.units.len() as f32),
                ("units", rough_ln_1p(search.units.len().min(MOST_UNITS) as f32)),
            ],
        );

        let stance = corpus.is_body(span).then(|| Stance::of(corpus, span));
        let outcome = self.outcomes.iter().find(|&&(sentence, _)| sentence == span);
        let outcome = outcome.map_or(0.0, |&(_, probability)| probability.sqrt() as f32);
        let wants_outcome = f32::from(question.wants.contains(Kinds::OUTCOME));
        let (lists, is_closed) = (lists_of(corpus, span), f32::from(question.is_closed));
        sink(
            "stance",
            &[
                ("outcome", outcome),
                ("wants_outcome", wants_outcome),
                ("wanted_outcome", wants_outcome * outcome),
                ("wanted_verdict", wants_outcome * f32::from(lists.contains(Lists::VERDICT))),
                ("claim", stance.as_ref().map_or(0.0, |stance| stance.claim.sqrt() as f32)),
                ("correction", stance.map_or(0.0, |stance| stance.correction.sqrt() as f32)),
                ("is_closed", is_closed),
                ("closed_negation", is_closed * f32::from(lists.contains(Lists::NEGATION))),
            ],
        );

        let in_document = search.documents[unit.document as usize];
        let terms = 0..question.terms.len();
        let lacks = |term: &usize| !in_document.has(*term);
        let weakest = |passage: Similarities| {
            terms.clone().map(|term| passage.plain()[term]).fold(1.0, f32::min)
        };
        let context = search.around(place, -2..=1).max(unit.headings);
        sink(
            "lacking",
            &[
                ("document", search.coverage(in_document)),
                ("document_in_general", dot(&in_document.strengths(), &search.general_weights)),
                ("terms", rough_ln_1p(terms.clone().filter(lacks).count() as f32)),
                (
                    "name",
                    terms.clone().filter(lacks).any(|term| question.terms[term].is_name).into(),
                ),
                ("weakest_in_document", weakest(in_document)),
                ("weakest_in_context", weakest(context)),
                ("focus_in_context", question.focus.map_or(0.0, |term| context.strength(term))),
                (
                    "measure_of_subject",
                    f32::from(self.has_wanted_measure(span)) * search.coverage(context),
                ),
                ("is_english", (corpus.language == Language::ENGLISH).into()),
            ],
        );
    }
}
