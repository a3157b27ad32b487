//! Text to word numbers and term numbers. Each distinct word is normalized once.
//!
//! Numbers count from 0 in the order of first use, so one text has the same numbers in every
//! process and on any number of threads.

use std::ops::Range;

use super::lexicon;
use super::normalize::{Normalized, RecentWords, Traits, normalize};
use super::words::for_each_word;
use crate::language::{Language, Lists};
use crate::support::id::id;
use crate::support::key::Key;
use crate::support::numbering::Numbering;
use crate::support::parallel;
use crate::support::rows::{Part, Rows, split_among_threads};

/// Words to normalize in one task.
const TASK_WORDS: usize = 4096;
/// Words to renumber in one task.
const TASK_RENUMBERED: usize = 1 << 15;
/// Heaps' law for English prose: `factor × bytes^exponent` distinct words.
const HEAPS_FACTOR: f64 = 4.0;
const HEAPS_EXPONENT: f64 = 0.6;

id! {
    /// A distinct spelling.
    WordId
}

id! {
    /// A distinct stem. Stop words have one too, but no method counts them.
    TermId
}

/// What is known of a distinct spelling.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Word {
    pub term: TermId,
    pub traits: Traits,
}

impl Word {
    /// Whether it is on any of `lists`.
    #[inline]
    pub fn is_on(&self, lists: Lists) -> bool {
        self.traits.lists.intersects(lists)
    }
}

#[derive(Debug)]
pub(crate) struct Vocabulary {
    pub words: Vec<Word>,
    stems: Numbering,
}

/// Distinct spellings in the order of their first use.
#[derive(Default)]
struct Spellings<'a> {
    numbers: Numbering,
    list: Vec<&'a str>,
}

impl<'a> Spellings<'a> {
    #[inline(always)]
    fn number(&mut self, key: Key, spelling: impl FnOnce() -> &'a str) -> WordId {
        WordId(self.numbers.number(key, || self.list.push(spelling())))
    }
}

/// The words of some passages, numbered by one thread.
#[derive(Default)]
struct Numbered<'a> {
    spellings: Spellings<'a>,
    words: Vec<Part<WordId>>,
}

impl Vocabulary {
    /// Numbers the words of `count` passages, each a range of some text.
    pub fn build<'a>(
        count: usize,
        passage: impl Fn(usize) -> (&'a str, Range<usize>) + Sync,
        language: Language,
    ) -> (Self, Rows<WordId>) {
        let number = |rows| number_words(rows, &passage, language);
        let parts = parallel::map(split_among_threads(count), number);
        let Numbered { spellings, words: rows } = join(parts);

        let normalized = normalize_all(spellings.numbers.keys(), &spellings.list, language);
        let mut stems = Numbering::with_capacity(normalized.len());
        let word = |word: Normalized| Word {
            term: TermId(stems.number(word.stem, || ())),
            traits: word.traits,
        };
        let words = normalized.into_iter().map(word).collect();
        (Self { words, stems }, Rows::from_parts(rows))
    }

    /// The terms of another text, such as a query, that this one has too.
    pub fn terms_of(&self, text: &str, language: Language) -> Vec<TermId> {
        let mut terms = Vec::new();
        for_each_word(text, 0..text.len(), |word| {
            let word = normalize(&text[word], language);
            terms.extend(self.term(word.stem).filter(|_| !word.traits.is_stop()));
        });
        terms
    }

    /// The term with this stem, if the text has it.
    pub fn term(&self, stem: Key) -> Option<TermId> {
        self.stems.get(stem).map(TermId)
    }

    /// The stem of each term.
    pub fn stems(&self) -> &[Key] {
        self.stems.keys()
    }

    /// One more than the largest [`TermId`].
    pub fn term_count(&self) -> usize {
        self.stems.len()
    }
}

fn number_words<'a>(
    rows: Range<usize>,
    passage: impl Fn(usize) -> (&'a str, Range<usize>),
    language: Language,
) -> Numbered<'a> {
    let bytes: usize = rows.clone().map(|row| passage(row).1.len()).sum();
    let expected = (HEAPS_FACTOR * (bytes as f64).powf(HEAPS_EXPONENT)) as usize;
    let mut spellings = Spellings {
        numbers: Numbering::with_capacity(expected),
        list: Vec::with_capacity(expected),
    };
    let caseless = !language.has_dotless_i();
    let mut words = Part::new(rows.len());
    for (text, range) in rows.map(passage) {
        for_each_word(
            text,
            range,
            #[inline(always)]
            |mut word| {
                if text.as_bytes()[word.start].is_ascii_digit() {
                    word.start -= minus_sign_length(&text[..word.start]);
                }
                let key = Key::at(text, word.clone(), caseless);
                words.items.push(spellings.number(key, || &text[word]));
            },
        );
        words.end_row();
    }
    Numbered { spellings, words: vec![words] }
}

/// The bytes of a sign at the end of `before`. A sign makes another number; a hyphen does not.
fn minus_sign_length(before: &str) -> usize {
    let rest = before.strip_suffix(['-', '−']);
    let rest = rest.filter(|rest| rest.ends_with(|c: char| c.is_whitespace() || c == '('));
    rest.map_or(0, |rest| before.len() - rest.len())
}

/// Renumbers each thread's words as one thread would have numbered them.
fn join(parts: Vec<Numbered<'_>>) -> Numbered<'_> {
    let mut parts = parts.into_iter();
    let mut all = parts.next().unwrap_or_default();
    for Numbered { spellings, mut words } in parts {
        let keyed = spellings.numbers.keys().iter().zip(spellings.list);
        let numbers: Vec<WordId> =
            keyed.map(|(&key, word)| all.spellings.number(key, || word)).collect();
        for part in &mut words {
            parallel::update(&mut part.items, TASK_RENUMBERED, |word| *word = numbers[*word]);
        }
        all.words.extend(words);
    }
    all
}

fn normalize_all(keys: &[Key], spellings: &[&str], language: Language) -> Vec<Normalized> {
    if spellings.len() <= TASK_WORDS {
        return RecentWords::normalize(keys, spellings, language);
    }
    parallel::tabulate(spellings.len(), TASK_WORDS / 4, |i| {
        lexicon::warm_up_for(language, spellings.len());
        normalize(spellings[i], language)
    })
}
