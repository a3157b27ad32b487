//! RTF: the body's text, as it reads with all revisions accepted.

mod body;
mod group;
mod tables;
mod tokens;

use super::container::Input;
use super::format::is_rtf;
use super::parts;
use crate::document::Document;
use crate::support::error::Result;
use body::Body;
use tokens::{Token, Tokens};

pub(super) fn read(input: Input) -> Result<Document> {
    // Unless it is asked for a whole document, pandoc writes only the paragraphs.
    if !is_rtf(&input.bytes) && !input.bytes.starts_with(b"{\\pard") {
        // Word processors open plain text under this extension too.
        return super::plain::read(input);
    }
    let mut body = Body::default();
    for token in Tokens(&input.bytes).skip_while(|token| !matches!(token, Token::Open)) {
        body.take(token)?;
    }
    parts::finish(body.finish())
}
