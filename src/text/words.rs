//! Word boundaries: Unicode's, and a dictionary's in scripts without spaces.

use std::ops::Range;
use std::sync::LazyLock;

use icu_segmenter::options::WordBreakInvariantOptions;
use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};
use unicode_segmentation::UnicodeSegmentation;
use wide::u8x16;

use crate::support::scan::{self, is, within};
use crate::support::typography::{is_alphanumeric, is_unspaced};

/// Calls `visit` with the byte range of each word in `range`.
///
/// Words whose ends are obvious take a short cut, which a test holds to Unicode's rules.
#[inline(always)]
pub(crate) fn for_each_word(text: &str, range: Range<usize>, mut visit: impl FnMut(Range<usize>)) {
    let bytes = text.as_bytes();
    let Range { start: mut at, end } = range;
    while at < end {
        let window = scan::window(bytes, at);
        let inside = scan::low_bits(end - at);
        let plain = inside
            & scan::bits(&window, |lanes| {
                within(lanes | u8x16::splat(0x20), b'a', b'z') | within(lanes, b'0', b'9')
            });
        let mut unusual =
            inside & scan::bits(&window, |lanes| within(lanes, 0x80, 0xFF) | is(lanes, b'_'));
        if unusual != 0 {
            unusual &= !dashes_and_double_quotes(&window);
        }
        let joiners = scan::bits(&window, |lanes| {
            is(lanes, b'.') | is(lanes, b',') | is(lanes, b'\'') | within(lanes, b':', b';')
        });
        // What follows the window is unknown, so a joiner at its end may join.
        let doubtful = unusual | inside & joiners & ((plain | unusual) >> 1 | 1 << 63);
        let breaks = !(plain | doubtful) & scan::low_bits(doubtful.trailing_zeros() as usize);
        let settled = 64 - breaks.leading_zeros() as usize;

        let mut starts = plain & !(plain << 1) & scan::low_bits(settled);
        let mut ends = !plain & plain << 1;
        while starts != 0 {
            visit(at + starts.trailing_zeros() as usize..at + ends.trailing_zeros() as usize);
            starts &= starts - 1;
            ends &= ends - 1;
        }
        at += settled;
        if at < end && (doubtful != 0 || settled == 0) {
            at = unusual_word(&text[..end], at, &mut visit);
        }
    }
}

/// The bytes of `–`, `—`, `“` and `”`, which part words as ASCII punctuation does.
#[inline(always)]
fn dashes_and_double_quotes(window: &[u8; 64]) -> u64 {
    let thirds = scan::bits(window, |lanes| within(lanes, 0x93, 0x94) | within(lanes, 0x9C, 0x9D));
    let firsts = scan::bits(window, |lanes| is(lanes, 0xE2))
        & scan::bits(window, |lanes| is(lanes, 0x80)) >> 1
        & thirds >> 2;
    firsts | firsts << 1 | firsts << 2
}

/// Punctuation that Unicode keeps inside some words: `don't`, `3.14`, `1,000`.
fn is_joiner(byte: u8) -> bool {
    matches!(byte, b'.' | b',' | b'\'' | b':' | b';')
}

/// ASCII that no word holds.
fn is_ascii_break(byte: u8) -> bool {
    matches!(byte, 0..=b'&' | b'('..=b'+' | b'-' | b'/' | b'<'..=b'@' | b'['..=b'^' | b'`' | b'{'..=0x7F)
}

fn is_break(c: char) -> bool {
    u8::try_from(c).is_ok_and(is_ascii_break)
        || matches!(c, '\u{A0}' | '«' | '»' | '“' | '”' | '„' | '–' | '—' | '…')
}

