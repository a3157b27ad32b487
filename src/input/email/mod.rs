//! MIME: one message, a mailbox that is read as one conversation, or a saved web page.

mod message;
mod part;
mod thread;

use super::container::Input;
use super::decode::Encoding;
use super::plain::mail::split_mailbox;
use super::{html, plain};
use crate::document::Document;
use crate::support::error::Result;
use part::{Part, Saving};
use thread::Thread;

/// The fields in which Thunderbird keeps a message's flags, and the flag of a deleted one in each.
const DELETION_FLAGS: [(&str, u32); 2] =
    [("x-mozilla-status", 0x8), ("x-mozilla-status2", 0x20_0000)];

pub(super) fn read(input: Input) -> Result<Document> {
    let has_byte_order_mark = encoding_rs::Encoding::for_bom(&input.bytes).is_some();
    let encoding = input.encoding.filter(|_| !has_byte_order_mark);
    let saving = Saving { encoding, is_decoded: has_byte_order_mark };
    let mut bytes = if has_byte_order_mark { input.into_text()?.into_bytes() } else { input.bytes };
    // MIME does not take a lone carriage return for a line's end.
    if !bytes.contains(&b'\n') {
        bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    let source = bytes.trim_ascii_start();
    let messages = split_mailbox(source);
    if messages.iter().all(|raw| Part::new(raw).entity.known_fields() == 0) {
        return plain::read(Input { bytes, encoding, packed_bytes: None });
    }
    let is_mailbox = messages[0].len() < source.len();
    if !is_mailbox && let Some(page) = saved_page(Part::new(source)) {
        let declared = page.charset(saving).and_then(|label| label.parse().ok());
        return html::read(Input {
            bytes: page.decoded().0.into(),
            encoding: declared.or(encoding).or(saving.is_decoded.then(Encoding::default)),
            packed_bytes: None,
        });
    }
    let mut thread = Thread::default();
    let numbered = (1..).zip(messages.iter().map(|raw| Part::new(raw)));
    for (number, root) in numbered.filter(|(_, root)| !(is_mailbox && is_deleted(root))) {
        match message::read(&root, saving) {
            Err(error) if messages.len() > 1 => thread.omit(format!("message {number}: {error}")),
            outcome => thread.add(outcome?),
        }
    }
    thread.finish()
}

/// The page in MHTML (RFC 2557), which has a location and is addressed to no one.
fn saved_page(root: Part<'_>) -> Option<Part<'_>> {
    if root.entity.field("to").or(root.entity.field("message-id")).is_some() {
        return None;
    }
    let first = match root.media_type()? {
        ("multipart", "related") => Some(Part::new(root.children().next()?.0)),
        _ => None,
    };
    let page = first.unwrap_or(root);
    (page.media_type()? == ("text", "html") && page.entity.field("content-location").is_some())
        .then_some(page)
}

/// A deleted message stays in its mailbox until that is compacted.
fn is_deleted(message: &Part) -> bool {
    let has_flag = |&(name, flag): &(&str, u32)| {
        let flags = message.field(name).and_then(|value| u32::from_str_radix(&value, 16).ok());
        flags.is_some_and(|flags| flags & flag != 0)
    };
    DELETION_FLAGS.iter().any(has_flag)
        || message.field("x-status").is_some_and(|flags| flags.len() <= 4 && flags.contains('D'))
}
