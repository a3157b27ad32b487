//! The glyphs that a page shows.

mod interpreter;
mod layers;
mod pen;
mod state;

use unpdf::parser::raw::PdfObject;

use super::file::Node;
use super::file::page_tree::Page;
use super::font::{Fonts, Style};
use super::geometry::{Area, Cover, Matrix, Point};
use crate::support::error::Error;
use interpreter::Interpreter;
pub(super) use layers::Layers;

/// Nothing further from the origin is read, in points. The largest page is 14,400 wide.
const LARGEST_COORDINATE: f32 = 50_000.0;
/// The least share of a page that a scan of it covers.
const LEAST_SCAN_COVER: f32 = 0.6;
/// The share of the page at each edge in which a scan may be stamped or numbered.
const STAMP_MARGIN: f32 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    /// Its start and end in the drawing's text.
    pub text: (u32, u32),
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub size: f32,
    /// The direction of its line in degrees, counterclockwise from the right.
    pub angle: u16,
    pub style: Style,
    pub is_blank: bool,
    /// Whether it is transparent, or white on white.
    pub is_unseen: bool,
}

#[derive(Default)]
pub(super) struct Drawing {
    /// In the order of drawing.
    pub glyphs: Vec<Glyph>,
    /// The text of each distinct glyph.
    pub text: String,
    /// How many glyphs have no meaning in their fonts.
    pub unknown_glyphs: usize,
    pub is_scan: bool,
    /// Why some of the page is missing.
    pub fault: Option<Error>,
}

impl Glyph {
    pub fn text<'a>(&self, all: &'a str) -> &'a str {
        &all[self.text.0 as usize..self.text.1 as usize]
    }
}

pub(super) fn draw<'a>(page: &Page<'a>, fonts: &'a Fonts, layers: &'a Layers) -> Drawing {
    let contents = page.node.get("Contents");
    let lacks_contents = !contents.exists()
        && matches!(page.node.written("Contents"), Some(PdfObject::Reference(..)));
    if page.node.value.as_dict().is_none() || lacks_contents {
        let fault = Some(Error::damaged("some of the PDF's pages are missing"));
        return Drawing { fault, ..Drawing::default() };
    }
    let mut interpreter = Interpreter::new(visible_area(page), page.resources, fonts, layers);
    let result = interpreter.run_page(contents);
    let result = result.and(page.node.file.budget.work.spend(interpreter.pen.lookup_work()));
    let mut drawing = interpreter.canvas.finish();
    drawing.glyphs.retain(|glyph| glyph.width < LARGEST_COORDINATE);
    drawing.fault = drawing.fault.or(result.err());
    drawing
}

fn visible_area(page: &Page) -> Area {
    let narrow = |area: Area, frame: Node| {
        let frame = frame.numbers().map(|corners| Area::around(corners, Matrix::IDENTITY));
        frame.map(|frame| frame.intersection(area)).filter(|area| !area.is_empty()).unwrap_or(area)
    };
    let anywhere = Area {
        left: -LARGEST_COORDINATE,
        bottom: -LARGEST_COORDINATE,
        right: LARGEST_COORDINATE,
        top: LARGEST_COORDINATE,
    };
    [page.media_box, page.crop_box].into_iter().fold(anywhere, narrow)
}

/// A page while it is drawn.
struct Canvas {
    page: Area,
    pictures: Cover,
    /// Where white text would show.
    paint: Cover,
    drawing: Drawing,
}

impl Canvas {
    fn new(page: Area) -> Self {
        let (pictures, paint) = (Cover::new(page), Cover::new(page));
        Self { page, pictures, paint, drawing: Drawing::default() }
    }

    /// Drops the text that a reader would not see, and tells whether the page is a scan.
    fn finish(mut self) -> Drawing {
        let glyphs = &mut self.drawing.glyphs;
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
