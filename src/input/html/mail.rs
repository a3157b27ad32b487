//! The HTML of a message, with the quotes and signatures that mail programs mark in it.

use super::parse::{self, Syntax};
use super::{shown, walk};
use crate::document::{Document, DocumentBuilder};
use crate::input::limits::{MAX_MARKUP_BYTES, too_much_markup};
use crate::support::error::Result;

const QUOTES: &str = "blockquote[type=cite], blockquote.gmail_quote, .gmail_quote > blockquote, \
    .yahoo_quoted, .protonmail_quote";
const SIGNATURES: &str = ".gmail_signature, .moz-signature, #Signature, #AppleMailSignature";

pub(in crate::input) fn read_mail(markup: &str) -> Result<Document> {
    if markup.len() as u64 > MAX_MARKUP_BYTES {
        return Err(too_much_markup("the page"));
    }
    let (dom, mut builder) = (parse::tree(markup, Syntax::Html)?, DocumentBuilder::new());
    shown::keep(&dom, &[], &mut builder);
    dom.select(QUOTES).rename(walk::QUOTE);
    dom.select(SIGNATURES).rename(walk::SIGNATURE);
    walk::blocks(dom.root(), &mut builder);
    Ok(builder.finish())
}
