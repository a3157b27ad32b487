//! What a method is given, and what it gives back.

use std::sync::Arc;

use super::duplicates::Duplicates;
use super::matrix::Matrix;
use super::tuning::Tuning;
use super::{Criteria, Goal, Rankings};
use crate::discourse::Discourse;
use crate::support::cache::Cached;
use crate::support::rows::{Buckets, TASK_ROWS};
use crate::support::{pagerank, parallel};
use crate::text::{Corpus, SentenceId, TermId};

/// A way to score sentences.
pub(super) trait Ranker: Sync {
    fn score(&self, context: &Context) -> Scores;

    /// Whether duplicates are dropped from a single document too. In a merge they always are.
    fn prunes_duplicates(&self) -> bool {
        false
    }

    /// Whether a sentence that cannot stand alone is kept from opening or padding a summary.
    fn minds_roles(&self) -> bool {
        false
    }

    /// How many sentences to keep when no length is set, if the method has a rule for that.
    fn default_count(&self, _scores: &[f64]) -> Option<usize> {
        None
    }
}

pub(super) struct Scores {
    /// One for each candidate. Higher is better, and any finite value will do.
    pub values: Vec<f64>,
    /// The candidates that the method found to resemble no other.
    pub isolated: Vec<SentenceId>,
}

impl From<Vec<f64>> for Scores {
    fn from(values: Vec<f64>) -> Self {
        Self { values, isolated: Vec::new() }
    }
}

/// A text to be ranked. What not every method needs is worked out at its first use.
pub(super) struct Context<'a> {
    pub corpus: &'a Corpus,
    pub discourse: &'a Discourse,
    pub tuning: Tuning,
    pub goal: Goal,
    /// The sentences to score, in document order: all but the duplicates.
    pub candidates: Vec<SentenceId>,
    pub duplicates: Arc<Duplicates>,
    rankings: &'a Rankings,
    matrix: Cached<Arc<Matrix>>,
}

impl<'a> Context<'a> {
    pub fn new(rankings: &'a Rankings, criteria: Criteria) -> Self {
        let (discourse, duplicates) = (&rankings.discourse, rankings.duplicates(criteria));
        let (corpus, Criteria { tuning, goal, .. }) = (&*discourse.corpus, criteria);
        let mut candidates: Vec<SentenceId> = corpus.sentences().collect();
        candidates.retain(|&sentence| duplicates.original(sentence).is_none());
        Self {
            corpus,
            discourse,
            tuning,
            goal,
            candidates,
            duplicates,
            rankings,
            matrix: Cached::default(),
        }
    }

    pub fn into_sentences(self) -> (&'a Corpus, Vec<SentenceId>, Arc<Duplicates>) {
        (self.corpus, self.candidates, self.duplicates)
    }

    pub fn matrix(&self) -> &Matrix {
        self.matrix.get_or_init(|| self.rankings.matrix())
    }

    /// How often each term occurs in the text.
    pub fn term_counts(&self) -> Vec<u32> {
        self.corpus.term_counts(self.corpus.sentences())
    }

    /// Each term's share of all terms in the text.
    pub fn term_probabilities(&self) -> Vec<f64> {
        let counts = self.term_counts();
        let total = f64::from(counts.iter().sum::<u32>().max(1));
        counts.into_iter().map(|count| f64::from(count) / total).collect()
    }

    /// Each candidate's distinct terms in order of their numbers, with their counts.
    pub fn bags_of_terms(&self) -> Vec<&'a [(TermId, u32)]> {
        let bags = self.corpus.term_bags();
        self.candidates.iter().map(|&sentence| bags.row(sentence)).collect()
    }

    /// For each term, the positions of the candidates that have it, and how often they do.
    pub fn postings(&self, bags: &[&[(TermId, u32)]]) -> Buckets<(usize, u32)> {
        let entries = bags
            .iter()
            .enumerate()
            .flat_map(|(index, bag)| bag.iter().map(move |&(term, count)| (term, (index, count))));
        Buckets::new(self.corpus.vocabulary.term_count(), entries)
    }

    /// PageRank over the candidates. `weigh` is as for [`pagerank::classic`], both ways alike.
    pub fn pagerank(&self, weigh: impl Fn(&[f64]) -> Vec<f64>) -> Vec<f64> {
        let count = self.candidates.len();
        let totals = weigh(&vec![1.0; count]);
        let mut scores = pagerank::classic(&totals, self.tuning.damping, weigh);
        for ((score, total), &sentence) in scores.iter_mut().zip(totals).zip(&self.candidates) {
            // Its only neighbours were its copies, and a closed circle keeps the mean score.
            if total <= 0.0 && self.duplicates.sources[sentence] > 1 {
                *score = (count as f64).recip();
            }
        }
        scores
    }

    /// `work` applied to each candidate, on all threads.
    pub fn map<R: Send>(&self, work: impl Fn(SentenceId) -> R + Sync + Send) -> Vec<R> {
        parallel::tabulate(self.candidates.len(), TASK_ROWS, |index| work(self.candidates[index]))
    }
}
