//! JSON: the elements of an array, or objects one after another.
//!
//! Only brackets and quotes are followed here. A parser could not go on after a bad element.

use anyhow::{Result, ensure};

use super::splitter::{Lines, Piece, Splitter};

#[derive(Default)]
pub struct Elements {
    is_in_array: bool,
    has_begun: bool,
    scan: Scan,
    /// Takes over if the text is JSON Lines, which is often saved as `.json`.
    lines: Option<Lines>,
}

/// The search for the end of one value.
#[derive(Default)]
struct Scan {
    at: usize,
    depth: usize,
    is_in_string: bool,
}

impl Scan {
    fn end(&mut self, text: &[u8]) -> Option<usize> {
        while let Some(&byte) = text.get(self.at) {
            self.at += 1;
            match byte {
                b'\\' if self.is_in_string => self.at += 1,
                b'"' => self.is_in_string = !self.is_in_string,
                // No string holds a line end, so a lost quote does no harm past its line.
                b'\n' if self.is_in_string => self.is_in_string = false,
                _ if self.is_in_string => {}
                b'{' | b'[' => self.depth += 1,
                b',' | b']' | b'\n' if self.depth == 0 => return Some((self.at - 1).max(1)),
                b'}' | b']' if self.depth <= 1 => return Some(self.at),
                b'}' | b']' => self.depth -= 1,
                _ => {}
            }
        }
        None
    }
}

impl Splitter for Elements {
    fn split(&mut self, text: &[u8], is_last: bool) -> Result<Option<Piece>> {
        if let Some(lines) = &mut self.lines {
            return lines.split(text, is_last);
        }
        match (text[0], self.is_in_array) {
            (b'[', false) | (b']', true) => self.is_in_array = !self.is_in_array,
            (b',' | b' ' | b'\t' | b'\r' | b'\n', _) => {}
            _ => return self.value(text, is_last),
        }
        Ok(Some(Piece::gap(1)))
    }

    fn finish(&self) -> Result<()> {
        ensure!(!self.is_in_array, "the JSON is cut short: its array is never closed");
        Ok(())
    }
}

impl Elements {
    fn value(&mut self, text: &[u8], is_last: bool) -> Result<Option<Piece>> {
        ensure!(
            self.is_in_array || text[0] == b'{',
            "not a JSON array or object; if it is prose, add --from text"
        );
        let Some(length) = self.scan.end(text) else {
            ensure!(!is_last, "the JSON is cut short, or a bracket is never closed");
            return Ok(None);
        };
        let value = &text[..length];
        if !self.has_begun && !self.is_in_array && !value.contains(&b'\n') {
            self.lines = Some(Lines::default());
        }
        (self.scan, self.has_begun) = (Scan::default(), true);
        // A kept field is copied as written into a line of output.
        let on_one_line = |&byte| if matches!(byte, b'\r' | b'\n') { b'\t' } else { byte };
        Ok(Some(Piece { length, record: Some(Ok(value.iter().map(on_one_line).collect())) }))
    }
}
