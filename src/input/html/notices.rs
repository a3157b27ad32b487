//! Cookie notices. A class alone does not make one: articles also speak of cookies and consent.

use dom_query::NodeRef;

use super::elements::{holds, is_inside, is_labelled, is_named, remove_where};
use crate::language::cues;

/// A notice is short. A whole page may also carry such a class.
const LONGEST_NOTICE_CHARS: usize = 1500;

pub(super) fn remove(root: NodeRef) {
    remove_where(root, |node| has_cookie_class(node) && is_notice(node));
}

/// Whether `node` says what cookie notices say.
pub(super) fn has_wording(node: &NodeRef) -> bool {
    cues::COOKIE_PHRASES.occurs_in(&node.text().to_lowercase())
}

fn has_cookie_class(node: &NodeRef) -> bool {
    let mut labels = [node.class(), node.id_attr()].into_iter().flatten();
    labels.any(|label| cues::COOKIE_CLASSES.occurs_in(&label.to_ascii_lowercase()))
}

fn is_notice(node: &NodeRef) -> bool {
    if is_named(node, &["html", "body", "main", "article"])
        || node.normalized_char_count() >= LONGEST_NOTICE_CHARS
        || holds(node, &["article", "main", "h1"])
    {
        return false;
    }

    let in_article = is_inside(node, &["article", "main"]);
    let is_section = is_named(node, &["section", "p", "li"]) || holds(node, &["h2", "h3"]);
    let is_overlay = is_labelled(node, cues::OVERLAY_CLASSES);
    let has_button = holds(node, &["button"]);
    if has_wording(node) {
        is_overlay || has_button || !in_article && !is_section
    } else {
        let has_subject = || cues::COOKIE_SUBJECTS.occurs_in(&node.text().to_lowercase());
        is_overlay && (has_button || !in_article && has_subject())
    }
}
