//! Backslashes that keep text from becoming markup, in CommonMark and GitHub's dialect. They are
//! left out where a character could mean nothing else.

use crate::support::typography::fold_spaces;

/// Text within a line of Markdown, so that it parses back to itself with its white space folded.
pub fn escape_markdown(text: &str) -> String {
    let (text, mut escaped) = (fold_spaces(text), String::with_capacity(text.len()));
    let mut last = None::<char>;
    for (at, c) in text.char_indices() {
        let rest = &text[at + c.len_utf8()..];
        let next = rest.chars().next();
        let is_between = |test: fn(char) -> bool| last.is_some_and(test) && next.is_some_and(test);
        let is_active = match c {
            '`' => true,
            '*' | '~' => !is_between(char::is_whitespace),
            '_' => !is_between(char::is_whitespace) && !is_between(char::is_alphanumeric),
            '<' => next.is_some_and(|next| !next.is_whitespace()),
            '&' => is_entity(rest),
            '[' => next == Some('^'),
            ']' => matches!(next, Some('(' | ':')),
            '\\' => next.is_none_or(|next| next.is_ascii_punctuation()),
            _ => false,
        };
        escaped.extend(is_active.then_some('\\').into_iter().chain([c]));
        last = Some(c);
    }
    escaped
}

fn is_entity(after_ampersand: &str) -> bool {
    let name = after_ampersand.trim_start_matches('#');
    name.trim_start_matches(|c: char| c.is_ascii_alphanumeric()).starts_with(';')
}

/// Text that opens a paragraph or a list item.
pub(super) fn escape_block(text: &str) -> String {
    let mut escaped = escape_markdown(text);
    let is_task = ["[ ]", "[x]", "[X]"].iter().any(|task| escaped.starts_with(task));
    let is_sign = escaped.get(1..).is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    if item_number(&escaped).is_some() {
        escaped.insert(escaped.bytes().take_while(u8::is_ascii_digit).count(), '\\');
    } else if is_task
        || escaped.starts_with(['#', '>'])
        || escaped.starts_with(['-', '+']) && !is_sign
    {
        escaped.insert(0, '\\');
    }
    escaped
}

/// Hashes would close a heading, and braces give it attributes.
pub(super) fn escape_heading(text: &str) -> String {
    let mut escaped = escape_markdown(text);
    let hashes = escaped.trim_end_matches('#').len();
    if hashes < escaped.len() && !escaped[..hashes].ends_with(char::is_alphanumeric) {
        escaped.insert(hashes, '\\');
    } else if escaped.ends_with('}') {
        escaped.insert(escaped.len() - 1, '\\');
    }
    escaped
}

/// The number of a line that Markdown takes for an item of a numbered list.
pub(super) fn item_number(line: &str) -> Option<u64> {
    let number = line.split(' ').next()?.strip_suffix(['.', ')'])?;
    number.parse::<u32>().ok().filter(|_| !number.starts_with('+')).map(u64::from)
}
