//! The chosen sentences in their paragraphs and lists, under their headings.

use foldhash::HashSet;

use super::attribution::Attribution;
use super::layout::Style;
use super::markdown_escape::{escape_block, escape_heading, escape_markdown, item_number};
use crate::document::BlockKind;
use crate::document::DEEPEST_LEVEL;
use crate::support::typography::list_marker;
use crate::text::{Corpus, SentenceId};

const BULLETS: [char; 3] = ['-', '*', '+'];
const SHORTEST_FENCE: usize = 3;

pub(crate) struct Markdown<'a> {
    corpus: &'a Corpus,
    attribution: Attribution<'a>,
    adds_headings: bool,
    /// The headings and blocks that the sentences taken so far bring with them.
    taken: HashSet<(u32, u32)>,
}

impl<'a> Markdown<'a> {
    pub fn new(corpus: &'a Corpus, style: Style) -> Self {
        let attribution = Attribution::new(corpus, style);
        Self { corpus, attribution, adds_headings: style.adds_headings, taken: HashSet::default() }
    }

    pub fn push_addition(&self, sentence: SentenceId, out: &mut String) {
        let is_new = |span: SentenceId| !self.taken.contains(&self.block_of(span));
        self.headings(sentence)
            .filter(|&heading| is_new(heading))
            .for_each(|heading| self.push_heading(heading, out));
        if self.corpus.is_code(sentence) {
            out.extend([&self.fenced(sentence), "\n"]);
        } else if is_new(sentence) {
            let printed = self.attributed(sentence);
            let (mark, text) = self.opening(sentence, &printed);
            out.extend([&with_mark(mark, text), "\n"]);
        } else {
            out.push_str(&self.continuation(sentence));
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
        let turn = |span| (self.block_of(span), self.attribution.speaker(span));
        if last.is_some_and(|last| turn(last) == turn(sentence)) {
            out.pop();
            out.extend((!out.ends_with(['。', '！', '？'])).then_some(' '));
            return out.push_str(&self.continuation(sentence));
        }
        let shown: Vec<_> = last.into_iter().flat_map(|last| self.headings(last)).collect();
        let headings: Vec<_> =
            self.headings(sentence).filter(|heading| !shown.contains(heading)).collect();
        let last_line = out.lines().next_back().filter(|_| headings.is_empty()).unwrap_or_default();
        let printed = self.attributed(sentence);
        let (mark, text) = self.opening(sentence, &printed);
        let (line, continues_list) = match (item_number(last_line), item_number(mark)) {
            _ if self.corpus.is_code(sentence) => (self.fenced(sentence), false),
            // A renderer would count on from the item before, and show another number.
            (Some(before), Some(number)) if number != before + 1 => (escape_block(&printed), false),
            (before, number) => {
                let is_after_item = before.is_some() || last_line.starts_with(BULLETS);
                let is_same_list = is_after_item && before.is_some() == number.is_some();
                (with_mark(mark, text), !mark.is_empty() && is_same_list)
            }
        };
        out.extend((last.is_some() && !continues_list).then_some('\n'));
        headings.into_iter().rev().for_each(|heading| self.push_heading(heading, out));
        out.push_str(&line);
    }

    /// Code between fences that are longer than any run of backticks in it, then its citation.
    fn fenced(&self, code: SentenceId) -> String {
        let (text, mut citation) = (self.corpus.printed(code), String::new());
        let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(SHORTEST_FENCE.max(longest + 1));
        self.attribution.push_citation(code, &mut citation);
        format!("{fence}\n{text}\n{fence}\n{}", escape_block(citation.trim())).trim_end().into()
    }

    fn attributed(&self, sentence: SentenceId) -> String {
        self.attribution.around(sentence, &self.corpus.printed(sentence))
    }

    /// A sentence in a paragraph that has named its speaker already.
    fn continuation(&self, sentence: SentenceId) -> String {
        let mut text = self.corpus.printed(sentence).into_owned();
        self.attribution.push_citation(sentence, &mut text);
        escape_markdown(&text)
    }

    fn push_heading(&self, heading: SentenceId, out: &mut String) {
        push_heading(self.corpus.level(heading).into(), &self.corpus.printed(heading), out);
    }

    /// The list mark, if any, and the text of a sentence that opens a block.
    fn opening<'t>(&self, sentence: SentenceId, raw: &'t str) -> (&'t str, &'t str) {
        let is_markdown = |mark: &&str| mark.starts_with(BULLETS) || item_number(mark).is_some();
        match list_marker(raw).filter(is_markdown) {
            _ if self.corpus.block(sentence).kind != BlockKind::Item => ("", raw),
            Some(mark) => (mark, raw[mark.len()..].trim_start()),
            None => ("-", raw),
        }
    }

    /// The headings that a sentence is under, the nearest first.
    fn headings(&self, sentence: SentenceId) -> impl Iterator<Item = SentenceId> {
        self.corpus.headings_above(sentence).take_while(|_| self.adds_headings)
    }

    fn block_of(&self, span: SentenceId) -> (u32, u32) {
        (self.corpus.spans[span].document, self.corpus.spans[span].block)
    }
}

pub(super) fn push_heading(level: usize, text: &str, out: &mut String) {
    let hashes = "#".repeat(level.min(DEEPEST_LEVEL.into()));
    out.extend([&hashes, " ", &escape_heading(text), "\n\n"]);
}

fn with_mark(mark: &str, text: &str) -> String {
    [mark, if mark.is_empty() { "" } else { " " }, &escape_block(text)].concat()
}
