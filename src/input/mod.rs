//! Bytes to a [`Document`]: open the container, pick from the table of formats, and read.

#[cfg(feature = "office")]
mod archive;
#[cfg(feature = "html")]
mod charset;
mod container;
mod conversation;
mod decode;
#[cfg(feature = "office")]
mod docx;
#[cfg(feature = "mail")]
mod email;
#[cfg(feature = "office")]
mod epub;
mod foreign;
mod format;
#[cfg(feature = "html")]
mod formula;
#[cfg(feature = "html")]
mod html;
mod hyphens;
mod limits;
mod lines;
#[cfg(feature = "markdown")]
mod markdown;
#[cfg(feature = "office")]
mod odt;
#[cfg(feature = "office")]
mod office;
#[cfg(feature = "html")]
mod parts;
#[cfg(feature = "pdf")]
mod pdf;
mod plain;
#[cfg(feature = "office")]
mod pptx;
#[cfg(feature = "html")]
mod raised;
mod record_format;
mod references;
mod rst;
#[cfg(feature = "office")]
mod rtf;
mod running_heads;
mod stream;
mod subtitles;
#[cfg(any(feature = "html", feature = "pdf"))]
#[cfg_attr(not(feature = "html"), allow(dead_code))]
mod symbol_font;
pub(crate) mod unpack;
mod wording;
#[cfg(feature = "office")]
mod xml;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

pub use decode::Encoding;
pub use format::Format;
pub use limits::{MAX_DOCUMENT_BYTES, read_bytes};
pub use record_format::RecordFormat;
pub use stream::{Content, Decoding, InputKind, Stream};

use crate::document::{Document, headings};
use crate::support::error::{Error, Result};
use container::Input;

impl Document {
    /// Reads plain text, and finds its paragraphs, list items and headings.
    pub fn from_text(text: impl Into<String>) -> Self {
        plain::lay_out(text.into())
    }

    /// Reads a file in the format that its signature or extension shows. It may be packed.
    ///
    /// # Errors
    /// If it cannot be read, and as for [`Self::from_bytes`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Stream::open(path.as_ref())?.load_any(Decoding::default())?.read()
    }

    /// Reads `bytes` in `format`. Text is in `encoding`, or else as it declares, or else UTF-8.
    ///
    /// ```
    /// use summarize::{Document, Format};
    ///
    /// let document = Document::from_bytes("# Pumps\n\nOil it *weekly*.".into(), Format::Markdown, None)?;
    /// assert_eq!(document.text(), "Pumps\n\nOil it weekly.\n");
    /// # Ok::<(), summarize::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the bytes are damaged, encrypted, past a limit, of a format that is not read, or not
    /// text in their encoding.
    pub fn from_bytes(bytes: Vec<u8>, format: Format, encoding: Option<Encoding>) -> Result<Self> {
        Self::from_input(Input { bytes, encoding, packed_bytes: None }, format)
    }

    fn from_input(input: Input, format: Format) -> Result<Self> {
        let read = || {
            foreign::refuse(&input.bytes)?;
            let mut document = format.read(input)?;
            // Plain text has found its turns before its headings.
            if !document.is_in_place && document.speakers.is_empty() {
                conversation::mark_turns(&mut document);
                headings::split_off_clause_titles(&document.text.read, &mut document.blocks);
            }
            Ok(document)
        };
        // A parser that panics on one file must not take a batch with it.
        catch_unwind(AssertUnwindSafe(read))
            .unwrap_or_else(|_| Err(Error::damaged("its parser failed")))
    }
}
