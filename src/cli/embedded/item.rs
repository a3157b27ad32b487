//! What another program hands over to be read.

use std::io::{self, Cursor};
use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::cli::input::{Opened, Source, read_document, read_text, unpack};
use crate::cli::request::{InputKind, Inputs};
use crate::{Document, Encoding, Error, Format, read_bytes};

pub enum Item {
    /// Plain text, unless `--from` names another format.
    Text(String),
    /// A file's content.
    Bytes(Vec<u8>),
    /// A file, and never a URL or standard input.
    File(PathBuf),
}

impl Item {
    /// Its path, or else `noun` and its `number`.
    pub(super) fn name(&self, noun: &str, number: usize) -> String {
        match self {
            Self::File(path) => path.to_string_lossy().into(),
            _ => format!("{noun} {number}"),
        }
    }

    /// What has no path is called `-`, as standard input is.
    pub(super) fn source(&self, inputs: &Inputs) -> Source {
        Source::new(if let Self::File(path) = self { path.clone() } else { "-".into() }, inputs)
    }

    pub(super) fn read(self, inputs: &Inputs) -> Result<Document> {
        let source = self.source(inputs);
        if let Some(format) = source.records {
            bail!(Error::Unsupported(format!(
                "{} holds records, not one document; load them and pass their texts, \
                or read it as prose with --from text",
                format.name().to_uppercase()
            )));
        }
        let opened = match self {
            Self::Text(text) => return read_decoded(text, inputs),
            Self::Bytes(bytes) => {
                let size = Some(bytes.len() as u64);
                unpack(Opened { size, ..Opened::stream(Cursor::new(bytes)) })
            }
            Self::File(_) => source.open_file(),
        };
        read_document(opened?, inputs, true)
    }
}

fn read_decoded(mut text: String, inputs: &Inputs) -> Result<Document> {
    // Nothing is read: this applies the limit on a document's size.
    read_bytes(io::empty(), Some(text.len() as u64))?;
    let format = match inputs.kind {
        Some(InputKind::Document(format)) if format != Format::Text => format,
        _ => return read_text(text),
    };
    if format == Format::Lines {
        // Decoding drops one byte-order mark. If it took the text's own, the offsets would move.
        text.insert(0, '\u{FEFF}');
    }
    Ok(Document::from_bytes(text.into(), format, Some(Encoding::default()))?)
}
