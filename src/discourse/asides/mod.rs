//! Telling what a document says from what surrounds it.
//!
//! What a format states comes first, then a few sure signs, then a fitted model.

mod features;
mod model;
mod signs;
#[cfg(any(test, feature = "training"))]
pub mod training;

use super::form::lists_of;
use crate::document::Aside;
use crate::language::Lists;
use crate::text::{Corpus, SentenceId};
use features::Evidence;
use model::Model;

/// The probability from which a sentence is an aside. Dropping content is worse than keeping junk.
const THRESHOLD: f32 = 0.7;
/// The threshold for a sentence that decides or exclaims, and for any sentence of a short text,
/// where the model has little to compare with.
const STRICT_THRESHOLD: f32 = 0.95;
const SHORT_TEXT_SENTENCES: usize = 12;
/// The threshold for a sentence that is crowded with words such as "unsubscribe". It is low because
/// few training texts had a footer.
const NOTICE_THRESHOLD: f32 = 0.3;
const FEWEST_NOTICE_WORDS: usize = 2;
const WORDS_PER_NOTICE_WORD: usize = 8;
/// If the model would set aside more than this share of a document's words, it is ignored: the
/// document is itself a licence, a list or a log.
const MOST_DOUBTED_SHARE: f64 = 0.7;

/// For each sentence and heading, the kind of aside that it is, if any.
pub(super) fn find(corpus: &Corpus) -> Vec<Option<Aside>> {
    let mut asides = signs::find(corpus);
    let probabilities = Model::embedded().probabilities(&Evidence::new(corpus, &asides));
    for sentences in corpus.sentences_by_document() {
        let is_short = sentences.len() < SHORT_TEXT_SENTENCES;
        let is_doubted = |&sentence: &SentenceId| {
            probabilities[sentence] >= NOTICE_THRESHOLD
                && probabilities[sentence] >= threshold(corpus, sentence, is_short)
        };
        let undecided = SentenceId::range(sentences).filter(|&sentence| asides[sentence].is_none());
        let doubted: Vec<SentenceId> = undecided.clone().filter(is_doubted).collect();
        let words = |sentence: SentenceId| corpus.word_ids(sentence).len() as f64;
        if doubted.iter().copied().map(words).sum::<f64>()
            <= MOST_DOUBTED_SHARE * undecided.map(words).sum::<f64>()
        {
            doubted
                .into_iter()
                .for_each(|sentence| asides[sentence] = Some(likeliest_kind(corpus, sentence)));
        }
    }
    asides
}

fn threshold(corpus: &Corpus, sentence: SentenceId, is_in_short_text: bool) -> f32 {
    let on = |list| corpus.words(sentence).filter(|word| word.is_on(list)).count();
    let (notices, words) = (on(Lists::NOTICE), corpus.word_ids(sentence).len());
    let is_notice = notices >= FEWEST_NOTICE_WORDS && notices * WORDS_PER_NOTICE_WORD >= words;
    let is_refusal = on(Lists::NEGATION) > 0 && on(Lists::FILLER) > 0;
    let is_emphatic = on(Lists::DECISION | Lists::VERDICT) > 0
        || is_refusal
        || corpus.raw(sentence).ends_with('!');
    match (is_in_short_text || is_emphatic, is_notice) {
        (true, false) => STRICT_THRESHOLD,
        (false, true) => NOTICE_THRESHOLD,
        _ => THRESHOLD,
    }
}

/// The model knows only that a sentence is an aside. Its words may tell which kind.
fn likeliest_kind(corpus: &Corpus, sentence: SentenceId) -> Aside {
    let lists = lists_of(corpus, sentence);
    if lists.intersects(Lists::BOILERPLATE | Lists::NOTICE) {
        Aside::Notice
    } else if lists.contains(Lists::FILLER) && !lists.contains(Lists::NEGATION) {
        Aside::Filler
    } else {
        Aside::Other
    }
}
