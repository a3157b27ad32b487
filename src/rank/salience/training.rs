//! What the program in `tools/train` needs to fit the model. It is no part of the stable API.

pub use super::features::{FEATURES, Features, NEUTRAL_FEATURES};
pub use super::network::{HIDDEN, forward};

use super::features::Context;
use crate::rank::matrix::Matrix;
use crate::text::Text;
use crate::{Document, Language};

/// Each sentence of English documents that are read together, with its features.
pub fn sentences(documents: &[Document]) -> Vec<(&str, Features)> {
    let text = Text::new(documents, Some(Language::ENGLISH));
    let matrix = Matrix::new(&text);
    let context = Context::new(&text, &matrix);
    (0..text.sentence_count)
        .map(|sentence| (text.raw(sentence), context.features(sentence).0))
        .collect()
}
