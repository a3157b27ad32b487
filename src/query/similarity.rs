//! The similarity of the text's words to each term of a question. Each distinct term of the text is
//! compared once.

use wide::u8x16;

use super::question::{MOST_TERMS, PerTerm, Term};
use crate::language::Language;
use crate::support::key::Key;
use crate::support::{parallel, scan};
use crate::text::{Corpus, WordVector};

/// Terms to compare in one task.
const TASK_TERMS: usize = 4096;
/// The highest similarity that spelling alone can give.
const SPELLING_WEIGHT: f32 = 0.9;
/// And the highest that two words can have through their translations.
const TRANSLATION_WEIGHT: f32 = 0.85;
/// Unrelated words often have a similarity of up to this.
const CHANCE_SIMILARITY: f32 = 0.2;
/// The stored similarity of a term to itself.
const SAME: u8 = u8::MAX;

/// For each stored similarity, how strong a match it is: 0 up to chance, then rising with its square
/// to 1.
static STRENGTHS: [f32; 256] = {
    let (mut strengths, mut stored) = ([0.0; 256], 0);
    while stored < strengths.len() {
        let above_chance = (stored as f32 / SAME as f32 - CHANCE_SIMILARITY).max(0.0);
        let scaled = above_chance / (1.0 - CHANCE_SIMILARITY);
        strengths[stored] = scaled * scaled;
        stored += 1;
    }
    strengths
};

/// For each term of a question, its best similarity to any word of a passage.
#[derive(Clone, Copy, Default)]
pub(super) struct Similarities([u8; MOST_TERMS]);

impl Similarities {
    /// Those of two passages together.
    #[inline]
    pub fn max(self, other: Self) -> Self {
        Self(std::array::from_fn(|term| self.0[term].max(other.0[term])))
    }

    #[inline]
    pub fn max_of(all: impl IntoIterator<Item = Self>) -> Self {
        all.into_iter().fold(Self::default(), Self::max)
    }

    /// Each from 0 to 1.
    pub fn plain(self) -> PerTerm {
        self.0.map(|stored| f32::from(stored) / f32::from(SAME))
    }

    /// From 0 to 1, and next to nothing unless the words are close.
    #[inline]
    pub fn strength(self, term: usize) -> f32 {
        STRENGTHS[usize::from(self.0[term])]
    }

    pub fn strengths(self) -> PerTerm {
        std::array::from_fn(|term| self.strength(term))
    }

    pub fn highest_strength(self) -> f32 {
        STRENGTHS[usize::from(self.0.into_iter().fold(0, u8::max))]
    }

    /// 1 for each term that the passage has itself.
    pub fn exact(self) -> PerTerm {
        self.0.map(|stored| f32::from(stored == SAME))
    }

    pub fn has(self, term: usize) -> bool {
        self.0[term] == SAME
    }

    pub fn has_term(self) -> bool {
        self.0.contains(&SAME)
    }

    /// Those of a passage that has the terms for which `has` is true, and nothing like the others.
    pub fn exactly(has: impl Fn(usize) -> bool) -> Self {
        Self(std::array::from_fn(|term| if has(term) { SAME } else { 0 }))
    }

    /// Those of each distinct word of the text. A stop word is similar to nothing.
    pub fn of_words(corpus: &Corpus, vectors: &[Option<WordVector>], asked: &[Term]) -> Vec<Self> {
        let stems = corpus.vocabulary.stems();
        let trigrams: Vec<_> = asked.iter().map(|term| Trigrams::new(term.stem)).collect();
        let of_terms = parallel::tabulate(stems.len(), TASK_TERMS, |term| {
            let (mut similarities, vector) =
                (Self::default(), vectors.get(term).copied().flatten());
            for ((stored, asked), trigrams) in similarities.0.iter_mut().zip(asked).zip(&trigrams) {
                *stored = compare(
                    asked,
                    trigrams,
                    stems[term],
                    vector,
                    corpus.language != Language::ENGLISH,
                );
            }
            similarities
        });
        let words = corpus.vocabulary.words.iter();
        words
            .map(|word| if word.traits.is_stop() { Self::default() } else { of_terms[word.term] })
            .collect()
    }
}

/// Compares two stems by their vectors, or by their spelling if one has no vector. A translation may
/// be wrong, and so there the spelling counts too.
fn compare(
    asked: &Term,
    trigrams: &Trigrams,
    stem: Key,
    vector: Option<WordVector>,
    is_translated: bool,
) -> u8 {
    let similarity = match asked.vector.zip(vector) {
        _ if asked.stem == stem => return SAME,
        _ if asked.is_number => 0.0,
        Some((asked, vector)) if is_translated => {
            (TRANSLATION_WEIGHT * asked.cosine(vector)).max(SPELLING_WEIGHT * trigrams.cosine(stem))
        }
        Some((asked, vector)) => asked.cosine(vector),
        None => SPELLING_WEIGHT * trigrams.cosine(stem),
    };
    ((similarity * f32::from(SAME)) as u8).min(SAME - 1)
}

/// The runs of three bytes that start at each character of a stem: three Latin letters, or one
/// Chinese character. Shared ones find the parts of a compound.
struct Trigrams(Vec<[u8; 3]>);

impl Trigrams {
    fn new(stem: Key) -> Self {
        let bytes = stem.padded_bytes().unwrap_or_default();
        let unpadded = bytes.array_windows::<3>().take_while(|[.., last]| *last != 0);
        Self(unpadded.filter(|[first, ..]| first & 0xC0 != 0x80).copied().collect())
    }

    fn cosine(&self, stem: Key) -> f32 {
        let bytes = stem.padded_bytes().unwrap_or_default();
        let from = |skipped: u32| (u128::from_le_bytes(bytes) >> (8 * skipped)).to_le_bytes();
        let [firsts, seconds, thirds] = [from(0), from(1), from(2)].map(u8x16::from_array);
        let is_shared = |&&[a, b, c]: &&[u8; 3]| {
            (scan::is(firsts, a) & scan::is(seconds, b) & scan::is(thirds, c)).to_bitmask() != 0
        };
        let shared = self.0.iter().filter(is_shared).count();
        // One trigram in common is chance, unless it is a whole character.
        if shared == 0 || shared == 1 && self.0[0][0] < 0xE0 {
            return 0.0;
        }
        (shared as f32 / ((self.0.len() * Self::new(stem).0.len()) as f32).sqrt()).min(1.0)
    }
}
