//! What the name of a glyph stands for.

use read_fonts::ps::agl;

use super::LONGEST_NAME_BYTES;
use crate::language::cues::{TEX_GLYPH_SIZES, TEX_GLYPHS};

/// The codes at which TeX's two text encodings have their ligatures.
const TEX_LIGATURES: [std::ops::Range<u8>; 2] = [11..16, 27..32];

/// The code of the bullet of LaTeX's lists, in its font of signs.
const TEX_BULLET: u8 = 136;

/// By Adobe's glyph list, or else as TeX's fonts name their signs.
pub(super) fn text(name: &str) -> Option<String> {
    let known = |name: &str| {
        let in_tex = || TEX_GLYPHS.iter().find_map(|cue| cue.strip_prefix(name)?.strip_prefix(' '));
        let listed: String = agl::name_to_chars(name).collect();
        if listed.is_empty() { in_tex().map(String::from) } else { Some(listed) }
    };
    // The list takes a numbered name for a sign of Dingbats.
    let name =
        Some(name).filter(|name| name.len() <= LONGEST_NAME_BYTES && number(name).is_none())?;
    known(name).or_else(|| TEX_GLYPH_SIZES.iter().find_map(|size| known(name.strip_suffix(size)?)))
}

pub(super) fn dingbat(name: &str) -> Option<String> {
    agl::name_to_char(name).map(String::from)
}

fn number(name: &str) -> Option<u32> {
    name.strip_prefix(['a', 'c', 'C']).unwrap_or(name).parse().ok()
}

/// The letter that usually has `code`, if the name only repeats that, as `a65` does in the bitmap
/// fonts of TeX.
pub(super) fn by_code(code: u8, name: &str) -> Option<String> {
    let ligatures = TEX_LIGATURES.iter().find(|codes| codes.contains(&code));
    let ligature = ligatures.and_then(|codes| ('ﬀ'..).nth((code - codes.start).into()));
    let letter = ligature
        .or((code == TEX_BULLET).then_some('•'))
        .or(Some(code.into()).filter(|c: &char| !c.is_control()))?;
    (number(name)? == u32::from(code)).then(|| letter.into())
}
