//! What sentences use of a length, in its unit.

use super::sections::Heading;
use crate::text::SentenceId;

pub(crate) trait Costs {
    /// What taking `sentence` would add, unless that is more than `left`.
    fn of_next(&mut self, sentence: SentenceId, left: usize) -> Option<usize>;

    /// The sum of what each of `sentences` would add alone, unless that is more than `left`.
    fn of_each(&mut self, sentences: &[SentenceId], left: usize) -> Option<usize> {
        sentences.iter().try_fold(0, |sum, &next| Some(sum + self.of_next(next, left - sum)?))
    }

    /// Notes that `sentence` is taken. What it shares with others, such as a heading, is now paid.
    fn take(&mut self, _sentence: SentenceId) {}

    /// What `chosen` use when printed together, under the `headings` of an outline.
    fn of_all(&self, headings: &[Heading], chosen: &[SentenceId]) -> usize;

    /// What it adds to a sentence of an outline to be under `depth` headings.
    fn of_indent(&self, _depth: usize) -> usize {
        0
    }

    /// What `text`, which is a sentence or the start of one, uses if it is the whole summary.
    fn of_bare(&self, _sentence: SentenceId, _text: &str) -> usize {
        1
    }
}

/// The costs under a number or a share of sentences.
pub(super) struct OneEach;

impl Costs for OneEach {
    fn of_next(&mut self, _: SentenceId, left: usize) -> Option<usize> {
        (left > 0).then_some(1)
    }

    fn of_all(&self, _: &[Heading], chosen: &[SentenceId]) -> usize {
        chosen.len()
    }
}
