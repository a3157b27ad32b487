//! Web pages: the article alone.

mod article;
#[cfg(feature = "office")]
mod chapter;
mod css;
mod elements;
mod entities;
mod formulas;
#[cfg(feature = "mail")]
mod mail;
mod notices;
mod parse;
mod scripts;
mod shown;
mod siblings;
mod tokens;
mod walk;
mod wiki;

use dom_query::Document as Dom;
#[cfg(feature = "mail")]
pub(super) use mail::{MailPage, read_mail};
#[cfg(feature = "office")]
pub(super) use {chapter::Chapter, css::Sheet};
#[cfg(feature = "markdown")]
pub(super) use {
    elements::{VOID, is_block},
    walk::{CODE_BLOCK, SOFT_BREAK, TABLE_ROW},
};

use super::container::Input;
use super::parts;
use super::wording::has_clause_length;
use crate::document::{BlockKind, Document, DocumentBuilder};
use crate::support::error::Result;
use parse::Syntax;

/// What a page puts around and inside its article.
const FURNITURE: &str = "nav, aside, footer, [role=navigation], [role=dialog], [role=alertdialog], \
    [role=doc-noteref], .caption, .wp-caption-text, .sr-only, .visually-hidden, .screen-reader-text";
const LONGEST_SHORT_PAGE_BYTES: usize = 1000;
/// Where frameworks put the page that they make.
const EMPTY_MOUNT: &str = ":is(#root, #app, #__next, #__nuxt, app-root):empty";
const ONLY_SCRIPTS: &str = "its text is written by scripts, which are not run";

pub(super) fn read(input: Input) -> Result<Document> {
    let markup = parse::decode(input.bytes, input.encoding)?;
    let dom = parse::tree(&markup, Syntax::of(&markup))?;
    drop(markup);
    let has_scripts = shown::has_scripts(&dom);
    let has_frames = dom.select_single("frame, iframe").exists();
    let mut builder = DocumentBuilder::new();
    shown::keep_visible_text(&dom, &[], &mut builder);
    if wiki::read(&dom, &mut builder).is_some() {
        return parts::finish(builder);
    }
    let awaits_content = has_scripts && dom.select_single(EMPTY_MOUNT).exists();
    let (title, content) = content(&dom);
    let is_short = content.text().len() <= LONGEST_SHORT_PAGE_BYTES;
    if is_short && awaits_content || has_scripts && !has_sentence(&content) {
        builder.omit(format!("the page: {ONLY_SCRIPTS}"));
    } else if has_frames && !has_sentence(&content) {
        builder.omit("the page: its text is in frames, which are other pages");
    }
    builder.block(BlockKind::Heading(1), &title);
    for block in &content.blocks {
        builder.copy(&content, block);
    }
    parts::finish(builder)
}

/// Adds Markdown that has been written as HTML. Raw `<pre>` and tables without
/// paragraphs are left out, unless it `keeps_everything`.
#[cfg(feature = "markdown")]
pub(super) fn read_markdown(
    markup: &str,
    keeps_everything: bool,
    builder: &mut DocumentBuilder,
) -> Result<()> {
    let dom = parse::tree(markup, Syntax::Html)?;
    shown::keep_visible_text(&dom, &[], builder);
    elements::remove_where(dom.root(), |node| {
        !keeps_everything
            && (node.has_name("pre") || node.has_name("table") && !elements::holds(node, &["p"]))
    });
    walk::blocks(dom.root(), builder);
    Ok(())
}

/// Whether a page says more than "Loading…".
fn has_sentence(content: &Document) -> bool {
    let text = content.text().trim_end();
    has_clause_length(text) || text.ends_with('.') && !text.ends_with("..")
}

/// The title and the first of these that has prose: the article, the page without its furniture,
/// and the whole page.
fn content(dom: &Dom) -> (String, Document) {
    let has_prose =
        |document: &Document| document.blocks.iter().any(|block| !block.kind.is_heading());
    let everything = walk::document(dom.root());
    dom.select(FURNITURE).remove();
    let without_furniture = walk::document(dom.root());
    // On a short page there is too little to tell an article by, and nothing to gain.
    let title =
        (without_furniture.text().len() > LONGEST_SHORT_PAGE_BYTES).then(|| article::isolate(dom));
    let article = title.flatten().map(|title| (title, walk::document(dom.root())));
    let mut choices = article.into_iter().chain([(String::new(), without_furniture)]);
    choices.find(|(_, content)| has_prose(content)).unwrap_or((String::new(), everything))
}
