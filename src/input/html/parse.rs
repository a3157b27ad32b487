//! Markup to a tree, within the limits.

use std::borrow::Cow;
use std::cell::Cell;

use dom_query::{Document as Dom, NodeId, NodeRef};
use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::Tracer;

use crate::input::decode::Encoding;
use crate::input::limits::{MAX_MARKUP_BYTES, check_depth, too_much_markup};
use crate::support::error::Result;

/// The parser's time grows with the square of the depth, so that is checked this often.
const STRIDE: usize = 8192;
/// How far into a page its encoding may be declared.
const DECLARATION_BYTES: usize = 16 * 1024;

pub(super) fn page(bytes: Vec<u8>, encoding: Option<Encoding>) -> Result<Dom> {
    if bytes.len() as u64 > MAX_MARKUP_BYTES {
        return Err(too_much_markup("the page"));
    }
    let encoding = encoding.or_else(|| declared_encoding(&bytes)).unwrap_or_default();
    tree(&close_empty_elements(&encoding.decode(bytes)?))
}

pub(super) fn tree(mut markup: &str) -> Result<Dom> {
    let mut parser = html5ever::parse_document(Dom::default(), html5ever::ParseOpts::default());
    while !markup.is_empty() {
        let chunk;
        (chunk, markup) = markup.split_at(markup.floor_char_boundary(STRIDE));
        parser.process(chunk.into());
        let held = Held::default();
        parser.tokenizer.sink.trace_handles(&held);
        check_depth(held.0.get() / 2)?;
    }
    let dom = parser.finish();
    let mut pending = vec![(dom.root(), 0)];
    while let Some((node, depth)) = pending.pop() {
        check_depth(depth)?;
        pending.extend(
            node.children_it(false).filter(NodeRef::is_element).map(|child| (child, depth + 1)),
        );
    }
    Ok(dom)
}

/// Counts the elements that the parser holds: the open ones, and some of those a second time.
#[derive(Default)]
struct Held(Cell<usize>);

impl Tracer for Held {
    type Handle = NodeId;

    fn trace_handle(&self, _: &NodeId) {
        self.0.update(|count| count + 1);
    }
}

/// The encoding in a `<meta>` element or an XML declaration.
fn declared_encoding(bytes: &[u8]) -> Option<Encoding> {
    let head = bytes[..bytes.len().min(DECLARATION_BYTES)].to_ascii_lowercase();
    let label = |tag: &[u8]| {
        let key: &[u8] = match tag {
            [b'm', b'e', b't', b'a', ..] => b"charset",
            [b'?', b'x', b'm', b'l', ..] => b"encoding",
            _ => return None,
        };
        let tag = &tag[..memchr::memchr(b'>', tag)?];
        let value = tag[memchr::memmem::find(tag, key)? + key.len()..]
            .trim_ascii_start()
            .strip_prefix(b"=")?;
        encoding_rs::Encoding::for_label_no_replacement(
            value.split(|byte| b"\"' ;/".contains(byte)).find(|word| !word.is_empty())?,
        )
    };
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    head.split(|&byte| byte == b'<')
        .find_map(label)
        .map(|encoding| Encoding(encoding.output_encoding()))
}

/// Read as HTML, XHTML's `<title/>` or `<script/>` would swallow the rest of the page.
fn close_empty_elements(markup: &str) -> Cow<'_, str> {
    let (mut closed, mut done, mut searched) = (String::new(), 0, 0);
    for end in memchr::memmem::find_iter(markup.as_bytes(), "/>") {
        let tag = markup[searched..end].rsplit_once('<').map_or("", |(_, tag)| tag);
        searched = end;
        let name = tag.split(char::is_whitespace).next().unwrap_or_default();
        if matches!(name, "title" | "script" | "style" | "textarea" | "iframe" | "a" | "span")
            && !tag.contains('>')
            && !tag.ends_with(char::is_alphanumeric)
            || tag == "title"
        {
            closed.extend([&markup[done..end], "></", name, ">"]);
            done = end + 2;
        }
    }
    if done == 0 { markup.into() } else { (closed + &markup[done..]).into() }
}
