//! The tokens of PDF's syntax, which objects, drawing instructions and character maps share.

use std::borrow::Cow;

/// How far it is looked for the rest of a reference, or for a keyword that has to come next.
pub(super) const PEEK_BYTES: usize = 64;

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
            Self::Name([_, name @ ..]) => Some(unescape_name(name).into()),
            Self::Text([b'(', text @ .., b')']) if !text.contains(&b'\\') => Some(text.into()),
            Self::Text([b'(', text @ .., b')']) => Some(unescape_string(text).into()),
            Self::Text([b'<', digits @ ..]) => Some(from_hex(digits).into()),
            _ => None,
        }
    }
}

/// The bytes that `text` spells in hexadecimal digits. A last digit that is missing is 0.
pub(super) fn from_hex(text: &[u8]) -> Vec<u8> {
    let mut digits = text.iter().filter_map(|&byte| char::from(byte).to_digit(16));
    let mut bytes = Vec::with_capacity(text.len() / 2);
    while let Some(high) = digits.next() {
        bytes.push((high << 4 | digits.next().unwrap_or(0)) as u8);
    }
    bytes
}

fn unescape_name(name: &[u8]) -> Vec<u8> {
    let mut parts = name.split(|&byte| byte == b'#');
    let mut bytes = parts.next().unwrap_or_default().to_vec();
    for part in parts {
        let (digits, rest) = part.split_at(part.len().min(2));
        bytes.extend(from_hex(digits).iter().chain(rest));
    }
    bytes
}

fn unescape_string(text: &[u8]) -> Vec<u8> {
    let (mut rest, mut bytes) = (text.iter().copied().peekable(), Vec::with_capacity(text.len()));
    while let Some(byte) = rest.next() {
        match (byte == b'\\').then(|| rest.next()).flatten() {
            None => bytes.push(byte),
            Some(b'\n') => {}
            Some(b'\r') => _ = rest.next_if_eq(&b'\n'),
            Some(first @ b'0'..=b'7') => {
                let more =
                    std::iter::from_fn(|| rest.next_if(|digit| matches!(digit, b'0'..=b'7')));
                bytes.push(more.take(2).fold(first - b'0', |sum, digit| sum << 3 | (digit - b'0')));
            }
            Some(escaped) => {
                let control = b"nrtbf".iter().position(|&letter| letter == escaped);
                bytes.push(control.map_or(escaped, |index| b"\n\r\t\x08\x0C"[index]));
            }
        }
    }
    bytes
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
    /// The next few tokens. Looking at them takes constant time, whatever follows.
    pub fn peek(&self) -> Self {
        Self { rest: &self.rest[..self.rest.len().min(PEEK_BYTES)] }
    }

    /// Moves past one value without keeping it.
    pub fn skip_value(&mut self) {
        let mut depth = 0_usize;
        for token in self {
            match token {
                Token::OpenArray | Token::OpenDictionary => depth += 1,
                Token::Close => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth == 0 {
                return;
            }
        }
    }

    /// All from the start of a stream's data on, if the keyword `stream` comes next.
    pub fn stream_data(&self) -> Option<&'a [u8]> {
        let mut ahead = self.peek();
        let length = ahead.rest.len();
        ahead.next().filter(|&token| token == Token::Word(b"stream"))?;
        let rest = &self.rest[length - ahead.rest.len()..];
        let line_ends: [&[u8]; 5] = [b"\r\n", b" \r\n", b" \n", b"\n", b"\r"];
        line_ends.iter().find_map(|end| rest.strip_prefix(*end)).or(Some(rest))
    }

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
