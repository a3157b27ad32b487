//! Finding the heading that each bookmark points to.

use std::ops::Range;

use super::bookmarks::Bookmark;
use super::budget::Budget;
use super::labels::is_label;
use super::lines::Line;
use crate::document::headings::is_bare_number;
use crate::document::{BlockKind, DEEPEST_LEVEL};
use crate::support::error::Result;

const MOST_HEADING_LINES: usize = 5;
/// The most words that number a heading, as in "Appendix A:".
const MOST_LABEL_WORDS: usize = 2;
/// How far above the place that is pointed to a heading's baseline may be, and how far below it
/// a heading is that is told by that place alone, as multiples of its size.
const MOST_ABOVE: f32 = 2.0;
const MOST_BELOW: f32 = 5.0;
const LINE_WORK: usize = 8;

#[derive(Clone)]
struct Place {
    page: usize,
    /// Empty if the page does not print the heading.
    lines: Range<usize>,
    /// Where the heading ends in its last line, if text runs on there.
    end: Option<usize>,
}

/// Labels the lines of headings, and tells whether it did. It does not if most bookmarks name no
/// line, as those of a scan or of a bundle of files may not.
pub(super) fn mark(
    bookmarks: &[Bookmark],
    pages: &mut [Vec<Line>],
    body_size: f32,
    budget: &Budget,
) -> Result<bool> {
    let stands_out = |line: &Line| line.stands_out(body_size);
    let mut is_taken: Vec<Vec<bool>> =
        pages.iter().map(|lines| lines.iter().map(|line| line.kind.is_some()).collect()).collect();
    let mut places = Vec::new();
    for bookmark in bookmarks {
        // A heading may have been pushed to the next page after its place was noted.
        let near = bookmark.page..pages.len().min(bookmark.page + 2);
        let lines: usize = pages[near.clone()].iter().map(Vec::len).sum();
        budget.work.spend(lines * (LINE_WORK + bookmark.title.len()))?;
        let place = near
            .into_iter()
            .find_map(|page| by_title(bookmark, page, &pages[page], &is_taken[page], stands_out));
        place.iter().for_each(|place| is_taken[place.page][place.lines.clone()].fill(true));
        places.push(place);
    }
    if bookmarks.len() < 2 || 2 * places.iter().flatten().count() < bookmarks.len() {
        return Ok(false);
    }
    // The first level is left to the title, unless a bookmark is that or the levels would run out.
    let has_root = bookmarks.iter().filter(|bookmark| bookmark.depth == 1).count() == 1;
    let is_deep = bookmarks.iter().any(|bookmark| bookmark.depth >= DEEPEST_LEVEL);
    let mut headings = Vec::new();
    for (bookmark, place) in bookmarks.iter().zip(places) {
        let (lines, is_taken) = (&pages[bookmark.page], &mut is_taken[bookmark.page]);
        headings.push((
            place.unwrap_or_else(|| by_height(bookmark, lines, is_taken, stands_out)),
            bookmark,
        ));
    }
    // From the last on, so that a line that is added moves none that is still to be found.
    headings.sort_by_key(|(place, _)| (place.page, place.lines.start, place.lines.end));
    for (Place { page, lines: mut range, end }, bookmark) in headings.into_iter().rev() {
        let lines = &mut pages[page];
        if range.is_empty() {
            let (text, page) = (bookmark.title.clone(), page as u32 + 1);
            lines.insert(range.start, Line { text, page, size: body_size, ..Line::default() });
            range.end += 1;
        } else if let Some(end) = end.filter(|_| !stands_out(&lines[range.end - 1])) {
            let last = &mut lines[range.end - 1];
            let rest = Line { text: last.text.split_off(end).trim_start().into(), ..last.clone() };
            lines.insert(range.end, rest);
        }
        let kind =
            BlockKind::Heading(bookmark.depth.saturating_add(u8::from(!has_root && !is_deep)));
        range.clone().for_each(|index| lines[index].label(kind, index == range.start));
    }
    Ok(true)
}

fn is_below(bookmark: &Bookmark, line: &Line) -> bool {
    bookmark.top.is_none_or(|top| line.y < top + MOST_ABOVE * line.size)
}

