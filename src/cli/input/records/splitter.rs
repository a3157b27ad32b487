//! What each format of records has to do.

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
