//! Recognizing headings in text that does not mark them.

use crate::document::{Block, BlockKind};
use crate::parallel;
use crate::typography::{ends_in_stop, is_closer, is_unspaced, list_marker};

/// A title, a subtitle and a section's heading may stand together; more are a list.
const LONGEST_STACK: usize = 3;
const LABELS: [&str; 16] = [
    "chapter",
    "book",
    "part",
    "section",
    "sec.",
    "act",
    "volume",
    "title",
    "appendix",
    "chapitre",
    "kapitel",
    "capítulo",
    "capitolo",
    "hoofdstuk",
    "глава",
    "часть",
];

#[derive(Clone, Copy, PartialEq)]
enum Look {
    Text,
    /// Short and without a stop: a heading if text follows.
    Bare,
    /// In capitals or labelled as a chapter: a heading wherever it stands.
    Marked,
}

/// Turns the blocks that are headings into headings.
pub(super) fn mark(text: &str, blocks: &mut [Block]) {
    let has_lower_case = text.contains(char::is_lowercase);
    let is_item = |index: usize| blocks.get(index).is_some_and(|b| b.kind == BlockKind::Item);
    let look_at = |index: usize| {
        let block = &blocks[index];
        let content = &text[block.range.clone()];
        let is_numbered_alone = content.starts_with(|c: char| c.is_ascii_digit())
            && !is_item(index + 1)
            && !is_item(index.wrapping_sub(1));
        match block.kind {
            BlockKind::Paragraph => look(content, index == 0, has_lower_case),
            BlockKind::Item if is_numbered_alone => look(content, false, has_lower_case),
            _ => Look::Text,
        }
    };
    let looks: Vec<Look> = parallel::tabulate(blocks.len(), 4096, look_at);
    let mut start = 0;
    for run in looks.chunk_by(|a, b| a == b) {
        let end = start + run.len();
        let heads_text = run.len() <= LONGEST_STACK && end < blocks.len();
        if run[0] == Look::Marked || run[0] == Look::Bare && heads_text {
            for (index, block) in (start..).zip(&mut blocks[start..end]) {
                block.kind = BlockKind::Heading(if index == 0 { 1 } else { 2 });
            }
        }
        start = end;
    }
}

/// Whether a line that stands alone is a heading by its words, whatever its type.
pub(super) fn looks_like_heading(text: &str) -> bool {
    let is_numbered = text.starts_with(char::is_numeric)
        && text.split(' ').nth(1).is_some_and(|word| word.starts_with(char::is_uppercase));
    match look(text, false, true) {
        Look::Marked => text.matches(char::is_alphabetic).count() > 3,
        Look::Bare => {
            is_numbered
                || is_title_case(text) && text.chars().all(|c| c.is_alphabetic() || c == ' ')
        }
        Look::Text => false,
    }
}

fn look(text: &str, is_first: bool, has_lower_case: bool) -> Look {
    if text.len() > 400 || !text.starts_with(|c: char| !matches!(c, '-' | '–' | '—')) {
        return Look::Text;
    }
    let words = || {
        let unspaced = text.chars().filter(|&c| is_unspaced(c)).count();
        text.split_whitespace().count() + unspaced / 2
    };
    if is_labelled(text) && words() <= 25 {
        return Look::Marked;
    }
    if ends_in_stop(text) {
        let is_question = text.ends_with('?') && is_title_case(text) && words() >= 3;
        return if is_question && has_lower_case { Look::Bare } else { Look::Text };
    }
    let is_open = text.trim_end_matches(is_closer).ends_with([',', ';', ':', '-', '—', '：']);
    let most_words = if is_first || is_title_case(text) { 22 } else { 12 };
    if is_open || words() > most_words || holds_a_sentence(text) {
        Look::Text
    } else if has_lower_case
        && text.contains(char::is_uppercase)
        && !text.contains(char::is_lowercase)
    {
        Look::Marked
    } else {
        Look::Bare
    }
}

/// `CHAPTER 4. The Inn.`, but not `Chapter 4 describes the inn.`
fn is_labelled(text: &str) -> bool {
    let is_numeral = |c: char| c.is_ascii_digit() || "IVXLC".contains(c);
    let mut words = text.split_ascii_whitespace();
    let (Some(label), Some(number)) = (words.next(), words.next()) else {
        return false;
    };
    let digits = number.trim_end_matches(['.', ':']);
    !digits.is_empty()
        && digits.chars().all(is_numeral)
        && LABELS.contains(&label.to_lowercase().as_str())
        && (words.next().is_none() || digits != number && is_title_case(text))
}

fn holds_a_sentence(text: &str) -> bool {
    let body = &text[list_marker(text).map_or(0, str::len)..];
    let ends_one =
        |word: &str| word.len() > 4 && word.starts_with(char::is_lowercase) && ends_in_stop(word);
    body.contains('。') || body.split_whitespace().any(ends_one)
}

/// Whether every word but the little ones opens with a capital.
pub(super) fn is_title_case(text: &str) -> bool {
    let is_little = |word: &str| word.len() <= 3 || matches!(word, "from" | "into" | "with");
    text.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit())
        && text
            .split_whitespace()
            .all(|word| !word.starts_with(char::is_lowercase) || is_little(word))
}

/// The level of a line such as `## Costs`.
pub(super) fn hash_level(line: &str) -> Option<u8> {
    let level = line.bytes().take(7).position(|byte| byte != b'#')?;
    (level > 0 && line.as_bytes()[level] == b' ' && line.len() < 200).then_some(level as u8)
}
