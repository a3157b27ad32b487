//! The keyword method (Yadav, Kumar and Pathre, 2020): a sentence scores the sum of the
//! TextRank scores of its distinct words.

use crate::keywords::{DEFAULT_WINDOW, word_scores};
use crate::rank::ranker::{Context, Ranker, Scores};
use crate::text::{PartOfSpeech, SentenceId, TermId, tag};

pub(super) struct Keyword;

impl Ranker for Keyword {
    fn score(&self, context: &Context) -> Scores {
        let (corpus, wanted) = (context.corpus, [PartOfSpeech::Noun, PartOfSpeech::Verb]);
        let word_scores =
            word_scores(corpus, &tag(corpus), &wanted, DEFAULT_WINDOW, context.tuning.damping);
        let mut last_seen = vec![None; word_scores.len()];
        let score = |&sentence: &SentenceId| {
            let is_new = |&term: &TermId| last_seen[term].replace(sentence) != Some(sentence);
            corpus.terms(sentence).filter(is_new).map(|term| word_scores[term]).sum()
        };
        context.candidates.iter().map(score).collect::<Vec<f64>>().into()
    }
}
