//! Leaves in a tree the text that a reader sees or can unfold, written so that it means the same.

use std::cell::OnceCell;

use dom_query::{Document as Dom, LocalName, NodeData, NodeRef, local_name};
use foldhash::HashSet;

use super::classes::{Hints, Part};
use super::css::{self, Declarations, Sheet};
use super::elements::{holds, is_block, is_named, touches_text};
use super::formulas::Formulas;
use super::walk::INLINE_NOTE;
use super::{controls, scripts};
use crate::document::DocumentBuilder;
use crate::document::scripts::Script;
use crate::input::symbol_font::Font;
use crate::language::cues;

/// With this share of the text, a hidden element is the page itself, which waits for its scripts.
const WHOLE_PAGE_SHARE: f64 = 0.8;
/// A smaller share is enough for an element that holds the page's heading or article.
const MAIN_PART_SHARE: f64 = 0.5;

/// What a page holds besides its text.
#[derive(Default)]
pub(super) struct Head {
    pub title: String,
    pub has_scripts: bool,
    pub has_frames: bool,
    sheet: Sheet,
    /// The ids of the panels that some control unfolds.
    panels: HashSet<String>,
}

impl Head {
    /// The parser has bounded the depth of this recursion.
    fn gather(&mut self, parent: NodeRef) {
        for node in parent.children_it(false) {
            let Some(element) = node.element_ref() else { continue };
            match element.name.local {
                local_name!("style") if css::is_for_all_screens(&node.attr_or("media", "")) => {
                    self.sheet.add(&node.text());
                }
                local_name!("script") => {
                    let kind = node.attr_or("type", "");
                    self.has_scripts |= !kind.contains("json") && !kind.starts_with("math/");
                }
                local_name!("title") if self.title.is_empty() => self.title = node.text().into(),
                local_name!("frame") | local_name!("iframe") => self.has_frames = true,
                local_name!("svg") => {}
                _ => self.gather(node),
            }
            let targets = element
                .attrs
                .iter()
                .filter(|found| controls::TARGETS.contains(&&*found.name.local));
            for id in targets.flat_map(|found| found.value.split_ascii_whitespace()) {
                self.panels.insert(id.trim_start_matches('#').into());
            }
        }
    }
}

/// Whether the content of such an element is no text, or is a ruby annotation, or is struck out.
fn is_unread(name: &str) -> bool {
    matches!(
        name,
        "head"
            | "title"
            | "style"
            | "script"
            | "template"
            | "noscript"
            | "noembed"
            | "noframes"
            | "iframe"
            | "datalist"
            | "audio"
            | "video"
            | "rt"
            | "rp"
            | "rtc"
            | "del"
            | "s"
            | "strike"
            | "epub:case"
    )
}

/// Applies the `linked` sheets and those in the page. `builder` is told what could not be read.
pub(super) fn keep_visible_text(
    dom: &Dom,
    linked: &[&Sheet],
    builder: &mut DocumentBuilder,
) -> Head {
    let mut head = Head::default();
    head.gather(dom.root());
    let sheets = linked.iter().copied().chain([&head.sheet]).filter(|sheet| !sheet.is_empty());
    let mut pruner = Pruner {
        root: dom.root(),
        head: &head,
        sheets: sheets.collect(),
        page_length: OnceCell::new(),
        formulas: Formulas::default(),
        line: String::new(),
    };
    pruner.children(dom.root(), Inherited { is_visible: true, font: Font::Text });
    pruner.formulas.report(builder);
    head
}

/// What an element takes from the one around it.
#[derive(Clone, Copy)]
struct Inherited {
    is_visible: bool,
    font: Font,
}

struct Pruner<'a> {
    root: NodeRef<'a>,
    head: &'a Head,
    sheets: Vec<&'a Sheet>,
    page_length: OnceCell<usize>,
    formulas: Formulas,
    /// The text so far. How raised text is spelled depends on what it follows.
    line: String,
}

