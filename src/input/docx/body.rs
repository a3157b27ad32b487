//! The walk through a part of a Word file that holds text: the body, the notes or a header.

use std::mem::take;

use foldhash::HashMap;

use super::lists::Lists;
use super::styles::{self, DEFAULT_SIZE, Styles, is_on, kind_by_outline};
use crate::document::BlockKind;
use crate::document::scripts::Script;
use crate::input::formula::omml::Equation;
use crate::input::office::fields::{Fields, sign_of_code};
use crate::input::office::grid::Cell;
use crate::input::office::story::{Place, Story};
use crate::input::office::styles::Properties;
use crate::input::parts::Unread;
use crate::input::raised::is_note_mark;
use crate::input::symbol_font::Font;
use crate::input::xml::{Attributes, Step};

/// What all parts of a file have in common.
#[derive(Default)]
pub(super) struct Shared {
    pub styles: Styles,
    pub lists: Lists,
    /// The notes and comments that nothing has cited yet, by their element's name and their id.
    pub notes: HashMap<(String, String), Story>,
    pub unread: Unread,
}

/// The part that an open element plays for its children.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    ParagraphProperties,
    ListProperties,
    /// The properties of the mark that ends a paragraph.
    MarkProperties,
    RunProperties,
    RowOrCellProperties,
    /// A form's check box or drop-down list.
    Choice,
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
    style: Properties,
    /// What it sets itself, for the whole of it and for its mark.
    direct: Properties,
    /// The size of its last text that is neither raised nor lowered.
    size: Option<i32>,
    /// Whether it runs on into the next, since a revision deleted its end or it is a drop cap.
    is_unended: bool,
}

pub(super) struct Body<'a> {
    pub shared: &'a mut Shared,
    pub story: Story,
    open: Vec<Role>,
    /// The depth of the open element that is left out.
    skipped_from: Option<usize>,
    /// A text box's paragraphs open inside the one that holds it.
    paragraphs: Vec<OpenParagraph>,
    run: Run,
    pub fields: Fields,
    equation: Equation,
    /// For each open table, its open cell.
    cells: Vec<Cell>,
    /// The kind and id of the open note.
    note: Option<(String, String)>,
    /// Whether the next text is the first of a link within the file, as the mark of a note is.
    is_at_link_start: bool,
}

impl<'a> Body<'a> {
    pub fn new(shared: &'a mut Shared) -> Self {
        Self {
            shared,
            story: Story::default(),
            open: Vec::new(),
            skipped_from: None,
            paragraphs: Vec::new(),
            run: Run::default(),
            fields: Fields::default(),
            equation: Equation::default(),
            cells: Vec::new(),
            note: None,
            is_at_link_start: false,
        }
    }

    pub fn is_at_root(&self) -> bool {
        self.open.is_empty()
    }

    pub fn is_reading(&self) -> bool {
        self.skipped_from.is_none()
    }

    pub fn step(&mut self, step: Step) {
        match step {
            Step::Open(name, attributes) => {
                let role =
                    if self.is_reading() { self.open(name, attributes) } else { Role::Other };
                self.open.push(role);
            }
            Step::Close(name) => {
                self.open.pop();
                self.skipped_from = self.skipped_from.filter(|&depth| depth <= self.open.len());
                if self.is_reading() {
                    self.close(name);
                }
            }
            Step::Text(text) => match self.open.last() {
                Some(Role::Text) => self.push(text, None),
                Some(Role::Instruction) => self.fields.instruct(text),
                _ => {}
            },
        }
    }

    fn open(&mut self, name: &str, attributes: Attributes) -> Role {
        let (parent, styles) =
            (self.open.last().copied().unwrap_or(Role::Other), &self.shared.styles);
        self.equation.open(name, || attributes.text("val"));
        match (parent, name, self.paragraphs.last_mut()) {
            (Role::MarkProperties, "del" | "moveFrom", Some(last)) => last.is_unended = true,
            (Role::RowOrCellProperties, "del" | "cellDel", _) => self.skip_from(2),
            (Role::RowOrCellProperties, "hidden", _) if is_on(attributes) => self.skip_from(2),
            (_, "del" | "moveFrom" | "Fallback" | "rt" | "tabs" | "sdtPr", _) => self.skip_from(0),
            _ if name.ends_with("Change") => self.skip_from(0),
            (_, "docPr", _) if attributes.is_true("hidden") => self.skip_from(1),
            (Role::RowOrCellProperties, ..) => self.shape_cell(name, attributes),
            (Role::ParagraphProperties, "rPr", _) => return Role::MarkProperties,
            (Role::ParagraphProperties, "numPr", _) => return Role::ListProperties,
            (Role::ParagraphProperties, "pStyle", Some(last)) => {
                last.style = styles.named(attributes).over(styles.common);
            }
            (Role::ParagraphProperties, "outlineLvl", Some(last)) => {
                last.direct.kind = Some(kind_by_outline(attributes));
            }
            (Role::ParagraphProperties, "framePr", Some(last)) => {
                last.is_unended |= matches!(&*attributes.text("dropCap"), "drop" | "margin");
            }
            (Role::ListProperties | Role::MarkProperties, _, Some(last)) => {
                styles::set(&mut last.direct, name, attributes);
            }
            (Role::RunProperties, "rStyle", _) => self.run.style = styles.named(attributes),
            (Role::RunProperties, ..) => styles::set(&mut self.run.direct, name, attributes),
            (Role::Choice, ..) => self.set_choice(name, attributes),
            _ => return self.open_content(name, attributes),
        }
        Role::Other
    }

