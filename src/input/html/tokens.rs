//! Between the lexer and the tree: XML's syntax, and tags that would only deepen the tree.

use std::cell::Cell;

use dom_query::{Document as Dom, NodeId};
use foldhash::HashMap;
use html5ever::LocalName;
use html5ever::tendril::StrTendril;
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

/// A cell brings its row and their group, and a formatting element is held twice.
const MOST_HELD_PER_TAG: usize = 3;
/// The parser only puts this in its messages.
const LINE: u64 = 1;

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
    /// At least as many elements as the parser holds. Counting them takes time for each.
    most_held: usize,
    /// For each name, the start tags that await their end tags. Nothing is noted until one of them
    /// is ignored or replaceable.
    unended: HashMap<LocalName, Vec<Handling>>,
}

impl Filter {
    pub fn new(syntax: Syntax) -> Self {
        // The document type is not read, and this spares a page without one the quirks.
        let options = TreeBuilderOpts { iframe_srcdoc: true, ..TreeBuilderOpts::default() };
        let builder = TreeBuilder::new(Dom::default(), options);
        Self { builder, syntax, most_held: 0, unended: HashMap::default() }
    }

    /// Counts the elements that the parser holds: the open ones, and some of those a second time.
    pub fn held(&self) -> usize {
        let count = Count::default();
        self.builder.trace_handles(&count);
        count.0.get()
    }

    pub fn text(&self, text: StrTendril) {
        let _ = self.builder.process_token(Token::CharacterTokens(text), LINE);
    }

    /// Tells how the text after `tag` is to be read.
    pub fn tag(&mut self, mut tag: Tag) -> TokenSinkResult<NodeId> {
        if let Some((prefix, name)) = tag.name.split_once(':')
            && PREFIXES.contains(&prefix)
        {
            tag.name = name.into();
        }
        if !tag.attrs.is_empty() && FORMATTING.contains(&&*tag.name) {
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
            return self.pass(tag);
        }
        tag.self_closing = false;
        let end = end_of(&tag);
        // The lexer is not told to read raw text, as the element has none.
        let _ = self.pass(tag);
        self.pass(end)
    }

    pub fn allows_cdata(&self) -> bool {
        self.syntax == Syntax::Xml
            || self.builder.adjusted_current_node_present_but_not_in_html_namespace()
    }

    pub fn finish(self) -> Dom {
        let _ = self.builder.process_token(Token::EOFToken, LINE);
        self.builder.end();
        self.builder.sink
    }

    fn pass(&mut self, tag: Tag) -> TokenSinkResult<NodeId> {
        if tag.kind == TagKind::StartTag {
            self.most_held += MOST_HELD_PER_TAG;
            if self.most_held > IGNORE_BARE_TAGS_ABOVE {
                self.most_held = self.held();
            }
        }
        let build = |tag| self.builder.process_token(Token::TagToken(tag), LINE);
        let name = &*tag.name;
        let is_shallow = self.most_held <= IGNORE_BARE_TAGS_ABOVE && self.unended.is_empty();
        if is_shallow || is_block(name) || VOID.contains(&name) || RAW_TEXT.contains(&name) {
            return build(tag);
        }
        let unended = &mut self.unended;
        if tag.kind == TagKind::EndTag {
            let is_ignored =
                unended.get_mut(&tag.name).and_then(Vec::pop) == Some(Handling::Ignored);
            return if is_ignored { TokenSinkResult::Continue } else { build(tag) };
        }
        let handling = handling(&tag, self.most_held);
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

#[derive(Default)]
struct Count(Cell<usize>);

impl Tracer for Count {
    type Handle = NodeId;

    fn trace_handle(&self, _: &NodeId) {
        self.0.update(|count| count + 1);
    }
}
