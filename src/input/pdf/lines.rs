//! A page's lines of text, in reading order.

use super::budget::Budget;
use super::drawing::Drawing;
use super::geometry::Area;
use super::line_text::{LARGEST_SCRIPT, LONGEST_SCRIPT, NoteMarks, SMALLEST_SCRIPT};
use super::spans::{CAPITAL_HEIGHT, CELL_GAP, Span, bounds, gap_between};
use super::tables::Cell;
use super::{glyphs, line_numbers, line_text, order, right_to_left, spans};
use crate::document::headings::LARGE_SIZE;
use crate::document::{Aside, BlockKind};
use crate::support::error::Result;

/// The searches for line numbers and initials take quadratic time, and skip a page of more spans.
const MOST_SEARCHED_SPANS: usize = 2000;
pub(super) const PAIRS_PER_WORK: usize = 8;
/// The work of fitting a glyph into its line.
const GLYPH_WORK: usize = 16;
/// The memory that a line takes, and each byte of its text by the time that it is summarized.
const LINE_BYTES: usize = 128;
const BYTES_PER_TEXT_BYTE: usize = 8;
/// How far the next span of a line may be above or below, by the type's size.
pub(super) const MOST_LINE_SHIFT: f32 = 0.6;
/// How far two pieces of a line that are drawn apart may overlap, and be out of level, by the size.
const MOST_SEAM_OVERLAP: f32 = 0.5;
const MOST_SEAM_SHIFT: f32 = 0.2;
/// A page with this share of fixed-width type is typewritten prose and not code, unless these
/// signs make up the share of it that they do in code.
const TYPEWRITTEN_SHARE: f32 = 0.9;
const CODE_SIGNS: &str = "{}[]<>=;+*/\\|&^~#$@%_";
const CODE_SIGN_SHARE: f32 = 0.03;

/// On a page that is read from the right, `left` and `right` are as in a mirror.
#[derive(Clone, Default)]
pub(super) struct Line {
    /// A tab stands for a wide gap.
    pub text: String,
    pub page: u32,
    pub left: f32,
    pub right: f32,
    /// The height of the baseline above the bottom of the page.
    pub y: f32,
    pub size: f32,
    pub is_bold: bool,
    pub is_monospace: bool,
    /// Whether it is prose in fixed-width type, which `is_monospace` then denies.
    pub is_typewritten: bool,
    /// Whether it has a wide gap, as the row of a table does.
    pub is_tabular: bool,
    pub marks: NoteMarks,
    pub cell: Option<Cell>,
    /// What its block is, where more than its looks tell that.
    pub kind: Option<BlockKind>,
    /// With a `kind`, whether it is the first line of its block.
    pub opens_block: bool,
}

impl Line {
    pub fn width(&self) -> f32 {
        self.right - self.left
    }

    pub fn area(&self) -> Area {
        let top = self.y + CAPITAL_HEIGHT * self.size;
        Area { left: self.left, bottom: self.y, right: self.right, top }
    }

    pub fn stands_out(&self, body_size: f32) -> bool {
        self.is_bold || self.size > LARGE_SIZE * body_size
    }

    pub fn label(&mut self, kind: BlockKind, opens_block: bool) {
        (self.kind, self.opens_block, self.cell) = (Some(kind), opens_block, None);
    }
}

/// Takes the text of `drawing`, whose page is shown turned clockwise by `rotation` degrees.
pub(super) fn read(
    drawing: &mut Drawing,
    page: u32,
    rotation: u16,
    budget: &Budget,
) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    glyphs::turn_vertical(&mut drawing.glyphs, &drawing.text);
    for (mut glyphs, is_stray) in spans::by_direction(std::mem::take(&mut drawing.glyphs), rotation)
    {
        glyphs::remove_copies(&mut glyphs, &drawing.text);
        glyphs::join_accents(&mut glyphs, &mut drawing.text);
        budget.work.spend(glyphs.len() * GLYPH_WORK)?;
        let start = lines.len();
        match spans::join(&glyphs, &drawing.text) {
            Ok(spans) => lines.extend(arrange(spans, page, budget)?),
            Err(fault) => drawing.fault = Some(fault),
        }
        for line in lines[start..].iter_mut().filter(|_| is_stray) {
            line.label(BlockKind::Data, true);
        }
    }
    for comment in &drawing.comments {
        let (text, kind) = (line_text::mend(comment), Some(BlockKind::Aside(Aside::Footnote)));
        lines.push(Line { text, page, size: 1.0, kind, opens_block: true, ..Line::default() });
    }
    let bytes = lines.iter().map(|line| LINE_BYTES + BYTES_PER_TEXT_BYTE * line.text.len());
    budget.memory.spend(bytes.sum())?;
    Ok(lines)
}

