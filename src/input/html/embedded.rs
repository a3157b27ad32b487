//! HTML inside another format, all of which is text to read.

#[cfg(feature = "office")]
use dom_query::Document as Dom;

#[cfg(feature = "office")]
use super::css::{self, Sheet};
use super::parse::{self, Syntax};
use super::{shown, walk};
use crate::document::DocumentBuilder;
use crate::support::error::Result;

#[cfg(feature = "office")]
const BOOK_FURNITURE: &str = "nav, .pagenum, .footnote, .footnotes, .endnote, .endnotes";
/// Values of `epub:type`, and of `role` after `doc-`.
#[cfg(feature = "office")]
const BOOK_ASIDES: [&str; 11] = [
    "pagebreak",
    "noteref",
    "backlink",
    "note",
    "footnote",
    "footnotes",
    "endnote",
    "endnotes",
    "rearnote",
    "rearnotes",
    "toc",
];

/// A chapter of a book, or a page inside a Word file.
#[cfg(feature = "office")]
pub(in crate::input) struct Chapter(Dom);

#[cfg(feature = "office")]
impl Chapter {
    pub fn of_book(bytes: Vec<u8>) -> Result<Self> {
        parse::tree(&parse::decode(bytes, None)?, Syntax::Xml).map(Self)
    }

    pub fn of_page(bytes: Vec<u8>) -> Result<Self> {
        let markup = parse::decode(bytes, None)?;
        parse::tree(&markup, Syntax::of(&markup)).map(Self)
    }

    /// The addresses of the style sheets that it links to.
    pub fn sheets(&self) -> Vec<String> {
        let links = self.0.select("link[rel~=stylesheet i]:not([rel~=alternate i])");
        let used = links.nodes().iter();
        let used = used.filter(|link| css::is_for_all_screens(&link.attr_or("media", "")));
        used.filter_map(|link| link.attr("href")).map(String::from).collect()
    }

    /// Adds the text. Where something else stands in its place, says what.
    pub fn read(self, sheets: &[&Sheet], builder: &mut DocumentBuilder) -> Option<&'static str> {
        let dom = self.0;
        let has_pictures = dom.select_single("img, svg, object").exists()
            && !dom.select_single("[epub\\:type~=cover], [role=doc-cover]").exists();
        let has_scripts = shown::has_scripts(&dom);
        shown::keep(&dom, sheets, builder);
        if dom.body().is_none_or(|body| body.normalized_char_count() == 0) {
            let scripts = has_scripts.then_some(super::ONLY_SCRIPTS);
            return has_pictures.then_some("it has only pictures").or(scripts);
        }
        dom.select(BOOK_FURNITURE).remove();
        super::elements::remove_where(dom.root(), |node| {
            let (types, roles) = (node.attr_or("epub:type", ""), node.attr_or("role", ""));
            let roles = roles.split_whitespace().filter_map(|role| role.strip_prefix("doc-"));
            types.split_whitespace().chain(roles).any(|kind| BOOK_ASIDES.contains(&kind))
        });
        walk::blocks(dom.root(), builder);
        None
    }
}

/// Adds Markdown that has been written as HTML. Code and tables are left out, as Markdown's are.
#[cfg(feature = "markdown")]
pub(in crate::input) fn read_markdown(
    markup: &str,
    keeps_everything: bool,
    builder: &mut DocumentBuilder,
) -> Result<()> {
    let dom = parse::tree(markup, Syntax::Html)?;
    shown::keep(&dom, &[], builder);
    super::elements::remove_where(dom.root(), |node| {
        let holds_prose = || node.descendants_it().any(|inner| inner.has_name("p"));
        !keeps_everything && (node.has_name("pre") || node.has_name("table") && !holds_prose())
    });
    walk::blocks(dom.root(), builder);
    Ok(())
}
