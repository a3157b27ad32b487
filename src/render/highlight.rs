//! The whole text, with the chosen sentences marked.

use std::ops::Range;

use super::attribution::push_bracketed;
use super::escape::escape_controls;
use super::options::RenderOptions;
use crate::report::{Sentence, Summary};
use crate::select::Label;
use crate::support::error::Result;

const COLOUR: [&str; 2] = ["\x1b[1;33m", "\x1b[0m"];
const CONTEXT_COLOUR: [&str; 2] = ["\x1b[33m", "\x1b[0m"];
const BRACKETS: [&str; 2] = ["[[", "]]"];

enum Mark<'a> {
    Topic(String),
    Sentence(Box<Sentence<'a>>),
}

pub(super) fn render(summary: &Summary, options: &RenderOptions) -> Result<String> {
    let (mut marks, mut out) = (marks(summary).into_iter().peekable(), String::new());
    for (number, document) in summary.corpus().documents.iter().enumerate() {
        // A pager may pass colours through, so the text's sentence controls are always spelled out.
        let text = |range: Range<usize>| escape_controls(&document.text()[range]);
        for Range { start: mut done, end } in document.passages() {
            out.extend((!out.is_empty()).then_some('\n'));
            while let Some(((_, start), mark)) = marks.next_if(|&(place, _)| place < (number, end))
            {
                out += &text(done..start);
                done = match mark {
                    Mark::Topic(label) => {
                        end_line(&mut out);
                        out.extend(["== ", &escape_controls(&label), " ==\n"]);
                        start
                    }
                    Mark::Sentence(sentence) => {
                        push_marked(&sentence, &text(start..sentence.end), options, &mut out);
                        sentence.end
                    }
                };
            }
            out += &text(done..end);
            end_line(&mut out);
        }
    }
    Ok(out)
}

/// Each mark after its document and offset, in reading order.
fn marks<'a>(summary: &Summary<'a>) -> Vec<((usize, usize), Mark<'a>)> {
    let topics = summary.outline().into_iter().filter(|section| section.kind == Label::Topic);
    let topics = topics
        .map(|topic| ((topic.document.unwrap_or(0), topic.start), Mark::Topic(topic.heading)));
    let sentences = summary.sentences();
    let sentences = sentences.map(|sentence| {
        ((sentence.document.unwrap_or(0), sentence.start), Mark::Sentence(sentence.into()))
    });
    let mut marks: Vec<_> = topics.chain(sentences).collect();
    marks.sort_by_key(|&(place, _)| place);
    marks
}

fn push_marked(sentence: &Sentence, text: &str, options: &RenderOptions, out: &mut String) {
    if options.colour {
        let [open, close] = if sentence.context { CONTEXT_COLOUR } else { COLOUR };
        // A pager forgets the colour at each line end.
        out.extend([open, &text.replace('\n', &format!("{close}\n{open}")), close]);
    } else {
        out.extend([BRACKETS[0], text, BRACKETS[1]]);
    }
    if let Some(citation) = &sentence.citation {
        push_bracketed(&escape_controls(citation), out);
    }
}

fn end_line(out: &mut String) {
    out.extend((!out.is_empty() && !out.ends_with('\n')).then_some('\n'));
}
