//! The glyphs that a page shows.

mod canvas;
mod geometry;
mod interpreter;
mod layers;
mod pen;
mod state;

use unpdf::parser::raw::PdfObject;

use super::file::Node;
use super::file::page_tree::Page;
use super::font::{Fonts, Style};
use crate::support::error::Error;
use geometry::{Area, Matrix};
use interpreter::Interpreter;
pub(super) use layers::Layers;

/// In points. The largest page has 14,400.
const REACH: f32 = 50_000.0;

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
    drawing.glyphs.retain(|glyph| glyph.width < REACH);
    drawing.fault = drawing.fault.or(result.err());
    drawing
}

fn visible_area(page: &Page) -> Area {
    let narrow = |area: Area, frame: Node| {
        let frame = frame.numbers().map(|corners| Area::around(corners, Matrix::IDENTITY));
        frame.map(|frame| frame.within(area)).filter(|area| !area.is_empty()).unwrap_or(area)
    };
    let anywhere = Area { low: (-REACH, -REACH), high: (REACH, REACH) };
    [page.media_box, page.crop_box].into_iter().fold(anywhere, narrow)
}
