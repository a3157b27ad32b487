//! Tokens to values, within the limits on depth and memory.

use unpdf::parser::raw::{PdfDict, PdfObject};

use super::lexer::{Lexer, Token};
use crate::input::limits::check_depth;
use crate::input::pdf::budget::Budget;
use crate::support::error::{Error, Result};

/// The memory that a value takes, and that even the smallest dictionary takes.
pub(in crate::input::pdf) const VALUE_BYTES: usize = 96;
const DICTIONARY_BYTES: usize = 896;

/// The value that `bytes` start with.
pub(super) fn parse(bytes: &[u8], budget: &Budget) -> Result<PdfObject> {
    budget.work.spend(bytes.len())?;
    value(&mut Lexer { rest: bytes }, 0, budget)?.ok_or_else(unfinished)
}

/// Moves past one value without keeping it.
pub(super) fn skip(lexer: &mut Lexer) {
    let mut depth = 0_usize;
    for token in lexer {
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

fn unfinished() -> Error {
    Error::damaged("an object of the PDF is unfinished")
}

/// The next value, or none at the end of an array or a dictionary.
fn value(lexer: &mut Lexer, depth: usize, budget: &Budget) -> Result<Option<PdfObject>> {
    check_depth(depth)?;
    let token = lexer.next().ok_or_else(unfinished)?;
    let bytes = token.bytes().unwrap_or_default().into_owned();
    budget.memory.spend(VALUE_BYTES + bytes.len())?;
    Ok(Some(match token {
        Token::Close => return Ok(None),
        Token::Number(number) if number.fract() != 0.0 => PdfObject::Real(number),
        Token::Number(number) => integer_or_reference(number as i64, lexer),
        Token::Name(_) => PdfObject::Name(bytes),
        Token::Text(_) => PdfObject::Str(bytes),
        Token::Word(word @ (b"true" | b"false")) => PdfObject::Bool(word == b"true"),
        Token::Word(_) => PdfObject::Null,
        Token::OpenArray => {
            let mut items = Vec::new();
            while let Some(item) = value(lexer, depth + 1, budget)? {
                items.push(item);
            }
            PdfObject::Array(items)
        }
        Token::OpenDictionary => {
            budget.memory.spend(DICTIONARY_BYTES)?;
            let mut entries = PdfDict::new();
            while let Some(key) = value(lexer, depth + 1, budget)? {
                let PdfObject::Name(key) = key else { continue };
                let Some(entry) = value(lexer, depth + 1, budget)? else { break };
                entries.insert(key, entry);
            }
            PdfObject::Dict(entries)
        }
    }))
}

fn integer_or_reference(integer: i64, lexer: &mut Lexer) -> PdfObject {
    let mut ahead = lexer.clone();
    if let Some(Token::Number(generation)) = ahead.next()
        && ahead.next() == Some(Token::Word(b"R"))
    {
        *lexer = ahead;
        return PdfObject::Reference(integer as u32, generation as u16);
    }
    PdfObject::Integer(integer)
}
