//! Documents cut into sentences and headings, and where each of those is.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::document::{Block, Document};
use crate::language::Language;
use crate::support::id::id;
use crate::support::parallel;
use crate::text::sentences;

/// Blocks to split in one task.
const TASK_BLOCKS: usize = 512;

id! {
    /// A sentence, an aside or a heading, by its index in [`Corpus::spans`](super::Corpus::spans).
    SentenceId
}

impl SentenceId {
    pub fn previous(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// Where a sentence, an aside or a heading is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Span {
    pub document: u32,
    pub block: u32,
    pub start: usize,
    length: u32,
    /// Its place among all spans, in reading order.
    pub(super) position: u32,
}

impl Span {
    #[inline]
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.length as usize
    }

    pub(in crate::text) fn place(&self) -> (u32, usize) {
        (self.document, self.start)
    }

    pub(super) fn block<'a>(&self, documents: &'a [Document]) -> &'a Block {
        &documents[self.document as usize].blocks[self.block as usize]
    }

    pub(super) fn passage<'a>(&self, documents: &'a [Document]) -> (&'a str, Range<usize>) {
        (documents[self.document as usize].text.read.as_str(), self.range())
    }
}

/// The sentences and headings of `documents`, in reading order, unless there are more than `limit`.
pub(super) fn split(documents: &[Document], language: Language, limit: usize) -> Option<Vec<Span>> {
    let count = AtomicUsize::new(0);
    let mut of_documents = Vec::with_capacity(documents.len());
    for (number, document) in (0..).zip(documents) {
        let parts = parallel::map(parallel::ranges(document.blocks.len(), TASK_BLOCKS), |blocks| {
            let mut spans = Vec::with_capacity(4 * blocks.len());
            let room = limit.saturating_sub(count.load(Relaxed));
            for index in blocks.filter(|_| count.load(Relaxed) <= limit) {
                let block = &document.blocks[index];
                sentences::split(&document.text.read, block, language, &mut |range| {
                    let is_read =
                        block.kind.is_heading() || document.reads_sentence_at(range.start);
                    if is_read && spans.len() <= room {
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
            count.fetch_add(spans.len(), Relaxed);
            spans
        });
        if count.load(Relaxed) > limit {
            return None;
        }
        of_documents.push(parallel::concat(parts));
    }
    let mut spans = parallel::concat(of_documents);
    spans.iter_mut().zip(0..).for_each(|(span, position)| span.position = position);
    Some(spans)
}
