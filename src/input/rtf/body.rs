//! RTF's paragraphs, tables, notes, fields and equations.

use std::mem::take;

use foldhash::HashMap;

use super::group::{Characters, Destination, Group, Layout, Scope};
use super::rows::Row;
use crate::document::{BlockKind, DocumentBuilder};
use crate::input::formula::omml::Equation;
use crate::input::office::fields::Fields;
use crate::input::office::grid::Cell;
use crate::input::office::numbering::label_of_mark;
use crate::input::office::paragraph::Paragraph;
use crate::input::office::story::{Place, Story};
use crate::input::parts::Unread;
use crate::input::symbol_font::Font;

/// pandoc writes a list's marks as text, before a tab.
const TYPED_BULLETS: [&str; 2] = ["•", "–"];
/// The result of a form's field that still has its default.
const UNCHANGED: usize = 25;

#[derive(Default)]
pub(super) struct Body {
    pub styles: HashMap<Option<i32>, BlockKind>,
    story: Story,
    /// That of the outermost table, and that of one within it.
    rows: [Row; 2],
    fields: Fields,
    equation: Equation,
    /// The names of the equation's open elements.
    math_elements: Vec<String>,
    /// The program of the open object.
    program: String,
    /// Whether the section's first page has a header and a footer of its own.
    has_title_page: bool,
    unread: Unread,
}

impl Body {
    /// Obeys a control word, and tells whether that is all that there is to do for it.
    pub fn control(&mut self, word: &str, number: Option<i32>, group: &mut Group) -> bool {
        if group.scope.is_none() && self.open(word, number, group) {
            return true;
        }
        let Group { characters, layout, .. } = *group;
        let count = || number.and_then(|number| usize::try_from(number).ok());
        match (word, self.fields.choice()) {
            ("ffres", Some(choice)) => choice.chosen = count().filter(|&count| count != UNCHANGED),
            ("ffdefres", Some(choice)) => choice.default = count().unwrap_or(0),
            ("ffl", Some(choice)) => {
                choice.entries.push(String::new());
                group.destination = Destination::Entry;
            }
            ("fldrslt", _) => self.fields.start_result(),
            ("par" | "\n" | "\r" | "sect" | "page", _) => {
                if !characters.is_deleted && !characters.is_hidden {
                    self.end_paragraph(layout);
                }
            }
            ("cell" | "nestcell", _) => {
                let table_depth = if word == "cell" { 1 } else { layout.table_depth.max(2) };
                self.end_paragraph(Layout { table_depth, ..layout });
                self.story.end_cell(Cell::default());
            }
            ("row", _) => self.story.end_row(&self.rows[0].cells),
            ("nestrow", _) => self.story.end_row(&self.rows[1].cells),
            ("tab", _) if TYPED_BULLETS.contains(&self.story.paragraph.text()) => {
                self.story.paragraph = Paragraph::of_kind(Some(BlockKind::Item));
            }
            ("sectd" | "titlepg", _) => self.has_title_page = word == "titlepg",
            ("pict", _) => {
                self.unread.has_pictures = true;
                group.destination = Destination::Nowhere;
            }
            _ => {
                self.rows[usize::from(group.is_nested_row)].set(word, number);
                return false;
            }
        }
        true
    }

