//! What the last words of a text show about it, for the readers of markup.

use crate::document::scripts::Script;
#[cfg(feature = "html")]
use crate::document::{BlockKind, DocumentBuilder};
use crate::support::typography::{ends_in_stop, is_closer, is_quote, is_stop};

/// Looking only this far back keeps the work for each piece of a long block constant.
const TAIL_BYTES: usize = 64;
/// Longer text is raised or lowered only to make small print of it.
const LONGEST_SCRIPT_BYTES: usize = 64;
/// The letters of `ft.` or `in.`, after which a raised digit is a power.
const LONGEST_UNIT: usize = 2;
const NOTE_SIGNS: [char; 5] = ['*', '†', '‡', '§', '¶'];
/// A shorter text that ends in a colon is a label.
#[cfg(feature = "html")]
const FEWEST_CLAUSE_WORDS: usize = 5;
/// What may follow the semicolon of a list's last clause but one.
#[cfg(feature = "html")]
const CLAUSE_LINKS: [&str; 9] = ["and", "or", "and/or", "but", "und", "oder", "et", "ou", "y"];

fn tail(text: &str) -> &str {
    &text[text.floor_char_boundary(text.len().saturating_sub(TAIL_BYTES))..]
}

/// Whether a block that is still growing ends in a stop.
pub(super) fn ends_sentence(text: &str) -> bool {
    ends_in_stop(tail(text))
}

/// Whether `text` has the words of a sentence, and not only of a label.
#[cfg(feature = "html")]
pub(super) fn has_clause_length(text: &str) -> bool {
    let unspaced = text.chars().filter(|&c| crate::support::typography::is_unspaced(c)).count();
    let words = text.split(' ').filter(|word| word.contains(char::is_alphabetic)).count();
    words + unspaced / 2 >= FEWEST_CLAUSE_WORDS
}

/// Whether `text` is prose that leads into a list, or is one of its clauses.
#[cfg(feature = "html")]
pub(super) fn is_open_clause(text: &str) -> bool {
    let unlinked = text.rsplit_once(' ').filter(|(_, last)| CLAUSE_LINKS.contains(last));
    let clause = unlinked.map_or(text, |(clause, _)| clause);
    clause.ends_with([';', ':', '；', '：']) && has_clause_length(clause)
}

/// Closes a table's cell, which is a paragraph only if it is prose.
#[cfg(feature = "html")]
pub(super) fn end_cell(builder: &mut DocumentBuilder) -> &mut DocumentBuilder {
    if is_open_clause(builder.open_text()) {
        builder.end(BlockKind::Paragraph)
    } else {
        builder.end_as_prose_or_data()
    }
}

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
    let is_unit = matches!(mark, "2" | "3") && word.is_some_and(|word| word.len() <= LONGEST_UNIT);
    let follows_clause = clause.ends_with(|c| is_stop(c) || matches!(c, ',' | ';' | ':'));
    match mark.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        // One letter may be an index, as in `a^[l]`.
        Some(inside) => follows_clause || inside.len() > 1 || is_note_mark(inside),
        None => is_note_mark(mark) && follows_clause && !is_unit,
    }
}
