//! The model: one hidden layer from a sentence's features to its log-score.

use super::features::{FEATURES, Features};

/// The width of the hidden layer.
pub const HIDDEN: usize = 48;
/// The lowest and highest value of each feature, each feature's weights, the hidden layer's
/// biases, and its weights in the output.
const PARAMETERS: usize = 2 * FEATURES + (FEATURES + 2) * HIDDEN;

/// `data/salience.bin` holds the parameters as little-endian floats.
static EMBEDDED: [f32; PARAMETERS] = {
    let words = include_bytes!("../../../data/salience.bin").as_chunks::<4>().0;
    let (mut parameters, mut index) = ([0.0; PARAMETERS], 0);
    // After a change of shape the file is stale, but the program that refits it must build.
    while index < PARAMETERS && index < words.len() {
        parameters[index] = f32::from_le_bytes(words[index]);
        index += 1;
    }
    parameters
};

/// The log-score of a sentence.
pub(super) fn predict(features: &Features) -> f32 {
    let (bounds, layers) = EMBEDDED.split_at(2 * FEATURES);
    // A book is far longer than any training text, and the network must not extrapolate.
    let inputs = std::array::from_fn(|i| features[i].max(bounds[i]).min(bounds[FEATURES + i]));
    forward(layers.as_chunks().0, &inputs).0
}

/// The output and the hidden layer, given one row of `layers` for each feature, then the
/// biases, then the output's weights.
pub fn forward(layers: &[[f32; HIDDEN]], inputs: &Features) -> (f32, [f32; HIDDEN]) {
    let mut hidden = layers[FEATURES];
    for (input, weights) in inputs.iter().zip(layers) {
        hidden.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += input * weight);
    }
    hidden = hidden.map(|sum| sum.max(0.0));
    (hidden.iter().zip(&layers[FEATURES + 1]).map(|(unit, weight)| unit * weight).sum(), hidden)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_embedded_model_has_the_shape_of_the_code() {
        assert_eq!(include_bytes!("../../../data/salience.bin").len(), 4 * super::PARAMETERS);
    }
}
