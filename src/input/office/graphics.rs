//! The charts and SmartArt of Word and PowerPoint, each of which is a part of its own.

use foldhash::HashMap;

use super::chart;
use super::drawing_text::{self, ListStyle};
use super::relationships::Relationships;
use super::story::Story;
use crate::input::archive::Archive;
use crate::input::parts::Unread;
use crate::input::xml::{Attributes, Element};
use crate::support::error::{Error, Result};

/// The elements that link to one.
pub const LINKS: [&str; 2] = ["chart", "relIds"];

/// The text of the graphic that one of the [`LINKS`] names. One that cannot be read is counted.
pub fn read(
    (name, link): (&str, Attributes),
    related: &mut Relationships,
    archive: &mut Archive,
    unread: &mut Unread,
) -> Result<Story> {
    let is_chart = name == "chart";
    let Some(path) = related.take(&link.text(if is_chart { "id" } else { "dm" })) else {
        return Ok(Story::default());
    };
    let story = match archive.read(&path).and_then(Element::parse) {
        Err(error @ Error::OverLimit { .. }) => return Err(error),
        Err(_) => None,
        Ok(root) if is_chart => chart::of_office(&root),
        Ok(root) => Some(smart_art(&root, unread)),
    };
    let things = if is_chart { "charts" } else { "diagrams" };
    unread.add(story.is_none().into(), things, "they are missing, damaged or of a rare kind");
    unread.has_text |= story.as_ref().is_some_and(|story| !story.is_empty());
    Ok(story.unwrap_or_default())
}

/// The nodes in the order of their outline. The file lists them in the order of their making.
fn smart_art(model: &Element, unread: &mut Unread) -> Story {
    let listed = |list| model.children_named(list).flat_map(|list| &list.children);
    let id = |point: &Element| point.attributes().text("modelId");
    let mut children = HashMap::<String, Vec<(u32, String)>>::default();
    for link in listed("cxnLst").map(Element::attributes) {
        if link.get("type").is_none_or(|kind| kind == "parOf") {
            let child = (link.number("srcOrd").unwrap_or(0), link.text("destId"));
            children.entry(link.text("srcId")).or_default().push(child);
        }
    }
    let roots = listed("ptLst").filter(|point| point.attributes().text("type") == "doc");
    let (mut waiting, mut ranks) = (roots.map(id).collect::<Vec<_>>(), HashMap::default());
    while let Some(next) = waiting.pop() {
        let mut below = children.remove(&next).unwrap_or_default();
        below.sort_by_key(|&(order, _)| order);
        waiting.extend(below.into_iter().rev().map(|(_, child)| child));
        let rank = ranks.len();
        ranks.entry(next).or_insert(rank);
    }
    let mut points: Vec<&Element> = listed("ptLst").collect();
    points.sort_by_cached_key(|point| ranks.get(&id(point)).copied().unwrap_or(usize::MAX));
    let mut story = Story::default();
    for text in points.iter().filter_map(|point| point.child("t")) {
        drawing_text::read(text, None, &ListStyle::default(), &mut story, unread);
    }
    story
}
