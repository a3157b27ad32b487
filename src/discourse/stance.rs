//! What a sentence is to the document's argument: how the matter ended, a claim that the document
//! does not hold, or what puts such a claim right.
//!
//! The model is linear, and looks only at a sentence, its neighbours and its headings. So it can be
//! asked about a few sentences of a book without reading the rest.

use std::ops::Range;
use std::sync::LazyLock;

use super::form::{is_question, lists_of};
use crate::document::BlockKind;
use crate::language::Lists;
use crate::support::id::Id;
use crate::support::network::{add_scaled, sigmoid};
use crate::support::tensors::{Tensors, embedded};
use crate::support::typography::is_lead_in;
use crate::text::{Corpus, SentenceId, is_verdict};

/// The rows of weights that features are hashed to.
pub const SLOTS: usize = 1 << 15;
/// The log-odds of being the outcome, a claim, and a correction.
pub const OUTPUTS: usize = 3;
/// An outcome is looked for within this many sentences of a document's ends.
const OUTER_SENTENCES: usize = 400;
const LEAST_OUTCOME_PROBABILITY: f64 = 0.01;
/// What the words of the sentences before and after count for.
const NEIGHBOUR_WEIGHT: f32 = 0.5;
const MOST_WORDS: usize = 80;
const MOST_HEADING_WORDS: usize = 6;
/// The lists that have the same meaning in every language.
const CUES: [Lists; 7] = [
    Lists::VERDICT,
    Lists::MATTER,
    Lists::CONTRAST,
    Lists::NEGATION,
    Lists::CONNECTIVE,
    Lists::DEMONSTRATIVE,
    Lists::NUMBER,
];

static WEIGHTS: LazyLock<&[[f32; OUTPUTS]]> = LazyLock::new(|| {
    let read = || Tensors::new(embedded!("stance.safetensors"))?.get("weights", &[SLOTS, OUTPUTS]);
    read().expect("a test holds the model's file to the code").as_chunks().0
});

/// The probability that a sentence misleads if it is quoted alone, and that it puts right one of
/// the few before it.
pub(crate) struct Stance {
    pub claim: f64,
    pub correction: f64,
}

impl Stance {
    pub fn of(corpus: &Corpus, sentence: SentenceId) -> Self {
        let [_, claim, correction] = log_odds(corpus, sentence).map(sigmoid).map(f64::from);
        Self { claim, correction }
    }
}

/// The sentences that are likeliest to be the outcome of a lone document, with their probabilities.
pub(super) fn outcomes(corpus: &Corpus) -> Vec<(SentenceId, f64)> {
    let odds = |sentence| (sentence, f64::from(log_odds(corpus, sentence)[0]).exp());
    let mut outcomes: Vec<_> = outer_sentences(0..corpus.sentence_count).map(odds).collect();
    let total = 1.0 + outcomes.iter().map(|(_, odds)| odds).sum::<f64>();
    outcomes.iter_mut().for_each(|(_, odds)| *odds /= total);
    outcomes.retain(|&(_, probability)| probability >= LEAST_OUTCOME_PROBABILITY);
    outcomes.sort_by(|a, b| b.1.total_cmp(&a.1));
    outcomes
}

fn outer_sentences(document: Range<usize>) -> impl Iterator<Item = SentenceId> {
    let opening = document.start..document.end.min(document.start + OUTER_SENTENCES);
    let close = document.end.saturating_sub(OUTER_SENTENCES).max(opening.end)..document.end;
    SentenceId::range(opening).chain(SentenceId::range(close))
}

fn log_odds(corpus: &Corpus, sentence: SentenceId) -> [f32; OUTPUTS] {
    // In a language whose words the model does not know, a place would be the only sign.
    if corpus.english_hashes().is_empty() {
        return [f32::NEG_INFINITY; OUTPUTS];
    }
    let (mut sums, weights) = ([0.0; OUTPUTS], *WEIGHTS);
    for_each_feature(corpus, sentence, |slot, value| add_scaled(&mut sums, &weights[slot], value));
    sums
}

/// The kinds of feature. Each is hashed with up to two numbers.
#[derive(Clone, Copy)]
enum Kind {
    Word,
    Pair,
    Opener,
    Cue,
    OpeningCue,
    Form,
    Place,
    Heading,
}

