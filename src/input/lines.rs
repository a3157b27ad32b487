//! Finding the lines of a text, and reading a text that has one unit a line.

use std::ops::Range;

use super::container::Input;
use crate::document::{Block, BlockKind, Document};
use crate::support::error::Result;
use crate::support::scan::{self, is, within};
use crate::support::typography::trim;

const TAB_STOP_COLUMNS: usize = 8;

pub(super) fn read(input: Input) -> Result<Document> {
    input.into_text().map(one_unit_a_line)
}

pub(super) fn one_unit_a_line(text: String) -> Document {
    let blocks = line_ranges(&text, 0..text.len())
        .map(|line| trim(&text, line))
        .filter(|range| !range.is_empty())
        .map(|range| Block { range, kind: BlockKind::Line })
        .collect();
    Document::in_place(text, blocks)
}

/// The lines in `range` without their ends, which may be any of Unicode's.
pub(super) fn line_ranges(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let bytes = &text.as_bytes()[..range.end];
    let mut at = range.end - text[range].trim_start_matches('\u{FEFF}').len();
    std::iter::from_fn(move || {
        let start = at;
        while at < bytes.len() {
            let end = scan::find(bytes, at..bytes.len(), |lanes| {
                within(lanes, b'\n', b'\r') | is(lanes, 0xC2) | is(lanes, 0xE2)
            });
            let ending = match bytes[end..] {
                [b'\r', b'\r', b'\n', ..] | [0xE2, 0x80, 0xA8 | 0xA9, ..] => 3,
                [b'\r', b'\n', ..] | [0xC2, 0x85, ..] => 2,
                [b'\n'..=b'\r', ..] | [] => 1,
                _ => 0,
            };
            at = end + ending.max(1);
            if ending > 0 {
                return Some(start..end);
            }
        }
        None
    })
}

/// The width of the white space that opens `line`.
pub(super) fn indent_columns(line: &str) -> usize {
    line.chars().take_while(|c| c.is_whitespace()).fold(0, |column, c| match c {
        '\t' => (column + 1).next_multiple_of(TAB_STOP_COLUMNS),
        _ => column + 1,
    })
}
