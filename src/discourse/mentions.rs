//! Words that stand for something named elsewhere: pronouns, bare surnames and acronyms.

use crate::language::Lists;
use crate::text::{Corpus, PartOfSpeech, SentenceId, Word, WordId, WordSpan};

/// A pronoun's name is looked for in this many sentences before it.
const NAME_REACH: usize = 8;
/// In "it is hard to say", the "to" comes within this many words.
const IMPERSONAL_REACH: usize = 5;
const PRONOUNS: Lists =
    Lists::PERSON.union(Lists::GROUP).union(Lists::THING).union(Lists::DEMONSTRATIVE);
const LONGEST_NAME: usize = 8;
const ACRONYM_LETTERS: std::ops::RangeInclusive<usize> = 2..=8;

#[derive(Clone, Copy)]
struct Token<'a> {
    id: WordId,
    word: &'a Word,
    text: &'a str,
    /// What stands between it and the word before.
    gap: &'a str,
    is_first: bool,
}

impl Token<'_> {
    fn is(&self, lists: Lists) -> bool {
        self.word.traits.lists.intersects(lists)
    }

    fn is_noun(&self) -> bool {
        !self.word.traits.is_stop() && self.word.traits.entry.usual() == PartOfSpeech::Noun
    }

    fn is_capitalized(&self) -> bool {
        let mut letters = self.text.chars();
        letters.next().is_some_and(char::is_uppercase)
            && letters.any(char::is_lowercase)
            && !self.word.traits.is_stop()
    }

    fn is_acronym(&self) -> bool {
        ACRONYM_LETTERS.contains(&self.text.len()) && self.text.chars().all(char::is_uppercase)
    }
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
    corpus: &'a Corpus,
    uses: &'a [WordUse],
}

impl<'a> Mentions<'a> {
    pub fn new(corpus: &'a Corpus, uses: &'a [WordUse]) -> Self {
        Self { corpus, uses }
    }

    /// The list of the first pronoun that nothing before it in `sentence` names.
    pub fn unnamed(&self, sentence: SentenceId) -> Option<Lists> {
        let tokens = self.tokens(sentence);
        let (mut has_name, mut has_noun, mut has_plural) = (false, false, false);
        let mut has_earlier_noun = false;
        let mut is_in_opening = tokens.first().is_some_and(|first| first.is(Lists::PREPOSITION));
        for (place, token) in tokens.iter().enumerate() {
            // After "With a little care,", the subject is not the care.
            if is_in_opening && token.gap.contains(',') {
                (has_noun, has_plural, is_in_opening) = (false, false, false);
            }
            // An object is not the subject of its own clause: "the secret is to do it".
            let opens_clause =
                token.gap.contains([',', ';', ':', '—']) || token.is(Lists::CONJUNCTION);
            has_earlier_noun = has_noun && (has_earlier_noun || opens_clause);
            let is_object = tokens.get(place + 1).is_none_or(|next| {
                !next.gap.trim().is_empty()
                    || next.is(Lists::PREPOSITION | Lists::CONJUNCTION | Lists::DETERMINER)
            });
            let is_named = if is_object { has_earlier_noun } else { has_noun };
            let after = &tokens[place + 1..];
            let is_impersonal =
                || after.iter().take(IMPERSONAL_REACH).any(|later| later.is(Lists::IMPERSONAL));
            // "This paper" is the one in hand, and "that" mostly opens a clause.
            let points = || {
                !after.iter().take(2).any(|next| next.is(Lists::PRESENT))
                    && (place == 0 || !token.is(Lists::IMPERSONAL))
            };
            if token.is(Lists::PERSON) && !has_name
                || token.is(Lists::GROUP) && !has_plural
                || token.is(Lists::THING) && !is_named && !is_impersonal()
                || token.is(Lists::DEMONSTRATIVE) && !is_named && points()
            {
                return Some(token.word.traits.lists & PRONOUNS);
            }
            has_name |= self.is_name(&tokens, place);
            has_noun |= token.is_noun();
            has_plural |= token.is(Lists::CROWD)
                || token.is_noun() && token.text.ends_with('s') && !self.is_name(&tokens, place);
        }
        None
    }

    /// The nearest sentence before `sentence` whose subject seems to be a name.
    pub fn last_naming(&self, sentence: SentenceId) -> Option<SentenceId> {
        let document = self.corpus.spans[sentence].document;
        let earlier = std::iter::successors(sentence.previous(), |own| own.previous());
        earlier
            .take(NAME_REACH)
            .take_while(|&own| self.corpus.spans[own].document == document)
            .find(|&own| {
                let tokens = self.tokens(own);
                let mut places =
                    (0..tokens.len()).take_while(|&place| !tokens[place].is(Lists::PERSON));
                places.any(|place| self.is_name(&tokens, place))
            })
    }

    /// The sentence that first gives in full a surname or an acronym that `sentence` uses bare.
    pub fn introduction(&self, sentence: SentenceId) -> Option<SentenceId> {
        let tokens = self.tokens(sentence);
        let spans = &self.corpus.spans;
        (0..tokens.len()).find_map(|place| {
            let token = &tokens[place];
            let is_bare_name = self.is_name(&tokens, place)
                && !follows_capital(&tokens, place)
                && !follows_capital(&tokens, place + 1);
            let first = self.uses[token.id].first_sentence.filter(|&first| {
                (is_bare_name || token.is_acronym() && !token.gap.contains('('))
                    && first != sentence
                    && spans[first].document == spans[sentence].document
            })?;
            let earlier = self.tokens(first);
            let at = earlier.iter().position(|own| own.id == token.id)?;
            let is_in_full = if is_bare_name {
                follows_capital(&earlier, at)
            } else {
                earlier[at].gap.contains('(')
            };
            is_in_full.then_some(first)
        })
    }

    /// Whether a word may be a person's name: not a place after "in", nor a body after "the".
    fn is_name(&self, tokens: &[Token], place: usize) -> bool {
        let token = &tokens[place];
        let start = (0..=place)
            .rev()
            .take(LONGEST_NAME)
            .find(|&own| !follows_capital(tokens, own))
            .unwrap_or(0);
        let is_person = start == 0 || !tokens[start - 1].is(Lists::DETERMINER | Lists::LOCATIVE);
        let may_open =
            || self.uses[token.id].is_inner && token.is_noun() && !token.is(Lists::CHATTER);
        token.is_capitalized() && (!token.is_first || may_open()) && is_person
    }

    fn tokens(&self, sentence: SentenceId) -> Vec<Token<'a>> {
        let (corpus, mut end) = (self.corpus, 0);
        let (raw, spans) = (corpus.raw(sentence), corpus.word_spans().row(sentence));
        let words = corpus.word_ids(sentence).iter().zip(spans).enumerate();
        let token = |(place, (&id, span)): (usize, (&WordId, &WordSpan))| {
            let range = span.range();
            let gap =
                raw.get(std::mem::replace(&mut end, range.end)..range.start).unwrap_or_default();
            let word = &corpus.vocabulary.words[id];
            Token { id, word, text: &raw[range], gap, is_first: place == 0 }
        };
        words.map(token).collect()
    }
}

/// Whether the word at `place` and the one before it are parts of one name.
fn follows_capital(tokens: &[Token], place: usize) -> bool {
    (1..tokens.len()).contains(&place)
        && tokens[place].gap.trim().is_empty()
        && tokens[place - 1..=place].iter().all(Token::is_capitalized)
}
