//! A font whose codes are single bytes, which its encoding turns into the names of glyphs.

use std::sync::OnceLock;

use encoding_rs::{Encoding, MACINTOSH, WINDOWS_1252};
use foldhash::HashMap;
use pdf_core_14_font_afms as standard;
use read_fonts::ps::PredefinedEncoding;

use super::{Style, UNITS_PER_EM, USUAL_WIDTH, names, program};
use crate::input::pdf::file::Node;
use crate::input::symbol_font;
use crate::support::error::Result;

const CODES: usize = 256;
const COURIER_WIDTH: f32 = 0.6;
const TYPEWRITER_WIDTHS: std::ops::Range<f32> = 0.51..0.7;
const NARROW_LETTERS: &str = "ijlft.,";
const WIDEST_NARROW_LETTER: f32 = 0.45;
/// Digits are of one width in most fonts, so a fixed pitch shows only in more glyphs than that.
const FEWEST_TELLING_WIDTHS: usize = 20;
/// A Type 3 font is taken to be scaled if its mean width is off the usual one by this factor.
const LEAST_SCALE_FACTOR: f32 = 2.5;
/// The memory that the metrics of a standard font take.
const METRICS_BYTES: usize = 32 << 10;

pub(super) struct Simple<'a> {
    node: Node<'a>,
    base: Option<&'static Encoding>,
    /// The names that replace those of the base encoding.
    differences: HashMap<u8, &'a [u8]>,
    /// The font program's encoding, which is read only if a code needs it.
    built_in: OnceLock<HashMap<u8, String>>,
    signs: symbol_font::Font,
    is_dingbats: bool,
    /// By code, at a size of 1.
    widths: Vec<Option<f32>>,
}

impl<'a> Simple<'a> {
    /// `name` is in lower case.
    pub fn new(node: Node<'a>, name: &str, style: Style, signs: symbol_font::Font) -> Result<Self> {
        let encoding = node.get("Encoding");
        let base = match encoding.get("BaseEncoding").or(encoding).name() {
            b"WinAnsiEncoding" => Some(WINDOWS_1252),
            b"MacRomanEncoding" => Some(MACINTOSH),
            _ => None,
        };
        let (mut differences, mut code) = (HashMap::default(), 0);
        for item in encoding.get("Differences").items().take(2 * CODES) {
            match item.count() {
                Some(next) => code = next.min(CODES),
                None => {
                    differences.extend(u8::try_from(code).map(|code| (code, item.name())));
                    code += 1;
                }
            }
        }
        let (built_in, widths, is_dingbats) =
            (OnceLock::new(), vec![None; CODES], name.contains("dingbats"));
        let mut font = Self { node, base, differences, built_in, signs, is_dingbats, widths };
        font.widths = if node.get("Widths").exists() {
            font.stated_widths()
        } else if style.is_monospace {
            vec![Some(COURIER_WIDTH); CODES]
        } else {
            node.file.budget.memory.spend(METRICS_BYTES)?;
            font.standard_widths(name, style)
        };
        Ok(font)
    }

    fn stated_widths(&self) -> Vec<Option<f32>> {
        let unit = self.node.get("FontMatrix").item(0).number().filter(|_| self.is_type_3());
        let unit = unit.map_or(1.0 / UNITS_PER_EM, f32::abs);
        let missing = self.node.get("FontDescriptor").get("MissingWidth").number();
        let first = self.node.get("FirstChar").count().unwrap_or(0);
        let mut widths = vec![missing.map(|width| width * unit); CODES];
        for (width, stated) in widths.iter_mut().skip(first).zip(self.node.get("Widths").items()) {
            *width = stated.number().map(|stated| stated * unit);
        }
        widths
    }

    /// A file need not give the widths of the fourteen fonts that every viewer has.
    fn standard_widths(&self, name: &str, style: Style) -> Vec<Option<f32>> {
        let metrics = match (name.contains("times"), style.is_bold, style.is_italic) {
            _ if self.is_dingbats => standard::ZAPF_DINGBATS,
            _ if self.signs == symbol_font::Font::Symbol => standard::SYMBOL,
            (true, false, false) => standard::TIMES_ROMAN,
            (true, false, true) => standard::TIMES_ITALIC,
            (true, true, false) => standard::TIMES_BOLD,
            (true, true, true) => standard::TIMES_BOLD_ITALIC,
            (false, false, _) => standard::HELVETICA,
            (false, true, _) => standard::HELVETICA_BOLD,
        };
        let (mut by_code, mut by_text) = (vec![None; CODES], HashMap::default());
        for (code, width, name) in glyph_metrics(metrics) {
            by_text.extend(
                names::text(name).or_else(|| names::dingbat(name)).map(|text| (text, width)),
            );
            code.into_iter().for_each(|code| by_code[usize::from(code)] = Some(width));
        }
        let width = |code: u8| match self.named(code).or_else(|| self.in_base(code)) {
            Some(text) => by_text.get(&text).copied(),
            None => by_code[usize::from(code)],
        };
        (0..=u8::MAX).map(width).collect()
    }

