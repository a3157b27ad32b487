//! From a file, a download or a pipe to a document: unpack it, tell its format, and name the
//! remedy for what goes wrong.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::container::Input;
use super::decode::Encoding;
use super::format::Format;
use super::limits::{check_lines, read_bytes};
use super::record_format::RecordFormat;
use super::unpack::{Tally, inner_name, unpacked};
use crate::document::Document;
use crate::support::error::{Error, Result};
use crate::support::table::serde_by_name;

/// How much of an input tells whether it is text at all.
const HEAD_BYTES: usize = 256;
/// How much of an input tells whether it is JSON.
const JSON_HEAD_BYTES: u64 = 64 * 1024;

/// What an input is said to hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InputKind {
    /// One document.
    Document(Format),
    /// Many documents.
    Records(RecordFormat),
}

impl InputKind {
    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Document(format) => format.name(),
            Self::Records(format) => format.name(),
        }
    }
}

impl FromStr for InputKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        name.parse().map(Self::Records).or_else(|_| name.parse().map(Self::Document))
    }
}

serde_by_name!(InputKind, name);
serde_by_name!(Encoding, name);

/// What the user says of an input. It overrules what the input says of itself.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Decoding {
    /// Its format.
    pub from: Option<InputKind>,
    /// The encoding of text that has no byte-order mark.
    pub encoding: Option<Encoding>,
}

impl Decoding {
    /// The format of the records in the file at `path`, unless it is one document.
    pub fn records_in(self, path: &Path) -> Option<RecordFormat> {
        match self.from {
            Some(InputKind::Records(format)) => Some(format),
            Some(InputKind::Document(_)) => None,
            None => RecordFormat::from_path(inner_name(path)),
        }
    }

    /// Reads text that is decoded already. It is plain text, unless another format is named.
    ///
    /// # Errors
    /// As for [`Document::from_bytes`].
    pub fn read_text(self, mut text: String) -> Result<Document> {
        // Nothing is read: this applies the limit on a document's size.
        read_bytes(io::empty(), Some(text.len() as u64))?;
        check_lines(&text)?;
        let format = match self.from {
            Some(InputKind::Document(format)) if format != Format::Text => format,
            _ if text.contains('\0') => return Err(Error::Binary),
            _ => return Ok(Document::from_text(text)),
        };
        // Decoding drops one byte-order mark. If that were the text's own, offsets would move. To mail
        // and RTF, the mark shows that the charset which they declare has been undone.
        let is_marked = text.starts_with('\u{FEFF}');
        if format == Format::Lines || matches!(format.name(), "email" | "rtf") && !is_marked {
            text.insert(0, '\u{FEFF}');
        }
        Document::from_bytes(text.into(), format, Some(Encoding::default()))
    }
}

/// An input's bytes, and what is known of them before they are read.
#[non_exhaustive]
pub struct Stream {
    /// It gives them unpacked.
    pub reader: Box<dyn Read + Send>,
    /// The format that its name or media type suggests.
    pub hint: Option<Format>,
    /// The encoding that its sender declares.
    pub encoding: Option<Encoding>,
    size: Option<u64>,
    /// The packed bytes that have been read, if it is packed.
    packed: Option<Tally>,
}

impl Stream {
    /// The bytes of `reader`, which may be packed with gzip or zstd.
    ///
    /// # Errors
    /// If the first bytes cannot be read.
    pub fn new(reader: impl Read + Send + 'static, size: Option<u64>) -> Result<Self> {
        let (reader, packed) = unpacked(reader)?;
        Ok(Self {
            reader,
            hint: None,
            encoding: None,
            size: size.filter(|_| packed.is_none()),
            packed,
        })
    }

    /// The bytes of a file, whose name is the hint.
    ///
    /// # Errors
    /// If it cannot be opened.
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path)?;
        let (size, hint) = (file.metadata()?.len(), Format::from_path(inner_name(path)));
        Ok(Self { hint, ..Self::new(BufReader::new(file), Some(size))? })
    }

    /// Reads all the bytes, which are to be one document.
    ///
    /// # Errors
    /// If reading fails, they are past the limit, or they are JSON and nothing names a format.
    pub fn load(self, decoding: Decoding) -> Result<Content> {
        let is_unknown = decoding.from.is_none() && self.hint.is_none();
        if is_unknown { self.refuse_json()? } else { self }.load_any(decoding)
    }

    pub(super) fn load_any(self, decoding: Decoding) -> Result<Content> {
        let bytes = read_bytes(self.reader, self.size)?;
        let encoding = decoding.encoding.or(self.encoding);
        let format = match decoding.from {
            Some(InputKind::Document(format)) => format,
            _ => Format::detect(&bytes, self.hint, encoding),
        };
        if format == Format::Text && decoding.from.is_none() {
            super::foreign::refuse_latex(&bytes)?;
        }
        Ok(Content {
            bytes,
            format,
            encoding,
            packed_bytes: self.packed.map(|tally| tally.bytes()),
        })
    }

    /// Records have to be known before anything is read, since they decide the output's format.
    fn refuse_json(mut self) -> Result<Self> {
        let mut head = Vec::new();
        let length = self.reader.by_ref().take(JSON_HEAD_BYTES).read_to_end(&mut head)?;
        let is_cut = length as u64 == JSON_HEAD_BYTES;
        if let Some(format) = RecordFormat::from_head(&head, is_cut) {
            let remedy = format!("add --from {format} to read its records");
            return Err(Error::Unsupported(format!("this is JSON, not prose; {remedy}")));
        }
        // A terminal that has ended would wait again at another read.
        let rest = if is_cut { self.reader } else { Box::new(io::empty()) };
        Ok(Self { reader: Box::new(Cursor::new(head).chain(rest)), ..self })
    }
}

/// The bytes of one document, and how they are to be read.
#[derive(Debug)]
#[non_exhaustive]
pub struct Content {
    /// Unpacked.
    pub bytes: Vec<u8>,
    /// As named, or else as detected.
    pub format: Format,
    /// As named or declared, if it is.
    pub encoding: Option<Encoding>,
    packed_bytes: Option<usize>,
}

impl Content {
    pub(super) fn read(self) -> Result<Document> {
        let Self { bytes, format, encoding, packed_bytes } = self;
        Document::from_input(Input { bytes, encoding, packed_bytes }, format)
    }

    /// Reads the document.
    ///
    /// # Errors
    /// As for [`Document::from_bytes`], but [`Error::OtherEncoding`] where naming one may help.
    pub fn parse(self) -> Result<Document> {
        let head = self.bytes[..self.bytes.len().min(HEAD_BYTES)].to_vec();
        self.read().map_err(|error| {
            let is_text = !head.iter().any(|byte| matches!(byte, 0..=8 | 0x0E..=0x1A));
            let remedy = match (&error, &head[..]) {
                (Error::Encoding(_), _) if is_text => {
                    "name its encoding, as in --encoding windows-1252"
                }
                (Error::Binary, [b'\t'..=0xFF, 0, b'\t'..=0xFF, 0, ..]) => {
                    "if it is UTF-16, add --encoding utf-16le"
                }
                (Error::Binary, [0, b'\t'..=0xFF, 0, b'\t'..=0xFF, ..]) => {
                    "if it is UTF-16, add --encoding utf-16be"
                }
                _ => return error,
            };
            Error::OtherEncoding { cause: error.into(), remedy }
        })
    }
}
