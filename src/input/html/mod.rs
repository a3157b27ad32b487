//! Web pages. The tree is cut down to what shows, its regions are told apart, and one walk then
//! writes the blocks.

#[cfg(feature = "office")]
mod chapter;
mod classes;
mod controls;
mod css;
mod elements;
mod entities;
mod formulas;
mod layout;
mod lexer;
mod lists;
#[cfg(feature = "mail")]
mod mail;
mod parse;
mod regions;
mod scripts;
mod shown;
mod thread;
mod title;
mod tokens;
mod walk;
mod wiki;

#[cfg(feature = "mail")]
pub(super) use mail::{MailPage, read_mail};
#[cfg(feature = "office")]
pub(super) use {chapter::Chapter, css::Sheet};
#[cfg(feature = "markdown")]
pub(super) use {
    controls::task_box,
    elements::{VOID, is_block},
    walk::{CODE_BLOCK, LABEL, SOFT_BREAK, TABLE_ROW},
};

use super::container::Input;
use super::parts;
use super::wording::has_clause_length;
use crate::document::{Document, DocumentBuilder};
use crate::support::error::Result;
use parse::Syntax;
use regions::Regions;

/// A page with no more text than this has too little to tell an article by.
const LONGEST_SHORT_PAGE_BYTES: usize = 850;
/// Where frameworks put the page that they make.
const EMPTY_MOUNT: &str = ":is(#root, #app, #__next, #__nuxt, app-root):empty";
const ONLY_SCRIPTS: &str = "its text is written by scripts, which are not run";

pub(super) fn read(input: Input) -> Result<Document> {
    let markup = parse::decode(input.bytes, input.encoding)?;
    let page = read_page(&markup);
    let is_short = |page: &Result<Document>| {
        page.as_ref().is_ok_and(|page| page.text().len() <= LONGEST_SHORT_PAGE_BYTES)
    };
    let is_unread = matches!(page, Err(crate::Error::Unreadable(_))) || is_short(&page);
    if is_unread && markup.contains("<noscript") {
        // Some sites give their whole text again for those who run no scripts.
        let without_scripts = read_page(&markup.replace("noscript", "div"));
        if without_scripts.is_ok() && !is_short(&without_scripts) {
            return without_scripts;
        }
    }
    page
}

fn read_page(markup: &str) -> Result<Document> {
    let dom = parse::tree(markup, Syntax::of(markup))?;
    let mut builder = DocumentBuilder::new();
    let head = shown::keep_visible_text(&dom, &[], &mut builder);
    let mut regions = Regions::of(dom.root());
    let wiki = wiki::find(&regions);
    let mut plan = match wiki {
        Some(article) => wiki::plan(&regions, article),
        None => layout::plan(&mut regions),
    };
    let title = title::find(&regions, &plan, &head.title);
    let has_title = title.is_some();
    if let Some(title) = title {
        title.write(&mut plan, &mut builder);
    }
    walk::planned_blocks(dom.root(), &plan, &mut builder);
    if has_title {
        builder.put_under_title();
    }

    let has_sentence = (0..builder.block_count()).any(|block| is_sentence(builder.text_of(block)));
    let awaits_content = || regions.is_short() && dom.select_single(EMPTY_MOUNT).exists();
    if head.has_scripts && (!has_sentence || awaits_content()) {
        builder.omit(format!("the page: {ONLY_SCRIPTS}"));
    } else if head.has_frames && !has_sentence {
        builder.omit("the page: its text is in frames, which are other pages");
    }
    let mut document = parts::finish(builder)?;
    if wiki.is_some() {
        wiki::set_appendices_aside(&mut document);
    }
    Ok(document)
}

/// Adds all of the HTML that stands in a document of another format.
pub(super) fn read_fragment(markup: &str, builder: &mut DocumentBuilder) -> Result<()> {
    let dom = parse::tree(markup, Syntax::Html)?;
    shown::keep_visible_text(&dom, &[], builder);
    walk::blocks(dom.root(), builder);
    Ok(())
}

/// Whether `text` says more than "Loading…".
fn is_sentence(text: &str) -> bool {
    has_clause_length(text) || text.ends_with('.') && !text.ends_with("..")
}
