//! A style sheet's rules, found by class or id.

use foldhash::HashMap;

use super::declarations::Declarations;
use super::selector::{Labels, Selector};
use super::{is_for_all_screens, without_comments};

/// Only the last rules for one class count, which bounds the work for an element.
const MOST_RULES_PER_LABEL: usize = 16;
/// What hides a sheet from XML parsers and old browsers.
const WRAPPERS: [&str; 4] = ["<![CDATA[", "]]>", "<!--", "-->"];

#[derive(Default)]
pub(in crate::input) struct Sheet {
    rules: HashMap<String, Vec<Rule>>,
    count: usize,
}

pub(super) struct Rule {
    pub selector: Selector,
    pub declarations: Declarations,
    pub order: usize,
}

impl Sheet {
    /// Adds the rules of `css`. A rule that applies only on some screens, or only inside certain
    /// elements, is trusted to show text but never to hide it.
    pub fn add(&mut self, css: &str) {
        let css = WRAPPERS.iter().fold(without_comments(css), |css, mark| css.replace(mark, ""));
        // For each open block: its prelude, whether its rules can apply, and whether they always do.
        let mut open: Vec<(&str, bool, bool)> = Vec::new();
        for piece in pieces(&css) {
            let (_, can_apply, always_applies) = open.last().copied().unwrap_or(("", true, true));
            if let Some(text) = piece.strip_suffix('{') {
                let prelude = text.rsplit(';').next().unwrap_or(text).trim();
                let is_nested = open.last().is_some_and(|(outer, ..)| !outer.starts_with('@'));
                let media = prelude.strip_prefix("@media").map(str::trim);
                let is_certain = media.map_or(!prelude.starts_with('@'), is_for_all_screens);
                let is_possible = media != Some("print");
                open.push((
                    prelude,
                    can_apply && is_possible,
                    always_applies && is_certain && !is_nested,
                ));
            } else if let Some((selectors, true, _)) = open.pop() {
                self.add_rule(
                    selectors,
                    Declarations::parse(piece.trim_end_matches('}')),
                    always_applies,
                );
            }
        }
    }

    fn add_rule(&mut self, selectors: &str, all: Declarations, always_applies: bool) {
        // The commas inside `:not(…)` do not separate selectors.
        let mut depth = 0;
        let is_separator = |c: char| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            c == ',' && depth == 0
        };
        for selector in selectors.split(is_separator).filter_map(Selector::parse) {
            let is_sure = always_applies && !selector.has_context;
            let declarations = if is_sure { all } else { all.revealing() };
            if let Some((_, label)) = selector.labels.last()
                && declarations != Declarations::default()
            {
                self.count += 1;
                let rules = self.rules.entry(label.clone()).or_default();
                rules.push(Rule { selector, declarations, order: self.count });
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(super) fn matching<'a>(
        &'a self,
        name: &str,
        labels: &Labels,
    ) -> impl Iterator<Item = &'a Rule> {
        let lists = labels.iter().filter_map(|(_, label)| self.rules.get(*label));
        let rules = lists.flat_map(|rules| rules.iter().rev().take(MOST_RULES_PER_LABEL));
        rules.filter(|rule| rule.selector.matches(name, labels))
    }
}

/// Cuts after each brace that is not in a string.
fn pieces(css: &str) -> impl Iterator<Item = &str> {
    let (mut quote, mut is_escaped) = (None, false);
    css.split_inclusive(move |c: char| {
        match (std::mem::take(&mut is_escaped), quote, c) {
            (true, ..) => {}
            (_, _, '\\') => is_escaped = true,
            (_, None, '{' | '}') => return true,
            (_, None, '"' | '\'') => quote = Some(c),
            _ if quote == Some(c) || c == '\n' => quote = None,
            _ => {}
        }
        false
    })
}
