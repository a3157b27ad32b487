//! Mail that was saved or pasted as text: its headers, quoted replies and signatures.

mod escapes;
mod headers;
mod quotes;
mod saved;

use std::ops::Range;

use encoding_rs::Encoding;
use memchr::memmem;

pub(super) use quotes::keep_new_quotes;
pub(in crate::input) use saved::needs_mime_reader;
#[cfg(feature = "mail")]
pub(in crate::input) use saved::split_mailbox;

use super::region::Region;
use crate::document::{Aside, BlockKind, Document};
use crate::input::lines::line_ranges;
use crate::language::cues;
use crate::support::typography::{is_lead_in, trim};
use headers::Headers;

/// Only this many bytes are searched for signs of mail.
const HEAD_BYTES: usize = 16 << 10;
/// After a plain `--`, more lines than this are text and no signature.
const MOST_SIGNATURE_LINES: usize = 12;

#[derive(Default)]
pub(super) struct Mail {
    pub regions: Vec<Region>,
    pub messages: usize,
}

/// If `document` is mail, finds its headers, quotations and signatures.
pub(super) fn read(document: &mut Document) -> Option<Mail> {
    if !has_signs_of_mail(&document.text.read) {
        return None;
    }
    let (mut mail, mut body_start, mut encoding) = (Mail::default(), 0, None);
    for headers in all_headers(&document.text.read) {
        let start = headers.fields[0].range.start;
        mail.read_body(document, body_start..start, encoding);
        let text = &document.text.read;
        document.speakers.push((start, headers.sender(text).map(String::from)));
        encoding = quoted_printable_charset(&headers, text);
        let title = headers.subject().filter(|_| mail.messages == 0).map(|field| field.range.start);
        for field in &headers.fields {
            let end =
                if Some(field.range.start) == title { field.value.start } else { field.range.end };
            mail.regions.push(aside(field.range.start..end, Aside::Header));
            mail.regions
                .push(Region { range: end..field.range.end, kind: Some(BlockKind::Heading(1)) });
            body_start = field.range.end;
        }
        mail.messages += 1;
    }
    mail.read_body(document, body_start..document.text.read.len(), encoding);
    Some(mail)
}

/// Whether the start of `text` has headers, a quoted reply, or the `-- ` above a signature.
fn has_signs_of_mail(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    let line_at = |at: usize| {
        let start = memchr::memrchr2(b'\n', b'\r', &head.as_bytes()[..at]).map_or(0, |end| end + 1);
        (&head[start..=at], head[at + 1..].trim_start())
    };
    let has_main_field =
        memchr::memchr_iter(b':', head.as_bytes()).map(line_at).any(|(line, rest)| {
            headers::is_main_field(line) || rest.starts_with('>') && is_attribution(line)
        });
    let has = |mark: &str| memmem::find(head.as_bytes(), mark.as_bytes()).is_some();
    has_main_field && (has("\n>") || has(" >") || !all_headers(head).is_empty())
        || has("\n-- \n")
        || has("\n-- \r")
}

fn all_headers(text: &str) -> Vec<Headers> {
    let lines: Vec<Range<usize>> = line_ranges(text, 0..text.len()).collect();
    let (mut found, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let headers = Headers::read(text, &lines[at..]);
        at += headers.lines.max(1);
        found.extend(Some(headers).filter(Headers::are_of_a_message));
    }
    found
}

/// The charset of a body, if that is in quoted-printable.
fn quoted_printable_charset(headers: &Headers, text: &str) -> Option<&'static Encoding> {
    let content_type = headers.mime_value("content-type", text);
    let label = content_type.split("charset=").nth(1).and_then(|rest| rest.split(';').next());
    let charset = Encoding::for_label(label.unwrap_or("").trim().trim_matches('"').as_bytes());
    (headers.mime_value("content-transfer-encoding", text) == "quoted-printable")
        .then(|| charset.unwrap_or(encoding_rs::UTF_8))
}

fn aside(range: Range<usize>, kind: Aside) -> Region {
    Region { range, kind: Some(BlockKind::Aside(kind)) }
}

/// Whether `line` introduces a quotation: `On Monday, Ana wrote:`.
fn is_attribution(line: &str) -> bool {
    is_lead_in(line)
        && line.split([' ', ':', '\u{A0}']).any(|word| cues::ATTRIBUTION_VERBS.has(word))
}

impl Mail {
    fn read_body(
        &mut self,
        document: &mut Document,
        body: Range<usize>,
        quoted_printable_charset: Option<&'static Encoding>,
    ) {
        if let Some(encoding) = quoted_printable_charset {
            escapes::undo(document.text_mut(), body.clone(), encoding);
        }
        let lines: Vec<Range<usize>> = line_ranges(&document.text.read, body).collect();
        let mut depths = Vec::with_capacity(lines.len());
        for line in &lines {
            let content = &document.text.read[line.clone()];
            let marks = content.len() - content.trim_start_matches([' ', '\t', '>']).len();
            let depth = content[..marks].matches('>').count();
            if depth > 0 {
                document.text_mut().blank(line.start..line.start + marks);
            }
            depths.push(depth);
        }
        let mut first = 0;
        for run in depths.chunk_by(|a, b| a == b) {
            let run_lines = &lines[first..first + run.len()];
            first += run.len();
            let is_before_quote = depths.get(first).is_some_and(|&next| next > run[0]);
            self.read_run(&document.text.read, run_lines, run[0] > 0, is_before_quote);
        }
    }

    /// Marks lines that are quoted equally deep: their text, its signature, and the line that
    /// introduces the next quotation.
    fn read_run(
        &mut self,
        text: &str,
        lines: &[Range<usize>],
        is_quoted: bool,
        is_before_quote: bool,
    ) {
        let line = |index: usize| &text[trim(text, lines[index].clone())];
        let last = (0..lines.len()).rfind(|&index| !line(index).is_empty());
        let opens_attribution = |index: usize| {
            line(index).split_once(' ').is_some_and(|(word, _)| cues::ATTRIBUTION_OPENERS.has(word))
        };
        let end = match last.filter(|&last| is_before_quote && is_attribution(line(last))) {
            // The attribution is wrapped over two lines.
            Some(last @ 1..) if opens_attribution(last - 1) && !opens_attribution(last) => last - 1,
            attribution => attribution.unwrap_or(lines.len()),
        };
        let opens_signature = |&index: &usize| {
            let is_short = || {
                (index..end).filter(|&at| !line(at).is_empty()).nth(MOST_SIGNATURE_LINES).is_none()
            };
            text[lines[index].clone()].trim_start() == "-- "
                || line(index).starts_with("-----BEGIN PGP SIGNATURE")
                || line(index) == "--" && is_short()
        };
        let signature = (0..end).find(opens_signature).unwrap_or(end);
        let parts = [
            (0..if is_quoted { signature } else { 0 }, Aside::Quote),
            (signature..end, Aside::Signature),
            (end..lines.len(), Aside::Header),
        ];
        for (part, kind) in parts.into_iter().filter(|(part, _)| !part.is_empty()) {
            self.regions.push(aside(lines[part.start].start..lines[part.end - 1].end, kind));
        }
    }
}
