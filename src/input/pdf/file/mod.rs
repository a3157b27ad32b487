//! The objects of a PDF file. They are parsed here, since `unpdf` does so without limits on
//! depth or memory, and running out of either cannot be caught.

mod encryption;
mod filters;
pub(super) mod lexer;
mod node;
pub(super) mod page_tree;
mod scan;
pub(super) mod values;

use foldhash::HashMap;
use memchr::memmem;
use unpdf::parser::raw::PdfObject;

use super::budget::Budget;
use crate::support::error::{Error, Result};
use encryption::Key;
use lexer::{Lexer, Token};
pub(super) use node::Node;
use scan::{ENTRY_BYTES, Entry, Index};

pub(super) struct File<'a> {
    pub budget: Budget,
    bytes: &'a [u8],
    entries: HashMap<u32, Entry>,
    /// The unpacked object streams.
    containers: Vec<Vec<u8>>,
    trailer: PdfObject,
    key: Option<Key>,
}

impl<'a> File<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let start = memmem::find(bytes, b"%PDF-");
        let bytes = &bytes[start.ok_or_else(|| Error::Unsupported("not a PDF".into()))?..];
        let budget = Budget::for_file(bytes.len());
        let Index { entries, trailer, object_streams } = scan::scan(bytes, &budget)?;
        let trailer = PdfObject::Dict(trailer);
        let mut file = Self { budget, bytes, entries, containers: Vec::new(), trailer, key: None };
        if file.trailer().get("Encrypt").exists() {
            file.key = Some(Key::new(file.trailer())?);
        }
        for number in object_streams {
            file.index_object_stream(number)?;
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

    fn value<'e>(&self, entry: &'e Entry) -> &'e PdfObject {
        entry.value.get_or_init(|| {
            let bytes = entry.container.map_or(self.bytes, |index| &self.containers[index]);
            let source = bytes.get(entry.source.clone()).unwrap_or_default();
            let mut value = values::parse(source, &self.budget).unwrap_or(PdfObject::Null);
            if let (Some(key), None) = (&self.key, entry.container) {
                key.decrypt_strings(entry.id, &mut value);
            }
            value
        })
    }

    fn index_object_stream(&mut self, number: u32) -> Result<()> {
        let entry = &self.entries[&number];
        let (position, stream) = (entry.position, Node::of_entry(self, entry));
        let unpacked = stream.unpack();
        let data = match unpacked.fault {
            None => unpacked.data.into_owned(),
            Some(error @ Error::OverLimit { .. }) => return Err(error),
            // The pages that need its objects are reported.
            Some(_) => return Ok(()),
        };
        self.budget.memory.spend(data.len())?;
        let first = (stream.get("First").integer().unwrap_or(0) as usize).min(data.len());
        let (mut header, mut members) = (Lexer { rest: &data[..first] }, Vec::new());
        while let (Some(Token::Number(member)), Some(Token::Number(offset))) =
            (header.next(), header.next())
        {
            self.budget.memory.spend(ENTRY_BYTES)?;
            members.push((first.saturating_add(offset as usize), member as u32));
        }
        members.sort_unstable();
        let container = Some(self.containers.len());
        for (index, &(start, member)) in members.iter().enumerate() {
            if self.entries.get(&member).is_none_or(|known| known.position < position) {
                let source = start..members.get(index + 1).map_or(data.len(), |next| next.0);
                let entry =
                    Entry { id: (member, 0), position, container, source, ..Entry::default() };
                self.entries.insert(member, entry);
            }
        }
        self.containers.push(data);
        Ok(())
    }
}
