//! The cells of one row of a table.

use anyhow::{Result, ensure};
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::record::MOST_VALUES;

const BUFFER_BYTES: usize = 1024;

pub struct Row {
    pub length: usize,
    pub cells: Vec<Vec<u8>>,
    /// A quote was out of place, so this is one line whose quotes are taken as text.
    pub is_literal: bool,
    /// A space follows each delimiter, as in `a, b`.
    pub is_spaced: bool,
}

impl Row {
    pub fn check_width(&self) -> Result<()> {
        ensure!(self.cells.len() <= MOST_VALUES, "a row is over the limit of 100,000 cells");
        Ok(())
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.trim_ascii().is_empty()).count()
    }

    /// The cells as the names of columns.
    pub fn names(&self) -> Vec<String> {
        let name = |cell: &Vec<u8>| {
            String::from_utf8_lossy(cell).trim_start_matches('\u{FEFF}').trim().to_owned()
        };
        self.cells.iter().map(name).collect()
    }
}

pub struct RowReader {
    pub delimiter: u8,
    /// Whether the spaces after a delimiter are no part of a cell.
    pub skips_spaces: bool,
    /// How many cells the header has, once it is known.
    pub width: usize,
    parser: Box<Reader>,
}

impl RowReader {
    pub fn new(delimiter: u8) -> Self {
        let parser = Box::new(ReaderBuilder::new().delimiter(delimiter).build());
        Self { delimiter, skips_spaces: false, width: 0, parser }
    }

    /// The row that `text` starts with, if all of it is there.
    pub fn read(&mut self, text: &[u8], is_last: bool) -> Option<Row> {
        self.parser.reset();
        let (mut length, mut cells, mut is_spaced) = (0, Vec::new(), true);
        loop {
            let spaces = text[length..].iter().take_while(|&&byte| byte == b' ').count();
            is_spaced &= spaces > 0 || cells.is_empty();
            if self.skips_spaces && !cells.is_empty() || text.get(length + spaces) == Some(&b'"') {
                length += spaces;
            }
            let (cell, written, ends_row) = self.cell(&text[length..], is_last)?;
            let has_separator = length + written < text.len();
            if !is_well_quoted(&text[length..length + written], &cell) || cells.len() > MOST_VALUES
            {
                return self.literal(text, is_last);
            }
            length += written + usize::from(has_separator);
            cells.push(cell);
            if ends_row && self.joins_rows(&text[..length]) {
                return self.literal(text, is_last);
            } else if ends_row {
                return Some(Row { length, cells, is_literal: false, is_spaced });
            }
        }
    }

    /// Whether the first and the last line of `row` are each a whole row of a table with tabs. Most
    /// programs that write those never quote, so two stray quotes only look like one long cell.
    fn joins_rows(&self, row: &[u8]) -> bool {
        let is_whole = |line: &[u8]| {
            !line.starts_with(b"\t") && memchr::memchr_iter(b'\t', line).count() + 1 == self.width
        };
        let mut lines = row.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_empty());
        self.delimiter == b'\t'
            && lines.next().is_some_and(is_whole)
            && lines.next_back().is_some_and(is_whole)
    }

    /// A cell, its length as written, and whether it is the last of its row.
    fn cell(&mut self, text: &[u8], is_last: bool) -> Option<(Vec<u8>, usize, bool)> {
        let (mut cell, mut length, mut buffer) = (Vec::new(), 0, [0; BUFFER_BYTES]);
        while length < text.len() {
            let (result, read, written) = self.parser.read_field(&text[length..], &mut buffer);
            cell.extend_from_slice(&buffer[..written]);
            length += read;
            if let ReadFieldResult::Field { record_end } = result {
                return Some((cell, length.saturating_sub(1), record_end));
            }
        }
        is_last.then_some((cell, length, true))
    }

    fn literal(&self, text: &[u8], is_last: bool) -> Option<Row> {
        let length = memchr::memchr2(b'\r', b'\n', text).or(is_last.then_some(text.len()))?;
        let cells = text[..length].splitn(MOST_VALUES + 1, |&byte| byte == self.delimiter);
        let cells = cells.map(Vec::from).collect();
        Some(Row { length, cells, is_literal: true, is_spaced: false })
    }
}

/// The parser takes any quoting, and would let one stray quote swallow the rows after it.
fn is_well_quoted(written: &[u8], cell: &[u8]) -> bool {
    let quotes = |text| memchr::memchr_iter(b'"', text).count();
    !written.starts_with(b"\"")
        || written.trim_ascii_end().ends_with(b"\"") && quotes(written) == 2 * quotes(cell) + 2
}
