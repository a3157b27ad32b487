//! The ZIP archive around an office document or an EPUB.

use std::io::{Cursor, Read};

use percent_encoding::percent_decode_str;
use zip::ZipArchive;

use super::foreign::COMPOUND_FILE;
use super::limits::{MAX_MARKUP_BYTES, read_within, too_much_markup};
use crate::support::error::{Error, Result};

/// A part's path is copied for each part that it links to, so a huge one would fill the memory.
const LONGEST_NAME_BYTES: usize = 512;

pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// How many more bytes may be unpacked.
    allowance: u64,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        if bytes.starts_with(COMPOUND_FILE) {
            return Err(Error::Encrypted(
                "encrypted, or in Word's old format; save it as a .docx without a password".into(),
            ));
        }
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(Error::damaged)?;
        Ok(Self { zip, allowance: MAX_MARKUP_BYTES })
    }

    /// Reads an archive that was unpacked from this one, within the same allowance.
    pub fn within<T>(
        &mut self,
        bytes: &[u8],
        read: impl FnOnce(&mut Archive) -> Result<T>,
    ) -> Result<T> {
        let mut inner = Archive { allowance: self.allowance, ..Archive::open(bytes)? };
        let outcome = read(&mut inner);
        self.allowance = inner.allowance;
        outcome
    }

    pub fn has(&self, name: &str) -> bool {
        name.len() <= LONGEST_NAME_BYTES && self.zip.index_for_name(name).is_some()
    }

    /// Reads a part that a file need not have. A missing one is empty.
    pub fn read_optional(&mut self, name: &str) -> Result<Vec<u8>> {
        if self.has(name) { self.read(name) } else { Ok(Vec::new()) }
    }

    pub fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        if name.len() > LONGEST_NAME_BYTES {
            let limit = format!("{LONGEST_NAME_BYTES} bytes");
            return Err(Error::OverLimit { what: "a part's name", limit });
        }
        let damaged = |cause: &dyn std::fmt::Display| Error::damaged(format!("{name}: {cause}"));
        let entry = self.zip.by_name(name).map_err(|error| damaged(&error))?;
        let size = entry.size();
        // A damaged entry uses up the allowance too, because other entries are read after it.
        let mut counted = entry.take(self.allowance + 1);
        let bytes = read_within(&mut counted, size, self.allowance);
        self.allowance = counted.limit().saturating_sub(1);
        bytes.map_err(|error| damaged(&error))?.ok_or_else(|| too_much_markup("the unpacked text"))
    }
}

/// The path in the archive that `href` names from the file at `base`.
pub(super) fn resolve(base: &str, href: &str) -> String {
    let target = percent_decode_str(href.split('#').next().unwrap_or(href)).decode_utf8_lossy();
    let mut parts: Vec<&str> =
        if href.starts_with('/') { Vec::new() } else { base.split('/').collect() };
    parts.pop();
    for part in target.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    parts.join("/")
}
