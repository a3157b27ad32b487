//! How the terms, or the pairs of words, of a sentence are used in the rest of the text.

use super::features::log;
use super::place::Place;
use crate::rows::{Page, Rows};
use crate::text::{Numbering, Text, Word};

/// Stands for a unit that is known to be in one sentence only.
pub(super) const UNIQUE: u32 = 0;

/// What is known of one term or pair.
#[derive(Clone, Copy, Default)]
struct Use {
    sentences: u32,
    first: u32,
    last: u32,
    /// Its sentences, weighted toward the opening of their documents.
    early: f32,
    /// And toward the close.
    late: f32,
    documents: u32,
}

/// Each sentence's units, numbered from 1, and what is known of each.
pub(super) struct Usage {
    pub units: Rows<u32>,
    uses: Vec<Use>,
}

impl Usage {
    pub fn of_terms(text: &Text, places: &[Place]) -> Self {
        let units = Rows::build(text.sentence_count, |sentence, (): &mut (), row| {
            row.extend(text.terms(sentence).map(|term| term + 1))
        });
        Self::new(text, places, units, text.vocabulary.stem_count() + 1)
    }

    /// Neighbouring words of which at least one is a term. In a book both are, which saves most of
    /// the time and memory.
    pub fn of_pairs(text: &Text, places: &[Place]) -> Self {
        let frequencies = text.sentence_frequencies();
        let mut numbers = Numbering::with_capacity(text.spans.len() * 3);
        // A word's stem, whether it is a stop word, and whether it is in one sentence only.
        let describe =
            |word: &Word| (word.stem, word.traits.is_stop(), frequencies[word.stem as usize] == 1);
        let words: Vec<_> = text.vocabulary.words.iter().map(describe).collect();
        let pages = Page::build(0..text.sentence_count, |sentence, row| {
            let is_in_book = places[sentence].is_in_book();
            for pair in text.words.row(sentence).array_windows() {
                match pair.map(|word| words[word as usize]) {
                    [(_, true, _), _] | [_, (_, true, _)] if is_in_book => {}
                    [(.., true), _] | [_, (.., true)] => row.push(UNIQUE),
                    [(_, true, _), (_, true, _)] => {}
                    [(left, ..), (right, ..)] => row
                        .push(1 + numbers.number(u64::from(left) << 32 | u64::from(right), || ())),
                }
            }
        });
        Self::new(text, places, Rows::from_pages(pages), numbers.len() + 1)
    }

    fn new(text: &Text, places: &[Place], units: Rows<u32>, count: usize) -> Self {
        let mut uses = vec![Use::default(); count];
        for sentences in text.sentences_by_document() {
            for sentence in sentences.clone() {
                let (early, late) = places[sentence].nearness_to_ends();
                for &unit in units.row(sentence) {
                    let known = &mut uses[unit as usize];
                    if known.sentences == 0 {
                        *known = Use {
                            sentences: 1,
                            first: sentence as u32,
                            last: sentence as u32,
                            early,
                            late,
                            documents: 1,
                        };
                    } else if known.last != sentence as u32 && unit != UNIQUE {
                        let documents =
                            known.documents + u32::from((known.last as usize) < sentences.start);
                        *known = Use {
                            sentences: known.sentences + 1,
                            last: sentence as u32,
                            early: known.early + early,
                            late: known.late + late,
                            documents,
                            ..*known
                        };
                    }
                }
            }
        }
        Self { units, uses }
    }

    pub fn count(&self) -> usize {
        self.uses.len()
    }

    pub fn features(&self, sentence: usize, place: &Place, documents: usize) -> [f32; 11] {
        let (units, (own_early, own_late)) = (self.units.row(sentence), place.nearness_to_ends());
        let [mut shared, mut common, mut early, mut late, mut introduced, mut spread, mut sources] =
            [0.0; 7];
        for known in
            units.iter().map(|&unit| &self.uses[unit as usize]).filter(|known| known.sentences > 1)
        {
            let others = (known.sentences - 1) as f32 * place.scale;
            shared += others.min(1.0);
            common += log(others);
            early += log((known.early - own_early).max(0.0) * place.scale * 4.0);
            late += log((known.late - own_late).max(0.0) * place.scale * 4.0);
            introduced += if known.first as usize == sentence { log(others) } else { 0.0 };
            spread += ((known.last - known.first) as f32 / place.all_sentences) * others.min(1.0);
            sources += (known.documents - 1) as f32 / documents as f32;
        }
        let each = 1.0 / (units.len() as f32 + 1.0);
        [
            shared * each,
            common * each,
            early * each,
            late * each,
            introduced * each,
            spread * each,
            sources * each,
            log(common),
            log(early),
            log(late),
            log(introduced),
        ]
    }
}
