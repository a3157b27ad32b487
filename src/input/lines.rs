//! Finding the lines of a text, and reading a text that has one unit a line.

use std::ops::Range;

use super::container::Input;
use crate::document::{Block, BlockKind, Document, MendedText};
use crate::support::error::Result;
use crate::support::scan::{self, is, within};
use crate::support::typography::trim;

const TAB_STOP_COLUMNS: usize = 8;
const ESCAPE: u8 = 0x1B;
const BACKSPACE: u8 = 0x08;

pub(super) fn read(input: Input) -> Result<Document> {
    input.into_text().map(one_unit_a_line)
}

pub(super) fn one_unit_a_line(text: String) -> Document {
    let mut document = Document::in_place(text, Vec::new());
    hide_terminal_codes(document.text_mut(), 0);
    let text = &document.text.read;
    document.blocks = line_ranges(text, 0..text.len())
        .map(|line| trim(text, line))
        .filter(|range| !range.is_empty())
        .map(|range| Block { range, kind: BlockKind::Line })
        .collect();
    document
}

/// Hides what a terminal does not show, from `at` on: colour codes, and the letters that `man`
/// strikes over.
pub(super) fn hide_terminal_codes(text: &mut MendedText, mut at: usize) {
    while let Some(found) = memchr::memchr2(ESCAPE, BACKSPACE, &text.read.as_bytes()[at..]) {
        let (done, start) = (at, at + found);
        at = start;
        while let Some(length) = escape_length(&text.read.as_bytes()[at..]) {
            at += length;
        }
        if at > start {
            text.hide(start..at);
            continue;
        }
        at += 1;
        let struck = text.read[done..start].chars().next_back().filter(|c| !c.is_whitespace());
        if let Some(struck) = struck.filter(|_| text.read.as_bytes()[start] == BACKSPACE) {
            text.hide(start - struck.len_utf8()..at);
        }
    }
}

/// The length of the escape sequence (ECMA-48) that opens `bytes`.
fn escape_length(bytes: &[u8]) -> Option<usize> {
    let until =
        |rest: &[u8], is_inside: fn(&u8) -> bool| rest.iter().position(|byte| !is_inside(byte));
    match bytes {
        [ESCAPE, b'[', rest @ ..] => {
            let length = until(rest, |byte| (b' '..=b'?').contains(byte))?;
            rest[length].is_ascii_graphic().then_some(length + 3)
        }
        // A title or a link's target, which a bell or the next sequence ends.
        [ESCAPE, b']', rest @ ..] => {
            let length = until(rest, |byte| !byte.is_ascii_control())?;
            matches!(rest[length], 0x07 | ESCAPE)
                .then_some(length + 2 + usize::from(rest[length] == 0x07))
        }
        [ESCAPE, b'(', b'B', ..] => Some(3),
        [ESCAPE, b'\\', ..] => Some(2),
        _ => None,
    }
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
