//! The offers of a plain summary: single sentences, the best first.

use std::borrow::Cow;

use foldhash::HashSet;

use super::fill::{Offers, Passage, Progress};
use crate::discourse::Role;
use crate::query::Standing;
use crate::text::SentenceId;

struct Best<'a, I> {
    standing: &'a Standing,
    candidates: I,
    offered: SentenceId,
    /// The taken texts that the search for duplicates did not cover.
    texts: HashSet<Cow<'a, str>>,
}

pub(super) fn offers(standing: &Standing) -> impl Offers {
    let (offered, texts) = Default::default();
    Best { standing, candidates: standing.best_first(), offered, texts }
}

impl<I: Iterator<Item = SentenceId>> Offers for Best<'_, I> {
    fn next(&mut self, progress: &Progress) -> Option<Passage<'_>> {
        let may_pad = |sentence: SentenceId| match self.standing.role(sentence) {
            Role::Whole => true,
            Role::Follower => sentence.previous().is_some_and(|before| progress.is_taken[before]),
            Role::Incomplete => false,
        };
        self.offered = self.candidates.find(|&next| !progress.has_missed || may_pad(next))?;
        Some(Passage::new(std::slice::from_ref(&self.offered)))
    }

    fn confirm(&mut self) -> bool {
        let corpus = self.standing.corpus();
        self.standing.duplicates.were_sought && corpus.is_body(self.offered)
            || self.texts.insert(corpus.printed(self.offered))
    }
}
