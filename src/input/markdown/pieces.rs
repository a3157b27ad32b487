//! The parser's events, as text and the ends of blocks.

use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd, TextMergeStream};

use super::site::LABEL_MARK;
use crate::document::{Aside, BlockKind, table};
use crate::input::html;
use crate::input::limits::check_depth;
use crate::support::error::Result;

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_DEFINITION_LIST);

pub(super) enum Piece<'a> {
    /// Text, and whether it is bold.
    Text(CowStr<'a>, bool),
    /// The end of a line inside a block.
    Break,
    End(BlockKind),
    /// The end of a term or of a box's title, which is a paragraph only if it is prose.
    EndLabel,
    /// A block of code, a table's row or a caption.
    Verbatim(Aside, String),
    Open(Group),
    Close(Group),
    /// Raw HTML inside a block.
    Tag(CowStr<'a>),
    /// Raw HTML between blocks.
    Html(CowStr<'a>),
}

/// What holds blocks.
#[derive(Clone, Copy)]
pub(super) enum Group {
    Bullets,
    /// A list, with its first number.
    Numbered(u64),
    Item,
    Definitions,
    Term,
    Definition,
    Footnote,
}

impl Group {
    fn of(tag: &Tag) -> Option<Self> {
        Some(match tag {
            Tag::List(first) => first.map_or(Self::Bullets, Self::Numbered),
            Tag::Item => Self::Item,
            Tag::DefinitionList => Self::Definitions,
            Tag::DefinitionListTitle => Self::Term,
            Tag::DefinitionListDefinition => Self::Definition,
            Tag::FootnoteDefinition(_) => Self::Footnote,
            _ => return None,
        })
    }
}

pub(super) fn each<'a>(source: &'a str, mut take: impl FnMut(Piece<'a>)) -> Result<()> {
    let (mut items, mut bold) = (0, 0);
    // For each open element, the group that it is.
    let mut open: Vec<Option<Group>> = Vec::new();
    let (mut opens_paragraph, mut is_label) = (false, false);
    let mut events = TextMergeStream::new(Parser::new_ext(source, options(source))).peekable();
    while let Some(event) = events.next() {
        let kind = if items > 0 { BlockKind::Item } else { BlockKind::Paragraph };
        let is_first =
            std::mem::replace(&mut opens_paragraph, event == Event::Start(Tag::Paragraph));
        match event {
            Event::Start(Tag::CodeBlock(_)) => {
                take(Piece::End(kind));
                take(Piece::Verbatim(Aside::Code, text_inside(&mut events)));
            }
            Event::Start(Tag::Table(_)) => {
                take(Piece::End(kind));
                let rows = table_rows(&mut events).into_iter();
                rows.for_each(|row| take(Piece::Verbatim(Aside::Table, row)));
            }
            // A picture that is a paragraph by itself is a figure, and its text is the caption.
            Event::Start(Tag::Image { .. }) => {
                let text = text_inside(&mut events);
                if is_first && events.peek() == Some(&Event::End(TagEnd::Paragraph)) {
                    take(Piece::Verbatim(Aside::Caption, text));
                }
            }
            Event::Start(Tag::Strikethrough) => _ = text_inside(&mut events),
            Event::Start(tag) => {
                let group = Group::of(&tag);
                open.push(group);
                check_depth(open.len())?;
                if is_block(tag.to_end()) {
                    take(Piece::End(kind));
                }
                group.into_iter().for_each(|group| take(Piece::Open(group)));
                items += usize::from(matches!(group, Some(Group::Item | Group::Definition)));
                bold += usize::from(tag == Tag::Strong);
            }
            Event::End(tag) => {
                let group = open.pop().flatten();
                items -= usize::from(matches!(group, Some(Group::Item | Group::Definition)));
                bold -= usize::from(tag == TagEnd::Strong);
                match tag {
                    TagEnd::Heading(level) => take(Piece::End(BlockKind::Heading(level as u8))),
                    TagEnd::DefinitionListTitle => take(Piece::EndLabel),
                    tag if !is_block(tag) => {}
                    _ if std::mem::take(&mut is_label) => take(Piece::EndLabel),
                    _ => take(Piece::End(kind)),
                }
                group.into_iter().for_each(|group| take(Piece::Close(group)));
            }
            Event::Text(text) if text.starts_with(LABEL_MARK) => {
                is_label = true;
                take(Piece::Text(text.replace(LABEL_MARK, "").into(), false));
            }
            Event::Text(text) if matches!(events.peek(), Some(Event::End(TagEnd::Heading(_)))) => {
                take(Piece::Text(without_attributes(&text).to_owned().into(), false));
            }
            // Without its backticks, a stop in code would end the sentence.
            Event::Code(code) if could_end_sentence(&code) => {
                take(Piece::Text(format!("`{code}`").into(), bold > 0));
            }
            Event::Text(text) | Event::Code(text) => take(Piece::Text(text, bold > 0)),
            // Formulas stay as they are written, as their `*` and `_` are not emphasis.
            Event::InlineMath(formula) => {
                take(Piece::Text(format!("${formula}$").into(), bold > 0))
            }
            Event::DisplayMath(formula) => {
                take(Piece::Text(format!("$${formula}$$").into(), bold > 0))
            }
            Event::TaskListMarker(is_done) => {
                take(Piece::Text(html::task_box(is_done).into(), false))
            }
            Event::Html(markup) => take(Piece::Html(markup)),
            Event::InlineHtml(tag) => take(Piece::Tag(tag)),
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
    use TagEnd::{Emphasis, Link, Strong};
    !matches!(tag, Emphasis | Strong | Link)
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
    let mut is_used = Vec::new();
    while let Some(event) = events.next() {
        match event {
            Event::Start(Tag::TableCell) => cells.push(text_inside(&mut events)),
            Event::End(TagEnd::TableHead) => names = std::mem::take(&mut cells),
            Event::End(TagEnd::TableRow) => {
                is_used.resize(names.len(), false);
                is_used
                    .iter_mut()
                    .zip(&cells)
                    .for_each(|(is_used, cell)| *is_used |= !cell.is_empty());
                rows.push(row(&names, &std::mem::take(&mut cells)));
            }
            Event::End(TagEnd::Table) => break,
            _ => {}
        }
    }
    // The header stays if the rows do not repeat all of it.
    let is_repeated = |(column, name): (usize, &String)| {
        is_used.get(column) == Some(&true)
            && table::named(name, "").starts_with(name.trim_end_matches(':'))
    };
    if !names.iter().enumerate().all(|named| named.1.is_empty() || is_repeated(named)) {
        names.retain(|name| !name.is_empty());
        rows.insert(0, table::joined(&names));
    }
    rows
}

fn row(names: &[String], cells: &[String]) -> String {
    let filled = names.iter().zip(cells).filter(|(_, cell)| !cell.trim().is_empty());
    table::joined(&filled.map(|(name, cell)| table::named(name, cell)).collect::<Vec<_>>())
}

/// The text of `events` up to the end of the element that they are in, less what is struck out.
fn text_inside<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let (mut text, mut depth, mut struck) = (String::new(), 0_usize, 0);
    for event in events {
        struck += usize::from(event == Event::Start(Tag::Strikethrough));
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) if depth == 0 => break,
            Event::End(tag) => {
                depth -= 1;
                struck -= usize::from(tag == TagEnd::Strikethrough);
            }
            _ if struck > 0 => {}
            Event::Text(piece) | Event::Code(piece) | Event::InlineMath(piece) => {
                text.push_str(&piece)
            }
            Event::SoftBreak => text.push(' '),
            Event::InlineHtml(tag) => text.push_str(match &*tag.to_ascii_lowercase() {
                "<sup>" => "^",
                name if name.starts_with("<br") || name == "<li>" || name == "<p>" => " ",
                // A type, as in `Vec<String>`.
                _ if tag[1..].starts_with(char::is_uppercase)
                    && tag.contains(char::is_lowercase) =>
                {
                    &tag
                }
                _ => "",
            }),
            _ => {}
        }
    }
    text.replace(LABEL_MARK, "")
}
