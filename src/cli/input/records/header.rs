//! Finding a table's header, which may stand below a title, and its delimiter.

use std::cmp::Reverse;

use anyhow::{Error, Result, anyhow, ensure};

use super::cells::{Row, RowReader};
use super::record::{for_message, is_same_name};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// A table of one column has no delimiter, so its commas are text.
const NO_DELIMITER: u8 = 0;
const MOST_ROWS_ABOVE: usize = 20;

pub struct Header {
    pub names: Vec<String>,
    pub reader: RowReader,
}

pub struct HeaderSearch {
    text_column: String,
    readers: [RowReader; 4],
    rows_seen: usize,
    /// The names in the row that looks most like a header, though it lacks the text's column.
    likeliest: Vec<String>,
    follows_gap: bool,
}

impl HeaderSearch {
    pub fn new(text_column: &str) -> Self {
        Self {
            text_column: text_column.into(),
            readers: DELIMITERS.map(RowReader::new),
            rows_seen: 0,
            likeliest: Vec::new(),
            follows_gap: false,
        }
    }

    pub fn note_blank_line(&mut self) {
        self.follows_gap = true;
    }

    /// The first row of `text` and its delimiter: the one that gives the text's column, or else
    /// the most cells.
    pub fn read(&mut self, text: &[u8], is_last: bool) -> Option<(Row, u8)> {
        let read = |reader: &mut RowReader| Some((reader.read(text, is_last)?, reader.delimiter));
        let rows: Vec<_> = self.readers.iter_mut().map(read).collect::<Option<_>>()?;
        rows.into_iter().min_by_key(|(row, _)| {
            Reverse((self.text_columns(row) > 0, !row.is_literal, row.cells.len()))
        })
    }

    /// The header, if `row` is it.
    pub fn consider(&mut self, row: &Row, delimiter: u8) -> Result<Option<Header>> {
        row.check_width()?;
        let (mut names, known) = (row.names(), self.likeliest.len());
        let follows_gap = std::mem::replace(&mut self.follows_gap, row.filled() == 0);
        // Below a row as wide as itself, a row that holds the column's name is data.
        if self.text_columns(row) > 0 && (known < 2 || follows_gap || row.filled() > known) {
            let exact = names.iter().filter(|&name| *name == self.text_column).count();
            ensure!(
                exact == 1 || self.text_columns(row) == 1,
                "several columns are named {:?}; rename all but one",
                self.text_column
            );
            let mut reader =
                RowReader::new(if names.len() == 1 { NO_DELIMITER } else { delimiter });
            (reader.skips_spaces, reader.width) = (row.is_spaced, names.len());
            return Ok(Some(Header { names, reader }));
        }
        if row.filled() > known && known < 2 || row.filled() >= known && follows_gap {
            names.retain(|name| !name.is_empty());
            self.likeliest = names;
        }
        self.rows_seen += 1;
        if self.rows_seen > MOST_ROWS_ABOVE { Err(self.failure()) } else { Ok(None) }
    }

    /// An empty input has no need of a header.
    pub fn finish(&self) -> Result<()> {
        if self.likeliest.is_empty() { Ok(()) } else { Err(self.failure()) }
    }

    fn text_columns(&self, row: &Row) -> usize {
        row.names().iter().filter(|name| is_same_name(name, &self.text_column)).count()
    }

    fn failure(&self) -> Error {
        let names = for_message(&self.likeliest);
        anyhow!("no column {:?}; name one of {names:?} with --text-field", self.text_column)
    }
}