impl Pruner<'_> {
    /// The parser has bounded the depth of this recursion.
    fn children(&mut self, parent: NodeRef, outer: Inherited) {
        let is_as_written = outer.is_visible && outer.font == Font::Text;
        let mut next = parent.first_child();
        while let Some(node) = next {
            next = node.next_sibling();
            if !is_as_written && node.is_text() {
                let drawn = outer.is_visible.then(|| outer.font.draw(&node.text()));
                node.set_text(drawn.as_deref().unwrap_or(" "));
            }
            let name = node.query_or(None, |node| match &node.data {
                NodeData::Text { contents } => {
                    self.line.push_str(contents);
                    None
                }
                NodeData::Element(element) => Some(element.name.local.clone()),
                _ => None,
            });
            if let Some(name) = name {
                self.element(node, &name, outer);
            }
        }
    }

    fn element(&mut self, node: NodeRef, name: &LocalName, outer: Inherited) {
        let Some((style, part)) = (node.element_ref())
            .map(|element| (css::computed(&element, &self.sheets), Part::of(&element)))
        else {
            return;
        };
        let is_block = is_block(name);
        let hides = |setting| setting == Some(false) && !self.can_be_revealed(node, is_block);
        let is_visible = style.is_visible.0.map_or(outer.is_visible, |set| !hides(Some(set)));
        if hides(style.is_displayed.0)
            || style.is_struck.0 == Some(true)
            || part == Some(Part::Unread) && !holds_paragraphs(node)
        {
            return node.remove_from_parent();
        }
        let inner = Inherited { is_visible, font: style.font.0.unwrap_or(outer.font) };
        if let Some(text) = self.formulas.text(node, name).or_else(|| replacement(node, name)) {
            if !is_visible || text.is_empty() {
                return node.remove_from_parent();
            }
            self.line.push_str(&text);
            return node.replace_with(&node.tree.new_text(text));
        }
        if is_block || *name == local_name!("br") {
            self.line.push('\n');
            self.children(node, inner);
            self.line.push('\n');
            if let Some(numbering) = style.numbering.0.filter(|_| *name == local_name!("ol")) {
                node.set_attr("type", numbering);
            }
        } else {
            self.inline(node, name, &style, inner);
            if part == Some(Part::Footnote) && *name == local_name!("span") {
                node.rename(INLINE_NOTE);
            }
        }
    }

    fn inline(&mut self, node: NodeRef, name: &LocalName, style: &Declarations, inner: Inherited) {
        let script = match *name {
            local_name!("sup") => Some(Script::Raised),
            local_name!("sub") => Some(Script::Lowered),
            _ => style.script.0.flatten(),
        };
        let start = self.line.len();
        let is_raised_note = script == Some(Script::Raised) && scripts::points_to_note(node);
        self.children(node, inner);
        let Some((before, text)) = self.line.split_at_checked(start) else { return };
        let is_link = *name == local_name!("a");
        let spelled = if is_link && is_anchor(node, before, text) {
            Some(String::new())
        } else if is_link || script.is_some() {
            scripts::spell(node, script, is_raised_note, before, text)
        } else {
            None
        };
        if let Some(spelled) = spelled.filter(|spelled| spelled != text) {
            node.set_text(spelled.as_str());
            self.line.replace_range(start.., &spelled);
        }
    }

    /// Whether a hidden element is a folded panel, or the page itself before its scripts have run.
    fn can_be_revealed(&self, node: NodeRef, is_block: bool) -> bool {
        is_named(&node, &["html", "body"])
            || is_block && self.is_panel(node)
            || self.head.has_scripts && self.is_whole_page(node)
    }

    fn is_panel(&self, node: NodeRef) -> bool {
        let is_control = |before: NodeRef| {
            controls::unfolds(&before)
                || before.first_element_child().is_some_and(|inner| controls::unfolds(&inner))
        };
        node.id_attr().is_some_and(|id| self.head.panels.contains(&*id))
            || node.attr("role").is_some_and(|role| &*role == "tabpanel")
            || node.class().is_some_and(|class| Hints::of(&class).contains(Hints::PANEL))
            || node.prev_element_sibling().is_some_and(is_control)
    }

    fn is_whole_page(&self, node: NodeRef) -> bool {
        let main_tags = ["main", "article", "h1"];
        let page_length = *self.page_length.get_or_init(|| text_length(self.root));
        let share = text_length(node) as f64 / page_length as f64;
        share >= WHOLE_PAGE_SHARE
            || share >= MAIN_PART_SHARE && (is_named(&node, &main_tags) || holds(&node, &main_tags))
    }
}

/// A page's number that was never closed takes in the text after it.
fn holds_paragraphs(node: NodeRef) -> bool {
    node.children_it(false).filter(|child| child.has_name("p")).nth(1).is_some()
}

/// The text that stands for an element whose content is not read as it is.
fn replacement(node: NodeRef, name: &str) -> Option<String> {
    match name {
        "input" | "select" => Some(controls::filled_text(node).unwrap_or_default()),
        "button" if !controls::is_text(&node) => Some(String::new()),
        "dialog" if !node.has_attr("open") => Some(String::new()),
        "svg" => {
            let labels = node.descendants_it().filter(|inner| inner.has_name("text"));
            Some(labels.map(|label| format!(" {} ", label.text())).collect())
        }
        _ => is_unread(name).then(String::new),
    }
}

/// Whether `link` is a sign such as `¶` at either end of its block.
fn is_anchor(link: NodeRef, before: &str, text: &str) -> bool {
    text.len() <= scripts::LONGEST_MARK_BYTES
        && cues::ANCHOR_SIGNS.has(text.trim())
        && scripts::links_to_anchor(&link)
        && (before.ends_with('\n') || !touches_text(&link)[1])
}

fn text_length(node: NodeRef) -> usize {
    let is_read = |node: &NodeRef| node.qual_name_ref().is_none_or(|name| !is_unread(&name.local));
    let inside = node.children_it(false).filter(is_read).map(text_length).sum::<usize>();
    if node.is_text() { node.normalized_char_count() } else { inside }
}
