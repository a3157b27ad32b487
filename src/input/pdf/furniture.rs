//! What a PDF prints around its text: running heads and page numbers.

use super::lines::Line;
use super::paragraphs::body_size;
use crate::document::headings::LARGE_SIZE;
use crate::input::running_heads::{self, Key};
use crate::language::cues::PAGE_NUMBER_WORDS;
use crate::support::roman;
use crate::support::typography::ends_in_stop;

/// How many rows at the top and at the bottom of a page can be furniture.
const EDGE_ROWS: usize = 3;
/// Lines recur if their heights round to the same multiple of this, in points.
const HEIGHT_STEP: f32 = 4.0;
/// Baselines that are closer, in points, are one row.
const ROW_TOLERANCE: f32 = 2.0;
/// On how many pages a running head stands, if the document has that many.
const FEWEST_PAGES: usize = 3;
/// The distance between baselines that parts a line from the body, as a multiple of its size.
const MARGIN_GAP: f32 = 1.7;
const MOST_PAGE_DIGITS: usize = 5;

/// Removes page numbers, and the lines that recur at one height near the edges of pages.
pub(super) fn remove_running_heads(pages: &mut [Vec<Line>]) {
    let body = body_size(pages.iter().flatten());
    let key = |line: &Line| {
        let mut key = Key::new(&line.text, (line.y / HEIGHT_STEP).round() as i32);
        // "Chapter 1" and "Chapter 2" are not copies of one head. Their large type tells.
        if line.size > LARGE_SIZE * body {
            key.text.extend(line.text.matches(char::is_numeric));
        }
        key
    };
    let keys_at_edges = |lines: &Vec<Line>| {
        let rows = Rows::new(lines);
        // A page of one row is not counted, or its only text could pass for a running head.
        let is_at_edge = |line: &&Line| rows.0.len() > 1 && rows.distance_to_edge(line) < EDGE_ROWS;
        lines.iter().filter(is_at_edge).map(key).collect()
    };
    let fewest_pages = pages.len().clamp(2, FEWEST_PAGES);
    let recurring = running_heads::find(pages.iter().map(keys_at_edges), fewest_pages);
    for lines in pages {
        let rows = Rows::new(lines);
        lines.retain(|line| match rows.distance_to_edge(line) {
            0 if is_page_number(&line.text) => false,
            distance if distance < EDGE_ROWS && rows.is_set_off(line, distance) => {
                !recurring.contains(&key(line))
            }
            _ => true,
        });
    }
}

/// The distinct baselines of a page, from the bottom.
struct Rows(Vec<f32>);

impl Rows {
    fn new(lines: &[Line]) -> Self {
        let mut heights: Vec<f32> = lines.iter().map(|line| line.y).collect();
        heights.sort_by(f32::total_cmp);
        heights.dedup_by(|upper, lower| *upper - *lower < ROW_TOLERANCE);
        Self(heights)
    }

    fn index(&self, line: &Line) -> usize {
        self.0.partition_point(|&y| y <= line.y).saturating_sub(1)
    }

    fn distance_to_edge(&self, line: &Line) -> usize {
        self.index(line).min(self.0.len() - 1 - self.index(line))
    }

    /// Whether a gap parts the line from the body. The short last line of a paragraph has none.
    fn is_set_off(&self, line: &Line, distance: usize) -> bool {
        let is_low = self.index(line) == distance;
        let rows = if is_low {
            &self.0[distance..self.0.len().min(EDGE_ROWS + 1)]
        } else {
            &self.0[self.0.len().saturating_sub(EDGE_ROWS + 1)..self.0.len() - distance]
        };
        rows.array_windows().any(|[lower, upper]| upper - lower > MARGIN_GAP * line.size)
            || distance == 0 && !ends_in_stop(&line.text)
    }
}

/// `12`, `- 12 -`, `xii`, `Page 12 of 30`.
fn is_page_number(text: &str) -> bool {
    let is_number = |word: &str| {
        word.len() <= MOST_PAGE_DIGITS && word.parse::<u32>().is_ok()
            || roman::is_small_lowercase(word)
    };
    let mut words =
        text.split([' ', '-', '–', '—', '/', '|', '[', ']']).filter(|word| !word.is_empty());
    words.clone().any(is_number)
        && words.all(|word| is_number(word) || PAGE_NUMBER_WORDS.has_in_any_case(word))
}
