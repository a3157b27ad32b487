//! Assembling a [`Document`] from pieces of text.

use std::sync::Arc;

use super::aside::Aside;
use super::headings::{self, Setting};
use super::model::{Anchor, Block, BlockKind, DEEPEST_LEVEL, Document};
use super::table_builder::OpenTable;
use crate::support::typography::{ends_in_stop, push_folded};

/// A shorter text that ends in a stop is more likely a label, such as "Fig. 3.".
const SHORTEST_PROSE_BYTES: usize = 16;
/// A longer text is prose even without a stop.
const LONGEST_LABEL_BYTES: usize = 200;
/// A longer heading is text, as when its end tag is missing. Each sentence below would cite it.
const LONGEST_HEADING_BYTES: usize = 1000;
/// With over this many bytes of data per byte of prose, as in slides or a form, the data is
/// what the document says, and is no aside.
const MOST_DATA_PER_PROSE: usize = 10;

/// Makes a [`Document`] of text from any source. The readers of the built-in formats use it too.
///
/// White space is folded, and the document's text has a blank line between blocks.
///
/// ```
/// use summarize::{Anchor, BlockKind, DocumentBuilder};
///
/// let mut builder = DocumentBuilder::new();
/// builder.block(BlockKind::Heading(1), "Pumps").anchor(Anchor::Page(4));
/// builder.push("Oil it ").push(" weekly.").end(BlockKind::Paragraph);
/// assert_eq!(builder.finish().text(), "Pumps\n\nOil it weekly.\n");
/// ```
#[derive(Debug, Default)]
pub struct DocumentBuilder {
    pub(super) document: Document,
    /// From the outermost.
    pub(super) tables: Vec<OpenTable>,
    /// Where the open block starts, once it has text.
    start: Option<usize>,
    needs_space: bool,
    has_regular_weight: bool,
    next_anchor: Option<Anchor>,
    list_depth: usize,
}

impl DocumentBuilder {
    /// An empty document.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `text` to the open block, and closes that as `kind`.
    pub fn block(&mut self, kind: BlockKind, text: &str) -> &mut Self {
        self.push(text).end(kind)
    }

    /// Adds an aside that keeps its lines and their indents. No block may be open.
    pub(crate) fn verbatim(&mut self, kind: Aside, text: &str) -> &mut Self {
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let lines = || text.lines().map(str::trim_end);
        let shared = lines().filter(|line| !line.is_empty()).map(indent).min().unwrap_or(0);
        let lines: Vec<_> = lines().map(|line| line.get(shared..).unwrap_or_default()).collect();
        self.add_as_it_is(BlockKind::Aside(kind), lines.join("\n").trim(), false)
    }

    /// Adds lines to the code that the document ends in, or else starts a block of code.
    #[cfg(any(feature = "office", feature = "pdf"))]
    pub(crate) fn code_lines(&mut self, lines: &str) -> &mut Self {
        let Document { blocks, text, .. } = &mut self.document;
        let is_in_same_place = self.next_anchor.is_none()
            && self.tables.last().is_none_or(|table| table.next_block < blocks.len());
        let is_code = |last: &&mut Block| last.kind == BlockKind::Aside(Aside::Code);
        let Some(last) = blocks.last_mut().filter(is_code).filter(|_| is_in_same_place) else {
            return self.verbatim(Aside::Code, lines);
        };
        if !lines.trim().is_empty() {
            let text = Arc::make_mut(text);
            text.read.truncate(last.range.end);
            text.read.extend(["\n", lines.trim_end()]);
            last.range.end = text.read.len();
            text.read.push_str("\n\n");
        }
        self
    }

    /// Adds a block of another document. No block may be open.
    #[cfg(feature = "html")]
    pub(crate) fn copy(&mut self, source: &Document, block: &Block) -> &mut Self {
        let text = &source.text()[block.range.clone()];
        self.list_depth(source.list_depth(block));
        self.add_as_it_is(block.kind, text, source.continues_row(block))
    }

    pub(super) fn add_as_it_is(
        &mut self,
        kind: BlockKind,
        text: &str,
        continues_row: bool,
    ) -> &mut Self {
        if !text.is_empty() {
            let start = self.document.text.read.len();
            self.document.anchors.extend(self.next_anchor.take().map(|anchor| (start, anchor)));
            self.document.row_joints.extend(continues_row.then_some(start));
            self.document.text_mut().read.push_str(text);
            (self.start, self.has_regular_weight) = (Some(start), true);
        }
        self.end(kind)
    }

    /// Adds text to the open block.
    pub fn push(&mut self, piece: &str) -> &mut Self {
        self.push_styled(piece, false)
    }

