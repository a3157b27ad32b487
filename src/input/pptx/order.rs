//! The order in which a slide's shapes are read. The file has only that in which they are drawn.
//!
//! The shapes are parted at the widest gap, across or down, and then so is each part. That keeps a
//! column's heading with its text, and a row's label with its text.

use crate::input::xml::Element;

/// A box is larger than its text, so boxes may overlap by this much: 0.15 inches, in EMU.
const MOST_OVERLAP: i64 = 137_160;
/// Gaps that are narrower than the widest by less than this part the shapes as well.
const GAP_TOLERANCE: i64 = 45_720;
/// This bounds the work on a crowded slide.
const MOST_CUTS_IN_DEPTH: usize = 24;

const ACROSS: usize = 0;
const DOWN: usize = 1;

/// Where a shape starts and ends on each axis.
#[derive(Clone, Copy)]
pub(super) struct Area([(i64, i64); 2]);

impl Area {
    /// That of a shape or a group, in the coordinates of the group that holds it.
    pub fn of(shape: &Element) -> Option<Self> {
        let properties = shape.child("spPr").or(shape.child("grpSpPr")).unwrap_or(shape);
        let transform = properties.child("xfrm")?;
        Self::from_corner(transform.child("off")?, transform.child("ext")?)
    }

    fn from_corner(corner: &Element, size: &Element) -> Option<Self> {
        let span = |start, length| {
            let start = i64::from(corner.attributes().number::<i32>(start)?);
            Some((start, start + i64::from(size.attributes().number::<i32>(length)?)))
        };
        Some(Self([span("x", "cx")?, span("y", "cy")?]))
    }

    /// That of a group in the coordinates of its members.
    pub fn inside(group: &Element) -> Option<Self> {
        let transform = group.child("grpSpPr")?.child("xfrm")?;
        Self::from_corner(transform.child("chOff")?, transform.child("chExt")?)
    }

    /// Where it comes to lie if `inner` is stretched to fill `outer`.
    pub fn moved(self, inner: Self, outer: Self) -> Self {
        Self([ACROSS, DOWN].map(|axis| {
            let ((from, from_end), (to, to_end)) = (inner.0[axis], outer.0[axis]);
            let scale = (to_end - to) as f64 / (from_end - from).max(1) as f64;
            let place = |at: i64| to + i64::from(((at - from) as f64 * scale) as i32);
            (place(self.0[axis].0), place(self.0[axis].1))
        }))
    }

    pub fn union(self, other: Self) -> Self {
        let span = |axis: usize| {
            (self.0[axis].0.min(other.0[axis].0), self.0[axis].1.max(other.0[axis].1))
        };
        Self([span(ACROSS), span(DOWN)])
    }

    /// As it lies for someone who reads from the right.
    pub fn mirrored(self) -> Self {
        let Self([(left, right), down]) = self;
        Self([(-right, -left), down])
    }
}

pub(super) fn sort<T>(shapes: &mut [T], area: impl Fn(&T) -> Area + Copy) {
    cut(shapes, area, MOST_CUTS_IN_DEPTH);
}

fn cut<T>(shapes: &mut [T], area: impl Fn(&T) -> Area + Copy, cuts_left: usize) {
    if shapes.len() < 2 {
        return;
    }
    let mut widest = |axis| gaps(shapes, area, axis).into_iter().max().unwrap_or(i64::MIN);
    let (across, down) = (widest(ACROSS), widest(DOWN));
    if across.max(down) < -MOST_OVERLAP || cuts_left == 0 {
        // Shapes that lie over one another are left as they were sorted last, from the top.
        return;
    }
    let is_in_rows = down >= -MOST_OVERLAP && down + GAP_TOLERANCE >= across;
    let (axis, widest) = if is_in_rows { (DOWN, down) } else { (ACROSS, across) };
    let mut start = 0;
    for (end, gap) in (1..).zip(gaps(shapes, area, axis).into_iter().chain([widest])) {
        if gap + GAP_TOLERANCE >= widest {
            cut(&mut shapes[start..end], area, cuts_left - 1);
            start = end;
        }
    }
}

/// Sorts the shapes along `axis`, and gives the free space before each but the first.
fn gaps<T>(shapes: &mut [T], area: impl Fn(&T) -> Area, axis: usize) -> Vec<i64> {
    shapes.sort_by_key(|shape| area(shape).0[axis].0);
    let mut spans = shapes.iter().map(|shape| area(shape).0[axis]);
    let mut reach = spans.next().map_or(0, |(_, end)| end);
    let gap = |(start, end): (i64, i64)| {
        let gap = start - reach;
        reach = reach.max(end);
        gap
    };
    spans.map(gap).collect()
}
