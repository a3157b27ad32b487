//! Chats and transcripts in any format: each turn is a block, whose speaker and time are fields.

mod cast;
mod label;
mod stamp;

use std::ops::Range;

use cast::Cast;
pub(super) use label::Label;
use label::Style;
pub(super) use stamp::seconds;

use super::lines::line_ranges;
use crate::document::{Anchor, Aside, Block, BlockKind, Document};
use crate::language::cues;
use crate::support::typography::{ends_in_stop, is_lead_in, trim};

/// A long text is first looked at in this many blocks and lines, which rules out a book at once.
const SAMPLE_BLOCKS: usize = 300;
const SAMPLE_LINES: usize = 1000;
const LONGEST_PLACEHOLDER_BYTES: usize = 40;

/// A line with a label.
struct Turn {
    start: usize,
    /// The offset of what follows the label.
    speech_start: usize,
    speaker: Option<String>,
    time: Option<f64>,
    is_notice: bool,
}

/// Finds the turns of a conversation, if `document` is one.
pub(super) fn mark_turns(document: &mut Document) {
    let blocks = &document.blocks;
    let step = blocks.len().div_ceil(SAMPLE_BLOCKS).max(1);
    let sample = blocks.iter().step_by(step).flat_map(|block| lines(document, block));
    if sample.take(SAMPLE_LINES).filter_map(|line| label(document, line)).nth(1).is_none() {
        return;
    }
    let all = blocks.iter().flat_map(|block| lines(document, block));
    let (lines, labels): (Vec<_>, Vec<_>) =
        all.filter_map(|line| Some((line.0.clone(), label(document, line)?))).unzip();
    let Some(cast) = Cast::new(&labels, blocks.len()) else { return };
    let turn = |(line, label): (Range<usize>, Label)| Turn {
        start: line.start,
        speech_start: line.end - label.said.len(),
        speaker: label.speaker.map(String::from),
        time: label.stamp.map(|stamp| stamp.seconds(cast.is_chat)),
        is_notice: cast.is_chat && (label.speaker.is_none() || is_placeholder(label.said)),
    };
    let turns = lines.into_iter().zip(labels).filter(|(_, label)| cast.has(label)).map(turn);
    apply(turns.collect(), document);
}

/// Each line of a block, and the text of the line before it.
fn lines<'a>(
    document: &'a Document,
    block: &Block,
) -> impl Iterator<Item = (Range<usize>, &'a str)> {
    let (text, breaks) = (document.text.read.as_str(), &document.line_breaks);
    let is_text =
        matches!(block.kind, BlockKind::Paragraph | BlockKind::Item | BlockKind::Heading(_));
    let range = if is_text { block.range.clone() } else { 0..0 };
    let inner = breaks[breaks.partition_point(|&at| at <= range.start)..].iter();
    let ends = inner.copied().take_while(move |&at| at < range.end).chain([range.end]);
    let parts = ends.scan(range.start, |start, end| Some(std::mem::replace(start, end)..end));
    let is_heading = block.kind.is_heading();
    (parts.flat_map(|part| line_ranges(text, part)).map(|line| trim(text, line)))
        // A heading counts only if it is a bare label, such as a bold "Ana Ek:".
        .filter(move |line| !line.is_empty() && (!is_heading || is_lead_in(&text[line.clone()])))
        .scan("", |last, line| Some((line.clone(), std::mem::replace(last, &text[line]))))
}

fn label<'a>(document: &'a Document, (line, last): (Range<usize>, &str)) -> Option<Label<'a>> {
    let opens_sentence = || last.is_empty() || ends_in_stop(last) || last.ends_with(['-', '—']);
    let label = Label::parse(&document.text.read[line])?;
    (label.style != Style::FullStop || opens_sentence()).then_some(label)
}

fn is_placeholder(said: &str) -> bool {
    let bare = said.trim_end_matches(['>', '.']);
    let is_ending = |words| bare.strip_suffix(words).is_some_and(|before| before.ends_with(' '));
    said.len() <= LONGEST_PLACEHOLDER_BYTES && cues::MESSAGE_PLACEHOLDERS.iter().any(is_ending)
}

fn apply(turns: Vec<Turn>, document: &mut Document) {
    let mut turns = turns.into_iter().peekable();
    for block in std::mem::take(&mut document.blocks) {
        let (mut start, mut kind) = (block.range.start, block.kind);
        while let Some(turn) = turns.next_if(|turn| turn.start < block.range.end) {
            document.anchors.extend(turn.time.map(|time| (turn.start, Anchor::Time(time))));
            if turn.speaker.is_none() && !turn.is_notice {
                // A time without a name does not interrupt the speech.
                document.text_mut().blank(turn.start..turn.speech_start);
                continue;
            }
            push_block(document, start..turn.start, kind);
            document.speakers.push((turn.start, turn.speaker));
            start = turn.speech_start;
            kind =
                if turn.is_notice { BlockKind::Aside(Aside::Notice) } else { BlockKind::Paragraph };
        }
        if kind.is_heading() && !document.speakers.is_empty() {
            document.speakers.push((start, None));
        }
        push_block(document, start..block.range.end, kind);
    }
    document.anchors.sort_by_key(|&(start, _)| start);
    document.speakers.sort_by_key(|&(start, _)| start);
}

/// Adds a block, or extends the last one if only a time stamp interrupted its sentence.
fn push_block(document: &mut Document, range: Range<usize>, kind: BlockKind) {
    let (text, last_label) = (&document.text.read, document.speakers.last());
    let range = trim(text, range);
    let runs_on = |last: &Block| {
        let is_timed = document.anchors.last().is_some_and(|&(time, _)| time >= last.range.end);
        (last.kind, kind) == (BlockKind::Paragraph, BlockKind::Paragraph)
            && is_timed
            && last_label.is_none_or(|&(start, _)| start <= last.range.start)
            && !ends_in_stop(&text[last.range.clone()])
            && text[last.range.end..range.start].trim().is_empty()
    };
    match document.blocks.last_mut() {
        _ if range.is_empty() => {}
        Some(last) if runs_on(last) => last.range.end = range.end,
        _ => document.blocks.push(Block { range, kind }),
    }
}
