//! JSON Lines: streaming its lines, and reading one record.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Read};

use anyhow::{Context, Result, anyhow, bail};
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use summarize::{Document, Encoding, MAX_DOCUMENT_BYTES};

/// The most that is read at once, and so about the size of one job.
const READ_BYTES: usize = 64 * 1024;
const DECODED_BYTES: usize = 4096;
/// How many of a record's fields a message names.
const MOST_LISTED_FIELDS: usize = 12;
/// Stands for bytes that could not be decoded. No UTF-8 holds it, so only its record fails.
const UNDECODABLE: u8 = 0xFF;

/// Whole lines in UTF-8, and the number of the first.
pub struct Chunk {
    bytes: Vec<u8>,
    first_line: usize,
}

/// Hands over whatever whole lines have arrived, so that no record waits for a later one.
pub struct Chunks {
    reader: Option<Box<dyn Read + Send>>,
    decoder: encoding_rs::Decoder,
    raw: Vec<u8>,
    pending: Vec<u8>,
    next_line: usize,
}

impl Chunks {
    pub fn new(reader: Box<dyn Read + Send>, encoding: Option<Encoding>) -> Self {
        let encoding =
            encoding_rs::Encoding::for_label(encoding.unwrap_or_default().name().as_bytes());
        let decoder = encoding.unwrap_or(encoding_rs::UTF_8).new_decoder();
        Self {
            reader: Some(reader),
            decoder,
            raw: vec![0; READ_BYTES],
            pending: Vec::new(),
            next_line: 1,
        }
    }

    fn decode(&mut self, length: usize) {
        let (mut raw, mut decoded) = (&self.raw[..length], [0; DECODED_BYTES]);
        self.pending.reserve(length);
        loop {
            let (result, read, written) =
                self.decoder.decode_to_utf8_without_replacement(raw, &mut decoded, length == 0);
            self.pending.extend_from_slice(&decoded[..written]);
            raw = &raw[read..];
            match result {
                encoding_rs::DecoderResult::InputEmpty => return,
                encoding_rs::DecoderResult::OutputFull => {}
                encoding_rs::DecoderResult::Malformed(..) => self.pending.push(UNDECODABLE),
            }
        }
    }

    fn take(&mut self, length: usize) -> Chunk {
        let rest = self.pending.split_off(length);
        let chunk =
            Chunk { bytes: std::mem::replace(&mut self.pending, rest), first_line: self.next_line };
        self.next_line += memchr::memchr_iter(b'\n', &chunk.bytes).count();
        chunk
    }
}

impl Iterator for Chunks {
    type Item = Result<Chunk>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut reader = self.reader.take()?;
        loop {
            let searched = self.pending.len();
            if searched as u64 > MAX_DOCUMENT_BYTES {
                return Some(Err(anyhow!(
                    "line {} is over the limit of 1 GiB; stopped there",
                    self.next_line
                )));
            }
            let length = match reader.read(&mut self.raw) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Some(Err(error.into())),
                Ok(length) => length,
            };
            self.decode(length);
            if length == 0 {
                return Some(Ok(self.take(self.pending.len())));
            }
            if let Some(end) = memchr::memrchr(b'\n', &self.pending[searched..]) {
                self.reader = Some(reader);
                return Some(Ok(self.take(searched + end + 1)));
            }
        }
    }
}

impl Chunk {
    /// Each line that is not blank, with its number.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &[u8])> {
        let ends = memchr::memchr_iter(b'\n', &self.bytes).chain([self.bytes.len()]);
        let lines =
            ends.scan(0, |start, end| Some(&self.bytes[std::mem::replace(start, end + 1)..end]));
        (self.first_line..).zip(lines).filter(|(_, line)| !line.trim_ascii().is_empty())
    }
}

/// A record's fields, each still as its line spells it.
#[derive(Default)]
pub struct Record<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Record<'a> {
    pub fn parse(line: &'a [u8]) -> Result<Self> {
        let line = str::from_utf8(line)
            .map_err(|_| anyhow!("not valid in its encoding; name that with --encoding"))?;
        // Files joined with `cat` keep their byte-order marks.
        let fields = serde_json::from_str(line.trim_start_matches('\u{FEFF}'));
        fields
            .map(Self)
            .map_err(|error| anyhow!("not a JSON object on one line: {}", describe(&error)))
    }

    pub fn raw(&self, name: &str) -> Option<&'a RawValue> {
        self.0.get(name).copied()
    }

    /// The field `name`, which should be `expected`, unless it is absent or null.
    pub fn field<T: DeserializeOwned>(&self, name: &str, expected: &str) -> Result<Option<T>> {
        let value = serde_json::from_str(self.raw(name).map_or("null", RawValue::get));
        value
            .map_err(|error| anyhow!(describe(&error)))
            .with_context(|| format!("the field {name:?} is not {expected}"))
    }

    /// The field with a list of texts to be merged, if the record has that for its text.
    pub fn list_field<'n>(&self, text_field: &'n str) -> Option<&'n str> {
        let name = if self.raw(text_field).is_some_and(|text| text.get() != "null") {
            text_field
        } else {
            "texts"
        };
        self.raw(name)
            .is_some_and(|value| name == "texts" || value.get().starts_with('['))
            .then_some(name)
    }

    pub fn query(&self, name: &str) -> Result<String> {
        let query = self.field::<String>(name, "a string")?;
        query.filter(|query| !query.trim().is_empty()).with_context(|| {
            format!(
                "no query in a field {name:?}; name one of {:?} with --query-field",
                self.names()
            )
        })
    }

    fn names(&self) -> Vec<&String> {
        self.0.keys().take(MOST_LISTED_FIELDS).collect()
    }

    pub fn documents(&self, text_field: &str) -> Result<Vec<Document>> {
        let texts = match self.list_field(text_field) {
            Some(name) => self.field::<Vec<String>>(name, "a list of strings")?,
            None => self.field::<String>(text_field, "a string")?.map(|text| vec![text]),
        };
        let Some(texts) = texts else {
            let names = self.names();
            bail!("no text in a field {text_field:?}; name one of {names:?} with --text-field");
        };
        if texts.iter().any(|text| text.contains('\0')) {
            bail!(summarize::Error::Binary);
        }
        Ok(texts.into_iter().map(Document::from_text).collect())
    }
}

/// An error without its line, which would always be 1, or the value, which may be long.
fn describe(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    match error.classify() {
        serde_json::error::Category::Data => "it has another type".into(),
        _ => format!("{cause} at column {}", error.column()),
    }
}
