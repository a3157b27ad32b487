//! Telling a hyphen that breaks a word from one that belongs to it.

use foldhash::HashSet;

use crate::support::typography::is_unspaced;

const HYPHENS: [char; 2] = ['-', '‐'];
/// A shorter piece may be a word by chance.
const SHORTEST_WORD_BYTES: usize = 3;
/// This many hyphens at the ends of lines show whether the typesetter breaks words.
const LEAST_TELLING_BREAKS: usize = 5;
/// If it does not, at most one in this many follows what is no word elsewhere.
const RARELY: usize = 4;
/// One that does breaks a word at least once in this much text.
const MOST_BYTES_PER_BREAK: usize = 5000;
/// Words after which a hyphen stays open: "pre- and post-war".
const CONJUNCTIONS: [&str; 4] = ["and", "or", "und", "oder"];
/// Parts that keep their hyphen: before another part, after one, and between two.
const FIRST_PARTS: &str = "all cross eighty fifty forty full half high ill long low ninety quasi \
    self seventy short sixty third thirty three twenty two well";
const LAST_PARTS: &str = "aware based bound class dependent driven free friendly known level \
    minded old oriented owned related scale sized specific term year";
const LINKS: &str = "and by of the to";
/// What follows a first part within one word.
const ENDINGS: &str =
    "age ened ening ers est ies ing ings ish less light lighted lights ness road roads way ways";

pub(super) struct Spellings {
    /// The words that the document writes within a line, in lower case.
    words: HashSet<String>,
    /// Browsers and most word processors end a line only at a hyphen that is there anyway.
    breaks_words: bool,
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
        let breaks_words = breaks.len() < LEAST_TELLING_BREAKS
            || breaks.iter().any(|(head, tail)| words.contains(&format!("{head}{tail}")))
            || breaks.len() * MOST_BYTES_PER_BREAK >= bytes
                && breaks.iter().filter(|(head, _)| !words.contains(head)).count() * RARELY
                    > breaks.len();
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
            let is_closed_up = line.ends_with(|c| is_unspaced(c) || "。、，".contains(c))
                && next.starts_with(is_unspaced)
                || line.strip_suffix(['—', '–', '/']).is_some_and(|rest| !rest.ends_with(' '));
            return (line, if is_closed_up { "" } else { " " });
        };
        let (head, tail) = (last_word(unbroken), first_word(next));
        let is_paired =
            self.has(head) || next.split(' ').nth(1).is_some_and(|word| word.contains('-'));
        if CONJUNCTIONS.contains(&tail) && !self.has(&format!("{head}{tail}")) && is_paired {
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
        let is_listed = |table: &str, word: &str| {
            table.split(' ').any(|known| known.eq_ignore_ascii_case(word))
        };
        let is_in_chain = head.contains('-') && is_listed(LINKS, left)
            || tail.contains('-') && is_listed(LINKS, right);
        !self.has(&format!("{head}{tail}"))
            && !self.has(&format!("{left}{right}"))
            && (!self.breaks_words
                || !right.starts_with(char::is_lowercase)
                || left.ends_with(char::is_uppercase)
                || is_letter(left)
                || is_letter(right)
                || is_in_chain
                || is_listed(FIRST_PARTS, left)
                    && right.len() >= SHORTEST_WORD_BYTES
                    && !is_listed(ENDINGS, right)
                || is_listed(LAST_PARTS, right)
                || is_word(left) && is_word(right))
    }
}
