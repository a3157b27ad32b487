//! Stretches in which no sentence ends: inline code, and Chinese and Japanese quotations.

use crate::language::Language;

/// A backtick that is not closed within this many bytes is stray.
const LONGEST_CODE: usize = 200;
/// A quotation of more bytes is cut into sentences.
const LONGEST_QUOTATION: usize = 450;

/// The offset of the last character inside the stretch that `mark` opens at `at`, if it opens one.
/// The search for stops goes on from there, since that character may end the outer sentence too.
pub(super) fn last_inside(text: &str, at: usize, mark: char, language: Language) -> Option<usize> {
    let (before, rest) = text.split_at(at);
    let (closer, longest) = match mark {
        '`' if opens_code(before, rest) => ('`', LONGEST_CODE),
        _ => (quotation_closer(mark, language)?, LONGEST_QUOTATION),
    };
    let rest = &rest[..rest.floor_char_boundary(longest)];
    let content = rest.trim_start_matches(mark);
    let inside = &content[..content.find([closer, mark])?];
    let after = content[inside.len()..].strip_prefix(closer)?;
    let (offset, last) = inside.char_indices().next_back()?;
    // In old texts a backtick opens a quotation, and the next one opens another.
    let reopens = last.is_whitespace() || mark == '`' && after.starts_with(char::is_uppercase);
    // Code that is all signs, such as `?.`, has no stop of its own.
    let is_operator = mark == '`' && !inside.contains(char::is_alphanumeric);
    let offset = if is_operator { inside.len() + closer.len_utf8() } else { offset };
    (!reopens).then_some(at + rest.len() - content.len() + offset)
}

/// The mark that closes a quotation which is kept whole.
#[inline]
pub(super) fn quotation_closer(mark: char, language: Language) -> Option<char> {
    match mark {
        '「' => Some('」'),
        '『' => Some('』'),
        '“' if language != Language::ENGLISH && language.code() == "zh" => Some('”'),
        _ => None,
    }
}

fn opens_code(before: &str, rest: &str) -> bool {
    before.chars().next_back().is_none_or(|c| c.is_whitespace() || matches!(c, '(' | '[' | '"'))
        && !rest[1..].starts_with(char::is_whitespace)
}
