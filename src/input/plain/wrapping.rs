//! Telling a line end that the writer meant from one that only wraps the text.
//!
//! Wrapping fills each line, so a break was meant if the next word would have fitted before it.

use std::cell::OnceCell;

use crate::document::headings::{hash_level, is_title_case};
use crate::support::typography::{ends_in_stop, is_unspaced, list_marker};

/// No one wraps text wider than this many characters.
const WIDEST_WRAP: usize = 200;
/// Lines that are all narrower than this were not wrapped to fill a page.
const NARROWEST_WRAP: usize = 36;
/// How many lines down the next item of a list is looked for.
const LONGEST_ITEM: usize = 8;
/// A line that the next word would not fill past this share was ended on purpose.
const MEANT_FILL: f64 = 0.8;
/// Without capitals to go by, the line has to be emptier.
const MEANT_FILL_IN_LOWER_CASE: f64 = 0.5;
/// A first line that is this much wider than all below it was not wrapped with them.
const OVERHANG: usize = 15;
/// Words that no title or sentence ends in.
const DANGLING_WORDS: [&str; 20] = [
    "a", "an", "and", "as", "at", "by", "for", "from", "in", "is", "of", "or", "that", "the", "to",
    "with", "Dr.", "Mr.", "Mrs.", "Ms.",
];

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

    /// Whether the line stops where no title or sentence could.
    fn dangles(&self) -> bool {
        let last =
            &self.text[self.text.bytes().rposition(|byte| byte == b' ').map_or(0, |at| at + 1)..];
        self.text.ends_with([',', '-', '¬', '(', '，', '、']) || DANGLING_WORDS.contains(&last)
    }
}

/// Consecutive lines, with what is known of how they were wrapped.
pub(super) struct Wrapping<'a> {
    lines: &'a [Line<'a>],
    width: OnceCell<usize>,
    most_bytes: usize,
    most_indented_bytes: usize,
    /// Each line opens with a capital and none ends in a stop: notes, an address, a menu.
    is_bare_list: bool,
}

