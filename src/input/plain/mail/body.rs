//! The body of a message: who wrote each line, and which lines are not what it says.

use std::ops::Range;

use super::attribution::Attribution;
use super::headers::{self, FieldKind, Headers};
use super::{Mail, footers};
use crate::document::{Aside, BlockKind, Document, MendedText};
use crate::input::plain::region::Region;
use crate::language::cues;

/// How the target of a link is written after its text, when HTML is made plain.
const LINK_TARGETS: [&str; 4] = ["<http://", "<https://", "<mailto:", "<tel:"];
const PICTURES: [&str; 2] = ["[cid:", "[image: "];
/// What the lines of a patch start with.
const PATCH_LINES: [&str; 13] = [
    " ",
    "+",
    "-",
    "@@",
    "\\",
    "diff ",
    "index ",
    "new ",
    "old ",
    "deleted ",
    "rename ",
    "similarity ",
    "Binary ",
];

/// A line of a body that is not blank, or a block of its HTML.
pub(in crate::input) struct Line {
    /// With its indent, in which the marks of a quotation are blanked out.
    pub range: Range<usize>,
    /// How many quotations it is in.
    pub depth: usize,
    pub follows_blank: bool,
    /// What HTML says that it is.
    pub kind: Option<BlockKind>,
}

impl Line {
    pub(super) fn text<'a>(&self, text: &'a str) -> &'a str {
        text[self.range.clone()].trim()
    }

    pub(super) fn indent(&self, text: &str) -> usize {
        self.range.len() - text[self.range.clone()].trim_start().len()
    }
}

/// What opens or closes a message that is included in another, with no marks on its lines.
struct Boundary {
    lines: Range<usize>,
    /// Who wrote what follows.
    writer: Option<String>,
    is_end: bool,
}

struct Body<'a> {
    text: &'a str,
    mail: &'a mut Mail,
    speakers: &'a mut Vec<(usize, Option<String>)>,
    sender: Option<&'a str>,
    /// Who wrote the text at each depth, where that is known.
    writers: Vec<Option<String>>,
    /// Whether the lines without marks are those of an earlier message.
    is_in_history: bool,
}

impl Mail {
    /// Labels the `lines` of one body, or of one part of it.
    pub fn read_body(&mut self, document: &mut Document, lines: &[Line], sender: Option<&str>) {
        let Document { text, speakers, .. } = document;
        let writers = vec![sender.map(String::from)];
        let mut body =
            Body { text: &text.read, mail: self, speakers, sender, writers, is_in_history: false };
        let mut runs = lines.chunk_by(|a, b| a.depth == b.depth).peekable();
        while let Some(run) = runs.next() {
            body.read_run(run, runs.peek().is_some_and(|next| next[0].depth > run[0].depth));
        }
        lines.iter().for_each(|line| hide_targets(document.text_mut(), line.range.clone()));
    }
}

