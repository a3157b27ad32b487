//! The chosen sentences in their paragraphs and lists, under their headings.

use foldhash::HashSet;

use super::markdown_escape::{escape_block, escape_heading, escape_markdown, item_number};
use crate::document::BlockKind;
use crate::document::DEEPEST_LEVEL;
use crate::support::id::Id;
use crate::support::typography::list_marker;
use crate::text::{Analysis, SentenceId};

const BULLETS: [char; 3] = ['-', '*', '+'];

pub(crate) struct Markdown<'a> {
    analysis: &'a Analysis<'a>,
    /// For each heading, the one that it is under.
    parents: Vec<Option<SentenceId>>,
    /// The headings and blocks that the sentences taken so far bring with them.
    taken: HashSet<(u32, u32)>,
}

impl<'a> Markdown<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        let mut markdown = Self { analysis, parents: Vec::new(), taken: HashSet::default() };
        for heading in analysis.headings() {
            let before = heading.previous().filter(|&span| {
                analysis.is_heading(span)
                    && analysis.spans[span].document == analysis.spans[heading].document
            });
            let is_higher = |&other: &SentenceId| markdown.level(other) < markdown.level(heading);
            let parent = markdown.lineage(before).find(is_higher);
            markdown.parents.push(parent);
        }
        markdown
    }

    pub fn push_addition(&self, sentence: SentenceId, out: &mut String) {
        let is_new = |span: SentenceId| !self.taken.contains(&self.block_of(span));
        self.headings(sentence)
            .filter(|&heading| is_new(heading))
            .for_each(|heading| self.push_heading(heading, out));
        if is_new(sentence) {
            let printed = self.analysis.printed(sentence);
            let (mark, text) = self.opening(sentence, &printed);
            out.extend([&with_mark(mark, text), "\n"]);
        } else {
            out.push_str(&escape_markdown(&self.analysis.printed(sentence)));
        }
    }

    pub fn take(&mut self, sentence: SentenceId) {
        let spans = self.headings(sentence).chain([sentence]);
        let blocks: Vec<_> = spans.map(|span| self.block_of(span)).collect();
        self.taken.extend(blocks);
    }

    pub fn print(&self, sentences: &[SentenceId]) -> String {
        let (mut out, mut last) = (String::new(), None);
        for &sentence in sentences {
            self.push_after(last.replace(sentence), sentence, &mut out);
            out.push('\n');
        }
        out
    }

    fn push_after(&self, last: Option<SentenceId>, sentence: SentenceId, out: &mut String) {
        if last.is_some_and(|last| self.block_of(last) == self.block_of(sentence)) {
            out.pop();
            out.extend((!out.ends_with(['。', '！', '？'])).then_some(' '));
            return out.push_str(&escape_markdown(&self.analysis.printed(sentence)));
        }
        let shown: Vec<_> = last.into_iter().flat_map(|last| self.headings(last)).collect();
        let headings: Vec<_> = self.headings(sentence).filter(|own| !shown.contains(own)).collect();
        let last_line = out.lines().next_back().filter(|_| headings.is_empty()).unwrap_or_default();
        let printed = self.analysis.printed(sentence);
        let (mark, text) = self.opening(sentence, &printed);
        let (line, continues_list) = match (item_number(last_line), item_number(mark)) {
            // A renderer would count on from the item before, and show another number.
            (Some(before), Some(own)) if own != before + 1 => {
                (escape_block(&self.analysis.printed(sentence)), false)
            }
            (before, own) => {
                let is_after_item = before.is_some() || last_line.starts_with(BULLETS);
                let is_same_list = is_after_item && before.is_some() == own.is_some();
                (with_mark(mark, text), !mark.is_empty() && is_same_list)
            }
        };
        out.extend((last.is_some() && !continues_list).then_some('\n'));
        headings.into_iter().rev().for_each(|heading| self.push_heading(heading, out));
        out.push_str(&line);
    }

    fn push_heading(&self, heading: SentenceId, out: &mut String) {
        let hashes = "#".repeat(self.level(heading).into());
        out.extend([&hashes, " ", &escape_heading(&self.analysis.printed(heading)), "\n\n"]);
    }

    /// The list mark, if any, and the text of a sentence that opens a block.
    fn opening<'t>(&self, sentence: SentenceId, raw: &'t str) -> (&'t str, &'t str) {
        let is_markdown = |mark: &&str| mark.starts_with(BULLETS) || item_number(mark).is_some();
        match list_marker(raw).filter(is_markdown) {
            _ if self.analysis.block(sentence).kind != BlockKind::Item => ("", raw),
            Some(mark) => (mark, raw[mark.len()..].trim_start()),
            None => ("-", raw),
        }
    }

    /// The headings that a sentence is under, the nearest first.
    fn headings(&self, sentence: SentenceId) -> impl Iterator<Item = SentenceId> {
        self.lineage(self.analysis.section(sentence))
    }

    fn lineage(&self, heading: Option<SentenceId>) -> impl Iterator<Item = SentenceId> {
        std::iter::successors(heading, |&heading| {
            self.parents[heading.index() - self.analysis.first_heading()]
        })
    }

    fn level(&self, heading: SentenceId) -> u8 {
        match self.analysis.block(heading).kind {
            BlockKind::Heading(level) => level,
            _ => DEEPEST_LEVEL,
        }
    }

    fn block_of(&self, span: SentenceId) -> (u32, u32) {
        (self.analysis.spans[span].document, self.analysis.spans[span].block)
    }
}

fn with_mark(mark: &str, text: &str) -> String {
    [mark, if mark.is_empty() { "" } else { " " }, &escape_block(text)].concat()
}
