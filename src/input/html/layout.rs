//! Which regions of a page are its content, which stand beside that, and which are the site's.
//!
//! Only the site's menus and notices are left out. Any other guess makes an aside.

use dom_query::local_name;

use super::classes::Hints;
use super::elements::is_heading;
use super::regions::{Landmark, Regions, Wording};
use super::thread;
use super::walk::{Plan, Role};
use crate::document::Aside;
use crate::language::cues;

/// What is left of a region's gain for each aside that it is or is in. A wrapper of the whole page
/// may have such a class too, so an aside is not ruled out.
const ASIDE_DISCOUNT: f64 = 0.3;
/// Asides with this share of the prose may all be such wrappers, and count as one.
const WRAPPER_SHARE: f64 = 0.6;
/// What a region's gain is multiplied by if the page's data call it the article's body.
const ARTICLE_BODY_BONUS: f64 = 1.5;
/// A region must gain this many times more than one inside it, to be the content instead.
const OUTER_MARGIN: f64 = 1.1;
/// The same, where the one inside has the title beside it already.
const MARGIN_OVER_TITLED: f64 = 2.0;
/// With a smaller share of the page's unlinked text, `<main>` is put around the wrong thing.
const LEAST_MAIN_SHARE: f64 = 0.1;
/// A notice is short. A whole page may also carry such a class.
const LONGEST_NOTICE_BYTES: usize = 1500;
/// A longer link may say something, as a headline does.
const LONGEST_MENU_LINK_BYTES: usize = 30;
/// More labels than this in a row are verse or a list.
const MOST_EDGE_LABELS: usize = 5;
/// These are parts of a text, and never all of it.
const PARTS_OF_TEXT: [&str; 10] =
    ["p", "li", "ul", "ol", "dl", "dd", "tr", "table", "blockquote", "pre"];

pub(super) fn plan(regions: &mut Regions) -> Plan {
    let main = main(regions);
    let scope = main.unwrap_or(0);
    let article = best_within(regions, scope, 1.0, false).map(|(region, _)| region);
    // What the article is inside of is no aside to it, whatever its class.
    let lineage: Vec<usize> =
        article.into_iter().flat_map(|article| regions.lineage(article)).collect();
    lineage.into_iter().for_each(|region| regions[region].is_aside = false);
    let mut plan = Plan::default();
    let content = match thread::find(regions, scope, article, &mut plan) {
        Some(thread) => thread,
        None if regions.is_short() => scope,
        None => article.map_or(scope, |article| widen(regions, article, scope)),
    };
    if !regions.is_short() {
        set_edges_aside(regions, content);
    }
    let mut planner = Planner { regions, main, content, plan, has_body: false };
    planner.region(0, Place::default());
    if planner.has_body { planner.plan } else { only_furniture(regions) }
}

/// The region that the page marks as its main content, unless it marks several.
fn main(regions: &Regions) -> Option<usize> {
    let unlinked = |region: usize| regions[region].bytes - regions[region].link_bytes;
    let is_main = |&region: &usize| {
        regions[region].landmark == Some(Landmark::Main)
            && unlinked(region) as f64 >= LEAST_MAIN_SHARE * unlinked(0) as f64
    };
    let main = regions.all().find(is_main)?;
    let mut later = regions[main].end..regions[0].end;
    (!later.any(|region| is_main(&region))).then_some(main)
}

/// The region that looks the most like an article, and its score.
/// The parser has bounded the depth of this recursion.
fn best_within(
    regions: &Regions,
    number: usize,
    discount: f64,
    is_wrapped: bool,
) -> Option<(usize, f64)> {
    let region = &regions[number];
    let is_wrapper = region.is_aside
        && region.all_prose_bytes as f64 > WRAPPER_SHARE * regions[0].all_prose_bytes as f64
        && !region.hints.contains(Hints::COMMENT);
    let is_discounted = region.is_aside && !(is_wrapper && is_wrapped);
    let discount = if is_discounted { discount * ASIDE_DISCOUNT } else { discount };
    let inner = regions
        .children(number)
        .filter_map(|child| best_within(regions, child, discount, is_wrapped || is_wrapper));
    let inner = inner.reduce(|best, next| if next.1 > best.1 { next } else { best });
    if region.prose_bytes == 0 || region.has_name(&PARTS_OF_TEXT) {
        return inner;
    }
    let is_body = region.node.attr("itemprop").is_some_and(|name| name.contains("articleBody"));
    let score = discount * region.gain * if is_body { ARTICLE_BODY_BONUS } else { 1.0 };
    let is_titled = |best: usize| {
        let mut titled = regions.children(number).filter(|&child| regions[child].has_h1);
        titled.next().is_some_and(|child| regions.within(child).contains(&best))
            && titled.next().is_none()
    };
    let margin = |best| if is_titled(best) { MARGIN_OVER_TITLED } else { OUTER_MARGIN };
    let to_beat = inner.map_or(0.0, |(best, score)| margin(best) * score);
    if score > to_beat { Some((number, score)) } else { inner }
}

