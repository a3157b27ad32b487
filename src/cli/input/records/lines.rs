//! JSON Lines.

use anyhow::Result;

use super::splitter::{Piece, Splitter};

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
