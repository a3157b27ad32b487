//! What the last words of a text show about it.

#![cfg_attr(not(feature = "html"), allow(dead_code))]

use crate::document::{BlockKind, DocumentBuilder};
use crate::language::cues;
use crate::support::typography::{ends_in_stop, is_lead_in, unspaced_word_count};

/// Looking only this far back keeps the work for each piece of a long block constant.
const TAIL_BYTES: usize = 64;
/// A shorter text that ends in a colon is a label.
const FEWEST_CLAUSE_WORDS: usize = 5;

pub(super) fn tail(text: &str) -> &str {
    &text[text.floor_char_boundary(text.len().saturating_sub(TAIL_BYTES))..]
}

/// Whether a block that is still growing ends in a stop.
pub(super) fn ends_sentence(text: &str) -> bool {
    ends_in_stop(tail(text))
}

/// Whether a line ends where no title or sentence could, as in a comma or "of".
pub(super) fn dangles(line: &str) -> bool {
    line.ends_with([',', '-', '¬', '(', '，', '、']) || cues::DANGLING_WORDS.has_last_word_of(line)
}

/// Whether `text` has the words of a sentence, and not only of a label.
pub(super) fn has_clause_length(text: &str) -> bool {
    let words = text.split(' ').filter(|word| word.contains(char::is_alphabetic)).count();
    words + unspaced_word_count(text) >= FEWEST_CLAUSE_WORDS
}

/// Whether `text` is prose that leads into a list, or is one of its clauses.
pub(super) fn is_open_clause(text: &str) -> bool {
    ends_clause(text) && has_clause_length(without_link(text))
}

/// Whether `text` ends as a lead-in or an item of a list does: in `:`, `;` or `; and`.
pub(super) fn ends_clause(text: &str) -> bool {
    let clause = without_link(text);
    is_lead_in(clause) || clause.ends_with([';', '；'])
}

fn without_link(text: &str) -> &str {
    let parts = text.rsplit_once(' ').filter(|(_, last)| cues::CLAUSE_LINKS.has(last));
    parts.map_or(text, |(clause, _)| clause)
}

/// Closes a table's cell, which is a paragraph only if it is prose.
pub(super) fn end_cell(builder: &mut DocumentBuilder) -> &mut DocumentBuilder {
    if is_open_clause(builder.open_text()) {
        builder.end(BlockKind::Paragraph)
    } else {
        builder.end_as_prose_or_data()
    }
}
