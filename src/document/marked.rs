//! Structure that markup shows only once its blocks are read: terms with their definitions, titled
//! clauses, and stretches of asides.
//!
//! A term and its definition are an *entry*. The term is one of the lowest headings, and unlike a
//! section the entry has an end of its own.

use std::ops::Range;

use super::aside::Aside;
use super::builder::DocumentBuilder;
use super::headings::{clause_title, is_title_case};
use super::model::{Block, BlockKind, DEEPEST_LEVEL};
use crate::support::typography::{ends_in_stop, is_lead_in, trim};

/// A signature may be as long as this.
const LONGEST_TERM_BYTES: usize = 600;
/// A term of this many words that ends in a full stop is a sentence.
const FEWEST_STATEMENT_WORDS: usize = 5;
/// A shorter definition without a stop is only a value, as in a list of metadata.
const SHORTEST_DEFINITION_BYTES: usize = 30;
/// Both count the clause's number. A title over the first must be bold or in title case.
const MOST_PLAIN_TITLE_WORDS: usize = 4;
const MOST_TITLE_WORDS: usize = 9;

/// An item of a numbered list.
#[derive(Clone, Copy)]
pub(crate) struct Clause {
    pub first_block: usize,
    /// How much of the first block is its number and the bold words after that, if there are any.
    pub bold_bytes: usize,
}

/// No block may be open at any of these steps.
impl DocumentBuilder {
    /// The number of the next block.
    pub(crate) fn block_count(&self) -> usize {
        self.document.blocks.len()
    }

    pub(crate) fn text_of(&self, block: usize) -> &str {
        &self.document.text.read[self.document.blocks[block].range.clone()]
    }

    /// Makes asides of the blocks from `first` on. Those that are asides keep their kinds.
    pub(crate) fn set_aside(&mut self, first: usize, kind: Aside) {
        let blocks = &mut self.document.blocks[first..];
        if let Some(first) = blocks.first() {
            self.document.entry_ends.extract_if(first.range.start.., |_, _| true).for_each(drop);
        }
        for block in blocks.iter_mut().filter(|block| !matches!(block.kind, BlockKind::Aside(_))) {
            block.kind = BlockKind::Aside(kind);
        }
    }

    /// Makes headings of the blocks `terms`, which the blocks after them define.
    pub(crate) fn close_entry(&mut self, terms: Range<usize>) {
        // A table's text is set again when it closes, which would move the entry.
        if !self.tables.is_empty() || !self.has_prose(terms.end..self.block_count()) {
            return;
        }
        let end = self.document.blocks[self.block_count() - 1].range.end;
        let definition = self.document.blocks[terms.end].range.start;
        let holds_entries = self.document.entry_ends.range(definition..).next().is_some();
        for term in terms {
            let is_term = is_term(self.text_of(term));
            let block = &mut self.document.blocks[term];
            if is_term && !matches!(block.kind, BlockKind::Aside(_)) {
                block.kind = BlockKind::Heading(DEEPEST_LEVEL - u8::from(holds_entries));
                self.document.entry_ends.insert(block.range.start, end);
            }
        }
    }

