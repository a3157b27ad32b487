//! Telling a hyphen that breaks a word from one that belongs to it.

use foldhash::HashSet;

use super::lines::Line;
use crate::support::typography::is_unspaced;

/// The words that the document writes within a line, in lower case.
pub(super) struct Spellings(HashSet<String>);

fn is_word_part(c: char) -> bool {
    c.is_alphabetic() || c == '-'
}

impl Spellings {
    pub fn new(lines: &[Line]) -> Self {
        let (mut words, mut is_broken) = (HashSet::default(), false);
        if lines.iter().any(|line| line.text.ends_with(['-', '‐'])) {
            for line in lines {
                let lower = line.text.to_lowercase();
                for word in lower.split(|c| !is_word_part(c)).skip(usize::from(is_broken)) {
                    if !words.contains(word) {
                        words.insert(word.to_owned());
                    }
                }
                is_broken = lower.ends_with('-');
            }
        }
        Self(words)
    }

    /// What to keep of `line`, and what to put between it and the `next`.
    pub fn line_end<'a>(&self, line: &'a str, next: &str) -> (&'a str, &'static str) {
        if let Some(unbroken) = line.strip_suffix('\u{AD}') {
            return (unbroken, "");
        }
        let Some(unbroken) =
            line.strip_suffix(['-', '‐']).filter(|rest| rest.ends_with(char::is_alphanumeric))
        else {
            let is_closed_up = line.ends_with(|c| is_unspaced(c) || "。、，".contains(c))
                && next.starts_with(is_unspaced)
                || line.strip_suffix(['—', '–', '/']).is_some_and(|rest| !rest.ends_with(' '));
            return (line, if is_closed_up { "" } else { " " });
        };
        let head = unbroken.rsplit(|c| !is_word_part(c)).next().unwrap_or_default().to_lowercase();
        let tail = next.split(|c| !is_word_part(c)).next().unwrap_or_default();
        if matches!(tail, "and" | "or" | "und" | "oder")
            && !self.0.contains(&format!("{head}{tail}"))
            && self.0.contains(&head)
        {
            return (line, " ");
        }
        let is_word = |word: &str| word.len() >= 3 && self.0.contains(word);
        let lower = tail.to_lowercase();
        let is_compound = self.0.contains(&format!("{head}-{lower}"))
            || !self.0.contains(&format!("{head}{lower}"))
                && (!tail.starts_with(char::is_lowercase)
                    || head.is_empty()
                    || is_word(&head) && is_word(&lower));
        (if is_compound { line } else { unbroken }, "")
    }
}
