//! Cutting a block into sentences.

mod boundary;
mod inline_list;
mod pieces;

use std::cell::LazyCell;
use std::ops::Range;

use super::language::Language;
use crate::document::{Block, BlockKind};
use crate::support::scan::{self, is, within};
use crate::support::typography::{is_stop, trim};
use boundary::Candidate;

/// Calls `found` with each sentence of `block`. Together they hold all but its white space.
pub(super) fn split(
    text: &str,
    block: &Block,
    language: Language,
    found: &mut dyn FnMut(Range<usize>),
) {
    match block.kind {
        BlockKind::Heading(_) | BlockKind::Line => found(block.range.clone()),
        BlockKind::Data => {}
        BlockKind::Paragraph => split_prose(text, block.range.clone(), language, found),
        BlockKind::Item => inline_list::split(text, block.range.clone(), |item| {
            split_prose(text, item, language, found);
        }),
    }
}

fn split_prose(
    text: &str,
    range: Range<usize>,
    language: Language,
    found: &mut dyn FnMut(Range<usize>),
) {
    let is_edited = LazyCell::new(|| text[range.clone()].contains(['"', '“', '‘', ';', '—']));
    let Range { mut start, end } = range;
    // English goes on in lower case after a semicolon, so a capital there is a title.
    let semicolon = if language == Language::ENGLISH { b'.' } else { b';' };
    let mut at = start;
    while let Some(stop) = next_stop(text, at..end, semicolon) {
        let candidate = Candidate::new(&text[start..end], stop - start, language);
        at = start + candidate.end();
        if at < end && candidate.ends_sentence(|| *is_edited) {
            pieces::split(text, start..at, found);
            at = end - text[at..end].trim_start().len();
            start = at;
        }
    }
    if start < end {
        pieces::split(text, trim(text, start..end), found);
    }
}

/// The next stop, or the next `extra` byte.
fn next_stop(text: &str, mut range: Range<usize>, extra: u8) -> Option<usize> {
    loop {
        // Latin, Greek, Cyrillic and Han, which these lead bytes leave out, have no stops.
        let at = scan::find(text.as_bytes(), range.clone(), |lanes| {
            let ascii = is(lanes, b'.') | is(lanes, b'!') | is(lanes, b'?') | is(lanes, extra);
            ascii | within(lanes, 0xD6, 0xE3) | within(lanes, 0xEA, 0xF0)
        });
        let c = text[at..range.end].chars().next()?;
        if c.is_ascii() || is_stop(c) {
            return Some(at);
        }
        range.start = at + c.len_utf8();
    }
}
