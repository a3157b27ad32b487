//! SRT, WebVTT and SBV: the speech, joined across cues.

mod cues;
mod sounds;
mod speakers;
mod tags;

use super::container::Input;
use super::wording::ends_sentence;
use crate::document::{Anchor, BlockKind, Document, DocumentBuilder};
use crate::support::error::Result;
use cues::{cues, is_number, sbv_timing, timing};
use speakers::Speakers;
use tags::voice;

/// A pause of this many seconds after a sentence starts a new paragraph.
const PARAGRAPH_PAUSE_SECONDS: f64 = 2.0;
/// A pause this long starts one even if no sentence has ended.
const SILENCE_SECONDS: f64 = 15.0;
/// After a longer pause, a repeated line was really said twice, and has not just scrolled up.
const LONGEST_SCROLL_PAUSE_SECONDS: f64 = 1.0;
const MOST_SCROLLED_LINES: usize = 4;

pub(super) fn has_signature(head: &str) -> bool {
    let mut lines = head.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    head.starts_with("WEBVTT")
        || lines.clone().next().and_then(sbv_timing).is_some()
        || lines.next().is_some_and(is_number) && lines.next().and_then(timing).is_some()
}

pub(super) fn read(input: Input) -> Result<Document> {
    let source = input.into_text()?;
    let cues = cues(&source)?;
    let speeches: Vec<Vec<String>> = cues.iter().map(|cue| speech(&cue.lines)).collect();
    let speakers =
        Speakers::new(speeches.iter().flatten().map(|line| after_turn_mark(line).unwrap_or(line)));
    let mut builder = DocumentBuilder::new();
    let (mut shown, mut last_end, mut speaker): (&[String], _, _) = (&[], 0.0, None);
    for (cue, lines) in cues.iter().zip(&speeches) {
        let pause = cue.start - last_end;
        let is_break = pause > PARAGRAPH_PAUSE_SECONDS && ends_sentence(builder.open_text());
        if is_break || pause > SILENCE_SECONDS {
            builder.end(BlockKind::Paragraph);
        }
        builder.anchor(Anchor::Time(cue.start));
        let mut voice = cue.lines.first().and_then(|line| voice(line));
        let still_shown = if pause < LONGEST_SCROLL_PAUSE_SECONDS { shown } else { &[] };
        for line in new_lines(still_shown, lines) {
            let marked = after_turn_mark(line);
            let (label, said) = speakers.split(marked.unwrap_or(line));
            let named = label.or(voice.take().map(|name| name.trim().trim_end_matches(':')));
            let is_turn = marked.is_some_and(|rest| !rest.starts_with(char::is_lowercase));
            if named.map_or(is_turn, |_| named != speaker) {
                speaker = named;
                builder.end(BlockKind::Paragraph).speaker(speaker);
            }
            builder.push(said).push(" ");
        }
        shown = if lines.is_empty() { shown } else { lines };
        last_end = cue.end;
    }
    Ok(builder.finish())
}

/// What follows the dash or the two chevrons that mark another speaker.
fn after_turn_mark(line: &str) -> Option<&str> {
    let after_dash =
        || line.strip_prefix(['-', '–']).filter(|rest| !rest.starts_with(char::is_numeric));
    line.strip_prefix(">>").or_else(after_dash).map(str::trim_start)
}

/// What a cue adds to the one `shown` before it. Automatic captions scroll, or grow by words.
fn new_lines<'a>(shown: &[String], lines: &'a [String]) -> impl Iterator<Item = &'a str> {
    let repeated = (1..=shown.len().min(lines.len()).min(MOST_SCROLLED_LINES))
        .rfind(|&count| shown.ends_with(&lines[..count]));
    let mut rest = lines[repeated.unwrap_or(0)..].iter().map(String::as_str);
    let growing = shown
        .last()
        .filter(|last| repeated.is_none() && last.contains(' ') && !ends_sentence(last));
    let first = rest.next().map(|line| {
        growing.and_then(|last| line.strip_prefix(last.as_str())?.strip_prefix(' ')).unwrap_or(line)
    });
    first.into_iter().chain(rest)
}

/// A cue's lines without tags, annotations or sounds.
fn speech(lines: &[&str]) -> Vec<String> {
    let text = html_escape::decode_html_entities(&tags::remove(&lines.join("\n")))
        .replace(['♪', '♫', '\0', '\u{200E}', '\u{200F}'], "");
    text.lines().map(sounds::remove).filter(|line| !line.is_empty()).collect()
}
