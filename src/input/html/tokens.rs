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
const CLOSED_BY_HABIT: [&str; 2] = ["a", "span"];
/// Prefixes that XHTML files give to MathML, SVG and their own elements.
const PREFIXES: [&str; 7] = ["m", "mml", "math", "svg", "h", "html", "xhtml"];
/// The attributes that anything reads. An unclosed element is copied with all that it has.
const READ_ATTRIBUTES: [&str; 30] = [
    "class",
    "id",
    "style",
    "hidden",
    "href",
    "role",
    "epub:type",
    "type",
    "rel",
    "media",
    "face",
    "itemprop",
    "aria-hidden",
    "aria-modal",
    "aria-label",
    "content",
    "name",
    "property",
    "src",
    "srcset",
    "data-src",
    "alt",
    "encoding",
    "open",
    "close",
    "separators",
    "linethickness",
    "colspan",
    "summary",
    "display",
];
/// Inline elements that decide whether and how their text is read.
const MEANINGFUL: [&str; 16] = [
    "sup",
    "sub",
    "del",
    "s",
    "strike",
    "rt",
    "rp",
    "math",
    "svg",
    "template",
    "noscript",
    "select",
    "button",
    "dialog",
    "figcaption",
    "caption",
];
/// While the parser holds this many elements, an inline tag is ignored if it is bare, if it has
/// only a class or an id, and whatever it is.
const CROWDED: [usize; 3] = [128, 256, 448];

pub(super) struct Filter {
    pub builder: TreeBuilder<NodeId, Dom>,
    syntax: Syntax,
    /// For each name, whether each open tag was ignored, from the first that was.
    ignored: RefCell<HashMap<LocalName, Vec<bool>>>,
}

impl Filter {
    pub fn new(syntax: Syntax) -> Self {
        let builder = TreeBuilder::new(Dom::default(), TreeBuilderOpts::default());
        Self { builder, syntax, ignored: RefCell::default() }
    }

    /// Counts the elements that the parser holds: the open ones, and some of those a second time.
    pub fn held(&self) -> usize {
        let count = Count::default();
        self.builder.trace_handles(&count);
        count.0.get()
    }

    fn is_ignored(&self, tag: &Tag) -> bool {
        let name = &*tag.name;
        if is_block(name) || VOID.contains(&name) || RAW_TEXT.contains(&name) {
            return false;
        }
        let mut ignored = self.ignored.borrow_mut();
        if tag.kind == TagKind::EndTag {
            return ignored.get_mut(&tag.name).and_then(Vec::pop).unwrap_or(false);
        }
        let held = self.held();
        let is_ignored = held > CROWDED[0] && held > CROWDED[importance(tag)];
        if is_ignored || ignored.get(&tag.name).is_some_and(|open| !open.is_empty()) {
            ignored.entry(tag.name.clone()).or_default().push(is_ignored);
        }
        is_ignored
    }

    fn pass(&self, tag: Tag, line: u64) -> TokenSinkResult<NodeId> {
        if self.is_ignored(&tag) {
            return TokenSinkResult::Continue;
        }
        self.builder.process_token(Token::TagToken(tag), line)
    }
}

/// An index into [`CROWDED`].
fn importance(tag: &Tag) -> usize {
    let changes_text = tag.attrs.iter().any(|attribute| match &*attribute.name.local {
        "style" => Declarations::parse(&attribute.value).changes_text(),
        name => name == "hidden",
    });
    let is_formula = tag.name.starts_with('m') && &*tag.name != "mark";
    if changes_text || is_formula || MEANINGFUL.contains(&&*tag.name) {
        2
    } else {
        usize::from(tag.attrs.iter().any(|attribute| &*attribute.name.local != "face"))
    }
}

impl TokenSink for Filter {
    type Handle = NodeId;

    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<NodeId> {
        let Token::TagToken(mut tag) = token else {
            return self.builder.process_token(token, line);
        };
        if let Some((prefix, name)) = tag.name.split_once(':')
            && PREFIXES.contains(&prefix)
        {
            tag.name = name.into();
        }
        tag.attrs.retain(|attribute| READ_ATTRIBUTES.contains(&&*attribute.name.local));
        let name = &*tag.name;
        let closes_itself = tag.self_closing
            && tag.kind == TagKind::StartTag
            && !VOID.contains(&name)
            && (self.syntax == Syntax::Xml
                || RAW_TEXT.contains(&name)
                || CLOSED_BY_HABIT.contains(&name));
        if !closes_itself {
            return self.pass(tag, line);
        }
        tag.self_closing = false;
        let end = Tag { kind: TagKind::EndTag, attrs: Vec::new(), ..tag.clone() };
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
