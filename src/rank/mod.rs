//! A corpus to a score for each sentence. Every method passes through the same stages.

mod agreement;
mod duplicates;
mod isolation;
mod matrix;
mod methods;
mod ranker;
mod ranking;
mod similarity_join;
mod tuning;

use std::sync::Arc;

pub(crate) use duplicates::Duplicates;
pub use methods::Method;
#[cfg(any(test, feature = "training"))]
pub use methods::salience::training;
pub(crate) use ranking::Ranking;
pub use ranking::Status;
pub use tuning::Tuning;

use crate::discourse::{Discourse, Role};
use crate::support::cache::{Cached, Recent};
use matrix::Matrix;
use ranker::{Context, Scores};

/// A sentence that cannot open a summary stays this share below one that can.
const BELOW_OPENER: f64 = 0.001;

/// A longer text gives the memory of its matrix back once it is ranked.
const MOST_SENTENCES_WITH_MATRIX: usize = 100_000;

/// What the sentences are ranked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// To resemble the text, as each method defines that.
    Resemble,
    /// To be read instead of the text. Under any method, nothing is then said twice, and the best
    /// sentence is one that stands alone.
    Inform,
}

/// Everything that decides a ranking of a given corpus.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Criteria {
    pub method: Method,
    pub tuning: Tuning,
    pub goal: Goal,
}

/// The rankings of one corpus, and what they share. Each is worked out at its first use.
#[derive(Debug)]
pub(crate) struct Rankings {
    pub discourse: Discourse,
    matrix: Recent<(), Arc<Matrix>>,
    /// By the cosine from which sentences are duplicates; with none, no sentence is one.
    duplicates: Recent<Option<f64>, Arc<Duplicates>>,
    rankings: Recent<Criteria, Arc<Ranking>>,
}

impl Rankings {
    pub fn new(discourse: Discourse) -> Self {
        let (matrix, duplicates, rankings) = Default::default();
        Self { discourse, matrix, duplicates, rankings }
    }

    pub fn matrix(&self) -> Arc<Matrix> {
        self.matrix.get_or_init((), || Arc::new(Matrix::new(&self.discourse.corpus)))
    }

    /// The sentences that a ranking by `criteria` leaves out as repeats.
    pub fn duplicates(&self, criteria: Criteria) -> Arc<Duplicates> {
        let corpus = &self.discourse.corpus;
        let is_pruned = criteria.goal == Goal::Inform
            || criteria.method.ranker().prunes_duplicates()
            || corpus.documents.len() > 1;
        let threshold = is_pruned.then_some(criteria.tuning.max_similarity);
        self.duplicates.get_or_init(threshold, || {
            Arc::new(match threshold {
                Some(threshold) => {
                    let matrix = Cached::default();
                    Duplicates::find(corpus, || &**matrix.get_or_init(|| self.matrix()), threshold)
                }
                None => Duplicates::none(corpus),
            })
        })
    }

    /// How well each sentence stands alone, or nothing if a ranking by `criteria` ignores that.
    pub fn roles(&self, criteria: Criteria) -> &[Role] {
        let minds_roles = criteria.goal == Goal::Inform || criteria.method.ranker().minds_roles();
        if minds_roles { self.discourse.roles() } else { &[] }
    }

    pub fn get(&self, criteria: Criteria) -> Arc<Ranking> {
        self.rankings.get_or_init(criteria, || Arc::new(self.rank(criteria)))
    }

    fn rank(&self, criteria: Criteria) -> Ranking {
        let (ranker, context) = (criteria.method.ranker(), Context::new(self, criteria));
        let Scores { values, isolated } = ranker.score(&context);
        let (corpus, candidates, duplicates) = context.into_sentences();
        if corpus.sentence_count > MOST_SENTENCES_WITH_MATRIX {
            self.matrix.clear();
        }

        let mut scores = vec![0.0; corpus.sentence_count];
        let mut statuses = vec![Status::Duplicate; corpus.sentence_count];
        for (sentence, score) in candidates.into_iter().zip(values) {
            scores[sentence] = reward_copies(score, duplicates.sources[sentence]);
            statuses[sentence] = Status::Ranked;
        }
        isolated.into_iter().for_each(|sentence| statuses[sentence] = Status::Isolated);
        keep_openers_first(&mut scores, self.roles(criteria));
        Ranking::new(scores, statuses, ranker)
    }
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
