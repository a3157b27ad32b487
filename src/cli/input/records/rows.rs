//! CSV and TSV: each row below the header becomes an object.

use anyhow::{Result, ensure};
use serde::Serializer;

use super::cells::Row;
use super::header::{Header, HeaderSearch};
use super::record::utf8;
use super::splitter::{Piece, Splitter};

/// An unfinished row is read again from its start. Past this length it first has to double.
const LONG_ROW_BYTES: usize = 1 << 20;

pub struct Rows {
    search: HeaderSearch,
    header: Option<Header>,
    /// The length of the text in which no whole row was found.
    tried: usize,
    last_byte: u8,
}

impl Rows {
    pub fn new(text_column: &str) -> Self {
        Self { search: HeaderSearch::new(text_column), header: None, tried: 0, last_byte: 0 }
    }

    fn piece(&mut self, text: &[u8], is_last: bool) -> Result<Option<Piece>> {
        if matches!(text[0], b'\r' | b'\n') {
            if matches!((self.last_byte, text[0]), (b'\n', _) | (b'\r', b'\r')) {
                self.search.note_blank_line();
            }
            return Ok(Some(Piece::gap(1)));
        }
        let Some(header) = &mut self.header else {
            let Some((row, delimiter)) = self.search.read(text, is_last) else { return Ok(None) };
            self.header = self.search.consider(&row, delimiter)?;
            return Ok(Some(Piece::gap(row.length)));
        };
        Ok(header.reader.read(text, is_last).map(|row| {
            // Files joined with `cat` repeat their header.
            let is_record = row.filled() > 0 && row.names() != header.names;
            Piece { length: row.length, record: is_record.then(|| to_json(&row, header)) }
        }))
    }
}

impl Splitter for Rows {
    fn split(&mut self, text: &[u8], is_last: bool) -> Result<Option<Piece>> {
        if !is_last && self.tried > LONG_ROW_BYTES && text.len() < 2 * self.tried {
            return Ok(None);
        }
        let piece = self.piece(text, is_last)?;
        match &piece {
            Some(piece) => (self.tried, self.last_byte) = (0, text[piece.length - 1]),
            None => self.tried = text.len(),
        }
        Ok(piece)
    }

    fn finish(&self) -> Result<()> {
        if self.header.is_some() { Ok(()) } else { self.search.finish() }
    }
}

fn to_json(row: &Row, header: &Header) -> Result<Vec<u8>> {
    row.check_width()?;
    // Most programs that write tabs never quote, and a lone column has no cells to mix up.
    ensure!(
        !row.is_literal || header.reader.delimiter == b'\t' || header.names.len() == 1,
        "a quote is never closed, or one inside a quoted cell is not doubled"
    );
    let width = header.names.len();
    ensure!(
        row.cells.iter().skip(width).all(|cell| cell.trim_ascii().is_empty()),
        "the row has {} cells and the header {width}; quote a cell that holds {:?}",
        row.cells.len(),
        char::from(header.reader.delimiter)
    );
    let cells = row.cells.iter().map(|cell| utf8(cell)).collect::<Result<Vec<_>>>()?;
    let mut json = Vec::with_capacity(row.length);
    // In JSON the last of two like names counts, and in a table the first.
    serde_json::Serializer::new(&mut json).collect_map(header.names.iter().zip(cells).rev())?;
    Ok(json)
}
