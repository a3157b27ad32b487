//! What site generators add to Markdown: admonitions, shortcodes, Liquid, MDX and wiki links.
//! Only their prose is left.

use crate::support::scan::{self, is};

/// The opener and closer of each kind of tag that is dropped.
const TAGS: [(&str, &str); 6] =
    [("{{<", ">}}"), ("{{%", "%}}"), ("{%", "%}"), ("{/*", "*/}"), ("{:", "}"), ("![[", "]]")];
/// Tags whose content is code or a comment, up to their end tag.
const HIDING_TAGS: [&str; 4] = ["highlight", "comment", "mermaid", "codeblock"];
/// A tag that does not close within this many bytes is text.
const LONGEST_TAG_BYTES: usize = 1000;
const ADMONITION_INDENT: &str = "    ";

pub(super) fn without_site_markup(source: &str) -> String {
    let (mut out, mut prose) = (String::with_capacity(source.len()), String::new());
    let (mut fence, mut is_in_admonition, mut is_in_script) = (None::<&str>, false, false);
    let mut follows_blank = true;
    for line in source.split_inclusive('\n') {
        let bare = line.trim();
        is_in_admonition &= bare.is_empty() || line.starts_with([' ', '\t']);
        let line =
            line.strip_prefix(ADMONITION_INDENT).filter(|_| is_in_admonition).unwrap_or(line);
        let marks = &bare[..bare.len() - bare.trim_start_matches(['`', '~']).len()];
        if let Some(opener) = fence {
            fence = fence.filter(|_| !(bare == marks && marks.starts_with(opener)));
            out.push_str(line);
        } else if marks.len() >= 3 && !bare[marks.len()..].contains('`') {
            fence = Some(marks);
            push_without_tags(&std::mem::take(&mut prose), &mut out);
            out.push_str(line);
        } else {
            is_in_script = !bare.is_empty() && (is_in_script || follows_blank && is_script(line));
            let opens_admonition =
                ["!!! ", "??? ", "???+ ", "=== \""].iter().any(|mark| bare.starts_with(mark));
            is_in_admonition |= opens_admonition;
            let is_markup =
                is_in_script || opens_admonition || bare.starts_with(":::") || is_component(bare);
            prose.push_str(if is_markup { "\n" } else { without_callout(line) });
        }
        follows_blank = bare.is_empty();
    }
    push_without_tags(&prose, &mut out);
    out
}

/// Whether `line` opens an `import` or an `export` of MDX.
fn is_script(line: &str) -> bool {
    line.starts_with("import ")
        && (line.contains(['\'', '"']) && line.trim_end().ends_with(['\'', '"', ';'])
            || line.trim_end().ends_with('{'))
        || ["export const ", "export default ", "export function "]
            .iter()
            .any(|keywords| line.starts_with(keywords))
}

/// A line that is one tag of a component, such as `<Chart data={rows} />`.
fn is_component(line: &str) -> bool {
    let name = line.strip_prefix("</").or_else(|| line.strip_prefix('<')).unwrap_or_default();
    name.starts_with(char::is_uppercase)
        && name.contains(char::is_lowercase)
        && line.find('>') == Some(line.len() - 1)
        && !line.contains('@')
}

/// `> [!tip] A title` opens a callout, and is no sentence of it.
fn without_callout(line: &str) -> &str {
    if line.starts_with("> [!") && !line.contains("](") { ">\n" } else { line }
}

fn push_without_tags(mut prose: &str, out: &mut String) {
    let opens_tag = |lanes| {
        is(lanes, b'{') | is(lanes, b'[') | is(lanes, b'!') | is(lanes, b'`') | is(lanes, b'\\')
    };
    let next_tag = |prose: &str| {
        Some(scan::find(prose.as_bytes(), 0..prose.len(), opens_tag)).filter(|&at| at < prose.len())
    };
    while let Some(at) = next_tag(prose) {
        out.push_str(&prose[..at]);
        let rest = &prose[at..];
        let near = &rest[..rest.floor_char_boundary(LONGEST_TAG_BYTES)];
        let (length, shown) = replacement(near, out).unwrap_or((1, &rest[..1]));
        out.push_str(shown);
        prose = &rest[length..];
        let name = near[..length].trim_start_matches(['{', '%', '<', '-', ' ']).split(' ').next();
        if let Some(name) = name.filter(|name| shown.is_empty() && HIDING_TAGS.contains(name)) {
            // The end tag holds the name, and is the next tag to do so.
            let end =
                prose.match_indices(['{']).map(|(at, _)| at).take(LONGEST_TAG_BYTES).find(|&at| {
                    let tag = prose[at..].trim_start_matches(['{', '%', '<', '-', ' ']);
                    tag.strip_prefix("end")
                        .or(tag.strip_prefix('/'))
                        .is_some_and(|tag| tag.trim_start().starts_with(name))
                });
            prose = &prose[end.unwrap_or(0)..];
        }
    }
    out.push_str(prose);
}

/// The length of the code span, escape, tag or wiki link that opens `text`, and what to show for it.
fn replacement<'a>(text: &'a str, before: &str) -> Option<(usize, &'a str)> {
    let through = |open: &str, close: &str| {
        Some(open.len() + text.strip_prefix(open)?.find(close)? + close.len())
    };
    if text.starts_with('`') {
        let ticks = &text[..text.len() - text.trim_start_matches('`').len()];
        let length = through(ticks, ticks)
            .filter(|&length| !text[..length].contains("\n\n"))
            .unwrap_or(ticks.len());
        return Some((length, &text[..length]));
    }
    if text.starts_with('\\') {
        return text.get(..2).map(|escape| (2, escape));
    }
    if let Some(length) = TAGS.iter().find_map(|(open, close)| through(open, close)) {
        return Some((length, ""));
    }
    // A variable in a link's address is dropped, as its spaces would break the link.
    if before.ends_with("](") {
        return through("{{", "}}").map(|length| (length, ""));
    }
    let length = through("[[", "]]")?;
    let target = &text[2..length - 2];
    let is_link = target.starts_with(char::is_alphabetic)
        && !target.contains(['\n', '[', ']'])
        && !text[length..].starts_with(['(', '['])
        && !before.ends_with(char::is_alphanumeric);
    is_link.then(|| (length, target.rsplit('|').next().unwrap_or(target)))
}