fn arrange(mut spans: Vec<Span>, page: u32, budget: &Budget) -> Result<Vec<Line>> {
    budget.work.spend(LINE_BYTES * spans.len())?;
    if spans.len() <= MOST_SEARCHED_SPANS {
        budget.work.spend(spans.len().pow(2) / PAIRS_PER_WORK)?;
        line_numbers::remove(&mut spans);
        spans::attach_initials(&mut spans);
    }
    let starts_right = right_to_left::prevails(spans.iter().map(|span| span.text.as_str()));
    let mut pieces = cut_into_pieces(spans);
    close_seams(&mut pieces);
    let mut lines: Vec<Line> =
        pieces.into_iter().filter_map(|piece| line(piece, page, starts_right)).collect();
    if is_typewritten(&lines) {
        lines
            .iter_mut()
            .for_each(|line| line.is_typewritten = std::mem::take(&mut line.is_monospace));
    }
    order::arrange(lines, budget)
}

/// Stretches of a line without a gap that might part two cells, in the order of drawing.
fn cut_into_pieces(spans: Vec<Span>) -> Vec<Vec<Span>> {
    // A subscript is far from the superscript above it, so both are compared with their base.
    let mut base: Option<(f32, f32, f32)> = None;
    let pieces = spans.chunk_by(|last, next| {
        let is_script = |size: f32| (SMALLEST_SCRIPT..LARGEST_SCRIPT).contains(&(last.size / size));
        let (left, y, size) =
            base.filter(|&(.., size)| is_script(size)).unwrap_or((last.x, last.y, last.size));
        let size = size.max(next.size);
        let is_same_line = (y - next.y).abs().min((last.y - next.y).abs()) < MOST_LINE_SHIFT * size
            && next.x > left.max(last.x - LONGEST_SCRIPT * size) - size
            && gap_between(last, next) < CELL_GAP * size;
        base = is_same_line.then_some((left, y, size));
        is_same_line
    });
    let lengths: Vec<usize> = pieces.map(<[Span]>::len).collect();
    let mut spans = spans.into_iter();
    lengths.into_iter().map(|length| spans.by_ref().take(length).collect()).collect()
}

/// Joins pieces that touch but were drawn apart, as words from the right or in another font may
/// be. The first that was drawn takes the spans of the others.
fn close_seams(pieces: &mut [Vec<Span>]) {
    let place = |(index, piece): (usize, &Vec<Span>)| {
        let main = line_text::main_span(piece)?;
        Some((index, bounds(piece), main.y, main.size))
    };
    let mut places: Vec<_> = pieces.iter().enumerate().filter_map(place).collect();
    places.sort_by(|a, b| b.2.total_cmp(&a.2));
    for row in places.chunk_by_mut(|above, below| above.2 - below.2 < MOST_SEAM_SHIFT * above.3) {
        row.sort_by(|a, b| a.1.left.total_cmp(&b.1.left));
        let mut right = f32::MIN;
        let seams = row.chunk_by(|&(_, last, ..), &(_, next, _, size)| {
            right = right.max(last.right);
            let fills_hole = next.right < right && next.width() < CELL_GAP * size;
            (-MOST_SEAM_OVERLAP..CELL_GAP).contains(&((next.left - right) / size)) || fills_hole
        });
        for touching in seams.filter(|touching| touching.len() > 1) {
            let indices = touching.iter().map(|&(index, ..)| index);
            let spans = indices.clone().flat_map(|index| std::mem::take(&mut pieces[index]));
            pieces[indices.min().unwrap_or(0)] = spans.collect();
        }
    }
}

fn line(mut spans: Vec<Span>, page: u32, starts_right: bool) -> Option<Line> {
    spans.sort_by(|a, b| a.x.total_cmp(&b.x));
    let main = line_text::main_span(&spans)?;
    let (text, marks) = line_text::spell(&spans, main, starts_right);
    let Area { left, right, .. } = bounds(&spans);
    let (left, right) = if starts_right { (-right, -left) } else { (left, right) };
    Some(Line {
        text: Some(text).filter(|text| !text.is_empty())?,
        page,
        left,
        right,
        y: main.y,
        size: main.size,
        is_bold: spans.iter().all(|span| span.style.is_bold),
        is_monospace: spans.iter().all(|span| span.style.is_monospace),
        marks,
        ..Line::default()
    })
}

fn is_typewritten(lines: &[Line]) -> bool {
    let fixed = || lines.iter().filter(|line| line.is_monospace).map(|line| &line.text);
    let fixed_bytes = fixed().map(String::len).sum::<usize>() as f32;
    let signs = fixed().flat_map(|text| text.chars()).filter(|&c| CODE_SIGNS.contains(c));
    fixed_bytes
        >= TYPEWRITTEN_SHARE * lines.iter().map(|line| line.text.len()).sum::<usize>() as f32
        && (signs.count() as f32) < CODE_SIGN_SHARE * fixed_bytes
}
