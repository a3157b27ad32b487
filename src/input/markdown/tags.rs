//! What site generators and notes apps add inside lines: shortcodes, Liquid, comments and wiki links.

use std::borrow::Cow;

use super::site::LABEL_MARK;
use crate::support::scan::{self, is};

/// The opener and closer of each kind of tag that is dropped.
const TAGS: [(&str, &str); 6] =
    [("{{<", ">}}"), ("{{%", "%}}"), ("{%", "%}"), ("{/*", "*/}"), ("{:", "}"), ("![[", "]]")];
/// Tags whose content is code, up to their end tag.
const CODE_TAGS: [&str; 3] = ["highlight", "mermaid", "codeblock"];
const COMMENT_TAG: &str = "comment";
/// The attributes of a tag that it shows as text.
const TITLE_ATTRIBUTES: [&str; 3] = [" caption=\"", " title=\"", " label=\""];
/// A tag that does not close within this many bytes is text.
const LONGEST_TAG_BYTES: usize = 1000;
/// Longer than any fence that the code itself is likely to hold.
const FENCE: &str = "\n~~~~~~~~\n";
const BLOCK_ID_BYTES: usize = 6;

pub(super) fn title_in(tag: &str) -> Option<&str> {
    let value = TITLE_ATTRIBUTES.iter().find_map(|name| Some(tag.split_once(name)?.1))?;
    Some(value.split_once('"')?.0)
}

pub(super) fn push_without_tags(mut prose: &str, out: &mut String) {
    let opens_tag = |lanes| {
        let brackets = is(lanes, b'{') | is(lanes, b'[') | is(lanes, b'!');
        let marks = is(lanes, b'%') | is(lanes, b'=') | is(lanes, b'^');
        brackets | marks | is(lanes, b'`') | is(lanes, b'\\')
    };
    let next_tag = |prose: &str| {
        Some(scan::find(prose.as_bytes(), 0..prose.len(), opens_tag)).filter(|&at| at < prose.len())
    };
    while let Some(at) = next_tag(prose) {
        out.push_str(&prose[..at]);
        let rest = &prose[at..];
        let near = &rest[..rest.floor_char_boundary(LONGEST_TAG_BYTES)];
        let (length, shown) = replacement(near, out).unwrap_or((1, rest[..1].into()));
        out.push_str(&shown);
        prose = &rest[length..];
        let name = tag_words(&near[..length]).split(' ').next().filter(|_| near.starts_with('{'));
        if let Some(name) = name.filter(|name| CODE_TAGS.contains(name) || *name == COMMENT_TAG) {
            let content;
            (content, prose) = prose.split_at(end_tag(prose, name).unwrap_or(0));
            if name != COMMENT_TAG && !content.is_empty() {
                out.extend([FENCE, content, FENCE]);
            }
        }
    }
    out.push_str(prose);
}

fn tag_words(tag: &str) -> &str {
    tag.trim_start_matches(['{', '%', '<', '-', ' '])
}

/// Where the tag that ends the one called `name` starts.
fn end_tag(text: &str, name: &str) -> Option<usize> {
    text.match_indices('{').map(|(at, _)| at).take(LONGEST_TAG_BYTES).find(|&at| {
        let tag = tag_words(&text[at..]);
        let ended = tag.strip_prefix("end").or(tag.strip_prefix('/'));
        ended.is_some_and(|tag| tag.trim_start().starts_with(name))
    })
}

/// The length of the code span, escape, tag or wiki link that opens `text`, and what to show for it.
fn replacement<'a>(text: &'a str, before: &str) -> Option<(usize, Cow<'a, str>)> {
    let through = |open: &str, close: &str| {
        Some(open.len() + text.strip_prefix(open)?.find(close)? + close.len())
    };
    let opens_word = !before.ends_with(|c: char| !c.is_whitespace());
    // Between marks that are no part of a word or an operator.
    let between = |mark: &str| {
        let length = through(mark, mark).filter(|_| opens_word)?;
        let inside = &text[mark.len()..length - mark.len()];
        let is_apart =
            !text[length..].starts_with(|c: char| c.is_alphanumeric() || mark.contains(c));
        (is_apart && inside.contains(char::is_alphanumeric)).then_some((length, inside))
    };
    match text.as_bytes()[0] {
        b'`' => {
            let ticks = &text[..text.len() - text.trim_start_matches('`').len()];
            let length = through(ticks, ticks)
                .filter(|&length| !text[..length].contains("\n\n"))
                .unwrap_or(ticks.len());
            return Some((length, text[..length].into()));
        }
        b'\\' => return text.get(..2).map(|escape| (2, escape.into())),
        // A notes app's comment, its highlight, and the id by which it links to a paragraph.
        b'%' => {
            let is_even = |inside: &str| {
                inside.starts_with(char::is_whitespace) == inside.ends_with(char::is_whitespace)
            };
            return between("%%")
                .filter(|(_, inside)| is_even(inside))
                .map(|(length, _)| (length, "".into()));
        }
        b'=' => {
            let is_marked = |inside: &str| inside == inside.trim() && !inside.contains(['\n', '=']);
            return between("==")
                .filter(|(_, inside)| is_marked(inside))
                .map(|(length, inside)| (length, inside.into()));
        }
        b'^' => {
            let id = text[1..].split('\n').next()?;
            let is_id = id.len() == BLOCK_ID_BYTES
                && id.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_lowercase());
            return (is_id && before.ends_with(' ')).then(|| (1 + id.len(), "".into()));
        }
        _ => {}
    }
    if let Some(length) = TAGS.iter().find_map(|(open, close)| through(open, close)) {
        let is_line =
            (before.is_empty() || before.ends_with('\n')) && text[length..].starts_with('\n');
        let title = title_in(&text[..length]).filter(|_| is_line);
        return Some((
            length,
            title.map_or("".into(), |title| format!("\n{LABEL_MARK}{title}\n").into()),
        ));
    }
    // A variable in a link's address is dropped, as its spaces would break the link.
    if before.ends_with("](") {
        return through("{{", "}}").map(|length| (length, "".into()));
    }
    let length = through("[[", "]]")?;
    let target = &text[2..length - 2];
    let is_link = target.starts_with(|c: char| c.is_alphanumeric() || c == '#')
        && (target.contains(char::is_alphabetic) || target.contains('-'))
        && !target.contains(['\n', '[', ']'])
        && !text[length..].starts_with(['(', '['])
        && !before.ends_with(char::is_alphanumeric);
    let label = target.rsplit('|').next().unwrap_or(target).trim_start_matches('#');
    is_link.then(|| (length, label.into()))
}
