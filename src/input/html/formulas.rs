//! Puts one line of text in the place of each formula, however many forms of it a page holds.

use dom_query::NodeRef;
use foldhash::HashSet;

use super::elements::visit;
use crate::document::DocumentBuilder;
use crate::input::formula::{mathml, tex};

/// The classes around a formula's forms in KaTeX, MediaWiki and MathJax 2.
const WRAPPER_CLASSES: [&str; 6] =
    ["katex", "mwe-math-element", "MathJax", "MathJax_CHTML", "MathJax_SVG", "MathJax_MathML"];
/// The classes of pictures whose alternative text is TeX.
const PICTURE_CLASSES: [&str; 5] =
    ["latex", "tex", "math", "mwe-math-fallback-image-inline", "mwe-math-fallback-image-display"];
/// KaTeX draws powers, fractions and roots by position alone, so `2³` would be read as `23`.
const STACKED_CLASSES: [&str; 3] = ["msupsub", "mfrac", "sqrt"];
const PREVIEW_CLASS: &str = "MathJax_Preview";
/// MathJax 2 draws a script's formula in an element that has the script's id and this ending.
const FRAME_SUFFIX: &str = "-Frame";

pub(super) fn write_out(root: NodeRef, builder: &mut DocumentBuilder) {
    let (mut written, mut unread) = (HashSet::default(), 0);
    visit(root, &mut |node| {
        let id = node.id_attr().unwrap_or_default();
        let is_mathjax = node.has_name("mjx-container");
        let is_wrapper = is_mathjax || has_class(&node, &WRAPPER_CLASSES);
        let inside = || node.descendants_it().find_map(formula);
        let found = formula(node).or_else(|| is_wrapper.then(inside).flatten());
        let is_frame = is_wrapper && id.ends_with(FRAME_SUFFIX);
        let is_written =
            || node.has_name("script") && written.contains(&format!("{id}{FRAME_SUFFIX}"));
        let is_stacked = || node.descendants_it().any(|inner| has_class(&inner, &STACKED_CLASSES));
        match found {
            Some(_) if is_written() => {}
            Some(text) => {
                let is_apart = node.attr("display").is_some_and(|mode| &*mode != "inline");
                let gap = if is_apart { " " } else { "" };
                let replacement = node.tree.new_element("span");
                replacement.set_text([gap, &text, gap].concat());
                // Where the formula itself is hidden, its text is too.
                if let Some(style) = node.attr("style") {
                    replacement.set_attr("style", &style);
                }
                node.replace_with(&replacement);
                written.extend(is_frame.then(|| id.to_string()));
            }
            None if is_frame || has_class(&node, &[PREVIEW_CLASS]) => node.remove_from_parent(),
            None if is_mathjax && let Some(spoken) = node.attr("aria-label") => {
                node.set_text(spoken)
            }
            None if is_mathjax || is_wrapper && is_stacked() => {
                node.set_text("…");
                unread += 1;
            }
            None => return !is_wrapper,
        }
        false
    });
    if unread > 0 {
        builder.omit(format!("formulas ({unread}): they are only drawn"));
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
    node.class().is_some_and(|all| all.split_ascii_whitespace().any(|one| classes.contains(&one)))
}
