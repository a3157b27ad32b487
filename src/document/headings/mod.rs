//! What looks like a heading, where a format does not say. Readers report how a text is
//! formatted, and the decision is made here.

mod numbering;
mod outline;

use numbering::Division;
pub(super) use numbering::clause_title;
pub(crate) use numbering::{is_bare_number, is_numbered, is_title_case};
pub(crate) use outline::split_off_clause_titles;

use super::aside::Aside;
use super::model::{BlockKind, DEEPEST_LEVEL, Document};
use crate::language::cues;
use crate::support::parallel;
use crate::support::typography::{
    ends_in_stop, is_closer, is_lead_in, list_marker, unspaced_word_count,
};

/// The level of a heading that only its boldness or its words mark.
const MINOR_LEVEL: u8 = 3;
/// A title, a subtitle and a section's heading may stand together; more are a list.
const MOST_STACKED_HEADINGS: usize = 3;
const TASK_BLOCKS: usize = 2048;

const LONGEST_MASTHEAD_BYTES: usize = 1000;
const COLUMN_GAP: &str = "        ";
const LONGEST_HEADING_BYTES: usize = 400;
const LONGEST_HASHED_BYTES: usize = 200;
const LONGEST_BOLD_BYTES: usize = 120;
/// On a typeset page, a longer line that ends in a full stop is a sentence.
const LONGEST_SHORT_LINE_BYTES: usize = 60;
const MOST_PLAIN_WORDS: usize = 12;
const MOST_TITLE_WORDS: usize = 22;
const MOST_LABELLED_WORDS: usize = 25;
const MOST_TYPESET_LINES: usize = 3;
/// How far the rule under a heading may differ from it in length.
const UNDERLINE_TOLERANCE_CHARS: usize = 3;

/// Font sizes, as multiples of the body's.
const TITLE_SIZE: f32 = 1.5;
pub(crate) const LARGE_SIZE: f32 = 1.15;
const SMALLEST_SIZE: f32 = 0.87;

/// How a possible heading is formatted.
#[derive(Clone, Copy)]
#[cfg_attr(not(all(feature = "pdf", feature = "office")), allow(dead_code))]
pub(crate) enum Setting<'a> {
    /// A paragraph that is bold throughout.
    Bold,
    /// A paragraph without formatting, in a format that has styles for headings.
    Plain,
    /// A line above this rule of `=` or `-`.
    Underlined(&'a str),
    /// The first line of a paragraph on a typeset page, as in a PDF.
    Typeset(Typesetting<'a>),
}

#[derive(Clone, Copy)]
pub(crate) struct Typesetting<'a> {
    pub lines: usize,
    pub last_line: &'a str,
    pub size: f32,
    pub body_size: f32,
    pub is_bold: bool,
    pub fills_column: bool,
}

/// The heading that `text` is, if it is one.
pub(crate) fn judge(text: &str, setting: Setting) -> Option<BlockKind> {
    match setting {
        Setting::Bold => {
            (text.len() <= LONGEST_BOLD_BYTES && !ends_in_stop(text)).then(|| minor_heading(text))
        }
        Setting::Plain => is_heading_by_words(text).then(|| minor_heading(text)),
        Setting::Underlined(rule) => {
            let level = 1 + ['=', '-'].iter().position(|&mark| rule.starts_with(mark))? as u8;
            let fits = text.chars().count().abs_diff(rule.len()) <= UNDERLINE_TOLERANCE_CHARS;
            fits.then_some(BlockKind::Heading(level))
        }
        Setting::Typeset(setting) => judge_typeset(text, setting),
    }
}

fn minor_heading(text: &str) -> BlockKind {
    if Division::of(text).is_some_and(|division| division < Division::Section) {
        return BlockKind::Heading(MINOR_LEVEL - 1);
    }
    let depth = numbering::clause_depth(text).unwrap_or(1);
    BlockKind::Heading((MINOR_LEVEL + depth - 1).min(DEEPEST_LEVEL))
}

fn judge_typeset(text: &str, setting: Typesetting) -> Option<BlockKind> {
    let Typesetting { lines, last_line, size, body_size, is_bold, fills_column } = setting;
    let is_sentence =
        last_line.ends_with('.') && (lines > 1 || text.len() > LONGEST_SHORT_LINE_BYTES);
    let opens_as_title =
        text.contains(char::is_alphabetic) && !text.starts_with(char::is_lowercase);
    if lines > MOST_TYPESET_LINES || is_sentence || !opens_as_title {
        None
    } else if size > LARGE_SIZE * body_size {
        Some(BlockKind::Heading(if size > TITLE_SIZE * body_size { 1 } else { 2 }))
    } else {
        let stands_out = is_bold || lines == 1 && !fills_column && is_heading_by_words(text);
        (size > SMALLEST_SIZE * body_size && stands_out).then(|| minor_heading(text))
    }
}

