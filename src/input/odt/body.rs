//! The walk through an OpenDocument text's content.

use super::forms::Forms;
use super::lists::{List, Lists};
use super::styles::Styles;
use crate::document::table::CellShape;
use crate::document::{Aside, BlockKind, DocumentBuilder};
use crate::input::office::grid::Cell;
use crate::input::office::paragraph::Paragraph;
use crate::input::office::story::{Place, Story};
use crate::input::office::styles::Properties;
use crate::input::parts::Unread;
use crate::input::xml::{Attributes, Step};
use crate::support::error::{Error, Result};

/// Elements whose text does not show. Deleted text is kept in `tracked-changes`.
#[rustfmt::skip]
const LEFT_OUT: [&str; 11] = [
    "binary-data", "covered-table-cell", "desc", "forms", "note-citation", "number", "object",
    "ruby-text", "script", "scripts", "tracked-changes",
];
/// The drawings that may hold paragraphs.
#[rustfmt::skip]
const SHAPES: [&str; 13] = [
    "caption", "circle", "connector", "custom-shape", "ellipse", "image", "line", "path", "polygon",
    "polyline", "rect", "regular-polygon", "text-box",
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
    list: Option<List>,
    /// The shape of the innermost cell.
    cell: CellShape,
    is_left_out: bool,
    /// Where the story goes that this very element holds.
    place: Option<Place>,
    /// Whether a field hides this very paragraph.
    is_hidden_paragraph: bool,
}

#[derive(Default)]
pub(super) struct Body {
    pub story: Story,
    pub unread: Unread,
    styles: Styles,
    lists: Lists,
    forms: Forms,
    open: Vec<Context>,
    /// Whether a list's item still lacks its label, and the number that the item states.
    unlabelled_item: Option<Option<u32>>,
    is_text_document: bool,
}

impl Body {
    fn context(&self) -> Context {
        self.open.last().copied().unwrap_or_default()
    }

    pub fn is_reading(&self) -> bool {
        !self.context().is_left_out
    }

    /// Takes a step through `styles.xml`, whose only text to read is that of a first page.
    pub fn step_in_styles(&mut self, step: Step) {
        if matches!(step, Step::Open("header-first" | "footer-first", _)) || !self.open.is_empty() {
            self.step(step);
        } else {
            self.define(&step);
        }
    }

    fn define(&mut self, step: &Step) {
        self.styles.step(step, &mut self.lists);
        self.lists.step(step);
    }

    pub fn step(&mut self, step: Step) {
        self.define(&step);
        if let Some(shown) = self.forms.step(&step) {
            self.push(&shown);
        }
        match step {
            Step::Open(name, attributes) => {
                let mut context =
                    Context { place: None, is_hidden_paragraph: false, ..self.context() };
                if !context.is_left_out {
                    self.enter(name, attributes, &mut context);
                }
                self.open.push(context);
            }
            Step::Close(name) => {
                if let Some(closed) = self.open.pop().filter(|closed| !closed.is_left_out) {
                    self.leave(name, closed);
                }
            }
            // A line's end in the file is only white space.
            Step::Text(text) if self.context().holds_text => self.push(&text.replace('\n', " ")),
            Step::Text(_) => {}
        }
    }