/// Calls `add` with the slot and the value of each feature of a sentence of the body.
fn for_each_feature(corpus: &Corpus, sentence: SentenceId, mut add: impl FnMut(usize, f32)) {
    let mut add = |kind: Kind, left: u32, right: u32, value: f32| {
        let mix = |hash: u32, more: u32| (hash.rotate_left(15) ^ more).wrapping_mul(0x9E37_79B1);
        let hash = mix(mix(mix(kind as u32 + 1, 0), left), right);
        add((hash >> (u32::BITS - SLOTS.ilog2())) as usize, value);
    };
    let hashes = corpus.english_hashes();
    let stems = |span| {
        corpus
            .words(span)
            .take(MOST_WORDS)
            .filter_map(|word| hashes.get(word.term.index()).copied())
    };
    let share = |span| (corpus.word_ids(span).len().min(MOST_WORDS) as f32 + 1.0).sqrt().recip();

    stems(sentence).fold(0, |previous, stem| {
        add(Kind::Pair, previous, stem, share(sentence));
        stem
    });
    let document = corpus.sentences_of_document(corpus.spans[sentence].document);
    for (side, distance) in (0..).zip([0, -1, 1]) {
        let index = sentence.index().checked_add_signed(distance);
        let Some(span) = index.filter(|index| document.contains(index)).map(SentenceId::new) else {
            continue;
        };
        let weight = if distance == 0 { 1.0 } else { NEIGHBOUR_WEIGHT };
        stems(span).for_each(|stem| add(Kind::Word, side, stem, weight * share(span)));
        stems(span).take(2).for_each(|stem| add(Kind::Opener, side, stem, weight / 2.0));
        let opening: Lists = corpus.words(span).take(2).map(|word| word.traits.lists).collect();
        let (lists, raw) = (lists_of(corpus, span), corpus.raw(span));
        for (number, cue) in (0..).zip(CUES) {
            add(Kind::Cue, side, number, lists.contains(cue).into());
            add(Kind::OpeningCue, side, number, opening.contains(cue).into());
        }
        let forms = [
            true,
            is_question(raw),
            is_lead_in(raw),
            is_verdict(corpus.words(span).map(|word| word.traits.lists)),
            corpus.block(span).kind == BlockKind::Item,
            corpus.spans[span].block == corpus.spans[sentence].block,
            corpus.section(span) == corpus.section(sentence),
            corpus.speaker(span).is_some(),
            corpus.speaker(span) != corpus.speaker(sentence),
        ];
        (0..).zip(forms).for_each(|(number, holds)| add(Kind::Form, side, number, holds.into()));
    }

    let (before, after) = (sentence.index() - document.start, document.end - 1 - sentence.index());
    let doublings = |count: usize| (count + 1).ilog2();
    let is_spoken = u32::from(corpus.speaker(sentence).is_some());
    let first_speaker = corpus.speaker(SentenceId::new(document.start));
    let places = [
        doublings(before),
        doublings(after),
        doublings(document.len()),
        doublings(corpus.word_ids(sentence).len()),
        (8 * before / document.len()) as u32 * 2 + is_spoken,
        (3 * before / document.len()) as u32 * 4
            + 2 * is_spoken
            + u32::from(corpus.speaker(sentence) == first_speaker),
    ];
    (0..).zip(places).for_each(|(number, place)| add(Kind::Place, number, place, 1.0));
    for (height, heading) in (0..2).zip(corpus.headings_above(sentence)) {
        let words = stems(heading).take(MOST_HEADING_WORDS);
        words.for_each(|stem| add(Kind::Heading, height, stem, share(heading).powi(2) * 2.0));
        add(
            Kind::Heading,
            height,
            0,
            lists_of(corpus, heading).intersects(Lists::VERDICT | Lists::MATTER).into(),
        );
    }
}

/// What the program in `tools/train` needs to fit the model.
#[cfg(any(test, feature = "training"))]
pub mod training {
    pub use super::{OUTPUTS, SLOTS};
    use crate::discourse::analyse;
    use crate::document::Document;

    /// The text and the features of each sentence that may be the outcome, in order.
    pub fn sentences(document: Document) -> Vec<(String, Vec<(usize, f32)>)> {
        let corpus = analyse([document].into(), None);
        let describe = |sentence| {
            let mut features = Vec::new();
            super::for_each_feature(&corpus, sentence, |slot, value| {
                features.extend((value != 0.0).then_some((slot, value)));
            });
            (corpus.raw(sentence).into(), features)
        };
        super::outer_sentences(0..corpus.sentence_count).map(describe).collect()
    }
}
