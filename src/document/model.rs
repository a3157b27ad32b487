//! A text and its blocks, as byte ranges.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::aside::Aside;
use super::mended::MendedText;
use crate::support::typography::{fold_spaces, indent_before};

pub(crate) const DEEPEST_LEVEL: u8 = 6;
/// An inner list is indented by at least this. One column less only aligns a 9 with a 10.
const NESTING_COLUMNS: usize = 2;

/// A text ready to be summarized, whatever format it came from. Its clones share the text.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Document {
    pub(crate) text: Arc<MendedText>,
    pub(crate) blocks: Vec<Block>,
    /// The offsets at which a page, a slide or a cue starts, in order.
    pub(crate) anchors: Vec<(usize, Anchor)>,
    /// The offsets from which someone speaks, or no one, in order.
    pub(crate) speakers: Vec<(usize, Option<String>)>,
    /// Where a line of the original ended inside a block, if the text does not show it.
    pub(crate) line_breaks: Vec<usize>,
    /// The start of each block that is in the same table row as the block before it, in order.
    pub(crate) row_joints: Vec<usize>,
    /// The offsets from which items have another depth, in order. A deeper item is in an inner list.
    pub(crate) list_depths: Vec<(usize, usize)>,
    /// For the start of each heading that is a term, the end of its definition. The text after
    /// that belongs to the section around the term again.
    pub(crate) entry_ends: BTreeMap<usize, usize>,
    /// Whether the text is the original's, line for line.
    pub(crate) is_in_place: bool,
    /// The Markdown or reStructuredText that the text was read from.
    pub(crate) markup: Option<Arc<String>>,
    pub(crate) omissions: Vec<String>,
    pub(crate) name: Option<String>,
    /// Whether the blocks are only some of those in the text.
    pub(crate) is_excerpt: bool,
    /// Whether a list of all its sentences has its code and tables only under a query.
    pub(crate) hides_data: bool,
    /// Whether a PDF's bookmarks gave the headings.
    pub(crate) has_bookmarks: bool,
    /// The pages that are read; none means all.
    pub(crate) wanted_pages: Vec<RangeInclusive<u32>>,
}

/// A place in the original that a reader can look up.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Anchor {
    /// A page, from 1.
    Page(u32),
    /// A slide, from 1.
    Slide(u32),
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
    /// A table's cell or a label. It is an aside.
    Data,
    /// Text that the format shows to be no part of what the document says.
    Aside(Aside),
}

impl BlockKind {
    pub(crate) fn is_heading(self) -> bool {
        matches!(self, Self::Heading(_))
    }

    pub(crate) fn aside(self) -> Option<Aside> {
        match self {
            Self::Data => Some(Aside::Table),
            Self::Aside(kind) => Some(kind),
            _ => None,
        }
    }
}

impl Document {
    /// A document whose blocks are ranges of `text` as it stands.
    pub(crate) fn in_place(text: String, blocks: Vec<Block>) -> Self {
        Self { text: Arc::new(text.into()), blocks, is_in_place: true, ..Self::default() }
    }

    /// The text, for a reader to change while the document is not yet shared.
    pub(crate) fn text_mut(&mut self) -> &mut MendedText {
        Arc::make_mut(&mut self.text)
    }

    /// The text that all offsets point into.
    pub fn text(&self) -> &str {
        self.text.original()
    }

    /// Gives it a name, such as its file's, for citations and for the outline of a merge.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(fold_spaces(name).into()), ..self }
    }

    /// The title, if the document opens with one.
    pub fn title(&self) -> Option<Cow<'_, str>> {
        let title = &self.blocks[self.title_block()?];
        Some(self.text.printed(&self.text.read[title.range.clone()]))
    }

    /// The index of the title's block, if no other heading is at the top level.
    pub(crate) fn sole_title(&self) -> Option<usize> {
        let is_top = |block: &Block| block.kind == BlockKind::Heading(1);
        self.title_block().filter(|&title| !self.blocks[title + 1..].iter().any(is_top))
    }

    fn title_block(&self) -> Option<usize> {
        let first = self.blocks.iter().position(|block| block.kind.aside().is_none())?;
        let level = |block: &Block| match block.kind {
            BlockKind::Heading(level) => Some(level),
            _ => None,
        };
        let first_level = level(&self.blocks[first])?;
        // On a typeset page, a title may be only a little larger than the headings under it.
        let next = || self.blocks[first + 1..].iter().filter_map(level).min();
        (first_level == 1 || next().is_some_and(|next| next > first_level)).then_some(first)
    }

    /// Whether headings were told by their looks, as in plain text and PDF, and so may be wrong.
    pub(crate) fn has_guessed_headings(&self) -> bool {
        self.is_in_place
            || !self.has_bookmarks && matches!(self.anchors.first(), Some((_, Anchor::Page(_))))
    }

    /// The offset of each block of running text.
    pub(crate) fn paragraph_starts(&self) -> Vec<usize> {
        let is_text = |block: &&Block| !block.kind.is_heading() && block.kind.aside().is_none();
        self.blocks.iter().filter(is_text).map(|block| block.range.start).collect()
    }

    pub(crate) fn continues_row(&self, block: &Block) -> bool {
        self.row_joints.binary_search(&block.range.start).is_ok()
    }

    pub(crate) fn list_depth(&self, item: &Block) -> usize {
        let passed = self.list_depths.partition_point(|&(start, _)| start <= item.range.start);
        passed.checked_sub(1).map_or(0, |last| self.list_depths[last].1)
    }

    /// Gives a depth to the items from `start` on, which is after all earlier such offsets.
    pub(crate) fn set_list_depth(&mut self, start: usize, depth: usize) {
        let last = self.list_depths.last().map_or(0, |&(_, depth)| depth);
        self.list_depths.extend((depth != last).then_some((start, depth)));
    }

    /// Whether both are items, and `inner` is the deeper by its markup or by its indent.
    pub(crate) fn is_deeper_item(&self, inner: &Block, outer: &Block) -> bool {
        let columns = |item: &Block| {
            let indent = indent_before(&self.text.read, item.range.start);
            indent.len() + NESTING_COLUMNS * indent.matches('\t').count()
        };
        (inner.kind, outer.kind) == (BlockKind::Item, BlockKind::Item)
            && (self.list_depth(inner) > self.list_depth(outer)
                || columns(inner) >= columns(outer) + NESTING_COLUMNS)
    }

    /// The code in `range`, with its line ends, and with its first line's indent taken off each line.
    pub(crate) fn code(&self, range: Range<usize>) -> Cow<'_, str> {
        let indent = indent_before(&self.text.read, range.start);
        let code = self.text.unpadded(&self.text.read[range]);
        if indent.is_empty() && !code.contains('\r') {
            return code;
        }
        let lines = code.lines().map(|line| line.strip_prefix(indent).unwrap_or(line.trim_start()));
        lines.collect::<Vec<_>>().join("\n").into()
    }

    pub(crate) fn speaker_at(&self, offset: usize) -> Option<&str> {
        let passed = self.speakers.partition_point(|&(start, _)| start <= offset);
        self.speakers[passed.checked_sub(1)?].1.as_deref()
    }

    pub(crate) fn anchor_at(&self, offset: usize) -> Option<Anchor> {
        let passed = self.anchors.partition_point(|&(start, _)| start <= offset);
        Some(self.anchors[passed.checked_sub(1)?].1)
    }

    pub(crate) fn total_bytes(documents: &[Self]) -> usize {
        documents.iter().map(|document| document.text.read.len()).sum()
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
