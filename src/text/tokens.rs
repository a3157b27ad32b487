//! Counting tokens in the `o200k_base` encoding, with nothing to load but a regular expression.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::LazyLock;

use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::{Anchored, Input, PatternID};

use crate::support::packed_table::PackedTable;

static RANKS: PackedTable = PackedTable(include_bytes!(concat!(env!("OUT_DIR"), "/tokens.bin")));

/// Marks a byte at which no token starts.
const MERGED: usize = usize::MAX;

/// Matches the pieces that no token crosses: words, short numbers, marks and white space.
const PATTERN: &str = include_str!(concat!(env!("OUT_DIR"), "/tokens.regex"));
/// The pattern's only look-ahead: white space leaves its last character to the word after it.
const LOOK_AHEAD: &str = r"|\s+(?!\S)|";
/// The number of the pattern that takes that character too, and has to give it back.
const TOO_LONG: PatternID = PatternID::new_unchecked(2);

/// A lazy automaton builds only the states that a text reaches.
static PIECE: LazyLock<DFA> = LazyLock::new(|| {
    let (before, after) = PATTERN.split_once(LOOK_AHEAD).expect("a test uses the pattern");
    DFA::new_many(&[before, r"\s+$", r"\s+\s", after]).expect("a test uses the pattern")
});

pub(crate) fn count_tokens(mut text: &str) -> usize {
    thread_local!(static STATES: RefCell<Cache> = RefCell::new(PIECE.create_cache()));
    STATES.with_borrow_mut(|states| {
        let mut count = 0;
        while let Ok(Some(found)) =
            PIECE.try_search_fwd(states, &Input::new(text).anchored(Anchored::Yes))
        {
            let end = found.offset() - usize::from(found.pattern() == TOO_LONG);
            let (piece, rest) = text.split_at(text.floor_char_boundary(end));
            count += count_in_piece(piece.as_bytes());
            text = rest;
        }
        count
    })
}

/// Byte-pair encoding: the two neighbours that make the token of the lowest rank are merged, until
/// no two make one.
fn count_in_piece(piece: &[u8]) -> usize {
    if RANKS.get(piece).is_some() {
        return 1;
    }
    let merge =
        |start: usize, end: usize| Some(Reverse((RANKS.get(piece.get(start..end)?)?, start, end)));
    let mut merges: BinaryHeap<_> = (0..piece.len()).filter_map(|at| merge(at, at + 2)).collect();
    // For the token at each byte, where the next one starts, and where the one before does.
    let mut next: Vec<usize> = (1..=piece.len()).collect();
    let mut previous: Vec<usize> = (0..=piece.len()).map(|at| at.wrapping_sub(1)).collect();
    let mut count = piece.len();
    while let Some(Reverse((_, start, end))) = merges.pop() {
        let middle = next[start];
        // One of the two may have been merged with its other neighbour since.
        if next.get(middle) == Some(&end) {
            (next[start], next[middle], previous[end]) = (end, MERGED, start);
            merges.extend(merge(previous[start], end));
            merges.extend(next.get(end).and_then(|&after| merge(start, after)));
            count -= 1;
        }
    }
    count
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn by_tiktoken(text: &str) -> usize {
        tiktoken_rs::o200k_base_singleton().encode_ordinary(text).len()
    }

    #[test]
    fn prose_long_runs_and_special_tokens_are_counted_as_tiktoken_does() {
        let prose = include_str!("../../data/sample.txt");
        for text in [prose, &"a".repeat(3000), &" ".repeat(300), "<|endoftext|>", "\0\0\0", ""] {
            assert_eq!(count_tokens(text), by_tiktoken(text));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn any_text_is_counted_as_tiktoken_does(
            text in "([a-z]{1,12}|[A-Z]|'s|'LL|[0-9]{1,5}|[ \t\r\n\u{A0}\u{3000}]{1,3}|[./é中文яا]|\\PC){0,20}"
        ) {
            prop_assert_eq!(count_tokens(&text), by_tiktoken(&text));
        }
    }
}
