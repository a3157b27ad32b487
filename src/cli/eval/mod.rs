//! `summarize eval`: one summary against its references, or methods side by side on a set.

mod charts;
mod comparison;
mod table;

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::batch::{Batch, Origin};
use super::input::{Listing, Source};
use super::output::{Answer, Outcome, Progress, Sink};
use super::request::{Inputs, ScoreFormat, Scoring, Trial};
use crate::{
    Analysis, Document, Evaluation, KeyphraseScores, Options, RenderOptions, Rouge, Score,
};
use comparison::{Comparison, Row};

pub fn score_summary(scoring: &Scoring, inputs: &Inputs) -> Outcome {
    let mut sink = Sink::new(None, Progress::default());
    let failure = |error| Answer::failure(format!("{error:#}"));
    sink.accept(vec![scores(scoring, inputs).map_or_else(failure, Answer::body)]);
    sink.finish()
}

fn scores(scoring: &Scoring, inputs: &Inputs) -> Result<String> {
    let read = |path: &Path| {
        let source = Source::new(path.into(), inputs);
        let document = source.read(inputs, true).with_context(|| source.label().into_owned())?;
        Ok(document.named(&source.label()))
    };
    let references =
        scoring.references.iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?;
    let summary = read(inputs.paths.first().map_or("-".as_ref(), |path| path))?;
    let scores = Evaluation::new(&summary, &references, scoring.language)?;
    Ok(match scoring.format {
        ScoreFormat::Text | ScoreFormat::Html => {
            table::of_summary(&scores.rouge, scores.references)
        }
        ScoreFormat::Json => serde_json::to_string(&scores)? + "\n",
    })
}

pub fn compare_methods(trial: &Trial, inputs: &Inputs) -> Result<Outcome> {
    let mut batch = Batch::new(inputs, Listing::new(inputs, None), true);
    for source in &batch.sources {
        ensure!(
            source.holds_records() || source.has_fault(),
            "{}: not a JSON Lines set; name a summary's references with --reference, or add --from jsonl",
            source.label()
        );
    }
    batch.start_progress();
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
            let labels: Vec<String> = batch.sources.iter().map(|set| set.label().into()).collect();
            let names = RenderOptions::named(&labels, &labels).title;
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
        // Each method gets a new analysis, so that its time does not depend on those before it.
        let analyse = || Analysis::merge(documents.iter().cloned());
        for &method in self.methods.iter().filter(|_| !references.is_empty()) {
            let (analysis, options) =
                (analyse(), Options { method: Some(method), ..self.options.clone() });
            let (summary, seconds) = timed(|| analysis.summarize(&options))?;
            let rouge = Rouge::new(summary.as_str(), &references, summary.language());
            rows.push(row(method.name(), seconds, &rouge.named()));
        }
        if !keyphrases.is_empty() {
            let (found, seconds) = timed(|| analyse().keywords(&self.options))?;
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

fn timed<T>(work: impl FnOnce() -> crate::Result<T>) -> crate::Result<(T, f64)> {
    let start = Instant::now();
    Ok((work()?, start.elapsed().as_secs_f64()))
}
