//! How much a phrase looks like a key phrase, whatever its words' scores.
//!
//! The English weights were tuned on the training parts of the Inspec and NUS sets.

use super::candidates::Candidate;
use crate::text::{Language, Link, Lists, Text, Token};

pub(super) fn prior(text: &Text, candidate: &Candidate, tokens: &[Token]) -> f64 {
    let length = 1 + tokens[1..].iter().filter(|token| token.link != Link::Hyphen).count();
    let (count, is_name) = (candidate.count as f64, 2 * candidate.name_count >= candidate.count);
    let shape = match (length, tokens.len()) {
        _ if text.language != Language::ENGLISH => untagged_shape(candidate, tokens),
        (1, 1) if is_name => 1.1,
        (1, 1) => 0.4,
        (1, _) => 0.85,
        (2, _) => 1.0,
        (3, _) => 0.85,
        _ => 0.55,
    };
    let words = candidate.shown.words(text);
    let vague = words.clone().filter(|word| word.traits.lists.contains(Lists::VAGUE)).count();
    let vagueness = if vague == tokens.len() {
        0.3
    } else if vague > 0 {
        0.8
    } else {
        1.0
    };
    let earliness = 1.0 + 1.0 / (1.0 + candidate.offset as f64 / 60.0);
    shape * vagueness * earliness * count.powf(0.3)
}

/// Without a tagger, only capitals or repetition show that words belong together.
fn untagged_shape(candidate: &Candidate, tokens: &[Token]) -> f64 {
    let is_name =
        tokens.iter().all(|token| token.is_name || token.link == Link::Hyphen) && tokens[0].is_name;
    match (tokens.len(), is_name) {
        (1, true) => 1.0,
        (1, false) => 0.7,
        (_, true) => 1.2,
        _ if candidate.count > 1 => 0.9,
        _ => 0.2,
    }
}
