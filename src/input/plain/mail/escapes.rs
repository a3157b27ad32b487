//! Quoted-printable text (RFC 2045), undone in place.

use std::ops::Range;

use encoding_rs::Encoding;

use crate::document::MendedText;

pub(super) fn undo(text: &mut MendedText, body: Range<usize>, encoding: &'static Encoding) {
    let mut at = body.start;
    while let Some(found) = memchr::memchr(b'=', &text.read.as_bytes()[at..body.end]) {
        let (start, mut bytes) = (at + found, Vec::new());
        at = start;
        // One character may take several escapes, with a soft line break among them.
        while let Some((byte, length)) = escape(&text.read.as_bytes()[at..body.end]) {
            bytes.extend(byte);
            at += length;
        }
        match encoding.decode_without_bom_handling_and_without_replacement(&bytes) {
            Some(decoded) if at > start => text.replace(start..at, &decoded),
            _ => at = at.max(start + 1),
        }
    }
}

/// The byte that an escape stands for, if it is no soft line break, and the escape's length.
fn escape(bytes: &[u8]) -> Option<(Option<u8>, usize)> {
    let digit = |byte: u8| char::from(byte).to_digit(16).filter(|_| !byte.is_ascii_lowercase());
    match *bytes {
        [b'=', b'\n', ..] => Some((None, 2)),
        [b'=', b'\r', b'\n', ..] => Some((None, 3)),
        [b'=', high, low, ..] => Some((Some((16 * digit(high)? + digit(low)?) as u8), 3)),
        _ => None,
    }
}
