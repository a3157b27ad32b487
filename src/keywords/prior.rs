//! How much a phrase looks like a key phrase, whatever its words' scores.
//!
//! The English weights were tuned on the training parts of the Inspec and NUS sets.

use super::candidates::Candidate;
use crate::text::{Analysis, Language, Link, Lists, Token};

/// The weight of an English phrase by its words; a hyphenated compound is one.
const NAME: f64 = 1.1;
const PLAIN_WORD: f64 = 0.4;
const COMPOUND: f64 = 0.85;
const TWO_WORDS: f64 = 1.0;
const THREE_WORDS: f64 = 0.85;
const MORE_WORDS: f64 = 0.55;

/// The weight of a phrase in a language without a tagger.
const UNTAGGED_NAME: f64 = 1.0;
const UNTAGGED_WORD: f64 = 0.7;
const UNTAGGED_LONG_NAME: f64 = 1.2;
const UNTAGGED_REPEATED_RUN: f64 = 0.9;
const UNTAGGED_RUN: f64 = 0.2;

const ALL_VAGUE: f64 = 0.3;
const PARTLY_VAGUE: f64 = 0.8;
/// After this many words of the text, coming early earns half of what it does at the start.
const EARLY_WORDS: f64 = 60.0;
const COUNT_EXPONENT: f64 = 0.3;

pub(super) fn prior(analysis: &Analysis, candidate: &Candidate, tokens: &[Token]) -> f64 {
    let length = 1 + tokens[1..].iter().filter(|token| token.link != Link::Hyphen).count();
    let (count, is_name) = (candidate.count as f64, 2 * candidate.name_count >= candidate.count);
    let shape = match (length, tokens.len()) {
        _ if analysis.language != Language::ENGLISH => untagged_shape(candidate, tokens),
        (1, 1) if is_name => NAME,
        (1, 1) => PLAIN_WORD,
        (1, _) => COMPOUND,
        (2, _) => TWO_WORDS,
        (3, _) => THREE_WORDS,
        _ => MORE_WORDS,
    };
    let words = candidate.shown.words(analysis);
    let vagueness = match words.filter(|word| word.traits.lists.contains(Lists::VAGUE)).count() {
        0 => 1.0,
        vague if vague == tokens.len() => ALL_VAGUE,
        _ => PARTLY_VAGUE,
    };
    let earliness = 1.0 + 1.0 / (1.0 + candidate.offset as f64 / EARLY_WORDS);
    shape * vagueness * earliness * count.powf(COUNT_EXPONENT)
}

/// Without a tagger, only capitals or repetition show that words belong together.
fn untagged_shape(candidate: &Candidate, tokens: &[Token]) -> f64 {
    let is_name =
        tokens.iter().all(|token| token.is_name || token.link == Link::Hyphen) && tokens[0].is_name;
    match (tokens.len(), is_name) {
        (1, true) => UNTAGGED_NAME,
        (1, false) => UNTAGGED_WORD,
        (_, true) => UNTAGGED_LONG_NAME,
        _ if candidate.count > 1 => UNTAGGED_REPEATED_RUN,
        _ => UNTAGGED_RUN,
    }
}
