//! How the terms, or the pairs of words, of a sentence are used in the rest of the text.

use super::place::{NEAR_SENTENCES, Place};
use crate::support::features::rough_ln_1p;
use crate::support::id::{Id, id};
use crate::support::numbering::Numbering;
use crate::support::rows::{Part, Rows};
use crate::text::{Corpus, SentenceId, Word};

id! {
    /// A term or a pair of words, from 1.
    Unit
}

/// Stands for any unit that is known to be in one sentence only.
const UNIQUE: Unit = Unit(0);
/// A first guess at how many new pairs a sentence brings.
const PAIRS_PER_SENTENCE: usize = 3;
/// Repeating a unit costs less if only a low-ranked sentence has it, since that sentence may not be
/// printed. At this rank the cost is halved.
const HALF_SAID_RANK: f32 = 4.0;
/// The cost never falls below this share.
const LEAST_SAID: f32 = 0.1;

/// Where one unit occurs.
#[derive(Clone, Copy, Default)]
struct Occurrences {
    sentences: u32,
    first: SentenceId,
    last: SentenceId,
    /// Its sentences, weighted toward the opening of their documents.
    early: f32,
    /// And toward the close.
    late: f32,
    documents: u32,
}

/// Each sentence's units, and where each unit occurs.
pub(super) struct Repetition {
    units: Rows<Unit>,
    occurrences: Vec<Occurrences>,
}

impl Repetition {
    pub fn of_terms(corpus: &Corpus, places: &[Place]) -> Self {
        let units = Rows::build(corpus.sentence_count, |sentence, (): &mut (), row| {
            row.extend(corpus.terms(SentenceId::new(sentence)).map(|term| Unit(term.0 + 1)))
        });
        Self::new(corpus, places, units, corpus.vocabulary.term_count() + 1)
    }

    /// Neighbouring words of which at least one is a term. In a book both are, which saves most of
    /// the time and memory.
    pub fn of_pairs(corpus: &Corpus, places: &[Place]) -> Self {
        let frequencies = corpus.sentence_frequencies();
        let mut numbers = Numbering::with_capacity(corpus.spans.len() * PAIRS_PER_SENTENCE);
        // A word's term, whether it is a stop word, and whether it is in one sentence only.
        let describe =
            |word: &Word| (word.term, word.traits.is_stop(), frequencies[word.term] == 1);
        let words: Vec<_> = corpus.vocabulary.words.iter().map(describe).collect();
        let mut rows = Part::new(corpus.sentence_count);
        for sentence in corpus.sentences() {
            let is_in_book = places[sentence].is_in_book();
            for pair in corpus.word_ids(sentence).array_windows() {
                match pair.map(|word| words[word]) {
                    [(_, true, _), _] | [_, (_, true, _)] if is_in_book => {}
                    [(.., true), _] | [_, (.., true)] => rows.items.push(UNIQUE),
                    [(_, true, _), (_, true, _)] => {}
                    [(left, ..), (right, ..)] => {
                        let key = u64::from(left.0) << 32 | u64::from(right.0);
                        rows.items.push(Unit(1 + numbers.number(key, || ())));
                    }
                }
            }
            rows.end_row();
        }
        Self::new(corpus, places, Rows::from_parts(vec![rows]), numbers.len() + 1)
    }

    fn new(corpus: &Corpus, places: &[Place], units: Rows<Unit>, count: usize) -> Self {
        let mut occurrences = vec![Occurrences::default(); count];
        for sentences in corpus.sentences_by_document() {
            for sentence in SentenceId::range(sentences.clone()) {
                let (early, late) = places[sentence].nearness_to_ends();
                for &unit in units.row(sentence) {
                    let known = &mut occurrences[unit];
                    if known.sentences == 0 {
                        (known.first, known.documents) = (sentence, 1);
                    } else if known.last == sentence || unit == UNIQUE {
                        continue;
                    } else {
                        known.documents += u32::from(known.last.index() < sentences.start);
                    }
                    (known.sentences, known.last) = (known.sentences + 1, sentence);
                    (known.early, known.late) = (known.early + early, known.late + late);
                }
            }
        }
        Self { units, occurrences }
    }

    pub fn features(
        &self,
        sentence: SentenceId,
        place: &Place,
        documents: usize,
    ) -> [(&'static str, f32); 11] {
        let (units, (nearness_to_opening, nearness_to_close)) =
            (self.units.row(sentence), place.nearness_to_ends());
        let [mut shared, mut common, mut early, mut late, mut introduced, mut spread, mut sources] =
            [0.0; 7];
        let near = |sum: f32| rough_ln_1p(sum.max(0.0) * place.scale * NEAR_SENTENCES);
        let known = units.iter().map(|&unit| &self.occurrences[unit]);
        for known in known.filter(|known| known.sentences > 1) {
            let others = (known.sentences - 1) as f32 * place.scale;
            shared += others.min(1.0);
            common += rough_ln_1p(others);
            early += near(known.early - nearness_to_opening);
            late += near(known.late - nearness_to_close);
            introduced += if known.first == sentence { rough_ln_1p(others) } else { 0.0 };
            spread +=
                ((known.last.0 - known.first.0) as f32 / place.all_sentences) * others.min(1.0);
            sources += (known.documents - 1) as f32 / documents as f32;
        }
        let each = 1.0 / (units.len() as f32 + 1.0);
        [
            ("shared", shared * each),
            ("common", common * each),
            ("early", early * each),
            ("late", late * each),
            ("introduced", introduced * each),
            ("spread", spread * each),
            ("sources", sources * each),
            ("total_common", rough_ln_1p(common)),
            ("total_early", rough_ln_1p(early)),
            ("total_late", rough_ln_1p(late)),
            ("total_introduced", rough_ln_1p(introduced)),
        ]
    }

    /// For each of `count` sentences, the share of its units that better ones have said.
    pub fn shares_said_before(&self, best_first: &[SentenceId], count: usize) -> Vec<f32> {
        let (mut said, mut shares) = (vec![0.0_f32; self.occurrences.len()], vec![0.0; count]);
        for (rank, &sentence) in best_first.iter().enumerate() {
            let units = self.units.row(sentence);
            let sum: f32 = units.iter().map(|&unit| said[unit]).sum();
            shares[sentence] = sum / (units.len() + 1) as f32;
            let weight = (HALF_SAID_RANK / (HALF_SAID_RANK + rank as f32)).max(LEAST_SAID);
            units.iter().for_each(|&unit| said[unit] = said[unit].max(weight));
            said[UNIQUE] = 0.0;
        }
        shares
    }
}