    /// Makes headings of the titles of a numbered list's `clauses`, if most of them have one.
    pub(crate) fn close_numbered_list(&mut self, clauses: &[Clause]) {
        let Some(first) = clauses.first().filter(|_| self.tables.is_empty()) else { return };
        let ends = clauses[1..].iter().map(|next| next.first_block).chain([self.block_count()]);
        let titled = |(clause, end): (&Clause, usize)| {
            let blocks = clause.first_block..end;
            Some((self.title_length(blocks.clone(), clause.bold_bytes)?, blocks))
        };
        let titles: Vec<_> = clauses.iter().zip(ends).filter_map(titled).collect();
        if titles.is_empty() {
            return;
        }
        let are_headings = 2 * titles.len() > clauses.len();
        let document = &mut self.document;
        let listed = document.blocks.split_off(first.first_block);
        let mut titles = titles.into_iter().peekable();
        for (number, block) in (first.first_block..).zip(&listed) {
            let Some((length, blocks)) = titles.next_if(|(_, blocks)| blocks.start == number)
            else {
                document.blocks.push(block.clone());
                continue;
            };
            // A title that stays text gets its own block too, or it would be judged again as one
            // of a plain text.
            let mut title =
                Block { range: block.range.start..block.range.start + length, ..*block };
            let rest = trim(&document.text.read, title.range.end..block.range.end);
            if are_headings {
                let end = listed[blocks.end - 1 - first.first_block].range.end;
                let holds_entries =
                    document.entry_ends.range(title.range.end..end).next().is_some();
                title.kind = BlockKind::Heading(DEEPEST_LEVEL - u8::from(holds_entries));
                document.entry_ends.insert(title.range.start, end);
            }
            document.blocks.push(title);
            document.blocks.extend((!rest.is_empty()).then_some(Block { range: rest, ..*block }));
        }
    }

    /// The length of the title that opens a clause of these `blocks`.
    fn title_length(&self, blocks: Range<usize>, bold_bytes: usize) -> Option<usize> {
        if self.document.blocks[blocks.clone()].first()?.kind != BlockKind::Item {
            return None;
        }
        let text = self.text_of(blocks.start);
        let words = |title: &str| title.split(' ').take(MOST_TITLE_WORDS + 1).count();
        let bold = text.get(..bold_bytes).unwrap_or_default();
        let stop = usize::from(text[bold.len()..].starts_with('.'));
        let bold = Some(&text[..bold.len() + stop]).filter(|bold| {
            bold.ends_with('.')
                && words(bold) <= MOST_TITLE_WORDS
                && (text.len() == bold.len() || text[bold.len()..].starts_with(' '))
        });
        let is_whole_title = || {
            let is_marked = bold_bytes >= text.len() || is_title_case(text);
            words(text) <= if is_marked { MOST_TITLE_WORDS } else { MOST_PLAIN_TITLE_WORDS }
                && text.ends_with(char::is_alphanumeric)
        };
        let title =
            bold.or_else(|| clause_title(text)).or_else(|| is_whole_title().then_some(text))?;
        (title.len() < text.len() || self.has_prose(blocks.start + 1..blocks.end))
            .then_some(title.len())
    }

    fn has_prose(&self, mut blocks: Range<usize>) -> bool {
        blocks.any(|block| {
            let text = self.text_of(block);
            matches!(self.document.blocks[block].kind, BlockKind::Paragraph | BlockKind::Item)
                && (text.len() >= SHORTEST_DEFINITION_BYTES || ends_in_stop(text))
        })
    }

    /// Leaves the first block, a title that was added to the text, alone at the top level. A
    /// heading that only repeats it becomes an aside.
    #[cfg(feature = "html")]
    pub(crate) fn put_under_title(&mut self) {
        let Some((title, blocks)) = self.document.blocks.split_first_mut() else { return };
        let text = |block: &Block| &self.document.text.read[block.range.clone()];
        let first = blocks.iter_mut().find(|block| block.kind.is_heading());
        if let Some(first) = first.filter(|first| text(first).eq_ignore_ascii_case(text(title))) {
            first.kind = BlockKind::Aside(Aside::Other);
        }
        if blocks.iter().any(|block| block.kind == BlockKind::Heading(1)) {
            for block in blocks {
                if let BlockKind::Heading(level @ ..DEEPEST_LEVEL) = &mut block.kind
                    && !self.document.entry_ends.contains_key(&block.range.start)
                {
                    *level += 1;
                }
            }
        }
    }
}

/// Whether `text` names something, and is neither a sentence nor a label such as "Returns:".
fn is_term(text: &str) -> bool {
    let is_statement = text.ends_with('.')
        && !text.ends_with("..")
        && text.split(' ').nth(FEWEST_STATEMENT_WORDS - 1).is_some();
    text.len() <= LONGEST_TERM_BYTES && !is_statement && !is_lead_in(text)
}
