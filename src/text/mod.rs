//! Sentences, words, terms and languages.

mod detect;
mod frequencies;
mod key;
mod language;
mod lexicon;
mod normalize;
mod profiles;
mod sentences;
mod tagger;
mod vocabulary;
mod word_lists;
mod words;

use std::ops::Range;
use std::sync::OnceLock;

pub(crate) use key::{Key, Numbering};
pub use language::Language;
pub use lexicon::PartOfSpeech;
pub(crate) use tagger::{Link, Token, tag};
pub(crate) use vocabulary::{Vocabulary, Word};
pub(crate) use word_lists::Lists;
pub(crate) use words::{count_words, for_each_word};

use crate::document::{Block, Document};
use crate::parallel;
use crate::rows::Rows;

/// Blocks to split in one task.
const TASK_BLOCKS: usize = 512;

/// Where a sentence or a heading is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Span {
    pub document: u32,
    pub block: u32,
    pub range: Range<usize>,
}

impl Span {
    fn place(&self) -> (u32, usize) {
        (self.document, self.range.start)
    }
}

/// Documents cut into sentences, and those into numbered words.
#[derive(Debug)]
pub(crate) struct Text<'a> {
    pub documents: &'a [Document],
    pub language: Language,
    /// The sentences in order, then the headings in order.
    pub spans: Vec<Span>,
    pub sentence_count: usize,
    pub vocabulary: Vocabulary,
    /// Each span's words, as indices into the vocabulary.
    pub words: Rows<u32>,
    frequencies: OnceLock<Vec<u32>>,
}

impl<'a> Text<'a> {
    pub fn new(documents: &'a [Document], language: Option<Language>) -> Self {
        let language = language.unwrap_or_else(|| Language::detect(documents));
        let (mut spans, mut headings) = (Vec::new(), Vec::new());
        for (number, document) in (0..).zip(documents) {
            split(number, document, language, &mut spans, &mut headings);
        }
        // Text that is all headings still has a summary.
        let sentence_count = if spans.is_empty() { headings.len() } else { spans.len() };
        spans.append(&mut headings);

        let passage = |row: usize| {
            let span: &Span = &spans[row];
            (documents[span.document as usize].text(), span.range.clone())
        };
        let (vocabulary, words) = Vocabulary::build(spans.len(), passage, language);
        Self {
            documents,
            language,
            spans,
            sentence_count,
            vocabulary,
            words,
            frequencies: OnceLock::new(),
        }
    }

    pub fn document(&self, span: usize) -> &'a Document {
        &self.documents[self.spans[span].document as usize]
    }

    pub fn block(&self, span: usize) -> &'a Block {
        &self.document(span).blocks[self.spans[span].block as usize]
    }

    /// The sentences of each document that has any.
    pub fn sentences_by_document(&self) -> impl Iterator<Item = Range<usize>> {
        let documents = self.spans[..self.sentence_count].chunk_by(|a, b| a.document == b.document);
        documents
            .scan(0, |start, spans| Some(std::mem::replace(start, *start + spans.len())..*start))
    }

    /// Where a span stands among all sentences and headings.
    pub fn position(&self, span: usize) -> usize {
        let (sentences, headings) = self.spans.split_at(self.sentence_count);
        let before = |others: &[Span]| {
            others.partition_point(|other| other.place() < self.spans[span].place())
        };
        match span.checked_sub(self.sentence_count) {
            Some(heading) => heading + before(sentences),
            None => span + before(headings),
        }
    }

    /// The heading above a sentence, as a span.
    pub fn section(&self, sentence: usize) -> Option<usize> {
        let headings_before = (self.position(sentence) - sentence).checked_sub(1)?;
        let heading = self.sentence_count + headings_before;
        (self.spans[heading].document == self.spans[sentence].document).then_some(heading)
    }

    /// All spans, as they follow one another in the documents.
    pub fn reading_order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.spans.len()).collect();
        // The stable sort only has to merge two sorted runs.
        order.sort_by_key(|&span| self.spans[span].place());
        order
    }

    /// How many sentences hold each term.
    pub fn sentence_frequencies(&self) -> &[u32] {
        self.frequencies.get_or_init(|| frequencies::count(self))
    }

    /// A span as it is written.
    pub fn raw(&self, span: usize) -> &'a str {
        &self.document(span).text[self.spans[span].range.clone()]
    }

    /// A span's words in order, stop words included.
    pub fn words(&self, span: usize) -> impl Iterator<Item = &Word> + Clone {
        let numbers = self.words.row(span).iter();
        numbers.map(|&number| &self.vocabulary.words[number as usize])
    }

    /// A span's terms in order, with repeats.
    pub fn terms(&self, span: usize) -> impl Iterator<Item = u32> + Clone {
        self.words(span).filter(|word| !word.traits.is_stop()).map(|word| word.stem)
    }
}

fn split(
    number: u32,
    document: &Document,
    language: Language,
    spans: &mut Vec<Span>,
    headings: &mut Vec<Span>,
) {
    let tasks = parallel::ranges(document.blocks.len(), TASK_BLOCKS);
    let parts = parallel::map(tasks, |blocks| {
        let (mut spans, mut headings) = (Vec::new(), Vec::new());
        for index in blocks {
            let block = &document.blocks[index];
            let list = if block.kind.is_heading() { &mut headings } else { &mut spans };
            sentences::split(&document.text, block, language, &mut |range| {
                list.push(Span { document: number, block: index as u32, range });
            });
        }
        (spans, headings)
    });
    spans.reserve(parts.iter().map(|(spans, headings)| spans.len() + headings.len()).sum());
    for (mut own_spans, mut own_headings) in parts {
        spans.append(&mut own_spans);
        headings.append(&mut own_headings);
    }
}
