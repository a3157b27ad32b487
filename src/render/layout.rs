//! How the chosen sentences are set out.

use super::attribution::Attribution;
use super::markdown::{Markdown, push_heading};
use super::markdown_escape::escape_block;
use crate::discourse::Framing;
use crate::select::{Heading, Mode, under_headings};
use crate::support::parallel;
use crate::support::typography::{fold_spaces, push_folded};
use crate::text::{Corpus, SentenceId};

const INDENT: &str = "  ";
const TASK_LINES: usize = 2048;

/// How a summary is set out. A budget counts all of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// One sentence a line.
    #[default]
    Lines,
    /// Markdown: the sentences in their paragraphs and lists, under their headings.
    Markdown,
    /// As [`Self::Lines`], but even a brief names no speakers. It suits a [`Report`](crate::Report),
    /// which has a field for them.
    Verbatim,
}

/// A layout, and what it adds to the sentences.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    layout: Layout,
    pub(super) names_speakers: bool,
    /// Whether Markdown puts sentences under their headings. An outline has chosen its own.
    pub(super) adds_headings: bool,
    /// Whether a sentence that hangs on its heading is printed after it.
    pub(super) framing: Option<Framing>,
    pub(super) cites: bool,
}

impl Style {
    pub fn new(layout: Layout, mode: Mode, cites: bool, framing: Option<Framing>) -> Self {
        let names_speakers = mode.names_speakers() && layout != Layout::Verbatim;
        let framing = framing.filter(|_| mode == Mode::Brief && layout != Layout::Markdown);
        Self { layout, names_speakers, framing, adds_headings: !mode.is_outline(), cites }
    }
}

/// A style, applied to one text.
pub(crate) struct Printer<'a> {
    pub(super) corpus: &'a Corpus,
    pub(super) attribution: Attribution<'a>,
    markdown: Option<Markdown<'a>>,
}

impl<'a> Printer<'a> {
    pub fn new(corpus: &'a Corpus, style: Style) -> Self {
        let markdown = (style.layout == Layout::Markdown).then(|| Markdown::new(corpus, style));
        Self { corpus, attribution: Attribution::new(corpus, style), markdown }
    }

    /// Only an outline has `headings`.
    pub fn print(&self, headings: &[Heading], sentences: &[SentenceId]) -> String {
        let mut out = self.room_for(sentences);
        let mut follows_sentence = false;
        for (heading, sentences) in under_headings(self.corpus, headings, sentences) {
            out.extend(follows_sentence.then_some('\n'));
            follows_sentence = !sentences.is_empty();
            if let Some(markdown) = &self.markdown {
                heading.inspect(|heading| push_heading(heading.depth + 1, &heading.text, &mut out));
                out.push_str(&markdown.print(sentences));
                continue;
            }
            heading
                .inspect(|heading| out.extend([&self.indent(heading.depth), &heading.text, "\n"]));
            let indent = self.indent(heading.map_or(0, |heading| heading.depth + 1));
            self.push_lines(sentences, &indent, &mut out);
        }
        out.truncate(out.len() - usize::from(out.ends_with("\n\n")));
        out
    }

    fn room_for(&self, sentences: &[SentenceId]) -> String {
        let bytes = |&sentence: &SentenceId| self.corpus.spans[sentence].range().len() + 1;
        String::with_capacity(sentences.iter().map(bytes).sum())
    }

    fn push_lines(&self, sentences: &[SentenceId], indent: &str, out: &mut String) {
        if sentences.len() <= TASK_LINES {
            for &sentence in sentences {
                out.push_str(indent);
                self.push_addition(sentence, out);
            }
            return;
        }
        let print = |sentences: &[SentenceId]| {
            let mut lines = self.room_for(sentences);
            self.push_lines(sentences, indent, &mut lines);
            lines
        };
        parallel::in_waves(sentences.chunks(TASK_LINES), print, |lines| out.push_str(&lines));
    }

    pub(super) fn indent(&self, depth: usize) -> String {
        INDENT.repeat(if self.markdown.is_some() { 0 } else { depth })
    }

    /// A sentence, or the start of one, without any heading or list mark.
    pub(super) fn print_bare(&self, text: &str) -> String {
        match self.markdown {
            None => format!("{}\n", fold_spaces(text)),
            Some(_) => format!("{}\n", escape_block(text)),
        }
    }

    /// Appends what taking `sentence` would add to the summary.
    pub(super) fn push_addition(&self, sentence: SentenceId, out: &mut String) {
        if let Some(markdown) = &self.markdown {
            markdown.push_addition(sentence, out);
        } else {
            let text = &self.corpus.document(sentence).text;
            self.attribution.push_prefix(sentence, out);
            if self.corpus.is_code(sentence) {
                out.push_str(&self.corpus.printed(sentence));
            } else {
                push_folded(out, text.unpadded(self.corpus.raw(sentence)).trim());
            }
            self.attribution.push_citation(sentence, out);
        }
        out.push('\n');
    }

    pub(super) fn take(&mut self, sentence: SentenceId) {
        if let Some(markdown) = &mut self.markdown {
            markdown.take(sentence);
        }
    }
}
