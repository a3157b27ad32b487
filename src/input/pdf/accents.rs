//! Accents that are drawn as glyphs of their own, over or under a letter, as TeX does.

use icu_normalizer::ComposingNormalizer;

use super::drawing::Glyph;

/// Each accent that takes up room, and the mark that combines.
const ACCENTS: [(char, char); 19] = [
    ('`', '\u{300}'),
    ('ˋ', '\u{300}'),
    ('´', '\u{301}'),
    ('ˊ', '\u{301}'),
    ('^', '\u{302}'),
    ('ˆ', '\u{302}'),
    ('~', '\u{303}'),
    ('˜', '\u{303}'),
    ('¯', '\u{304}'),
    ('ˉ', '\u{304}'),
    ('˘', '\u{306}'),
    ('˙', '\u{307}'),
    ('¨', '\u{308}'),
    ('˚', '\u{30A}'),
    ('˝', '\u{30B}'),
    ('ˇ', '\u{30C}'),
    ('¸', '\u{327}'),
    ('˛', '\u{328}'),
    // The stroke that turns "=" into "≠".
    ('\u{338}', '\u{338}'),
];
/// How far above or below its letter's baseline an accent's may be, as a share of the size.
const MOST_LIFT: f32 = 0.6;
/// How far into a letter an accent of no width is taken to reach, as a share of the size.
const LEAST_HALF_WIDTH: f32 = 0.1;

pub(super) fn join(glyphs: &mut Vec<Glyph>, text: &mut String) {
    let mark_of = |c: char| ACCENTS.iter().find(|(accent, _)| *accent == c).map(|pair| pair.1);
    if !text.contains(|c| mark_of(c).is_some()) {
        return;
    }
    for index in 0..glyphs.len() {
        let accent = glyphs[index];
        let Some(mark) = accent.text(text).parse().ok().and_then(mark_of) else { continue };
        let middle = accent.x + (accent.width / 2.0).max(LEAST_HALF_WIDTH * accent.size);
        let is_under = |&other: &usize| {
            glyphs.get(other).is_some_and(|letter| {
                (letter.x..letter.x + letter.width).contains(&middle)
                    && (letter.y - accent.y).abs() < MOST_LIFT * letter.size
                    && !letter.is_blank
                    && letter.text(text).parse().is_ok_and(|c| mark_of(c).is_none())
            })
        };
        let Some(letter) = [index + 1, index.wrapping_sub(1)].into_iter().find(is_under) else {
            continue;
        };
        // The dot was left off to make room for the accent.
        let base = glyphs[letter].text(text).replace('ı', "i").replace('ȷ', "j");
        let start = text.len() as u32;
        *text += &ComposingNormalizer::new_nfc().normalize(&format!("{base}{mark}"));
        glyphs[letter].text = (start, text.len() as u32);
        glyphs[index].text = (0, 0);
    }
    glyphs.retain(|glyph| glyph.is_blank || !glyph.text(text).is_empty());
}
