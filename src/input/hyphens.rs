//! Telling a hyphen that breaks a word from one that belongs to it.

use foldhash::HashSet;

use crate::language::cues;
use crate::support::typography::is_unspaced;

const HYPHENS: [char; 2] = ['-', '‐'];
/// A shorter piece may be a word by chance.
const SHORTEST_WORD_BYTES: usize = 3;
/// With fewer hyphens at the ends of lines, nothing shows whether the typesetter breaks words.
const FEWEST_TELLING_BREAKS: usize = 5;
/// A typesetter that breaks words often leaves a fragment, which is no word, before the hyphen.
const MOST_BREAKS_PER_FRAGMENT: usize = 4;
/// It also breaks a word at least once in this much text.
const MOST_BYTES_PER_BREAK: usize = 5000;

pub(super) struct Spellings {
    /// The words that the document writes within a line, in lower case.
    words: HashSet<String>,
    /// Whether the typesetter adds hyphens. Browsers and most word processors do not: they end a
    /// line only at a hyphen that is there anyway.
    breaks_words: bool,
}

/// Whether `c` is a letter or a mark of a script that puts no spaces between words.
pub(super) fn is_wide(c: char) -> bool {
    is_unspaced(c) || matches!(c, '、'..='〿' | '︐'..='﹄' | '！'..='｠')
}

fn is_word_part(c: char) -> bool {
    c.is_alphabetic() || c == '-'
}

fn first_word(text: &str) -> &str {
    text.split(|c| !is_word_part(c)).next().unwrap_or_default()
}

fn last_word(text: &str) -> &str {
    text.rsplit(|c| !is_word_part(c)).next().unwrap_or_default()
}

impl Spellings {
    /// `lines` are those of a text of `bytes`, or at least those near a break.
    pub fn new(lines: &[&str], bytes: usize) -> Self {
        let (mut words, mut is_broken) = (HashSet::default(), false);
        if lines.iter().any(|line| line.ends_with(HYPHENS)) {
            for line in lines {
                let lower = line.to_lowercase();
                for word in lower.split(|c| !is_word_part(c)).skip(usize::from(is_broken)) {
                    if !words.contains(word) {
                        words.insert(word.to_owned());
                    }
                }
                is_broken = lower.ends_with(HYPHENS);
            }
        }
        let mut breaks = Vec::new();
        for [line, next] in lines.array_windows() {
            let head = line.strip_suffix(HYPHENS).map(last_word).unwrap_or_default();
            let tail = first_word(next);
            if !head.is_empty() && !tail.is_empty() {
                breaks.push((head.to_lowercase(), tail.to_lowercase()));
            }
        }
        let fragments = breaks.iter().filter(|(head, _)| !words.contains(head));
        let breaks_words = breaks.len() < FEWEST_TELLING_BREAKS
            || breaks.iter().any(|(head, tail)| words.contains(&format!("{head}{tail}")))
            || breaks.len() * MOST_BYTES_PER_BREAK >= bytes
                && fragments.count() * MOST_BREAKS_PER_FRAGMENT > breaks.len();
        Self { words, breaks_words }
    }

    /// What to keep of `line`, and what to put between it and the `next`.
    pub fn line_end<'a>(&self, line: &'a str, next: &str) -> (&'a str, &'static str) {
        if let Some(unbroken) = line.strip_suffix('\u{AD}') {
            return (unbroken, "");
        }
        let Some(unbroken) =
            line.strip_suffix(HYPHENS).filter(|rest| rest.ends_with(char::is_alphanumeric))
        else {
            let is_closed_up = line
                .ends_with(|c| is_wide(c) && (next.starts_with(is_wide) || !c.is_alphabetic()))
                || line.strip_suffix(['—', '–', '/']).is_some_and(|rest| !rest.ends_with(' '));
            return (line, if is_closed_up { "" } else { " " });
        };
        let (head, tail) = (last_word(unbroken), first_word(next));
        let is_paired =
            self.has(head) || next.split(' ').nth(1).is_some_and(|word| word.contains('-'));
        let is_suspended = is_paired && cues::SUSPENDING_CONJUNCTIONS.has(tail);
        if is_suspended && !self.has(&format!("{head}{tail}")) {
            return (line, " ");
        }
        (if self.is_compound(head, tail) { line } else { unbroken }, "")
    }

    fn has(&self, word: &str) -> bool {
        self.words.contains(&word.to_lowercase())
    }

    fn is_compound(&self, head: &str, tail: &str) -> bool {
        if self.has(&format!("{head}-{tail}")) {
            return true;
        }
        // Of "state-of-the-" and "art", the parts at the break are "the" and "art".
        let left = head.rsplit('-').next().unwrap_or(head);
        let right = tail.split('-').next().unwrap_or(tail);
        let is_word = |word: &str| word.len() >= SHORTEST_WORD_BYTES && self.has(word);
        let is_letter = |word: &str| word.chars().nth(1).is_none();
        let is_in_chain = head.contains('-') && cues::COMPOUND_LINKS.has_in_any_case(left)
            || tail.contains('-') && cues::COMPOUND_LINKS.has_in_any_case(right);
        !self.has(&format!("{head}{tail}"))
            && !self.has(&format!("{left}{right}"))
            && (!self.breaks_words
                || !right.starts_with(char::is_lowercase)
                || left.ends_with(char::is_uppercase)
                || is_letter(left)
                || is_letter(right)
                || is_in_chain
                || cues::COMPOUND_FIRST_PARTS.has_in_any_case(left)
                    && right.len() >= SHORTEST_WORD_BYTES
                    && !cues::CLOSED_COMPOUND_ENDINGS.has_in_any_case(right)
                || cues::COMPOUND_LAST_PARTS.has_in_any_case(right)
                || is_word(left) && is_word(right))
    }
}
