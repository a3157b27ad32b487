//! Plain text: its layout is read as paragraphs, list items and headings.

mod broken_words;
mod code;
mod logs;
pub(super) mod mail;
mod options;
mod pages;
mod region;
mod wrapping;

use std::ops::Range;

use super::container::Input;
use super::conversation;
use super::lines::{hide_terminal_codes, line_ranges};
use super::wording::dangles;
use crate::document::headings::{self, Setting};
use crate::document::{Block, BlockKind, Document};
use crate::support::error::Result;
use crate::support::parallel;
use crate::support::typography::{ends_in_stop, list_marker, trim};
use mail::Mail;
use region::Region;
use wrapping::{Line, Wrapping};

/// Bytes to lay out in one task.
const TASK_BYTES: usize = 1 << 17;
/// The first byte of the capitals of the Russian alphabet.
const CYRILLIC_CAPITAL: u8 = 0xD0;
/// A shorter block without a stop may be a title, so the next block never continues it.
const LONGEST_TITLE_BYTES: usize = 50;

pub(super) fn read(input: Input) -> Result<Document> {
    input.into_text().map(lay_out)
}

pub(super) fn lay_out(text: String) -> Document {
    let mut document = Document::in_place(text, Vec::new());
    hide_terminal_codes(document.text_mut(), 0);
    let furniture = pages::furniture(document.text_mut());
    let (mut marked, is_thread) = match logs::commits(&mut document) {
        Some(regions) => (regions, false),
        None => {
            mail::read(&mut document).map(|mail| (mail.regions, mail.is_thread)).unwrap_or_default()
        }
    };
    if !furniture.is_empty() {
        marked.retain(|region| region.kind.is_some());
        marked.extend(furniture);
        marked.sort_by_key(|region| region.range.start);
    }
    find_blocks(document, marked, is_thread)
}

/// Lays out the text of decoded messages.
#[cfg_attr(not(feature = "mail"), allow(dead_code))]
pub(super) fn lay_out_mail(document: Document, mail: Mail) -> Document {
    find_blocks(document, mail.regions, mail.is_thread)
}

fn find_blocks(mut document: Document, marked: Vec<Region>, is_thread: bool) -> Document {
    let text = &document.text.read;
    let regions = region::fill_between(marked, text.len());
    let tasks = regions.into_iter().flat_map(|region| sections(text, region)).collect();
    document.blocks = parallel::concat(if text.len() > TASK_BYTES {
        parallel::map(tasks, |section| blocks_of(text, section))
    } else {
        tasks.into_iter().map(|section| blocks_of(text, section)).collect()
    });
    if document.blocks.is_empty() {
        // The text is empty, or has nothing but lines such as `-----`.
        let lines = super::lines::one_unit_a_line(document.text().into());
        return Document { omissions: document.omissions, ..lines };
    }
    if document.speakers.is_empty() {
        conversation::mark_turns(&mut document);
    }
    code::mark(&mut document);
    headings::mark_in_plain_text(&mut document);
    options::mark(&mut document);
    mail::keep_new_quotes(&document.text.read, &mut document.blocks, is_thread);
    broken_words::mend(&mut document);
    document
}

fn blocks_of(text: &str, Region { range, kind }: Region) -> Vec<Block> {
    let trimmed = trim(text, range.clone());
    match kind {
        None => blocks(text, range),
        Some(_) if trimmed.is_empty() => Vec::new(),
        Some(kind @ BlockKind::Aside(aside)) if aside.has_sentences() => {
            blocks(text, range).into_iter().map(|block| Block { kind, ..block }).collect()
        }
        Some(kind) => vec![Block { range: trimmed, kind }],
    }
}

/// Cuts a region into tasks. A cut is at a capital after a blank line, which no block crosses.
fn sections(text: &str, Region { range, kind }: Region) -> Vec<Region> {
    let bytes = &text.as_bytes()[..range.end];
    let starts_block = |&at: &usize| {
        let follows_blank = bytes[..at].ends_with(b"\n\n") || bytes[..at].ends_with(b"\n\r\n");
        follows_blank
            && bytes
                .get(at)
                .is_some_and(|&byte| byte.is_ascii_uppercase() || byte == CYRILLIC_CAPITAL)
    };
    let (mut sections, mut start) = (Vec::new(), range.start);
    while start < bytes.len() {
        let from = bytes.len().min(start + TASK_BYTES);
        let end = (from..bytes.len())
            .filter(|&at| bytes[at - 1] == b'\n')
            .find(starts_block)
            .unwrap_or(bytes.len());
        sections.push(Region { range: start..end, kind });
        start = end;
    }
    sections
}

fn blocks(text: &str, section: Range<usize>) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut group: Vec<Line> = Vec::new();
    for raw in line_ranges(text, section) {
        let range = trim(text, raw.clone());
        let line = &text[range.clone()];
        if !line.is_empty() && !is_rule(line) {
            group.push(Line { text: line, start: range.start, indent: range.start - raw.start });
            continue;
        }
        push_group(text, &group, &mut blocks);
        if let ([title], Some(block)) = (group.as_slice(), blocks.last_mut())
            && let Some(heading) = headings::judge(title.text, Setting::Underlined(line))
        {
            block.kind = heading;
        }
        group.clear();
    }
    push_group(text, &group, &mut blocks);
    blocks
}

/// A line such as `-----` or `* * *`, which separates as a blank line does.
fn is_rule(line: &str) -> bool {
    line.len() >= 3 && line.bytes().all(|byte| b"-=*_~# ".contains(&byte))
}

/// Adds the blocks of lines that no blank line separates.
fn push_group(text: &str, lines: &[Line], blocks: &mut Vec<Block>) {
    let wrapping = Wrapping::new(lines);
    let mut first = 0;
    for next in 1..=lines.len() {
        if next < lines.len() && !wrapping.starts_block(first, next) {
            continue;
        }
        let range = lines[first].start..lines[next - 1].end();
        match blocks.last_mut() {
            // An entry without a stop is neither a heading nor the start of a sentence.
            _ if wrapping.is_log
                && (first > 0 || logs::opens_entry(lines[first].text))
                && !ends_in_stop(lines[next - 1].text) =>
            {
                blocks.push(Block { range, kind: BlockKind::Line });
            }
            Some(last) if first == 0 && runs_on(text, last, &range) => last.range.end = range.end,
            _ => blocks.push(block(text, range)),
        }
        first = next;
    }
}

fn block(text: &str, range: Range<usize>) -> Block {
    let content = &text[range.clone()];
    if let Some(level) = headings::hash_level(content) {
        let range = trim(text, range.start + usize::from(level)..range.end);
        return Block { range, kind: BlockKind::Heading(level) };
    }
    let kind = list_marker(content).map_or(BlockKind::Paragraph, |_| BlockKind::Item);
    Block { range, kind }
}

/// Whether a blank line fell inside a sentence, as at a page break or in double-spaced text.
fn runs_on(text: &str, last: &Block, next: &Range<usize>) -> bool {
    let (before, after) = (&text[last.range.clone()], &text[next.clone()]);
    after.starts_with(char::is_lowercase)
        && last.kind == BlockKind::Paragraph
        && (before.len() > LONGEST_TITLE_BYTES || after.starts_with("http") && dangles(before))
        && before.starts_with(char::is_uppercase)
        && before.ends_with(|c: char| c.is_lowercase() || c == ',')
        && list_marker(after).is_none()
        && text[last.range.end..next.start].trim().is_empty()
}
