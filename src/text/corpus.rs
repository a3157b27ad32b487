//! Documents cut into sentences, and those into numbered words.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::ids::{SentenceId, TermId, WordId};
use super::sentences;
use super::vocabulary::{Offsets, Vocabulary, Word, WordSpan, find_word_spans};
use crate::document::{Aside, Block, Document};
use crate::language::{Language, Lists};
use crate::support::cache::Cached;
use crate::support::id::Id;
use crate::support::parallel;
use crate::support::rows::{Rows, TASK_ROWS, split_among_threads};

/// Blocks to split in one task.
const TASK_BLOCKS: usize = 512;
const SPARE_SLOTS: u32 = 32;

/// Where a sentence, an aside or a heading is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Span {
    pub document: u32,
    pub block: u32,
    pub start: usize,
    length: u32,
    /// Its place among all spans, in reading order.
    position: u32,
}

impl Span {
    #[inline]
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.length as usize
    }

    pub(super) fn place(&self) -> (u32, usize) {
        (self.document, self.start)
    }

    fn block<'a>(&self, documents: &'a [Document]) -> &'a Block {
        &documents[self.document as usize].blocks[self.block as usize]
    }

    fn passage<'a>(&self, documents: &'a [Document]) -> (&'a str, Range<usize>) {
        (documents[self.document as usize].text.read.as_str(), self.range())
    }
}

/// What every later stage knows of a text.
#[derive(Debug)]
pub(crate) struct Corpus {
    pub documents: Arc<[Document]>,
    pub language: Language,
    /// The sentences of the body, then the asides, then the headings, each in order.
    pub spans: Vec<Span>,
    pub sentence_count: usize,
    /// The kind of each aside.
    asides: Vec<Aside>,
    pub vocabulary: Vocabulary,
    /// A row for each position.
    words: Rows<WordId>,
    word_spans: Cached<Rows<WordSpan>>,
    frequencies: Cached<Vec<u32>>,
}

impl Corpus {
    pub fn new(documents: Arc<[Document]>, language: Option<Language>, offsets: Offsets) -> Self {
        let language = language.unwrap_or_else(|| Language::detect(&documents));
        let mut spans = split(&documents, language);
        let passage = |row: usize| spans[row].passage(&documents);
        let (vocabulary, words, word_spans) =
            Vocabulary::build(spans.len(), passage, language, offsets);

        let is_heading = |span: &mut Span| span.block(&documents).kind.is_heading();
        let mut headings: Vec<Span> = spans.extract_if(.., is_heading).collect();
        // Text that is all headings still has a summary.
        let sentence_count = if spans.is_empty() { headings.len() } else { spans.len() };
        spans.append(&mut headings);
        Self {
            documents,
            language,
            spans,
            sentence_count,
            asides: Vec::new(),
            vocabulary,
            words,
            word_spans: word_spans.into(),
            frequencies: Cached::default(),
        }
    }

    pub fn sentences(&self) -> impl ExactSizeIterator<Item = SentenceId> + Clone + use<> {
        SentenceId::range(0..self.sentence_count)
    }

    pub fn asides(&self) -> impl ExactSizeIterator<Item = SentenceId> + Clone + use<> {
        SentenceId::range(self.sentence_count..self.first_heading())
    }

    pub fn headings(&self) -> impl ExactSizeIterator<Item = SentenceId> + Clone + use<> {
        SentenceId::range(self.first_heading()..self.spans.len())
    }

    pub fn first_heading(&self) -> usize {
        self.sentence_count + self.asides.len()
    }

    pub fn is_body(&self, span: SentenceId) -> bool {
        span.index() < self.sentence_count
    }

    pub fn aside(&self, span: SentenceId) -> Option<Aside> {
        self.asides.get(span.index().checked_sub(self.sentence_count)?).copied()
    }

    pub fn is_heading(&self, span: SentenceId) -> bool {
        span.index() >= self.first_heading()
    }

