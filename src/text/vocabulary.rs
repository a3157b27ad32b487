//! Text to word numbers and term numbers. Each distinct word is normalized once.

use std::ops::Range;

use super::key::{Key, Numbering};
use super::language::Language;
use super::lexicon;
use super::normalize::{Memory, Normalized, Traits, normalize};
use super::words::for_each_word;
use crate::parallel;
use crate::rows::{Page, Rows, shares};

/// Words to normalize in one task.
const TASK_WORDS: usize = 4096;

/// A distinct spelling.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Word {
    /// The number of its stem. Stop words have one too, but are not terms.
    pub stem: u32,
    pub traits: Traits,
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
    fn number(&mut self, key: Key, spelling: impl FnOnce() -> &'a str) -> u32 {
        self.numbers.number(key, || self.list.push(spelling()))
    }
}

impl Vocabulary {
    /// Numbers the words of `count` passages, each a range of some text.
    pub fn build<'a>(
        count: usize,
        passage: impl Fn(usize) -> (&'a str, Range<usize>) + Sync,
        language: Language,
    ) -> (Self, Rows<u32>) {
        let shares = parallel::map(shares(count), |rows| number_words(rows, &passage, language));
        let (spellings, pages) = unite(shares);

        let normalized = normalize_all(spellings.numbers.keys(), &spellings.list, language);
        let mut stems = Numbering::with_capacity(normalized.len());
        let word =
            |word: Normalized| Word { stem: stems.number(word.stem, || ()), traits: word.traits };
        let words = normalized.into_iter().map(word).collect();
        (Self { words, stems }, Rows::from_pages(pages))
    }

    /// The terms of another text, such as a query, that this one has too.
    pub fn terms_of(&self, other: &str, language: Language) -> Vec<u32> {
        let mut terms = Vec::new();
        for_each_word(other, 0..other.len(), |word| {
            let word = normalize(&other[word], language);
            terms.extend(self.stems.get(word.stem).filter(|_| !word.traits.is_stop()));
        });
        terms
    }

    /// One more than the largest stem number.
    pub fn stem_count(&self) -> usize {
        self.stems.len()
    }
}

fn number_words<'a>(
    rows: Range<usize>,
    passage: impl Fn(usize) -> (&'a str, Range<usize>),
    language: Language,
) -> (Spellings<'a>, Vec<Page<u32>>) {
    let bytes: usize = rows.clone().map(|row| passage(row).1.len()).sum();
    // Heaps' law, for English prose.
    let expected = (4.0 * (bytes as f64).powf(0.6)) as usize;
    let mut spellings = Spellings {
        numbers: Numbering::with_capacity(expected),
        list: Vec::with_capacity(expected),
    };
    let caseless = !language.has_dotless_i();
    let fill = |row: usize, numbers: &mut Vec<u32>| {
        let (text, range) = passage(row);
        for_each_word(
            text,
            range,
            #[inline(always)]
            |mut word| {
                if text.as_bytes()[word.start].is_ascii_digit() {
                    word.start -= minus_sign_length(&text[..word.start]);
                }
                let key = Key::at(text, word.clone(), caseless);
                numbers.push(spellings.number(key, || &text[word]));
            },
        );
    };
    let pages = Page::build(rows, fill);
    (spellings, pages)
}

/// The bytes of a sign at the end of `before`. A sign makes another number; a hyphen does not.
fn minus_sign_length(before: &str) -> usize {
    let rest = before.strip_suffix(['-', '−']);
    let rest = rest.filter(|rest| rest.ends_with(|c: char| c.is_whitespace() || c == '('));
    rest.map_or(0, |rest| before.len() - rest.len())
}

/// Renumbers each thread's words as one thread would have numbered them.
fn unite<'a>(shares: Vec<(Spellings<'a>, Vec<Page<u32>>)>) -> (Spellings<'a>, Vec<Page<u32>>) {
    let mut shares = shares.into_iter();
    let (mut all, mut pages) = shares.next().unwrap_or_default();
    for (own, own_pages) in shares {
        let numbers: Vec<u32> = own
            .numbers
            .keys()
            .iter()
            .zip(own.list)
            .map(|(&key, word)| all.number(key, || word))
            .collect();
        pages.extend(parallel::map(own_pages, |mut page| {
            page.items.iter_mut().for_each(|word| *word = numbers[*word as usize]);
            page
        }));
    }
    (all, pages)
}

fn normalize_all(keys: &[Key], spellings: &[&str], language: Language) -> Vec<Normalized> {
    let prepare = || {
        if language == Language::ENGLISH && spellings.len() > TASK_WORDS / 6 {
            lexicon::warm_up();
        }
    };
    prepare();
    if spellings.len() > TASK_WORDS {
        return parallel::tabulate(spellings.len(), TASK_WORDS / 4, |i| {
            prepare();
            normalize(spellings[i], language)
        });
    }
    Memory::with(|memory| {
        keys.iter()
            .zip(spellings)
            .map(|(&key, word)| memory.normalize(key, word, language))
            .collect()
    })
}
