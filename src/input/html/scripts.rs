//! Superscripts and subscripts as text, and the marks of notes out of it.

use dom_query::NodeRef;

use super::classes::Hints;
use super::elements::is_block_node;
use crate::document::scripts::Script;
use crate::input::raised;

/// The bytes of `[note 12]`, or of a few numbers.
pub(super) const LONGEST_MARK_BYTES: usize = 24;
/// A mark, and white space on both sides.
const MOST_WRAPPED_NODES: usize = 3;

/// How to write the `text` of a link, or of an element in the position `script`, after `before`.
pub(super) fn spell(
    node: NodeRef,
    script: Option<Script>,
    is_raised_note: bool,
    before: &str,
    text: &str,
) -> Option<String> {
    let is_mark = text.len() <= LONGEST_MARK_BYTES
        && (is_raised_note
            || before.ends_with(|c: char| !c.is_whitespace())
                && raised::is_note_mark(text)
                && links_to_anchor(&node)
                && !text.starts_with(|c: char| c.is_ascii_digit() || c == '('));
    if is_mark {
        return Some(text.replacen(text.trim(), "", 1));
    }
    let spelled = raised::spell(script?, before, text);
    let after = node.next_sibling().map(|next| next.immediate_text()).unwrap_or_default();
    Some(raised::set_off(spelled, &after))
}

pub(super) fn points_to_note(raised: NodeRef) -> bool {
    let is_pointer = |node: &NodeRef| {
        let hints = node.element_ref().map(|element| Hints::of_class_and_id(&element));
        links_to_anchor(node) || hints.is_some_and(|hints| hints.contains(Hints::NOTE_MARK))
    };
    let has_nothing_else = |parent: &NodeRef| {
        let mut siblings = parent.children_it(false).filter(|child| child.id != raised.id);
        parent.children_it(false).nth(MOST_WRAPPED_NODES).is_none()
            && !siblings.any(|sibling| sibling.is_element() || sibling.is_nonempty_text())
    };
    let wrapper =
        raised.parent().filter(|parent| !is_block_node(parent) && has_nothing_else(parent));
    [raised].into_iter().chain(wrapper).chain(raised.descendants_it()).any(|node| is_pointer(&node))
}

pub(super) fn links_to_anchor(node: &NodeRef) -> bool {
    node.has_name("a") && node.attr("href").is_some_and(|target| target.contains('#'))
}
