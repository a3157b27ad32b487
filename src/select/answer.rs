//! The offers of a brief that answers a query: each match with its lead-in, its code, its row and
//! its sequel.

use std::iter::successors;

use super::brief::{Brief, MOST_MISSES};
use super::fill::{Offers, Passage, Progress};
use crate::discourse::Needs;
use crate::document::Aside;
use crate::query::Match;
use crate::text::{Corpus, SentenceId};

/// A brief of no set length has at most this many answers.
const MOST_ANSWERS: usize = 3;
/// Each of them has at least this share of the best one's relevance.
const LEAST_SHARE: f64 = 0.4;
/// In another document than the best one's, the same words are more often about something else.
const LEAST_SHARE_ELSEWHERE: f64 = 0.7;
/// How many sentences and cells of a row are looked at on each side.
const ROW_REACH: usize = 12;

/// Offers the matches, the best first: each in its passage and, if that does not fit, alone.
pub(super) struct Answers<'r, 'a> {
    brief: &'r mut Brief<'a>,
    /// Whether only the best few are wanted, because no length is set.
    wants_few: bool,
    matches: std::slice::Iter<'a, Match>,
    answer_count: usize,
    /// The match on offer, and what is offered with it. That is emptied once it is taken.
    answer: SentenceId,
    offered: Vec<SentenceId>,
}

impl<'r, 'a> Answers<'r, 'a> {
    pub fn all(brief: &'r mut Brief<'a>) -> Self {
        let matches = brief.standing.relevance.matches.iter();
        let (wants_few, answer_count, answer, offered) = Default::default();
        Self { brief, wants_few, matches, answer_count, answer, offered }
    }

    pub fn few(brief: &'r mut Brief<'a>) -> Self {
        Self { wants_few: true, ..Self::all(brief) }
    }

    fn next_match(&mut self, progress: &Progress) -> Option<SentenceId> {
        let standing = self.brief.standing;
        let document = |span: SentenceId| standing.corpus().spans[span].document;
        let best_document = document(standing.relevance.matches.first()?.span);
        loop {
            let &Match { span, share } = self.matches.next()?;
            if self.wants_few && (self.answer_count >= MOST_ANSWERS || share < LEAST_SHARE) {
                return None;
            }
            let is_stray = document(span) != best_document && share < LEAST_SHARE_ELSEWHERE;
            if !(self.wants_few && is_stray) && self.brief.lacks(span, progress) {
                return Some(span);
            }
        }
    }

    fn passage(&self, answer: SentenceId, progress: &Progress) -> Vec<SentenceId> {
        let (standing, corpus) = (self.brief.standing, self.brief.standing.corpus());
        let mut passage = self.brief.complete(answer, progress).unwrap_or(vec![answer]);
        let sequel = sequel(corpus, answer, &self.brief.needs).filter(|_| self.wants_few);
        let added = code_or_lead_in(corpus, answer).into_iter().chain(sequel);
        let added = added.chain(rest_of_row(corpus, answer));
        let is_new = |&span: &SentenceId| !progress.is_taken[span] && !standing.is_duplicate(span);
        passage.extend(added.filter(is_new));
        passage.sort_unstable_by_key(|&span| corpus.position(span));
        passage.dedup();
        passage
    }
}

impl Offers for Answers<'_, '_> {
    fn next(&mut self, progress: &Progress) -> Option<Passage<'_>> {
        if self.offered.len() > 1 {
            self.offered = vec![self.answer];
        } else {
            self.answer = self.next_match(progress).filter(|_| progress.misses <= MOST_MISSES)?;
            self.offered = self.passage(self.answer, progress);
        }
        Some(Passage::new(&self.offered))
    }

    fn confirm(&mut self) -> bool {
        self.brief.coverage.take(self.answer);
        self.answer_count += 1;
        self.offered.clear();
        true
    }
}

/// The sentence that introduces a block of code, or the code that a sentence introduces.
fn code_or_lead_in(corpus: &Corpus, span: SentenceId) -> Option<SentenceId> {
    let is_code = corpus.is_code(span);
    let other = corpus.beside(span, if is_code { -1 } else { 1 })?;
    (corpus.is_code(other) != is_code && !corpus.is_heading(other)).then_some(other)
}

/// In a row that has prose, its data and, for a match in those, the first sentence.
fn rest_of_row(corpus: &Corpus, span: SentenceId) -> Vec<SentenceId> {
    let is_joined = |earlier: SentenceId, later: SentenceId| {
        corpus.spans[earlier].block == corpus.spans[later].block
            || corpus.document(later).continues_row(corpus.block(later))
    };
    let before = |&cell: &SentenceId| corpus.beside(cell, -1).filter(|&left| is_joined(left, cell));
    let after = |&cell: &SentenceId| corpus.beside(cell, 1).filter(|&right| is_joined(cell, right));
    let first = successors(Some(span), before).take(ROW_REACH).last();
    let row = successors(first, after).take(2 * ROW_REACH);
    let is_data = |cell: &SentenceId| corpus.aside(*cell) == Some(Aside::Table);
    let prose = row.clone().find(|&cell| corpus.is_body(cell)).filter(|_| is_data(&span));
    row.filter(is_data).chain(prose).collect()
}

/// The next sentence, if it goes on about `sentence`.
fn sequel(corpus: &Corpus, sentence: SentenceId, needs: &Needs) -> Option<SentenceId> {
    let block = |span: SentenceId| corpus.spans[span].block;
    let next = corpus.beside(sentence, 1).filter(|&next| block(next) == block(sentence))?;
    needs.passage(next, |_| false)?.contains(&sentence).then_some(next)
}
