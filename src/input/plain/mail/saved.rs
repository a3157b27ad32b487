//! A saved message or mailbox before it is decoded: where its messages start, where their headers
//! end, and whether they can be read as plain text.

use memchr::memmem;

use super::headers::FieldKind;

/// What shows, in a header, that a message cannot be read as it stands.
const SIGNS_OF_PACKING: [(&str, &[&str]); 5] = [
    ("content-type", &["multipart/", "text/html", "pkcs7-mime", "message/"]),
    ("content-transfer-encoding", &["base64"]),
    ("from", &["=?"]),
    ("subject", &["=?"]),
    // Thunderbird's mailboxes have no extension, and hold deleted messages.
    ("x-mozilla-status", &[""]),
];
/// What opens the line above each message of a mailbox.
const SEPARATOR: &[u8] = b"From ";
const LONGEST_FIELD_NAME_BYTES: usize = 76;

/// A message, or a part of one.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "mail"), allow(dead_code))]
pub(in crate::input) struct Entity<'a> {
    head: &'a [u8],
    pub body: &'a [u8],
}

impl<'a> Entity<'a> {
    /// The headers end at a blank line. Lines below the last field are body even without one.
    pub fn new(bytes: &'a [u8]) -> Self {
        let (mut head_end, mut at) = (0, 0);
        for line in lines(bytes).take_while(|line| !line.trim_ascii().is_empty()) {
            let is_folded = at > 0 && at == head_end && line[0].is_ascii_whitespace();
            at += line.len();
            if is_folded || field_name(line).is_some() {
                head_end = at;
            } else if head_end == 0 {
                break;
            }
        }
        let (head, rest) = bytes.split_at(head_end);
        let blank = lines(rest).next().filter(|line| line.trim_ascii().is_empty());
        Self { head, body: &rest[blank.map_or(0, <[u8]>::len)..] }
    }

    /// The value of the first field of this name, with its line ends.
    pub fn field(&self, name: &str) -> Option<&'a [u8]> {
        let mut start = 0;
        for line in lines(self.head) {
            let end = start + line.len();
            if line.get(name.len()) == Some(&b':')
                && line[..name.len()].eq_ignore_ascii_case(name.as_bytes())
            {
                let folded = lines(&self.head[end..]).take_while(|line| line[0] <= b' ');
                let end = end + folded.map(<[u8]>::len).sum::<usize>();
                return Some(&self.head[start + name.len() + 1..end]);
            }
            start = end;
        }
        None
    }

    /// How many of its fields are those of a message.
    pub fn known_fields(&self) -> usize {
        lines(self.head).filter_map(field_name).filter_map(FieldKind::of).count()
    }
}

pub(in crate::input) fn lines(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = memchr::memchr(b'\n', bytes).map_or(bytes.len(), |end| end + 1);
        bytes.split_off(..length).filter(|line| !line.is_empty())
    })
}

fn field_name(line: &[u8]) -> Option<&str> {
    let length = line.iter().take(LONGEST_FIELD_NAME_BYTES).position(|&byte| byte == b':')?;
    let name = &line[..length];
    str::from_utf8(name).ok().filter(|_| length > 0 && name.iter().all(u8::is_ascii_graphic))
}

/// The messages of a mailbox, without the separating lines. Anything else is one message.
pub(in crate::input) fn split_mailbox(bytes: &[u8]) -> Vec<&[u8]> {
    if !bytes.starts_with(SEPARATOR) {
        return vec![bytes];
    }
    let without_separator = |start: usize, end: usize| {
        let message = &bytes[start..end];
        &message[lines(message).next().map_or(0, <[u8]>::len)..]
    };
    // Not every program escapes a body's `From `. A separator has a date or no words at all, and
    // headers below it.
    let is_candidate = |&at: &usize| {
        let rest = || lines(&bytes[at + SEPARATOR.len()..]).next().unwrap_or_default();
        bytes[..at].ends_with(b"\n")
            && (rest().iter().any(u8::is_ascii_digit) || !rest().trim_ascii().contains(&b' '))
    };
    let mut candidates = memmem::find_iter(bytes, SEPARATOR).filter(is_candidate).peekable();
    let (mut messages, mut start) = (Vec::new(), 0);
    while let Some(at) = candidates.next() {
        let end = candidates.peek().copied().unwrap_or(bytes.len());
        if Entity::new(without_separator(at, end)).known_fields() > 0 {
            messages.push(without_separator(std::mem::replace(&mut start, at), at));
        }
    }
    messages.push(without_separator(start, bytes.len()));
    messages
}

/// Whether this is a message, or a mailbox with one, whose text is packed in MIME.
pub(in crate::input) fn needs_mime_reader(bytes: &[u8]) -> bool {
    let is_packed = |message: Entity| {
        let shows = |&(name, signs): &(&str, &[&str])| {
            let value =
                message.field(name).map(|value| String::from_utf8_lossy(value).to_lowercase());
            value.is_some_and(|value| signs.iter().any(|sign| value.contains(sign)))
        };
        message.known_fields() > 1 && SIGNS_OF_PACKING.iter().any(shows)
    };
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    split_mailbox(bytes).into_iter().map(Entity::new).any(is_packed)
}
