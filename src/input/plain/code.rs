//! Code, or a table, that is indented below the line that introduces it.

use std::ops::Range;

use crate::document::{Aside, Block, BlockKind, Document};
use crate::input::lines::indent_columns;
use crate::support::typography::{ends_in_stop, indent_before, is_lead_in, list_marker};

/// Code is indented at least this much more than its lead-in.
const LEAST_INDENT_COLUMNS: usize = 2;
/// What commands, programs and columns have, and prose, verse and addresses do not.
const CODE_SIGNS: [&str; 14] =
    ["=", "{", "}", "()", ");", "|", " --", "./", " /", "$ ", ">>>", "::", "   ", "\t"];
/// A lone command may show no sign, but it is short and has no capital.
const MOST_COMMAND_WORDS: usize = 6;
/// Looking no further keeps the work for each lead-in constant.
const MOST_CODE_BLOCKS: usize = 100;

/// Joins the blocks of each piece of code into one aside, which keeps its lines.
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
    let lead_in_text = &text[lead_in.range.clone()];
    if !is_lead_in(lead_in_text) || !is_text(lead_in) {
        return None;
    }
    let last_line = lead_in_text.rsplit('\n').next().map_or(0, |line| line.trim_start().len());
    let least_indent = indent_at(text, lead_in.range.end - last_line)? + LEAST_INDENT_COLUMNS;
    let is_code = |block: &&Block| {
        is_text(block)
            && indent_at(text, block.range.start).is_some_and(|indent| indent >= least_indent)
            && !is_prose(&text[block.range.clone()])
    };
    let count = following.iter().take_while(is_code).take(MOST_CODE_BLOCKS).count();
    let range = following.first()?.range.start..following[count.checked_sub(1)?].range.end;
    looks_like_code(&text[range.clone()]).then_some((range, count))
}

/// The indent of the line whose text starts at `start`.
pub(super) fn indent_at(text: &str, start: usize) -> Option<usize> {
    let indent = indent_before(text, start);
    let before = &text[..start - indent.len()];
    (before.is_empty() || before.ends_with(['\n', '\r'])).then(|| indent_columns(indent))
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
    let has_sign =
        |line: &&str| CODE_SIGNS.iter().any(|sign| line.contains(sign)) || is_command(line);
    list_marker(code).is_none() && 2 * lines.clone().filter(has_sign).count() >= lines.count()
}
