//! The glyphs that a page shows.

mod annotations;
mod canvas;
mod inline_image;
mod interpreter;
mod layers;
mod pen;
mod shapes;
mod state;

use super::file::Node;
use super::file::page_tree::Page;
use super::font::{Fonts, Style};
use super::geometry::{Area, Matrix, Point};
use crate::support::error::Error;
use interpreter::Interpreter;
pub(super) use layers::Layers;
use state::Color;

/// Nothing further from the origin is read, in points. The largest page is 14,400 wide.
const LARGEST_COORDINATE: f32 = 50_000.0;

#[derive(Clone, Copy, Default)]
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
    /// Its color, if it has only one and that is known.
    color: Option<Color>,
    /// The number of the annotation that shows it, from 1, or else 0.
    annotation: u16,
}

#[derive(Default)]
pub(super) struct Drawing {
    /// In the order of drawing.
    pub glyphs: Vec<Glyph>,
    /// The text of each distinct glyph. That of one whose meaning is unknown is U+FFFD.
    pub text: String,
    /// The notes that open at a click.
    pub comments: Vec<String>,
    pub is_scan: bool,
    /// Why some of the page is missing.
    pub fault: Option<Error>,
}

impl Glyph {
    pub fn text<'a>(&self, all: &'a str) -> &'a str {
        &all[self.text.0 as usize..self.text.1 as usize]
    }

    /// The cosine and the sine of its angle.
    pub fn direction(&self) -> Point {
        let (sin, cos) =
            if self.angle == 0 { (0.0, 1.0) } else { f32::from(self.angle).to_radians().sin_cos() };
        (cos, sin)
    }
}

impl Drawing {
    /// Adds `text` for glyphs to refer to.
    pub fn keep(&mut self, text: &str) -> (u32, u32) {
        let start = self.text.len() as u32;
        self.text += text;
        (start, self.text.len() as u32)
    }
}

pub(super) fn draw<'a>(
    page: &Page<'a>,
    catalog: Node<'a>,
    fonts: &Fonts<'a>,
    layers: &Layers,
) -> Drawing {
    if !page.node.is_dictionary() || page.node.has_lost("Contents") {
        let fault = Some(Error::damaged("some of the PDF's pages are missing"));
        return Drawing { fault, ..Drawing::default() };
    }
    let mut interpreter = Interpreter::new(visible_area(page), page.resources, fonts, layers);
    let result = interpreter.run_page(page.node.get("Contents"));
    let result =
        result.and(annotations::draw(page.node, catalog.get("AcroForm"), &mut interpreter));
    let work = &page.node.file.budget.work;
    let result = result.and(work.spend(interpreter.pen.lookup_work()));
    let mut drawing = interpreter.canvas.finish(work);
    annotations::put_beside_labels(&mut drawing, work);
    drawing.glyphs.retain(|glyph| glyph.width < LARGEST_COORDINATE);
    drawing.fault = drawing.fault.or(result.err());
    drawing
}

fn visible_area(page: &Page) -> Area {
    let narrow = |area: Area, frame: Node| {
        let frame = frame.numbers().map(|corners| Area::around(corners, Matrix::IDENTITY));
        frame.map(|frame| frame.intersection(area)).filter(|area| !area.is_empty()).unwrap_or(area)
    };
    let anywhere = Area::EMPTY.with((0.0, 0.0)).grown(LARGEST_COORDINATE, LARGEST_COORDINATE);
    [page.media_box, page.crop_box].into_iter().fold(anywhere, narrow)
}
