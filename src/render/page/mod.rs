//! One page that shows a summary and why its sentences were chosen.

mod direction;
mod entry;
mod full_text;

use std::fmt;

use askama::Template;

use super::circle::Figure;
use super::escape::escape_line;
use super::options::RenderOptions;
use crate::document::Aside;
use crate::rank::Status;
use crate::report::Report;
use crate::support::error::{Error, Result};
use entry::Entry;
use full_text::Text;

#[derive(Template)]
#[template(
    path = "summary.html",
    escape = "page",
    config = "src/render/page/templates/askama.toml"
)]
struct Page<'a> {
    title: &'a str,
    options: &'a RenderOptions,
    report: &'a Report,
    entries: &'a [Entry<'a>],
    chosen: Vec<&'a Entry<'a>>,
    /// The longest that the summary can be.
    most: usize,
    figures: Vec<Figure<'a>>,
    texts: Vec<Text<'a>>,
}

/// What every value in the template passes through. `askama.toml` names it.
#[derive(Clone, Copy)]
pub(crate) struct Escaper;

impl askama::filters::Escaper for Escaper {
    fn write_escaped_str<W: fmt::Write>(&self, mut out: W, text: &str) -> fmt::Result {
        out.write_str(&html_escape::encode_quoted_attribute(&escape_line(text)))
    }
}

impl Page<'_> {
    /// The browser lays out only the groups of paragraphs or sentences that are near the screen.
    const GROUP_SIZE: usize = 40;

    fn direction(&self, text: &str) -> &'static str {
        direction::direction(self.report.language, text)
    }

    /// Each way in which some sentence was pruned, with its reason.
    fn prunings(&self) -> Vec<(Status, String)> {
        let occurs = |status: &Status| {
            self.report.sentences.iter().any(|sentence| sentence.status == *status)
        };
        let explained = |status: Status| Some((status, status.reason(self.report.tuning)?));
        [Status::Isolated, Status::Duplicate]
            .into_iter()
            .filter(occurs)
            .filter_map(explained)
            .collect()
    }

    fn has_asides(&self) -> bool {
        self.report.sentences.iter().any(|sentence| sentence.status == Status::Aside)
    }

    /// What became of a sentence and why, for its tooltip.
    fn standing(&self, entry: &Entry) -> String {
        let sentence = entry.sentence;
        let Some(number) = entry.number else {
            return format!("Aside. {}", sentence.kind.unwrap_or(Aside::Other).purpose());
        };
        let fate = match (sentence.status, self.original(entry)) {
            (_, Some(original)) => format!(", pruned: repeats sentence {original}"),
            (Status::Isolated, _) => ", pruned: isolated".into(),
            _ => format!(", score {:.3e}", sentence.score),
        };
        let rank = sentence.rank.map(|rank| format!(", rank {rank}")).unwrap_or_default();
        format!("Sentence {number}{rank}{fate}")
    }

    /// The number of the sentence that a duplicate repeats.
    fn original(&self, entry: &Entry) -> Option<usize> {
        self.entries[entry.sentence.duplicate_of?].number
    }
}

pub(super) fn render(report: &Report, options: &RenderOptions) -> Result<String> {
    let entries = Entry::all(report, options);
    let page = Page {
        title: report.title.as_ref().unwrap_or(&options.title),
        options,
        report,
        entries: &entries,
        chosen: entries.iter().filter(|entry| entry.sentence.selected).collect(),
        most: entries.iter().filter(|entry| entry.joins_at.is_some()).count(),
        figures: Figure::before_and_after(&report.graph),
        texts: full_text::texts(report, &entries, options),
    };
    page.render().map_err(|error| Error::Io(error.into_io_error()))
}
