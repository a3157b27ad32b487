//! The methods side by side, as bar charts in a web page.

use std::fmt::{self, Write};

use summarize::Statistics;

use super::report::{Report, Spread, Total};
use super::table::LEGEND;
use crate::cli::output::page;

pub fn render(report: &Report, title: &str) -> Result<String, fmt::Error> {
    let mut out = format!(
        "<p class=\"note\">The charts describe F, and the line on a mean is its 95% interval. {LEGEND}</p>\n"
    );
    for (measure, methods) in report.by_measure() {
        writeln!(out, "<h2>{measure}</h2>\n<div class=\"charts\">")?;
        let bars = |value: fn(&Statistics) -> f64| -> Vec<Bar> {
            let bar = |(total, spread): &(&Total, &Spread)| Bar {
                label: total.method,
                value: value(&spread.f1),
                interval: None,
            };
            methods.iter().map(bar).collect()
        };
        let mut means = bars(|f| f.mean);
        means
            .iter_mut()
            .zip(&methods)
            .for_each(|(bar, (_, spread))| bar.interval = spread.f1.interval);
        // Four charts share a scale, so that their bars can be compared.
        let scale = longest(&bars(|f| f.best)).max(longest(&means));
        for (name, bars) in [
            ("Mean", means),
            ("Best", bars(|f| f.best)),
            ("Worst", bars(|f| f.worst)),
            ("Range", bars(|f| f.range)),
        ] {
            chart(name, &bars, scale, 3, &mut out)?;
        }
        let variations = bars(|f| f.cv);
        chart("CV", &variations, longest(&variations), 1, &mut out)?;
        writeln!(out, "</div>")?;
    }
    let time =
        |total: &Total| Bar { label: total.method, value: 1000.0 * total.seconds, interval: None };
    let times: Vec<Bar> = report.methods.iter().map(time).collect();
    writeln!(out, "<h2>Time</h2>")?;
    chart("Milliseconds for all documents", &times, longest(&times), 1, &mut out)?;
    Ok(page::wrap(title, &out))
}

struct Bar {
    label: &'static str,
    value: f64,
    interval: Option<[f64; 2]>,
}

fn longest(bars: &[Bar]) -> f64 {
    bars.iter()
        .map(|bar| bar.interval.map_or(bar.value, |[_, high]| high))
        .fold(f64::MIN_POSITIVE, f64::max)
}

/// A table, so that a screen reader has the figures too.
fn chart(name: &str, bars: &[Bar], scale: f64, places: usize, out: &mut String) -> fmt::Result {
    let percent = |value: f64| format!("{:.1}%", 100.0 * value / scale);
    writeln!(out, "<table><caption>{name}</caption>")?;
    for Bar { label, value, interval } in bars {
        write!(
            out,
            "<tr><th scope=\"row\">{label}</th><td><div class=\"track\"><div class=\"bar\" style=\"width:{}\"></div>",
            percent(*value)
        )?;
        if let Some([low, high]) = interval {
            write!(
                out,
                "<div class=\"whisker\" title=\"{low:.3} to {high:.3}\" style=\"left:{};width:{}\"></div>",
                percent(*low),
                percent(high - low)
            )?;
        }
        writeln!(out, "</div></td><td class=\"value\">{value:.places$}</td></tr>")?;
    }
    writeln!(out, "</table>")
}
