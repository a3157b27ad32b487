//! Gathering a table's cells as a reader meets them, to set them again as rows.

use std::ops::Range;

use super::builder::DocumentBuilder;
use super::model::Document;
use super::table::{self, Cell, CellShape};

/// A table that is being read. Its cells are ordinary blocks until it closes.
#[derive(Debug, Default)]
pub(super) struct OpenTable {
    first_block: usize,
    /// The first block after the last cell.
    pub next_block: usize,
    /// The numbers of each cell's blocks.
    rows: Vec<Vec<(Range<usize>, CellShape)>>,
    /// A table around another only lays out a page, so its cells are not joined into rows.
    holds_table: bool,
    /// Whether some of the open cell is not bold.
    pub has_regular_weight: bool,
}

/// No block may be open at any of these steps.
impl DocumentBuilder {
    pub(crate) fn open_table(&mut self) {
        self.tables.last_mut().into_iter().for_each(|outer| outer.holds_table = true);
        let first_block = self.document.blocks.len();
        self.tables.push(OpenTable { first_block, next_block: first_block, ..Default::default() });
    }

    pub(crate) fn open_row(&mut self) {
        let Some(table) = self.tables.last_mut() else { return };
        // What stands between rows, such as a caption, is a row of one cell.
        let between = table.next_block..self.document.blocks.len();
        table.next_block = between.end;
        table.rows.extend((!between.is_empty()).then(|| vec![(between, CellShape::default())]));
        table.rows.push(Vec::new());
        table.has_regular_weight = false;
    }

    /// Makes a cell of the blocks since the last one. One that is all bold counts as a header.
    pub(crate) fn close_cell(&mut self, mut shape: CellShape) {
        let Some(table) = self.tables.last_mut() else { return };
        let Some(row) = table.rows.last_mut() else { return };
        let blocks = table.next_block..self.document.blocks.len();
        table.next_block = blocks.end;
        shape.is_header |= !std::mem::take(&mut table.has_regular_weight) && !blocks.is_empty();
        row.push((blocks, shape));
    }

    pub(crate) fn close_table(&mut self) {
        self.open_row();
        let Some(mut table) = self.tables.pop() else { return };
        let Some(first) = self.document.blocks.get(table.first_block) else { return };
        let start = first.range.start;
        if table.holds_table || self.document.has_marks_after(start) || !self.open_text().is_empty()
        {
            return;
        }
        // An empty row further up stays, since the cells that reach down count it.
        let is_empty =
            |row: &mut Vec<(Range<usize>, _)>| row.iter().all(|(cell, _)| cell.is_empty());
        while table.rows.pop_if(is_empty).is_some() {}
        let Document { blocks, text, list_depths, .. } = &mut self.document;
        let cell = |(numbers, shape): (Range<usize>, CellShape)| {
            let blocks = blocks[numbers].iter();
            let pieces = blocks.map(|block| (block.kind, text.read[block.range.clone()].into()));
            Cell { shape, pieces: pieces.collect() }
        };
        let rows: Vec<Vec<Cell>> =
            table.rows.into_iter().map(|row| row.into_iter().map(cell).collect()).collect();
        blocks.truncate(table.first_block);
        list_depths.truncate(list_depths.partition_point(|&(offset, _)| offset < start));
        std::sync::Arc::make_mut(text).read.truncate(start);
        for pieces in table::lay_out(&rows) {
            let filled = pieces.iter().filter(|(_, text)| !text.is_empty());
            for (number, (kind, text)) in filled.enumerate() {
                self.add_as_it_is(*kind, text, number > 0);
            }
        }
    }
}

impl Document {
    /// Whether something points into the text past `offset`, so that it cannot be rewritten.
    fn has_marks_after(&self, offset: usize) -> bool {
        let anchor = self.anchors.last().map(|&(offset, _)| offset);
        let speaker = self.speakers.last().map(|&(offset, _)| offset);
        anchor.max(speaker).max(self.line_breaks.last().copied()) > Some(offset)
    }
}
