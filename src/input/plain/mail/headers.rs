//! The headers of a message, as a mail program saves, shows or quotes them.

use std::ops::Range;

use super::attribution::has_time;
use super::body::Line;
use crate::language::cues::{self, Cues};

const LONGEST_FIELD_NAME_BYTES: usize = 48;
const LONGEST_TITLE_BYTES: usize = 100;
const LONGEST_NAME_BYTES: usize = 120;
const FEWEST_FOREIGN_FIELDS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FieldKind {
    Sender,
    Subject,
    Other,
    /// One that only a message's source has.
    Transport,
}

impl FieldKind {
    pub fn of(name: &str) -> Option<Self> {
        let kinds = [
            (cues::SENDER_FIELDS, Self::Sender),
            (cues::SUBJECT_FIELDS, Self::Subject),
            (cues::OTHER_MAIL_FIELDS, Self::Other),
            (cues::TRANSPORT_FIELDS, Self::Transport),
        ];
        kinds.into_iter().find(|(names, _)| names.has_in_any_case(name)).map(|(_, kind)| kind)
    }
}

pub(super) struct Field<'a> {
    pub range: Range<usize>,
    pub value_start: usize,
    pub kind: Option<FieldKind>,
    name: &'a str,
    /// Its first line's index in the lines that were searched.
    line: usize,
}

pub(super) struct Headers<'a> {
    text: &'a str,
    pub fields: Vec<Field<'a>>,
    /// The indices of their lines.
    pub lines: Range<usize>,
}

impl<'a> Headers<'a> {
    /// Each run of fields in `lines`. Many are not a message's.
    pub fn find_all(text: &'a str, lines: &[Line]) -> impl Iterator<Item = Self> {
        let mut at = 0;
        std::iter::from_fn(move || {
            let opens = |line: &Line| {
                let line = line.text(text);
                field_name(line).is_some_and(|(name, _)| {
                    name.starts_with("X-") || FieldKind::of(name).is_some() || ends_in_address(line)
                })
            };
            let mut headers = Self::read(text, lines, at + lines[at..].iter().position(opens)?);
            at = headers.lines.end;
            headers.guess_kinds(lines[..headers.lines.start].last());
            Some(headers.without_trailing_text())
        })
    }

    /// In a language that the lists lack, a sender, a time, an addressee and a subject show by
    /// their form.
    fn guess_kinds(&mut self, above: Option<&Line>) {
        let lines = || self.fields.iter().map(|field| self.text[field.range.clone()].trim());
        let is_foreign = self.fields.iter().any(|field| !field.name.is_ascii())
            || above.is_some_and(|line| is_divider(line.text(self.text)));
        if is_foreign
            && !self.has(FieldKind::Sender)
            && self.fields.len() >= FEWEST_FOREIGN_FIELDS
            && lines().next().is_some_and(ends_in_address)
            && lines().any(has_time)
        {
            self.fields.iter_mut().for_each(|field| field.kind = Some(FieldKind::Other));
            self.fields[0].kind = Some(FieldKind::Sender);
        }
    }

    fn read(text: &'a str, lines: &[Line], first: usize) -> Self {
        let (mut fields, mut end) = (Vec::<Field>::new(), first);
        let name_at = |index: usize| field_name(lines.get(index)?.text(text));
        let indent = lines[first].indent(text);
        for (index, line) in lines.iter().enumerate().skip(first) {
            let name = name_at(index);
            let kind = name.and_then(|(name, _)| FieldKind::of(name));
            // HTML, and text that was made from it, has a blank line between all fields.
            let is_spaced =
                || kind.is_some() && (index == first + 1 || lines[index - 1].follows_blank);
            if index > first && line.follows_blank && !is_spaced() {
                break;
            }
            let is_wrapped = || {
                lines[index - 1].text(text).ends_with([',', ';', '<'])
                    || name_at(index + 1).is_some() && !lines[index + 1].follows_blank
            };
            match (name, fields.last_mut()) {
                (Some((name, length)), _) if kind.is_some() || line.indent(text) <= indent => {
                    let value_start = line.range.start + line.indent(text) + length;
                    fields.push(Field {
                        range: line.range.clone(),
                        value_start,
                        kind,
                        name,
                        line: index,
                    });
                }
                (_, Some(field)) if line.indent(text) > indent || is_wrapped() => {
                    field.range.end = line.range.end;
                }
                _ => break,
            }
            end = index + 1;
        }
        Self { text, fields, lines: first..end }
    }

    /// A line such as `Decision: …` below the last known field is text, except in a source.
    fn without_trailing_text(mut self) -> Self {
        let known = self.fields.iter().rposition(|field| field.kind.is_some());
        let kept = known.map_or(1, |last| last + 1);
        if let Some(text) = self.fields.get(kept).filter(|_| !self.has(FieldKind::Transport)) {
            self.lines.end = text.line;
            self.fields.truncate(kept);
        }
        self
    }

    pub fn has(&self, kind: FieldKind) -> bool {
        self.value(kind).is_some()
    }

