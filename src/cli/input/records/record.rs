//! One record and its fields.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::{Decoding, Document, Format, InputKind, RecordFormat};

/// How many of a record's fields a message names, and with how many bytes each.
const MOST_LISTED_FIELDS: usize = 40;
const LONGEST_LISTED_NAME: usize = 100;
/// The most cells of a row, or texts in a list. Each takes far more memory than
/// the byte or two in which it can be written.
pub(super) const MOST_VALUES: usize = 100_000;

#[derive(Deserialize)]
#[serde(untagged)]
enum Text {
    Bare(String),
    Named {
        #[serde(default)]
        id: Value,
        text: String,
    },
}

/// A record that is not parsed yet.
pub struct Entry {
    /// Where it starts.
    pub line: usize,
    pub(super) format: RecordFormat,
    pub(super) json: Result<Vec<u8>>,
}

/// A record's fields, each still as its JSON spells it.
#[derive(Default)]
pub struct Record<'a> {
    fields: BTreeMap<String, &'a RawValue>,
    is_row: bool,
}

impl<'a> Record<'a> {
    pub fn parse(entry: &'a Entry) -> Result<Self> {
        let json = utf8(entry.json.as_ref().map_err(|error| anyhow!("{error}"))?)?;
        // Files joined with `cat` keep their byte-order marks.
        let fields = serde_json::from_str(json.trim_start_matches('\u{FEFF}'));
        let place = if entry.format == RecordFormat::JsonLines { " on one line" } else { "" };
        let fields =
            fields.map_err(|error| anyhow!("not a JSON object{place}: {}", describe(&error)))?;
        Ok(Self { fields, is_row: entry.format.is_table() })
    }

    /// The value of a key or, failing that, of a column in another letter case or a dotted path.
    pub fn raw(&self, name: &str) -> Option<&'a RawValue> {
        let column = || self.fields.iter().find(|(key, _)| self.is_row && is_same_name(key, name));
        find(&self.fields, name).or_else(|| Some(*column()?.1))
    }

    /// A list of strings. A table's cell holds it as JSON, or is cut at each `separator`.
    pub fn strings(&self, name: &str, separator: Option<char>) -> Result<Vec<String>> {
        if !self.is_row {
            return Ok(self.field(name, "a list of strings")?.unwrap_or_default());
        }
        let cell: String = self.field(name, "a string")?.unwrap_or_default();
        let parts = |_| cell.split(|c| Some(c) == separator).map(String::from).collect();
        Ok(serde_json::from_str(&cell).unwrap_or_else(parts))
    }

    /// The field `name`, which should be `expected`, unless it is absent or null.
    fn field<T: DeserializeOwned>(&self, name: &str, expected: &str) -> Result<Option<T>> {
        let value = serde_json::from_str(self.raw(name).map_or("null", RawValue::get));
        value
            .map_err(|error| anyhow!(describe(&error)))
            .with_context(|| format!("the field {name:?} is not {expected}"))
    }

    /// The field with a list of texts to be merged, if the record has that for its text.
    pub fn list_field<'n>(&self, text_field: &'n str) -> Option<&'n str> {
        let has_text = self.raw(text_field).is_some_and(|text| text.get() != "null");
        let name = if has_text || text_field != "text" { text_field } else { "texts" };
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

    fn names(&self) -> Vec<&str> {
        for_message(self.fields.keys())
    }

    pub fn documents(&self, text_field: &str) -> Result<Vec<Document>> {
        let texts = self.texts(text_field).map_err(|error| match self.list_of_objects() {
            Some(name) => anyhow!(
                "{error:#}; if {name:?} holds the records, unwrap them with: \
                jq '.{name:?}' FILE | summarize --from json"
            ),
            None => error,
        });
        let read = |text: Text| {
            let (text, name) = match text {
                Text::Bare(text) | Text::Named { id: Value::Null, text } => (text, None),
                Text::Named { id: Value::String(id), text } => (text, Some(id)),
                Text::Named { id, text } => (text, Some(id.to_string())),
            };
            let from = is_html(&text).then_some(InputKind::Document(Format::Html));
            Ok(Document { name, ..Decoding { from, ..Decoding::default() }.read_text(text)? })
        };
        texts?.into_iter().map(read).collect()
    }

    /// The field in which an export such as `{"data": [{…}]}` would have its records.
    fn list_of_objects(&self) -> Option<&String> {
        let holds_objects = |value: &RawValue| {
            value.get().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'))
        };
        let lists = self.fields.iter().filter(|(_, value)| holds_objects(value));
        // A name from the file goes into a command that the user may paste.
        let is_plain =
            |name: &&String| name.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c));
        lists.max_by_key(|(_, value)| value.get().len()).map(|(name, _)| name).filter(is_plain)
    }

    fn texts(&self, text_field: &str) -> Result<Vec<Text>> {
        let texts = match self.list_field(text_field) {
            Some(name) => {
                let count = self
                    .field::<Vec<IgnoredAny>>(name, "a list of strings")?
                    .map_or(0, |list| list.len());
                ensure!(
                    count <= MOST_VALUES,
                    "the field {name:?} is over the limit of 100,000 texts"
                );
                self.field::<Vec<Text>>(
                    name,
                    "a list of strings, or of objects with \"id\" and \"text\"",
                )?
            }
            None => {
                self.field::<String>(text_field, "a string")?.map(|text| vec![Text::Bare(text)])
            }
        };
        texts.with_context(|| {
            let names = self.names();
            format!("no text in a field {text_field:?}; name one of {names:?} with --text-field")
        })
    }
}

