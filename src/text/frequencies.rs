//! Counting the sentences that hold each term.

use super::Text;
use crate::parallel;
use crate::rows::shares;

pub(super) fn count(text: &Text) -> Vec<u32> {
    let tallies = parallel::map(shares(text.sentence_count), |sentences| {
        let mut tally = vec![(0_u32, u32::MAX); text.vocabulary.stem_count()];
        for sentence in sentences {
            // No branch: whether the next word is a stop word cannot be predicted.
            for word in text.words(sentence) {
                let (count, last) = &mut tally[word.stem as usize];
                let is_new = !word.traits.is_stop() & (*last != sentence as u32);
                *count += u32::from(is_new);
                *last = std::hint::select_unpredictable(is_new, sentence as u32, *last);
            }
        }
        tally
    });
    let total = |stem: usize| tallies.iter().map(|tally| tally[stem].0).sum();
    (0..text.vocabulary.stem_count()).map(total).collect()
}
