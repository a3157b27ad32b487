//! `find` over all the inputs of a run.

use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use super::subject::Subject;
use crate::cli::output::Answer;
use crate::{OutputFormat, Quotations};

/// The best that any input has given so far, and that input's name.
#[derive(Default)]
pub struct Search(Mutex<Option<(Quotations, String)>>);

impl Search {
    /// As with `grep`, a file without a match prints nothing.
    pub fn answer(&self, subject: &Subject, quote: &str) -> Result<Answer> {
        let mut found = subject.analysis.find(quote, subject.options)?;
        let is_record = subject.sources[0].holds_records();
        if is_record {
            let places = found.matches.iter_mut().chain(&mut found.nearest);
            places.for_each(|place| {
                place.citation = format!("{}, {}", subject.title, place.citation)
            });
        }
        let body = match subject.options.format {
            OutputFormat::Json if is_record || !found.matches.is_empty() => {
                subject.json_line(&found)?
            }
            _ => found.matches.iter().map(|place| format!("{place}\n")).collect(),
        };
        // Inputs come in any order, so a tie goes by the name.
        let merit = |found: &Quotations, name: &str| {
            (!found.matches.is_empty(), found.nearness, std::cmp::Reverse(name.to_owned()))
        };
        let mut best = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if best
            .as_ref()
            .is_none_or(|(known, name)| merit(known, name) < merit(&found, &subject.title))
        {
            *best = Some((found, subject.title.clone()));
        }
        Ok(Answer::body(body))
    }

    /// The message, if inputs were read and the quotation stands in none.
    pub fn failure(&self) -> Option<String> {
        let (best, _) = self.0.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        best.matches.is_empty().then(|| best.why_not_found())
    }
}
