//! What a page paints besides text, and which glyphs that covers, strikes out or swallows.

use super::Glyph;
use super::state::{Color, WHITE};
use crate::input::pdf::budget::Allowance;
use crate::input::pdf::geometry::{Area, Point};

/// A path of more pieces is kept as one outline.
const MOST_PIECES: usize = 16;
/// The points of a closed box.
const MOST_BOX_POINTS: usize = 5;
/// How far from level or plumb the side of a box may be, in points.
const SIDE_TOLERANCE: f32 = 0.05;
/// Once glyphs have been held against shapes this often, the page's other shapes are passed over.
const MOST_COMPARISONS: usize = 1 << 22;
const COMPARISONS_PER_WORK: usize = 4;

// Heights and distances are shares of the size of the type.
/// The foot, the middle and the top of a small letter, above its baseline.
const LETTER_HEIGHTS: [f32; 3] = [0.05, 0.3, 0.55];
const STRIKE_HEIGHTS: std::ops::Range<f32> = 0.15..0.5;
const THICKEST_STRIKE: f32 = 0.2;
/// A line that reaches further past the text is a rule or a part of a chart.
const LONGEST_STRIKE_OVERHANG: f32 = 0.6;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub area: Area,
    /// Its color, if it fills all of the area with one, and nothing shows through.
    pub solid: Option<Color>,
}

impl Shape {
    pub fn is_white(self) -> bool {
        self.solid == Some(WHITE)
    }
}

/// A part of a path that is drawn without lifting the pen.
#[derive(Clone, Copy)]
struct Piece {
    area: Area,
    last: Point,
    points: usize,
    /// Whether all its lines are level or plumb.
    is_square: bool,
}

#[derive(Default)]
pub(super) struct Path(Vec<Piece>);

impl Path {
    pub fn move_to(&mut self, point: Point) {
        self.0.pop_if(|piece| piece.points == 1);
        if self.0.len() == MOST_PIECES {
            return self.line_to(point, false);
        }
        self.0.push(Piece {
            area: Area::EMPTY.with(point),
            last: point,
            points: 1,
            is_square: true,
        });
    }

