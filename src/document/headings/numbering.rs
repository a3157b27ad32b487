//! How headings are numbered and worded: `Part II`, `4.2 Costs`, `7. Governing Law.`

use std::sync::LazyLock;

use crate::language::cues;
use crate::support::roman;
use crate::support::scan::{self, within};
use crate::support::typography::is_quote;
use crate::support::word_map::WordMap;

const MOST_CLAUSE_LEVELS: usize = 5;
const LONGEST_LABEL_BYTES: usize = 15;
const MOST_CLAUSE_TITLE_WORDS: usize = 8;
const LONGEST_CLAUSE_TITLE_BYTES: usize = 90;

/// A labelled division, the largest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Division {
    Part,
    Chapter,
    Section,
}

impl Division {
    /// The division that `text` opens with a label and a number.
    pub fn of(text: &str) -> Option<Self> {
        static DIVISIONS: LazyLock<WordMap<Division>> = LazyLock::new(|| {
            let parts = cues::PART_LABELS.iter().map(|label| (label, Division::Part));
            let chapters = cues::CHAPTER_LABELS.iter().map(|label| (label, Division::Chapter));
            let sections = cues::SECTION_LABELS.iter().map(|label| (label, Division::Section));
            parts.chain(chapters).chain(sections).collect()
        });
        let text = text.trim_ascii_start();
        let head = 0..text.len().min(LONGEST_LABEL_BYTES + 1);
        let end = scan::find(text.as_bytes(), head, |lanes| within(lanes, b'\t', b' '));
        let (label, rest) = text.split_at_checked(end)?;
        // The table ignores the case of ASCII letters only, so other labels are put in lower case
        // first. That is spared for the many words that only a curly quote keeps from being ASCII.
        let needs_lowering = || !label.is_ascii() && !label.contains(is_quote);
        let division = (DIVISIONS.get_at(text, 0..end))
            .or_else(|| DIVISIONS.get(&needs_lowering().then(|| label.to_lowercase())?))?;
        let number = rest.split_ascii_whitespace().next()?.trim_end_matches(['.', ':']);
        let is_number = number.len() == 1 && number.starts_with(char::is_uppercase)
            || is_numeral(number)
            || cues::SPELLED_NUMBERS.has_in_any_case(number);
        is_number.then_some(division)
    }
}

/// Whether `word` is such as `4`, `4.2`, `IV.` or `II.3`.
fn is_numeral(word: &str) -> bool {
    word.trim_end_matches('.').split('.').all(|part| {
        !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit())
            || part.starts_with(char::is_uppercase) && roman::is_numeral(part)
    })
}

/// The depth of the clause number that opens `text`: 2 for `4.2 Costs`.
pub(super) fn clause_depth(text: &str) -> Option<u8> {
    let (number, _) = text
        .starts_with(|c: char| c.is_ascii_digit())
        .then(|| text.split_once(char::is_whitespace))??;
    let is_part =
        |part: &str| (1..=2).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_digit());
    let parts = number.trim_end_matches('.').split('.');
    parts.clone().all(is_part).then(|| parts.take(MOST_CLAUSE_LEVELS).count() as u8)
}

/// Whether a division has the first number of a series, as `Chapter 1` and `Annex A` have.
pub(super) fn is_first_division(text: &str) -> bool {
    let number = text.split_whitespace().nth(1).unwrap_or("").trim_end_matches(['.', ':']);
    cues::FIRST_NUMBERS.has_in_any_case(number)
}

/// Whether `text` opens with `4.1` where `above` opens with `4.`
pub(super) fn is_first_subclause(text: &str, above: &str) -> bool {
    let number = |text| str::split_whitespace(text).next().unwrap_or("").trim_end_matches('.');
    number(text).strip_suffix(".1") == Some(number(above))
}

/// Whether `text` is a number alone, such as `IV.` or `Chapter 4`, whose title may follow it.
pub(crate) fn is_bare_number(text: &str) -> bool {
    match text.split_whitespace().count() {
        1 => is_numeral(text),
        words => words == 2 && Division::of(text).is_some(),
    }
}

/// Whether `text` opens with the number of a clause or a chapter.
pub(crate) fn is_numbered(text: &str) -> bool {
    clause_depth(text).is_some()
        || Division::of(text).is_some()
        || text.split_once(". ").is_some_and(|(number, _)| is_bare_number(number))
}

/// The `7. Governing Law.` that opens a clause.
pub(in crate::document) fn clause_title(text: &str) -> Option<&str> {
    let number_words =
        if clause_depth(text).is_some() { 1 } else { Division::of(text).map(|_| 2)? };
    let skip_word = |rest: &'_ str| {
        rest.len() - rest.trim_start_matches(|c: char| !c.is_whitespace()).trim_start().len()
    };
    let start = (0..number_words).fold(0, |at, _| at + skip_word(&text[at..]));
    let rest = &text[start..text.floor_char_boundary(start + LONGEST_CLAUSE_TITLE_BYTES)];
    let title = &rest[..rest.find('.')?];
    let end = start + title.len() + 1;
    // The last word rules out an initial or a short form such as "Mr."
    let is_whole_word = |word: &str| {
        word.len() > 3 || word.len() == 3 && word.chars().skip(1).any(|c| "aeiouAEIOU".contains(c))
    };
    let is_title = title.starts_with(char::is_uppercase)
        && title.split_whitespace().count() <= MOST_CLAUSE_TITLE_WORDS
        && title
            .split_whitespace()
            .next_back()
            .is_some_and(|word| is_whole_word(word) && word.starts_with(char::is_uppercase))
        && is_title_case(title)
        && !text[end..].starts_with(|c: char| !c.is_whitespace())
        && !text[end..].trim_start().starts_with(char::is_lowercase);
    is_title.then(|| &text[..end])
}

/// Whether every word but the minor ones, such as "of", opens with a capital.
pub(crate) fn is_title_case(text: &str) -> bool {
    let is_minor = |word: &str| word.len() <= 3 || cues::MINOR_TITLE_WORDS.has(word);
    text.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit())
        && text
            .split_whitespace()
            .all(|word| !word.starts_with(char::is_lowercase) || is_minor(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_in_the_letters_of_numerals_is_no_number() {
        assert!(["XIV.", "4.2", "II.3", "Chapter XLII"].into_iter().all(is_bare_number));
        assert!(!["CIVIL", "LLC.", "...", "Title CIVIL"].into_iter().any(is_bare_number));
    }
}