    /// Starts what `word` does for the rest of its group, if it is such a word.
    fn open(&mut self, word: &str, number: Option<i32>, group: &mut Group) -> bool {
        let scope = match word {
            "footnote" | "shptxt" | "dptxbxtext" | "object" if group.characters.is_left_out() => {
                None
            }
            // Old versions of Word hide the mark of every comment.
            "annotation" if group.characters.is_deleted => None,
            "footnote" | "annotation" => Some(Scope::Story(Place::Note)),
            "shptxt" | "dptxbxtext" => Some(Scope::Story(Place::Box)),
            "headerf" | "footerf" if self.has_title_page => Some(Scope::Story(Place::Margin)),
            "listtext" | "pntext" => Some(Scope::Label),
            "field" => Some(Scope::Field),
            "fldinst" => self.fields.hides_text().then_some(Scope::Instruction),
            "object" => Some(Scope::Object),
            "moMath" | "moMathPara" => Some(Scope::MathElement),
            // The elements of Word's equations have their XML names after an `m`.
            _ if self.equation.is_open() && word.starts_with('m') && number.is_none() => {
                (word != "mmathPict").then_some(Scope::MathElement)
            }
            _ => return false,
        };
        match scope {
            None => group.destination = Destination::Nowhere,
            Some(Scope::Story(_)) => {
                self.story.interrupt();
                group.characters = Characters { font: group.characters.font, ..Default::default() };
                group.layout = Layout::default();
            }
            Some(Scope::Label) => {
                self.story.paragraph.label.clear();
                group.destination = Destination::Label;
            }
            Some(Scope::Field) => self.fields.begin(),
            Some(Scope::MathElement) => {
                self.equation.open(&word[1..], String::new);
                self.math_elements.push(word[1..].into());
            }
            Some(Scope::Instruction) => {}
            Some(Scope::Object) => self.program.clear(),
        }
        group.scope = scope;
        true
    }

    /// Ends what `group` has started.
    pub fn close(&mut self, group: &Group) {
        let shown = match group.scope {
            None => None,
            Some(Scope::Story(place)) => {
                self.end_paragraph(group.layout);
                self.story.resume(place);
                None
            }
            Some(Scope::Label) => {
                let paragraph = &mut self.story.paragraph;
                paragraph.label = label_of_mark(&paragraph.label, Font::Text);
                paragraph.kind = Some(BlockKind::Item);
                None
            }
            Some(Scope::Instruction) => {
                self.fields.start_result();
                None
            }
            Some(Scope::Field) => self.fields.end(&mut self.unread),
            Some(Scope::Object) => {
                Some((self.unread.add_object(&take(&mut self.program)).into(), Font::Text))
            }
            Some(Scope::MathElement) => {
                let name = self.math_elements.pop().unwrap_or_default();
                self.equation.close(&name).map(|formula| (formula, Font::Text))
            }
        };
        if let Some((text, font)) = shown {
            self.push(&text, font, group);
        }
    }

    pub fn push(&mut self, text: &str, font: Font, group: &Group) {
        let characters = group.characters;
        match group.destination {
            Destination::Program => self.program.push_str(text),
            Destination::Entry => {
                let entry = self.fields.choice().and_then(|choice| choice.entries.last_mut());
                entry.into_iter().for_each(|entry| entry.push_str(text));
            }
            Destination::Body if self.fields.hides_text() => self.fields.instruct(text),
            _ if characters.is_left_out() => {}
            Destination::Label => self.story.paragraph.label += &font.draw(text),
            Destination::Body => {
                let undecoded = text.matches(char::REPLACEMENT_CHARACTER).count();
                self.unread.add(undecoded, "characters", "their code page is not known");
                let mut drawn = self.unread.draw(text, font).into_owned();
                drawn.retain(|c| !c.is_control() || c.is_whitespace());
                self.fields.show(&drawn);
                if self.equation.is_open() {
                    self.equation.push(&drawn);
                } else {
                    self.story.paragraph.push(&drawn, characters.script, characters.is_bold);
                }
            }
            _ => {}
        }
    }

    fn end_paragraph(&mut self, layout: Layout) {
        let (by_style, paragraph) = (self.styles.get(&layout.style), &mut self.story.paragraph);
        paragraph.kind = by_style.copied().or(layout.kind).or(paragraph.kind);
        paragraph.list_depth = layout.list_depth;
        self.story.set_table_depth(layout.table_depth);
        self.story.end_paragraph();
    }

    /// Adds the text, and says what could not be read.
    pub fn finish(mut self, group: &Group, builder: &mut DocumentBuilder) {
        self.end_paragraph(group.layout);
        self.story.write(builder);
        self.unread.report(builder);
    }
}
