//! Hebrew and Arabic, which a page holds as they are shown, in the order in which they are read.

use std::borrow::Cow;

use icu_properties::CodePointMapData;
use icu_properties::props::BidiClass;
use unicode_bidi::{Level, ParagraphBidiInfo};

const BRACKETS: [[char; 2]; 3] = [['(', ')'], ['[', ']'], ['{', '}']];

fn is_right_to_left(c: char) -> bool {
    c >= '\u{590}'
        && matches!(
            CodePointMapData::<BidiClass>::new().get(c),
            BidiClass::RightToLeft | BidiClass::ArabicLetter
        )
}

fn occurs_in(text: &str) -> bool {
    !text.is_ascii() && text.contains(is_right_to_left)
}

/// Whether most letters of `texts` are read from the right.
pub(super) fn prevails<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    let letters = texts.clone().flat_map(str::chars).filter(|c| c.is_alphabetic());
    let votes = letters.map(|c| if is_right_to_left(c) { 1 } else { -1 });
    texts.into_iter().any(occurs_in) && votes.sum::<i64>() >= 0
}

/// The text of one glyph from left to right. A ligature's is stated in the order of reading.
pub(super) fn as_shown(glyph: &str) -> Cow<'_, str> {
    if occurs_in(glyph) { Cow::Owned(glyph.chars().rev().collect()) } else { glyph.into() }
}

/// A line that is given from left to right, as it is read on a page that `starts_right` or not.
pub(super) fn as_read(shown: &str, starts_right: bool) -> Cow<'_, str> {
    if !occurs_in(shown) {
        return shown.into();
    }
    let starts_right = starts_right || prevails([shown].into_iter());
    let base = if starts_right { Level::rtl() } else { Level::ltr() };
    // Reversing the same runs again undoes what laid the line out.
    let levels =
        ParagraphBidiInfo::new(shown, Some(base)).reordered_levels_per_char(0..shown.len());
    let shown: Vec<char> = shown.chars().collect();
    let order = ParagraphBidiInfo::reorder_visual(&levels);
    let is_word = |place: usize| order.get(place).is_some_and(|&at| shown[at].is_alphanumeric());
    // Some writers state a bracket's shape and others its meaning, so it is told by its neighbors.
    let read = |(place, &at): (usize, &usize)| {
        let pair = BRACKETS.iter().find(|pair| pair.contains(&shown[at]) && levels[at].is_rtl());
        match (pair, is_word(place.wrapping_sub(1)), is_word(place + 1)) {
            (Some(&[opening, _]), false, true) => opening,
            (Some(&[_, closing]), true, false) => closing,
            _ => shown[at],
        }
    };
    order.iter().enumerate().map(read).collect()
}
