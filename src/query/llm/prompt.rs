//! The prompt, from the template in `data/prompt.txt`.

use std::fmt::Write;

use crate::support::typography::{counted, fold_spaces};
use crate::text::{Corpus, SentenceId, count_words};

const TEMPLATE: &str = include_str!("../../../data/prompt.txt");
/// A longer candidate or heading is shown by its start.
pub(super) const LONGEST_SHOWN_BYTES: usize = 1000;

/// What the model is to choose.
pub(crate) struct Request<'a> {
    pub query: Option<&'a str>,
    pub is_outline: bool,
    /// About how many words there is room for.
    pub words: usize,
    /// The length, if it is a number of sentences.
    pub sentences: Option<usize>,
}

/// `candidates` are in reading order, and are numbered from 1.
pub(super) fn write(request: &Request, corpus: &Corpus, candidates: &[SentenceId]) -> String {
    let task = match request.query {
        Some(query) => format!("Choose the sentences that answer this, and no others: {}", on_one_line(query)),
        None if request.is_outline => "Choose the sentence that best sums up each section, and then any others that matter.".into(),
        None => "Choose a brief: the sentences that tell a reader what they must know. First say how the matter ended (the ruling, decision, result or fix) if it did, and what it was about. Then cover the other main points, each once, and prefer short sentences that say much.".into(),
    };
    let length = request
        .sentences
        .map_or(counted(request.words, "word"), |count| counted(count, "sentence"));
    let none = if request.query.is_some() {
        " If the document does not answer, that line must be only the word none."
    } else {
        ""
    };
    let values = [
        ("document", document(corpus, candidates)),
        ("task", task),
        ("length", format!("At most {length}.")),
        ("none", none.into()),
    ];
    // One pass, so that a brace in the document or the query is only text.
    let parts = TEMPLATE.split(['{', '}']);
    parts
        .map(|part| values.iter().find(|(name, _)| *name == part).map_or(part, |(_, value)| value))
        .collect()
}

fn document(corpus: &Corpus, candidates: &[SentenceId]) -> String {
    let (mut out, mut last) = (String::new(), None::<SentenceId>);
    for (number, &span) in (1..).zip(candidates) {
        let document = corpus.spans[span].document;
        let last_here = last.replace(span).filter(|&last| corpus.spans[last].document == document);
        let before =
            std::iter::successors(corpus.beside(span, -1), |&later| corpus.beside(later, -1));
        if let Some(name) = corpus
            .name_of_document(document as usize)
            .filter(|_| last_here.is_none() && corpus.documents.len() > 1)
        {
            let _ = writeln!(out, "# Source: {}", on_one_line(&name));
        }
        if before
            .take_while(|&earlier| Some(earlier) != last_here)
            .any(|skipped| corpus.is_body(skipped))
        {
            out += "...\n";
        }
        let is_new = |&heading: &SentenceId| {
            last_here.is_none_or(|last| corpus.position(heading) > corpus.position(last))
        };
        let headings: Vec<_> = corpus.headings_above(span).take_while(is_new).collect();
        for &heading in headings.iter().rev() {
            let marks = "#".repeat(corpus.level(heading).into());
            let _ = writeln!(out, "{marks} {}", on_one_line(&corpus.printed(heading)));
        }
        let text = corpus.printed(span);
        let speaker = corpus.speaker(span).map(|name| on_one_line(name) + ": ").unwrap_or_default();
        let _ =
            writeln!(out, "[{number}] ({}) {speaker}{}", count_words(&text), on_one_line(&text));
    }
    out
}

/// Text that cannot start a line, and so cannot pass for a candidate or for the document's end.
fn on_one_line(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(LONGEST_SHOWN_BYTES)];
    let cut = if shown.len() < text.len() { "…" } else { "" };
    fold_spaces(&shown.replace(char::is_control, " ")).replace("</document", "</ document") + cut
}
