//! The one power iteration.

/// The damping factor of both papers.
pub(crate) const DEFAULT_DAMPING: f64 = 0.85;

/// The rule `p = (1 − d) / N + d × received`.
#[derive(Clone, Copy)]
pub(crate) struct Rule {
    teleport: f64,
    damping: f64,
}

impl Rule {
    /// Gives how much the score changed.
    #[inline]
    pub fn apply(self, score: &mut f64, received: f64) -> f64 {
        let next = self.teleport + self.damping * received;
        (next - std::mem::replace(score, next)).abs()
    }
}

/// Repeats `step` until it changes less than `tolerance` in all.
///
/// A step applies the rule to each score, with what that gets from the scores as they were, and
/// gives the sum of the changes. No more may be received than was sent.
pub(crate) fn iterate(
    mut scores: Vec<f64>,
    damping: f64,
    tolerance: f64,
    mut step: impl FnMut(&mut [f64], Rule) -> f64,
) -> Vec<f64> {
    let rule = Rule { teleport: (1.0 - damping) / scores.len() as f64, damping };
    // Each step shrinks the change by the damping factor, so only rounding could need more.
    let first_change = 2.0 * (1.0 + scores.iter().sum::<f64>());
    let most_steps = 2.0 + (tolerance / first_change).ln() / damping.ln();
    for _ in 0..most_steps.ceil() as usize {
        if step(&mut scores, rule) < tolerance {
            break;
        }
    }
    scores
}

/// Classic PageRank on `count` nodes; the scores sum to 1.
///
/// `weigh(x)` gives each node the sum of `x` over its incoming edges, each times its weight, and
/// `totals` are the weights that leave each node. A node without any spreads its score evenly.
pub(crate) fn classic(
    totals: &[f64],
    damping: f64,
    weigh: impl Fn(&[f64]) -> Vec<f64>,
) -> Vec<f64> {
    const TOLERANCE: f64 = 1e-6;
    let count = totals.len() as f64;
    let inverses: Vec<f64> =
        totals.iter().map(|&total| if total > 0.0 { total.recip() } else { 0.0 }).collect();
    let sinks: Vec<usize> = (0..totals.len()).filter(|&node| inverses[node] == 0.0).collect();
    iterate(vec![count.recip(); totals.len()], damping, TOLERANCE, |scores, rule| {
        let shares: Vec<f64> =
            scores.iter().zip(&inverses).map(|(score, inverse)| score * inverse).collect();
        let stranded = sinks.iter().map(|&node| scores[node]).sum::<f64>() / count;
        let received = scores.iter_mut().zip(weigh(&shares));
        received.map(|(score, amount)| rule.apply(score, amount + stranded)).sum()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The scores, and what each node receives when all send 1 along normalized links.
    fn rank(count: usize, links: &[(usize, usize)]) -> (Vec<f64>, Vec<f64>) {
        let leaving = |node| links.iter().filter(|link| link.0 == node).count() as f64;
        let totals: Vec<f64> = (0..count).map(leaving).collect();
        let weigh = |sent: &[f64]| {
            let mut received = vec![0.0; count];
            links.iter().for_each(|&(from, to)| received[to] += sent[from]);
            received
        };
        (
            classic(&totals, DEFAULT_DAMPING, weigh),
            weigh(&totals.iter().map(|t| t.recip()).collect::<Vec<_>>()),
        )
    }

    #[test]
    fn a_node_divides_its_score_among_its_links() {
        let (scores, received) = rank(4, &[(0, 2), (1, 2), (1, 3)]);
        assert_eq!(received, [0.0, 0.0, 1.5, 0.5]);
        let expected = [0.0, 0.0, 1.5, 0.5].map(|share| (1.0 + 0.85 * share) / 5.7);
        assert!(
            scores.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-5)
        );
    }

    #[test]
    fn a_node_without_links_gives_each_node_a_quarter() {
        let (p, _) = rank(4, &[(0, 1), (0, 3), (1, 0), (1, 2), (3, 0)]);
        let third = 0.15 / 4.0 + 0.85 * (p[1] / 2.0 + p[2] * 0.25);
        assert!((p[2] - third).abs() < 1e-6 && (p.iter().sum::<f64>() - 1.0).abs() < 1e-12);
    }
}
