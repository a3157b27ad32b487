//! The whole text, with the chosen sentences marked.

use super::escape::escape_controls;
use super::options::RenderOptions;
use crate::report::Report;
use crate::support::error::Result;

const COLOUR: [&str; 2] = ["\x1b[1;33m", "\x1b[0m"];
const BRACKETS: [&str; 2] = ["[[", "]]"];

pub(super) fn render(report: &Report, options: &RenderOptions) -> Result<String> {
    let [open, close] = if options.colour { COLOUR } else { BRACKETS };
    let mut chosen: Vec<_> = report.sentences.iter().collect();
    chosen.sort_by_key(|sentence| sentence.index);
    let (mut chosen, mut out) = (chosen.into_iter().peekable(), String::new());
    for (number, document) in report.documents.iter().enumerate() {
        // A pager may pass colours through, so the text's own controls are always spelled out.
        let (text, mut done) = (document.text(), 0);
        out.extend((!out.is_empty()).then_some('\n'));
        while let Some(sentence) =
            chosen.next_if(|sentence| sentence.document.unwrap_or(0) == number)
        {
            let marked = escape_controls(&text[sentence.start..sentence.end]);
            // A pager forgets the colour at each line end.
            let marked = if options.colour {
                marked.replace('\n', &format!("{close}\n{open}")).into()
            } else {
                marked
            };
            out.extend([&escape_controls(&text[done..sentence.start]), open, &marked, close]);
            done = sentence.end;
        }
        out += &escape_controls(&text[done..]);
        out.extend((!out.is_empty() && !out.ends_with('\n')).then_some('\n'));
    }
    Ok(out)
}
