//! A text and its blocks, as byte ranges.

use std::ops::Range;

/// A text ready to be summarized, whatever format it came from.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Document {
    pub(crate) text: String,
    pub(crate) blocks: Vec<Block>,
    /// The offsets at which a page or a cue starts, in order.
    pub(crate) anchors: Vec<(usize, Anchor)>,
    pub(crate) omissions: Vec<String>,
}

/// A place in the original that a reader can look up.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Anchor {
    /// A page, from 1.
    Page(u32),
    /// A time in a recording, in seconds.
    Time(f64),
}

/// A stretch of text that no sentence crosses.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    /// Byte offsets into [`Document::text`], without the white space around the block.
    pub range: Range<usize>,
    /// The part that the block plays.
    pub kind: BlockKind,
}

/// The part that a [`Block`] plays in its document.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlockKind {
    /// A title, with its level from 1 to 6. It is never ranked or chosen.
    Heading(u8),
    /// Running text.
    Paragraph,
    /// An item of a list.
    Item,
    /// A unit that is taken whole, however many sentences it holds.
    Line,
    /// A table's cell, a label, a caption or code. It is in the text, but is not a sentence.
    Data,
}

impl BlockKind {
    pub(crate) fn is_heading(self) -> bool {
        matches!(self, Self::Heading(_))
    }
}

impl Document {
    /// A document whose blocks are ranges of `text` as it stands.
    pub(crate) fn in_place(text: String, blocks: Vec<Block>) -> Self {
        Self { text, blocks, ..Self::default() }
    }

    /// The text that all offsets point into.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn anchor_at(&self, offset: usize) -> Option<Anchor> {
        let passed = self.anchors.partition_point(|&(start, _)| start <= offset);
        Some(self.anchors[passed.checked_sub(1)?].1)
    }

    pub(crate) fn total_bytes(documents: &[Self]) -> usize {
        documents.iter().map(|document| document.text.len()).sum()
    }

    /// The parts of the original that could not be read, such as scanned pages, each with why.
    pub fn omissions(&self) -> &[String] {
        &self.omissions
    }

    /// The blocks, in reading order.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }
}
