//! Streaming an input's records, a few at a time.

use anyhow::{Context, Error, Result, ensure};

use super::elements::Elements;
use super::record::Entry;
use super::rows::Rows;
use super::splitter::{Lines, Splitter};
use super::transcoder::Transcoder;
use crate::cli::request::Inputs;
use crate::{MAX_DOCUMENT_BYTES, RecordFormat, Stream};

pub type Chunk = Vec<Entry>;

/// Hands over whatever whole records have arrived, so that none waits for a later one.
pub struct Chunks {
    input: Transcoder,
    format: RecordFormat,
    splitter: Box<dyn Splitter>,
    pending: Vec<u8>,
    lines: LineCounter,
    has_ended: bool,
    /// What ended the input. It follows the records before it.
    failure: Option<Error>,
}

impl Chunks {
    pub fn new(stream: Stream, format: RecordFormat, inputs: &Inputs) -> Self {
        let splitter: Box<dyn Splitter> = match format {
            RecordFormat::JsonLines => Box::new(Lines::default()),
            RecordFormat::Json => Box::new(Elements::default()),
            RecordFormat::Csv | RecordFormat::Tsv => Box::new(Rows::new(&inputs.text_field)),
        };
        Self {
            input: Transcoder::new(stream.reader, inputs.decoding.encoding.or(stream.encoding)),
            format,
            splitter,
            pending: Vec::new(),
            lines: LineCounter { line: 1, follows_return: false },
            has_ended: false,
            failure: None,
        }
    }

    fn read_into(&mut self, chunk: &mut Chunk) -> Result<()> {
        ensure!(
            self.pending.len() as u64 <= MAX_DOCUMENT_BYTES,
            "line {} is over the limit of 1 GiB; stopped there",
            self.lines.line
        );
        self.has_ended = self.input.read_into(&mut self.pending)?;
        let mut start = 0;
        while start < self.pending.len() {
            let (rest, line, format) = (&self.pending[start..], self.lines.line, self.format);
            let piece = self.splitter.split(rest, self.has_ended);
            // A table fails as a whole only for its header, which has no known line.
            let piece = if format.is_table() {
                piece
            } else {
                piece.with_context(|| format!("line {line}"))
            };
            let Some(piece) = piece? else { break };
            chunk.extend(piece.record.map(|json| Entry { line, format, json }));
            self.lines.pass(&rest[..piece.length], format);
            start += piece.length;
        }
        self.pending.drain(..start);
        if self.has_ended { self.splitter.finish() } else { Ok(()) }
    }
}

impl Iterator for Chunks {
    type Item = Result<Chunk>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut chunk = Chunk::new();
        while chunk.is_empty() && !self.has_ended {
            self.failure = self.read_into(&mut chunk).err();
            self.has_ended |= self.failure.is_some();
        }
        if chunk.is_empty() { self.failure.take().map(Err) } else { Some(Ok(chunk)) }
    }
}

struct LineCounter {
    line: usize,
    follows_return: bool,
}

impl LineCounter {
    fn pass(&mut self, text: &[u8], format: RecordFormat) {
        if !format.is_table() {
            self.line += memchr::memchr_iter(b'\n', text).count();
            return;
        }
        // Excel for the Mac has ended its lines with a lone carriage return.
        for &byte in text {
            self.line += usize::from(byte == b'\r' || byte == b'\n' && !self.follows_return);
            self.follows_return = byte == b'\r';
        }
    }
}
