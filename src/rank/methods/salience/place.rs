//! Where a sentence stands in its document, section and paragraph.

use std::ops::Range;

use crate::support::features::{FeatureSink, rough_ln_1p};
use crate::text::{Corpus, SentenceId};

/// The sentences of a long paper. A longer text is measured as if it were shrunk to this.
const USUAL_LONGEST: f32 = 400.0;
const USUAL_MOST_SECTIONS: u32 = 20;
/// The words before the middle of such a paper.
const USUAL_MIDDLE_WORDS: f32 = 4000.0;
const OPENING_SENTENCES: f32 = 2.0;
const BOOK_SENTENCES: f32 = 1200.0;
/// At this distance from an end, nearness to it is a half.
pub(super) const NEAR_SENTENCES: f32 = 4.0;

/// A position among `count`.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    pub index: u32,
    pub count: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub in_document: Position,
    pub in_paragraph: Position,
    in_section: Position,
    section: Position,
    words_before: u32,
    /// The heading above it.
    pub heading: Option<SentenceId>,
    /// What shrinks the text's counts to the usual range.
    pub scale: f32,
    pub all_sentences: f32,
}

pub(super) fn places(corpus: &Corpus) -> Vec<Place> {
    let all_sentences = corpus.sentence_count as f32;
    let blank = Place {
        scale: (USUAL_LONGEST / all_sentences).min(1.0),
        all_sentences,
        ..Place::default()
    };
    let mut places = vec![blank; corpus.sentence_count];
    for sentences in corpus.sentences_by_document() {
        let (mut words_before, first) = (0_u32, sentences.start);
        for sentence in sentences.clone() {
            let is_same_block = sentence > first
                && corpus.spans[sentence].block == corpus.spans[sentence - 1].block;
            let heading = if is_same_block {
                places[sentence - 1].heading
            } else {
                corpus.section(SentenceId::new(sentence))
            };
            places[sentence] = Place {
                in_document: Position::new(sentence, &sentences),
                words_before,
                heading,
                ..blank
            };
            words_before = words_before
                .saturating_add(corpus.word_ids(SentenceId::new(sentence)).len() as u32);
        }
        for paragraph in runs(sentences.clone(), |sentence| corpus.spans[sentence].block) {
            paragraph.clone().for_each(|sentence| {
                places[sentence].in_paragraph = Position::new(sentence, &paragraph)
            });
        }
        let sections = runs(sentences, |sentence| places[sentence].heading);
        for (number, section) in sections.iter().enumerate() {
            for sentence in section.clone() {
                places[sentence].in_section = Position::new(sentence, section);
                places[sentence].section = Position::new(number, &(0..sections.len()));
            }
        }
    }
    places
}

fn runs<K: PartialEq>(range: Range<usize>, key: impl Fn(usize) -> K) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for index in range {
        match runs.last_mut() {
            Some(run) if key(run.start) == key(index) => run.end += 1,
            _ => runs.push(index..index + 1),
        }
    }
    runs
}

impl Position {
    fn new(index: usize, range: &Range<usize>) -> Self {
        Self { index: (index - range.start) as u32, count: range.len() as u32 }
    }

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
            (levels[0], levels[3]) =
                (middle(USUAL_LONGEST as u32), middle(self.section.count.min(USUAL_MOST_SECTIONS)));
            words_before = USUAL_MIDDLE_WORDS;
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