/// The `article` with the sections and paragraphs that go on beside it, however short they are.
fn widen(regions: &mut Regions, article: usize, scope: usize) -> usize {
    let (mut content, mut inner) = (article, article);
    while inner != scope {
        let (region, parent) = (&regions[inner], regions[inner].parent);
        let others = regions.children(parent).filter(|&other| other != inner);
        let is_headed = region.opening == Wording::Heading && !region.has_h1;
        let is_series = |&other: &usize| {
            !region.has_h1
                && regions[other].prose_bytes > 0
                && region.node.has_attr("class")
                && region.is_like(&regions[other])
        };
        let series: Vec<usize> = others.clone().filter(is_series).collect();
        let continues = |number: usize| {
            let other = &regions[number];
            let is_subheading =
                |region: usize| is_heading(&regions[region].name) && !regions[region].has_h1;
            let has_heading = regions[number - 1].parent == parent && is_subheading(number - 1);
            !other.is_aside
                && other.prose_bytes > 0
                && (other.name == local_name!("p")
                    || other.is_section
                    || has_heading && other.link_bytes == 0
                    || is_headed && other.opening == Wording::Heading)
        };
        // A manual page may have its first section in one box with its title.
        let opens_text = |other: usize| {
            let mut inside = regions.children(other).map(|inner| &regions[inner]);
            regions[other].has_h1 && inside.any(|inner| inner.is_section)
        };
        let is_part =
            region.is_section && !region.has_h1 || region.has_name(&["li", "ul", "ol", "dd", "dl"]);
        let goes_on = is_part
            || !series.is_empty()
            || regions[parent].wording == Wording::Prose
            || others.clone().any(|other| continues(other) || opens_text(other));
        let is_wrapper = regions[parent].prose_bytes <= region.prose_bytes;
        drop(others);
        if goes_on {
            content = parent;
            series.into_iter().for_each(|other| regions[other].is_aside = false);
        } else if !is_wrapper {
            break;
        }
        inner = parent;
    }
    content
}

/// Makes asides of the few labels before and after the text, such as a date or "Share this".
fn set_edges_aside(regions: &mut Regions, content: usize) {
    let (mut leaves, mut next) = (Vec::new(), content + 1);
    while next < regions[content].end {
        let region = &regions[next];
        leaves.extend((!region.is_aside && region.wording != Wording::None).then_some(next));
        next = if region.is_aside { region.end } else { next + 1 };
    }
    let is_text = |leaf: &usize| matches!(regions[*leaf].wording, Wording::Prose | Wording::Data);
    let text = leaves.iter().position(is_text).zip(leaves.iter().rposition(is_text));
    let Some((first, last)) = text.filter(|_| regions[content].wording != Wording::Prose) else {
        return;
    };
    let is_label =
        |&&leaf: &&usize| regions[leaf].wording == Wording::Label && regions[leaf].end == leaf + 1;
    let edges = [&leaves[..first], &leaves[last + 1..]]
        .map(|edge| edge.iter().filter(is_label).collect::<Vec<_>>());
    let labels = edges.into_iter().filter(|edge| edge.len() <= MOST_EDGE_LABELS).flatten();
    let mut asides: Vec<usize> = labels.copied().collect();
    // A heading with only asides below it is theirs.
    let is_heading = |&leaf: &usize| is_heading(&regions[leaf].name);
    let is_body = |leaf: &usize| regions[*leaf].wording == Wording::Label && !asides.contains(leaf);
    let closing = leaves[last + 1..].iter().rev().take_while(|leaf| !is_body(leaf));
    let headings: Vec<usize> = closing.copied().filter(is_heading).collect();
    asides.extend(headings);
    asides.into_iter().for_each(|region| regions[region].is_aside = true);
}

