//! RTF: the body with its notes and comments, as it reads with all revisions accepted.
//!
//! This file decodes the text and reads the tables of fonts and styles. `body.rs` places the text.

mod body;
mod group;
mod rows;
mod tables;
mod tokens;

use std::mem::take;

use foldhash::HashMap;

use super::container::Input;
use super::format::is_rtf;
use super::limits::check_depth;
use super::office::styles::kind_by_name;
use super::parts;
use super::symbol_font::Font;
use crate::document::{Document, DocumentBuilder};
use crate::support::error::Result;
use body::Body;
use group::{Destination, Group};
use tokens::{Token, Tokens};

const DEFAULT_CODE_PAGE: i32 = 1252;

pub(super) fn read(input: Input) -> Result<Document> {
    // Unless it is asked for a whole document, pandoc writes only the paragraphs.
    let start = input.bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&input.bytes);
    if !is_rtf(start) && !start.starts_with(b"{\\pard") {
        // Word processors open plain text under this extension too.
        return super::plain::read(input);
    }
    let mut reader = Reader::default();
    for token in Tokens::new(&input.bytes).skip_while(|token| !matches!(token, Token::Open)) {
        reader.step(token)?;
    }
    parts::finish(reader.finish())
}

#[derive(Default, Clone, Copy)]
struct FontEntry {
    code_page: Option<i32>,
    signs: Font,
}

#[derive(Default)]
struct Reader {
    body: Body,
    group: Group,
    outer_groups: Vec<Group>,
    fonts: HashMap<Option<i32>, FontEntry>,
    default_font: Option<i32>,
    code_page: Option<i32>,
    /// The name of the font or style that is being defined.
    name: String,
    /// Text that waits to be decoded, since a character may take several tokens.
    bytes: Vec<u8>,
    units: Vec<u16>,
    /// How many more tokens only repeat the last `\u`, for readers without Unicode.
    stand_ins_left: usize,
    follows_star: bool,
}

impl Reader {
    fn step(&mut self, token: Token) -> Result<()> {
        match token {
            Token::Open => {
                self.flush();
                self.outer_groups.push(self.group);
                self.group.scope = None;
                check_depth(self.outer_groups.len())?;
            }
            Token::Close => self.close_group(),
            _ if self.group.destination == Destination::Nowhere => {}
            _ if self.stand_ins_left > 0 => self.stand_ins_left -= 1,
            Token::Byte(byte) => {
                self.flush_units();
                self.bytes.push(byte);
            }
            Token::Char(c) => {
                self.flush_bytes();
                self.units.extend_from_slice(c.encode_utf16(&mut [0; 2]));
            }
            Token::Control("u", Some(unit)) => {
                self.flush_bytes();
                // Units from 0x8000 are written as negative numbers.
                self.units.push(unit as u16);
                self.stand_ins_left = self.group.stand_ins.unwrap_or(1);
            }
            Token::Control("uc", count) => self.group.set("uc", count),
            Token::Control(word, number) => {
                self.flush();
                self.control(word, number);
            }
        }
        Ok(())
    }

    fn close_group(&mut self) {
        self.flush();
        self.body.close(&self.group);
        self.group = self.outer_groups.pop().unwrap_or_default();
    }

    fn control(&mut self, word: &str, number: Option<i32>) {
        // OpenOffice puts a star before a character style even where the text uses it.
        let is_style_in_use = word == "cs" && self.group.destination == Destination::Body;
        if take(&mut self.follows_star)
            && !tables::STARRED_AND_READ.contains(&word)
            && !is_style_in_use
        {
            self.group.destination = Destination::Nowhere;
            return;
        }
        let font = self.group.characters.font;
        match (self.group.destination, word) {
            (_, "*") => self.follows_star = true,
            (_, "ansicpg") => self.code_page = number.filter(|&page| page != 0),
            (_, "mac") => self.code_page = Some(10000),
            (_, "pc" | "pca") => self.code_page = Some(437),
            (_, "deff") => self.default_font = number,
            (Destination::Fonts, "fcharset") => {
                let code_page = number.and_then(tables::code_page_of_charset);
                self.fonts.entry(font).or_default().code_page = code_page;
            }
            (Destination::Fonts, "cpg") => self.fonts.entry(font).or_default().code_page = number,
            (Destination::Body, _) if self.body.control(word, number, &mut self.group) => {}
            _ => match tables::text_of(word) {
                Some(text) => self.push(text, Font::Text),
                None => self.group.set(word, number),
            },
        }
    }

    fn font(&self) -> FontEntry {
        let number = self.group.characters.font.or(self.default_font);
        self.fonts.get(&number).copied().unwrap_or_default()
    }

    fn flush(&mut self) {
        self.stand_ins_left = 0;
        self.flush_bytes();
        self.flush_units();
    }

    fn flush_bytes(&mut self) {
        if self.bytes.is_empty() {
            return;
        }
        let (bytes, font) = (take(&mut self.bytes), self.font());
        let code_page = font.code_page.or(self.code_page).unwrap_or(DEFAULT_CODE_PAGE);
        let text = match tables::encoding_of(code_page) {
            Some(encoding) => encoding.decode_without_bom_handling(&bytes).0,
            None => String::from_utf8_lossy(&bytes),
        };
        self.push(&text, font.signs);
    }

    fn flush_units(&mut self) {
        if !self.units.is_empty() {
            let text = String::from_utf16_lossy(&take(&mut self.units));
            self.push(&text, self.font().signs);
        }
    }

    fn push(&mut self, text: &str, signs: Font) {
        match self.group.destination {
            Destination::Fonts | Destination::Styles => self.push_name(text),
            _ => self.body.push(text, signs, &self.group),
        }
    }

    fn push_name(&mut self, text: &str) {
        self.name.push_str(text);
        if !text.contains(';') {
            return;
        }
        let names = take(&mut self.name);
        let name = names.split([';', ',']).next().unwrap_or_default().trim();
        if self.group.destination == Destination::Fonts {
            self.fonts.entry(self.group.characters.font).or_default().signs = Font::named(name);
        } else if let (style @ Some(_), Some(kind)) = (self.group.layout.style, kind_by_name(name))
        {
            self.body.styles.insert(style, kind);
        }
    }

    fn finish(mut self) -> DocumentBuilder {
        let mut builder = DocumentBuilder::new();
        if !self.outer_groups.is_empty() {
            builder.omit("the end of the file: it is cut off");
        }
        while !self.outer_groups.is_empty() {
            self.close_group();
        }
        self.flush();
        self.body.finish(&self.group, &mut builder);
        builder
    }
}
