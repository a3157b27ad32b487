//! Cutting a block into sentences.

mod boundary;
mod citation;
mod enclosure;
mod inline_list;
mod nearby;
mod pieces;
mod stopless;

use std::cell::LazyCell;
use std::ops::Range;

use crate::document::{Block, BlockKind};
use crate::language::Language;
use crate::support::scan::{self, is, within};
use crate::support::typography::{EROTIMATIKO, is_emoji, is_stop, trim};
use boundary::Candidate;

/// Calls `found` with each sentence of `block`. Together they hold all but its white space.
pub(super) fn split(
    text: &str,
    block: &Block,
    language: Language,
    found: &mut dyn FnMut(Range<usize>),
) {
    match block.kind {
        BlockKind::Heading(_) | BlockKind::Line | BlockKind::Data => found(block.range.clone()),
        BlockKind::Aside(kind) if !kind.has_sentences() => found(block.range.clone()),
        BlockKind::Paragraph | BlockKind::Aside(_) => {
            split_prose(text, block.range.clone(), language, found)
        }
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
    let signs = signs(language);
    let mut at = start;
    while let Some((sign, c)) = next_sign(text, at..end, signs, language) {
        let (rest, offset) = (&text[start..end], sign - start);
        at = sign + c.len_utf8();
        let ends = if matches!(&text[at..end], "" | "\"" | "”") {
            false
        } else if c == '.' && boundary::is_plain_end(rest, offset, language) {
            true
        } else if c == ';' || is_stop(c) {
            let candidate = Candidate::new(rest, offset, language);
            at = start + candidate.end();
            at < end && candidate.ends_sentence(|| *is_edited)
        } else if let Some(last) = enclosure::last_inside(rest, offset, c, language) {
            at = start + last;
            false
        } else {
            stopless::end(rest, offset, language).inspect(|length| at = start + length).is_some()
        };
        if ends {
            push(text, start..at, found);
            at = end - text[at..end].trim_start().len();
            start = at;
        }
    }
    if start < end {
        push(text, trim(text, start..end), found);
    }
}

fn push(text: &str, mut range: Range<usize>, found: &mut dyn FnMut(Range<usize>)) {
    if let Some(length) = stopless::rule_length(&text[range.clone()]) {
        found(range.start..range.start + length);
        range = trim(text, range.start + length..range.end);
    }
    pieces::split(text, range, found);
}

/// The two bytes that are sought besides the stops of all languages.
fn signs(language: Language) -> [u8; 2] {
    // English goes on in lower case after a semicolon, so a capital there is a title.
    if language == Language::ENGLISH {
        *b":`"
    } else if language.code() == "el" {
        [b';', EROTIMATIKO.encode_utf8(&mut [0; 2]).as_bytes()[0]]
    } else {
        *b";`"
    }
}

/// The next character that is a stop, one of `signs`, an opening quotation mark or an emoji.
fn next_sign(
    text: &str,
    mut range: Range<usize>,
    signs: [u8; 2],
    language: Language,
) -> Option<(usize, char)> {
    loop {
        // Latin, Greek, Cyrillic and Han, which these lead bytes leave out, have no stops.
        let at = scan::find(text.as_bytes(), range.clone(), |lanes| {
            let stops = is(lanes, b'.') | is(lanes, b'!') | is(lanes, b'?');
            let others = within(lanes, 0xD6, 0xE3) | within(lanes, 0xEA, 0xF0);
            stops | is(lanes, signs[0]) | is(lanes, signs[1]) | others
        });
        let c = text[at..range.end].chars().next()?;
        if c.is_ascii()
            || is_stop(c)
            || enclosure::quotation_closer(c, language).is_some()
            || is_emoji(c)
        {
            return Some((at, c));
        }
        range.start = at + c.len_utf8();
    }
}
