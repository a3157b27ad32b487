//! Word vectors for English stems, read in place. Stems of like meaning have a high cosine.

use std::sync::LazyLock;

use super::translations::english_hash;
use crate::language::Language;
use crate::support::key::Key;
use crate::support::tensors::{Tensors, embedded};

const STEMS: usize = 25_000;
pub(crate) const DIMENSIONS: usize = 112;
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

/// The vector of a stem, by its row in the table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct WordVector(u16);

impl WordVector {
    /// In another language than English, it is that of the stem's translation.
    pub fn of(stem: Key, language: Language) -> Option<Self> {
        let hash = english_hash(stem, language)?;
        TABLE.hashes.binary_search(&hash).ok().map(|row| Self(row as u16))
    }

    #[cfg(any(test, feature = "training"))]
    pub fn all() -> impl Iterator<Item = Self> {
        (0..STEMS as u16).map(Self)
    }

    pub fn values(self) -> &'static [i8; DIMENSIONS] {
        &TABLE.vectors[usize::from(self.0)]
    }

    /// The logarithm of its rank in English, from 0 to 1.
    pub fn rarity(self) -> f32 {
        f32::from(TABLE.rarities[usize::from(self.0)]) / SCALE
    }

    pub fn cosine(self, other: Self) -> f32 {
        let pairs = self.values().iter().zip(other.values());
        pairs.map(|(&a, &b)| i32::from(a) * i32::from(b)).sum::<i32>() as f32 / (SCALE * SCALE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::normalize;

    fn vector(word: &str) -> WordVector {
        WordVector::of(normalize(word, Language::ENGLISH).stem, Language::ENGLISH).expect(word)
    }

    #[test]
    fn the_generator_stems_and_hashes_as_the_code_does() {
        for word in ["Bakeries", "children", "bought", "responsibilities", "refunded", "added"] {
            assert!((vector(word).cosine(vector(word)) - 1.0).abs() < 0.02, "{word}");
        }
    }

    /// Later versions of Snowball part these words, and so would have a vector for each.
    #[test]
    fn the_generator_has_the_same_version_of_the_stemmer() {
        assert_eq!(vector("university"), vector("universe"));
        assert!(WordVector::of(Key::new("universiti"), Language::ENGLISH).is_none());
    }

    #[test]
    fn words_of_like_meaning_are_close() {
        assert!(vector("buy").cosine(vector("purchase")) > 0.6);
        assert!(vector("terminate").cosine(vector("end")) > 0.2);
        assert!(vector("data").cosine(vector("information")) > 0.2);
        assert!(vector("buy").cosine(vector("volcano")) < 0.3);
    }
}
