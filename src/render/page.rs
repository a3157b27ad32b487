//! One page that shows a summary and why its sentences were chosen.

use std::fmt;

use askama::Template;
use foldhash::HashSet;

use super::circle::Figure;
use super::escape::escape_line;
use super::options::RenderOptions;
use crate::document::{Block, BlockKind};
use crate::rank::Status;
use crate::report::{Report, Sentence};
use crate::support::error::{Error, Result};

#[derive(Template)]
#[template(path = "summary.html", escape = "page")]
struct Page<'a> {
    title: &'a str,
    report: &'a Report,
    chosen: Vec<&'a Sentence<'a>>,
    /// For each sentence, the length at which it joins the summary.
    places: Vec<Option<usize>>,
    /// The longest that the summary can be.
    most: usize,
    figures: [Figure<'a>; 2],
    documents: Vec<Vec<Paragraph<'a>>>,
}

/// A block of the full text.
struct Paragraph<'a> {
    tag: &'static str,
    class: Option<&'static str>,
    /// Each sentence, after the white space or other text that is in none.
    sentences: Vec<(String, &'a Sentence<'a>)>,
    rest: String,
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
    /// The browser lays out only the groups of blocks that are near the screen.
    const GROUP_BLOCKS: usize = 40;

    fn has(&self, status: Status) -> bool {
        self.report.sentences.iter().any(|sentence| sentence.status == status)
    }
}

pub(super) fn render(report: &Report, options: &RenderOptions) -> Result<String> {
    let places = places(&report.sentences);
    let page = Page {
        title: &options.title,
        report,
        chosen: report.sentences.iter().filter(|sentence| sentence.selected).collect(),
        most: places.iter().flatten().count(),
        places,
        figures: [
            Figure::new(&report.graph, "Before pruning", |_| true),
            Figure::new(&report.graph, "After pruning", |own| own.status == Status::Ranked),
        ],
        documents: full_text(report),
    };
    page.render().map_err(|error| Error::Io(error.into_io_error()))
}

/// The length at which each sentence joins the summary. The chosen ones come first, so that the
/// slider starts from what a budget gave.
fn places(units: &[Sentence]) -> Vec<Option<usize>> {
    let mut ranked: Vec<&Sentence> = units.iter().filter(|unit| unit.rank.is_some()).collect();
    ranked.sort_by_key(|unit| (!unit.selected, unit.rank));
    let (mut places, mut texts) = (vec![None; units.len()], HashSet::default());
    for (place, unit) in (1..).zip(ranked.into_iter().filter(|unit| texts.insert(&unit.text))) {
        places[unit.index] = Some(place);
    }
    places
}

fn full_text(report: &Report) -> Vec<Vec<Paragraph<'_>>> {
    let mut units = report.sentences.iter().peekable();
    let mut documents = Vec::new();
    for (number, document) in report.documents.iter().enumerate() {
        let between = |start, end| document.text()[start..end].replace(char::is_whitespace, " ");
        let paragraph = |block: &Block| {
            let (tag, class) = match block.kind {
                BlockKind::Heading(_) => ("h3", None),
                BlockKind::Item => ("p", Some("item")),
                BlockKind::Data | BlockKind::Aside(_) => ("p", Some("note")),
                _ => ("p", None),
            };
            let is_inside = |unit: &&Sentence| {
                unit.document.unwrap_or(0) == number && unit.start < block.range.end
            };
            let (mut sentences, mut done) = (Vec::new(), block.range.start);
            while let Some(unit) = units.next_if(is_inside) {
                sentences.push((between(done, unit.start), unit));
                done = unit.end;
            }
            Paragraph { tag, class, sentences, rest: between(done, block.range.end) }
        };
        documents.push(document.blocks().iter().map(paragraph).collect());
    }
    documents
}
