//! The limits on what is read. Each is well above anything real.

use std::io::Read;

use crate::support::error::{Error, Result};

/// The most bytes that one document may have: 1 GiB.
pub const MAX_DOCUMENT_BYTES: u64 = 1 << 30;
/// More than 1 GiB of wrapped prose has. A reader keeps some bytes for each line, even an empty one.
const MAX_LINES: usize = 20_000_000;
/// The most markup in a web page, or unpacked from an office document or an EPUB.
#[cfg(feature = "html")]
pub(super) const MAX_MARKUP_BYTES: u64 = 128 << 20;
/// How deep elements may nest. Browsers flatten a page at the same depth.
#[cfg(any(feature = "html", feature = "pdf"))]
const MAX_DEPTH: usize = 512;

/// Reads all of `source`, whose `size` may be known.
///
/// # Errors
/// If reading fails, or there are more than [`MAX_DOCUMENT_BYTES`].
pub fn read_bytes(source: impl Read, size: Option<u64>) -> Result<Vec<u8>> {
    let too_large = || Error::OverLimit { what: "the document", limit: "1 GiB".into() };
    read_within(source, size.unwrap_or(0), MAX_DOCUMENT_BYTES)?.ok_or_else(too_large)
}

pub(super) fn check_lines(text: &str) -> Result<()> {
    let has_too_many = |end: u8| memchr::memchr_iter(end, text.as_bytes()).count() > MAX_LINES;
    if text.len() > MAX_LINES && b"\n\r\x0B\x0C".iter().copied().any(has_too_many) {
        let limit = format!("{} million lines", MAX_LINES / 1_000_000);
        return Err(Error::OverLimit { what: "the text", limit });
    }
    Ok(())
}

/// All of `source`, unless it has more than `limit` bytes or is `expected` to.
pub(super) fn read_within(
    source: impl Read,
    expected: u64,
    limit: u64,
) -> std::io::Result<Option<Vec<u8>>> {
    if expected > limit {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(expected as usize);
    let length = source.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((length as u64 <= limit).then_some(bytes))
}

#[cfg(feature = "html")]
pub(super) fn too_much_markup(what: &'static str) -> Error {
    Error::OverLimit { what, limit: format!("{} MiB", MAX_MARKUP_BYTES >> 20) }
}

#[cfg(any(feature = "html", feature = "pdf"))]
pub(super) fn check_depth(depth: usize) -> Result<()> {
    if depth > MAX_DEPTH {
        return Err(Error::OverLimit { what: "the nesting", limit: format!("{MAX_DEPTH} levels") });
    }
    Ok(())
}
