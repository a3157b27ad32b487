//! What stands after a stop and still belongs to its sentence.

use super::{WORD_JOINER, is_closer, is_invisible};

/// Enough for a bracketed note such as `[non-primary source needed]`.
const LONGEST_NOTE_BYTES: usize = 40;
const MOST_NOTE_DIGITS: usize = 3;
const YEAR_DIGITS: usize = 4;
const EMOTICONS: [&str; 10] = [":)", ":-)", ":(", ":-(", ":D", ":-D", ":P", ":-P", ";)", ";-)"];

/// Closing marks, then note marks, then emoji.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Trailer<'a> {
    /// Quotation marks, brackets and note marks.
    pub closers: &'a str,
    /// The last note mark is in plain digits, which could also be the `12` of `No.12`.
    pub has_plain_note: bool,
    /// The length of the whole trailer in bytes, emoji included.
    pub length: usize,
}

impl<'a> Trailer<'a> {
    /// The trailer at the start of `text`, which follows `before` and `stops`.
    pub fn new(before: &str, stops: &str, text: &'a str) -> Self {
        let mut rest = after_closers(text, stops.is_ascii());
        while let Some(more) = after_note(rest) {
            rest = more;
        }
        let is_closed = rest.len() < text.len();
        let after_digits = after_plain_note(rest).filter(|_| is_closed || takes_note(before));
        rest = after_digits.unwrap_or(rest);
        let closers = &text[..text.len() - rest.len()];
        rest = rest.trim_start_matches(|c| is_invisible(c) && c != WORD_JOINER);
        while let Some(more) = after_emoji(rest.trim_start()) {
            rest = more;
        }
        Self { closers, has_plain_note: after_digits.is_some(), length: text.len() - rest.len() }
    }
}

/// What follows the emoji or the emoticon that `text` begins with.
pub(crate) fn after_emoji(text: &str) -> Option<&str> {
    if text.starts_with([':', ';']) {
        let rest = EMOTICONS.iter().find_map(|face| text.strip_prefix(face));
        return rest.filter(|rest| is_word_end(rest));
    }
    // Joiners, variation selectors and the tags of regional flags.
    let is_modifier = |c| matches!(c, '\u{200D}' | '\u{FE0F}' | '\u{E0020}'..='\u{E007F}');
    Some(text.strip_prefix(is_emoji)?.trim_start_matches(|c| is_emoji(c) || is_modifier(c)))
}

/// Arrows, boxes and signs such as `©` are left out: they open a line more often than they end one.
pub(crate) fn is_emoji(c: char) -> bool {
    matches!(c, '☀'..='☏' | '☔'..='⛿' | '✅'..='✍' | '✨' | '❌' | '❓'..='❗' | '❣' | '❤' | '⭐'
        | '\u{1F1E6}'..='\u{1F1FF}' | '\u{1F300}'..='\u{1FAFF}')
}

fn after_closers(text: &str, is_spaced_script: bool) -> &str {
    let opens = |c: char| matches!(c, '「' | '『') || !is_spaced_script && matches!(c, '“' | '‘');
    let rest = text.trim_start_matches(|c| is_closer(c) && !opens(c));
    // French sets its closing mark off with a space, and some writers their bracket.
    let spaced = rest.trim_start().strip_prefix(['»', ')']);
    spaced.filter(|more| !more.starts_with(char::is_alphanumeric)).unwrap_or(rest)
}

/// What follows `[12]`, `[citation needed]`, `¹⁵`, `²,³` or `†`.
fn after_note(text: &str) -> Option<&str> {
    let is_raised = |c| matches!(c, '¹' | '²' | '³' | '⁰' | '⁴'..='⁾' | '†' | '‡');
    let rest = match text.strip_prefix('[') {
        Some(inside) => {
            &inside[inside.bytes().take(LONGEST_NOTE_BYTES).position(|byte| byte == b']')? + 1..]
        }
        None => {
            let mark = text.strip_prefix(is_note_separator).unwrap_or(text);
            mark.strip_prefix(is_raised)?.trim_start_matches(is_raised)
        }
    };
    (!rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '(')).then_some(rest)
}

/// What follows `12`, `3,4` or `7–9`.
fn after_plain_note(text: &str) -> Option<&str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let rest =
        text.strip_prefix(is_digit)?.trim_start_matches(|c| is_digit(c) || is_note_separator(c));
    let mut numbers = text[..text.len() - rest.len()].split(is_note_separator);
    let is_note =
        |number: &str| (1..=MOST_NOTE_DIGITS).contains(&number.len()) && !number.starts_with('0');
    (is_word_end(rest) && numbers.all(is_note)).then_some(rest)
}

/// Digits after a stop are a note after a word or a year, but not in `3.12`, `v.2` or `libc.so.6`.
fn takes_note(before: &str) -> bool {
    let stem = before.trim_end_matches(char::is_alphanumeric);
    let word = &before[stem.len()..];
    let is_year = word.len() == YEAR_DIGITS
        && (word.starts_with("19") || word.starts_with("20"))
        && stem.ends_with(char::is_whitespace);
    let is_word = word.chars().nth(1).is_some() && word.chars().all(char::is_alphabetic);
    is_year
        || is_word && !stem.ends_with(['.', '/', '\\', '_'])
        || before.ends_with(|c| is_closer(c) || c == '%')
}

fn is_note_separator(c: char) -> bool {
    matches!(c, ',' | '-' | '–' | '˒')
}

fn is_word_end(rest: &str) -> bool {
    rest.chars().next().is_none_or(char::is_whitespace)
}
