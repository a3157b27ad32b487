//! The little of CSS that decides whether text shows, and what it means.

mod declarations;
mod selector;
mod sheet;

use dom_query::{Element, local_name};
use foldhash::HashSet;

use super::elements::attribute;
pub(super) use declarations::Declarations;
pub(in crate::input) use sheet::Sheet;

/// What `sheets` and its own attributes set for an element.
pub(super) fn computed(element: &Element, sheets: &[&Sheet]) -> Declarations {
    let mut computed = Declarations::of_attributes(element);
    let (classes, id) = (
        attribute(element, local_name!("class")).unwrap_or_default(),
        attribute(element, local_name!("id")),
    );
    if !sheets.is_empty() && (!classes.is_empty() || id.is_some()) {
        let classes = classes.split_ascii_whitespace().map(|class| ('.', class));
        let labels: HashSet<_> = classes.chain(id.map(|id| ('#', id))).collect();
        let mut rules = Vec::new();
        for (index, sheet) in sheets.iter().enumerate() {
            rules.extend(sheet.matching(&element.name.local, &labels).map(|rule| (index, rule)));
        }
        rules.sort_by_key(|(sheet, rule)| (rule.selector.specificity, *sheet, rule.order));
        rules.iter().for_each(|(_, rule)| computed.overlay(&rule.declarations));
    }
    if let Some(style) = attribute(element, local_name!("style")) {
        computed.overlay(&Declarations::parse(style));
    }
    computed
}

/// Whether a media query holds on every screen.
pub(super) fn is_for_all_screens(media: &str) -> bool {
    media.split(',').any(|medium| matches!(medium.trim(), "" | "all" | "screen"))
}

fn without_comments(css: &str) -> String {
    let (mut kept, mut rest) = (String::new(), css);
    while let Some((before, comment)) = rest.split_once("/*") {
        kept.push_str(before);
        rest = comment.split_once("*/").map_or("", |(_, after)| after);
    }
    kept + rest
}
