//! Between the tokenizer and the tree: XML's syntax, and tags that would only deepen the tree.

use std::cell::{Cell, RefCell};

use dom_query::{Document as Dom, NodeId};
use foldhash::HashMap;
use html5ever::LocalName;
use html5ever::tokenizer::{Tag, TagKind, Token, TokenSink, TokenSinkResult};
use html5ever::tree_builder::{Tracer, TreeBuilder, TreeBuilderOpts};

use super::css::Declarations;
use super::elements::{VOID, is_block};
use super::parse::Syntax;
use crate::input::charset::RAW_TEXT;

/// Authors close these with a slash even in HTML, and mean it.
const OFTEN_SELF_CLOSED: [&str; 2] = ["a", "span"];
/// Prefixes that XHTML files give to MathML, SVG and their own elements.
const PREFIXES: [&str; 7] = ["m", "mml", "math", "svg", "h", "html", "xhtml"];
/// The parser copies these into each later paragraph until they are closed.
const FORMATTING: [&str; 14] = [
    "a", "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u",
];
const LONGEST_COPIED_VALUE_BYTES: usize = 2048;
const MOST_COPIED_ATTRIBUTES: usize = 16;
/// Inline elements that decide whether and how their text is read.
const MEANINGFUL: [&str; 13] = [
    "sup", "sub", "del", "s", "strike", "rt", "rp", "math", "svg", "template", "noscript",
    "select", "button",
];
/// While the parser holds more elements than this, a bare inline tag is ignored.
const IGNORE_BARE_TAGS_ABOVE: usize = 128;
/// Beyond this, a tag with a class closes the last one of its name, as browsers do with links.
const REPLACE_TAGS_ABOVE: usize = 256;
/// Beyond this, every inline tag is ignored.
const IGNORE_ALL_TAGS_ABOVE: usize = 448;

/// What was done with an inline start tag, and so must be done with its end tag.
#[derive(PartialEq)]
enum Handling {
    Open,
    /// Open, until the next such tag of its name closes it.
    Replaceable,
    Ignored,
}

pub(super) struct Filter {
    pub builder: TreeBuilder<NodeId, Dom>,
    syntax: Syntax,
    /// Set by each token, so that a long tag shows as a stretch without any.
    pub has_advanced: Cell<bool>,
    /// For each name, the start tags that await their end tags. Nothing is noted until one of them
    /// is ignored or replaceable.
    unended: RefCell<HashMap<LocalName, Vec<Handling>>>,
}

impl Filter {
    pub fn new(syntax: Syntax) -> Self {
        let builder = TreeBuilder::new(Dom::default(), TreeBuilderOpts::default());
        Self { builder, syntax, has_advanced: Cell::default(), unended: RefCell::default() }
    }

    /// Counts the elements that the parser holds: the open ones, and some of those a second time.
    pub fn held(&self) -> usize {
        let count = Count::default();
        self.builder.trace_handles(&count);
        count.0.get()
    }

    fn pass(&self, tag: Tag, line: u64) -> TokenSinkResult<NodeId> {
        let build = |tag| self.builder.process_token(Token::TagToken(tag), line);
        let name = &*tag.name;
        if is_block(name) || VOID.contains(&name) || RAW_TEXT.contains(&name) {
            return build(tag);
        }
        let mut unended = self.unended.borrow_mut();
        if tag.kind == TagKind::EndTag {
            let is_ignored =
                unended.get_mut(&tag.name).and_then(Vec::pop) == Some(Handling::Ignored);
            return if is_ignored { TokenSinkResult::Continue } else { build(tag) };
        }
        let handling = handling(&tag, self.held());
        let is_ignored = handling == Handling::Ignored;
        if handling != Handling::Open
            || unended.get(&tag.name).is_some_and(|handlings| !handlings.is_empty())
        {
            let handlings = unended.entry(tag.name.clone()).or_default();
            if let Some(last @ Handling::Replaceable) =
                handlings.last_mut().filter(|_| handling == Handling::Replaceable)
            {
                *last = Handling::Ignored;
                let _ = build(end_of(&tag));
            }
            handlings.push(handling);
        }
        if is_ignored { TokenSinkResult::Continue } else { build(tag) }
    }
}

fn end_of(tag: &Tag) -> Tag {
    Tag { kind: TagKind::EndTag, attrs: Vec::new(), ..tag.clone() }
}

fn handling(tag: &Tag, held: usize) -> Handling {
    let changes_text = || {
        tag.attrs.iter().any(|attribute| match &*attribute.name.local {
            "style" => Declarations::parse(&attribute.value).changes_text(),
            name => name == "hidden",
        })
    };
    let is_formula = || tag.name.starts_with('m') && &*tag.name != "mark";
    let is_bare = || tag.attrs.iter().all(|attribute| &*attribute.name.local == "face");
    match held {
        ..=IGNORE_BARE_TAGS_ABOVE => Handling::Open,
        _ if held > IGNORE_ALL_TAGS_ABOVE => Handling::Ignored,
        _ if changes_text() || is_formula() || MEANINGFUL.contains(&&*tag.name) => Handling::Open,
        _ if is_bare() => Handling::Ignored,
        _ if held > REPLACE_TAGS_ABOVE => Handling::Replaceable,
        _ => Handling::Open,
    }
}

impl TokenSink for Filter {
    type Handle = NodeId;

    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<NodeId> {
        self.has_advanced.update(|before| before || !matches!(token, Token::ParseError(_)));
        let Token::TagToken(mut tag) = token else {
            return self.builder.process_token(token, line);
        };
        if let Some((prefix, name)) = tag.name.split_once(':')
            && PREFIXES.contains(&prefix)
        {
            tag.name = name.into();
        }
        if FORMATTING.contains(&&*tag.name) {
            tag.attrs.retain(|attribute| attribute.value.len() <= LONGEST_COPIED_VALUE_BYTES);
            tag.attrs.truncate(MOST_COPIED_ATTRIBUTES);
        }
        let name = &*tag.name;
        let closes_itself = tag.self_closing
            && tag.kind == TagKind::StartTag
            && !VOID.contains(&name)
            && (self.syntax == Syntax::Xml
                || RAW_TEXT.contains(&name)
                || OFTEN_SELF_CLOSED.contains(&name));
        if !closes_itself {
            return self.pass(tag, line);
        }
        tag.self_closing = false;
        let end = end_of(&tag);
        // The tokenizer is not told to read raw text, as the element has none.
        let _ = self.pass(tag, line);
        self.pass(end, line)
    }

    fn end(&self) {
        self.builder.end();
    }

    /// The tokenizer asks this to know whether CDATA is text.
    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.syntax == Syntax::Xml
            || self.builder.adjusted_current_node_present_but_not_in_html_namespace()
    }
}

#[derive(Default)]
struct Count(Cell<usize>);

impl Tracer for Count {
    type Handle = NodeId;

    fn trace_handle(&self, _: &NodeId) {
        self.0.update(|count| count + 1);
    }
}
