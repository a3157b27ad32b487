//! Scores as they are compared and reported.

const SIGNIFICANT_DIGITS: i32 = 8;
/// Scaling a smaller score up to its digits would overflow.
const SMALLEST_SCORE: f64 = 1e-290;

/// Rounds to eight significant digits, so that the order of a sum breaks no tie.
pub(crate) fn round_score(score: f64) -> f64 {
    if score.abs() < SMALLEST_SCORE {
        return 0.0;
    }
    let scale = 10_f64.powi(SIGNIFICANT_DIGITS - 1 - score.abs().log10().floor() as i32);
    (score * scale).round() / scale
}

/// A key that sorts the highest score first.
pub(crate) fn descending(score: f64) -> u64 {
    const SIGN_BIT: u64 = 1 << 63;
    // Adding zero turns a negative zero into a positive one.
    let bits = (score + 0.0).to_bits();
    if score < 0.0 { bits } else { !bits & !SIGN_BIT }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn negative_scores_round_and_sort_as_numbers() {
        assert_eq!(round_score(-1.234_567_891), -1.234_567_9);
        assert!([7.0, 0.5, 0.0, -0.5, -7.0].map(descending).is_sorted_by(|a, b| a < b));
        assert_eq!(descending(-0.0), descending(0.0));
    }
}
