//! The model: one hidden layer from a sentence's features to its log-score.

use std::sync::LazyLock;

use super::features::{FEATURES, Features};
use crate::support::network::Layers;
use crate::support::tensors::{Tensors, embedded};

/// The width of the hidden layer.
pub const HIDDEN: usize = 48;

pub(super) fn embedded_file() -> &'static [u8] {
    embedded!("salience.safetensors")
}

pub(super) struct Network<'a> {
    /// The range of each feature in training.
    lowest: &'a [f32],
    highest: &'a [f32],
    layers: Layers<'a, HIDDEN>,
}

impl<'a> Network<'a> {
    pub fn embedded() -> &'static Network<'static> {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| {
            Network::read(embedded_file()).expect("a test holds the model's file to the code")
        });
        &NETWORK
    }

    pub fn read(file: &'a [u8]) -> Result<Self, String> {
        let tensors = Tensors::new(file)?;
        Ok(Self {
            lowest: tensors.get("input.lowest", &[FEATURES])?,
            highest: tensors.get("input.highest", &[FEATURES])?,
            layers: Layers::read(&tensors, FEATURES)?,
        })
    }

    /// The log-score of a sentence.
    pub fn predict(&self, features: &Features) -> f32 {
        // A book is far longer than any training text, and the network must not extrapolate.
        let (lowest, highest) = (&self.lowest[..FEATURES], &self.highest[..FEATURES]);
        self.layers
            .forward(&std::array::from_fn::<_, FEATURES, _>(|i| {
                features[i].max(lowest[i]).min(highest[i])
            }))
            .0
    }
}
