//! One score over many documents.

use serde::Serialize;

/// The 97.5th percentile of Student's t for 1 to 10 degrees of freedom.
const STUDENT_T: [f64; 10] =
    [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228];

/// The spread of a score over documents.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Statistics {
    /// The arithmetic mean.
    pub mean: f64,
    /// The highest value.
    pub best: f64,
    /// The lowest value.
    pub worst: f64,
    /// `best − worst`.
    pub range: f64,
    /// `100 × range / mean`, as Rautaray, Panigrahi and Nayak define it. This is not the usual
    /// coefficient of variation, which divides the standard deviation.
    pub cv: f64,
    /// The 95% confidence interval of the mean, by Student's t. One value has none.
    pub interval: Option<[f64; 2]>,
}

impl Statistics {
    /// The statistics of scores from 0 to 1, unless there are none.
    pub fn new(values: &[f64]) -> Option<Self> {
        let best = values.iter().copied().reduce(f64::max)?;
        let worst = values.iter().copied().reduce(f64::min)?;
        let (count, range) = (values.len() as f64, best - worst);
        let mean = values.iter().sum::<f64>() / count;
        let interval = (values.len() > 1).then(|| {
            let freedom = count - 1.0;
            let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / freedom;
            // Past the table, Fisher's expansion is right to three places.
            let expansion =
                1.96 + 2.3723 / freedom + 2.8225 / freedom.powi(2) + 2.556 / freedom.powi(3);
            let margin =
                STUDENT_T.get(values.len() - 2).unwrap_or(&expansion) * (variance / count).sqrt();
            [(mean - margin).max(0.0), (mean + margin).min(1.0)]
        });
        Some(Self {
            mean,
            best,
            worst,
            range,
            cv: if mean > 0.0 { 100.0 * range / mean } else { 0.0 },
            interval,
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_papers_six_scores_give_its_figures() {
        let found = super::Statistics::new(&[0.833, 0.695, 0.892, 0.794, 0.849, 0.850]).unwrap();
        assert_eq!(
            format!("{:.3} {:.3} {:.1}", found.range, found.mean, found.cv),
            "0.197 0.819 24.1"
        );
        assert_eq!(format!("{:.3?}", found.interval.unwrap()), "[0.747, 0.891]");
    }
}
