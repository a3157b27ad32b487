//! Reading order from the order of drawing.
//!
//! Typesetters draw a column from top to bottom, which shows where it is more surely than the
//! gaps on a crowded page do. Only the columns themselves are then put in order.

use unpdf::parser::{TextLine, TextSpan};

use super::line_text::{LARGEST_SCRIPT, LONGEST_SCRIPT, SMALLEST_SCRIPT};

/// A page with more separate stretches of text than this is a table or a drawing.
const MOST_STRETCHES: usize = 200;
/// The least share of the text that must be drawn in columns.
const LEAST_IN_COLUMNS: f32 = 0.6;
/// How far the next span of a line may be above or below, and to the right, by the type's size.
const MOST_LINE_SHIFT: f32 = 0.6;
const WIDEST_LINE_GAP: f32 = 1.5;
/// The height of capitals, by the type's size.
const CAPITAL_HEIGHT: f32 = 0.7;
/// How far the next line of a column may be below, by the height of capitals.
const LONGEST_DROP: f32 = 4.0;
const RIGHT_TO_LEFT: std::ops::Range<char> = '\u{590}'..'\u{900}';

#[derive(Clone, Copy)]
struct Bounds {
    left: f32,
    right: f32,
    top: f32,
    bottom: f32,
}

fn cut_into_lines(spans: &[TextSpan]) -> impl Iterator<Item = &[TextSpan]> {
    // Scripts that are stacked are nearer to their base than to each other.
    let mut base: Option<(f32, f32, f32)> = None;
    spans.chunk_by(move |last, next| {
        let (left, y, size) = base
            .filter(|&(.., size)| {
                (SMALLEST_SCRIPT..LARGEST_SCRIPT).contains(&(last.font_size / size))
            })
            .unwrap_or((last.x, last.y, last.font_size));
        let size = size.max(next.font_size);
        let is_same_line = (y - next.y).abs().min((last.y - next.y).abs()) < MOST_LINE_SHIFT * size
            && next.x > left.max(last.x - LONGEST_SCRIPT * size) - size
            && next.x - (last.x + last.width) < WIDEST_LINE_GAP * size;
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
    let lines: Vec<(usize, Bounds)> = cut_into_lines(&spans)
        .map(|line| {
            (
                line.len(),
                line.iter().map(Bounds::of).reduce(Bounds::join).unwrap_or(Bounds::of(&line[0])),
            )
        })
        .collect();
    let stretches: Vec<_> =
        lines.chunk_by(|(_, above), (_, below)| above.is_right_above(*below)).collect();
    let width = |lines: &[(usize, Bounds)]| {
        lines.iter().map(|(_, line)| line.right - line.left).sum::<f32>()
    };
    let in_columns: f32 =
        stretches.iter().filter(|lines| lines.len() > 1).map(|lines| width(lines)).sum();
    let is_right_to_left =
        spans.iter().any(|span| span.text.contains(|c| RIGHT_TO_LEFT.contains(&c)));
    if in_columns < LEAST_IN_COLUMNS * width(&lines)
        || stretches.len() > MOST_STRETCHES
        || is_right_to_left
    {
        return Err(spans);
    }

    let bounds: Vec<Bounds> = stretches
        .iter()
        .filter_map(|lines| lines.iter().map(|line| line.1).reduce(Bounds::join))
        .collect();
    let mut spans = spans.into_iter();
    let mut built: Vec<Vec<TextLine>> = (stretches.iter())
        .map(|lines| {
            lines
                .iter()
                .map(|&(count, _)| TextLine::from_spans(spans.by_ref().take(count).collect()))
                .collect()
        })
        .collect();
    let mut waiting: Vec<usize> = (0..bounds.len()).collect();
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let is_free =
            |&next: &usize| !waiting.iter().any(|&other| bounds[other].precedes(bounds[next]));
        let next = waiting.iter().position(is_free).unwrap_or(0);
        ordered.append(&mut built[waiting.remove(next)]);
    }
    Ok(ordered)
}

impl Bounds {
    fn of(span: &TextSpan) -> Self {
        Self {
            left: span.x,
            right: span.x + span.width,
            top: span.y + CAPITAL_HEIGHT * span.font_size,
            bottom: span.y,
        }
    }

    fn join(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            top: self.top.max(other.top),
            bottom: self.bottom.min(other.bottom),
        }
    }

    fn shares_a_column(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right
    }

    fn is_right_above(self, below: Self) -> bool {
        self.shares_a_column(below)
            && (0.0..LONGEST_DROP * (self.top - self.bottom))
                .contains(&(self.bottom - below.bottom))
    }

    fn precedes(self, other: Self) -> bool {
        if self.shares_a_column(other) {
            self.bottom > other.top
        } else {
            self.right <= other.left && self.bottom < other.top && other.bottom < self.top
        }
    }
}
