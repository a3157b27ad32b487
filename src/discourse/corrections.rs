//! The later sentence that takes back, limits or denies what one says.

use super::form::lists_of;
use super::stance::Stance;
use crate::language::Lists;
use crate::text::{Corpus, SentenceId};

/// A correction is looked for in this many sentences.
const REACH: usize = 3;
/// Of a claim and its correction together. It is low because few in the training texts are marked.
const LEAST_PROBABILITY: f64 = 0.005;
/// A denial such as "It was not." has at most this many words.
const MOST_DENIAL_WORDS: usize = 8;
/// A contrast stands within this many words of a sentence's start: "In practice, however, …".
const OPENING_WORDS: usize = 4;

/// The next sentence, if its words show that `claim` must not be printed without it.
pub(crate) fn plain_correction(corpus: &Corpus, claim: SentenceId) -> Option<SentenceId> {
    following(corpus, claim).next().filter(|&next| takes_back(corpus, claim, next))
}

/// The sentence that the model finds likeliest to put `claim` right, if that is likely enough.
pub(crate) fn likely_correction(corpus: &Corpus, claim: SentenceId) -> Option<SentenceId> {
    let corrections =
        following(corpus, claim).map(|later| (later, Stance::of(corpus, later).correction));
    let (likeliest, probability) = corrections.max_by(|a, b| a.1.total_cmp(&b.1))?;
    (Stance::of(corpus, claim).claim * probability >= LEAST_PROBABILITY).then_some(likeliest)
}

/// The few sentences after one of the body, within its section.
fn following(corpus: &Corpus, claim: SentenceId) -> impl Iterator<Item = SentenceId> {
    let is_near = move |&later: &SentenceId| {
        corpus.is_body(later)
            && corpus.spans[later].document == corpus.spans[claim].document
            && corpus.section(later) == corpus.section(claim)
    };
    std::iter::successors(Some(claim.next()), |later| Some(later.next()))
        .take(REACH)
        .take_while(is_near)
}

/// Whether `next` opens with a contrast, says that "this" was rejected or mended, or is a denial.
fn takes_back(corpus: &Corpus, claim: SentenceId, next: SentenceId) -> bool {
    let (lists, length) = (lists_of(corpus, next), corpus.word_ids(next).len());
    let is_one_turn = corpus.spans[claim].block == corpus.spans[next].block;
    let words = corpus.written_words(next);
    let mut opening = words.iter().take(OPENING_WORDS).enumerate();
    // Inside a clause, "but" joins two parts of the sentence itself.
    let is_contrast = opening.any(|(place, word)| {
        let is_set_off =
            || words.get(place + 1).is_some_and(|after| after.gap.contains([',', '，', '、']));
        word.is_on(Lists::CONTRAST) && (place == 0 || is_set_off())
    });
    let shares_term =
        || corpus.terms(next).any(|term| corpus.terms(claim).any(|other| other == term));
    let is_denial = length <= MOST_DENIAL_WORDS
        && (lists.contains(Lists::NEGATION)
            || words
                .iter()
                .any(|word| word.spelling.ends_with("'t") || word.spelling.ends_with("’t")))
        && (shares_term() || words.iter().filter(|word| !word.traits.is_stop()).count() <= 2);
    is_contrast || is_denial || is_one_turn && lists.contains(Lists::VERDICT | Lists::DEMONSTRATIVE)
}
