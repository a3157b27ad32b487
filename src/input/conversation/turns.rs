//! What each labelled line is to a conversation, and cutting the blocks at those lines.

use std::ops::Range;

use foldhash::HashSet;

use super::cast::{Cast, Kind};
use super::label::{Label, Style};
use super::{Line, names, opens_sentence};
use crate::document::{Anchor, Aside, Block, BlockKind, Document};
use crate::input::wording::dangles;
use crate::language::cues;
use crate::support::typography::{ends_in_stop, trim};

/// What IRC programs put before a line of their own.
const EVENT_MARKS: [&str; 9] =
    ["*** ", "-!- ", "--- ", "=== ", "--> ", "<-- ", "-->\t", "<--\t", "--\t"];

/// A line that opens a turn, or has a time.
pub(super) struct Turn {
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

pub(super) fn of_cast(
    text: &str,
    lines: &[Line],
    labels: &[(usize, Label)],
    cast: &Cast,
) -> Vec<Turn> {
    let mut labels = labels.iter().peekable();
    let (mut follows_label, mut is_item_spoken) = (false, false);
    let turn = |(index, line): (usize, &Line)| {
        let content = &text[line.range.clone()];
        let label = labels.next_if(|(at, _)| *at == index).map(|(_, label)| label);
        let is_below_label = std::mem::replace(&mut follows_label, label.is_some());
        let untimed = label.map_or(content, |label| label.untimed);
        // In minutes, a remark is an item of a list, and the next item may be anyone's.
        let is_item = line.kind == BlockKind::Item;
        let ends_turn =
            line.opens_block && std::mem::replace(&mut is_item_spoken, is_item && label.is_some());
        let (role, said) = match label.filter(|label| cast.has(label)) {
            Some(label) => {
                let name = label.speaker.map(String::from);
                let role = if is_placeholder(label.said, cast.kind) {
                    Role::Notice
                } else {
                    Role::Speaker
                };
                (role(name), label.said)
            }
            None if is_event(untimed, cast.kind) => (Role::Notice(None), untimed),
            None if ends_turn && label.is_none() => (Role::Speaker(None), content),
            None => {
                let may_open_turn = is_below_label || opens_sentence(text, lines, index);
                role_without_speaker(
                    label?,
                    content,
                    cast.kind,
                    may_open_turn && !line.kind.is_heading(),
                )?
            }
        };
        let time = label.and_then(|label| label.stamp).map(|stamp| stamp.seconds(cast.is_chat()));
        Some(Turn {
            line: line.range.clone(),
            speech_start: line.range.end - said.len(),
            time,
            role,
        })
    };
    lines.iter().enumerate().filter_map(turn).collect()
}

/// What a `line` is whose label names no speaker, and what of it is printed. Wrapping can put a
/// time or a word with a colon at the start of a line; `may_open_turn` tells that it did not.
fn role_without_speaker<'a>(
    label: &Label<'a>,
    line: &'a str,
    kind: Kind,
    may_open_turn: bool,
) -> Option<(Role, &'a str)> {
    let Some(stamp) = label.stamp.filter(|_| label.untimed.len() < line.len()) else {
        // The label may yet be a name, so what follows it is not the last speaker's.
        let is_in_message = matches!(kind, Kind::Export | Kind::Chat);
        return (may_open_turn && !is_in_message).then_some((Role::Speaker(None), line));
    };
    match kind {
        Kind::Recording if !label.is_cue() => None,
        Kind::Recording if label.style == Style::Colon => {
            Some((Role::Speaker(None), label.untimed))
        }
        Kind::Recording => Some((Role::Time, label.untimed)),
        Kind::Export => stamp.is_exported.then_some((Role::Notice(None), label.untimed)),
        _ if label.untimed.is_empty() => Some((Role::Sequel, label.untimed)),
        Kind::Channel => Some((Role::Speaker(None), label.untimed)),
        _ => (may_open_turn || stamp.is_time_of_day).then_some((Role::Speaker(None), line)),
    }
}

/// The lines whose labels recur or stand in a column, as the fields of a form do.
pub(super) fn of_fields(text: &str, lines: &[Line], labels: &[(usize, Label)]) -> Vec<Turn> {
    let is_field =
        |(_, label): &&(usize, Label)| label.style == Style::Colon && label.stamp.is_none();
    let indices: HashSet<usize> = labels.iter().filter(is_field).map(|&(index, _)| index).collect();
    let mut seen = HashSet::default();
    let turn = |&(index, label): &(usize, Label<'_>)| {
        let is_in_column =
            [index.wrapping_sub(1), index + 1].iter().any(|beside| indices.contains(beside))
                && !dangles(&text[lines[index.saturating_sub(1)].range.clone()]);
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

pub(super) fn apply(turns: Vec<Turn>, document: &mut Document) {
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
