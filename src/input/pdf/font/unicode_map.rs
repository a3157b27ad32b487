//! A font's `ToUnicode` map from codes to text. Ranges are kept as ranges, so that a few bytes
//! cannot claim gigabytes. Many such maps are malformed, which `hayro-cmap` would refuse whole.

use std::collections::BTreeMap;

use crate::input::pdf::budget::Budget;
use crate::input::pdf::file::Node;
use crate::input::pdf::file::lexer::{Lexer, Token};
use crate::support::error::Result;

/// The memory that a range takes.
const RANGE_BYTES: usize = 96;
/// The longest text for one code that the format allows.
const LONGEST_TEXT_BYTES: usize = 512;

/// From the first code of each range to its last code, and the first one's text in UTF-16.
#[derive(Default)]
pub(super) struct UnicodeMap(BTreeMap<u32, (u32, Vec<u16>)>);

pub(super) fn code_value(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |value, &byte| value << u8::BITS | u32::from(byte))
}

impl UnicodeMap {
    pub fn new(stream: Node) -> Result<Self> {
        if stream.name().starts_with(b"Identity") {
            return Ok(Self([(0, (u16::MAX.into(), vec![0]))].into()));
        }
        let (source, budget) = (stream.unpack().data, stream.file.budget);
        let (mut map, mut lexer) = (Self::default(), Lexer { rest: &source });
        let code = |token: Option<Token>| Some(code_value(&token?.bytes()?));
        while let Some(token) = lexer.next() {
            let has_ranges = token == Token::Word(b"beginbfrange");
            if !has_ranges && token != Token::Word(b"beginbfchar") {
                continue;
            }
            while let Some(first) = code(lexer.next()) {
                let last = if has_ranges { code(lexer.next()).unwrap_or(first) } else { first };
                match lexer.next() {
                    Some(Token::OpenArray) => {
                        let texts = lexer.by_ref().take_while(|&text| text != Token::Close);
                        for (text, code) in texts.zip(u64::from(first)..) {
                            map.insert(code as u32, code as u32, text, budget)?;
                        }
                    }
                    Some(text) => map.insert(first, last, text, budget)?,
                    None => {}
                }
            }
        }
        Ok(map)
    }

    fn insert(&mut self, first: u32, last: u32, text: Token, budget: &Budget) -> Result<()> {
        let bytes = text.bytes().unwrap_or_default();
        if matches!(text, Token::Text(_)) && bytes.len() <= LONGEST_TEXT_BYTES && first <= last {
            budget.memory.spend(RANGE_BYTES + bytes.len())?;
            // If this range splits an earlier one, the rest of that one must still be found.
            if let Some(after) = last.checked_add(1).filter(|after| !self.0.contains_key(after))
                && let Some(rest) = self.range_from(after)
            {
                budget.memory.spend(RANGE_BYTES + size_of_val(&rest.1[..]))?;
                self.0.insert(after, rest);
            }
            let units = bytes.chunks(2).map(|unit| code_value(unit) as u16);
            self.0.insert(first, (last, units.collect()));
        }
        Ok(())
    }

    fn range_from(&self, code: u32) -> Option<(u32, Vec<u16>)> {
        let (first, (last, units)) = self.0.range(..=code).next_back()?;
        let mut units = (code <= *last).then(|| units.clone())?;
        let unit = units.last_mut()?;
        *unit = unit.wrapping_add((code - first) as u16);
        Some((*last, units))
    }

    pub fn get(&self, code: u32) -> Option<String> {
        String::from_utf16(&self.range_from(code)?.1).ok()
    }
}
