//! Markup to a tree, within the limits.

use dom_query::{Document as Dom, NodeRef};
use html5ever::tokenizer::TokenSinkResult;

use super::entities;
use super::lexer::{Lexer, Token};
use super::tokens::Filter;
use crate::input::charset;
use crate::input::decode::Encoding;
use crate::input::limits::{MAX_MARKUP_BYTES, check_depth, too_much_markup};
use crate::support::error::{Error, Result};

/// The parser's time grows with the square of the depth, so the limits are checked this often.
const TOKENS_PER_CHECK: usize = 1024;
/// A few bytes of markup can make many nodes, and each takes memory.
const MOST_NODES: usize = 10_000_000;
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
    // Markdown as HTML is longer than its source, and a token's offset has 32 bits.
    if u32::try_from(markup.len()).is_err() {
        return Err(too_much_markup("the page"));
    }
    let markup = if syntax == Syntax::Xml { entities::expand(markup) } else { markup.into() };
    let markup = match memchr::memchr2(b'\r', b'\0', markup.as_bytes()) {
        Some(_) => markup.replace("\r\n", "\n").replace('\r', "\n").replace('\0', "").into(),
        None => markup,
    };
    let (mut lexer, mut filter) = (Lexer::new(&markup), Filter::new(syntax));
    for count in 1.. {
        match lexer.next(|| filter.allows_cdata())? {
            None => break,
            Some(Token::Text(text)) => filter.text(text),
            Some(Token::Tag(tag)) => {
                let name = tag.name.clone();
                match filter.tag(tag) {
                    TokenSinkResult::RawData(kind) => {
                        filter.text(lexer.raw_text(&name, Some(kind)))
                    }
                    TokenSinkResult::Plaintext => filter.text(lexer.raw_text(&name, None)),
                    _ => {}
                }
            }
        }
        if count % TOKENS_PER_CHECK == 0 {
            check_depth(filter.held() / 2)?;
            let dom = &filter.builder.sink;
            dom.errors.borrow_mut().clear();
            if dom.tree.len() > MOST_NODES {
                let limit = format!("{MOST_NODES} elements and texts");
                return Err(Error::OverLimit { what: "the page", limit });
            }
        }
    }
    let dom = filter.finish();
    check_depths(dom.root(), 0)?;
    Ok(dom)
}

fn check_depths(node: NodeRef, depth: usize) -> Result<()> {
    check_depth(depth)?;
    let mut children = node.children_it(false).filter(NodeRef::is_element);
    children.try_for_each(|child| check_depths(child, depth + 1))
}
