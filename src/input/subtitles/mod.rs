//! SRT, WebVTT and SBV: the speech, joined across cues.

mod cues;
mod sounds;
mod speakers;
mod tags;

use super::container::Input;
use super::wording::ends_sentence;
use crate::document::{Anchor, Aside, BlockKind, Document, DocumentBuilder};
use crate::support::error::Result;
use crate::support::typography::trim;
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
    let unmarked = speeches.iter().flatten().map(|line| after_turn_mark(line).unwrap_or(line));
    let speakers = Speakers::new(unmarked.map(|line| sounds::split(line, true).0));
    let mut transcript = Transcript::default();
    let (mut shown, mut last_end, mut speaker): (&[String], _, Option<String>) = (&[], 0.0, None);
    for (cue, lines) in cues.iter().zip(&speeches) {
        let pause = cue.start - last_end;
        let has_reason = pause > PARAGRAPH_PAUSE_SECONDS || !transcript.descriptions.is_empty();
        if has_reason && !transcript.is_in_sentence() || pause > SILENCE_SECONDS {
            transcript.end_paragraph();
        }
        transcript.builder.anchor(Anchor::Time(cue.start));
        let mut voice = cue.lines.first().and_then(|line| voice(line));
        let still_shown = if pause < LONGEST_SCROLL_PAUSE_SECONDS { shown } else { &[] };
        for line in new_lines(still_shown, lines) {
            let marked = after_turn_mark(line);
            let (spoken, descriptions) =
                sounds::split(marked.unwrap_or(line), transcript.is_in_sentence());
            let (label, said) = speakers.split(&spoken);
            let named = label.or(voice.take().map(|name| name.trim().trim_end_matches(':')));
            let is_turn = marked
                .is_some_and(|rest| line.starts_with('>') || !rest.starts_with(char::is_lowercase));
            if named.map_or(is_turn, |_| named != speaker.as_deref()) {
                speaker = named.map(String::from);
                transcript.end_paragraph().speaker(named);
                transcript.label(label);
            }
            transcript.descriptions.extend(descriptions);
            transcript.builder.push(said).push(" ");
        }
        shown = if lines.is_empty() { shown } else { lines };
        last_end = cue.end;
    }
    Ok(transcript.finish())
}

#[derive(Default)]
struct Transcript<'a> {
    builder: DocumentBuilder,
    /// Descriptions of sounds, which wait for the end of the sentence that they interrupt.
    descriptions: Vec<&'a str>,
    /// The length of the label that opens each speaker's first block, if the captions show one.
    labels: Vec<usize>,
}

impl Transcript<'_> {
    fn is_in_sentence(&self) -> bool {
        let text = self.builder.open_text();
        !text.is_empty() && !ends_sentence(text)
    }

    fn end_paragraph(&mut self) -> &mut DocumentBuilder {
        self.builder.end(BlockKind::Paragraph);
        self.builder.block(BlockKind::Aside(Aside::Notice), &self.descriptions.join(" "));
        self.descriptions.clear();
        &mut self.builder
    }

    fn label(&mut self, name: Option<&str>) {
        name.into_iter().for_each(|name| _ = self.builder.push(name).push(": "));
        self.labels.push(self.builder.open_text().len());
    }

    /// Labels stay in the text, and are no part of its blocks.
    fn finish(mut self) -> Document {
        self.end_paragraph();
        let mut document = self.builder.finish();
        let Document { text, blocks, speakers, .. } = &mut document;
        for (&(start, _), length) in
            speakers.iter().zip(self.labels).filter(|&(_, length)| length > 0)
        {
            let index = blocks.partition_point(|block| block.range.end <= start);
            blocks[index].range = trim(&text.read, start + length..blocks[index].range.end);
        }
        blocks.retain(|block| !block.range.is_empty());
        document
    }
}

/// What follows the dash or the two chevrons that mark another speaker.
fn after_turn_mark(line: &str) -> Option<&str> {
    let after_dash =
        || line.strip_prefix(['-', '–']).filter(|rest| !rest.starts_with(char::is_numeric));
    let after_chevrons = line.strip_prefix(">>").map(|rest| rest.trim_start_matches('>'));
    after_chevrons.or_else(after_dash).map(str::trim_start)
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

/// A cue's lines without tags or annotations. A new speaker's chevrons start a line.
fn speech(lines: &[&str]) -> Vec<String> {
    let text = super::references::decode(&tags::remove(&lines.join("\n")), true)
        .replace(['♪', '♫', '\0', '\u{200E}', '\u{200F}'], "");
    let mut lines = Vec::new();
    for mut line in text.lines() {
        // In `x >> 2` they are an operator.
        let is_turn = |line: &str, at: usize| {
            ends_sentence(&line[..at])
                || line[at + " >>".len()..].trim_start().starts_with(char::is_uppercase)
        };
        while let Some((at, _)) = line.match_indices(" >>").find(|&(at, _)| is_turn(line, at)) {
            lines.push(line[..at].trim().to_owned());
            line = &line[at + 1..];
        }
        lines.push(line.trim().to_owned());
    }
    lines.retain(|line| !line.is_empty());
    lines
}
