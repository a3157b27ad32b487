//! Mending a page's glyphs where one character is drawn as several, or a line is drawn downward.

use foldhash::{HashMap, HashMapExt};
use icu_normalizer::ComposingNormalizer;

use super::drawing::Glyph;
use crate::input::hyphens::is_wide;

/// How far a copy may be from the original, as a share of the size and of the glyph's width.
const REACH_BY_SIZE: f32 = 0.15;
const REACH_BY_WIDTH: f32 = 0.5;
/// How far above or below its letter's baseline an accent's may be, as a share of the size.
const MOST_LIFT: f32 = 0.6;
/// How far into a letter an accent of no width is taken to reach, as a share of the size.
const LEAST_HALF_WIDTH: f32 = 0.1;

/// How far below a glyph the next one in a vertical line is, as a share of the size.
const VERTICAL_STEPS: std::ops::Range<f32> = 0.5..1.4;
/// The share of a Han character that is below its baseline.
const HAN_DEPTH: f32 = 0.12;
const DOWNWARD: u16 = 270;

/// Browsers and word processors set vertical text by placing upright glyphs one by one. If most of
/// a page's Han and kana are placed so, this gives them the direction of their lines.
pub(super) fn turn_vertical(glyphs: &mut [Glyph], text: &str) {
    if !text.contains(is_wide) {
        return;
    }
    let is_below = |above: &Glyph, below: &Glyph| {
        above.angle == 0
            && below.angle == 0
            && (above.x - below.x).abs() < MOST_LIFT * above.size
            && VERTICAL_STEPS.contains(&((above.y - below.y) / above.size))
    };
    let is_han = |glyph: &Glyph| glyph.angle == 0 && glyph.text(text).starts_with(is_wide);
    let pairs = glyphs.array_windows().filter(|[first, _]| is_han(first));
    if pairs.map(|[a, b]| if is_below(a, b) { 1 } else { -1 }).sum::<i64>() <= 0 {
        return;
    }
    let is_next = |a: &Glyph, b: &Glyph| {
        (a.y - b.y).abs() < MOST_LIFT * a.size && (b.x - a.x - a.width).abs() < MOST_LIFT * a.size
    };
    // A running head is still level, and a lone character beside turned letters is not.
    for run in glyphs.chunk_by_mut(|a, b| a.angle == 0 && b.angle == 0 && is_next(a, b)) {
        if let [glyph] = run
            && is_han(glyph)
        {
            let (x, y) =
                (glyph.x + HAN_DEPTH * glyph.size, glyph.y + (1.0 - HAN_DEPTH) * glyph.size);
            (glyph.x, glyph.y, glyph.width, glyph.angle) = (x, y, glyph.size, DOWNWARD);
        }
    }
}

/// Removes text that is drawn again at nearly the same place, to look bold or to cast a shadow.
pub(super) fn remove_copies(glyphs: &mut Vec<Glyph>, text: &str) {
    let mut drawn = HashMap::with_capacity(glyphs.len());
    let mut follows_copy = false;
    glyphs.retain(|glyph| {
        if glyph.is_blank {
            return !follows_copy;
        }
        // Glyphs are filed in a grid whose cells are twice the reach wide. So the original of a
        // copy is in one of the four cells around the nearest corner.
        let reach = REACH_BY_SIZE * glyph.size.round();
        let [x, y] = [glyph.x, glyph.y].map(|length| length / (2.0 * reach));
        let letter = glyph.text(text).chars().next().map_or(0, u32::from);
        let cell = |x: f32, y: f32| {
            (letter, (x.floor() as i32 as u64) << 32 | y.floor() as i32 as u32 as u64)
        };
        let around = [(-0.5, -0.5), (-0.5, 0.5), (0.5, -0.5), (0.5, 0.5)];
        follows_copy = around.iter().any(|(right, up)| {
            drawn.get(&cell(x + right, y + up)).is_some_and(|&(x, y): &(f32, f32)| {
                (x - glyph.x).abs() < reach.min(REACH_BY_WIDTH * glyph.width)
                    && (y - glyph.y).abs() < reach
            })
        });
        if !follows_copy {
            drawn.insert(cell(x, y), (glyph.x, glyph.y));
        }
        !follows_copy
    });
}

/// Joins each accent that is drawn as a separate glyph, as TeX does, to its letter.
pub(super) fn join_accents(glyphs: &mut Vec<Glyph>, text: &mut String) {
    if !text.contains(|c| combining_mark(c).is_some()) {
        return;
    }
    for index in 0..glyphs.len() {
        let accent = glyphs[index];
        let mark = accent.text(text).parse().ok().and_then(combining_mark);
        let Some(mark) = mark.filter(|_| !accent.is_blank) else { continue };
        let middle = accent.x + (accent.width / 2.0).max(LEAST_HALF_WIDTH * accent.size);
        let is_under = |&neighbor: &usize| {
            glyphs.get(neighbor).is_some_and(|letter| {
                (letter.x..letter.x + letter.width).contains(&middle)
                    && (letter.y - accent.y).abs() < MOST_LIFT * letter.size
                    && !letter.is_blank
                    && letter.text(text).parse().is_ok_and(|c| combining_mark(c).is_none())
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

fn combining_mark(accent: char) -> Option<char> {
    Some(match accent {
        '`' | 'ˋ' => '\u{300}',
        '´' | 'ˊ' => '\u{301}',
        '^' | 'ˆ' => '\u{302}',
        '~' | '˜' => '\u{303}',
        '¯' | 'ˉ' => '\u{304}',
        '˘' => '\u{306}',
        '˙' => '\u{307}',
        '¨' => '\u{308}',
        '˚' => '\u{30A}',
        '˝' => '\u{30B}',
        'ˇ' => '\u{30C}',
        '¸' => '\u{327}',
        '˛' => '\u{328}',
        // The stroke that turns "=" into "≠".
        '\u{338}' => accent,
        _ => return None,
    })
}
