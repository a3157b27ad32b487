//! Which method won a comparison, and how surely.

use super::comparison::{Spread, Total};

pub struct Verdict {
    pub headline: String,
    pub evidence: String,
}

impl Verdict {
    /// `methods` has the highest mean first.
    pub fn new(measure: &str, methods: &[(&Total, &Spread)]) -> Option<Self> {
        let (&Total { method, documents, .. }, best) = *methods.first()?;
        let plural = if documents == 1 { "" } else { "s" };
        let score =
            format!("mean F of {:.3} in {measure} over {documents} document{plural}", best.f1.mean);
        let tied = methods.iter().take_while(|(_, spread)| spread.f1.mean == best.f1.mean);
        let tied: Vec<&str> = tied.map(|(total, _)| total.method).collect();
        let (headline, evidence) = match (&tied[..], methods.get(1)) {
            (_, None) => {
                (format!("{method} has a {score}."), "It is the only method scored.".into())
            }
            ([others @ .., last], _) if !others.is_empty() => (
                format!("{} and {last} tie for the highest score.", others.join(", ")),
                format!("Each has a {score}."),
            ),
            (_, Some((second, next))) => (
                format!("{method} scores highest."),
                format!(
                    "It has a {score}, and {} follows with {:.3}. {}",
                    second.method,
                    next.f1.mean,
                    certainty(best, next)
                ),
            ),
        };
        Some(Self { headline, evidence })
    }
}

fn certainty(best: &Spread, next: &Spread) -> &'static str {
    match (best.f1.interval, next.f1.interval) {
        (Some([low, _]), Some([_, high])) if low > high => "Their 95% intervals do not overlap.",
        (Some(_), Some(_)) => "Their 95% intervals overlap, so the difference may be chance.",
        _ => "One document is too few to tell a difference from chance.",
    }
}
