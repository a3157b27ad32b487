//! Which other sentences a reader needs in order to understand one.

use super::form::lists_of;
use super::mentions::Mentions;
use super::roles::continues;
use crate::document::BlockKind;
use crate::language::{Lists, cues};
use crate::support::typography::{is_lead_in, list_marker};
use crate::text::{Corpus, SentenceId};

/// A list with more items than this is too long to quote under its lead-in.
const MOST_ITEMS: usize = 8;
/// An item looks back this many sentences for its lead-in.
const LEAD_IN_REACH: usize = 40;
/// A pronoun is followed back through this many sentences.
const PRONOUN_REACH: usize = 6;
/// A sentence that needs a longer chain than this is not worth it.
const MOST_PASSAGE_SENTENCES: usize = MOST_ITEMS + 2;

pub(crate) struct Needs<'a> {
    corpus: &'a Corpus,
    mentions: Mentions<'a>,
}

impl<'a> Needs<'a> {
    pub(super) fn new(mentions: Mentions<'a>) -> Self {
        Self { corpus: mentions.corpus, mentions }
    }

    /// `sentence` with all that it needs and that is not yet given, in order. `None` if something
    /// that it needs cannot be had.
    pub fn passage(
        &self,
        sentence: SentenceId,
        is_given: impl Fn(SentenceId) -> bool,
    ) -> Option<Vec<SentenceId>> {
        let (mut passage, mut checked) = (vec![sentence], 0);
        while let Some(&member) = passage.get(checked) {
            // A lead-in that was brought in by one of its items needs no others.
            let is_answered = checked > 0 && self.follower(member).is_some();
            let items = if is_answered { Vec::new() } else { self.items(member)? };
            for needed in self.antecedents(member, checked == 0)?.into_iter().chain(items) {
                if !is_given(needed) && !passage.contains(&needed) {
                    passage.push(needed);
                }
            }
            checked += 1;
            if passage.len() > MOST_PASSAGE_SENTENCES {
                return None;
            }
        }
        passage.sort_unstable();
        Some(passage)
    }

    /// Whether `sentence` has a pronoun for something outside it. What that is can only be guessed.
    pub fn has_open_pronoun(&self, sentence: SentenceId) -> bool {
        self.mentions.unnamed(sentence).is_some()
    }

    /// The sentence that first gives in full a surname or an acronym that `sentence` uses bare.
    pub fn introduction(&self, sentence: SentenceId) -> Option<SentenceId> {
        self.mentions.introduction(sentence)
    }

    /// The earlier sentences that `sentence` leans on. `None` if it is about someone long unnamed.
    fn antecedents(&self, sentence: SentenceId, is_core: bool) -> Option<Vec<SentenceId>> {
        let Some(previous) = self.previous(sentence) else { return Some(Vec::new()) };
        // A heading between them starts the subject afresh, unless that is a person.
        let is_near = self.corpus.section(previous) == self.corpus.section(sentence);
        // In an outline of many levels, one item above is enough, unless those further up have colons.
        let lead_in = self.lead_in(sentence).filter(|&above| is_core || self.is_lead_in(above));
        let mut needed: Vec<SentenceId> = lead_in.into_iter().collect();
        // An item's first sentence goes on from its lead-in, not from the item before.
        if (needed.is_empty() || self.share_block(previous, sentence))
            && continues(self.corpus, sentence, lists_of(self.corpus, sentence))
        {
            needed.extend(is_near.then_some(previous));
        }
        // "Any of these:" points to what follows.
        let points_back = |&pronoun: &Lists| {
            (pronoun != Lists::DEMONSTRATIVE || !self.is_lead_in(sentence))
                && (is_near || pronoun.contains(Lists::PERSON))
        };
        if let Some(pronoun) = self.mentions.unnamed(sentence).filter(points_back) {
            // A run of sentences about "it" goes back to the first that does without the pronoun.
            let earlier = std::iter::successors(Some(previous), |&later| self.previous(later));
            let is_free =
                |&earlier: &SentenceId| !lists_of(self.corpus, earlier).intersects(pronoun);
            let start = earlier.take(PRONOUN_REACH).find(is_free);
            let is_person = pronoun.contains(Lists::PERSON);
            let naming = is_person.then(|| self.mentions.last_naming(sentence)).flatten();
            if is_person && naming.is_none() && start != Some(previous) {
                return None;
            }
            needed.push(naming.unwrap_or(previous));
            let is_run = start != Some(previous) && pronoun != Lists::DEMONSTRATIVE;
            needed
                .extend(start.filter(|&start| is_run && naming.is_none_or(|named| named <= start)));
        }
        Some(needed)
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
        let list = std::iter::successors(Some(first), |&item| {
            self.next(item).filter(|&next| self.is_same_list(item, next))
        });
        let list = list.take_while(|&item| self.is_item(item) && !self.is_deeper(first, item));
        let list = list.take(LEAD_IN_REACH);
        let items: Vec<SentenceId> = list.filter(|&item| self.opens_block(item)).collect();
        (items.len() <= MOST_ITEMS).then_some(items)
    }

    /// What introduces the list that `sentence` is in. For an inner list, that is the item above it.
    fn lead_in(&self, sentence: SentenceId) -> Option<SentenceId> {
        let earlier = std::iter::successors(Some(sentence), |&later| {
            self.previous(later).filter(|&earlier| self.is_same_list(earlier, later))
        });
        // Where a format shows no depths, an item with a colon introduces those after it.
        let introduces = |item: SentenceId| {
            item != sentence && self.is_lead_in(item) && !self.is_deeper(item.next(), sentence)
        };
        let before = earlier.take(LEAD_IN_REACH).find(|&earlier| {
            !self.is_item(earlier)
                || introduces(earlier)
                || self.is_deeper(sentence, earlier) && self.opens_block(earlier)
        })?;
        (before != sentence && (self.is_lead_in(before) || self.is_item(before))).then_some(before)
    }

    /// Whether no heading parts two neighbours, and the later one does not start counting anew.
    fn is_same_list(&self, earlier: SentenceId, later: SentenceId) -> bool {
        let marker = list_marker(self.corpus.raw(later)).unwrap_or_default();
        let is_first =
            cues::FIRST_NUMBERS.has_in_any_case(marker.trim_matches(['(', ')', '.', ' ']));
        self.corpus.section(earlier) == self.corpus.section(later)
            && (!is_first
                || self.is_lead_in(earlier)
                || self.is_deeper(later, earlier)
                || marker.contains(['i', 'I']))
    }

    fn is_lead_in(&self, sentence: SentenceId) -> bool {
        let raw = self.corpus.raw(sentence);
        let is_above_list = || {
            !self.is_item(sentence)
                && self.follower(sentence).is_some_and(|next| self.is_item(next))
        };
        let dangles = || raw.ends_with(',') || cues::DANGLING_WORDS.has_last_word_of(raw);
        is_lead_in(raw) || dangles() && is_above_list()
    }

    fn is_deeper(&self, inner: SentenceId, outer: SentenceId) -> bool {
        let corpus = self.corpus;
        corpus.document(inner).is_deeper_item(corpus.block(inner), corpus.block(outer))
    }

    fn opens_block(&self, sentence: SentenceId) -> bool {
        sentence.previous().is_none_or(|previous| !self.share_block(previous, sentence))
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
        let position = |span| self.corpus.position(span);
        self.next(sentence).filter(|&next| position(next) == position(sentence) + 1)
    }

    fn next(&self, sentence: SentenceId) -> Option<SentenceId> {
        let next = sentence.next();
        self.previous(next).map(|_| next)
    }
}
