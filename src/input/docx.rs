//! Word files: the body's text, as it reads with all revisions accepted.

use foldhash::HashMap;

use super::container::Input;
use super::xml::{self, Attributes, Step};
use crate::document::headings::{self, Setting};
use crate::document::{BlockKind, Document, DocumentBuilder};
use crate::support::error::{Error, Result};

/// Styles may be based on one another in a circle.
const LONGEST_STYLE_CHAIN: usize = 16;

#[derive(Default)]
struct Style {
    kind: Option<BlockKind>,
    based_on: Option<String>,
}

#[derive(Default)]
struct Paragraph {
    /// Each piece of text, and whether it is bold.
    pieces: Vec<(String, bool)>,
    kind: Option<BlockKind>,
    /// Its end was deleted, so it runs on into the next.
    is_unended: bool,
}

#[derive(Default)]
struct Body {
    styles: HashMap<String, Style>,
    builder: DocumentBuilder,
    /// A text box's paragraphs open inside the one that holds it.
    paragraphs: Vec<Paragraph>,
    /// How deep the walk is inside an element that is left out.
    skipped: usize,
    tables: usize,
    in_properties: bool,
    in_text: bool,
    is_bold: bool,
    is_hidden: bool,
}

pub(super) fn read(input: Input) -> Result<Document> {
    let mut archive = input.archive()?;
    // Word on the web numbers its main part.
    let main =
        ["word/document.xml", "word/document2.xml"].into_iter().find(|name| archive.has(name));
    let main = main.ok_or_else(|| {
        Error::Unsupported("a ZIP archive, but not a Word file or an EPUB".into())
    })?;
    let mut body = Body::default();
    if archive.has("word/styles.xml") {
        body.styles = styles(archive.read("word/styles.xml")?)?;
    }
    xml::walk(archive.read(main)?, |step| body.step(step))?;
    Ok(body.builder.finish())
}

fn styles(xml: Vec<u8>) -> Result<HashMap<String, Style>> {
    let mut styles: Vec<(String, Style)> = Vec::new();
    xml::walk(xml, |step| match (step, styles.last_mut()) {
        (Step::Open("style", attributes), _) => {
            styles.push((attributes.get("styleId").unwrap_or_default(), Style::default()))
        }
        (Step::Open("name", attributes), Some((_, style))) => {
            style.kind = attributes.get("val").and_then(|name| kind_by_name(&name))
        }
        (Step::Open("basedOn", attributes), Some((_, style))) => {
            style.based_on = attributes.get("val")
        }
        (Step::Open("outlineLvl", attributes), Some((_, style))) => {
            style.kind = style.kind.or(Some(kind_by_outline(attributes)))
        }
        _ => {}
    })?;
    Ok(styles.into_iter().collect())
}

/// Built-in styles keep their English names in every language of Word.
fn kind_by_name(name: &str) -> Option<BlockKind> {
    let name = name.to_ascii_lowercase().replace(' ', "");
    let level = name.strip_prefix("heading").and_then(|level| level.parse::<u8>().ok());
    match name.as_str() {
        "title" => Some(BlockKind::Heading(1)),
        "subtitle" | "tocheading" => Some(BlockKind::Heading(2)),
        "caption" | "tableoffigures" | "sourcecode" | "htmlpreformatted" | "bibliography" => {
            Some(BlockKind::Data)
        }
        _ if name.starts_with("toc") => Some(BlockKind::Data),
        _ if name.starts_with("list") => Some(BlockKind::Item),
        _ => level.map(|level| BlockKind::Heading(level.clamp(1, 6))),
    }
}

/// Levels count from 0, and 9 means body text.
fn kind_by_outline(attributes: Attributes) -> BlockKind {
    match attributes.get("val").and_then(|level| level.parse::<u8>().ok()) {
        Some(level @ 0..9) => BlockKind::Heading((level + 1).min(6)),
        _ => BlockKind::Paragraph,
    }
}

impl Body {
    fn step(&mut self, step: Step) {
        match step {
            Step::Open(..) if self.skipped > 0 => self.skipped += 1,
            Step::Close(_) if self.skipped > 0 => self.skipped -= 1,
            Step::Open(name, attributes) if self.in_properties => self.property(name, attributes),
            Step::Open(name, attributes) => self.open(name, attributes),
            Step::Close("pPr") => self.in_properties = false,
            Step::Close("t") => self.in_text = false,
            Step::Close("tbl") => self.tables = self.tables.saturating_sub(1),
            Step::Close("p") => self.end_paragraph(),
            Step::Text(text) if self.in_text => self.push(text),
            Step::Close(_) | Step::Text(_) => {}
        }
    }

    fn open(&mut self, name: &str, attributes: Attributes) {
        let is_on = || !matches!(attributes.get("val").as_deref(), Some("0" | "false" | "off"));
        match name {
            "del" | "moveFrom" | "Fallback" | "rPrChange" | "rt" => self.skipped = 1,
            "p" => self.paragraphs.push(Paragraph::default()),
            "pPr" => self.in_properties = true,
            "tbl" => self.tables += 1,
            "r" => (self.is_bold, self.is_hidden) = (false, false),
            "b" => self.is_bold = is_on(),
            "vanish" => self.is_hidden = is_on(),
            "t" => self.in_text = true,
            "tab" | "br" | "cr" | "ptab" => self.push(" "),
            "noBreakHyphen" => self.push("-"),
            _ => {}
        }
    }

    fn property(&mut self, name: &str, attributes: Attributes) {
        let kind = match name {
            "pStyle" => attributes.get("val").and_then(|id| self.kind_of_style(&id)),
            _ => None,
        };
        let Some(paragraph) = self.paragraphs.last_mut() else { return };
        match name {
            "pPrChange" => self.skipped = 1,
            "del" | "moveFrom" => paragraph.is_unended = true,
            "pStyle" => paragraph.kind = kind,
            "outlineLvl" => paragraph.kind = Some(kind_by_outline(attributes)),
            "numPr" => paragraph.kind = paragraph.kind.or(Some(BlockKind::Item)),
            _ => {}
        }
    }

    fn kind_of_style(&self, id: &str) -> Option<BlockKind> {
        let chain = std::iter::successors(self.styles.get(id), |style| {
            self.styles.get(style.based_on.as_ref()?)
        });
        chain.take(LONGEST_STYLE_CHAIN).find_map(|style| style.kind).or_else(|| kind_by_name(id))
    }

    fn push(&mut self, text: &str) {
        if let Some(paragraph) = self.paragraphs.last_mut().filter(|_| !self.is_hidden) {
            match paragraph.pieces.last_mut() {
                Some((piece, is_bold)) if *is_bold == self.is_bold => piece.push_str(text),
                _ => paragraph.pieces.push((text.into(), self.is_bold)),
            }
        }
    }

    fn end_paragraph(&mut self) {
        let Some(paragraph) = self.paragraphs.pop() else { return };
        for (text, is_bold) in &paragraph.pieces {
            self.builder.push_styled(text, *is_bold);
        }
        let is_boxed = self.tables > 0 || !self.paragraphs.is_empty();
        match paragraph.kind.unwrap_or(BlockKind::Paragraph) {
            _ if paragraph.is_unended => return,
            BlockKind::Paragraph | BlockKind::Item if is_boxed => {
                self.builder.end_as_prose_or_data()
            }
            BlockKind::Paragraph => {
                let heading = headings::judge(self.builder.open_text(), Setting::Plain);
                self.builder.end(heading.unwrap_or(BlockKind::Paragraph))
            }
            kind => self.builder.end(kind),
        };
    }
}
