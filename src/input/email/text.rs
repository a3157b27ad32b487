//! What mail programs do to plain text, undone.

/// How the targets of links and pictures are written after their text, when HTML is made plain.
const TARGETS: [(&str, char); 4] =
    [("<http", '>'), ("<mailto:", '>'), ("[cid:", ']'), ("[image: ", ']')];

/// Joins the lines of `format=flowed` (RFC 3676), in which a space at the end means "goes on".
pub(super) fn unflowed(text: &str, deletes_space: bool) -> String {
    let (mut joined, mut open_depth) = (String::new(), None);
    for line in text.lines() {
        let unquoted = line.trim_start_matches('>');
        let depth = line.len() - unquoted.len();
        let content = unquoted.strip_prefix(' ').unwrap_or(unquoted);
        let opens_signature = content == "-- ";
        if open_depth != Some(depth) || opens_signature {
            joined.push('\n');
            joined.push_str(&line[..line.len() - content.len()]);
        }
        let goes_on = content.ends_with(' ') && !opens_signature;
        joined.push_str(&content[..content.len() - usize::from(goes_on && deletes_space)]);
        open_depth = goes_on.then_some(depth);
    }
    joined
}

/// The text without the targets of its links and pictures, and without a mailbox's escapes.
pub(super) fn cleaned(text: &str) -> String {
    let mut clean = String::new();
    for line in text.lines() {
        let line = line.strip_prefix('>').filter(|rest| rest.starts_with("From ")).unwrap_or(line);
        let mut rest = line;
        while let Some(start) = rest.find(['<', '[']) {
            let length = target_length(&rest[start..]);
            clean.push_str(if length.is_some() {
                rest[..start].trim_end()
            } else {
                &rest[..=start]
            });
            rest = &rest[start + length.unwrap_or(1)..];
        }
        clean.push_str(rest);
        clean.push('\n');
    }
    clean.replace('\0', "")
}

fn target_length(text: &str) -> Option<usize> {
    let &(_, closer) = TARGETS.iter().find(|(opener, _)| text.starts_with(opener))?;
    let end = 1 + text[1..].find([closer, '<', '['])?;
    text[end..].starts_with(closer).then_some(end + 1)
}
