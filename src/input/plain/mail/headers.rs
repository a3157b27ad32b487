//! The headers of a message, as a mail program saves or shows them.

use std::ops::Range;

use crate::language::cues::{self, Cues};

const LONGEST_FIELD_NAME_BYTES: usize = 40;
const LONGEST_INTRODUCTION_BYTES: usize = 100;

pub(super) struct Field {
    pub range: Range<usize>,
    pub name: String,
    pub value: Range<usize>,
}

pub(super) struct Headers {
    pub fields: Vec<Field>,
    /// How many lines they take.
    pub lines: usize,
}

impl Headers {
    /// The run of fields that opens `lines`, which may be too few to be a message's.
    pub fn read(text: &str, lines: &[Range<usize>]) -> Self {
        let mut headers = Self { fields: Vec::new(), lines: 0 };
        for line in lines {
            let content = &text[line.clone()];
            let is_folded = content.starts_with([' ', '\t']) && !content.trim().is_empty();
            match (headers.fields.last_mut().filter(|_| is_folded), field_name(content)) {
                (Some(field), _) => (field.range.end, field.value.end) = (line.end, line.end),
                (None, Some(name)) => headers.fields.push(Field {
                    range: line.clone(),
                    name: name.trim().to_lowercase(),
                    value: line.start + name.len() + 1..line.end,
                }),
                (None, None) if headers.lines == 0 && is_introduction(content) => {
                    let value = line.end..line.end;
                    headers.fields.push(Field { range: line.clone(), name: String::new(), value });
                }
                (None, None) => break,
            }
            headers.lines += 1;
        }
        headers
    }

    /// Whether there are fields of at least two kinds: sender, subject and others.
    pub fn are_of_a_message(&self) -> bool {
        let kinds = [cues::SENDER_FIELDS, cues::SUBJECT_FIELDS, cues::OTHER_MAIL_FIELDS];
        kinds.into_iter().filter_map(|names| self.find(names)).count() > 1
    }

    fn find(&self, names: Cues) -> Option<&Field> {
        self.fields.iter().find(|field| names.has(&field.name))
    }

    /// The value of a MIME field, in lower case. It is empty if there is no such field.
    pub fn mime_value(&self, name: &str, text: &str) -> String {
        let field = self.fields.iter().find(|field| field.name == name);
        field.map_or("", |field| text[field.value.clone()].trim()).to_ascii_lowercase()
    }

    pub fn subject(&self) -> Option<&Field> {
        self.find(cues::SUBJECT_FIELDS)
    }

    /// The name in `Ana Ek <ana@example.org>` or `ana@example.org (Ana Ek)`, or else the address.
    pub fn sender<'a>(&self, text: &'a str) -> Option<&'a str> {
        let value = text[self.find(cues::SENDER_FIELDS)?.value.clone()].trim();
        let comment = value.strip_suffix(')').and_then(|rest| rest.split_once('('));
        let name = value.split(['<', '[']).next().filter(|name| name.len() < value.len());
        let name = name.or(comment.map(|(_, name)| name)).map(|name| name.trim_matches([' ', '"']));
        name.filter(|name| !name.is_empty()).or(Some(value.trim_matches(['<', '>'])))
    }
}

/// Whether `line` may be the field that names a message's sender or subject.
pub(super) fn is_main_field(line: &str) -> bool {
    field_name(line).map(str::trim).is_some_and(|name| {
        cues::SENDER_FIELDS.has_in_any_case(name) || cues::SUBJECT_FIELDS.has_in_any_case(name)
    })
}

fn field_name(line: &str) -> Option<&str> {
    let (name, _) = line[..line.floor_char_boundary(LONGEST_FIELD_NAME_BYTES)].split_once(':')?;
    let is_name = name.trim_end().chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    (is_name && name.starts_with(char::is_alphabetic)).then_some(name)
}

/// A mailbox's `From ana@example.org Mon May 4 09:00:00 2026`, or `--- Original Message ---`.
fn is_introduction(line: &str) -> bool {
    let names_message = || cues::INCLUDED_MESSAGE_TITLES.occurs_in(&line.to_lowercase());
    line.starts_with("From ") && line.contains(':')
        || line.len() <= LONGEST_INTRODUCTION_BYTES && names_message()
}