    fn open_content(&mut self, name: &str, attributes: Attributes) -> Role {
        match name {
            "pPr" => return Role::ParagraphProperties,
            "rPr" => return Role::RunProperties,
            "trPr" | "tcPr" => return Role::RowOrCellProperties,
            "checkBox" | "ddList" => return Role::Choice,
            "t" => return Role::Text,
            "instrText" => return Role::Instruction,
            "p" => {
                let style = self.shared.styles.default;
                self.paragraphs.push(OpenParagraph { style, ..OpenParagraph::default() });
            }
            "r" => self.run = Run::default(),
            "tbl" => {
                self.story.open_table();
                self.cells.push(Cell::default());
            }
            "txbxContent" | "txBody" => self.story.interrupt(),
            "footnote" | "endnote" | "comment" => {
                self.note = Some((name.into(), attributes.text("id")));
                self.story.interrupt();
            }
            "footnoteReference" | "endnoteReference" | "commentReference" => {
                self.cite(name, attributes)
            }
            "fldChar" => match &*attributes.text("fldCharType") {
                "begin" => self.fields.begin(),
                "separate" => self.fields.start_result(),
                "end" => self.end_field(),
                _ => {}
            },
            "fldSimple" => {
                self.run = Run::default();
                self.fields.begin();
                self.fields.instruct(&attributes.text("instr"));
                self.fields.start_result();
            }
            "hyperlink" => self.is_at_link_start = attributes.get("anchor").is_some(),
            "tab" | "ptab" => self.push("\t", Some(Font::Text)),
            "br" | "cr" => self.push("\n", Some(Font::Text)),
            "noBreakHyphen" => self.push("-", Some(Font::Text)),
            "sym" | "symEx" => {
                let sign = sign_of_code(u32::from_str_radix(&attributes.text("char"), 16).ok());
                self.push(&sign, Some(Font::named(&attributes.text("font"))));
            }
            // WordArt.
            "textpath" => {
                self.story.interrupt();
                self.push(&attributes.text("string"), Some(Font::Text));
                self.story.resume(Place::Box);
            }
            "drawing" | "pict" => self.shared.unread.has_pictures = true,
            "OLEObject" | "objectEmbed" => {
                let program = attributes.get("ProgID").unwrap_or_else(|| attributes.text("progId"));
                let gap = self.shared.unread.add_object(&program);
                self.story.paragraph.push(gap, None, false);
            }
            "control" => self.shared.unread.add(1, "form fields", "they are ActiveX controls"),
            "subDoc" => self.shared.unread.add(1, "subdocuments", "they are other files"),
            _ => {}
        }
        Role::Other
    }

    fn shape_cell(&mut self, name: &str, attributes: Attributes) {
        let Some(cell) = self.cells.last_mut() else { return };
        let count = || attributes.number("val").unwrap_or(1);
        let goes_on = || attributes.text("val") != "restart";
        match name {
            "tblHeader" => cell.shape.is_header = is_on(attributes),
            "gridSpan" => cell.shape.columns = count(),
            "vMerge" => cell.joins_above = goes_on(),
            "hMerge" => cell.joins_left = goes_on(),
            "gridBefore" if count() > 0 => {
                let mut gap = Cell::default();
                gap.shape.columns = count();
                self.story.end_cell(gap);
            }
            _ => {}
        }
    }

    fn set_choice(&mut self, name: &str, attributes: Attributes) {
        let Some(choice) = self.fields.choice() else { return };
        let value = attributes.number("val").unwrap_or_else(|| is_on(attributes).into());
        match name {
            "default" => choice.default = value,
            "checked" | "result" => choice.chosen = Some(value),
            "listEntry" => choice.entries.push(attributes.text("val")),
            _ => {}
        }
    }

