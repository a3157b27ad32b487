//! A PDF's bookmarks, which its specification calls the outline.

use foldhash::{HashMap, HashSet};

use super::file::Node;
use super::file::page_tree::Page;
use super::line_text::mend;
use crate::support::error::Result;

/// The memory that a bookmark takes, besides its title.
const BOOKMARK_BYTES: usize = 256;
const LONGEST_TITLE_BYTES: usize = 1000;

pub(super) struct Bookmark {
    pub title: String,
    /// From 1.
    pub depth: u8,
    /// From 0.
    pub page: usize,
    /// The height on its page that it points to, unless it points to the whole page.
    pub top: Option<f32>,
}

/// Those that have a title and point into the file, in order.
pub(super) fn read(catalog: Node, pages: &[Page]) -> Result<Vec<Bookmark>> {
    let first = catalog.get("Outlines").get("First");
    if !first.exists() {
        return Ok(Vec::new());
    }
    let numbers: HashMap<_, _> = pages.iter().map(|page| page.node.identity()).zip(0..).collect();
    let named: HashMap<_, _> =
        catalog.get("Names").get("Dests").named_leaves().into_iter().collect();
    let (mut bookmarks, mut waiting, mut seen) =
        (Vec::new(), vec![(first, 1_u8)], HashSet::default());
    while let Some((item, depth)) = waiting.pop() {
        if !item.exists() || !seen.insert(item.identity()) {
            continue;
        }
        waiting.extend([(item.get("Next"), depth), (item.get("First"), depth.saturating_add(1))]);
        let target = item.get("Dest").or(item.get("A").get("D"));
        catalog.file.budget.memory.spend(BOOKMARK_BYTES + target.text().len())?;
        let by_name = catalog.get("Dests").get(target.name());
        let target = named.get(target.text()).copied().unwrap_or(by_name.or(target));
        let target = target.get("D").or(target);
        let top = match target.item(1).name() {
            b"FitH" | b"FitBH" => target.item(2).number(),
            b"XYZ" => target.item(3).number(),
            b"FitR" => target.item(5).number(),
            _ => None,
        };
        let title = mend(&item.get("Title").decoded_text());
        let page = numbers.get(&target.item(0).identity()).filter(|_| target.item(0).exists());
        if let Some(&page) = page.filter(|_| (1..LONGEST_TITLE_BYTES).contains(&title.len())) {
            bookmarks.push(Bookmark { title, depth, page, top });
        }
    }
    Ok(bookmarks)
}
