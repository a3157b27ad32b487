//! The pieces of a text that no token crosses: words, short numbers, marks and white space.

use std::cell::RefCell;
use std::sync::LazyLock;

use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::{Anchored, Input, PatternID};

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

pub(super) fn for_each(mut text: &str, mut visit: impl FnMut(&str)) {
    thread_local!(static STATES: RefCell<Cache> = RefCell::new(PIECE.create_cache()));
    STATES.with_borrow_mut(|states| {
        while let Ok(Some(found)) =
            PIECE.try_search_fwd(states, &Input::new(text).anchored(Anchored::Yes))
        {
            let end = found.offset() - usize::from(found.pattern() == TOO_LONG);
            let (piece, rest) = text.split_at(text.floor_char_boundary(end));
            visit(piece);
            text = rest;
        }
    });
}
