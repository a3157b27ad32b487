//! The scores of a set, by document and by method.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::{Score, Statistics};

/// One method on one document.
#[derive(Serialize)]
pub struct Row {
    pub id: Option<Box<RawValue>>,
    pub line: usize,
    pub method: &'static str,
    #[serde(skip)]
    pub seconds: f64,
    #[serde(flatten, serialize_with = "as_object")]
    pub scores: Vec<(&'static str, Score)>,
}

/// One method on all documents.
#[derive(Serialize)]
pub struct Total {
    pub method: &'static str,
    pub documents: usize,
    /// The time that the method took, added up over all threads, without the scoring.
    pub seconds: f64,
    #[serde(flatten, serialize_with = "as_object")]
    pub measures: Vec<(&'static str, Spread)>,
}

#[derive(Serialize)]
pub struct Spread {
    pub precision: Statistics,
    pub recall: Statistics,
    pub f1: Statistics,
}

#[derive(Serialize)]
pub struct Comparison {
    pub methods: Vec<Total>,
    pub rows: Vec<Row>,
}

impl Comparison {
    pub fn new(rows: Vec<Row>) -> Self {
        let mut methods: Vec<Total> = Vec::new();
        for row in &rows {
            if methods.iter().all(|total| total.method != row.method) {
                methods.push(Total::new(
                    &rows.iter().filter(|other| other.method == row.method).collect::<Vec<_>>(),
                ));
            }
        }
        Self { methods, rows }
    }

    /// Each measure's title, and the methods that have it.
    pub fn by_measure(&self) -> Vec<(String, Vec<(&Total, &Spread)>)> {
        let mut tables: Vec<(String, Vec<_>)> = Vec::new();
        for total in &self.methods {
            for (name, spread) in &total.measures {
                match tables.iter_mut().find(|(known, _)| *known == title(name)) {
                    Some((_, methods)) => methods.push((total, spread)),
                    None => tables.push((title(name), vec![(total, spread)])),
                }
            }
        }
        tables
    }
}

impl Total {
    fn new(rows: &[&Row]) -> Self {
        let measure = |index: usize| {
            let of = |part: fn(Score) -> f64| {
                Statistics::new(
                    &rows.iter().map(|row| part(row.scores[index].1)).collect::<Vec<_>>(),
                )
            };
            let spread = Spread {
                precision: of(|s| s.precision)?,
                recall: of(|s| s.recall)?,
                f1: of(|s| s.f1)?,
            };
            Some((rows[0].scores[index].0, spread))
        };
        Self {
            method: rows[0].method,
            documents: rows.len(),
            seconds: rows.iter().map(|row| row.seconds).sum(),
            measures: (0..rows[0].scores.len()).filter_map(measure).collect(),
        }
    }
}

/// `rougeL` as `ROUGE-L`, and `at5` as `Top 5 phrases`.
pub fn title(name: &str) -> String {
    name.strip_prefix("at")
        .map_or_else(|| name.replace("rouge", "ROUGE-"), |depth| format!("Top {depth} phrases"))
}

fn as_object<T: Serialize, S: Serializer>(
    fields: &[(&str, T)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(fields.iter().map(|(name, value)| (name, value)))
}
