//! PDF: lines in reading order, without the page's furniture, joined into paragraphs and tables.

mod bookmarked;
mod bookmarks;
mod budget;
mod drawing;
mod file;
mod font;
mod footnotes;
mod furniture;
mod geometry;
mod glyphs;
mod labels;
mod levels;
mod line_numbers;
mod line_text;
mod lines;
mod note_marks;
mod order;
mod pages;
mod paragraphs;
mod references;
mod right_to_left;
mod spans;
mod tables;

use super::container::Input;
use super::hyphens::Spellings;
use crate::document::{Anchor, Aside, BlockKind, Document, DocumentBuilder};
use crate::support::error::Result;
use crate::support::typography::is_bullet;
use budget::Budget;
use file::{File, page_tree};
use lines::Line;
use pages::Pages;
use paragraphs::{MONOSPACE_WIDTH, Paragraph};

/// A line that starts more characters to the right is in the next column.
const DEEPEST_INDENT: usize = 32;

pub(super) fn read(input: Input) -> Result<Document> {
    let budget = Budget::for_file(input.packed_bytes.unwrap_or(input.bytes.len()));
    let file = File::open(&input.bytes, &budget)?;
    let catalog = file.catalog()?;
    let tree = page_tree::pages(catalog)?;
    let Pages { lines: mut pages, omissions } = pages::read(catalog, &tree)?;

    let body_size = paragraphs::body_size(pages.iter().flatten());
    furniture::remove(&mut pages, body_size);
    let bookmarks = bookmarks::read(catalog, &tree)?;
    let has_bookmarks = bookmarked::mark(&bookmarks, &mut pages, body_size, &budget)?;
    footnotes::mark(&mut pages, body_size);
    let lines: Vec<_> = pages.into_iter().flatten().collect();
    let mut paragraphs = paragraphs::group(&lines, body_size);
    references::mark(&mut paragraphs);
    if has_bookmarks {
        levels::keep_sure_guesses(&mut paragraphs, body_size);
    }
    levels::set(&mut paragraphs);

    let mut builder = write(&paragraphs, &lines);
    for omission in omissions {
        builder.omit(omission);
    }
    Ok(Document { has_bookmarks, ..builder.finish() })
}

fn write(paragraphs: &[Paragraph], lines: &[Line]) -> DocumentBuilder {
    let texts: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect();
    let spellings = Spellings::new(&texts, texts.iter().map(|text| text.len()).sum());
    let page = std::cell::Cell::new(0);
    let turn_to = |line: &Line, builder: &mut DocumentBuilder| {
        if page.replace(line.page) != line.page {
            builder.anchor(Anchor::Page(line.page));
        }
    };
    let push = |lines: &[&Line], builder: &mut DocumentBuilder| {
        for (index, line) in lines.iter().enumerate() {
            turn_to(line, builder);
            let next = lines.get(index + 1).map_or("", |next| &next.text);
            let (text, gap) = spellings.line_end(&line.text, next);
            // A bullet that is all of a cell says "yes".
            let unmarked = Some(text.trim_start_matches(is_bullet))
                .filter(|rest| !rest.is_empty() || line.cell.is_none());
            builder.push(unmarked.filter(|_| index == 0).unwrap_or(text)).push(gap);
        }
    };
    let (mut builder, mut code_margin) = (DocumentBuilder::new(), None);
    for paragraph @ Paragraph { lines, kind } in paragraphs {
        let is_code = *kind == BlockKind::Aside(Aside::Code);
        code_margin = is_code.then(|| code_margin.unwrap_or(lines[0].left));
        if let Some(margin) = code_margin {
            for line in lines {
                turn_to(line, &mut builder);
                builder.code_lines(&indented(line, margin));
            }
        } else if *kind == BlockKind::Data && lines[0].cell.is_some() {
            tables::write(lines, &mut builder, push);
        } else {
            push(lines, &mut builder);
            match kind {
                BlockKind::Paragraph if !paragraph.is_open_prose() => {
                    builder.end_as_prose_or_data()
                }
                _ => builder.end(*kind),
            };
        }
    }
    builder
}

/// A line of code, after a space for each character that it stands right of `margin`.
fn indented(line: &Line, margin: f32) -> String {
    let indent = ((line.left - margin) / (MONOSPACE_WIDTH * line.size)).round() as usize;
    " ".repeat(if indent > DEEPEST_INDENT { 0 } else { indent }) + &line.text
}
