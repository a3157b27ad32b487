//! The line that introduces a quotation, and names its writer: `On Monday, Ana wrote:`.

use super::body::Line;
use crate::language::cues;
use crate::support::typography::is_lead_in;

const MOST_LINES: usize = 3;
const LONGEST_BYTES: usize = 300;
/// Without a time or an address, a line with more words in lower case is a sentence.
const MOST_PLAIN_WORDS: usize = 3;
const MOST_NAME_WORDS: usize = 5;

pub(super) struct Attribution {
    /// How many lines it takes.
    pub lines: usize,
    text: String,
}

impl Attribution {
    /// The one that ends `lines`, which are above a quotation.
    pub fn ending(text: &str, lines: &[Line]) -> Option<Self> {
        let from_end = |count: usize| &lines[lines.len() - count..];
        let is_unbroken =
            |&count: &usize| from_end(count)[1..].iter().all(|line| !line.follows_blank);
        let mut counts = (1..=MOST_LINES.min(lines.len())).take_while(is_unbroken);
        let last = lines.last()?.text(text);
        let is_tail =
            words(last).next().is_some_and(|word| is_verb(word) || word.contains(['<', '>']));
        let count = (counts.clone().find(|&count| opens(from_end(count)[0].text(text))))
            .or_else(|| counts.nth(1).filter(|_| is_tail && !last.starts_with(char::is_uppercase)));
        let found = Self::of(text, from_end(count.unwrap_or(1)))?;
        let signs = [has_verb(&found.text), has_time(&found.text), found.has_address()];
        let count = signs.into_iter().filter(|&sign| sign).count();
        (count > 1 || (has_verb(&found.text) || found.has_address()) && found.is_short())
            .then_some(found)
    }

    /// The one that opens `lines`. No marks show a quotation below it, so it takes more signs.
    pub fn opening(text: &str, lines: &[Line]) -> Option<Self> {
        let is_dated = opens(lines.first()?.text(text));
        let most = if is_dated { MOST_LINES.min(lines.len()) } else { 1 };
        let found = (1..=most).find_map(|count| Self::of(text, &lines[..count]))?;
        let is_sure = if has_time(&found.text) {
            found.has_address() || is_dated && (lines[0].depth > 0 || found.is_short())
        } else {
            found.has_address() && found.is_short()
        };
        (has_verb(&found.text) && is_sure).then_some(found)
    }

    fn of(text: &str, lines: &[Line]) -> Option<Self> {
        let (first, last) = (lines.first()?, lines.last()?);
        (last.range.end - first.range.start <= LONGEST_BYTES && is_lead_in(last.text(text))).then(
            || {
                let parts: Vec<_> = lines.iter().map(|line| line.text(text)).collect();
                Self { lines: lines.len(), text: parts.join(" ") }
            },
        )
    }

    fn is_short(&self) -> bool {
        words(&self.text).filter(|word| word.starts_with(char::is_lowercase)).count()
            <= MOST_PLAIN_WORDS
    }

    fn has_address(&self) -> bool {
        let bracketed = self.text.split_once('<').and_then(|(_, rest)| rest.split_once('>'));
        self.text.contains('@') || bracketed.is_some_and(|(address, _)| address.contains(" at "))
    }

    /// The capitalized words between the date and the address or the verb.
    pub fn writer(&self) -> Option<String> {
        let before_address = self.text.split(['<', '(']).next()?;
        let all: Vec<&str> = words(before_address).take_while(|word| !word.contains('@')).collect();
        let is_date = |word: &&str| word.contains(|c: char| c.is_ascii_digit());
        let start = match all.iter().rposition(is_date) {
            Some(date) if date + 1 < all.len() => date + 1,
            _ if cues::ATTRIBUTION_OPENERS.has(all.first()?) => {
                all.iter().rposition(|word| word.ends_with(','))? + 1
            }
            _ => 0,
        };
        let is_part =
            |word: &&str| word.starts_with(char::is_uppercase) && !is_verb(word) && !is_date(word);
        let bare = all[start..].iter().map(|word| word.trim_matches(|c| "\"'«»„“”".contains(c)));
        let name: Vec<&str> = bare
            .skip_while(|word| {
                !is_part(word) || cues::TIME_SUFFIXES.has_in_any_case(word.trim_end_matches(','))
            })
            .take_while(|word| is_part(word) || cues::NAME_PARTICLES.has(word))
            .collect();
        let is_name = (1..=MOST_NAME_WORDS).contains(&name.len())
            && !matches!(name[..], [word] if cues::NAME_PARTICLES.has_in_any_case(word) || word.len() == 1);
        // In "The shop wrote", the capital only opens the line.
        let is_whole = start > 0
            || all
                .get(name.len())
                .is_none_or(|next| is_verb(next) || is_verb(all[0]) || next.len() <= 2);
        (is_name && is_whole).then(|| name.join(" ").trim_end_matches(',').into())
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.trim_end_matches([':', '：']).split_whitespace()
}

fn is_verb(word: &str) -> bool {
    cues::ATTRIBUTION_VERBS.has(word.split(['(', ':', ',']).next().unwrap_or(word))
}

pub(super) fn has_verb(line: &str) -> bool {
    words(line).any(is_verb)
}

pub(super) fn has_time(line: &str) -> bool {
    let is_time =
        |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b':' | b'.', b'0'..=b'5', b'0'..=b'9']);
    line.as_bytes().windows(4).any(is_time)
}

/// Whether `line` starts as in `On 4 May`.
fn opens(line: &str) -> bool {
    line.split_once(' ').is_some_and(|(word, rest)| {
        cues::ATTRIBUTION_OPENERS.has(word)
            && rest.contains(|c: char| c.is_ascii_digit())
            && !rest.ends_with('.')
    })
}
