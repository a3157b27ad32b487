//! The pages in order, each with what it inherits.

use foldhash::HashSet;

use super::Node;
use crate::support::error::Result;

/// The memory that a page takes, even an empty one.
const PAGE_BYTES: usize = 512;

#[derive(Clone, Copy)]
pub(in crate::input::pdf) struct Page<'a> {
    /// Null where the tree names a page that the file lacks.
    pub node: Node<'a>,
    pub resources: Node<'a>,
    pub media_box: Node<'a>,
    pub crop_box: Node<'a>,
    pub rotation: Node<'a>,
}

impl<'a> Page<'a> {
    fn blank(node: Node<'a>) -> Self {
        Self { node, resources: node, media_box: node, crop_box: node, rotation: node }
    }

    fn child(self, node: Node<'a>) -> Self {
        Self {
            node,
            resources: node.get("Resources").or(self.resources),
            media_box: node.get("MediaBox").or(self.media_box),
            crop_box: node.get("CropBox").or(self.crop_box),
            rotation: node.get("Rotate").or(self.rotation),
        }
    }
}

pub(in crate::input::pdf) fn pages(catalog: Node<'_>) -> Result<Vec<Page<'_>>> {
    let (root, missing) = (catalog.get("Pages"), Page::blank(catalog.get("")));
    let memory = &catalog.file.budget.memory;
    let (mut pages, mut waiting) = (Vec::new(), vec![missing.child(root)]);
    let (mut seen, mut repeats) = (HashSet::default(), 0);
    while let Some(next) = waiting.pop() {
        let kids = next.node.get("Kids");
        if next.node.exists() && !seen.insert(next.node.identity()) {
            repeats += 1;
        } else if kids.exists() || next.node.get("Type").name() == b"Pages" {
            memory.spend(PAGE_BYTES * kids.items().len())?;
            waiting.extend(kids.items().rev().map(|kid| next.child(kid)));
        } else {
            pages.push(next);
        }
    }
    let stated = root.get("Count").number().unwrap_or(0.0) as usize;
    if stated > pages.len() + repeats && pages.iter().all(|page| page.node.exists()) {
        pages.push(missing);
    }
    Ok(pages)
}
