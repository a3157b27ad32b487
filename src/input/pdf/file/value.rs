//! The values of PDF's syntax, parsed within the limits on depth and memory.

use super::lexer::{Lexer, Token};
use crate::input::limits::check_depth;
use crate::input::pdf::budget::Budget;
use crate::support::error::{Error, Result};

/// The memory that a value takes, besides its bytes.
const VALUE_BYTES: usize = 64;

pub(super) type Entries = Vec<(Vec<u8>, Value)>;

#[derive(Default)]
pub(super) enum Value {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Name(Vec<u8>),
    Text(Vec<u8>),
    Array(Vec<Value>),
    /// Sorted by key.
    Dictionary(Entries),
    Reference(u32),
}

impl Value {
    /// Of two entries with one key, the later holds.
    pub fn dictionary(mut entries: Entries) -> Self {
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Self::Dictionary(entries)
    }

    pub fn get(&self, key: &[u8]) -> Option<&Self> {
        let Self::Dictionary(entries) = self else { return None };
        let passed = entries.partition_point(|(known, _)| **known <= *key);
        entries[..passed].last().filter(|(known, _)| known == key).map(|(_, value)| value)
    }

    pub fn into_entries(self) -> Entries {
        if let Self::Dictionary(entries) = self { entries } else { Vec::new() }
    }

    /// Takes the next value from `lexer`.
    pub fn parse(lexer: &mut Lexer, budget: &Budget) -> Result<Self> {
        budget.check()?;
        let length = lexer.rest.len();
        let value = next(lexer, 0, budget);
        budget.work.spend(length - lexer.rest.len())?;
        value?.ok_or_else(unfinished)
    }
}

fn unfinished() -> Error {
    Error::damaged("an object of the PDF is unfinished")
}

/// The next value, or none at the end of an array or a dictionary.
fn next(lexer: &mut Lexer, depth: usize, budget: &Budget) -> Result<Option<Value>> {
    check_depth(depth)?;
    let token = lexer.next().ok_or_else(unfinished)?;
    let bytes = token.bytes().unwrap_or_default().into_owned();
    budget.memory.spend(VALUE_BYTES + bytes.len())?;
    Ok(Some(match token {
        Token::Close => return Ok(None),
        Token::Word(b"endobj") => return Err(unfinished()),
        Token::Number(number) => number_or_reference(number, lexer),
        Token::Name(_) => Value::Name(bytes),
        Token::Text(_) => Value::Text(bytes),
        Token::Word(word @ (b"true" | b"false")) => Value::Bool(word == b"true"),
        Token::Word(_) => Value::Null,
        Token::OpenArray => {
            let mut items = Vec::new();
            while let Some(item) = next(lexer, depth + 1, budget)? {
                items.push(item);
            }
            Value::Array(items)
        }
        Token::OpenDictionary => {
            let mut entries = Vec::new();
            while let Some(key) = next(lexer, depth + 1, budget)? {
                let Value::Name(key) = key else { continue };
                let Some(entry) = next(lexer, depth + 1, budget)? else { break };
                entries.push((key, entry));
            }
            Value::dictionary(entries)
        }
    }))
}

fn number_or_reference(number: f64, lexer: &mut Lexer) -> Value {
    let mut ahead = lexer.peek();
    if let (Some(Token::Number(_)), Some(Token::Word(b"R"))) = (ahead.next(), ahead.next()) {
        lexer.nth(1);
        return Value::Reference(number as u32);
    }
    Value::Number(number)
}
