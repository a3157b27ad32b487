//! How the chosen sentences are set out.

use super::markdown::Markdown;
use super::markdown_escape::escape_block;
use crate::support::typography::{fold_spaces, push_folded};
use crate::text::{Analysis, SentenceId};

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

/// A layout, applied to one text.
pub(crate) enum Printer<'a> {
    Lines(&'a Analysis<'a>),
    Markdown(Markdown<'a>),
}

impl<'a> Printer<'a> {
    pub fn new(analysis: &'a Analysis, layout: Layout) -> Self {
        match layout {
            Layout::Lines => Self::Lines(analysis),
            Layout::Markdown => Self::Markdown(Markdown::new(analysis)),
        }
    }

    pub fn print(&self, sentences: &[SentenceId]) -> String {
        match self {
            Self::Lines(analysis) => {
                let bytes = |&sentence: &SentenceId| analysis.spans[sentence].range.len() + 1;
                let mut out = String::with_capacity(sentences.iter().map(bytes).sum());
                sentences.iter().for_each(|&sentence| self.push_addition(sentence, &mut out));
                out
            }
            Self::Markdown(markdown) => markdown.print(sentences),
        }
    }

    /// A sentence, or the start of one, without any heading or list mark.
    pub(super) fn print_bare(&self, text: &str) -> String {
        match self {
            Self::Lines(_) => format!("{}\n", fold_spaces(text)),
            Self::Markdown(_) => format!("{}\n", escape_block(text)),
        }
    }

    /// Appends what taking `sentence` would add to the summary.
    pub(super) fn push_addition(&self, sentence: SentenceId, out: &mut String) {
        match self {
            Self::Lines(analysis) => {
                let unpadded = analysis.document(sentence).text.unpadded(analysis.raw(sentence));
                push_folded(out, unpadded.trim());
            }
            Self::Markdown(markdown) => markdown.push_addition(sentence, out),
        }
        out.push('\n');
    }

    pub(super) fn take(&mut self, sentence: SentenceId) {
        if let Self::Markdown(markdown) = self {
            markdown.take(sentence);
        }
    }
}
