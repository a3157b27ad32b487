//! A tree's text, as blocks.

use std::ops::Range;

use dom_query::{NodeData, NodeId, NodeRef};
use foldhash::HashMap;

use super::classes::Part;
use super::elements::{is_block, is_block_node, is_heading};
use super::lists::Counter;
use crate::document::table::CellShape;
use crate::document::{Aside, BlockKind, Clause, DocumentBuilder, headings};
use crate::input::raised::is_note_mark;
use crate::input::wording::{end_cell, ends_sentence};
use crate::support::typography::list_marker;

/// An element that stands for the end of a line of Markdown.
pub(in crate::input) const SOFT_BREAK: &str = "markdown-line-end";
/// Elements that stand for what a message quotes, and for its signature.
pub(super) const QUOTE: &str = "mail-quote";
pub(super) const SIGNATURE: &str = "mail-signature";
/// Elements that stand for a block of code, a table's row and a box's title in Markdown.
pub(in crate::input) const CODE_BLOCK: &str = "markdown-code";
pub(in crate::input) const TABLE_ROW: &str = "markdown-row";
pub(in crate::input) const LABEL: &str = "markdown-label";
/// An element that stands for a footnote whose text is inside its sentence.
pub(super) const INLINE_NOTE: &str = "inline-note";
/// A longer paragraph that opens with a hyphen is no list of a command's options.
const LONGEST_OPTIONS_BYTES: usize = 80;

/// What a page's layout shows an element to be. One without a role is body.
#[derive(Clone, PartialEq)]
pub(super) enum Role {
    LeftOut,
    Aside(Aside),
    /// The element holds the content, but the text that stands directly in it is no part of that.
    Frame,
    /// A post, and who wrote it.
    Post(String),
}

pub(super) type Plan = HashMap<NodeId, Role>;

#[derive(Clone, Copy)]
struct Context {
    /// `None` in a table's cell or a label, where only prose is a paragraph.
    kind: Option<BlockKind>,
    is_bold: bool,
    is_in_box: bool,
    /// How many lists it is in.
    lists: usize,
}

const TOP: Context =
    Context { kind: Some(BlockKind::Paragraph), is_bold: false, is_in_box: false, lists: 0 };

pub(super) fn blocks(root: NodeRef, builder: &mut DocumentBuilder) {
    planned_blocks(root, &Plan::default(), builder);
}

pub(super) fn planned_blocks(root: NodeRef, plan: &Plan, builder: &mut DocumentBuilder) {
    Walk::new(plan, builder).block(root, "", TOP);
}

/// Adds the text of `heading` as the title.
pub(super) fn title(heading: NodeRef, builder: &mut DocumentBuilder) {
    let context = Context { kind: Some(BlockKind::Heading(1)), ..TOP };
    Walk::new(&Plan::default(), builder).block(heading, "", context);
}

struct Walk<'a, 'tree> {
    plan: &'a Plan,
    builder: &'a mut DocumentBuilder,
    /// The number of an item that has no text yet.
    marker: String,
    /// The first block of the last item that opened in bold, and the length of those words.
    bold_opening: (usize, usize),
    /// The footnotes inside the open block, which are put after it.
    notes: Vec<NodeRef<'tree>>,
}

/// What the children of one element have opened.
#[derive(Default)]
struct Siblings {
    counter: Option<Counter>,
    clauses: Vec<Clause>,
    /// The blocks of the terms whose definition is being read.
    terms: Option<Range<usize>>,
}

impl<'a, 'tree> Walk<'a, 'tree> {
    fn new(plan: &'a Plan, builder: &'a mut DocumentBuilder) -> Self {
        let (marker, bold_opening, notes) = Default::default();
        Self { plan, builder, marker, bold_opening, notes }
    }

    fn children(&mut self, parent: NodeRef<'tree>, context: Context, siblings: &mut Siblings) {
        for node in parent.children_it(false) {
            let name = node.query_or(None, |node| match &node.data {
                NodeData::Text { contents } => {
                    self.text(contents, context);
                    None
                }
                NodeData::Element(element) => Some(element.name.local.clone()),
                _ => None,
            });
            if let Some(name) = name {
                self.element(node, &name, context, siblings);
            }
        }
    }

    fn text(&mut self, text: &str, context: Context) {
        if !self.marker.is_empty() && !text.trim().is_empty() {
            let marker = std::mem::take(&mut self.marker);
            // An item that spells its number out is in a list whose style sheet shows none.
            if list_marker(text.trim_start()).is_none_or(|spelled| !spelled.ends_with(['.', ')'])) {
                self.builder.push_styled(&marker, context.is_bold);
            }
        }
        self.builder.push_styled(text, context.is_bold);
    }

