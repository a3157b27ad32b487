//! The model: one hidden layer from a sentence's features to its log-score.

use std::sync::LazyLock;

use super::features::{FEATURES, Features};
use crate::support::tensors::{Tensors, embedded};

/// The width of the hidden layer.
pub const HIDDEN: usize = 48;

/// The name and shape of each tensor in the model's file, in the order of [`Network`]'s fields.
pub const TENSORS: [(&str, &[usize]); 5] = [
    ("input.lowest", &[FEATURES]),
    ("input.highest", &[FEATURES]),
    ("hidden.weight", &[FEATURES, HIDDEN]),
    ("hidden.bias", &[HIDDEN]),
    ("output.weight", &[HIDDEN]),
];

pub(super) fn embedded_file() -> &'static [u8] {
    embedded!("salience.safetensors")
}

pub(super) struct Network<'a> {
    /// The range of each feature in training.
    lowest: &'a [f32],
    highest: &'a [f32],
    layers: Layers<'a>,
}

/// The weights that training fits.
#[derive(Clone, Copy)]
pub struct Layers<'a> {
    /// One row for each feature.
    pub hidden_weights: &'a [[f32; HIDDEN]],
    /// The hidden layer's biases.
    pub hidden_biases: &'a [f32],
    /// Each hidden unit's weight in the output.
    pub output_weights: &'a [f32],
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
        let [lowest, highest, weights, biases, output] =
            TENSORS.map(|(name, shape)| tensors.floats(name, shape));
        let layers = Layers {
            hidden_weights: weights?.as_chunks().0,
            hidden_biases: biases?,
            output_weights: output?,
        };
        Ok(Self { lowest: lowest?, highest: highest?, layers })
    }

    /// The log-score of a sentence.
    pub fn predict(&self, features: &Features) -> f32 {
        // A book is far longer than any training text, and the network must not extrapolate.
        let (lowest, highest) = (&self.lowest[..FEATURES], &self.highest[..FEATURES]);
        self.layers.forward(&std::array::from_fn(|i| features[i].max(lowest[i]).min(highest[i]))).0
    }
}

impl Layers<'_> {
    /// The output and the hidden layer.
    pub fn forward(self, inputs: &Features) -> (f32, [f32; HIDDEN]) {
        let mut hidden = [0.0; HIDDEN];
        hidden.copy_from_slice(self.hidden_biases);
        for (input, weights) in inputs.iter().zip(self.hidden_weights) {
            hidden.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += input * weight);
        }
        hidden = hidden.map(|sum| sum.max(0.0));
        (hidden.iter().zip(self.output_weights).map(|(unit, weight)| unit * weight).sum(), hidden)
    }
}
