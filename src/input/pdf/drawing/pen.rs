//! Turning strings into glyphs on the page.

use std::sync::Arc;

use foldhash::HashMap;

use super::Glyph;
use super::canvas::{Canvas, is_blank};
use super::state::State;
use crate::input::pdf::budget::Budget;
use crate::input::pdf::file::Node;
use crate::input::pdf::font::{Font, Fonts, UNITS_PER_EM};
use crate::input::pdf::geometry::Matrix;
use crate::support::error::{Error, Result};

/// The work of placing a glyph, and of asking the font about a code.
const GLYPH_WORK: usize = 8;
const LOOKUP_WORK: usize = 32;
/// Sizes of type that can be read, in points.
const LEGIBLE_SIZES: std::ops::Range<f32> = 1.0..5000.0;
/// Text within this many degrees of a quarter turn is only askew, as a scan's is.
const MOST_SKEW: f32 = 10.0;
const QUARTER_TURN: f32 = 90.0;

/// What a font says of one of its codes.
#[derive(Clone, Copy)]
struct Code {
    text: (u32, u32),
    advance: f32,
    is_blank: bool,
}

pub(super) struct Pen<'a, 'b> {
    pub matrix: Matrix,
    line_start: Matrix,
    library: &'b Fonts<'a>,
    budget: &'a Budget,
    fonts: Vec<Option<Arc<Font<'a>>>>,
    font_by_identity: HashMap<usize, usize>,
    codes: HashMap<(usize, u64), Code>,
}

impl<'a, 'b> Pen<'a, 'b> {
    pub fn new(library: &'b Fonts<'a>, budget: &'a Budget) -> Self {
        Self {
            matrix: Matrix::IDENTITY,
            line_start: Matrix::IDENTITY,
            library,
            budget,
            fonts: Vec::new(),
            font_by_identity: HashMap::default(),
            codes: HashMap::default(),
        }
    }

    pub fn font_index(&mut self, font: Node<'a>) -> usize {
        *self.font_by_identity.entry(font.identity()).or_insert_with(|| {
            self.fonts.push(self.library.get(font));
            self.fonts.len() - 1
        })
    }

    pub fn start_line(&mut self, matrix: Matrix) {
        (self.matrix, self.line_start) = (matrix, matrix);
    }

    pub fn next_line(&mut self, x: f32, y: f32) {
        self.line_start.shift((x, y));
        self.matrix = self.line_start;
    }

    /// Moves back along the line by `units`, which is a number between the strings of a `TJ`.
    pub fn kern(&mut self, units: f32, state: &State) {
        let font = state.font.and_then(|index| self.fonts[index].as_ref());
        let distance = -units / UNITS_PER_EM * state.font_size;
        let is_vertical = font.is_some_and(|font| font.is_vertical);
        let step = if is_vertical { (0.0, distance) } else { (distance * state.stretch, 0.0) };
        self.matrix.shift(step);
    }

    pub fn show(&mut self, mut string: &[u8], state: &State, canvas: &mut Canvas) -> Result<()> {
        let font = state.font.and_then(|index| Some((index, self.fonts[index].as_deref()?)));
        let Some((font_index, font)) = font else {
            let fault = || Error::damaged("some of the PDF's text has no font");
            canvas.drawing.fault.get_or_insert_with(fault);
            return Ok(());
        };
        let work = GLYPH_WORK + if font.has_varying_codes() { LOOKUP_WORK } else { 0 };
        self.budget.work.spend(work * string.len())?;
        let to_page = self.matrix.then(state.matrix);
        let [a, b, c, d, ..] = to_page.0;
        let along = if font.is_vertical { (0.0, -1.0) } else { (state.stretch, 0.0) };
        let step = (a * along.0 + c * along.1, b * along.0 + d * along.1);
        let step_length = (step.0 * step.0 + step.1 * step.1).sqrt();
        // The height at a right angle to the line, so that slanted type does not count as larger.
        let size = ((a * d - b * c) * state.font_size * font.scale / (a * a + b * b).sqrt()).abs();
        let angle = angle(step.0 * state.font_size, step.1 * state.font_size);
        let (is_painted, color) = state.text_ink();
        let look = Glyph {
            size,
            angle,
            style: font.style,
            is_unseen: !is_painted,
            color,
            ..Glyph::default()
        };
        let near_clip = state.clip.grown(size, size);
        let (start, mut distance) = (to_page.apply((0.0, state.rise)), 0.0);
        let is_legible = LEGIBLE_SIZES.contains(&size) && !state.clip.is_empty();

        while !string.is_empty() {
            let bytes;
            (bytes, string) = string.split_at(font.code_length(string));
            let key = bytes.iter().fold(1, |key, &byte| key << u8::BITS | u64::from(byte));
            let code = *self.codes.entry((font_index, key)).or_insert_with(|| {
                let advance = font.advance(bytes);
                let text = font.text(bytes).unwrap_or_else(|| match bytes {
                    _ if advance == 0.0 => String::new(),
                    b" " => " ".into(),
                    _ => char::REPLACEMENT_CHARACTER.into(),
                });
                Code { text: canvas.drawing.keep(&text), advance, is_blank: is_blank(&text) }
            });
            let Code { text, is_blank, .. } = code;
            canvas.count_text((text.1 - text.0) as usize)?;
            let (x, y) = (start.0 + distance * step.0, start.1 + distance * step.1);
            let advance = code.advance * state.font_size;
            if is_legible && near_clip.has((x, y)) {
                let width = advance.abs() * step_length;
                canvas.drawing.glyphs.push(Glyph { text, x, y, width, is_blank, ..look });
            }
            let spacing =
                state.letter_spacing + if bytes == b" " { state.word_spacing } else { 0.0 };
            distance += advance + if font.is_vertical { -spacing } else { spacing };
        }
        self.matrix.shift((distance * along.0, distance * along.1));
        Ok(())
    }

    pub fn lookup_work(&self) -> usize {
        LOOKUP_WORK * self.codes.len()
    }
}

/// A direction in whole degrees, counterclockwise from the right.
fn angle(x: f32, y: f32) -> u16 {
    let degrees = if y == 0.0 && x > 0.0 { 0.0 } else { y.atan2(x).to_degrees() };
    let square = (degrees / QUARTER_TURN).round() * QUARTER_TURN;
    let degrees = if (degrees - square).abs() < MOST_SKEW { square } else { degrees.round() };
    (degrees as i16).rem_euclid(360) as u16
}
