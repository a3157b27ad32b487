//! Reading order from the order of drawing.
//!
//! Typesetters draw a column from top to bottom, which shows where it is more surely than the
//! gaps on a crowded page do. Only the columns themselves are then put in order.

use unpdf::parser::{TextLine, TextSpan};

use super::geometry::Area;
use super::line_text::{LARGEST_SCRIPT, LONGEST_SCRIPT, SMALLEST_SCRIPT};
use super::spans::{bounds, gap_between};

/// A page with more separate columns of text than this is a table or a drawing.
const MOST_COLUMNS: usize = 200;
/// The least share of the text that must be drawn in columns.
const LEAST_IN_COLUMNS: f32 = 0.6;
/// How far the next span of a line may be above or below, and to the right, by the type's size.
const MOST_LINE_SHIFT: f32 = 0.6;
const WIDEST_LINE_GAP: f32 = 1.5;
/// How far the next line of a column may be below, by the height of capitals.
const LONGEST_DROP: f32 = 4.0;
const RIGHT_TO_LEFT: std::ops::Range<char> = '\u{590}'..'\u{900}';

fn cut_into_lines(spans: &[TextSpan]) -> impl Iterator<Item = &[TextSpan]> {
    // A subscript is far from the superscript above it, so both are compared with their base.
    let mut base: Option<(f32, f32, f32)> = None;
    spans.chunk_by(move |last, next| {
        let is_script =
            |size: f32| (SMALLEST_SCRIPT..LARGEST_SCRIPT).contains(&(last.font_size / size));
        let (left, y, size) =
            base.filter(|&(.., size)| is_script(size)).unwrap_or((last.x, last.y, last.font_size));
        let size = size.max(next.font_size);
        let is_same_line = (y - next.y).abs().min((last.y - next.y).abs()) < MOST_LINE_SHIFT * size
            && next.x > left.max(last.x - LONGEST_SCRIPT * size) - size
            && gap_between(last, next) < WIDEST_LINE_GAP * size;
        base = is_same_line.then_some((left, y, size));
        is_same_line
    })
}

/// The lines in the order of drawing.
pub(super) fn unsorted(spans: Vec<TextSpan>) -> Vec<TextLine> {
    cut_into_lines(&spans).map(|line| TextLine::from_spans(line.to_vec())).collect()
}

/// The lines in reading order, or the spans again if they were not drawn line after line.
pub(super) fn as_drawn(spans: Vec<TextSpan>) -> Result<Vec<TextLine>, Vec<TextSpan>> {
    // Each line is its count of spans and its box.
    let lines: Vec<_> = cut_into_lines(&spans).map(|line| (line.len(), bounds(line))).collect();
    let columns: Vec<_> = lines.chunk_by(|above, below| is_next_line(above.1, below.1)).collect();
    let width = |lines: &[(usize, Area)]| lines.iter().map(|(_, area)| area.width()).sum::<f32>();
    let in_columns: f32 =
        columns.iter().filter(|lines| lines.len() > 1).map(|lines| width(lines)).sum();
    let is_right_to_left = |span: &TextSpan| span.text.contains(|c| RIGHT_TO_LEFT.contains(&c));
    if in_columns < LEAST_IN_COLUMNS * width(&lines)
        || columns.len() > MOST_COLUMNS
        || spans.iter().any(is_right_to_left)
    {
        return Err(spans);
    }

    let (mut spans, mut waiting) = (spans.into_iter(), Vec::new());
    for column in columns {
        let area = column.iter().map(|&(_, area)| area).fold(Area::EMPTY, Area::union);
        let line = |&(count, _): &_| TextLine::from_spans(spans.by_ref().take(count).collect());
        waiting.push((area, column.iter().map(line).collect::<Vec<_>>()));
    }
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let is_next = |next| !waiting.iter().any(|&(area, _)| precedes(area, next));
        let next = waiting.iter().position(|&(area, _)| is_next(area)).unwrap_or(0);
        ordered.extend(waiting.remove(next).1);
    }
    Ok(ordered)
}

fn share_a_column(first: Area, second: Area) -> bool {
    first.left < second.right && second.left < first.right
}

fn is_next_line(above: Area, below: Area) -> bool {
    share_a_column(above, below)
        && (0.0..LONGEST_DROP * above.height()).contains(&(above.bottom - below.bottom))
}

/// Whether `first` is above `second` in one column, or else is beside it on the left.
fn precedes(first: Area, second: Area) -> bool {
    if share_a_column(first, second) {
        first.bottom > second.top
    } else {
        first.right <= second.left && first.bottom < second.top && second.bottom < first.top
    }
}
