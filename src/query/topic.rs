//! A query that only names a topic: the sentences with its terms, in much the method's order.

use std::ops::Range;

use super::standing::Standing;
use crate::text::{Corpus, SentenceId};

/// A match in an aside, such as a caption, counts for this much of one in the body.
const ASIDE_WEIGHT: f64 = 0.5;
/// The match that the method ranks last loses this share of its relevance.
const METHOD_SHARE: f64 = 0.35;

/// The sentences and asides that have terms of `query`, each with its relevance.
pub(super) fn matches(query: &str, standing: &Standing) -> Vec<(SentenceId, f64)> {
    let sums = idf_sums(standing.corpus(), query);
    if sums.iter().all(|&sum| sum == 0.0) {
        return Vec::new();
    }
    let all = standing.best_first().chain(standing.corpus().asides());
    let matches: Vec<SentenceId> = all.filter(|&span| sums[span] > 0.0).collect();
    let weight = |rank: usize| 1.0 - METHOD_SHARE * rank as f64 / matches.len() as f64;
    matches.iter().enumerate().map(|(rank, &span)| (span, weight(rank) * sums[span])).collect()
}

/// For each sentence and aside, the summed IDF of the query's terms that it has.
fn idf_sums(corpus: &Corpus, query: &str) -> Vec<f64> {
    let (frequencies, count) = (corpus.sentence_frequencies(), corpus.sentence_count);
    let mut idf = vec![0.0; frequencies.len()];
    for term in corpus.vocabulary.terms_of(query, corpus.language) {
        idf[term] = (1.0 + count as f64 / f64::from(frequencies[term].max(1))).ln();
    }
    let mut matched = Vec::new();
    let mut idf_sum = |sentences: Range<usize>| {
        let terms = SentenceId::range(sentences).flat_map(|sentence| corpus.terms(sentence));
        matched.clear();
        matched.extend(terms.filter(|&term| idf[term] > 0.0));
        matched.sort_unstable();
        matched.dedup();
        matched.iter().fold(0.0, |sum, &term| sum + idf[term])
    };
    // In a merge, a match counts for more in a document that matches well as a whole.
    let mut document_weights = vec![1.0; corpus.documents.len()];
    for sentences in corpus.sentences_by_document().filter(|_| corpus.documents.len() > 1) {
        let document = corpus.spans[sentences.start].document as usize;
        document_weights[document] = idf_sum(sentences).powi(2);
    }
    let spans = corpus.spans[..corpus.first_heading()].iter().enumerate();
    let sums = spans.map(|(index, span)| {
        let weight = if index < count { 1.0 } else { ASIDE_WEIGHT };
        weight * document_weights[span.document as usize] * idf_sum(index..index + 1)
    });
    sums.collect()
}