/// Whether a line before a forced break may be a title, and not the start of a sentence.
#[cfg(feature = "html")]
pub(crate) fn may_be_title_line(line: &str) -> bool {
    line.len() < LONGEST_SHORT_LINE_BYTES && line.ends_with(char::is_alphanumeric)
}

/// What a block's words alone say about whether it is a heading.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Text,
    /// Short and without a stop: a heading if text follows.
    Short,
    /// In capitals or labelled as a chapter: a heading wherever it stands.
    Certain,
}

/// Finds the headings of a plain text, and gives each its level.
pub(crate) fn mark_in_plain_text(document: &mut Document) {
    if let Some(block) = document.blocks.first_mut()
        && is_masthead(&document.text.read[block.range.clone()])
    {
        block.kind = BlockKind::Aside(Aside::Header);
    }
    let (text, blocks) = (&document.text.read, &document.blocks);
    let has_lower_case = text.contains(char::is_lowercase);
    let is_item =
        |index: usize| blocks.get(index).is_some_and(|block| block.kind == BlockKind::Item);
    let first = blocks.iter().position(|block| block.kind.aside().is_none());
    let follows_number = |index: usize| {
        let before = blocks.get(index.wrapping_sub(1)).map(|block| &text[block.range.clone()]);
        before
            .is_some_and(|before| before.len() < LONGEST_SHORT_LINE_BYTES && is_bare_number(before))
    };
    let verdict_at = |index: usize| {
        let block = &blocks[index];
        let content = &text[block.range.clone()];
        let is_numbered_alone = content.starts_with(|c: char| c.is_ascii_digit())
            && !is_item(index + 1)
            && !is_item(index.wrapping_sub(1));
        let next = blocks.get(index + 1).map_or("", |next| &text[next.range.clone()]);
        let verdict = match block.kind {
            BlockKind::Paragraph if follows_number(index) && is_title_with_stop(content) => {
                Verdict::Certain
            }
            BlockKind::Paragraph => judge_words(content, Some(index) == first, has_lower_case),
            BlockKind::Item
                if is_numbered_alone || numbering::is_first_subclause(next, content) =>
            {
                judge_words(content, false, has_lower_case)
            }
            _ => Verdict::Text,
        };
        // In a conversation, a short line without a stop is only something said.
        let is_speech =
            verdict == Verdict::Short && document.speaker_at(block.range.start).is_some();
        if is_speech { Verdict::Text } else { verdict }
    };
    let verdicts: Vec<Verdict> = parallel::tabulate(blocks.len(), TASK_BLOCKS, verdict_at);
    let (mut start, mut found) = (0, Vec::new());
    for run in verdicts.chunk_by(|a, b| a == b) {
        let end = start + run.len();
        let is_above_text = run.len() <= MOST_STACKED_HEADINGS && end < blocks.len();
        if run[0] == Verdict::Certain || run[0] == Verdict::Short && is_above_text {
            found.extend(start..end);
        }
        start = end;
    }
    outline::set_levels(text, &mut document.blocks, &found, first);
    split_off_clause_titles(text, &mut document.blocks);
}

/// Old books end a chapter's title with a full stop.
fn is_title_with_stop(text: &str) -> bool {
    text.len() <= LONGEST_HEADING_BYTES
        && text.ends_with('.')
        && is_title_case(text)
        && text.split_whitespace().count() <= MOST_TITLE_WORDS
        && (!text.contains(char::is_lowercase) || text.contains(' '))
}

/// Short lines in two columns, as above a standard's or a letter's title.
fn is_masthead(block: &str) -> bool {
    block.len() <= LONGEST_MASTHEAD_BYTES
        && !ends_in_stop(block)
        && block.lines().filter(|line| line.trim().contains(COLUMN_GAP)).nth(1).is_some()
}

