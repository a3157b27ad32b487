//! The opening sentences: the baseline to beat on news.

use crate::text::Text;

/// The reciprocal of each sentence's place in its own document.
pub(super) fn scores(text: &Text) -> Vec<f64> {
    let places = text.sentences_by_document().flat_map(|sentences| 1..=sentences.len());
    places.map(|place| (place as f64).recip()).collect()
}
