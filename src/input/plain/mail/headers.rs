//! The headers of a message, as a mail program saves or shows them.

use std::ops::Range;

/// Each field that is read, by its name in the languages that mail programs show it in.
const FROM: [&str; 6] = ["from", "von", "de", "da", "van", "от"];
const SUBJECT: [&str; 8] =
    ["subject", "re", "betreff", "objet", "asunto", "oggetto", "onderwerp", "тема"];
const OTHERS: [&str; 18] = [
    "to",
    "cc",
    "date",
    "sent",
    "received",
    "message-id",
    "reply-to",
    "newsgroups",
    "content-type",
    "an",
    "gesendet",
    "datum",
    "à",
    "envoyé",
    "para",
    "enviado",
    "aan",
    "кому",
];
const LONGEST_FIELD_NAME: usize = 40;
/// The lines that a mail program puts above the headers of a message that it includes.
const INTRODUCTIONS: [&str; 3] =
    ["original message", "forwarded message", "ursprüngliche nachricht"];
const LONGEST_INTRODUCTION: usize = 100;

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
            let own = &text[line.clone()];
            let is_folded = own.starts_with([' ', '\t']) && !own.trim().is_empty();
            match (headers.fields.last_mut().filter(|_| is_folded), field_name(own)) {
                (Some(field), _) => (field.range.end, field.value.end) = (line.end, line.end),
                (None, Some(name)) => headers.fields.push(Field {
                    range: line.clone(),
                    name: name.trim().to_lowercase(),
                    value: line.start + name.len() + 1..line.end,
                }),
                (None, None) if headers.lines == 0 && is_introduction(own) => {
                    let value = line.end..line.end;
                    headers.fields.push(Field { range: line.clone(), name: String::new(), value });
                }
                (None, None) => break,
            }
            headers.lines += 1;
        }
        headers
    }

    pub fn are_of_a_message(&self) -> bool {
        let found = [&FROM[..], &SUBJECT, &OTHERS].map(|names| self.find(names).is_some());
        found.into_iter().filter(|&found| found).count() > 1
    }

    pub fn find(&self, names: &[&str]) -> Option<&Field> {
        self.fields.iter().find(|field| names.contains(&field.name.as_str()))
    }

    pub fn subject(&self) -> Option<&Field> {
        self.find(&SUBJECT)
    }

    /// The name in `Ana Ek <ana@example.org>` or `ana@example.org (Ana Ek)`, or else the address.
    pub fn sender<'a>(&self, text: &'a str) -> Option<&'a str> {
        let value = text[self.find(&FROM)?.value.clone()].trim();
        let comment = value.strip_suffix(')').and_then(|rest| rest.split_once('('));
        let name = value.split(['<', '[']).next().filter(|name| name.len() < value.len());
        let name = name.or(comment.map(|(_, name)| name)).map(|name| name.trim_matches([' ', '"']));
        name.filter(|name| !name.is_empty()).or(Some(value.trim_matches(['<', '>'])))
    }
}

/// Whether `line` may be the field that names a message's sender or subject.
pub(super) fn is_main_field(line: &str) -> bool {
    let is_known =
        |name: &str| FROM.iter().chain(&SUBJECT).any(|known| name.trim().to_lowercase() == *known);
    field_name(line).is_some_and(is_known)
}

fn field_name(line: &str) -> Option<&str> {
    let (name, _) = line[..line.floor_char_boundary(LONGEST_FIELD_NAME)].split_once(':')?;
    let is_name = name.trim_end().chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    (is_name && name.starts_with(char::is_alphabetic)).then_some(name)
}

/// A mailbox's `From ana@example.org Mon May 4 09:00:00 2026`, or `--- Original Message ---`.
fn is_introduction(line: &str) -> bool {
    let names_message = || INTRODUCTIONS.iter().any(|words| line.to_lowercase().contains(words));
    line.starts_with("From ") && line.contains(':')
        || line.len() <= LONGEST_INTRODUCTION && names_message()
}
