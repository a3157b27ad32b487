//! Descriptions of sounds and speakers, told from brackets that are part of the speech.

use crate::input::wording::ends_sentence;
use crate::language::cues;

const LONGEST_DESCRIPTION_BYTES: usize = 256;
/// Shorter capitals, as in `[A]` or `[OH]`, are a symbol.
const FEWEST_CAPITALS: usize = 4;

/// The speech in `line`, and its descriptions. `is_in_sentence` tells whether one is under way.
pub(super) fn split(line: &str, is_in_sentence: bool) -> (String, Vec<&str>) {
    let is_enclosed = line.starts_with('(') && line.find(')') == Some(line.len() - 1);
    if is_enclosed && (!is_in_sentence || names_sound(&line[1..])) {
        return (String::new(), vec![line]);
    }
    let (mut kept, mut descriptions, mut rest) = (String::new(), Vec::new(), line);
    while let Some((before, tail)) = rest.split_once('[') {
        kept.push_str(before);
        let length = tail[..tail.floor_char_boundary(LONGEST_DESCRIPTION_BYTES)].find(']');
        let parts = length.map(|length| (&tail[..length], &tail[length + 1..]));
        rest = match parts.filter(|(inside, after)| is_description(&kept, inside, after)) {
            Some((_, after)) => {
                descriptions.push(&rest[before.len()..rest.len() - after.len()]);
                after
            }
            None => {
                kept.push('[');
                tail
            }
        };
    }
    kept.push_str(rest);
    (kept.trim().into(), descriptions)
}

fn names_sound(words: &str) -> bool {
    let is_sound = |word: &str| cues::SOUND_STEMS.iter().any(|stem| word.starts_with(stem));
    words.to_lowercase().split(' ').any(is_sound)
}

fn is_description(before: &str, inside: &str, after: &str) -> bool {
    let is_in_capitals = !inside.contains(char::is_lowercase)
        && inside.matches(char::is_uppercase).count() >= FEWEST_CAPITALS;
    let is_turn = before.len() <= ">> ".len() && !before.contains(char::is_alphanumeric);
    let has_word = inside.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 1);
    let stands_apart = (is_turn || ends_sentence(before))
        && !after.trim_start().starts_with(|c: char| c.is_lowercase() || ",.=".contains(c));
    let is_index = before.ends_with(|c: char| c.is_ascii_alphanumeric());
    !is_index && (names_sound(inside) || is_in_capitals || has_word && stands_apart)
}
