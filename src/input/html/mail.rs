//! The HTML of a message, with the quotes and signatures that mail programs mark in it.

use dom_query::NodeRef;
use foldhash::HashSet;

use super::elements::is_named;
use super::parse::{self, Syntax};
use super::{shown, walk};
use crate::document::{Aside, BlockKind, Document, DocumentBuilder};
use crate::support::error::Result;
use crate::support::typography::is_lead_in;

const QUOTES: &str = "blockquote[type=cite], blockquote.gmail_quote, .gmail_quote > blockquote, \
    .yahoo_quoted, .protonmail_quote";
const SIGNATURES: &str = ".gmail_signature, .moz-signature, #Signature, #AppleMailSignature";
/// Where Outlook may put the headers of the message that it answers: most versions draw a line
/// above them, and mark them in no other way.
const OUTLOOK_HEADERS: &str = "div[id$=divRplyFwdMsg], div.OutlookMessageHeader, \
    div[style*='border-top:solid'], div[style*='border-top: solid'], div[style*='solid none none']";
/// Headers have at least a sender, a date and a subject, and little else.
const FEWEST_LABELS: usize = 3;
const MOST_HEADER_NODES: usize = 300;

pub(in crate::input) fn read_mail(markup: &str) -> Result<Document> {
    parse::check_size(markup.as_bytes())?;
    let (dom, mut builder) = (parse::tree(markup, Syntax::Html)?, DocumentBuilder::new());
    // Outlook's headers are known by their styles, which the next step removes.
    let candidates = dom.select(OUTLOOK_HEADERS);
    shown::keep_visible_text(&dom, &[], &mut builder);
    dom.select(QUOTES).rename(walk::QUOTE);
    dom.select(SIGNATURES).rename(walk::SIGNATURE);
    walk::blocks(dom.root(), &mut builder);
    let mut document = builder.finish();
    mark_history(&mut document, &outlook_headers(candidates.nodes()));
    Ok(document)
}

/// The text of each block in those `candidates` that really are headers.
fn outlook_headers(candidates: &[NodeRef]) -> HashSet<String> {
    let is_label =
        |node: &NodeRef| is_named(node, &["b", "strong"]) && is_lead_in(node.text().trim_end());
    let holds_headers = |node: &&NodeRef| {
        node.descendants_it().nth(MOST_HEADER_NODES).is_none()
            && node.descendants_it().filter(is_label).count() >= FEWEST_LABELS
    };
    let mut texts = HashSet::default();
    for &node in candidates.iter().filter(holds_headers) {
        let headers = walk::document(node);
        texts.extend(
            headers.blocks().iter().map(|block| headers.text()[block.range.clone()].into()),
        );
    }
    texts
}

/// Outlook puts no element around what it quotes. Everything from its first headers on is quoted.
fn mark_history(document: &mut Document, headers: &HashSet<String>) {
    let mut is_quoted = false;
    for block in &mut document.blocks {
        let is_header = headers.contains(&document.text.read[block.range.clone()]);
        is_quoted |= is_header;
        if is_quoted && block.kind != BlockKind::Aside(Aside::Signature) {
            block.kind = BlockKind::Aside(if is_header { Aside::Header } else { Aside::Quote });
        }
    }
}
