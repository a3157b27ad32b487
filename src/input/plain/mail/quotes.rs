//! The quoted lines of plain text, and which quoted passages of a thread are new to it.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::attribution;
use super::body::Line;
use crate::document::{Aside, Block, BlockKind, MendedText};
use crate::input::lines::line_ranges;
use crate::support::typography::{ends_in_stop, is_lead_in};

/// Passages are compared by their runs of this many words, which wrapping does not change.
const RUN_WORDS: usize = 4;
const QUOTE: BlockKind = BlockKind::Aside(Aside::Quote);
/// A quoted line of this length may have been wrapped again, and its last few words left unmarked.
const SHORTEST_REWRAPPED_BYTES: usize = 55;
const LONGEST_OVERFLOW_BYTES: usize = 25;

/// The lines of `range` that have more than marks, as they stand.
pub(super) fn unmarked_lines(text: &str, range: Range<usize>) -> Vec<Line> {
    let mut follows_blank = true;
    let line = |range: Range<usize>| {
        let is_blank = has_no_text(&text[range.clone()]);
        let follows_blank = std::mem::replace(&mut follows_blank, is_blank);
        (!is_blank).then_some(Line { range, depth: 0, follows_blank, kind: None })
    };
    line_ranges(text, range).filter_map(line).collect()
}

pub(in crate::input) fn has_no_text(line: &str) -> bool {
    line.chars().all(|c| c == '>' || c.is_whitespace())
}

/// The lines of `body` with their depths. Their marks are blanked out.
pub(in crate::input) fn marked_lines(text: &mut MendedText, body: Range<usize>) -> Vec<Line> {
    let mut lines = unmarked_lines(&text.read, body.clone());
    let ends = [body.start].into_iter().chain(lines.iter().map(|line| line.range.end));
    let starts = lines.iter().map(|line| line.range.start).chain([body.end]);
    for gap in ends.zip(starts).map(|(end, start)| end..start) {
        if text.read[gap.clone()].contains('>') {
            text.replace(gap.clone(), &text.read[gap].replace('>', " "));
        }
    }
    for index in 0..lines.len() {
        let range = lines[index].range.clone();
        let content = text.read[range.clone()].trim_start_matches([' ', '\t', '>']);
        let marks = range.start..range.end - content.len();
        let depth = text.read[marks.clone()].matches('>').count();
        if depth > 1 || depth == 1 && !is_greater_than(&text.read, &lines, index) {
            lines[index].depth = depth;
            text.blank(marks);
        }
    }
    for index in 1..lines.len().saturating_sub(1) {
        if is_overflow(&text.read, &lines[index - 1], &lines[index], &lines[index + 1]) {
            lines[index].depth = lines[index - 1].depth;
        }
    }
    lines
}

/// Whether the `>` that opens a line is that of `>50%`, a mailbox's escape of `From`, or the end of
/// an address on the line above.
fn is_greater_than(text: &str, lines: &[Line], index: usize) -> bool {
    fn is_amount(text: &str) -> bool {
        text.starts_with(|c: char| c.is_ascii_digit() || "=$€£".contains(c))
    }
    let (line, above) = (&lines[index], lines[..index].last());
    let rest = &line.text(text)[1..];
    let is_open = |above: &Line| {
        above.text(text).rsplit_once('<').is_some_and(|(_, address)| !address.contains('>'))
    };
    if is_lead_in(rest)
        && attribution::has_verb(rest)
        && above.is_some_and(|above| above.depth == 0 && is_open(above))
    {
        return true;
    }
    let is_quoted_above = above.is_some_and(|above| {
        let words = above.text(text);
        above.depth > 0 && !line.follows_blank || is_lead_in(words) && attribution::has_verb(words)
    });
    let below = lines.get(index + 1).filter(|below| !below.follows_blank);
    let below = below.and_then(|below| below.text(text).strip_prefix('>'));
    let is_in_sentence = !line.follows_blank
        && above.is_some_and(|above| above.text(text).ends_with(char::is_alphanumeric));
    !is_quoted_above
        && below.is_none_or(is_amount)
        && (is_amount(rest)
            || rest.starts_with("From ")
            || is_in_sentence && is_amount(rest.trim_start()))
}

/// Whether `line` is the end of the quoted line above it, which a program has wrapped again.
fn is_overflow(text: &str, above: &Line, line: &Line, below: &Line) -> bool {
    line.depth < above.depth.min(below.depth)
        && !line.follows_blank
        && above.range.len() >= SHORTEST_REWRAPPED_BYTES
        && !ends_in_stop(above.text(text))
        && line.text(text).len() <= LONGEST_OVERFLOW_BYTES
        && line.text(text).starts_with(char::is_lowercase)
}

/// Turns a quoted block into a paragraph if the thread has its text nowhere else.
pub(in crate::input::plain) fn keep_new_quotes(text: &str, blocks: &mut [Block], is_thread: bool) {
    if blocks.iter().all(|block| block.kind != QUOTE) {
        return;
    }
    let bytes = |blocks: &[Block], kind: fn(BlockKind) -> bool| -> usize {
        blocks.iter().filter(|block| kind(block.kind)).map(|block| block.range.len()).sum()
    };
    let is_body = |kind| matches!(kind, BlockKind::Paragraph | BlockKind::Item);
    // A single reply often quotes, below itself, the message that it answers. That stays a
    // quotation if the reply is at least half as long.
    let end = blocks.iter().rposition(|block| is_body(block.kind)).map_or(0, |last| last + 1);
    let stands_alone =
        !is_thread && 2 * bytes(blocks, is_body) >= bytes(&blocks[end..], |kind| kind == QUOTE);

    let unquoted = blocks.iter().filter(|block| block.kind != QUOTE);
    let mut seen: HashSet<u64> =
        unquoted.flat_map(|block| word_runs(&text[block.range.clone()], RUN_WORDS)).collect();
    let searched = if stands_alone { &mut blocks[..end] } else { blocks };
    for block in searched.iter_mut().filter(|block| block.kind == QUOTE) {
        let block_runs = word_runs(&text[block.range.clone()], RUN_WORDS);
        if 2 * block_runs.iter().filter(|run| !seen.contains(run)).count() > block_runs.len() {
            block.kind = BlockKind::Paragraph;
        }
        seen.extend(block_runs);
    }
}

/// A hash of each run of `length` words in `text`, or of all its words if it has fewer.
pub(in crate::input) fn word_runs(text: &str, length: usize) -> Vec<u64> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<&str> = words.collect();
    let runs = words.windows(words.len().clamp(1, length));
    runs.map(|run| FixedState::default().hash_one(run)).collect()
}
