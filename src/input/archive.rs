//! The ZIP archive around a Word file or an EPUB.

use std::io::Cursor;

use zip::ZipArchive;

use super::limits::{MAX_MARKUP_BYTES, read_within, too_much_markup};
use crate::support::error::{Error, Result};

/// How Word's old files start, and its encrypted new ones.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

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

    pub fn has(&self, name: &str) -> bool {
        self.zip.index_for_name(name).is_some()
    }

    pub fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        let damaged = |cause: &dyn std::fmt::Display| Error::damaged(format!("{name}: {cause}"));
        let entry = self.zip.by_name(name).map_err(|error| damaged(&error))?;
        let size = entry.size();
        let bytes = read_within(entry, size, self.allowance).map_err(|error| damaged(&error))?;
        let bytes = bytes.ok_or_else(|| too_much_markup("the unpacked text"))?;
        self.allowance -= bytes.len() as u64;
        Ok(bytes)
    }
}
