//! The methods side by side, as bar charts in a web page.

use askama::Template;
use summarize::{Statistics, escape_line};

use super::comparison::{Comparison, Spread, Total};
use super::table::LEGEND;

#[derive(Template)]
#[template(path = "comparison.html")]
struct Page<'a> {
    title: &'a str,
    legend: &'a str,
    measures: Vec<(String, [Chart; 5])>,
    times: Chart,
}

struct Chart {
    name: &'static str,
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
    fn on_its_own_scale(name: &'static str, bars: Vec<Bar>) -> Self {
        Self { name, scale: longest(&bars), bars, decimals: 1 }
    }

    fn percent(&self, value: f64) -> String {
        format!("{:.1}%", 100.0 * value / self.scale)
    }
}

pub fn render(comparison: &Comparison, title: &str) -> askama::Result<String> {
    let time =
        |total: &Total| Bar { label: total.method, value: 1000.0 * total.seconds, interval: None };
    let times = comparison.methods.iter().map(time).collect();
    let measures = comparison.by_measure().into_iter();
    let page = Page {
        title: &escape_line(title),
        legend: LEGEND,
        measures: measures.map(|(measure, methods)| (measure, charts(&methods))).collect(),
        times: Chart::on_its_own_scale("Milliseconds for all documents", times),
    };
    page.render()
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
    let chart = |name, bars| Chart { name, bars, scale, decimals: 3 };
    [
        chart("Mean", means),
        chart("Best", bars(|f| f.best)),
        chart("Worst", bars(|f| f.worst)),
        chart("Range", bars(|f| f.range)),
        Chart::on_its_own_scale("CV", bars(|f| f.cv)),
    ]
}

fn longest(bars: &[Bar]) -> f64 {
    let ends = bars.iter().map(|bar| bar.interval.map_or(bar.value, |[_, high]| high));
    ends.fold(f64::MIN_POSITIVE, f64::max)
}
