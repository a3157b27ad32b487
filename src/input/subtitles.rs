//! SRT and WebVTT: the speech, joined across cues.

use super::container::Input;
use super::lines::line_ranges;
use crate::document::{Anchor, BlockKind, Document, DocumentBuilder};
use crate::support::error::{Error, Result};
use crate::support::typography::ends_in_stop;

/// A pause of this many seconds after a sentence starts a new paragraph.
const PAUSE: f64 = 2.0;
/// After this many, what follows is new even if no sentence ended.
const SILENCE: f64 = 15.0;
/// After a longer pause, a line that comes again is said again.
const LONGEST_SCROLL_PAUSE: f64 = 1.0;
const MOST_SCROLLED_LINES: usize = 4;
const LONGEST_TAG: usize = 256;

struct Cue<'a> {
    start: f64,
    end: f64,
    lines: Vec<&'a str>,
}

pub(super) fn has_signature(head: &str) -> bool {
    let mut lines = head.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    head.starts_with("WEBVTT")
        || lines.next().is_some_and(is_number) && lines.next().and_then(timing).is_some()
}

pub(super) fn read(input: Input) -> Result<Document> {
    let source = input.into_text()?;
    let cues = cues(&source)?;
    let mut builder = DocumentBuilder::new();
    let (mut shown, mut last_end, mut speaker) = (Vec::new(), 0.0, None);
    for cue in &cues {
        let pause = cue.start - last_end;
        let voice = cue.lines.first().and_then(|line| voice(line));
        if pause > SILENCE
            || pause > PAUSE && ends_in_stop(builder.open_text())
            || voice.is_some() && voice != speaker
        {
            builder.end(BlockKind::Paragraph);
        }
        let lines: Vec<String> =
            cue.lines.iter().map(|line| speech(line)).filter(|line| !line.is_empty()).collect();
        builder.anchor(Anchor::Time(cue.start));
        for line in unseen(if pause < LONGEST_SCROLL_PAUSE { &shown } else { &[] }, &lines) {
            // A dash or two chevrons mark another speaker.
            let turn = line.strip_prefix(">>").or_else(|| {
                line.strip_prefix(['-', '–']).filter(|rest| !rest.starts_with(char::is_numeric))
            });
            if turn.is_some_and(|rest| !rest.trim_start().starts_with(char::is_lowercase)) {
                builder.end(BlockKind::Paragraph);
            }
            builder.push(turn.unwrap_or(line));
            builder.push(" ");
        }
        if !lines.is_empty() {
            shown = lines;
        }
        (last_end, speaker) = (cue.end, voice.or(speaker));
    }
    Ok(builder.finish())
}

/// What a cue adds to the one `shown` before it. Automatic captions scroll, or grow by words.
fn unseen<'a>(shown: &[String], lines: &'a [String]) -> impl Iterator<Item = &'a str> {
    let repeated = (1..=shown.len().min(lines.len()).min(MOST_SCROLLED_LINES))
        .rfind(|&count| shown.ends_with(&lines[..count]));
    let mut rest = lines[repeated.unwrap_or(0)..].iter().map(String::as_str);
    let growing =
        shown.last().filter(|last| repeated.is_none() && last.contains(' ') && !ends_in_stop(last));
    let first = rest.next().map(|line| {
        growing.and_then(|last| line.strip_prefix(last.as_str())?.strip_prefix(' ')).unwrap_or(line)
    });
    first.into_iter().chain(rest)
}

fn cues(source: &str) -> Result<Vec<Cue<'_>>> {
    let lines: Vec<&str> =
        line_ranges(source, 0..source.len()).map(|line| source[line].trim()).collect();
    let (mut cues, mut in_comment) = (Vec::<Cue>::new(), false);
    for (at, &line) in lines.iter().enumerate() {
        let follows_blank = at == 0 || lines[at - 1].is_empty();
        let is_comment =
            ["NOTE", "STYLE", "REGION"].contains(&line.split(' ').next().unwrap_or_default());
        in_comment = if follows_blank { is_comment } else { in_comment };
        let next = lines.get(at + 1).copied().unwrap_or_default();
        let is_label = (follows_blank || is_number(line)) && timing(next).is_some()
            || follows_blank && is_number(line) && next.is_empty();
        if let Some((start, end)) = timing(line) {
            cues.push(Cue { start, end, lines: Vec::new() });
            in_comment = false;
        } else if line.contains("-->") && line.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(Error::damaged(format!("line {} is not a valid time range", at + 1)));
        } else if let Some(cue) =
            cues.last_mut().filter(|_| !is_label && !in_comment && !line.is_empty())
        {
            cue.lines.push(line);
        }
    }
    if cues.is_empty()
        && lines
            .iter()
            .find(|line| !line.is_empty())
            .is_some_and(|first| !first.starts_with("WEBVTT"))
    {
        return Err(Error::Unsupported("not SRT or WebVTT: it has no cue".into()));
    }
    Ok(cues)
}

fn is_number(line: &str) -> bool {
    line.trim().parse::<u32>().is_ok()
}

fn timing(line: &str) -> Option<(f64, f64)> {
    let (start, rest) = line.split_once("-->")?;
    Some((seconds(start.trim())?, seconds(rest.split_whitespace().next()?)?))
}

fn seconds(time: &str) -> Option<f64> {
    let (clock, fraction) = time.split_once([',', '.']).unwrap_or((time, "0"));
    let add = |total: f64, part: &str| Some(total * 60.0 + f64::from(part.parse::<u32>().ok()?));
    let whole = clock.splitn(3, ':').try_fold(0.0, add).filter(|_| clock.contains(':'))?;
    format!("{whole}.{}", fraction.parse::<u32>().ok().and(Some(fraction))?).parse().ok()
}

/// The speaker that `<v Name>` gives.
fn voice(line: &str) -> Option<&str> {
    Some(line.strip_prefix("<v")?.split_once('>')?.0.split_once(' ')?.1)
}

/// A line without tags such as `<i>` and `{\an8}`, or sounds such as `[Music]`.
fn speech(line: &str) -> String {
    let (mut kept, mut rest) = (String::with_capacity(line.len()), line);
    while let Some(open) = rest.find(['<', '{', '[']) {
        let (before, tail) = rest.split_at(open);
        let closer = char::from(tail.as_bytes()[0] + 2);
        let inside = &tail[1..tail.floor_char_boundary(LONGEST_TAG)];
        let length = inside.find(closer).filter(|_| closer != '>' || !inside.starts_with(' '));
        kept.extend([before, if length.is_some() { "" } else { &tail[..1] }]);
        rest = &tail[length.map_or(1, |length| length + 2)..];
    }
    kept.push_str(rest);
    let text = html_escape::decode_html_entities(&kept)
        .replace(['♪', '♫', '\0', '\u{200E}', '\u{200F}'], "");
    let text = text.trim();
    let is_sound = text.starts_with('(') && text.find(')') == Some(text.len() - 1);
    if is_sound { String::new() } else { text.into() }
}
