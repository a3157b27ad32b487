//! Decoded messages, put together as one document.

use std::ops::Range;

use super::message::{Content, Message};
use crate::document::{Aside, BlockKind, DEEPEST_LEVEL, Document};
use crate::input::html::MailPage;
use crate::input::lines::hide_terminal_codes;
use crate::input::plain::mail::{Head, Line, Mail, has_no_text, marked_lines, sender_name};
use crate::input::{parts, plain};
use crate::support::error::Result;
use crate::support::typography::is_invisible;

#[derive(Default)]
pub(super) struct Thread {
    document: Document,
    mail: Mail,
    has_body: bool,
}

impl Thread {
    pub fn omit(&mut self, part_and_cause: String) {
        self.document.omissions.push(part_and_cause);
    }

    pub fn add(&mut self, message: Message) {
        let mut head = Head { fields: Vec::new(), subject: None, sender: None };
        for (name, value) in &message.fields {
            let field = self.write(&[name, ": ", value], "\n");
            match *name {
                "From" => head.sender = sender_name(value),
                "Subject" => head.subject = Some(field.end - value.len()..field.end),
                _ => {}
            }
            head.fields.push(field);
        }
        self.write(&[], if head.fields.is_empty() { "" } else { "\n" });
        self.mail.read_head(&mut self.document, &head);

        let invalid =
            |content: &Content| content.text().matches(char::REPLACEMENT_CHARACTER).count();
        if let count @ 1.. = message.contents.iter().map(invalid).sum::<usize>() {
            self.omit(format!("characters ({count}): they are not valid in the message's charset"));
        }
        for content in message.contents {
            let lines = match content {
                Content::Plain(text) | Content::Flowed { text, .. } if text.trim().is_empty() => {
                    continue;
                }
                Content::Plain(text) => self.plain(&text),
                Content::Flowed { text, deletes_space } => self.flowed(&text, deletes_space),
                Content::Html(page) => self.html(&page),
                Content::Included(message) => {
                    self.add(message);
                    continue;
                }
                Content::Unread(note) => {
                    self.omit(note);
                    continue;
                }
            };
            self.has_body |= !lines.is_empty();
            self.mail.read_body(&mut self.document, &lines, head.sender.as_deref());
        }
    }

    /// Adds to the text, and gives the range of the `pieces`.
    fn write(&mut self, pieces: &[&str], ending: &str) -> Range<usize> {
        let text = &mut self.document.text_mut().read;
        let start = text.len();
        text.extend(pieces.iter().copied().chain([ending]));
        start..text.len() - ending.len()
    }

    fn plain(&mut self, text: &str) -> Vec<Line> {
        let start = self.document.text.read.len();
        for line in source_lines(text).chain([""]) {
            self.write(&[without_padding(line)], "\n");
        }
        let end = self.document.text.read.len();
        hide_terminal_codes(self.document.text_mut(), start);
        marked_lines(self.document.text_mut(), start..end)
    }

    /// In RFC 3676, a space at the end of a line means that it goes on, and a space at its start
    /// keeps a `>` from marking a quotation.
    fn flowed(&mut self, text: &str, deletes_space: bool) -> Vec<Line> {
        fn unquoted(line: &str) -> (usize, &str) {
            let rest = line.trim_start_matches('>');
            (line.len() - rest.len(), rest.strip_prefix(' ').unwrap_or(rest))
        }
        let (mut lines, mut follows_blank) = (Vec::new(), true);
        let mut source = source_lines(text).map(unquoted).peekable();
        while let Some((depth, first)) = source.next() {
            let mut joined = first.to_owned();
            let goes_on =
                |last: &str| last.ends_with(' ') && last != "-- " && !last.trim().is_empty();
            let mut last = first;
            while let Some((_, next)) = source.next_if(|&(next_depth, next)| {
                goes_on(last) && next_depth == depth && !matches!(next, "-- " | "")
            }) {
                joined.truncate(joined.len() - usize::from(deletes_space));
                joined.push_str(next);
                last = next;
            }
            let range = self.quoted(depth, &joined, "\n");
            let is_blank = self.document.text.read[range.clone()].trim().is_empty();
            lines.extend((!is_blank).then_some(Line { range, depth, follows_blank, kind: None }));
            follows_blank = is_blank;
        }
        self.write(&[], "\n");
        lines
    }

    fn html(&mut self, page: &MailPage) -> Vec<Line> {
        self.document.omissions.extend_from_slice(page.document.omissions());
        let mut lines = Vec::new();
        for (block, text, depth) in page.passages() {
            if text.chars().all(|c| c.is_whitespace() || is_padding(c)) {
                continue;
            }
            let kind = match block.kind {
                // The subject is the title.
                BlockKind::Heading(level) => BlockKind::Heading(DEEPEST_LEVEL.min(level + 1)),
                BlockKind::Aside(Aside::Quote) => BlockKind::Paragraph,
                kind => kind,
            };
            // One mark, since a mark for each level could multiply the text's length.
            let range = self.quoted(depth.min(1), text, "\n\n");
            let is_joined = depth == 0 && page.document.continues_row(block);
            self.document.row_joints.extend(is_joined.then_some(range.start));
            self.document.set_list_depth(range.start, page.document.list_depth(block));
            lines.push(Line { range, depth, follows_blank: true, kind: Some(kind) });
        }
        lines
    }

    /// Writes a line behind `marks` that only `extract` prints.
    fn quoted(&mut self, marks: usize, line: &str, ending: &str) -> Range<usize> {
        let gap = if marks > 0 && !line.is_empty() { " " } else { "" };
        let range = self.write(&[&">".repeat(marks), gap, without_padding(line)], ending);
        if marks > 0 {
            self.document.text_mut().blank(range.start..range.start + marks);
        }
        range
    }

    pub fn finish(mut self) -> Result<Document> {
        if !self.has_body && !self.document.omissions.is_empty() {
            return Err(parts::nothing_read(&self.document.omissions));
        }
        self.document.text_mut().drop_last_line_end();
        Ok(plain::lay_out_mail(self.document, self.mail))
    }
}

/// The lines of a plain part, with one blank line for a run of them, and without the `>` by which a
/// mailbox escapes `From`.
fn source_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut was_blank = true;
    let lines = text.trim_end().lines().filter(move |line| {
        let is_blank = has_no_text(line);
        !(std::mem::replace(&mut was_blank, is_blank) && is_blank)
    });
    lines
        .map(|line| line.strip_prefix('>').filter(|rest| rest.starts_with("From ")).unwrap_or(line))
}

fn is_padding(c: char) -> bool {
    is_invisible(c) || c == '\u{34F}'
}

/// A newsletter fills its preview with invisible characters between spaces.
fn without_padding(line: &str) -> &str {
    let is_filling = |c: char| c.is_whitespace() || is_padding(c);
    let bare = line.trim_end_matches(is_filling);
    if line[bare.len()..].contains(is_padding) { bare } else { line }
}
