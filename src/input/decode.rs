//! Bytes to text.

use std::borrow::Cow;
use std::str::FromStr;
use std::string::FromUtf8Error;

use crate::support::error::{Error, InvalidText, Result};

/// A character encoding, parsed from a label of the WHATWG Encoding Standard.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or_else(|| {
            let examples = "utf-8, utf-16le, windows-1252, latin2, koi8-r, shift_jis or gbk";
            Error::Setting(format!("unknown encoding; try a label such as {examples}"))
        })
    }
}

impl Encoding {
    /// The encoding's standard name.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// Decodes `bytes`. A byte-order mark overrides this encoding and is dropped.
    ///
    /// # Errors
    /// If the bytes are not valid in the encoding, or the text holds a NUL.
    pub fn decode(self, mut bytes: Vec<u8>) -> Result<String> {
        let (used, mark) = encoding_rs::Encoding::for_bom(&bytes).unwrap_or((self.0, 0));
        bytes.drain(..mark);
        let decoded = if used == encoding_rs::UTF_8 {
            // This keeps the buffer, where `encoding_rs` would lend a text that has to be copied.
            String::from_utf8(bytes).map_err(FromUtf8Error::into_bytes)
        } else {
            let text = used.decode_without_bom_handling_and_without_replacement(&bytes);
            text.map(Cow::into_owned).ok_or(bytes)
        };
        match decoded {
            Ok(text) if memchr::memchr(0, text.as_bytes()).is_none() => Ok(text),
            Err(bytes) if !used.decode_without_bom_handling(&bytes).0.contains('\0') => {
                let line = first_invalid_line(used, &bytes);
                Err(Error::Encoding(InvalidText { encoding: used.name(), line }))
            }
            _ => Err(Error::Binary),
        }
    }
}

fn first_invalid_line(encoding: &'static encoding_rs::Encoding, bytes: &[u8]) -> usize {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut valid = String::with_capacity(room.unwrap_or_default());
    // It stops at the first invalid byte.
    let _ = decoder.decode_to_string_without_replacement(bytes, &mut valid, true);
    let count = |line_end: &str| valid.matches(line_end).count();
    1 + count("\n") + count("\r") - count("\r\n")
}
