//! Saved mail: one message, or a mailbox that is read as one conversation.
//!
//! The messages are decoded and written out as a plain thread, whose reader finds the quotes,
//! signatures and speakers.

mod message;
mod nesting;
mod text;
mod thread;

use memchr::memmem;

use super::container::Input;
use super::{parts, plain};
use crate::document::Document;
use crate::support::error::{Error, Result};
use thread::Thread;

const SEPARATOR: &[u8] = b"From ";

pub(super) fn read(input: Input) -> Result<Document> {
    let encoding = input.encoding;
    let has_mark = encoding_rs::Encoding::for_bom(&input.bytes).is_some();
    let mut bytes = if has_mark { input.into_text()?.into_bytes() } else { input.bytes };
    // The parser does not take a lone carriage return for a line's end.
    if !bytes.contains(&b'\n') {
        bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    let messages = messages(bytes.trim_ascii_start());
    if !messages.iter().any(|raw| message::has_headers(raw)) {
        return plain::read(Input { bytes, encoding: encoding.filter(|_| !has_mark) });
    }
    let mut thread = Thread::default();
    for (number, raw) in (1..).zip(&messages) {
        match message::read(raw, encoding, &mut thread) {
            Err(error) if messages.len() > 1 && !matches!(error, Error::OverLimit { .. }) => {
                thread.omissions.push(format!("message {number}: {error}"));
            }
            outcome => outcome?,
        }
    }
    if !thread.has_body && !thread.omissions.is_empty() {
        return Err(parts::nothing_read(&thread.omissions));
    }
    Ok(thread.finish())
}

/// Not every program escapes a body's `From `, so a separator must have headers below it.
fn messages(bytes: &[u8]) -> Vec<&[u8]> {
    if !bytes.starts_with(SEPARATOR) {
        return vec![bytes];
    }
    let mut starts = vec![0];
    let lines = memmem::find_iter(bytes, SEPARATOR).filter(|&at| bytes[..at].ends_with(b"\n"));
    let candidates: Vec<usize> = lines.chain([bytes.len()]).collect();
    let pieces = candidates.windows(2).map(|pair| pair[0]..pair[1]);
    starts.extend(
        pieces.filter(|own| plain::opens_message(&bytes[own.clone()])).map(|own| own.start),
    );
    starts.push(bytes.len());
    let without_separator = |pair: &[usize]| {
        let own = &bytes[pair[0]..pair[1]];
        &own[memchr::memchr(b'\n', own).map_or(0, |end| end + 1)..]
    };
    starts.windows(2).map(without_separator).collect()
}
