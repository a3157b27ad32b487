//! Inline markup, reduced to the text that it shows.

use foldhash::HashMap;

use crate::document::scripts::Script;
use crate::input::wording::tail;

pub(super) type Substitutions = HashMap<String, String>;

/// Each mark with the one that ends it. A mark comes before those that it starts with.
const MARKS: [(&str, &str); 7] =
    [("``", "``"), ("**", "**"), ("*", "*"), ("_`", "`"), ("`", "`"), ("|", "|"), ("[", "]_")];
const LONGEST_ROLE_CHARS: usize = 40;

pub(super) fn text(markup: &str, substitutions: &Substitutions) -> String {
    let (mut shown, mut rest, mut before) = (String::new(), markup, ' ');
    // A mark that was found to have no end is not searched for again.
    let mut is_unended = [false; MARKS.len()];
    while let Some(first) = rest.chars().next() {
        let may_open = before.is_whitespace()
            || "-:/'\"<([{".contains(before)
            || !before.is_ascii() && !before.is_alphanumeric();
        if let Some((span, after)) = may_open.then(|| span(rest, &mut is_unended)).flatten() {
            span.show(substitutions, &mut shown);
            (rest, before) = (after, '`');
            continue;
        }
        rest = &rest[first.len_utf8()..];
        match first {
            '\\' => {
                let mut escaped = rest.chars();
                before = escaped.next().unwrap_or(' ');
                shown.extend(Some(before).filter(|c| !c.is_whitespace()));
                rest = escaped.as_str();
            }
            // A reference by name, as in `Python_`.
            '_' if before.is_alphanumeric()
                && !last_word(&shown).contains('_')
                && may_close(rest.strip_prefix('_').unwrap_or(rest)) =>
            {
                rest = rest.strip_prefix('_').unwrap_or(rest);
            }
            _ => {
                shown.push(first);
                before = first;
            }
        }
    }
    shown
}

fn last_word(text: &str) -> &str {
    tail(text).rsplit(' ').next().unwrap_or_default()
}

fn may_close(after: &str) -> bool {
    !after.starts_with(|c: char| c.is_alphanumeric() || "_*`".contains(c))
}

struct Span<'a> {
    mark: &'static str,
    role: &'a str,
    content: &'a str,
    is_link: bool,
}

/// The marked text that opens `text`, and what follows it.
fn span<'a>(text: &'a str, is_unended: &mut [bool]) -> Option<(Span<'a>, &'a str)> {
    let (role, text) = role(text).filter(|(_, rest)| rest.starts_with('`')).unwrap_or(("", text));
    let index = MARKS.iter().position(|(mark, _)| text.starts_with(mark))?;
    let (mark, end_mark) = MARKS[index];
    let inside = &text[mark.len()..];
    let is_quoted_sign = mark == "*" && inside.starts_with([')', '"', '\'', ']']);
    if is_unended[index]
        || inside.starts_with(char::is_whitespace)
        || is_quoted_sign
        || mark == "[" && !opens_note_mark(inside)
    {
        return None;
    }
    let first = inside.chars().next()?.len_utf8();
    let suffix = |end: usize| &inside[end + end_mark.len()..];
    let after = |end: usize| {
        suffix(end).strip_prefix("__").or(suffix(end).strip_prefix('_')).unwrap_or(suffix(end))
    };
    let mut ends = (first..inside.len())
        .filter(|&end| inside.as_bytes()[end..].starts_with(end_mark.as_bytes()));
    let found = ends.find(|&end| {
        let is_escaped = mark != "``" && inside[..end].ends_with('\\');
        !inside[..end].ends_with(char::is_whitespace) && !is_escaped && may_close(after(end))
    });
    is_unended[index] = found.is_none();
    let end = found?;
    let (role, after) = self::role(after(end))
        .filter(|_| mark == "`" && role.is_empty())
        .unwrap_or((role, after(end)));
    Some((
        Span { mark, role, content: &inside[..end], is_link: suffix(end).starts_with('_') },
        after,
    ))
}

fn is_name_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-_.+:".contains(c)
}

/// The name in `:py:func:`, and what follows it.
fn role(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix(':')?;
    let length = rest.chars().take(LONGEST_ROLE_CHARS).take_while(|&c| is_name_part(c)).count();
    Some((rest[..length].strip_suffix(':')?, &rest[length..]))
}

fn opens_note_mark(text: &str) -> bool {
    let label =
        text.chars().take(LONGEST_ROLE_CHARS).take_while(|&c| is_name_part(c) || "#*".contains(c));
    text[label.count()..].starts_with("]_")
}

impl Span<'_> {
    fn show(&self, substitutions: &Substitutions, shown: &mut String) {
        let content = self.content;
        let label = content.strip_suffix('>').and_then(|rest| rest.rsplit_once('<'));
        let label =
            label.filter(|(label, _)| label.ends_with(' ') || label.is_empty() && self.is_link);
        let text = match (self.mark, self.role, label) {
            ("[", ..) => return shown.truncate(shown.trim_end().len()),
            ("``", ..) | (_, "math" | "code" | "literal", _) => content.into(),
            ("|", ..) => substitutions.get(content).map_or(content, String::as_str).into(),
            (_, "sup" | "superscript", _) => Script::Raised.spell(tail(shown), content),
            (_, "sub" | "subscript", _) => Script::Lowered.spell(tail(shown), content),
            (_, "raw-html" | "footcite", _) => return,
            ("`", _, Some(("", target))) => target.into(),
            ("`", role, Some((label, _))) if self.is_link || !role.is_empty() => {
                label.trim_end().into()
            }
            (_, "pep" | "rfc", _) => format!("{} {content}", self.role.to_uppercase()),
            (_, "", _) => content.replace("\\*", "*"),
            // Sphinx shows only the last part of `~package.name`.
            _ if content.starts_with('~') && self.role != "file" => {
                content.rsplit(['.', '~']).next().unwrap_or_default().into()
            }
            _ => content.trim_start_matches('!').into(),
        };
        shown.push_str(&text);
    }
}
