//! What the program in `tools/train` needs to fit the model.

pub use super::features::{ENGLISH_GROUP, FEATURES, Features};
pub use super::network::{HIDDEN, INPUTS, OUTPUTS, Output, inputs};
pub use super::words::{
    OF_TEXT, PHRASES, SLOTS, SUMS, Vector, WIDTH, WORDS, WordWeights, Wording, text_shares,
};

use super::features::Evidence;
use crate::discourse::analyse;
use crate::document::{BlockKind, Document, DocumentBuilder};
use crate::rank::ranker::Context;
use crate::rank::tuning::Tuning;
use crate::support::features::write_names;
use crate::text::{Analysis, Language, Offsets, SentenceId};

/// A sentence of the body.
pub struct Sentence<'a> {
    /// As it is written.
    pub text: &'a str,
    /// With those that only English has.
    pub features: Features,
    /// The hash of each word's stem.
    pub stems: Vec<u32>,
    /// Those of the heading above it.
    pub heading: Vec<u32>,
}

/// The sentences of English documents that are read together.
pub fn sentences(documents: &[Document], with_asides: bool) -> Vec<Sentence<'_>> {
    let analyse = if with_asides { Analysis::new } else { analyse };
    let analysis = analyse(documents, Some(Language::ENGLISH), Offsets::OnDemand);
    let context = Context::new(&analysis, Tuning::DEFAULT, false);
    let (evidence, stems) = (Evidence::new(&context), stems_of(&analysis));
    let sentence = |own| Sentence {
        text: analysis.raw(own),
        features: evidence.features(own),
        stems: stems(own),
        heading: evidence.places[own].heading.map(&stems).unwrap_or_default(),
    };
    analysis.sentences().map(sentence).collect()
}

/// The hash of each word's stem in an English text.
pub fn stems(text: &str) -> Vec<u32> {
    let documents = [Document::from_text(text)];
    let analysis = Analysis::new(&documents, Some(Language::ENGLISH), Offsets::OnDemand);
    analysis.reading_order().into_iter().flat_map(stems_of(&analysis)).collect()
}

fn stems_of(analysis: &Analysis) -> impl Fn(SentenceId) -> Vec<u32> {
    let hashes: Vec<u32> = analysis.vocabulary.term_hashes().collect();
    move |span| analysis.words(span).map(|word| hashes[word.term]).collect()
}

/// The name of each feature, as `group.name`.
pub fn feature_names() -> Vec<String> {
    let mut builder = DocumentBuilder::new();
    builder.block(BlockKind::Paragraph, "Any sentence will do.");
    let (documents, mut names) = ([builder.finish()], Vec::new());
    let analysis = Analysis::new(&documents, Some(Language::ENGLISH), Offsets::OnDemand);
    Evidence::new(&Context::new(&analysis, Tuning::DEFAULT, false))
        .describe(SentenceId(0), &mut write_names(&mut names));
    names
}

#[cfg(test)]
mod tests {
    use super::super::network::{Network, embedded_file};
    use super::*;
    use crate::support::tensors::stored_feature_names;

    #[test]
    fn the_embedded_model_has_the_features_and_shapes_of_the_code() {
        assert_eq!(Network::read(embedded_file()).err(), None);
        assert_eq!(stored_feature_names(embedded_file()), feature_names());
        assert_eq!(feature_names().len(), FEATURES);
    }

    #[test]
    fn a_tensor_of_another_shape_is_refused() {
        let mut file = embedded_file().to_vec();
        let (shape, turned) = (format!("[{INPUTS},{HIDDEN}]"), format!("[{HIDDEN},{INPUTS}]"));
        let at = memchr::memmem::find(&file, shape.as_bytes()).unwrap();
        file[at..at + shape.len()].copy_from_slice(turned.as_bytes());
        assert!(Network::read(&file).err().unwrap().starts_with("hidden.weight is"));
    }
}
