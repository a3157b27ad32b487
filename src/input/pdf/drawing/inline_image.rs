//! Finding the end of an image whose data stand among a page's instructions.

use memchr::memmem;

use crate::input::pdf::file::lexer::{Lexer, Token, is_space};

/// How many bytes after an image must look like instructions.
const TEXT_BYTES_AFTER_IMAGE: usize = 8;

/// Moves past the image that has these `settings`, and whose data `lexer` has reached.
pub(super) fn skip(lexer: &mut Lexer, settings: &[Token]) {
    let data =
        lexer.rest.get(least_length(lexer.rest, settings).unwrap_or(0)..).unwrap_or(lexer.rest);
    let is_text = |&byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let is_end = |rest: &&[u8]| {
        rest.first().is_none_or(|&byte| is_space(byte))
            && rest.iter().take(TEXT_BYTES_AFTER_IMAGE).all(is_text)
    };
    let mut ends = memmem::find_iter(data, b"EI").map(|at| &data[at + "EI".len()..]);
    lexer.rest = ends.find(is_end).unwrap_or_default();
}

/// How many bytes are surely data, in which `EI` means nothing.
fn least_length(data: &[u8], settings: &[Token]) -> Option<usize> {
    // Each key has a short and a long form.
    let get = |keys: [&str; 2]| {
        let is_key = |token: &Token| keys.iter().any(|key| *token == Token::Name(key.as_bytes()));
        settings.array_windows().find(|[key, _]| is_key(key)).map(|[_, value]| *value)
    };
    let number = |keys| get(keys)?.number();
    match get(["/F", "/Filter"]) {
        Some(Token::Name(b"/A85" | b"/ASCII85Decode")) => {
            Some(memchr::memchr(b'~', data).unwrap_or(data.len()))
        }
        Some(_) => Some(number(["/L", "/Length"])? as usize),
        None => {
            let colors = match get(["/CS", "/ColorSpace"]) {
                Some(Token::Name(b"/RGB" | b"/DeviceRGB")) => 3.0,
                Some(Token::Name(b"/CMYK" | b"/DeviceCMYK")) => 4.0,
                _ => 1.0,
            };
            let bits = colors * number(["/BPC", "/BitsPerComponent"]).unwrap_or(1.0);
            let row = (number(["/W", "/Width"])? * bits / u8::BITS as f32).ceil();
            Some((row * number(["/H", "/Height"])?) as usize)
        }
    }
}
