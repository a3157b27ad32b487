//! The posts of a forum's thread, and who wrote each.

use dom_query::NodeRef;

use super::classes::Hints;
use super::elements::is_named;
use super::regions::{Landmark, Regions};
use super::walk::{Plan, Role};
use crate::support::typography::fold_spaces;

/// With this much prose beside them, posts are only the comments on an article.
const SHORTEST_ARTICLE_BYTES: usize = 250;
/// How far into a post its writer is named.
const MOST_SEARCHED_NODES: usize = 400;
const LONGEST_NAME_BYTES: usize = 40;

struct Post<'a> {
    region: usize,
    writer: String,
    byline: NodeRef<'a>,
}

/// If `scope` holds a thread and no `article` beside that, adds its posts to `plan`, and gives the
/// region around them.
pub(super) fn find(
    regions: &mut Regions,
    scope: usize,
    article: Option<usize>,
    plan: &mut Plan,
) -> Option<usize> {
    let posts = posts(regions, scope);
    let [first, .., last] = &posts[..] else { return None };
    let is_posted =
        |region: usize| posts.iter().any(|post| regions.within(post.region).contains(&region));
    if let Some(article) = article.filter(|&article| !is_posted(article)) {
        // The prose of a post counts in the article's unless an aside lies between them.
        let counts = |post: &&Post| {
            let mut lineage = regions.lineage(post.region);
            lineage.find(|&outer| outer == article || regions[outer].is_aside) == Some(article)
        };
        let posted: usize =
            posts.iter().filter(counts).map(|post| regions[post.region].prose_bytes).sum();
        if regions[article].prose_bytes.saturating_sub(posted) >= SHORTEST_ARTICLE_BYTES {
            return None;
        }
    }
    // The thread starts at its title, since the question may be set apart from the answers.
    let title = (scope..first.region).rfind(|&region| regions[region].has_name(&["h1"]));
    let holds_all = |&outer: &usize| {
        outer <= title.unwrap_or(first.region) && regions.within(outer).contains(&last.region)
    };
    let thread = regions.lineage(first.region).find(holds_all)?;

    // Posts look like comments, and short ones like teasers.
    for number in regions.within(thread) {
        let region = &mut regions[number];
        region.is_aside &= region.hints.intersects(Hints::ASIDE | Hints::MENU)
            || matches!(region.landmark, Some(Landmark::Furniture | Landmark::Aside))
            || region.has_name(&["header", "figure"]);
    }
    for Post { region, writer, byline } in posts {
        let lineage: Vec<usize> = regions.lineage(region).collect();
        lineage.into_iter().for_each(|outer| regions[outer].is_aside = false);
        let around = byline.ancestors_it(None).find_map(|outer| {
            let mut near = regions.within(region).take(MOST_SEARCHED_NODES);
            near.find(|&inner| regions[inner].node.id == outer.id)
        });
        if let Some(line) = around.filter(|&line| line != region && regions[line].prose_bytes == 0)
        {
            regions[line].is_aside = true;
        }
        plan.insert(regions[region].node.id, Role::Post(writer));
    }
    Some(thread)
}

/// The first series of regions that are alike, are marked as posts and name their writers.
fn posts<'a>(regions: &Regions<'a>, scope: usize) -> Vec<Post<'a>> {
    let post = |region: usize| {
        let found = &regions[region];
        let is_marked = found.hints.contains(Hints::POST) || found.has_name(&["article"]);
        let is_post = is_marked && !found.has_h1 && found.end > region + 1;
        let (writer, byline) = is_post.then(|| writer(found.node))??;
        Some(Post { region, writer, byline })
    };
    let mut posts: Vec<Post> = regions.within(scope).filter_map(post).collect();
    let is_like = |a: usize, b: usize| regions[a].is_like(&regions[b]);
    let repeats = |(at, post): &(usize, &Post)| {
        let mut later = posts[at + 1..].iter().take(MOST_SEARCHED_NODES);
        let has_prose = |post: &Post| regions[post.region].all_prose_bytes > 0;
        has_prose(post) && later.any(|next| has_prose(next) && is_like(post.region, next.region))
    };
    let model = posts.iter().enumerate().find(repeats).map(|(_, post)| post.region);
    posts.retain(|post| model.is_some_and(|model| is_like(model, post.region)));
    posts
}

/// The name of a post's writer, and the element that holds it.
fn writer<'a>(post: NodeRef<'a>) -> Option<(String, NodeRef<'a>)> {
    let names_writer = |node: &NodeRef| {
        let mut labels =
            ["class", "itemprop", "rel"].into_iter().filter_map(|name| node.attr(name));
        labels.any(|label| Hints::of(&label).contains(Hints::WRITER))
    };
    let name = |node: NodeRef| {
        let is_small = node.descendants_it().nth(MOST_SEARCHED_NODES).is_none();
        let text = is_small.then(|| fold_spaces(node.text().trim()).into_owned())?;
        (1..=LONGEST_NAME_BYTES).contains(&text.len()).then_some(text)
    };
    post.descendants_it().take(MOST_SEARCHED_NODES).filter(names_writer).find_map(|byline| {
        // In "by Ana on Monday", the name is a link or is set in bold.
        let is_name =
            |inner: &NodeRef| names_writer(inner) || is_named(inner, &["a", "b", "strong", "cite"]);
        let found = byline
            .descendants_it()
            .take(MOST_SEARCHED_NODES)
            .filter(is_name)
            .find_map(name)
            .or_else(|| name(byline))?;
        Some((found, byline))
    })
}
