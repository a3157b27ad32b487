//! A query that only names a topic: the sentences with its terms, in much the method's order.

use std::ops::Range;

use super::ASIDE_WEIGHT;
use crate::rank::Ranking;
use crate::text::{Corpus, SentenceId};

/// The share of a matching sentence's standing that the method decides.
const METHOD_SHARE: f64 = 0.35;

/// The sentences and asides that have terms of `query`, each with its relevance.
pub(super) fn matches(corpus: &Corpus, query: &str, ranking: &Ranking) -> Vec<(SentenceId, f64)> {
    let sums = rarity_sums(corpus, query);
    let mut matches = ranking.best_first();
    matches.extend(corpus.asides());
    matches.retain(|&sentence| sums[sentence] > 0.0);
    let standing = |place: usize| 1.0 - METHOD_SHARE * place as f64 / matches.len() as f64;
    matches.iter().enumerate().map(|(place, &own)| (own, standing(place) * sums[own])).collect()
}

/// For each sentence and aside, the summed rarity of the query's terms that it has.
fn rarity_sums(corpus: &Corpus, query: &str) -> Vec<f64> {
    let (frequencies, count) = (corpus.sentence_frequencies(), corpus.sentence_count);
    let mut rarities = vec![0.0; frequencies.len()];
    for term in corpus.vocabulary.terms_of(query, corpus.language) {
        rarities[term] = (1.0 + count as f64 / f64::from(frequencies[term].max(1))).ln();
    }
    let mut matched = Vec::new();
    let mut relevance_of = |sentences: Range<usize>| {
        let terms = SentenceId::range(sentences).flat_map(|sentence| corpus.terms(sentence));
        matched.clear();
        matched.extend(terms.filter(|&term| rarities[term] > 0.0));
        matched.sort_unstable();
        matched.dedup();
        matched.iter().fold(0.0, |sum, &term| sum + rarities[term])
    };
    let mut relevances = Vec::with_capacity(count);
    let mut of_documents = vec![1.0; corpus.documents.len()];
    for sentences in corpus.sentences_by_document() {
        // In a merge, a match counts for more in a document that matches well as a whole.
        let is_merge = corpus.documents.len() > 1;
        let of_document = if is_merge { relevance_of(sentences.clone()).powi(2) } else { 1.0 };
        of_documents[corpus.spans[sentences.start].document as usize] = of_document;
    }
    for (own, span) in corpus.spans[..corpus.first_heading()].iter().enumerate() {
        let weight = if own < count { 1.0 } else { f64::from(ASIDE_WEIGHT) };
        relevances.push(weight * of_documents[span.document as usize] * relevance_of(own..own + 1));
    }
    relevances
}
