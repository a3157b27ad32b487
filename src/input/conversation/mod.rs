//! Chats and transcripts in any format: each turn is a block, whose speaker and time are fields.

mod cast;
mod label;
pub(super) mod names;
mod stamp;

use std::ops::Range;

use cast::{Cast, Kind, Labelled};
use foldhash::HashSet;
pub(super) use label::Label;
use label::Style;
pub(super) use stamp::seconds;

use super::lines::line_ranges;
use crate::document::{Anchor, Aside, Block, BlockKind, Document};
use crate::language::cues;
use crate::support::typography::{ends_in_stop, trim};

/// A long text is first looked at in this many places, which rules out a book at once.
const SAMPLES: usize = 100;
const BLOCKS_PER_SAMPLE: usize = 3;
const MOST_SAMPLED_LINES: usize = 1000;
/// How much of a turn is searched for signs of speech.
const SPEECH_BYTES: usize = 400;
/// What IRC programs put before a line of their own.
const EVENT_MARKS: [&str; 9] =
    ["*** ", "-!- ", "--- ", "=== ", "--> ", "<-- ", "-->\t", "<--\t", "--\t"];

struct Line {
    range: Range<usize>,
    opens_block: bool,
    kind: BlockKind,
}

/// A line that opens a turn, or has a time.
struct Turn {
    line: Range<usize>,
    /// The offset of what follows the label.
    speech_start: usize,
    time: Option<f64>,
    role: Role,
}

enum Role {
    /// Someone speaks from here on, or no one does.
    Speaker(Option<String>),
    /// The same person goes on, in a new block.
    Sequel,
    /// A time that does not interrupt the speech.
    Time,
    /// The line is the chat program's own, and may stand for a message of this sender.
    Notice(Option<String>),
}

/// Finds the turns of a conversation, if `document` is one. Otherwise its labels stay in their
/// sentences, and only keep their lines apart.
pub(super) fn mark_turns(document: &mut Document) {
    let (text, blocks) = (document.text.read.as_str(), &document.blocks);
    let step = blocks.len().div_ceil(SAMPLES).max(BLOCKS_PER_SAMPLE);
    let sampled = blocks.chunks(step).flat_map(|chunk| chunk.iter().take(BLOCKS_PER_SAMPLE));
    let sample = sampled.flat_map(|block| lines(document, block)).take(MOST_SAMPLED_LINES);
    let fewest = if step > BLOCKS_PER_SAMPLE { 4 } else { 2 };
    if sample.filter_map(|line| Label::parse(&text[line.range])).nth(fewest - 1).is_none() {
        return;
    }
    let lines: Vec<Line> = blocks.iter().flat_map(|block| lines(document, block)).collect();
    let labels = labels(text, &lines);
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
        Some(cast) => turns(text, &lines, &labels, &cast),
        None => fields(&lines, &labels),
    };
    apply(turns, document);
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

fn turns(text: &str, lines: &[Line], labels: &[(usize, Label)], cast: &Cast) -> Vec<Turn> {
    let mut labels = labels.iter().peekable();
    let mut follows_label = false;
    let turn = |(index, line): (usize, &Line)| {
        let content = &text[line.range.clone()];
        let label = labels.next_if(|(at, _)| *at == index).map(|(_, label)| label);
        let is_below_label = std::mem::replace(&mut follows_label, label.is_some());
        let stamp = label.and_then(|label| label.stamp);
        let untimed = label.map_or(content, |label| label.untimed);
        let (role, said) = match label {
            Some(label) if cast.has(label) && is_placeholder(label.said, cast.kind) => {
                (Role::Notice(label.speaker.map(String::from)), label.said)
            }
            Some(label) if cast.has(label) => {
                (Role::Speaker(label.speaker.map(String::from)), label.said)
            }
            _ if is_event(untimed, cast.kind) => (Role::Notice(None), untimed),
            None => return None,
            // Wrapping can put a time at the start of a line.
            Some(_)
                if cast.kind == Kind::Dialogue
                    && !is_below_label
                    && !opens_sentence(text, lines, index) =>
            {
                return None;
            }
            Some(_) if stamp.is_some() && untimed.is_empty() && cast.kind != Kind::Recording => {
                (Role::Sequel, untimed)
            }
            Some(_)
                if stamp.is_some_and(|stamp| stamp.is_exported) && cast.kind == Kind::Export =>
            {
                (Role::Notice(None), untimed)
            }
            Some(label) if stamp.is_some() && untimed.len() < content.len() => match cast.kind {
                Kind::Recording if label.style != Style::Colon => (Role::Time, untimed),
                Kind::Recording | Kind::Channel => (Role::Speaker(None), untimed),
                Kind::Export => return None,
                Kind::Chat | Kind::Dialogue => (Role::Speaker(None), content),
            },
            // The label may yet be a name, so what follows it is not the last speaker's.
            Some(label)
                if !matches!(cast.kind, Kind::Export | Kind::Chat)
                    && label.speaker.is_some()
                    && !line.kind.is_heading()
                    && (is_below_label || opens_sentence(text, lines, index)) =>
            {
                (Role::Speaker(None), content)
            }
            Some(_) => return None,
        };
        let time = stamp.map(|stamp| stamp.seconds(cast.is_chat()));
        Some(Turn {
            line: line.range.clone(),
            speech_start: line.range.end - said.len(),
            time,
            role,
        })
    };
    lines.iter().enumerate().filter_map(turn).collect()
}

