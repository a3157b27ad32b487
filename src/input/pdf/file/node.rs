//! A value of the file, with its references followed. What is missing reads as null.

use std::borrow::Cow;

use unpdf::parser::raw::PdfObject;

use super::File;
use super::filters::{self, Unpacked};
use super::scan::Entry;

/// How many references may lead to one value.
const LONGEST_CHAIN: usize = 8;

#[derive(Clone, Copy)]
pub(in crate::input::pdf) struct Node<'a> {
    pub file: &'a File<'a>,
    pub value: &'a PdfObject,
    entry: Option<&'a Entry>,
}

impl<'a> Node<'a> {
    pub fn new(file: &'a File<'a>, mut value: &'a PdfObject) -> Self {
        let mut entry = None;
        for _ in 0..LONGEST_CHAIN {
            let PdfObject::Reference(number, _) = value else { break };
            entry = file.entries.get(number);
            value = entry.map_or(&PdfObject::Null, |entry| file.value(entry));
        }
        Self { file, value, entry }
    }

    pub(super) fn of_entry(file: &'a File<'a>, entry: &'a Entry) -> Self {
        Self { file, value: file.value(entry), entry: Some(entry) }
    }

    /// A number that no other value of the file has, however it was reached.
    pub fn identity(self) -> usize {
        std::ptr::from_ref(self.value).addr()
    }

    pub fn exists(self) -> bool {
        !matches!(self.value, PdfObject::Null)
    }

    pub fn or(self, fallback: Self) -> Self {
        if self.exists() { self } else { fallback }
    }

    pub fn get(self, key: impl AsRef<[u8]>) -> Self {
        Self::new(self.file, self.written(key).unwrap_or(&PdfObject::Null))
    }

    /// An entry as it is written, which may be a reference to nothing.
    pub fn written(self, key: impl AsRef<[u8]>) -> Option<&'a PdfObject> {
        self.value.as_dict()?.get(key.as_ref())
    }

    pub fn items(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        self.value.as_array().unwrap_or_default().iter().map(|item| Self::new(self.file, item))
    }

    /// The items of an array, or else the value itself.
    pub fn one_or_many(self) -> impl Iterator<Item = Self> {
        let is_one = self.exists() && self.value.as_array().is_none();
        self.items().chain(is_one.then_some(self))
    }

    pub fn name(self) -> &'a [u8] {
        self.value.as_name().unwrap_or_default()
    }

    pub fn text(self) -> &'a [u8] {
        self.value.as_str_bytes().unwrap_or_default()
    }

    pub fn integer(self) -> Option<i64> {
        self.value.as_i64()
    }

    pub fn number(self) -> Option<f32> {
        self.value.as_f32()
    }

    pub fn numbers<const N: usize>(self) -> Option<[f32; N]> {
        self.items().take(N).map_while(Self::number).collect::<Vec<_>>().try_into().ok()
    }

    /// A stream's data as the file has it.
    pub fn packed(self) -> Option<&'a [u8]> {
        let data = &self.file.bytes[self.entry?.data.clone()?];
        // Data that was measured up to `endstream` may have a line end too many.
        let stated = self.get("Length").integer().and_then(|length| usize::try_from(length).ok());
        let exact = stated.and_then(|length| data.split_at_checked(length));
        Some(match exact {
            Some((exact, b"" | b"\n" | b"\r" | b"\r\n")) => exact,
            _ => data.strip_suffix(b"\r\n").or(data.strip_suffix(b"\n")).unwrap_or(data),
        })
    }

    pub fn unpack(self) -> Unpacked<'a> {
        let unpacked = self.decrypted().ok_or_else(filters::damaged);
        let unpacked = unpacked.and_then(|data| filters::unpack(self, data));
        unpacked.unwrap_or_else(|fault| Unpacked { fault: Some(fault), ..Unpacked::default() })
    }

    fn decrypted(self) -> Option<Cow<'a, [u8]>> {
        let data = self.packed()?;
        match self.file.key.as_ref().and_then(|key| Some((key, key.for_streams?))) {
            Some((key, cipher)) if !data.is_empty() => {
                self.file.budget.work.spend(data.len()).ok()?;
                key.decrypt(cipher, self.entry?.id, data).map(Cow::Owned)
            }
            _ => Some(data.into()),
        }
    }
}
