//! Finds a page's article among what surrounds it.

use dom_query::{Document as Dom, NodeId, NodeRef};
use dom_smoothie::{Config, Readability};
use foldhash::HashSet;

use super::elements::{
    holds, holds_block, is_block_node, is_inside, is_labelled, is_named, remove_where, visit,
};
use super::{parse, siblings};
use crate::language::cues;
use crate::support::typography::ends_in_stop;

/// Readability's time is not linear, so it gets no page with more than these.
const MOST_ELEMENTS: usize = 30_000;
const MOST_SUMMED_DEPTH: usize = 1_000_000;
const MOST_HEADINGS: usize = 1000;
/// Where Readability leaves what it chose.
const ARTICLE_SELECTOR: &str = "#readability-page-1";
/// These belong to the article, whatever their class.
const STRUCTURAL_TAGS: [&str; 7] = ["h2", "h3", "h4", "h5", "h6", "section", "table"];
const LONGEST_INSERT_CHARS: usize = 400;
/// A paragraph with this share of its text in links to other pages only points to them.
const LINKED_TEXT_SHARE: f64 = 0.8;

/// Blanks all text but the article's, and gives its title. Gives none if no article is found.
pub(super) fn isolate(dom: &Dom) -> Option<String> {
    let (elements, summed_depth) =
        parse::depths(dom.root()).fold((0, 0), |(count, sum), depth| (count + 1, sum + depth));
    if elements > MOST_ELEMENTS
        || summed_depth > MOST_SUMMED_DEPTH
        || dom.select("h1, h2").length() > MOST_HEADINGS
    {
        return None;
    }
    // A copy's nodes have the same ids.
    let mut search = Readability::with_document(dom.clone(), None, Some(Config::default())).ok()?;
    let title = search.parse().ok()?.title;
    let chosen = *search.doc.select_single(ARTICLE_SELECTOR).nodes().first()?;
    let mut kept: HashSet<NodeId> =
        chosen.descendants_it().filter(NodeRef::is_nonempty_text).map(|text| text.id).collect();
    siblings::add(dom.root(), &mut kept);
    complete_paragraphs(dom.root(), &mut kept);
    for node in dom.root().descendants() {
        if node.is_nonempty_text() && !kept.contains(&node.id) {
            node.set_text(" ");
        } else if node.has_name("h1") {
            node.rename("h2");
        }
    }
    let length = dom.root().normalized_char_count();
    remove_where(dom.root(), |node| is_insert(node, length) || is_only_links(node));
    Some(title)
}

/// Keeps all of each paragraph that is partly kept. Readability removes words even from inside a
/// sentence, if their class is such as `author` or `extra`.
fn complete_paragraphs(root: NodeRef, kept: &mut HashSet<NodeId>) {
    visit(root, &mut |node| {
        let is_started = node
            .children_it(false)
            .any(|child| kept.contains(&child.id) && child.is_nonempty_text())
            && !holds_block(&node);
        if is_started {
            kept.extend(node.descendants_it().map(|inner| inner.id));
        }
        !is_started
    });
}

/// Whether `node` is a byline, a caption or the like, which a site puts inside its articles.
fn is_insert(node: &NodeRef, article_length: usize) -> bool {
    let stands_alone = || {
        let mut neighbours = [node.prev_sibling(), node.next_sibling()].into_iter().flatten();
        is_block_node(node) || !neighbours.any(|neighbour| neighbour.is_nonempty_text())
    };
    let has_ambiguous_class =
        || is_labelled(node, cues::AMBIGUOUS_INSERT_CLASSES) && !ends_in_stop(&node.text());
    (is_labelled(node, cues::INSERT_CLASSES) || has_ambiguous_class())
        && stands_alone()
        && node.normalized_char_count() < LONGEST_INSERT_CHARS.min(article_length / 2)
        && !is_named(node, &STRUCTURAL_TAGS)
        && !holds(node, &STRUCTURAL_TAGS)
        && !is_inside(node, &["p", "li", "dl", "table", "pre", "h2", "h3"])
}

fn is_only_links(node: &NodeRef) -> bool {
    let is_mostly_linked = || {
        let linked = siblings::linked_length(node);
        linked > 0 && linked as f64 >= LINKED_TEXT_SHARE * node.normalized_char_count() as f64
    };
    is_named(node, &["p", "li"]) && is_mostly_linked() && !ends_in_stop(&node.text())
}
