//! Where a file's objects are, as its cross-reference sections say.

use std::ops::Range;
use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};
use memchr::memmem;

use super::lexer::{Lexer, Token};
use super::value::{Entries, Value};
use super::{File, Node};

/// The memory that an entry takes in the index.
pub(super) const ENTRY_BYTES: usize = 256;
const WIDEST_FIELD_BYTES: usize = 8;

/// Where an object is. It is parsed when it is first asked for.
#[derive(Default)]
pub(super) struct Entry {
    pub id: (u32, u16),
    /// Where it, or the stream that holds it, stands in the file.
    pub position: usize,
    /// Which of the unpacked object streams holds it, and where.
    pub packed: Option<(usize, Range<usize>)>,
    /// Its value and, if it is a stream, where its data start in the file.
    pub parsed: OnceLock<(Value, Option<usize>)>,
}

#[derive(Default)]
pub(super) struct Index {
    pub entries: HashMap<u32, Entry>,
    pub trailer: Entries,
    pub object_streams: Vec<u32>,
    /// The object stream that holds each packed object, if the file says so.
    pub containers: HashMap<u32, u32>,
}

/// The index, unless the sections are missing or wrong, or the file goes on after the last one.
pub(super) fn read(file: &File) -> Option<Index> {
    let end = &file.bytes[memmem::rfind(file.bytes, b"startxref")? + "startxref".len()..];
    if memmem::find(end, b"%%EOF").is_none() || memmem::find(end, b"obj").is_some() {
        return None;
    }
    let (mut index, mut seen) = (Index::default(), HashSet::default());
    // The newest section comes first, so the first entry for an object holds.
    let mut waiting = vec![integer(&mut Lexer { rest: end })?];
    while let Some(at) = waiting.pop() {
        if !seen.insert(at) {
            continue;
        }
        let mut lexer = Lexer { rest: file.bytes.get(at..)? };
        let trailer = match lexer.peek().next()? {
            Token::Word(b"xref") => index.add_table(file, &mut lexer)?,
            _ => index.add_stream(file, at)?,
        };
        let earlier = ["Prev", "XRefStm"].map(|key| Node::new(file, &trailer).get(key).count());
        waiting.extend(earlier.into_iter().flatten().filter(|&at| at > 0));
        index.trailer.extend(trailer.into_entries());
    }
    index.trailer.reverse();
    index.object_streams = index.containers.values().copied().collect();
    index.object_streams.sort_unstable();
    index.object_streams.dedup();
    Some(index)
}

fn integer(lexer: &mut Lexer) -> Option<usize> {
    if let Token::Number(number) = lexer.next()? { Some(number as usize) } else { None }
}

/// The object whose `12 0 obj` stands at `offset`.
fn entry_at(bytes: &[u8], offset: usize) -> Option<Entry> {
    let mut lexer = Lexer { rest: bytes.get(offset..)? }.peek();
    let end = offset + lexer.rest.len();
    let id = (integer(&mut lexer)? as u32, integer(&mut lexer)? as u16);
    let rest = lexer.rest.trim_ascii_start().strip_prefix(b"obj")?;
    Some(Entry { id, position: end - rest.len(), ..Entry::default() })
}

impl Index {
    fn has(&self, number: u32) -> bool {
        self.entries.contains_key(&number) || self.containers.contains_key(&number)
    }

    fn add(&mut self, file: &File, number: u32, offset: usize) -> Option<()> {
        // Some writers give the offset 0 to an object that they did not write.
        if offset > 0 && !self.has(number) {
            let entry = entry_at(file.bytes, offset).filter(|entry| entry.id.0 == number)?;
            self.entries.insert(number, entry);
        }
        file.budget.memory.spend(ENTRY_BYTES).ok()
    }

    /// Gives the table's trailer.
    fn add_table(&mut self, file: &File, lexer: &mut Lexer) -> Option<Value> {
        let length = lexer.rest.len();
        lexer.next();
        while let Token::Number(first) = lexer.next()? {
            for row in 0..integer(lexer)? {
                let (offset, _generation) = (integer(lexer)?, integer(lexer)?);
                if lexer.next()? == Token::Word(b"n") {
                    self.add(file, (first as u32).checked_add(row as u32)?, offset)?;
                }
            }
        }
        file.budget.work.spend(length - lexer.rest.len()).ok()?;
        Value::parse(lexer, file.budget).ok()
    }

    /// Gives the stream's dictionary, which serves as a trailer.
    fn add_stream(&mut self, file: &File, offset: usize) -> Option<Value> {
        let entry = entry_at(file.bytes, offset)?;
        let stream = Node::of_entry(file, &entry);
        let widths = stream.get("W").numbers::<3>()?.map(|width| width as usize);
        let unpacked = stream.unpack();
        if unpacked.fault.is_some() || !(1..=WIDEST_FIELD_BYTES).contains(widths.iter().max()?) {
            return None;
        }
        let mut ranges: Vec<usize> = stream.get("Index").items().map_while(Node::count).collect();
        if ranges.is_empty() {
            ranges = vec![0, stream.get("Size").count()?];
        }
        let numbers = ranges
            .as_chunks()
            .0
            .iter()
            .flat_map(|&[first, count]| (first as u32..=u32::MAX).take(count));
        for (row, number) in unpacked.data.chunks_exact(widths.iter().sum()).zip(numbers) {
            let field = |bytes: &[u8]| bytes.iter().fold(0, |sum, &byte| sum << 8 | byte as usize);
            let (kind, rest) = row.split_at(widths[0]);
            let place = field(&rest[..widths[1]]);
            match if kind.is_empty() { 1 } else { field(kind) } {
                1 => self.add(file, number, place)?,
                2 if !self.has(number) => {
                    file.budget.memory.spend(ENTRY_BYTES).ok()?;
                    self.containers.insert(number, place as u32);
                }
                _ => {}
            }
        }
        Some(entry.parsed.into_inner()?.0)
    }
}
