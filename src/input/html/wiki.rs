//! MediaWiki marks its article, so nothing has to be guessed.

use dom_query::Document as Dom;

use super::walk;
use crate::document::{Block, BlockKind, Document, DocumentBuilder};
use crate::input::wording::has_clause_length;
use crate::language::cues::{AMBIGUOUS_WIKI_APPENDICES, Cues, WIKI_APPENDICES};
use crate::support::typography::ends_in_stop;

const FURNITURE: &str = "sup.reference, .mw-editsection, .infobox, .navbox, .sidebar, .hatnote, \
    .thumb, figure, .gallery, #toc, .toc, .metadata, .noprint, .reflist, .references, .refbegin, \
    #coordinates, .shortdescription, .sistersitebox, .mw-empty-elt, .printfooter, table";
const SECTION: BlockKind = BlockKind::Heading(2);

/// Adds the article, if this is a wiki's page.
pub(super) fn read(dom: &Dom, builder: &mut DocumentBuilder) -> Option<()> {
    let content = dom.select_single("#mw-content-text");
    let root = *content.nodes().first()?;
    content.select(FURNITURE).remove();
    let article = walk::document(root);
    let sections: Vec<_> = article.blocks.chunk_by(|_, next| next.kind != SECTION).collect();
    builder.block(BlockKind::Heading(1), &dom.select_single("#firstHeading").text());
    for block in without_appendices(&article, &sections) {
        builder.copy(&article, block);
    }
    Some(())
}

/// A section with prose is part of the article, whatever it is called.
fn without_appendices<'a>(article: &Document, sections: &[&'a [Block]]) -> Vec<&'a Block> {
    let text = |block: &Block| &article.text()[block.range.clone()];
    let sentences = |section: &'a [Block]| {
        let paragraphs = section.iter().filter(|block| block.kind == BlockKind::Paragraph);
        paragraphs.map(text).filter(|paragraph| ends_in_stop(paragraph))
    };
    let is_appendix = |titles: Cues, section: &'a [Block]| {
        titles.has(text(&section[0])) && !sentences(section).any(has_clause_length)
    };
    let first = sections.iter().position(|section| is_appendix(WIKI_APPENDICES, section));
    let (body, closing) = sections.split_at(first.unwrap_or(sections.len()));
    let ambiguous =
        body.iter().rev().take_while(|section| is_appendix(AMBIGUOUS_WIKI_APPENDICES, section));
    let resumed = closing.iter().filter(|section| {
        !is_appendix(WIKI_APPENDICES, section)
            && !is_appendix(AMBIGUOUS_WIKI_APPENDICES, section)
            && sentences(section).next().is_some()
    });
    body[..body.len() - ambiguous.count()].iter().chain(resumed).copied().flatten().collect()
}
