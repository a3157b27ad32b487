//! Cutting text that has no stops into pieces of a sentence's length.
//!
//! Lengths leave white space out, so that wrapping does not move a cut.

use std::ops::Range;

use unicode_segmentation::GraphemeCursor;

use crate::support::typography::{is_unspaced, trim};

/// The longest sentence that is kept whole if it has no clause marks either: about 100 words.
const MOST_CHARS_WITHOUT_CLAUSES: usize = 450;
/// The longest that is kept whole in any case: about 350 words.
const MOST_SENTENCE_CHARS: usize = 1600;
/// A piece ends at the first clause mark past half of this, or the first space past all of it.
const PIECE_CHARS: usize = 160;

pub(super) fn split(text: &str, range: Range<usize>, found: &mut dyn FnMut(Range<usize>)) {
    let sentence = &text[range.clone()];
    let is_whole = |length| {
        length <= MOST_CHARS_WITHOUT_CLAUSES
            || length <= MOST_SENTENCE_CHARS && sentence.contains(is_clause_mark)
    };
    // Bytes are never fewer than the length, and need no counting.
    let mut left = if is_whole(sentence.len()) { 0 } else { sentence.chars().map(weight).sum() };
    if is_whole(left) {
        return found(range);
    }
    let (mut start, mut length, mut last) = (0, 0, ' ');
    for (at, c) in sentence.char_indices() {
        let is_gap = c.is_whitespace() || !last.is_ascii() && is_clause_mark(last);
        let is_due = is_gap
            && (length >= PIECE_CHARS || length >= PIECE_CHARS / 2 && is_clause_mark(last))
            || length >= 2 * PIECE_CHARS && is_grapheme_start(sentence, start, at);
        if is_due && left >= PIECE_CHARS / 4 {
            found(trim(text, range.start + start..range.start + at));
            (start, length) = (at, 0);
        }
        (length, left, last) = (length + weight(c), left - weight(c), c);
    }
    found(trim(text, range.start + start..range.end));
}

fn weight(c: char) -> usize {
    match c {
        c if c.is_whitespace() => 0,
        '\u{3000}'.. if is_unspaced(c) => 2,
        _ => 1,
    }
}

fn is_clause_mark(c: char) -> bool {
    matches!(c, ',' | ';' | ':' | '，' | '；' | '、' | '،' | '؛')
}

/// A piece that is one endless grapheme is cut anyway.
fn is_grapheme_start(text: &str, start: usize, at: usize) -> bool {
    let mut cursor = GraphemeCursor::new(at - start, text.len() - start, true);
    at - start > 4 * MOST_SENTENCE_CHARS || cursor.is_boundary(&text[start..], 0).unwrap_or(true)
}
