//! A page while it is drawn, and which of its glyphs a reader sees in the end.

use super::shapes::{self, Shape};
use super::{Drawing, Glyph};
use crate::input::pdf::budget::{Allowance, over_limit};
use crate::input::pdf::font::is_meaningless;
use crate::input::pdf::geometry::{Area, Cover, Point};
use crate::support::error::Result;

const MOST_TEXT_BYTES: usize = 1 << 20;
/// A page with more shapes is a drawing, and the rest are not held against its text.
const MOST_SHAPES: usize = 1 << 16;
/// The least share of a page that a scan of it covers.
const LEAST_SCAN_COVER: f32 = 0.6;
/// The share of the page at each edge in which a scan may be stamped or numbered.
const STAMP_MARGIN: f32 = 0.1;

pub(super) struct Canvas {
    pub page: Area,
    pub drawing: Drawing,
    pictures: Cover,
    /// Each with the count of the glyphs that were drawn before it.
    shapes: Vec<(Shape, usize)>,
    text_bytes: usize,
}

pub(super) fn is_blank(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || c.is_control())
}

impl Canvas {
    pub fn new(page: Area) -> Self {
        let (drawing, shapes, text_bytes) = Default::default();
        Self { page, drawing, pictures: Cover::new(page), shapes, text_bytes }
    }

    /// Fails once the page has too much text.
    pub fn count_text(&mut self, bytes: usize) -> Result<()> {
        self.text_bytes += bytes.max(1);
        if self.text_bytes > MOST_TEXT_BYTES {
            return Err(over_limit("a page's text", MOST_TEXT_BYTES as u64));
        }
        Ok(())
    }

    pub fn add_shape(&mut self, shape: Shape) {
        let glyphs = self.drawing.glyphs.len();
        let is_paper = shape.is_white() && glyphs == 0 && self.shapes.is_empty();
        if !is_paper && !shape.area.is_empty() && self.shapes.len() < MOST_SHAPES {
            self.shapes.push((shape, glyphs));
        }
    }

    pub fn add_picture(&mut self, area: Area) {
        self.pictures.add(area);
        self.add_shape(Shape { area, solid: None });
    }

    /// Makes one glyph of all from `start` on, which stands for `text`, as `/ActualText` does.
    pub fn replace(&mut self, start: usize, text: &str) -> Result<()> {
        self.count_text(text.len())?;
        let glyphs = self.drawing.glyphs.get(start..).unwrap_or_default();
        let Some(&first) = glyphs.first().filter(|_| !text.contains(is_meaningless)) else {
            return Ok(());
        };
        let (cos, sin) = first.direction();
        let (mut from, mut to) = (0.0, first.width);
        // A mark may be drawn before its letter, above or below the line.
        let mut base = first;
        for glyph in glyphs {
            let (x, y) = (glyph.x - first.x, glyph.y - first.y);
            if (cos * y - sin * x).abs() < first.size {
                let along = cos * x + sin * y;
                (from, to) = (along.min(from), (along + glyph.width).max(to));
                base = if glyph.width > base.width { *glyph } else { base };
            }
        }
        let back = from - cos * (base.x - first.x) - sin * (base.y - first.y);
        let (x, y, width) = (base.x + cos * back, base.y + sin * back, to - from);
        let glyph =
            Glyph { text: self.drawing.keep(text), x, y, width, is_blank: is_blank(text), ..base };
        self.drawing.glyphs.splice(start.., (!text.is_empty()).then_some(glyph));
        Ok(())
    }

    /// Drops the text that a reader would not see, and tells whether the page is a scan.
    pub fn finish(mut self, work: &Allowance) -> Drawing {
        let glyphs = &mut self.drawing.glyphs;
        shapes::apply(&self.shapes, glyphs, work);
        // A glyph with neither a meaning nor a width was kept only for `/ActualText` to replace.
        glyphs.retain(|glyph| glyph.text.0 < glyph.text.1);
        // Unseen text is kept if OCR made it: it then lies over a picture, or is the only text.
        if glyphs.iter().any(|glyph| glyph.is_unseen) && !glyphs.iter().all(|glyph| glyph.is_unseen)
        {
            let is_on_picture = |glyph: &Glyph| self.pictures.has((glyph.x, glyph.y));
            let on_pictures = || glyphs.iter().filter(|glyph| is_on_picture(glyph));
            let is_ocr =
                2 * on_pictures().filter(|glyph| glyph.is_unseen).count() > on_pictures().count();
            glyphs.retain(|glyph| !glyph.is_unseen || is_ocr && is_on_picture(glyph));
        }
        let is_inside = |(x, y): Point| {
            [x, y].iter().all(|share| (STAMP_MARGIN..1.0 - STAMP_MARGIN).contains(share))
        };
        let has_body = glyphs.iter().any(|glyph| {
            glyph.is_unseen || !glyph.is_blank && is_inside(self.page.relative((glyph.x, glyph.y)))
        });
        self.drawing.is_scan = !has_body && self.pictures.share_of_page() >= LEAST_SCAN_COVER;
        self.drawing
    }
}
