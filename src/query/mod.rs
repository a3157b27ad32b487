//! Putting the sentences that bear on a query first, under any method.

#[cfg(feature = "model")]
pub(crate) mod encoder;

use std::ops::Range;

use crate::rank::{Ranking, Status};
use crate::text::{Analysis, SentenceId};

/// The share of a matching sentence's standing that the method decides.
const METHOD_SHARE: f64 = 0.35;
/// Every match scores above this.
const MATCH_BASE: f64 = 2.0 * Ranking::BEST_UNMATCHED;
/// A match in an aside, such as an entry of the contents, counts for this much of one in the body.
const ASIDE_WEIGHT: f64 = 0.5;

/// Moves the sentences with terms of `query` above all others. Returns whether there are any; if
/// not, the scores stay as they were.
pub(crate) fn favour_matches(analysis: &Analysis, query: &str, ranking: &mut Ranking) -> bool {
    let relevances = relevances(analysis, query);
    let mut matches = ranking.best_first();
    matches.extend(analysis.asides());
    matches.retain(|&sentence| relevances[sentence] > 0.0);
    if matches.is_empty() {
        return false;
    }
    let largest = |values: &[f64]| values.iter().map(|v| v.abs()).fold(f64::MIN_POSITIVE, f64::max);
    let (largest_score, best_relevance) = (largest(&ranking.scores), largest(&relevances));
    ranking.scores.iter_mut().for_each(|score| *score /= largest_score);
    ranking.scores.resize(relevances.len(), 0.0);
    ranking.statuses.resize(relevances.len(), Status::Aside);
    for (place, &sentence) in matches.iter().enumerate() {
        let standing = 1.0 - METHOD_SHARE * place as f64 / matches.len() as f64;
        ranking.scores[sentence] = MATCH_BASE + standing * relevances[sentence] / best_relevance;
    }
    ranking.round();
    true
}

/// For each sentence and aside, the summed rarity of the query's terms that it has.
fn relevances(analysis: &Analysis, query: &str) -> Vec<f64> {
    let (frequencies, count) = (analysis.sentence_frequencies(), analysis.sentence_count);
    let mut rarities = vec![0.0; frequencies.len()];
    for term in analysis.vocabulary.terms_of(query, analysis.language) {
        rarities[term] = (1.0 + count as f64 / f64::from(frequencies[term].max(1))).ln();
    }
    let mut matched = Vec::new();
    let mut relevance_of = |sentences: Range<usize>| {
        let terms = SentenceId::range(sentences).flat_map(|sentence| analysis.terms(sentence));
        matched.clear();
        matched.extend(terms.filter(|&term| rarities[term] > 0.0));
        matched.sort_unstable();
        matched.dedup();
        matched.iter().fold(0.0, |sum, &term| sum + rarities[term])
    };
    let mut relevances = Vec::with_capacity(count);
    let mut of_documents = vec![1.0; analysis.documents.len()];
    for sentences in analysis.sentences_by_document() {
        // In a merge, a match counts for more in a document that matches well as a whole.
        let is_merge = analysis.documents.len() > 1;
        let of_document = if is_merge { relevance_of(sentences.clone()).powi(2) } else { 1.0 };
        of_documents[analysis.spans[sentences.start].document as usize] = of_document;
    }
    for (own, span) in analysis.spans[..analysis.first_heading()].iter().enumerate() {
        let weight = if own < count { 1.0 } else { ASIDE_WEIGHT };
        relevances.push(weight * of_documents[span.document as usize] * relevance_of(own..own + 1));
    }
    relevances
}
