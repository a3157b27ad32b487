//! The keyword method (Yadav, Kumar and Pathre, 2020): a sentence scores the sum of the
//! TextRank scores of its distinct words.

use crate::keywords::{DEFAULT_WINDOW, word_scores};
use crate::text::{PartOfSpeech, Text, tag};

pub(super) fn scores(text: &Text, damping: f64) -> Vec<f64> {
    let wanted = [PartOfSpeech::Noun, PartOfSpeech::Verb];
    let word_scores = word_scores(text, &tag(text), &wanted, DEFAULT_WINDOW, damping);
    let mut last_seen = vec![usize::MAX; word_scores.len()];
    let score = |sentence: usize| {
        let is_new =
            |&term: &u32| std::mem::replace(&mut last_seen[term as usize], sentence) != sentence;
        text.terms(sentence).filter(is_new).map(|term| word_scores[term as usize]).sum()
    };
    (0..text.sentence_count).map(score).collect()
}
