//! The walk through a Word file's main part.

use super::fields::Fields;
use super::styles::{self, DEFAULT_SIZE, Styles, is_on, kind_by_outline};
use crate::document::scripts::Script;
use crate::document::table::CellShape;
use crate::document::{BlockKind, DocumentBuilder};
use crate::input::formula::omml::Equation;
use crate::input::paragraph::Paragraph;
use crate::input::parts::Unread;
use crate::input::raised::is_note_mark;
use crate::input::styles::Properties;
use crate::input::symbol_font::Font;
use crate::input::wording::end_cell;
use crate::input::xml::{Attributes, Step};

/// The part that an open element plays for its children.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    ParagraphProperties,
    /// The properties of the mark that ends a paragraph.
    MarkProperties,
    RunProperties,
    RowOrCellProperties,
    Text,
    Instruction,
    Other,
}

#[derive(Default)]
struct Run {
    style: Properties,
    direct: Properties,
}

#[derive(Default)]
struct OpenParagraph {
    content: Paragraph,
    style: Properties,
    /// The size of its last text that is neither raised nor lowered.
    size: Option<i32>,
}

#[derive(Default)]
pub(super) struct Body {
    styles: Styles,
    open: Vec<Role>,
    /// The depth of the open element that is left out.
    skipped_from: Option<usize>,
    /// A text box's paragraphs open inside the one that holds it.
    paragraphs: Vec<OpenParagraph>,
    run: Run,
    fields: Fields,
    equation: Equation,
    /// For each open table, its open cell.
    cells: Vec<CellShape>,
    /// Whether the next text is the first of a link within the file, as the mark of a note is.
    is_at_link_start: bool,
    unread: Unread,
}

impl Body {
    pub fn new(styles: Styles) -> Self {
        Self { styles, ..Self::default() }
    }

    pub fn is_at_root(&self) -> bool {
        self.open.is_empty()
    }

    pub fn is_reading(&self) -> bool {
        self.skipped_from.is_none()
    }

    pub fn step(&mut self, step: Step, builder: &mut DocumentBuilder) {
        match step {
            Step::Open(name, attributes) => {
                let mut role = Role::Other;
                if self.is_reading() {
                    role = self.open(name, attributes);
                    self.shape_table(name, attributes, builder);
                }
                self.open.push(role);
            }
            Step::Close(name) => {
                self.open.pop();
                self.skipped_from = self.skipped_from.filter(|&depth| depth <= self.open.len());
                self.close(name, builder);
            }
            Step::Text(text) => match self.open.last() {
                Some(Role::Text) => self.push(text, None),
                Some(Role::Instruction) => self.fields.instruct(text),
                _ => {}
            },
        }
    }

    fn open(&mut self, name: &str, attributes: Attributes) -> Role {
        let parent = self.open.last().copied().unwrap_or(Role::Other);
        self.equation.open(name, attributes);
        match (parent, name, self.paragraphs.last_mut()) {
            (Role::MarkProperties, "del" | "moveFrom", Some(last)) => {
                last.content.is_unended = true
            }
            (Role::RowOrCellProperties, "del" | "cellDel", _) => self.skip_from(2),
            (Role::RowOrCellProperties, "hidden", _) if is_on(attributes) => self.skip_from(2),
            (_, "del" | "moveFrom" | "Fallback" | "rt", _) => self.skip_from(0),
            _ if name.ends_with("Change") => self.skip_from(0),
            (Role::ParagraphProperties, "rPr", _) => return Role::MarkProperties,
            (Role::ParagraphProperties, "pStyle", Some(last)) => {
                last.style = self.styles.named(attributes).over(self.styles.common);
                last.content.kind = last.style.kind;
            }
            (Role::ParagraphProperties, "outlineLvl", Some(last)) => {
                last.content.kind = Some(kind_by_outline(attributes));
            }
            (Role::ParagraphProperties, "numPr", Some(last)) => {
                last.content.kind = last.content.kind.or(Some(BlockKind::Item));
            }
            (Role::RunProperties, "rStyle", _) => self.run.style = self.styles.named(attributes),
            (Role::RunProperties, ..) => styles::set(&mut self.run.direct, name, attributes),
            (_, "tabs", _) => self.skip_from(0),
            _ => return self.open_content(name, attributes),
        }
        Role::Other
    }

