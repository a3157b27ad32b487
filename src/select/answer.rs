//! What is printed with a sentence that answers a query: its lead-in, its code, its row,
//! its sequel.

use std::iter::successors;

use crate::discourse::Needs;
use crate::document::Aside;
use crate::text::{Corpus, SentenceId};

/// A brief of no set length has at most this many answers.
const MOST_ANSWERS: usize = 3;
/// Nor has it one with less than this share of the best one's relevance.
const LEAST_SHARE: f64 = 0.4;
/// In another document, the same words are more often about something else.
const LEAST_SHARE_ELSEWHERE: f64 = 0.7;
/// How many sentences and cells of a row are looked at on each side.
const ROW_REACH: usize = 12;

/// Whether a brief of no set length stops before an answer that scores `gap` below the best.
pub(super) fn is_enough(answers: usize, gap: f64) -> bool {
    // Relevance adds from 0 to 1 to a score.
    answers >= MOST_ANSWERS || 1.0 - gap < LEAST_SHARE
}

/// Whether such a brief passes over `span`, which scores `gap` below `best`.
pub(super) fn is_stray(corpus: &Corpus, span: SentenceId, best: SentenceId, gap: f64) -> bool {
    corpus.spans[span].document != corpus.spans[best].document && 1.0 - gap < LEAST_SHARE_ELSEWHERE
}

/// The sentence that introduces a block of code, or the code that a sentence introduces.
pub(super) fn code_or_lead_in(corpus: &Corpus, span: SentenceId) -> Option<SentenceId> {
    let is_code = corpus.is_code(span);
    let other = corpus.beside(span, if is_code { -1 } else { 1 })?;
    (corpus.is_code(other) != is_code && !corpus.is_heading(other)).then_some(other)
}

/// In a row that has prose, its data and, for a match in those, the first sentence.
pub(super) fn rest_of_row(corpus: &Corpus, span: SentenceId) -> Vec<SentenceId> {
    let is_joined = |earlier: SentenceId, later: SentenceId| {
        corpus.spans[earlier].block == corpus.spans[later].block
            || corpus.document(later).continues_row(corpus.block(later))
    };
    let before = |&own: &SentenceId| corpus.beside(own, -1).filter(|&other| is_joined(other, own));
    let after = |&own: &SentenceId| corpus.beside(own, 1).filter(|&other| is_joined(own, other));
    let first = successors(Some(span), before).take(ROW_REACH).last();
    let row = successors(first, after).take(2 * ROW_REACH);
    let is_data = |own: &SentenceId| corpus.aside(*own) == Some(Aside::Table);
    let prose = row.clone().find(|&own| corpus.is_body(own)).filter(|_| is_data(&span));
    row.filter(is_data).chain(prose).collect()
}

/// The next sentence, if it goes on about `sentence`.
pub(super) fn sequel(corpus: &Corpus, sentence: SentenceId, needs: &Needs) -> Option<SentenceId> {
    let block = |own: SentenceId| corpus.spans[own].block;
    let next = corpus.beside(sentence, 1).filter(|&next| block(next) == block(sentence))?;
    needs.passage(next, |_| false)?.contains(&sentence).then_some(next)
}
