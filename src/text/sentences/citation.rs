//! Abbreviations that no list has, told by the citation around them: `J. Biol. Chem. 270`.

use super::nearby::{is_dotted, is_in_brackets, last_run_but_one, near_start};
use crate::language::{Language, Lists};

/// The bytes of `Microbiol`.
const LONGEST_CLIPPED: usize = 9;
/// The bytes of `Suppl`. One sign, such as brackets, says too little about a longer word.
const LONGEST_BY_ONE_SIGN: usize = 5;

/// Whether the stop between `before`, which ends in `word`, and `next` is inside a citation.
pub(super) fn goes_on(before: &str, word: &str, next: &str, language: Language) -> bool {
    if !is_clipped(word) {
        return false;
    }
    let clipped = |run: &str| {
        let word = run.trim_end_matches(',').strip_suffix('.').filter(|word| is_clipped(word))?;
        Some(language.lists(word))
    };
    let mut runs = near_start(next).split_whitespace();
    let first = runs.next().unwrap_or_default();
    if starts_number(first) {
        let previous = last_run_but_one(before).trim_start_matches('(');
        // `Biol. Chem. 270`, `N.C. App. 7` and `Matt. 5:9`.
        if clipped(previous).is_some_and(|lists| !lists.contains(Lists::TITLE))
            || word.len() <= LONGEST_BY_ONE_SIGN
                && (previous.strip_suffix('.').is_some_and(is_dotted) || is_verse(first))
        {
            return true;
        }
    } else if clipped(first).is_some()
        && last_run_but_one(before).parse::<u32>().is_ok()
        && runs.clone().next().is_some_and(starts_number)
    {
        // A volume, a reporter and a page: `54 Fed. Reg. 47223`.
        return true;
    } else if clipped(first).is_some_and(|lists| !lists.intersects(OPENS_SENTENCE)) {
        // A row of clipped words leads to a volume or a section, or ends in a comma.
        let end = runs.find(|run| clipped(run).is_none() || run.ends_with(','));
        if first.ends_with(',') || end.is_some_and(|end| starts_number(end) || end.ends_with(".,"))
        {
            return true;
        }
    }
    word.len() <= LONGEST_BY_ONE_SIGN && is_in_brackets(before) && closes_after_number(next)
}

/// Words that open a sentence with a stop after them: `Dr.`, `Fig.`, `No.`
const OPENS_SENTENCE: Lists = Lists::TITLE.union(Lists::NUMBERED).union(Lists::STARTER);

pub(super) fn starts_number(text: &str) -> bool {
    text.starts_with(|c: char| c.is_numeric() || matches!(c, '§' | '¶'))
}

fn is_verse(run: &str) -> bool {
    let is_chapter = |number: &str| !number.starts_with('0') && number.parse::<u8>().is_ok();
    run.split_once(':').is_some_and(|(chapter, verse)| is_chapter(chapter) && starts_number(verse))
}

fn is_clipped(word: &str) -> bool {
    let mut letters = word.chars();
    letters.next().is_some_and(char::is_uppercase)
        && word.len() <= LONGEST_CLIPPED
        && letters.all(char::is_lowercase)
}

/// A bracket that holds whole sentences has a stop at its end, and a citation a number.
fn closes_after_number(next: &str) -> bool {
    near_start(next).split_once(')').is_some_and(|(inside, _)| inside.ends_with(char::is_numeric))
}
