//! The lists of `data/cues`: words and phrases that readers look for. A reader does not yet know
//! its text's language, so one list holds the words of several.
//!
//! The build script makes a constant of each list: `[contents_titles]` is [`CONTENTS_TITLES`].

#![allow(dead_code, reason = "a build may leave out the reader that uses a list")]

use crate::support::typography::is_unspaced;

include!(concat!(env!("OUT_DIR"), "/cues.rs"));

/// A list of words or phrases. It is short, and is searched from end to end.
#[derive(Clone, Copy)]
pub(crate) struct Cues(&'static [&'static str]);

impl Cues {
    pub fn iter(self) -> impl Iterator<Item = &'static str> + Clone {
        self.0.iter().copied()
    }

    /// Whether `text` is on the list, with the same capitals.
    #[inline]
    pub fn has(self, text: &str) -> bool {
        self.0.contains(&text)
    }

    pub fn has_last_word_of(self, text: &str) -> bool {
        self.has(&text[text.bytes().rposition(|byte| byte == b' ').map_or(0, |at| at + 1)..])
    }

    /// Whether `text` is on a list that is written in lower case, whatever its capitals.
    #[inline]
    pub fn has_in_any_case(self, text: &str) -> bool {
        if text.is_ascii() {
            self.iter().any(|cue| cue.eq_ignore_ascii_case(text))
        } else {
            self.has(&text.to_lowercase())
        }
    }

    /// Whether `text` has one of a list that is written in lower case as whole words, whatever
    /// its capitals.
    pub fn is_phrase_of(self, text: &str) -> bool {
        let text = text.to_lowercase();
        let is_in_word = |c: char| c.is_alphabetic() && !is_unspaced(c);
        self.iter().any(|cue| {
            text.match_indices(cue).any(|(at, _)| {
                !text[..at].ends_with(is_in_word) && !text[at + cue.len()..].starts_with(is_in_word)
            })
        })
    }

    /// Whether one of the list is a part of `text`.
    pub fn occurs_in(self, text: &str) -> bool {
        self.iter().any(|cue| text.contains(cue))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_holds_whole_phrases() {
        assert!(CONTENTS_TITLES.has("table of contents") && !CONTENTS_TITLES.has("table"));
        assert!(CONTENTS_TITLES.has_in_any_case("Contents") && !CONTENTS_TITLES.has("Contents"));
        assert!(Cues(&["глава"]).has_in_any_case("ГЛАВА"));
    }
}
