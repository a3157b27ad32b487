//! Scores and a length to chosen sentences, once for every method.

mod cut;
mod layout;
mod length;

use foldhash::{HashSet, HashSetExt};

pub(crate) use cut::shortened;
pub use layout::Layout;
use layout::Printer;
pub use length::Length;

use crate::rank::{Ranking, Role};
use crate::text::Text;
use crate::typography::fold_spaces;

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

/// What is asked of a summary, whatever its method.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Shape {
    pub length: Length,
    pub order: Order,
    pub layout: Layout,
}

pub(crate) fn select(
    text: &Text,
    ranking: &Ranking,
    best_first: &[u32],
    shape: Shape,
) -> Selection {
    let limit = shape.length.limit(text.sentence_count);
    let mut printer = Printer::new(text, shape.layout);
    let mut taken = take(text, ranking, best_first, shape.length, &mut printer);
    while !taken.is_empty() {
        let mut chosen: Vec<u32> = taken.iter().map(|&(sentence, _)| sentence).collect();
        if shape.order == Order::Document {
            chosen.sort_unstable();
        }
        let printed = printer.print(&chosen);
        // Tokens do not quite add up, and in rank order a heading may be printed twice.
        let mut excess = shape.length.measure_whole(&printed).saturating_sub(limit);
        if excess == 0 {
            return Selection { chosen, cut: None, printed };
        }
        while let Some((_, cost)) = taken.pop_if(|_| excess > 0) {
            excess = excess.saturating_sub(cost);
        }
    }
    best_first.first().map_or_else(Selection::default, |&best| alone(text, best, shape, limit))
}

/// Takes sentences best first, passing over those that do not fit. Gives each with its cost.
fn take(
    text: &Text,
    ranking: &Ranking,
    best_first: &[u32],
    length: Length,
    printer: &mut Printer,
) -> Vec<(u32, usize)> {
    let (mut taken, mut taken_texts) = (Vec::new(), HashSet::new());
    let (mut left, mut addition) = (length.limit(text.sentence_count), String::new());
    // Once a sentence has been passed over, what is left of the budget is only being filled.
    let (mut is_taken, mut is_filling) = (vec![false; text.sentence_count], false);
    for &sentence in best_first {
        let is_unfit_to_fill = || match ranking.role(sentence) {
            Role::Whole => false,
            Role::Follower => sentence == 0 || !is_taken[sentence as usize - 1],
            Role::Scrap => true,
        };
        if left == 0 {
            break;
        } else if is_filling && is_unfit_to_fill() {
            continue;
        }
        let cost = if length.is_budget() {
            printer.addition(sentence as usize, &mut addition);
            length.measure_within(&addition, left)
        } else {
            Some(1)
        };
        is_filling |= cost.is_none();
        if let Some(cost) = cost.filter(|_| {
            ranking.is_distinct || taken_texts.insert(fold_spaces(text.raw(sentence as usize)))
        }) {
            (left, is_taken[sentence as usize]) = (left - cost, true);
            printer.take(sentence as usize);
            taken.push((sentence, cost));
        }
    }
    taken
}

/// The best sentence without any heading, and cut if it still does not fit.
fn alone(text: &Text, sentence: u32, shape: Shape, limit: usize) -> Selection {
    let raw = text.raw(sentence as usize);
    let print = |text: &str| match shape.layout {
        Layout::Lines => format!("{}\n", fold_spaces(text)),
        Layout::Markdown => format!("{}\n", layout::escape(text)),
    };
    let fits = |text: &str| shape.length.measure_whole(&print(text)) <= limit;
    let cut = (!fits(raw)).then(|| cut::fitting_bytes(raw, fits));
    let shown = cut.map_or_else(|| raw.into(), |kept| shortened(&raw[..kept]));
    let mut printed = print(&shown);
    if !fits(&shown) {
        printed.pop();
    }
    Selection { chosen: vec![sentence], cut, printed }
}
