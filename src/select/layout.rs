//! How the chosen sentences are set out.

use foldhash::HashSet;

use crate::document::BlockKind;
use crate::text::Text;
use crate::typography::{fold_spaces, list_marker, push_folded};

/// How a summary is set out. A budget counts all of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// One sentence a line.
    #[default]
    Lines,
    /// Markdown: the sentences in their paragraphs and lists, under their headings.
    Markdown,
}

pub(super) struct Printer<'a> {
    text: &'a Text<'a>,
    layout: Layout,
    /// For each heading, the one that it is under, as a span.
    parents: Vec<Option<usize>>,
    /// The headings and blocks that the sentences taken so far bring with them.
    taken: HashSet<(u32, u32)>,
}

impl<'a> Printer<'a> {
    pub fn new(text: &'a Text, layout: Layout) -> Self {
        let mut printer = Self { text, layout, parents: Vec::new(), taken: HashSet::default() };
        for heading in
            (text.sentence_count..text.spans.len()).take_while(|_| layout == Layout::Markdown)
        {
            let before = heading.checked_sub(1).filter(|&span| {
                span >= text.sentence_count
                    && text.spans[span].document == text.spans[heading].document
            });
            let parent = printer
                .lineage(before)
                .find(|&other| printer.level(other) < printer.level(heading));
            printer.parents.push(parent);
        }
        printer
    }

    /// Sets `out` to what taking `sentence` would add to the summary.
    pub fn addition(&self, sentence: usize, out: &mut String) {
        out.clear();
        if self.layout == Layout::Lines {
            push_folded(out, self.text.raw(sentence));
        } else {
            let is_new = |span: usize| !self.taken.contains(&self.block_of(span));
            self.headings(sentence)
                .filter(|&heading| is_new(heading))
                .for_each(|heading| self.push_heading(heading, out));
            self.push_sentence(sentence, is_new(sentence), out);
            out.extend(is_new(sentence).then_some('\n'));
        }
        out.push('\n');
    }

    pub fn take(&mut self, sentence: usize) {
        if self.layout == Layout::Markdown {
            let blocks: Vec<_> =
                self.headings(sentence).chain([sentence]).map(|span| self.block_of(span)).collect();
            self.taken.extend(blocks);
        }
    }

    pub fn print(&self, sentences: &[u32]) -> String {
        let bytes = |&sentence: &u32| self.text.spans[sentence as usize].range.len() + 1;
        let mut out = String::with_capacity(sentences.iter().map(bytes).sum());
        let mut last = None;
        for sentence in sentences.iter().map(|&sentence| sentence as usize) {
            match (self.layout, last.replace(sentence)) {
                (Layout::Lines, _) => push_folded(&mut out, self.text.raw(sentence)),
                (Layout::Markdown, last) => self.push_markdown(last, sentence, &mut out),
            }
            out.push('\n');
        }
        out
    }

    fn push_markdown(&self, last: Option<usize>, sentence: usize, out: &mut String) {
        if last.is_some_and(|last| self.block_of(last) == self.block_of(sentence)) {
            out.pop();
            out.extend((!out.ends_with(['。', '！', '？'])).then_some(' '));
            return self.push_sentence(sentence, false, out);
        }
        let shown: Vec<usize> = last.into_iter().flat_map(|last| self.headings(last)).collect();
        let headings: Vec<usize> =
            self.headings(sentence).filter(|heading| !shown.contains(heading)).collect();
        let is_item = |span: usize| self.text.block(span).kind == BlockKind::Item;
        let continues_list = headings.is_empty() && is_item(sentence) && last.is_some_and(is_item);
        out.extend((last.is_some() && !continues_list).then_some('\n'));
        headings.into_iter().rev().for_each(|heading| self.push_heading(heading, out));
        self.push_sentence(sentence, true, out);
    }

    fn push_heading(&self, heading: usize, out: &mut String) {
        out.extend([
            &"######"[..usize::from(self.level(heading))],
            " ",
            &escape(self.text.raw(heading)),
            "\n\n",
        ]);
    }

    fn push_sentence(&self, sentence: usize, opens_block: bool, out: &mut String) {
        let raw = self.text.raw(sentence);
        let is_marked = list_marker(raw).is_some_and(|marker| {
            marker.starts_with(|c: char| "-*+".contains(c) || c.is_ascii_digit())
        });
        if opens_block && self.text.block(sentence).kind == BlockKind::Item && !is_marked {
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
    fn headings(&self, sentence: usize) -> impl Iterator<Item = usize> {
        self.lineage(self.text.section(sentence))
    }

    fn lineage(&self, heading: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(heading, |&heading| self.parents[heading - self.text.sentence_count])
    }

    fn level(&self, heading: usize) -> u8 {
        match self.text.block(heading).kind {
            BlockKind::Heading(level) => level,
            _ => 6,
        }
    }

    fn block_of(&self, span: usize) -> (u32, u32) {
        (self.text.spans[span].document, self.text.spans[span].block)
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
