//! Quoted-printable text (RFC 2045). An `=` that starts no escape stays, as the standard advises.

use std::ops::Range;

use encoding_rs::Encoding;

use crate::document::MendedText;

#[cfg(feature = "mail")]
pub(in crate::input) fn decode_quoted_printable(mut rest: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(rest.len());
    while let Some(at) = memchr::memchr(b'=', rest) {
        let (byte, length) = escape(&rest[at..]).unwrap_or((Some(b'='), 1));
        bytes.extend(rest[..at].iter().copied().chain(byte));
        rest = &rest[at + length..];
    }
    bytes.extend_from_slice(rest);
    bytes
}

/// Decodes `body` in place.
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
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let rest = bytes.strip_prefix(b"=")?;
    let padding = rest.iter().take_while(|byte| b" \t\r".contains(byte)).count();
    match rest[padding..] {
        [] => Some((None, bytes.len())),
        [b'\n', ..] => Some((None, padding + 2)),
        [high, low, ..] if padding == 0 => Some((Some((16 * digit(high)? + digit(low)?) as u8), 3)),
        _ => None,
    }
}
