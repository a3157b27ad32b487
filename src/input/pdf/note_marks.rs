//! Telling a raised number that points to a note from a power or a mass number.

use crate::language::cues::{BASES_OF_POWERS, ISOTOPES, TWO_LETTER_WORDS};

/// A word this short is taken for a symbol, unless it is a common one.
const LONGEST_SYMBOL_LETTERS: usize = 2;
/// In italics or in a formula, a word this short is a product, such as `mgh`.
const LONGEST_PRODUCT_LETTERS: usize = 3;
const YEAR_DIGITS: usize = 4;
/// A number in groups of thousands, such as `12,000`, is a count and takes no power.
const GROUP_DIGITS: usize = 3;
/// Letters that mark notes. An "e" may end a French ordinal.
const NOTE_LETTERS: &str = "abcdfg";
const OPERATORS: [char; 9] = ['=', '+', '−', '×', '·', '/', '<', '>', '≈'];

/// Whether `raised` is the mass number of the element that `after` starts with.
pub(super) fn is_mass_number(before: &str, raised: &str, after: &str) -> bool {
    let (symbol, rest) =
        after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
    // A note may well start with "I think" or "P. Smith".
    let may_open_note = before.is_empty() && (symbol == "I" || rest.starts_with('.'));
    !before.ends_with(char::is_alphanumeric)
        && !raised.ends_with(' ')
        && ISOTOPES.has(symbol)
        && !may_open_note
}

/// Whether `raised` points to a note. `is_italic` is said of the end of the text `before` it.
pub(super) fn is_note_mark(before: &str, is_italic: bool, raised: &str) -> bool {
    let raised = raised.trim();
    let raised = raised.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(raised);
    let is_letter = raised.parse().is_ok_and(|letter: char| NOTE_LETTERS.contains(letter))
        && !before.ends_with(char::is_numeric);
    let is_numbers = raised.starts_with(|c: char| c.is_ascii_digit())
        && raised.ends_with(|c: char| c.is_ascii_digit())
        && raised.chars().all(|c| c.is_ascii_digit() || ", -–".contains(c));
    (is_numbers || is_letter) && !takes_power(before.trim_end(), is_italic)
}

fn takes_power(before: &str, is_italic: bool) -> bool {
    let inside = before.trim_end_matches([')', ']', '}', '|']);
    let stem = inside.trim_end_matches(|c: char| c.is_alphabetic());
    let word = &inside[stem.len()..];
    if word.is_empty() {
        let rest = inside.trim_end_matches(char::is_numeric);
        let digits = inside[rest.len()..].chars().count();
        let is_year = digits == YEAR_DIGITS && inside[rest.len()..].starts_with(['1', '2']);
        let is_remark = inside.len() < before.len()
            && !inside.rsplit('(').next().is_some_and(|text| text.contains(OPERATORS));
        let is_count = digits == GROUP_DIGITS
            && (rest.ends_with(',')
                || rest.rsplit(' ').next().is_some_and(|number| number.matches('.').count() > 1));
        return digits > 0 && !is_year && !is_count && !is_remark;
    }
    let letters = word.chars().count();
    let is_in_formula = stem.trim_end().ends_with(OPERATORS) || stem.ends_with(char::is_numeric);
    let is_after_number = stem.trim_end().ends_with(char::is_numeric);
    let is_cased = word.ends_with(|c: char| c.is_lowercase() || c.is_uppercase());
    BASES_OF_POWERS.has_in_any_case(word)
        || letters <= LONGEST_PRODUCT_LETTERS && (is_italic || is_in_formula)
        || letters <= LONGEST_SYMBOL_LETTERS
            && is_cased
            && !stem.ends_with(['\'', '’'])
            && (is_after_number || !TWO_LETTER_WORDS.has_in_any_case(word))
}
