//! The objects of a PDF file. They are parsed here, since the crates that do so unpack a file's
//! index without a limit, and running out of memory cannot be caught.

mod encryption;
mod filters;
mod index;
pub(super) mod lexer;
mod node;
pub(super) mod page_tree;
mod scan;
mod value;

use foldhash::HashMap;
use memchr::memmem;

use super::budget::Budget;
use crate::support::error::{Error, Result};
use encryption::Key;
use index::{ENTRY_BYTES, Entry, Index};
use lexer::{Lexer, Token};
pub(super) use node::{Node, decode_text};
use value::Value;

pub(super) struct File<'a> {
    pub budget: &'a Budget,
    bytes: &'a [u8],
    entries: HashMap<u32, Entry>,
    /// Unpacked.
    object_streams: Vec<Vec<u8>>,
    trailer: Value,
    key: Option<Key>,
}

impl<'a> File<'a> {
    pub fn open(bytes: &'a [u8], budget: &'a Budget) -> Result<Self> {
        let start = memmem::find(bytes, b"%PDF-");
        let bytes = &bytes[start.ok_or_else(|| Error::Unsupported("not a PDF".into()))?..];
        let (entries, object_streams, trailer) = Default::default();
        let empty = Self { budget, bytes, entries, object_streams, trailer, key: None };
        if let Some(index) = index::read(&empty) {
            let file = empty.with(index)?;
            if file.trailer().get("Root").get("Pages").exists() {
                return Ok(file);
            }
        }
        empty.with(scan::scan(&empty)?)
    }

    fn with(&self, index: Index) -> Result<Self> {
        let Index { entries, trailer, object_streams, containers } = index;
        let trailer = Value::dictionary(trailer);
        let mut file = Self { entries, trailer, object_streams: Vec::new(), key: None, ..*self };
        if file.trailer().get("Encrypt").exists() {
            file.key = Some(Key::new(file.trailer())?);
        }
        for number in object_streams {
            file.index_object_stream(number, &containers)?;
        }
        Ok(file)
    }

    pub fn catalog(&self) -> Result<Node<'_>> {
        let stated = Some(self.trailer().get("Root")).filter(|root| root.get("Pages").exists());
        let found = stated.or_else(|| {
            let is_catalog =
                |entry: &&Entry| Node::of_entry(self, entry).get("Type").name() == b"Catalog";
            let catalogs = self.entries.values().filter(is_catalog);
            let last = catalogs.max_by_key(|entry| (entry.position, entry.id))?;
            Some(Node::of_entry(self, last))
        });
        self.budget.check()?;
        found.ok_or_else(|| Error::damaged("the PDF has no list of pages"))
    }

    fn trailer(&self) -> Node<'_> {
        Node::new(self, &self.trailer)
    }

    fn parsed<'e>(&self, entry: &'e Entry) -> &'e (Value, Option<usize>) {
        entry.parsed.get_or_init(|| {
            let parse = |lexer: &mut Lexer| Value::parse(lexer, self.budget).unwrap_or_default();
            if let Some((stream, range)) = entry.packed.clone() {
                let rest = self.object_streams[stream].get(range).unwrap_or_default();
                return (parse(&mut Lexer { rest }), None);
            }
            let mut lexer = Lexer { rest: &self.bytes[entry.position..] };
            let mut value = parse(&mut lexer);
            if let Some(key) = &self.key {
                key.decrypt_strings(entry.id, &mut value);
            }
            (value, lexer.stream_data().map(|data| self.bytes.len() - data.len()))
        })
    }

    /// Adds the members of an object stream, but not those that an update has replaced.
    fn index_object_stream(&mut self, number: u32, containers: &HashMap<u32, u32>) -> Result<()> {
        let Some(entry) = self.entries.get(&number) else { return Ok(()) };
        let (position, stream) = (entry.position, Node::of_entry(self, entry));
        let unpacked = stream.unpack();
        let data = match unpacked.fault {
            None => unpacked.data.into_owned(),
            Some(error @ Error::OverLimit { .. }) => return Err(error),
            // The pages that need its objects are reported.
            Some(_) => return Ok(()),
        };
        self.budget.memory.spend(data.len())?;
        let first = stream.get("First").count().unwrap_or(0).min(data.len());
        let (mut header, mut members) = (Lexer { rest: &data[..first] }, Vec::new());
        while let (Some(Token::Number(member)), Some(Token::Number(offset))) =
            (header.next(), header.next())
        {
            self.budget.memory.spend(ENTRY_BYTES)?;
            members.push((first.saturating_add(offset as usize), member as u32));
        }
        members.sort_unstable();
        for (index, &(start, member)) in members.iter().enumerate() {
            let is_current = if containers.is_empty() {
                self.entries.get(&member).is_none_or(|known| known.position < position)
            } else {
                containers.get(&member) == Some(&number)
            };
            if is_current {
                let end = members.get(index + 1).map_or(data.len(), |next| next.0);
                let packed = Some((self.object_streams.len(), start..end));
                let entry = Entry { id: (member, 0), position, packed, ..Entry::default() };
                self.entries.insert(member, entry);
            }
        }
        self.object_streams.push(data);
        Ok(())
    }
}
