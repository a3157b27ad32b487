//! Words that stand for something named elsewhere: pronouns, bare surnames and acronyms.

use crate::language::Lists;
use crate::text::{Corpus, PartOfSpeech, SentenceId, WrittenWord};

/// A pronoun's name is looked for in this many sentences before it.
const NAME_REACH: usize = 8;
/// In "it is hard to say", the "to" comes within this many words.
const IMPERSONAL_REACH: usize = 5;
const PRONOUNS: Lists =
    Lists::PERSON.union(Lists::GROUP).union(Lists::THING).union(Lists::DEMONSTRATIVE);
const MOST_NAME_WORDS: usize = 8;
const ACRONYM_LETTERS: std::ops::RangeInclusive<usize> = 2..=8;

fn is_noun(word: &WrittenWord) -> bool {
    !word.traits.is_stop() && word.traits.entry.usual() == PartOfSpeech::Noun
}

/// Whether it is written as `Amsel` is, and not as `UN` or `The`.
fn is_capitalized(word: &WrittenWord) -> bool {
    word.spelling.starts_with(char::is_uppercase)
        && word.spelling.contains(char::is_lowercase)
        && !word.traits.is_stop()
}

fn is_acronym(word: &WrittenWord) -> bool {
    ACRONYM_LETTERS.contains(&word.spelling.len()) && word.spelling.chars().all(char::is_uppercase)
}

/// How the body uses one spelling.
#[derive(Debug, Clone, Default)]
pub(super) struct WordUse {
    first_sentence: Option<SentenceId>,
    /// Whether it ever stands after a sentence's first word, where a capital means a name.
    is_inner: bool,
}

impl WordUse {
    pub fn of_all(corpus: &Corpus) -> Vec<Self> {
        let mut uses = vec![Self::default(); corpus.vocabulary.words.len()];
        for sentence in corpus.sentences() {
            for (place, &word) in corpus.word_ids(sentence).iter().enumerate() {
                uses[word].first_sentence.get_or_insert(sentence);
                uses[word].is_inner |= place > 0;
            }
        }
        uses
    }
}

pub(super) struct Mentions<'a> {
    pub corpus: &'a Corpus,
    pub uses: &'a [WordUse],
}

impl Mentions<'_> {
    /// The kind of the first pronoun in `sentence` that no earlier word of it can stand for.
    pub fn unnamed(&self, sentence: SentenceId) -> Option<Lists> {
        let words = self.corpus.written_words(sentence);
        let (mut has_name, mut has_noun, mut has_plural) = (false, false, false);
        let mut has_earlier_noun = false;
        let mut is_in_opening = words.first().is_some_and(|first| first.is_on(Lists::PREPOSITION));
        for (place, word) in words.iter().enumerate() {
            // After "With a little care,", the subject is not the care.
            if is_in_opening && word.gap.contains(',') {
                (has_noun, has_plural, is_in_opening) = (false, false, false);
            }
            // An object is not the subject of its own clause: "the secret is to do it".
            let opens_clause =
                word.gap.contains([',', ';', ':', '—']) || word.is_on(Lists::CONJUNCTION);
            has_earlier_noun = has_noun && (has_earlier_noun || opens_clause);
            let is_object = words.get(place + 1).is_none_or(|next| {
                !next.gap.trim().is_empty()
                    || next.is_on(Lists::PREPOSITION | Lists::CONJUNCTION | Lists::DETERMINER)
            });
            let is_named = if is_object { has_earlier_noun } else { has_noun };
            let after = &words[place + 1..];
            let is_impersonal =
                || after.iter().take(IMPERSONAL_REACH).any(|later| later.is_on(Lists::IMPERSONAL));
            let is_subject = || {
                word.spelling.contains(['\'', '’'])
                    || after.first().is_some_and(|next| next.is_on(Lists::AUXILIARY))
            };
            // "This paper" is the one in hand, and "that" mostly opens a clause.
            let points_back = || {
                !after.iter().take(2).any(|next| next.is_on(Lists::PRESENT))
                    && (place == 0 || is_subject() || !word.is_on(Lists::IMPERSONAL))
            };
            if word.is_on(Lists::PERSON) && !has_name
                || word.is_on(Lists::GROUP) && !has_plural
                || word.is_on(Lists::THING) && !is_named && !is_impersonal()
                || word.is_on(Lists::DEMONSTRATIVE) && !is_named && points_back()
            {
                return Some(word.traits.lists & PRONOUNS);
            }
            has_name |= self.is_person(&words, place);
            has_noun |= is_noun(word);
            has_plural |= word.is_on(Lists::CROWD)
                || is_noun(word) && word.spelling.ends_with('s') && !self.is_person(&words, place);
        }
        None
    }

    /// The nearest sentence before `sentence` whose subject seems to be a name.
    pub fn last_naming(&self, sentence: SentenceId) -> Option<SentenceId> {
        let document = self.corpus.spans[sentence].document;
        let earlier = std::iter::successors(sentence.previous(), |earlier| earlier.previous());
        earlier
            .take(NAME_REACH)
            .take_while(|&candidate| self.corpus.spans[candidate].document == document)
            .find(|&candidate| {
                let words = self.corpus.written_words(candidate);
                let mut places =
                    (0..words.len()).take_while(|&place| !words[place].is_on(Lists::PERSON));
                places.any(|place| self.is_person(&words, place))
            })
    }

    /// The sentence that first gives in full a surname or an acronym that `sentence` uses bare.
    pub fn introduction(&self, sentence: SentenceId) -> Option<SentenceId> {
        let words = self.corpus.written_words(sentence);
        let spans = &self.corpus.spans;
        (0..words.len()).find_map(|place| {
            let word = &words[place];
            let is_bare_name = self.is_person(&words, place)
                && !follows_capital(&words, place)
                && !follows_capital(&words, place + 1);
            let first = self.uses[word.id].first_sentence.filter(|&first| {
                (is_bare_name || is_acronym(word) && !word.gap.contains('('))
                    && first != sentence
                    && spans[first].document == spans[sentence].document
            })?;
            let earlier = self.corpus.written_words(first);
            let at = earlier.iter().position(|earlier_word| earlier_word.id == word.id)?;
            let is_in_full = if is_bare_name {
                follows_capital(&earlier, at)
            } else {
                earlier[at].gap.contains('(')
            };
            is_in_full.then_some(first)
        })
    }

    /// Whether a word may be a person's name: not a place after "in", nor a body after "the".
    fn is_person(&self, words: &[WrittenWord], place: usize) -> bool {
        let word = &words[place];
        let start = (0..=place)
            .rev()
            .take(MOST_NAME_WORDS)
            .find(|&at| !follows_capital(words, at))
            .unwrap_or(0);
        let lacks_article =
            start == 0 || !words[start - 1].is_on(Lists::DETERMINER | Lists::LOCATIVE);
        // A first word has a capital anyway, so it must also occur where a capital is telling.
        let is_known_name =
            || self.uses[word.id].is_inner && is_noun(word) && !word.is_on(Lists::CHATTER);
        is_capitalized(word) && (word.is_name() || is_known_name()) && lacks_article
    }
}

/// Whether the word at `place` and the one before it are parts of one name.
fn follows_capital(words: &[WrittenWord], place: usize) -> bool {
    (1..words.len()).contains(&place)
        && words[place].gap.trim().is_empty()
        && words[place - 1..=place].iter().all(is_capitalized)
}