/// The best of the lines that read as the bookmark's title, whatever number either has.
fn by_title(
    bookmark: &Bookmark,
    page: usize,
    lines: &[Line],
    is_taken: &[bool],
    stands_out: impl Fn(&Line) -> bool,
) -> Option<Place> {
    let titles = unlabelled(&bookmark.title).map(|title| letters(title).map(|(_, c)| c).collect());
    let titles: Vec<Vec<char>> = titles.filter(|title: &Vec<char>| !title.is_empty()).collect();
    let place_at = |start: usize| {
        let free =
            is_taken[start..].iter().take(MOST_HEADING_LINES).take_while(|taken| !**taken).count();
        let rest = lines[start..start + free].split_first()?.1;
        let read = |title: &Vec<char>| {
            unlabelled(&lines[start].text).find_map(|first| reads_as(title, first, rest))
        };
        let (count, left_over) = titles.iter().find_map(read)?;
        let end = (left_over > 0).then(|| lines[start + count - 1].text.len() - left_over);
        Some(Place { page, lines: start..start + count, end })
    };
    let is_likely = |place: &Place| {
        let line = &lines[place.lines.start];
        let is_at_place = bookmark.top.is_none_or(|top| top - line.y < MOST_BELOW * line.size);
        place.end.is_none() || page == bookmark.page && is_below(bookmark, line) && is_at_place
    };
    let rank = |place: &Place| {
        let line = &lines[place.lines.start];
        let top = bookmark.top.filter(|_| page == bookmark.page);
        let distance = top.map_or(-line.size, |top| (top - line.y).abs());
        (!is_below(bookmark, line), place.end.is_some(), distance as i32, !line.is_bold)
    };
    let mut place = (0..lines.len()).filter_map(place_at).filter(is_likely).min_by_key(rank)?;
    // "Chapter 4" may stand above its title, on one line or on two.
    let start = place.lines.start;
    let is_number = |&from: &usize| {
        let words: Vec<&str> = lines[from..start].iter().map(|line| line.text.as_str()).collect();
        from < start
            && !is_taken[from..start].contains(&true)
            && lines[from..start].iter().all(&stands_out)
            && is_bare_number(&words.join(" "))
    };
    place.lines.start =
        (start.saturating_sub(MOST_LABEL_WORDS)..start).find(is_number).unwrap_or(start);
    Some(place)
}

/// `text`, and what is left of it without the words that may number it.
fn unlabelled(text: &str) -> impl Iterator<Item = &str> {
    let gaps = text.match_indices([' ', '\t', '\u{A0}', '\u{3000}']).take(MOST_LABEL_WORDS);
    let after_label = move |(at, gap): (usize, &str)| {
        is_label(text[..at].trim_end_matches(':')).then(|| &text[at + gap.len()..])
    };
    [text].into_iter().chain(gaps.filter_map(after_label))
}

/// Each letter and digit in lower case, with where it ends.
fn letters(text: &str) -> impl Iterator<Item = (usize, char)> {
    let letters = text.char_indices().filter(|(_, c)| c.is_alphanumeric());
    letters.flat_map(|(at, c)| c.to_lowercase().map(move |lower| (at + c.len_utf8(), lower)))
}

/// If the line `first` and the `rest` start with `title`: how many lines that takes, and how many
/// bytes of other words follow in the last.
fn reads_as(mut title: &[char], first: &str, rest: &[Line]) -> Option<(usize, usize)> {
    letters(first).next()?;
    for (text, count) in [first].into_iter().chain(rest.iter().map(|line| &*line.text)).zip(1..) {
        for (end, letter) in letters(text) {
            title = title.strip_prefix(&[letter])?;
            if title.is_empty() {
                let after = text[end..]
                    .trim_start_matches(|c: char| !c.is_alphanumeric() && !c.is_whitespace());
                let left_over = if after.contains(char::is_alphanumeric) { after.len() } else { 0 };
                return (!after.starts_with(char::is_alphanumeric)).then_some((count, left_over));
            }
        }
    }
    None
}

/// The heading right below the place that is pointed to, or else that place itself.
fn by_height(
    bookmark: &Bookmark,
    lines: &[Line],
    is_taken: &mut [bool],
    stands_out: impl Fn(&Line) -> bool,
) -> Place {
    let start = lines.iter().position(|line| bookmark.top.is_none_or(|top| line.y < top));
    let start = start.unwrap_or(lines.len());
    let is_heading = |&index: &usize| {
        !is_taken[index] && stands_out(&lines[index]) && lines[index].size == lines[start].size
    };
    let count = (start..lines.len()).take(MOST_HEADING_LINES).take_while(is_heading).count();
    // The place may be within a heading that another bookmark has.
    let start = start + is_taken[start..].iter().take_while(|taken| **taken).count();
    is_taken[start..start + count].fill(true);
    Place { page: bookmark.page, lines: start..start + count, end: None }
}
