//! Bytes to a [`Document`]; one file a format.

mod decode;
mod lines;
mod plain;

use std::io::Read;
use std::path::Path;

pub use decode::Encoding;

use crate::document::Document;
use crate::{Error, Result};

/// The most bytes that one document may have: 1 GiB.
pub const MAX_DOCUMENT_BYTES: u64 = 1 << 30;

/// The formats that a [`Document`] is read from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Plain text, wrapped or not.
    Text,
    /// One unit a line, never split or joined.
    Lines,
}

impl Format {
    /// The format that a path's extension names, in any letter case.
    pub fn from_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "txt" | "text" => Some(Self::Text),
            _ => None,
        }
    }
}

impl Document {
    /// Reads plain text, and finds its paragraphs, list items and headings.
    pub fn from_text(text: impl Into<String>) -> Self {
        plain::read(text.into())
    }

    /// Reads `bytes` in `format`.
    ///
    /// # Errors
    /// If the bytes are binary, or not valid in `encoding`.
    pub fn from_bytes(bytes: Vec<u8>, format: Format, encoding: Option<Encoding>) -> Result<Self> {
        let text = encoding.unwrap_or_default().decode(bytes)?;
        Ok(match format {
            Format::Text => plain::read(text),
            Format::Lines => lines::read(text),
        })
    }
}

/// Reads all of `source`, whose `size` may be known.
///
/// # Errors
/// If reading fails, or there are more than [`MAX_DOCUMENT_BYTES`].
pub fn read_bytes(source: impl Read, size: Option<u64>) -> Result<Vec<u8>> {
    read_limited(source, size, MAX_DOCUMENT_BYTES, "the document")
}

fn read_limited(
    source: impl Read,
    size: Option<u64>,
    limit: u64,
    what: &'static str,
) -> Result<Vec<u8>> {
    let size = size.unwrap_or(0);
    if size <= limit {
        let mut bytes = Vec::with_capacity(size as usize);
        if source.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit {
            return Ok(bytes);
        }
    }
    let limit = match limit >> 30 {
        0 => format!("{} MiB", limit >> 20),
        gibibytes => format!("{gibibytes} GiB"),
    };
    Err(Error::OverLimit { what, limit })
}
