//! Saved mail: one message, or a mailbox that is read as one conversation.
//!
//! The messages are decoded and written out as a plain thread, whose reader finds the quotes,
//! signatures and speakers.

mod message;
mod nesting;
mod text;
mod thread;

use super::container::Input;
use super::{parts, plain};
use crate::document::Document;
use crate::support::error::{Error, Result};
use thread::Thread;

pub(super) fn read(input: Input) -> Result<Document> {
    let encoding = input.encoding;
    let has_byte_order_mark = encoding_rs::Encoding::for_bom(&input.bytes).is_some();
    let mut bytes = if has_byte_order_mark { input.into_text()?.into_bytes() } else { input.bytes };
    // The parser does not take a lone carriage return for a line's end.
    if !bytes.contains(&b'\n') {
        bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    let messages = plain::split_mailbox(bytes.trim_ascii_start());
    if !messages.iter().any(|raw| message::has_headers(raw)) {
        return plain::read(Input {
            bytes,
            encoding: encoding.filter(|_| !has_byte_order_mark),
            packed_bytes: None,
        });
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
