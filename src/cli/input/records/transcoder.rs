//! A stream of bytes to UTF-8.

use std::io::{self, ErrorKind, Read};

use encoding_rs::DecoderResult;

use crate::Encoding;

/// The most that is read at once, and so about the size of one job.
const READ_BYTES: usize = 64 * 1024;
const DECODED_BYTES: usize = 4096;
/// Stands for bytes that could not be decoded. No UTF-8 holds it, so only its record fails.
const UNDECODABLE: u8 = 0xFF;

pub struct Transcoder {
    reader: Box<dyn Read + Send>,
    decoder: encoding_rs::Decoder,
    raw: Vec<u8>,
}

impl Transcoder {
    pub fn new(reader: Box<dyn Read + Send>, encoding: Option<Encoding>) -> Self {
        let encoding =
            encoding_rs::Encoding::for_label(encoding.unwrap_or_default().name().as_bytes());
        let decoder = encoding.unwrap_or(encoding_rs::UTF_8).new_decoder();
        Self { reader, decoder, raw: vec![0; READ_BYTES] }
    }

    /// Adds what has arrived to `text`, and tells whether the input has ended.
    pub fn read_into(&mut self, text: &mut Vec<u8>) -> io::Result<bool> {
        let length = match self.reader.read(&mut self.raw) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(false),
            length => length?,
        };
        let (mut raw, mut decoded) = (&self.raw[..length], [0; DECODED_BYTES]);
        text.reserve(length);
        loop {
            let (result, read, written) =
                self.decoder.decode_to_utf8_without_replacement(raw, &mut decoded, length == 0);
            text.extend_from_slice(&decoded[..written]);
            raw = &raw[read..];
            match result {
                DecoderResult::InputEmpty => return Ok(length == 0),
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) => text.push(UNDECODABLE),
            }
        }
    }
}
