//! A stretch of a plain text that is laid out on its own.

use std::ops::Range;

use crate::document::BlockKind;

pub(super) struct Region {
    pub range: Range<usize>,
    /// What all its blocks are. Without a kind, their layout tells.
    pub kind: Option<BlockKind>,
}

/// `marked`, which are in order, with the stretches between them up to `length`.
pub(super) fn fill_between(marked: Vec<Region>, length: usize) -> Vec<Region> {
    let (mut regions, mut done) = (Vec::new(), 0);
    for region in marked {
        if region.range.start >= done {
            regions.push(Region { range: done..region.range.start, kind: None });
            done = region.range.end;
            regions.push(region);
        }
    }
    regions.push(Region { range: done..length, kind: None });
    regions
}
