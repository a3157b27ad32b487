//! Where a sentence stands in its document, section and paragraph.

use std::ops::Range;

use super::features::log;
use crate::text::Text;

/// The sentences of a long paper. A longer text is measured as if it were shrunk to this.
const USUAL_LONGEST: f32 = 400.0;

/// A position among `count`.
#[derive(Clone, Copy, Default)]
pub(super) struct Among {
    pub index: u32,
    pub count: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub in_document: Among,
    pub in_paragraph: Among,
    in_section: Among,
    section: Among,
    words_before: u32,
    /// The heading above it, as a span.
    pub heading: Option<u32>,
    /// What shrinks the text's counts to the usual range.
    pub scale: f32,
    pub all_sentences: f32,
}

pub(super) fn places(text: &Text) -> Vec<Place> {
    let all_sentences = text.sentence_count as f32;
    let blank = Place {
        scale: (USUAL_LONGEST / all_sentences).min(1.0),
        all_sentences,
        ..Place::default()
    };
    let mut places = vec![blank; text.sentence_count];
    for sentences in text.sentences_by_document() {
        let (mut words_before, first) = (0_u32, sentences.start);
        for sentence in sentences.clone() {
            let is_same_block =
                sentence > first && text.spans[sentence].block == text.spans[sentence - 1].block;
            let heading = if is_same_block {
                places[sentence - 1].heading
            } else {
                text.section(sentence).map(|span| span as u32)
            };
            places[sentence] = Place {
                in_document: Among::new(sentence, &sentences),
                words_before,
                heading,
                ..blank
            };
            words_before = words_before.saturating_add(text.words.row(sentence).len() as u32);
        }
        for paragraph in runs(sentences.clone(), |sentence| text.spans[sentence].block) {
            paragraph.clone().for_each(|sentence| {
                places[sentence].in_paragraph = Among::new(sentence, &paragraph)
            });
        }
        let sections = runs(sentences, |sentence| places[sentence].heading);
        for (number, section) in sections.iter().enumerate() {
            for sentence in section.clone() {
                places[sentence].in_section = Among::new(sentence, section);
                places[sentence].section = Among::new(number, &(0..sections.len()));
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

impl Among {
    fn new(index: usize, range: &Range<usize>) -> Self {
        Self { index: (index - range.start) as u32, count: range.len() as u32 }
    }

    fn before_and_after(self) -> (f32, f32) {
        (self.index as f32, (self.count - 1 - self.index) as f32)
    }

    fn features(self) -> [f32; 5] {
        let (before, after) = self.before_and_after();
        [
            1.0 / (1.0 + before),
            1.0 / (1.0 + after),
            log(before),
            log(after),
            before / self.count as f32,
        ]
    }
}

impl Place {
    /// Two weights that fall from 1 with the distance from the opening and from the close.
    pub fn nearness_to_ends(&self) -> (f32, f32) {
        let (before, after) = self.in_document.before_and_after();
        (4.0 / (4.0 + before * self.scale), 4.0 / (4.0 + after * self.scale))
    }

    /// Whether the document is far longer than those that the model was fitted on.
    pub fn is_in_book(&self) -> bool {
        self.in_document.count as f32 > 3.0 * USUAL_LONGEST
    }

    pub fn features(&self, add: &mut impl FnMut(&[f32])) {
        let mut levels = [self.in_document, self.in_section, self.in_paragraph, self.section];
        let mut words_before = self.words_before as f32;
        if self.is_in_book() {
            // A book does not open or close with its gist, so all of it counts as the middle.
            let middle = |count: u32| Among { index: count / 2, count };
            (levels[0], levels[3]) =
                (middle(USUAL_LONGEST as u32), middle(self.section.count.min(20)));
            words_before = 10.0 * USUAL_LONGEST;
        }
        levels.iter().for_each(|level| add(&level.features()));
        add(&[log(words_before), log(self.all_sentences), log(self.in_document.count as f32)]);
    }
}