/// The lines whose labels recur or stand in a column, as the fields of a form do.
fn fields(lines: &[Line], labels: &[(usize, Label)]) -> Vec<Turn> {
    let is_field =
        |(_, label): &&(usize, Label)| label.style == Style::Colon && label.stamp.is_none();
    let (mut seen, mut last) = (HashSet::default(), None);
    let turn = |&(index, label): &(usize, Label<'_>)| {
        let is_in_column = last.replace(index).is_some_and(|last| last + 1 == index);
        let is_known = !seen.insert(label.speaker.map(String::from));
        let is_capitalized =
            label.speaker.is_some_and(|name| !name.starts_with(char::is_lowercase));
        let line = lines[index].range.clone();
        ((is_in_column || is_known && is_capitalized) && !lines[index].opens_block)
            .then_some(Turn { speech_start: line.start, line, time: None, role: Role::Sequel })
    };
    labels.iter().filter(is_field).filter_map(turn).collect()
}

fn is_placeholder(said: &str, kind: Kind) -> bool {
    // In any language, an iPhone puts a direction mark before it, and Android brackets around it.
    let is_marked = said.starts_with('\u{200E}')
        || said.starts_with('<') && said.find('>') == Some(said.len() - 1);
    kind == Kind::Export
        && (is_marked
            || is_event(said, kind)
            || cues::MESSAGE_PLACEHOLDERS.has_in_any_case(said.trim_end_matches('.')))
}

fn is_event(line: &str, kind: Kind) -> bool {
    let is_of_someone = |ending: &str| {
        line.strip_suffix(ending)
            .is_some_and(|name| !name.trim().contains(' ') || names::has_form_of_name(name.trim()))
    };
    let is_marked =
        |mark: &str| line.starts_with(mark) && (kind == Kind::Channel || mark.ends_with('\t'));
    EVENT_MARKS.into_iter().any(is_marked)
        || kind == Kind::Channel && cues::CHANNEL_EVENTS.occurs_in(line)
        || cues::EVENT_ENDINGS.iter().any(is_of_someone)
}

fn apply(turns: Vec<Turn>, document: &mut Document) {
    if turns.is_empty() {
        return;
    }
    let mut turns = turns.into_iter().peekable();
    for block in std::mem::take(&mut document.blocks) {
        let (mut start, mut kind) = (block.range.start, block.kind);
        while let Some(Turn { line, speech_start, time, role }) =
            turns.next_if(|turn| turn.line.start < block.range.end)
        {
            document.anchors.extend(time.map(|time| (line.start, Anchor::Time(time))));
            if matches!(role, Role::Time) {
                document.text_mut().blank(line.start..speech_start);
                kind = if kind == BlockKind::Item { kind } else { BlockKind::Paragraph };
                continue;
            }
            push_block(document, start..line.start, kind);
            let is_labelled = speech_start > line.start || line.start > block.range.start;
            (start, kind) = (speech_start, if is_labelled { BlockKind::Paragraph } else { kind });
            match role {
                Role::Speaker(name) => document.speakers.push((line.start, name)),
                Role::Notice(sender) => {
                    document.speakers.push((line.start, sender));
                    push_block(document, start..line.end, BlockKind::Aside(Aside::Notice));
                    start = line.end;
                }
                Role::Sequel | Role::Time => {}
            }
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
        let is_timed =
            matches!(document.anchors.last(), Some(&(at, Anchor::Time(_))) if at >= last.range.end);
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
