//! The nearest English stem for the common stems of nine languages. The models know English, and
//! read those languages through it.

use std::sync::LazyLock;

use crate::language::Language;
use crate::support::key::Key;
use crate::support::tensors::{Tensors, embedded};

/// The languages of `tools/translations.py`.
const TRANSLATED: [&str; 9] = ["de", "es", "fr", "it", "ja", "nl", "pt", "ru", "zh"];

/// Pairs of a stem's [`key`] and the hash of the English stem, in rising order.
static PAIRS: LazyLock<&[[u32; 2]]> = LazyLock::new(|| {
    let read = || Tensors::new(embedded!("translations.safetensors"))?.rows("pairs");
    read().expect("a test holds the file of translations to the code")
});

/// What the table knows a stem by.
pub(crate) fn key(stem: Key, language: Language) -> u32 {
    stem.stable_hash() ^ Key::new(language.code()).stable_hash()
}

/// The hash of the English stem that stands for `stem`. One without a translation stands for itself,
/// as names and loan words do. In a language that the models do not read, none has a hash.
pub(crate) fn english_hash(stem: Key, language: Language) -> Option<u32> {
    if language == Language::ENGLISH {
        return Some(stem.stable_hash());
    }
    let pairs = TRANSLATED.contains(&language.code()).then(|| *PAIRS)?;
    let found = pairs.binary_search_by_key(&key(stem, language), |pair| pair[0]);
    Some(found.map_or(stem.stable_hash(), |at| pairs[at][1]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::normalize;

    #[test]
    fn a_common_word_has_the_hash_of_its_translation() {
        let hash = |word, code: &str| {
            let language = code.parse().unwrap();
            english_hash(normalize(word, language).stem, language)
        };
        for (word, code) in [("Wasser", "de"), ("agua", "es"), ("воды", "ru"), ("水", "zh")] {
            assert_eq!(hash(word, code), hash("water", "en"), "{word}");
        }
        assert_eq!(hash("vesi", "fi"), None);
    }
}