    fn enter(&mut self, name: &str, attributes: Attributes, context: &mut Context) {
        let is = |name, value| attributes.text(name) == value;
        let count = |name| attributes.number(name).unwrap_or(1_usize).max(1);
        match name {
            "text" => self.is_text_document = true,
            "p" | "h" => self.start_paragraph(name == "h", attributes, context),
            "span" => {
                context.properties = self.styles.named("text", attributes).over(context.properties);
            }
            "s" => self.push(&" ".repeat(count("c").min(MOST_SPACES))),
            "tab" => self.push("\t"),
            "line-break" => self.push("\n"),
            "list" => context.list = Some(self.lists.open(attributes, context.list)),
            "list-item" => self.unlabelled_item = Some(attributes.number("start-value")),
            "list-header" => self.unlabelled_item = None,
            "table" => {
                self.story.open_table();
                (context.cell, context.list) = (CellShape::default(), None);
            }
            "table-header-rows" => context.cell.is_header = true,
            "table-cell" => {
                context.cell.columns =
                    count("number-columns-spanned").max(count("number-columns-repeated"));
                context.cell.rows = count("number-rows-spanned");
            }
            "frame" | "g" | "control" => context.holds_text = false,
            "note" if context.properties.is_left_out() => context.is_left_out = true,
            "note" | "annotation" => self.start_story(Place::Note, context),
            "header-first" | "footer-first" if is("display", "false") => context.is_left_out = true,
            "header-first" | "footer-first" => self.start_story(Place::Margin, context),
            "object-ole" => _ = self.unread.add_object(""),
            "table-of-content" | "alphabetical-index" | "illustration-index" | "table-index" => {
                context.aside = Some(Aside::Contents);
            }
            "bibliography" => context.aside = Some(Aside::Reference),
            "section" => context.is_left_out = is("display", "none") || is("is-hidden", "true"),
            "hidden-text" => context.is_left_out = is("is-hidden", "true"),
            "hidden-paragraph" if is("is-hidden", "true") => {
                let inside = self.open.iter_mut().rev().take_while(|outer| outer.holds_text);
                inside.for_each(|outer| outer.is_hidden_paragraph = true);
            }
            _ if SHAPES.contains(&name) => {
                self.unread.has_pictures |= name == "image";
                self.start_story(Place::Box, context);
            }
            _ => context.is_left_out = LEFT_OUT.contains(&name),
        }
    }

    fn leave(&mut self, name: &str, closed: Context) {
        match name {
            "p" | "h" => {
                if closed.is_hidden_paragraph {
                    self.story.paragraph = Paragraph::default();
                }
                self.story.end_paragraph();
            }
            "list" => self.unlabelled_item = None,
            "table-cell" => self.story.end_cell(Cell { shape: closed.cell, ..Cell::default() }),
            "table-row" => self.story.end_row(&[]),
            "table" => self.story.close_table(),
            _ => closed.place.into_iter().for_each(|place| self.story.resume(place)),
        }
    }

    fn start_story(&mut self, place: Place, context: &mut Context) {
        self.story.interrupt();
        *context = Context { place: Some(place), ..Context::default() };
    }

    fn start_paragraph(&mut self, is_heading: bool, attributes: Attributes, context: &mut Context) {
        let style = self.styles.named("paragraph", attributes);
        let level = is_heading.then(|| attributes.number("outline-level").unwrap_or(1_u8).max(1));
        let item = context.list.map(|_| BlockKind::Item);
        let kind = context.aside.map(BlockKind::Aside).or(level.map(BlockKind::Heading));
        self.story.paragraph.kind = kind.or(style.kind).or(item);
        self.story.paragraph.list_depth = context.list.map_or(0, |list| list.depth);
        let counted = match (context.list, level) {
            (Some(list), _) => self.unlabelled_item.take().map(|number| (list, number)),
            (None, Some(level))
                if style.list != Some(0) && !attributes.is_true("is-list-header") =>
            {
                let list = self.lists.of_headings(usize::from(level) - 1);
                list.map(|list| (list, attributes.number("start-value")))
            }
            _ => None,
        };
        if let Some((list, number)) = counted.filter(|_| style.is_hidden != Some(true)) {
            self.story.paragraph.label = self.lists.next(list, style.list, number);
        }
        (context.properties, context.holds_text) = (style, true);
    }

    pub fn push(&mut self, text: &str) {
        let Context { properties, is_left_out, .. } = self.context();
        if !(is_left_out || properties.is_left_out()) {
            let drawn = self.unread.draw(text, properties.font.unwrap_or_default());
            let is_bold = properties.is_bold == Some(true);
            self.story.paragraph.push(&drawn, properties.script.flatten(), is_bold);
        }
    }

    /// Adds the text, and says what could not be read.
    pub fn finish(self, builder: &mut DocumentBuilder) -> Result<()> {
        if !self.is_text_document {
            return Err(Error::Unsupported("an OpenDocument file, but not a text".into()));
        }
        self.story.write(builder);
        self.unread.report(builder);
        Ok(())
    }
}
