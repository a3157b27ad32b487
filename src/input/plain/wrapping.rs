//! Telling a line end that the writer meant from one that only wraps the text.
//!
//! Wrapping fills each line, so a break was meant if the next word would have fitted before it.

use std::cell::OnceCell;

use super::logs::opens_entry;
use crate::document::headings::{hash_level, is_contents_entry, is_title_case};
use crate::input::wording::{dangles, ends_clause};
use crate::support::typography::{ends_in_stop, is_unspaced, list_marker};

/// No one wraps text wider than this many characters.
const WIDEST_WRAP_CHARS: usize = 200;
/// Lines that are all narrower than this were not wrapped to fill a page.
const NARROWEST_WRAP_CHARS: usize = 36;
/// How many lines down the next item of a list is looked for.
const MOST_ITEM_LINES: usize = 8;
/// A line that the next word would not fill past this share was ended on purpose.
const FULL_LINE_SHARE: f64 = 0.8;
/// The same in text without capitals, where nothing else shows that a block starts.
const FULL_LINE_SHARE_IN_LOWER_CASE: f64 = 0.5;
/// A first line that is this much wider than all below it was not wrapped with them.
const TITLE_OVERHANG_CHARS: usize = 15;
/// Fewer lines than this are a log only if they start as one.
const FEWEST_LONG_LOG_LINES: usize = 30;

pub(super) struct Line<'a> {
    pub text: &'a str,
    pub start: usize,
    pub indent: usize,
}

impl Line<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    fn width(&self) -> usize {
        self.indent + self.text.chars().count()
    }
}

/// Consecutive lines, with what is known of how they were wrapped.
pub(super) struct Wrapping<'a> {
    lines: &'a [Line<'a>],
    width: OnceCell<usize>,
    most_bytes: usize,
    most_indented_bytes: usize,
    /// Each line opens with a capital and none ends in a stop: notes, an address, a menu.
    is_unmarked_list: bool,
    /// Several of the lines open an entry of a log.
    pub is_log: bool,
}

