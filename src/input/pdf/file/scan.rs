//! Finding a file's objects in one pass from its start.
//!
//! An update is appended, so an object's last definition holds. The cross-reference tables say
//! the same where they are right, and are often wrong, so they are not read.

use std::ops::Range;
use std::sync::OnceLock;

use foldhash::HashMap;
use memchr::memmem::{self, Finder};
use unpdf::parser::raw::{PdfDict, PdfObject};

use super::lexer::{Lexer, Token, is_space};
use super::values;
use crate::input::pdf::budget::Budget;
use crate::support::error::{Error, Result};

/// The memory that an entry takes in the index.
pub(super) const ENTRY_BYTES: usize = 256;
/// How far an object's number may stand before `obj`, and `endstream` after a stream's data.
const KEYWORD_REACH: usize = 32;

/// Where an object is. It is parsed when it is first asked for.
#[derive(Default)]
pub(super) struct Entry {
    pub id: (u32, u16),
    /// Where it, or the stream that holds it, stands in the file.
    pub position: usize,
    /// Which of the unpacked object streams holds it.
    pub container: Option<usize>,
    pub source: Range<usize>,
    /// A stream's packed data.
    pub data: Option<Range<usize>>,
    pub value: OnceLock<PdfObject>,
}

#[derive(Default)]
pub(super) struct Index {
    pub entries: HashMap<u32, Entry>,
    pub trailer: PdfDict,
    pub object_streams: Vec<u32>,
}

pub(super) fn scan(bytes: &[u8], budget: &Budget) -> Result<Index> {
    // What is left of a cut-off file would pass for the whole.
    let no_end = || Error::damaged("the PDF has no end");
    let file_end = memmem::rfind(bytes, b"%%EOF").ok_or_else(no_end)?;
    let [object_start, object_end, trailer] = ["obj", "endobj", "trailer"].map(Finder::new);
    let (mut index, mut at, mut limit) = (Index::default(), 0, 0);
    loop {
        let next = object_start
            .find_iter(&bytes[at..])
            .find_map(|found| Some((id_before(&bytes[..at + found])?, at + found + "obj".len())));
        let between = &bytes[at..next.map_or(bytes.len(), |(_, start)| start)];
        for found in trailer.find_iter(between) {
            match values::parse(&between[found + "trailer".len()..], budget) {
                Ok(PdfObject::Dict(entries)) => index.trailer.extend(entries),
                Err(error @ Error::OverLimit { .. }) => return Err(error),
                _ => {}
            }
        }
        let Some((id, start)) = next else { return Ok(index) };
        if start > file_end {
            let is_update = bytes[start..].trim_ascii_start().starts_with(b"<<")
                || object_end.find(&bytes[start..]).is_some();
            return if is_update { Err(no_end()) } else { Ok(index) };
        }
        if limit < start {
            limit = object_end.find(&bytes[start..]).map_or(bytes.len(), |found| start + found);
        }
        let mut lexer = Lexer { rest: &bytes[start..limit] };
        values::skip(&mut lexer);
        at = limit - lexer.rest.len();
        // A reference is three tokens, of which only one was skipped.
        let source = start..limit.min(at + KEYWORD_REACH);
        let mut entry = Entry { id, position: start, source, ..Entry::default() };
        if bytes[..at].ends_with(b">>") && lexer.next() == Some(Token::Word(b"stream")) {
            let dictionary = match values::parse(&bytes[start..at], budget) {
                Ok(PdfObject::Dict(dictionary)) => dictionary,
                _ => PdfDict::new(),
            };
            let data = stream_data(bytes, limit - lexer.rest.len(), &dictionary);
            match dictionary.get(b"Type".as_slice()).and_then(PdfObject::as_name) {
                Some(b"XRef") => index.trailer.extend(dictionary),
                Some(b"ObjStm") => index.object_streams.push(id.0),
                _ => {}
            }
            (at, entry.data) = (data.end, Some(data));
        } else {
            budget.work.spend(limit - at - lexer.rest.len())?;
        }
        budget.memory.spend(ENTRY_BYTES)?;
        index.entries.insert(id.0, entry);
    }
}

/// The number and the generation that `bytes` end with.
fn id_before(bytes: &[u8]) -> Option<(u32, u16)> {
    let near = &bytes[bytes.len().saturating_sub(KEYWORD_REACH)..];
    let mut words = near.rsplit(|&byte| is_space(byte)).filter(|word| !word.is_empty());
    let generation = str::from_utf8(words.next()?).ok()?.parse().ok()?;
    let digits = words.next()?.rsplit(|byte| !byte.is_ascii_digit()).next()?;
    Some((str::from_utf8(digits).ok()?.parse().ok()?, generation))
}

/// The data after the keyword `stream`, which ends at `keyword_end`.
fn stream_data(bytes: &[u8], keyword_end: usize, dictionary: &PdfDict) -> Range<usize> {
    let line_ends: [&[u8]; 5] = [b"\r\n", b" \r\n", b" \n", b"\n", b"\r"];
    let line_end = line_ends.iter().find(|end| bytes[keyword_end..].starts_with(end));
    let start = keyword_end + line_end.map_or(0, |end| end.len());
    let rest = &bytes[start..];
    let stated = dictionary.get(b"Length".as_slice()).and_then(PdfObject::as_i64);
    let stated = stated.and_then(|length| usize::try_from(length).ok()).filter(|&length| {
        let after = rest.get(length..).unwrap_or_default();
        after[..after.len().min(KEYWORD_REACH)].trim_ascii_start().starts_with(b"endstream")
    });
    let length = stated.or_else(|| {
        // An attached PDF has `endstream` inside it.
        let is_attachment = rest.starts_with(b"%PDF-");
        let from = if is_attachment { memmem::find(rest, b"%%EOF")? } else { 0 };
        Some(from + memmem::find(&rest[from..], b"endstream")?)
    });
    start..start + length.unwrap_or(rest.len())
}