    /// Takes the spans that have a kind out of the body, unless none would be left. Every span
    /// gets a new number.
    pub fn set_aside(&mut self, kinds: &[Option<Aside>]) {
        let sentence_kinds = &kinds[..self.sentence_count];
        if sentence_kinds.iter().all(Option::is_some) {
            return;
        }
        let mut frequencies = self.frequencies.take();
        if let Some(frequencies) = &mut frequencies {
            let gone = self.tally(self.sentences().filter(|&own| kinds[own].is_some()));
            frequencies.iter_mut().zip(gone).for_each(|(count, (gone, _))| *count -= gone);
        }
        self.frequencies = frequencies.into();

        let (mut asides, mut kinds) = (Vec::new(), kinds.iter());
        self.spans.retain(|span| {
            let kind = kinds.next().copied().flatten();
            asides.extend(kind.map(|kind| (span.clone(), kind)));
            kind.is_none()
        });
        asides.sort_by_key(|(span, _)| span.position);
        self.sentence_count = sentence_kinds.iter().filter(|kind| kind.is_none()).count();
        self.asides = asides.iter().map(|&(_, kind)| kind).collect();
        let end = self.sentence_count;
        self.spans.splice(end..end, asides.into_iter().map(|(span, _)| span));
    }

    /// Makes stop words of the words on any of `lists`.
    pub fn stop(&mut self, lists: Lists) {
        let listed =
            self.vocabulary.words.iter_mut().filter(|word| word.traits.lists.intersects(lists));
        listed.for_each(|word| word.traits.lists.insert(Lists::STOP));
        self.frequencies.take();
    }

    /// `work` applied to each sentence, on all threads.
    pub fn map_sentences<R: Send>(&self, work: impl Fn(SentenceId) -> R + Sync + Send) -> Vec<R> {
        parallel::tabulate(self.sentence_count, TASK_ROWS, |index| work(SentenceId::new(index)))
    }

    pub fn document(&self, span: SentenceId) -> &Document {
        &self.documents[self.spans[span].document as usize]
    }

    pub fn block(&self, span: SentenceId) -> &Block {
        self.spans[span].block(&self.documents)
    }

    /// Where a span stands among all, in reading order.
    #[inline]
    pub fn position(&self, span: SentenceId) -> usize {
        self.spans[span].position as usize
    }

    /// All spans, as they follow one another in the documents.
    pub fn reading_order(&self) -> Vec<SentenceId> {
        let mut order = vec![SentenceId::default(); self.spans.len()];
        SentenceId::range(0..order.len()).for_each(|span| order[self.position(span)] = span);
        order
    }

    /// The sentence, aside or heading at some distance from `span`, within its document.
    pub fn beside(&self, span: SentenceId, distance: isize) -> Option<SentenceId> {
        let position = self.position(span).checked_add_signed(distance)?;
        let ends = [0, self.sentence_count, self.first_heading(), self.spans.len()];
        let found = ends.windows(2).find_map(|part| {
            let spans = &self.spans[part[0]..part[1]];
            let at = spans.binary_search_by_key(&position, |own| own.position as usize).ok()?;
            Some(SentenceId::new(part[0] + at))
        });
        found.filter(|&other| self.spans[other].document == self.spans[span].document)
    }

    /// A span as it is read, with its line ends and padding.
    #[inline]
    pub fn raw(&self, span: SentenceId) -> &str {
        &self.document(span).text.read[self.spans[span].range()]
    }

    /// Whether a span is code, whose lines a summary keeps.
    pub fn is_code(&self, span: SentenceId) -> bool {
        self.aside(span) == Some(Aside::Code)
    }

