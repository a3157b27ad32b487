//! Text that is drawn again at nearly the same place, to look bold or to cast a shadow.

use foldhash::{HashMap, HashMapExt};

use super::drawing::Glyph;

/// How far a copy may be from the original, as a share of the size and of the glyph's width.
const REACH_BY_SIZE: f32 = 0.15;
const REACH_BY_WIDTH: f32 = 0.5;

pub(super) fn remove_copies(glyphs: &mut Vec<Glyph>, text: &str) {
    let mut drawn = HashMap::with_capacity(glyphs.len());
    let mut follows_copy = false;
    glyphs.retain(|glyph| {
        if glyph.is_blank {
            return !follows_copy;
        }
        // Cells are twice the reach, so a copy is in one of the four around the nearest corner.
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
