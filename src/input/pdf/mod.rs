//! PDF: lines in reading order, without the page's furniture, joined into paragraphs.

mod furniture;
mod guard;
mod hyphens;
mod lines;
mod order;
mod paragraphs;

use super::builder::Builder;
use crate::Result;
use crate::document::{Anchor, BlockKind, Document};
use crate::typography::is_bullet;
use hyphens::Spellings;

pub(super) fn read(bytes: &[u8]) -> Result<Document> {
    let mut pages = lines::pages(bytes)?;
    furniture::remove_running_heads(&mut pages);
    let lines: Vec<_> = pages.into_iter().flatten().collect();
    let spellings = Spellings::new(&lines);
    let mut paragraphs = paragraphs::group(&lines);
    furniture::remove_references(&mut paragraphs);

    let (mut builder, mut page) = (Builder::default(), 0);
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
            BlockKind::Paragraph => builder.end_unless_data(),
            kind => builder.end(kind),
        }
    }
    Ok(builder.finish())
}
