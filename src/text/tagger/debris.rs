//! Words that are not about the subject: pieces of addresses, identifiers, pointers to figures,
//! dates and cited authors.

use super::Link;
use super::reading::{Role, WordInContext};
use crate::language::{Language, Lists};
use crate::support::roman;

/// A word with this many digits among its letters is a hash or a serial number.
const FEWEST_SERIAL_DIGITS: usize = 5;
/// A compound with this many hyphens is a slug or a file's name.
const FEWEST_SLUG_HYPHENS: usize = 4;
const YEAR_DIGITS: usize = 4;

pub(super) fn mark(source: &str, words: &mut [WordInContext], language: Language) {
    mark_addresses(source, words);
    // The `B.` that labels a clause is no initial.
    if let [label, _, ..] = words
        && label.end - label.start == 1
        && source[label.end..].starts_with('.')
    {
        label.role = Role::Debris;
    }
    for at in 0..words.len() {
        let this = &words[at];
        if this.is_on(Lists::INCIDENTAL)
            || is_variable(source, words, at)
            || this.is_on(Lists::NUMBER) && is_serial(this.spelling(source))
        {
            words[at].role = Role::Debris;
        } else if at > 0 && is_pointer(source, &words[at - 1], this) {
            discard(&mut words[at - 1..=at]);
        }
        // Elsewhere a capital before a year may be a plain noun's.
        if is_et_al(source, &words[at..])
            || language == Language::ENGLISH && is_cited_year(source, &words[at])
        {
            mark_authors(source, &mut words[..at]);
        }
    }
}

fn discard(words: &mut [WordInContext]) {
    words.iter_mut().for_each(|word| word.role = Role::Debris);
}

fn mark_addresses(source: &str, words: &mut [WordInContext]) {
    let is_unspaced = |a: &WordInContext, b: &WordInContext| {
        let gap = &source[a.end..b.start];
        !gap.is_empty() && gap.bytes().all(|byte| byte.is_ascii_graphic())
    };
    for run in words.chunk_by_mut(is_unspaced) {
        let (start, end) = (run[0].start, run[run.len() - 1].end);
        let (before, text) = (&source[..start], &source[start..end]);
        let is_rooted = before.strip_suffix(['/', '\\']).is_some_and(|before| {
            before.is_empty() || before.ends_with([' ', '\n', '.', '~', '(', '`', '"'])
        });
        if is_rooted || text.starts_with("www.") || run.len() > 1 && is_address(text) {
            discard(run);
        }
    }
}

/// `and/or` and `TCP/IP` are words.
fn is_address(text: &str) -> bool {
    let count = |mark: char| text.matches(mark).count();
    text.contains(['@', '\\', '='])
        || count('/') > 1
        || count('/') == 1 && text.contains(['.', '_', '#'])
        || count('-') >= FEWEST_SLUG_HYPHENS && !text.contains("--")
}

/// A letter in lower case, unless it is part of a compound such as `k-means`.
fn is_variable(source: &str, words: &[WordInContext], at: usize) -> bool {
    matches!(words[at].spelling(source).as_bytes(), [b'a'..=b'z'])
        && words[at].is_content()
        && words[at..].iter().take(2).all(|word| word.token.link != Link::Hyphen)
}

/// `a0b4c77e19`, or an ordinal such as `2nd`.
fn is_serial(word: &str) -> bool {
    let ending = word.trim_start_matches(|c: char| c.is_ascii_digit());
    word.bytes().filter(u8::is_ascii_digit).count() >= FEWEST_SERIAL_DIGITS
        || ending.len() < word.len() && matches!(ending, "st" | "nd" | "rd" | "th")
}

/// `Fig. 3`, `Table S2` or `Appendix B`.
fn is_pointer(source: &str, noun: &WordInContext, label: &WordInContext) -> bool {
    noun.is_on(Lists::LABEL | Lists::NUMBERED) && {
        let (gap, text) = (&source[noun.end..label.start], label.spelling(source));
        let is_letter = label.has_capital && text.len() == 1;
        let is_roman = label.has_capital && roman::is_small(text);
        gap.trim_start_matches('.').trim().is_empty()
            && (noun.has_capital || gap.starts_with('.') || noun.is_on(Lists::LABEL))
            && (text.contains(char::is_numeric) || noun.has_capital && (is_letter || is_roman))
    }
}

fn is_et_al(source: &str, words: &[WordInContext]) -> bool {
    matches!(words, [et, al, ..] if et.spelling(source) == "et" && al.spelling(source) == "al")
}

/// The year of `(Ruiz, 2004)` or `Ruiz (2004)`.
fn is_cited_year(source: &str, this: &WordInContext) -> bool {
    let text = this.spelling(source);
    let is_year = this.is_on(Lists::NUMBER)
        && (text.starts_with("19") || text.starts_with("20"))
        && text.trim_end_matches(char::is_lowercase).len() == YEAR_DIGITS;
    is_year
        && (source[this.end..].starts_with([')', ']', ';']) || source[..this.start].ends_with('('))
}

/// Marks the surnames that `words` end in. A name of several words is a body's or a work's.
fn mark_authors(source: &str, mut words: &mut [WordInContext]) {
    while let [before @ .., surname] = words {
        let is_lone = before.last().is_none_or(|last| {
            surname.token.link != Link::Space || !last.has_capital || !last.is_content()
        });
        let is_surname =
            surname.has_capital && surname.spelling(source).contains(char::is_lowercase);
        if !is_surname || !is_lone || surname.role == Role::Debris {
            return;
        }
        surname.role = Role::Debris;
        let gap = before.last().map_or("", |last| source[last.end..surname.start].trim());
        words = match before {
            _ if matches!(gap, "," | "&" | "-") => before,
            [.., last] if gap.is_empty() && last.is_on(Lists::CONJUNCTION) => {
                let length = before.len() - 1;
                &mut before[..length]
            }
            _ => return,
        };
    }
}
