//! The blocks of Markdown that holds no HTML, and so needs no tree.

use std::ops::Range;

use super::pieces::{Group, Piece};
use crate::document::{Aside, BlockKind, Clause, DocumentBuilder};
use crate::input::wording::end_cell;

pub(super) struct Writer<'a> {
    builder: &'a mut DocumentBuilder,
    open: Vec<Open>,
    /// The number of an item that has no text yet.
    marker: String,
    /// Whether all of the open item's text so far is bold.
    is_in_bold_opening: bool,
}

enum Open {
    Bullets,
    /// The number of the next item, and the items so far.
    Numbered(u64, Vec<Clause>),
    /// The blocks of the last terms.
    Definitions(Range<usize>),
    /// Its first block.
    Footnote(usize),
}

impl<'a> Writer<'a> {
    pub fn new(builder: &'a mut DocumentBuilder) -> Self {
        Self { builder, open: Vec::new(), marker: String::new(), is_in_bold_opening: false }
    }

    pub fn write(&mut self, piece: Piece) {
        match piece {
            Piece::Text(text, is_bold) => self.text(&text, is_bold),
            Piece::Break => _ = self.builder.line_break(),
            Piece::End(kind) => {
                self.is_in_bold_opening &= self.builder.open_text().is_empty();
                let is_list = |open: &&Open| matches!(open, Open::Bullets | Open::Numbered(..));
                let depth = self.open.iter().filter(is_list).skip(1).count();
                self.builder.list_depth(depth).end(kind);
            }
            Piece::EndLabel => _ = end_cell(self.builder),
            Piece::Verbatim(kind, text) => {
                self.builder.block(BlockKind::Data, &std::mem::take(&mut self.marker));
                self.builder.verbatim(kind, &text);
            }
            Piece::Open(group) => self.open(group),
            Piece::Close(group) => self.close(group),
            Piece::Tag(_) | Piece::Html(_) => {}
        }
    }

    fn text(&mut self, text: &str, is_bold: bool) {
        if !self.marker.is_empty() {
            self.builder.push_styled(&std::mem::take(&mut self.marker), is_bold);
            self.is_in_bold_opening = true;
        }
        self.builder.push_styled(text, is_bold);
        self.is_in_bold_opening &= is_bold;
        if self.is_in_bold_opening
            && let Some(Open::Numbered(_, clauses)) = self.open.last_mut()
            && let Some(clause) = clauses.last_mut()
        {
            clause.bold_bytes = self.builder.open_text().len();
        }
    }

    fn open(&mut self, group: Group) {
        let block = self.builder.block_count();
        match (group, self.open.last_mut()) {
            (Group::Bullets, _) => self.open.push(Open::Bullets),
            (Group::Numbered(first), _) => self.open.push(Open::Numbered(first, Vec::new())),
            (Group::Definitions, _) => self.open.push(Open::Definitions(block..block)),
            (Group::Footnote, _) => self.open.push(Open::Footnote(block)),
            (Group::Item, Some(Open::Numbered(number, clauses))) => {
                self.marker += &format!("{number}. ");
                *number += 1;
                clauses.push(Clause { first_block: block, bold_bytes: 0 });
            }
            (Group::Term, Some(Open::Definitions(terms))) if terms.end < block => {
                self.builder.close_entry(std::mem::replace(terms, block..block));
            }
            _ => {}
        }
    }

    fn close(&mut self, group: Group) {
        match (group, self.open.last_mut()) {
            (Group::Term, Some(Open::Definitions(terms))) => terms.end = self.builder.block_count(),
            (Group::Item | Group::Term | Group::Definition, _) => self.marker.clear(),
            _ => match self.open.pop() {
                Some(Open::Numbered(_, clauses)) => self.builder.close_numbered_list(&clauses),
                Some(Open::Definitions(terms)) => self.builder.close_entry(terms),
                Some(Open::Footnote(first)) => self.builder.set_aside(first, Aside::Footnote),
                Some(Open::Bullets) | None => {}
            },
        }
    }
}
