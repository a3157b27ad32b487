//! The words on either side of a possible end.

use crate::language::{Language, Lists};
use crate::support::typography::is_alphanumeric;

/// No rule looks further than this from a stop, which keeps the whole scan linear.
pub(super) const REACH_BYTES: usize = 64;

pub(super) fn near_start(text: &str) -> &str {
    &text[..text.floor_char_boundary(REACH_BYTES)]
}

pub(super) fn near_end(text: &str) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(REACH_BYTES))..]
}

pub(super) fn first_word(text: &str) -> &str {
    let near = near_start(text);
    &near[..near.find(|c: char| !is_alphanumeric(c)).unwrap_or(near.len())]
}

/// The last but one of the parts that white space cuts `text` into.
pub(super) fn last_run_but_one(text: &str) -> &str {
    near_end(text).split_whitespace().nth_back(1).unwrap_or_default()
}

/// Whether a bracket is still open at the end of `text`.
pub(super) fn is_in_brackets(text: &str) -> bool {
    near_end(text).rsplit_once('(').is_some_and(|(_, inside)| !inside.contains(')'))
}

/// Whether `opening` begins with a word that has its capital only because it opens a sentence.
pub(super) fn is_starter(opening: &str, language: Language) -> bool {
    let word = first_word(opening);
    let is_initial =
        word.chars().count() == 1 && opening[word.len()..].starts_with(['.', '-', '&']);
    word.starts_with(char::is_uppercase)
        && !is_initial
        && !is_acronym(word)
        && is_function_word(opening, language)
}

pub(super) fn is_function_word(opening: &str, language: Language) -> bool {
    language.lists(first_word(opening)).intersects(Lists::STOP | Lists::STARTER)
}

pub(super) fn starts_with_address(text: &str) -> bool {
    text.starts_with("http://") || text.starts_with("https://")
}

pub(super) fn has_case(c: char) -> bool {
    c.is_uppercase() || c.is_lowercase()
}

/// `MS` is not `Ms`, nor `IT` `It`.
pub(super) fn is_acronym(word: &str) -> bool {
    word.len() == 2
        && word.bytes().all(|byte| byte.is_ascii_uppercase())
        && !matches!(word, "MR" | "DR")
}

/// `U.S`, `a.m`, `z.B`: short groups of letters between stops.
pub(super) fn is_dotted(word: &str) -> bool {
    let is_short = |part: &str| part.chars().count() <= 2 && part.chars().all(char::is_alphabetic);
    word.contains('.') && word.split('.').all(is_short)
}
