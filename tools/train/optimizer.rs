//! Gradient descent: AdamW with a warm-up and a rate that falls to zero.

const WARM_UP_STEPS: f32 = 100.0;
/// Adam's `1 − β₁` and `1 − β₂`, and its `ε`, which keeps a step from dividing by zero.
const MOMENTUM_RATE: f32 = 0.1;
const VARIANCE_RATE: f32 = 0.01;
const EPSILON: f32 = 1e-8;

/// Weights that are being fitted. Add to `gradients`, then take a step.
pub struct Parameters {
    pub values: Vec<f32>,
    pub gradients: Vec<f32>,
    momentum: Vec<f32>,
    variance: Vec<f32>,
    decay: f32,
}

pub struct Schedule {
    highest_rate: f32,
    steps: usize,
    taken: usize,
}

impl Schedule {
    pub fn new(highest_rate: f32, steps: usize) -> Self {
        Self { highest_rate, steps, taken: 0 }
    }

    pub fn next_rate(&mut self) -> f32 {
        self.taken += 1;
        let taken = self.taken as f32;
        self.highest_rate * (1.0 - taken / self.steps as f32) * (taken / WARM_UP_STEPS).min(1.0)
    }
}

impl Parameters {
    pub fn new(values: Vec<f32>, decay: f32) -> Self {
        let zeros = vec![0.0; values.len()];
        Self { values, gradients: zeros.clone(), momentum: zeros.clone(), variance: zeros, decay }
    }

    /// `count` weights drawn from a range of that `width` around zero.
    pub fn random(count: usize, width: f32, decay: f32, random: &mut fastrand::Rng) -> Self {
        Self::new((0..count).map(|_| width * (random.f32() - 0.5)).collect(), decay)
    }

    pub fn step(&mut self, rate: f32) {
        let moments = self.momentum.iter_mut().zip(&mut self.variance);
        for ((value, gradient), (momentum, variance)) in
            self.values.iter_mut().zip(&mut self.gradients).zip(moments)
        {
            // The epsilon keeps an unused weight's averages from becoming denormal, which is slow.
            let gradient = std::mem::take(gradient);
            *momentum += MOMENTUM_RATE * (gradient - *momentum) + EPSILON * EPSILON;
            *variance += VARIANCE_RATE * (gradient * gradient - *variance) + EPSILON * EPSILON;
            *value -= rate * (*momentum / (variance.sqrt() + EPSILON) + self.decay * *value);
        }
    }
}
