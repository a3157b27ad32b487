//! Which quoted passages of a thread are new to it.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use crate::document::{Aside, Block, BlockKind};

/// Passages are compared by their runs of this many words, which wrapping does not change.
const RUN_WORDS: usize = 4;
const QUOTE: BlockKind = BlockKind::Aside(Aside::Quote);

/// Turns a quoted block into a paragraph if the thread has its text nowhere else.
pub(in crate::input::plain) fn keep_new_quotes(text: &str, blocks: &mut [Block], messages: usize) {
    let bytes = |blocks: &[Block], kind: fn(BlockKind) -> bool| -> usize {
        blocks.iter().filter(|block| kind(block.kind)).map(|block| block.range.len()).sum()
    };
    let is_body = |kind| matches!(kind, BlockKind::Paragraph | BlockKind::Item);
    // A single reply often quotes, below itself, the message that it answers. That stays a
    // quotation if the reply is at least half as long.
    let end = blocks.iter().rposition(|block| is_body(block.kind)).map_or(0, |last| last + 1);
    let stands_alone =
        messages <= 1 && 2 * bytes(blocks, is_body) >= bytes(&blocks[end..], |kind| kind == QUOTE);

    let unquoted = blocks.iter().filter(|block| block.kind != QUOTE);
    let mut seen: HashSet<u64> =
        unquoted.flat_map(|block| word_runs(&text[block.range.clone()])).collect();
    let searched = if stands_alone { &mut blocks[..end] } else { blocks };
    for block in searched.iter_mut().filter(|block| block.kind == QUOTE) {
        let block_runs = word_runs(&text[block.range.clone()]);
        if 2 * block_runs.iter().filter(|run| !seen.contains(run)).count() > block_runs.len() {
            block.kind = BlockKind::Paragraph;
        }
        seen.extend(block_runs);
    }
}

fn word_runs(text: &str) -> Vec<u64> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<&str> = words.collect();
    words.windows(RUN_WORDS).map(|run| FixedState::default().hash_one(run)).collect()
}
