//! What the codes of a font mean, and how far each moves the pen.

mod composite;
mod names;
mod program;
mod simple;
mod unicode_map;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;

use super::file::Node;
use crate::input::symbol_font;
use crate::language::cues::{
    BOLD_FONTS, Cues, DRAWING_FONTS, ITALIC_FONTS, MONOSPACE_FONTS, ORNAMENT_FONTS,
    PROPORTIONAL_FONTS,
};
use crate::support::error::Result;
use composite::Composite;
use simple::Simple;
use unicode_map::{UnicodeMap, code_value};

/// Widths are given in these parts of the font's size.
pub(super) const UNITS_PER_EM: f32 = 1000.0;
const USUAL_WIDTH: f32 = 0.5;
/// The memory that a loaded font takes besides its maps.
const FONT_BYTES: usize = 8 << 10;
const LONGEST_NAME_BYTES: usize = 127;
const LEAST_BOLD_WEIGHT: f32 = 600.0;
/// Bits of a font descriptor's flags.
const FIXED_PITCH: usize = 1;
const ITALIC: usize = 1 << 6;
const FORCE_BOLD: usize = 1 << 18;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Style {
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_monospace: bool,
}

pub(super) struct Font<'a> {
    pub style: Style,
    pub is_vertical: bool,
    /// How large it looks at a size of 1.
    pub scale: f32,
    unicode_map: UnicodeMap,
    signs: symbol_font::Font,
    /// What a glyph of unknown meaning stands for, in a font of ornaments or of strokes.
    fallback: Option<char>,
    kind: Kind<'a>,
}

enum Kind<'a> {
    /// Each byte is a code.
    Simple(Simple<'a>),
    Composite(Box<Composite<'a>>),
}

/// A font, or none if it could not be loaded.
type Slot<'a> = OnceLock<Option<Arc<Font<'a>>>>;

/// The fonts of a file, each loaded once.
#[derive(Default)]
pub(super) struct Fonts<'a>(Mutex<HashMap<usize, Arc<Slot<'a>>>>);

impl<'a> Fonts<'a> {
    pub fn get(&self, node: Node<'a>) -> Option<Arc<Font<'a>>> {
        let mut fonts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = Arc::clone(fonts.entry(node.identity()).or_default());
        drop(fonts);
        slot.get_or_init(|| Font::load(node).ok().map(Arc::new)).clone()
    }
}

/// Whether `c` stands for no character, or for one that only its font knows.
pub(super) fn is_meaningless(c: char) -> bool {
    matches!(c, '\0' | '\u{FFFD}'..='\u{FFFF}' | '\u{E000}'..='\u{F8FF}' | '\u{F0000}'..)
}

impl<'a> Font<'a> {
    fn load(node: Node<'a>) -> Result<Self> {
        node.file.budget.memory.spend(FONT_BYTES)?;
        let unicode_map = UnicodeMap::new(node.get("ToUnicode"))?;
        let descriptor = node.get("DescendantFonts").item(0).or(node).get("FontDescriptor");
        let name = node.get("BaseFont").or(descriptor.get("FontName")).name();
        let name = String::from_utf8_lossy(&name[..name.len().min(LONGEST_NAME_BYTES)]);
        // A subset's name starts with a tag, as `ABCDEF+Arial,Bold` does.
        let name = name.rsplit('+').next().unwrap_or_default().to_lowercase();
        let flags = descriptor.get("Flags").count().unwrap_or(0);
        let is = |flag: usize, cues: Cues| flags & flag != 0 || cues.occurs_in(&name);
        let mut style = Style {
            is_bold: is(FORCE_BOLD, BOLD_FONTS)
                || descriptor.get("FontWeight").number() >= Some(LEAST_BOLD_WEIGHT),
            is_italic: is(ITALIC, ITALIC_FONTS)
                || descriptor.get("ItalicAngle").number().is_some_and(|angle| angle != 0.0),
            is_monospace: MONOSPACE_FONTS.occurs_in(&name) && !PROPORTIONAL_FONTS.occurs_in(&name),
        };
        let signs = symbol_font::Font::named(name.split([',', '-']).next().unwrap_or_default());
        let (kind, is_vertical, scale) = if node.get("Subtype").name() == b"Type0" {
            let font = Composite::new(node)?;
            let is_vertical = font.is_vertical;
            (Kind::Composite(Box::new(font)), is_vertical, 1.0)
        } else {
            let font = Simple::new(node, &name, style, signs)?;
            style.is_monospace |= font.is_typewriter(flags & FIXED_PITCH != 0);
            let scale = font.scale();
            (Kind::Simple(font), false, scale)
        };
        let fallbacks = [(ORNAMENT_FONTS, '•'), (DRAWING_FONTS, ' ')];
        let fallback = fallbacks.iter().find(|(fonts, _)| fonts.occurs_in(&name)).map(|row| row.1);
        Ok(Self { style, is_vertical, scale, unicode_map, signs, fallback, kind })
    }

    pub fn has_varying_codes(&self) -> bool {
        matches!(&self.kind, Kind::Composite(font) if font.has_varying_codes())
    }

    /// The length of the code that `bytes` start with.
    pub fn code_length(&self, bytes: &[u8]) -> usize {
        match &self.kind {
            Kind::Simple(_) => 1,
            Kind::Composite(font) => font.code_length(bytes).min(bytes.len()),
        }
    }

    /// What a code stands for, if that is known.
    pub fn text(&self, code: &[u8]) -> Option<String> {
        let readable = |text: String| {
            text.chars()
                .map(|c| self.shown(c))
                .collect::<Option<String>>()
                .filter(|t| !t.is_empty())
        };
        let stated = self.unicode_map.get(code_value(code)).and_then(readable);
        let text = match (&self.kind, stated) {
            // Some tables give only one letter of a ligature, whose name has them all.
            (Kind::Simple(font), Some(letter)) if letter.len() == 1 => {
                font.named(code[0]).filter(|text| is_ligature(text)).or(Some(letter))
            }
            (Kind::Simple(font), None) => font.text(code[0]).and_then(readable),
            (Kind::Composite(font), None) => font.text(code).and_then(readable),
            (_, stated) => stated,
        };
        text.or_else(|| self.fallback.map(String::from))
    }

    /// The character that a reader sees where the font's tables say `c`.
    fn shown(&self, c: char) -> Option<char> {
        let is_for_signs = self.signs != symbol_font::Font::Text;
        match c {
            // A glyph is drawn even if its table calls it a soft hyphen.
            '\u{AD}' => Some('-'),
            'A'..='Z' | 'a'..='z' | '\u{F020}'..='\u{F0FF}' if is_for_signs => self.signs.sign(c),
            // Word's bullets.
            '\u{F0B7}' | '\u{F0A7}' => Some('•'),
            // Adobe's old-style digits and small capitals, and its pieces of tall brackets.
            '\u{F730}'..='\u{F739}' | '\u{F761}'..='\u{F77A}' => Some((c as u8).into()),
            '\u{F8E5}'..='\u{F8FE}' => Some(' '),
            _ => (!is_meaningless(c)).then_some(c),
        }
    }

    /// How far a code moves the pen along the line, at a size of 1.
    pub fn advance(&self, code: &[u8]) -> f32 {
        match &self.kind {
            Kind::Simple(font) => font.width(code[0]).unwrap_or(USUAL_WIDTH),
            Kind::Composite(font) => font.advance(code) / UNITS_PER_EM,
        }
    }
}

fn is_ligature(text: &str) -> bool {
    text.starts_with(|c| ('ﬀ'..='ﬆ').contains(&c))
        || text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_alphabetic())
}
