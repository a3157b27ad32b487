//! Mail as text: its headers, quoted replies and signatures.
//!
//! In text that was saved or pasted, the messages are found here. The MIME reader knows its own,
//! and has only their bodies labelled.

mod attribution;
mod body;
mod escapes;
mod footers;
mod headers;
mod quotes;
mod saved;

use std::ops::Range;

use encoding_rs::Encoding;
use memchr::memmem;

pub(in crate::input) use headers::sender_name;
pub(super) use quotes::keep_new_quotes;
pub(in crate::input) use saved::needs_mime_reader;
#[cfg(feature = "mail")]
pub(in crate::input) use {
    body::Line,
    escapes::decode_quoted_printable,
    headers::opens_with_field,
    quotes::{has_no_text, marked_lines, word_runs},
    saved::{Entity, lines as byte_lines, split_mailbox},
};

use super::region::Region;
use crate::document::{Aside, BlockKind, Document};
use crate::language::cues;
use crate::support::typography::is_lead_in;
use headers::{FieldKind, Headers};

/// Only this many bytes are searched for signs of mail.
const HEAD_BYTES: usize = 16 << 10;
/// How far from the end of a short text the closing of a letter is sought.
const TAIL_BYTES: usize = 1500;
/// A printed message may have a few lines above its headers.
const MOST_LINES_ABOVE_HEADERS: usize = 4;

/// What has been found in the messages of a document so far.
#[derive(Default)]
pub(in crate::input) struct Mail {
    pub(super) regions: Vec<Region>,
    /// Whether there is more than a lone reply: several messages, or one that is forwarded.
    pub(super) is_thread: bool,
    is_pasted: bool,
    has_message: bool,
}

/// The headers of one message.
pub(in crate::input) struct Head {
    pub fields: Vec<Range<usize>>,
    /// The value of the subject's field.
    pub subject: Option<Range<usize>>,
    pub sender: Option<String>,
}

impl Mail {
    /// Starts a message. The subject of the first is the title.
    pub fn read_head(&mut self, document: &mut Document, head: &Head) {
        let subject = head.subject.clone().map_or("", |value| &document.text.read[value]);
        let prefix = subject.split_once(':').map_or("", |(prefix, _)| prefix.trim());
        self.is_thread |= self.has_message || cues::FORWARD_PREFIXES.has_in_any_case(prefix);
        let title = head.subject.clone().filter(|_| !self.has_message);
        self.has_message = true;
        let start = head.fields.first().map_or(document.text.read.len(), |field| field.start);
        document.speakers.push((start, head.sender.clone()));
        for field in &head.fields {
            let title = title.as_ref().filter(|title| title.end == field.end);
            let end = title.map_or(field.end, |title| title.start);
            self.push(field.start..end, Some(BlockKind::Aside(Aside::Header)));
            self.push(end..field.end, Some(BlockKind::Heading(1)));
        }
    }
}

/// If `document` is mail, finds its messages and labels them.
pub(super) fn read(document: &mut Document) -> Option<Mail> {
    if !has_signs_of_mail(&document.text.read) {
        return None;
    }
    let mut mail = Mail { is_pasted: true, ..Mail::default() };
    let (mut start, mut sender, mut encoding) = (0, None, None);
    let messages = messages(&document.text.read).into_iter().map(Some);
    for next in messages.chain([None]) {
        let end = next.as_ref().map_or(document.text.read.len(), |(head, _)| head.fields[0].start);
        if let Some(encoding) = encoding {
            escapes::undo(document.text_mut(), start..end, encoding);
        }
        let lines = quotes::marked_lines(document.text_mut(), start..end);
        mail.read_body(document, &lines, sender.as_deref());
        if let Some((head, charset)) = next {
            mail.read_head(document, &head);
            (start, sender, encoding) =
                (head.fields[head.fields.len() - 1].end, head.sender, charset);
        }
    }
    Some(mail)
}

