//! Chats and transcripts in any format: each turn is a block, whose speaker and time are fields.

mod cast;
mod label;
pub(super) mod names;
mod stamp;
mod turns;

use std::ops::Range;

use cast::{Cast, Labelled};
pub(super) use label::Label;
use label::Style;
pub(super) use stamp::seconds;

use super::lines::line_ranges;
use crate::document::{Block, BlockKind, Document};
use crate::support::typography::{ends_in_stop, trim};

/// A long text is first looked at in this many places, which rules out a book at once.
const SAMPLES: usize = 100;
const BLOCKS_PER_SAMPLE: usize = 3;
const FEWEST_SAMPLED_LABELS: usize = 6;
const MOST_SAMPLED_LINES: usize = 1000;
/// How much of a turn is searched for signs of speech.
const SPEECH_BYTES: usize = 400;

struct Line {
    range: Range<usize>,
    opens_block: bool,
    kind: BlockKind,
}

/// Finds the turns of a conversation, if `document` is one. Otherwise its labels stay in their
/// sentences, and only keep their lines apart.
pub(super) fn mark_turns(document: &mut Document) {
    let (text, blocks) = (document.text.read.as_str(), &document.blocks);
    let step = blocks.len().div_ceil(SAMPLES).max(BLOCKS_PER_SAMPLE);
    let sampled_labels = || {
        let sampled = blocks.chunks(step).flat_map(|chunk| chunk.iter().take(BLOCKS_PER_SAMPLE));
        let sample = sampled.flat_map(|block| lines(document, block)).take(MOST_SAMPLED_LINES);
        labels(text, &sample.collect::<Vec<_>>()).len()
    };
    if step > BLOCKS_PER_SAMPLE && sampled_labels() < FEWEST_SAMPLED_LABELS {
        return;
    }
    let lines: Vec<Line> = blocks.iter().flat_map(|block| lines(document, block)).collect();
    let labels = labels(text, &lines);
    if labels.len() < 2 {
        return;
    }
    let ends = labels.iter().skip(1).map(|&(next, _)| lines[next].range.start).chain([text.len()]);
    let labelled = |(&(index, label), end): (&(usize, _), usize)| {
        let Label { said, .. } = label;
        let speech = &text[lines[index].range.end - said.len()..end];
        Labelled {
            label,
            speech: &speech[..speech.floor_char_boundary(SPEECH_BYTES)],
            is_item: lines[index].kind == BlockKind::Item,
        }
    };
    let mut labelled: Vec<Labelled> = labels.iter().zip(ends).map(labelled).collect();
    // Below a name and a time on two lines, the words belong to the name.
    for next in (1..labelled.len()).rev() {
        if labelled[next].label.speaker.is_none() && labelled[next - 1].speech.trim().is_empty() {
            labelled[next - 1].speech = labelled[next].speech;
        }
    }
    let turns = match Cast::new(&labelled, blocks.len()) {
        Some(cast) => turns::of_cast(text, &lines, &labels, &cast),
        None => turns::of_fields(text, &lines, &labels),
    };
    turns::apply(turns, document);
}

fn lines(document: &Document, block: &Block) -> impl Iterator<Item = Line> {
    let (text, breaks) = (document.text.read.as_str(), &document.line_breaks);
    let range = if block.kind.aside().is_none() { block.range.clone() } else { 0..0 };
    let inner = breaks[breaks.partition_point(|&at| at <= range.start)..].iter();
    let ends = inner.copied().take_while(move |&at| at < range.end).chain([range.end]);
    let parts = ends.scan(range.start, |start, end| Some(std::mem::replace(start, end)..end));
    let (start, kind) = (range.start, block.kind);
    (parts.flat_map(|part| line_ranges(text, part)).map(|line| trim(text, line)))
        .filter(|range| !range.is_empty())
        .map(move |range| Line { opens_block: range.start == start, range, kind })
}

/// What may be labels, each with the index of its line.
fn labels<'a>(text: &'a str, lines: &[Line]) -> Vec<(usize, Label<'a>)> {
    let content = |index: usize| lines.get(index).map(|line| &text[line.range.clone()]);
    let label = |(index, line): (usize, &Line)| {
        let label = Label::parse(content(index)?)?;
        let is_possible = match label.style {
            // A heading counts only if it is a bare label, such as a bold "Ana Ek:".
            _ if line.kind.is_heading() => label.said.is_empty(),
            Style::FullStop => opens_sentence(text, lines, index),
            _ => true,
        };
        is_possible.then_some((index, label))
    };
    let mut labels: Vec<_> = lines.iter().enumerate().filter_map(label).collect();

    // A time on a line of its own may have the name on the line above it, or on that below.
    let times =
        || labels.iter().filter(|(_, label)| label.speaker.is_none() && label.said.is_empty());
    let [above, below] = [-1, 1].map(|offset| {
        let beside = |&(index, time): &(usize, Label)| {
            let index = index.checked_add_signed(offset)?;
            Some((index, Label { stamp: time.stamp, ..Label::name_alone(content(index)?)? }))
        };
        times().filter_map(beside).collect::<Vec<_>>()
    });
    let names = if above.len() >= below.len() { above } else { below };
    if 2 * names.len() >= times().count() {
        labels.extend(names);
        labels.sort_by_key(|&(index, _)| index);
        labels.dedup_by_key(|&mut (index, _)| index);
    }
    labels
}

fn opens_sentence(text: &str, lines: &[Line], index: usize) -> bool {
    lines[index].opens_block || index == 0 || {
        let above = &text[lines[index - 1].range.clone()];
        ends_in_stop(above) || above.ends_with(['-', '—'])
    }
}
