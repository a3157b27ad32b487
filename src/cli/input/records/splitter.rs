//! Finding the records in a stream, and the simplest way to do so: by lines.

use anyhow::Result;

/// Finds the records in a text that arrives in pieces.
pub trait Splitter: Send {
    /// The first piece of `text`, which is not empty, or `None` if that takes more text.
    /// After `None` the next call has the same text with more at its end, or `is_last`.
    ///
    /// An error ends the input.
    fn split(&mut self, text: &[u8], is_last: bool) -> Result<Option<Piece>>;

    /// Whether the input may end here.
    fn finish(&self) -> Result<()> {
        Ok(())
    }
}

/// A record, or what stands between records.
pub struct Piece {
    pub length: usize,
    /// The record as JSON, or why it has none.
    pub record: Option<Result<Vec<u8>>>,
}

impl Piece {
    pub fn gap(length: usize) -> Self {
        Self { length, record: None }
    }
}

/// JSON Lines.
#[derive(Default)]
pub struct Lines {
    /// How much of the text is known to have no line end.
    searched: usize,
}

impl Splitter for Lines {
    fn split(&mut self, text: &[u8], is_last: bool) -> Result<Option<Piece>> {
        let end = memchr::memchr(b'\n', &text[self.searched..]).map(|at| self.searched + at);
        let Some(end) = end.or(is_last.then_some(text.len())) else {
            self.searched = text.len();
            return Ok(None);
        };
        self.searched = 0;
        let record = (!text[..end].trim_ascii().is_empty()).then(|| Ok(text[..end].to_vec()));
        Ok(Some(Piece { length: text.len().min(end + 1), record }))
    }
}
