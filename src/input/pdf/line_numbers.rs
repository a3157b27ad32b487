//! The numbers that a manuscript or a legal text has beside its lines.

use super::spans::Span;

/// The intervals at which lines are numbered.
const STEPS: [u32; 6] = [1, 2, 3, 4, 5, 10];
/// The usual step, where a page has only one number.
const USUAL_STEP: u32 = 5;
/// A shorter text beside a number may be a cell of a table.
const SHORTEST_LINE_BYTES: usize = 30;
/// Ruled legal paper has at least this many numbers, whatever stands beside them.
const LEAST_RULED_LINES: usize = 20;
/// How far a number's baseline may be from its line's, as a share of the line's size.
const BASELINE_TOLERANCE: f32 = 0.6;
/// A column may have less than one flaw in this many numbers. A flaw is a break in the count, or
/// a span of text that crosses the column.
const NUMBERS_PER_FLAW: usize = 5;
/// In prose, at least one in this many lines starts in the middle of a sentence.
const LINES_PER_CONTINUATION: usize = 4;

struct Number<'a> {
    index: usize,
    value: u32,
    span: &'a Span,
}

pub(super) fn remove(spans: &mut Vec<Span>) {
    let mut numbers: Vec<Number> = (spans.iter().enumerate())
        .filter_map(|(index, span)| Some(Number { index, value: value(span)?, span }))
        .collect();
    numbers.sort_by(|a, b| a.span.x.total_cmp(&b.span.x));
    let mut is_removed = vec![false; spans.len()];
    for column in numbers.chunk_by_mut(|a, b| b.span.x < right(a.span) + a.span.size / 2.0) {
        column.sort_by(|a, b| b.span.y.total_cmp(&a.span.y));
        if counts_lines(column, spans) {
            column.iter().for_each(|number| is_removed[number.index] = true);
        }
    }
    let mut is_removed = is_removed.into_iter();
    spans.retain(|_| is_removed.next() != Some(true));
}

fn value(span: &Span) -> Option<u32> {
    span.text.trim().parse().ok()
}

/// Where the span ends, without its trailing spaces.
fn right(span: &Span) -> f32 {
    span.x + span.ink_width
}

/// Whether a column of numbers, from the top down, numbers the lines beside it.
fn counts_lines(column: &[Number], spans: &[Span]) -> bool {
    let step = match column {
        [only] => Some(USUAL_STEP).filter(|&step| only.value.is_multiple_of(step)),
        _ => STEPS.into_iter().find(|&step| {
            let follows = |[above, below]: &&[Number; 2]| {
                // Rows of a table that go up by five are not five lines apart.
                below.value.checked_sub(above.value) == Some(step)
                    && above.span.y - below.span.y > (step - 1) as f32 * above.span.size
            };
            let breaks = column.array_windows().filter(|pair| !follows(pair)).count();
            breaks * NUMBERS_PER_FLAW < column.len()
        }),
    };
    let Some(step) = step else { return false };
    let text = || spans.iter().filter(|span| value(span).is_none());
    let left = column.iter().map(|number| number.span.x).fold(f32::MAX, f32::min);
    let end = column.iter().map(|number| right(number.span)).fold(f32::MIN, f32::max);
    let crossing = text().filter(|span| span.x < end && right(span) > left).count();
    if crossing * NUMBERS_PER_FLAW >= column.len() {
        return false;
    }
    let beside = |number: &Number| {
        let is_level =
            |span: &&Span| (span.y - number.span.y).abs() < BASELINE_TOLERANCE * span.size;
        text().filter(is_level).max_by_key(|span| span.text.len())
    };
    let lines: Vec<&Span> = column.iter().filter_map(beside).collect();
    let is_within_sentence = |line: &&&Span| {
        line.text.len() >= SHORTEST_LINE_BYTES
            && !line.text.starts_with(|c: char| c.is_uppercase() || c.is_numeric())
    };
    let is_prose = lines.iter().filter(is_within_sentence).count() * LINES_PER_CONTINUATION
        >= lines.len().max(1);
    let is_ruled = column.len() >= LEAST_RULED_LINES && lines.len() < column.len();
    let is_verse = step >= USUAL_STEP && column.len() > 1 && lines.len() == column.len();
    is_prose || is_ruled || is_verse
}
