//! Keeping a document's control characters from acting on a terminal.

use std::borrow::Cow;
use std::fmt::Write as _;

use crate::support::scan::{self, is, within};

/// Spells out the control characters other than tabs and line ends, in a way that JSON accepts.
pub fn escape_controls(text: &str) -> Cow<'_, str> {
    escape_where(text, |c, rest| !matches!(c, '\n' | '\t') && !rest.starts_with("\r\n"))
}

/// Spells out every control character, so that a name cannot leave its line.
pub fn escape_line(text: &str) -> Cow<'_, str> {
    escape_where(text, |_, _| true)
}

fn escape_where(text: &str, is_harmful: impl Fn(char, &str) -> bool) -> Cow<'_, str> {
    let may_be_control = |lanes| within(lanes, 0, 0x1F) | is(lanes, 0x7F) | is(lanes, 0xC2);
    if scan::find(text.as_bytes(), 0..text.len(), may_be_control) == text.len() {
        return text.into();
    }
    let controls =
        text.char_indices().filter(|&(at, c)| c.is_control() && is_harmful(c, &text[at..]));
    let (mut escaped, mut done) = (String::new(), 0);
    for (at, c) in controls {
        let _ = write!(escaped, "{}\\u{:04x}", &text[done..at], u32::from(c));
        done = at + c.len_utf8();
    }
    if done == 0 { text.into() } else { (escaped + &text[done..]).into() }
}

/// The start of a sentence, as a label.
pub(super) fn excerpt(text: &str, characters: usize) -> String {
    let end = text.char_indices().nth(characters);
    end.map_or_else(|| text.into(), |(end, _)| format!("{}…", text[..end].trim_end()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_spelled_out_but_line_ends_stay() {
        assert_eq!(
            escape_controls("a\x1b[2J\u{9b}\r\nb\rc\t\n"),
            "a\\u001b[2J\\u009b\r\nb\\u000dc\t\n"
        );
        assert_eq!(escape_line("a\nb"), "a\\u000ab");
    }
}
