//! Sentences that are incomplete, or lean on the one before. A reader minds these, although they
//! cost nothing in overlap with a reference summary.

use super::form::{Form, is_question};
use crate::language::Lists;
use crate::text::{Corpus, SentenceId};

/// A sentence with fewer words, or fewer terms, is incomplete.
const FEWEST_WORDS: u32 = 5;
const FEWEST_TERMS: usize = 3;
/// A sentence of this many words says something even if it is unfinished.
const FEWEST_UNFINISHED_WORDS: u32 = 14;
const LEAST_LETTER_SHARE: f32 = 0.6;

/// How well a sentence stands on its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Whole,
    /// It leans on what comes before it, and cannot open a summary.
    Follower,
    /// It is too short or unfinished to say anything alone, and must not pad a budget.
    Incomplete,
}

pub(super) fn assign(corpus: &Corpus, forms: &[Form]) -> Vec<Role> {
    // In notes or a transcript, no sentence has a stop or a capital.
    let most = |holds: fn(&Form) -> bool| {
        2 * forms.iter().filter(|form| holds(form)).count() > forms.len()
    };
    let (has_stops, has_capitals) =
        (most(|form| form.ends_in_stop), most(|form| !form.opens_in_lower_case));
    let role = |sentence: SentenceId| {
        let form = &forms[sentence];
        let is_torn_quote = form.is_unbalanced() && form.counts.quotes > 0;
        let is_unfinished = has_stops && !form.ends_in_stop || is_torn_quote || form.is_lead_in;
        let is_fragment = form.words < FEWEST_WORDS
            || corpus.terms(sentence).nth(FEWEST_TERMS - 1).is_none()
            || is_unfinished && form.words < FEWEST_UNFINISHED_WORDS
            || has_capitals && form.opens_in_lower_case;
        let second = corpus.words(sentence).nth(1).map_or(Lists::empty(), |word| word.traits.lists);
        // "This paper" needs nothing before it; "For example" and "As Table 2 shows" do.
        let points_back = form.opener.contains(Lists::PRONOUN) && !second.contains(Lists::WORK)
            || (form.opener | second).contains(Lists::POINTER);
        let leans = continues(corpus, sentence, form.lists)
            || (points_back || is_torn_quote || form.is_question)
                && !corpus.opens_document(sentence);
        if is_fragment || form.letter_share() < LEAST_LETTER_SHARE {
            Role::Incomplete
        } else if leans {
            Role::Follower
        } else {
            Role::Whole
        }
    };
    corpus.map_sentences(role)
}

/// Whether a sentence opens with a connective, answers a question or points to what was just said.
/// `lists` are those that any of its words is on.
pub(super) fn continues(corpus: &Corpus, sentence: SentenceId, lists: Lists) -> bool {
    let words = corpus.words(sentence).map(|word| word.traits.lists);
    let mut said = words.skip_while(|lists| lists.contains(Lists::FILLER));
    let (first, second) = (said.next().unwrap_or_default(), said.next().unwrap_or_default());
    let follows_question = || sentence.previous().is_some_and(|last| is_question(corpus.raw(last)));
    // Speakers open half their sentences with "and" or "so", and mean nothing by it.
    let is_habit = first.contains(Lists::HABIT) && corpus.speaker(sentence).is_some();
    first.contains(Lists::CONNECTIVE) && !is_habit
        || first.contains(Lists::PREPOSITION) && second.contains(Lists::SEQUEL)
        || first.contains(Lists::REPLY) && follows_question()
        || lists.contains(Lists::BACKWARD)
}
