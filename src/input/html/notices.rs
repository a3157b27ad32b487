//! Cookie notices. A class alone does not make one: articles also speak of cookies and consent.

use dom_query::NodeRef;

use super::elements::{is_labelled, is_named, remove_where};

const TOPICS: [&str; 2] = ["cookie", "consent"];
/// Labels of something that is laid over a page.
const OVERLAYS: [&str; 14] = [
    "banner",
    "bar",
    "notice",
    "popup",
    "modal",
    "dialog",
    "overlay",
    "notification",
    "alert",
    "prompt",
    "cookiebanner",
    "cookiebar",
    "cookienotice",
    "cookieconsent",
];
/// What a notice speaks of.
const SUBJECTS: [&str; 9] =
    ["cookie", "privacy", "tracking", "куки", "kakor", "eväste", "çerez", "ciasteczk", "クッキー"];
/// What a notice says, and a recipe does not.
const PHRASES: [&str; 8] = [
    "use cookies",
    "uses cookies",
    "use of cookies",
    "accept cookies",
    "accept all",
    "verwendet cookies",
    "des cookies pour",
    "utiliza cookies",
];
/// A notice is short. A whole page may also carry such a class.
const LONGEST_NOTICE: usize = 1500;

pub(super) fn remove(root: NodeRef) {
    remove_where(root, |node| names_topic(node) && is_notice(node));
}

/// Whether `node` says what cookie notices say.
pub(super) fn has_wording(node: &NodeRef) -> bool {
    mentions(&node.text().to_lowercase(), &PHRASES)
}

fn names_topic(node: &NodeRef) -> bool {
    let labels = [node.class(), node.id_attr()].into_iter().flatten();
    labels.map(|label| label.to_ascii_lowercase()).any(|label| mentions(&label, &TOPICS))
}

fn mentions(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.contains(word))
}

fn is_notice(node: &NodeRef) -> bool {
    let holds = |names: &[&str]| node.descendants_it().any(|inner| is_named(&inner, names));
    if is_named(node, &["html", "body", "main", "article"])
        || node.normalized_char_count() >= LONGEST_NOTICE
        || holds(&["article", "main", "h1"])
    {
        return false;
    }

    let in_article = node.ancestors_it(None).any(|outer| is_named(&outer, &["article", "main"]));
    let is_section = is_named(node, &["section", "p", "li"]) || holds(&["h2", "h3"]);
    let (is_overlay, has_button) = (is_labelled(node, &OVERLAYS), holds(&["button"]));
    if has_wording(node) {
        is_overlay || has_button || !in_article && !is_section
    } else {
        is_overlay
            && (has_button || !in_article && mentions(&node.text().to_lowercase(), &SUBJECTS))
    }
}