/// The plan for a page that has only links and labels, such as an index.
fn only_furniture(regions: &Regions) -> Plan {
    let is_furniture = |&region: &usize| regions[region].landmark == Some(Landmark::Furniture);
    let is_outside = |region: usize| !regions.lineage(region).any(|outer| is_furniture(&outer));
    let has_text = |region: usize| regions[region].wording != Wording::None;
    let has_more = regions.all().any(|region| has_text(region) && is_outside(region));
    let furniture = regions.all().filter(is_furniture).filter(|_| has_more);
    furniture.map(|region| (regions[region].node.id, Role::LeftOut)).collect()
}

/// What a region is in.
#[derive(Clone, Copy, Default)]
struct Place {
    content: bool,
    /// `<main>`, an article or a quotation, whose headers and footers are not the site's.
    work: bool,
    main: bool,
    aside: bool,
    menu: bool,
}

struct Planner<'a> {
    regions: &'a Regions<'a>,
    main: Option<usize>,
    content: usize,
    plan: Plan,
    has_body: bool,
}

impl Planner<'_> {
    /// The parser has bounded the depth of this recursion.
    fn region(&mut self, number: usize, outer: Place) {
        let region = &self.regions[number];
        let holds_content = self.regions.within(number).contains(&self.content);
        let mut place = outer;
        place.content |= number == self.content;
        place.main |= Some(number) == self.main;
        place.work |= place.main
            || region.landmark == Some(Landmark::Article) && (holds_content || place.content)
            || region.name == local_name!("blockquote");
        let has_links = region.link_count > 1 || 2 * region.link_bytes > region.bytes;
        place.menu |=
            !holds_content && !place.work && region.hints.contains(Hints::MENU) && has_links;

        let role = if holds_content {
            (!place.content && region.wording != Wording::None).then_some(Role::Frame)
        } else if !outer.work && self.is_sites(number, place) {
            Some(Role::LeftOut)
        } else if outer.aside {
            None
        } else if !place.content || region.is_aside || self.is_notice(number) {
            Some(Role::Aside(Aside::Other))
        } else if region.wording == Wording::Links && region.end == number + 1 {
            let parent = &self.regions[region.parent];
            match (&*region.name, &*parent.name) {
                ("li", _) | ("p" | "div", "li") => Some(Role::Aside(Aside::Contents)),
                ("dt", _) if parent.all_prose_bytes == 0 => Some(Role::Aside(Aside::Contents)),
                // In a table, as a heading or as a term, a link is the name of something.
                (_, "td" | "th" | "dd" | "dt") => None,
                (name, _) => matches!(name, "p" | "div").then_some(Role::Aside(Aside::Other)),
            }
        } else {
            None
        };
        place.aside |= matches!(role, Some(Role::Aside(_)));
        let is_left_out = role == Some(Role::LeftOut);
        self.has_body |= place.content
            && !place.aside
            && !is_left_out
            && !matches!(region.wording, Wording::None | Wording::Heading);
        self.plan.extend(role.map(|role| (region.node.id, role)));
        if !is_left_out {
            self.regions.children(number).for_each(|child| self.region(child, place));
        }
    }

    /// Whether a region is what the site puts around each of its pages.
    fn is_sites(&self, number: usize, place: Place) -> bool {
        let region = &self.regions[number];
        let is_leaf = region.end == number + 1;
        let is_link = region.wording == Wording::Links;
        let is_label = is_leaf
            && region.wording != Wording::Prose
            && (region.bytes <= LONGEST_MENU_LINK_BYTES
                || !is_link && region.name != local_name!("p"));
        let is_framing = place.menu || !place.content && (is_link || self.main.is_some());
        region.landmark == Some(Landmark::Furniture)
            || is_label && is_framing && !region.has_h1
            || self.is_notice(number)
    }

    /// A class alone does not make a cookie notice: articles also speak of cookies and consent.
    fn is_notice(&self, number: usize) -> bool {
        let region = &self.regions[number];
        if !region.hints.contains(Hints::COOKIE)
            || region.bytes > LONGEST_NOTICE_BYTES
            || region.has_h1
        {
            return false;
        }
        let text = region.node.text().to_lowercase();
        if region.hints.contains(Hints::OVERLAY) {
            cues::COOKIE_SUBJECTS.occurs_in(&text)
        } else {
            region.opening != Wording::Heading && cues::COOKIE_PHRASES.occurs_in(&text)
        }
    }
}
