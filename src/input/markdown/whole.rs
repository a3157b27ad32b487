//! Code blocks and table rows, each as one text that a query can find.

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::document::table;

/// The lines of the code block that `events` are in.
pub(super) fn code<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    text_until(events, TagEnd::CodeBlock)
}

/// The rows of the table that `events` are in, as `Plan: Basic; Price: 4 euros`.
pub(super) fn rows<'a>(mut events: impl Iterator<Item = Event<'a>>) -> Vec<String> {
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

fn text_until<'a>(events: impl Iterator<Item = Event<'a>>, end: TagEnd) -> String {
    let mut text = String::new();
    for event in events.take_while(|event| *event != Event::End(end)) {
        match event {
            Event::Text(own) | Event::Code(own) | Event::InlineMath(own) => text.push_str(&own),
            Event::InlineHtml(tag) if tag.starts_with("<br") => text.push(' '),
            _ => {}
        }
    }
    text
}
