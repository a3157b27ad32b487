//! What a PDF prints around its text: running heads and page numbers.

use foldhash::HashMap;

use super::lines::Line;
use crate::document::headings::LARGE_SIZE;
use crate::document::{Aside, BlockKind};
use crate::input::wording::has_clause_length;
use crate::language::cues::PAGE_NUMBER_WORDS;
use crate::support::roman;
use crate::support::typography::ends_in_stop;

/// How many rows at the top and at the bottom of a page can be furniture.
const EDGE_ROWS: usize = 5;
/// More lines that repeat on a page are a letterhead or a form.
const MOST_HEAD_LINES: usize = 3;
/// Lines recur if their heights round to the same multiple of this, in points.
const HEIGHT_STEP: f32 = 4.0;
/// Baselines that are closer, in points, are one row.
const ROW_TOLERANCE: f32 = 2.0;
/// A running head is on this many pages, if the document has that many, within this many of one.
const FEWEST_PAGES: usize = 3;
const PAGE_REACH: u32 = 4;
/// Running heads stand at one height on more than one in this many pages.
const MOST_PAGES_PER_HEAD: usize = 3;
/// The distance between baselines that parts a line from the body, as a multiple of its size.
const MARGIN_GAP: f32 = 1.7;
const LONGEST_HEAD_BYTES: usize = 400;
const MOST_NUMBERS: usize = 8;
const MOST_EDGE_LINES: usize = 32;
/// Running heads of two lines line up as a table does. More rows are one.
const MOST_HEAD_ROWS: usize = 2;

/// What the copies of a running head have in common.
#[derive(PartialEq, Eq, Hash)]
struct Key<'a> {
    /// Its text before and after its page number. Both are empty for the number alone.
    text: [&'a str; 2],
    /// How far that number is from the page's place in the file.
    offset: Option<i64>,
    height: i32,
}

/// What a part of a line at a page's edge is, from the least sure to be furniture.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Part {
    Text,
    /// A word and a number that goes up with the pages, as in "Invoice 12". It may be no head.
    Counted,
    Repeated,
    PageNumber,
}

/// The pages that have each key, in order.
struct Copies<'a> {
    pages: HashMap<Key<'a>, Vec<u32>>,
    page_count: usize,
    body_size: f32,
}

/// Removes page numbers, and the lines that recur at one height near the edges of pages. What only
/// looks like a running head becomes an aside.
pub(super) fn remove(pages: &mut [Vec<Line>], body_size: f32) {
    let edges: Vec<Vec<(usize, bool)>> = pages.iter().map(|lines| at_edges(lines)).collect();
    let edge_lines = || {
        let of_page =
            |page: usize| edges[page].iter().map(move |&(index, alone)| (page, index, alone));
        (0..pages.len()).flat_map(of_page)
    };
    let mut copies = Copies { pages: HashMap::default(), page_count: pages.len(), body_size };
    for line in edge_lines().map(|(page, index, _)| &pages[page][index]) {
        for key in line.text.split('\t').flat_map(|part| keys(part, line)) {
            let pages = copies.pages.entry(key).or_default();
            pages.extend((pages.last() != Some(&line.page)).then_some(line.page));
        }
    }
    let (mut judged, mut pages_by_height) = (Vec::new(), HashMap::<i32, usize>::default());
    let mut repeated_lines = vec![0; pages.len()];
    for (page, index, is_alone) in edge_lines() {
        let line = &pages[page][index];
        let parts = line.text.split('\t').map(|part| copies.judge(part, line, is_alone));
        let (least, most) =
            parts.fold((Part::PageNumber, Part::Text), |(a, b), part| (a.min(part), b.max(part)));
        *pages_by_height.entry(height(line)).or_default() += usize::from(most > Part::Text);
        repeated_lines[page] += usize::from(least == Part::Repeated);
        judged.push((page, index, least, most, least == Part::Repeated && copies.is_first(line)));
    }
    for (page, index, least, most, is_first) in judged.into_iter().rev() {
        let line = &pages[page][index];
        // The head of a short chapter does not repeat, but stands where the others do.
        let is_among_heads = pages_by_height[&height(line)] >= FEWEST_PAGES.max(pages.len() / 2)
            && line.size < LARGE_SIZE * body_size;
        // A sentence or a letterhead says something, so its first copy stays.
        let is_sentence = ends_in_stop(&line.text) && has_clause_length(&line.text);
        let is_kept = is_first && (is_sentence || repeated_lines[page] > MOST_HEAD_LINES);
        // What only a few pages repeat may be the text of a slide that is built up in steps.
        let is_usual = pages_by_height[&height(line)] * MOST_PAGES_PER_HEAD > pages.len();
        if least == Part::Repeated && is_first && !is_usual {
            continue;
        }
        if least == Part::PageNumber
            || least == Part::Repeated && is_usual && !is_kept
            || is_among_heads && most == Part::PageNumber
        {
            pages[page].remove(index);
        } else if least > Part::Text || is_among_heads && most > Part::Text {
            pages[page][index].label(BlockKind::Aside(Aside::Furniture), true);
        }
    }
}

fn height(line: &Line) -> i32 {
    (line.y / HEIGHT_STEP).round() as i32
}