impl<'a> Wrapping<'a> {
    pub fn new(lines: &'a [Line<'a>]) -> Self {
        let is_bare = |line: &Line| {
            line.text.starts_with(char::is_uppercase)
                && line.text.ends_with(char::is_alphanumeric)
                && line.text.contains(char::is_lowercase)
                && !line.dangles()
        };
        let most_bytes = lines.iter().map(|line| line.text.len()).max().unwrap_or(0);
        let is_long_title = || {
            most_bytes >= NARROWEST_WRAP
                && lines.len() == 3
                && lines.iter().all(|line| is_title_case(line.text))
        };
        let is_bare_list = lines.len() >= 3 && lines.iter().all(is_bare) && !is_long_title();
        let most_indented_bytes =
            most_bytes + lines.iter().map(|line| line.indent).max().unwrap_or(0);
        Self { lines, width: OnceCell::new(), most_bytes, most_indented_bytes, is_bare_list }
    }

    /// Whether line `next` starts a block, given that the current one began at line `first`.
    pub fn starts_block(&self, first: usize, next: usize) -> bool {
        let (opening, before, line) =
            (&self.lines[first], &self.lines[next - 1], &self.lines[next]);
        let is_alone = first + 1 == next;
        // Most lines follow a full one in the middle of a paragraph, and start with a word.
        let is_full = before.text.len() * 10 >= self.most_bytes * 9
            && self.most_bytes <= WIDEST_WRAP
            && !before.text.ends_with(['.', '?', '!', '"']);
        if !is_alone
            && is_full
            && !self.is_bare_list
            && line
                .text
                .as_bytes()
                .get(..2)
                .is_some_and(|start| start.iter().all(u8::is_ascii_alphabetic))
        {
            return false;
        }
        if self.is_bare_list || hash_level(line.text).or(hash_level(before.text)).is_some() {
            return true;
        }
        if let Some(marker) = list_marker(line.text) {
            return self.starts_item(first, next, marker);
        }
        if line.text.starts_with(char::is_lowercase) {
            // Only text without capitals can start a block in lower case.
            return is_alone
                && !before.text.contains(char::is_uppercase)
                && !before.dangles()
                && self.is_filled_below(next, MEANT_FILL_IN_LOWER_CASE);
        }
        if line.indent > opening.indent && list_marker(opening.text).is_some() || before.dangles() {
            return false;
        }
        self.is_filled_below(next, MEANT_FILL)
            || before.width() > WIDEST_WRAP
            || self.is_short_between_sentences(next)
            || is_alone && self.is_set_apart_by_capitals(first)
    }

    /// Wrapping also puts a dash, or the `2.` of `Fig. 2.`, at the start of a line.
    fn starts_item(&self, first: usize, next: usize, marker: &str) -> bool {
        let (before, line, below) =
            (&self.lines[next - 1], &self.lines[next], &self.lines[next + 1..]);
        let is_sibling = |other: &Line| {
            list_marker(other.text).is_some_and(|its| its.chars().last() == marker.chars().last())
        };
        if is_sibling(&self.lines[first])
            || below.first().is_some_and(is_sibling)
            || !marker.is_ascii()
        {
            return true;
        }
        let is_announced = ends_in_stop(before.text)
            || [":", ";", "--", "; and", "; or"].iter().any(|end| before.text.ends_with(end));
        let may_be_wrapped = self.fill(next) > 1.0
            && (NARROWEST_WRAP..=WIDEST_WRAP).contains(&self.width())
            && line.indent == before.indent
            && !below.iter().take(LONGEST_ITEM).any(is_sibling);
        self.is_filled_below(next, MEANT_FILL) || is_announced && !may_be_wrapped
    }

    /// A short line without a stop, after a sentence has ended.
    fn is_short_between_sentences(&self, index: usize) -> bool {
        index + 1 < self.lines.len()
            && ends_in_stop(self.lines[index - 1].text)
            && !ends_in_stop(self.lines[index].text)
            && self.is_filled_below(index + 1, MEANT_FILL)
    }

    /// A title may be as wide as the text below it; then its capitals give it away.
    fn is_set_apart_by_capitals(&self, index: usize) -> bool {
        let (title, below) = (&self.lines[index], &self.lines[index + 1..]);
        let overhangs = index == 0
            && below.len() > 1
            && below.iter().all(|line| line.width() + OVERHANG < title.width());
        !ends_in_stop(title.text)
            && (overhangs
                || is_title_case(title.text)
                    && !is_title_case(below[0].text)
                    && (self.fill(index + 1) <= 1.0 || self.width() < NARROWEST_WRAP))
    }

    fn is_filled_below(&self, next: usize, share: f64) -> bool {
        // No width is more than its bytes, so most lines are seen to be full without measuring all.
        let widest = self.most_indented_bytes.max(NARROWEST_WRAP) as f64;
        self.lines[next - 1].width() as f64 / widest < share && self.fill(next) < share
    }

    /// How full the line before `next` would be with the first word of `next` added.
    fn fill(&self, next: usize) -> f64 {
        let word = self.lines[next].text.chars();
        let word = word.take_while(|&c| c != ' ' && !is_unspaced(c)).count();
        (self.lines[next - 1].width() + 1 + word) as f64 / self.width() as f64
    }

    /// The width of a full line. The widest few are left out, as is a lone address.
    fn width(&self) -> usize {
        *self.width.get_or_init(|| {
            let can_wrap = |line: &&Line| line.text.contains(|c| c == ' ' || is_unspaced(c));
            let mut widths: Vec<usize> =
                self.lines.iter().filter(can_wrap).map(Line::width).collect();
            match widths.len() {
                0 => NARROWEST_WRAP,
                count => *widths.select_nth_unstable(count - 1 - count / 8).1,
            }
        })
    }
}
