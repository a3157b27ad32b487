//! RTF's syntax: groups, control words and text.

pub(super) enum Token<'a> {
    Open,
    Close,
    /// A control word or symbol, and its number.
    Control(&'a str, Option<i32>),
    /// A byte of text, in the encoding of its font.
    Byte(u8),
    /// A character of a file that was saved again as UTF-8.
    Char(char),
}

pub(super) struct Tokens<'a> {
    rest: &'a [u8],
    is_utf8: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, is_utf8: bytes.starts_with("\u{FEFF}".as_bytes()) }
    }

    fn wide_character(&mut self) -> Option<char> {
        let start = &self.rest[..self.rest.len().min(char::MAX_LEN_UTF8)];
        let found = start.utf8_chunks().next()?.valid().chars().next().filter(|c| !c.is_ascii())?;
        self.take(found.len_utf8());
        Some(found)
    }

    fn take(&mut self, length: usize) -> &'a [u8] {
        self.rest.split_off(..length.min(self.rest.len())).unwrap_or_default()
    }

    fn take_ascii(&mut self, length: usize) -> &'a str {
        str::from_utf8(self.take(length)).unwrap_or_default()
    }

    /// Where the run of bytes that pass `test` ends, from `start` on.
    fn end_of_run(&self, start: usize, test: fn(&u8) -> bool) -> usize {
        start + self.rest[start..].iter().take_while(|byte| test(byte)).count()
    }

    fn after_backslash(&mut self) -> Option<Token<'a>> {
        Some(match *self.rest.first()? {
            b'\'' => {
                self.take(1);
                let code = u8::from_str_radix(self.take_ascii(2), 16);
                code.map_or(Token::Control("'", None), Token::Byte)
            }
            b'\\' | b'{' | b'}' => Token::Byte(self.take(1)[0]),
            first if first.is_ascii_alphabetic() => self.word(),
            _ => Token::Control(self.take_ascii(1), None),
        })
    }

    fn word(&mut self) -> Token<'a> {
        let name = self.take_ascii(self.end_of_run(0, u8::is_ascii_alphabetic));
        let sign = usize::from(matches!(self.rest, [b'-', b'0'..=b'9', ..]));
        let number = self.take_ascii(self.end_of_run(sign, u8::is_ascii_digit)).parse::<i32>().ok();
        self.take(usize::from(self.rest.starts_with(b" ")));
        if name == "bin" {
            self.take(number.and_then(|length| length.try_into().ok()).unwrap_or(0));
        }
        Token::Control(name, number)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            if self.is_utf8
                && let Some(c) = self.wide_character()
            {
                return Some(Token::Char(c));
            }
            return match *self.take(1).first()? {
                b'{' => Some(Token::Open),
                b'}' => Some(Token::Close),
                b'\\' => self.after_backslash(),
                b'\r' | b'\n' | 0 => continue,
                byte => Some(Token::Byte(byte)),
            };
        }
    }
}
