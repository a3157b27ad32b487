//! What has been drawn on a page, and which of its text a reader sees.

use super::geometry::{Area, Cover, Point};
use super::{Drawing, Glyph};

/// The least share of a page that a scan of it covers.
const SCAN_COVER: f32 = 0.6;
/// The share of the page at each edge in which a scan may be stamped or numbered.
const STAMP_MARGIN: f32 = 0.1;

pub(super) struct Canvas {
    pub page: Area,
    pub pictures: Cover,
    /// Where white text would show.
    pub paint: Cover,
    pub drawing: Drawing,
}

impl Canvas {
    pub fn new(page: Area) -> Self {
        Self {
            page,
            pictures: Cover::new(page),
            paint: Cover::new(page),
            drawing: Drawing::default(),
        }
    }

    pub fn add_picture(&mut self, area: Area) {
        self.pictures.add(area);
        self.paint.add(area);
    }

    pub fn finish(mut self) -> Drawing {
        let glyphs = &mut self.drawing.glyphs;
        // OCR lays unseen text over a picture of the same words, or gives it alone.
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
            glyph.is_unseen || !glyph.is_blank && is_inside(self.page.share((glyph.x, glyph.y)))
        });
        self.drawing.is_scan = !has_body && self.pictures.share_of_page() >= SCAN_COVER;
        self.drawing
    }
}
