//! Superscripts and subscripts as text, and the marks of notes out of it.

use dom_query::NodeRef;

use super::elements::{is_block_node, is_labelled, is_named};
use crate::document::scripts::Script;
use crate::input::raised;
use crate::language::cues;

/// The bytes of `[note 12]`, or of a few numbers.
const LONGEST_MARK_BYTES: usize = 24;
/// A mark, and white space on both sides.
const MOST_WRAPPED_NODES: usize = 3;

pub(super) fn spell_out(root: NodeRef) {
    children(root, &mut String::new());
}

/// Adds the text below `parent` to `line`. The parser has bounded the depth of this recursion.
fn children(parent: NodeRef, line: &mut String) {
    for node in parent.children() {
        if node.is_text() {
            line.push_str(&node.text());
        } else if is_block_node(&node) || node.has_name("br") {
            line.push('\n');
            children(node, line);
            line.push('\n');
        } else if node.is_element() {
            inline(node, line);
        }
    }
}

fn inline(node: NodeRef, line: &mut String) {
    let start = line.len();
    let is_script = is_named(&node, &["sup", "sub"]);
    let is_raised_note = node.has_name("sup") && points_to_note(node);
    children(node, line);
    let Some((before, text)) = line.split_at_checked(start) else { return };
    let is_attached = before.ends_with(|c: char| !c.is_whitespace());
    let is_mark = text.len() <= LONGEST_MARK_BYTES
        && (is_raised_note
            || is_attached
                && links_to_anchor(&node)
                && raised::is_note_mark(text)
                && !text.starts_with(|c: char| c.is_ascii_digit() || c == '('));
    let spelled = if is_mark {
        text.replacen(text.trim(), "", 1)
    } else if is_script {
        let script = if node.has_name("sup") { Script::Raised } else { Script::Lowered };
        let after = node.next_sibling().map(|next| next.immediate_text()).unwrap_or_default();
        raised::set_off(raised::spell(script, before, text), &after)
    } else {
        return;
    };
    if spelled != text {
        node.set_text(spelled.as_str());
        line.replace_range(start.., &spelled);
    }
}

fn points_to_note(raised: NodeRef) -> bool {
    let is_pointer =
        |node: &NodeRef| links_to_anchor(node) || is_labelled(node, cues::NOTE_CLASSES);
    let has_nothing_else = |parent: &NodeRef| {
        let mut siblings = parent.children_it(false).filter(|child| child.id != raised.id);
        parent.children_it(false).nth(MOST_WRAPPED_NODES).is_none()
            && !siblings.any(|sibling| sibling.is_element() || sibling.is_nonempty_text())
    };
    let wrapper =
        raised.parent().filter(|parent| !is_block_node(parent) && has_nothing_else(parent));
    [raised].into_iter().chain(wrapper).chain(raised.descendants_it()).any(|node| is_pointer(&node))
}

fn links_to_anchor(node: &NodeRef) -> bool {
    node.has_name("a") && node.attr("href").is_some_and(|target| target.contains('#'))
}
