//! An opened input to a document, with the remedy for what goes wrong.

use std::io::{self, Read};

use anyhow::{Result, bail, ensure};

use super::opened::Opened;
use super::records::RecordFormat;
use crate::cli::request::{InputKind, Inputs};
use crate::cli::system::threads;
use crate::{Document, Error, Format, read_bytes};

/// How much of an input tells whether it is text at all.
const HEAD_BYTES: usize = 256;
/// How much of an input tells whether it is JSON.
const JSON_HEAD_BYTES: u64 = 64 * 1024;

/// An error, and what the user can do about it.
#[derive(Debug, thiserror::Error)]
#[error("{error}; {remedy}")]
pub struct Remedied {
    pub error: Error,
    remedy: &'static str,
}

/// `is_alone` tells whether all threads are for this one document.
pub fn read_document(mut opened: Opened, inputs: &Inputs, is_alone: bool) -> Result<Document> {
    if inputs.kind.is_none() && opened.hint.is_none() {
        opened = refuse_json(opened)?;
    }
    let (bytes, encoding) =
        (read_bytes(opened.reader, opened.size)?, inputs.encoding.or(opened.encoding));
    if is_alone {
        threads::prepare_for_document(inputs.jobs, bytes.len());
    }
    let format = match inputs.kind {
        Some(InputKind::Document(format)) => format,
        _ => Format::detect(&bytes, opened.hint, encoding),
    };
    let head = bytes[..bytes.len().min(HEAD_BYTES)].to_vec();
    Document::from_bytes(bytes, format, encoding)
        .map_err(|error| with_remedy(error, &head, is_alone))
}

/// Plain text that is decoded already.
pub fn read_text(text: String) -> Result<Document> {
    ensure!(!text.contains('\0'), Error::Binary);
    Ok(Document::from_text(text))
}

/// Records have to be known before anything is read, since they decide the output's format.
fn refuse_json(mut opened: Opened) -> Result<Opened> {
    let mut head = Vec::new();
    let length = opened.reader.by_ref().take(JSON_HEAD_BYTES).read_to_end(&mut head)?;
    let is_cut = length as u64 == JSON_HEAD_BYTES;
    if let Some(format) = RecordFormat::from_head(&head, is_cut) {
        let remedy = format!("add --from {} to read its records", format.name());
        bail!(Error::Unsupported(format!("this is JSON, not prose; {remedy}")));
    }
    // A terminal that has ended would wait again at another read.
    let rest = if is_cut { opened.reader } else { Box::new(io::empty()) };
    Ok(Opened { reader: Box::new(io::Cursor::new(head).chain(rest)), ..opened })
}

/// `--encoding` is named only where it can help: it would garble any other input of the run.
fn with_remedy(error: Error, head: &[u8], is_alone: bool) -> anyhow::Error {
    let is_text = !head.iter().any(|byte| matches!(byte, 0..=8 | 0x0E..=0x1A));
    let option = match (&error, head) {
        (Error::Encoding(_), _) if is_text => "name its encoding, as in --encoding windows-1252",
        (Error::Binary, [b'\t'..=0xFF, 0, b'\t'..=0xFF, 0, ..]) => {
            "if it is UTF-16, add --encoding utf-16le"
        }
        (Error::Binary, [0, b'\t'..=0xFF, 0, b'\t'..=0xFF, ..]) => {
            "if it is UTF-16, add --encoding utf-16be"
        }
        _ => return error.into(),
    };
    Remedied { error, remedy: if is_alone { option } else { "save it as UTF-8" } }.into()
}
