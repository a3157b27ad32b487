//! Assembling a [`Document`] from the pieces that a format's reader finds.

use crate::document::{Anchor, Block, BlockKind, Document};
use crate::typography::{ends_in_stop, push_folded};

/// The level of a heading that only its boldness or size marks.
pub(super) const UNMARKED_HEADING: BlockKind = BlockKind::Heading(3);
const LONGEST_BOLD_HEADING: usize = 120;

/// Collects text with its white space folded, one block to a line and a blank line between.
#[derive(Default)]
pub(super) struct Builder {
    document: Document,
    /// Where the open block starts, once it has text.
    start: Option<usize>,
    owes_space: bool,
    has_regular_weight: bool,
    next_anchor: Option<Anchor>,
}

impl Builder {
    pub fn push(&mut self, piece: &str) {
        self.push_styled(piece, false);
    }

    pub fn push_styled(&mut self, piece: &str, is_bold: bool) {
        let trimmed = piece.trim();
        self.owes_space |= piece.starts_with(char::is_whitespace);
        if trimmed.is_empty() {
            return;
        }
        let text = &mut self.document.text;
        match self.start {
            Some(_) if self.owes_space => text.push(' '),
            Some(_) => {}
            None => self.start = Some(text.len()),
        }
        self.document.anchors.extend(self.next_anchor.take().map(|anchor| (text.len(), anchor)));
        push_folded(text, trimmed);
        self.owes_space = piece.ends_with(char::is_whitespace);
        self.has_regular_weight |= !is_bold;
    }

    /// Notes the page or time of the text that comes next.
    pub fn anchor(&mut self, anchor: Anchor) {
        self.next_anchor = Some(anchor);
    }

    /// The text of the open block.
    pub fn open_text(&self) -> &str {
        self.start.map_or("", |start| &self.document.text[start..])
    }

    /// Closes the open block, if it has text.
    pub fn end(&mut self, mut kind: BlockKind) {
        let content = self.open_text();
        let is_bold_title = !self.has_regular_weight
            && content.len() <= LONGEST_BOLD_HEADING
            && !ends_in_stop(content);
        if kind == BlockKind::Paragraph && is_bold_title {
            kind = UNMARKED_HEADING;
        }
        if let Some(start) = self.start.take() {
            self.document.blocks.push(Block { range: start..self.document.text.len(), kind });
            self.document.text.push_str("\n\n");
        }
        self.has_regular_weight = false;
    }

    /// Closes a block that may be a label or a figure: it is a paragraph only if it is prose.
    pub fn end_unless_data(&mut self) {
        let content = self.open_text();
        let is_prose = ends_in_stop(content) && content.len() >= 16 || content.len() > 200;
        self.end(if is_prose { BlockKind::Paragraph } else { BlockKind::Data });
    }

    pub fn finish(mut self) -> Document {
        self.end(BlockKind::Paragraph);
        self.document.text.pop();
        let bytes = |is_wanted: fn(BlockKind) -> bool| -> usize {
            self.document
                .blocks
                .iter()
                .filter(|block| is_wanted(block.kind))
                .map(|block| block.range.len())
                .sum()
        };
        // In slides or a form, the fragments are all there is to summarize.
        if bytes(|kind| kind == BlockKind::Data)
            > 10 * bytes(|kind| matches!(kind, BlockKind::Paragraph | BlockKind::Item))
        {
            let data =
                self.document.blocks.iter_mut().filter(|block| block.kind == BlockKind::Data);
            data.for_each(|block| block.kind = BlockKind::Item);
        }
        self.document
    }
}
