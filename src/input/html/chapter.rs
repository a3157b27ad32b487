//! HTML inside a book or a Word file. All of it is read: there is no article to look for.

use dom_query::Document as Dom;

use super::css::{self, Sheet};
use super::parse::{self, Syntax};
use super::{shown, walk};
use crate::document::DocumentBuilder;
use crate::support::error::Result;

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
        let has_scripts = shown::keep_visible_text(&dom, sheets, builder).has_scripts;
        if dom.body().is_none_or(|body| body.normalized_char_count() == 0) {
            let scripts = has_scripts.then_some(super::ONLY_SCRIPTS);
            return has_pictures.then_some("it has only pictures").or(scripts);
        }
        walk::blocks(dom.root(), builder);
        None
    }
}
