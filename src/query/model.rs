//! The model: one hidden layer from a sentence's features to the log-odds that it answers,
//! against there being no answer in the text.

use std::sync::LazyLock;

use super::features::{FEATURES, Features};
use crate::support::network::Layers;
use crate::support::tensors::{Tensors, embedded};

/// The width of the hidden layer.
pub const HIDDEN: usize = 96;

fn embedded_file() -> &'static [u8] {
    embedded!("questions.safetensors")
}

pub(super) fn predict(features: &Features) -> f32 {
    static LAYERS: LazyLock<Layers<HIDDEN>> = LazyLock::new(|| {
        let layers = Tensors::new(embedded_file()).and_then(|file| Layers::read(&file, FEATURES));
        layers.expect("a test holds the model's file to the code")
    });
    LAYERS.forward(features).0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::query::training::feature_names;
    use crate::support::tensors::stored_feature_names;

    #[test]
    fn the_file_was_fitted_on_the_features_of_the_code() {
        assert_eq!(stored_feature_names(embedded_file()), feature_names());
        assert!(predict(&[0.0; FEATURES]).is_finite());
    }
}