    /// The parser has bounded the depth of this recursion.
    fn element(
        &mut self,
        node: NodeRef<'tree>,
        name: &str,
        outer: Context,
        siblings: &mut Siblings,
    ) {
        let role = self.plan.get(&node.id);
        match name {
            _ if role == Some(&Role::LeftOut) => self.end(outer),
            "br" => self.line_break(node, outer),
            SOFT_BREAK => _ = self.builder.line_break(),
            INLINE_NOTE if is_note_mark(&node.text()) => self.children(node, outer, siblings),
            INLINE_NOTE => self.notes.push(node),
            QUOTE | SIGNATURE | LABEL | CODE_BLOCK | TABLE_ROW => {
                self.part(node, name, role, outer)
            }
            _ if role.is_some() || is_block(name) => {
                self.sibling(node, name, role, outer, siblings)
            }
            "b" | "strong" => {
                let opens_item = !self.marker.is_empty();
                self.children(node, Context { is_bold: true, ..outer }, siblings);
                if opens_item {
                    self.bold_opening =
                        (self.builder.block_count(), self.builder.open_text().len());
                }
            }
            "button" | "textarea" => {
                self.builder.push(" ");
                self.children(node, outer, siblings);
                self.builder.push(" ");
            }
            _ => self.children(node, outer, siblings),
        }
    }

    /// Reads a block element, which may be an item or a term among its `siblings`.
    fn sibling(
        &mut self,
        node: NodeRef<'tree>,
        name: &str,
        role: Option<&Role>,
        outer: Context,
        siblings: &mut Siblings,
    ) {
        self.end(outer);
        let first_block = self.builder.block_count();
        let is_term = match name {
            "dt" => !node.parent().is_some_and(|list| list.has_class("field-list")),
            "summary" => true,
            "p" => names_options(node),
            _ => false,
        };
        let is_new_entry =
            |terms: &mut Range<usize>| is_term && terms.end < first_block || is_heading(name);
        if let Some(terms) = siblings.terms.take_if(is_new_entry) {
            self.builder.close_entry(terms);
        }
        let counter = siblings.counter.as_mut().filter(|_| name == "li");
        let is_clause = counter.map(|counter| self.marker += &counter.marker(node)).is_some();

        self.part(node, name, role, outer);

        if is_clause {
            self.marker.clear();
            let (block, length) = self.bold_opening;
            let bold_bytes = if block == first_block { length } else { 0 };
            siblings.clauses.push(Clause { first_block, bold_bytes });
        } else if is_term {
            siblings.terms.get_or_insert(first_block..0).end = self.builder.block_count();
        }
    }

    /// Reads a block element as what its name, its class and its `role` make it.
    fn part(&mut self, node: NodeRef<'tree>, name: &str, role: Option<&Role>, outer: Context) {
        self.end(outer);
        let part = node.element_ref().filter(|_| name != "body").and_then(|found| Part::of(&found));
        let aside = match (name, part, role) {
            (QUOTE, ..) => Some(Aside::Quote),
            (SIGNATURE, ..) => Some(Aside::Signature),
            (_, Some(Part::Footnote), _) => Some(Aside::Footnote),
            ("figcaption" | "caption", ..) | (_, Some(Part::Caption), _) => Some(Aside::Caption),
            ("nav", ..) | (_, Some(Part::Contents), _) => Some(Aside::Contents),
            (.., Some(&Role::Aside(kind))) => Some(kind),
            _ => None,
        };
        let is_quoted =
            matches!(outer.kind, Some(BlockKind::Aside(Aside::Quote | Aside::Signature)));
        let kind = match name {
            QUOTE | SIGNATURE => aside.map(BlockKind::Aside),
            _ if is_quoted => outer.kind,
            _ if role == Some(&Role::Frame) => Some(BlockKind::Aside(Aside::Other)),
            "td" | "th" | "dt" | LABEL => None,
            "p" if part == Some(Part::Label) => None,
            // The title of a box opens no section, or the text after the box would be in that.
            _ if is_heading(name) && outer.is_in_box => Some(BlockKind::Data),
            _ if is_heading(name) => Some(BlockKind::Heading(name.as_bytes()[1] - b'0')),
            "li" | "dd" => outer.kind.and(Some(BlockKind::Item)),
            _ if outer.kind == Some(BlockKind::Aside(Aside::Other)) => TOP.kind,
            _ => outer.kind,
        };
        let is_in_box = outer.is_in_box || part == Some(Part::Admonition) && is_box(node);
        let lists = outer.lists + usize::from(matches!(name, "ul" | "ol"));
        let first_block = self.builder.block_count();
        if let Some(Role::Post(writer)) = role {
            self.builder.speaker(Some(writer));
        }
        match name {
            "pre" | CODE_BLOCK if !is_quoted => self.verbatim(node, Aside::Code),
            TABLE_ROW => self.verbatim(node, Aside::Table),
            _ => self.block(node, name, Context { kind, is_in_box, lists, ..outer }),
        }
        if let Some(Role::Post(_)) = role {
            self.builder.speaker(None);
        }
        if let Some(kind) = aside {
            self.builder.set_aside(first_block, kind);
        }
        if matches!(name, "td" | "th") {
            self.builder.close_cell(cell_shape(node));
        }
    }

