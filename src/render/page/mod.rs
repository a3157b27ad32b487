//! One page that shows a summary and why its sentences were chosen.

mod circle;
mod entry;
mod full_text;

use std::fmt;

use askama::Template;

use super::escape::escape_controls;
use super::options::RenderOptions;
use crate::document::{Aside, DEEPEST_LEVEL};
use crate::keywords::{Keyword, KeywordExtractor};
use crate::language::Language;
use crate::rank::Status;
use crate::report::{Graph, Sentence, Summary};
use crate::select::{Heading, worth_showing};
use crate::support::error::{Error, Result};
use crate::support::typography::counted;
use circle::Figure;
use entry::Entry;
use full_text::Text;

const MOST_OUTLINE_HEADINGS: usize = 60;

#[derive(Template)]
#[template(
    path = "summary.html",
    escape = "page",
    config = "src/render/page/templates/askama.toml"
)]
struct Page<'a> {
    title: &'a str,
    options: &'a RenderOptions,
    summary: &'a Summary<'a>,
    keywords: Vec<Keyword>,
    graph: &'a Graph<'a>,
    entries: &'a [Entry<'a>],
    chosen: Vec<&'a Entry<'a>>,
    /// The longest that the summary can be.
    most: usize,
    /// How many of those are asides.
    matched_asides: usize,
    figures: Vec<Figure<'a>>,
    texts: Vec<Text<'a>>,
    /// Each heading of the outline, after the index of the span that it links to.
    outline: Vec<(usize, Heading)>,
}

/// What every value in the template passes through. `askama.toml` names it.
#[derive(Clone, Copy)]
pub(crate) struct Escaper;

impl askama::filters::Escaper for Escaper {
    fn write_escaped_str<W: fmt::Write>(&self, mut out: W, text: &str) -> fmt::Result {
        out.write_str(&html_escape::encode_quoted_attribute(&escape_controls(text)))
    }
}

impl Page<'_> {
    /// The browser lays out only the groups of paragraphs or sentences that are near the screen.
    const GROUP_SIZE: usize = 40;

    fn direction(&self, text: &str) -> &'static str {
        direction(self.summary.language(), text)
    }

    /// Each way in which some sentence was pruned, with its reason.
    fn prunings(&self) -> Vec<(Status, String)> {
        let explained = |status: Status| Some((status, status.reason(self.summary.tuning())?));
        [Status::Isolated, Status::Duplicate]
            .into_iter()
            .filter(|&status| self.count(status) > 0)
            .filter_map(explained)
            .collect()
    }

    fn count(&self, status: Status) -> usize {
        self.entries.iter().filter(|entry| entry.sentence.status == status).count()
    }

    /// How many sentences there are, and how many were pruned or set aside.
    fn tally(&self) -> String {
        let pruned =
            [Status::Isolated, Status::Duplicate].map(|status| (self.count(status), status));
        let pruned = pruned
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, status)| format!("{count} {status}"));
        let mut tally = counted(self.summary.sentence_count(), "sentence");
        let pruned = pruned.collect::<Vec<_>>().join(" and ");
        tally.extend((!pruned.is_empty()).then(|| format!(", of which {pruned} pruned")));
        tally.extend(
            self.has_asides().then(|| format!("; {}", counted(self.count(Status::Aside), "aside"))),
        );
        tally
    }

    fn has_asides(&self) -> bool {
        self.count(Status::Aside) > 0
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

pub(super) fn render(summary: &Summary, options: &RenderOptions) -> Result<String> {
    let sentences: Vec<Sentence> = summary.report_of(summary.corpus().reading_order()).sentences;
    let (entries, graph) = (Entry::all(summary, &sentences, options), summary.drawable_graph());
    let title = summary.title();
    let page = Page {
        title: title.as_deref().unwrap_or(&options.title),
        options,
        summary,
        keywords: summary.keywords(&KeywordExtractor::new()).phrases,
        graph: &graph,
        entries: &entries,
        chosen: entries.iter().filter(|entry| entry.sentence.selected).collect(),
        most: entries.iter().filter(|entry| entry.joins_at.is_some()).count(),
        matched_asides: entries
            .iter()
            .filter(|entry| entry.joins_at.is_some() && entry.number.is_none())
            .count(),
        figures: Figure::before_and_after(&graph),
        outline: outline(summary),
        texts: full_text::texts(summary, &entries, options),
    };
    page.render().map_err(|error| Error::Io(error.into_io_error()))
}

/// The headings that `--outline` chose, or else the document's own if it has several.
fn outline(summary: &Summary) -> Vec<(usize, Heading)> {
    let (corpus, chosen) = (summary.corpus(), &summary.selection.headings);
    let mut headings = if chosen.is_empty() { worth_showing(corpus, 0) } else { chosen.clone() };
    // A manual's thousand lowest headings would bury the rest of the page.
    for depth in (2..DEEPEST_LEVEL.into()).rev() {
        if chosen.is_empty() && headings.len() > MOST_OUTLINE_HEADINGS {
            headings.retain(|heading| heading.depth < depth);
        }
    }
    let linked = |heading: Heading| (corpus.position(heading.first), heading);
    headings.into_iter().map(linked).collect()
}

/// The value of HTML's `dir` for `text` in a document in `language`.
///
/// It is the language's, unless all letters of the text run the other way. `dir="auto"` would go by
/// the first letter, and turn an Arabic sentence round for opening with a Latin name.
fn direction(language: Language, text: &str) -> &'static str {
    let usual = matches!(language.code(), "ar" | "fa" | "he" | "ur" | "yi");
    let mut letters = text.chars().filter(|c| c.is_alphabetic()).peekable();
    let is_foreign = letters.peek().is_some() && letters.all(|c| runs_leftward(c) != usual);
    if usual == is_foreign { "ltr" } else { "rtl" }
}

/// Hebrew, Arabic and the scripts between them in Unicode, with their presentation forms.
fn runs_leftward(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}')
}
