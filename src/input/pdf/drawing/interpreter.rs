//! Running a page's instructions one at a time, and keeping only what bears on its text.

use std::borrow::Cow;
use std::rc::Rc;

use foldhash::HashMap;
use memchr::memmem;

use super::pen::Pen;
use super::state::State;
use super::{Canvas, Layers};
use crate::input::limits::check_depth;
use crate::input::pdf::budget::{MAX_STREAM_BYTES, over_limit};
use crate::input::pdf::file::Node;
use crate::input::pdf::file::lexer::{Lexer, Token, is_space};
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
/// How many bytes after an inline image must look like instructions.
const TEXT_BYTES_AFTER_IMAGE: usize = 8;
const UNIT_SQUARE: [f32; 4] = [0.0, 0.0, 1.0, 1.0];
const PERCENT: f32 = 100.0;

pub(super) struct Interpreter<'a> {
    pub canvas: Canvas,
    pub pen: Pen<'a>,
    layers: &'a Layers,
    page_resources: Node<'a>,
    state: State,
    saved: Vec<State>,
    path: Area,
    path_clips: bool,
    /// How deep marked content is nested, and from which depth on it is hidden.
    marked_depth: usize,
    hidden_from: Option<usize>,
    open_forms: Vec<usize>,
    streams: HashMap<usize, Rc<Cow<'a, [u8]>>>,
    bytes_run: usize,
}

impl<'a> Interpreter<'a> {
    pub fn new(page: Area, resources: Node<'a>, fonts: &'a Fonts, layers: &'a Layers) -> Self {
        Self {
            canvas: Canvas::new(page),
            pen: Pen::new(fonts, &resources.file.budget),
            layers,
            page_resources: resources,
            state: State::new(page),
            saved: Vec::new(),
            path: Area::EMPTY,
            path_clips: false,
            marked_depth: 0,
            hidden_from: None,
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
                        lexer.rest = after_inline_image(lexer.rest);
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
                for (ink, key) in [(&mut state.fill, "ca"), (&mut state.stroke, "CA")] {
                    ink.is_clear = settings.get(key).number().map_or(ink.is_clear, |a| a == 0.0);
                }
                let mut font = settings.get("Font").items();
                if let (Some(font), Some(size)) = (font.next(), font.next().and_then(Node::number))
                {
                    (state.font, state.font_size) = (Some(self.pen.font_index(font)), size);
                }
            }

            (b"m" | b"l" | b"c" | b"v" | b"y", coordinates) => {
                for &[x, y] in coordinates.as_chunks().0 {
                    self.path = self.path.with(state.matrix.apply((x, y)));
                }
            }
            (b"re", &[x, y, width, height]) => {
                let corners = [x, y, x + width, y + height];
                self.path = self.path.union(Area::around(corners, state.matrix));
            }
            (b"W" | b"W*", _) => self.path_clips = true,
            (b"f" | b"F" | b"f*" | b"B" | b"B*" | b"b" | b"b*", _) => self.end_path(true),
            (b"S" | b"s" | b"n", _) => self.end_path(false),
            (b"sh", _) => self.canvas.paint.add(state.clip),
            (b"ID", _) => self.add_picture(),
            (b"Do", _) => self.place(resource("XObject", 0), resources)?,

            (b"BMC" | b"BDC", _) => {
                self.marked_depth += 1;
                if *name(0) == *b"OC" && self.layers.hide(resource("Properties", 1)) {
                    self.hidden_from.get_or_insert(self.marked_depth);
                }
            }
            (b"EMC", _) => {
                self.hidden_from.take_if(|from| *from == self.marked_depth);
                self.marked_depth = self.marked_depth.saturating_sub(1);
            }
            _ => {}
        }
        Ok(())
    }

    fn show(&mut self, operands: &[Token]) -> Result<()> {
        let clip = if self.hidden_from.is_some() { Area::EMPTY } else { self.state.clip };
        let state = State { clip, ..self.state };
        for operand in operands {
            match (operand.number(), operand.bytes()) {
                (Some(units), _) => self.pen.kern(units, &state),
                (_, Some(string)) => self.pen.show(&string, &state, &mut self.canvas)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn end_path(&mut self, is_filled: bool) {
        let area = std::mem::replace(&mut self.path, Area::EMPTY).intersection(self.state.clip);
        if is_filled && self.state.fill.marks_paper() {
            self.canvas.paint.add(area);
        }
        if std::mem::take(&mut self.path_clips) {
            self.state.clip = area;
        }
    }

    fn add_picture(&mut self) {
        let area = Area::around(UNIT_SQUARE, self.state.matrix).intersection(self.state.clip);
        self.canvas.pictures.add(area);
        self.canvas.paint.add(area);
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
        self.open_forms.push(form.identity());
        let content = self.unpack(form);
        let result = self.run(&content, form.get("Resources").or(resources));
        self.open_forms.pop();
        (self.state, self.saved, self.marked_depth, self.hidden_from) = outer;
        result
    }
}

/// An inline image has no length. It ends at an `EI` that text follows.
fn after_inline_image(data: &[u8]) -> &[u8] {
    let is_text = |&byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let is_end = |rest: &&[u8]| {
        rest.first().is_none_or(|&byte| is_space(byte))
            && rest.iter().take(TEXT_BYTES_AFTER_IMAGE).all(is_text)
    };
    memmem::find_iter(data, b"EI").map(|at| &data[at + "EI".len()..]).find(is_end).unwrap_or(&[])
}
