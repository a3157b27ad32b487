//! RTF's syntax: groups, control words and text.

pub(super) enum Token<'a> {
    Open,
    Close,
    /// A control word or symbol, and its number.
    Control(&'a str, Option<i32>),
    /// A byte of text, in the encoding of its font.
    Byte(u8),
}

pub(super) struct Tokens<'a>(pub &'a [u8]);

impl<'a> Tokens<'a> {
    fn take(&mut self, length: usize) -> &'a [u8] {
        self.0.split_off(..length.min(self.0.len())).unwrap_or_default()
    }

    fn take_ascii(&mut self, length: usize) -> &'a str {
        str::from_utf8(self.take(length)).unwrap_or_default()
    }

    /// Where the run of bytes that pass `test` ends, from `start` on.
    fn end_of_run(&self, start: usize, test: fn(&u8) -> bool) -> usize {
        start + self.0[start..].iter().take_while(|byte| test(byte)).count()
    }

    fn after_backslash(&mut self) -> Option<Token<'a>> {
        Some(match *self.0.first()? {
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
        let sign = usize::from(matches!(self.0, [b'-', b'0'..=b'9', ..]));
        let number = self.take_ascii(self.end_of_run(sign, u8::is_ascii_digit)).parse::<i32>().ok();
        self.take(usize::from(self.0.starts_with(b" ")));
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
