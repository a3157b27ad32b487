//! Finding the objects of a file whose cross-references are of no use, in one pass from its start.
//! An update is appended, so an object's last definition holds.

use memchr::memmem::{self, Finder};

use super::index::{ENTRY_BYTES, Entry, Index};
use super::lexer::{Lexer, PEEK_BYTES, is_space};
use super::value::Value;
use super::{File, Node};
use crate::support::error::{Error, Result};

pub(super) fn scan(file: &File) -> Result<Index> {
    let File { bytes, budget, .. } = file;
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
            match Value::parse(&mut Lexer { rest: &between[found + "trailer".len()..] }, budget) {
                Ok(value) => index.trailer.extend(value.into_entries()),
                Err(error @ Error::OverLimit { .. }) => return Err(error),
                Err(_) => {}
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
        lexer.skip_value();
        at = limit - lexer.rest.len();
        let entry = || Entry { id, position: start, ..Entry::default() };
        if lexer.stream_data().is_some() {
            let entry = entry();
            let stream = Node::of_entry(file, &entry);
            at = stream.extent().map_or(at, |data| data.end);
            match stream.get("Type").name() {
                b"ObjStm" => index.object_streams.push(id.0),
                b"XRef" => {
                    let (dictionary, _) = entry.parsed.into_inner().unwrap_or_default();
                    index.trailer.extend(dictionary.into_entries());
                }
                _ => {}
            }
        }
        budget.memory.spend(ENTRY_BYTES)?;
        index.entries.insert(id.0, entry());
    }
}

/// The number and the generation that `bytes` end with.
fn id_before(bytes: &[u8]) -> Option<(u32, u16)> {
    let near = &bytes[bytes.len().saturating_sub(PEEK_BYTES)..];
    let mut words = near.rsplit(|&byte| is_space(byte)).filter(|word| !word.is_empty());
    let generation = str::from_utf8(words.next()?).ok()?.parse().ok()?;
    let digits = words.next()?.rsplit(|byte| !byte.is_ascii_digit()).next()?;
    Some((str::from_utf8(digits).ok()?.parse().ok()?, generation))
}

/// The length of the stream's data that `rest` starts with, where the file does not give it.
pub(super) fn stream_length(rest: &[u8]) -> usize {
    // An attached PDF has `endstream` inside it.
    let from = rest.starts_with(b"%PDF-").then(|| memmem::find(rest, b"%%EOF")).flatten();
    let from = from.unwrap_or(0);
    let is_keyword = |&at: &usize| {
        let after = Lexer { rest: &rest[at + "endstream".len()..] }.peek().rest;
        matches!(rest[..at].last(), Some(b'\n' | b'\r'))
            || after.trim_ascii_start().starts_with(b"endobj")
    };
    let end = memmem::find_iter(&rest[from..], b"endstream").map(|at| from + at).find(is_keyword);
    let data = &rest[..end.unwrap_or(rest.len())];
    data.strip_suffix(b"\r\n").or(data.strip_suffix(b"\n")).unwrap_or(data).len()
}
