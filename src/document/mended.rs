//! A text with some bytes overwritten, so that it reads on across a broken word, a quotation mark
//! or a page's foot. No offset moves, and the original can be put back.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use crate::support::typography::fold_spaces;

/// Padding of one, two and three bytes, which is never printed. Unicode lets the last two stand
/// inside a word.
const PADDING: [char; 3] = ['\0', '\u{AD}', '\u{2060}'];

#[derive(Debug, Clone, Default)]
pub(crate) struct MendedText {
    /// The text with the overwritten bytes, which is what gets split into sentences.
    pub read: String,
    /// The offset and the original text of each overwritten range, the earliest change first.
    overwritten: Vec<(usize, Box<str>)>,
    is_padded: bool,
    original: OnceLock<String>,
}

impl From<String> for MendedText {
    fn from(read: String) -> Self {
        Self { read, ..Self::default() }
    }
}

impl PartialEq for MendedText {
    fn eq(&self, other: &Self) -> bool {
        (&self.read, &self.overwritten) == (&other.read, &other.overwritten)
    }
}

impl MendedText {
    pub fn original(&self) -> &str {
        if self.overwritten.is_empty() {
            return &self.read;
        }
        self.original.get_or_init(|| {
            let mut original = self.read.clone();
            for (start, text) in self.overwritten.iter().rev() {
                original.replace_range(*start..start + text.len(), text);
            }
            original
        })
    }

    /// Drops the line end that the text ends in, also from what was overwritten.
    #[cfg(feature = "mail")]
    pub fn drop_last_line_end(&mut self) {
        let end = self.read.len();
        self.read.pop();
        for (_, text) in
            self.overwritten.iter_mut().filter(|(start, text)| start + text.len() == end)
        {
            *text = text.strip_suffix('\n').unwrap_or(text).into();
        }
    }

    /// Overwrites `range` with spaces.
    pub fn blank(&mut self, range: Range<usize>) {
        self.overwrite(range.clone(), &" ".repeat(range.len()));
    }

    /// Takes `range` out of what is read, without parting the word or the stop that it touches.
    pub fn hide(&mut self, range: Range<usize>) {
        let is_joined = |side: Option<char>| side.is_some_and(|c| !c.is_whitespace());
        let (before, after) = (&self.read[..range.start], &self.read[range.end..]);
        if is_joined(before.chars().next_back()) && is_joined(after.chars().next()) {
            self.replace(range, "");
        } else {
            self.blank(range);
        }
    }

    /// Overwrites `range` with `text`, unless that is longer.
    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        let Some(spare) = range.len().checked_sub(text.len()) else { return };
        let padding: String = match spare {
            _ if text.ends_with(char::is_whitespace) => " ".repeat(spare),
            1 => PADDING[0].into(),
            _ => {
                let odd = (spare % 2 == 1).then_some(PADDING[2]);
                std::iter::repeat_n(PADDING[1], spare / 2 - spare % 2).chain(odd).collect()
            }
        };
        self.is_padded = true;
        self.overwrite(range, &(text.to_owned() + &padding));
    }

    fn overwrite(&mut self, range: Range<usize>, text: &str) {
        self.overwritten.push((range.start, self.read[range.clone()].into()));
        self.read.replace_range(range, text);
    }

    /// A part of [`Self::read`] without its padding.
    #[inline]
    pub fn unpadded<'a>(&self, part: &'a str) -> Cow<'a, str> {
        let may_have_padding = || memchr::memchr3(0, 0xAD, 0x81, part.as_bytes()).is_some();
        if self.is_padded && may_have_padding() {
            part.replace(PADDING, "").into()
        } else {
            part.into()
        }
    }

    /// A part of [`Self::read`] as a summary gives it.
    pub fn printed<'a>(&self, part: &'a str) -> Cow<'a, str> {
        match self.unpadded(part) {
            Cow::Borrowed(part) => fold_spaces(part),
            Cow::Owned(part) => fold_spaces(part.trim()).into_owned().into(),
        }
    }
}
