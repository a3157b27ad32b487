//! The part of the graphics state that decides where text goes and whether it shows.

use crate::input::pdf::file::Node;
use crate::input::pdf::geometry::{Area, Matrix};

/// Red, green and blue.
pub(super) type Color = [u8; 3];
pub(super) const WHITE: Color = [u8::MAX; 3];
pub(super) const BLACK: Color = [0; 3];

#[derive(Clone, Copy)]
pub(super) struct State {
    pub matrix: Matrix,
    pub clip: Area,
    /// Whether paint may not reach all of `clip`, or not at full strength: the clip is no box, or
    /// the form that is being drawn is itself seen through.
    pub is_veiled: bool,
    /// Whether paint is mixed with what is beneath it: by a blend mode, a mask, or overprinting.
    pub mixing: [bool; 3],
    pub fill: Ink,
    pub stroke: Ink,
    pub line_width: f32,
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

#[derive(Clone, Copy)]
pub(super) struct Ink {
    color: Option<Color>,
    opacity: f32,
    /// Whether the color space is one whose colors are not known here.
    is_special: bool,
}

impl Ink {
    const INITIAL: Self = Self { color: Some(BLACK), opacity: 1.0, is_special: false };

    pub fn set_space(&mut self, name: &[u8], resources: Node) {
        let named = resources.get("ColorSpace").get(name).one_or_many().next();
        let family = named.map_or(name, Node::name);
        self.is_special = !family.starts_with(b"Cal")
            && !matches!(family, b"DeviceGray" | b"DeviceRGB" | b"DeviceCMYK" | b"ICCBased");
        self.set_color(&[0.0]);
    }

    pub fn set_device_color(&mut self, components: &[f32]) {
        self.is_special = false;
        self.set_color(components);
    }

    pub fn set_color(&mut self, components: &[f32]) {
        let shares = match *components {
            _ if self.is_special => None,
            [gray] => Some([gray; 3]),
            [red, green, blue] => Some([red, green, blue]),
            [c, m, y, black] => Some([c, m, y].map(|ink| (1.0 - ink) * (1.0 - black))),
            _ => None,
        };
        self.color =
            shares.map(|shares| shares.map(|share| (share * u8::MAX as f32).round() as u8));
    }

    pub fn is_clear(self) -> bool {
        self.opacity == 0.0
    }
}

impl State {
    pub fn new(page: Area) -> Self {
        Self {
            matrix: Matrix::IDENTITY,
            clip: page,
            is_veiled: false,
            mixing: [false; 3],
            fill: Ink::INITIAL,
            stroke: Ink::INITIAL,
            line_width: 1.0,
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

    /// Takes on the entries of an `ExtGState` that bear on paint.
    pub fn set_painting(&mut self, settings: Node) {
        for (ink, key) in [(&mut self.fill, "ca"), (&mut self.stroke, "CA")] {
            ink.opacity = settings.get(key).number().unwrap_or(ink.opacity);
        }
        self.line_width = settings.get("LW").number().unwrap_or(self.line_width);
        for (mixes, key) in self.mixing.iter_mut().zip(["BM", "SMask", "op"]) {
            if let Some(setting) = settings.get(key).one_or_many().next() {
                let is_plain = matches!(setting.name(), b"Normal" | b"Compatible" | b"None");
                *mixes = setting.flag().unwrap_or(!is_plain);
            }
        }
    }

    /// Whether what is beneath `ink` may still be seen.
    pub fn shows_through(&self, ink: Ink) -> bool {
        self.is_veiled || self.mixing.contains(&true) || ink.opacity < 1.0
    }

    /// The color that `ink` leaves wherever it is put, if that is known.
    pub fn solid(&self, ink: Ink) -> Option<Color> {
        ink.color.filter(|_| !self.shows_through(ink))
    }

    /// Whether text is painted at all, and its color if it has only one.
    pub fn text_ink(&self) -> (bool, Option<Color>) {
        let [fill, stroke] = [self.fill, self.stroke].map(|ink| (!ink.is_clear(), ink.color));
        match self.text_mode {
            0 | 4 => fill,
            1 | 5 => stroke,
            2 | 6 => (fill.0 || stroke.0, fill.1.filter(|_| fill.1 == stroke.1)),
            3 => (false, None),
            // The letters are a stencil for what is painted next.
            _ => (true, None),
        }
    }
}
