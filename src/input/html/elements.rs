//! Kinds of element, and what their attributes say.

use dom_query::NodeRef;

use crate::language::cues::Cues;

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

pub(super) fn holds_block(node: &NodeRef) -> bool {
    node.descendants_it().any(|inner| is_block_node(&inner))
}

/// Whether an element around `node` has one of `names`.
pub(super) fn is_inside(node: &NodeRef, names: &[&str]) -> bool {
    node.ancestors_it(None).any(|outer| is_named(&outer, names))
}

/// Whether one of `words` is in the element's class or id, as `bar` is in `cookie-bar CookieBar`.
pub(super) fn is_labelled(node: &NodeRef, words: Cues) -> bool {
    [node.class(), node.id_attr()].into_iter().flatten().any(|label| {
        let continues = |a: &u8, b: &u8| {
            a.is_ascii_alphabetic() && b.is_ascii_lowercase()
                || a.is_ascii_uppercase() && b.is_ascii_uppercase()
        };
        let mut found = label.as_bytes().chunk_by(continues);
        found.any(|found| words.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(found)))
    })
}

/// Calls `enter` on the elements below `parent`, and goes into those for which it is true.
/// The parser has bounded the depth of this recursion.
pub(super) fn visit<'a>(parent: NodeRef<'a>, enter: &mut impl FnMut(NodeRef<'a>) -> bool) {
    for child in parent.element_children() {
        if enter(child) {
            visit(child, enter);
        }
    }
}

/// Removes the outermost elements below `parent` that pass `test`.
pub(super) fn remove_where(parent: NodeRef, mut test: impl FnMut(&NodeRef) -> bool) {
    visit(parent, &mut |node| {
        let is_removed = test(&node);
        if is_removed {
            node.remove_from_parent();
        }
        !is_removed
    });
}
