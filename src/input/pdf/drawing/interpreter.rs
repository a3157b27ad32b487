//! Running a page's instructions one at a time, and keeping only what bears on its text.

use std::borrow::Cow;
use std::rc::Rc;

use foldhash::HashMap;

use super::canvas::Canvas;
use super::pen::Pen;
use super::shapes::{Path, Shape};
use super::state::State;
use super::{Layers, inline_image};
use crate::input::limits::check_depth;
use crate::input::pdf::budget::{MAX_STREAM_BYTES, over_limit};
use crate::input::pdf::file::lexer::{Lexer, Token};
use crate::input::pdf::file::{Node, decode_text};
use crate::input::pdf::font::Fonts;
use crate::input::pdf::geometry::{Area, Matrix};
use crate::support::error::{Error, Result};

const DEEPEST_FORM: usize = 32;
/// The work of running a form or a stream, besides that of its instructions.
const FORM_WORK: usize = 64;
const MOST_OPERANDS: usize = 1 << 18;
/// Some writers save the state for each shape and never restore it.
const MOST_SAVED_STATES: usize = 1 << 16;
/// The most numbers that an instruction takes: those of a curve or a matrix.
const MOST_NUMBERS: usize = 6;
/// A line of no width is drawn as thin as can be seen, which is about this many points.
const THINNEST_LINE: f32 = 0.1;
const UNIT_SQUARE: [f32; 4] = [0.0, 0.0, 1.0, 1.0];
const PERCENT: f32 = 100.0;

pub(super) struct Interpreter<'a, 'b> {
    pub canvas: Canvas,
    pub pen: Pen<'a, 'b>,
    pub layers: &'b Layers,
    page_resources: Node<'a>,
    state: State,
    saved: Vec<State>,
    path: Path,
    path_clips: bool,
    /// How deep marked content is nested, and from which depth on it is hidden.
    marked_depth: usize,
    hidden_from: Option<usize>,
    /// The depth of the marked content that has `/ActualText`, its first glyph, and that text.
    replacement: Option<(usize, usize, String)>,
    open_forms: Vec<usize>,
    streams: HashMap<usize, Rc<Cow<'a, [u8]>>>,
    bytes_run: usize,
}

impl<'a, 'b> Interpreter<'a, 'b> {
    pub fn new(page: Area, resources: Node<'a>, fonts: &'b Fonts<'a>, layers: &'b Layers) -> Self {
        Self {
            canvas: Canvas::new(page),
            pen: Pen::new(fonts, resources.file.budget),
            layers,
            page_resources: resources,
            state: State::new(page),
            saved: Vec::new(),
            path: Path::default(),
            path_clips: false,
            marked_depth: 0,
            hidden_from: None,
            replacement: None,
            open_forms: Vec::new(),
            streams: HashMap::default(),
            bytes_run: 0,
        }
    }

    pub fn run_page(&mut self, contents: Node<'a>) -> Result<()> {
        // An instruction may start in one stream and end in the next.
        let mut joined = Vec::new();
        for stream in contents.one_or_many() {
            stream.file.budget.work.spend(FORM_WORK)?;
            joined.extend_from_slice(&self.unpack(stream));
            joined.push(b'\n');
            if joined.len() > MAX_STREAM_BYTES {
                break;
            }
        }
        self.streams.clear();
        self.run(&joined, self.page_resources)
    }

    /// Draws an annotation's appearance so that it fills `area`.
    pub fn run_appearance(
        &mut self,
        form: Node<'a>,
        area: Area,
        resources: Node<'a>,
    ) -> Result<()> {
        let matrix = form.get("Matrix").numbers().map_or(Matrix::IDENTITY, Matrix);
        let frame = Area::around(form.get("BBox").numbers().unwrap_or_default(), matrix);
        let (wider, taller) = (area.width() / frame.width(), area.height() / frame.height());
        let (x, y) = (area.left - wider * frame.left, area.bottom - taller * frame.bottom);
        let matrix = Matrix([wider, 0.0, 0.0, taller, x, y]);
        (self.state, self.hidden_from) = (State { matrix, ..State::new(self.canvas.page) }, None);
        if frame.is_empty() { Ok(()) } else { self.run_form(form, resources) }
    }