/// Whether a line that stands alone is a heading by its words, whatever its type.
fn is_heading_by_words(text: &str) -> bool {
    let is_numbered = text.starts_with(char::is_numeric)
        && text.split(' ').nth(1).is_some_and(|word| word.starts_with(char::is_uppercase));
    match judge_words(text, false, true) {
        Verdict::Certain => text.matches(char::is_alphabetic).count() > 3,
        Verdict::Short => {
            is_numbered
                || is_title_case(text) && text.chars().all(|c| c.is_alphabetic() || c == ' ')
        }
        Verdict::Text => false,
    }
}

fn judge_words(text: &str, is_first: bool, has_lower_case: bool) -> Verdict {
    if text.len() > LONGEST_HEADING_BYTES
        || !text.starts_with(|c: char| !matches!(c, '-' | '–' | '—'))
    {
        return Verdict::Text;
    }
    let words = || text.split_whitespace().count() + unspaced_word_count(text);
    if is_labelled(text) && words() <= MOST_LABELLED_WORDS {
        return Verdict::Certain;
    }
    if numbering::clause_title(text) == Some(text) {
        return Verdict::Short;
    }
    if ends_in_stop(text) {
        let is_numbered_question = || {
            let is_one = !holds_a_sentence(text.trim_end_matches('?'));
            numbering::clause_depth(text).is_some_and(|depth| depth > 1) && is_one
        };
        let is_question = text.ends_with('?')
            && (is_title_case(text) || is_numbered_question())
            && (3..=MOST_LABELLED_WORDS).contains(&words());
        return if is_question && has_lower_case { Verdict::Short } else { Verdict::Text };
    }
    let bare = text.trim_end_matches(is_closer);
    let is_open = is_lead_in(bare) || bare.ends_with([',', ';', '-', '—']);
    let most_words =
        if is_first || is_title_case(text) { MOST_TITLE_WORDS } else { MOST_PLAIN_WORDS };
    if is_open || words() > most_words || holds_a_sentence(text) {
        Verdict::Text
    } else if has_lower_case
        && text.contains(char::is_uppercase)
        && !text.contains(char::is_lowercase)
    {
        Verdict::Certain
    } else {
        Verdict::Short
    }
}

/// `CHAPTER 4. The Inn.`, but not `Chapter 4 describes the inn.`
fn is_labelled(text: &str) -> bool {
    Division::of(text).is_some() && {
        let mut words = text.split_ascii_whitespace().skip(1);
        let is_closed = words.next().is_some_and(|number| number.ends_with(['.', ':']));
        words.next().is_none() || is_closed && is_title_case(text)
    }
}

fn holds_a_sentence(text: &str) -> bool {
    let body = &text[list_marker(text).map_or(0, str::len)..];
    let ends_one =
        |word: &str| word.len() > 4 && word.starts_with(char::is_lowercase) && ends_in_stop(word);
    body.contains('。') || body.split_whitespace().any(ends_one)
}

/// The level of a line such as `## Costs`.
pub(crate) fn hash_level(line: &str) -> Option<u8> {
    let level = line.bytes().take(usize::from(DEEPEST_LEVEL) + 1).position(|byte| byte != b'#')?;
    (level > 0 && line.as_bytes()[level] == b' ' && line.len() < LONGEST_HASHED_BYTES)
        .then_some(level as u8)
}

/// Whether a heading is such as "7. References".
pub(crate) fn names_references(heading: &str) -> bool {
    let title = heading.trim_matches(|c: char| !c.is_alphabetic());
    title.len() <= LONGEST_SHORT_LINE_BYTES && cues::REFERENCE_TITLES.has_in_any_case(title)
}

/// Whether a row of dots leads to a page number at the end of `text`.
pub(crate) fn is_contents_entry(text: &str) -> bool {
    let rest = text.trim_end_matches(|c| matches!(c, '0'..='9' | 'i' | 'v' | 'x'));
    rest.len() < text.len() && ["....", ". . ."].iter().any(|dots| rest.trim_end().ends_with(dots))
}

/// `Figure 3.` or `Table 2:`, but not `Figure 3 shows`.
pub(crate) fn is_caption(text: &str) -> bool {
    // Two bytes rule out nearly every paragraph.
    let start = text.as_bytes().first_chunk::<2>();
    let mut labels =
        cues::CAPTION_LABELS.iter().filter(|label| label.as_bytes().first_chunk() == start);
    let rest = labels.find_map(|label| text.strip_prefix(label)?.strip_prefix([' ', '\u{A0}']));
    let number = rest.and_then(|rest| rest.split_whitespace().next());
    number
        .is_some_and(|number| number.starts_with(char::is_numeric) && number.ends_with(['.', ':']))
}
