//! Talk that was written down as it was spoken.

use super::form::lists_of;
use crate::document::Aside;
use crate::language::Lists;
use crate::text::{Corpus, SentenceId, Word};

/// A text is speech if one sentence in this many has a sound such as "um".
const SENTENCES_PER_SOUND: usize = 25;
const FEWEST_SOUNDS: usize = 5;
/// An edited transcript has no sounds, but this many sentences with a speaker.
const FEWEST_SAID_SENTENCES: usize = 100;
/// In a talk this long, a remark of a word or two only echoes another.
const LONG_TALK_SENTENCES: usize = 150;
const SAMPLED_SENTENCES: usize = 1000;
/// A remark with fewer terms than this, beside its chatter, says nothing.
const FEWEST_TERMS: usize = 3;
/// A remark of this many words, with no sound or stutter, needs one term fewer.
const FLUENT_WORDS: usize = 10;
/// A sentence is a false start if one word in this many is a sound or a stutter.
const WORDS_PER_SOUND: usize = 5;
/// A false start with more terms than this still says something.
const MOST_FALSE_START_TERMS: usize = 5;

/// In speech, "I think" and "you know" are the commonest words and mean nothing. They become stop
/// words, and a sentence with little else becomes filler.
pub(super) fn discount_chatter(corpus: &mut Corpus, asides: &mut [Option<Aside>]) {
    let sample = corpus.sentences().step_by(corpus.sentence_count / SAMPLED_SENTENCES + 1);
    // Whoever writes dialogue puts it in quotation marks.
    let has_sound = |&sentence: &SentenceId| {
        lists_of(corpus, sentence).contains(Lists::FILLER)
            && !corpus.raw(sentence).contains(['"', '“', '”'])
    };
    let is_sound = |word: &Word| word.is_on(Lists::FILLER);
    let has_any = corpus.vocabulary.words.iter().any(is_sound);
    let sounds = if has_any { sample.clone().filter(has_sound).count() } else { 0 };
    let is_unedited = sounds >= FEWEST_SOUNDS && sounds * SENTENCES_PER_SOUND >= sample.len();
    let said = sample.clone().filter(|&sentence| corpus.speaker(sentence).is_some()).count();
    if !is_unedited && said < FEWEST_SAID_SENTENCES.max(sample.len() / 2) {
        return;
    }
    corpus.stop(Lists::CHATTER);
    if is_unedited {
        let are_idle = corpus.map_sentences(|sentence| is_idle(corpus, sentence));
        for sentence in corpus.sentences().filter(|&sentence| are_idle[sentence]) {
            asides[sentence].get_or_insert(Aside::Filler);
        }
    }
    // These tell nothing of the subject either, but a sentence of them may still make a point.
    corpus.stop(Lists::VAGUE | Lists::MODAL);
}

fn is_idle(corpus: &Corpus, sentence: SentenceId) -> bool {
    let words = corpus.words(sentence);
    let sounds = words.clone().filter(|word| word.is_on(Lists::FILLER)).count();
    let stutters =
        words.clone().zip(words.clone().skip(1)).filter(|(a, b)| a.term == b.term).count();
    let (sounds, word_count) = (sounds + stutters, words.count());
    let fewest = match sounds {
        0 if word_count >= FLUENT_WORDS => FEWEST_TERMS - 1,
        _ if sounds * WORDS_PER_SOUND >= word_count => MOST_FALSE_START_TERMS + 1,
        _ => FEWEST_TERMS,
    };
    let lists = lists_of(corpus, sentence);
    let is_chatty = lists.intersects(Lists::CHATTER | Lists::FILLER)
        || corpus.sentence_count >= LONG_TALK_SENTENCES;
    has_fewer_terms(corpus, sentence, fewest)
        && is_chatty
        && !lists.intersects(Lists::DECISION | Lists::NEGATION)
        && !corpus.raw(sentence).contains(char::is_numeric)
}

/// Whether a sentence has fewer than `count` distinct terms. The cached bags of terms would not
/// pay here: the next change of stop words discards them.
fn has_fewer_terms(corpus: &Corpus, sentence: SentenceId, count: usize) -> bool {
    let mut distinct = Vec::with_capacity(count);
    corpus.terms(sentence).all(|term| {
        if !distinct.contains(&term) {
            distinct.push(term);
        }
        distinct.len() < count
    })
}
