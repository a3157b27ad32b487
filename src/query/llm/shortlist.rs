//! The sentences that the model is shown: all of a short text, and the best passages of a long one.

use foldhash::HashSet;

use super::prompt::{LONGEST_SHOWN_BYTES, Request};
use crate::discourse::purposes;
use crate::document::Aside;
use crate::query::Standing;
use crate::text::{SentenceId, count_words};

/// The words that are shown, with the two that number and measure each candidate. That is a text of
/// about 4,000 words whole.
const SHOWN_WORDS: usize = 4600;
const WORDS_BESIDE_CANDIDATE: usize = 2;
/// A long summary is chosen from this many times its words.
const WORDS_PER_CHOSEN_WORD: usize = 6;
/// This many of the best sentences come with their neighbours, and so many likely outcomes.
const BEST_SENTENCES: usize = 24;
const OUTCOMES: usize = 8;

/// In reading order.
pub(super) fn candidates(request: &Request, standing: &Standing) -> Vec<SentenceId> {
    let corpus = standing.corpus();
    let is_candidate = |&span: &SentenceId| {
        let says_nothing =
            matches!(corpus.aside(span), Some(Aside::Contents | Aside::Furniture | Aside::Filler));
        !corpus.is_heading(span) && !says_nothing && !standing.is_duplicate(span)
    };
    let with_neighbours =
        |span| [Some(span), corpus.beside(span, 1), corpus.beside(span, -1)].into_iter().flatten();
    let outcomes =
        standing.discourse().outcomes().iter().take(OUTCOMES).map(|&(sentence, _)| sentence);
    let best = standing.best_first().take(BEST_SENTENCES).chain(outcomes).flat_map(with_neighbours);
    let mut sections = HashSet::default();
    let of_sections = standing
        .best_first()
        .take_while(|_| request.is_outline)
        .filter(|&span| sections.insert(corpus.section(span)));
    let wanted = (best.chain(purposes(corpus, 0..corpus.sentence_count)).chain(of_sections))
        .chain(standing.best_first())
        .chain(corpus.asides());

    let mut left = SHOWN_WORDS.max(request.words.saturating_mul(WORDS_PER_CHOSEN_WORD));
    let (mut is_shown, mut shown) = (vec![false; corpus.spans.len()], Vec::new());
    for span in wanted.filter(is_candidate) {
        if is_shown[span] {
            continue;
        }
        let words = |span: SentenceId| {
            let raw = corpus.raw(span);
            count_words(&raw[..raw.floor_char_boundary(LONGEST_SHOWN_BYTES)])
                + WORDS_BESIDE_CANDIDATE
        };
        let new: Vec<_> = corpus
            .headings_above(span)
            .filter(|&heading| !is_shown[heading])
            .chain([span])
            .collect();
        let Some(rest) = left.checked_sub(new.iter().copied().map(words).sum()) else { break };
        new.into_iter().for_each(|span| is_shown[span] = true);
        shown.push(span);
        left = rest;
    }
    shown.sort_unstable_by_key(|&span| corpus.position(span));
    shown
}
