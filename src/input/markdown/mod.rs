//! Markdown: its text, without markup. Code, tables and footnotes are asides. Of the front matter,
//! only the title and a proposal's fate are read.

mod front_matter;
mod pieces;
mod raw_html;
mod site;
mod tags;
mod writer;

use super::container::Input;
use crate::document::{Aside, BlockKind, Document, DocumentBuilder};
use crate::language::cues;
use crate::support::error::Result;
use pieces::Piece;
use writer::Writer;

pub(super) fn read(input: Input) -> Result<Document> {
    // The parser does not take a lone carriage return for a line end.
    let source = input.into_text()?.replace("\r\n", "\n").replace('\r', "\n");
    let prose = front_matter::skip(&source);
    let value = |key| front_matter::value(&source[..source.len() - prose.len()], key);
    let title = value("title").filter(|_| !prose.trim_start().starts_with("# "));
    let status = value("status").filter(|status| cues::STATUSES.is_phrase_of(status));
    let prose = &site::without_site_markup(prose);
    let mut builder = DocumentBuilder::new();
    builder.block(BlockKind::Heading(1), title.unwrap_or_default());
    builder.block(
        BlockKind::Aside(Aside::Header),
        &status.map(|status| format!("Status: {status}")).unwrap_or_default(),
    );
    let title_blocks = builder.block_count();
    let mut writer = Writer::new(&mut builder);
    if prose.contains('<') {
        let mut all = Vec::new();
        pieces::each(prose, |piece| all.push(piece))?;
        if all.iter().any(|piece| matches!(piece, Piece::Tag(_) | Piece::Html(_))) {
            raw_html::read(prose, &all, &mut builder)?;
        } else {
            all.into_iter().for_each(|piece| writer.write(piece));
        }
    } else {
        pieces::each(prose, |piece| writer.write(piece))?;
    }

    let markup = Some(source.into());
    let mut document = Document { hides_data: true, markup, ..builder.finish_as_marked() };
    // A file of only code or tables still has a summary.
    let blocks = &mut document.blocks[title_blocks..];
    if blocks.iter().all(|block| block.kind.aside().is_some()) {
        blocks.iter_mut().for_each(|block| block.kind = BlockKind::Item);
    }
    Ok(document)
}
