//! Lists of references, which stay in the text as asides.

use super::paragraphs::Paragraph;
use crate::document::headings::names_references;
use crate::document::{Aside, BlockKind};
use crate::language::cues::APPENDIX_STEMS;

/// A heading ends the list if its type has at least this share of the size of the list's title.
const LEAST_HEADING_SIZE: f32 = 0.95;
const YEARS: std::ops::Range<u16> = 1500..2100;
/// A list has a year, a link or a bracketed number within this many words.
const MOST_WORDS_PER_SOURCE: usize = 60;
/// At least this share of a list's words are names or numbers.
const LEAST_NAME_SHARE: f32 = 0.25;
/// A paragraph of this many words that is not like a list ends the list.
const LEAST_PROSE_WORDS: usize = 50;

pub(super) fn mark(paragraphs: &mut [Paragraph]) {
    let is_title = |paragraph: &Paragraph| names_references(&paragraph.lines[0].text);
    let mut rest = paragraphs;
    while let Some(start) = rest.iter().position(is_title) {
        let size = rest[start].lines[0].size;
        let ends_list = |paragraph: &Paragraph| {
            let (first, tally) = (paragraph.lines[0], Tally::new([paragraph]));
            paragraph.kind.is_heading()
                && (first.kind.is_some() || first.size > LEAST_HEADING_SIZE * size)
                || APPENDIX_STEMS.iter().any(|stem| first.text.to_lowercase().starts_with(stem))
                || tally.words >= LEAST_PROSE_WORDS && !tally.is_list()
        };
        let length = rest[start + 1..].iter().take_while(|next| !ends_list(next)).count();
        let section;
        (section, rest) = rest[start..].split_at_mut(1 + length);
        let is_title_alone = section[0].lines.len() == 1 || section[0].lines[0].kind.is_some();
        let entries = &mut section[usize::from(is_title_alone)..];
        if Tally::new(&*entries).is_list() {
            entries.iter_mut().for_each(|entry| entry.kind = BlockKind::Aside(Aside::Reference));
        }
    }
}

#[derive(Default)]
struct Tally {
    words: usize,
    names: usize,
    sources: usize,
}

impl Tally {
    fn new<'a>(paragraphs: impl IntoIterator<Item = &'a Paragraph<'a>>) -> Self {
        let lines = paragraphs.into_iter().flat_map(|paragraph| &paragraph.lines);
        let mut tally = Self::default();
        for word in lines.flat_map(|line| line.text.split_whitespace()) {
            let mut numbers = word.split(|c: char| !c.is_ascii_digit());
            let is_source = numbers.any(|number| number.parse().is_ok_and(|n| YEARS.contains(&n)))
                || word.contains("://")
                || word.strip_prefix('[').is_some_and(|rest| rest.starts_with(char::is_numeric));
            tally.words += 1;
            tally.names += usize::from(word.contains(|c: char| c.is_uppercase() || c.is_numeric()));
            tally.sources += usize::from(is_source);
        }
        tally
    }

    fn is_list(&self) -> bool {
        self.words <= MOST_WORDS_PER_SOURCE * self.sources
            && self.names as f32 >= LEAST_NAME_SHARE * self.words as f32
    }
}