    pub fn line_to(&mut self, point: Point, is_straight: bool) {
        let Some(piece) = self.0.last_mut() else { return };
        let slant = (point.0 - piece.last.0).abs().min((point.1 - piece.last.1).abs());
        piece.is_square &= is_straight && slant < SIDE_TOLERANCE;
        (piece.area, piece.last, piece.points) = (piece.area.with(point), point, piece.points + 1);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn bounds(&self) -> Area {
        self.0.iter().map(|piece| piece.area).fold(Area::EMPTY, Area::union)
    }

    pub fn is_one_box(&self) -> bool {
        self.0.len() == 1 && self.filled().all(|(_, is_box)| is_box)
    }

    /// The area of each piece, and whether filling the path paints all of that.
    pub fn filled(&self) -> impl Iterator<Item = (Area, bool)> {
        self.0.iter().map(|piece| {
            // One box inside another may be a hole in it.
            let mut met =
                self.0.iter().filter(|other| !other.area.intersection(piece.area).is_empty());
            let has_corners = (MOST_BOX_POINTS - 1..=MOST_BOX_POINTS).contains(&piece.points);
            (piece.area, piece.is_square && has_corners && met.nth(1).is_none())
        })
    }

    /// The area of each piece that is one level or plumb line, if it is drawn this `wide`.
    pub fn rules(&self, wide: f32) -> impl Iterator<Item = Area> {
        let rules = self.0.iter().filter(|piece| piece.is_square && piece.points == 2);
        rules.map(move |&Piece { area, .. }| match area.width() > area.height() {
            true => area.grown(0.0, wide / 2.0),
            false => area.grown(wide / 2.0, 0.0),
        })
    }
}

/// Erases the glyphs that are covered, struck out or of the color behind them. White on white
/// is only marked as unseen. Each shape comes with the count of the glyphs drawn before it.
pub(super) fn apply(shapes: &[(Shape, usize)], glyphs: &mut Vec<Glyph>, work: &Allowance) {
    let mut behind = vec![Some(WHITE); glyphs.len()];
    // The color of what covers or strikes out each glyph.
    let mut above = vec![None; glyphs.len()];
    let mut middles: Vec<(Point, usize)> = Vec::new();
    if !shapes.is_empty() {
        middles.extend(glyphs.iter().map(|glyph| point_at(glyph, LETTER_HEIGHTS[1])).zip(0..));
        middles.sort_by(|a, b| b.0.1.total_cmp(&a.0.1));
    }
    let reach = THICKEST_STRIKE * glyphs.iter().map(|glyph| glyph.size).fold(0.0, f32::max);
    let (mut comparisons, mut struck) = (0, Vec::new());
    for &(Shape { area, solid }, earlier) in shapes {
        let near = area.grown(0.0, reach);
        let [start, end] =
            [near.top, near.bottom].map(|edge| middles.partition_point(|((_, y), _)| *y > edge));
        comparisons += end.saturating_sub(start);
        if comparisons > MOST_COMPARISONS {
            break;
        }
        let band = middles.get(start..end).unwrap_or_default();
        for &(middle, index) in band.iter().filter(|(middle, _)| near.has(*middle)) {
            let glyph = &glyphs[index];
            let is_inside = || LETTER_HEIGHTS.iter().all(|&up| area.has(point_at(glyph, up)));
            if solid.is_some_and(|color| color != WHITE) && crosses(area, glyph) {
                struck.push(index);
            } else if index < earlier {
                above[index] = solid.filter(|_| is_inside()).or(above[index]);
            } else if area.has(middle) {
                behind[index] = solid.filter(|_| is_inside());
            }
        }
        if fits(area, struck.iter().map(|&index| &glyphs[index])) {
            struck.iter().for_each(|&index| above[index] = solid);
        }
        struck.clear();
    }
    // The whole file is refused once the budget is overdrawn.
    _ = work.spend(comparisons / COMPARISONS_PER_WORK);
    let mut fates = behind.into_iter().zip(above);
    glyphs.retain_mut(|glyph| {
        let (behind, above) = fates.next().unwrap_or_default();
        let blends_in = behind.is_some() && behind == glyph.color;
        glyph.is_unseen |= blends_in && behind == Some(WHITE);
        // A blank keeps the line in one piece. White is left free, since new text may go there.
        if above.is_some() || blends_in && behind != Some(WHITE) {
            (glyph.is_blank, glyph.is_unseen) = (true, false);
        }
        above != Some(WHITE)
    });
}

/// The point at half a glyph's width, and this share of its size above its baseline.
fn point_at(glyph: &Glyph, height: f32) -> Point {
    let ((cos, sin), along, up) = (glyph.direction(), glyph.width / 2.0, height * glyph.size);
    (glyph.x + cos * along - sin * up, glyph.y + sin * along + cos * up)
}

fn crosses(rule: Area, glyph: &Glyph) -> bool {
    glyph.angle == 0
        && rule.height() < THICKEST_STRIKE * glyph.size
        && rule.width() > glyph.width / 2.0
        && STRIKE_HEIGHTS.contains(&((rule.bottom.midpoint(rule.top) - glyph.y) / glyph.size))
}

/// Whether `rule` is no longer than the text that it crosses.
fn fits<'a>(rule: Area, glyphs: impl Iterator<Item = &'a Glyph>) -> bool {
    let (mut left, mut right, mut inked) = (f32::MAX, f32::MIN, 0.0);
    for glyph in glyphs {
        let overhang = LONGEST_STRIKE_OVERHANG * glyph.size;
        (left, right) = (left.min(glyph.x - overhang), right.max(glyph.x + glyph.width + overhang));
        inked += glyph.width;
    }
    left < rule.left && rule.right < right && 2.0 * inked > rule.width()
}