/// The key of a `part` of `line` as it stands, and one for each number that could be its page's.
fn keys<'a>(part: &'a str, line: &Line) -> impl Iterator<Item = Key<'a>> {
    let (height, page) = (height(line), i64::from(line.page));
    let digits = part
        .split(|c: char| !c.is_ascii_digit())
        .filter_map(|run| Some((run, run.parse::<u32>().ok()?)));
    let numerals = part
        .split(|c: char| !c.is_alphabetic())
        .filter_map(|word| Some((word, roman::value(word)? as u32)));
    let numbered = digits.chain(numerals).take(MOST_NUMBERS).map(move |(number, value)| {
        let start = number.as_ptr().addr() - part.as_ptr().addr();
        let (text, offset) =
            ([&part[..start], &part[start + number.len()..]], Some(i64::from(value) - page));
        let is_bare = words(text).all(|word| PAGE_NUMBER_WORDS.has_in_any_case(word));
        if is_bare {
            Key { text: [""; 2], offset, height: 0 }
        } else {
            Key { text, offset, height }
        }
    });
    numbered.chain([Key { text: [part, ""], offset: None, height }])
}

fn words(texts: [&str; 2]) -> impl Iterator<Item = &str> {
    texts
        .into_iter()
        .flat_map(|text| text.split(|c: char| !c.is_alphanumeric()))
        .filter(|word| !word.is_empty())
}

impl Copies<'_> {
    /// A line `is_alone` if it is the first or the last of its page, with a gap before the body.
    fn judge(&self, part: &str, line: &Line, is_alone: bool) -> Part {
        let is_large = line.size > LARGE_SIZE * self.body_size;
        let judge_key = |key: Key| {
            let pages = &self.pages[&key];
            let [first, end] = [line.page.saturating_sub(PAGE_REACH), line.page + PAGE_REACH + 1]
                .map(|limit| pages.partition_point(|&page| page < limit));
            let recurs = end - first >= self.page_count.clamp(2, FEWEST_PAGES);
            let word_before = key.text[0].trim_end_matches([' ', '.', ':', '#']);
            let is_counted = word_before.ends_with(char::is_alphabetic)
                && !words(key.text).any(|word| {
                    PAGE_NUMBER_WORDS.has_in_any_case(word) && word_before.ends_with(word)
                });
            match key.offset {
                Some(offset)
                    if key.text == [""; 2] && (end - first > 1 || offset == 0 && is_alone) =>
                {
                    Part::PageNumber
                }
                // Large type is a chapter's number or a slide's title, unless most pages have it.
                _ if !recurs
                    || is_large && (key.offset.is_some() || 2 * pages.len() <= self.page_count) =>
                {
                    Part::Text
                }
                Some(_) if is_counted || ends_in_stop(part) => Part::Counted,
                _ => Part::Repeated,
            }
        };
        let is_word = |word: &str| PAGE_NUMBER_WORDS.has_in_any_case(word);
        let says_page = words([part, ""]).next().is_some_and(is_word)
            && words([part, ""]).all(|word| is_word(word) || word.parse::<u32>().is_ok())
            && part.ends_with(char::is_numeric);
        if says_page && is_alone {
            Part::PageNumber
        } else {
            keys(part, line).map(judge_key).max().unwrap_or(Part::Text)
        }
    }

    fn is_first(&self, line: &Line) -> bool {
        let key = line
            .text
            .rsplit('\t')
            .flat_map(|part| keys(part, line))
            .find(|key| key.offset.is_none());
        key.is_some_and(|key| self.pages[&key][0] == line.page)
    }
}

/// The lines that may be furniture, each with whether it stands alone at the very edge.
fn at_edges(lines: &[Line]) -> Vec<(usize, bool)> {
    let mut rows: Vec<f32> =
        lines.iter().filter(|line| line.kind.is_none()).map(|line| line.y).collect();
    rows.sort_by(f32::total_cmp);
    rows.dedup_by(|upper, lower| *upper - *lower < ROW_TOLERANCE);
    let judge = |(index, line): (usize, &Line)| {
        match line.kind {
            // A watermark, or a stamp along the side.
            Some(BlockKind::Data) => return Some((index, false)),
            Some(_) => return None,
            None => {}
        }
        let row = rows.partition_point(|&y| y <= line.y).saturating_sub(1);
        let distance = row.min(rows.len() - 1 - row);
        let inward = match distance {
            EDGE_ROWS.. => return None,
            _ if row == distance => &rows[row..rows.len().min(EDGE_ROWS + 1)],
            _ => &rows[rows.len().saturating_sub(EDGE_ROWS + 1)..=row],
        };
        // The short last line of a paragraph has no gap that parts it from the body.
        let is_set_off =
            inward.array_windows().any(|[lower, upper]| upper - lower > MARGIN_GAP * line.size);
        // The only text of a page could pass for a running head.
        let is_last = distance == 0
            && !ends_in_stop(&line.text)
            && (rows.len() > 1 || !has_clause_length(&line.text));
        (is_set_off || is_last).then_some((index, is_set_off && distance == 0))
    };
    let may_be = |(_, line): &(usize, &Line)| {
        line.text.len() <= LONGEST_HEAD_BYTES
            && line.cell.is_none_or(|cell| cell.rows <= MOST_HEAD_ROWS)
    };
    lines.iter().enumerate().filter(may_be).filter_map(judge).take(MOST_EDGE_LINES).collect()
}
