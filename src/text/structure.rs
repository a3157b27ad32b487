//! How the sentences of a corpus fall into documents, sections and blocks.

use std::borrow::Cow;
use std::ops::Range;

use super::corpus::{Corpus, SentenceId, Span};
use crate::document::{BlockKind, DEEPEST_LEVEL, Document};
use crate::support::id::Id;

/// Where a sentence of the body stands. The sentences of a block all have the same place.
pub(crate) struct Place {
    /// The numbers of the sentences in its block, its section and its document.
    pub block: Range<u32>,
    pub section: Range<u32>,
    pub document: Range<u32>,
    /// Which section of its document it is in, from 0, and how many there are.
    pub section_number: u32,
    pub section_count: u32,
    pub heading: Option<SentenceId>,
}

pub(crate) struct Places {
    of_blocks: Vec<Place>,
    /// For each sentence, its index in `of_blocks`.
    indices: Vec<u32>,
}

impl Places {
    pub fn new(corpus: &Corpus) -> Self {
        let (mut of_blocks, mut indices) = (Vec::new(), Vec::with_capacity(corpus.sentence_count));
        let narrow = |range: &Range<usize>| range.start as u32..range.end as u32;
        for document in corpus.sentences_by_document() {
            let sections: Vec<_> = corpus.sections(document.clone()).collect();
            for (section_number, (heading, section)) in (0..).zip(&sections) {
                for block in corpus.blocks(section.clone()) {
                    indices.resize(block.end, of_blocks.len() as u32);
                    let [block, section, document] = [&block, section, &document].map(narrow);
                    let (section_count, heading) = (sections.len() as u32, *heading);
                    let place =
                        Place { block, section, document, section_number, section_count, heading };
                    of_blocks.push(place);
                }
            }
        }
        Self { of_blocks, indices }
    }

    #[inline]
    pub fn of(&self, sentence: SentenceId) -> &Place {
        &self.of_blocks[self.indices[sentence] as usize]
    }
}

impl Corpus {
    /// The numbers of the sentences of each document that has any.
    pub fn sentences_by_document(&self) -> impl Iterator<Item = Range<usize>> {
        self.runs(0..self.sentence_count, |a, b| a.document == b.document)
    }

    /// The numbers of the sentences of the document with this number.
    pub fn sentences_of_document(&self, document: u32) -> Range<usize> {
        self.sentences_before((document, 0))..self.sentences_before((document, usize::MAX))
    }

    /// Some sentences of one document, block by block.
    pub fn blocks(&self, sentences: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        self.runs(sentences, |a, b| a.block == b.block)
    }

    /// The sentences of one document, section by section, with the heading above each.
    pub fn sections(
        &self,
        mut sentences: Range<usize>,
    ) -> impl Iterator<Item = (Option<SentenceId>, Range<usize>)> {
        std::iter::from_fn(move || {
            let first = SentenceId::range(sentences.clone()).next()?;
            let end = self.end_of_section(first).min(sentences.end);
            Some((self.section(first), std::mem::replace(&mut sentences.start, end)..end))
        })
    }

    /// The sentences between a heading and the next.
    pub fn sentences_under(&self, heading: SentenceId) -> Range<usize> {
        self.sentences_before(self.spans[heading].place())..self.end_of_section(heading)
    }

    /// The heading above a sentence or an aside.
    pub fn section(&self, span: SentenceId) -> Option<SentenceId> {
        let heading = self.next_heading(span).previous().filter(|&above| self.is_heading(above))?;
        let (document, start) = self.spans[span].place();
        let is_over =
            |&heading: &SentenceId| self.entry_end(heading).is_some_and(|end| end <= start);
        let parent =
            |&heading: &SentenceId| self.parent_headings()[heading.index() - self.first_heading()];
        let nearest = (self.spans[heading].document == document).then_some(heading)?;
        if !is_over(&nearest) {
            return Some(nearest);
        }
        std::iter::successors(Some(nearest), parent).find(|heading| !is_over(heading))
    }

    /// The offset at which a term's definition ends, if `heading` is a term.
    pub fn entry_end(&self, heading: SentenceId) -> Option<usize> {
        self.document(heading).entry_ends.get(&self.block(heading).range.start).copied()
    }

    pub fn level(&self, heading: SentenceId) -> u8 {
        match self.block(heading).kind {
            BlockKind::Heading(level) => level,
            _ => DEEPEST_LEVEL,
        }
    }

