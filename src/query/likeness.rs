//! How like each term of a question the text's words are. Each distinct term is compared once.

use super::question::{MOST_TERMS, PerTerm, Term};
use super::vectors::Meaning;
use crate::support::key::Key;
use crate::support::parallel;
use crate::text::{Corpus, SentenceId};

/// Terms to compare in one task.
const TASK_TERMS: usize = 4096;
/// Stems without vectors are compared by their runs of this many bytes: one Chinese character.
const RUN_BYTES: usize = 3;
/// The likeness of two stems of which the shorter has no run of its own.
const SPELLING_WEIGHT: f32 = 0.9;
/// Unrelated words are often this alike.
const CHANCE: f32 = 0.2;
const SAME: u8 = u8::MAX;

/// For each term of a question, how like it the likest of some words is.
#[derive(Clone, Copy, Default)]
pub(super) struct Likeness([u8; MOST_TERMS]);

impl Likeness {
    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|term| self.0[term].max(other.0[term])))
    }

    pub fn of_all(all: &[Self]) -> Self {
        all.iter().fold(Self::default(), |best, &own| best.or(own))
    }

    /// From 0 to 1.
    pub fn plain(self) -> PerTerm {
        self.0.map(|likeness| f32::from(likeness) / f32::from(SAME))
    }

    /// From 0 to 1, and next to nothing unless the words are close.
    pub fn sharp(self) -> PerTerm {
        self.plain().map(|likeness| ((likeness - CHANCE).max(0.0) / (1.0 - CHANCE)).powi(2))
    }

    /// 1 for each term that is there itself.
    pub fn exact(self) -> PerTerm {
        self.0.map(|likeness| f32::from(likeness == SAME))
    }

    /// The highest of [`Self::sharp`].
    pub fn strongest(self) -> f32 {
        self.sharp().into_iter().fold(0.0, f32::max)
    }

    pub fn has(self, term: usize) -> bool {
        self.0[term] == SAME
    }

    pub fn has_term(self) -> bool {
        self.0.contains(&SAME)
    }
}

/// What a question makes of a text's vocabulary.
pub(super) struct Likenesses {
    /// For each distinct word. A stop word is like nothing.
    pub of_words: Vec<Likeness>,
    /// For each term.
    pub meanings: Vec<Option<Meaning>>,
}

impl Likenesses {
    pub fn new(corpus: &Corpus, asked: &[Term], uses_vectors: bool) -> Self {
        let stems = corpus.vocabulary.stems();
        let compared = parallel::tabulate(stems.len(), TASK_TERMS, |term| {
            let meaning = Meaning::of(stems[term], corpus.language).filter(|_| uses_vectors);
            let mut likeness = Likeness::default();
            for (slot, asked) in likeness.0.iter_mut().zip(asked) {
                *slot = compare(asked, stems[term], meaning);
            }
            (likeness, meaning)
        });
        let of_words = corpus.vocabulary.words.iter().map(|word| {
            if word.traits.is_stop() { Likeness::default() } else { compared[word.term].0 }
        });
        Self { of_words: of_words.collect(), meanings: compared.iter().map(|own| own.1).collect() }
    }

    pub fn of_span(&self, corpus: &Corpus, span: SentenceId) -> Likeness {
        let words = corpus.word_ids(span).iter();
        words.fold(Likeness::default(), |best, &word| best.or(self.of_words[word]))
    }
}

fn compare(asked: &Term, stem: Key, meaning: Option<Meaning>) -> u8 {
    let likeness = match asked.meaning.zip(meaning) {
        _ if asked.stem == stem => return SAME,
        _ if asked.is_number => 0.0,
        Some((asked, own)) => asked.cosine(own),
        None => SPELLING_WEIGHT * shared_runs(asked.stem, stem),
    };
    ((likeness * f32::from(SAME)) as u8).min(SAME - 1)
}

/// The cosine of two stems' sets of runs, which finds the parts of a compound.
fn shared_runs(a: Key, b: Key) -> f32 {
    let (Some(a), Some(b)) = (a.padded_bytes(), b.padded_bytes()) else { return 0.0 };
    let runs = |bytes: [u8; 16]| {
        let all = (0..=bytes.len() - RUN_BYTES).map(move |at| [0, 1, 2].map(|i| bytes[at + i]));
        let starts_character = |run: &[u8; RUN_BYTES]| run[0] & 0xC0 != 0x80;
        all.take_while(|run| run[RUN_BYTES - 1] != 0).filter(starts_character)
    };
    let shared = runs(a).filter(|&run| runs(b).any(|other| other == run)).count();
    // One run of three letters in common is chance.
    if shared == 0 || shared == 1 && a[0] < 0xE0 {
        return 0.0;
    }
    (shared as f32 / ((runs(a).count() * runs(b).count()) as f32).sqrt()).min(1.0)
}
