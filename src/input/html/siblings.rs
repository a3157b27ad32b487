//! An article may go on in the containers beside the one that Readability chose.

use dom_query::{NodeId, NodeRef};
use foldhash::{HashMap, HashSet};

use super::elements::{holds_block, is_labelled, is_named, visit};
use super::notices;
use crate::input::wording::has_clause_length;
use crate::language::cues;
use crate::support::typography::ends_in_stop;

/// The share of a container's text that is in sentences, if it continues an article.
const PROSE_SHARE: f64 = 0.6;
/// A container with more text than this many times the article's is the page's frame.
const MOST_CHARS_PER_KEPT_CHAR: usize = 2;

/// Adds the texts of such containers to those that are `kept`.
pub(super) fn add(root: NodeRef, kept: &mut HashSet<NodeId>) {
    let mut lengths = HashMap::default();
    let total = kept_length(root, kept, &mut lengths);
    let length = |node: &NodeRef| lengths.get(&node.id).copied().unwrap_or(0);
    let (mut parent, mut in_article, mut found) = (root, false, Vec::new());
    while let Some(main) = parent.element_children().into_iter().max_by_key(length)
        && length(&main) > 0
    {
        if main.has_name("article") && length(&main) * 2 > total {
            // Nothing outside an `<article>` continues it.
            found.clear();
        } else {
            let name_and_class = (main.node_name(), main.class());
            let is_alike = |sibling: &NodeRef| {
                (sibling.node_name(), sibling.class()) == name_and_class
                    || sibling.has_name("section") && main.has_name("section")
            };
            // Far out from the article's text, a sibling must have the same name and class.
            let is_near = in_article
                || main.normalized_char_count() <= length(&main) * MOST_CHARS_PER_KEPT_CHAR;
            let continues = |sibling: &NodeRef| {
                length(sibling) == 0
                    && (is_alike(sibling) || is_near && !notices::has_wording(sibling))
                    && is_prose(sibling)
            };
            for sibling in parent.element_children().into_iter().filter(continues) {
                let heading = sibling
                    .prev_element_sibling()
                    .filter(|last| is_named(last, &["h2", "h3", "h4"]));
                found.extend(heading.into_iter().chain([sibling]));
            }
        }
        in_article |= is_named(&main, &["article", "main"]);
        parent = main;
    }
    for container in found {
        visit_except_asides(container, &mut |node| {
            kept.extend(node.children_it(false).filter(NodeRef::is_text).map(|text| text.id));
        });
    }
}

/// The characters that are kept below `node`. They are noted in `all` for each element that has any.
/// The parser has bounded the depth of this recursion.
fn kept_length(node: NodeRef, kept: &HashSet<NodeId>, all: &mut HashMap<NodeId, usize>) -> usize {
    let in_node = if kept.contains(&node.id) { node.normalized_char_count() } else { 0 };
    let inside: usize = node.children_it(false).map(|child| kept_length(child, kept, all)).sum();
    all.extend((inside > 0).then_some((node.id, inside)));
    in_node + inside
}

fn is_aside(node: &NodeRef) -> bool {
    is_named(node, &["article", "header", "form", "figure", "script"])
        || is_labelled(node, cues::ASIDE_CLASSES)
        || node.attr("aria-hidden").is_some_and(|value| &*value == "true")
}

/// Calls `take` on `container` and on the elements in it, but not on asides.
fn visit_except_asides<'a>(container: NodeRef<'a>, take: &mut impl FnMut(NodeRef<'a>)) {
    let mut enter = |node| Some(node).filter(|node| !is_aside(node)).map(&mut *take).is_some();
    if enter(container) {
        visit(container, &mut enter);
    }
}

fn is_prose(container: &NodeRef) -> bool {
    let mut prose = 0;
    visit_except_asides(*container, &mut |node| {
        let is_paragraph =
            is_named(&node, &["p", "li", "div", "section", "blockquote"]) && !holds_block(&node);
        let text = if is_paragraph { node.text() } else { Default::default() };
        if ends_in_stop(&text) && has_clause_length(&text) {
            prose += node.normalized_char_count().saturating_sub(linked_length(&node));
        }
    });
    prose > 0 && prose as f64 >= PROSE_SHARE * container.normalized_char_count() as f64
}

/// How much of the text below `node` is in links.
pub(super) fn linked_length(node: &NodeRef) -> usize {
    let links = node.descendants_it().filter(|inner| inner.has_name("a") && inner.has_attr("href"));
    links.map(|link| link.normalized_char_count()).sum()
}
