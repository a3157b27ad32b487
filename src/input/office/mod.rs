//! What the readers of Word, OpenDocument, PowerPoint and RTF share.

pub mod chart;
pub mod drawing_text;
pub mod fields;
pub mod graphics;
pub mod grid;
pub mod numbering;
pub mod paragraph;
pub mod relationships;
pub mod story;
pub mod styles;

use std::borrow::Cow;

use super::parts::Unread;
use super::symbol_font::Font;

/// Stands in a sentence for an equation that is not read.
const GAP: &str = "…";
/// In UTF-8, the private codes of symbol fonts all start with this.
const SYMBOL_LEAD_BYTE: u8 = 0xEF;

impl Unread {
    /// `text` as `font` draws it. Signs that are not known are counted.
    pub(super) fn draw<'a>(&mut self, text: &'a str, font: Font) -> Cow<'a, str> {
        if font == Font::Text && !text.as_bytes().contains(&SYMBOL_LEAD_BYTE) {
            self.has_text = self.has_text || !text.trim().is_empty();
            return text.into();
        }
        let drawn = font.draw(text);
        let unknown = |text: &str| text.matches(char::REPLACEMENT_CHARACTER).count();
        self.add(unknown(&drawn) - unknown(text), "symbols", "their font is not known");
        self.has_text |= !drawn.trim().is_empty();
        drawn.into()
    }

    /// Counts an object that `program` has embedded, and gives the text that takes its place.
    pub(super) fn add_object(&mut self, program: &str) -> &'static str {
        if program.trim_start().starts_with("Equation") {
            self.add(1, "equations", "they are embedded objects");
            GAP
        } else {
            self.add(1, "embedded objects", "they are files of other programs");
            ""
        }
    }
}
