//! Kinds of element, and what their attributes say.

use dom_query::{Element, LocalName, NodeRef};

/// Elements that have no end tag.
pub(in crate::input) const VOID: [&str; 16] = [
    "area", "base", "br", "col", "embed", "frame", "hr", "image", "img", "input", "link", "meta",
    "param", "source", "track", "wbr",
];

/// Whether an element of this name stands apart from the text around it.
pub(in crate::input) fn is_block(name: &str) -> bool {
    matches!(
        name,
        "p" | "div"
            | "section"
            | "article"
            | "main"
            | "header"
            | "footer"
            | "aside"
            | "nav"
            | "blockquote"
            | "ul"
            | "ol"
            | "dl"
            | "table"
            | "tr"
            | "hr"
            | "figure"
            | "figcaption"
            | "caption"
            | "menu"
            | "search"
            | "dialog"
            | "address"
            | "details"
            | "summary"
            | "form"
            | "fieldset"
            | "legend"
            | "center"
            | "hgroup"
            | "body"
            | "h1"
            | "h2"
            | "h3"
            | "h4"
            | "h5"
            | "h6"
            | "li"
            | "dd"
            | "dt"
            | "pre"
            | "td"
            | "th"
    )
}

pub(super) fn is_block_node(node: &NodeRef) -> bool {
    node.qual_name_ref().is_some_and(|name| is_block(&name.local))
}

pub(super) fn is_named(node: &NodeRef, names: &[&str]) -> bool {
    node.qual_name_ref().is_some_and(|name| names.contains(&&*name.local))
}

/// Whether an element below `node` has one of `names`.
pub(super) fn holds(node: &NodeRef, names: &[&str]) -> bool {
    node.descendants_it().any(|inner| is_named(&inner, names))
}

/// The value of an element's attribute.
pub(super) fn attribute(element: &Element, name: LocalName) -> Option<&str> {
    element.attrs.iter().find(|found| found.name.local == name).map(|found| &*found.value)
}

pub(super) fn is_heading(name: &str) -> bool {
    matches!(name.as_bytes(), [b'h', b'1'..=b'6'])
}

/// Whether text stands right before or after `node`, as it does around a word of a sentence.
pub(super) fn touches_text(node: &NodeRef) -> [bool; 2] {
    [node.prev_sibling(), node.next_sibling()]
        .map(|neighbour| neighbour.is_some_and(|neighbour| neighbour.is_nonempty_text()))
}
