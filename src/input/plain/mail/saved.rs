//! A saved message or mailbox before it is decoded: where its messages start, and whether they
//! can be read as plain text.

use std::ops::Range;

use memchr::memmem;

use super::headers::Headers;
use crate::input::lines::line_ranges;

/// The relays and filters of a large provider add tens of kilobytes of headers.
const MOST_HEADER_BYTES: usize = 64 << 10;
/// The content types of a message that cannot be read as it stands.
const MIME_TYPES: [&str; 3] = ["multipart/", "text/html", "pkcs7-mime"];
/// What opens the line above each message of a mailbox.
const SEPARATOR: &[u8] = b"From ";

/// The headers that open `bytes`, with their text.
fn opening_headers(bytes: &[u8]) -> Option<(Headers, String)> {
    let lines = bytes[..bytes.len().min(MOST_HEADER_BYTES)].split_inclusive(|&byte| byte == b'\n');
    let may_be_field = |line: &&[u8]| {
        !line.trim_ascii().is_empty() && (line[0].is_ascii_whitespace() || line.contains(&b':'))
    };
    let length = lines.take_while(may_be_field).map(<[u8]>::len).sum();
    let text = String::from_utf8_lossy(&bytes[..length]).into_owned();
    let lines: Vec<Range<usize>> = line_ranges(&text, 0..text.len()).collect();
    Some(Headers::read(&text, &lines))
        .filter(Headers::are_of_a_message)
        .map(|headers| (headers, text))
}

/// The messages of a mailbox, without the separating lines. Anything else is one message.
pub(in crate::input) fn split_mailbox(bytes: &[u8]) -> Vec<&[u8]> {
    if !bytes.starts_with(SEPARATOR) {
        return vec![bytes];
    }
    let lines = memmem::find_iter(bytes, SEPARATOR).filter(|&at| bytes[..at].ends_with(b"\n"));
    let candidates: Vec<usize> = lines.chain([bytes.len()]).collect();
    // Not every program escapes a body's `From `, so a separator must have headers below it.
    let has_headers = |&&[start, end]: &&[usize; 2]| opening_headers(&bytes[start..end]).is_some();
    let later_starts = candidates.array_windows().filter(has_headers).map(|&[start, _]| start);
    let starts: Vec<usize> = [0].into_iter().chain(later_starts).chain([bytes.len()]).collect();
    let without_separator = |&[start, end]: &[usize; 2]| {
        let message = &bytes[start..end];
        &message[memchr::memchr(b'\n', message).map_or(0, |line_end| line_end + 1)..]
    };
    starts.array_windows().map(without_separator).collect()
}

/// Whether this is a message, or a mailbox with one, whose text is packed in MIME.
pub(in crate::input) fn needs_mime_reader(bytes: &[u8]) -> bool {
    let is_packed = |(headers, text): (Headers, String)| {
        let content_type = headers.mime_value("content-type", &text);
        MIME_TYPES.iter().any(|packed| content_type.contains(packed))
            || headers.mime_value("content-transfer-encoding", &text).contains("base64")
    };
    opening_headers(bytes).is_some()
        && split_mailbox(bytes).into_iter().filter_map(opening_headers).any(is_packed)
}
