//! The offers of a brief that answers a query: each match with its lead-in, its code, its row and
//! its sequel.

use std::iter::successors;

use super::brief::{Brief, MOST_MISSES};
use super::fill::{Offers, Passage, Progress};
use crate::discourse::{is_question, likely_correction};
use crate::document::Aside;
use crate::query::Match;
use crate::support::typography::{ends_in_stop, is_lead_in};
use crate::text::{Corpus, SentenceId};

/// A brief of no set length has at most this many answers.
const MOST_ANSWERS: usize = 3;
/// Each of them has at least this share of the best one's relevance.
const LEAST_SHARE: f64 = 0.4;
/// In another document than the best one's, the same words are more often about something else.
const LEAST_SHARE_ELSEWHERE: f64 = 0.7;
/// How many sentences and cells of a row are looked at on each side.
const ROW_REACH: usize = 12;

/// Offers the matches, the best first: each in its passage or, if that does not fit, with only what
/// it leans on, or alone.
pub(super) struct Answers<'r, 'a> {
    brief: &'r mut Brief<'a>,
    /// Whether only the best few are wanted, because no length is set.
    wants_few: bool,
    /// Whether those beyond the best few have their passages too.
    completes_all: bool,
    matches: std::slice::Iter<'a, Match>,
    answer_count: usize,
    /// The match on offer, and what is offered with it. That is emptied once it is taken.
    answer: SentenceId,
    offered: Vec<SentenceId>,
}

impl<'r, 'a> Answers<'r, 'a> {
    pub fn all(brief: &'r mut Brief<'a>, completes_all: bool) -> Self {
        let matches = brief.standing.relevance.matches.iter();
        let (wants_few, answer_count, answer, offered) = Default::default();
        Self { brief, completes_all, wants_few, matches, answer_count, answer, offered }
    }

    pub fn few(brief: &'r mut Brief<'a>) -> Self {
        Self { wants_few: true, ..Self::all(brief, true) }
    }

    fn next_match(&mut self, progress: &Progress) -> Option<SentenceId> {
        let standing = self.brief.standing;
        let document = |span: SentenceId| standing.corpus().spans[span].document;
        let best_document = document(standing.relevance.matches.first()?.span);
        loop {
            let &Match { span, share, .. } = self.matches.next()?;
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
        // An item may match only through its lead-in, and then the other items answer as well.
        let lead_in = passage
            .iter()
            .copied()
            .find(|&member| self.wants_few && is_lead_in(corpus.raw(member)));
        passage.extend(
            lead_in.and_then(|lead_in| self.brief.complete(lead_in, progress)).unwrap_or_default(),
        );
        let sequel = sequel(self.brief, answer).filter(|_| self.wants_few);
        let added = code_or_lead_in(corpus, answer).into_iter().chain(sequel);
        let added = added
            .chain(rest_of_row(corpus, answer))
            .chain(likely_correction(corpus, answer))
            .chain(reply(corpus, answer))
            .chain(address(corpus, answer));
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
            let needed = self.brief.needs.passage(self.answer, |needed| progress.is_taken[needed]);
            self.offered = needed
                .filter(|needed| needed.len() < self.offered.len())
                .unwrap_or(vec![self.answer]);
        } else {
            self.answer = self.next_match(progress).filter(|_| progress.misses <= MOST_MISSES)?;
            let is_good =
                |found: Match| found.share >= LEAST_SHARE && self.answer_count < MOST_ANSWERS;
            self.offered = match self.completes_all
                || self.brief.standing.as_match(self.answer).is_some_and(is_good)
            {
                true => self.passage(self.answer, progress),
                false => vec![self.answer],
            };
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

/// What follows a question of the text itself, which is no answer alone.
fn reply(corpus: &Corpus, span: SentenceId) -> Option<SentenceId> {
    corpus.beside(span, 1).filter(|&next| is_question(corpus.raw(span)) && corpus.is_body(next))
}

/// The address on a line of its own that an unfinished sentence ends in.
fn address(corpus: &Corpus, span: SentenceId) -> Option<SentenceId> {
    let is_address =
        |&next: &SentenceId| corpus.raw(next).contains("://") && !corpus.raw(next).contains(' ');
    corpus.beside(span, 1).filter(|_| !ends_in_stop(corpus.raw(span))).filter(is_address)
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

/// The next sentence, if it goes on about `sentence`, or has a term of the query which that lacks.
fn sequel(brief: &Brief, sentence: SentenceId) -> Option<SentenceId> {
    let corpus = brief.standing.corpus();
    let block = |span: SentenceId| corpus.spans[span].block;
    let next = corpus.beside(sentence, 1).filter(|&next| block(next) == block(sentence))?;
    let has = |span, term| corpus.terms(span).any(|other| other == term);
    let completes =
        brief.standing.relevance.terms.iter().any(|&term| has(next, term) && !has(sentence, term));
    (completes || brief.needs.passage(next, |_| false)?.contains(&sentence)).then_some(next)
}
