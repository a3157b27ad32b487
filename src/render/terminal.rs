//! A brief or an answer as a person reads it on a terminal: wrapped, with its gaps in view.

use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};

use super::escape::{escape_controls, escape_line};
use crate::discourse::{Framing, frame};
use crate::document::BlockKind;
use crate::report::{Locator, Summary};
use crate::support::typography::{is_unspaced, list_marker};
use crate::text::{Corpus, SentenceId};

/// Longer lines are hard to read, however wide the window is.
const WIDEST_COLUMNS: usize = 100;
const BOLD: &str = "\x1b[1m";
const DIM: &str = "\x1b[2m";
const RESET: &str = "\x1b[0m";

struct Terminal<'a> {
    corpus: &'a Corpus,
    locator: Locator<'a>,
    framing: Framing,
    columns: usize,
    has_colour: bool,
}

impl Summary<'_> {
    /// The title, and then each passage with its place. A blank line stands where text was skipped.
    pub(crate) fn for_terminal(&self, columns: usize, has_colour: bool) -> String {
        let corpus = self.corpus();
        let (locator, columns) = (Locator::new(corpus), columns.min(WIDEST_COLUMNS));
        let terminal =
            Terminal { corpus, locator, framing: self.standing.framing(), columns, has_colour };
        if self.selection.cut.is_some() {
            return terminal.wrapped(&escape_controls(self.as_str().trim_end()), "");
        }
        let title = self.title().filter(|_| !self.selection.chosen.is_empty());
        let title = title.map(|title| terminal.wrapped(&terminal.styled(BOLD, &title), ""));
        let passages = self.selection.chosen.chunk_by(|&a, &b| corpus.beside(a, 1) == Some(b));
        let passages = passages.map(|passage| terminal.passage(passage));
        title.into_iter().chain(passages).collect::<Vec<_>>().join("\n")
    }
}

impl Terminal<'_> {
    fn passage(&self, sentences: &[SentenceId]) -> String {
        let corpus = self.corpus;
        let heading = frame(corpus, sentences[0], self.framing);
        let heading = heading.as_deref();
        let place =
            Some(self.locator.citation(sentences[0])).filter(|place| Some(&**place) != heading);
        let place = place.map(|place| self.styled(DIM, &format!("[{place}]")));
        let mut out =
            heading.map(|text| self.wrapped(&self.styled(BOLD, text), "")).unwrap_or_default();

        let turn = |span: SentenceId| (corpus.spans[span].block, corpus.speaker(span));
        let mut paragraphs = sentences.chunk_by(|&a, &b| turn(a) == turn(b)).peekable();
        let mut last_speaker = None;
        while let Some(paragraph) = paragraphs.next() {
            let (first, place) =
                (paragraph[0], place.as_deref().filter(|_| paragraphs.peek().is_none()));
            if corpus.is_code(first) {
                out += &textwrap::indent(&escape_controls(&corpus.printed(first)), "    ");
                out.extend(
                    ["\n".into()].into_iter().chain(place.map(|place| self.wrapped(place, ""))),
                );
                continue;
            }
            let speaker =
                corpus.speaker(first).filter(|&name| last_speaker.replace(name) != Some(name));
            let mut text = speaker.map(|name| self.styled(BOLD, name) + ":").unwrap_or_default();
            let is_item = corpus.block(first).kind == BlockKind::Item;
            let bullet = (is_item && list_marker(corpus.raw(first)).is_none()).then(|| "-".into());
            let printed =
                paragraph.iter().map(|&span| escape_line(&corpus.printed(span)).into_owned());
            for piece in bullet.into_iter().chain(printed) {
                text.extend(
                    (!text.is_empty() && !text.ends_with(['。', '！', '？'])).then_some(' '),
                );
                text += &piece;
            }
            text.extend(place.map(|place| format!(" {place}")));
            out += &self.wrapped(&text, if is_item { "  " } else { "" });
        }
        out
    }

    fn styled(&self, style: &str, text: &str) -> String {
        let text = escape_line(text);
        if self.has_colour { format!("{style}{text}{RESET}") } else { text.into() }
    }

    /// An address stays whole, so that it can be clicked or copied.
    fn wrapped(&self, text: &str, indent: &str) -> String {
        let options = Options::new(self.columns)
            .subsequent_indent(indent)
            .word_separator(WordSeparator::Custom(words))
            .word_splitter(WordSplitter::NoHyphenation)
            .break_words(false);
        textwrap::fill(text, options) + "\n"
    }
}

/// A line may end at a space or, in a script without spaces, before any letter.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let mut last = ' ';
    let starts = line.char_indices().filter(move |&(at, c)| {
        let follows_space = std::mem::replace(&mut last, c) == ' ';
        at > 0 && (follows_space && c != ' ' || is_unspaced(c) && c.is_alphabetic())
    });
    let ends = starts.map(|(at, _)| at).chain([line.len()]);
    Box::new(ends.scan(0, |start, end| Some(Word::from(&line[std::mem::replace(start, end)..end]))))
}

#[cfg(test)]
mod tests {
    use crate::document::Document;
    use crate::input::Format;
    use crate::select::Length;

    fn shown(markdown: &str, columns: usize, has_colour: bool) -> String {
        let document = Document::from_bytes(markdown.into(), Format::Markdown, None).unwrap();
        let summarizer = crate::Summarizer::new().brief(true).length(Length::Ratio(1.0)).unwrap();
        summarizer.summarize(&document).for_terminal(columns, has_colour)
    }

    #[test]
    fn passages_are_wrapped_and_parted_where_text_is_skipped() {
        let text = "# Ferry\n\n## Today\n\nTwo boats serve the island all year. Winter crossings run half \
            empty.\n\n## Alternatives\n\n- Stop all winter crossings from November to March.\n";
        let expected = "Ferry\n\nTwo boats serve the island all\nyear. Winter crossings run\nhalf empty. \
            [Today]\n\nAlternatives\n- Stop all winter crossings\n  from November to March.\n";
        assert_eq!(shown(text, 30, false), expected);
        assert!(shown(text, 30, true).contains("half empty. \x1b[2m[Today]\x1b[0m\n"));
    }

    #[test]
    fn wide_letters_take_two_columns_and_controls_are_spelled_out() {
        assert_eq!(
            shown("渡轮每天早上七点从码头出发。", 16, false),
            "渡轮每天早上七点\n从码头出发。\n[para. 1]\n"
        );
        assert!(shown("The ferry \x07 leaves the pier daily.", 80, true).contains("\\u0007"));
    }
}
