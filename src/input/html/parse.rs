//! Markup to a tree, within the limits.

use dom_query::{Document as Dom, NodeRef};
use html5ever::TokenizerResult;
use html5ever::tokenizer::{BufferQueue, Tokenizer, TokenizerOpts};

use super::entities;
use super::tokens::Filter;
use crate::input::charset;
use crate::input::decode::Encoding;
use crate::input::limits::{MAX_MARKUP_BYTES, check_depth, too_much_markup};
use crate::support::error::{Error, Result};

/// The parser's time grows with the square of the depth, so the limits are checked after each chunk.
const CHUNK_BYTES: usize = 8192;
/// A few bytes of markup can make many nodes, and each takes memory.
const MOST_NODES: usize = 10_000_000;
/// The tokenizer compares each attribute of a tag with all before it.
const MOST_ATTRIBUTES: usize = 10_000;
/// How far into a page it shows that it is XHTML.
const PROLOG_BYTES: usize = 1024;
const XHTML_SIGNS: [&str; 3] = ["<?xml", "http://www.w3.org/1999/xhtml", "//DTD XHTML"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    Html,
    /// Any element may close itself, and CDATA is text.
    Xml,
}

impl Syntax {
    pub fn of(markup: &str) -> Self {
        let prolog = &markup[..markup.floor_char_boundary(PROLOG_BYTES)];
        if XHTML_SIGNS.iter().any(|sign| prolog.contains(sign)) { Self::Xml } else { Self::Html }
    }
}

pub(super) fn check_size(markup: &[u8]) -> Result<()> {
    if markup.len() as u64 > MAX_MARKUP_BYTES { Err(too_much_markup("the page")) } else { Ok(()) }
}

pub(super) fn decode(bytes: Vec<u8>, encoding: Option<Encoding>) -> Result<String> {
    check_size(&bytes)?;
    encoding.or_else(|| charset::of_page(&bytes)).unwrap_or_default().decode(bytes)
}

pub(super) fn tree(markup: &str, syntax: Syntax) -> Result<Dom> {
    let markup = if syntax == Syntax::Xml { entities::expand(markup) } else { markup.into() };
    let tokenizer = Tokenizer::new(Filter::new(syntax), TokenizerOpts::default());
    let (queue, mut rest) = (BufferQueue::default(), &*markup);
    let mut was_stalled = false;
    while !rest.is_empty() {
        let start = markup.len() - rest.len();
        let chunk;
        (chunk, rest) = rest.split_at(rest.floor_char_boundary(CHUNK_BYTES));
        queue.push_back(chunk.into());
        while !matches!(tokenizer.feed(&queue), TokenizerResult::Done) {}
        // A whole chunk without a token is inside one very long tag, or a comment.
        let is_stalled = !tokenizer.sink.has_advanced.take();
        if is_stalled && !was_stalled {
            check_attributes(&markup[markup[..start].rfind('<').unwrap_or(0)..])?;
        }
        was_stalled = is_stalled;
        check_depth(tokenizer.sink.held() / 2)?;
        let dom = &tokenizer.sink.builder.sink;
        dom.errors.borrow_mut().clear();
        if dom.tree.len() > MOST_NODES {
            let limit = format!("{MOST_NODES} elements and texts");
            return Err(Error::OverLimit { what: "the page", limit });
        }
    }
    tokenizer.end();
    let dom = tokenizer.sink.builder.sink;
    depths(dom.root()).try_for_each(check_depth)?;
    Ok(dom)
}

/// Counts the attributes of the tag that `markup` starts with, if it does.
fn check_attributes(markup: &str) -> Result<()> {
    let [b'<', b'a'..=b'z' | b'A'..=b'Z' | b'/', tag @ ..] = markup.as_bytes() else {
        return Ok(());
    };
    let (mut count, mut quote, mut last) = (0, None, 0);
    for &byte in tag {
        match (quote, byte) {
            (None, b'>') => break,
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, _) => {
                count += usize::from(byte.is_ascii_graphic() && b" \t\r\n/\"'".contains(&last))
            }
            _ => quote = quote.filter(|&open| open != byte),
        }
        if count > MOST_ATTRIBUTES {
            let limit = format!("{MOST_ATTRIBUTES} attributes");
            return Err(Error::OverLimit { what: "a tag", limit });
        }
        last = byte;
    }
    Ok(())
}

/// The depth of each element below `root`.
fn depths(root: NodeRef) -> impl Iterator<Item = usize> {
    let mut pending = vec![(root, 0)];
    std::iter::from_fn(move || {
        let (node, depth) = pending.pop()?;
        let children = node.children_it(false).filter(NodeRef::is_element);
        pending.extend(children.map(|child| (child, depth + 1)));
        Some(depth)
    })
}
