//! The table of output formats, each of which is made from a [`Summary`].

mod attribution;
mod budget;
mod dot;
mod escape;
mod highlight;
mod layout;
mod markdown;
mod markdown_escape;
mod options;
#[cfg(feature = "page")]
mod page;
#[cfg(feature = "cli")]
mod terminal;

pub(crate) use budget::Budget;
pub use escape::{escape_controls, escape_line};
pub use layout::Layout;
pub(crate) use layout::{Printer, Style};
pub use markdown_escape::escape_markdown;
pub use options::RenderOptions;
#[cfg(feature = "cli")]
pub(crate) use options::listed;

use crate::report::{Summary, json_line};
use crate::support::error::Result;
use crate::support::table::{gated, table};

table! {
    /// A way to write a summary. `docs/output.md` describes each.
    pub enum OutputFormat("output format"): Output;

    Text "text" "One sentence a line" => Output("txt", Layout::Lines, printed);
    Json "json" "One object a document, with offsets and scores" => Output("json", Layout::Verbatim, json);
    Markdown "markdown" "The chosen sentences in their paragraphs, under their headings" => Output("md", Layout::Markdown, printed);
    Highlight "highlight" "The whole text, with the chosen sentences marked" => Output("txt", Layout::Verbatim, highlight::render);
    Html "html" "A self-contained page with a length slider and the sentence graph" => Output("html", Layout::Verbatim, gated!("page", page::render, |_, _|));
    Dot "dot" "The sentence graph, for Graphviz" => Output("dot", Layout::Verbatim, dot::render);
}

/// A file name's extension, the layout that a budget counts, and the function that writes it.
struct Output(&'static str, Layout, fn(&Summary, &RenderOptions) -> Result<String>);

impl OutputFormat {
    /// The extension of a file in this format.
    pub fn extension(self) -> &'static str {
        self.row().0
    }

    /// The layout to give a [`Summarizer`](crate::Summarizer) for this format.
    pub fn layout(self) -> Layout {
        self.row().1
    }
}

impl Summary<'_> {
    /// The summary in `format`. Text and Markdown are as the summarizer's [`Layout`] set them out.
    ///
    /// # Errors
    /// If the format's cargo feature is off.
    pub fn render(&self, format: OutputFormat, options: &RenderOptions) -> Result<String> {
        (format.row().2)(self, options)
    }
}

fn printed(summary: &Summary, _: &RenderOptions) -> Result<String> {
    Ok(summary.as_str().into())
}

fn json(summary: &Summary, _: &RenderOptions) -> Result<String> {
    json_line(&summary.report())
}
