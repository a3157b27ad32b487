//! Sentences that end without a stop, as they do in mail and chat: in an emoji, an address or
//! a time stamp.

use super::nearby::{
    first_word, is_starter, last_run_but_one, near_end, near_start, starts_with_address,
};
use crate::language::Language;
use crate::support::typography::after_emoji;

const LONGEST_ADDRESS: usize = 400;
/// Fewer repeats of a mark than this are a dash or emphasis.
const SHORTEST_RULE: usize = 5;
const RULE_MARKS: [char; 4] = ['-', '=', '_', '*'];

/// Where the sentence that `text` begins with ends, if the sign at `at` is in its last word.
pub(super) fn end(text: &str, at: usize, language: Language) -> Option<usize> {
    let (before, rest) = text.split_at(at);
    let (after, is_clear) = if let Some(after) = after_emoji(rest) {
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
        let after = after_time_stamp(before, rest)?;
        if let Some(length) = sender_length(before) {
            return Some(length);
        }
        (after, true)
    };
    let next = after.strip_prefix(char::is_whitespace)?.trim_start();
    let opens = if is_clear {
        next.starts_with(char::is_uppercase) && first_word(next).contains(char::is_lowercase)
            || is_starter(next, language)
    } else {
        is_starter(next, language) && first_word(next) != "I" || starts_with_address(next)
    };
    opens.then_some(text.len() - after.len())
}

/// What follows `03/27/2001 09:11 AM`, given the text on both sides of its last colon.
fn after_time_stamp<'a>(before: &str, rest: &'a str) -> Option<&'a str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let minutes = rest.strip_prefix(':')?.strip_prefix(is_digit)?.strip_prefix(is_digit)?;
    let date = last_run_but_one(before);
    let is_date = date.split('/').filter(|part| part.parse::<u16>().is_ok()).count() == 3;
    let after = [" AM", " PM"].iter().find_map(|half| minutes.strip_prefix(half))?;
    let is_zone = near_start(after).split_whitespace().take(3).any(|word| word == "Time");
    (is_date && !is_zone).then_some(after)
}

/// The bytes of the name or address that stands before a time stamp's date and hour.
fn sender_length(before: &str) -> Option<usize> {
    let sender = before.trim_end_matches(|c: char| c.is_ascii_digit() || matches!(c, '/' | ' '));
    let name = near_end(sender).split_whitespace().next_back()?;
    let is_name = name.starts_with(char::is_uppercase) && name.ends_with(char::is_alphabetic);
    let has_two_words = !last_run_but_one(sender).is_empty();
    (before[sender.len()..].starts_with(' ') && (is_name && has_two_words || name.contains('@')))
        .then_some(sender.len())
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
