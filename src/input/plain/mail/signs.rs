//! What the first bytes of a file show of a saved message.

use std::ops::Range;

use super::headers::Headers;
use crate::input::lines::line_ranges;

/// The relays and filters of a large provider add tens of kilobytes of headers.
const MOST_HEADER_BYTES: usize = 64 << 10;
/// The fields, and words in them, of a message that cannot be read as it stands.
const MIME_SIGNS: [(&str, &str); 4] = [
    ("content-type", "multipart/"),
    ("content-type", "text/html"),
    ("content-type", "pkcs7-mime"),
    ("content-transfer-encoding", "base64"),
];

/// The headers that open `bytes`, with their text.
fn opening_headers(bytes: &[u8]) -> Option<(Headers, String)> {
    let lines = bytes[..bytes.len().min(MOST_HEADER_BYTES)].split_inclusive(|&byte| byte == b'\n');
    let may_be_field = |line: &&[u8]| {
        !line.trim_ascii().is_empty() && (line[0].is_ascii_whitespace() || line.contains(&b':'))
    };
    let length = lines.take_while(may_be_field).map(<[u8]>::len).sum();
    let text = String::from_utf8_lossy(&bytes[..length]).into_owned();
    let lines: Vec<Range<usize>> = line_ranges(&text, 0..text.len()).collect();
    Some(Headers::read(&text, &lines)).filter(Headers::are_of_a_message).map(|own| (own, text))
}

#[cfg(feature = "mail")]
pub(in crate::input) fn opens_message(bytes: &[u8]) -> bool {
    opening_headers(bytes).is_some()
}

/// Whether this is a message, or a mailbox with one, whose text is packed in MIME.
pub(in crate::input) fn needs_mime_reader(bytes: &[u8]) -> bool {
    let is_packed = |(headers, text): &(Headers, String)| {
        MIME_SIGNS.iter().any(|(name, sign)| {
            let field = headers.find(&[name]);
            field.is_some_and(|own| text[own.value.clone()].to_ascii_lowercase().contains(sign))
        })
    };
    let Some(first) = opening_headers(bytes) else { return false };
    if is_packed(&first) || !bytes.starts_with(b"From ") {
        return is_packed(&first);
    }
    let starts: Vec<usize> =
        memchr::memmem::find_iter(bytes, b"\nFrom ").chain([bytes.len()]).collect();
    starts
        .windows(2)
        .filter_map(|pair| opening_headers(&bytes[pair[0] + 1..pair[1]]))
        .any(|own| is_packed(&own))
}
