//! The frequency method (Yadav, Kumar and Pathre, 2020): a sentence scores the sum of its
//! terms' counts in the whole text.

use crate::text::Text;

pub(super) fn scores(text: &Text) -> Vec<f64> {
    let sentences = 0..text.sentence_count;
    let mut counts = vec![0_u64; text.vocabulary.stem_count()];
    sentences
        .clone()
        .flat_map(|sentence| text.terms(sentence))
        .for_each(|term| counts[term as usize] += 1);
    sentences
        .map(|sentence| text.terms(sentence).map(|term| counts[term as usize]).sum::<u64>() as f64)
        .collect()
}

/// How many sentences reach the mean score: the method's own length.
pub(crate) fn count_at_mean(scores: &[f64]) -> usize {
    let total: f64 = scores.iter().sum();
    scores.iter().filter(|&&score| score * scores.len() as f64 >= total).count()
}
