//! One line of text for each formula, however many forms of it a page holds.

use dom_query::{NodeRef, local_name};
use foldhash::HashSet;

use super::elements::attribute;
use crate::document::DocumentBuilder;
use crate::input::formula::{mathml, tex};

/// The classes around a formula's forms in KaTeX, MediaWiki and MathJax 2.
const WRAPPER_CLASSES: [&str; 7] = [
    "katex",
    "mwe-math-element",
    "MathJax",
    "MathJax_CHTML",
    "MathJax_SVG",
    "MathJax_MathML",
    PREVIEW_CLASS,
];
/// The classes of pictures whose alternative text is TeX.
const PICTURE_CLASSES: [&str; 5] =
    ["latex", "tex", "math", "mwe-math-fallback-image-inline", "mwe-math-fallback-image-display"];
/// KaTeX draws powers, fractions and roots by position alone, so `2³` would be read as `23`.
const STACKED_CLASSES: [&str; 3] = ["msupsub", "mfrac", "sqrt"];
const PREVIEW_CLASS: &str = "MathJax_Preview";
/// MathJax 2 draws a script's formula in an element that has the script's id and this ending.
const FRAME_SUFFIX: &str = "-Frame";

#[derive(Default)]
pub(super) struct Formulas {
    /// The ids of the frames that have been written.
    written: HashSet<String>,
    unread: usize,
}

impl Formulas {
    /// The text that stands for `node`, if that is one of a formula's forms.
    pub fn text(&mut self, node: NodeRef, name: &str) -> Option<String> {
        let is_mathjax = name == "mjx-container";
        let is_wrapper =
            is_mathjax || matches!(name, "span" | "div") && has_class(&node, &WRAPPER_CLASSES);
        if !is_wrapper && !matches!(name, "math" | "script" | "img") {
            return None;
        }
        let id = node.id_attr().unwrap_or_default();
        if has_class(&node, &[PREVIEW_CLASS])
            || name == "script" && self.written.contains(&format!("{id}{FRAME_SUFFIX}"))
        {
            return Some(String::new());
        }
        let inside = || node.descendants_it().find_map(formula);
        let is_frame = is_wrapper && id.ends_with(FRAME_SUFFIX);
        let is_stacked = || node.descendants_it().any(|inner| has_class(&inner, &STACKED_CLASSES));
        match formula(node).or_else(|| is_wrapper.then(inside).flatten()) {
            Some(text) => {
                self.written.extend(is_frame.then(|| id.to_string()));
                let is_apart = node.attr("display").is_some_and(|mode| &*mode != "inline");
                Some(if is_apart { format!(" {text} ") } else { text })
            }
            None if is_frame => Some(String::new()),
            None if is_mathjax && let Some(spoken) = node.attr("aria-label") => Some(spoken.into()),
            None if is_mathjax || is_wrapper && is_stacked() => {
                self.unread += 1;
                Some("…".into())
            }
            None => is_wrapper.then(|| node.text().into()),
        }
    }

    pub fn report(&self, builder: &mut DocumentBuilder) {
        if self.unread > 0 {
            builder.omit(format!("formulas ({}): they are only drawn", self.unread));
        }
    }
}

fn formula(node: NodeRef) -> Option<String> {
    if node.has_name("math") {
        let source = || node.descendants_it().find(|inner| inner.has_name("annotation"));
        let linear = Some(mathml::linear(node)).filter(|linear| !linear.is_empty());
        linear.or_else(|| Some(tex::linear(&source()?.text())))
    } else if node.has_name("script") && node.attr("type")?.starts_with("math/tex") {
        Some(tex::linear(&node.text()))
    } else if node.has_name("img") && has_class(&node, &PICTURE_CLASSES) {
        Some(tex::linear(&node.attr("alt")?))
    } else {
        None
    }
}

fn has_class(node: &NodeRef, classes: &[&str]) -> bool {
    node.element_ref().is_some_and(|element| {
        let all = attribute(&element, local_name!("class")).unwrap_or_default();
        all.split_ascii_whitespace().any(|one| classes.contains(&one))
    })
}
