//! The text in the shapes of a slide, a page of notes or a diagram.

use crate::document::{BlockKind, DocumentBuilder};
use crate::input::formula::omml::Equation;
use crate::input::paragraph::Paragraph;
use crate::input::styles::{Properties, script_by_shift};
use crate::input::symbol_font::Font;
use crate::input::wording::has_clause_length;
use crate::input::xml::{self, Attributes, Step};
use crate::support::error::Result;

/// The elements at whose end the settings of the enclosing shape apply again.
const SCOPES: [&str; 6] = ["sp", "grpSp", "graphicFrame", "pic", "cxnSp", "Fallback"];
/// The placeholders that every slide repeats.
const FURNITURE: [&str; 5] = ["sldNum", "dt", "ftr", "hdr", "sldImg"];

#[derive(Default, Clone, Copy)]
struct Shape {
    /// The kind of text in its placeholder. A shape that is no placeholder may be a mere label.
    kind: Option<BlockKind>,
    is_table: bool,
    is_left_out: bool,
}

#[derive(Default)]
pub(super) struct Shapes {
    pub is_hidden: bool,
    pub has_pictures: bool,
    /// The ids of the parts that hold the text of SmartArt.
    pub diagrams: Vec<String>,
    paragraphs: Vec<Paragraph>,
    shape: Shape,
    groups: Vec<Shape>,
    paragraph: Paragraph,
    run: Properties,
    equation: Equation,
    is_in_text: bool,
}

impl Shapes {
    pub fn parse(xml: Vec<u8>) -> Result<Self> {
        let mut shapes = Self::default();
        xml::walk(xml, |step| match step {
            Step::Open(name, attributes) => shapes.open(name, attributes),
            Step::Close(name) => shapes.close(name),
            Step::Text(text) if shapes.is_in_text => shapes.push(text),
            Step::Text(_) => {}
        })?;
        Ok(shapes)
    }

    fn open(&mut self, name: &str, attributes: Attributes) {
        let get = |name| attributes.text(name);
        self.equation.open(name, attributes);
        if SCOPES.contains(&name) {
            self.groups.push(self.shape);
        }
        match name {
            "sld" => self.is_hidden = matches!(&*get("show"), "0" | "false"),
            "Fallback" => self.shape.is_left_out = true,
            "cNvPr" => self.shape.is_left_out |= matches!(&*get("hidden"), "1" | "true"),
            "ph" => match &*get("type") {
                "ctrTitle" => self.shape.kind = Some(BlockKind::Heading(1)),
                "title" => self.shape.kind = Some(BlockKind::Heading(2)),
                "subTitle" => {}
                kind if FURNITURE.contains(&kind) => self.shape.is_left_out = true,
                _ => self.shape.kind = Some(BlockKind::Item),
            },
            "tbl" => self.shape.is_table = true,
            "pic" | "chart" => self.has_pictures = true,
            "relIds" if !self.shape.is_left_out => self.diagrams.push(get("dm")),
            "r" | "fld" => self.run = Properties::default(),
            "rPr" => {
                let is_struck = matches!(&*get("strike"), "sngStrike" | "dblStrike");
                let shift = get("baseline").trim_end_matches('%').parse().unwrap_or(0.0);
                self.run.is_struck = Some(is_struck);
                self.run.script = Some(script_by_shift(shift));
            }
            "sym" => self.run.font = Some(Font::named(&get("typeface"))),
            "br" => self.paragraph.push(" ", None, false),
            "t" => self.is_in_text = true,
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        if let Some(formula) = self.equation.close(name) {
            self.paragraph.push(&formula, None, false);
        }
        match name {
            "t" => self.is_in_text = false,
            "p" => self.end_paragraph(),
            _ if SCOPES.contains(&name) => self.shape = self.groups.pop().unwrap_or_default(),
            _ => {}
        }
    }

    fn push(&mut self, text: &str) {
        if self.run.is_left_out() {
            return;
        }
        // A run's symbol font applies only to the characters that a text font lacks.
        let draw = |c| Font::Text.sign(c).or_else(|| self.run.font?.sign(c)).unwrap_or(' ');
        let drawn: String = text.chars().map(draw).collect();
        if self.equation.is_open() {
            self.equation.push(&drawn);
        } else {
            self.paragraph.push(&drawn, self.run.script.flatten(), false);
        }
    }

    fn end_paragraph(&mut self) {
        let mut paragraph = std::mem::take(&mut self.paragraph);
        if self.shape.is_left_out || paragraph.text().trim().is_empty() {
            return;
        }
        let item = has_clause_length(paragraph.text()).then_some(BlockKind::Item);
        paragraph.kind = self.shape.kind.or(item).filter(|_| !self.shape.is_table);
        self.paragraphs.push(paragraph);
    }

    /// Adds the text, and tells whether there was any.
    pub fn add_to(mut self, builder: &mut DocumentBuilder) -> bool {
        let has_text = !self.paragraphs.is_empty();
        self.paragraphs.sort_by_key(|paragraph| !paragraph.kind.is_some_and(BlockKind::is_heading));
        for paragraph in self.paragraphs {
            let may_be_label = paragraph.kind.is_none();
            paragraph.end(may_be_label, builder);
        }
        has_text
    }
}
