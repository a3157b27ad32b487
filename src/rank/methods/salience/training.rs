//! What the program in `tools/train` needs to fit the model.

pub use super::features::{ENGLISH_GROUP, FEATURES, Features};
pub use super::network::HIDDEN;

use super::features::Evidence;
use crate::discourse::analyse;
use crate::document::{BlockKind, Document, DocumentBuilder};
use crate::rank::ranker::Context;
use crate::rank::tuning::Tuning;
use crate::support::features::write_names;
use crate::text::{Analysis, Language, Offsets, SentenceId};

/// Each sentence of English documents that are read together, with its features.
pub fn sentences(documents: &[Document]) -> Vec<(&str, Features)> {
    let analysis = analyse(documents, Some(Language::ENGLISH), Offsets::OnDemand);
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
        let at = memchr::memmem::find(&file, b"[84,48]").unwrap();
        file[at..at + 7].copy_from_slice(b"[48,84]");
        assert!(Network::read(&file).err().unwrap().contains("hidden.weight is (F32, [48, 84])"));
    }
}
