//! Reordering the best candidates for an answer by what a cross-encoder makes of them.

use super::CrossEncoder;
use crate::query::{Relevance, Standing};
use crate::support::error::Result;
use crate::text::{Corpus, SentenceId};

/// The time that a question takes grows in step with this.
const CANDIDATES: usize = 24;
/// A candidate this far below the best in log-odds has 1/e of the best one's relevance.
const LOG_ODDS_SCALE: f64 = 4.0;

/// The best sentences of `standing` in the model's order, and then its other matches. If it has no
/// matches, the model's count only if one of them is likely to answer.
pub(crate) fn rerank(model: &CrossEncoder, query: &str, standing: &Standing) -> Result<Relevance> {
    let candidates: Vec<SentenceId> = standing.best_first().take(CANDIDATES).collect();
    let log_odds = log_odds(model, standing.corpus(), query, &candidates)?;
    let best = log_odds.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let is_unlikely = best <= 0.0;
    if is_unlikely && !standing.has_matches() {
        return Ok(Relevance::new(Vec::new(), true));
    }
    let shares = log_odds.iter().map(|value| ((value - best) / LOG_ODDS_SCALE).exp());
    let below_all = shares.clone().fold(1.0, f64::min) / 2.0;
    let others = standing.relevance.matches.iter().skip(CANDIDATES);
    let others = others.map(|found| (found.span, below_all * found.share));
    let relevances = candidates.into_iter().zip(shares).chain(others).collect();
    Ok(Relevance::new(relevances, standing.relevance.is_weak && is_unlikely))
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
