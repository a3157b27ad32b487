//! The part of the graphics state that decides where text goes and whether it shows.

use crate::input::pdf::file::Node;
use crate::input::pdf::geometry::{Area, Matrix};

#[derive(Clone, Copy)]
pub(super) struct State {
    pub matrix: Matrix,
    pub clip: Area,
    pub fill: Ink,
    pub stroke: Ink,
    /// An index into the page's fonts.
    pub font: Option<usize>,
    pub font_size: f32,
    pub letter_spacing: f32,
    pub word_spacing: f32,
    pub stretch: f32,
    pub leading: f32,
    pub rise: f32,
    pub text_mode: u8,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Ink {
    pub is_white: bool,
    pub is_clear: bool,
    /// Whether the color space is one whose white is not known here.
    is_special: bool,
}

impl Ink {
    pub fn set_space(&mut self, name: &[u8], resources: Node) {
        let named = resources.get("ColorSpace").get(name).one_or_many().next();
        let family = named.map_or(name, Node::name);
        self.is_white = false;
        self.is_special = !family.starts_with(b"Cal")
            && !matches!(family, b"DeviceGray" | b"DeviceRGB" | b"DeviceCMYK" | b"ICCBased");
    }

    pub fn set_device_color(&mut self, components: &[f32]) {
        self.is_special = false;
        self.set_color(components);
    }

    pub fn set_color(&mut self, components: &[f32]) {
        self.is_white = !self.is_special
            && matches!(components, [1.0] | [1.0, 1.0, 1.0] | [0.0, 0.0, 0.0, 0.0]);
    }

    pub fn marks_paper(self) -> bool {
        !self.is_white && !self.is_clear
    }
}

impl State {
    pub fn new(page: Area) -> Self {
        Self {
            matrix: Matrix::IDENTITY,
            clip: page,
            fill: Ink::default(),
            stroke: Ink::default(),
            font: None,
            font_size: 0.0,
            letter_spacing: 0.0,
            word_spacing: 0.0,
            stretch: 1.0,
            leading: 0.0,
            rise: 0.0,
            text_mode: 0,
        }
    }

    /// Whether text shows on white paper, and whether it shows on paint.
    pub fn text_shows(&self) -> (bool, bool) {
        let inks: &[Ink] = match self.text_mode {
            0 | 4 => &[self.fill],
            1 | 5 => &[self.stroke],
            2 | 6 => &[self.fill, self.stroke],
            3 => &[],
            // The letters are a stencil for what is painted next.
            _ => &[Ink::default()],
        };
        (inks.iter().any(|ink| ink.marks_paper()), inks.iter().any(|ink| !ink.is_clear))
    }
}
