//! The command inside another program, such as Python: the same flags, readers and JSON, but
//! nothing is printed and the process is left as it is.
//!
//! Call it inside a rayon pool, so that the global one is never started.

mod failure;
mod item;

use std::ffi::OsString;

use anyhow::{Context, Result, bail};

pub use super::system::threads::{STACK_BYTES, count as thread_count};
pub use failure::{Failure, FailureKind};
pub use item::Item;

use super::batch::Origin;
use super::eval::References;
use super::flags;
use super::input::Source;
use super::request::{Action, Inputs, Request, Scoring, Task, Work};
use super::system::catch_panic;
use super::task::{Form, Provenance, Subject};
use crate::{Document, OutputFormat};

/// Flags that are checked and resolved. One value serves any number of inputs and threads.
pub struct Command {
    inputs: Inputs,
    work: Work,
}

pub struct Output {
    /// The line that `--format json` prints. Under another format, its `summary` is in that.
    pub json: String,
    /// For a summary, each item's text that the offsets point into, unless it is the item itself.
    pub texts: Vec<Option<String>>,
    /// A message for each part of an input that could not be read.
    pub omissions: Vec<String>,
}

impl Command {
    /// `flags` are the command's arguments, without the program's name or any input.
    pub fn new(flags: Vec<OsString>) -> Result<Self, Failure> {
        let parse = || match flags::parse(flags)? {
            Request::Read(inputs, work) => Ok(Self { inputs, work: *work }),
            Request::Print(_) => bail!("these flags ask for no work on an input"),
        };
        catch_panic(parse).map_err(|error| Failure::of_flags(&error))
    }

    /// The value of `--jobs`.
    pub fn jobs(&self) -> Option<usize> {
        self.inputs.jobs
    }

    /// The result for one item or, under `--merge`, for several. Under `eval`, the first item is
    /// the summary and the rest are its references. `query` replaces that of the flags.
    pub fn answer(&self, items: Vec<Item>, query: Option<String>) -> Result<Output, Failure> {
        let answer = || match &self.work {
            Work::Answer(task) => self.carry_out(task, items, query),
            Work::Score(scoring) => self.score(scoring, items),
            Work::Compare(_) => bail!("eval needs --reference here"),
        };
        catch_panic(answer).map_err(|error| Failure::of_input(&error))
    }

    fn carry_out(&self, task: &Task, items: Vec<Item>, query: Option<String>) -> Result<Output> {
        let names: Vec<String> =
            (1..).zip(&items).map(|(at, item)| item.name("text", at)).collect();
        let sources: Vec<Source> = items.iter().map(|item| item.source(&self.inputs)).collect();
        let are_texts: Vec<bool> = items.iter().map(|item| matches!(item, Item::Text(_))).collect();
        let has_several = items.len() > 1;
        let read = |(item, name): (Item, &String)| {
            let is_named = has_several || matches!(item, Item::File(_));
            let document = item.read(&self.inputs).and_then(|own| Ok(task.excerpt.of(own)?));
            let document = document
                .map_err(|error| if is_named { error.context(name.clone()) } else { error })?;
            Ok(if has_several { document.named(name) } else { document })
        };
        let documents = items.into_iter().zip(&names).map(read).collect::<Result<Vec<_>>>()?;

        let origin = Origin { source: sources.first().context("there is no input")?, record: None };
        let provenance = if task.merges {
            Provenance::of_merge(&names, &documents)
        } else {
            Provenance::of_input(&origin, &[], &documents)
        };
        let subject = Subject {
            documents: &documents,
            is_merge: task.merges,
            title: names.join(", "),
            query,
            names: &names,
            sources: &sources,
            provenance,
        };
        let format = task.format.unwrap_or(OutputFormat::Json);
        let answer = task.action.answer(&subject, Form { format, is_json: true, colour: false })?;
        let has_offsets = matches!(task.action, Action::Summarize { .. });
        let text = |(document, is_text): (&Document, bool)| {
            (has_offsets && !(is_text && document.is_in_place)).then(|| document.text().into())
        };
        Ok(Output {
            json: answer.body,
            texts: documents.iter().zip(are_texts).map(text).collect(),
            omissions: omissions(&names, &documents),
        })
    }

    fn score(&self, scoring: &Scoring, items: Vec<Item>) -> Result<Output> {
        let name = |(at, item): (usize, &Item)| match (at, item) {
            (0, Item::Text(_) | Item::Bytes(_)) => "the summary".into(),
            _ => item.name("reference", at),
        };
        let names: Vec<String> = items.iter().enumerate().map(name).collect();
        let read = |(item, name): (Item, &String)| item.read(&self.inputs).context(name.clone());
        let documents = items.into_iter().zip(&names).map(read).collect::<Result<Vec<_>>>()?;
        let parts = documents.split_first().filter(|(_, references)| !references.is_empty());
        let (summary, references) = parts.context("there is no reference")?;
        let references = References::new(references, |at| &names[at + 1])?;
        Ok(Output {
            json: serde_json::to_string(&references.score(summary, scoring.language))?,
            texts: vec![None; documents.len()],
            omissions: omissions(&names, &documents),
        })
    }
}

fn omissions(names: &[String], documents: &[Document]) -> Vec<String> {
    Provenance::of_merge(names, documents).omission_notices().collect()
}
