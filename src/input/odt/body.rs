//! The walk through an OpenDocument text's content.

use super::styles::Styles;
use crate::document::table::CellShape;
use crate::document::{Aside, BlockKind, DocumentBuilder};
use crate::input::paragraph::Paragraph;
use crate::input::parts::Unread;
use crate::input::styles::Properties;
use crate::input::xml::{Attributes, Step};
use crate::support::error::{Error, Result};

/// Elements whose text is no part of the body. Deleted text is kept in `tracked-changes`.
#[rustfmt::skip]
const LEFT_OUT: [&str; 13] = [
    "annotation", "binary-data", "covered-table-cell", "desc", "forms", "note", "note-ref",
    "number", "object", "ruby-text", "script", "scripts", "tracked-changes",
];

/// One `<text:s>` states a count of spaces, which could otherwise fill the memory.
const MOST_SPACES: usize = 64;

/// What an element passes on to those inside it.
#[derive(Default, Clone, Copy)]
struct Context {
    properties: Properties,
    /// The kind of its paragraphs, whatever their style.
    aside: Option<Aside>,
    holds_text: bool,
    is_in_list: bool,
    is_boxed: bool,
    /// The shape of the innermost cell.
    cell: CellShape,
    is_left_out: bool,
}

#[derive(Default)]
pub(super) struct Body {
    pub styles: Styles,
    open: Vec<Context>,
    /// A frame's paragraphs open inside the one that holds it.
    paragraphs: Vec<Paragraph>,
    /// The depth of the open paragraph that a field hides.
    hidden_from: Option<usize>,
    is_text_document: bool,
    unread: Unread,
}

impl Body {
    fn context(&self) -> Context {
        self.open.last().copied().unwrap_or_default()
    }

    pub fn is_reading(&self) -> bool {
        !self.context().is_left_out
    }

    pub fn step(&mut self, step: Step, builder: &mut DocumentBuilder) {
        self.styles.step(&step);
        match step {
            Step::Open(name, attributes) => {
                let mut context = self.context();
                if !context.is_left_out {
                    self.enter(name, attributes, &mut context);
                    context.shape_table(name, attributes, builder);
                }
                self.open.push(context);
            }
            Step::Close(name) => {
                let closed = self.open.pop().filter(|closed| !closed.is_left_out);
                match (name, closed) {
                    ("p" | "h", Some(closed)) => self.end_paragraph(closed.is_boxed, builder),
                    ("table-cell", Some(closed)) => builder.close_cell(closed.cell),
                    ("table", Some(_)) => builder.close_table(),
                    _ => {}
                }
            }
            // A line's end in the file is only white space.
            Step::Text(text) if self.context().holds_text => self.push(&text.replace('\n', " ")),
            Step::Text(_) => {}
        }
    }

    fn enter(&mut self, name: &str, attributes: Attributes, context: &mut Context) {
        let is = |name, value| attributes.text(name) == value;
        match name {
            "text" => self.is_text_document = true,
            "p" | "h" => {
                let style = self.styles.named("paragraph", attributes);
                let level = attributes.number("outline-level");
                let heading = (name == "h").then(|| BlockKind::Heading(level.unwrap_or(1)));
                let item = context.is_in_list.then_some(BlockKind::Item);
                let kind = context.aside.map(BlockKind::Aside).or(heading).or(style.kind).or(item);
                self.paragraphs.push(Paragraph::of_kind(kind));
                (context.properties, context.holds_text) = (style, true);
            }
            "span" => {
                context.properties = self.styles.named("text", attributes).over(context.properties);
            }
            "s" => self.push(&" ".repeat(count(attributes, "c").min(MOST_SPACES))),
            "tab" => self.push("\t"),
            "line-break" => self.push("\n"),
            "list" => context.is_in_list = true,
            "table" | "frame" | "custom-shape" | "g" => {
                (context.is_boxed, context.holds_text) = (true, false);
            }
            "image" => self.unread.has_pictures = true,
            "table-of-content" | "alphabetical-index" | "illustration-index" | "table-index" => {
                context.aside = Some(Aside::Contents);
            }
            "bibliography" => context.aside = Some(Aside::Reference),
            "section" => context.is_left_out = is("display", "none") || is("is-hidden", "true"),
            "hidden-text" => context.is_left_out = is("is-hidden", "true"),
            "hidden-paragraph" if is("is-hidden", "true") => {
                self.hidden_from.get_or_insert(self.paragraphs.len());
            }
            _ => context.is_left_out = LEFT_OUT.contains(&name),
        }
    }

    pub fn push(&mut self, text: &str) {
        let Context { properties, is_left_out, .. } = self.context();
        if let Some(paragraph) = self.paragraphs.last_mut()
            && !(is_left_out || properties.is_left_out())
        {
            self.unread.has_text |= !text.trim().is_empty();
            paragraph.push(text, properties.script.flatten(), properties.is_bold == Some(true));
        }
    }

    fn end_paragraph(&mut self, is_boxed: bool, builder: &mut DocumentBuilder) {
        let Some(paragraph) = self.paragraphs.pop() else { return };
        if self.hidden_from.is_none() {
            paragraph.end(is_boxed, builder);
        }
        self.hidden_from = self.hidden_from.filter(|&depth| depth <= self.paragraphs.len());
    }

    /// Says what could not be read.
    pub fn finish(self, builder: &mut DocumentBuilder) -> Result<()> {
        if !self.is_text_document {
            return Err(Error::Unsupported("an OpenDocument file, but not a text".into()));
        }
        self.unread.report(builder);
        Ok(())
    }
}

impl Context {
    fn shape_table(&mut self, name: &str, attributes: Attributes, builder: &mut DocumentBuilder) {
        let cell = &mut self.cell;
        match name {
            "table" => {
                builder.open_table();
                *cell = CellShape::default();
            }
            "table-header-rows" => cell.is_header = true,
            "table-row" => builder.open_row(),
            "table-cell" => {
                cell.columns = count(attributes, "number-columns-spanned")
                    .max(count(attributes, "number-columns-repeated"));
                cell.rows = count(attributes, "number-rows-spanned");
            }
            _ => {}
        }
    }
}

fn count(attributes: Attributes, name: &str) -> usize {
    attributes.number(name).unwrap_or(1).max(1)
}
