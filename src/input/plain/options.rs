//! The options of a manual page or a program's help, each above or beside its description.

use std::ops::Range;

use super::code::indent_at;
use crate::document::{Block, BlockKind, DEEPEST_LEVEL, Document};
use crate::support::typography::trim;

/// One line that opens with a dash is more often an item or a sentence.
const FEWEST_OPTIONS: usize = 2;
/// The most words after an option's name, as in `-o, --output FILE`.
const MOST_ARGUMENT_WORDS: usize = 3;

/// Makes a term of each option, whose entry is what is indented below it.
pub(super) fn mark(document: &mut Document) {
    let (text, blocks) = (&document.text.read, &document.blocks);
    let entries: Vec<_> =
        (0..blocks.len()).filter_map(|at| Some((at, entry(text, &blocks[at..])?))).collect();
    if entries.len() < FEWEST_OPTIONS {
        return;
    }
    let (mut marked, mut entries) = (Vec::new(), entries.into_iter().peekable());
    for (at, block) in blocks.iter().enumerate() {
        let Some((_, (names, end))) = entries.next_if(|(first, _)| *first == at) else {
            marked.push(block.clone());
            continue;
        };
        let rest = trim(text, names.end..block.range.end);
        document.entry_ends.insert(names.start, end);
        marked.push(Block { range: names, kind: BlockKind::Heading(DEEPEST_LEVEL) });
        marked.extend(
            (!rest.is_empty()).then_some(Block { range: rest, kind: BlockKind::Paragraph }),
        );
    }
    document.blocks = marked;
}

/// The names that open `blocks`, and where their description ends.
fn entry(text: &str, blocks: &[Block]) -> Option<(Range<usize>, usize)> {
    let first = blocks.first().filter(|block| block.kind.aside().is_none())?;
    let content = Some(&text[first.range.clone()]).filter(|content| content.starts_with('-'))?;
    let names = content.split(['\r', '\n', '\t']).next()?.split("  ").next()?.trim_end();
    let indent = indent_at(text, first.range.start).filter(|_| names.split(", ").all(is_option))?;
    let is_below = |start: usize| indent_at(text, start).is_none_or(|deeper| deeper > indent);
    let rest = trim(text, first.range.start + names.len()..first.range.end);
    let below = blocks[1..].iter().take_while(|block| {
        is_below(block.range.start) && !text[block.range.clone()].starts_with("--")
    });
    let described = (!rest.is_empty() && is_below(rest.start)).then_some(first);
    Some((
        first.range.start..first.range.start + names.len(),
        below.last().or(described)?.range.end,
    ))
}

/// `-v`, `--level=N` or `-o file`, but not the item `-milk and eggs`.
fn is_option(text: &str) -> bool {
    let mut words = text.split(' ');
    let name = words.next().unwrap_or_default();
    let is_long =
        name.strip_prefix("--").is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    let is_short = name.starts_with('-')
        && name.split(['[', '<', '=']).next().is_some_and(|flag| flag.len() == 2 && flag != "--");
    (is_long || is_short) && words.nth(MOST_ARGUMENT_WORDS).is_none()
}