    fn cite(&mut self, reference: &str, attributes: Attributes) {
        let kind = reference.trim_end_matches("Reference");
        // Old versions of Word hide the mark of every comment.
        let is_shown = kind == "comment" || !self.run_properties().is_left_out();
        // A note may have a comment, but no further note.
        let may_nest = |(outer, _): &(String, _)| kind == "comment" && outer != kind;
        if is_shown
            && self.note.as_ref().is_none_or(may_nest)
            && let Some(note) = self.shared.notes.remove(&(kind.into(), attributes.text("id")))
        {
            self.story.anchor(note, Place::Note);
        }
        if attributes.is_true("customMarkFollows") {
            self.run.direct.is_hidden = Some(true);
        }
    }

    /// Leaves out the element that is opening, or the rest of its ancestor that is `levels` up.
    fn skip_from(&mut self, levels: usize) {
        self.skipped_from = Some((self.open.len() + 1).saturating_sub(levels));
    }

    fn close(&mut self, name: &str) {
        if let Some(formula) = self.equation.close(name) {
            self.run = Run::default();
            let gap = if name == "oMathPara" { " " } else { "" };
            self.push(&[gap, &formula, gap].concat(), Some(Font::Text));
        }
        match (name, self.cells.last_mut()) {
            ("p", _) => self.end_paragraph(),
            ("tc", Some(cell)) => {
                let closed = take(cell);
                cell.shape.is_header = closed.shape.is_header;
                self.story.end_cell(closed);
            }
            ("tr", Some(cell)) => {
                *cell = Cell::default();
                self.story.end_row(&[]);
            }
            ("tbl", _) => {
                self.cells.pop();
                self.story.close_table();
            }
            ("txbxContent" | "txBody", _) => self.story.resume(Place::Box),
            ("footnote" | "endnote" | "comment", _) => {
                let note = self.story.take_inner();
                self.shared.notes.extend(self.note.take().map(|key| (key, note)));
                self.fields = Fields::default();
            }
            ("fldSimple", _) => self.end_field(),
            ("hyperlink", _) => self.is_at_link_start = false,
            _ => {}
        }
    }

    fn end_field(&mut self) {
        if let Some((text, font)) = self.fields.end(&mut self.shared.unread) {
            self.push(&text, Some(font));
        }
    }

    fn end_paragraph(&mut self) {
        let Some(closed) = self.paragraphs.pop().filter(|closed| !closed.is_unended) else {
            return;
        };
        let (properties, paragraph) = (closed.direct.over(closed.style), &mut self.story.paragraph);
        let is_hidden = properties.is_hidden == Some(true) && !paragraph.has_text();
        let list = properties.list.filter(|&list| list != 0 && !is_hidden);
        paragraph.kind = properties.kind.or(list.map(|_| BlockKind::Item));
        if let Some(list) = list {
            paragraph.list_depth = properties.level.unwrap_or(0).into();
            let label = self.shared.lists.next(list, paragraph.list_depth);
            if paragraph.has_text() || !properties.is_left_out() {
                paragraph.label = label;
            }
        }
        self.story.end_paragraph();
    }

    fn run_properties(&self) -> Properties {
        let paragraph = self.paragraphs.last().map(|last| last.style).unwrap_or_default();
        self.run.direct.over(styles::combine(self.run.style, paragraph))
    }

    /// Adds text of the open run, in its font unless another is given.
    fn push(&mut self, text: &str, font: Option<Font>) {
        let run = self.run_properties();
        let Some(paragraph) = self.paragraphs.last_mut() else { return };
        let script = styles::script(run, paragraph.size);
        let cites = script == Some(Script::Raised)
            && (self.fields.cites() || self.is_at_link_start)
            && (is_note_mark(text) || matches!(text, "," | "-" | "–"));
        self.fields.show(text);
        if run.is_left_out() || self.fields.hides_text() || cites {
            return;
        }
        let drawn = self.shared.unread.draw(text, font.or(run.font).unwrap_or_default());
        self.is_at_link_start = false;
        if self.equation.is_open() {
            self.equation.push(&drawn);
        } else {
            // A style that is both bold and numbered is that of a clause's title.
            let is_numbered = run.list.is_some_and(|list| list != 0);
            let is_bold = if is_numbered { run.is_bold } else { self.run.direct.is_bold };
            self.story.paragraph.push(&drawn, script, is_bold == Some(true));
            if script.is_none() {
                paragraph.size = Some(run.size.unwrap_or(DEFAULT_SIZE));
            }
        }
    }
}
