//! What stands around the words of a message: signatures, legal footers and servers' warnings.
//! Each function tells how many of the first `lines` are one, and looks at only a few.

use super::body::Line;
use crate::input::wording::{dangles, has_clause_length};
use crate::language::cues;
use crate::support::typography::{ends_in_stop, is_lead_in, list_marker};

const MOST_LINES: usize = 20;
const MOST_NAME_WORDS: usize = 4;
/// A line with more words in lower case is prose, even without a stop.
const MOST_LOWER_CASE_WORDS: usize = 3;
/// More prose than this right below `-- ` is no signature.
const LONGEST_MOTTO_BYTES: usize = 100;
const FEWEST_PHONE_DIGITS: usize = 7;
/// How far into a notice it names the message.
const NOTICE_START_BYTES: usize = 64;
const FEWEST_NOTICE_PHRASES: usize = 2;
const LONGEST_NOTICE_BYTES: usize = 2500;

/// A signature ends where prose goes on.
pub(super) fn signature(text: &str, lines: &[Line], writer: Option<&str>) -> Option<usize> {
    let first = lines[0].text(text);
    if first.starts_with("-----BEGIN PGP SIGNATURE") {
        let is_armour = |line: &&Line| !line.text(text).starts_with("-----");
        return Some(lines.len().min(2 + lines[1..].iter().take_while(is_armour).count()));
    }
    let near = &lines[..lines.len().min(MOST_LINES)];
    let opening = opening(text, near, writer);
    let sure = opening.or_else(|| is_called(writer?, first).then_some(1))?;
    let is_notice = |index: usize| notice(text, &lines[index..]).is_some();
    let is_detail = |&index: &usize| is_detail(near[index].text(text)) && !is_notice(index);
    let end = sure + (sure..near.len()).take_while(is_detail).count();
    let last_contact = near[..end].iter().rposition(|line| is_contact(line.text(text)));
    if end == lines.len() || is_notice(end) {
        // The writer's name may also head a list of names.
        return (opening.is_some() || end == 1 || last_contact.is_some()).then_some(end);
    }
    // Text follows, and the last paragraphs may be its title or its start.
    let last = last_contact.map_or(0, |last| last + 1).max(opening?);
    Some(last + near[last..end].iter().take_while(|line| !line.follows_blank).count())
}

/// How many lines are surely a signature: a delimiter with its paragraph, or a closing with its name.
fn opening(text: &str, lines: &[Line], writer: Option<&str>) -> Option<usize> {
    let first = lines[0].text(text);
    let below =
        lines[1..].iter().take_while(|line| !line.follows_blank).map(|line| line.text(text));
    let below = below.take_while(|line| !is_postscript(line));
    if text[lines[0].range.clone()].trim_start() == "-- " {
        let is_prose = below.clone().next().is_some_and(|line| !is_detail(line))
            && below.clone().map(str::len).sum::<usize>() > LONGEST_MOTTO_BYTES;
        Some(if is_prose { 1 } else { 1 + below.count() })
    } else if first == "--" || first.contains("-- next part --") {
        Some(1)
    } else if first.starts_with("____") {
        let has_phrase = |line: &str| cues::LIST_FOOTER_PHRASES.occurs_in(&line.to_lowercase());
        below.clone().any(has_phrase).then(|| 1 + below.count())
    } else {
        let is_complete = !after_closing(first)?.is_empty() || lines.len() == 1;
        let has_name = lines.get(1).is_some_and(|line| is_name(line.text(text), writer));
        (has_name || is_complete).then_some(1 + usize::from(has_name))
    }
}

/// Whether `line` has an address or a telephone number.
fn is_contact(line: &str) -> bool {
    line.contains(['@', '|', '/'])
        || line.bytes().filter(u8::is_ascii_digit).count() >= FEWEST_PHONE_DIGITS
}

/// The name, if any, that follows "Kind regards," on its line.
fn after_closing(line: &str) -> Option<&str> {
    let (closing, rest) = line.split_once(',').unwrap_or((line, ""));
    let (closing, rest) = (closing.trim_end_matches(['.', '!']), rest.trim());
    (closing.len() <= NOTICE_START_BYTES
        && cues::CLOSINGS.has_in_any_case(closing)
        && (rest.is_empty() || is_name(rest, None) && !ends_in_stop(rest)))
    .then_some(rest)
}

