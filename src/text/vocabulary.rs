//! Text to word numbers and term numbers. Each distinct word is normalized once.

use std::ops::Range;

use super::ids::{TermId, WordId};
use super::lexicon;
use super::normalize::{Normalized, RecentWords, Traits, normalize};
use super::words::for_each_word;
use crate::language::Language;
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

/// A distinct spelling.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Word {
    pub term: TermId,
    pub traits: Traits,
}

/// Where a word is in its sentence.
#[derive(Debug, Clone, Copy)]
pub(crate) struct WordSpan {
    start: u32,
    end: u32,
}

impl WordSpan {
    fn new(word: &Range<usize>, sentence_start: usize) -> Self {
        Self {
            start: (word.start - sentence_start) as u32,
            end: (word.end - sentence_start) as u32,
        }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// When the offsets of words are found. They take twice the memory of the words themselves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Offsets {
    /// Along with the words, for work that is known to need them.
    Kept,
    /// At their first use, if there is one.
    OnDemand,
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
    spans: Vec<Part<WordSpan>>,
}

impl Vocabulary {
    /// Numbers the words of `count` passages, each a range of some text.
    pub fn build<'a>(
        count: usize,
        passage: impl Fn(usize) -> (&'a str, Range<usize>) + Sync,
        language: Language,
        offsets: Offsets,
    ) -> (Self, Rows<WordId>, Option<Rows<WordSpan>>) {
        let parts = parallel::map(split_among_threads(count), |rows| match offsets {
            Offsets::Kept => number_words::<true>(rows, &passage, language),
            Offsets::OnDemand => number_words::<false>(rows, &passage, language),
        });
        let Numbered { spellings, words: rows, spans } = join(parts);

        let normalized = normalize_all(spellings.numbers.keys(), &spellings.list, language);
        let mut stems = Numbering::with_capacity(normalized.len());
        let word = |word: Normalized| Word {
            term: TermId(stems.number(word.stem, || ())),
            traits: word.traits,
        };
        let words = normalized.into_iter().map(word).collect();
        let spans = (offsets == Offsets::Kept).then(|| Rows::from_parts(spans));
        (Self { words, stems }, Rows::from_parts(rows), spans)
    }

    /// The terms of another text, such as a query, that this one has too.
    pub fn terms_of(&self, other: &str, language: Language) -> Vec<TermId> {
        let mut terms = Vec::new();
        for_each_word(other, 0..other.len(), |word| {
            let word = normalize(&other[word], language);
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

    /// A hash of each term's stem, by which a model knows it.
    pub fn term_hashes(&self) -> impl Iterator<Item = u32> {
        self.stems.keys().iter().map(|key| key.stable_hash())
    }

    /// One more than the largest [`TermId`].
    pub fn term_count(&self) -> usize {
        self.stems.len()
    }
}

/// The offsets of the words of `count` passages, where they were not kept.
pub(super) fn find_word_spans<'a>(
    count: usize,
    passage: impl Fn(usize) -> (&'a str, Range<usize>) + Sync,
) -> Rows<WordSpan> {
    Rows::build(count, |row, (): &mut (), spans| {
        let (text, range) = passage(row);
        for_each_word(text, range.clone(), |word| spans.push(WordSpan::new(&word, range.start)));
    })
}

fn number_words<'a, const KEEPS_OFFSETS: bool>(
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
    let mut spans = Part::new(if KEEPS_OFFSETS { rows.len() } else { 0 });
    for (text, range) in rows.map(passage) {
        for_each_word(
            text,
            range.clone(),
            #[inline(always)]
            |mut word| {
                if KEEPS_OFFSETS {
                    spans.items.push(WordSpan::new(&word, range.start));
                }
                if text.as_bytes()[word.start].is_ascii_digit() {
                    word.start -= minus_sign_length(&text[..word.start]);
                }
                let key = Key::at(text, word.clone(), caseless);
                words.items.push(spellings.number(key, || &text[word]));
            },
        );
        words.end_row();
        if KEEPS_OFFSETS {
            spans.end_row();
        }
    }
    Numbered { spellings, words: vec![words], spans: vec![spans] }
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
    for Numbered { spellings, mut words, spans } in parts {
        let own = spellings.numbers.keys().iter().zip(spellings.list);
        let numbers: Vec<WordId> =
            own.map(|(&key, word)| all.spellings.number(key, || word)).collect();
        for part in &mut words {
            parallel::update(&mut part.items, TASK_RENUMBERED, |word| *word = numbers[*word]);
        }
        all.words.extend(words);
        all.spans.extend(spans);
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
