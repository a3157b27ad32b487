//! The features of a sentence's place in its document, section and paragraph.

use std::ops::Range;

use crate::support::features::{FeatureSink, rough_ln_1p};
use crate::text::{Corpus, Places, SentenceId};

/// The sentences of a long paper. A longer text is measured as if it were shrunk to this.
const LONG_PAPER_SENTENCES: f32 = 400.0;
const LONG_PAPER_SECTIONS: u32 = 20;
/// The words before the middle of such a paper.
const HALF_PAPER_WORDS: f32 = 4000.0;
/// Nearness to the opening falls by a factor of e over this many sentences.
const OPENING_SENTENCES: f32 = 2.0;
const BOOK_SENTENCES: f32 = 1200.0;
/// At this distance from an end, nearness to it is a half.
pub(super) const NEAR_SENTENCES: f32 = 4.0;

/// A position among `count`.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub index: u32,
    pub count: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub in_document: Position,
    pub in_paragraph: Position,
    in_section: Position,
    section: Position,
    words_before: u32,
    /// The heading above it.
    pub heading: Option<SentenceId>,
    /// The factor, up to 1, that scales a long text's counts to the range seen in training.
    pub scale: f32,
    pub all_sentences: f32,
}

pub(super) fn places(corpus: &Corpus) -> Vec<Place> {
    let (places, all_sentences) = (Places::new(corpus), corpus.sentence_count as f32);
    let mut words_so_far = 0;
    let place = |sentence: SentenceId| {
        let place = places.of(sentence);
        let within = |range: &Range<u32>| Position {
            index: sentence.0 - range.start,
            count: range.end - range.start,
        };
        let words_before = if sentence.0 == place.document.start { 0 } else { words_so_far };
        words_so_far = words_before + corpus.word_ids(sentence).len() as u32;
        Place {
            in_document: within(&place.document),
            in_paragraph: within(&place.block),
            in_section: within(&place.section),
            section: Position { index: place.section_number, count: place.section_count },
            words_before,
            heading: place.heading,
            scale: (LONG_PAPER_SENTENCES / all_sentences).min(1.0),
            all_sentences,
        }
    };
    corpus.sentences().map(place).collect()
}

impl Position {
    fn before_and_after(self) -> (f32, f32) {
        (self.index as f32, (self.count - 1 - self.index) as f32)
    }

    fn features(self) -> [(&'static str, f32); 5] {
        let (before, after) = self.before_and_after();
        [
            ("nearness_to_start", 1.0 / (1.0 + before)),
            ("nearness_to_end", 1.0 / (1.0 + after)),
            ("before", rough_ln_1p(before)),
            ("after", rough_ln_1p(after)),
            ("share_before", before / self.count as f32),
        ]
    }
}

impl Place {
    /// Two weights that fall from 1 with the distance from the opening and from the close.
    pub fn nearness_to_ends(&self) -> (f32, f32) {
        let (before, after) = self.in_document.before_and_after();
        let nearness = |distance: f32| NEAR_SENTENCES / (NEAR_SENTENCES + distance * self.scale);
        (nearness(before), nearness(after))
    }

    /// 1 for a document's first sentence, and almost 0 after a few more. A book has no such opening.
    pub fn nearness_to_opening(&self) -> f32 {
        if self.is_in_book() {
            0.0
        } else {
            (-(self.in_document.index as f32) / OPENING_SENTENCES).exp()
        }
    }

    /// Whether the document is far longer than those that the model was fitted on.
    pub fn is_in_book(&self) -> bool {
        self.in_document.count as f32 > BOOK_SENTENCES
    }

    pub fn describe(&self, add: &mut impl FeatureSink) {
        let mut levels = [self.in_document, self.in_section, self.in_paragraph, self.section];
        let mut words_before = self.words_before as f32;
        if self.is_in_book() {
            // A book does not open or close with its gist, so all of it counts as the middle.
            let middle = |count: u32| Position { index: count / 2, count };
            (levels[0], levels[3]) = (
                middle(LONG_PAPER_SENTENCES as u32),
                middle(self.section.count.min(LONG_PAPER_SECTIONS)),
            );
            words_before = HALF_PAPER_WORDS;
        }
        let names = ["in_document", "in_section", "in_paragraph", "section"];
        names.into_iter().zip(levels).for_each(|(name, level)| add(name, &level.features()));
        let sizes = [
            ("words_before", rough_ln_1p(words_before)),
            ("all_sentences", rough_ln_1p(self.all_sentences)),
            ("document_sentences", rough_ln_1p(self.in_document.count as f32)),
        ];
        add("size", &sizes);
    }
}