    fn is_type_3(&self) -> bool {
        self.node.get("Subtype").name() == b"Type3"
    }

    pub fn width(&self, code: u8) -> Option<f32> {
        self.widths[usize::from(code)]
    }

    fn known_widths(&self) -> impl Iterator<Item = f32> {
        self.widths.iter().flatten().copied().filter(|&width| width > 0.0)
    }

    /// Whether its widths are a typewriter's. A font for Chinese prose has a fixed pitch too, but
    /// of a half or a whole of its size.
    pub fn is_typewriter(&self, claims_fixed_pitch: bool) -> bool {
        let stated = self.node.get("Widths").items().take(CODES).filter_map(Node::number);
        let stated: Vec<f32> = stated.filter(|&width| width > 0.0).collect();
        stated.len() >= if claims_fixed_pitch { 1 } else { FEWEST_TELLING_WIDTHS }
            && stated.iter().all(|&width| width == stated[0])
            && TYPEWRITER_WIDTHS.contains(&(stated[0] / UNITS_PER_EM))
    }

    /// How large it looks at a size of 1. A Type 3 font may be drawn to any scale.
    pub fn scale(&self) -> f32 {
        let mean = self.known_widths().sum::<f32>() / self.known_widths().count() as f32;
        let scale = mean / USUAL_WIDTH;
        let is_usual = (1.0 / LEAST_SCALE_FACTOR..LEAST_SCALE_FACTOR).contains(&scale);
        if self.is_type_3() && scale.is_normal() && !is_usual { scale } else { 1.0 }
    }

    /// What a code stands for by the name that the font's dictionary gives it.
    pub fn named(&self, code: u8) -> Option<String> {
        let name = str::from_utf8(self.differences.get(&code)?).ok()?;
        if self.is_dingbats {
            return names::dingbat(name);
        }
        names::text(name).or_else(|| names::by_code(code, name).filter(|_| self.may_be_latin()))
    }

    /// Whether the codes of narrow Latin letters are narrow, as they are unless the font has
    /// other glyphs there.
    fn may_be_latin(&self) -> bool {
        let widths = NARROW_LETTERS.bytes().filter_map(|code| self.width(code));
        let widths: Vec<f32> = widths.filter(|&width| width > 0.0).collect();
        widths.iter().sum::<f32>() <= WIDEST_NARROW_LETTER * self.scale() * widths.len() as f32
            || self.known_widths().all(|width| width == widths[0] && width < TYPEWRITER_WIDTHS.end)
    }

    fn in_base(&self, code: u8) -> Option<String> {
        // A font of signs may claim the Windows encoding and keep its codes. macOS converts them.
        let is_for_signs = self.is_dingbats || self.signs != symbol_font::Font::Text;
        decode(self.base.filter(|&base| !is_for_signs || base == MACINTOSH)?, code)
    }

    /// What a code stands for. Where nothing says so, the usual encoding may serve.
    pub fn text(&self, code: u8) -> Option<String> {
        let kind = self.node.get("Subtype").name();
        if self.differences.contains_key(&code) {
            self.named(code)
        } else if let Some(text) = self.in_base(code) {
            Some(text)
        } else if self.signs != symbol_font::Font::Text {
            self.signs.sign(code.into()).map(String::from)
        } else if self.is_dingbats {
            let sign = |(code, _, name)| Option::zip(code, names::dingbat(name));
            let signs = || glyph_metrics(standard::ZAPF_DINGBATS).filter_map(sign).collect();
            self.built_in.get_or_init(signs).get(&code).cloned()
        } else if self.base.is_some() {
            None
        } else {
            let descriptor = self.node.get("FontDescriptor");
            let built_in = self.built_in.get_or_init(|| program::encoding(descriptor));
            built_in.get(&code).cloned().or_else(|| match kind {
                b"TrueType" | b"Type3" => decode(WINDOWS_1252, code)
                    .filter(|_| !self.node.get("ToUnicode").exists() && self.may_be_latin()),
                _ if built_in.is_empty() => names::text(PredefinedEncoding::Standard.name(code)),
                _ => None,
            })
        }
    }
}

fn decode(encoding: &'static Encoding, code: u8) -> Option<String> {
    let text = encoding.decode_without_bom_handling(&[code]).0.into_owned();
    (!text.contains(|c: char| c.is_control() && !c.is_whitespace())).then_some(text)
}

/// The code, width and name of each glyph in an AFM file, from lines such as `C 65 ; WX 722 ; N A ;`.
fn glyph_metrics(file: &str) -> impl Iterator<Item = (Option<u8>, f32, &str)> {
    let lines = file.lines().skip_while(|line| !line.starts_with("C "));
    lines.map_while(|line| {
        let mut fields = line.strip_prefix("C ")?.split(' ');
        let (code, width) = (fields.next()?.parse().ok(), fields.nth(2)?.parse::<f32>().ok()?);
        Some((code, width / UNITS_PER_EM, fields.nth(2)?))
    })
}
