//! Fitting a network of one hidden layer.

use summarize::training::{Layers, add_scaled};

use crate::model_file::ModelFile;
use crate::optimizer::Parameters;

/// The width of the range that the first weights are drawn from.
const FIRST_SPREAD: f32 = 0.2;
/// An input that hardly varies is not blown up by more than one over this.
const LEAST_DEVIATION: f32 = 0.05;

pub struct Network<const WIDTH: usize, const OUTPUTS: usize = 1> {
    /// A row of weights for each input, then the hidden biases, then the outputs' weights.
    pub parameters: Parameters,
    /// Each input's mean and deviation. The network is fitted on standardized inputs.
    scales: Vec<(f32, f32)>,
}

impl<const WIDTH: usize, const OUTPUTS: usize> Network<WIDTH, OUTPUTS> {
    /// A network for inputs like `examples`, followed by `learned` ones that need no standardizing.
    pub fn new<'a>(
        examples: impl Iterator<Item = &'a [f32]>,
        learned: usize,
        decay: f32,
        random: &mut fastrand::Rng,
    ) -> Self {
        let (mut count, mut sums) = (0.0, Vec::<(f64, f64)>::new());
        for inputs in examples {
            sums.resize(inputs.len(), (0.0, 0.0));
            count += 1.0;
            for ((sum, squares), &input) in sums.iter_mut().zip(inputs) {
                (*sum, *squares) = (*sum + f64::from(input), *squares + f64::from(input * input));
            }
        }
        let scale = |&(sum, squares): &(f64, f64)| {
            let variance = (squares / count - (sum / count).powi(2)).max(0.0);
            ((sum / count) as f32, (variance.sqrt() as f32).max(LEAST_DEVIATION))
        };
        let scales: Vec<_> = sums.iter().map(scale).chain(vec![(0.0, 1.0); learned]).collect();
        let count = (scales.len() + 1) * WIDTH + OUTPUTS * (WIDTH + 1);
        Self { parameters: Parameters::random(count, FIRST_SPREAD, decay, random), scales }
    }

    pub fn standardize(&self, inputs: &mut [f32]) {
        let scaled = inputs.iter_mut().zip(&self.scales);
        scaled.for_each(|(input, (mean, deviation))| *input = (*input - mean) / deviation);
    }

    pub fn layers(&self) -> Layers<'_, WIDTH, OUTPUTS> {
        let (weights, rest) = self.parameters.values.split_at(self.scales.len() * WIDTH);
        let (hidden_biases, output_weights) = rest.split_at(WIDTH);
        Layers { hidden_weights: weights.as_chunks().0, hidden_biases, output_weights }
    }

    /// Backpropagates one pass, given the gradient of the loss at each output in `errors`. Returns
    /// the gradients at the hidden units, before their activation.
    pub fn learn(
        &mut self,
        inputs: &[f32],
        hidden: &[f32; WIDTH],
        errors: [f32; OUTPUTS],
    ) -> [f32; WIDTH] {
        let mut gradients = [0.0; WIDTH];
        for (weights, error) in self.layers().output_weights.chunks(WIDTH + 1).zip(errors) {
            gradients
                .iter_mut()
                .zip(weights)
                .for_each(|(gradient, weight)| *gradient += error * weight);
        }
        let gradients =
            std::array::from_fn(|unit| if hidden[unit] > 0.0 { gradients[unit] } else { 0.0 });
        let (rows, outputs) = self.parameters.gradients.split_at_mut((inputs.len() + 1) * WIDTH);
        for (row, &input) in rows.as_chunks_mut().0.iter_mut().zip(inputs.iter().chain(&[1.0])) {
            add_scaled(row, &gradients, input);
        }
        for (output, error) in outputs.chunks_mut(WIDTH + 1).zip(errors) {
            let units = output.iter_mut().zip(hidden.iter().chain(&[1.0]));
            units.for_each(|(sum, unit)| *sum += error * unit);
        }
        gradients
    }

    /// Adds the layers to `file`, with the standardizing of the inputs folded into the first.
    pub fn save(&self, file: &mut ModelFile) {
        let Layers { hidden_weights, hidden_biases, output_weights } = self.layers();
        let (mut weights, mut biases) = (Vec::new(), hidden_biases.to_vec());
        for (row, (mean, deviation)) in hidden_weights.iter().zip(&self.scales) {
            let row = row.map(|weight| weight / deviation);
            biases.iter_mut().zip(row).for_each(|(bias, weight)| *bias -= weight * mean);
            weights.extend(row);
        }
        let tensors = Layers::<WIDTH, OUTPUTS>::tensors(self.scales.len());
        for ((name, shape), values) in
            tensors.into_iter().zip([&weights[..], &biases, output_weights])
        {
            file.add(name, &shape, values);
        }
    }
}