    fn block(&mut self, node: NodeRef<'tree>, name: &str, inner: Context) {
        let mut siblings = Siblings::default();
        match name {
            "table" => self.builder.open_table(),
            "tr" => self.builder.open_row(),
            "ol" => siblings.counter = Counter::of(node),
            _ => {}
        }
        self.children(node, inner, &mut siblings);
        self.end(inner);
        if let Some(terms) = siblings.terms {
            self.builder.close_entry(terms);
        }
        self.builder.close_numbered_list(&siblings.clauses);
        if name == "table" {
            self.builder.close_table();
        }
    }

    fn verbatim(&mut self, node: NodeRef, kind: Aside) {
        self.builder.block(BlockKind::Data, &std::mem::take(&mut self.marker));
        let mut lines = String::new();
        push_lines(node, &mut lines);
        self.builder.verbatim(kind, &lines);
    }

    /// One break may only wrap a line. Two, or one after a sentence or before a capital, end a block.
    fn line_break(&mut self, node: NodeRef, context: Context) {
        let is_blank = |node: &NodeRef| node.is_text() && !node.is_nonempty_text();
        let next = std::iter::successors(node.next_sibling(), NodeRef::next_sibling)
            .find(|node| !is_blank(node));
        let line = self.builder.open_text();
        let is_title = headings::may_be_title_line(line)
            && next.is_some_and(|next| next.text().trim_start().starts_with(char::is_uppercase));
        let ends_block =
            next.is_some_and(|next| next.has_name("br")) || ends_sentence(line) || is_title;
        if ends_block && !context.kind.is_some_and(BlockKind::is_heading) {
            self.end(context);
        } else {
            self.builder.push(" ");
        }
    }

    fn end(&mut self, context: Context) {
        if !self.builder.open_text().is_empty() {
            self.builder.list_depth(context.lists.saturating_sub(1));
            match context.kind {
                Some(kind) => self.builder.end(kind),
                None => end_cell(self.builder),
            };
        }
        for note in std::mem::take(&mut self.notes) {
            self.block(note, "", Context { kind: Some(BlockKind::Aside(Aside::Footnote)), ..TOP });
        }
    }
}

/// A box has one heading at most. An element with more is a whole note, as an app exports it.
fn is_box(node: NodeRef) -> bool {
    let is_heading =
        |inner: &NodeRef| inner.qual_name_ref().is_some_and(|name| is_heading(&name.local));
    let mut headings = node.descendants_it().filter(is_heading);
    !headings.next().is_some_and(|first| first.has_name("h1")) && headings.next().is_none()
}

/// Whether a paragraph is such as `-a, --all`, as in a manual page.
fn names_options(paragraph: NodeRef) -> bool {
    let opens_with_hyphen = |first: NodeRef| {
        let text = first.immediate_text();
        let name = text.trim_start().strip_prefix(['-', '−']);
        name.is_some_and(|name| name.starts_with(|c: char| c.is_alphabetic() || "-−".contains(c)))
    };
    let first = paragraph.first_child().filter(NodeRef::is_element);
    first.is_some_and(opens_with_hyphen) && {
        let text = paragraph.text();
        text.len() <= LONGEST_OPTIONS_BYTES && !ends_sentence(&text)
    }
}

fn cell_shape(cell: NodeRef) -> CellShape {
    let span =
        |name| cell.attr(name).and_then(|count| count.trim().parse().ok()).unwrap_or(1).max(1);
    let group = cell.parent().and_then(|row| row.parent());
    let is_header = cell.has_name("th") || group.is_some_and(|group| group.has_name("thead"));
    CellShape { columns: span("colspan"), rows: span("rowspan"), is_header }
}

/// Highlighters end a line of code with a break, or wrap each in an element.
fn push_lines(parent: NodeRef, lines: &mut String) {
    for node in parent.children_it(false) {
        if node.is_text() {
            lines.push_str(&node.text());
        } else {
            push_lines(node, lines);
        }
        if node.has_name("br") || is_block_node(&node) && !lines.ends_with('\n') {
            lines.push('\n');
        }
    }
}
