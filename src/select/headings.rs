//! Which of a document's own headings an outline shows.

use super::sections::{Heading, Label};
use crate::document::headings::{is_bare_number, is_numbered};
use crate::language::cues::CONTENTS_TITLES;
use crate::support::id::Id;
use crate::text::{Corpus, SentenceId};

const FEWEST_TITLE_WORDS: usize = 3;

/// The headings in reading order. The highest of each document are at depth `top`.
pub(crate) fn worth_showing(corpus: &Corpus, top: usize) -> Vec<Heading> {
    let has_text = have_text(corpus);
    let mut shown: Vec<(SentenceId, String)> = Vec::new();
    // Terms would bury the sections. Only in a glossary or a contract are they the sections.
    let shows_terms =
        corpus.headings().filter(|&heading| !corpus.is_term(heading)).nth(1).is_none();
    for (heading, has_text) in corpus.headings().zip(has_text) {
        if corpus.is_term(heading) && !shows_terms {
            continue;
        }
        let text = corpus.printed(heading);
        if !corpus.document(heading).has_guessed_headings() {
            shown.push((heading, text.into()));
        } else if let Some((_, number)) = shown.last_mut().filter(|(before, number)| {
            follows(corpus, *before, heading) && is_bare_number(number) && !is_numbered(&text)
        }) {
            number.extend([" ", &text]);
        } else if is_credible(corpus, heading, &text, has_text) {
            shown.push((heading, text.into()));
        }
    }
    let depths =
        corpus.lineages(shown.iter().map(|&(heading, _)| heading)).map(|(_, depth)| top + depth);
    let depths: Vec<usize> = depths.collect();
    let heading = |((first, text), depth)| Heading { text, label: Label::Heading, depth, first };
    shown.into_iter().zip(depths).map(heading).collect()
}

/// For each heading, whether any sentence is under it or its subheadings.
fn have_text(corpus: &Corpus) -> Vec<bool> {
    let mut has_text: Vec<bool> =
        corpus.headings().map(|heading| !corpus.sentences_under(heading).is_empty()).collect();
    for (child, parent) in corpus.parent_headings().iter().enumerate().rev() {
        if let Some(parent) = parent.filter(|_| has_text[child]) {
            has_text[parent.index() - corpus.first_heading()] = true;
        }
    }
    has_text
}

/// A guessed heading may be a line of a title page, a table's label or a piece of a drawing.
fn is_credible(corpus: &Corpus, heading: SentenceId, text: &str, has_text: bool) -> bool {
    let marks = text.chars().filter(|c| c.is_ascii_punctuation()).count();
    let is_drawing =
        text.contains("--+") || marks > text.chars().filter(|c| c.is_alphanumeric()).count();
    let before = heading.previous().filter(|&span| corpus.is_heading(span));
    let is_first =
        before.is_none_or(|span| corpus.spans[span].document != corpus.spans[heading].document);
    let is_title = corpus.level(heading) == 1
        || is_first && corpus.word_ids(heading).len() >= FEWEST_TITLE_WORDS;
    !is_drawing
        && !CONTENTS_TITLES.has_in_any_case(text)
        && (has_text || is_title || is_numbered(text) || is_bare_number(text))
}

fn follows(corpus: &Corpus, before: SentenceId, heading: SentenceId) -> bool {
    corpus.position(before) + 1 == corpus.position(heading)
        && corpus.spans[before].document == corpus.spans[heading].document
}
