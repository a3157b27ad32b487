//! Gradient descent (AdamW) on the cross-entropy between a document's targets and the softmax of
//! its sentences' outputs.

use fastrand::Rng;
use summarize::training::{ENGLISH_GROUP, FEATURES, Features, HIDDEN, Layers, feature_names};

use crate::Example;

const EPOCHS: usize = 10;
const LEARNING_RATE: f32 = 0.003;
const WEIGHT_DECAY: f32 = 0.5;
const DOCUMENTS_A_STEP: usize = 8;
/// The share of documents that are shown without their English features, as other languages are.
const NEUTRAL_SHARE: f32 = 0.25;

const WARM_UP_STEPS: f32 = 100.0;
/// How fast Adam's two averages follow the slope, and what keeps it from dividing by zero.
const MOMENTUM_RATE: f32 = 0.1;
const VARIANCE_RATE: f32 = 0.01;
const EPSILON: f32 = 1e-8;
/// The width of the range that the first weights are drawn from.
const FIRST_SPREAD: f32 = 0.2;
/// A feature that hardly varies is not blown up by more than one over this.
const LEAST_DEVIATION: f32 = 0.05;

/// A row of weights for each feature, then the hidden biases, then the output's weights.
type Parameters = [[f32; HIDDEN]; FEATURES + 2];
static ZEROS: Parameters = [[0.0; HIDDEN]; FEATURES + 2];

/// One feature's values over all sentences.
#[derive(Clone, Copy)]
struct Spread {
    low: f32,
    high: f32,
    mean: f32,
    deviation: f32,
}

/// The model's tensors, in the order of `TENSORS`.
pub fn fit(examples: &mut [Example]) -> [Vec<f32>; 5] {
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
    [
        spreads.map(|spread| spread.low).into(),
        spreads.map(|spread| spread.high).into(),
        layers[..FEATURES].as_flattened().into(),
        layers[FEATURES].into(),
        layers[FEATURES + 1].into(),
    ]
}

fn spread(examples: &[Example], feature: usize) -> Spread {
    let values =
        || examples.iter().flat_map(|example| &example.features).map(|features| features[feature]);
    let mean_of = |part: &dyn Fn(f32) -> f32| {
        (values().map(|value| f64::from(part(value))).sum::<f64>() / values().count() as f64) as f32
    };
    let mean = mean_of(&|value| value);
    let deviation = mean_of(&|value| (value - mean).powi(2)).sqrt().max(LEAST_DEVIATION);
    Spread {
        low: values().fold(0.0, f32::min),
        high: values().fold(0.0, f32::max),
        mean,
        deviation,
    }
}

fn descend(examples: &mut [Example], spreads: &[Spread; FEATURES]) -> Parameters {
    let mut random = Rng::with_seed(1);
    let is_english: Vec<bool> =
        feature_names().iter().map(|name| name.starts_with(ENGLISH_GROUP)).collect();
    let mut layers = ZEROS.map(|row| row.map(|_| FIRST_SPREAD * (random.f32() - 0.5)));
    let (mut momentum, mut variance) = (ZEROS, ZEROS);
    let (mut step, steps) = (0, EPOCHS * examples.len().div_ceil(DOCUMENTS_A_STEP));
    for _ in 0..EPOCHS {
        random.shuffle(examples);
        for batch in examples.chunks(DOCUMENTS_A_STEP) {
            let mut gradient = ZEROS;
            for example in batch {
                let is_neutral = random.f32() < NEUTRAL_SHARE;
                let standardize = |features: &Features| -> Features {
                    std::array::from_fn(|i| {
                        (if is_neutral && is_english[i] { 0.0 } else { features[i] }
                            - spreads[i].mean)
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
            let rate = LEARNING_RATE
                * (1.0 - step as f32 / steps as f32)
                * (step as f32 / WARM_UP_STEPS).min(1.0);
            let moments = momentum.as_flattened_mut().iter_mut().zip(variance.as_flattened_mut());
            for ((weight, slope), (momentum, variance)) in
                layers.as_flattened_mut().iter_mut().zip(gradient.as_flattened()).zip(moments)
            {
                *momentum += MOMENTUM_RATE * (slope - *momentum);
                *variance += VARIANCE_RATE * (slope * slope - *variance);
                *weight -=
                    rate * (*momentum / (variance.sqrt() + EPSILON) + WEIGHT_DECAY * *weight);
            }
        }
    }
    layers
}

fn add_gradient(
    layers: &Parameters,
    inputs: &[Features],
    example: &Example,
    gradient: &mut Parameters,
) {
    let network = Layers {
        hidden_weights: &layers[..FEATURES],
        hidden_biases: &layers[FEATURES],
        output_weights: &layers[FEATURES + 1],
    };
    let passes: Vec<(f32, [f32; HIDDEN])> =
        inputs.iter().map(|input| network.forward(input)).collect();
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
