//! Markdown: its prose, without markup, front matter, code blocks, tables or footnotes.

mod front_matter;
mod pieces;
mod raw_html;

use super::container::Input;
use crate::document::{Document, DocumentBuilder};
use crate::support::error::Result;
use pieces::Piece;

pub(super) fn read(input: Input) -> Result<Document> {
    // The parser does not take a lone carriage return for a line end.
    let source = input.into_text()?.replace("\r\n", "\n").replace('\r', "\n");
    let prose = front_matter::skip(&source);
    let document = read_pieces(prose, false)?;
    // A file of only code or tables still has a summary.
    if document.blocks.is_empty() { read_pieces(prose, true) } else { Ok(document) }
}

fn read_pieces(source: &str, keeps_everything: bool) -> Result<Document> {
    let (mut builder, mut has_html) = (DocumentBuilder::new(), false);
    pieces::each(source, keeps_everything, |piece| match piece {
        _ if has_html => {}
        Piece::Text(text, is_bold) => _ = builder.push_styled(text, is_bold),
        Piece::End(kind) => _ = builder.end(kind),
        Piece::Tag(_) | Piece::Html(_) => has_html = true,
    })?;
    if has_html { raw_html::read(source, keeps_everything) } else { Ok(builder.finish()) }
}