/// Whether a field is written in HTML, as help desks and feeds export it, and does not only speak
/// of a tag. Text that opens with prose and has lines or backticks is laid out by those.
fn is_html(text: &str) -> bool {
    const TAGS: [&str; 14] =
        ["p", "div", "li", "td", "h1", "h2", "h3", "span", "a", "b", "i", "em", "strong", "body"];
    const BREAKS: [&str; 3] = ["br>", "br/>", "br />"];
    if !cfg!(feature = "html") || !text.contains('<') {
        return false;
    }
    let text = text.trim().to_ascii_lowercase();
    let has = |tag: &str| {
        text.contains(&format!("</{tag}>"))
            && (text.contains(&format!("<{tag}>")) || text.contains(&format!("<{tag} ")))
    };
    let has_break = text.match_indices('<').any(|(at, _)| {
        BREAKS.iter().any(|tag| text[at + 1..].starts_with(tag))
            && !text[..at].strip_suffix(' ').is_some_and(|word| word.ends_with(char::is_alphabetic))
    });
    (text.starts_with('<') || !text.contains(['\n', '`']))
        && (has_break || TAGS.into_iter().any(has))
}

/// The value of the key `path`, or else of the keys and positions between its dots.
fn find<'a>(fields: &BTreeMap<String, &'a RawValue>, path: &str) -> Option<&'a RawValue> {
    let below = |(dot, _)| find(&members(fields.get(&path[..dot])?)?, &path[dot + 1..]);
    fields.get(path).copied().or_else(|| path.match_indices('.').find_map(below))
}

/// An object's values by key, or an array's by position.
fn members(value: &RawValue) -> Option<BTreeMap<String, &RawValue>> {
    serde_json::from_str(value.get()).ok().or_else(|| {
        let items: Vec<&RawValue> = serde_json::from_str(value.get()).ok()?;
        Some(
            items
                .into_iter()
                .take(MOST_VALUES)
                .enumerate()
                .map(|(at, item)| (at.to_string(), item))
                .collect(),
        )
    })
}

pub(super) fn for_message<'n>(names: impl IntoIterator<Item = &'n String>) -> Vec<&'n str> {
    let start = |name: &'n String| &name[..name.floor_char_boundary(LONGEST_LISTED_NAME)];
    names.into_iter().take(MOST_LISTED_FIELDS).map(start).collect()
}

pub(super) fn is_same_name(column: &str, name: &str) -> bool {
    column.to_lowercase() == name.trim().to_lowercase()
}

pub(super) fn utf8(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes)
        .map_err(|_| anyhow!("not valid in its encoding; name that, as in --encoding windows-1252"))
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
