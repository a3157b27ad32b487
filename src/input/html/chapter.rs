//! HTML inside a book or a Word file. All of it is read: there is no article to look for.

use dom_query::Document as Dom;

use super::css::{self, Sheet};
use super::parse::{self, Syntax};
use super::{shown, walk};
use crate::document::DocumentBuilder;
use crate::support::error::Result;

const BOOK_FURNITURE: &str = "nav, .pagenum, .footnote, .footnotes, .endnote, .endnotes";
/// Values of `epub:type`, and of `role` after `doc-`.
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
pub(in crate::input) struct Chapter(Dom);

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

    /// Adds the text. If there is none because of pictures or scripts, gives that reason.
    pub fn read(self, sheets: &[&Sheet], builder: &mut DocumentBuilder) -> Option<&'static str> {
        let dom = self.0;
        let has_pictures = dom.select_single("img, svg, object").exists()
            && !dom.select_single("[epub\\:type~=cover], [role=doc-cover]").exists();
        let has_scripts = shown::has_scripts(&dom);
        shown::keep_visible_text(&dom, sheets, builder);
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
