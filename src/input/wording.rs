//! What the last words of a text show about it, for the readers of markup.

#[cfg(feature = "html")]
use crate::document::{BlockKind, DocumentBuilder};
use crate::support::typography::ends_in_stop;

/// Looking only this far back keeps the work for each piece of a long block constant.
const TAIL_BYTES: usize = 64;
/// A shorter text that ends in a colon is a label.
#[cfg(feature = "html")]
const FEWEST_CLAUSE_WORDS: usize = 5;
/// What may follow the semicolon of a list's last clause but one.
#[cfg(feature = "html")]
const CLAUSE_LINKS: [&str; 9] = ["and", "or", "and/or", "but", "und", "oder", "et", "ou", "y"];

pub(super) fn tail(text: &str) -> &str {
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
