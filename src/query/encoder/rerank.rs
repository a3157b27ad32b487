//! Reordering the best candidates for an answer by what a cross-encoder makes of them.

use super::CrossEncoder;
use crate::rank::Ranking;
use crate::support::error::Result;
use crate::text::{Corpus, SentenceId};

/// The time that a question takes grows in step with this.
const CANDIDATES: usize = 24;
/// A candidate this far below the best in log-odds has 1/e of the best one's lead over the rest.
const LOG_ODDS_SCALE: f64 = 4.0;
/// Keeps the worst candidate above the rest after rounding.
const SMALLEST_LEAD: f64 = 1e-4;

/// Puts the best sentences of `ranking` in the model's order, above all others, and returns
/// whether it did. Without `has_matches`, it does so only if the model finds a likely answer.
/// If the model fails, the ranking stays as it was.
pub(crate) fn rerank(
    model: &CrossEncoder,
    corpus: &Corpus,
    query: &str,
    has_matches: bool,
    ranking: &mut Ranking,
) -> Result<bool> {
    let best_first = ranking.best_first();
    let (candidates, rest) = best_first.split_at(best_first.len().min(CANDIDATES));
    let log_odds = log_odds(model, corpus, query, candidates)?;
    let best = log_odds.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    ranking.is_match_weak &= best <= 0.0;
    if !has_matches {
        if best <= 0.0 {
            return Ok(false);
        }
        // The method's scores have a scale of their own, and must not pass for matches.
        let largest = ranking.scores.iter().copied().fold(Ranking::BEST_UNMATCHED, f64::max);
        ranking.scores.iter_mut().for_each(|score| *score *= Ranking::BEST_UNMATCHED / largest);
    }
    let floor = rest.iter().map(|&own| ranking.scores[own]).fold(Ranking::BEST_UNMATCHED, f64::max);
    for (&candidate, own) in candidates.iter().zip(log_odds) {
        ranking.scores[candidate] = floor + SMALLEST_LEAD + ((own - best) / LOG_ODDS_SCALE).exp();
    }
    ranking.round();
    Ok(true)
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
        passages.extend(before.map(|own| format!("{} {alone}", corpus.printed(own))));
        passages.push(alone.into_owned());
        readings.push(first..passages.len());
    }
    let scores = model.scores(query, &passages)?;
    let mean = |scores: &[f32]| f64::from(scores.iter().sum::<f32>()) / scores.len() as f64;
    Ok(readings.into_iter().map(|own| mean(&scores[own])).collect())
}