    fn open_content(&mut self, name: &str, attributes: Attributes) -> Role {
        match name {
            "pPr" => return Role::ParagraphProperties,
            "rPr" => return Role::RunProperties,
            "trPr" | "tcPr" => return Role::RowOrCellProperties,
            "t" => return Role::Text,
            "instrText" => return Role::Instruction,
            "p" => self
                .paragraphs
                .push(OpenParagraph { style: self.styles.default, ..OpenParagraph::default() }),
            "r" => self.run = Run::default(),
            "fldChar" => self.fields.mark(&attributes.text("fldCharType")),
            "fldSimple" => {
                self.fields.mark("begin");
                self.fields.instruct(&attributes.text("instr"));
                self.fields.mark("separate");
            }
            "hyperlink" => self.is_at_link_start = attributes.get("anchor").is_some(),
            "footnoteReference" | "endnoteReference" => {
                let custom_mark = attributes.get("customMarkFollows");
                self.run.direct.is_note_mark = custom_mark.map(|on| on != "0");
            }
            "tab" | "ptab" => self.push("\t", Some(Font::Text)),
            "br" | "cr" => self.push("\n", Some(Font::Text)),
            "noBreakHyphen" => self.push("-", Some(Font::Text)),
            "sym" => {
                let sign =
                    u32::from_str_radix(&attributes.text("char"), 16).ok().and_then(char::from_u32);
                let sign = sign.filter(|sign| !sign.is_control() || !sign.is_ascii());
                let sign = sign.unwrap_or(char::REPLACEMENT_CHARACTER).to_string();
                self.push(&sign, Some(Font::named(&attributes.text("font"))));
            }
            "drawing" | "pict" => self.unread.has_pictures = true,
            "OLEObject" if attributes.text("ProgID").starts_with("Equation") => {
                self.unread.add(1, "equations", "they are embedded objects");
            }
            _ => {}
        }
        Role::Other
    }

    fn shape_table(&mut self, name: &str, attributes: Attributes, builder: &mut DocumentBuilder) {
        let count = || attributes.number("val").unwrap_or(1);
        match (name, self.cells.last_mut()) {
            ("tbl", _) => {
                builder.end(BlockKind::Paragraph).open_table();
                self.cells.push(CellShape::default());
            }
            ("tr", Some(cell)) => {
                builder.open_row();
                *cell = CellShape::default();
            }
            ("tblHeader", Some(cell)) => cell.is_header = is_on(attributes),
            ("gridBefore", Some(_)) => {
                builder.close_cell(CellShape { columns: count(), ..CellShape::default() });
            }
            ("tc", Some(cell)) => cell.columns = 1,
            ("gridSpan", Some(cell)) => cell.columns = count(),
            _ => {}
        }
    }

    /// Leaves out the element that is opening, or the rest of its ancestor that is `levels` up.
    fn skip_from(&mut self, levels: usize) {
        self.skipped_from = Some((self.open.len() + 1).saturating_sub(levels));
    }

    fn close(&mut self, name: &str, builder: &mut DocumentBuilder) {
        if !self.is_reading() {
            return;
        }
        if let Some(formula) = self.equation.close(name) {
            self.run = Run::default();
            let gap = if name == "oMathPara" { " " } else { "" };
            self.push(&[gap, &formula, gap].concat(), Some(Font::Text));
        }
        match name {
            "tbl" if self.cells.pop().is_some() => builder.close_table(),
            "tc" => end_cell(builder).close_cell(self.cells.last().copied().unwrap_or_default()),
            "fldSimple" => self.fields.mark("end"),
            "hyperlink" => self.is_at_link_start = false,
            "p" => {
                if let Some(paragraph) = self.paragraphs.pop() {
                    let is_boxed = !self.cells.is_empty() || !self.paragraphs.is_empty();
                    paragraph.content.end(is_boxed, builder);
                }
            }
            _ => {}
        }
    }

    /// Adds text of the open run, in its font unless another is given.
    fn push(&mut self, text: &str, font: Option<Font>) {
        let Some(paragraph) = self.paragraphs.last_mut() else { return };
        let run = self.run.direct.over(styles::combine(self.run.style, paragraph.style));
        let script = styles::script(run, paragraph.size);
        let cites = script == Some(Script::Raised)
            && (self.fields.cites() || self.is_at_link_start)
            && (is_note_mark(text) || matches!(text, "," | "-" | "–"));
        if run.is_left_out() || self.fields.hides_text() || cites {
            return;
        }
        let drawn = font.or(run.font).unwrap_or_default().draw(text);
        let unknown = |text: &str| text.matches(char::REPLACEMENT_CHARACTER).count();
        self.unread.add(unknown(&drawn) - unknown(text), "symbols", "their font is not known");
        self.unread.has_text |= !drawn.trim().is_empty();
        self.is_at_link_start = false;
        if self.equation.is_open() {
            self.equation.push(&drawn);
        } else {
            paragraph.content.push(&drawn, script, self.run.direct.is_bold == Some(true));
            if script.is_none() {
                paragraph.size = Some(run.size.unwrap_or(DEFAULT_SIZE));
            }
        }
    }

    /// Says what could not be read.
    pub fn finish(self, builder: &mut DocumentBuilder) {
        builder.end(BlockKind::Paragraph);
        self.unread.report(builder);
        if self.fields.hides_text() {
            builder.omit("the end of the body: it is inside a field that never ends");
        }
    }
}
