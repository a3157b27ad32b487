//! The numbers that a browser puts before the items of an ordered list.

use dom_query::NodeRef;

use crate::support::roman;

/// Each `type` of list, with its names in CSS and as a class of Docutils and Asciidoctor.
const TYPES: [(&str, &[&str]); 6] = [
    ("1", &["decimal"]),
    ("a", &["lower-alpha", "lower-latin", "loweralpha"]),
    ("A", &["upper-alpha", "upper-latin", "upperalpha"]),
    ("i", &["lower-roman", "lowerroman"]),
    ("I", &["upper-roman", "upperroman"]),
    (UNNUMBERED, &["none", "disc", "circle", "square", "list-unstyled"]),
];
const UNNUMBERED: &str = "none";

pub(super) fn type_of_style(style: &str) -> Option<&'static str> {
    TYPES.iter().find(|(_, names)| names.contains(&style)).map(|&(kind, _)| kind)
}

pub(super) struct Counter {
    kind: String,
    next: i64,
    step: i64,
}

impl Counter {
    /// The counter of an `ol`, if that shows numbers.
    pub fn of(list: NodeRef) -> Option<Self> {
        let by_class = || list.class()?.split_ascii_whitespace().find_map(type_of_style);
        let kind = list.attr("type").map_or_else(|| by_class().unwrap_or("1").into(), String::from);
        let is_reversed = list.has_attr("reversed");
        let items = || list.children_it(false).filter(|item| item.has_name("li")).count() as i64;
        let next = number(list, "start").unwrap_or_else(|| if is_reversed { items() } else { 1 });
        (kind != UNNUMBERED).then_some(Self { kind, next, step: if is_reversed { -1 } else { 1 } })
    }

    /// What stands before `item`, which is the next.
    pub fn marker(&mut self, item: NodeRef) -> String {
        let value = number(item, "value").unwrap_or(self.next);
        self.next = value.saturating_add(self.step);
        let spelled = match (self.kind.as_str(), usize::try_from(value)) {
            ("a" | "A", Ok(value @ 1..=26)) => Some(char::from(b'@' + value as u8).into()),
            ("i" | "I", Ok(value)) => roman::spell(value),
            _ => None,
        };
        let label = spelled.unwrap_or_else(|| value.to_string());
        let is_small = self.kind.starts_with(char::is_lowercase);
        (if is_small { label.to_lowercase() } else { label }) + ". "
    }
}

fn number(node: NodeRef, attribute: &str) -> Option<i64> {
    node.attr(attribute)?.trim().parse().ok()
}
