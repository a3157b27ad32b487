//! A page's lines of text, in reading order.

use unpdf::parser::backend::RawBackend;
use unpdf::parser::{LayoutAnalyzer, TextLine, TextSpan};

use super::budget::Budget;
use super::drawing::Drawing;
use super::{accents, initials, line_numbers, line_text, order, overprint, spans};
use crate::support::error::Result;

/// The layout is searched in quadratic time. A page with more spans is read as it is drawn.
const MOST_SEARCHED_SPANS: usize = 2000;
const SPAN_PAIRS_PER_WORK: usize = 8;
/// The search for columns also takes time by the size of the text, in points.
const WIDEST_SEARCHED_PAGE: f32 = 3500.0;
const SPAN_POINTS_PER_WORK: usize = 4;
/// The work of fitting a glyph into its line.
const GLYPH_WORK: usize = 16;
/// The memory that a line takes, and each byte of its text by the time that it is summarized.
const LINE_BYTES: usize = 128;
const BYTES_PER_TEXT_BYTE: usize = 8;
/// A wider gap within a line, as a share of its size, is one between cells.
const CELL_GAP: f32 = 1.5;
/// A page of which this share is in fixed-width type is typewritten, unless it has a listing's signs.
const TYPEWRITTEN_SHARE: f32 = 0.9;
const LISTING_SIGNS: &str = "{}[]<>=;+*/\\|&^~#$@%_";
const LISTING_SIGN_SHARE: f32 = 0.03;

#[derive(Debug)]
pub(super) struct Line {
    pub text: String,
    pub page: u32,
    pub left: f32,
    pub right: f32,
    /// The baseline, which falls down the page.
    pub y: f32,
    pub size: f32,
    pub is_bold: bool,
    pub is_monospace: bool,
    /// Whether it is a row of a table, or a cell with another beside it.
    pub is_tabular: bool,
}

/// Takes the glyphs of `drawing`, whose page is shown turned clockwise by `rotation` degrees.
pub(super) fn read(
    drawing: &mut Drawing,
    page: u32,
    rotation: u16,
    no_file: &RawBackend,
    budget: &Budget,
) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    for mut glyphs in spans::by_direction(std::mem::take(&mut drawing.glyphs), rotation) {
        overprint::remove_copies(&mut glyphs, &drawing.text);
        accents::join(&mut glyphs, &mut drawing.text);
        budget.work.spend(glyphs.len() * GLYPH_WORK)?;
        let found = match spans::join(&glyphs, &drawing.text) {
            Ok(spans) => arrange(spans, no_file, budget)?,
            Err(fault) => {
                drawing.fault = Some(fault);
                continue;
            }
        };
        lines.extend(found.iter().filter_map(|found| line(found, page)));
    }
    let bytes = lines.iter().map(|line| LINE_BYTES + BYTES_PER_TEXT_BYTE * line.text.len());
    budget.memory.spend(bytes.sum())?;
    mark_cells(&mut lines);
    if is_typewritten(&lines) {
        lines.iter_mut().for_each(|line| line.is_monospace = false);
    }
    Ok(lines)
}

fn arrange(
    mut spans: Vec<TextSpan>,
    no_file: &RawBackend,
    budget: &Budget,
) -> Result<Vec<TextLine>> {
    if spans.len() > MOST_SEARCHED_SPANS {
        budget.work.spend(LINE_BYTES * spans.len())?;
        return Ok(order::unsorted(spans));
    }
    budget.work.spend(spans.len().pow(2) / SPAN_PAIRS_PER_WORK)?;
    line_numbers::remove(&mut spans);
    initials::attach(&mut spans);
    order::as_drawn(spans).or_else(|spans| {
        let reach = extent(&spans, |span| [span.x, span.x + span.width])
            .max(extent(&spans, |span| [span.y; 2]));
        if reach > WIDEST_SEARCHED_PAGE {
            return Ok(order::unsorted(spans));
        }
        budget.work.spend(spans.len() * reach as usize / SPAN_POINTS_PER_WORK)?;
        Ok(LayoutAnalyzer::new(no_file).group_spans_into_lines_pub(spans))
    })
}

fn extent(spans: &[TextSpan], ends: fn(&TextSpan) -> [f32; 2]) -> f32 {
    let ends = || spans.iter().flat_map(ends);
    ends().fold(f32::MIN, f32::max) - ends().fold(f32::MAX, f32::min)
}

fn line(line: &TextLine, page: u32) -> Option<Line> {
    let spans = &line.spans;
    let main = line_text::main_span(spans)?;
    let is_cell_gap = |[left, right]: &[TextSpan; 2]| {
        right.x - (left.x + left.width) > CELL_GAP * main.font_size && !is_label(&left.text)
    };
    Some(Line {
        text: Some(line_text::spell(spans, main)).filter(|text| !text.is_empty())?,
        page,
        left: spans.iter().map(|span| span.x).reduce(f32::min)?,
        right: spans.iter().map(|span| span.x + span.width).reduce(f32::max)?,
        y: main.y,
        size: main.font_size,
        is_bold: spans.iter().all(|span| span.is_bold),
        is_monospace: spans.iter().all(|span| span.is_monospace),
        is_tabular: spans.array_windows().any(is_cell_gap),
    })
}

/// Whether `text` could number a heading that stands well to its right: `2.1`, `IV.`, `Part 3`.
fn is_label(text: &str) -> bool {
    let mut words = text.split_whitespace().rev();
    let is_number = |word: &str| {
        word.contains(char::is_numeric) || word.chars().all(|c| "IVXABCDEF.)".contains(c))
    };
    words.next().is_some_and(is_number) && words.count() <= 1
}

fn mark_cells(lines: &mut [Line]) {
    let is_beside = |left: &Line, right: &Line| {
        (left.y - right.y).abs() < left.size / 2.0 && right.left > left.right
    };
    for row in lines.chunk_by_mut(is_beside) {
        if row.len() > 1 + usize::from(is_label(&row[0].text)) {
            row.iter_mut().for_each(|cell| cell.is_tabular = true);
        }
    }
}

fn is_typewritten(lines: &[Line]) -> bool {
    let fixed = || lines.iter().filter(|line| line.is_monospace).map(|line| &line.text);
    let fixed_bytes = fixed().map(String::len).sum::<usize>() as f32;
    let signs = fixed().flat_map(|text| text.chars()).filter(|&c| LISTING_SIGNS.contains(c));
    fixed_bytes
        >= TYPEWRITTEN_SHARE * lines.iter().map(|line| line.text.len()).sum::<usize>() as f32
        && (signs.count() as f32) < LISTING_SIGN_SHARE * fixed_bytes
}
