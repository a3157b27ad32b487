//! What English stems mean, as short vectors that are read in place.

use std::sync::LazyLock;

use crate::language::Language;
use crate::support::key::Key;
use crate::support::tensors::{Tensors, embedded};

const STEMS: usize = 25_000;
pub(super) const DIMENSIONS: usize = 112;
/// The length of every vector, and the rarity of the rarest stem.
const SCALE: f32 = 127.0;

struct Table {
    /// In rising order.
    hashes: &'static [u32],
    rarities: &'static [i8],
    vectors: &'static [[i8; DIMENSIONS]],
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let read = || -> Result<Table, String> {
        let tensors = Tensors::new(embedded!("english/vectors.safetensors"))?;
        Ok(Table {
            hashes: tensors.get("hashes", &[STEMS])?,
            rarities: tensors.get("rarities", &[STEMS])?,
            vectors: tensors.get("vectors", &[STEMS, DIMENSIONS])?.as_chunks().0,
        })
    };
    read().expect("a test holds the file of vectors to the code")
});

/// A stem that has a vector.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Meaning(u16);

impl Meaning {
    pub fn of(stem: Key, language: Language) -> Option<Self> {
        let table = (language == Language::ENGLISH).then(|| &*TABLE)?;
        table.hashes.binary_search(&stem.stable_hash()).ok().map(|row| Self(row as u16))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..STEMS as u16).map(Self)
    }

    pub fn vector(self) -> &'static [i8; DIMENSIONS] {
        &TABLE.vectors[usize::from(self.0)]
    }

    /// The logarithm of its rank in English, from 0 to 1.
    pub fn rarity(self) -> f32 {
        f32::from(TABLE.rarities[usize::from(self.0)]) / SCALE
    }

    pub fn cosine(self, other: Self) -> f32 {
        let pairs = self.vector().iter().zip(other.vector());
        pairs.map(|(&a, &b)| i32::from(a) * i32::from(b)).sum::<i32>() as f32 / (SCALE * SCALE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::normalize;

    fn meaning(word: &str) -> Meaning {
        Meaning::of(normalize(word, Language::ENGLISH).stem, Language::ENGLISH).expect(word)
    }

    #[test]
    fn the_generator_stems_and_hashes_as_the_code_does() {
        for word in ["Bakeries", "children", "bought", "responsibilities", "refunded"] {
            assert!((meaning(word).cosine(meaning(word)) - 1.0).abs() < 0.02, "{word}");
        }
    }

    #[test]
    fn words_of_like_meaning_are_close() {
        assert!(meaning("buy").cosine(meaning("purchase")) > 0.6);
        assert!(meaning("terminate").cosine(meaning("end")) > 0.2);
        assert!(meaning("data").cosine(meaning("information")) > 0.2);
        assert!(meaning("buy").cosine(meaning("volcano")) < 0.3);
    }
}
