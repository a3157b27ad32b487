//! Words that a hyphen breaks at a line's end, as in text that was copied from a page.

use std::ops::Range;

use crate::document::{BlockKind, Document};
use crate::input::hyphens::Spellings;
use crate::input::lines::line_ranges;
use crate::support::typography::trim;

/// Scanning software writes this for a hyphen that only breaks a word.
const NOT_SIGN: char = '¬';

pub(super) fn mend(document: &mut Document) {
    let (text, blocks) = (document.text.read.as_str(), &document.blocks);
    let ends =
        memchr::memchr3_iter(b'-', "¬".as_bytes()[1], "\u{AD}".as_bytes()[1], text.as_bytes());
    let is_break = |&at: &usize| {
        text.get(at + 1..)
            .is_some_and(|rest| rest.trim_start_matches(' ').starts_with(['\n', '\r']))
            && text[..text.floor_char_boundary(at)].ends_with(char::is_alphabetic)
    };
    let block_at = |at: usize| blocks.partition_point(|block| block.range.end <= at + 1);
    let mut broken: Vec<usize> = ends.filter(is_break).map(block_at).collect();
    broken.dedup();
    // Only the blocks with a break are read for their spellings, which spares most of a book.
    let broken = broken.into_iter().filter_map(|index| blocks.get(index));
    let prose = broken.filter(|block| block.kind != BlockKind::Line);
    let lines_of = |range: Range<usize>| {
        line_ranges(text, range).map(|line| trim(text, line)).filter(|line| !line.is_empty())
    };
    let lines: Vec<Vec<Range<usize>>> =
        prose.map(|block| lines_of(block.range.clone()).collect()).collect();
    let all: Vec<&str> = lines.iter().flatten().map(|line| &text[line.clone()]).collect();
    let spellings = Spellings::new(&all, text.len());

    let mut gaps = Vec::new();
    for [line, next] in lines.iter().flat_map(|lines| lines.array_windows()) {
        let (current, following) = (&text[line.clone()], &text[next.clone()]);
        let is_broken = |rest: &&str| {
            rest.ends_with(char::is_alphabetic) && following.starts_with(char::is_alphabetic)
        };
        let (kept, gap) = match current.strip_suffix(['-', NOT_SIGN, '\u{AD}']).filter(is_broken) {
            Some(_) if current.ends_with('-') => spellings.line_end(current, following),
            Some(unbroken) => (unbroken, ""),
            None => continue,
        };
        if gap.is_empty() {
            gaps.push(line.start + kept.len()..next.start);
        }
    }
    gaps.into_iter().for_each(|gap| document.text_mut().replace(gap, ""));
}