/// Whether the start of `text` has headers, a quoted reply or the `-- ` above a signature, or it
/// is short and closes as a letter does.
fn has_signs_of_mail(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    let line_to = |at: usize| {
        let start = memchr::memrchr2(b'\n', b'\r', &head.as_bytes()[..at]).map_or(0, |end| end + 1);
        head[start..head.ceil_char_boundary(at + 1)].trim_start_matches(['\u{FEFF}', '>', ' '])
    };
    let colons = || {
        let wide = memmem::find_iter(head.as_bytes(), "：");
        memchr::memchr_iter(b':', head.as_bytes()).chain(wide)
    };
    let introduces_quote = |at: usize| {
        let rest = head[head.ceil_char_boundary(at + 1)..].trim_start_matches(' ');
        rest.starts_with(['\n', '\r'])
            && is_lead_in(line_to(at))
            && attribution::has_verb(line_to(at))
            && (rest.trim_start().starts_with('>') || line_to(at).contains('@'))
    };
    let has = |mark: &str| memmem::find(head.as_bytes(), mark.as_bytes()).is_some();
    let has_headers = || {
        let lines = quotes::unmarked_lines(head, 0..head.len());
        Headers::find_all(head, &lines).any(|headers| headers.may_open_message())
    };
    let has_closing = || {
        let tail = head.len().saturating_sub(TAIL_BYTES);
        let commas = memchr::memchr_iter(b',', &head.as_bytes()[tail..]).map(|at| tail + at);
        commas
            .filter(|&at| head[at + 1..].starts_with(['\n', '\r']))
            .map(line_to)
            .any(footers::is_closing)
    };
    colons().any(introduces_quote)
        || colons().map(line_to).any(headers::is_main_field) && (has("\n>") || has_headers())
        || has("\n-- \n")
        || has("\n-- \r")
        || head.len() == text.len() && has_closing()
}

/// The head of each message that is not included in another, and its body's charset if that is in
/// quoted-printable.
fn messages(text: &str) -> Vec<(Head, Option<&'static Encoding>)> {
    let lines = quotes::unmarked_lines(text, 0..text.len());
    let (mut found, mut is_source, mut done) = (Vec::new(), false, 0);
    for headers in Headers::find_all(text, &lines) {
        let above = lines[done..headers.lines.start].last();
        let separator = above.filter(|line| {
            let line = &text[line.range.clone()];
            line.starts_with("From ") && (line.contains(':') || line.trim() == "From")
        });
        let is_included = above.map(|line| line.text(text)).is_some_and(|line| {
            let titles = [cues::ORIGINAL_MESSAGE_TITLES, cues::FORWARDED_MESSAGE_TITLES];
            titles.into_iter().any(|titles| headers::is_title(line, titles))
        });
        let has_source_form = separator.is_some() || headers.has(FieldKind::Transport);
        let is_message = if found.is_empty() && headers.lines.start <= MOST_LINES_ABOVE_HEADERS {
            headers.lines.start == 0 && headers.may_open_message()
                || headers.are_of_a_message() && (!is_included || headers.lines.start == 1)
        } else {
            headers.are_of_a_message()
                && !is_included
                && (has_source_form || !is_source && !found.is_empty())
        };
        if !is_message || lines[headers.lines.start].indent(text) > 0 {
            continue;
        }
        (is_source, done) = (is_source || has_source_form, headers.lines.end);
        let subject = headers.fields.iter().find(|field| field.kind == Some(FieldKind::Subject));
        let fields = headers.fields.iter().map(|field| field.range.clone());
        let head = Head {
            fields: separator.map(|line| line.range.clone()).into_iter().chain(fields).collect(),
            subject: subject.map(|field| field.value_start..field.range.end),
            sender: headers.sender(),
        };
        found.push((head, quoted_printable_charset(&headers)));
    }
    found
}

fn quoted_printable_charset(headers: &Headers) -> Option<&'static Encoding> {
    let content_type = headers.mime_value("content-type");
    let label = content_type.split("charset=").nth(1).and_then(|rest| rest.split(';').next());
    let charset = Encoding::for_label(label.unwrap_or("").trim().trim_matches('"').as_bytes());
    (headers.mime_value("content-transfer-encoding") == "quoted-printable")
        .then(|| charset.unwrap_or(encoding_rs::UTF_8))
}
