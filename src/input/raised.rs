//! Raised and lowered text in markup: a power, an index, small print, or the mark of a note.

use super::wording::tail;
use crate::document::scripts::Script;
use crate::support::typography::{is_closer, is_quote, is_stop};

/// Longer text is raised or lowered only to make small print of it.
const LONGEST_SCRIPT_BYTES: usize = 64;
/// After a word as short as `ft.` or `in.`, a raised 2 or 3 is a power despite the stop.
const LONGEST_UNIT_BYTES: usize = 2;
const NOTE_SIGNS: [char; 5] = ['*', '†', '‡', '§', '¶'];

/// Whether `text` could point to a note: `3`, `[3]`, `2, 5–7`, `†`.
pub(super) fn is_note_mark(text: &str) -> bool {
    let is_mark = |c: char| c.is_ascii_digit() || NOTE_SIGNS.contains(&c);
    text.contains(is_mark)
        && text.chars().all(|c| is_mark(c) || c.is_whitespace() || "[](),-–".contains(c))
}

/// How to write raised or lowered `text` after `before`. The mark of a note is left out.
pub(super) fn spell(script: Script, before: &str, text: &str) -> String {
    let (before, bare) = (tail(before), text.trim());
    let stands_alone = before.is_empty() || before.ends_with(char::is_whitespace);
    let is_phrase = bare.contains(' ') && bare.contains(char::is_alphabetic);
    if text.len() > LONGEST_SCRIPT_BYTES || stands_alone && is_phrase && !bare.starts_with('[') {
        text.into()
    } else if script == Script::Raised && marks_a_note(before, bare) {
        text.replacen(bare, "", 1)
    } else {
        script.spell(before, text)
    }
}

fn marks_a_note(before: &str, mark: &str) -> bool {
    let clause = before.trim_end_matches(|c| is_quote(c) || is_closer(c));
    let word = clause.strip_suffix('.').and_then(|rest| rest.rsplit([' ', '\u{A0}', '/']).next());
    let is_unit =
        matches!(mark, "2" | "3") && word.is_some_and(|word| word.len() <= LONGEST_UNIT_BYTES);
    let follows_clause = clause.ends_with(|c| is_stop(c) || matches!(c, ',' | ';' | ':'));
    match mark.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        // One letter may be an index, as in `a^[l]`.
        Some(inside) => follows_clause || inside.len() > 1 || is_note_mark(inside),
        None => is_note_mark(mark) && follows_clause && !is_unit,
    }
}

/// Brackets a spelled letter that would run into the text `after` it: `2^(n)x`, not `2^nx`.
pub(super) fn set_off(spelled: String, after: &str) -> String {
    match spelled.split_at_checked(1) {
        Some((mark @ ("^" | "_"), letter))
            if letter.chars().count() == 1 && after.starts_with(char::is_alphanumeric) =>
        {
            format!("{mark}({letter})")
        }
        _ => spelled,
    }
}
