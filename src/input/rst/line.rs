//! What a line of reStructuredText shows by itself.

use crate::input::lines::indent_columns;
use crate::support::roman;
use crate::support::typography::is_item_number;

/// `|` opens a line of verse.
const BULLETS: [&str; 5] = ["*", "-", "+", "•", "|"];
/// An underline of this length counts even below a longer title.
const SHORTEST_RULE_CHARS: usize = 4;
const MOST_TERM_WORDS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub indent: usize,
    /// Without the white space around it.
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn new(raw: &'a str) -> Self {
        Self { indent: indent_columns(raw), text: raw.trim() }
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub fn may_be_term(&self) -> bool {
        self.text.split(' ').nth(MOST_TERM_WORDS).is_none() && !self.text.ends_with(['.', ':', ','])
    }

    /// The sign that the line repeats, if it is nothing else.
    fn rule(&self) -> Option<char> {
        let sign = self.text.chars().next().filter(char::is_ascii_punctuation)?;
        self.text.chars().all(|c| c == sign).then_some(sign)
    }

    pub fn is_transition(&self) -> bool {
        self.text.len() >= SHORTEST_RULE_CHARS && self.rule().is_some()
    }

    pub fn is_table_border(&self) -> bool {
        let is_made_of = |signs: &str| self.text.chars().all(|c| signs.contains(c));
        (self.text.starts_with("+-") || self.text.starts_with("+=")) && is_made_of("+-=")
            || self.text.contains("= ") && is_made_of("= ")
    }

    /// The name in `:name:`, in a list of fields or options, and what follows it.
    pub fn field(&self) -> Option<(&'a str, &'a str)> {
        let (name, value) = self.text.strip_prefix(':')?.split_once(':')?;
        (!name.is_empty() && (value.is_empty() || value.starts_with(' '))).then_some((name, value))
    }

    /// The options that open an item of an option list, such as `-a, --all`, and what follows them.
    pub fn options(&self) -> Option<(&'a str, &'a str)> {
        let name = self.text.strip_prefix("--").or_else(|| self.text.strip_prefix('-'))?;
        let (options, text) = self.text.split_once("  ")?;
        name.starts_with(char::is_alphanumeric).then(|| (options, text.trim_start()))
    }

    /// The number or letter that opens the line, if it is an item of an enumerated list.
    pub fn enumerator(&self) -> Option<&'a str> {
        Some(self.text.split_once(' ')?.0).filter(|marker| is_enumerator(marker))
    }

    /// The text of an item, which may open a list within a list, and where that starts.
    pub fn without_markers(mut self) -> Self {
        while let Some(item) = self.without_marker() {
            self = item;
        }
        self
    }

    /// What follows the first marker, if there is one.
    pub fn without_marker(self) -> Option<Self> {
        let (marker, rest) = self.text.split_once(' ').unwrap_or((self.text, ""));
        let text = rest.trim_start();
        (BULLETS.contains(&marker) || is_enumerator(marker) && !rest.is_empty())
            .then(|| Self { indent: self.indent + self.text.len() - text.len(), text })
    }
}

/// `1.`, `#.`, `a)` or `(iv)`. `A.` is more often an initial.
fn is_enumerator(marker: &str) -> bool {
    let Some(label) = marker.strip_suffix(['.', ')']) else { return false };
    let label = label.strip_prefix('(').unwrap_or(label);
    match label.as_bytes() {
        [b'#' | b'a'..=b'z'] => true,
        [b'A'..=b'Z'] => marker.ends_with(')'),
        digits => is_item_number(digits) || roman::is_small_lowercase(label),
    }
}

/// The title that opens `lines`: its text, its rule's sign and whether that is also above it,
/// and how many lines it takes.
pub(super) fn title<'a>(lines: &[Line<'a>]) -> Option<(&'a str, (char, bool), usize)> {
    let underline = |title: &Line, below: &Line| {
        let is_long_enough =
            below.is_transition() || below.text.len() >= title.text.chars().count();
        below.rule().filter(|_| is_long_enough && !title.is_blank() && title.rule().is_none())
    };
    match lines {
        [above, title, below, ..] if above.rule().is_some() && above.rule() == below.rule() => {
            Some((title.text, (underline(title, below)?, true), 3))
        }
        [title, below, ..] if title.indent == below.indent => {
            Some((title.text, (underline(title, below)?, false), 2))
        }
        _ => None,
    }
}

pub(super) fn joined(lines: &[Line]) -> String {
    lines.iter().map(|line| line.text).collect::<Vec<_>>().join(" ")
}

/// `lines` with their indents and their ends.
pub(super) fn verbatim(lines: &[Line]) -> String {
    lines.iter().map(|line| " ".repeat(line.indent) + line.text + "\n").collect()
}
