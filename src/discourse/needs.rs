//! Which other sentences a reader needs in order to understand one.

use super::form::{Form, lists_of};
use super::mentions::Mentions;
use crate::document::BlockKind;
use crate::language::Lists;
use crate::support::id::Id;
use crate::text::{Corpus, SentenceId};

/// A list with more items than this is too long to quote under its lead-in.
const MOST_ITEMS: usize = 8;
/// An item looks this far back for its lead-in.
const LONGEST_LIST: usize = 40;
/// A pronoun is followed back through this many sentences.
const LONGEST_RUN: usize = 6;
/// A sentence that needs a longer chain than this is not worth it.
const MOST_NEEDED: usize = MOST_ITEMS + 2;

pub(crate) struct Needs<'a> {
    corpus: &'a Corpus,
    mentions: Mentions<'a>,
}

impl<'a> Needs<'a> {
    pub(super) fn new(corpus: &'a Corpus, mentions: Mentions<'a>) -> Self {
        Self { corpus, mentions }
    }

    /// `sentence` with all that it needs and that is not yet given, in order. `None` if something
    /// that it needs cannot be had.
    pub fn passage(
        &self,
        sentence: SentenceId,
        is_given: impl Fn(SentenceId) -> bool,
    ) -> Option<Vec<SentenceId>> {
        let (mut passage, mut checked) = (vec![sentence], 0);
        while let Some(&own) = passage.get(checked) {
            // A lead-in that was brought in by one of its items needs no others.
            let is_answered = checked > 0 && self.follower(own).is_some();
            let items = if is_answered { Vec::new() } else { self.items(own)? };
            for needed in self.antecedents(own)?.into_iter().chain(items) {
                if !is_given(needed) && !passage.contains(&needed) {
                    passage.push(needed);
                }
            }
            checked += 1;
            if passage.len() > MOST_NEEDED {
                return None;
            }
        }
        passage.sort_unstable();
        Some(passage)
    }

    /// The sentence that first gives in full a surname or an acronym that `sentence` uses bare.
    pub fn introduction(&self, sentence: SentenceId) -> Option<SentenceId> {
        self.mentions.introduction(sentence)
    }

    /// The earlier sentences that `sentence` leans on. `None` if it is about someone long unnamed.
    fn antecedents(&self, sentence: SentenceId) -> Option<Vec<SentenceId>> {
        let Some(previous) = self.previous(sentence) else { return Some(Vec::new()) };
        let mut needed: Vec<SentenceId> = self.lead_in(sentence).into_iter().collect();
        if needed.is_empty() && self.continues(sentence, previous) {
            // A heading between them starts the subject afresh.
            let is_near = self.corpus.section(previous) == self.corpus.section(sentence);
            needed.extend(is_near.then_some(previous));
        }
        // "Any of these:" points to what follows.
        let points_back =
            |&pronoun: &Lists| pronoun != Lists::DEMONSTRATIVE || !self.is_lead_in(sentence);
        if let Some(pronoun) = self.mentions.unnamed(sentence).filter(points_back) {
            // A run of sentences about "it" goes back to the first that does without the pronoun.
            let earlier = std::iter::successors(Some(previous), |&own| self.previous(own));
            let is_free = |&own: &SentenceId| !lists_of(self.corpus, own).intersects(pronoun);
            let start = earlier.take(LONGEST_RUN).find(is_free);
            let naming =
                pronoun.contains(Lists::PERSON).then(|| self.mentions.last_naming(sentence));
            if pronoun.contains(Lists::PERSON)
                && naming.flatten().is_none()
                && start != Some(previous)
            {
                return None;
            }
            needed.push(naming.flatten().unwrap_or(previous));
            let is_run = start != Some(previous) && pronoun != Lists::DEMONSTRATIVE;
            needed.extend(
                start.filter(|_| is_run && naming.flatten().is_none_or(|own| Some(own) <= start)),
            );
        }
        Some(needed)
    }

    /// Whether it opens with a connective, answers a question or points to what was just said.
    fn continues(&self, sentence: SentenceId, previous: SentenceId) -> bool {
        let mut words = self.corpus.words(sentence).map(|word| word.traits.lists);
        let mut said = words.clone().skip_while(|lists| lists.contains(Lists::FILLER));
        let (first, second) = (said.next().unwrap_or_default(), said.next().unwrap_or_default());
        let is_answer =
            || first.contains(Lists::REPLY) && Form::new(self.corpus, previous).is_question;
        // Speakers open half their sentences with "and" or "so", and mean nothing by it.
        let is_habit = first.contains(Lists::HABIT) && self.corpus.speaker(sentence).is_some();
        first.contains(Lists::CONNECTIVE) && !is_habit
            || first.contains(Lists::PREPOSITION) && second.contains(Lists::SEQUEL)
            || is_answer()
            || words.any(|lists| lists.contains(Lists::BACKWARD))
    }

    /// The items that `sentence` announces: none if it is no lead-in.
    fn items(&self, sentence: SentenceId) -> Option<Vec<SentenceId>> {
        if !self.is_lead_in(sentence) {
            return Some(Vec::new());
        }
        let first = self.follower(sentence)?;
        if !self.is_item(first) {
            return (!self.is_lead_in(first)).then(|| vec![first]);
        }
        let list = std::iter::successors(Some(first), |&own| self.next(own));
        let opens_block = |&own: &SentenceId| {
            own.previous().is_none_or(|previous| !self.share_block(previous, own))
        };
        let list = list.take_while(|&own| self.is_item(own)).take(LONGEST_LIST);
        let items: Vec<SentenceId> = list.filter(opens_block).collect();
        (items.len() <= MOST_ITEMS).then_some(items)
    }

    fn lead_in(&self, sentence: SentenceId) -> Option<SentenceId> {
        let earlier = std::iter::successors(Some(sentence), |&own| self.previous(own));
        let before = earlier
            .take(LONGEST_LIST)
            .find(|&own| !self.is_item(own) || own != sentence && self.is_lead_in(own))?;
        (before != sentence && self.is_lead_in(before)).then_some(before)
    }

    fn is_lead_in(&self, sentence: SentenceId) -> bool {
        self.corpus.raw(sentence).ends_with([':', '：'])
    }

    fn is_item(&self, sentence: SentenceId) -> bool {
        self.corpus.block(sentence).kind == BlockKind::Item
    }

    fn share_block(&self, a: SentenceId, b: SentenceId) -> bool {
        self.corpus.spans[a].block == self.corpus.spans[b].block
    }

    fn previous(&self, sentence: SentenceId) -> Option<SentenceId> {
        let has_one = self.corpus.is_body(sentence) && !self.corpus.opens_document(sentence);
        sentence.previous().filter(|_| has_one)
    }

    /// The next sentence, unless an aside or a heading stands between.
    fn follower(&self, sentence: SentenceId) -> Option<SentenceId> {
        let position = |own| self.corpus.position(own);
        self.next(sentence).filter(|&next| position(next) == position(sentence) + 1)
    }

    fn next(&self, sentence: SentenceId) -> Option<SentenceId> {
        let next = SentenceId::new(sentence.index() + 1);
        self.previous(next).map(|_| next)
    }
}
