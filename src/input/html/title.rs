//! A page's title: its first heading, or what `<title>` says without the site's name.

use dom_query::NodeRef;

use super::elements::is_heading;
use super::regions::{Regions, Wording};
use super::walk::{self, Plan, Role};
use crate::document::{BlockKind, DocumentBuilder};
use crate::support::typography::fold_spaces;

/// What parts a page's title from the name of its site.
const SEPARATORS: [&str; 7] = [" | ", " - ", " – ", " — ", " · ", " » ", " :: "];
/// With fewer words before it, a separator is a part of the title.
const FEWEST_WORDS: usize = 2;
/// A stated title is at most this many times as long as the heading that opens it.
const LONGEST_TITLE_PER_HEADING: usize = 3;
/// Only this many headings above the text are compared with `<title>`.
const MOST_CANDIDATES: usize = 50;

pub(super) enum Title<'a> {
    Heading(NodeRef<'a>),
    Stated(String),
}

impl Title<'_> {
    /// Adds the title, and leaves its heading out of the rest.
    pub fn write(self, plan: &mut Plan, builder: &mut DocumentBuilder) {
        match self {
            Self::Heading(node) => {
                walk::title(node, builder);
                plan.insert(node.id, Role::LeftOut);
            }
            Self::Stated(text) => _ = builder.block(BlockKind::Heading(1), &text),
        }
    }
}

pub(super) fn find<'a>(regions: &Regions<'a>, plan: &Plan, stated: &str) -> Option<Title<'a>> {
    let stated = fold_spaces(stated.trim());
    let cut = SEPARATORS.iter().filter_map(|separator| stated.rfind(separator)).max();
    let bare = cut.map(|cut| &stated[..cut]).filter(|bare| bare.split(' ').count() >= FEWEST_WORDS);
    let bare = bare.unwrap_or(&stated);

    let roles =
        |region| regions.lineage(region).filter_map(|outer| plan.get(&regions[outer].node.id));
    let is_body =
        |region| !roles(region).any(|role| matches!(role, Role::LeftOut | Role::Aside(_)));
    let opens_text = |&region: &usize| regions[region].wording == Wording::Prose && is_body(region);
    let start = regions.all().find(opens_text).unwrap_or(regions.all().end);
    let is_candidate =
        |&region: &usize| is_heading(&regions[region].name) && regions[region].bytes > 0;
    let above: Vec<usize> = (0..start).rev().filter(is_candidate).take(MOST_CANDIDATES).collect();
    let is_h1 = |region: usize| regions[region].has_name(&["h1"]);

    let parts: Vec<String> = SEPARATORS
        .iter()
        .flat_map(|separator| stated.match_indices(separator).take(MOST_CANDIDATES))
        .map(|(cut, _)| letters(&stated[..cut]))
        .chain([letters(&stated)])
        .collect();
    let is_stated = |&region: &usize| {
        let text = letters(&regions[region].node.text());
        // The name of a site may come first too, but is shorter than the rest.
        let is_long = LONGEST_TITLE_PER_HEADING * text.len() > letters(bare).len();
        parts.contains(&text) && (is_long || is_body(region))
    };
    // The first of several is only a chapter's heading.
    let last_h1 = || {
        let mut later = start..regions.all().end;
        let is_shown = |region| !roles(region).any(|role| *role == Role::LeftOut);
        let is_title = |&region: &usize| {
            is_h1(region)
                && is_shown(region)
                && (regions[region].wording != Wording::Links || is_body(region))
        };
        let found = above.iter().copied().find(is_title)?;
        (!later.any(|region| is_h1(region) && is_body(region))).then_some(found)
    };
    let highest =
        above.iter().copied().filter(is_stated).min_by_key(|&region| &*regions[region].name);
    match highest.or_else(last_h1) {
        Some(heading) => Some(Title::Heading(regions[heading].node)),
        None => (!regions.is_short() && !bare.is_empty()).then(|| Title::Stated(bare.into())),
    }
}

fn letters(text: &str) -> String {
    text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}
