//! The parser's events, as text and the ends of blocks.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeStream};

use crate::document::{Aside, BlockKind, table};
use crate::input::limits::check_depth;
use crate::support::error::Result;

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_GFM);

pub(super) enum Piece<'a> {
    /// Text, and whether it is bold.
    Text(&'a str, bool),
    /// The end of a line inside a block.
    Break,
    End(BlockKind),
    /// A block of code or a table's row.
    Verbatim(Aside, &'a str),
    /// Raw HTML inside a block.
    Tag(&'a str),
    /// Raw HTML between blocks.
    Html(&'a str),
}

pub(super) fn each(
    source: &str,
    keeps_everything: bool,
    mut take: impl FnMut(Piece),
) -> Result<()> {
    let (mut depth, mut items, mut bold) = (0, 0, 0);
    let mut skipped_below = None;
    let mut events = TextMergeStream::new(Parser::new_ext(source, options(source))).peekable();
    while let Some(event) = events.next() {
        let kind = if items > 0 { BlockKind::Item } else { BlockKind::Paragraph };
        let sets_aside = !keeps_everything && skipped_below.is_none();
        match event {
            Event::Start(Tag::CodeBlock(_)) if sets_aside => {
                take(Piece::End(kind));
                take(Piece::Verbatim(Aside::Code, &text_until(&mut events, TagEnd::CodeBlock)));
            }
            Event::Start(Tag::Table(_)) if sets_aside => {
                take(Piece::End(kind));
                table_rows(&mut events)
                    .iter()
                    .for_each(|row| take(Piece::Verbatim(Aside::Table, row)));
            }
            Event::Start(tag) => {
                depth += 1;
                check_depth(depth)?;
                let is_prose = !matches!(tag, Tag::Image { .. } | Tag::FootnoteDefinition(_));
                if !is_prose && !keeps_everything || tag == Tag::Strikethrough {
                    skipped_below = skipped_below.or(Some(depth));
                }
                if is_block(tag.to_end()) {
                    take(Piece::End(kind));
                }
                items += usize::from(tag == Tag::Item);
                bold += usize::from(tag == Tag::Strong);
            }
            Event::End(tag) => {
                skipped_below = skipped_below.filter(|&level| level < depth);
                depth -= 1;
                items -= usize::from(tag == TagEnd::Item);
                bold -= usize::from(tag == TagEnd::Strong);
                match tag {
                    TagEnd::Heading(level) => take(Piece::End(BlockKind::Heading(level as u8))),
                    TagEnd::TableCell => take(Piece::Text(" ", false)),
                    tag if is_block(tag) => take(Piece::End(kind)),
                    _ => {}
                }
            }
            _ if skipped_below.is_some() => {}
            Event::Text(text) if matches!(events.peek(), Some(Event::End(TagEnd::Heading(_)))) => {
                take(Piece::Text(without_attributes(&text), false));
            }
            // Without its backticks, a stop in code would end the sentence.
            Event::Code(code) if could_end_sentence(&code) => {
                take(Piece::Text(&format!("`{code}`"), bold > 0));
            }
            Event::Text(text) | Event::Code(text) => take(Piece::Text(&text, bold > 0)),
            // Formulas stay as they are written, as their `*` and `_` are not emphasis.
            Event::InlineMath(formula) => take(Piece::Text(&format!("${formula}$"), bold > 0)),
            Event::DisplayMath(formula) => take(Piece::Text(&format!("$${formula}$$"), bold > 0)),
            Event::Html(markup) => take(Piece::Html(&markup)),
            Event::InlineHtml(tag) => take(Piece::Tag(&tag)),
            Event::SoftBreak | Event::HardBreak => take(Piece::Break),
            _ => {}
        }
    }
    Ok(())
}

/// In a text with prices, what lies between two dollar signs is not a formula.
fn options(source: &str) -> Options {
    let has_prices =
        source.split('$').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    if has_prices { OPTIONS } else { OPTIONS | Options::ENABLE_MATH }
}

fn could_end_sentence(code: &str) -> bool {
    code.split(' ').any(|word| word.ends_with(['.', '?', '!']))
}

fn is_block(tag: TagEnd) -> bool {
    use TagEnd::{Emphasis, Image, Link, Strikethrough, Strong, TableCell};
    !matches!(tag, Emphasis | Strong | Strikethrough | Link | Image | TableCell)
}

/// A heading without a closing `{#anchor .class}`. The parser's own option would also drop `{id}`.
fn without_attributes(heading: &str) -> &str {
    let parts = heading.strip_suffix('}').and_then(|rest| rest.rsplit_once('{'));
    let are_attributes = |list: &str| {
        let list = list.trim_start_matches([':', ' ']);
        list.starts_with(['#', '.'])
            && !list.starts_with("..")
            && list
                .split_whitespace()
                .all(|word| word.starts_with(['#', '.']) || word.contains('='))
    };
    parts.filter(|(_, list)| are_attributes(list)).map_or(heading, |(title, _)| title)
}

/// The rows of the table that `events` are in, as `Plan: Basic; Price: 4 euros`.
fn table_rows<'a>(mut events: impl Iterator<Item = Event<'a>>) -> Vec<String> {
    let (mut names, mut cells, mut rows) = (Vec::new(), Vec::new(), Vec::new());
    while let Some(event) = events.next() {
        match event {
            Event::Start(Tag::TableCell) => cells.push(text_until(&mut events, TagEnd::TableCell)),
            Event::End(TagEnd::TableHead) => names = std::mem::take(&mut cells),
            Event::End(TagEnd::TableRow) => rows.push(row(&names, &std::mem::take(&mut cells))),
            Event::End(TagEnd::Table) => break,
            _ => {}
        }
    }
    rows
}

fn row(names: &[String], cells: &[String]) -> String {
    let filled = names.iter().zip(cells).filter(|(_, cell)| !cell.trim().is_empty());
    table::joined(&filled.map(|(name, cell)| table::named(name, cell)).collect::<Vec<_>>())
}

/// The text of `events` up to the `end` of the element that they are in.
fn text_until<'a>(events: impl Iterator<Item = Event<'a>>, end: TagEnd) -> String {
    let mut text = String::new();
    for event in events.take_while(|event| *event != Event::End(end)) {
        match event {
            Event::Text(piece) | Event::Code(piece) | Event::InlineMath(piece) => {
                text.push_str(&piece)
            }
            Event::InlineHtml(tag) if tag.starts_with("<br") => text.push(' '),
            _ => {}
        }
    }
    text
}
