//! A value of the file, with its references followed. What is missing reads as null.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::Encoding;
use foldhash::HashSet;

use super::filters::{self, Unpacked};
use super::index::Entry;
use super::lexer::{Lexer, Token};
use super::value::Value;
use super::{File, scan};

/// How many references may lead to one value.
const LONGEST_CHAIN: usize = 8;
/// PDFDocEncoding from 0x80, where it differs from Latin-1.
const DOCUMENT_ENCODING: &str = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\u{FFFD}€";
/// The work of visiting a node of a tree.
const VISIT_WORK: usize = 16;

#[derive(Clone, Copy)]
pub(in crate::input::pdf) struct Node<'a> {
    pub file: &'a File<'a>,
    value: &'a Value,
    entry: Option<&'a Entry>,
}

/// The characters of a string that is meant for people, such as a title.
pub(in crate::input::pdf) fn decode_text(bytes: &[u8]) -> String {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding.decode(bytes).0.into();
    }
    let special = |byte: u8| DOCUMENT_ENCODING.chars().nth(byte.checked_sub(0x80)?.into());
    bytes.iter().map(|&byte| special(byte).unwrap_or(byte.into())).collect()
}

impl<'a> Node<'a> {
    pub(super) fn new(file: &'a File<'a>, mut value: &'a Value) -> Self {
        let mut entry = None;
        for _ in 0..LONGEST_CHAIN {
            let Value::Reference(number) = value else { break };
            entry = file.entries.get(number);
            value = entry.map_or(&Value::Null, |entry| &file.parsed(entry).0);
        }
        Self { file, value, entry }
    }

    pub(super) fn of_entry(file: &'a File<'a>, entry: &'a Entry) -> Self {
        Self { file, value: &file.parsed(entry).0, entry: Some(entry) }
    }

    /// A number that no other value of the file has, however it was reached.
    pub fn identity(self) -> usize {
        std::ptr::from_ref(self.value).addr()
    }

    pub fn exists(self) -> bool {
        !matches!(self.value, Value::Null)
    }

    pub fn is_dictionary(self) -> bool {
        matches!(self.value, Value::Dictionary(_))
    }

    pub fn or(self, fallback: Self) -> Self {
        if self.exists() { self } else { fallback }
    }

    pub fn get(self, key: impl AsRef<[u8]>) -> Self {
        Self::new(self.file, self.value.get(key.as_ref()).unwrap_or(&Value::Null))
    }

    /// Whether an entry refers to an object that the file lacks.
    pub fn has_lost(self, key: &str) -> bool {
        matches!(self.value.get(key.as_bytes()), Some(Value::Reference(_)))
            && !self.get(key).exists()
    }

    pub fn items(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        let items = if let Value::Array(items) = self.value { &items[..] } else { &[] };
        items.iter().map(|item| Self::new(self.file, item))
    }

    pub fn item(self, index: usize) -> Self {
        self.items().nth(index).unwrap_or(Self::new(self.file, &Value::Null))
    }

    /// The items of an array, or else the value itself.
    pub fn one_or_many(self) -> impl Iterator<Item = Self> {
        let is_one = !matches!(self.value, Value::Null | Value::Array(_));
        self.items().chain(is_one.then_some(self))
    }

    /// The names and values of a name tree, in order.
    pub fn named_leaves(self) -> Vec<(&'a [u8], Self)> {
        let (mut leaves, mut waiting, mut seen) = (Vec::new(), vec![self], HashSet::default());
        while let Some(node) = waiting.pop() {
            let mut is_new = |array: &Self| seen.insert(array.identity());
            let [kids, names] =
                ["Kids", "Names"].map(|key| Some(node.get(key)).filter(&mut is_new));
            waiting.extend(kids.into_iter().flat_map(Self::items).rev());
            let mut names = names.into_iter().flat_map(Self::items);
            while let (Some(name), Some(value)) = (names.next(), names.next()) {
                leaves.push((name.text(), value));
            }
        }
        let work = leaves.iter().map(|(name, _)| VISIT_WORK + name.len()).sum();
        self.file.budget.work.spend(work).map_or(Vec::new(), |()| leaves)
    }

    pub fn name(self) -> &'a [u8] {
        if let Value::Name(name) = self.value { name } else { &[] }
    }

    pub fn text(self) -> &'a [u8] {
        if let Value::Text(text) = self.value { text } else { &[] }
    }

    /// The characters of a string or a stream that is meant for people.
    pub fn decoded_text(self) -> String {
        let bytes = if self.is_dictionary() { self.unpack().data } else { self.text().into() };
        let paid = self.file.budget.memory.spend(size_of::<char>() * bytes.len());
        paid.map_or(String::new(), |()| decode_text(&bytes))
    }

    pub fn flag(self) -> Option<bool> {
        if let Value::Bool(flag) = *self.value { Some(flag) } else { None }
    }

    pub fn integer(self) -> Option<i64> {
        if let Value::Number(number) = *self.value { Some(number as i64) } else { None }
    }

    /// An integer that is not negative.
    pub fn count(self) -> Option<usize> {
        self.integer()?.try_into().ok()
    }

    pub fn number(self) -> Option<f32> {
        if let Value::Number(number) = *self.value { Some(number as f32) } else { None }
    }

    pub fn numbers<const N: usize>(self) -> Option<[f32; N]> {
        self.items().take(N).map_while(Self::number).collect::<Vec<_>>().try_into().ok()
    }

    pub fn is_stream(self) -> bool {
        self.entry.is_some_and(|entry| self.file.parsed(entry).1.is_some())
    }

    /// Where a stream's data are in the file.
    pub(super) fn extent(self) -> Option<Range<usize>> {
        let start = self.file.parsed(self.entry?).1?;
        let rest = &self.file.bytes[start..];
        let is_right = |&length: &usize| {
            let next = rest.get(length..).and_then(|rest| Lexer { rest }.peek().next());
            matches!(next, Some(Token::Word(word)) if word.starts_with(b"endstream"))
        };
        self.file.budget.check().ok()?;
        let stated = self.get("Length").count().filter(is_right);
        let length = stated.unwrap_or_else(|| scan::stream_length(rest));
        self.file.budget.work.spend(length).ok()?;
        Some(start..start + length)
    }

    pub fn unpack(self) -> Unpacked<'a> {
        let unpacked = self.decrypted().ok_or_else(filters::damaged);
        let unpacked = unpacked.and_then(|data| filters::unpack(self, data));
        unpacked.unwrap_or_else(|fault| Unpacked { fault: Some(fault), ..Unpacked::default() })
    }

    fn decrypted(self) -> Option<Cow<'a, [u8]>> {
        let data = &self.file.bytes[self.extent()?];
        match self.file.key.as_ref().and_then(|key| Some((key, key.for_streams?))) {
            Some((key, cipher)) if !data.is_empty() => {
                key.decrypt(cipher, self.entry?.id, data).map(Cow::Owned)
            }
            _ => Some(data.into()),
        }
    }
}
