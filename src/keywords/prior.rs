//! How much a phrase looks like a key phrase, whatever its words' scores.
//!
//! The English weights were tuned on the training parts of the Inspec and NUS sets.

use super::candidates::{Candidate, Occurrence};
use crate::language::{Language, Lists};
use crate::text::{Corpus, Link, Token};

/// The weight of an English phrase by its words; a hyphenated compound is one.
const NAME_WEIGHT: f64 = 1.1;
const PLAIN_WORD_WEIGHT: f64 = 0.4;
const COMPOUND_WEIGHT: f64 = 0.85;
const TWO_OR_THREE_WORDS_WEIGHT: f64 = 1.0;
const MORE_WORDS_WEIGHT: f64 = 0.7;

/// The weight of a phrase in a language without a tagger.
const UNTAGGED_NAME_WEIGHT: f64 = 1.0;
const UNTAGGED_WORD_WEIGHT: f64 = 0.7;
const UNTAGGED_LONG_NAME_WEIGHT: f64 = 1.2;
const UNTAGGED_REPEATED_RUN_WEIGHT: f64 = 0.9;
const UNTAGGED_RUN_WEIGHT: f64 = 0.2;

const ALL_VAGUE_WEIGHT: f64 = 0.3;
const VAGUE_HEAD_WEIGHT: f64 = 0.65;
const PARTLY_VAGUE_WEIGHT: f64 = 0.8;
/// In "the design of wind turbines" the subject comes last, and "of" follows what is not.
const BEFORE_GENITIVE_WEIGHT: f64 = -0.3;
const BEFORE_BREAK_WEIGHT: f64 = 0.15;
/// After this many words of the text, coming early earns half of what it does at the start.
const EARLY_WORDS: f64 = 60.0;
const COUNT_EXPONENT: f64 = 0.45;
const UNTAGGED_COUNT_EXPONENT: f64 = 0.3;

pub(super) fn prior(corpus: &Corpus, candidate: &Candidate, tokens: &[Token]) -> f64 {
    let count = candidate.count as f64;
    let fitness = if corpus.language == Language::ENGLISH {
        let followers = BEFORE_GENITIVE_WEIGHT * candidate.before_genitive as f64
            + BEFORE_BREAK_WEIGHT * candidate.before_break as f64;
        shape(candidate, tokens)
            * vagueness(corpus, &candidate.shown)
            * (1.0 + followers / count)
            * count.powf(COUNT_EXPONENT)
    } else {
        untagged_shape(corpus, candidate, tokens) * count.powf(UNTAGGED_COUNT_EXPONENT)
    };
    let earliness = 1.0 + 1.0 / (1.0 + candidate.offset as f64 / EARLY_WORDS);
    fitness * earliness
}

fn shape(candidate: &Candidate, tokens: &[Token]) -> f64 {
    let length = 1 + tokens[1..].iter().filter(|token| token.link != Link::Hyphen).count();
    match (length, tokens.len()) {
        (1, _) if 2 * candidate.name_count >= candidate.count => NAME_WEIGHT,
        (1, 1) => PLAIN_WORD_WEIGHT,
        (1, _) => COMPOUND_WEIGHT,
        (2 | 3, _) => TWO_OR_THREE_WORDS_WEIGHT,
        _ => MORE_WORDS_WEIGHT,
    }
}

pub(super) fn vagueness(corpus: &Corpus, phrase: &Occurrence) -> f64 {
    let mut are_vague = phrase.words(corpus).map(|word| word.is_on(Lists::VAGUE));
    if are_vague.clone().all(|is_vague| is_vague) {
        ALL_VAGUE_WEIGHT
    } else if are_vague.clone().last() == Some(true) {
        VAGUE_HEAD_WEIGHT
    } else if are_vague.any(|is_vague| is_vague) {
        PARTLY_VAGUE_WEIGHT
    } else {
        1.0
    }
}

/// Without a tagger, only capitals or repetition show that words belong together.
fn untagged_shape(corpus: &Corpus, candidate: &Candidate, tokens: &[Token]) -> f64 {
    let is_name =
        tokens.iter().all(|token| token.is_name || token.link == Link::Hyphen) && tokens[0].is_name;
    // The number of `SLC-40` does not make it a longer name.
    let words = candidate.shown.words(corpus).skip(1).zip(&tokens[1..]);
    let numbers =
        words.filter(|(word, token)| token.link == Link::Hyphen && word.is_on(Lists::NUMBER));
    match (tokens.len() - numbers.count(), is_name) {
        (1, true) => UNTAGGED_NAME_WEIGHT,
        (1, false) => UNTAGGED_WORD_WEIGHT,
        (_, true) => UNTAGGED_LONG_NAME_WEIGHT,
        _ if candidate.count > 1 => UNTAGGED_REPEATED_RUN_WEIGHT,
        _ => UNTAGGED_RUN_WEIGHT,
    }
}
