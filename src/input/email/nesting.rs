//! Keeping the parser out of attached messages, which are named and never read.
//!
//! The parser sets no limit to their nesting, frees them by recursion, and copies an encoded one
//! once for each message inside it. The depth of an encoded message cannot be checked beforehand,
//! so the parser must open none. Their content types are masked for that.

use std::borrow::Cow;

use mail_parser::parsers::MessageStream;

use crate::support::error::{Error, Result};

const MOST_PARTS: usize = 1000;
const FIELD: &[u8] = b"content-type";
/// Put inside a content type, this makes it unknown. A field that a body only quotes is masked
/// too, which does no harm, as NULs are dropped from bodies.
const MASK: u8 = 0;
/// How many times over the message may be parsed in the search for content types. Their values
/// overlap where a signature lists the field's name, but only a few times.
const MOST_PASSES: usize = 16;

/// `raw`, in which each part that holds messages has a type that the parser does not open.
pub(super) fn mask_attached_messages(raw: &[u8]) -> Result<Cow<'_, [u8]>> {
    let colons = memchr::memchr_iter(b':', raw).filter(|&colon| ends_with_field(&raw[..colon]));
    let (mut copy, mut copied, mut parsed) = (Vec::new(), 0, 0);
    for (count, colon) in (1..).zip(colons) {
        let value = raw[colon + 1..].trim_ascii_start();
        let (is_container, length) = holds_messages(value);
        parsed += length;
        if count > MOST_PARTS || parsed > MOST_PASSES * raw.len() {
            return Err(Error::OverLimit {
                what: "a message",
                limit: format!("{MOST_PARTS} parts"),
            });
        }
        if is_container {
            let start = raw.len() - value.len();
            if holds_messages(&[&value[..1], &[MASK], &value[1..length]].concat()).0 {
                return Err(Error::damaged("the type of an attached message is malformed"));
            }
            copy.extend_from_slice(&raw[copied..=start]);
            copy.push(MASK);
            copied = start + 1;
        }
    }
    Ok(if copy.is_empty() { raw.into() } else { [&copy, &raw[copied..]].concat().into() })
}

/// A body without its masks. One that has no content type in it may be UTF-16, and keeps its NULs.
pub(super) fn unmask(body: &[u8]) -> Vec<u8> {
    let mut body = body.to_vec();
    if memchr::memchr_iter(b':', &body).any(|colon| ends_with_field(&body[..colon])) {
        body.retain(|&byte| byte != MASK);
    }
    body
}

/// The parser passes over spaces inside a name, and takes a field right after a boundary.
fn ends_with_field(before: &[u8]) -> bool {
    let letters = before.iter().rev().filter(|&&byte| byte == b'\n' || !byte.is_ascii_whitespace());
    letters.take(FIELD.len()).map(u8::to_ascii_lowercase).eq(FIELD.iter().rev().copied())
}

/// Whether the type that opens `value` is that of a message or a digest, and the field's length.
fn holds_messages(value: &[u8]) -> (bool, usize) {
    let mut stream = MessageStream::new(value);
    let field = stream.parse_content_type();
    let kind = field.as_content_type().and_then(|parsed| Some((parsed.ctype(), parsed.subtype()?)));
    let holds = matches!(kind, Some(("message", "rfc822" | "global") | ("multipart", "digest")));
    (holds, stream.offset().min(value.len()))
}
