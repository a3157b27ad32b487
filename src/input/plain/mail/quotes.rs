//! Which quoted passages of a thread are new to it.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use crate::document::{Aside, Block, BlockKind};

/// Passages are compared by their runs of this many words, which wrapping does not change.
const RUN_WORDS: usize = 4;
const QUOTE: BlockKind = BlockKind::Aside(Aside::Quote);

/// Makes body of each quoted block that the text has nowhere else.
pub(in crate::input::plain) fn keep_new_quotes(text: &str, blocks: &mut [Block], messages: usize) {
    let bytes = |blocks: &[Block], kind: fn(BlockKind) -> bool| -> usize {
        blocks.iter().filter(|block| kind(block.kind)).map(|block| block.range.len()).sum()
    };
    let is_own = |kind| matches!(kind, BlockKind::Paragraph | BlockKind::Item);
    // A lone reply that ends with what it answers stands without that, if it has much to say.
    let end = blocks.iter().rposition(|block| is_own(block.kind)).map_or(0, |last| last + 1);
    let stands_alone =
        messages <= 1 && 2 * bytes(blocks, is_own) >= bytes(&blocks[end..], |kind| kind == QUOTE);

    let unquoted = blocks.iter().filter(|block| block.kind != QUOTE);
    let mut seen: HashSet<u64> =
        unquoted.flat_map(|block| runs(&text[block.range.clone()])).collect();
    let searched = if stands_alone { &mut blocks[..end] } else { blocks };
    for block in searched.iter_mut().filter(|block| block.kind == QUOTE) {
        let own = runs(&text[block.range.clone()]);
        if 2 * own.iter().filter(|run| !seen.contains(run)).count() > own.len() {
            block.kind = BlockKind::Paragraph;
        }
        seen.extend(own);
    }
}

fn runs(text: &str) -> Vec<u64> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<&str> = words.collect();
    words.windows(RUN_WORDS).map(|run| FixedState::default().hash_one(run)).collect()
}