    /// A span as a summary gives it.
    pub fn printed(&self, span: SentenceId) -> Cow<'_, str> {
        self.printed_from(self.document(span), span)
    }

    /// The same, borrowed from `document`, which is a clone of the span's.
    pub fn printed_from<'a>(&self, document: &'a Document, span: SentenceId) -> Cow<'a, str> {
        let range = self.spans[span].range();
        if self.is_code(span) {
            document.code(range)
        } else {
            document.text.printed(&document.text.read[range])
        }
    }

    pub fn speaker(&self, span: SentenceId) -> Option<&str> {
        self.document(span).speaker_at(self.spans[span].start)
    }

    /// A span's words in order, stop words included.
    #[inline(always)]
    pub fn word_ids(&self, span: SentenceId) -> &[WordId] {
        self.words.row(self.position(span))
    }

    /// What is known of each of [`Self::word_ids`].
    #[inline(always)]
    pub fn words(&self, span: SentenceId) -> impl Iterator<Item = &Word> + Clone {
        let words = self.vocabulary.words.as_slice();
        self.word_ids(span).iter().map(move |&word| &words[word])
    }

    /// Where each word of each span is in [`Self::raw`].
    pub fn word_spans(&self) -> WordSpans<'_> {
        let rows = self.word_spans.get_or_init(|| {
            let order = self.reading_order();
            find_word_spans(order.len(), |row| self.spans[order[row]].passage(&self.documents))
        });
        WordSpans { spans: &self.spans, rows }
    }

    /// A span's terms in order, with repeats.
    pub fn terms(&self, span: SentenceId) -> impl Iterator<Item = TermId> + Clone {
        self.words(span).filter(|word| !word.traits.is_stop()).map(|word| word.term)
    }

    /// The mean number of words in a span.
    pub fn mean_words(&self) -> f32 {
        self.words.item_count() as f32 / self.spans.len().max(1) as f32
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
            let tallies =
                parallel::map(parts, |sentences| self.tally(SentenceId::range(sentences)));
            let total = |term: usize| tallies.iter().map(|tally| tally[term].0).sum();
            (0..self.vocabulary.term_count()).map(total).collect()
        })
    }

    /// For each term, how many of `sentences` hold it, and the last that does.
    fn tally(&self, sentences: impl Iterator<Item = SentenceId>) -> Vec<(u32, SentenceId)> {
        let (terms, words) = (self.vocabulary.term_count(), &self.vocabulary.words);
        // Stop words go to spare slots, since a branch on them could not be predicted. With several
        // slots, one such word need not wait for the last.
        let slot = |word: &Word| {
            let spare = terms as u32 + word.term.0 % SPARE_SLOTS;
            if word.traits.is_stop() { spare } else { word.term.0 }
        };
        let slots: Vec<u32> = words.iter().map(slot).collect();
        let mut tally = vec![(0, SentenceId(u32::MAX)); terms + SPARE_SLOTS as usize];
        for sentence in sentences {
            for &word in self.word_ids(sentence) {
                let (count, last) = &mut tally[slots[word] as usize];
                *count += u32::from(std::mem::replace(last, sentence) != sentence);
            }
        }
        tally.truncate(terms);
        tally
    }
}

#[derive(Clone, Copy)]
pub(crate) struct WordSpans<'a> {
    spans: &'a [Span],
    rows: &'a Rows<WordSpan>,
}

impl<'a> WordSpans<'a> {
    pub fn row(self, span: SentenceId) -> &'a [WordSpan] {
        self.rows.row(self.spans[span].position as usize)
    }
}

/// The sentences and headings of `documents`, in reading order.
fn split(documents: &[Document], language: Language) -> Vec<Span> {
    let mut of_documents = Vec::with_capacity(documents.len());
    for (number, document) in (0..).zip(documents) {
        let parts = parallel::map(parallel::ranges(document.blocks.len(), TASK_BLOCKS), |blocks| {
            let mut spans = Vec::with_capacity(4 * blocks.len());
            for index in blocks {
                let block = &document.blocks[index];
                sentences::split(&document.text.read, block, language, &mut |range| {
                    if block.kind.is_heading() || document.reads_sentence_at(range.start) {
                        spans.push(Span {
                            document: number,
                            block: index as u32,
                            start: range.start,
                            length: range.len() as u32,
                            position: 0,
                        });
                    }
                });
            }
            spans
        });
        of_documents.push(parallel::concat(parts));
    }
    let mut spans = parallel::concat(of_documents);
    spans.iter_mut().zip(0..).for_each(|(span, position)| span.position = position);
    spans
}
