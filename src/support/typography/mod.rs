//! White space, stops, quotation marks and list markers, in any language.

mod trailer;

use std::borrow::Cow;
use std::ops::Range;

use icu_properties::CodePointSetData;
use icu_properties::props::SentenceTerminal;

pub(crate) use trailer::{Trailer, after_emoji, is_emoji};

pub(crate) use super::folding::is_invisible;
use super::roman;
use super::scan::{self, is, within};

/// The Greek question mark. Most texts have a semicolon in its place.
pub(crate) const EROTIMATIKO: char = '\u{37E}';
pub(crate) const ZERO_WIDTH_SPACE: char = '\u{200B}';
/// An invisible character that forbids a break where it stands.
const WORD_JOINER: char = '\u{2060}';
/// How far from the end of a text its last stop is sought.
const LONGEST_TRAILER_BYTES: usize = 64;

/// `range` without the white space at its ends.
#[inline]
pub(crate) fn trim(text: &str, range: Range<usize>) -> Range<usize> {
    if let [b'!'..=b'~', .., b'!'..=b'~'] = text.as_bytes()[range.clone()] {
        return range;
    }
    let rest = text[range.clone()].trim_start();
    let start = range.end - rest.len();
    start..start + rest.trim_end().len()
}

/// The spaces and tabs just before `offset`.
pub(crate) fn indent_before(text: &str, offset: usize) -> &str {
    &text[text[..offset].trim_end_matches([' ', '\t']).len()..offset]
}

/// Replaces each run of white space in a trimmed text by one space.
pub(crate) fn fold_spaces(text: &str) -> Cow<'_, str> {
    if irregular_space(text, 0).is_none() {
        return Cow::Borrowed(text);
    }
    let mut folded = String::with_capacity(text.len());
    push_folded(&mut folded, text);
    Cow::Owned(folded)
}

/// Appends what [`fold_spaces`] would give.
pub(crate) fn push_folded(out: &mut String, text: &str) {
    let mut at = 0;
    while let Some(run) = irregular_space(text, at) {
        out.push_str(&text[at..run.start]);
        out.push(' ');
        at = run.end;
    }
    out.push_str(&text[at..]);
}

/// The next run of white space that is anything but a single space.
fn irregular_space(text: &str, from: usize) -> Option<Range<usize>> {
    let bytes = text.as_bytes();
    let mut at = from;
    loop {
        let window = scan::window(bytes, at);
        let spaces = scan::bits(&window, |lanes| is(lanes, b' '));
        // Any white space but the space itself is a control or starts with one of four bytes.
        let other_spaces = scan::bits(&window, |lanes| {
            within(lanes, b'\t', b'\r') | is(lanes, 0xC2) | within(lanes, 0xE1, 0xE3)
        });
        let hits = other_spaces | spaces & spaces >> 1;
        // Windows overlap by a byte, so that no pair of spaces is missed.
        at = bytes.len().min(at + hits.trailing_zeros().min(63) as usize);
        if hits == 0 && at < bytes.len() {
            continue;
        }
        let first = text[at..].chars().next()?;
        let end = text.len() - text[at..].trim_start().len();
        if end > at && (first != ' ' || end > at + 1) {
            return Some(from + text[from..at].trim_end().len()..end);
        }
        at += first.len_utf8();
    }
}

/// Whether `c` can end a sentence: Unicode's sentence terminals, and the ellipsis.
pub(crate) fn is_stop(c: char) -> bool {
    match c {
        '.' | '!' | '?' | '…' | '。' | EROTIMATIKO => true,
        '\0'..='\u{588}' | '\u{2010}'..='\u{2023}' | '、' | '，' => false,
        _ => CodePointSetData::new::<SentenceTerminal>().contains(c),
    }
}

/// [`char::is_alphanumeric`], without its slow search for Han and for the marks of prose.
#[inline]
pub(crate) fn is_alphanumeric(c: char) -> bool {
    match c {
        '\u{2000}'..='\u{206F}' | '、' | '。' | '，' => false,
        '\u{4E00}'..='\u{9FFF}' => true,
        _ => c.is_alphanumeric(),
    }
}

/// Whether `c` is a quotation mark. Which way one faces depends on the language.
pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '«' | '»' | '‹' | '›' | '‘'..='‟' | '「'..='』')
}

/// Whether `c` can stand between a stop and the end of its sentence.
pub(crate) fn is_closer(c: char) -> bool {
    is_quote(c) || matches!(c, ')' | ']' | '}' | '_' | '*' | '）' | '】' | '》')
}

/// Whether a semicolon after `before` is a question mark.
pub(crate) fn asks_in_greek(before: &str) -> bool {
    // A single Greek letter is a symbol in any language.
    let mut letters = before.trim_end_matches(is_closer).chars().rev();
    [letters.next(), letters.next()].iter().all(|c| matches!(c, Some('Ά'..='ώ' | 'ἀ'..='ῼ')))
}

/// Whether `text` ends in a stop, before any closing marks, note marks and emoji.
#[inline]
pub(crate) fn ends_in_stop(text: &str) -> bool {
    text.ends_with('.') || ends_in_any_stop(text)
}

