//! What each directive holds.

use super::inline::{self, Substitutions};
use super::line::{self, Line};
use crate::document::Aside;

/// A short reference must not stand for a text of any length.
const LONGEST_SUBSTITUTION_BYTES: usize = 256;

pub(super) enum Content {
    /// Text, which may start on the directive's first line.
    Prose,
    /// A label, and blocks below it.
    Titled,
    /// Blocks, below an argument that is not prose.
    Nested,
    ListTable,
    CsvTable,
    Aside(Aside),
    Unseen,
    OtherFile,
}

#[rustfmt::skip]
fn content_of(name: &str) -> Content {
    match name {
        "attention" | "caution" | "danger" | "error" | "hint" | "important" | "note" | "tip"
        | "warning" | "seealso" | "epigraph" | "highlights" | "pull-quote" => Content::Prose,
        "admonition" | "topic" | "sidebar" | "rubric" | "table" => Content::Titled,
        "list-table" => Content::ListTable,
        "code" | "code-block" | "sourcecode" | "parsed-literal" | "math" | "doctest" | "testcode"
        | "testoutput" | "ipython" | "productionlist" => Content::Aside(Aside::Code),
        "figure" => Content::Aside(Aside::Caption),
        "csv-table" => Content::CsvTable,
        "image" | "raw" | "toctree" | "contents" | "index" | "meta" | "todo" | "autosummary"
        | "testsetup" | "testcleanup" | "graphviz" | "mermaid" | "plot" | "header" | "footer"
            => Content::Unseen,
        "include" => Content::OtherFile,
        _ => Content::Nested,
    }
}

pub(super) struct Directive<'a> {
    pub content: Content,
    pub argument: &'a str,
}

impl<'a> Directive<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let (name, argument) = line.strip_prefix(".. ")?.split_once("::")?;
        let name = name.trim().to_ascii_lowercase();
        let is_name = name.starts_with(char::is_alphabetic) && !name.contains(' ');
        is_name.then(|| Self { content: content_of(&name), argument })
    }
}

/// The text of each `.. |name| replace:: text`. One that stands for a picture has none.
pub(super) fn substitutions(lines: &[Line]) -> Substitutions {
    let definition = |(index, opening): (usize, &Line)| {
        let (name, rest) = opening.text.strip_prefix(".. |")?.split_once("| ")?;
        let (kind, first) = rest.split_once("::")?;
        let below = &lines[index + 1..];
        let goes_on = |next: &&Line| {
            next.indent > opening.indent && !next.is_blank() && !next.text.starts_with("..")
        };
        let value =
            format!("{first} {}", line::joined(&below[..below.iter().take_while(goes_on).count()]));
        let text = match kind.trim() {
            "replace" => inline::text(value.trim(), &Substitutions::default()),
            "unicode" => value.split_whitespace().map_while(character).collect(),
            _ => String::new(),
        };
        (text.len() <= LONGEST_SUBSTITUTION_BYTES).then(|| (name.to_owned(), text))
    };
    lines.iter().enumerate().filter_map(definition).collect()
}

fn character(code: &str) -> Option<char> {
    let digits =
        ["U+", "0x", "\\x", "\\u", "x", "u"].iter().find_map(|prefix| code.strip_prefix(prefix));
    let number = digits.map_or_else(|| code.parse(), |digits| u32::from_str_radix(digits, 16));
    char::from_u32(number.ok()?).filter(|c| !c.is_control())
}
