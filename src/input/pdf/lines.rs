//! A page's lines of text, in reading order.

use unpdf::parser::backend::RawBackend;
use unpdf::parser::{LayoutAnalyzer, TextLine, TextSpan};

use super::budget::Budget;
use super::drawing::Drawing;
use super::{glyphs, line_numbers, line_text, order, spans};
use crate::support::error::Result;
use crate::support::roman;

/// The search for columns takes quadratic time. A page with more spans is read as it is drawn.
const MOST_SEARCHED_SPANS: usize = 2000;
const SPAN_PAIRS_PER_WORK: usize = 8;
/// Its time also grows with the width and height of the page's text, in points.
const WIDEST_SEARCHED_PAGE: f32 = 3500.0;
const SPAN_POINTS_PER_WORK: usize = 4;
/// The work of fitting a glyph into its line.
const GLYPH_WORK: usize = 16;
/// The memory that a line takes, and each byte of its text by the time that it is summarized.
const LINE_BYTES: usize = 128;
const BYTES_PER_TEXT_BYTE: usize = 8;
/// A wider gap within a line, as a share of its size, is one between cells.
const CELL_GAP: f32 = 1.5;
/// A page with this share of fixed-width type is typewritten prose and not code, unless these
/// signs make up the share of it that they do in code.
const TYPEWRITTEN_SHARE: f32 = 0.9;
const CODE_SIGNS: &str = "{}[]<>=;+*/\\|&^~#$@%_";
const CODE_SIGN_SHARE: f32 = 0.03;

#[derive(Debug)]
pub(super) struct Line {
    pub text: String,
    pub page: u32,
    pub left: f32,
    pub right: f32,
    /// The height of the baseline above the bottom of the page.
    pub y: f32,
    pub size: f32,
    pub is_bold: bool,
    pub is_monospace: bool,
    /// Whether it is a row of a table, or a cell with another beside it.
    pub is_tabular: bool,
}

impl Line {
    pub fn width(&self) -> f32 {
        self.right - self.left
    }
}

/// Takes the glyphs of `drawing`, whose page is shown turned clockwise by `rotation` degrees.
pub(super) fn read(
    drawing: &mut Drawing,
    page: u32,
    rotation: u16,
    empty_file: &RawBackend,
    budget: &Budget,
) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    for mut glyphs in spans::by_direction(std::mem::take(&mut drawing.glyphs), rotation) {
        glyphs::remove_copies(&mut glyphs, &drawing.text);
        glyphs::join_accents(&mut glyphs, &mut drawing.text);
        budget.work.spend(glyphs.len() * GLYPH_WORK)?;
        let found = match spans::join(&glyphs, &drawing.text) {
            Ok(spans) => arrange(spans, empty_file, budget)?,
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
    empty_file: &RawBackend,
    budget: &Budget,
) -> Result<Vec<TextLine>> {
    if spans.len() > MOST_SEARCHED_SPANS {
        budget.work.spend(LINE_BYTES * spans.len())?;
        return Ok(order::unsorted(spans));
    }
    budget.work.spend(spans.len().pow(2) / SPAN_PAIRS_PER_WORK)?;
    line_numbers::remove(&mut spans);
    spans::attach_initials(&mut spans);
    order::as_drawn(spans).or_else(|spans| {
        let area = spans::bounds(&spans);
        let reach = area.width().max(area.height());
        if reach > WIDEST_SEARCHED_PAGE {
            return Ok(order::unsorted(spans));
        }
        budget.work.spend(spans.len() * reach as usize / SPAN_POINTS_PER_WORK)?;
        Ok(LayoutAnalyzer::new(empty_file).group_spans_into_lines_pub(spans))
    })
}

fn line(line: &TextLine, page: u32) -> Option<Line> {
    let spans = &line.spans;
    let main = line_text::main_span(spans)?;
    let is_cell_gap = |[left, right]: &[TextSpan; 2]| {
        spans::gap_between(left, right) > CELL_GAP * main.font_size && !is_label(&left.text)
    };
    let area = spans::bounds(spans);
    Some(Line {
        text: Some(line_text::spell(spans, main)).filter(|text| !text.is_empty())?,
        page,
        left: area.left,
        right: area.right,
        y: main.y,
        size: main.font_size,
        is_bold: spans.iter().all(|span| span.is_bold),
        is_monospace: spans.iter().all(|span| span.is_monospace),
        is_tabular: spans.array_windows().any(is_cell_gap),
    })
}

/// Whether `text` could number a heading well to its right: `2.1`, `IV.`, `B)`, `Part 3`.
fn is_label(text: &str) -> bool {
    let mut words = text.split_whitespace().rev();
    let is_number = |word: &str| {
        let is_part = |part: &str| {
            matches!(part.as_bytes(), [] | [b'A'..=b'F'])
                || roman::is_small(part) && part.starts_with(char::is_uppercase)
        };
        word.contains(char::is_numeric) || word.split(['.', ')']).all(is_part)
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
    let signs = fixed().flat_map(|text| text.chars()).filter(|&c| CODE_SIGNS.contains(c));
    fixed_bytes
        >= TYPEWRITTEN_SHARE * lines.iter().map(|line| line.text.len()).sum::<usize>() as f32
        && (signs.count() as f32) < CODE_SIGN_SHARE * fixed_bytes
}
