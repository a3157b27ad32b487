//! Telling what a document says from what surrounds it.
//!
//! What a format states comes first, then a few sure signs, then a fitted model.

mod features;
mod model;
mod signs;
pub mod training;

use super::form::lists_of;
use crate::document::Aside;
use crate::language::Lists;
use crate::text::{Corpus, SentenceId};
use features::Evidence;
use model::Model;

/// The model must be this sure. Dropping content is worse than keeping junk.
const LEAST_PROBABILITY: f32 = 0.7;
/// It must be surer of a sentence that decides or exclaims, and in a text of fewer sentences than
/// this, where it has little to compare with.
const NEAR_CERTAINTY: f32 = 0.95;
const FEWEST_SENTENCES: usize = 12;
/// It may be less sure where words such as "unsubscribe" crowd, as few of its texts had a footer.
const LEAST_FOR_NOTICE: f32 = 0.3;
const FEWEST_NOTICE_WORDS: usize = 2;
const WORDS_PER_NOTICE_WORD: usize = 8;
/// If it doubts more than this share of a document's words, that is what the document is: a
/// licence, a list or a log.
const MOST_DOUBTED_SHARE: f64 = 0.7;

/// For each sentence and heading, the kind of aside that it is, if any.
pub(super) fn find(corpus: &Corpus) -> Vec<Option<Aside>> {
    let mut asides = signs::find(corpus);
    let probabilities = Model::embedded().probabilities(&Evidence::new(corpus, &asides));
    for sentences in corpus.sentences_by_document() {
        let is_short = sentences.len() < FEWEST_SENTENCES;
        let is_doubted = |&own: &SentenceId| {
            probabilities[own] >= LEAST_FOR_NOTICE
                && probabilities[own] >= least_probability(corpus, own, is_short)
        };
        let open = SentenceId::range(sentences).filter(|&own| asides[own].is_none());
        let doubted: Vec<SentenceId> = open.clone().filter(is_doubted).collect();
        let words = |sentence: SentenceId| corpus.word_ids(sentence).len() as f64;
        if doubted.iter().copied().map(words).sum::<f64>()
            <= MOST_DOUBTED_SHARE * open.map(words).sum::<f64>()
        {
            doubted.into_iter().for_each(|own| asides[own] = Some(likeliest_kind(corpus, own)));
        }
    }
    asides
}

fn least_probability(corpus: &Corpus, sentence: SentenceId, is_in_short_text: bool) -> f32 {
    let on = |list| corpus.words(sentence).filter(|word| word.traits.lists.contains(list)).count();
    let (notices, words) = (on(Lists::NOTICE), corpus.word_ids(sentence).len());
    let is_notice = notices >= FEWEST_NOTICE_WORDS && notices * WORDS_PER_NOTICE_WORD >= words;
    let is_emphatic = on(Lists::DECISION) > 0 || corpus.raw(sentence).ends_with('!');
    match (is_in_short_text || is_emphatic, is_notice) {
        (true, false) => NEAR_CERTAINTY,
        (false, true) => LEAST_FOR_NOTICE,
        _ => LEAST_PROBABILITY,
    }
}

/// The model knows only that a sentence is an aside. Its words may tell which kind.
fn likeliest_kind(corpus: &Corpus, sentence: SentenceId) -> Aside {
    let lists = lists_of(corpus, sentence);
    if lists.intersects(Lists::BOILERPLATE | Lists::NOTICE) {
        Aside::Notice
    } else if lists.contains(Lists::FILLER) {
        Aside::Filler
    } else {
        Aside::Other
    }
}