impl<'a> Wrapping<'a> {
    pub fn new(lines: &'a [Line<'a>]) -> Self {
        let is_bare = |line: &Line| {
            line.text.starts_with(char::is_uppercase)
                && line.text.ends_with(char::is_alphanumeric)
                && line.text.contains(char::is_lowercase)
                && !dangles(line.text)
        };
        let most_bytes = lines.iter().map(|line| line.text.len()).max().unwrap_or(0);
        let is_long_title = || {
            most_bytes >= NARROWEST_WRAP_CHARS
                && lines.len() == 3
                && lines.iter().all(|line| is_title_case(line.text))
        };
        let is_unmarked_list = lines.len() >= 3 && lines.iter().all(is_bare) && !is_long_title();
        let most_indented_bytes =
            most_bytes + lines.iter().map(|line| line.indent).max().unwrap_or(0);
        let opens = |line: &&Line| opens_entry(line.text);
        let is_log = (lines.len() >= FEWEST_LONG_LOG_LINES
            || lines.iter().take(2).any(|line| opens(&line)))
            && lines.iter().filter(opens).nth(1).is_some();
        Self {
            lines,
            width: OnceCell::new(),
            most_bytes,
            most_indented_bytes,
            is_unmarked_list,
            is_log,
        }
    }

    /// Whether line `next` starts a block, given that the current one began at line `first`.
    pub fn starts_block(&self, first: usize, next: usize) -> bool {
        let (opening, before, line) =
            (&self.lines[first], &self.lines[next - 1], &self.lines[next]);
        let is_alone = first + 1 == next;
        if self.is_log && self.starts_entry(first, next) {
            return true;
        }
        // Most lines follow a full one in the middle of a paragraph, and start with a word.
        let is_full = before.text.len() * 10 >= self.most_bytes * 9
            && self.most_bytes <= WIDEST_WRAP_CHARS
            && !before.text.ends_with(['.', '?', '!', '"']);
        let start = line.text.as_bytes().get(..2);
        let starts_with_word = start.is_some_and(|start| start.iter().all(u8::is_ascii_alphabetic));
        if !is_alone && is_full && !self.is_unmarked_list && starts_with_word {
            return false;
        }
        if self.is_unmarked_list
            || hash_level(line.text).or(hash_level(before.text)).is_some()
            || is_contents_entry(before.text)
        {
            return true;
        }
        if let Some(marker) = list_marker(line.text) {
            return self.starts_item(first, next, marker);
        }
        if line.text.starts_with(char::is_lowercase) {
            // Only text without capitals can start a block in lower case.
            return is_alone
                && !before.text.contains(char::is_uppercase)
                && !dangles(before.text)
                && self.has_room_for(next, FULL_LINE_SHARE_IN_LOWER_CASE);
        }
        if line.indent > opening.indent && list_marker(opening.text).is_some()
            || dangles(before.text)
        {
            return false;
        }
        // A program reports each step in the same words.
        let opens_alike = || before.text.split(' ').next() == line.text.split(' ').next();
        self.has_room_for(next, FULL_LINE_SHARE)
            || is_alone
                && before.text.ends_with(|c: char| c == ')' || c.is_ascii_digit())
                && opens_alike()
            || before.width() > WIDEST_WRAP_CHARS
            || self.is_short_between_sentences(next)
            || is_alone && self.is_full_width_title(first)
    }

    /// In a log, whether line `next` opens an entry, or is a line of a trace below one.
    fn starts_entry(&self, first: usize, next: usize) -> bool {
        let (before, line) = (self.lines[next - 1].text, self.lines[next].text);
        if opens_entry(line) {
            return !dangles(before) || first + 1 == next && opens_entry(before);
        }
        let is_wrapped = dangles(before)
            || before.len() >= NARROWEST_WRAP_CHARS
                && before.ends_with(char::is_alphabetic)
                && line.split(' ').next().is_some_and(|word| word.chars().all(char::is_lowercase))
                && !line.ends_with(')');
        !is_wrapped && !ends_in_stop(line) && (first > 0 || opens_entry(self.lines[first].text))
    }

    /// Whether the `marker` that opens line `next` starts an item. Wrapping can also put a dash, or
    /// the `2.` of `Fig. 2.`, at the start of a line.
    fn starts_item(&self, first: usize, next: usize, marker: &str) -> bool {
        let (before, line, below) =
            (&self.lines[next - 1], &self.lines[next], &self.lines[next + 1..]);
        let ends_alike = |found: &str| found.chars().last() == marker.chars().last();
        let is_sibling = |line: &Line| list_marker(line.text).is_some_and(ends_alike);
        if is_sibling(&self.lines[first])
            || below.first().is_some_and(is_sibling)
            || !marker.is_ascii()
        {
            return true;
        }
        // Statutes lead into a list with two hyphens.
        let is_announced =
            ends_in_stop(before.text) || ends_clause(before.text) || before.text.ends_with("--");
        let may_be_wrapped = self.fill(next) > 1.0
            && (NARROWEST_WRAP_CHARS..=WIDEST_WRAP_CHARS).contains(&self.width())
            && line.indent == before.indent
            && !below.iter().take(MOST_ITEM_LINES).any(is_sibling);
        self.has_room_for(next, FULL_LINE_SHARE) || is_announced && !may_be_wrapped
    }

    /// A short line without a stop, after a sentence has ended.
    fn is_short_between_sentences(&self, index: usize) -> bool {
        index + 1 < self.lines.len()
            && ends_in_stop(self.lines[index - 1].text)
            && !ends_in_stop(self.lines[index].text)
            && self.has_room_for(index + 1, FULL_LINE_SHARE)
    }

    /// Whether a full line is a title: it is in title case, or far wider than the lines below.
    fn is_full_width_title(&self, index: usize) -> bool {
        let (title, below) = (&self.lines[index], &self.lines[index + 1..]);
        let overhangs = index == 0
            && below.len() > 1
            && below.iter().all(|line| line.width() + TITLE_OVERHANG_CHARS < title.width());
        !ends_in_stop(title.text)
            && (overhangs
                || is_title_case(title.text)
                    && !is_title_case(below[0].text)
                    && (self.fill(index + 1) <= 1.0 || self.width() < NARROWEST_WRAP_CHARS))
    }

    /// Whether the line before `next`, with the first word of `next` added, would still fill less
    /// than `share` of the width.
    fn has_room_for(&self, next: usize, share: f64) -> bool {
        // No line has more characters than bytes. Comparing with that bound first rules out most
        // lines without measuring the width of the whole paragraph.
        let widest = self.most_indented_bytes.max(NARROWEST_WRAP_CHARS) as f64;
        self.lines[next - 1].width() as f64 / widest < share && self.fill(next) < share
    }

    /// How full the line before `next` would be with the first word of `next` added.
    fn fill(&self, next: usize) -> f64 {
        let word = self.lines[next].text.chars();
        let word = word.take_while(|&c| c != ' ' && !is_unspaced(c)).count();
        (self.lines[next - 1].width() + 1 + word) as f64 / self.width() as f64
    }

    /// The width of a full line. The widest eighth of the lines is ignored, and so is a line that
    /// could not be wrapped, such as a URL.
    fn width(&self) -> usize {
        *self.width.get_or_init(|| {
            let can_wrap = |line: &&Line| line.text.contains(|c| c == ' ' || is_unspaced(c));
            let mut widths: Vec<usize> =
                self.lines.iter().filter(can_wrap).map(Line::width).collect();
            match widths.len() {
                0 => NARROWEST_WRAP_CHARS,
                count => *widths.select_nth_unstable(count - 1 - count / 8).1,
            }
        })
    }
}
