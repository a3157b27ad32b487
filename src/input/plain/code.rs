//! Code, or a table, that is indented below the line that introduces it.

use std::ops::Range;

use crate::document::{Aside, Block, BlockKind, Document};
use crate::support::typography::{ends_in_stop, list_marker};

/// How many columns deeper than its lead-in it starts.
const LEAST_INDENT: usize = 2;
const TAB_COLUMNS: usize = 8;
/// What commands, programs and columns have, and prose, verse and addresses do not.
const SIGNS: [&str; 14] =
    ["=", "{", "}", "()", ");", "|", " --", "./", " /", "$ ", ">>>", "::", "   ", "\t"];
/// A lone command may show no sign, but it is short and has no capital.
const MOST_COMMAND_WORDS: usize = 6;
/// Looking no further keeps the work for each lead-in constant.
const MOST_BLOCKS: usize = 100;

/// Makes one block of each, so that it keeps its lines.
pub(super) fn mark(document: &mut Document) {
    let Document { text, blocks, .. } = document;
    let (text, mut kept, mut next) = (&text.read, 0, 0);
    while let Some(block) = blocks.get(next).cloned() {
        let code = indented_below(text, &block, &blocks[next + 1..]);
        (blocks[kept], kept, next) = (block, kept + 1, next + 1);
        if let Some((range, count)) = code {
            blocks[kept] = Block { range, kind: BlockKind::Aside(Aside::Code) };
            (kept, next) = (kept + 1, next + count);
        }
    }
    blocks.truncate(kept);
}

/// The code that `lead_in` introduces, and how many of the `following` blocks it takes.
fn indented_below(
    text: &str,
    lead_in: &Block,
    following: &[Block],
) -> Option<(Range<usize>, usize)> {
    let is_text = |block: &Block| matches!(block.kind, BlockKind::Paragraph | BlockKind::Item);
    let own = &text[lead_in.range.clone()];
    if !own.ends_with(':') || !is_text(lead_in) {
        return None;
    }
    let last_line = own.rsplit('\n').next().map_or(0, |line| line.trim_start().len());
    let least = indent_at(text, lead_in.range.end - last_line)? + LEAST_INDENT;
    let is_code = |block: &&Block| {
        is_text(block)
            && indent_at(text, block.range.start).is_some_and(|indent| indent >= least)
            && !is_prose(&text[block.range.clone()])
    };
    let count = following.iter().take_while(is_code).take(MOST_BLOCKS).count();
    let range = following.first()?.range.start..following[count.checked_sub(1)?].range.end;
    looks_like_code(&text[range.clone()]).then_some((range, count))
}

/// The indent of the line whose text starts at `start`.
fn indent_at(text: &str, start: usize) -> Option<usize> {
    let before = text[..start].trim_end_matches([' ', '\t']);
    let width = |c| if c == '\t' { TAB_COLUMNS } else { 1 };
    (before.is_empty() || before.ends_with(['\n', '\r']))
        .then(|| text[before.len()..start].chars().map(width).sum())
}

fn is_prose(block: &str) -> bool {
    ends_in_stop(block) && block.split_whitespace().nth(MOST_COMMAND_WORDS).is_some()
}

fn looks_like_code(code: &str) -> bool {
    let is_command = |line: &str| {
        line.starts_with(|c: char| c.is_ascii_lowercase())
            && !line.contains(char::is_uppercase)
            && !line.ends_with([',', '.', ';'])
            && line.split_whitespace().nth(MOST_COMMAND_WORDS).is_none()
    };
    let lines = code.lines().map(str::trim).filter(|line| !line.is_empty());
    let has_sign = |line: &&str| SIGNS.iter().any(|sign| line.contains(sign)) || is_command(line);
    list_marker(code).is_none() && 2 * lines.clone().filter(has_sign).count() >= lines.count()
}
