//! What is printed with a sentence that answers a query: its lead-in, its code, its sequel.

use crate::discourse::Needs;
use crate::text::{Analysis, SentenceId};

/// A brief of no set length has at most this many answers.
const MOST_ANSWERS: usize = 3;
/// Nor has it one with less than this share of the best one's relevance.
const LEAST_SHARE: f64 = 0.4;

/// Whether a brief of no set length stops before an answer that scores `gap` below the best.
pub(super) fn is_enough(answers: usize, gap: f64) -> bool {
    // Relevance adds from 0 to 1 to a score.
    answers >= MOST_ANSWERS || 1.0 - gap < LEAST_SHARE
}

pub(super) struct Companions<'a> {
    analysis: &'a Analysis<'a>,
    reading_order: Vec<SentenceId>,
}

impl<'a> Companions<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        Self { analysis, reading_order: analysis.reading_order() }
    }

    /// The sentence that introduces a block of code, or the code that a sentence introduces.
    pub fn code_or_lead_in(&self, span: SentenceId) -> Option<SentenceId> {
        let is_code = |own: SentenceId| self.analysis.is_code(own);
        if is_code(span) {
            self.beside(span, -1).filter(|&own| !is_code(own))
        } else {
            self.beside(span, 1).filter(|&own| is_code(own))
        }
    }

    /// The next sentence, if it goes on about `sentence`.
    pub fn sequel(&self, sentence: SentenceId, needs: &Needs) -> Option<SentenceId> {
        let block = |own: SentenceId| self.analysis.spans[own].block;
        let next = self.beside(sentence, 1).filter(|&next| block(next) == block(sentence))?;
        needs.passage(next, |_| false)?.contains(&sentence).then_some(next)
    }

    fn beside(&self, span: SentenceId, distance: isize) -> Option<SentenceId> {
        let analysis = self.analysis;
        let &other =
            self.reading_order.get(analysis.position(span).checked_add_signed(distance)?)?;
        let is_near = analysis.spans[other].document == analysis.spans[span].document;
        (is_near && !analysis.is_heading(other)).then_some(other)
    }
}
