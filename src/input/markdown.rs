//! Markdown: its prose, without markup, front matter, code blocks, tables or footnotes.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::container::Input;
use super::html;
use super::limits::check_depth;
use crate::document::{BlockKind, Document, DocumentBuilder};
use crate::support::error::Result;

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_HEADING_ATTRIBUTES)
    .union(Options::ENABLE_GFM);

pub(super) fn read(input: Input) -> Result<Document> {
    // The parser does not take a lone carriage return for a line end.
    let source = input.into_text()?.replace("\r\n", "\n").replace('\r', "\n");
    let prose = without_front_matter(&source);
    let document = read_events(prose, false)?;
    // A file of only code or tables still has a summary.
    if document.blocks.is_empty() { read_events(prose, true) } else { Ok(document) }
}

/// The parser's own option would also drop text between two rules in the middle of a file.
fn without_front_matter(source: &str) -> &str {
    let mut lines = source.trim_start().split_inclusive('\n');
    let Some(fence @ ("---" | "+++")) = lines.next().map(str::trim_end) else { return source };
    let mut inside =
        lines.clone().take_while(|line| line.trim_end() != fence && line.trim_end() != "...");
    let has_key = inside
        .any(|line| line.split_once([':', '=']).is_some_and(|(key, _)| !key.trim().contains(' ')));
    let close =
        lines.find(|line| line.trim_end() == fence || line.trim_end() == "...").filter(|_| has_key);
    close.map_or(source, |line| {
        &source[line.as_ptr().addr() - source.as_ptr().addr() + line.len()..]
    })
}

fn read_events(source: &str, keeps_everything: bool) -> Result<Document> {
    let mut builder = DocumentBuilder::new();
    let (mut depth, mut items, mut bold, mut raw_html) = (0, 0, 0, String::new());
    let mut skipped_below = None;
    for event in Parser::new_ext(source, OPTIONS) {
        let kind = if items > 0 { BlockKind::Item } else { BlockKind::Paragraph };
        match event {
            Event::Start(tag) => {
                depth += 1;
                check_depth(depth)?;
                let is_prose = !matches!(
                    tag,
                    Tag::CodeBlock(_)
                        | Tag::Table(_)
                        | Tag::Image { .. }
                        | Tag::FootnoteDefinition(_)
                        | Tag::Strikethrough
                );
                if !is_prose && !keeps_everything {
                    skipped_below = skipped_below.or(Some(depth));
                }
                if is_block(tag.to_end()) {
                    builder.end(kind);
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
                    TagEnd::Heading(level) => _ = builder.end(BlockKind::Heading(level as u8)),
                    TagEnd::HtmlBlock => {
                        html::read_fragment(&std::mem::take(&mut raw_html), &mut builder)?
                    }
                    TagEnd::TableCell => _ = builder.push(" "),
                    tag if is_block(tag) => _ = builder.end(kind),
                    _ => {}
                }
            }
            _ if skipped_below.is_some() => {}
            Event::Text(text) | Event::Code(text) => _ = builder.push_styled(&text, bold > 0),
            Event::Html(markup) => raw_html.push_str(&markup),
            Event::InlineHtml(tag) if tag.starts_with("<br") => _ = builder.push(" "),
            Event::SoftBreak | Event::HardBreak => _ = builder.push(" "),
            _ => {}
        }
    }
    Ok(builder.finish())
}

fn is_block(tag: TagEnd) -> bool {
    use TagEnd::{Emphasis, Image, Link, Strikethrough, Strong, TableCell};
    !matches!(tag, Emphasis | Strong | Strikethrough | Link | Image | TableCell)
}
