//! Checks before a PDF is parsed. The parser recurses without a limit and holds all of a page's
//! operators at once, and running out of stack or memory cannot be caught.

use flate2::read::ZlibDecoder;
use memchr::memmem;

use crate::input::limits::{MAX_DOCUMENT_BYTES, check_depth, read_within};
use crate::support::error::{Error, Result};

/// The most that the drawing instructions of one page may unpack to.
const MAX_STREAM_BYTES: u64 = 32 << 20;

pub(super) fn check(bytes: &[u8]) -> Result<()> {
    if !has(&bytes[..bytes.len().min(1024)], "%PDF-") {
        return Err(Error::Unsupported("not a PDF".into()));
    }
    // The parser would recover what it can of a cut-off file, and say nothing of the rest.
    if memmem::rfind(bytes, b"%%EOF").is_none_or(|end| has(&bytes[end..], " obj")) {
        return Err(Error::damaged("the PDF has no end"));
    }
    let (mut rest, mut unpacked) = (bytes, 0);
    while let Some(start) =
        memmem::find_iter(rest, "stream").find(|&at| rest[..at].trim_ascii_end().ends_with(b">>"))
    {
        let (objects, body) = (&rest[..start], rest[start + "stream".len()..].trim_ascii_start());
        let (body, after) = body.split_at(memmem::find(body, b"endstream").unwrap_or(body.len()));
        check_nesting(objects)?;
        unpacked += check_stream(&objects[memmem::rfind(objects, b" obj").unwrap_or(0)..], body)?;
        if unpacked as u64 > MAX_DOCUMENT_BYTES {
            return Err(Error::OverLimit { what: "the unpacked PDF", limit: "1 GiB".into() });
        }
        rest = after;
    }
    check_nesting(rest)
}

fn has(bytes: &[u8], mark: &str) -> bool {
    memmem::find(bytes, mark.as_bytes()).is_some()
}

/// Checks a stream of objects or of drawing instructions, and returns its unpacked size.
fn check_stream(dictionary: &[u8], body: &[u8]) -> Result<usize> {
    let is_other = ["/Type", "/Subtype", "/Length1", "/N ", "/FunctionType", "/ShadingType"]
        .iter()
        .any(|key| has(dictionary, key));
    if is_other && !has(dictionary, "/ObjStm") && !has(dictionary, "/Form") {
        return Ok(0);
    }
    let content = match has(dictionary, "/Filter") {
        // What cannot be inflated here is encrypted, packed in another way, or the parser's to report.
        true => {
            read_within(ZlibDecoder::new(body), 0, MAX_STREAM_BYTES).unwrap_or(Some(Vec::new()))
        }
        false => read_within(body, body.len() as u64, MAX_STREAM_BYTES)?,
    };
    let content = content.ok_or_else(|| Error::OverLimit {
        what: "an unpacked page",
        limit: format!("{} MiB", MAX_STREAM_BYTES >> 20),
    })?;
    check_nesting(&content).map(|()| content.len())
}

/// Counts open arrays and dictionaries, outside strings and inline images.
fn check_nesting(mut rest: &[u8]) -> Result<()> {
    let (mut depth, mut parentheses) = (0_usize, 0_usize);
    loop {
        let mut length = 1;
        match rest {
            [] => return Ok(()),
            [b'\\', _, ..] if parentheses > 0 => length = 2,
            [b'(', ..] => parentheses += 1,
            [b')', ..] => parentheses = parentheses.saturating_sub(1),
            _ if parentheses > 0 => {}
            [b'%', ..] => length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
            [b' ' | b'\n' | b'\r', b'I', b'D', b' ' | b'\n' | b'\r', ..] => {
                length = memmem::find(rest, b"EI").unwrap_or(rest.len())
            }
            [b'[', ..] | [b'<', b'<', ..] => {
                (depth, length) = (depth + 1, 1 + usize::from(rest[0] == b'<'));
                check_depth(depth)?;
            }
            [b']', ..] | [b'>', b'>', ..] => {
                (depth, length) = (depth.saturating_sub(1), 1 + usize::from(rest[0] == b'>'))
            }
            _ => {}
        }
        rest = &rest[length..];
    }
}
