//! An [`Analysis`] to a score for each sentence. Every method passes through the same stages.

mod agreement;
mod duplicates;
mod isolation;
mod matrix;
mod methods;
mod ranker;
mod ranking;
mod similarity_join;
mod tuning;

pub(crate) use matrix::Matrix;
pub use methods::Method;
pub use methods::salience::training;
pub(crate) use ranking::Ranking;
pub use ranking::Status;
pub use tuning::Tuning;

use crate::discourse::Role;
use crate::text::Analysis;
use duplicates::Duplicates;
use ranker::{Context, Scores};

/// A sentence that cannot open a summary stays this share below one that can.
const BELOW_OPENER: f64 = 0.001;

pub(crate) fn rank(analysis: &Analysis, method: Method, tuning: Tuning, is_brief: bool) -> Ranking {
    let ranker = method.ranker();
    let is_pruned = is_brief || ranker.prunes_duplicates() || analysis.documents.len() > 1;
    let mut context = Context::new(analysis, tuning, is_pruned);
    context.is_brief = is_brief;
    let Scores { values, isolated } = ranker.score(&context);
    let roles = if is_brief || ranker.minds_roles() {
        context.discourse().roles.clone()
    } else {
        Vec::new()
    };
    let (candidates, Duplicates { originals, sources }) = context.finish();

    let mut scores = vec![0.0; analysis.sentence_count];
    let mut statuses = vec![Status::Duplicate; analysis.sentence_count];
    for (&sentence, score) in candidates.iter().zip(values) {
        scores[sentence] = reward_copies(score, sources[sentence]);
        statuses[sentence] = Status::Ranked;
    }
    isolated.into_iter().for_each(|sentence| statuses[sentence] = Status::Isolated);
    keep_openers_first(&mut scores, &roles);

    let mut ranking = Ranking {
        scores,
        statuses,
        originals,
        roles,
        is_pruned,
        own_length: None,
        is_match_weak: false,
    };
    ranking.round();
    ranking.own_length = ranker.own_length(&ranking.scores);
    ranking
}

/// What several documents say ranks higher, whatever the sign of its score.
fn reward_copies(score: f64, documents: u32) -> f64 {
    if score < 0.0 { score / f64::from(documents) } else { score * f64::from(documents) }
}

/// Ranks each sentence that cannot open a summary below some whole sentence before it.
fn keep_openers_first(scores: &mut [f64], roles: &[Role]) {
    // A score of 0 is a duplicate's, which is never printed.
    let is_opener = |role: &Role, score: f64| *role == Role::Whole && score != 0.0;
    let openers = roles.iter().zip(&*scores).filter(|&(role, &score)| is_opener(role, score));
    let Some(mut best_so_far) = openers.map(|(_, &score)| score).reduce(f64::min) else { return };
    for (score, role) in scores.iter_mut().zip(roles) {
        if is_opener(role, *score) {
            best_so_far = best_so_far.max(*score);
        } else if *score != 0.0 {
            *score = score.min((1.0 - BELOW_OPENER.copysign(best_so_far)) * best_so_far);
        }
    }
}
