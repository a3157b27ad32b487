//! What a sentence looks like: its characters, and the cue words in it.

use super::features::log;
use crate::scan::{self, is, within};
use crate::text::{Lists, Text};
use crate::typography::{ends_in_stop, is_closer, is_quote};

/// The lists of cue words whose use is a feature.
const CUES: [Lists; 9] = [
    Lists::AUTHOR,
    Lists::WORK,
    Lists::CLAIM,
    Lists::FINDING,
    Lists::POINTER,
    Lists::DUTY,
    Lists::BOILERPLATE,
    Lists::SPEECH,
    Lists::SUBJECT,
];
/// The cues, two kinds of first word, and three kinds of heading.
pub(super) const CUE_FEATURES: usize = CUES.len() + 6;

#[derive(Clone, Copy)]
pub(super) struct Form {
    pub words: u32,
    pub is_closed: bool,
    pub opens_in_lower_case: bool,
    /// It opens or closes a quotation or a bracket, but not both.
    pub is_unbalanced: bool,
    pub has_quotes: bool,
    pub is_question: bool,
    /// It ends in a colon or a dash, and announces what follows.
    pub is_lead_in: bool,
    pub letter_share: f32,
    /// The lists of its first word.
    pub opener: Lists,
    /// The lists of all its words.
    pub lists: Lists,
}

/// How many bytes of each kind a text has.
#[derive(Default)]
struct Counts {
    visible: u32,
    letters: u32,
    capitals: u32,
    digits: u32,
    commas: u32,
    colons: u32,
    opened: u32,
    closed: u32,
    quotes: u32,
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
            counts.opened += either(b'(', b'[');
            counts.closed += either(b')', b']');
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

/// Describes a sentence, and adds the features of its characters.
pub(super) fn describe(text: &Text, sentence: usize, add: &mut impl FnMut(&[f32])) -> Form {
    let (raw, words) = (text.raw(sentence), text.words.row(sentence).len() as f32);
    let counts = Counts::new(raw);
    let form = Form {
        words: words as u32,
        is_closed: ends_in_stop(raw),
        opens_in_lower_case: raw.starts_with(char::is_lowercase),
        is_unbalanced: counts.quotes % 2 == 1 || counts.opened != counts.closed,
        has_quotes: counts.quotes > 0,
        is_question: raw.trim_end_matches(is_closer).ends_with(['?', '？', '؟']),
        is_lead_in: raw.ends_with([':', '-', '—', '：']),
        letter_share: counts.letters as f32 / counts.visible.max(1) as f32,
        opener: text.words(sentence).next().map_or(Lists::empty(), |word| word.traits.lists),
        lists: lists_of(text, sentence),
    };
    let per_word = |count: u32| count as f32 / (words + 1.0);
    add(&[log(words), per_word(text.terms(sentence).count() as u32), form.letter_share]);
    add(&[counts.capitals, counts.digits, counts.commas].map(|count| per_word(count).min(1.0)));
    add(&[counts.colons, counts.opened, counts.quotes].map(|count| count.min(2) as f32));
    add(&[
        form.is_closed,
        form.opens_in_lower_case,
        form.is_unbalanced,
        raw.starts_with(is_quote),
        raw.ends_with(['?', '!']),
    ]
    .map(f32::from));
    form
}

fn lists_of(text: &Text, span: usize) -> Lists {
    text.words(span).fold(Lists::empty(), |lists, word| lists | word.traits.lists)
}

impl Form {
    /// The features that only English has words for.
    pub fn cues(&self, text: &Text, heading: Option<u32>, add: &mut impl FnMut(&[f32])) {
        add(&CUES.map(|cue| f32::from(self.lists.intersects(cue))));
        add(&[Lists::PRONOUN, Lists::CONNECTIVE].map(|cue| f32::from(self.opener.intersects(cue))));
        let heading = heading.map_or(Lists::empty(), |span| lists_of(text, span as usize));
        add(&[Lists::OPENING, Lists::ENDING, Lists::ASIDE]
            .map(|cue| f32::from(heading.intersects(cue))));
        add(&[1.0]);
    }
}
