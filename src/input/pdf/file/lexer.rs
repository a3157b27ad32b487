//! The tokens of PDF's syntax, which objects, drawing instructions and character maps share.

use std::borrow::Cow;

use unpdf::parser::raw::{PdfObject, tokenizer};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::input::pdf) enum Token<'a> {
    Number(f64),
    /// As written, with its slash.
    Name(&'a [u8]),
    /// As written, with its brackets.
    Text(&'a [u8]),
    Word(&'a [u8]),
    OpenArray,
    OpenDictionary,
    Close,
}

type Constructor<'a> = fn(&'a [u8]) -> Token<'a>;

#[derive(Clone)]
pub(in crate::input::pdf) struct Lexer<'a> {
    pub rest: &'a [u8],
}

pub(in crate::input::pdf) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\r' | b'\t' | 0x0C | 0)
}

fn ends_word(byte: u8) -> bool {
    is_space(byte) || matches!(byte, b'(' | b')' | b'<' | b'>' | b'[' | b']' | b'/' | b'%')
}

impl<'a> Token<'a> {
    pub fn number(&self) -> Option<f32> {
        if let Self::Number(number) = *self { Some(number as f32) } else { None }
    }

    /// What a name or a string stands for.
    pub fn bytes(&self) -> Option<Cow<'a, [u8]>> {
        match *self {
            Self::Name([_, name @ ..]) if !name.contains(&b'#') => Some(name.into()),
            Self::Text([b'(', text @ .., b')']) if !text.contains(&b'\\') => Some(text.into()),
            Self::Name(written) | Self::Text(written) => {
                match tokenizer::parse_object(written, 0).ok()?.0 {
                    PdfObject::Name(bytes) | PdfObject::Str(bytes) => Some(bytes.into()),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let rest = self.rest;
            let until = |found: Option<usize>| found.unwrap_or(rest.len());
            let word = || until(rest[1..].iter().position(|&byte| ends_word(byte)).map(|n| n + 1));
            let (length, token): (usize, Option<Constructor<'a>>) = match rest {
                [] => return None,
                [byte, ..] if is_space(*byte) => (1, None),
                [b'%', ..] => (until(memchr::memchr2(b'\n', b'\r', rest)), None),
                [b'[', ..] => (1, Some(|_| Token::OpenArray)),
                [b']', ..] => (1, Some(|_| Token::Close)),
                [b'<', b'<', ..] => (2, Some(|_| Token::OpenDictionary)),
                [b'>', b'>', ..] => (2, Some(|_| Token::Close)),
                [b'<', ..] => (until(memchr::memchr(b'>', rest).map(|n| n + 1)), Some(Token::Text)),
                [b'(', ..] => (until(string_length(rest)), Some(Token::Text)),
                [b'/', ..] => (word(), Some(Token::Name)),
                [b'0'..=b'9' | b'+' | b'-' | b'.', ..] => return Some(self.number()),
                _ => (word(), Some(Token::Word)),
            };
            self.rest = &rest[length..];
            if let Some(token) = token {
                return Some(token(&rest[..length]));
            }
        }
    }
}

impl<'a> Lexer<'a> {
    fn number(&mut self) -> Token<'a> {
        let signs = self.rest.iter().take_while(|byte| matches!(byte, b'+' | b'-')).count();
        let mut divisor = if self.rest[0] == b'-' { -1.0 } else { 1.0 };
        let (mut digits, mut is_fraction, mut length) = (0.0, false, signs);
        for &byte in &self.rest[signs..] {
            match byte {
                b'.' => is_fraction = true,
                b'0'..=b'9' => {
                    digits = 10.0 * digits + f64::from(byte - b'0');
                    divisor *= if is_fraction { 10.0 } else { 1.0 };
                }
                _ => break,
            }
            length += 1;
        }
        self.rest = &self.rest[length..];
        Token::Number(digits / divisor)
    }
}

fn string_length(bytes: &[u8]) -> Option<usize> {
    let (mut depth, mut at) = (0_usize, 0);
    loop {
        match bytes.get(at)? {
            b'\\' => at += 1,
            b'(' => depth += 1,
            b')' if depth == 1 => return Some(at + 1),
            b')' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
}