    /// Adds text that may be bold. A short paragraph that is all bold becomes a heading.
    pub fn push_styled(&mut self, piece: &str, is_bold: bool) -> &mut Self {
        let trimmed = piece.trim();
        self.needs_space |= piece.starts_with(char::is_whitespace);
        if trimmed.is_empty() {
            return self;
        }
        let text = &mut Arc::make_mut(&mut self.document.text).read;
        match self.start {
            Some(_) if self.needs_space => text.push(' '),
            Some(_) => {}
            None => self.start = Some(text.len()),
        }
        self.document.anchors.extend(self.next_anchor.take().map(|anchor| (text.len(), anchor)));
        push_folded(text, trimmed);
        self.needs_space = piece.ends_with(char::is_whitespace);
        self.has_regular_weight |= !is_bold;
        self
    }

    /// Notes the page or time of the text that comes next.
    pub fn anchor(&mut self, anchor: Anchor) -> &mut Self {
        self.next_anchor = Some(anchor);
        self
    }

    /// Notes who says the text that comes next, or that no one does.
    pub fn speaker(&mut self, name: Option<&str>) -> &mut Self {
        self.document.speakers.push((self.document.text.read.len(), name.map(String::from)));
        self
    }

    /// Notes how deep the items that close from now on are. Those of an outermost list are at 0.
    pub(crate) fn list_depth(&mut self, depth: usize) -> &mut Self {
        self.list_depth = depth;
        self
    }

    /// Adds a line end that only wraps the text, unless a speaker's label turns out to follow it.
    pub fn line_break(&mut self) -> &mut Self {
        self.document.line_breaks.push(self.document.text.read.len());
        self.push(" ")
    }

    /// Notes a part of the original that could not be read, and why.
    pub fn omit(&mut self, part_and_cause: impl Into<String>) -> &mut Self {
        self.document.omissions.push(part_and_cause.into());
        self
    }

    /// The text of the open block.
    pub fn open_text(&self) -> &str {
        self.start.map_or("", |start| &self.document.text.read[start..])
    }

    /// Closes the open block, if it has text. A heading's level is kept within 1 to 6, and one of
    /// over 1,000 bytes is a paragraph.
    pub fn end(&mut self, kind: BlockKind) -> &mut Self {
        let kind = match kind {
            BlockKind::Paragraph if !self.has_regular_weight => {
                headings::judge(self.open_text(), Setting::Bold).unwrap_or(kind)
            }
            BlockKind::Heading(_) if self.open_text().len() > LONGEST_HEADING_BYTES => {
                BlockKind::Paragraph
            }
            BlockKind::Heading(level) => BlockKind::Heading(level.clamp(1, DEEPEST_LEVEL)),
            kind => kind,
        };
        if let Some(start) = self.start.take() {
            self.document.set_list_depth(start, self.list_depth);
            self.document.blocks.push(Block { range: start..self.document.text.read.len(), kind });
            self.document.text_mut().read.push_str("\n\n");
        }
        if let Some(table) = self.tables.last_mut() {
            table.has_regular_weight |= self.has_regular_weight;
        }
        self.has_regular_weight = false;
        self
    }

    /// Closes a block that may be a label or a figure: it is a paragraph only if it is prose.
    pub fn end_as_prose_or_data(&mut self) -> &mut Self {
        let content = self.open_text();
        let is_prose = ends_in_stop(content) && content.len() >= SHORTEST_PROSE_BYTES
            || content.len() > LONGEST_LABEL_BYTES;
        self.end(if is_prose { BlockKind::Paragraph } else { BlockKind::Data })
    }

    /// Closes the open block as a paragraph, and gives the document.
    pub fn finish(self) -> Document {
        let mut document = self.finish_as_marked();
        let blocks = &mut document.blocks;
        let bytes = |kinds: &[BlockKind]| -> usize {
            let wanted = blocks.iter().filter(|block| kinds.contains(&block.kind));
            wanted.map(|block| block.range.len()).sum()
        };
        let prose = bytes(&[BlockKind::Paragraph, BlockKind::Item]);
        let data = [BlockKind::Data, BlockKind::Aside(Aside::Code)];
        if bytes(&data) > MOST_DATA_PER_PROSE * prose {
            let data = blocks.iter_mut().filter(|block| data.contains(&block.kind));
            data.for_each(|block| block.kind = BlockKind::Item);
        }
        document
    }

    /// As [`Self::finish`], but code and data stay asides however much of them there is.
    pub(crate) fn finish_as_marked(mut self) -> Document {
        self.end(BlockKind::Paragraph);
        self.document.text_mut().read.pop();
        self.document
    }
}
