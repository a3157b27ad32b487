//! A tree's text, as blocks.

use dom_query::{NodeData, NodeRef};

use super::elements::{is_block, is_block_node};
use crate::document::table::CellShape;
use crate::document::{Aside, BlockKind, Document, DocumentBuilder, headings};
use crate::input::wording::{end_cell, ends_sentence};

/// An element that stands for the end of a line of Markdown.
pub(in crate::input) const SOFT_BREAK: &str = "markdown-line-end";
/// Elements that stand for what a message quotes, and for its signature.
pub(super) const QUOTE: &str = "mail-quote";
pub(super) const SIGNATURE: &str = "mail-signature";
/// Elements that stand for a block of code and a table's row in Markdown.
pub(in crate::input) const CODE_BLOCK: &str = "markdown-code";
pub(in crate::input) const TABLE_ROW: &str = "markdown-row";

#[derive(Clone, Copy)]
struct Context {
    /// `None` in a table's cell, where only prose is a paragraph.
    kind: Option<BlockKind>,
    is_bold: bool,
}

pub(super) fn document(root: NodeRef) -> Document {
    let mut builder = DocumentBuilder::new();
    blocks(root, &mut builder);
    builder.finish()
}

pub(super) fn blocks(root: NodeRef, builder: &mut DocumentBuilder) {
    let context = Context { kind: Some(BlockKind::Paragraph), is_bold: false };
    children(root, context, builder);
    end(context, builder);
}

fn children(parent: NodeRef, context: Context, builder: &mut DocumentBuilder) {
    for node in parent.children_it(false) {
        let name = node.query(|node| match &node.data {
            NodeData::Text { contents } => {
                builder.push_styled(contents, context.is_bold);
                None
            }
            NodeData::Element(element) => Some(element.name.local.clone()),
            _ => None,
        });
        if let Some(name) = name.flatten() {
            element(node, &name, context, builder);
        }
    }
}

/// The parser has bounded the depth of this recursion.
fn element(node: NodeRef, name: &str, outer: Context, builder: &mut DocumentBuilder) {
    let kind = match name {
        "head" | "script" | "title" | "noframes" => return,
        "br" => return line_break(node, outer, builder),
        SOFT_BREAK => {
            builder.line_break();
            return;
        }
        CODE_BLOCK => return verbatim(node, Aside::Code, outer, builder),
        TABLE_ROW => return verbatim(node, Aside::Table, outer, builder),
        "b" | "strong" => return children(node, Context { is_bold: true, ..outer }, builder),
        QUOTE => Some(BlockKind::Aside(Aside::Quote)),
        SIGNATURE => Some(BlockKind::Aside(Aside::Signature)),
        _ if is_block(name)
            && matches!(outer.kind, Some(BlockKind::Aside(Aside::Quote | Aside::Signature))) =>
        {
            outer.kind
        }
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
            Some(BlockKind::Heading(name.as_bytes()[1] - b'0'))
        }
        "li" | "dd" => outer.kind.and(Some(BlockKind::Item)),
        "pre" => return verbatim(node, Aside::Code, outer, builder),
        "td" | "th" | "dt" => None,
        _ if is_block(name) => outer.kind,
        _ => return children(node, outer, builder),
    };
    let inner = Context { kind, ..outer };
    end(outer, builder);
    match name {
        "table" => builder.open_table(),
        "tr" => builder.open_row(),
        _ => {}
    }
    children(node, inner, builder);
    end(inner, builder);
    match name {
        "table" => builder.close_table(),
        "td" | "th" => builder.close_cell(cell_shape(node)),
        _ => {}
    }
}

fn cell_shape(cell: NodeRef) -> CellShape {
    let span =
        |name| cell.attr(name).and_then(|count| count.trim().parse().ok()).unwrap_or(1).max(1);
    let group = cell.parent().and_then(|row| row.parent());
    let is_header = cell.has_name("th") || group.is_some_and(|group| group.has_name("thead"));
    CellShape { columns: span("colspan"), rows: span("rowspan"), is_header }
}

fn verbatim(node: NodeRef, kind: Aside, context: Context, builder: &mut DocumentBuilder) {
    end(context, builder);
    let mut lines = String::new();
    push_lines(node, &mut lines);
    builder.verbatim(kind, &lines);
}

/// Highlighters end a line of code with a break, or wrap each in an element.
fn push_lines(parent: NodeRef, lines: &mut String) {
    for node in parent.children_it(false) {
        if node.is_text() {
            lines.push_str(&node.text());
        } else if !node.has_name("script") {
            push_lines(node, lines);
        }
        if node.has_name("br") || is_block_node(&node) && !lines.ends_with('\n') {
            lines.push('\n');
        }
    }
}

/// One break may only wrap a line. Two, or one after a sentence or before a capital, end a block.
fn line_break(node: NodeRef, context: Context, builder: &mut DocumentBuilder) {
    let is_blank = |node: &NodeRef| node.is_text() && !node.is_nonempty_text();
    let next = std::iter::successors(node.next_sibling(), NodeRef::next_sibling)
        .find(|node| !is_blank(node));
    let line = builder.open_text();
    let is_title = headings::may_be_title_line(line)
        && next.is_some_and(|next| next.text().trim_start().starts_with(char::is_uppercase));
    let ends_block =
        next.is_some_and(|next| next.has_name("br")) || ends_sentence(line) || is_title;
    if ends_block && !context.kind.is_some_and(BlockKind::is_heading) {
        end(context, builder);
    } else {
        builder.push(" ");
    }
}

fn end(context: Context, builder: &mut DocumentBuilder) {
    match context.kind {
        Some(kind) => builder.end(kind),
        None => end_cell(builder),
    };
}
