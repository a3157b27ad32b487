//! Fitting a network of one hidden layer.

use summarize::training::Layers;

use crate::model_file::ModelFile;
use crate::optimizer::Parameters;

/// The width of the range that the first weights are drawn from.
const FIRST_SPREAD: f32 = 0.2;
/// An input that hardly varies is not blown up by more than one over this.
const LEAST_DEVIATION: f32 = 0.05;

pub struct Network<const WIDTH: usize> {
    /// A row of weights for each input, then the hidden biases, then the output's weights.
    pub parameters: Parameters,
    /// Each input's mean and deviation. The network is fitted on standardized inputs.
    scales: Vec<(f32, f32)>,
}

impl<const WIDTH: usize> Network<WIDTH> {
    pub fn new<'a>(
        examples: impl Iterator<Item = &'a [f32]>,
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
        let parameters =
            Parameters::random((sums.len() + 2) * WIDTH + 1, FIRST_SPREAD, decay, random);
        Self { parameters, scales: sums.iter().map(scale).collect() }
    }

    pub fn standardize(&self, inputs: &mut [f32]) {
        let scaled = inputs.iter_mut().zip(&self.scales);
        scaled.for_each(|(input, (mean, deviation))| *input = (*input - mean) / deviation);
    }

    pub fn layers(&self) -> Layers<'_, WIDTH> {
        let (weights, rest) = self.parameters.values.split_at(self.scales.len() * WIDTH);
        let (hidden_biases, output_weights) = rest.split_at(WIDTH);
        Layers { hidden_weights: weights.as_chunks().0, hidden_biases, output_weights }
    }

    /// Adds the slopes of one pass whose output should fall by `error`. Gives those of the hidden
    /// units' sums.
    pub fn learn(&mut self, inputs: &[f32], hidden: &[f32; WIDTH], error: f32) -> [f32; WIDTH] {
        let output_weights = self.layers().output_weights;
        let slopes: [f32; WIDTH] = std::array::from_fn(|unit| {
            if hidden[unit] > 0.0 { error * output_weights[unit] } else { 0.0 }
        });
        let (rows, output) = self.parameters.slopes.split_at_mut((inputs.len() + 1) * WIDTH);
        for (row, input) in
            rows.as_chunks_mut::<WIDTH>().0.iter_mut().zip(inputs.iter().chain(&[1.0]))
        {
            row.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += input * slope);
        }
        output
            .iter_mut()
            .zip(hidden.iter().chain(&[1.0]))
            .for_each(|(sum, unit)| *sum += error * unit);
        slopes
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
        let tensors = Layers::<WIDTH>::tensors(self.scales.len());
        for ((name, shape), values) in
            tensors.into_iter().zip([&weights[..], &biases, output_weights])
        {
            file.add(name, &shape, values);
        }
    }
}
