//! Turning strings into glyphs on the page.

use std::sync::Arc;

use foldhash::HashMap;

use super::state::State;
use super::{Canvas, Glyph};
use crate::input::pdf::budget::{Budget, over_limit};
use crate::input::pdf::file::Node;
use crate::input::pdf::font::{Font, Fonts, UNITS_PER_EM};
use crate::input::pdf::geometry::Matrix;
use crate::support::error::Result;

const MOST_TEXT_BYTES: usize = 1 << 20;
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
    is_unknown: bool,
}

pub(super) struct Pen<'a> {
    pub matrix: Matrix,
    line_start: Matrix,
    library: &'a Fonts,
    budget: &'a Budget,
    fonts: Vec<Option<Arc<Font>>>,
    font_by_identity: HashMap<usize, usize>,
    codes: HashMap<(usize, u64), Code>,
    text_bytes: usize,
}

impl<'a> Pen<'a> {
    pub fn new(library: &'a Fonts, budget: &'a Budget) -> Self {
        Self {
            matrix: Matrix::IDENTITY,
            line_start: Matrix::IDENTITY,
            library,
            budget,
            fonts: Vec::new(),
            font_by_identity: HashMap::default(),
            codes: HashMap::default(),
            text_bytes: 0,
        }
    }

    pub fn font_index(&mut self, font: Node) -> usize {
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
            canvas.drawing.unknown_glyphs += string.len();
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
        let (shows_on_paper, shows_on_paint) = state.text_shows();
        let (start, mut distance) = (to_page.apply((0.0, state.rise)), 0.0);
        let is_legible = LEGIBLE_SIZES.contains(&size) && !state.clip.is_empty();

        while !string.is_empty() {
            let bytes;
            (bytes, string) = string.split_at(font.code_length(string));
            let key = bytes.iter().fold(1, |key, &byte| key << u8::BITS | u64::from(byte));
            let drawing = &mut canvas.drawing;
            let code = *self.codes.entry((font_index, key)).or_insert_with(|| {
                let known = font.text(bytes);
                let (text, from) = (known.as_deref().unwrap_or(""), drawing.text.len() as u32);
                drawing.text += text;
                let advance = font.advance(bytes, text);
                Code {
                    text: (from, drawing.text.len() as u32),
                    advance,
                    is_blank: text.chars().all(|c| c.is_whitespace() || c.is_control()),
                    is_unknown: known.is_none() && advance != 0.0 && bytes != b" ",
                }
            });
            self.text_bytes += (code.text.1 - code.text.0).max(1) as usize;
            if self.text_bytes > MOST_TEXT_BYTES {
                return Err(over_limit("a page's text", MOST_TEXT_BYTES as u64));
            }
            let (x, y) = (start.0 + distance * step.0, start.1 + distance * step.1);
            let advance = code.advance * state.font_size;
            if is_legible && state.clip.is_near((x, y), size) {
                drawing.unknown_glyphs += usize::from(code.is_unknown);
                let is_seen = shows_on_paper || shows_on_paint && canvas.paint.has((x, y));
                let (width, style) = (advance.abs() * step_length, font.style);
                // An unknown glyph parts its neighbors as a space does, unless it takes no room.
                if code.text.0 < code.text.1 || width > 0.0 {
                    let Code { text, is_blank, .. } = code;
                    let is_unseen = !is_seen;
                    let glyph =
                        Glyph { text, x, y, width, size, angle, style, is_blank, is_unseen };
                    drawing.glyphs.push(glyph);
                }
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