fn ends_in_any_stop(text: &str) -> bool {
    let bare = text.trim_end_matches(|c: char| is_closer(c) || c.is_whitespace());
    if bare.ends_with(is_stop) || bare.strip_suffix(';').is_some_and(asks_in_greek) {
        return true;
    }
    let text = text.trim_end();
    if text.ends_with(|c: char| c.is_lowercase() || c == ',') {
        return false;
    }
    let near = &text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_TRAILER_BYTES))..];
    near.rmatch_indices(is_stop).next().is_some_and(|(at, stop)| {
        let (before, rest) = (&near[..at], &near[at + stop.len()..]);
        let trailer = Trailer::new(before, stop, rest);
        // Without word lists, only a word in lower case tells a note from the number in `No.12`.
        let follows_word = || {
            let word = before.rsplit(char::is_whitespace).next().unwrap_or_default();
            word.starts_with(char::is_lowercase)
        };
        trailer.length == rest.len() && (!trailer.has_plain_note || follows_word())
    })
}

/// `text` with a capital as its first letter.
pub(crate) fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// Whether `text` ends in a colon, and so leads into what follows it.
pub(crate) fn is_lead_in(text: &str) -> bool {
    text.ends_with([':', '：'])
}

/// Whether `c` belongs to a script that puts no spaces between words.
pub(crate) fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{E00}'..='\u{EFF}' // Thai, Lao
        | '\u{1000}'..='\u{109F}' // Myanmar
        | '\u{1780}'..='\u{17FF}' // Khmer
        | '\u{3040}'..='\u{30FF}' | '\u{FF66}'..='\u{FF9F}' // kana
        | '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{323AF}') // Han
}

/// The words of `text` that are in such a script, at about two characters each.
pub(crate) fn unspaced_word_count(text: &str) -> usize {
    text.chars().filter(|&c| is_unspaced(c)).count() / 2
}

/// Whether `c` marks an item of a list and has no other use.
pub(crate) fn is_bullet(c: char) -> bool {
    matches!(c, '•' | '◦' | '▪' | '‣' | '⁃' | '●' | '■' | '○' | '\u{F0B7}')
}

/// The length of `(viii)`.
const LONGEST_MARKER_CHARS: usize = 6;
const ONE_LETTER_WORDS: [&str; 3] = ["a", "A", "I"];

/// The bullet, number or letter that opens a list item: `-`, `3.`, `b)`, `(iv)`.
pub(crate) fn list_marker(text: &str) -> Option<&str> {
    let first = text.chars().next()?;
    if is_bullet(first) {
        return Some(&text[..first.len_utf8()]);
    }
    if first == '-' && starts_with_word(&text[1..]) {
        return Some(&text[..1]);
    }
    if text.as_bytes().get(1).is_some_and(u8::is_ascii_alphabetic) && first != '(' {
        return None;
    }
    let mut opening = text.char_indices().take(LONGEST_MARKER_CHARS + 1);
    let (length, _) = opening.find(|&(_, c)| matches!(c, ' ' | '\t' | '\u{A0}'))?;
    let marker = &text[..length];
    let is_marker = match marker.as_bytes() {
        [b'-' | b'*' | b'+'] | [b'a'..=b'z', b'.' | b')'] | [b'A'..=b'Z', b')'] => true,
        [b'(', label @ .., b')'] => {
            matches!(label, [b'a'..=b'z' | b'A'..=b'Z'])
                || is_item_number(label)
                || roman::is_small_lowercase(&marker[1..length - 1])
        }
        [label @ .., b'.', b')'] | [label @ .., b'.' | b')'] => is_item_number(label),
        _ => false,
    };
    is_marker.then_some(marker)
}

/// Whether a word follows the hyphen, as in `-milk`, and not an option such as `-v` or `-std=c99`.
fn starts_with_word(text: &str) -> bool {
    let rest = text.trim_start_matches(char::is_alphabetic);
    let word = &text[..text.len() - rest.len()];
    let is_setting = rest.chars().take_while(|c| !c.is_whitespace()).any(|c| c == '=');
    (word.chars().nth(1).is_some() || ONE_LETTER_WORDS.contains(&word)) && !is_setting
}

/// Whether `label` has the one to three digits of an item's number, and so is no year.
pub(crate) fn is_item_number(label: &[u8]) -> bool {
    (1..=3).contains(&label.len()) && label.iter().all(u8::is_ascii_digit)
}

/// `1 file` or `2 files`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_agrees_with_splitting_at_every_alignment() {
        for gap in ["  ", " \r\n ", "\u{A0}", " \u{2003}", "\t", " ", "\u{3000} "] {
            for padding in 1..140 {
                let text = format!("{}{gap}“b”{gap}c d", "a".repeat(padding));
                let words: Vec<_> = text.split_whitespace().collect();
                assert_eq!(fold_spaces(&text), words.join(" "));
            }
        }
    }

    #[test]
    fn a_stop_is_seen_behind_notes_and_emoji() {
        for text in
            ["It fell.[3]", "It fell.”¹²", "It fell.12", "It fell! 🎉", "Τι ώρα;", "Go.\u{200B}"]
        {
            assert!(ends_in_stop(text), "{text}");
        }
        for text in ["Version 3.12", "Symphony No.5", "Costs [3]", "Party 🎉", "the angle θ;"] {
            assert!(!ends_in_stop(text), "{text}");
        }
    }

    #[test]
    fn markers_are_told_from_years_and_initials() {
        for marker in ["-", "•", "12.", "3)", "1.)", "b.", "(iv)", "(B)"] {
            for gap in [" ", "\t", "\u{A0}"] {
                assert_eq!(list_marker(&format!("{marker}{gap}Oil it")), Some(marker));
            }
        }
        for text in [
            "1999. Then",
            "J. Amsel",
            "-5 degrees",
            "-v is verbose",
            "-std=c99",
            "(and) so",
            "3.5 metres",
        ] {
            assert_eq!(list_marker(text), None);
        }
    }
}
