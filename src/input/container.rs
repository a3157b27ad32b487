//! What is around a document's content: an encoding, or an archive.

use std::borrow::Cow;

#[cfg(feature = "office")]
use super::archive::Archive;
use super::decode::Encoding;
use crate::support::error::Result;

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// How much of a text is looked at for a signature.
const HEAD_BYTES: usize = 1024;

/// What a reader is given. It opens this as its format needs.
pub(super) struct Input {
    pub bytes: Vec<u8>,
    /// The encoding that the user or a server named.
    pub encoding: Option<Encoding>,
}

impl Input {
    pub fn into_text(self) -> Result<String> {
        let text = self.encoding.unwrap_or_default().decode(self.bytes)?;
        super::limits::check_lines(&text).map(|()| text)
    }

    #[cfg(feature = "office")]
    pub fn archive(&self) -> Result<Archive<'_>> {
        let archive = Archive::open(&self.bytes)?;
        super::foreign::refuse_archive(&archive)?;
        Ok(archive)
    }
}

/// Bytes, opened just far enough to tell their format.
pub(super) struct Preview<'a> {
    pub bytes: &'a [u8],
    pub is_zip: bool,
    #[cfg(feature = "office")]
    archive: Option<Archive<'a>>,
    encoding: Encoding,
}

impl<'a> Preview<'a> {
    pub fn new(bytes: &'a [u8], encoding: Option<Encoding>) -> Self {
        let is_zip = bytes.starts_with(ZIP_SIGNATURE);
        Self {
            bytes,
            is_zip,
            #[cfg(feature = "office")]
            archive: is_zip.then(|| Archive::open(bytes).ok()).flatten(),
            encoding: encoding.unwrap_or_default(),
        }
    }

    /// Whether this is an archive with a member of that name.
    #[cfg(feature = "office")]
    pub fn has_member(&self, name: &str) -> bool {
        self.archive.as_ref().is_some_and(|archive| archive.has(name))
    }

    #[cfg(not(feature = "office"))]
    pub fn has_member(&self, _name: &str) -> bool {
        false
    }

    /// The start of the bytes, as text.
    pub fn head(&self) -> Cow<'a, str> {
        self.encoding.0.decode(&self.bytes[..self.bytes.len().min(HEAD_BYTES)]).0
    }
}
