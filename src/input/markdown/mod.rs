//! Markdown: its prose, without markup, front matter or footnotes. Code and tables are asides.

mod front_matter;
mod pieces;
mod raw_html;
mod site;

use super::container::Input;
use crate::document::{BlockKind, Document, DocumentBuilder};
use crate::support::error::Result;
use pieces::Piece;

pub(super) fn read(input: Input) -> Result<Document> {
    // The parser does not take a lone carriage return for a line end.
    let source = input.into_text()?.replace("\r\n", "\n").replace('\r', "\n");
    let prose = front_matter::skip(&source);
    let opens_with_title = prose.trim_start().starts_with("# ");
    let title =
        front_matter::title(&source[..source.len() - prose.len()]).filter(|_| !opens_with_title);
    let prose = &site::without_site_markup(prose);
    let document = read_pieces(title, prose, false)?;
    // A file of only code or tables still has a summary.
    let is_blank =
        document.blocks.iter().filter(|block| !matches!(block.kind, BlockKind::Aside(_))).count()
            <= usize::from(title.is_some());
    if is_blank { read_pieces(title, prose, true) } else { Ok(document) }
}

/// With `keeps_everything`, code, tables, footnotes and the text of pictures are read as prose.
fn read_pieces(title: Option<&str>, source: &str, keeps_everything: bool) -> Result<Document> {
    let titled = || {
        let mut builder = DocumentBuilder::new();
        builder.block(BlockKind::Heading(1), title.unwrap_or_default());
        builder
    };
    let (mut builder, mut has_html) = (titled(), false);
    pieces::each(source, keeps_everything, |piece| match piece {
        _ if has_html => {}
        Piece::Text(text, is_bold) => _ = builder.push_styled(text, is_bold),
        Piece::Break => _ = builder.line_break(),
        Piece::End(kind) => _ = builder.end(kind),
        Piece::Verbatim(kind, text) => _ = builder.verbatim(kind, text),
        Piece::Tag(_) | Piece::Html(_) => has_html = true,
    })?;
    if has_html {
        builder = titled();
        raw_html::read(source, keeps_everything, &mut builder)?;
    }
    Ok(if keeps_everything {
        builder.finish()
    } else {
        Document { hides_data: true, ..builder.finish_as_marked() }
    })
}
