//! The chosen sentences in their paragraphs and lists, under their headings.

use foldhash::HashSet;

use crate::document::BlockKind;
use crate::document::headings::DEEPEST_LEVEL;
use crate::support::id::Id;
use crate::support::typography::{fold_spaces, list_marker};
use crate::text::{Analysis, SentenceId};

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
        self.push_sentence(sentence, is_new(sentence), out);
        out.extend(is_new(sentence).then_some('\n'));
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
            return self.push_sentence(sentence, false, out);
        }
        let shown: Vec<SentenceId> =
            last.into_iter().flat_map(|last| self.headings(last)).collect();
        let headings: Vec<SentenceId> =
            self.headings(sentence).filter(|heading| !shown.contains(heading)).collect();
        let is_item = |span: SentenceId| self.analysis.block(span).kind == BlockKind::Item;
        let continues_list = headings.is_empty() && is_item(sentence) && last.is_some_and(is_item);
        out.extend((last.is_some() && !continues_list).then_some('\n'));
        headings.into_iter().rev().for_each(|heading| self.push_heading(heading, out));
        self.push_sentence(sentence, true, out);
    }

    fn push_heading(&self, heading: SentenceId, out: &mut String) {
        out.extend([
            &"######"[..usize::from(self.level(heading))],
            " ",
            &escape(self.analysis.raw(heading)),
            "\n\n",
        ]);
    }

    fn push_sentence(&self, sentence: SentenceId, opens_block: bool, out: &mut String) {
        let raw = self.analysis.raw(sentence);
        let is_marked = list_marker(raw).is_some_and(|marker| {
            marker.starts_with(|c: char| "-*+".contains(c) || c.is_ascii_digit())
        });
        if opens_block && self.analysis.block(sentence).kind == BlockKind::Item && !is_marked {
            out.push_str("- ");
        }
        if opens_block
            && (raw.starts_with(['#', '>']) || raw.starts_with("```") || raw.starts_with("~~~"))
        {
            out.push('\\');
        }
        out.push_str(&escape(raw));
    }

    /// The headings that a sentence is under, the nearest first.
    fn headings(&self, sentence: SentenceId) -> impl Iterator<Item = SentenceId> {
        self.lineage(self.analysis.section(sentence))
    }

    fn lineage(&self, heading: Option<SentenceId>) -> impl Iterator<Item = SentenceId> {
        std::iter::successors(heading, |&heading| {
            self.parents[heading.index() - self.analysis.sentence_count]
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

/// Keeps text from becoming a tag, a link or an image, and otherwise leaves it as written.
pub(super) fn escape(raw: &str) -> String {
    let (folded, mut escaped) = (fold_spaces(raw), String::with_capacity(raw.len()));
    for (at, c) in folded.char_indices() {
        let rest = &folded[at + c.len_utf8()..];
        let is_active = match c {
            '<' => {
                rest.starts_with(|next: char| next.is_ascii_alphabetic() || "/!?".contains(next))
            }
            ']' => rest.starts_with(['(', ':']),
            '\\' => rest.starts_with(|next: char| next.is_ascii_punctuation()),
            _ => false,
        };
        escaped.extend(is_active.then_some('\\').into_iter().chain([c]));
    }
    escaped
}
