//! Web pages: the article alone.

mod parse;
mod walk;

use dom_query::{Document as Dom, NodeRef};
use dom_smoothie::{Config, Readability};

use super::container::Input;
use crate::document::{Block, BlockKind, Document, DocumentBuilder};
use crate::support::error::Result;

/// Never text to read, wherever it stands.
const HIDDEN: &str = "script:not([type='application/ld+json']), style, template, noscript, svg, iframe, \
    select, button, textarea, dialog, rt, rp, [hidden], figcaption, caption";
/// What a page puts around and inside its article.
const FURNITURE: &str = "nav, aside, footer, [role=navigation], [role=dialog], [role=alertdialog], \
    .caption, .wp-caption-text, .sr-only, .visually-hidden, .screen-reader-text, sup.reference";
const COOKIE_NOTICES: &str =
    "[id*=cookie i], [class*=cookie i], [id*=consent i], [class*=consent i]";
/// A notice is short. A whole page may also carry such a class.
const LONGEST_NOTICE: usize = 1500;
const LONGEST_SHORT_PAGE: usize = 1000;
const WIKI_FURNITURE: &str = "sup.reference, .mw-editsection, .infobox, .navbox, .sidebar, .hatnote, \
    .thumb, figure, .gallery, #toc, .toc, .metadata, .noprint, .reflist, .references, .refbegin, \
    #coordinates, .shortdescription, .sistersitebox, .mw-empty-elt, .printfooter, .mwe-math-mathml-a11y, table";
const WIKI_APPENDICES: [&str; 4] = ["References", "See also", "Further reading", "External links"];
/// These also head sections of the article proper, such as the sources of a vitamin.
const WIKI_DOUBTFUL_APPENDICES: [&str; 4] = ["Notes", "Citations", "Sources", "Bibliography"];
#[cfg(feature = "office")]
const BOOK_FURNITURE: &str = "nav, [role=doc-pagebreak], [role=doc-noteref], [role=doc-footnote], \
    [epub\\:type~=pagebreak], [epub\\:type~=noteref], [epub\\:type~=footnote], .pagenum";

pub(super) fn read(input: Input) -> Result<Document> {
    let dom = parse::page(input.bytes, input.encoding)?;
    dom.select(HIDDEN).remove();
    if let Some(article) = wiki_article(&dom) {
        return Ok(article);
    }
    let everything = text_of(None, dom.root());
    dom.select(FURNITURE).remove();
    let notices = dom.select(COOKIE_NOTICES);
    let is_notice = |node: &&NodeRef| {
        node.normalized_char_count() < LONGEST_NOTICE
            && !node.is("html, body, main, article, :has(article, main, h1)")
    };
    notices.nodes().iter().filter(is_notice).for_each(NodeRef::remove_from_parent);
    let unfurnished = text_of(None, dom.root());

    let has_prose =
        |document: &Document| document.blocks.iter().any(|block| !block.kind.is_heading());
    // On a short page there is too little to tell an article by, and nothing to gain.
    let article = (unfurnished.text.len() > LONGEST_SHORT_PAGE).then(|| article(dom)).flatten();
    Ok(article.into_iter().chain([unfurnished]).find(has_prose).unwrap_or(everything))
}

/// Adds a chapter of a book, all of which is text to read.
#[cfg(feature = "office")]
pub(super) fn read_chapter(bytes: Vec<u8>, builder: &mut DocumentBuilder) -> Result<()> {
    let dom = parse::page(bytes, None)?;
    dom.select(HIDDEN).remove();
    dom.select(BOOK_FURNITURE).remove();
    walk::blocks(dom.root(), builder);
    Ok(())
}

/// Adds markup that stands inside another format.
#[cfg(feature = "markdown")]
pub(super) fn read_fragment(markup: &str, builder: &mut DocumentBuilder) -> Result<()> {
    let dom = parse::tree(markup)?;
    dom.select(HIDDEN).remove();
    dom.select("pre, table").remove();
    walk::blocks(dom.root(), builder);
    Ok(())
}

fn article(dom: Dom) -> Option<Document> {
    let article =
        Readability::with_document(dom, None, Some(Config::default())).ok()?.parse().ok()?;
    Some(text_of(Some(&article.title), Dom::from(article.content).root()))
}

/// MediaWiki marks its article, so nothing has to be guessed.
fn wiki_article(dom: &Dom) -> Option<Document> {
    let content = dom.select_single("#mw-content-text");
    let root = *content.nodes().first()?;
    content.select(WIKI_FURNITURE).remove();
    let mut article = text_of(Some(&dom.select_single("#firstHeading").text()), root);
    if let Some(start) = appendices_start(&article) {
        article.blocks.retain(|block| block.range.start < start);
        article.text.truncate(start.saturating_sub(1));
    }
    Some(article)
}

/// Where the sections start that close an article. A doubtful one counts only if no section of
/// the article follows it.
fn appendices_start(article: &Document) -> Option<usize> {
    let sections: Vec<_> =
        article.blocks.iter().filter(|block| block.kind == BlockKind::Heading(2)).collect();
    let is_in =
        |titles: &[&str], block: &Block| titles.contains(&&article.text[block.range.clone()]);
    let sure =
        sections.iter().position(|block| is_in(&WIKI_APPENDICES, block)).unwrap_or(sections.len());
    let doubtful = sections[..sure]
        .iter()
        .rev()
        .take_while(|block| is_in(&WIKI_DOUBTFUL_APPENDICES, block))
        .count();
    sections.get(sure - doubtful).map(|block| block.range.start)
}

fn text_of(title: Option<&str>, root: NodeRef) -> Document {
    let mut builder = DocumentBuilder::new();
    builder.push(title.unwrap_or_default());
    builder.end(BlockKind::Heading(1));
    walk::blocks(root, &mut builder);
    builder.finish()
}
