//! Scores as text.

use super::comparison::{Comparison, title};
use crate::{Rouge, Score, Statistics};

pub const LEGEND: &str = "Several references are averaged.\n\
    CV is 100 × range / mean, not the standard deviation over the mean.";

pub fn of_summary(rouge: &Rouge, references: usize) -> String {
    let mut table = format!("{:11}{:>10}{:>8}{:>8}\n", "", "precision", "recall", "F");
    for (name, Score { precision, recall, f1 }) in rouge.named() {
        table += &format!("{:11}{precision:10.4}{recall:8.4}{f1:8.4}\n", title(name));
    }
    if references > 1 {
        table += &format!("Each figure is the mean over {references} references.\n");
    }
    table
}

pub fn of_set(comparison: &Comparison) -> String {
    let mut table = String::new();
    for (title, methods) in comparison.by_measure() {
        table += &format!(
            "{title:18}precision  recall  mean F   95% interval    best   worst   range      CV\n"
        );
        for (total, spread) in methods {
            let Statistics { mean, best, worst, range, cv, interval, .. } = spread.f1;
            let interval =
                interval.map_or_else(|| "-".into(), |[low, high]| format!("{low:.4}-{high:.4}"));
            let (method, precision, recall) =
                (total.method, spread.precision.mean, spread.recall.mean);
            table += &format!(
                "{method:18}{precision:9.4}{recall:8.4}{mean:8.4}{interval:>15}{best:8.4}{worst:8.4}{range:8.4}{cv:8.1}\n"
            );
        }
        table.push('\n');
    }
    table += &format!("{:18}documents  milliseconds\n", "Time");
    for total in &comparison.methods {
        table +=
            &format!("{:18}{:9}{:14.1}\n", total.method, total.documents, 1000.0 * total.seconds);
    }
    format!("{table}\nPrecision and recall are means; the other figures describe F. {LEGEND}\n")
}