pub(super) fn is_closing(line: &str) -> bool {
    line.ends_with(',') && after_closing(line).is_some()
}

fn is_name(line: &str, writer: Option<&str>) -> bool {
    let mut words = line.trim_start_matches(['-', '~', '*', ' ']).split_whitespace();
    let is_part =
        |word: &str| word.starts_with(char::is_uppercase) || cues::NAME_PARTICLES.has(word);
    writer.is_some_and(|name| is_called(name, line))
        || words.clone().nth(MOST_NAME_WORDS).is_none() && words.all(is_part) && !is_lead_in(line)
}

/// Whether `line` is the whole `name`, or its first word.
fn is_called(name: &str, line: &str) -> bool {
    let line = line.trim_start_matches(['-', ' ']);
    line.eq_ignore_ascii_case(name) || name.split(' ').next() == Some(line)
}

fn is_postscript(line: &str) -> bool {
    let word = line.split([' ', ':']).next().unwrap_or_default();
    cues::POSTSCRIPTS.has_in_any_case(word.trim_end_matches('.'))
}

/// Whether `line` may be a name, a post or an address.
fn is_detail(line: &str) -> bool {
    let is_plain = |word: &&str| word.trim_end_matches([',', '.']).chars().all(char::is_lowercase);
    let plain_words =
        line.split_whitespace().filter(is_plain).take(MOST_LOWER_CASE_WORDS + 1).count();
    let is_sentence = ends_in_stop(line)
        && (plain_words > 0 && line.split(' ').nth(2).is_some()
            || !line.is_ascii() && has_clause_length(line));
    plain_words <= MOST_LOWER_CASE_WORDS
        && !is_sentence
        && !is_postscript(line)
        && list_marker(line).is_none()
}

/// A notice ends with the last of its sentences that has a notice's phrases.
pub(super) fn notice(text: &str, lines: &[Line]) -> Option<usize> {
    let first = lines[0].text(text).trim_start_matches(|c: char| !c.is_alphanumeric());
    let start = folded(&first[..first.floor_char_boundary(NOTICE_START_BYTES)]);
    let is_sure = cues::NOTICE_OPENERS.iter().any(|opener| start.starts_with(opener));
    if !is_sure
        && (first.starts_with(char::is_lowercase) || !cues::NOTICE_SUBJECTS.occurs_in(&start))
    {
        return None;
    }
    let is_near = |line: &&Line| line.range.end - lines[0].range.start <= LONGEST_NOTICE_BYTES;
    let near = &lines[..lines.iter().take(MOST_LINES).take_while(is_near).count()];
    let goes_on = |line: &Line, next: &Line| {
        let (line, below) = (line.text(text), next.text(text));
        !next.follows_blank
            && !ends_in_stop(line)
            && (dangles(line) || !below.starts_with(char::is_uppercase))
    };
    let (mut count, mut phrases, mut is_notice) = (0, 0, is_sure);
    for sentences in near.chunk_by(goes_on) {
        let words: Vec<_> = sentences.iter().map(|line| line.text(text)).collect();
        let words = folded(&words.join(" "));
        let found = cues::NOTICE_PHRASES.iter().filter(|phrase| words.contains(phrase)).count();
        let is_field = || is_sure && words.contains(": ") && is_detail(&words);
        let is_greeting =
            sentences[0].text(text).ends_with(',') && !has_clause_length(sentences[0].text(text));
        if count > 0 && (sentences[0].follows_blank || is_greeting || found == 0 && !is_field()) {
            break;
        }
        (count, phrases) = (count + sentences.len(), phrases + found);
        is_notice |= found >= FEWEST_NOTICE_PHRASES || phrases > FEWEST_NOTICE_PHRASES;
    }
    (count > 0 && is_notice).then_some(count)
}

fn folded(text: &str) -> String {
    text.to_lowercase().replace('’', "'")
}
