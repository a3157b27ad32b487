//! A network of one hidden layer.

use super::tensors::Tensors;

/// Its weights, for a hidden layer of `WIDTH` units.
#[derive(Clone, Copy)]
pub struct Layers<'a, const WIDTH: usize, const OUTPUTS: usize = 1> {
    /// One row for each input.
    pub hidden_weights: &'a [[f32; WIDTH]],
    /// The hidden layer's biases.
    pub hidden_biases: &'a [f32],
    /// For each output, each hidden unit's weight in it, then its bias.
    pub output_weights: &'a [f32],
}

impl<'a, const WIDTH: usize, const OUTPUTS: usize> Layers<'a, WIDTH, OUTPUTS> {
    /// The name and shape of each field's tensor.
    pub fn tensors(inputs: usize) -> [(&'static str, Vec<usize>); 3] {
        [
            ("hidden.weight", vec![inputs, WIDTH]),
            ("hidden.bias", vec![WIDTH]),
            ("output.weight", vec![OUTPUTS * (WIDTH + 1)]),
        ]
    }

    pub(crate) fn read(tensors: &Tensors<'a>, inputs: usize) -> Result<Self, String> {
        let [weights, biases, output] =
            Self::tensors(inputs).map(|(name, shape)| tensors.get(name, &shape));
        Ok(Self {
            hidden_weights: weights?.as_chunks().0,
            hidden_biases: biases?,
            output_weights: output?,
        })
    }

    /// The first output and the hidden layer.
    #[inline]
    pub fn forward(self, inputs: &[f32]) -> (f32, [f32; WIDTH]) {
        let hidden = self.hidden(inputs);
        (self.output(&hidden, 0), hidden)
    }

    /// The hidden layer.
    #[inline]
    pub fn hidden(self, inputs: &[f32]) -> [f32; WIDTH] {
        let mut hidden = [0.0; WIDTH];
        hidden.copy_from_slice(self.hidden_biases);
        for (&input, weights) in inputs.iter().zip(self.hidden_weights) {
            add_scaled(&mut hidden, weights, input);
        }
        hidden.map(|sum| sum.max(0.0))
    }

    /// The output of this number.
    #[inline]
    pub fn output(self, hidden: &[f32; WIDTH], number: usize) -> f32 {
        let weights = &self.output_weights[number * (WIDTH + 1)..];
        dot(hidden, &weights[..WIDTH]) + weights[WIDTH]
    }
}

/// Adds `scale` times `values` to `sums`.
#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], values: &[f32; N], scale: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value);
}

/// The sum of the products of two lists of one length.
#[inline]
pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    // Four sums at a time do not wait for one another.
    let ((left_fours, left_rest), (right_fours, right_rest)) =
        (left.as_chunks::<4>(), right.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (left, right) in left_fours.iter().zip(right_fours) {
        (0..4).for_each(|lane| sums[lane] += left[lane] * right[lane]);
    }
    left_rest
        .iter()
        .zip(right_rest)
        .fold(sums.iter().sum(), |sum, (left, right)| sum + left * right)
}

/// The probability with these log-odds.
#[inline]
pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
