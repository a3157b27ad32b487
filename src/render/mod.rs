//! The table of output formats, each of which is made from a [`Report`].

mod attribution;
mod budget;
#[cfg(feature = "page")]
mod circle;
mod dot;
mod escape;
mod highlight;
mod layout;
mod markdown;
mod markdown_escape;
mod options;
#[cfg(feature = "page")]
mod page;

pub(crate) use budget::Budget;
pub use escape::{escape_controls, escape_line};
pub use layout::Layout;
pub(crate) use layout::{Printer, Style};
pub use markdown_escape::escape_markdown;
pub use options::RenderOptions;

use crate::report::{Parts, Report, Summary, json_line};
use crate::support::error::Result;
use crate::support::table::{gated, table};

table! {
    /// A way to write a summary. `docs/output.md` describes each.
    pub enum OutputFormat("output format"): Output;

    Text "text" "One sentence a line" => Output("txt", Making::Printed(Layout::Lines));
    Json "json" "One object a document, with offsets and scores" => Output("json", Making::Serialized);
    Markdown "markdown" "The chosen sentences in their paragraphs, under their headings" => Output("md", Making::Printed(Layout::Markdown));
    Highlight "highlight" "The whole text, with the chosen sentences marked" => Output("txt", Making::Rendered(Parts::DOCUMENTS, highlight::render));
    Html "html" "A self-contained page with a length slider and the sentence graph" => Output("html", Making::Rendered(Parts::all(), gated!("page", page::render, |_, _|)));
    Dot "dot" "The sentence graph, for Graphviz" => Output("dot", Making::Rendered(Parts::GRAPH, dot::render));
}

/// A file name's extension, and how the output is made.
struct Output(&'static str, Making);

enum Making {
    /// It is the summary as printed, so a budget counts it and no report is needed.
    Printed(Layout),
    Serialized,
    Rendered(Parts, fn(&Report, &RenderOptions) -> Result<String>),
}

impl OutputFormat {
    /// The extension of a file in this format.
    pub fn extension(self) -> &'static str {
        self.row().0
    }

    /// The layout to give a [`Summarizer`](crate::Summarizer) for this format.
    pub fn layout(self) -> Layout {
        match self.row().1 {
            Making::Printed(layout) => layout,
            Making::Serialized | Making::Rendered(..) => Layout::Verbatim,
        }
    }
}

impl Summary<'_> {
    /// The summary in `format`. Text and Markdown are as the summarizer's [`Layout`] set them out.
    ///
    /// # Errors
    /// If the format's cargo feature is off.
    pub fn render(&self, format: OutputFormat, options: &RenderOptions) -> Result<String> {
        match format.row().1 {
            Making::Printed(_) => Ok(self.printed.clone()),
            Making::Serialized => json_line(&self.report()),
            Making::Rendered(parts, render) => render(&self.report_with(parts), options),
        }
    }
}