    /// Whether a heading is its document's title, and the only one of the top level.
    pub fn is_title(&self, heading: SentenceId) -> bool {
        let find = || self.documents.iter().map(Document::sole_title).collect();
        let Span { document, block, .. } = self.spans[heading];
        self.derived.titles.get_or_init(find)[document as usize] == Some(block as usize)
    }

    /// Whether a heading is a defined term, a signature or an option, whose entry follows.
    pub fn is_term(&self, heading: SentenceId) -> bool {
        self.entry_end(heading).is_some()
    }

    /// How many headings a document has of each level, from the top.
    pub fn heading_counts(&self, document: u32) -> [usize; DEEPEST_LEVEL as usize] {
        let count = || {
            let mut counts = vec![[0; _]; self.documents.len()];
            for heading in self.headings() {
                counts[self.spans[heading].document as usize]
                    [usize::from(self.level(heading)) - 1] += 1;
            }
            counts
        };
        self.derived.heading_counts.get_or_init(count)[document as usize]
    }

    /// For each heading, the one that it is under.
    pub fn parent_headings(&self) -> &[Option<SentenceId>] {
        let find = || self.lineages(self.headings()).map(|(parent, _)| parent).collect();
        self.derived.parent_headings.get_or_init(find)
    }

    /// The headings that a span is under, the nearest first.
    pub fn headings_above(&self, span: SentenceId) -> impl Iterator<Item = SentenceId> + Clone {
        let (parents, first) = (self.parent_headings(), self.first_heading());
        let parent = move |heading: &SentenceId| parents[heading.index() - first];
        let nearest = if self.is_heading(span) { parent(&span) } else { self.section(span) };
        std::iter::successors(nearest, parent)
    }

    /// For each of `headings`, which must be in order: its parent among them, and its depth.
    pub fn lineages(
        &self,
        headings: impl Iterator<Item = SentenceId>,
    ) -> impl Iterator<Item = (Option<SentenceId>, usize)> {
        let mut open: Vec<SentenceId> = Vec::new();
        headings.map(move |heading| {
            open.retain(|&above| {
                self.spans[above].document == self.spans[heading].document
                    && self.level(above) < self.level(heading)
            });
            let lineage = (open.last().copied(), open.len());
            open.push(heading);
            lineage
        })
    }

    /// What a document is called. One that is alone needs no name.
    pub fn name_of_document(&self, number: usize) -> Option<Cow<'_, str>> {
        let by_number =
            || (self.documents.len() > 1).then(|| format!("text {}", number + 1).into());
        self.documents[number].name.as_deref().map(Cow::from).or_else(by_number)
    }

    pub fn opens_document(&self, sentence: SentenceId) -> bool {
        let document = |sentence: SentenceId| self.spans[sentence].document;
        sentence.previous().is_none_or(|previous| document(previous) != document(sentence))
    }

    /// The sentences and headings that start within `offsets` of a document.
    pub fn spans_within(
        &self,
        document: u32,
        offsets: Range<usize>,
    ) -> impl Iterator<Item = SentenceId> {
        [0..self.sentence_count, self.first_heading()..self.spans.len()].into_iter().flat_map(
            move |part| {
                let spans = &self.spans[part.clone()];
                let at = |offset| {
                    part.start + spans.partition_point(|span| span.place() < (document, offset))
                };
                SentenceId::range(at(offsets.start)..at(offsets.end))
            },
        )
    }

    /// The first heading after `span`, or one past the last.
    fn next_heading(&self, span: SentenceId) -> SentenceId {
        let (headings, place) = (&self.spans[self.first_heading()..], self.spans[span].place());
        SentenceId::new(
            self.first_heading() + headings.partition_point(|heading| heading.place() <= place),
        )
    }

    fn end_of_section(&self, span: SentenceId) -> usize {
        let end_of_document = (self.spans[span].document, usize::MAX);
        let next = self.spans.get(self.next_heading(span).index()).map(Span::place);
        self.sentences_before(next.map_or(end_of_document, |next| next.min(end_of_document)))
    }

    fn sentences_before(&self, place: (u32, usize)) -> usize {
        self.spans[..self.sentence_count].partition_point(|span| span.place() < place)
    }

    fn runs(
        &self,
        sentences: Range<usize>,
        is_same: fn(&Span, &Span) -> bool,
    ) -> impl Iterator<Item = Range<usize>> {
        let runs = self.spans[sentences.clone()].chunk_by(is_same);
        runs.scan(sentences.start, |start, run| {
            Some(std::mem::replace(start, *start + run.len())..*start)
        })
    }
}
