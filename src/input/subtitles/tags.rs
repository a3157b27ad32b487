//! The tags of SRT and WebVTT. Anything else between brackets is speech.

#[cfg(feature = "html")]
use crate::document::scripts::Script;
use crate::input::conversation::seconds;
#[cfg(feature = "html")]
use crate::input::raised;

const LONGEST_TAG_BYTES: usize = 256;
/// These may have classes and attributes.
const STYLE_TAGS: [&str; 14] =
    ["i", "b", "u", "s", "c", "em", "strong", "font", "span", "br", "ruby", "rb", "rt", "rp"];
/// Without the code that writes raised and lowered text, these are left as they are.
const SCRIPT_TAGS: &[&str] = if cfg!(feature = "html") { &["sup", "sub"] } else { &[] };
/// These have any text after their name.
const ANNOTATED_TAGS: [&str; 2] = ["v", "lang"];

/// The speaker that `<v Name>` gives.
pub(super) fn voice(line: &str) -> Option<&str> {
    Some(line.strip_prefix("<v")?.split_once('>')?.0.split_once(' ')?.1)
}

/// `cue` without tags such as `<i>` and `{\an8}`, and without ruby annotations and struck text.
pub(super) fn remove(cue: &str) -> String {
    let (mut kept, mut rest) = (String::with_capacity(cue.len()), cue);
    // Where the open annotation or struck text, and the open raised or lowered text, start in `kept`.
    let (mut unspoken, mut script) = (None, None);
    while let Some(open) = rest.find(['<', '{']) {
        kept.push_str(&rest[..open]);
        let (opener, tail) = rest[open..].split_at(1);
        let closer = if opener == "<" { '>' } else { '}' };
        let inside = tail[..tail.floor_char_boundary(LONGEST_TAG_BYTES)].split_once(closer);
        let is_tag = |inside: &&str| match closer {
            '>' => is_element(inside, kept.ends_with(char::is_alphanumeric)),
            _ => is_override(inside),
        };
        let Some(inside) = inside.map(|(inside, _)| inside).filter(is_tag) else {
            kept.push_str(opener);
            rest = tail;
            continue;
        };
        rest = &tail[inside.len() + 1..];
        match (inside.starts_with('/'), name(inside).as_str()) {
            (_, "br") => kept.push('\n'),
            (false, "rt" | "rp" | "s") => unspoken = unspoken.or(Some(kept.len())),
            (true, "rt" | "rp" | "ruby" | "s") => {
                kept.truncate(unspoken.take().unwrap_or(kept.len()));
                script = script.filter(|&start| start <= kept.len());
            }
            (false, "sup" | "sub") => script = Some(kept.len()),
            #[cfg(feature = "html")]
            (true, name @ ("sup" | "sub")) if unspoken.is_none() => {
                let position = if name == "sup" { Script::Raised } else { Script::Lowered };
                let text = kept.split_off(script.take().unwrap_or(kept.len()));
                kept += &raised::spell(position, &kept, &text);
            }
            _ => {}
        }
    }
    kept.push_str(rest);
    kept.truncate(unspoken.unwrap_or(kept.len()));
    kept
}

fn name(inside: &str) -> String {
    let mut words = inside.trim_start_matches('/').split([' ', '\t', '.', '/']);
    words.next().unwrap_or_default().to_ascii_lowercase()
}

fn is_element(inside: &str, follows_word: bool) -> bool {
    let name = name(inside);
    let (_, annotation) = inside.split_once([' ', '\t']).unwrap_or_default();
    let is_bare = matches!(annotation.trim(), "" | "/");
    let has_attributes = annotation.split(' ').next().is_some_and(|first| first.contains('='))
        || name == "font" && annotation.contains('=');
    (STYLE_TAGS.contains(&name.as_str()) || SCRIPT_TAGS.contains(&name.as_str()))
        && (is_bare || has_attributes)
        || ANNOTATED_TAGS.contains(&name.as_str()) && (is_bare || !follows_word)
        || seconds(inside).is_some()
}

/// SubStation's `{\an8}`, MicroDVD's `{y:i}`, and SubRip's `{i}`.
fn is_override(inside: &str) -> bool {
    let lower = inside.to_ascii_lowercase();
    lower.starts_with('\\')
        || matches!(lower.trim_start_matches('/'), "i" | "b" | "u" | "y:i" | "y:b" | "y:u")
}
