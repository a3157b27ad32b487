//! The one power iteration.

/// The damping factor of both papers.
pub const DEFAULT_DAMPING: f64 = 0.85;

/// Repeats `p = (1 − d) / N + d × spread(p)` until one step changes less than `tolerance` in all.
///
/// `spread` must not increase the sum of the scores.
pub(crate) fn iterate(
    mut scores: Vec<f64>,
    damping: f64,
    tolerance: f64,
    mut spread: impl FnMut(&[f64]) -> Vec<f64>,
) -> Vec<f64> {
    let teleport = (1.0 - damping) / scores.len() as f64;
    // Each step shrinks the change by the damping factor, so only rounding could need more.
    let first_change = 2.0 * (1.0 + scores.iter().sum::<f64>());
    let most_steps = 2.0 + (tolerance / first_change).ln() / damping.ln();
    for _ in 0..most_steps.ceil() as usize {
        let mut change = 0.0;
        let received = spread(&scores);
        for (score, received) in scores.iter_mut().zip(received) {
            let next = teleport + damping * received;
            change += (next - *score).abs();
            *score = next;
        }
        if change < tolerance {
            break;
        }
    }
    scores
}
