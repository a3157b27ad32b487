//! A document's text, a page at a time.

use std::ops::Range;

use serde::Serialize;

use super::place::{Locator, Place};
use crate::select::{Length, fitting_bytes};
use crate::support::error::{Error, Result};
use crate::text::Corpus;

const LONGEST_LABEL_BYTES: usize = 60;

/// What [`Analysis::extract`](crate::Analysis::extract) gives.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Extract {
    /// Without citations, the pages of a text add up to exactly the whole.
    pub text: String,
    /// The start of the next page, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<usize>,
}

impl Extract {
    /// Whole sentences of a lone document, or the start of one that is longer than the budget.
    pub(crate) fn page(
        corpus: &Corpus,
        start: Option<&str>,
        budget: Option<Length>,
        cites: bool,
    ) -> Result<Self> {
        let (document, start) =
            (&corpus.documents[0], start.map_or(Ok(0), |start| offset(corpus, start))?);
        let limit =
            budget.filter(|length| length.is_budget()).map_or(usize::MAX, |length| length.limit(0));
        let measure = |text: &str| budget.map_or(0, |length| length.measure(text));
        let (mut pieces, mut used, mut next, mut last_mark) =
            (Vec::<(usize, String)>::new(), 0, None, None);
        for (range, gap) in sentences(corpus).filter(|(range, _)| range.end > start) {
            let range = range.start.max(start)..range.end;
            let mark = document
                .anchor_at(range.start)
                .filter(|_| cites)
                .map(|anchor| format!("[{}] ", Place::Anchor(anchor)));
            let mark = mark
                .filter(|mark| last_mark.replace(mark.clone()).as_ref() != Some(mark))
                .unwrap_or_default();
            let text = &document.text()[range.clone()];
            let piece = [mark.as_str(), text, gap].concat();
            used += measure(&piece);
            if used <= limit {
                pieces.push((range.start, piece));
            } else if pieces.is_empty() {
                let kept = fitting_bytes(text, |part| measure(&format!("{mark}{part}")) <= limit);
                let spaces = |end: usize| text.len() - text[end..].trim_start().len();
                // White space counts for characters, so the cut is checked on the text as it is.
                let ends = std::iter::successors(Some(spaces(kept)), |&end| {
                    (end > 1).then(|| text.floor_char_boundary(end / 2))
                });
                let end = ends
                    .take_while(|&end| end > 0)
                    .find(|&end| measure(&format!("{mark}{}", &text[..end])) <= limit);
                let end = end.unwrap_or(text.ceil_char_boundary(1));
                let is_whole = end == text.len();
                pieces.push((
                    range.start,
                    [mark.as_str(), &text[..end], if is_whole { gap } else { "" }].concat(),
                ));
                if !is_whole {
                    next = Some(range.start + end);
                    break;
                }
            } else {
                next = Some(range.start);
                break;
            }
        }
        loop {
            let text: String = pieces.iter().map(|(_, piece)| piece.as_str()).collect();
            // Tokens do not quite add up.
            match pieces.len() > 1 && measure(&text) > limit {
                true => next = pieces.pop().map(|(start, _)| start),
                false => return Ok(Self { text, next }),
            }
        }
    }
}

/// The whole excerpt, cut before each sentence, and what is printed after each piece.
fn sentences(corpus: &Corpus) -> impl Iterator<Item = (Range<usize>, &'static str)> {
    let document = &corpus.documents[0];
    let mut starts = corpus.reading_order().iter().map(|&span| corpus.spans[span].start).peekable();
    let count = document.passages().count();
    document.passages().zip(1..).flat_map(move |(passage, number)| {
        let mut cuts = vec![passage.start];
        while let Some(start) = starts.next_if(|&start| start < passage.end) {
            // A speaker's label or a list's mark stays with the sentence that follows it.
            let before = &document.text()[cuts[cuts.len() - 1].min(start)..start];
            let line_start = before.rfind('\n').map(|end| start - before.len() + end + 1);
            let is_labelled = |&line_start: &usize| {
                start - line_start < LONGEST_LABEL_BYTES
                    && !document.text()[line_start..start].contains(['.', '!', '?'])
            };
            cuts.push(line_start.filter(is_labelled).unwrap_or(start));
        }
        cuts.push(passage.end);
        cuts.dedup();
        let gap = match document.is_excerpt {
            true if number < count => "\n\n",
            true => "\n",
            false => "",
        };
        let pieces = cuts
            .windows(2)
            .map(|pair| (pair[0]..pair[1], if pair[1] == passage.end { gap } else { "" }));
        pieces.collect::<Vec<_>>()
    })
}

/// The offset that `start` names: a number, or a citation such as `line 88` or `p. 12`.
fn offset(corpus: &Corpus, start: &str) -> Result<usize> {
    let (text, start) = (corpus.documents[0].text(), start.trim().trim_matches(['[', ']']));
    if let Ok(offset) = start.parse::<usize>() {
        let fault = || {
            Error::NotFound(format!(
                "--start {offset} is past the end of the text, at {}",
                text.len()
            ))
        };
        return (offset <= text.len()).then(|| text.floor_char_boundary(offset)).ok_or_else(fault);
    }
    let locator = Locator::new(corpus);
    let is_cited = |&&span: &&_| {
        locator.place(span).to_string() == start
            || locator.line(span).is_some_and(|line| Place::Line(line).to_string() == start)
    };
    let found = corpus.reading_order().iter().find(is_cited).map(|&span| corpus.spans[span].start);
    found.ok_or_else(|| Error::NotFound(format!("no sentence is cited as {start:?}")))
}
