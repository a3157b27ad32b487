//! PDF: lines in reading order, without the page's furniture, joined into paragraphs.

mod accents;
mod budget;
mod drawing;
mod file;
mod font;
mod furniture;
mod initials;
mod line_numbers;
mod line_text;
mod lines;
mod note_marks;
mod order;
mod overprint;
mod pages;
mod paragraphs;
mod references;
mod spans;

use super::container::Input;
use super::hyphens::Spellings;
use crate::document::{Anchor, BlockKind, Document, DocumentBuilder};
use crate::support::error::Result;
use crate::support::typography::is_bullet;
use pages::Pages;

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
    for paragraph in paragraphs {
        for (index, line) in paragraph.lines.iter().enumerate() {
            if std::mem::replace(&mut page, line.page) != line.page {
                builder.anchor(Anchor::Page(page));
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
