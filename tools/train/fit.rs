//! Gradient descent (AdamW) on the cross-entropy between a document's targets and the softmax of
//! its sentences' outputs.

use summarize::training::{FEATURES, Features, HIDDEN, NEUTRAL_FEATURES, forward};

use crate::Example;

const EPOCHS: usize = 10;
const LEARNING_RATE: f32 = 0.003;
const WEIGHT_DECAY: f32 = 0.5;
const DOCUMENTS_A_STEP: usize = 8;
/// The share of documents that are shown without their English features, as other languages are.
const NEUTRAL_SHARE: f32 = 0.25;

type Layers = [[f32; HIDDEN]; FEATURES + 2];
static ZEROS: Layers = [[0.0; HIDDEN]; FEATURES + 2];

/// A fixed sequence of numbers from 0 to 1 (Knuth's linear congruential generator).
struct Random(u64);

impl Random {
    fn next(&mut self) -> f32 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }
}

/// One feature's values over all sentences.
#[derive(Clone, Copy)]
struct Spread {
    low: f32,
    high: f32,
    mean: f32,
    deviation: f32,
}

/// The parameters, in the order of the model's file.
pub fn fit(examples: &mut [Example]) -> Vec<f32> {
    let spreads: [Spread; FEATURES] = std::array::from_fn(|feature| spread(examples, feature));
    let mut layers = descend(examples, &spreads);
    // Standardizing the inputs becomes part of the first layer.
    for (feature, spread) in spreads.iter().enumerate() {
        layers[feature] = layers[feature].map(|weight| weight / spread.deviation);
        let weights = layers[feature];
        layers[FEATURES]
            .iter_mut()
            .zip(weights)
            .for_each(|(bias, weight)| *bias -= weight * spread.mean);
    }
    [&spreads.map(|spread| spread.low), &spreads.map(|spread| spread.high), layers.as_flattened()]
        .concat()
}

fn spread(examples: &[Example], feature: usize) -> Spread {
    let values =
        || examples.iter().flat_map(|example| &example.features).map(|features| features[feature]);
    let mean_of = |part: &dyn Fn(f32) -> f32| {
        (values().map(|value| f64::from(part(value))).sum::<f64>() / values().count() as f64) as f32
    };
    let mean = mean_of(&|value| value);
    let deviation = mean_of(&|value| (value - mean).powi(2)).sqrt().max(0.05);
    Spread {
        low: values().fold(0.0, f32::min),
        high: values().fold(0.0, f32::max),
        mean,
        deviation,
    }
}

fn descend(examples: &mut [Example], spreads: &[Spread; FEATURES]) -> Layers {
    let mut random = Random(1);
    let mut layers = ZEROS.map(|row| row.map(|_| 0.2 * (random.next() - 0.5)));
    let (mut momentum, mut variance) = (ZEROS, ZEROS);
    let (mut step, steps) = (0, EPOCHS * examples.len().div_ceil(DOCUMENTS_A_STEP));
    for _ in 0..EPOCHS {
        (1..examples.len()).for_each(|last| {
            examples.swap(last, (random.next() * (last + 1) as f32) as usize % (last + 1))
        });
        for batch in examples.chunks(DOCUMENTS_A_STEP) {
            let mut gradient = ZEROS;
            for example in batch {
                let shown = if random.next() < NEUTRAL_SHARE { NEUTRAL_FEATURES } else { FEATURES };
                let standardize = |features: &Features| -> Features {
                    std::array::from_fn(|i| {
                        (if i < shown { features[i] } else { 0.0 } - spreads[i].mean)
                            / spreads[i].deviation
                    })
                };
                add_gradient(
                    &layers,
                    &example.features.iter().map(standardize).collect::<Vec<_>>(),
                    example,
                    &mut gradient,
                );
            }
            step += 1;
            let rate =
                LEARNING_RATE * (1.0 - step as f32 / steps as f32) * (step as f32 / 100.0).min(1.0);
            let moments = momentum.as_flattened_mut().iter_mut().zip(variance.as_flattened_mut());
            for ((weight, slope), (momentum, variance)) in
                layers.as_flattened_mut().iter_mut().zip(gradient.as_flattened()).zip(moments)
            {
                *momentum += 0.1 * (slope - *momentum);
                *variance += 0.01 * (slope * slope - *variance);
                *weight -= rate * (*momentum / (variance.sqrt() + 1e-8) + WEIGHT_DECAY * *weight);
            }
        }
    }
    layers
}

fn add_gradient(layers: &Layers, inputs: &[Features], example: &Example, gradient: &mut Layers) {
    let passes: Vec<(f32, [f32; HIDDEN])> =
        inputs.iter().map(|input| forward(layers, input)).collect();
    let highest = passes.iter().map(|pass| pass.0).fold(f32::MIN, f32::max);
    let total: f32 = passes.iter().map(|pass| (pass.0 - highest).exp()).sum();
    for ((input, (output, hidden)), target) in inputs.iter().zip(&passes).zip(&example.targets) {
        let error = example.weight * ((output - highest).exp() / total - target);
        let slopes: [f32; HIDDEN] = std::array::from_fn(|unit| {
            if hidden[unit] > 0.0 { error * layers[FEATURES + 1][unit] } else { 0.0 }
        });
        for (row, value) in gradient.iter_mut().zip(input.iter().chain(&[1.0])) {
            row.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += value * slope);
        }
        gradient[FEATURES + 1].iter_mut().zip(hidden).for_each(|(sum, unit)| *sum += error * unit);
    }
}
