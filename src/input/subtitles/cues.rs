//! A subtitle file's cues and their times.

use crate::input::conversation::seconds;
use crate::input::lines::line_ranges;
use crate::support::error::{Error, Result};

/// The words that open WebVTT's blocks of anything but speech.
const OTHER_BLOCKS: [&str; 3] = ["NOTE", "STYLE", "REGION"];

pub(super) struct Cue<'a> {
    pub start: f64,
    pub end: f64,
    pub lines: Vec<&'a str>,
}

pub(super) fn cues(source: &str) -> Result<Vec<Cue<'_>>> {
    // One blank line stands for a run of them, which could otherwise take far more memory than the file.
    let mut was_blank = false;
    let all = line_ranges(source, 0..source.len()).map(|line| source[line].trim());
    let (numbers, lines): (Vec<usize>, Vec<&str>) = (1..)
        .zip(all)
        .filter(|(_, line)| {
            !(std::mem::replace(&mut was_blank, line.is_empty()) && line.is_empty())
        })
        .unzip();
    let first = lines.iter().find(|line| !line.is_empty());
    let is_webvtt = first.is_some_and(|first| first.starts_with("WEBVTT"));
    let is_sbv = first.is_some_and(|first| sbv_timing(first).is_some());
    let is_srt = first.is_some_and(|first| is_number(first));
    let (mut cues, mut in_comment) = (Vec::<Cue>::new(), false);
    let mut follows_identifier = false;
    for (at, &line) in lines.iter().enumerate() {
        let follows_blank = at == 0 || lines[at - 1].is_empty();
        if follows_blank {
            let word = line.split_whitespace().next().unwrap_or_default();
            in_comment = !is_srt && OTHER_BLOCKS.contains(&word);
        }
        let next = lines.get(at + 1).copied().unwrap_or_default();
        let opens_block = follows_blank || follows_identifier || cues.is_empty();
        let is_identifier = follows_blank && opens_with_time(next, true)
            || is_number(line) && opens_with_time(next, false)
            || follows_blank && is_number(line) && next.is_empty();
        follows_identifier = is_identifier && !in_comment;
        let is_timing = opens_with_time(line, opens_block && !in_comment);
        let times = if is_sbv { sbv_timing(line) } else { timing(line).filter(|_| is_timing) };
        if let Some((start, end)) = times {
            cues.push(Cue { start, end, lines: Vec::new() });
            in_comment = false;
        } else if is_timing && !in_comment {
            return Err(Error::damaged(format!("line {} is not a valid time range", numbers[at])));
        } else if let Some(cue) =
            cues.last_mut().filter(|_| !is_identifier && !in_comment && !line.is_empty())
        {
            cue.lines.push(line);
        }
    }
    if cues.is_empty() && first.is_some() && !is_webvtt {
        return Err(Error::Unsupported("not SRT, WebVTT or SBV: it has no cue".into()));
    }
    Ok(cues)
}

/// Whether `line` is meant as a time range. Speech may hold an arrow too, even between times of
/// day, so an arrow counts only where a cue `is_expected`, or after a fraction of a second.
fn opens_with_time(line: &str, is_expected: bool) -> bool {
    line.split_once("-->").is_some_and(|(start, _)| {
        let start = start.trim();
        start.starts_with(|c: char| c.is_ascii_digit())
            && start.contains(':')
            && !start.contains(' ')
            && (is_expected || start.contains([',', '.']))
    })
}

pub(super) fn is_number(line: &str) -> bool {
    line.trim().parse::<u32>().is_ok()
}

pub(super) fn timing(line: &str) -> Option<(f64, f64)> {
    let (start, rest) = line.split_once("-->")?;
    Some((seconds(start.trim())?, seconds(rest.split_whitespace().next()?)?))
}

/// YouTube's `0:00:01.000,0:00:04.000`.
pub(super) fn sbv_timing(line: &str) -> Option<(f64, f64)> {
    let (start, end) = line.trim().split_once(',').filter(|(start, _)| start.contains('.'))?;
    Some((seconds(start)?, seconds(end)?))
}
