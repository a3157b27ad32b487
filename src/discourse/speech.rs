//! Talk that was written down as it was spoken.

use super::form::lists_of;
use crate::document::Aside;
use crate::text::{Analysis, Lists, SentenceId};

/// A text is speech if one sentence in this many has a sound such as "um".
const SENTENCES_PER_SOUND: usize = 25;
const FEWEST_SOUNDS: usize = 3;
const SAMPLED_SENTENCES: usize = 1000;
/// A remark with fewer terms than this, beside its chatter, says nothing.
const FEWEST_TERMS: usize = 3;
/// A sentence is a false start if one word in this many is such a sound.
const WORDS_PER_SOUND: usize = 5;
const MOST_FALSE_START_TERMS: usize = 5;

/// In speech, "I think" and "you know" are the commonest words and mean nothing. They become stop
/// words, and a sentence with little else becomes filler.
pub(super) fn discount_chatter(analysis: &mut Analysis, asides: &mut [Option<Aside>]) {
    if !is_speech(analysis) {
        return;
    }
    analysis.stop(Lists::CHATTER);
    for sentence in analysis.sentences().filter(|&own| is_idle(analysis, own)) {
        asides[sentence].get_or_insert(Aside::Filler);
    }
}

fn is_speech(analysis: &Analysis) -> bool {
    // Whoever writes dialogue puts it in quotation marks.
    let is_spoken = |own: &SentenceId| {
        lists_of(analysis, *own).contains(Lists::FILLER)
            && !analysis.raw(*own).contains(['"', '“', '”'])
    };
    let step = analysis.sentence_count / SAMPLED_SENTENCES + 1;
    let sample = analysis.sentences().step_by(step);
    let (sampled, sounds) = (sample.len(), sample.filter(is_spoken).count());
    sounds >= FEWEST_SOUNDS && sounds * SENTENCES_PER_SOUND >= sampled
}

fn is_idle(analysis: &Analysis, sentence: SentenceId) -> bool {
    let lists = lists_of(analysis, sentence);
    let words = analysis.words(sentence);
    let sounds = words.clone().filter(|word| word.traits.lists.contains(Lists::FILLER)).count();
    let mut terms: Vec<_> = analysis.terms(sentence).collect();
    terms.sort_unstable();
    terms.dedup();
    let is_false_start = sounds * WORDS_PER_SOUND >= words.count();
    let fewest = if is_false_start { MOST_FALSE_START_TERMS + 1 } else { FEWEST_TERMS };
    terms.len() < fewest
        && lists.intersects(Lists::CHATTER | Lists::FILLER)
        && !lists.intersects(Lists::DECISION | Lists::NUMBER)
}
