//! What each directive holds.

use super::inline::{self, Substitutions};
use super::line::{self, Line};

/// A short reference must not stand for a text of any length.
const LONGEST_SUBSTITUTION_BYTES: usize = 256;

pub(super) enum Content {
    /// Text, which may start on the directive's first line, in a box that shows its name.
    Admonition,
    /// Text without a label.
    Prose,
    /// A version, and what happened in it. Sphinx puts these words before the version.
    VersionNote(&'static str),
    /// Signatures, and below them what they describe.
    Description,
    /// A title, and blocks below it.
    Titled,
    /// Blocks, below an argument that is only a setting.
    Nested,
    /// A directive of some extension, whose argument may be anything.
    Unknown,
    ListTable,
    CsvTable,
    /// Code below the name of its language.
    Code,
    /// Code that may start on the directive's first line.
    Formula,
    Figure,
    Raw,
    Unseen,
    OtherFile,
}

#[rustfmt::skip]
fn content_of(name: &str) -> Content {
    match name {
        "attention" | "caution" | "danger" | "error" | "hint" | "important" | "note" | "tip"
        | "warning" | "seealso" => Content::Admonition,
        "epigraph" | "highlights" | "pull-quote" | "centered" | "compound" | "line-block"
            => Content::Prose,
        "versionadded" | "version-added" => Content::VersionNote("Added in version"),
        "versionchanged" | "version-changed" => Content::VersionNote("Changed in version"),
        "versionremoved" | "version-removed" => Content::VersionNote("Removed in version"),
        "deprecated" | "deprecated-removed" | "version-deprecated"
            => Content::VersionNote("Deprecated since version"),
        "class" | "exception" | "data" | "attribute" | "property" | "decorator" | "type" | "option"
        | "cmdoption" | "envvar" | "confval" | "describe" | "object" | "opcode" | "setting"
            => Content::Description,
        "admonition" | "topic" | "sidebar" | "rubric" | "table" | "tab" | "tab-item" | "dropdown"
        | "card" => Content::Titled,
        "module" | "currentmodule" | "program" | "namespace" | "only" | "ifconfig" | "container"
        | "rst-class" | "cssclass" | "highlight" | "role" | "default-role" | "default-domain"
        | "tabularcolumns" | "sectionauthor" | "moduleauthor" | "codeauthor" | "title" | "grid"
            => Content::Nested,
        "list-table" => Content::ListTable,
        "csv-table" => Content::CsvTable,
        "code" | "code-block" | "sourcecode" | "doctest" | "testcode" | "testoutput" | "ipython"
        | "graphviz" | "mermaid" | "plot" => Content::Code,
        "math" | "parsed-literal" | "productionlist" | "autosummary" => Content::Formula,
        "figure" => Content::Figure,
        "raw" => Content::Raw,
        "image" | "toctree" | "contents" | "index" | "meta" | "todo" | "testsetup" | "testcleanup"
        | "header" | "footer" => Content::Unseen,
        "include" | "literalinclude" => Content::OtherFile,
        _ if name.ends_with("function") || name.ends_with("method") => Content::Description,
        _ => match name.rsplit_once(':').map(|(_, name)| content_of(name)) {
            // Nearly all directives of a domain, such as `c:macro`, describe something.
            Some(Content::Nested) => Content::Nested,
            Some(_) => Content::Description,
            None => Content::Unknown,
        },
    }
}

pub(super) struct Directive<'a> {
    pub name: String,
    pub content: Content,
    pub argument: &'a str,
}

impl<'a> Directive<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let (name, argument) = line.strip_prefix(".. ")?.split_once("::")?;
        let name = name.trim().to_ascii_lowercase();
        let is_name = name.starts_with(char::is_alphabetic) && !name.contains(' ');
        is_name.then(|| Self { content: content_of(&name), name, argument })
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