/// Letters of the Latin, Cyrillic and Arabic alphabets, which never part from one another.
fn is_plain_letter(c: char) -> bool {
    matches!(c, 'a'..='z' | 'A'..='Z' | 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ʯ' | 'Ѐ'..='ҁ' | 'ؠ'..='ي')
}

/// Visits the word at `start`, if there is one, and returns where to go on.
#[inline(never)]
fn unusual_word(text: &str, start: usize, visit: &mut dyn FnMut(Range<usize>)) -> usize {
    let mut chars = text[start..].chars();
    let (mut end, mut last) = (start, ' ');
    loop {
        let c = chars.next().unwrap_or(' ');
        let next = || chars.clone().next().unwrap_or(' ');
        let is_apostrophe = matches!(c, '\'' | '’' | '‘');
        let continues = is_plain_letter(c)
            || c.is_ascii_digit()
            || is_apostrophe && is_plain_letter(last) && is_plain_letter(next());
        if !continues {
            let may_join = is_apostrophe || u8::try_from(c).is_ok_and(is_joiner);
            if !(is_break(c) || may_join && (end == start || is_break(next()))) {
                return segment_run(text, start, visit);
            }
            if end > start {
                visit(start..end);
            }
            return end + c.len_utf8();
        }
        (end, last) = (end + c.len_utf8(), c);
    }
}

/// Applies the full rules up to the next space or bracket, and returns where that is.
fn segment_run(text: &str, start: usize, visit: &mut dyn FnMut(Range<usize>)) -> usize {
    let length = text[start..].bytes().position(|byte| is_ascii_break(byte) && byte != b'"');
    let run = &text[start..length.map_or(text.len(), |length| start + length)];
    if run.contains(is_unspaced) {
        static SEGMENTER: LazyLock<WordSegmenterBorrowed> =
            LazyLock::new(|| WordSegmenter::new_dictionary(WordBreakInvariantOptions::default()));
        let mut from = 0;
        for to in SEGMENTER.segment_str(run) {
            if run[from..to].contains(is_alphanumeric) {
                visit(start + from..start + to);
            }
            from = to;
        }
    } else {
        for (offset, word) in run.unicode_word_indices() {
            visit(start + offset..start + offset + word.len());
        }
    }
    start + run.len()
}

/// Counts runs between white space and, in scripts written without spaces, real words.
pub fn count_words(text: &str) -> usize {
    let in_run = |run: &str| {
        let mut words = 0;
        if !run.is_ascii() && run.contains(is_unspaced) {
            for_each_word(run, 0..run.len(), |_| words += 1);
        }
        usize::max(words, 1)
    };
    text.split_whitespace().map(in_run).sum()
}

/// Whether a word is written as a name: with a capital that no opening position explains.
#[inline]
pub(crate) fn is_name(spelling: &str, is_opening: bool) -> bool {
    !is_opening && spelling.starts_with(char::is_uppercase)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The scanner reads 64 bytes at a time, so each word is tried across every edge of a window.
    #[test]
    fn the_scanner_agrees_with_unicode_at_every_alignment() {
        let pieces = [
            "don't",
            "3.14",
            "1,000",
            "a.b.",
            "it’s",
            "“é”",
            "x—y",
            "a_b",
            "so…on",
            "U.S.,",
            "a:b;c",
            "naïve",
            "'tis'",
            "мост",
            "e\u{301}",
            "ri\u{AD}ver",
        ];
        for (piece, filler) in pieces.iter().flat_map(|piece| [(piece, "a"), (piece, "a ")]) {
            for (length, start) in (0..140).flat_map(|length| [(length, 0), (length, 3)]) {
                let text =
                    format!("xy {}{piece} {piece}{piece} z", &filler.repeat(length)[..length]);
                for end in [text.len(), text.len() - 2] {
                    let mut words = Vec::new();
                    for_each_word(&text, start..end, |range| words.push(&text[range]));
                    assert_eq!(words, text[start..end].unicode_words().collect::<Vec<_>>());
                }
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn the_short_cuts_give_unicode_words(text in "[ab1Zé яλبא_.,:;'’‘“”\"(—…\\-\n\u{AD}]{0,24}") {
            let mut words = Vec::new();
            for_each_word(&text, 0..text.len(), |range| words.push(&text[range]));
            prop_assert_eq!(words, text.unicode_words().collect::<Vec<_>>());
        }
    }
}
