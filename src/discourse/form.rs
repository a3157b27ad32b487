//! What a sentence looks like: its characters, and the cue words in it.

use crate::support::scan::{self, is, within};
use crate::support::typography::{ends_in_stop, is_closer};
use crate::text::{Analysis, Lists, SentenceId};

#[derive(Clone, Copy)]
pub(crate) struct Form {
    pub words: u32,
    pub counts: Counts,
    pub ends_in_stop: bool,
    pub opens_in_lower_case: bool,
    pub is_question: bool,
    /// It ends in a colon or a dash, and announces what follows.
    pub is_lead_in: bool,
    /// The lists of its first word.
    pub opener: Lists,
    /// The lists of all its words.
    pub lists: Lists,
}

/// How many bytes of each kind a text has.
#[derive(Clone, Copy, Default)]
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

impl Counts {
    fn new(text: &str) -> Self {
        let mut counts = Self::default();
        for at in (0..text.len()).step_by(64) {
            let window = scan::window(text.as_bytes(), at);
            let count =
                |low, high| scan::bits(&window, |lanes| within(lanes, low, high)).count_ones();
            let either =
                |a, b| scan::bits(&window, |lanes| is(lanes, a) | is(lanes, b)).count_ones();
            counts.visible += count(b'!', 0xFF);
            counts.capitals += count(b'A', b'Z');
            counts.letters += count(b'A', b'Z') + count(b'a', b'z') + count(0x80, 0xFF);
            counts.digits += count(b'0', b'9');
            counts.commas += count(b',', b',');
            counts.colons += either(b':', b';');
            counts.opening_brackets += either(b'(', b'[');
            counts.closing_brackets += either(b')', b']');
            counts.address_marks += either(b'/', b'@') + either(b'=', b'_');
            counts.quotes += count(b'"', b'"');
        }
        if !text.is_ascii() {
            counts.quotes += memchr::memchr2_iter(0xC2, 0xE2, text.as_bytes())
                .filter(|&at| text[at..].starts_with(['“', '”', '„', '«', '»']))
                .count() as u32;
        }
        counts
    }
}

impl Form {
    pub(super) fn new(analysis: &Analysis, sentence: SentenceId) -> Self {
        let raw = analysis.raw(sentence);
        Self {
            words: analysis.word_ids(sentence).len() as u32,
            counts: Counts::new(raw),
            ends_in_stop: ends_in_stop(raw),
            opens_in_lower_case: raw.starts_with(char::is_lowercase),
            is_question: raw.trim_end_matches(is_closer).ends_with(['?', '？', '؟']),
            is_lead_in: raw.ends_with([':', '-', '—', '：']),
            opener: analysis
                .words(sentence)
                .next()
                .map_or(Lists::empty(), |word| word.traits.lists),
            lists: lists_of(analysis, sentence),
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

/// The lists that any word of a sentence or heading is on.
pub(crate) fn lists_of(analysis: &Analysis, span: SentenceId) -> Lists {
    analysis.words(span).fold(Lists::empty(), |lists, word| lists | word.traits.lists)
}
