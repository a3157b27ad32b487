//! What programs write: the entries of a log, and the commits of `git log`.

use std::ops::Range;

use super::region::Region;
use crate::document::{Aside, BlockKind, Document};
use crate::input::lines::{indent_columns, line_ranges};
use crate::language::cues;
use crate::support::scan::{self, within};

/// How far into an entry its time or its level stands.
const ENTRY_START_BYTES: usize = 48;
/// A date has a weekday and a month at most, and an entry may open with a name before it.
const MOST_WORDS_BEFORE_TIME: usize = 2;
const HASH_DIGITS: std::ops::RangeInclusive<usize> = 7..=64;
const MESSAGE_INDENT_COLUMNS: usize = 4;

/// Whether `line` opens with a time, a date, a level such as `INFO`, or a commit's hash.
pub(super) fn opens_entry(line: &str) -> bool {
    let head = &line[..line.floor_char_boundary(ENTRY_START_BYTES)];
    let has_digit =
        scan::find(line.as_bytes(), 0..head.len(), |lanes| within(lanes, b'0', b'9')) < head.len();
    let bare = head.trim_start_matches(['[', '(', ' ']);
    if !has_digit && !bare.as_bytes().get(1).is_some_and(u8::is_ascii_uppercase) {
        return false;
    }
    let first =
        bare.split(|c: char| c.is_whitespace() || "]:".contains(c)).next().unwrap_or_default();
    let shape: Vec<u8> =
        head.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte }).collect();
    let has_time = shape.array_windows().position(|four| four == b"0:00").is_some_and(|at| {
        let mut words = head[..at]
            .split([' ', ','])
            .filter(|word| word.len() > 1 && word.chars().all(char::is_alphabetic));
        let most = if shape[at..].starts_with(b"0:00:00") { MOST_WORDS_BEFORE_TIME } else { 0 };
        words.clone().all(|word| !word.starts_with(char::is_lowercase)) && words.nth(most).is_none()
    });
    let opening = &shape[head.len() - bare.len()..];
    let is_uptime = head.starts_with('[') && first.contains('.') && first.parse::<f64>().is_ok();
    has_time
        || is_uptime
        || opening.starts_with(b"0000-00-00")
        || opening.starts_with(b"0000/00/00")
        || cues::LOG_LEVELS.has(first)
        || is_hash(first) && has_digit
}

fn is_hash(word: &str) -> bool {
    HASH_DIGITS.contains(&word.len())
        && word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

/// The part of a commit that a line is in.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Headers,
    Subject,
    Message,
    Trailers,
    /// The list of files, or the patch.
    Changes,
}

/// If `document` is the output of `git log`, its regions. Each author speaks in a commit's message.
pub(super) fn commits(document: &mut Document) -> Option<Vec<Region>> {
    let Document { text, speakers, .. } = document;
    let text = text.read.as_str();
    let opens_commit = |line: &str| {
        let rest = line.trim_start_matches(['*', '|', ' ']).strip_prefix("commit ");
        rest.and_then(|rest| rest.split_whitespace().next()).is_some_and(is_hash)
    };
    let lines =
        || line_ranges(text, 0..text.len()).filter(|line| !text[line.clone()].trim().is_empty());
    // The command itself may have been copied with its output.
    lines()
        .take(2)
        .find(|line| opens_commit(&text[line.clone()]) && text[line.end..].contains("Author"))?;
    let (mut regions, mut place) = (Vec::<(Range<usize>, Place)>::new(), Place::Changes);
    let (mut graph, mut blanked) = (0, Vec::new());
    for mut range in line_ranges(text, 0..text.len()) {
        let whole = &text[range.clone()];
        // A message may name a commit too, but has no author below it.
        let is_commit = opens_commit(whole) && {
            let below = text[range.end..].trim_start_matches(['\r', '\n', '|', '\\', ' ']);
            below.starts_with("Author") || below.starts_with("Merge")
        };
        if is_commit {
            graph = whole.find("commit").filter(|&at| whole[..at].contains('*')).unwrap_or(0);
        }
        let drawn = whole.bytes().take(graph).take_while(|byte| b"*|/\\ ".contains(byte)).count();
        blanked.extend((drawn > 0).then_some(range.start..range.start + drawn));
        range.start += drawn;
        let line = &text[range.clone()];
        let is_message = indent_columns(line) >= MESSAGE_INDENT_COLUMNS
            && !line.trim_start().starts_with("diff --git");
        let next = match place {
            _ if is_commit => Place::Headers,
            Place::Headers if line.trim().is_empty() => {
                place = Place::Subject;
                continue;
            }
            _ if line.trim().is_empty() => continue,
            Place::Headers => Place::Headers,
            Place::Changes => Place::Changes,
            _ if !is_message => Place::Changes,
            Place::Subject if regions.last().is_some_and(|(_, last)| *last == Place::Headers) => {
                Place::Subject
            }
            _ if is_trailer(line.trim()) => Place::Trailers,
            _ => Place::Message,
        };
        place = next;
        speakers.extend(is_commit.then_some((range.start, None)));
        if let Some(author) = line.strip_prefix("Author:").filter(|_| place == Place::Headers) {
            speakers.push((range.start, super::mail::sender_name(author)));
        }
        match regions.last_mut() {
            Some((last, kind))
                if *kind == place && matches!(place, Place::Message | Place::Changes) =>
            {
                last.end = range.end
            }
            _ => regions.push((range, place)),
        }
    }
    blanked.into_iter().for_each(|range| document.text_mut().blank(range));
    let kind = |place| match place {
        Place::Headers | Place::Trailers => Some(BlockKind::Aside(Aside::Header)),
        Place::Subject => Some(BlockKind::Paragraph),
        Place::Message => None,
        Place::Changes => Some(BlockKind::Aside(Aside::Code)),
    };
    Some(regions.into_iter().map(|(range, place)| Region { range, kind: kind(place) }).collect())
}

/// `Reviewed-by: Ana Ek <ana@example.org>`, or a key with a link or a number.
fn is_trailer(line: &str) -> bool {
    line.split_once(": ").is_some_and(|(key, value)| {
        !key.contains(' ')
            && (key.to_lowercase().ends_with("-by") || value.ends_with('>') || !value.contains(' '))
    })
}
