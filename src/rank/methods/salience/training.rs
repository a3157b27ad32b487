//! What the program in `tools/train` needs to fit the model. It is no part of the stable API.

pub use super::features::{ENGLISH_GROUP, FEATURES, Features};
pub use super::network::{HIDDEN, Layers, TENSORS};

use super::features::Evidence;
use crate::document::{BlockKind, Document, DocumentBuilder};
use crate::rank::ranker::Context;
use crate::rank::tuning::Tuning;
use crate::support::features::write_names;
use crate::text::{Analysis, Language, Offsets, SentenceId};

/// The entry of the model file's metadata that lists [`feature_names`], with spaces between.
pub const FEATURES_KEY: &str = "features";

/// Each sentence of English documents that are read together, with its features.
pub fn sentences(documents: &[Document]) -> Vec<(&str, Features)> {
    let analysis = Analysis::new(documents, Some(Language::ENGLISH), Offsets::OnDemand);
    let context = Context::new(&analysis, Tuning::DEFAULT, false);
    let evidence = Evidence::new(&context);
    analysis.sentences().map(|own| (analysis.raw(own), evidence.features(own))).collect()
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
    use safetensors::SafeTensors;

    use super::super::network::{Network, embedded_file};
    use super::*;

    #[test]
    fn the_embedded_model_has_the_features_and_shapes_of_the_code() {
        assert_eq!(Network::read(embedded_file()).err(), None);
        let (_, header) = SafeTensors::read_metadata(embedded_file()).unwrap();
        let stored = &header.metadata().as_ref().unwrap()[FEATURES_KEY];
        assert_eq!(stored.split(' ').collect::<Vec<_>>(), feature_names());
        assert_eq!(feature_names().len(), FEATURES);
    }

    #[test]
    fn a_tensor_of_another_shape_is_refused() {
        let mut file = embedded_file().to_vec();
        let at = memchr::memmem::find(&file, b"[84,48]").unwrap();
        file[at..at + 7].copy_from_slice(b"[48,84]");
        assert!(Network::read(&file).err().unwrap().contains("hidden.weight is F32 [48, 84]"));
    }
}
