//! The encoding that markup declares for itself.

use memchr::memmem;

use super::decode::Encoding;

/// How far into a page its encoding may be declared.
const DECLARATION_BYTES: usize = 16 * 1024;
/// Elements whose content is not markup.
pub(super) const RAW_TEXT: [&str; 8] =
    ["script", "style", "title", "textarea", "iframe", "noembed", "noframes", "xmp"];

/// The encoding in an XML declaration.
pub(super) fn of_xml(bytes: &[u8]) -> Option<Encoding> {
    let declaration = bytes.trim_ascii_start().strip_prefix(b"<?xml")?;
    label_after(&declaration[..tag_length(declaration)?], b"encoding")
}

/// The encoding in an XML declaration, or else in the first `<meta>` element that has one.
pub(super) fn of_page(bytes: &[u8]) -> Option<Encoding> {
    let head = bytes[..bytes.len().min(DECLARATION_BYTES)].to_ascii_lowercase();
    of_xml(&head).or_else(|| of_meta(&head))
}

fn of_meta(mut rest: &[u8]) -> Option<Encoding> {
    loop {
        rest = &rest[memchr::memchr(b'<', rest)? + 1..];
        if rest.starts_with(b"!--") {
            rest = &rest[memmem::find(rest, b"-->")?..];
        } else if rest.first()?.is_ascii_alphabetic() {
            let tag;
            (tag, rest) = rest.split_at(tag_length(rest)?);
            let name = tag.split(|byte| byte.is_ascii_whitespace() || *byte == b'/').next()?;
            if RAW_TEXT.iter().any(|raw| raw.as_bytes() == name) && !tag.ends_with(b"/") {
                rest = &rest[memmem::find(rest, &[b"</", name].concat())?..];
            } else if name == b"meta"
                && (value_after(tag, b"content").is_none()
                    || value_after(tag, b"http-equiv").is_some())
                && let Some(encoding) = label_after(tag, b"charset")
            {
                return Some(encoding);
            }
        }
    }
}

/// Where a tag ends: at the first `>` outside its attributes' values.
fn tag_length(tag: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr::memchr2(b'>', b'=', &tag[at..])?;
        if tag[at] == b'>' {
            return Some(at);
        }
        at += 1;
        if let [quote @ (b'"' | b'\''), value @ ..] = tag[at..].trim_ascii_start() {
            at = tag.len() - value.len() + memchr::memchr(*quote, value)?;
        }
    }
}

fn value_after<'a>(tag: &'a [u8], key: &[u8]) -> Option<&'a [u8]> {
    let value = memmem::find_iter(tag, key)
        .find_map(|at| tag[at + key.len()..].trim_ascii_start().strip_prefix(b"="))?;
    value.split(|byte| b"\"' ;/?".contains(byte)).find(|word| !word.is_empty())
}

fn label_after(tag: &[u8], key: &[u8]) -> Option<Encoding> {
    let encoding = encoding_rs::Encoding::for_label_no_replacement(value_after(tag, key)?)?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Some(Encoding(encoding.output_encoding()))
}
