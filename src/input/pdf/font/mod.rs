//! What the codes of a font mean, and how far each moves the pen.

pub(super) mod carrier;
mod unicode_map;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;
use unpdf::parser::TextSpan;
use unpdf::parser::backend::{PdfBackend, RawBackend};

use super::file::Node;
use crate::support::error::Result;
use crate::support::typography::is_unspaced;
use carrier::{NAME, SCOPE};
use unicode_map::UnicodeMap;

/// Widths are given in these parts of the font's size.
pub(super) const UNITS_PER_EM: f32 = 1000.0;
const USUAL_WIDTH: f32 = 0.5;
/// A Type 3 font is taken to be scaled if its mean width is off the usual one by this factor.
const LEAST_SCALE_FACTOR: f32 = 2.5;
const LONGEST_CODE_BYTES: usize = 4;
/// Word's bullets, which stand in the private use area.
const PRIVATE_BULLETS: [&str; 2] = ["\u{F0B7}", "\u{F0A7}"];

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Style {
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_monospace: bool,
}

pub(super) struct Font {
    pub style: Style,
    pub is_vertical: bool,
    /// How large it looks at a size of 1.
    pub scale: f32,
    /// The bytes of a code, unless they vary.
    code_bytes: Option<usize>,
    unicode_map: UnicodeMap,
    /// Whether the font has an encoding for the codes that `unicode_map` lacks.
    has_encoding: bool,
    /// Every character that a simple font can draw. `unpdf` decodes a lone unknown code as Latin-1,
    /// so its answers are checked against this.
    repertoire: Option<String>,
    carrier: RawBackend,
}

/// A font, or none if it could not be loaded.
type Slot = OnceLock<Option<Arc<Font>>>;

/// The fonts of a file, each loaded once.
#[derive(Default)]
pub(super) struct Fonts(Mutex<HashMap<usize, Arc<Slot>>>);

impl Fonts {
    pub fn get(&self, node: Node) -> Option<Arc<Font>> {
        let mut fonts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = Arc::clone(fonts.entry(node.identity()).or_default());
        drop(fonts);
        slot.get_or_init(|| Font::load(node).ok().map(Arc::new)).clone()
    }
}

impl Font {
    fn load(node: Node) -> Result<Self> {
        let unicode_map =
            UnicodeMap::parse(&node.get("ToUnicode").unpack().data, &node.file.budget)?;
        let carrier = carrier::load(node, !unicode_map.is_empty())?;
        let (kind, encoding) = (node.get("Subtype").name(), node.get("Encoding"));
        let style = carrier.page_fonts(SCOPE).unwrap_or_default().pop().map(|declared| {
            let named = TextSpan::new(String::new(), 0.0, 0.0, 0.0, declared.base_font);
            Style {
                is_bold: declared.bold || named.is_bold,
                is_italic: declared.italic || named.is_italic,
                is_monospace: declared.fixed_pitch,
            }
        });
        Ok(Self {
            style: style.unwrap_or_default(),
            is_vertical: carrier.is_vertical_font(SCOPE, NAME),
            scale: if kind == b"Type3" { type_3_scale(node).unwrap_or(1.0) } else { 1.0 },
            code_bytes: match kind {
                b"Type0" => encoding.name().starts_with(b"Identity").then_some(2),
                _ => Some(1),
            },
            has_encoding: unicode_map.is_empty() || encoding.exists() || kind == b"Type1",
            repertoire: (kind != b"Type0")
                .then(|| carrier.decode_text(SCOPE, NAME, &Vec::from_iter(0..=u8::MAX)).text),
            unicode_map,
            carrier,
        })
    }

    pub fn has_varying_codes(&self) -> bool {
        self.code_bytes.is_none()
    }

    /// The length of the code that `bytes` start with.
    pub fn code_length(&self, bytes: &[u8]) -> usize {
        let count = |bytes| match self.carrier.glyph_advances(SCOPE, NAME, bytes) {
            Some(advances) => advances.len(),
            None => self.carrier.decode_text(SCOPE, NAME, bytes).text.chars().count(),
        };
        let length = self.code_bytes.or_else(|| {
            let longest = bytes.len().min(LONGEST_CODE_BYTES + 1);
            let is_known = count(&bytes[..longest]) > 0;
            let found = (1..longest).find(|&length| count(&bytes[..=length]) > 1);
            found.or(is_known.then_some(LONGEST_CODE_BYTES))
        });
        length.unwrap_or(2).min(bytes.len())
    }

    /// What a code stands for, if that is known.
    pub fn text(&self, code: &[u8]) -> Option<String> {
        let is_garbled = |c| matches!(c, '\0' | '\u{FFFD}'..='\u{FFFF}' | '\u{E000}'..='\u{F8FF}' | '\u{F0000}'..);
        let readable = |text: String| match &*text {
            bullet if PRIVATE_BULLETS.contains(&bullet) => Some("•".into()),
            _ => (!text.is_empty() && !text.contains(is_garbled)).then_some(text),
        };
        let encoded = || {
            let text =
                self.has_encoding.then(|| self.carrier.decode_text(SCOPE, NAME, code).text)?;
            readable(text)
                .filter(|text| self.repertoire.as_ref().is_none_or(|all| all.contains(text)))
        };
        match self.unicode_map.get(unicode_map::code_value(code)).and_then(readable) {
            // Some tables give only one letter of a ligature, whose name has them all.
            Some(letter) if letter.len() == 1 && code.len() == 1 => {
                encoded().filter(|text| is_ligature(text)).or(Some(letter))
            }
            None => encoded(),
            stated => stated,
        }
    }

    /// How far a code moves the pen along the line, at a size of 1.
    pub fn advance(&self, code: &[u8], text: &str) -> f32 {
        match self.carrier.glyph_advances(SCOPE, NAME, code).as_deref() {
            Some([glyph, ..]) => {
                glyph.vertical.map_or(glyph.width, |down| -down.advance) / UNITS_PER_EM
            }
            _ if text.starts_with(is_unspaced) => 1.0,
            _ => USUAL_WIDTH,
        }
    }
}

/// The scale of a Type 3 font, judged by their mean width.
fn type_3_scale(font: Node) -> Option<f32> {
    let widths = font.get("Widths").items().filter_map(Node::number).filter(|&width| width > 0.0);
    let (sum, count) = widths.fold((0.0, 0.0), |(sum, count), width| (sum + width, count + 1.0));
    let scale = sum / count * font.get("FontMatrix").numbers::<1>()?[0].abs() / USUAL_WIDTH;
    (scale.is_normal() && !(1.0 / LEAST_SCALE_FACTOR..LEAST_SCALE_FACTOR).contains(&scale))
        .then_some(scale)
}

fn is_ligature(text: &str) -> bool {
    text.starts_with(|c| ('ﬀ'..='ﬆ').contains(&c))
        || text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_alphabetic())
}
