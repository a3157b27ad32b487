//! Sentences that end without a stop, as they do in mail and chat: in an emoji or an address.

use super::nearby::{first_word, is_starter, near_end, starts_with_address};
use crate::language::Language;
use crate::support::typography::after_emoji;

const LONGEST_ADDRESS: usize = 400;
/// Fewer repeats of a mark than this are a dash or emphasis.
const SHORTEST_RULE: usize = 5;
const RULE_MARKS: [char; 4] = ['-', '=', '_', '*'];

/// Where the sentence that `text` begins with ends, if the sign at `at` is in its last word.
pub(super) fn end(text: &str, at: usize, language: Language) -> Option<usize> {
    let (before, rest) = text.split_at(at);
    let (after, is_smiley) = if let Some(after) = after_emoji(rest) {
        // An emoji also stands for a word, or opens an item.
        (near_end(before).split_whitespace().nth(1).map(|_| after)?, rest.starts_with(':'))
    } else if rest.starts_with("://") {
        let length = rest.bytes().take(LONGEST_ADDRESS).position(|b| b.is_ascii_whitespace())?;
        let (address, after) = rest.split_at(length);
        if address.ends_with(['.', '!', '?', ',', ';', ':']) {
            return None;
        }
        (after, false)
    } else {
        return None;
    };
    let next = after.strip_prefix(char::is_whitespace)?.trim_start();
    let opens = if is_smiley {
        next.starts_with(char::is_uppercase) && first_word(next).contains(char::is_lowercase)
            || is_starter(next, language)
    } else {
        is_starter(next, language) && first_word(next) != "I" || starts_with_address(next)
    };
    opens.then_some(text.len() - after.len())
}

/// The bytes of the `-----` that `sentence` opens with, if words follow it.
pub(super) fn rule_length(sentence: &str) -> Option<usize> {
    let mark = sentence.chars().next().filter(|mark| RULE_MARKS.contains(mark))?;
    let rest = sentence.trim_start_matches(mark);
    let length = sentence.len() - rest.len();
    (length >= SHORTEST_RULE
        && rest.trim_start().starts_with(char::is_uppercase)
        && rest.starts_with(char::is_whitespace)
        // Two such rows are a frame.
        && !rest.contains(&sentence[..SHORTEST_RULE]))
    .then_some(length)
}
