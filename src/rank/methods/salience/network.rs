//! The model: one hidden layer from a sentence's features and words to its two log-scores.

use std::sync::LazyLock;

use super::features::{FEATURES, Features};
use super::words::{PHRASES, SLOTS, SUMS, Vector, WIDTH, WORDS, WordWeights, Wording};
use crate::support::network::Layers;
use crate::support::tensors::{Tensors, embedded};
use crate::text::WordTable;

/// The features, then the sums of stem vectors.
pub const INPUTS: usize = FEATURES + SUMS * WIDTH;
/// The width of the hidden layer.
pub const HIDDEN: usize = 48;
/// One for each [`Output`].
pub const OUTPUTS: usize = 2;

/// What a score is for.
#[derive(Clone, Copy)]
pub enum Output {
    /// Saying what an abstract would.
    Summary,
    /// Telling a reader what they must know.
    Brief,
}

pub(super) fn embedded_file() -> &'static [u8] {
    embedded!("salience.safetensors")
}

pub(super) struct Network<'a> {
    pub table: WordTable<'a>,
    pub words: WordWeights<'a, OUTPUTS>,
    /// The range of each feature in training.
    lowest: &'a [f32],
    highest: &'a [f32],
    layers: Layers<'a, HIDDEN, OUTPUTS>,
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
            table: WordTable(tensors.get::<u32>("words.table", &[SLOTS, 2])?.as_chunks().0),
            words: WordWeights {
                vectors: tensors.get("words.vector", &[WORDS, WIDTH])?.as_chunks().0,
                phrases: tensors.get("phrases.weight", &[PHRASES, OUTPUTS])?.as_chunks().0,
            },
            lowest: tensors.get("input.lowest", &[FEATURES])?,
            highest: tensors.get("input.highest", &[FEATURES])?,
            layers: Layers::read(&tensors, INPUTS)?,
        })
    }

    /// The log-score of a sentence.
    pub fn predict(
        &self,
        features: &Features,
        wording: Wording,
        of_text: Vector,
        output: Output,
    ) -> f32 {
        // A book is far longer than any training text, and the network must not extrapolate.
        let (lowest, highest) = (&self.lowest[..FEATURES], &self.highest[..FEATURES]);
        let features = std::array::from_fn(|i| features[i].max(lowest[i]).min(highest[i]));
        let (sums, of_phrases) = self.words.read(wording, of_text);
        let hidden = self.layers.hidden(&inputs(&features, &sums));
        self.layers.output(&hidden, output as usize) + of_phrases[output as usize]
    }
}

/// The inputs of the hidden layer, in order.
#[inline]
pub fn inputs(features: &Features, sums: &[Vector; SUMS]) -> [f32; INPUTS] {
    let mut inputs = [0.0; INPUTS];
    inputs[..FEATURES].copy_from_slice(features);
    inputs[FEATURES..].copy_from_slice(sums.as_flattened());
    inputs
}
