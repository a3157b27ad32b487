//! Putting the sentences that bear on a query first, under any method.

use super::{Ranking, best_first};
use crate::text::Text;

/// The share of a matching sentence's standing that the method decides.
const METHOD_SHARE: f64 = 0.35;

/// Moves the sentences with terms of `query` above 2 and all others to 1 or below. Returns
/// whether there are any; if not, the scores stay as they were.
pub(super) fn favour(text: &Text, query: &str, ranking: &mut Ranking) -> bool {
    let (frequencies, count) = (text.sentence_frequencies(), text.sentence_count);
    let mut rarities = vec![0.0; frequencies.len()];
    for term in text.vocabulary.terms_of(query, text.language) {
        rarities[term as usize] =
            (1.0 + count as f64 / f64::from(frequencies[term as usize].max(1))).ln();
    }
    let mut matched = Vec::new();
    let mut relevance_of = |sentences: std::ops::Range<usize>| {
        matched.clear();
        matched.extend(
            sentences
                .flat_map(|sentence| text.terms(sentence))
                .filter(|&term| rarities[term as usize] > 0.0),
        );
        matched.sort_unstable();
        matched.dedup();
        matched.iter().fold(0.0, |sum, &term| sum + rarities[term as usize])
    };
    let mut relevances = Vec::with_capacity(count);
    for sentences in text.sentences_by_document() {
        // In a merge, a match counts for more in a document that matches well as a whole.
        let of_document =
            if text.documents.len() > 1 { relevance_of(sentences.clone()).powi(2) } else { 1.0 };
        relevances
            .extend(sentences.map(|sentence| of_document * relevance_of(sentence..sentence + 1)));
    }

    let mut matches = best_first(ranking.candidates(), &ranking.scores);
    matches.retain(|&sentence| relevances[sentence as usize] > 0.0);
    if matches.is_empty() {
        return false;
    }
    let highest = |values: &[f64]| values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let (best_score, best_relevance) = (highest(&ranking.scores), highest(&relevances));
    ranking.scores.iter_mut().for_each(|score| *score /= best_score);
    for (place, &sentence) in matches.iter().enumerate() {
        let standing = 1.0 - METHOD_SHARE * place as f64 / matches.len() as f64;
        ranking.scores[sentence as usize] =
            2.0 + standing * relevances[sentence as usize] / best_relevance;
    }
    true
}