impl Body<'_> {
    /// Reads lines that are quoted equally deep.
    fn read_run(&mut self, run: &[Line], is_above_quote: bool) {
        let depth = run[0].depth;
        let attribution = is_above_quote.then(|| Attribution::ending(self.text, run)).flatten();
        let (run, introduction) =
            run.split_at(run.len() - attribution.as_ref().map_or(0, |found| found.lines));
        let mut done = 0;
        for boundary in self.boundaries(run) {
            if boundary.lines.start < done {
                continue;
            }
            self.read_text(&run[done..boundary.lines.start]);
            done = boundary.lines.end;
            // A title above a quotation introduces only that.
            if done == run.len() && is_above_quote && boundary.writer.is_none() {
                self.writers.truncate(depth + 1);
            } else {
                self.is_in_history = if depth == 0 { !boundary.is_end } else { self.is_in_history };
                self.set_writer(depth, boundary.writer);
            }
            self.push_headers(&run[boundary.lines]);
        }
        self.read_text(&run[done..]);
        if let Some(attribution) = attribution {
            self.mail.push(span(introduction), Some(BlockKind::Aside(Aside::Header)));
            self.set_writer(depth + 1, attribution.writer());
        }
    }

    fn boundaries(&mut self, run: &[Line]) -> Vec<Boundary> {
        let (text, mut found) = (self.text, Vec::new());
        let is_forward =
            |line: &Line| headers::is_title(line.text(text), cues::FORWARDED_MESSAGE_TITLES);
        let is_title = |line: &Line| {
            is_forward(line)
                || headers::is_title(line.text(text), cues::ORIGINAL_MESSAGE_TITLES)
                || headers::are_run_together(line.text(text))
        };
        for headers in Headers::find_all(text, run) {
            let above = run[..headers.lines.start].last();
            let has_title =
                above.is_some_and(|line| is_title(line) || headers::is_divider(line.text(text)));
            // Indented headers are an example, unless they are announced.
            let first = &run[headers.lines.start];
            let is_in_place = first.depth > 0 || first.indent(text) == 0;
            if headers.are_of_a_message() && is_in_place
                || has_title && headers.has(FieldKind::Sender) && headers.fields.len() > 1
            {
                let lines = headers.lines.start - usize::from(has_title)..headers.lines.end;
                found.push(Boundary { lines, writer: headers.sender(), is_end: false });
                self.mail.is_thread |= self.mail.is_pasted;
            }
        }
        for (index, line) in run.iter().enumerate() {
            self.mail.is_thread |= is_forward(line);
            let (count, writer, is_end) = if is_title(line) {
                (1, None, false)
            } else if headers::is_title(line.text(text), cues::FORWARDED_MESSAGE_ENDS) {
                (1, self.sender.filter(|_| line.depth == 0).map(String::from), true)
            } else if let Some(attribution) = Attribution::opening(text, &run[index..]) {
                // Outside a quotation, nothing tells where the reply takes over again.
                let opens_quote = index == 0 && line.depth > 0;
                (attribution.lines, attribution.writer().filter(|_| opens_quote), false)
            } else {
                continue;
            };
            found.push(Boundary { lines: index..index + count, writer, is_end });
        }
        // The sort is stable, so headers come before their title alone.
        found.sort_by_key(|boundary| boundary.lines.start);
        found
    }

    fn set_writer(&mut self, depth: usize, writer: Option<String>) {
        self.writers.resize(depth, None);
        self.writers.push(writer);
    }

    fn writer(&self, depth: usize) -> Option<&str> {
        self.writers.get(depth)?.as_deref()
    }

    fn change_speaker(&mut self, line: &Line) {
        let writer = self.writer(line.depth);
        if self.speakers.last().and_then(|(_, name)| name.as_deref()) != writer {
            self.speakers.push((line.range.start, writer.map(String::from)));
        }
    }

    fn push_headers(&mut self, lines: &[Line]) {
        self.change_speaker(&lines[0]);
        for line in lines {
            self.mail.push(line.range.clone(), Some(BlockKind::Aside(Aside::Header)));
        }
    }

    /// Reads lines that one person wrote.
    fn read_text(&mut self, lines: &[Line]) {
        let Some(first) = lines.first() else { return };
        self.change_speaker(first);
        let quote =
            (first.depth > 0 || self.is_in_history).then_some(BlockKind::Aside(Aside::Quote));
        let (mut start, mut at) = (0, 0);
        while let rest @ [line, ..] = &lines[at..] {
            let found = |count: Option<usize>, aside| {
                count.map(|count| (count, Some(BlockKind::Aside(aside))))
            };
            let labelled = found(patch(self.text, rest), Aside::Code)
                .or_else(|| found(footers::notice(self.text, rest), Aside::Notice))
                .or_else(|| {
                    found(
                        footers::signature(self.text, rest, self.writer(line.depth)),
                        Aside::Signature,
                    )
                })
                .or_else(|| match line.kind? {
                    kind @ BlockKind::Aside(Aside::Signature) => Some((1, Some(kind))),
                    kind => Some((1, quote.or(Some(kind)))),
                });
            let Some((count, kind)) = labelled else {
                at += 1;
                continue;
            };
            self.mail.push(span(&lines[start..at]), quote);
            self.mail.push(span(&rest[..count]), kind);
            at += count;
            start = at;
        }
        self.mail.push(span(&lines[start..]), quote);
    }
}

impl Mail {
    pub fn push(&mut self, range: Range<usize>, kind: Option<BlockKind>) {
        self.regions.extend((!range.is_empty()).then_some(Region { range, kind }));
    }
}

fn span(lines: &[Line]) -> Range<usize> {
    lines.first().zip(lines.last()).map_or(0..0, |(first, last)| first.range.start..last.range.end)
}

/// How many of the first `lines` are a patch.
fn patch(text: &str, lines: &[Line]) -> Option<usize> {
    let first = &text[lines[0].range.clone()];
    let is_patch = |line: &&Line| {
        let line = &text[line.range.clone()];
        line != "-- " && PATCH_LINES.iter().any(|start| line.starts_with(start))
    };
    (first.starts_with("diff -") || first.starts_with("--- a/"))
        .then(|| lines.iter().take_while(is_patch).count())
}

/// Keeps pictures, and the targets of links that have a text, out of the sentences of a `line`.
fn hide_targets(text: &mut MendedText, line: Range<usize>) {
    let mut at = line.start;
    let next = |text: &MendedText, from: usize| {
        let bytes = &text.read.as_bytes()[from..line.end];
        bytes.iter().position(|byte| b"<>[]".contains(byte)).map(|found| from + found)
    };
    while let Some(start) = next(text, at) {
        at = start + 1;
        let (before, rest) = (&text.read[line.start..start], &text.read[start..line.end]);
        let has_text = before.ends_with(|c: char| !c.is_whitespace() && !"(:=\"".contains(c));
        let opens = |starts: &[&str]| starts.iter().any(|start| rest.starts_with(start));
        if (has_text && opens(&LINK_TARGETS) || opens(&PICTURES))
            && let Some(end) =
                next(text, at).filter(|&end| text.read[end..].starts_with(['>', ']']))
        {
            at = end + 1;
            text.hide(start..at);
        }
    }
}
