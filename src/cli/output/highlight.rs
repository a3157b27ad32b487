//! The whole text, with the chosen sentences marked.

use summarize::Summary;

use crate::cli::terminal::escape;

const COLOUR: [&str; 2] = ["\x1b[1;33m", "\x1b[0m"];
const BRACKETS: [&str; 2] = ["[[", "]]"];

pub fn render(summary: &Summary, has_colour: bool) -> String {
    let [open, close] = if has_colour { COLOUR } else { BRACKETS };
    let mut chosen: Vec<_> = summary.sentences().collect();
    chosen.sort_by_key(|sentence| sentence.index);
    let (mut chosen, mut out) = (chosen.into_iter().peekable(), String::new());
    for (number, document) in summary.documents().iter().enumerate() {
        // A pager may pass colours through, so the text's own controls are always spelled out.
        let (text, mut done) = (document.text(), 0);
        out.extend((!out.is_empty()).then_some('\n'));
        while let Some(sentence) =
            chosen.next_if(|sentence| sentence.document.unwrap_or(0) == number)
        {
            let marked = escape(&text[sentence.start..sentence.end]);
            // A pager forgets the colour at each line end.
            let marked = if has_colour {
                marked.replace('\n', &format!("{close}\n{open}")).into()
            } else {
                marked
            };
            out.extend([&escape(&text[done..sentence.start]), open, &marked, close]);
            done = sentence.end;
        }
        out += &escape(&text[done..]);
        out.extend((!out.is_empty() && !out.ends_with('\n')).then_some('\n'));
    }
    out
}
