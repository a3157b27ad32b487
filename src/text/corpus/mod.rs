//! A text as numbered sentences, asides and headings, each a row of numbered words.

mod spans;
mod terms;
mod written;

use std::borrow::Cow;
use std::sync::Arc;

use spans::split;
pub(crate) use spans::{SentenceId, Span};
pub(crate) use written::WrittenWord;

use super::tagger::{Token, tag};
use super::vectors::WordVector;
use super::vocabulary::{TermId, Vocabulary, Word, WordId};
use crate::document::{Aside, Block, DEEPEST_LEVEL, Document};
use crate::language::{Language, Lists};
use crate::support::cache::Cached;
use crate::support::id::Id;
use crate::support::parallel;
use crate::support::rows::{Rows, TASK_ROWS};

/// What follows a verdict is no longer than a judge's name or a date.
const LONGEST_SIGNATURE_BYTES: usize = 80;

/// What every later stage knows of a text.
///
/// What not every stage needs is cached at its first use. As [`Cached`] explains, ask for such a
/// value before a parallel loop, not inside one.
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
    english_hashes: Cached<Vec<u32>>,
    term_vectors: Cached<Vec<Option<WordVector>>>,
    pub(super) derived: Derived,
}

/// The caches that go stale when spans are renumbered or words become stop words.
#[derive(Debug, Default)]
pub(super) struct Derived {
    frequencies: Cached<Vec<u32>>,
    term_bags: Cached<Rows<(TermId, u32)>>,
    tags: Cached<Rows<Token>>,
    reading_order: Cached<Vec<SentenceId>>,
    pub titles: Cached<Vec<Option<usize>>>,
    pub heading_counts: Cached<Vec<[usize; DEEPEST_LEVEL as usize]>>,
    pub parent_headings: Cached<Vec<Option<SentenceId>>>,
}

impl Corpus {
    pub fn new(documents: Arc<[Document]>, language: Option<Language>) -> Self {
        Self::within(usize::MAX, documents, language).expect("no text has that many sentences")
    }

    /// The corpus, unless it would have more than `limit` spans.
    pub fn within(
        limit: usize,
        documents: Arc<[Document]>,
        language: Option<Language>,
    ) -> Option<Self> {
        let language = language.unwrap_or_else(|| Language::detect(&documents));
        let mut spans = split(&documents, language, limit)?;
        let passage = |row: usize| spans[row].passage(&documents);
        let (vocabulary, words) = Vocabulary::build(spans.len(), passage, language);

        // "AFFIRMED" has the looks of a heading, and is what a judgment comes to.
        let is_heading = |span: &mut Span| {
            let lists = words
                .row(span.position as usize)
                .iter()
                .map(|&word| vocabulary.words[word].traits.lists);
            let document = &documents[span.document as usize];
            let is_text = |next: &Block| {
                !next.kind.is_heading() && next.range.len() > LONGEST_SIGNATURE_BYTES
            };
            let next = || document.blocks.get(span.block as usize + 1);
            span.block(&documents).kind.is_heading()
                && !(document.has_guessed_headings()
                    && is_verdict(lists)
                    && !next().is_some_and(is_text))
        };
        let mut headings: Vec<Span> = spans.extract_if(.., is_heading).collect();
        // Text that is all headings still has a summary.
        let sentence_count = if spans.is_empty() { headings.len() } else { spans.len() };
        spans.append(&mut headings);
        Some(Self {
            documents,
            language,
            spans,
            sentence_count,
            asides: Vec::new(),
            vocabulary,
            words,
            english_hashes: Cached::default(),
            term_vectors: Cached::default(),
            derived: Derived::default(),
        })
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
        // Counting the few sentences that leave is quicker than counting the rest again.
        let mut frequencies = self.derived.frequencies.take();
        if let Some(frequencies) = &mut frequencies {
            let gone = self.tally(self.sentences().filter(|&sentence| kinds[sentence].is_some()));
            frequencies.iter_mut().zip(gone).for_each(|(count, (gone, _))| *count -= gone);
        }
        self.derived = Derived { frequencies: frequencies.into(), ..Derived::default() };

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
        self.derived = Derived::default();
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
    pub fn reading_order(&self) -> &[SentenceId] {
        self.derived.reading_order.get_or_init(|| {
            let mut order = vec![SentenceId::default(); self.spans.len()];
            SentenceId::range(0..order.len()).for_each(|span| order[self.position(span)] = span);
            order
        })
    }

    /// The sentence, aside or heading at some distance from `span`, within its document.
    pub fn beside(&self, span: SentenceId, distance: isize) -> Option<SentenceId> {
        let position = self.position(span).checked_add_signed(distance)?;
        let neighbour = *self.reading_order().get(position)?;
        (self.spans[neighbour].document == self.spans[span].document).then_some(neighbour)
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

    /// For each span, the tag of each of its words.
    pub fn tags(&self) -> &Rows<Token> {
        self.derived.tags.get_or_init(|| tag(self))
    }

    /// The mean number of words in a span.
    pub fn mean_words(&self) -> f32 {
        self.words.item_count() as f32 / self.spans.len().max(1) as f32
    }
}

/// Whether words on these lists say how a matter ended and nothing else, as "Status: Rejected" does.
pub(crate) fn is_verdict(mut words: impl Iterator<Item = Lists> + Clone) -> bool {
    let allowed = Lists::VERDICT | Lists::MATTER | Lists::STOP | Lists::NUMBER;
    words.clone().all(|lists| lists.intersects(allowed))
        && words.any(|lists| lists.contains(Lists::VERDICT))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_of_more_sentences_than_the_limit_has_no_corpus() {
        let documents: Arc<[Document]> =
            [Document::from_text("Owls hunt. Bats sleep.\n\nFog lifts.")].into();
        let count = |limit| Some(Corpus::within(limit, documents.clone(), None)?.sentence_count);
        assert_eq!([count(1), count(2), count(3)], [None, None, Some(3)]);
    }
}
