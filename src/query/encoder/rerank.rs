//! Reordering the best candidates for an answer by what a cross-encoder makes of them.

use super::CrossEncoder;
use crate::query::{Relevance, Standing};
use crate::support::error::Result;
use crate::text::{Corpus, SentenceId};

/// The time that a question takes grows in step with this.
const CANDIDATES: usize = 24;
/// How the two log-odds add up. These were chosen on held-out training questions.
const MODEL_WEIGHT: f64 = 0.35;
const BUILT_IN_WEIGHT: f64 = 0.5;
const BIAS: f64 = 1.5;
/// Stands for a built-in probability of 0, which would overrule the model.
const LEAST_PROBABILITY: f64 = 1e-3;

/// The sentences of `standing` with the probabilities that the model and the built-in one give
/// together. If it has no matches, the model's count only if one of them is likely to answer.
pub(crate) fn rerank(model: &CrossEncoder, query: &str, standing: &Standing) -> Result<Relevance> {
    let candidates: Vec<SentenceId> = standing.best_first().take(CANDIDATES).collect();
    let of_model = log_odds(model, standing.corpus(), query, &candidates)?;
    if !standing.has_matches() && of_model.iter().all(|&log_odds| log_odds <= 0.0) {
        return Ok(standing.relevance.clone());
    }
    let matches = &standing.relevance.matches;
    let of_none =
        (1.0 - matches.iter().map(|found| found.relevance).sum::<f64>()).max(LEAST_PROBABILITY);
    // A topic's relevance is no probability.
    let has_built_in = standing.relevance.is_question && standing.has_matches();
    let combined = |(&span, of_model): (&SentenceId, f64)| {
        let built_in =
            standing.as_match(span).map_or(0.0, |found| found.relevance).max(LEAST_PROBABILITY);
        let together = MODEL_WEIGHT * of_model + BUILT_IN_WEIGHT * (built_in / of_none).ln() + BIAS;
        (span, if has_built_in { together } else { of_model }.exp())
    };
    let mut relevances: Vec<_> = candidates.iter().zip(of_model).map(combined).collect();
    let total = 1.0 + relevances.iter().map(|(_, odds)| odds).sum::<f64>();
    relevances.iter_mut().for_each(|(_, odds)| *odds /= total);
    let below_all =
        relevances.iter().map(|&(_, probability)| probability).fold(1.0, f64::min) / 2.0;
    relevances
        .extend(matches.iter().skip(CANDIDATES).map(|found| (found.span, below_all * found.share)));
    let is_found_topic = !standing.relevance.is_question && !standing.relevance.is_weak;
    let reranked = standing.relevance.with(relevances);
    Ok(Relevance { is_weak: reranked.is_weak && !is_found_topic, ..reranked })
}

/// For each candidate, the mean of its score alone and with the sentence before, which often
/// names what it speaks of.
fn log_odds(
    model: &CrossEncoder,
    corpus: &Corpus,
    query: &str,
    candidates: &[SentenceId],
) -> Result<Vec<f64>> {
    let (mut passages, mut readings) = (Vec::new(), Vec::new());
    for &candidate in candidates {
        let (first, alone) = (passages.len(), corpus.printed(candidate));
        let before = corpus.beside(candidate, -1);
        passages.extend(before.map(|span| format!("{} {alone}", corpus.printed(span))));
        passages.push(alone.into_owned());
        readings.push(first..passages.len());
    }
    let scores = model.scores(query, &passages)?;
    let mean = |scores: &[f32]| f64::from(scores.iter().sum::<f32>()) / scores.len() as f64;
    Ok(readings.into_iter().map(|range| mean(&scores[range])).collect())
}
