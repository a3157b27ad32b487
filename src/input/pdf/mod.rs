//! PDF: lines in reading order, without the page's furniture, joined into paragraphs.

mod budget;
mod drawing;
mod file;
mod font;
mod furniture;
mod geometry;
mod glyphs;
mod line_numbers;
mod line_text;
mod lines;
mod note_marks;
mod order;
mod pages;
mod paragraphs;
mod references;
mod spans;

use super::container::Input;
use super::hyphens::Spellings;
use crate::document::{Anchor, Aside, BlockKind, Document, DocumentBuilder};
use crate::support::error::Result;
use crate::support::typography::is_bullet;
use pages::Pages;

/// The width of a typewriter's character, by its size.
const MONOSPACE_WIDTH: f32 = 0.6;
/// A line that starts more characters to the right is in the next column.
const DEEPEST_INDENT: usize = 32;

pub(super) fn read(input: Input) -> Result<Document> {
    let Pages { lines: mut pages, omissions } = pages::read(&input.bytes)?;
    furniture::remove_running_heads(&mut pages);
    let lines: Vec<_> = pages.into_iter().flatten().collect();
    let texts: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect();
    let spellings = Spellings::new(&texts, texts.iter().map(|text| text.len()).sum());
    let mut paragraphs = paragraphs::group(&lines);
    references::mark(&mut paragraphs);

    let (mut builder, mut page) = (DocumentBuilder::new(), 0);
    for omission in omissions {
        builder.omit(omission);
    }
    let mut code_margin = None;
    for paragraph in paragraphs {
        let is_code = paragraph.kind == BlockKind::Aside(Aside::Code);
        code_margin = is_code.then(|| code_margin.unwrap_or(paragraph.lines[0].left));
        for (index, line) in paragraph.lines.iter().enumerate() {
            if std::mem::replace(&mut page, line.page) != line.page {
                builder.anchor(Anchor::Page(page));
            }
            if let Some(margin) = code_margin {
                builder.code_lines(&indented(line, margin));
                continue;
            }
            let next = paragraph.lines.get(index + 1).map_or("", |next| &next.text);
            let (text, gap) = spellings.line_end(&line.text, next);
            builder.push(if index == 0 { text.trim_start_matches(is_bullet) } else { text });
            builder.push(gap);
        }
        match paragraph.kind {
            BlockKind::Paragraph if !paragraph.is_open_prose() => builder.end_as_prose_or_data(),
            kind => builder.end(kind),
        };
    }
    Ok(builder.finish())
}

/// A line of code, after a space for each character that it stands right of `margin`.
fn indented(line: &lines::Line, margin: f32) -> String {
    let indent = ((line.left - margin) / (MONOSPACE_WIDTH * line.size)).round() as usize;
    " ".repeat(if indent > DEEPEST_INDENT { 0 } else { indent }) + &line.text
}
