//! A sentence's form, and whether it has the kind of answer that the question wants.

use super::{Describer, MOST_WORDS};
use crate::language::Lists;
use crate::query::cues::Kinds;
use crate::query::similarity::Similarities;
use crate::support::features::{FeatureSink, rough_ln_1p};
use crate::support::typography::is_lead_in;
use crate::text::{SentenceId, TermId};

const YEARS: std::ops::RangeInclusive<u32> = 1000..=2100;
/// How many words on each side of a number tell what it counts.
const NUMBER_REACH: usize = 3;

impl Describer<'_> {
    pub(super) fn kinds(
        &self,
        span: SentenceId,
        words: &[Similarities],
        sink: &mut impl FeatureSink,
    ) {
        let (wants, (shows, has_number)) = (self.search.question.wants, self.shown(span));
        let names = rough_ln_1p(self.new_names(span) as f32);
        let wanted = |kinds: Kinds| f32::from(wants.intersects(kinds));
        let met = |kinds: Kinds| f32::from((wants & shows).intersects(kinds));
        let number = f32::from(has_number);
        let wants_number = wanted(Kinds::AMOUNT | Kinds::DURATION | Kinds::DATE);
        sink(
            "kind",
            &[
                ("number", number),
                ("names", names),
                ("wants_number", wants_number),
                ("beside_number", wants_number * self.coverage_beside_number(span, words)),
                ("wants_name", wanted(Kinds::NAME | Kinds::PLACE)),
                ("wants_reason", wanted(Kinds::REASON)),
                ("wants_manner", wanted(Kinds::MANNER)),
                ("wants_sequel", wanted(Kinds::SEQUEL)),
                ("wants_feeling", wanted(Kinds::FEELING)),
                ("amount_number", wanted(Kinds::AMOUNT | Kinds::DURATION) * number),
                ("date_number", wanted(Kinds::DATE) * number),
                ("name_names", wanted(Kinds::NAME) * names),
                ("place_names", wanted(Kinds::PLACE) * names),
                ("measure", f32::from(self.has_wanted_measure(span))),
                ("date", met(Kinds::DATE)),
                ("name_or_place", met(Kinds::NAME | Kinds::PLACE)),
                ("reason", met(Kinds::REASON)),
                ("feeling", met(Kinds::FEELING)),
            ],
        );
    }

    /// Whether it has a number and a unit of the kind that the question asks for.
    pub(super) fn has_wanted_measure(&self, span: SentenceId) -> bool {
        let (shows, has_number) = self.shown(span);
        has_number
            && (self.search.question.wants & shows).intersects(Kinds::AMOUNT | Kinds::DURATION)
    }

    /// The kinds of answer that it shows, and whether it has a number that the question lacks.
    fn shown(&self, span: SentenceId) -> (Kinds, bool) {
        let corpus = self.search.corpus;
        let (mut shows, mut has_number) = (Kinds::empty(), false);
        for word in corpus.words(span).take(MOST_WORDS) {
            if self.is_new(word.term) {
                shows.extend(self.cues.iter().filter(|cue| cue.0 == word.term).map(|cue| cue.1));
                has_number |= word.is_on(Lists::NUMBER);
            }
        }
        let raw = corpus.raw(span);
        let mut numbers = raw.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok());
        shows.set(Kinds::DATE, shows.contains(Kinds::DATE) || numbers.any(|n| YEARS.contains(&n)));
        shows.set(
            Kinds::AMOUNT,
            shows.contains(Kinds::AMOUNT) || raw.contains(['%', '$', '€', '£']),
        );
        (shows, has_number)
    }

    /// The highest coverage by the words around a number that the question lacks.
    fn coverage_beside_number(&self, span: SentenceId, words: &[Similarities]) -> f32 {
        let search = self.search;
        let numbers = search
            .corpus
            .words(span)
            .zip(0..words.len())
            .filter(|(word, _)| word.is_on(Lists::NUMBER) && self.is_new(word.term));
        let around = |at: usize| {
            &words[at.saturating_sub(NUMBER_REACH)..words.len().min(at + NUMBER_REACH + 1)]
        };
        numbers
            .map(|(_, at)| search.coverage(Similarities::max_of(around(at).iter().copied())))
            .fold(0.0, f32::max)
    }

    /// How many names a sentence has that the question lacks.
    fn new_names(&self, span: SentenceId) -> usize {
        let words = self.search.corpus.written_words(span).into_iter().take(MOST_WORDS);
        words.filter(|word| word.is_name() && self.is_new(word.term)).count()
    }

    fn is_new(&self, term: TermId) -> bool {
        !self.search.question.words.contains(&Some(term))
    }

    pub(super) fn form(&self, place: usize, sink: &mut impl FeatureSink) {
        let (search, span) = (self.search, self.search.units[place].span);
        let corpus = search.corpus;
        let opens_with =
            |lists: Lists| f32::from(corpus.words(span).take(2).any(|word| word.is_on(lists)));
        let previous = search.neighbour(place, -1).map_or("", |unit| corpus.raw(unit.span));
        let new_terms =
            corpus.terms(span).take(MOST_WORDS).filter(|&term| self.is_new(term)).count();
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
                ("pronoun_after_match", pronoun * search.coverage(search.around(place, [-1]))),
                ("connective", opens_with(Lists::CONNECTIVE)),
                ("asks", f32::from(corpus.raw(span).contains(['?', '？']))),
                ("replies", f32::from(previous.ends_with(['?', '？']) || is_lead_in(previous))),
            ],
        );
        sink(
            "question",
            &[
                ("terms", rough_ln_1p(search.question.terms.len() as f32)),
                ("has_focus", f32::from(search.question.focus.is_some())),
                ("best_coverage", self.best_coverages.0),
                ("best_coverage_in_context", self.best_coverages.1),
                ("has_vectors", f32::from(self.has_vectors)),
            ],
        );
    }
}
