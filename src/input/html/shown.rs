//! Leaves in a tree the text that a reader sees, written so that it means the same.

use dom_query::{Document as Dom, NodeRef};

use super::css::{self, Sheet};
use super::elements::{holds, is_block_node, is_named, remove_where};
use super::{formulas, notices, scripts};
use crate::document::DocumentBuilder;
use crate::document::scripts::Script;
use crate::input::symbol_font::Font;

/// Their content is not the page's text. Linked data stays, as it gives the title.
const NOT_TEXT: [&str; 8] =
    ["style", "template", "noscript", "noembed", "svg", "iframe", "datalist", "script"];
const LINKED_DATA: &str = "application/ld+json";
/// Controls, ruby annotations, captions, and what has been struck out.
const NOT_READ: [&str; 15] = [
    "select",
    "button",
    "textarea",
    "dialog",
    "audio",
    "video",
    "rt",
    "rp",
    "rtc",
    "figcaption",
    "caption",
    "del",
    "s",
    "strike",
    "epub:case",
];
/// With this share of the text, a hidden element is the page itself, which waits for its scripts.
const WHOLE_PAGE_SHARE: f64 = 0.8;
/// A smaller share is enough for an element that holds the page's heading or article.
const MAIN_PART_SHARE: f64 = 0.5;

/// What an element takes from the one around it.
#[derive(Clone, Copy)]
struct Inherited {
    is_visible: bool,
    font: Font,
}

struct Styles<'a> {
    sheets: Vec<&'a Sheet>,
    /// The length of the page's text, if it has scripts that could reveal it.
    scripted_length: Option<usize>,
}

pub(super) fn has_scripts(dom: &Dom) -> bool {
    let is_program = |node: NodeRef| {
        let kind = node.attr_or("type", "");
        node.has_name("script") && !kind.contains("json") && !kind.starts_with("math/")
    };
    dom.root().descendants_it().any(is_program)
}

/// Applies the `linked` sheets and those in the page. `builder` is told what could not be read.
pub(super) fn keep_visible_text(dom: &Dom, linked: &[&Sheet], builder: &mut DocumentBuilder) {
    let mut embedded = Sheet::default();
    for style in dom.select("style").nodes() {
        if css::is_for_all_screens(&style.attr_or("media", "")) {
            embedded.add(&style.text());
        }
    }
    let has_scripts = has_scripts(dom);
    formulas::write_out(dom.root(), builder);
    remove_where(dom.root(), |node| {
        let is_linked_data = || node.attr("type").is_some_and(|kind| &*kind == LINKED_DATA);
        is_named(node, &NOT_TEXT) && !is_linked_data()
    });
    notices::remove(dom.root());
    remove_where(dom.root(), |node| is_named(node, &NOT_READ));
    let scripted_length = has_scripts.then(|| text_length(dom.root()));
    let styles = Styles { sheets: [linked, &[&embedded]].concat(), scripted_length };
    styles.apply(dom.root(), Inherited { is_visible: true, font: Font::Text });
    scripts::spell_out(dom.root());
}

fn text_length(node: NodeRef) -> usize {
    let is_shown = |node: &NodeRef| !is_named(node, &["head", "script"]);
    let inside = node.children_it(false).filter(is_shown).map(text_length).sum::<usize>();
    if node.is_text() { node.normalized_char_count() } else { inside }
}

impl Styles<'_> {
    /// The parser has bounded the depth of this recursion.
    fn apply(&self, parent: NodeRef, outer: Inherited) {
        for node in parent.children() {
            if node.is_element() {
                self.apply_to_element(node, outer);
            } else if node.is_text() && !outer.is_visible {
                node.set_text(" ");
            } else if node.is_text() && outer.font != Font::Text {
                node.set_text(outer.font.draw(&node.text()));
            }
        }
    }

    fn apply_to_element(&self, node: NodeRef, outer: Inherited) {
        let style = css::computed(&node, &self.sheets);
        let hides = |setting: Option<bool>| setting == Some(false) && !self.is_whole_page(node);
        if hides(style.is_displayed.0) || style.is_struck.0 == Some(true) {
            return node.remove_from_parent();
        }
        // The search for the article would judge these again.
        node.remove_attrs(&["style", "hidden"]);
        let is_visible = style.is_visible.0.map_or(outer.is_visible, |set| !hides(Some(set)));
        self.apply(node, Inherited { is_visible, font: style.font.0.unwrap_or(outer.font) });
        if let Some(script) = style.script.0.flatten()
            && !is_block_node(&node)
            && !is_named(&node, &["sup", "sub"])
        {
            let name = if script == Script::Raised { "sup" } else { "sub" };
            node.wrap_node(&node.tree.new_element(name));
        }
    }

    fn is_whole_page(&self, node: NodeRef) -> bool {
        let main_tags = ["main", "article", "h1"];
        is_named(&node, &["html", "body"])
            || self.scripted_length.is_some_and(|length| {
                let share = text_length(node) as f64 / length as f64;
                share >= WHOLE_PAGE_SHARE
                    || share >= MAIN_PART_SHARE
                        && (is_named(&node, &main_tags) || holds(&node, &main_tags))
            })
    }
}
