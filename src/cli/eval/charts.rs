//! The methods side by side, as bar charts in a web page.

use askama::Template;

use super::comparison::{Comparison, Spread, Total};
use crate::{Statistics, escape_line};

/// It comes first and names the winner, since chance overlap counts least in it.
const DECIDING_MEASURE: &str = "ROUGE-2";

#[derive(Template)]
#[template(path = "comparison.html", config = "src/render/page/templates/askama.toml")]
struct Page<'a> {
    title: &'a str,
    verdict: Option<Verdict>,
    measures: Vec<Measure>,
    times: Chart,
}

struct Measure {
    title: String,
    meaning: &'static str,
    charts: [Chart; 5],
}

struct Chart {
    name: &'static str,
    meaning: &'static str,
    bars: Vec<Bar>,
    /// The value that fills the width.
    scale: f64,
    decimals: usize,
}

struct Bar {
    label: &'static str,
    value: f64,
    interval: Option<[f64; 2]>,
}

impl Chart {
    fn on_its_own_scale(name: &'static str, meaning: &'static str, bars: Vec<Bar>) -> Self {
        Self { name, meaning, scale: longest(&bars), bars, decimals: 1 }
    }

    fn percent(&self, value: f64) -> String {
        format!("{:.1}%", 100.0 * value / self.scale)
    }
}

pub fn render(comparison: &Comparison, title: &str) -> askama::Result<String> {
    let time =
        |total: &Total| Bar { label: total.method, value: 1000.0 * total.seconds, interval: None };
    let times = comparison.methods.iter().map(time).collect();
    let mut measures = comparison.by_measure();
    measures.sort_by_key(|(title, _)| title != DECIDING_MEASURE);
    for (_, methods) in &mut measures {
        methods.sort_by(|(_, a), (_, b)| b.f1.mean.total_cmp(&a.f1.mean));
    }
    let measure = |(title, methods): &(String, Vec<_>)| Measure {
        title: title.clone(),
        meaning: meaning(title),
        charts: charts(methods),
    };
    let page = Page {
        title: &escape_line(title),
        verdict: measures.first().and_then(|(title, methods)| Verdict::new(title, methods)),
        measures: measures.iter().map(measure).collect(),
        times: Chart::on_its_own_scale(
            "Milliseconds for all documents",
            "Added up over the threads, without the scoring. Shorter is faster.",
            times,
        ),
    };
    page.render()
}

fn meaning(measure: &str) -> &'static str {
    match measure {
        "ROUGE-1" => "Words that a summary shares with its references.",
        "ROUGE-2" => "Pairs of adjacent words that a summary shares with its references.",
        "ROUGE-L" => {
            "The longest sequence of words that both have in the same order, gaps allowed."
        }
        "ROUGE-Lsum" => "As ROUGE-L, but sentence by sentence, so their order does not count.",
        _ => "The first key phrases found against the listed ones, matched by their stems.",
    }
}

fn charts(methods: &[(&Total, &Spread)]) -> [Chart; 5] {
    let bars = |value: fn(&Statistics) -> f64| -> Vec<Bar> {
        let bar = |(total, spread): &(&Total, &Spread)| Bar {
            label: total.method,
            value: value(&spread.f1),
            interval: None,
        };
        methods.iter().map(bar).collect()
    };
    let mut means = bars(|f| f.mean);
    means.iter_mut().zip(methods).for_each(|(bar, (_, spread))| bar.interval = spread.f1.interval);
    // Four charts share a scale, so that their bars can be compared.
    let scale = longest(&bars(|f| f.best)).max(longest(&means));
    let chart = |name, meaning, bars| Chart { name, meaning, bars, scale, decimals: 3 };
    [
        chart("Mean", "The average F; higher is better. The line is its 95% interval.", means),
        chart("Best", "F on the method's best document; higher is better.", bars(|f| f.best)),
        chart("Worst", "F on the method's worst document; higher is better.", bars(|f| f.worst)),
        chart("Range", "Best less worst; lower is steadier.", bars(|f| f.range)),
        Chart::on_its_own_scale(
            "CV",
            "100 × range / mean, not the standard deviation; lower is steadier.",
            bars(|f| f.cv),
        ),
    ]
}

fn longest(bars: &[Bar]) -> f64 {
    let ends = bars.iter().map(|bar| bar.interval.map_or(bar.value, |[_, high]| high));
    ends.fold(f64::MIN_POSITIVE, f64::max)
}

/// Which method won, and how surely.
struct Verdict {
    headline: String,
    evidence: String,
}

impl Verdict {
    /// `methods` has the highest mean first.
    fn new(measure: &str, methods: &[(&Total, &Spread)]) -> Option<Self> {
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
