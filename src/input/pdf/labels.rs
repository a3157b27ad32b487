//! The numbers and marks that stand before a heading or an item of a list.

use crate::language::cues::HAN_NUMERALS;
use crate::support::roman;
use crate::support::typography::{is_unspaced, list_marker};

const MOST_ITEM_DIGITS: usize = 3;

/// Whether `text` could number or mark what stands well to its right: `2.1`, `IV.`, `Part 3`, `•`.
pub(super) fn is_label(text: &str) -> bool {
    let mut words = text.split_whitespace().rev();
    let is_number = |word: &str| {
        let is_part = |part: &str| {
            part.len() <= 1 && !part.starts_with(char::is_lowercase)
                || roman::is_small(part) && part.starts_with(char::is_uppercase)
        };
        word.contains(char::is_numeric)
            || !word.contains(char::is_alphanumeric)
            || word.split(['.', ')']).all(is_part)
            || item_marker(&format!("{word} ")) == Some(word)
    };
    words.next().is_some_and(is_number) && words.nth(1).is_none()
}

/// The mark that opens an item of a list. In Chinese and Japanese no space follows it: `一、`, `第2条`.
pub(super) fn item_marker(text: &str) -> Option<&str> {
    // A sign of unknown meaning that stands before a line is most likely its bullet.
    let sign = || ["☐", "☑", "☒", "\u{FFFD} "].into_iter().find(|sign| text.starts_with(sign));
    list_marker(text).or_else(sign).or_else(|| {
        let inside = text.strip_prefix(['(', '（', '第']).unwrap_or(text);
        let is_digit = |c: char| {
            c.is_numeric() || !c.is_ascii() && HAN_NUMERALS.has(c.encode_utf8(&mut [0; 4]))
        };
        let (end, mark) =
            inside.char_indices().take(MOST_ITEM_DIGITS + 1).find(|&(_, c)| !is_digit(c))?;
        let marker = &text[..text.len() - inside.len() + end + mark.len_utf8()];
        let is_in_han = !marker.is_ascii() || text[marker.len()..].starts_with(is_unspaced);
        (end > 0 && is_in_han && "、.．)）條条".contains(mark)).then_some(marker)
    })
}

/// The number that opens a heading: `3.5` of `3.5 Costs`, and `A` of `Appendix A`.
pub(super) fn section_number(heading: &str) -> Option<&str> {
    let is_number = |word: &&str| {
        let is_part =
            |part: &str| part.parse::<u8>().is_ok() || matches!(part.as_bytes(), [b'A'..=b'Z']);
        word.split('.').all(is_part)
    };
    let is_labelled = crate::document::headings::is_numbered(heading);
    let words = heading.split_whitespace().take(1 + usize::from(is_labelled));
    let number = words.map(|word| word.trim_end_matches(['.', ':'])).find(is_number)?;
    (is_labelled || number.contains('.')).then_some(number)
}