    pub fn value(&self, kind: FieldKind) -> Option<&'a str> {
        let field = self.fields.iter().find(|field| field.kind == Some(kind))?;
        Some(self.text[field.value_start..field.range.end].trim_matches(['*', ' ', '\t']))
    }

    /// Whether they are enough to show a message, where they open a text. A journey has a "From"
    /// and a "To" too, and an invitation a "Date" and a "Subject".
    pub fn may_open_message(&self) -> bool {
        let has_address = |field: &Field| self.text[field.range.clone()].contains('@');
        let is_addressed = self.has(FieldKind::Transport) || self.fields.iter().any(has_address);
        let (has_sender, has_subject) = (self.has(FieldKind::Sender), self.has(FieldKind::Subject));
        let known = self.fields.iter().filter(|field| field.kind.is_some()).count();
        has_sender && has_subject || known > 1 && (has_subject || has_sender && is_addressed)
    }

    /// Whether they are enough anywhere in a text.
    pub fn are_of_a_message(&self) -> bool {
        self.has(FieldKind::Sender) && self.may_open_message()
    }

    /// The value of a MIME field, in lower case. It is empty if there is no such field.
    pub fn mime_value(&self, name: &str) -> String {
        let field = self.fields.iter().find(|field| field.name.eq_ignore_ascii_case(name));
        field
            .map_or("", |field| self.text[field.value_start..field.range.end].trim())
            .to_ascii_lowercase()
    }

    pub fn sender(&self) -> Option<String> {
        sender_name(self.value(FieldKind::Sender)?)
    }
}

/// The name in `Ana Ek <ana@example.org>` or `ana@example.org (Ana Ek)`, or else the address.
pub(in crate::input) fn sender_name(value: &str) -> Option<String> {
    // A mailing list may send in its own name.
    let value = ["On Behalf Of ", "on behalf of "]
        .iter()
        .find_map(|words| value.split_once(words))
        .map_or(value, |(_, writer)| writer);
    let before_address = value.split(['<', '[']).next().unwrap_or_default().trim();
    // Archives write the address as `ana at example.org`.
    let is_address = |text: &str| text.contains('@') || text.contains(" at ");
    let comment = before_address.strip_suffix(')').and_then(|rest| rest.split_once('('));
    let name =
        comment.filter(|(before, _)| is_address(before)).map_or(before_address, |(_, name)| name);
    let address = || value.trim().trim_start_matches(['<', '[']).split(['<', '>', ']']).next();
    let name = Some(name.trim_matches([' ', '"', '\'']))
        .filter(|name| !name.is_empty())
        .or_else(address)?;
    (1..=LONGEST_NAME_BYTES)
        .contains(&name.len())
        .then(|| name.replace("\\\"", "\"").split_whitespace().collect::<Vec<_>>().join(" "))
}

fn ends_in_address(line: &str) -> bool {
    line.ends_with(['>', ']']) && line.contains('@')
}

/// Whether `line` may be the field that names a message's sender or subject.
pub(super) fn is_main_field(line: &str) -> bool {
    field_name(line).is_some_and(|(name, _)| {
        cues::SENDER_FIELDS.has_in_any_case(name) || cues::SUBJECT_FIELDS.has_in_any_case(name)
    })
}

#[cfg(feature = "mail")]
pub(in crate::input) fn opens_with_field(line: &str) -> bool {
    field_name(line).and_then(|(name, _)| FieldKind::of(name)).is_some()
}

/// The name of the field that opens `line`, and where its value starts. Bold is written `*From:*`.
fn field_name(line: &str) -> Option<(&str, usize)> {
    let colon = line[..line.floor_char_boundary(LONGEST_FIELD_NAME_BYTES)].find([':', '：'])?;
    let name = line[..colon].trim_matches('*').trim_end();
    let is_word = name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    (name.starts_with(char::is_alphabetic) && (is_word || FieldKind::of(name).is_some()))
        .then(|| (name, line.ceil_char_boundary(colon + 1)))
}

/// Whether `line` is one of `titles`, set off as in `--- Original Message ---` or by a colon.
pub(super) fn is_title(line: &str, titles: Cues) -> bool {
    let words = line.trim_start_matches(['-', '_', ' ']);
    let is_set_off =
        line.starts_with("--") || line.ends_with(':') && line.len() <= LONGEST_TITLE_BYTES / 2;
    is_set_off && {
        let start = words[..words.floor_char_boundary(LONGEST_TITLE_BYTES)].to_lowercase();
        titles.iter().any(|title| start.starts_with(title))
    }
}

/// Whether `line` has a title and all the headers below it, as Yahoo writes them.
pub(super) fn are_run_together(line: &str) -> bool {
    let after_title = line.strip_prefix("----- ").and_then(|rest| rest.split_once(" -----"));
    after_title.is_some_and(|(_, fields)| is_main_field(fields.trim_start()))
}

/// Whether `line`, which is above headers, is a rule or has a title in one, in whatever language.
pub(super) fn is_divider(line: &str) -> bool {
    line.len() <= LONGEST_TITLE_BYTES
        && ["--", "__"].iter().any(|rule| line.starts_with(rule) && line.ends_with(rule))
}
