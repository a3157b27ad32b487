//! A story, as Word calls a text that flows in one place: the body, a note, a text box.
//!
//! A file has its notes and boxes in the middle of sentences, and says only afterwards which cells
//! are merged. So a story is gathered first, and written when it is whole.

use std::mem::take;

use super::grid::{Cell, Grid};
use super::paragraph::Paragraph;
use crate::document::table::CellShape;
use crate::document::{Aside, BlockKind, Document, DocumentBuilder};

/// Where a story goes in the one that holds it.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// A text box or a graphic comes before the paragraph that it is anchored in.
    Box,
    /// A note or a comment follows its paragraph, or the table that this is in.
    Note,
    /// A first page's header or footer, which does not repeat, comes last.
    Margin,
}

enum Piece {
    Paragraph(Paragraph),
    Embedded(Box<Document>),
    TableStart,
    RowStart,
    /// It has no shape if it is merged into another cell.
    CellEnd(Option<CellShape>),
    TableEnd,
}

#[derive(Default)]
pub struct Story {
    /// The open one.
    pub paragraph: Paragraph,
    pieces: Vec<Piece>,
    /// What waits for each [`Place`].
    boxes: Vec<Piece>,
    notes: Vec<Piece>,
    margins: Vec<Piece>,
    /// The notes that wait for the end of the outermost table.
    table_notes: Vec<Piece>,
    /// The open ones, from the outermost.
    tables: Vec<Grid>,
    /// The story that this one interrupts.
    outer: Option<Box<Story>>,
}

impl Story {
    /// Whether no paragraph with text has ended yet.
    pub fn is_empty(&self) -> bool {
        !self.pieces.iter().any(|piece| matches!(piece, Piece::Paragraph(_)))
    }

    /// Adds a whole paragraph.
    pub fn add(&mut self, kind: BlockKind, text: &str) {
        self.paragraph.kind = Some(kind);
        self.paragraph.push(text, None, false);
        self.end_paragraph();
    }

    pub fn end_paragraph(&mut self) {
        let mut paragraph = take(&mut self.paragraph);
        paragraph.is_boxed |= !self.tables.is_empty();
        self.pieces.append(&mut self.boxes);
        if paragraph.has_text() || !paragraph.label.is_empty() {
            self.pieces.push(Piece::Paragraph(paragraph));
        }
        let next = if self.tables.is_empty() { &mut self.pieces } else { &mut self.table_notes };
        next.append(&mut self.notes);
    }

    pub fn embed(&mut self, document: Document) {
        self.end_paragraph();
        self.pieces.push(Piece::Embedded(Box::new(document)));
    }

    /// Starts a story inside this one, which goes on at [`Self::resume`].
    pub fn interrupt(&mut self) {
        self.outer = Some(Box::new(take(self)));
    }

    /// Goes back to the story that was interrupted, and gives the inner one.
    pub fn take_inner(&mut self) -> Self {
        let outer = self.outer.take().unwrap_or_default();
        std::mem::replace(self, *outer)
    }

    pub fn resume(&mut self, place: Place) {
        let inner = self.take_inner();
        self.anchor(inner, place);
    }

    pub fn anchor(&mut self, inner: Self, place: Place) {
        let mut pieces = inner.into_pieces();
        pieces.retain_mut(|piece| {
            let Piece::Paragraph(paragraph) = piece else { return true };
            match place {
                Place::Box => paragraph.is_boxed = true,
                Place::Note => paragraph.kind = Some(BlockKind::Aside(Aside::Footnote)),
                Place::Margin => paragraph.kind = Some(BlockKind::Aside(Aside::Furniture)),
            }
            let is_page_number = || paragraph.text().trim().parse::<u16>().is_ok();
            !(place == Place::Margin && is_page_number())
        });
        match place {
            Place::Box => self.boxes.append(&mut pieces),
            Place::Note => self.notes.append(&mut pieces),
            Place::Margin => self.margins.append(&mut pieces),
        }
    }

    /// Adds a story in its own right, as the shapes of a slide are.
    pub fn append(&mut self, next: Self) {
        self.end_paragraph();
        self.pieces.append(&mut next.into_pieces());
    }

    pub fn table_depth(&self) -> usize {
        self.tables.len()
    }

    /// Opens or closes tables. The open paragraph will be in the innermost.
    pub fn set_table_depth(&mut self, depth: usize) {
        while self.tables.len() < depth {
            self.pieces.extend([Piece::TableStart, Piece::RowStart]);
            self.tables.push(Grid::default());
        }
        while self.tables.len() > depth {
            for (piece, shape) in self.tables.pop().into_iter().flat_map(Grid::into_shapes) {
                self.pieces[piece] = Piece::CellEnd(Some(shape));
            }
            self.pieces.push(Piece::TableEnd);
            if self.tables.is_empty() {
                self.pieces.append(&mut self.table_notes);
            }
        }
    }

    pub fn open_table(&mut self) {
        self.end_paragraph();
        self.set_table_depth(self.tables.len() + 1);
    }

    pub fn close_table(&mut self) {
        self.set_table_depth(self.tables.len().saturating_sub(1));
    }

    pub fn end_cell(&mut self, cell: Cell) {
        self.end_paragraph();
        if let Some(table) = self.tables.last_mut() {
            let is_empty = matches!(self.pieces.last(), Some(Piece::RowStart | Piece::CellEnd(_)));
            table.add(cell, self.pieces.len(), is_empty);
            self.pieces.push(Piece::CellEnd(None));
        }
    }

    /// Ends a row. RTF describes its `cells` only now.
    pub fn end_row(&mut self, cells: &[Cell]) {
        if let Some(table) = self.tables.last_mut() {
            table.end_row(cells);
            self.pieces.push(Piece::RowStart);
        }
    }

    fn into_pieces(mut self) -> Vec<Piece> {
        self.set_table_depth(0);
        self.end_paragraph();
        self.pieces.append(&mut self.margins);
        self.pieces
    }

    pub fn write(self, builder: &mut DocumentBuilder) {
        for piece in self.into_pieces() {
            match piece {
                Piece::Paragraph(paragraph) => paragraph.write(builder),
                Piece::Embedded(document) => {
                    for block in document.blocks() {
                        builder.copy(&document, block);
                    }
                    for omission in document.omissions() {
                        builder.omit(omission);
                    }
                }
                Piece::TableStart => builder.open_table(),
                Piece::RowStart => builder.open_row(),
                Piece::CellEnd(Some(shape)) => builder.close_cell(shape),
                Piece::CellEnd(None) => {}
                Piece::TableEnd => builder.close_table(),
            }
        }
    }
}
