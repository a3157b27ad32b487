//! `summarize eval`: one summary against its references, or methods side by side on a set.

mod charts;
mod comparison;
mod references;
mod table;
mod verdict;

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::batch::{Batch, Origin};
use super::input::Source;
use super::output::{Answer, Outcome, Progress, Sink};
use super::request::{Inputs, ScoreFormat, Scoring, Trial};
use super::short_names;
use crate::{Document, KeyphraseScores, Rouge, Score};
use comparison::{Comparison, Row};
pub use references::References;

pub fn score_summary(scoring: &Scoring, inputs: &Inputs) -> Outcome {
    let mut sink = Sink::new(None, Progress::default());
    let failure = |error| Answer::failure(format!("{error:#}"));
    sink.accept(vec![scores(scoring, inputs).map_or_else(failure, Answer::body)]);
    sink.finish()
}

fn scores(scoring: &Scoring, inputs: &Inputs) -> Result<String> {
    let read = |path: &Path| {
        let source = Source::new(path.into(), inputs);
        source.read(inputs, true).with_context(|| source.label().into_owned())
    };
    let references =
        scoring.references.iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?;
    let references = References::new(&references, |at| scoring.references[at].display())?;
    let summary = read(inputs.paths.first().map_or("-".as_ref(), |path| path))?;
    let scores = references.score(&summary, scoring.language);
    Ok(match scoring.format {
        ScoreFormat::Text | ScoreFormat::Html => {
            table::of_summary(&scores.rouge, scores.references)
        }
        ScoreFormat::Json => serde_json::to_string(&scores)? + "\n",
    })
}

pub fn compare_methods(trial: &Trial, inputs: &Inputs) -> Result<Outcome> {
    let batch = Batch::new(inputs, None, true);
    for source in &batch.sources {
        ensure!(
            source.holds_records() || source.has_fault(),
            "{}: not a JSON Lines set; name a summary's references with --reference, or add --from jsonl",
            source.label()
        );
    }
    let (mut rows, mut sink) = (Vec::new(), Sink::new(None, batch.progress.clone()));
    batch.run(
        |origin, documents| trial.rows(origin, &documents),
        |origin, result| result.map_err(|error| origin.describe(&error)),
        |results| {
            for result in results {
                match result {
                    Ok(more) => rows.extend(more),
                    Err(failure) => sink.accept(vec![Answer::failure(failure)]),
                }
            }
        },
    );
    let comparison = Comparison::new(rows);
    let answer = match trial.format {
        _ if comparison.rows.is_empty() => {
            Answer::failure(format!("{}: no record to score", batch.sources[0].label()))
        }
        ScoreFormat::Text => Answer::body(table::of_set(&comparison)),
        ScoreFormat::Html => {
            let names: Vec<_> = batch.sources.iter().map(|own| own.label().into()).collect();
            let names = short_names::heading(&short_names::shorten(&names, &batch.sources));
            Answer::body(charts::render(&comparison, &format!("Methods on {names}"))?)
        }
        ScoreFormat::Json => Answer::body(serde_json::to_string(&comparison)? + "\n"),
    };
    sink.accept(vec![answer]);
    Ok(sink.finish())
}

impl Trial {
    fn rows(&self, origin: &Origin, documents: &[Document]) -> Result<Vec<Row>> {
        let (line, record) = origin.record.as_ref().context("not a JSON Lines set")?;
        let answers = |field: &str, separator| -> Result<Vec<String>> {
            let mut list = record.strings(field, separator)?;
            list.retain(|answer| !answer.trim().is_empty());
            Ok(list)
        };
        let (references, keyphrases) =
            (answers("references", None)?, answers("keyphrases", Some(';'))?);
        ensure!(
            !references.is_empty() || !keyphrases.is_empty(),
            "the record has no \"references\" or \"keyphrases\""
        );

        let id = record.raw("id").map(ToOwned::to_owned);
        let row = |method, seconds, scores: &[(&'static str, Score)]| Row {
            id: id.clone(),
            line: *line,
            method,
            seconds,
            scores: scores.to_vec(),
        };
        let mut rows = Vec::new();
        for (method, summarizer) in self.summarizers.iter().filter(|_| !references.is_empty()) {
            let (summary, seconds) = timed(|| summarizer.merge(documents));
            let rouge = Rouge::new(summary.as_str(), &references, summary.language());
            rows.push(row(method.name(), seconds, &rouge.named()));
        }
        if !keyphrases.is_empty() {
            let (found, seconds) = timed(|| self.extractor.extract_merged(documents));
            let phrases: Vec<&str> =
                found.phrases.iter().map(|phrase| phrase.text.as_str()).collect();
            rows.push(row(
                "keywords",
                seconds,
                &KeyphraseScores::new(&phrases, &keyphrases, found.language).named(),
            ));
        }
        Ok(rows)
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}
