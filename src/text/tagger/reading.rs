//! A sentence's words as they are written, before they have parts of speech.

use super::{Link, Token, debris, names};
use crate::language::{Language, Lists};
use crate::text::corpus::{Corpus, SentenceId};
use crate::text::lexicon::PartOfSpeech;
use crate::text::vocabulary::Word;
use crate::text::words::is_name;

/// The ending that tells a word's form.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    S,
    Ed,
    Ing,
    Possessive,
    Other,
}

/// What the writing around a word settles, whatever the word is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Ordinary,
    /// Part of a name, even if it is a stop word or a number.
    Name,
    Debris,
}

#[derive(Clone, Copy)]
pub(super) struct WordInContext {
    pub word: Word,
    pub token: Token,
    pub ending: Ending,
    pub role: Role,
    pub has_letter: bool,
    pub has_capital: bool,
    /// Its bytes in the sentence, with any sign such as `++`.
    pub start: usize,
    pub end: usize,
}

/// In a text that `has_english` beside its own language, English stop words count as such too.
pub(super) fn read(
    corpus: &Corpus,
    span: SentenceId,
    has_english: bool,
    words: &mut Vec<WordInContext>,
) {
    words.clear();
    let source = corpus.raw(span);
    corpus.for_each_written_word(span, |written| {
        let (mut word, spelling, start) = (*written, written.spelling, written.start);
        if has_english {
            word.traits.lists |= Language::ENGLISH.lists(spelling) & Lists::STOP;
        }
        let link = match words.last() {
            Some(last) if last.ending != Ending::Possessive => link(&source[last.end..start]),
            _ => Link::Break,
        };
        let has_capital = spelling.starts_with(char::is_uppercase);
        let is_name = is_name(spelling, link == Link::Break);
        let has_letter = !word.is_on(Lists::NUMBER) || spelling.contains(char::is_alphabetic);
        let sign = names::name_sign(spelling, &source[start + spelling.len()..]);
        words.push(WordInContext {
            word,
            token: Token {
                part: None,
                link,
                is_name,
                is_prefix: false,
                sign_length: sign.len() as u8,
            },
            ending: ending(spelling),
            role: Role::Ordinary,
            has_letter,
            has_capital,
            start,
            end: start + spelling.len() + sign.len(),
        });
    });
    // In a title or in text in capitals, a capital says nothing.
    let is_plain = |word: &WordInContext| {
        word.token.link != Link::Break
            && !word.token.is_name
            && !word.word.traits.is_stop()
            && word.has_letter
    };
    let has_telling_capitals = words.iter().any(is_plain);
    if !has_telling_capitals {
        words.iter_mut().for_each(|word| word.token.is_name = false);
    }
    debris::mark(source, words, corpus.language);
    names::join_signs(source, words);
    // Without a tagger, the parts of a name compete with the whole.
    if corpus.language == Language::ENGLISH {
        names::join_words(source, words, has_telling_capitals);
    }
}

fn link(gap: &str) -> Link {
    match gap {
        " " => Link::Space,
        "-" | "‐" | "‑" => Link::Hyphen,
        _ if gap.trim().is_empty() => Link::Space,
        _ => Link::Break,
    }
}

fn ending(spelling: &str) -> Ending {
    match spelling.as_bytes() {
        [.., b'\'', b's' | b'S'] | [.., 0x80, 0x99, b's' | b'S'] => Ending::Possessive,
        [.., a, b, c] => match [a | 0x20, b | 0x20, c | 0x20] {
            [b'i', b'n', b'g'] => Ending::Ing,
            [_, b'e', b'd'] if a | 0x20 != b'e' => Ending::Ed,
            [_, before, b's'] if !matches!(before, b's' | b'u' | b'i') => Ending::S,
            _ => Ending::Other,
        },
        _ => Ending::Other,
    }
}

impl WordInContext {
    pub fn spelling<'a>(&self, source: &'a str) -> &'a str {
        &source[self.start..self.end]
    }

    pub fn make_name(&mut self) {
        if self.role != Role::Debris {
            (self.role, self.token.is_name) = (Role::Name, true);
        }
    }

    pub fn is_on(&self, lists: Lists) -> bool {
        self.word.is_on(lists)
    }

    pub fn is_content(&self) -> bool {
        match self.role {
            Role::Ordinary => self.has_letter && !self.is_on(Lists::STOP | Lists::FUNCTION),
            Role::Name => true,
            Role::Debris => false,
        }
    }

    pub fn can_be(&self, part: PartOfSpeech) -> bool {
        self.word.traits.entry.allows(part)
    }

    pub fn usual(&self) -> PartOfSpeech {
        self.word.traits.entry.usual()
    }
}
