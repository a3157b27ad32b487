//! Scores and a length to chosen sentences, once for every method.

mod cut;
mod length;

use foldhash::{HashSet, HashSetExt};

pub(crate) use cut::shortened;
pub use length::Length;

use crate::rank::Ranking;
use crate::text::Text;
use crate::typography::{fold_spaces, push_folded};

/// The order in which a summary gives its sentences.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Order {
    /// As they stand in the text.
    #[default]
    Document,
    /// The best first.
    Rank,
}

#[derive(Debug, Default)]
pub(crate) struct Selection {
    /// The chosen sentences, in the order in which they are printed.
    pub chosen: Vec<u32>,
    /// If no sentence fitted, the bytes that are kept of the only chosen one.
    pub cut: Option<usize>,
    pub printed: String,
}

pub(crate) fn select(
    text: &Text,
    ranking: &Ranking,
    best_first: &[u32],
    length: Length,
    order: Order,
) -> Selection {
    let limit = length.limit(text.sentence_count);
    let mut chosen = Vec::new();
    let mut taken_texts = HashSet::new();
    let (mut left, mut line) = (limit, String::new());
    for &sentence in best_first {
        if left == 0 {
            break;
        }
        let raw = || text.raw(sentence as usize);
        let cost = if length.is_budget() {
            line.clear();
            push_line(&mut line, raw());
            length.measure(&line)
        } else {
            1
        };
        if cost <= left && (ranking.is_distinct || taken_texts.insert(fold_spaces(raw()))) {
            left -= cost;
            chosen.push(sentence);
        }
    }
    if let (true, Some(&best)) = (chosen.is_empty(), best_first.first()) {
        return cut_to_fit(text, best, length, limit);
    }
    if order == Order::Document {
        chosen.sort_unstable();
    }
    let bytes = |&sentence: &u32| text.spans[sentence as usize].range.len() + 1;
    let mut printed = String::with_capacity(chosen.iter().map(bytes).sum());
    chosen.iter().for_each(|&sentence| push_line(&mut printed, text.raw(sentence as usize)));
    Selection { chosen, cut: None, printed }
}

fn push_line(out: &mut String, sentence: &str) {
    push_folded(out, sentence);
    out.push('\n');
}

fn cut_to_fit(text: &Text, sentence: u32, length: Length, limit: usize) -> Selection {
    let raw = text.raw(sentence as usize);
    let kept = cut::fitting_bytes(raw, length, limit);
    let mut printed = shortened(&raw[..kept]) + "\n";
    if length.measure(&printed) > limit {
        printed.pop();
    }
    Selection { chosen: vec![sentence], cut: Some(kept), printed }
}
