//! Markup to the tokens of the HTML standard.
//!
//! The tree builder's own tokenizer takes each tag a character at a time, as it must be able to
//! pause anywhere. This one has the whole page, so its tokens are slices of that.

use std::ops::Range;

use html5ever::tendril::StrTendril;
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{Tag, TagKind};
use html5ever::{Attribute, LocalName, QualName, ns};
use memchr::{memchr, memmem};

use crate::input::references;
use crate::support::error::{Error, Result};

/// Looking for an attribute takes time for each that a tag has.
const MOST_ATTRIBUTES: usize = 10_000;

pub(super) enum Token {
    Text(StrTendril),
    Tag(Tag),
}

pub(super) struct Lexer<'a> {
    markup: &'a str,
    /// The same text, which the tokens share.
    shared: StrTendril,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(markup: &'a str) -> Self {
        Self { markup, shared: markup.into(), at: 0 }
    }

    /// The next text or tag. Comments and declarations are passed over.
    pub fn next(&mut self, allows_cdata: impl Fn() -> bool) -> Result<Option<Token>> {
        loop {
            let start = self.at;
            match &self.markup.as_bytes()[start..] {
                [] => return Ok(None),
                [b'<', b'/', letter, ..] | [b'<', letter, ..] if letter.is_ascii_alphabetic() => {
                    return Ok(self.tag()?.map(Token::Tag));
                }
                [b'<', b'!', b'-', b'-', ..] => self.skip_comment(),
                rest if rest.starts_with(b"<![CDATA[") && allows_cdata() => {
                    self.at += "<![CDATA[".len();
                    let text = self.take_through("]]>");
                    return Ok(Some(Token::Text(self.slice(text))));
                }
                [b'<', b'!' | b'?' | b'/', ..] => _ = self.take_through(">"),
                [_, rest @ ..] => {
                    self.at += 1 + memchr(b'<', rest).unwrap_or(rest.len());
                    return Ok(Some(Token::Text(self.decoded(start..self.at, false))));
                }
            }
        }
    }

    /// The content of an element that holds no markup, or without a `kind` the rest of the page.
    pub fn raw_text(&mut self, name: &str, kind: Option<RawKind>) -> StrTendril {
        let (start, rest) = (self.at, &self.markup.as_bytes()[self.at..]);
        let names_it = |text: &[u8]| {
            text.split_at_checked(name.len()).is_some_and(|(word, after)| {
                word.eq_ignore_ascii_case(name.as_bytes()) && after.first().is_some_and(ends_name)
            })
        };
        // Inside `<!--`, a script may write the tags of another script.
        let (mut is_escaped, mut is_nested) = (false, false);
        let is_end = |&at: &usize| {
            match &rest[at..] {
                [b'>', ..] if rest[..at].ends_with(b"--") => {
                    (is_escaped, is_nested) = (false, false)
                }
                [b'<', b'!', b'-', b'-', ..] => is_escaped = kind == Some(RawKind::ScriptData),
                [b'<', b'/', tag @ ..] => return names_it(tag) && !std::mem::take(&mut is_nested),
                [b'<', tag @ ..] => is_nested |= is_escaped && names_it(tag),
                _ => {}
            }
            false
        };
        let end = kind.and_then(|_| memchr::memchr2_iter(b'<', b'>', rest).find(is_end));
        self.at += end.unwrap_or(rest.len());
        match kind {
            Some(RawKind::Rcdata) => self.decoded(start..self.at, false),
            _ => self.slice(start..self.at),
        }
    }

    /// A tag that the page ends in is none.
    fn tag(&mut self) -> Result<Option<Tag>> {
        let is_end = self.markup[self.at..].starts_with("</");
        self.at += 1 + usize::from(is_end);
        let name = self.name(ends_name);
        let kind = if is_end { TagKind::EndTag } else { TagKind::StartTag };
        let mut attrs = Vec::new();
        loop {
            let gap = self.take_until(|byte| !byte.is_ascii_whitespace() && *byte != b'/');
            match self.markup.as_bytes().get(self.at) {
                None => return Ok(None),
                Some(b'>') => {
                    self.at += 1;
                    let self_closing = self.markup[gap].ends_with('/');
                    let had_duplicate_attributes = false;
                    return Ok(Some(Tag {
                        kind,
                        name,
                        self_closing,
                        attrs,
                        had_duplicate_attributes,
                    }));
                }
                Some(_) if attrs.len() == MOST_ATTRIBUTES => {
                    let limit = format!("{MOST_ATTRIBUTES} attributes");
                    return Err(Error::OverLimit { what: "a tag", limit });
                }
                Some(_) => attrs.push(self.attribute()),
            }
        }
    }

    fn attribute(&mut self) -> Attribute {
        let name = QualName::new(None, ns!(), self.name(|byte| ends_name(byte) || *byte == b'='));
        let after_name = self.at;
        self.take_until(|byte| !byte.is_ascii_whitespace());
        if !self.markup[self.at..].starts_with('=') {
            self.at = after_name;
            return Attribute { name, value: StrTendril::new() };
        }
        self.at += 1;
        self.take_until(|byte| !byte.is_ascii_whitespace());
        let value = match self.markup.get(self.at..=self.at) {
            Some(quote @ ("\"" | "'")) => {
                self.at += 1;
                self.take_through(quote)
            }
            _ => self.take_until(|byte| byte.is_ascii_whitespace() || *byte == b'>'),
        };
        Attribute { name, value: self.decoded(value, true) }
    }

    /// A name has its first byte, whatever that is.
    fn name(&mut self, ends: impl Fn(&u8) -> bool) -> LocalName {
        let start = self.at;
        self.at += 1;
        let name = &self.markup[start..self.take_until(ends).end];
        let has_capital = name.bytes().any(|byte| byte.is_ascii_uppercase());
        if has_capital { name.to_ascii_lowercase().into() } else { name.into() }
    }

    fn skip_comment(&mut self) {
        let rest = &self.markup[self.at + "<!".len()..];
        let is_end = |&at: &usize| rest[..at].ends_with("--") || rest[2..at].ends_with("--!");
        let end = memchr::memchr_iter(b'>', rest.as_bytes()).find(is_end);
        self.at += "<!".len() + end.map_or(rest.len(), |end| end + 1);
    }

    fn take_until(&mut self, ends: impl Fn(&u8) -> bool) -> Range<usize> {
        let (start, rest) = (self.at, &self.markup.as_bytes()[self.at..]);
        self.at += rest.iter().position(ends).unwrap_or(rest.len());
        start..self.at
    }

    /// Takes `closer` too, and gives what is before it.
    fn take_through(&mut self, closer: &str) -> Range<usize> {
        let (start, rest) = (self.at, &self.markup.as_bytes()[self.at..]);
        let length = match closer.as_bytes() {
            &[byte] => memchr(byte, rest),
            closer => memmem::find(rest, closer),
        };
        self.at += length.map_or(rest.len(), |length| length + closer.len());
        start..start + length.unwrap_or(rest.len())
    }

    fn slice(&self, range: Range<usize>) -> StrTendril {
        self.shared.subtendril(range.start as u32, range.len() as u32)
    }

    fn decoded(&self, range: Range<usize>, is_value: bool) -> StrTendril {
        let text = &self.markup[range.clone()];
        if memchr(b'&', text.as_bytes()).is_none() {
            return self.slice(range);
        }
        references::decode(text, is_value).into()
    }
}

fn ends_name(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'/' | b'>')
}
