//! What is printed with a sentence to tell who says it, under which heading, and where.

use super::layout::Style;
use crate::discourse::frame;
use crate::report::Locator;
use crate::text::{Corpus, SentenceId};

pub(super) struct Attribution<'a> {
    corpus: &'a Corpus,
    style: Style,
    locator: Option<Locator<'a>>,
}

impl<'a> Attribution<'a> {
    pub fn new(corpus: &'a Corpus, style: Style) -> Self {
        let locator = style.cites.then(|| Locator::new(corpus));
        Self { corpus, style, locator }
    }

    pub fn speaker(&self, sentence: SentenceId) -> Option<&'a str> {
        self.style.names_speakers.then(|| self.corpus.speaker(sentence)).flatten()
    }

    /// Appends the heading that gives `sentence` its meaning, if any, and its speaker.
    pub fn push_prefix(&self, sentence: SentenceId, out: &mut String) {
        let frame = self.style.framing.and_then(|framing| frame(self.corpus, sentence, framing));
        out.extend(frame.iter().flat_map(|frame| [frame, " › "]));
        out.extend(self.speaker(sentence).into_iter().flat_map(|speaker| [speaker, ": "]));
    }

    pub fn push_citation(&self, sentence: SentenceId, out: &mut String) {
        if let Some(locator) = &self.locator {
            push_bracketed(&locator.citation(sentence), out);
        }
    }

    /// `text`, which is all or part of `sentence`, between its prefix and its citation.
    pub fn around(&self, sentence: SentenceId, text: &str) -> String {
        let mut out = String::new();
        self.push_prefix(sentence, &mut out);
        out.push_str(text);
        self.push_citation(sentence, &mut out);
        out
    }
}

pub(super) fn push_bracketed(citation: &str, out: &mut String) {
    out.extend([" [", citation, "]"]);
}
