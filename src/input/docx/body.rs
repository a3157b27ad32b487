//! The walk through a Word file's main part.

use super::fields::Fields;
use super::styles::{Properties, Styles, is_on, kind_by_outline};
use crate::document::scripts::Script;
use crate::document::table::CellShape;
use crate::document::{BlockKind, DocumentBuilder};
use crate::input::formula::omml::Equation;
use crate::input::paragraph::Paragraph;
use crate::input::raised::is_note_mark;
use crate::input::symbol_font::Font;
use crate::input::wording::end_cell;
use crate::input::xml::{Attributes, Step};

/// The part that an open element plays for its children.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    ParagraphProperties,
    /// The properties of a paragraph's end.
    MarkProperties,
    RunProperties,
    /// Those of a row or a cell.
    OwnerProperties,
    Text,
    Instruction,
    Other,
}

#[derive(Default)]
struct Run {
    style: Properties,
    own: Properties,
    is_bold: bool,
}

#[derive(Default)]
struct OpenParagraph {
    content: Paragraph,
    style: Properties,
    /// The size of its last text on the line.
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
    /// In a link to a place in the file, before any of its ordinary text.
    opens_link: bool,
    has_text: bool,
    has_pictures: bool,
    unknown_signs: usize,
    old_equations: usize,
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
                let is_reading = self.is_reading();
                let role = if is_reading { self.open(name, attributes) } else { Role::Other };
                self.open.push(role);
                if is_reading {
                    self.shape_table(name, attributes, builder);
                }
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
        let mut paragraph = self.paragraphs.last_mut();
        if self.equation.is_open() || matches!(name, "oMath" | "oMathPara") {
            self.equation.open(name, attributes);
        }
        match (parent, name, paragraph.as_mut()) {
            (Role::MarkProperties, "del" | "moveFrom", Some(last)) => {
                last.content.is_unended = true
            }
            (Role::OwnerProperties, "del" | "cellDel", _) => self.skip_from(2),
            (Role::OwnerProperties, "hidden", _) if is_on(attributes) => self.skip_from(2),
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
            (Role::RunProperties, "b", _) => self.run.is_bold = is_on(attributes),
            (Role::RunProperties, ..) => self.run.own.set(name, attributes),
            (_, "tabs", _) => self.skip_from(0),
            _ => return self.open_content(name, attributes),
        }
        Role::Other
    }

    fn open_content(&mut self, name: &str, attributes: Attributes) -> Role {
        let get = |name| attributes.get(name).unwrap_or_default();
        match name {
            "pPr" => return Role::ParagraphProperties,
            "rPr" => return Role::RunProperties,
            "trPr" | "tcPr" => return Role::OwnerProperties,
            "t" => return Role::Text,
            "instrText" => return Role::Instruction,
            "p" => self
                .paragraphs
                .push(OpenParagraph { style: self.styles.default, ..OpenParagraph::default() }),
            "r" => self.run = Run::default(),
            "fldChar" => self.fields.mark(&get("fldCharType")),
            "fldSimple" => {
                self.fields.mark("begin");
                self.fields.instruct(&get("instr"));
                self.fields.mark("separate");
            }
            "hyperlink" => self.opens_link = attributes.get("anchor").is_some(),
            "footnoteReference" | "endnoteReference" => {
                self.run.own.is_note_mark = attributes.get("customMarkFollows").map(|on| on != "0");
            }
            "tab" | "ptab" => self.push("\t", Some(Font::Text)),
            "br" | "cr" => self.push("\n", Some(Font::Text)),
            "noBreakHyphen" => self.push("-", Some(Font::Text)),
            "sym" => {
                let sign = u32::from_str_radix(&get("char"), 16).ok().and_then(char::from_u32);
                let sign = sign.filter(|sign| !sign.is_control() || !sign.is_ascii());
                let sign = sign.unwrap_or(char::REPLACEMENT_CHARACTER).to_string();
                self.push(&sign, Some(Font::named(&get("font"))));
            }
            "drawing" | "pict" => self.has_pictures = true,
            "OLEObject" => self.old_equations += usize::from(get("ProgID").starts_with("Equation")),
            _ => {}
        }
        Role::Other
    }

    fn shape_table(&mut self, name: &str, attributes: Attributes, builder: &mut DocumentBuilder) {
        let count = || attributes.get("val").and_then(|own| own.parse().ok()).unwrap_or(1);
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

    /// Leaves out the rest of the element that is opening, or of the one `levels` around it.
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
            "hyperlink" => self.opens_link = false,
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
        let set = self.run.own.over(self.run.style.over_paragraph(paragraph.style));
        let script = set.script(paragraph.size);
        let cites = script == Some(Script::Raised)
            && (self.fields.cites() || self.opens_link)
            && (is_note_mark(text) || matches!(text, "," | "-" | "–"));
        if set.is_left_out() || self.fields.hides_text() || cites {
            return;
        }
        let drawn = font.or(set.font).unwrap_or_default().draw(text);
        let unknown = |text: &str| text.matches(char::REPLACEMENT_CHARACTER).count();
        self.unknown_signs += unknown(&drawn) - unknown(text);
        self.has_text |= !drawn.trim().is_empty();
        self.opens_link = false;
        if self.equation.is_open() {
            self.equation.push(&drawn);
        } else {
            paragraph.content.push(&drawn, script, self.run.is_bold);
            if script.is_none() {
                paragraph.size = Some(set.size());
            }
        }
    }

    /// Says what could not be read.
    pub fn finish(self, builder: &mut DocumentBuilder) {
        builder.end(BlockKind::Paragraph);
        if self.has_pictures && !self.has_text {
            builder.omit("the body: it has only pictures");
        }
        if self.fields.hides_text() {
            builder.omit("the end of the body: it is inside a field that never ends");
        }
        if self.unknown_signs > 0 {
            builder.omit(format!("symbols ({}): their font is not known", self.unknown_signs));
        }
        if self.old_equations > 0 {
            builder.omit(format!("equations ({}): they are embedded objects", self.old_equations));
        }
    }
}