    fn unpack(&mut self, stream: Node<'a>) -> Rc<Cow<'a, [u8]>> {
        Rc::clone(self.streams.entry(stream.identity()).or_insert_with(|| {
            let (unpacked, fault) = (stream.unpack(), &mut self.canvas.drawing.fault);
            *fault = fault.take().or(unpacked.fault);
            Rc::new(unpacked.data)
        }))
    }

    fn run(&mut self, content: &[u8], resources: Node<'a>) -> Result<()> {
        let allowed = content.len().min(MAX_STREAM_BYTES.saturating_sub(self.bytes_run));
        self.bytes_run += allowed + FORM_WORK;
        resources.file.budget.work.spend(allowed + FORM_WORK)?;
        let mut lexer = Lexer { rest: &content[..allowed] };
        let (mut operands, mut depth) = (Vec::new(), 0_usize);
        while let Some(token) = lexer.next() {
            match token {
                Token::OpenArray | Token::OpenDictionary => {
                    depth += 1;
                    check_depth(depth)?;
                }
                Token::Close => depth = depth.saturating_sub(1),
                Token::Word(b"true" | b"false" | b"null") => {}
                Token::Word(operator) => {
                    if operator == b"ID" {
                        inline_image::skip(&mut lexer, &operands);
                    }
                    self.operate(operator, &operands, resources)?;
                    operands.clear();
                    depth = 0;
                }
                _ if operands.len() < MOST_OPERANDS => operands.push(token),
                _ => return Err(Error::damaged("an instruction of the PDF has no end")),
            }
        }
        if allowed < content.len() {
            return Err(over_limit("an unpacked page", MAX_STREAM_BYTES as u64));
        }
        Ok(())
    }

    fn operate(&mut self, operator: &[u8], operands: &[Token], resources: Node<'a>) -> Result<()> {
        let (mut numbers, mut count) = ([0.0; MOST_NUMBERS], 0);
        for number in operands.iter().map_while(Token::number).take(MOST_NUMBERS) {
            numbers[count] = number;
            count += 1;
        }
        let name = |index| operands.get(index).and_then(Token::bytes).unwrap_or_default();
        let page_resources = self.page_resources;
        let resource = |kind, index| {
            resources.get(kind).get(name(index)).or(page_resources.get(kind).get(name(index)))
        };
        let state = &mut self.state;
        match (operator, &numbers[..count]) {
            (b"Tj" | b"TJ", _) => self.show(operands)?,
            (b"'" | b"\"", spacing) => {
                if let &[word, letter] = spacing {
                    (state.word_spacing, state.letter_spacing) = (word, letter);
                }
                self.pen.next_line(0.0, -state.leading);
                self.show(&operands[count..])?;
            }
            (b"Td", &[x, y]) => self.pen.next_line(x, y),
            (b"TD", &[x, y]) => {
                state.leading = -y;
                self.pen.next_line(x, y);
            }
            (b"T*", _) => self.pen.next_line(0.0, -state.leading),
            (b"BT", _) => self.pen.start_line(Matrix::IDENTITY),
            (b"Tm", [_, _, _, _, _, _]) => self.pen.start_line(Matrix(numbers)),
            (b"Tf", _) => {
                state.font = Some(self.pen.font_index(resource("Font", 0)));
                state.font_size = operands.get(1).and_then(Token::number).unwrap_or(0.0);
            }
            (b"Tc", &[spacing]) => state.letter_spacing = spacing,
            (b"Tw", &[spacing]) => state.word_spacing = spacing,
            (b"Tz", &[percent]) => state.stretch = percent / PERCENT,
            (b"TL", &[leading]) => state.leading = leading,
            (b"Ts", &[rise]) => state.rise = rise,
            (b"Tr", &[mode]) => state.text_mode = mode as u8,

            (b"q", _) if self.saved.len() < MOST_SAVED_STATES => self.saved.push(*state),
            (b"Q", _) => *state = self.saved.pop().unwrap_or(*state),
            (b"cm", [_, _, _, _, _, _]) => state.matrix = Matrix(numbers).then(state.matrix),
            (b"g" | b"rg" | b"k", color) => state.fill.set_device_color(color),
            (b"G" | b"RG" | b"K", color) => state.stroke.set_device_color(color),
            (b"sc" | b"scn", color) => state.fill.set_color(color),
            (b"SC" | b"SCN", color) => state.stroke.set_color(color),
            (b"cs", _) => state.fill.set_space(&name(0), resources),
            (b"CS", _) => state.stroke.set_space(&name(0), resources),
            (b"gs", _) => {
                let settings = resource("ExtGState", 0);
                state.set_painting(settings);
                let mut font = settings.get("Font").items();
                if let (Some(font), Some(size)) = (font.next(), font.next().and_then(Node::number))
                {
                    (state.font, state.font_size) = (Some(self.pen.font_index(font)), size);
                }
            }

            (b"w", &[width]) => state.line_width = width,
            (b"m", &[x, y]) => self.path.move_to(state.matrix.apply((x, y))),
            (b"l" | b"c" | b"v" | b"y", coordinates) => {
                for &[x, y] in coordinates.as_chunks().0 {
                    self.path.line_to(state.matrix.apply((x, y)), operator == b"l");
                }
            }
            (b"re", &[x, y, width, height]) => {
                self.path.move_to(state.matrix.apply((x, y)));
                for corner in [(x + width, y), (x + width, y + height), (x, y + height)] {
                    self.path.line_to(state.matrix.apply(corner), true);
                }
            }
            (b"W" | b"W*", _) => self.path_clips = true,
            (b"f" | b"F" | b"f*", _) => self.end_path(true, false),
            (b"B" | b"B*" | b"b" | b"b*", _) => self.end_path(true, true),
            (b"S" | b"s", _) => self.end_path(false, true),
            (b"n", _) => self.end_path(false, false),
            (b"sh", _) => self.canvas.add_shape(Shape { area: self.clip(), solid: None }),
            (b"ID", _) => self.add_picture(),
            (b"Do", _) => self.place(resource("XObject", 0), resources)?,

            (b"BMC" | b"BDC", _) => {
                self.marked_depth += 1;
                if *name(0) == *b"OC" && self.layers.hide(resource("Properties", 1)) {
                    self.hidden_from.get_or_insert(self.marked_depth);
                } else if self.replacement.is_none() {
                    let start = self.canvas.drawing.glyphs.len();
                    let text = actual_text(operands, || resource("Properties", 1));
                    self.replacement = text.map(|text| (self.marked_depth, start, text));
                }
            }
            (b"EMC", _) => {
                self.hidden_from.take_if(|from| *from == self.marked_depth);
                let ended = self.replacement.take_if(|(depth, ..)| *depth == self.marked_depth);
                self.marked_depth = self.marked_depth.saturating_sub(1);
                ended.map_or(Ok(()), |(_, start, text)| self.canvas.replace(start, &text))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn show(&mut self, operands: &[Token]) -> Result<()> {
        let state = State { clip: self.clip(), ..self.state };
        for operand in operands {
            match (operand.number(), operand.bytes()) {
                (Some(units), _) => self.pen.kern(units, &state),
                (_, Some(string)) => self.pen.show(&string, &state, &mut self.canvas)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Where paint shows.
    fn clip(&self) -> Area {
        if self.hidden_from.is_some() { Area::EMPTY } else { self.state.clip }
    }

    fn end_path(&mut self, is_filled: bool, is_stroked: bool) {
        let (clip, state) = (self.clip(), &mut self.state);
        let mut paint = |area: Area, solid| {
            self.canvas.add_shape(Shape { area: area.intersection(clip), solid });
        };
        if is_filled && !state.fill.is_clear() {
            let color = state.solid(state.fill);
            self.path.filled().for_each(|(area, is_box)| paint(area, color.filter(|_| is_box)));
        }
        if is_stroked && !state.stroke.is_clear() {
            let width = (state.line_width * state.matrix.scale()).max(THINNEST_LINE);
            self.path.rules(width).for_each(|area| paint(area, state.solid(state.stroke)));
        }
        if std::mem::take(&mut self.path_clips) {
            state.clip = state.clip.intersection(self.path.bounds());
            state.is_veiled |= !self.path.is_one_box();
        }
        self.path.clear();
    }

    fn add_picture(&mut self) {
        self.canvas
            .add_picture(Area::around(UNIT_SQUARE, self.state.matrix).intersection(self.clip()));
    }

    fn place(&mut self, object: Node<'a>, resources: Node<'a>) -> Result<()> {
        let is_open = self.open_forms.contains(&object.identity());
        match object.get("Subtype").name() {
            _ if is_open || self.hidden_from.is_some() || self.layers.hide(object.get("OC")) => {}
            b"Image" => self.add_picture(),
            b"Form" if self.open_forms.len() < DEEPEST_FORM => self.run_form(object, resources)?,
            b"Form" => {
                let limit = format!("{DEEPEST_FORM} levels");
                let fault = || Error::OverLimit { what: "the nesting of forms", limit };
                self.canvas.drawing.fault.get_or_insert_with(fault);
            }
            _ => {}
        }
        Ok(())
    }

    fn run_form(&mut self, form: Node<'a>, resources: Node<'a>) -> Result<()> {
        let outer =
            (self.state, std::mem::take(&mut self.saved), self.marked_depth, self.hidden_from);
        let state = &mut self.state;
        state.matrix =
            form.get("Matrix").numbers().map_or(state.matrix, |m| Matrix(m).then(state.matrix));
        if let Some(corners) = form.get("BBox").numbers() {
            state.clip = state.clip.intersection(Area::around(corners, state.matrix));
        }
        state.is_veiled = state.shows_through(state.fill);
        self.open_forms.push(form.identity());
        let content = self.unpack(form);
        let result = self.run(&content, form.get("Resources").or(resources));
        self.open_forms.pop();
        (self.state, self.saved, self.marked_depth, self.hidden_from) = outer;
        result
    }
}

/// The text that marked content stands for, from its `operands` or else the `properties` they name.
fn actual_text<'a>(operands: &[Token], properties: impl Fn() -> Node<'a>) -> Option<String> {
    if let [_, Token::Name(_)] = operands {
        return Some(properties().get("ActualText"))
            .filter(|text| text.exists())
            .map(Node::decoded_text);
    }
    let [_, text] =
        operands.array_windows().find(|[key, _]| *key == Token::Name(b"/ActualText"))?;
    Some(decode_text(&text.bytes()?))
}
