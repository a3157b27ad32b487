//! The keyword method (Yadav, Kumar and Pathre, 2020): a sentence scores the sum of the
//! TextRank scores of its distinct words.

use crate::keywords::{DEFAULT_WINDOW, word_scores};
use crate::rank::ranker::{Context, Ranker, Scores};
use crate::text::{PartOfSpeech, TermId};

pub(super) struct Keyword;

impl Ranker for Keyword {
    fn score(&self, context: &Context) -> Scores {
        let (corpus, wanted) = (context.corpus, [PartOfSpeech::Noun, PartOfSpeech::Verb]);
        let word_scores =
            word_scores(corpus, corpus.tags(), &wanted, DEFAULT_WINDOW, context.tuning.damping);
        let bags = corpus.term_bags();
        let add = |sum: f64, &(term, _): &(TermId, u32)| sum + word_scores[term];
        context.map(|sentence| bags.row(sentence).iter().fold(0.0, add)).into()
    }
}
