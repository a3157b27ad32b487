//! Documents cut into sentences, and those into numbered words.

use std::ops::Range;
use std::sync::OnceLock;

use super::ids::{SentenceId, TermId, WordId};
use super::language::Language;
use super::sentences;
use super::vocabulary::{Offsets, Vocabulary, Word, WordSpan, find_word_spans};
use crate::document::{Block, Document};
use crate::support::id::Id;
use crate::support::parallel;
use crate::support::rows::{Rows, TASK_ROWS, split_among_threads};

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

    fn passage<'a>(&self, documents: &'a [Document]) -> (&'a str, Range<usize>) {
        (documents[self.document as usize].text(), self.range.clone())
    }
}

/// What every later stage knows of a text.
#[derive(Debug)]
pub(crate) struct Analysis<'a> {
    pub documents: &'a [Document],
    pub language: Language,
    /// The sentences in order, then the headings in order.
    pub spans: Vec<Span>,
    pub sentence_count: usize,
    pub vocabulary: Vocabulary,
    words: Rows<WordId>,
    word_spans: OnceLock<Rows<WordSpan>>,
    frequencies: OnceLock<Vec<u32>>,
}

impl<'a> Analysis<'a> {
    pub fn new(documents: &'a [Document], language: Option<Language>, offsets: Offsets) -> Self {
        let language = language.unwrap_or_else(|| Language::detect(documents));
        let (mut spans, mut headings) = (Vec::new(), Vec::new());
        for (number, document) in (0..).zip(documents) {
            split(number, document, language, &mut spans, &mut headings);
        }
        // Text that is all headings still has a summary.
        let sentence_count = if spans.is_empty() { headings.len() } else { spans.len() };
        spans.append(&mut headings);

        let passage = |row: usize| spans[row].passage(documents);
        let (vocabulary, words, word_spans) =
            Vocabulary::build(spans.len(), passage, language, offsets);
        Self {
            documents,
            language,
            spans,
            sentence_count,
            vocabulary,
            words,
            word_spans: word_spans.map(OnceLock::from).unwrap_or_default(),
            frequencies: OnceLock::new(),
        }
    }

    pub fn sentences(&self) -> impl ExactSizeIterator<Item = SentenceId> + Clone + use<> {
        SentenceId::range(0..self.sentence_count)
    }

    pub fn headings(&self) -> impl ExactSizeIterator<Item = SentenceId> + Clone + use<> {
        SentenceId::range(self.sentence_count..self.spans.len())
    }

    pub fn is_heading(&self, span: SentenceId) -> bool {
        span.index() >= self.sentence_count
    }

    /// `work` applied to each sentence, on all threads.
    pub fn map_sentences<R: Send>(&self, work: impl Fn(SentenceId) -> R + Sync + Send) -> Vec<R> {
        parallel::tabulate(self.sentence_count, TASK_ROWS, |index| work(SentenceId::new(index)))
    }

    pub fn document(&self, span: SentenceId) -> &'a Document {
        &self.documents[self.spans[span].document as usize]
    }

    pub fn block(&self, span: SentenceId) -> &'a Block {
        &self.document(span).blocks[self.spans[span].block as usize]
    }

    /// The numbers of the sentences of each document that has any.
    pub fn sentences_by_document(&self) -> impl Iterator<Item = Range<usize>> {
        let documents = self.spans[..self.sentence_count].chunk_by(|a, b| a.document == b.document);
        documents
            .scan(0, |start, spans| Some(std::mem::replace(start, *start + spans.len())..*start))
    }

    pub fn opens_document(&self, sentence: SentenceId) -> bool {
        let document = |sentence: SentenceId| self.spans[sentence].document;
        sentence.previous().is_none_or(|previous| document(previous) != document(sentence))
    }

    /// Where a span stands among all sentences and headings.
    pub fn position(&self, span: SentenceId) -> usize {
        let (sentences, headings) = self.spans.split_at(self.sentence_count);
        let before = |others: &[Span]| {
            others.partition_point(|other| other.place() < self.spans[span].place())
        };
        match span.index().checked_sub(self.sentence_count) {
            Some(heading) => heading + before(sentences),
            None => span.index() + before(headings),
        }
    }

    /// The heading above a sentence.
    pub fn section(&self, sentence: SentenceId) -> Option<SentenceId> {
        let headings_before = (self.position(sentence) - sentence.index()).checked_sub(1)?;
        let heading = SentenceId::new(self.sentence_count + headings_before);
        (self.spans[heading].document == self.spans[sentence].document).then_some(heading)
    }

    /// All spans, as they follow one another in the documents.
    pub fn reading_order(&self) -> Vec<SentenceId> {
        let mut order: Vec<SentenceId> = SentenceId::range(0..self.spans.len()).collect();
        // The stable sort only has to merge two sorted runs.
        order.sort_by_key(|&span| self.spans[span].place());
        order
    }

    /// A span as it is written.
    pub fn raw(&self, span: SentenceId) -> &'a str {
        &self.document(span).text[self.spans[span].range.clone()]
    }

    /// A span's words in order, stop words included.
    #[inline]
    pub fn word_ids(&self, span: SentenceId) -> &[WordId] {
        self.words.row(span)
    }

    /// What is known of each of [`Self::word_ids`].
    pub fn words(&self, span: SentenceId) -> impl Iterator<Item = &Word> + Clone {
        self.word_ids(span).iter().map(|&word| &self.vocabulary.words[word])
    }

    /// For each span, where each of its words is in [`Self::raw`].
    pub fn word_spans(&self) -> &Rows<WordSpan> {
        self.word_spans.get_or_init(|| {
            find_word_spans(self.spans.len(), |row| self.spans[row].passage(self.documents))
        })
    }

    /// A span's terms in order, with repeats.
    pub fn terms(&self, span: SentenceId) -> impl Iterator<Item = TermId> + Clone {
        self.words(span).filter(|word| !word.traits.is_stop()).map(|word| word.term)
    }

    /// How often each term occurs in `sentences`.
    pub fn term_counts(&self, sentences: impl Iterator<Item = SentenceId>) -> Vec<u32> {
        let mut counts = vec![0; self.vocabulary.term_count()];
        sentences.flat_map(|sentence| self.terms(sentence)).for_each(|term| counts[term] += 1);
        counts
    }

    /// How many sentences hold each term.
    pub fn sentence_frequencies(&self) -> &[u32] {
        self.frequencies.get_or_init(|| {
            let parts = split_among_threads(self.sentence_count);
            let tallies = parallel::map(parts, |sentences| self.tally(sentences));
            let total = |term: usize| tallies.iter().map(|tally| tally[term].0).sum();
            (0..self.vocabulary.term_count()).map(total).collect()
        })
    }

    /// For each term, how many of `sentences` hold it, and the last that does.
    fn tally(&self, sentences: Range<usize>) -> Vec<(u32, SentenceId)> {
        let mut tally = vec![(0, SentenceId(u32::MAX)); self.vocabulary.term_count()];
        for sentence in SentenceId::range(sentences) {
            // No branch: whether the next word is a stop word cannot be predicted.
            for word in self.words(sentence) {
                let (count, last) = &mut tally[word.term];
                let is_new = !word.traits.is_stop() & (*last != sentence);
                *count += u32::from(is_new);
                *last = std::hint::select_unpredictable(is_new, sentence, *last);
            }
        }
        tally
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
