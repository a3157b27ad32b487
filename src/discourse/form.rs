//! What a sentence looks like: its characters, and the cue words in it.

use std::sync::LazyLock;

use wide::u8x16;

use crate::language::Lists;
use crate::support::typography::{ends_in_stop, is_closer, is_lead_in};
use crate::text::{Corpus, SentenceId};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Form {
    pub words: u32,
    pub counts: Counts,
    pub ends_in_stop: bool,
    pub opens_in_lower_case: bool,
    pub is_question: bool,
    /// It ends in a colon, and announces what follows.
    pub is_lead_in: bool,
    /// The lists of its first word.
    pub opener: Lists,
    /// The lists of all its words.
    pub lists: Lists,
}

/// How many bytes of each kind a text has.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Counts {
    pub visible: u32,
    pub letters: u32,
    pub capitals: u32,
    pub digits: u32,
    pub commas: u32,
    pub colons: u32,
    pub opening_brackets: u32,
    pub closing_brackets: u32,
    pub quotes: u32,
    /// The `/`, `@`, `=` and `_` of addresses and code.
    pub address_marks: u32,
}

/// The bytes of each kind that is counted, as ranges, in the order of the fields of [`Counts`].
const KINDS: [&[[u8; 2]]; 10] = [
    &[*b"!\xFF"],
    &[*b"AZ", *b"az", *b"\x80\xFF"],
    &[*b"AZ"],
    &[*b"09"],
    &[*b",,"],
    &[*b":;"],
    &[*b"((", *b"[["],
    &[*b"))", *b"]]"],
    &[*b"\"\""],
    &[*b"//", *b"@@", *b"==", *b"__"],
];

impl Counts {
    fn new(text: &str) -> Self {
        /// For each byte, a 1 in the lane of each of its kinds: one addition counts them all.
        static LANES: LazyLock<[u8x16; 256]> = LazyLock::new(|| {
            let mut lanes = [[0; 16]; 256];
            for (kind, ranges) in KINDS.into_iter().enumerate() {
                let bytes = ranges.iter().flat_map(|&[low, high]| low..=high);
                bytes.for_each(|byte| lanes[usize::from(byte)][kind] = 1);
            }
            lanes.map(u8x16::from_array)
        });
        let (lanes, mut sums) = (&*LANES, [0; KINDS.len()]);
        for part in text.as_bytes().chunks(u8::MAX.into()) {
            let counted =
                part.iter().fold(u8x16::ZERO, |sum, &byte| sum + lanes[usize::from(byte)]);
            sums.iter_mut().zip(counted.to_array()).for_each(|(sum, more)| *sum += u32::from(more));
        }
        let [
            visible,
            letters,
            capitals,
            digits,
            commas,
            colons,
            opening_brackets,
            closing_brackets,
            mut quotes,
            address_marks,
        ] = sums;
        if !text.is_ascii() {
            quotes += memchr::memchr2_iter(0xC2, 0xE2, text.as_bytes())
                .filter(|&at| text[at..].starts_with(['“', '”', '„', '«', '»']))
                .count() as u32;
        }
        Self {
            visible,
            letters,
            capitals,
            digits,
            commas,
            colons,
            opening_brackets,
            closing_brackets,
            quotes,
            address_marks,
        }
    }
}

impl Form {
    pub(super) fn new(corpus: &Corpus, sentence: SentenceId) -> Self {
        let first = corpus.words(sentence).next();
        Self {
            opener: first.map_or(Lists::empty(), |word| word.traits.lists),
            lists: lists_of(corpus, sentence),
            ..Self::without_lists(corpus, sentence)
        }
    }

    #[inline]
    pub(super) fn without_lists(corpus: &Corpus, sentence: SentenceId) -> Self {
        let raw = corpus.raw(sentence);
        Self {
            words: corpus.word_ids(sentence).len() as u32,
            counts: Counts::new(raw),
            ends_in_stop: ends_in_stop(raw),
            opens_in_lower_case: raw.starts_with(char::is_lowercase),
            is_question: is_question(raw),
            is_lead_in: is_lead_in(raw),
            opener: Lists::empty(),
            lists: Lists::empty(),
        }
    }

    /// Whether it opens or closes a quotation or a bracket, but not both.
    pub fn is_unbalanced(&self) -> bool {
        self.counts.quotes % 2 == 1 || self.counts.opening_brackets != self.counts.closing_brackets
    }

    pub fn letter_share(&self) -> f32 {
        self.counts.letters as f32 / self.counts.visible.max(1) as f32
    }
}

pub(crate) fn is_question(sentence: &str) -> bool {
    sentence.trim_end_matches(is_closer).ends_with(['?', '？', '؟'])
}

/// The lists that any word of a sentence or heading is on.
#[inline]
pub(crate) fn lists_of(corpus: &Corpus, span: SentenceId) -> Lists {
    corpus.words(span).fold(Lists::empty(), |lists, word| lists | word.traits.lists)
}
