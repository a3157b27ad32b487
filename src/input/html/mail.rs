//! The HTML of a message, with the quotes and signatures that mail programs mark in it.

use dom_query::NodeRef;

use super::parse::{self, Syntax};
use super::{shown, walk};
use crate::document::{Block, Document, DocumentBuilder};
use crate::input::plain::mail::opens_with_field;
use crate::support::error::Result;

const QUOTES: &str = "blockquote[type=cite], blockquote.gmail_quote, .gmail_quote > blockquote, \
    blockquote.protonmail_quote";
const SIGNATURES: &str = ".gmail_signature, .moz-signature, #Signature";
/// How a newsletter hides the text that a list of messages shows as its preview.
const PREVIEWS: &str = ":is([style*='max-height:0'], [style*='max-height: 0'])[style*=hidden]";
/// Unicode's noncharacters, which carry the start and the end of each quotation through the walk.
const QUOTE_MARKS: [char; 2] = ['\u{FDD0}', '\u{FDD1}'];

pub(in crate::input) struct MailPage {
    pub document: Document,
}

impl MailPage {
    /// The text of each block, and how many quotations it is in.
    pub fn passages(&self) -> impl Iterator<Item = (&Block, &str, usize)> {
        let pieces = self.document.blocks().iter().flat_map(|block| {
            let text = &self.document.text()[block.range.clone()];
            text.split_inclusive(QUOTE_MARKS).map(move |piece| (block, piece))
        });
        pieces.scan(0_usize, |depth, (block, piece)| {
            let passage = (block, piece.trim_end_matches(QUOTE_MARKS).trim(), *depth);
            let [opens, closes] = QUOTE_MARKS.map(|mark| usize::from(piece.ends_with(mark)));
            *depth = (*depth + opens).saturating_sub(closes);
            Some(passage)
        })
    }
}

pub(in crate::input) fn read_mail(markup: &str) -> Result<MailPage> {
    parse::check_size(markup.as_bytes())?;
    let (dom, mut builder) = (parse::tree(markup, Syntax::Html)?, DocumentBuilder::new());
    dom.select(PREVIEWS).remove();
    shown::keep_visible_text(&dom, &[], &mut builder);
    let quotes = dom.select(QUOTES);
    for quote in quotes.nodes() {
        let [start, end] = QUOTE_MARKS.map(|mark| {
            let paragraph = dom.tree.new_element("p");
            paragraph.set_text(mark.to_string());
            paragraph
        });
        quote.prepend_child(&start);
        quote.append_child(&end);
    }
    quotes.rename(walk::QUOTE);
    dom.select(SIGNATURES).rename(walk::SIGNATURE);
    // The headers of an earlier message are lines of one paragraph, and must stay apart.
    dom.select("br")
        .nodes()
        .iter()
        .filter(|node| is_above_field(node))
        .for_each(|node| node.rename("p"));
    walk::blocks(dom.root(), &mut builder);
    Ok(MailPage { document: builder.finish() })
}

fn is_above_field(line_break: &NodeRef) -> bool {
    let following = std::iter::successors(line_break.next_sibling(), NodeRef::next_sibling);
    let texts =
        following.take(2).map(|node| node.first_child().filter(NodeRef::is_text).unwrap_or(node));
    let start: String =
        texts.filter(NodeRef::is_text).map(|node| node.text().to_string()).collect();
    opens_with_field(start.trim_start())
}
