//! Whether a sentence has the kind of answer that the question wants.

use super::{Describer, MOST_WORDS};
use crate::language::Lists;
use crate::query::cues::Kinds;
use crate::query::likeness::Likeness;
use crate::query::search::Search;
use crate::support::features::{FeatureSink, rough_ln_1p};
use crate::text::{SentenceId, normalize};

const YEARS: std::ops::RangeInclusive<u32> = 1000..=2100;
/// How many words on each side of a number tell what it counts.
const NUMBER_REACH: usize = 3;

impl Describer<'_> {
    pub(super) fn kinds(&self, span: SentenceId, words: &[Likeness], sink: &mut impl FeatureSink) {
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
                ("beside_number", wants_number * self.cover_beside_number(span, words)),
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
    pub fn has_wanted_measure(&self, span: SentenceId) -> bool {
        let (shows, has_number) = self.shown(span);
        has_number
            && (self.search.question.wants & shows).intersects(Kinds::AMOUNT | Kinds::DURATION)
    }

    /// The kinds of answer that it shows, and whether it has a number that the question lacks.
    fn shown(&self, span: SentenceId) -> (Kinds, bool) {
        let (search, corpus) = (self.search, self.search.corpus);
        let (mut shows, mut has_number) = (Kinds::empty(), false);
        for word in corpus.words(span).take(MOST_WORDS) {
            if !search.question.words.contains(&Some(word.term)) {
                shows.extend(self.cues.iter().filter(|cue| cue.0 == word.term).map(|cue| cue.1));
                has_number |= word.traits.lists.contains(Lists::NUMBER);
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

    /// The most that the words around a number cover, if the question lacks that number.
    fn cover_beside_number(&self, span: SentenceId, words: &[Likeness]) -> f32 {
        let search = self.search;
        let numbers = search.corpus.words(span).zip(0..words.len()).filter(|(word, _)| {
            word.traits.lists.contains(Lists::NUMBER)
                && !search.question.words.contains(&Some(word.term))
        });
        let around = |at: usize| {
            &words[at.saturating_sub(NUMBER_REACH)..words.len().min(at + NUMBER_REACH + 1)]
        };
        numbers.map(|(_, at)| search.cover(Likeness::of_all(around(at)))).fold(0.0, f32::max)
    }

    /// How many capitalized words a sentence has, after its first, that the question lacks.
    fn new_names(&self, span: SentenceId) -> usize {
        let Search { corpus, question, .. } = self.search;
        let language = corpus.language;
        let words = corpus.raw(span).split_whitespace().take(MOST_WORDS).skip(1);
        let capitalized = words.filter(|word| word.starts_with(char::is_uppercase));
        let is_new = |word: &&str| {
            let word = normalize(word.trim_end_matches(|c: char| !c.is_alphanumeric()), language);
            !word.traits.is_stop() && question.terms.iter().all(|term| term.stem != word.stem)
        };
        capitalized.filter(is_new).count()
    }
}
